"""A way through a level, to be shown on its picture."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from mazegame.core.game import Game
from mazegame.core.grid import Direction, Position
from mazegame.core.level import Level
from mazegame.core.verdict import Verdict
from mazegame.export.cells import has_cells, is_bitmap, with_every_corner
from mazegame.rules import judge
from mazegame.search import solve
from mazegame.search.solution import Solution

_NO_WAY_OUT = "there is no way out, so there is no solution to show"
_SOLUTION, _OVER_BUDGET = "Solution", "The best play, over budget"


class Walk(NamedTuple):
    label: str
    route: str
    arrows: Mapping[Position, Direction] = {}
    """Where it presses the compass, and the needle's answers."""
    in_tiles: bool = False
    """Whether every step is to show, even in a maze that could be drawn as cells."""


def best_play(verdict: Verdict) -> str:
    """Raises ValueError."""
    if verdict.best_play is None:
        raise ValueError(_NO_WAY_OUT)
    return verdict.best_play


def solution_of(level: Level, *, for_pencil: bool = False) -> Walk:
    """With the whole maze in view, only doors have any use for a compass. Raises ValueError."""
    if level.exits and (for_pencil or is_bitmap(level)):
        route = solve(with_every_corner(level) if has_cells(level) else level).route
        if route is None:
            raise ValueError(_NO_WAY_OUT)
        is_short_enough = level.steps is None or len(route) <= level.steps
        return Walk(_SOLUTION if is_short_enough else _OVER_BUDGET, route)
    verdict = judge(level)
    actions = best_play(verdict)
    game = Game(level, verdict if verdict.winnable else verdict.unlimited(), actions)
    label = _SOLUTION if verdict.winnable else _OVER_BUDGET
    return Walk(label, verdict.route or "", game.arrows)


def walk_of(result: Game | Solution) -> Walk:
    """In tiles, so that the picture agrees with the numbers that a program has."""
    if isinstance(result, Solution):
        label = result.algorithm if result.found else f"No route by {result.algorithm}"
        return Walk(label, result.route or "", in_tiles=True)
    ways = {offset: way for way, offset in result.level.grid.offsets.items()}
    route = "".join(ways[after - before] for before, after in pairwise(result.tiles))
    label = "Won" if result.won else "Lost" if result.lost else "In play"
    return Walk(label, route, result.arrows, in_tiles=True)
