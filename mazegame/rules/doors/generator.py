"""Doors levels that need every press, and that the hasty player loses."""

from dataclasses import replace

from mazegame.core.level import Level
from mazegame.core.plural import counted
from mazegame.generation.carving import CellGrid
from mazegame.generation.recipe import Recipe, require
from mazegame.generation.rng import Rng
from mazegame.generation.trials import NoLevelFound, mazes
from mazegame.rules.doors.hasty import play_hastily
from mazegame.rules.doors.solver import MAX_DOORS, MAX_TILES, DoorSolver
from mazegame.rules.doors.verdict import judge_doors
from mazegame.rules.doors.weaknesses import USUAL_SLACK

_USUAL_DOORS = 5


def _door_count(recipe: Recipe) -> int:
    return recipe.doors or max(_USUAL_DOORS, min((recipe.compass or 0) + 2, MAX_DOORS))


def _presses(recipe: Recipe) -> int:
    return max((_door_count(recipe) - 1) // 3, 1) if recipe.compass is None else recipe.compass


def check(recipe: Recipe) -> None:
    doors = _door_count(recipe)
    require(
        recipe.rows * recipe.cols <= MAX_TILES, f"a doors level has at most {MAX_TILES:,} tiles"
    )
    require(
        3 <= doors <= MAX_DOORS and recipe.doors != 0,
        f"a doors level that beats the hasty player has 3 to {MAX_DOORS} doors",
    )
    require(
        _presses(recipe) + recipe.spare <= doors - 2,
        f"with {doors} doors, the hasty player wins on more than "
        f"{counted(doors - 2, 'press')}: ask for fewer presses or more doors",
    )
    require(recipe.cells > doors, "this size has too few cells for the doors")


def generate(recipe: Recipe, rng: Rng) -> Level:
    for maze in mazes(recipe, rng, usual_loops=0.12, work_a_tile=_door_count(recipe)):
        if level := _furnished(maze, recipe, rng):
            return level
    raise NoLevelFound("more --doors, a lower --compass")


def _furnished(maze: CellGrid, recipe: Recipe, rng: Rng) -> Level | None:
    grid, presses = maze.grid(), _presses(recipe)
    rng.shuffle(maze.cells)
    start, *cells = maze.cells
    # Dead ends first: a door there looks like a way out.
    cells.sort(key=lambda cell: len(grid.ways(cell)) > 1)
    doors = tuple(sorted(map(grid.position, cells[: _door_count(recipe)])))
    level = Level(grid, grid.position(start), doors=doors, rule="doors")
    solver = DoorSolver(level)
    steps = solver.cost(solver.all, presses, start) + USUAL_SLACK
    if presses and solver.can_escape(solver.all, presses - 1, start, steps):
        return None
    level = replace(level, compass=presses + recipe.spare, steps=steps)
    return None if play_hastily(level, judge_doors(level)).won else level
