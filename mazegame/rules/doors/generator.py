"""Doors levels that need every press, and that the hasty player loses."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from mazegame.core.grid import Grid, Tile
from mazegame.core.kinds import Kind
from mazegame.core.level import Level, specials_of
from mazegame.core.text import counted
from mazegame.generation.carving import CellGrid
from mazegame.generation.recipe import Recipe, require
from mazegame.generation.rng import Rng
from mazegame.generation.trials import NoLevelFound, mazes
from mazegame.rules.doors.comb import cut_comb
from mazegame.rules.doors.difficulty import DEEP_DETOUR
from mazegame.rules.doors.hasty import play_hastily
from mazegame.rules.doors.solver import MAX_DOORS, MAX_TILES, Doors, DoorSolver, members
from mazegame.rules.doors.verdict import DoorsVerdict
from mazegame.rules.doors.weaknesses import USUAL_SLACK

_USUAL_DOORS = 5
_SCATTERED_FIRST = 30
"""How many mazes get a chance to be deep by luck, before one is built to be."""
_MOST_COMBS = 20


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
    def carved() -> Iterator[CellGrid]:
        return mazes(recipe, rng, usual_loops=0.12, work_a_tile=_door_count(recipe))

    # Seeds are shared, so scattering keeps its place and its every random choice.
    scattered = (_scatter(maze, recipe, rng) for maze in carved())
    combs = filter(None, (_comb(maze, recipe, rng) for maze in carved()))
    first = islice(scattered, _SCATTERED_FIRST if recipe.deep else None)
    for level in chain(first, islice(combs, _MOST_COMBS if _presses(recipe) else 0), scattered):
        if fair := _with_budget(level, recipe):
            return fair
    raise NoLevelFound("a larger --size, more --doors, a lower --compass")


def _scatter(maze: CellGrid, recipe: Recipe, rng: Rng) -> Level:
    grid = maze.grid()
    rng.shuffle(maze.cells)
    start, *cells = maze.cells
    # Dead ends first: a door there looks like a way out.
    cells.sort(key=lambda cell: len(grid.ways(cell)) > 1)
    return _marked(grid, start, *cells[: _door_count(recipe)])


def _comb(maze: CellGrid, recipe: Recipe, rng: Rng) -> Level | None:
    doors, decoys = _door_count(recipe), recipe.spare + 1
    marks = cut_comb(maze, doors, _presses(recipe), decoys, rng, deep=bool(recipe.deep))
    return _marked(maze.grid(), *marks) if marks else None


def _marked(grid: Grid, start: Tile, *doors: Tile) -> Level:
    specials = specials_of(Kind.DOOR, map(grid.position, doors))
    return Level(grid, grid.position(start), specials=specials, rule="doors")


def _with_budget(level: Level, recipe: Recipe) -> Level | None:
    """The level with its presses and steps, if it is all that the recipe asks."""
    solver, start, needed = DoorSolver(level), level.start_tile, _presses(recipe)
    presses, least = needed + recipe.spare, solver.farthest(solver.all, start)
    if recipe.deep and _enough(solver, presses, start, least + DEEP_DETOUR - 1):
        return None
    if needed and _plainly_enough(solver, solver.all, needed - 1, start, least + USUAL_SLACK):
        return None
    par = solver.cost(solver.all, needed, start)
    steps = par + USUAL_SLACK
    if needed and solver.can_escape(solver.all, needed - 1, start, steps):
        return None
    level = replace(level, compass=presses, steps=steps)
    verdict = DoorsVerdict(par, needed, presses, steps, None, solver)
    return None if play_hastily(level, verdict).won else level


def _enough(solver: DoorSolver, presses: int, tile: Tile, steps: int) -> bool:
    question = solver.all, presses, tile, steps
    return _plainly_enough(solver, *question) or solver.can_escape(*question)


def _plainly_enough(solver: DoorSolver, doors: Doors, presses: int, tile: Tile, steps: int) -> bool:
    """Whether a simple plan escapes. It spares the solver most of the levels that are too easy.

    The plan tries the nearest door, or presses at a fork on the way to the farthest.
    """
    if solver.farthest(doors, tile) > steps:
        return False
    if presses >= doors.bit_count() - 1:
        return True
    near, *_, far = sorted(members(doors), key=partial(solver.distance, tile=tile))
    places: dict[frozenset[Doors], tuple[Tile, int]] = {}
    route = solver.grid.walk(tile, solver.compasses[far].route(tile) or "") if presses else []
    for taken, here in enumerate(route):
        if solver.farthest(doors, here) > steps - taken or solver.after_step(doors, here) != doors:
            break
        if not taken or len(solver.grid.ways(here)) > 2:
            places.setdefault(frozenset(solver.split(doors, here)), (here, steps - taken))
    for groups in sorted(places, key=lambda groups: max(map(int.bit_count, groups))):
        if len(groups) > 1 and all(
            _plainly_enough(solver, group, presses - 1, *places[groups]) for group in groups
        ):
            return True
    left, steps = doors & ~(1 << near), steps - solver.distance(near, tile)
    return _plainly_enough(solver, left, presses, solver.tiles[near], steps)
