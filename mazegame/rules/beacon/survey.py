"""Keeps track of what a player has seen, and decides which steps are *sure*.

A step is sure if it is on a shortest route to a beacon, whatever the dark hides. A *rival* is
another way from the same tile that might be shorter. A step is sure exactly when it has no rival.

To look for a rival, we hold a *race*: one breadth-first search with two sides. Our side starts with
the step, and may use only floor that has been seen. The rivals start in every other direction, and
treat all the dark as floor. A tile goes to the side that reaches it first, and we win ties. Neither
side may enter a tile that was nearer from the start by another path (`by_start`), because the walk
so far is taken to be a shortest one. If the rivals run out of tiles before one of them reaches a
beacon, the step is sure.

A full race at every fork would be slow on a large level, as the rivals would cross the same dark
each time. So the survey remembers the path of the last rival that won, called the *lifeline*. A new
rival that joins it in time has won too, and the race ends there. `Shortcuts` has the details.

docs/reference.md gives the exact definition, with an example.
"""

from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from mazegame.core.compass import Compass
from mazegame.core.grid import WALL, Direction, Tile, framed
from mazegame.core.kernels import beacon as kernels
from mazegame.core.kernels.flags import DARK, FAR, OURS
from mazegame.core.kernels.search import flood, trace_back
from mazegame.core.level import Level
from mazegame.core.sight import spans_in_sight

MAX_TILES = 50_000
"""A beacon level may have at most this many tiles, so that its verdict comes quickly."""
NO_LIMIT = FAR // 2
"""A step limit so high that no route reaches it."""
_RACED_GRIDS_PER_REFRESH = 4
"""`Shortcuts.at_least` is measured again once searches have covered the grid this many times."""
_SIGHT_MARGIN = 32
"""Distances to a beacon over seen floor are kept fresh up to this many steps beyond the player."""

Certainty = Literal["plain", "reasoned"]
"""Why a step must be right: the other ways fail on seen floor (plain) or in the dark (reasoned)."""


def given_tiles(level: Level) -> Iterator[Tile]:
    """Yield the tiles that show from the start: the beacons, and the four edges of the grid."""
    grid = level.grid
    first, last = grid.tile((0, 0)), grid.tile((grid.rows - 1, grid.cols - 1))
    yield from level.exit_tiles
    yield from range(first, first + grid.cols)
    yield from range(last, last - grid.cols, -1)
    yield from range(first, last, grid.stride)
    yield from range(last, first, -grid.stride)


class Race(NamedTuple):
    """The result of a search that races one step against the other ways from a tile, its rivals."""

    flags: bytearray
    """For each tile, whether the step or a rival way got there first, and from which direction."""
    order: Sequence[Tile]
    """Every tile that the search reached, in the order reached."""
    rival_end: Tile
    """The tile at which another way proved that it might be shorter, or 0 if none might be."""
    dark_taken: int
    """How many unseen tiles the other ways reached before the step being tested did."""


class Shortcuts(NamedTuple):
    """Tables, with a number for each tile, that let the search for a shorter way end early.

    The *lifeline* is the possible route to a beacon that the last successful search found.
    """

    by_lifeline: "array[int]"
    """The steps to a beacon along the route saved from the last search, or FAR off that route."""
    deadline: "array[int]"
    """A way that joins the saved route here within this many steps can follow it to a beacon."""
    by_sight: "array[int]"
    """The steps to a beacon over seen floor."""
    at_least: "array[int]"
    """A lower bound on the steps to a beacon. The search drops a way that is too long even so."""


class Survey:
    """What one player has seen on a walk through a level whose beacon can be reached.

    The walk is assumed to be the beginning of a shortest route. A guess may break that, so after a
    guess the walk is counted afresh from the tile that the guess led to.
    """

    def __init__(self, level: Level, compass: Compass, also_given: Sequence[Tile] = ()) -> None:
        self.level = level
        grid = self.grid = level.grid
        self._compass = compass
        self.here = self._origin = level.start_tile
        self.taken = 0
        """The number of steps since the start, or since the latest guess."""
        self._behind: Tile | None = None
        self._beacons = level.exit_tiles
        self.known = bytearray(grid.walls)
        """The map as the player knows it, with OPEN, WALL or DARK for each tile."""
        if level.light is not None:
            self.known = framed([bytes([DARK]) * grid.cols] * grid.rows, grid.cols)
        for tile in (*given_tiles(level), *also_given, self.here):
            self.known[tile] = grid.walls[tile]
        self._all_far = array("i", (FAR,)) * len(grid.walls)
        self._at_beacon = self._all_far[:]
        for tile in self._beacons:
            self._at_beacon[tile] = 0
        zeros = array("i", (0,)) * len(grid.walls)
        self._no_shortcuts = Shortcuts(self._at_beacon, zeros, self._at_beacon, zeros)
        self._by_lifeline, self._deadline, self._at_least = self._at_beacon[:], zeros[:], zeros
        self._by_sight, self._horizon = self._at_beacon, 0
        """A distance in `_by_sight` can be trusted only if it is less than `_horizon`."""
        self._seen_route = FAR
        """The length of the shortest route to a beacon over seen floor, or FAR if none is seen."""
        self._lifeline: list[Tile] = []
        """The possible route that the last successful search found, starting next to its beacon."""
        self._raced = 0
        """How many tiles the searches have visited since `_at_least` was last measured."""
        self._looked_from: set[Tile] = set()
        self._measure_from_origin()
        self._look()

    def onward(self) -> dict[Direction, Tile]:
        """Return the open tiles next to the player, by direction, except the one just left."""
        return {way: to for way, to in self.grid.ways(self.here).items() if to != self._behind}

    def advance(self, step: Tile, *, guessed: bool = False) -> None:
        """Move the player to the neighbouring tile `step`, and look around from there."""
        if guessed:
            self._origin, self._behind, self.taken = step, None, 0
            self._cut_lifeline(bisect_left(self._lifeline, True, key=self._has_deadline))
        else:
            # Guesses often come many in a row, so we measure again only when they have stopped.
            if self.by_start[self._origin]:
                self._measure_from_origin()
            self._behind = self.here
            self.taken += 1
        self.here = step
        self._look()

    def certainty(self, step: Tile, limit: int = NO_LIMIT) -> Certainty | None:
        """Return why a step must be on a shortest route, or None if it might not be.

        Other ways are ignored if they would make the whole walk longer than `limit` steps.
        """
        # A step that is wrong in the real maze cannot be certain to be right, so skip the search.
        if self._compass.slope(self.here, step) >= 0:
            return None
        if self.level.light is None or len(self.onward()) == 1:
            return "plain"
        race = self._race(step, limit, self._shortcuts())
        self._raced += len(race.order)
        if race.rival_end:
            self._extend_lifeline(race)
            return None
        return "reasoned" if race.dark_taken else "plain"

    def race(self, step: Tile, limit: int = NO_LIMIT) -> Race:
        """Search, using only what was seen, for the shortest way that might beat `step`."""
        return self._race(step, limit, self._no_shortcuts)

    def walk_to(self, tile: Tile, race: Race) -> list[Tile]:
        """Return the tiles by which a search reached `tile`, starting with the player's own."""
        first = race.order[1] if race.flags[tile] & OURS else self.here
        walk = self.grid.walk(first, trace_back(race.flags, self.grid.stride, first, tile))
        return walk if first == self.here else [self.here, *walk]

    def shortest_possible(self) -> int:
        """Return how many steps away the nearest beacon would be if all the dark were floor."""
        flags, order, _ = flood(self._seen_walls(), self.grid.stride, [self.here], self._beacons)
        return len(trace_back(flags, self.grid.stride, self.here, order[-1]))

    def walled_off(self, step: Tile) -> Sequence[Tile]:
        """Return all the tiles beyond a step if seen walls part them from the beacons, or none."""
        walls = bytearray(self._seen_walls())
        walls[self.here] = WALL
        _, order, found_beacon = flood(bytes(walls), self.grid.stride, [step], self._beacons)
        return () if found_beacon else order

    def _shortcuts(self) -> Shortcuts:
        if self._raced > _RACED_GRIDS_PER_REFRESH * len(self.known):
            self._at_least, self._raced = self._from_beacons(bytearray(self._seen_walls())), 0
        if self._seen_route < FAR and self._by_sight[self.here] >= self._horizon:
            self._by_sight, self._horizon = self._from_beacons(self.known), FAR
        return Shortcuts(self._by_lifeline, self._deadline, self._by_sight, self._at_least)

    def _from_beacons(self, known: bytearray) -> "array[int]":
        """Return the steps from each tile to the nearest beacon, on the map `known`."""
        steps = self._at_beacon[:]
        kernels.measure(known, self.grid.stride, list(self._beacons), steps, FAR)
        return steps

    def _seen_walls(self) -> bytes:
        """Return the known map with all the dark turned into floor."""
        return bytes(self.known).replace(bytes([DARK]), b"\0")

    def _race(self, step: Tile, limit: int, shortcuts: Shortcuts) -> Race:
        # At the walk's first tile, no earlier path can have reached anything sooner.
        by_start = self._all_far
        if self.taken:
            # Another way is of no use if it is longer than a route to a beacon over seen floor.
            by_start, limit = self.by_start, min(limit, self._seen_route)
        start = self.known, self.grid.stride, self.here, step, self.taken
        return Race(*kernels.race(*start, limit, by_start, shortcuts))

    def _look(self) -> None:
        """Add what the lantern shows from the player's tile, and update the distances."""
        if self.level.light is not None and self.here not in self._looked_from:
            self._looked_from.add(self.here)
            spans = spans_in_sight(self.grid, self.here, self.level.light)
            if seen := kernels.uncover(self.known, self.grid.walls, spans):
                self._measure(seen)
                if self._horizon:
                    self._horizon = min(self._horizon, self._by_sight[self.here] + _SIGHT_MARGIN)
                    stride = self.grid.stride
                    kernels.measure(self.known, stride, seen, self._by_sight, self._horizon)

    def _measure_from_origin(self) -> None:
        self.by_start = self._all_far[:]
        """The steps from the walk's first tile, over seen floor and one last step into the dark."""
        self.by_start[self._origin] = 0
        self._measure([self._origin])

    def _measure(self, seen: list[Tile]) -> None:
        """Update `by_start` from newly seen tiles, and cut the saved route where they touch it."""
        changed = kernels.measure(self.known, self.grid.stride, seen, self.by_start, FAR)
        touched = min(map(self._by_lifeline.__getitem__, changed))
        if not touched:
            self._seen_route = min(map(self.by_start.__getitem__, self._beacons))
        self._cut_lifeline(max(touched - 1, 0))

    def _cut_lifeline(self, length: int) -> None:
        """Keep only the `length` tiles of the saved route that are nearest to its beacon."""
        while len(self._lifeline) > length:
            self._by_lifeline[self._lifeline.pop()] = FAR

    def _extend_lifeline(self, race: Race) -> None:
        """Save the possible route that this search found, so that later searches can end on it."""
        by_lifeline, deadline, by_sight = self._by_lifeline, self._deadline, self._by_sight
        if by_lifeline[race.rival_end] == FAR and by_sight[race.rival_end] > len(race.order):
            return  # The route is so long that to search again is quicker than to save it.
        path = self.walk_to(race.rival_end, race)
        while by_lifeline[path[-1]] == FAR:
            path.append(min(self.grid.ways(path[-1]).values(), key=by_sight.__getitem__))
        join = min(path, key=by_lifeline.__getitem__)
        self._cut_lifeline(by_lifeline[join])
        latest = deadline[join] if self._lifeline else self._seen_route
        for tile in reversed(path[: path.index(join)]):
            latest = deadline[tile] = min(latest - 1, self.by_start[tile])
            if not self.taken and self._has_deadline(tile):
                break
            self._lifeline.append(tile)
            by_lifeline[tile] = len(self._lifeline)

    def _has_deadline(self, tile: Tile) -> bool:
        """Return whether the saved route must be joined here by some step. A guess voids that."""
        return self._deadline[tile] < NO_LIMIT
