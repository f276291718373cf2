"""Supplies a rule with one maze after another, until it finds one that makes a good level."""

from collections.abc import Iterator

from mazegame.rules.generation.carving import CARVERS, CellGrid, carve
from mazegame.rules.generation.recipe import BadRecipe, Recipe
from mazegame.rules.generation.rng import Rng

_EFFORT = 1_500_000
"""The search gives up after this much work. It is counted in tiles and not in seconds, so that a
seed gives the same result on a slow machine as on a fast one."""
_WORK_A_MAZE = 500
"""Each maze tried uses up this much of `_EFFORT`, on top of an amount for each of its tiles."""


class NoLevelFound(Exception):
    """The generator gave up before it found a level, although the request may be possible."""

    def __init__(self, cure: str) -> None:
        super().__init__(f"No fair level turned up. Try {cure}, or another --seed.")


def mazes(recipe: Recipe, rng: Rng, usual_loops: float, work_a_tile: int = 1) -> Iterator[CellGrid]:
    """Yield newly carved mazes until the allowed effort is spent.

    `usual_loops` applies if the recipe gives no `loops`. `work_a_tile` says how slow the rule is to
    solve a maze, so that a slow rule is given fewer mazes.
    """
    loops = usual_loops if recipe.loops is None else recipe.loops
    for _ in range(max(_EFFORT // (recipe.rows * recipe.cols * work_a_tile + _WORK_A_MAZE), 1)):
        algorithm = recipe.algorithm or rng.pick(list(CARVERS))
        if algorithm == "wilson" and recipe.too_long_for_wilson:
            carver = "wilson" if recipe.algorithm else "wilson, which this seed picks,"
            raise BadRecipe(f"{carver} cannot carve so long a strip; give --algorithm kruskal")
        yield carve(recipe.rows, recipe.cols, algorithm, loops, recipe.rooms, rng)
