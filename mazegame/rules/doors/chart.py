"""What anyone can read off a doors level: the distances, and how each tile splits the doors.

A press on a tile *splits* the doors into groups: two doors are in the same group if the shortest
routes to them start the same way. A milestone splits them by their distance from it.
"""

from copy import copy
from functools import cache, lru_cache
from typing import Self

from mazegame.core.compass import Compass
from mazegame.core.grid import DIRECTIONS, Direction, Tile
from mazegame.core.kinds import Kind
from mazegame.core.level import Level

Doors = int
"""A set of doors. Bit n is on if the set has door n, counting from 0 in reading order."""


@cache
def members(doors: Doors) -> tuple[int, ...]:
    """Return the numbers of the doors in a set, from the lowest."""
    return tuple(door for door in range(doors.bit_length()) if doors >> door & 1)


@lru_cache(4096)
def _group_by_needle(needles: tuple[Direction | None, ...]) -> list[tuple[Direction, Doors]]:
    """Return the doors that lie in each direction, given the direction of each door.

    It is cached because neighbouring tiles mostly give the same directions.
    """
    return [
        (direction, sum(1 << door for door, needle in enumerate(needles) if needle == direction))
        for direction in DIRECTIONS
    ]


class Chart:
    """The measurements of one doors level. They do not change during a game."""

    def __init__(self, level: Level) -> None:
        self.grid, self.start = level.grid, level.start_tile
        self.tiles = level.tiles_of(Kind.DOOR)
        """The tile of each door, by the door's number."""
        self.all: Doors = (1 << len(self.tiles)) - 1
        self.door_at: dict[Tile, Doors] = {tile: 1 << n for n, tile in enumerate(self.tiles)}
        self.compasses = [Compass(self.grid, [tile]) for tile in self.tiles]
        """For each door, a compass that points to that door alone."""
        self.from_start = floor = Compass(self.grid, [self.start]).distances
        """The steps from the start to each tile that can be reached, nearest first."""
        self._groups: dict[Tile, list[tuple[Direction, Doors]]] = {}
        offsets = self.grid.offsets.values()
        self.neighbours = {at: [at + by for by in offsets if at + by in floor] for at in floor}
        self._lay_terrain(level)

    def with_terrain_of(self, level: Level) -> Self:
        """Return the chart of a level that differs only in its terrain, without measuring again."""
        chart = copy(self)
        chart._lay_terrain(level)
        return chart

    def _lay_terrain(self, level: Level) -> None:
        reachable = frozenset(self.from_start)
        self.lodestone = reachable.intersection(level.tiles_of(Kind.LODESTONE))
        self.spares = reachable.intersection(level.tiles_of(Kind.SPARE))
        self.milestones = reachable.intersection(level.tiles_of(Kind.MILESTONE))

    def distance(self, door: int, tile: Tile) -> int:
        return self.compasses[door].distances[tile]

    def farthest(self, doors: Doors, tile: Tile) -> int:
        """Return the steps from a tile to the farthest of the doors, or 0 if there are none."""
        return max([0] + [self.compasses[door].distances[tile] for door in members(doors)])

    def around(self, tile: Tile, steps: int) -> set[Tile]:
        """Return the tiles that are at most that many steps from a tile."""
        area = {tile}
        for _ in range(steps):
            area |= {step for tile in area for step in self.neighbours[tile]}
        return area

    def is_fork(self, tile: Tile) -> bool:
        return len(self.neighbours[tile]) > 2

    def by_needle(self, doors: Doors, tile: Tile) -> dict[Direction, Doors]:
        """Group the doors by the way that their shortest routes from a tile start.

        The groups come in the order N, E, S, W. They are given even where the compass would fail.
        """
        if not (groups := self._groups.get(tile)):
            needles = tuple([compass.needle(tile) for compass in self.compasses])
            groups = self._groups[tile] = _group_by_needle(needles)
        return {direction: group & doors for direction, group in groups if group & doors}

    def by_distance(self, doors: Doors, tile: Tile) -> dict[int, Doors]:
        """Group the doors by their distance from a tile, the nearest first."""
        groups: dict[int, Doors] = {}
        for away, door in sorted((self.distance(door, tile), door) for door in members(doors)):
            groups[away] = groups.get(away, 0) | 1 << door
        return groups

    def split(self, doors: Doors, tile: Tile) -> set[Doors]:
        """Return each set of doors that a press here might leave. On lodestone, all are left."""
        return {doors} if tile in self.lodestone else set(self.by_needle(doors, tile).values())

    def tells_more(self, doors: Doors, tile: Tile, other: Tile) -> bool:
        """Return whether a press on `tile` tells apart doors that one on `other` does not."""
        groups = self.split(doors, tile)
        return any(sum(bool(it & old) for it in groups) > 1 for old in self.split(doors, other))

    def shortest_ways(self, door: int, tile: Tile) -> list[Direction]:
        """Return every direction in which a shortest route to a door starts.

        The compass uses only the first of them, in the order N, E, S, W.
        """
        away = self.compasses[door].distances
        return [way for way, step in self.grid.ways(tile).items() if away[step] < away[tile]]

    def tied(self, doors: Doors, tile: Tile) -> Doors:
        """Return the doors to which equally short routes start in two or more directions."""
        return sum(1 << door for door in members(doors) if len(self.shortest_ways(door, tile)) > 1)
