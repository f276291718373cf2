"""Doors levels that need every press, and that the hasty player loses."""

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
from mazegame.rules.doors.difficulty import play_hastily
from mazegame.rules.doors.landscaping import ORDER, Landscape, landscapes
from mazegame.rules.doors.solver import (
    DEEP_DETOUR,
    MAX_DOORS,
    MAX_TILES,
    MAX_TILES_WITH_SPARES,
    DoorSolver,
)
from mazegame.rules.doors.verdict import DoorsVerdict
from mazegame.rules.doors.weaknesses import USUAL_SLACK
from mazegame.rules.generation.carving import CellGrid
from mazegame.rules.generation.recipe import Recipe, require
from mazegame.rules.generation.rng import Rng
from mazegame.rules.generation.trials import NoLevelFound, mazes

_USUAL_DOORS = 5
_SCATTERED_FIRST = 30
"""How many mazes get a chance to be deep by luck, before one is built to be."""
_MOST_COMBS = 20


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
    def carved() -> Iterator[CellGrid]:
        return mazes(recipe, rng, usual_loops=0.12, work_a_tile=_door_count(recipe))

    # Seeds are shared, so scattering keeps its place and its every random choice.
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
    grid = maze.grid()
    rng.shuffle(maze.cells)
    start, *cells = maze.cells
    # Dead ends first: a door there looks like a way out.
    cells.sort(key=lambda cell: len(grid.ways(cell)) > 1)
    return _marked(grid, start, *cells[: _door_count(recipe)])


def _comb(maze: CellGrid, recipe: Recipe, rng: Rng) -> Level | None:
    doors, decoys = _door_count(recipe), recipe.spare + 1
    has_spare = Kind.SPARE.word in (recipe.terrain or ())
    presses = _presses(recipe) + 1 if has_spare else _presses(recipe)
    marks = cut_comb(maze, doors, presses, decoys, rng, deep=bool(recipe.deep or has_spare))
    return _marked(maze.grid(), *marks) if marks else None


def _marked(grid: Grid, start: Tile, *doors: Tile) -> Level:
    specials = specials_of(Kind.DOOR, map(grid.position, doors))
    return Level(grid, grid.position(start), specials=specials, rule="doors")


def _with_budget(level: Level, solver: DoorSolver, recipe: Recipe) -> Level | None:
    """The level with its presses and steps, if it is all that the recipe asks."""
    chart, needed = solver.chart, _presses(recipe)
    presses, least = needed + recipe.spare, chart.farthest(chart.all, chart.start)
    if recipe.deep and solver.fits(solver.start(presses), least + DEEP_DETOUR - 1):
        return None
    par = solver.total(solver.start(needed))
    steps = par + USUAL_SLACK
    if needed and solver.fits(solver.start(needed - 1), steps):
        return None
    level = replace(level, compass=presses, steps=steps)
    verdict = DoorsVerdict(par, needed, presses, steps, None, solver)
    return None if play_hastily(level, verdict).won else level


def _is_plainly_easy(chart: Chart, recipe: Recipe) -> bool:
    """Spares the solver most of the levels without terrain that are too easy."""
    needed, least = _presses(recipe), chart.farthest(chart.all, chart.start)

    def enough(presses: int, detour: int) -> bool:
        return _plainly_enough(chart, chart.all, presses, chart.start, least + detour)

    if recipe.deep and enough(needed + recipe.spare, DEEP_DETOUR - 1):
        return True
    return needed > 0 and enough(needed - 1, USUAL_SLACK)


def _plainly_enough(chart: Chart, doors: Doors, presses: int, tile: Tile, steps: int) -> bool:
    """Whether a simple plan escapes.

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
