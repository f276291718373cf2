"""Good, fair beacon levels: take the best of a few mazes, and change it until it fits.

Players share seeds, so any change to this search, to its changes or to its numbers breaks them.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from mazegame.core import kernels
from mazegame.core.grid import Tile
from mazegame.core.level import DEFAULT_LIGHT, Level
from mazegame.rules.beacon.careful import LEAST_REASONED, unfair_forks
from mazegame.rules.beacon.changes import Changes
from mazegame.rules.beacon.survey import MAX_TILES
from mazegame.rules.beacon.verdict import BeaconVerdict, judge_beacon
from mazegame.rules.generation.carving import CellGrid
from mazegame.rules.generation.recipe import Recipe, require
from mazegame.rules.generation.rng import Rng
from mazegame.rules.generation.trials import NoLevelFound, mazes

# Effort is counted in work and not in seconds, so that a seed fares alike anywhere. A unit is
# about a step of the careful player.
_EFFORT = 250_000
_EFFORT_A_CELL = 2_500
_EFFORT_FOR_WISHES = 10_000
_PATIENCE = 250
"""Changes in a row that bring a maze no nearer, before others are carved."""
_LEAST_CELLS = 16
_MOST_CELLS_FOR_ANY_CARVER = 200
"""In a larger maze, only a winding route has many reasoned forks and few pressed ones."""


def check(recipe: Recipe) -> None:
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
        if search.spent > min(_EFFORT, _EFFORT_A_CELL * recipe.cells):
            break
    raise NoLevelFound("fewer --reasoned forks, no --compass, another --size or --light")


class _Trial(NamedTuple):
    maze: CellGrid
    level: Level
    verdict: BeaconVerdict
    faults: int
    """How far the level is from being good, fair and what the recipe asks."""
    wishes: int
    """How far it is from the best kind of level, which is only worth a short search."""


class _Search:
    def __init__(self, recipe: Recipe, rng: Rng) -> None:
        self._recipe, self._rng = recipe, rng
        self.spent = 0

    def trials(self) -> Iterator[_Trial]:
        fresh = map(self._furnished, mazes(self._recipe, self._rng, usual_loops=0.02))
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
        changes, idle = Changes(now.level, now.verdict, now.maze, self._rng), 0
        while idle < _PATIENCE:
            idle += 1
            if level := changes.any():
                yield (trial := self._judged(now.maze, level))
                if self._misfit(trial) < self._misfit(now):
                    idle = 0
                if self._misfit(trial) <= self._misfit(now):
                    now, changes = trial, Changes(level, trial.verdict, now.maze, self._rng)

    def _misfit(self, trial: _Trial) -> int:
        return trial.faults + (trial.wishes if self.spent < _EFFORT_FOR_WISHES else 0)

    def _furnished(self, maze: CellGrid) -> _Trial:
        """With the longest route that is quick to find, since winding makes pockets."""
        grid = maze.grid()

        def farthest_from(cell: Tile) -> Tile:
            order = kernels.flood(grid.walls, grid.stride, [cell], ())[1]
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
        # A route that crosses the maze, with as much reasoning as pressing on it.
        wishes = max(recipe.rows + recipe.cols - par, 0)
        if not recipe.compass:
            wishes += 2 * max(pressed - reasoned - 1, 0)
        if not recipe.reasoned:
            wishes += 4 * max(min(recipe.cells // 25, 6) - reasoned, 0)
        return _Trial(maze, level, verdict, faults, wishes)
