"""Plays a beacon level as a player who never guesses, which is how its verdict is found.

At each fork this *careful player* takes a *sure* step if there is one: a step that is on a shortest
route whatever the dark hides (see survey.py). Otherwise it presses the compass and follows it. Its
actions are the level's solution, and the level needs its presses. Each fork is of one kind:

    pressed    no step is sure
    plain      a step is sure from the lit tiles alone
    reasoned   a step is sure because some of the dark can be ruled out
    trap       a reasoned fork where another step looks nearer to a beacon
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from mazegame.core.compass import Compass
from mazegame.core.grid import PRESS, Direction, Tile
from mazegame.core.interrupt import checkpoint
from mazegame.core.level import Level
from mazegame.rules.beacon.survey import Survey

ForkKind = Literal["pressed", "plain", "reasoned", "trap"]

LEAST_REASONED = 2
"""A good puzzle has at least this many forks that are solved by reasoning about the dark."""


class Fork(NamedTuple):
    tile: Tile
    kind: ForkKind


class Tally(NamedTuple):
    """How many forks of each kind a solution passes."""

    pressed: int
    plain: int
    reasoned: int
    """The forks solved by reasoning about the dark. Those counted in `traps` are among them."""
    traps: int

    @classmethod
    def of(cls, forks: Sequence[Fork]) -> "Tally":
        count = [fork.kind for fork in forks].count
        traps = count("trap")
        return cls(count("pressed"), count("plain"), count("reasoned") + traps, traps)


def walk_carefully(level: Level, compass: Compass) -> tuple[str, tuple[Fork, ...]]:
    """Return actions that reach a beacon with no guess, and the forks that they pass."""
    survey, actions, forks = Survey(level, compass), [], []
    while needle := compass.needle(survey.here):
        ways = survey.onward()
        way = needle
        if len(ways) > 1:
            checkpoint()
            way, kind = decide(survey) or (needle, "pressed")
            forks.append(Fork(survey.here, kind))
            if kind == "pressed":
                actions.append(PRESS)
        actions.append(way)
        survey.advance(ways[way])
    return "".join(actions), tuple(forks)


def decide(survey: Survey) -> tuple[Direction, ForkKind] | None:
    """Return a direction that is certain to be right, and the kind of fork, or None if none is."""
    for way, step in survey.onward().items():
        if kind := kind_of(survey, step):
            return way, kind
    return None


def kind_of(survey: Survey, step: Tile) -> ForkKind | None:
    """Return the kind of the player's fork if `step` is certain to be right, and otherwise None."""
    certainty = survey.certainty(step)
    if certainty != "reasoned":
        return certainty

    def as_the_crow_flies(tile: Tile) -> int:
        row, col = survey.grid.position(tile)
        return min((row - r) ** 2 + (col - c) ** 2 for r, c in survey.level.exits)

    nearest = min(map(as_the_crow_flies, survey.onward().values()))
    return "trap" if nearest < as_the_crow_flies(step) else "reasoned"


def unfair_forks(level: Level, compass: Compass, proof: str) -> list[Tile]:
    """Return the forks that need a press only because an unseen post might be floor.

    In a maze of one-tile corridors, a *post* is a tile at an even row and column, where walls meet.
    Players assume that posts are walls even when they cannot see them, so such a fork looks sure.
    """
    grid = level.grid
    places = [
        grid.tile((row, col))
        for row in range(2, grid.rows - 1, 2)
        for col in range(2, grid.cols - 1, 2)
    ]
    posts = [tile for tile in places if grid.walls[tile]]
    solid_cells = sum(grid.walls[tile - grid.stride - 1] for tile in places)
    # Players assume it only if most posts are walls, and at least a third of the cells are open.
    if 2 * len(posts) <= len(places) or 3 * solid_cells > 2 * len(places):
        return []
    survey, unfair = Survey(level, compass, posts), []
    for action in proof:
        if action != PRESS:
            survey.advance(survey.here + grid.offsets[action])
        elif decide(survey):
            unfair.append(survey.here)
    return unfair
