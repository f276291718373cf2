"""Generates beacon levels by hill climbing.

It carves a few mazes, and keeps the one that is closest to what the recipe asks. Then it tries
small random changes (`_Changes`), and keeps each one that does not make the level worse. If many
changes in a row bring no gain, it starts again with new mazes.

Players share seeds, and a seed must always give the same level. So do not alter this search, the
changes that it tries, or any of its numbers.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from mazegame.core.compass import Compass
from mazegame.core.grid import OPEN, WALL, Tile
from mazegame.core.kernels.search import flood
from mazegame.core.level import DEFAULT_LIGHT, Level
from mazegame.rules.beacon.careful import LEAST_REASONED, unfair_forks
from mazegame.rules.beacon.survey import MAX_TILES
from mazegame.rules.beacon.verdict import BeaconVerdict, judge_beacon
from mazegame.rules.generation.carving import CellGrid
from mazegame.rules.generation.recipe import Recipe, require
from mazegame.rules.generation.rng import Rng
from mazegame.rules.generation.trials import NoLevelFound, mazes

_MAX_EFFORT = 250_000
"""The search gives up after this much work. One unit is about one step of solving a level.

Work is counted instead of time so that a seed gives the same result on every machine.
"""
_MAX_EFFORT_PER_CELL = 2_500
"""In a small maze the search gives up sooner, after this much work for each cell."""
_EFFORT_FOR_WISHES = 10_000
"""After this much work, the search stops improving a level that already matches the recipe."""
_PATIENCE = 250
"""After this many changes in a row with no gain, the search starts again with new mazes."""
_LEAST_CELLS = 16
"""A maze with fewer cells than this has no room for a good level."""
_MOST_CELLS_FOR_ANY_CARVER = 200
"""Larger mazes default to the backtracker, whose winding routes have more forks to work out."""


def check(recipe: Recipe) -> None:
    """Raise `BadRecipe` if no beacon level could match the recipe."""
    tiles, forks = recipe.rows * recipe.cols, (recipe.compass or 1) + (recipe.reasoned or 0)
    require(tiles <= MAX_TILES, f"a beacon level has at most {MAX_TILES:,} tiles")
    require(recipe.light != 0, "the beacon rule needs a --light of 1 or more")
    require(recipe.compass != 0, "a good beacon level needs a press")
    require(
        recipe.reasoned is None or recipe.reasoned >= LEAST_REASONED,
        f"a good beacon level has {LEAST_REASONED} or more reasoned forks",
    )
    require(recipe.cells >= _LEAST_CELLS, "a good beacon level needs the room of a 9x9 maze")
    require(3 * forks <= recipe.cells, "this size has too few cells for so many forks")


def generate(recipe: Recipe, rng: Rng) -> Level:
    """Return a beacon level that matches the recipe, or raise `NoLevelFound`."""
    if not recipe.algorithm and recipe.cells > _MOST_CELLS_FOR_ANY_CARVER:
        recipe = recipe._replace(algorithm="backtracker")
    search, best = _Search(recipe, rng), None
    for trial in search.trials():
        if not trial.faults and (not best or trial.wishes < best.wishes):
            best = trial
        if best and (not best.wishes or search.spent > _EFFORT_FOR_WISHES):
            par, presses = best.verdict.par or 0, best.verdict.tally.pressed + recipe.spare
            wrong_turn = min(max(par // 12, 4), 8)
            return replace(best.level, compass=presses, steps=par + 2 * wrong_turn)
        if search.spent > min(_MAX_EFFORT, _MAX_EFFORT_PER_CELL * recipe.cells):
            break
    raise NoLevelFound("fewer --reasoned forks, no --compass, another --size or --light")


class _Trial(NamedTuple):
    """One level that the search has tried, with its two scores. Lower scores are better."""

    maze: CellGrid
    level: Level
    verdict: BeaconVerdict
    faults: int
    """A penalty for unfair forks, and for a wrong number of any kind of fork. It must reach 0."""
    wishes: int
    """A penalty for what is only nice to have, such as a long route. It need not reach 0."""


class _Search:
    def __init__(self, recipe: Recipe, rng: Rng) -> None:
        self._recipe, self._rng = recipe, rng
        self.spent = 0

    def trials(self) -> Iterator[_Trial]:
        fresh = map(self._with_ends, mazes(self._recipe, self._rng, usual_loops=0.02))
        batch = min(max(6000 // self._recipe.cells, 1), 12)
        while True:
            starts = []
            for trial in islice(fresh, batch):
                starts.append(trial)
                yield trial
            if not starts:
                return
            yield from self._climb(min(starts, key=self._misfit))

    def _climb(self, now: _Trial) -> Iterator[_Trial]:
        changes, idle = _Changes(now.level, now.verdict, now.maze, self._rng), 0
        while idle < _PATIENCE:
            idle += 1
            if level := changes.any():
                yield (trial := self._judged(now.maze, level))
                if self._misfit(trial) < self._misfit(now):
                    idle = 0
                if self._misfit(trial) <= self._misfit(now):
                    now, changes = trial, _Changes(level, trial.verdict, now.maze, self._rng)

    def _misfit(self, trial: _Trial) -> int:
        return trial.faults + (trial.wishes if self.spent < _EFFORT_FOR_WISHES else 0)

    def _with_ends(self, maze: CellGrid) -> _Trial:
        """Place the start and the beacon far apart, as a long route walls off more of the dark."""
        grid = maze.grid()

        def farthest_from(cell: Tile) -> Tile:
            order = flood(grid.walls, grid.stride, [cell], ())[1]
            return next(tile for tile in reversed(order) if maze.is_cell[tile])

        start = farthest_from(self._rng.pick(maze.cells))
        beacons, light = (grid.position(farthest_from(start)),), self._recipe.light or DEFAULT_LIGHT
        self.spent += len(maze.cells) // 2
        level = Level(grid, grid.position(start), beacons, rule="beacon", light=light)
        return self._judged(maze, level)

    def _judged(self, maze: CellGrid, level: Level) -> _Trial:
        recipe, verdict = self._recipe, judge_beacon(level)
        par, (pressed, _, reasoned, traps) = verdict.par or 0, verdict.tally
        self.spent += par + recipe.cells // 50 + 20
        faults = (
            3 * abs(pressed - (recipe.compass or max(pressed, 1)))
            + 8 * abs(reasoned - (recipe.reasoned or max(reasoned, LEAST_REASONED)))
            + 8 * max(max((recipe.reasoned or 0) // 3, 1) - traps, 0)
        )
        faults = faults or 3 * len(unfair_forks(level, verdict.guide, verdict.best_play or ""))
        # We wish for a route that crosses the maze, with about as many reasoned forks as presses.
        wishes = max(recipe.rows + recipe.cols - par, 0)
        if not recipe.compass:
            wishes += 2 * max(pressed - reasoned - 1, 0)
        if not recipe.reasoned:
            wishes += 4 * max(min(recipe.cells // 25, 6) - reasoned, 0)
        return _Trial(maze, level, verdict, faults, wishes)


class _Changes:
    """Makes copies of one level, each with a small random change, or None if a try does not fit.

    A carved maze is a lattice of *cells*, with a wall or an open *gap* between each two neighbours.
    A change that opens a wall also closes a gap, so the maze stays connected and gains no loop.
    """

    def __init__(self, level: Level, verdict: BeaconVerdict, maze: CellGrid, rng: Rng) -> None:
        self._level, self._grid, self._maze, self._rng = level, level.grid, maze, rng
        walk = level.grid.walk(level.start_tile, verdict.route or "")
        self._route = set(walk)
        self._cells = [tile for tile in walk if maze.is_cell[tile]]
        self._pressed = [at for at, kind in verdict.forks if kind == "pressed" and maze.is_cell[at]]

    def any(self) -> Level | None:
        """Return the level with one change of a random kind."""
        weighted = [self._move_an_end, self._shut_a_branch, *[self._branch, self._divert] * 2]
        return self._rng.pick(weighted)()

    def _move_an_end(self) -> Level | None:
        """Move the start or the beacon by a few cells, or to a random cell of the route."""
        level, rng, is_start = self._level, self._rng, self._rng.below(2)
        cell = self._cells[0 if is_start else -1]
        cell = self._near(cell, 1 + rng.below(4)) if rng.below(2) else rng.pick(self._cells)
        at = self._grid.position(cell)
        if at in (level.start, *level.exits):
            return None
        return replace(level, start=at) if is_start else replace(level, exits=(at,))

    def _branch(self) -> Level | None:
        """Open a new side way from the route, and leave the route itself open."""
        return self._open_beside(self._rng.pick(self._cells), cut_route=False)

    def _divert(self) -> Level | None:
        """Open a wall near the route and close the route, so that it must go another way."""
        cell = self._near(self._rng.pick(self._cells), self._rng.below(2))
        return self._open_beside(cell, cut_route=True)

    def _shut_a_branch(self) -> Level | None:
        """Close a side way at or near a fork that needs a press, and connect it somewhere else."""
        grid, rng = self._grid, self._rng
        cell, gap = rng.pick(self._pressed or self._cells), 0
        for _ in range(1 + rng.below(3)):
            if gaps := [t for t in grid.ways(cell).values() if t != gap and self._is_gap(t, False)]:
                gap = rng.pick(gaps)
                cell += 2 * (gap - cell)
        if not gap:
            return None
        cut_off = Compass(self._with({gap: WALL}).grid, [cell])
        for _ in range(12):
            other = rng.pick(self._maze.neighbours(cell))
            if cut_off.reaches(other):
                cell = other
            elif grid.walls[wall := (cell + other) // 2] and other not in self._route:
                return self._with({gap: WALL, wall: OPEN})
        return None

    def _open_beside(self, cell: Tile, *, cut_route: bool) -> Level | None:
        """Open a wall next to `cell`, and close one gap of the loop that this makes."""
        grid, other = self._grid, self._near(cell, 1)
        if not grid.walls[wall := (cell + other) // 2]:
            return None
        loop = grid.walk(cell, Compass(grid, [other]).route(cell) or "")
        gaps = [tile for tile in loop if self._is_gap(tile, cut_route)]
        return self._with({wall: OPEN, self._rng.pick(gaps): WALL}) if gaps else None

    def _is_gap(self, tile: Tile, on_route: bool) -> bool:
        """Return whether a tile joins two cells outside a room, on or off the route as asked."""
        between_cells = (tile in self._route) == on_route and not self._maze.is_cell[tile]
        return between_cells and len(self._grid.ways(tile)) == 2

    def _near(self, cell: Tile, hops: int) -> Tile:
        """Return the cell reached by `hops` random hops between neighbours, ignoring walls."""
        for _ in range(hops):
            cell = self._rng.pick(self._maze.neighbours(cell))
        return cell

    def _with(self, tiles: dict[Tile, int]) -> Level:
        walls = bytearray(self._grid.walls)
        for tile, kind in tiles.items():
            walls[tile] = kind
        return replace(self._level, grid=replace(self._grid, walls=bytes(walls)))
