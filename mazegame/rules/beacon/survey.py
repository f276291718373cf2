"""What a player has seen on a walk, and which steps it makes sure.

The rule is stated with three floods. Here the one from the start is kept up as tiles come into
sight, and the other two race each other, so that both end as soon as the rivals are hemmed in.
"""

from array import array
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from mazegame.core import kernels
from mazegame.core.compass import Compass
from mazegame.core.grid import WALL, Direction, Tile, framed
from mazegame.core.kernels import DARK, FAR
from mazegame.core.level import Level
from mazegame.core.sight import spans_in_sight

MAX_TILES = 50_000
NO_LIMIT = FAR // 2

Certainty = Literal["plain", "reasoned"]


def given_tiles(level: Level) -> Iterator[Tile]:
    """What shows from the start: the beacons and the outermost ring."""
    grid = level.grid
    first, last = grid.tile((0, 0)), grid.tile((grid.rows - 1, grid.cols - 1))
    yield from level.exit_tiles
    yield from range(first, first + grid.cols)
    yield from range(last, last - grid.cols, -1)
    yield from range(first, last, grid.stride)
    yield from range(last, first, -grid.stride)


class Race(NamedTuple):
    """What `kernels.race` returns."""

    marks: bytearray
    order: Sequence[Tile]
    rival_home: Tile
    dark_taken: int


class Survey:
    """For a level with a way out.

    The walk so far must begin a shortest way out, as it does if it begins again after each guess.
    """

    def __init__(self, level: Level, compass: Compass, also_given: Sequence[Tile] = ()) -> None:
        self.level = level
        grid = self.grid = level.grid
        self._compass = compass
        self.here = self._origin = level.start_tile
        self.taken = 0
        self._behind: Tile | None = None
        self._beacons = level.exit_tiles
        self.known = bytearray(grid.walls)
        """OPEN, WALL or DARK for each tile."""
        if level.light is not None:
            self.known = framed([bytes([DARK]) * grid.cols] * grid.rows, grid.cols)
        for tile in (*given_tiles(level), *also_given, self.here):
            self.known[tile] = grid.walls[tile]
        self._nowhere = array("i", (FAR,)) * len(grid.walls)
        self._at_beacon = self._nowhere[:]
        for tile in self._beacons:
            self._at_beacon[tile] = 0
        # The far end of the last rival stays a way to a beacon until new sights touch it.
        # A later rival need only reach this lifeline, which spares a flood of the whole dark.
        self._lifeline: list[Tile] = []
        self._by_lifeline = self._at_beacon[:]
        self._seen_way = FAR
        """The length of the shortest way out over seen floor."""
        self._looked_from: set[Tile] = set()
        self._measure_from_origin()
        self._look()

    def onward(self) -> dict[Direction, Tile]:
        """The ways on from here, which is all but the one that the walk came by."""
        return {way: to for way, to in self.grid.ways(self.here).items() if to != self._behind}

    def advance(self, step: Tile, *, guessed: bool = False) -> None:
        if guessed:
            self._origin, self._behind, self.taken = step, None, 0
        else:
            if self.by_start[self._origin]:  # Put off until now, since guesses come in runs.
                self._measure_from_origin()
            self._behind = self.here
            self.taken += 1
        self.here = step
        self._look()

    def certainty(self, step: Tile, limit: int = NO_LIMIT) -> Certainty | None:
        """None unless the step is sure. A rival whose whole walk is over `limit` does not count."""
        # The real maze fits what was seen, so it refutes a wrong step with no flood.
        if self._compass.slope(self.here, step) >= 0:
            return None
        if self.level.light is None or len(self.onward()) == 1:
            return "plain"
        # The lifeline vouches only for a rival that beats every seen way outright.
        below = min(limit, self._seen_way - 1 if self.taken or self._seen_way == FAR else 0)
        race = self._race(step, below, self._by_lifeline)
        if below < limit and not race.rival_home:
            race = self.race(step, limit)
        if race.rival_home:
            self._extend_lifeline(race)
            return None
        return "reasoned" if race.dark_taken else "plain"

    def race(self, step: Tile, limit: int = NO_LIMIT) -> Race:
        """The whole flood, from seen facts alone. A rival that it finds is a shortest one."""
        # A seen way to one beacon beats a longer way to another.
        return self._race(
            step, min(limit, self._seen_way) if self.taken else limit, self._at_beacon
        )

    def rival(self, race: Race) -> str:
        """The moves of the rival that won a race."""
        return kernels.trace_back(race.marks, self.grid.stride, self.here, race.rival_home)

    def shortest_possible(self) -> int:
        """The steps to a beacon if all the dark is floor."""
        walls = bytes(self._seen_walls())
        marks, order, _ = kernels.flood(walls, self.grid.stride, [self.here], self._beacons)
        return len(kernels.trace_back(marks, self.grid.stride, self.here, order[-1]))

    def cut_off(self, step: Tile) -> Sequence[Tile]:
        """All that lies beyond a step, if seen walls shut it off from the beacons."""
        walls = self._seen_walls()
        walls[self.here] = WALL
        order = kernels.flood(bytes(walls), self.grid.stride, [step], self._beacons)[1]
        return () if order[-1] in self._beacons else order

    def _seen_walls(self) -> bytearray:
        return self.known.translate(bytes([0, WALL]).ljust(256, b"\0"))

    def _race(self, step: Tile, limit: int, to_goal: "array[int]") -> Race:
        # From a walk's first tile the racers themselves are the first to get anywhere.
        by_start = self.by_start if self.taken else self._nowhere
        stride, here, taken = self.grid.stride, self.here, self.taken
        return Race(*kernels.race(self.known, stride, here, step, taken, limit, by_start, to_goal))

    def _look(self) -> None:
        if self.level.light is not None and self.here not in self._looked_from:
            self._looked_from.add(self.here)
            spans = spans_in_sight(self.grid, self.here, self.level.light)
            if news := kernels.uncover(self.known, self.grid.walls, spans, self.by_start):
                self._measure(news)

    def _measure_from_origin(self) -> None:
        self.by_start = self._nowhere[:]
        """Steps from the walk's first tile, over seen floor and one last step into the dark."""
        self.by_start[self._origin] = 0
        self._measure([self._origin])

    def _measure(self, news: list[Tile]) -> None:
        stride = self.grid.stride
        touched = kernels.measure(self.known, stride, news, self.by_start, self._by_lifeline)
        if not touched:
            self._seen_way = min(map(self.by_start.__getitem__, self._beacons))
        self._cut_lifeline(max(touched - 1, 0))

    def _cut_lifeline(self, length: int) -> None:
        while len(self._lifeline) > length:
            self._by_lifeline[self._lifeline.pop()] = FAR

    def _extend_lifeline(self, race: Race) -> None:
        self._cut_lifeline(self._by_lifeline[race.rival_home])
        for tile in reversed(self.grid.walk(self.here, self.rival(race))[:-1]):
            if self.by_start[tile] + len(self._lifeline) + 1 < self._seen_way:
                break
            self._lifeline.append(tile)
            self._by_lifeline[tile] = len(self._lifeline)
