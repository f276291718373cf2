"""Making fair levels: each one is winnable, with no press to spare unless asked."""

from dataclasses import replace

from mazegame.core import kernels
from mazegame.core.compass import Compass, with_presses
from mazegame.core.doors import DoorSolver
from mazegame.core.grid import PRESS, Tile
from mazegame.core.level import Level
from mazegame.core.review import play_hastily
from mazegame.core.sanitize import harmless
from mazegame.core.verdict import judge
from mazegame.generation.carving import CARVERS, CellGrid, carve
from mazegame.generation.recipe import Recipe
from mazegame.generation.rng import Rng

DOORS_SLACK = 2
# Counted in tiles carved and door sets solved, not in seconds, so that a seed fares alike anywhere.
_EFFORT = 1_500_000


class NoLevelFound(Exception):
    """The request is possible in principle, but the search did not meet it."""


def generate(recipe: Recipe) -> Level:
    """Raises `BadRecipe` or `NoLevelFound`."""
    recipe.check()
    rng = Rng(recipe.seed)
    has_doors = recipe.rule == "doors"
    share = (0.12 if has_doors else 0.03) if recipe.loops is None else recipe.loops
    effort = recipe.rows * recipe.cols * (recipe.door_count if has_doors else 1) + 500
    attempts = max(_EFFORT // effort, 1)
    for _ in range(attempts):
        algorithm = recipe.algorithm or rng.pick(list(CARVERS))
        maze = carve(recipe.rows, recipe.cols, algorithm, share, recipe.rooms, rng)
        if level := (_with_doors if has_doors else _with_exit)(maze, recipe, rng):
            return replace(level, title=harmless(f"Seed {recipe.seed}").strip())
    cure = (
        f"{'more --doors' if has_doors else 'a larger --size'}, a lower --compass or another --seed"
    )
    raise NoLevelFound(f"No fair level turned up in {attempts:,} tries. Try {cure}.")


def _with_exit(maze: CellGrid, recipe: Recipe, rng: Rng) -> Level | None:
    grid = maze.grid()

    def farthest_from(tile: Tile) -> Tile:
        return kernels.flood(grid.walls, grid.stride, [tile], ())[1][-1]

    start = farthest_from(rng.pick(maze.cells))
    route = Compass(grid, [farthest_from(start)]).route(start) or ""
    actions = with_presses(grid, start, route, recipe.rule)
    if recipe.compass is not None:
        # Any first part of the compass's route is its route to there, so cut it to fit the budget.
        legs = actions.split(PRESS)
        if len(legs) <= recipe.compass:
            return None
        actions = PRESS.join(legs[: recipe.compass + 1])
        route = actions.replace(PRESS, "")
    needed = actions.count(PRESS)
    if not route or (not needed and recipe.compass is None):
        return None
    return Level(
        grid,
        grid.position(start),
        exits=(grid.position(grid.walk(start, route)[-1]),),
        rule=recipe.rule,
        compass=needed + recipe.spare,
        steps=len(route) + max(len(route) // 4, 4),
        light=0 if recipe.rule == "step" else Level.light,
    )


def _with_doors(maze: CellGrid, recipe: Recipe, rng: Rng) -> Level | None:
    grid, presses = maze.grid(), recipe.door_presses
    rng.shuffle(maze.cells)
    start, *cells = maze.cells
    # Dead ends first: a door there looks like a way out.
    cells.sort(key=lambda cell: len(grid.ways(cell)) > 1)
    doors = tuple(sorted(map(grid.position, cells[: recipe.door_count])))
    level = Level(grid, grid.position(start), doors=doors, rule="doors")
    solver = DoorSolver(level)
    steps = solver.cost(solver.all, presses, start) + DOORS_SLACK
    if presses and solver.can_escape(solver.all, presses - 1, start, steps):
        return None
    level = replace(level, compass=presses + recipe.spare, steps=steps)
    return None if play_hastily(level, judge(level)).won else level
