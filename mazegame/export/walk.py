"""The route to draw on a picture of a level: a solution, a game or the result of a search."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from mazegame.core.game import Game
from mazegame.core.grid import PRESS, Direction, Position
from mazegame.core.kinds import Kind
from mazegame.core.level import Level
from mazegame.core.verdict import Verdict
from mazegame.export.cells import has_cells, needs_bitmap, with_every_post
from mazegame.rules import judge
from mazegame.search import solve
from mazegame.search.solution import Solution

_UNSOLVABLE = "the exit cannot be reached, so there is no solution to show"
_SOLUTION, _TOO_LONG = "Solution", "The best play, which is over the limit"


class Stop(NamedTuple):
    """A place on a route where a door is ruled out or opens, or a spare press is picked up."""

    position: Position
    steps: int
    """The number of steps from the start."""
    arrow: Direction | None
    """The way that the compass points, if it is pressed here."""
    doors_left: tuple[Position, ...]


class Walk(NamedTuple):
    label: str
    """What the caption calls this route, such as "Solution"."""
    route: str
    arrows: Mapping[Position, Direction] = {}
    """Where the route presses the compass, and the way that it points there."""
    stops: Sequence[Stop] = ()
    in_tiles: bool = False
    """Whether to draw every tile, even if the maze could be drawn with thin walls."""


def best_play(verdict: Verdict) -> str:
    """Return the actions that win in the fewest steps. Raises ValueError if nothing wins."""
    if verdict.best_play is None:
        raise ValueError(_UNSOLVABLE)
    return verdict.best_play


def solution_of(level: Level, *, on_paper: bool = False) -> Walk:
    """Return the best route through a level. Raises ValueError if there is none.

    The route includes its compass presses, except where they are of no use: on paper, where the
    exit is in plain view (unless it is a doors level), and in a maze too large to show them.
    """
    if level.exits and (on_paper or needs_bitmap(level)):
        route = solve(with_every_post(level) if has_cells(level) else level).route
        if route is None:
            raise ValueError(_UNSOLVABLE)
        is_short_enough = level.steps is None or len(route) <= level.steps
        return Walk(_SOLUTION if is_short_enough else _TOO_LONG, route)
    verdict = judge(level)
    actions = best_play(verdict)
    game = Game(level, verdict if verdict.winnable else verdict.unlimited())
    stops = list(_play(game, actions))
    label = _SOLUTION if verdict.winnable else _TOO_LONG
    return Walk(label, verdict.route or "", game.arrows, stops if on_paper else ())


def _play(game: Game, actions: str) -> Iterator[Stop]:
    """Play the actions, and yield each one that rules out a door, gains a press or wins."""
    doors, spares = game.doors, set(game.level.tiles_of(Kind.SPARE))
    for action in actions:
        game.act(action)
        if doors and (game.doors != doors or game.tile in spares or game.won):
            arrow = game.arrow_tiles[game.tile] if action == PRESS else None
            doors = game.doors
            spares.discard(game.tile)
            yield Stop(game.position, game.steps_taken, arrow, doors)


def walk_of(result: Game | Solution) -> Walk:
    """Return the route that a game or a search took, for a Jupyter notebook to show.

    Walls are drawn as whole tiles, so that the steps in the picture match those in the result.
    """
    if isinstance(result, Solution):
        label = result.algorithm if result.found else f"No route by {result.algorithm}"
        return Walk(label, result.route or "", in_tiles=True)
    ways = {offset: way for way, offset in result.level.grid.offsets.items()}
    route = "".join(ways[after - before] for before, after in pairwise(result.tiles))
    label = "Won" if result.won else "Lost" if result.lost else "In play"
    return Walk(label, route, result.arrows, in_tiles=True)
