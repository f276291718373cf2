"""Carving maze after maze until one makes a fair level."""

from collections.abc import Iterator

from mazegame.rules.generation.carving import CARVERS, CellGrid, carve
from mazegame.rules.generation.recipe import BadRecipe, Recipe
from mazegame.rules.generation.rng import Rng

# Counted in work done, not in seconds, so that a seed fares alike anywhere.
_EFFORT = 1_500_000


class NoLevelFound(Exception):
    """The request is possible in principle, but the search did not meet it."""

    def __init__(self, cure: str) -> None:
        super().__init__(f"No fair level turned up. Try {cure}, or another --seed.")


def mazes(recipe: Recipe, rng: Rng, usual_loops: float, work_a_tile: int = 1) -> Iterator[CellGrid]:
    """As many mazes as are worth trying."""
    loops = usual_loops if recipe.loops is None else recipe.loops
    for _ in range(max(_EFFORT // (recipe.rows * recipe.cols * work_a_tile + 500), 1)):
        algorithm = recipe.algorithm or rng.pick(list(CARVERS))
        if algorithm == "wilson" and recipe.too_long_for_wilson:
            carver = "wilson" if recipe.algorithm else "wilson, which this seed picks,"
            raise BadRecipe(f"{carver} cannot carve so long a strip; give --algorithm kruskal")
        yield carve(recipe.rows, recipe.cols, algorithm, loops, recipe.rooms, rng)
