"""What a player has seen on a walk, and which steps it makes sure.

The rule is stated with three floods. Here the one from the start is kept up as tiles come into
sight, and the other two race each other, so that both end as soon as the rivals are hemmed in.
"""

from array import array
from bisect import bisect_left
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
_RACING_A_TILE = 4
"""After races have taken this many times the grid's tiles, a flood to shorten them pays off."""
_DETOUR = 32
"""How far the player may stray from a seen way out before `by_sight` is measured afresh."""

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


class Shortcuts(NamedTuple):
    """What lets a race be called before it reaches a beacon. The arrays go by tile.

    The lifeline is the way of the last rival that won, as far back as new sights have left it be.
    """

    by_lifeline: "array[int]"
    """The steps along the lifeline to its beacon: 0 on any beacon, and FAR off the line."""
    deadline: "array[int]"
    """The latest that a rival can join the lifeline and nowhere fall behind `by_start`."""
    by_sight: "array[int]"
    """The steps to a beacon over seen floor."""
    at_least: "array[int]"
    """No way to a beacon is shorter, whatever the dark holds. Who cannot win by it drops out."""
    dark_first: bool = False
    """Nobody drops out until a rival has taken some dark."""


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
        zeros = self._zeros = array("i", (0,)) * len(grid.walls)
        self._no_shortcuts = Shortcuts(self._at_beacon, zeros, self._at_beacon, zeros)
        self._by_lifeline, self._deadline, self._at_least = self._at_beacon[:], zeros[:], zeros
        self._by_sight, self._horizon = self._at_beacon, 0
        """Once a way out is seen, `by_sight` is right wherever it is within the horizon."""
        self._seen_way = FAR
        """The length of the shortest way out over seen floor."""
        self._lifeline: list[Tile] = []
        self._raced = 0
        """The tiles that races have taken since `at_least` was measured."""
        self._looked_from: set[Tile] = set()
        self._measure_from_origin()
        self._look()

    def onward(self) -> dict[Direction, Tile]:
        """The ways on from here, which is all but the one that the walk came by."""
        return {way: to for way, to in self.grid.ways(self.here).items() if to != self._behind}

    def advance(self, step: Tile, *, guessed: bool = False) -> None:
        if guessed:
            self._origin, self._behind, self.taken = step, None, 0
            self._cut_lifeline(bisect_left(self._lifeline, True, key=self._has_deadline))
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
        shortcuts = self._shortcuts()
        race = self._race(step, limit, shortcuts)
        if not (race.rival_home or race.dark_taken) and self._at_least is not self._zeros:
            # A rival too slow to win still makes the fork take reasoning, if it gets to the dark.
            race = self._race(step, limit, shortcuts._replace(dark_first=True))
        self._raced += len(race.order)
        if race.rival_home:
            self._extend_lifeline(race)
            return None
        return "reasoned" if race.dark_taken else "plain"

    def race(self, step: Tile, limit: int = NO_LIMIT) -> Race:
        """The whole flood, from seen facts alone. A rival that it finds is a shortest one."""
        return self._race(step, limit, self._no_shortcuts)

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

    def _shortcuts(self) -> Shortcuts:
        if self._raced > _RACING_A_TILE * len(self.known):
            self._at_least, self._raced = self._from_beacons(self._seen_walls()), 0
        if self._seen_way < FAR and self._by_sight[self.here] >= self._horizon:
            self._by_sight, self._horizon = self._from_beacons(self.known), FAR
        return Shortcuts(self._by_lifeline, self._deadline, self._by_sight, self._at_least)

    def _from_beacons(self, known: bytearray) -> "array[int]":
        steps = self._at_beacon[:]
        kernels.measure(known, self.grid.stride, list(self._beacons), steps, FAR)
        return steps

    def _seen_walls(self) -> bytearray:
        return self.known.translate(bytes([0, WALL]).ljust(256, b"\0"))

    def _race(self, step: Tile, limit: int, shortcuts: Shortcuts) -> Race:
        # From a walk's first tile the racers themselves are the first to get anywhere.
        by_start = self._nowhere
        if self.taken:
            # A seen way to one beacon beats a longer way to another.
            by_start, limit = self.by_start, min(limit, self._seen_way)
        start = self.known, self.grid.stride, self.here, step, self.taken
        return Race(*kernels.race(*start, limit, by_start, shortcuts))

    def _look(self) -> None:
        if self.level.light is not None and self.here not in self._looked_from:
            self._looked_from.add(self.here)
            spans = spans_in_sight(self.grid, self.here, self.level.light)
            if news := kernels.uncover(self.known, self.grid.walls, spans):
                self._measure(news)
                if self._horizon:
                    most = self._horizon = min(self._horizon, self._by_sight[self.here] + _DETOUR)
                    kernels.measure(self.known, self.grid.stride, news, self._by_sight, most)

    def _measure_from_origin(self) -> None:
        self.by_start = self._nowhere[:]
        """Steps from the walk's first tile, over seen floor and one last step into the dark."""
        self.by_start[self._origin] = 0
        self._measure([self._origin])

    def _measure(self, news: list[Tile]) -> None:
        changed = kernels.measure(self.known, self.grid.stride, news, self.by_start, FAR)
        touched = min(map(self._by_lifeline.__getitem__, changed))
        if not touched:
            self._seen_way = min(map(self.by_start.__getitem__, self._beacons))
        self._cut_lifeline(max(touched - 1, 0))

    def _cut_lifeline(self, length: int) -> None:
        while len(self._lifeline) > length:
            self._by_lifeline[self._lifeline.pop()] = FAR

    def _extend_lifeline(self, race: Race) -> None:
        by_lifeline, deadline, by_sight = self._by_lifeline, self._deadline, self._by_sight
        if by_lifeline[race.rival_home] == FAR and by_sight[race.rival_home] > len(race.order):
            return  # It won by a seen way, which would take longer to lay than to race to again.
        way = self.grid.walk(self.here, self.rival(race))
        while by_lifeline[way[-1]] == FAR:
            way.append(min(self.grid.ways(way[-1]).values(), key=by_sight.__getitem__))
        join = min(way, key=by_lifeline.__getitem__)
        self._cut_lifeline(by_lifeline[join])
        latest = deadline[join] if self._lifeline else self._seen_way
        for tile in reversed(way[: way.index(join)]):
            latest = deadline[tile] = min(latest - 1, self.by_start[tile])
            if not self.taken and self._has_deadline(tile):
                break
            self._lifeline.append(tile)
            by_lifeline[tile] = len(self._lifeline)

    def _has_deadline(self, tile: Tile) -> bool:
        """A deadline counts from the first tile of the walk that set it, so suits no other walk."""
        return self._deadline[tile] < NO_LIMIT
