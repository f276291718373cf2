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
from mazegame.rules.doors.chart import Chart, Doors, members
from mazegame.rules.doors.comb import cut_comb
from mazegame.rules.doors.hasty import play_hastily
from mazegame.rules.doors.solver import DEEP_DETOUR, MAX_DOORS, MAX_TILES, DoorSolver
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
    chart, needed = Chart(level), _presses(recipe)
    solver, presses = DoorSolver(chart), needed + recipe.spare
    least = chart.farthest(chart.all, chart.start)
    if recipe.deep and _enough(solver, presses, least + DEEP_DETOUR - 1):
        return None
    if needed and _plainly_enough(chart, chart.all, needed - 1, chart.start, least + USUAL_SLACK):
        return None
    par = solver.total(solver.start(needed))
    steps = par + USUAL_SLACK
    if needed and solver.fits(solver.start(needed - 1), steps):
        return None
    level = replace(level, compass=presses, steps=steps)
    verdict = DoorsVerdict(par, needed, presses, steps, None, solver)
    return None if play_hastily(level, verdict).won else level


def _enough(solver: DoorSolver, presses: int, steps: int) -> bool:
    chart = solver.chart
    plainly = _plainly_enough(chart, chart.all, presses, chart.start, steps)
    return plainly or solver.fits(solver.start(presses), steps)


def _plainly_enough(chart: Chart, doors: Doors, presses: int, tile: Tile, steps: int) -> bool:
    """Whether a simple plan escapes. It spares the solver most of the levels that are too easy.

    The plan tries the nearest door, or presses at a fork on the way to the farthest.
    """
    if chart.farthest(doors, tile) > steps:
        return False
    if presses >= doors.bit_count() - 1:
        return True
    near, *_, far = sorted(members(doors), key=partial(chart.distance, tile=tile))
    places: dict[frozenset[Doors], tuple[Tile, int]] = {}
    route = chart.grid.walk(tile, chart.compasses[far].route(tile) or "") if presses else []
    for taken, here in enumerate(route):
        if chart.farthest(doors, here) > steps - taken or doors & chart.door_at.get(here, 0):
            break
        if not taken or len(chart.grid.ways(here)) > 2:
            places.setdefault(frozenset(chart.split(doors, here)), (here, steps - taken))
    for groups in sorted(places, key=lambda groups: max(map(int.bit_count, groups))):
        if len(groups) > 1 and all(
            _plainly_enough(chart, group, presses - 1, *places[groups]) for group in groups
        ):
            return True
    left, steps = doors & ~(1 << near), steps - chart.distance(near, tile)
    return _plainly_enough(chart, left, presses, chart.tiles[near], steps)
