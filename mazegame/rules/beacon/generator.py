"""Good, fair beacon levels: carve a maze, then change it a little at a time until it fits."""

from collections.abc import Callable
from dataclasses import replace

from mazegame.core import kernels
from mazegame.core.compass import Compass
from mazegame.core.grid import OPEN, WALL, Grid, Tile
from mazegame.core.level import DEFAULT_LIGHT, Level
from mazegame.generation.carving import CellGrid
from mazegame.generation.recipe import Recipe, require
from mazegame.generation.rng import Rng
from mazegame.generation.trials import NoLevelFound, mazes
from mazegame.rules.beacon.careful import LEAST_REASONED, unfair_forks
from mazegame.rules.beacon.survey import MAX_TILES
from mazegame.rules.beacon.verdict import BeaconVerdict, judge_beacon

# Effort is counted in steps walked and tiles copied, so that a seed fares alike anywhere.
_EFFORT = 300_000
_TILES_A_STEP = 100
_PATIENCE = 150
"""Changes in a row that bring a maze no nearer, before another is carved."""
_LEAST_CELLS = 12


def check(recipe: Recipe) -> None:
    tiles, forks = recipe.rows * recipe.cols, (recipe.compass or 1) + (recipe.reasoned or 0)
    require(tiles <= MAX_TILES, f"a beacon level has at most {MAX_TILES:,} tiles")
    require(recipe.light != 0, "the beacon rule needs a --light of 1 or more")
    require(recipe.compass != 0, "a good beacon level needs a press")
    require(
        recipe.reasoned is None or recipe.reasoned >= LEAST_REASONED,
        f"a good beacon level has {LEAST_REASONED} or more reasoned forks",
    )
    require(recipe.cells >= _LEAST_CELLS, "a good beacon level needs a --size of 9x7 or more")
    require(2 * forks < recipe.cells, "this size has too few cells for so many forks")


def generate(recipe: Recipe, rng: Rng) -> Level:
    effort = _EFFORT
    for maze in mazes(recipe, rng, usual_loops=0.03):
        level = trial = _far_apart(maze, recipe, rng)
        least, route, idle = None, [], 0
        while idle < _PATIENCE and effort > 0:
            verdict = judge_beacon(trial)
            effort -= (verdict.par or 0) + len(maze.walls) // _TILES_A_STEP + 20
            misfit = _misfit(trial, verdict, recipe)
            if not misfit:
                return _with_budget(trial, verdict, recipe)
            idle = 0 if least is None or misfit < least else idle + 1
            if least is None or misfit <= least:
                level, least = trial, misfit
                walk = level.grid.walk(level.start_tile, verdict.route or "")
                route = [tile for tile in walk if maze.is_cell[tile]]
            trial = rng.pick(_CHANGES)(level, route, maze, rng)
        if effort <= 0:
            break
    raise NoLevelFound("another --size or --light, a lower --reasoned or --compass")


def _misfit(level: Level, verdict: BeaconVerdict, recipe: Recipe) -> int:
    """How far a level is from the recipe."""
    pressed, _, reasoned, traps = verdict.tally
    presses = recipe.compass or max(pressed, 1)
    wanted = recipe.reasoned or max(reasoned, LEAST_REASONED)
    forks = abs(pressed - presses) + abs(reasoned - wanted)
    forks += max((recipe.reasoned or 0) // 3 - traps, 1 - traps, 0)
    # The route should cross the maze, unless there are too few forks to spread over it.
    length = min(recipe.rows + recipe.cols, recipe.cells // 2)
    if recipe.compass:
        length = min(length, 8 * (presses + wanted))
    misfit = 8 * forks + max(length - (verdict.par or 0), 0)
    return misfit or 8 * len(unfair_forks(level, verdict.guide, verdict.best_play or ""))


def _with_budget(level: Level, verdict: BeaconVerdict, recipe: Recipe) -> Level:
    """The steps to spare pay for one wrong turn of 4 to 8 tiles, there and back."""
    par = verdict.par or 0
    wrong_turn = min(max(par // 10, 4), 8)
    return replace(level, compass=(verdict.needed or 0) + recipe.spare, steps=par + 2 * wrong_turn)


def _far_apart(maze: CellGrid, recipe: Recipe, rng: Rng) -> Level:
    grid, start = maze.grid(), rng.pick(maze.cells)
    order = kernels.flood(grid.walls, grid.stride, [start], ())[1]
    beacon = next(tile for tile in reversed(order) if maze.is_cell[tile])
    light = recipe.light or DEFAULT_LIGHT
    return Level(grid, grid.position(start), (grid.position(beacon),), rule="beacon", light=light)


def _move_an_end(level: Level, route: list[Tile], maze: CellGrid, rng: Rng) -> Level:
    """Put the start or the beacon anywhere, or somewhere on the route."""
    cell = level.grid.position(rng.pick(maze.cells if rng.below(2) else route))
    if cell in (level.start, *level.exits):
        return replace(level, start=level.exits[0], exits=(level.start,))
    return replace(level, start=cell) if rng.below(2) else replace(level, exits=(cell,))


def _move_a_wall(level: Level, route: list[Tile], maze: CellGrid, rng: Rng) -> Level:
    """Open a wall near the route and close the loop that it makes, so no loop is added."""
    grid, cell = level.grid, rng.pick(route)
    for _ in range(rng.below(3)):
        cell = rng.pick(maze.neighbours(cell))
    walled = [other for other in maze.neighbours(cell) if grid.walls[(cell + other) // 2]]
    if not walled:
        return _move_an_end(level, route, maze, rng)
    other = rng.pick(walled)
    way_round = grid.walk(cell, Compass(grid, [other]).route(cell) or "")
    gaps = [tile for tile in way_round if not maze.is_cell[tile] and len(grid.ways(tile)) == 2]
    if not gaps:
        return _move_an_end(level, route, maze, rng)
    walls = bytearray(grid.walls)
    walls[(cell + other) // 2], walls[rng.pick(gaps)] = OPEN, WALL
    return replace(level, grid=Grid(grid.rows, grid.cols, bytes(walls)))


_CHANGES: list[Callable[[Level, list[Tile], CellGrid, Rng], Level]] = [
    _move_an_end,
    _move_a_wall,
    _move_a_wall,
]
