"""What anyone can read off a doors level: distances, and how each tile splits the doors."""

from copy import copy
from functools import cache, lru_cache
from typing import Self

from mazegame.core.compass import Compass
from mazegame.core.grid import DIRECTIONS, Direction, Tile
from mazegame.core.kinds import Kind
from mazegame.core.level import Level

Doors = int
"""A set of doors, as a bit for each in reading order."""


@cache
def members(doors: Doors) -> tuple[int, ...]:
    """The numbers of the doors in a set, in reading order."""
    return tuple(door for door in range(doors.bit_length()) if doors >> door & 1)


@lru_cache(4096)
def _sides(needles: tuple[Direction | None, ...]) -> list[tuple[Direction, Doors]]:
    """All the doors by direction. Neighbouring tiles mostly share the answer."""
    return [
        (direction, sum(1 << door for door, needle in enumerate(needles) if needle == direction))
        for direction in DIRECTIONS
    ]


class Chart:
    def __init__(self, level: Level) -> None:
        self.grid, self.start = level.grid, level.start_tile
        self.tiles = level.tiles_of(Kind.DOOR)
        self.all: Doors = (1 << len(self.tiles)) - 1
        self.door_at: dict[Tile, Doors] = {tile: 1 << n for n, tile in enumerate(self.tiles)}
        self.compasses = [Compass(self.grid, [tile]) for tile in self.tiles]
        self._home = Compass(self.grid, [self.start])
        self._sides: dict[Tile, list[tuple[Direction, Doors]]] = {}
        self._lay_terrain(level)

    def with_terrain_of(self, level: Level) -> Self:
        """The chart of a level that differs only in its terrain. It shares all measuring."""
        chart = copy(self)
        chart._lay_terrain(level)
        return chart

    def _lay_terrain(self, level: Level) -> None:
        def within_reach(kind: Kind) -> frozenset[Tile]:
            return frozenset(filter(self._home.reaches, level.tiles_of(kind)))

        self.lodestone = within_reach(Kind.LODESTONE)
        self.spares = within_reach(Kind.SPARE)
        self.milestones = within_reach(Kind.MILESTONE)

    @property
    def from_start(self) -> dict[Tile, int]:
        """The steps to each tile that can be reached, nearest first."""
        return self._home.distances

    def distance(self, door: int, tile: Tile) -> int:
        return self.compasses[door].distances[tile]

    def farthest(self, doors: Doors, tile: Tile) -> int:
        """A floor under every cost, since luck never helps."""
        return max([self.compasses[door].distances[tile] for door in members(doors)])

    def around(self, tile: Tile, steps: int) -> set[Tile]:
        """The tiles within some steps of one."""
        area = {tile}
        for _ in range(steps):
            area |= {step for tile in area for step in self.grid.ways(tile).values()}
        return area

    def by_needle(self, doors: Doors, tile: Tile) -> dict[Direction, Doors]:
        """Doors by the way that a working compass would show for each, in compass order."""
        if not (sides := self._sides.get(tile)):
            needles = tuple([compass.needle(tile) for compass in self.compasses])
            sides = self._sides[tile] = _sides(needles)
        return {direction: side & doors for direction, side in sides if side & doors}

    def by_distance(self, doors: Doors, tile: Tile) -> dict[int, Doors]:
        """Doors by what a milestone would say for each, the nearest first."""
        groups: dict[int, Doors] = {}
        for away, door in sorted((self.distance(door, tile), door) for door in members(doors)):
            groups[away] = groups.get(away, 0) | 1 << door
        return groups

    def split(self, doors: Doors, tile: Tile) -> set[Doors]:
        """The groups that a press would tell apart."""
        return {doors} if tile in self.lodestone else set(self.by_needle(doors, tile).values())

    def shortest_ways(self, door: int, tile: Tile) -> list[Direction]:
        """Every step toward a door. The needle shows the first."""
        away = self.compasses[door].distances
        return [way for way, step in self.grid.ways(tile).items() if away[step] < away[tile]]

    def tied(self, doors: Doors, tile: Tile) -> Doors:
        """The doors whose group is settled only by the order N, E, S, W."""
        return sum(1 << door for door in members(doors) if len(self.shortest_ways(door, tile)) > 1)
