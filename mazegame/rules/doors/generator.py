"""Generates doors levels that need every press, and are lost by pressing at the first chance.

It carves maze after maze, scatters doors over each, and asks the solver whether the result is good.
For requests that scattering seldom meets, it also tries shapes built for the purpose (`comb.py`).
Terrain is added last (`landscaping.py`).

Players share seeds, so a change here must not alter any random choice or its order.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, combinations, islice

from mazegame.core.grid import Grid, Tile
from mazegame.core.kinds import TERRAIN, Kind
from mazegame.core.level import Level, specials_of
from mazegame.core.text import counted
from mazegame.rules.doors.chart import Chart, Doors, members
from mazegame.rules.doors.comb import cut_comb
from mazegame.rules.doors.difficulty import USUAL_EXTRA_STEPS, play_hastily
from mazegame.rules.doors.landscaping import ORDER, Landscape, landscapes
from mazegame.rules.doors.solver import (
    DEEP_DETOUR,
    MAX_DOORS,
    MAX_TILES,
    MAX_TILES_WITH_SPARES,
    DoorSolver,
)
from mazegame.rules.doors.verdict import DoorsVerdict
from mazegame.rules.generation.carving import CellGrid
from mazegame.rules.generation.recipe import Recipe, require
from mazegame.rules.generation.rng import Rng
from mazegame.rules.generation.trials import NoLevelFound, mazes

_USUAL_DOORS = 5
_SCATTERED_FIRST = 30
"""For a hard level, this many mazes get doors at random before purpose-built shapes are tried."""
_MOST_COMBS = 20
"""After this many purpose-built shapes (`comb.py`), the search goes back to random doors."""


def _door_count(recipe: Recipe) -> int:
    presses = recipe.compass or 0
    if recipe.terrain:  # It takes more doors to leave work for both the presses and the terrain.
        return recipe.doors or min(2 * (max(presses, 1) + len(recipe.terrain) + 1), MAX_DOORS)
    return recipe.doors or max(_USUAL_DOORS, min(presses + 2, MAX_DOORS))


def _presses(recipe: Recipe) -> int:
    if recipe.compass is not None:
        return recipe.compass
    return 1 if recipe.terrain else max((_door_count(recipe) - 1) // 3, 1)


def check(recipe: Recipe) -> None:
    """Raise `BadRecipe` if no doors level could match the recipe."""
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
    if terrain := recipe.terrain:
        names = [kind.word for kind in TERRAIN]
        require(set(terrain) <= set(names), f"the kinds of terrain are {', '.join(names)}")
        can_press = _presses(recipe) > 0 or Kind.SPARE.word in terrain
        require(can_press or Kind.LODESTONE.word not in terrain, "lodestone needs a press to stop")
        require(
            Kind.SPARE.word not in terrain or recipe.rows * recipe.cols <= MAX_TILES_WITH_SPARES,
            f"a level with a spare has at most {MAX_TILES_WITH_SPARES:,} tiles",
        )


def generate(recipe: Recipe, rng: Rng) -> Level:
    """Return a level that matches the recipe, or raise `NoLevelFound`."""

    def carved() -> Iterator[CellGrid]:
        return mazes(recipe, rng, usual_loops=0.12, work_a_tile=_door_count(recipe))

    scattered = (_scatter(maze, recipe, rng) for maze in carved())
    combs = filter(None, (_comb(maze, recipe, rng) for maze in carved()))
    is_plain = recipe.terrain is None
    first = islice(scattered, None if is_plain and not recipe.deep else _SCATTERED_FIRST)
    levels = chain(first, islice(combs, _MOST_COMBS if _presses(recipe) else 0), scattered)
    if not is_plain:
        return _with_terrain(levels, recipe, rng)
    for level in levels:
        solver = DoorSolver(Chart(level))
        if not _is_plainly_easy(solver.chart, recipe) and (
            fair := _with_budget(level, solver, recipe)
        ):
            return fair
    raise NoLevelFound("a larger --size, more --doors, a lower --compass")


def _with_terrain(levels: Iterable[Level], recipe: Recipe, rng: Rng) -> Level:
    """Return the first of the levels that is hard enough once the recipe's terrain is added."""
    deep, presses = recipe._replace(deep=True), _presses(recipe) + recipe.spare
    for level in levels:
        named = tuple(kind for kind in ORDER if kind.word in (recipe.terrain or ()))
        kinds = named or rng.pick(list(combinations(ORDER, 2)))
        bare = Landscape(level, DoorSolver(Chart(level)), presses)
        for land in landscapes(bare, kinds, rng):
            if fair := _with_budget(land.level, land.solver, deep):
                return fair
    raise NoLevelFound("more --doors, a lower --compass, fewer kinds of --terrain")


def _scatter(maze: CellGrid, recipe: Recipe, rng: Rng) -> Level:
    """Return a level with its start and doors on random cells of the maze."""
    grid = maze.grid()
    rng.shuffle(maze.cells)
    start, *cells = maze.cells
    # Dead ends come first, since that is where a door looks right.
    cells.sort(key=lambda cell: len(grid.ways(cell)) > 1)
    return _level_with(grid, start, *cells[: _door_count(recipe)])


def _comb(maze: CellGrid, recipe: Recipe, rng: Rng) -> Level | None:
    """Return a level made by cutting a comb shape into the maze, or None if none fits."""
    doors, decoys = _door_count(recipe), recipe.spare + 1
    has_spare = Kind.SPARE.word in (recipe.terrain or ())
    presses = _presses(recipe) + 1 if has_spare else _presses(recipe)
    places = cut_comb(maze, doors, presses, decoys, rng, deep=bool(recipe.deep or has_spare))
    return _level_with(maze.grid(), *places) if places else None


def _level_with(grid: Grid, start: Tile, *doors: Tile) -> Level:
    specials = specials_of(Kind.DOOR, map(grid.position, doors))
    return Level(grid, grid.position(start), specials=specials, rule="doors")


def _with_budget(level: Level, solver: DoorSolver, recipe: Recipe) -> Level | None:
    """Return the level with its presses and steps set, or None if it is too easy for the recipe."""
    chart, needed = solver.chart, _presses(recipe)
    presses, least = needed + recipe.spare, chart.farthest(chart.all, chart.start)
    if recipe.deep and solver.fits(solver.start(presses), least + DEEP_DETOUR - 1):
        return None
    par = solver.total(solver.start(needed))
    steps = par + USUAL_EXTRA_STEPS
    if needed and solver.fits(solver.start(needed - 1), steps):
        return None
    level = replace(level, compass=presses, steps=steps)
    verdict = DoorsVerdict(par, needed, presses, steps, None, solver)
    return None if play_hastily(level, verdict).won else level


def _is_plainly_easy(chart: Chart, recipe: Recipe) -> bool:
    """Return True if a simple plan shows that a level without terrain is too easy for the recipe.

    This only saves time: `_with_budget` would refuse the same levels, several times more slowly.
    """
    needed, least = _presses(recipe), chart.farthest(chart.all, chart.start)

    def enough(presses: int, detour: int) -> bool:
        return _simple_plan_wins(chart, chart.all, presses, chart.start, least + detour)

    if recipe.deep and enough(needed + recipe.spare, DEEP_DETOUR - 1):
        return True
    return needed > 0 and enough(needed - 1, USUAL_EXTRA_STEPS)


def _simple_plan_wins(chart: Chart, doors: Doors, presses: int, tile: Tile, steps: int) -> bool:
    """Return whether a simple plan escapes from a tile with these presses and steps.

    At each turn, the plan either presses at a fork on the way to the farthest door, or walks to the
    nearest door. If it fails, a cleverer plan may still win.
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
        if not taken or chart.is_fork(here):
            places.setdefault(frozenset(chart.split(doors, here)), (here, steps - taken))
    for groups in sorted(places, key=lambda groups: max(map(int.bit_count, groups))):
        if len(groups) > 1 and all(
            _simple_plan_wins(chart, group, presses - 1, *places[groups]) for group in groups
        ):
            return True
    left, steps = doors & ~(1 << near), steps - chart.distance(near, tile)
    return _simple_plan_wins(chart, left, presses, chart.tiles[near], steps)
