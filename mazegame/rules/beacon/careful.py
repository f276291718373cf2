"""The careful player, whose walk is the proof, and the kinds of its forks."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from mazegame.core.compass import Compass
from mazegame.core.grid import PRESS, Direction, Tile
from mazegame.core.interrupt import checkpoint
from mazegame.core.level import Level
from mazegame.rules.beacon.survey import Survey

ForkKind = Literal["pressed", "plain", "reasoned", "trap"]

LEAST_REASONED = 2


class Fork(NamedTuple):
    tile: Tile
    kind: ForkKind


class Tally(NamedTuple):
    pressed: int
    plain: int
    reasoned: int
    """With the traps."""
    traps: int

    @classmethod
    def of(cls, forks: Sequence[Fork]) -> "Tally":
        count = [fork.kind for fork in forks].count
        traps = count("trap")
        return cls(count("pressed"), count("plain"), count("reasoned") + traps, traps)


def walk_carefully(level: Level, compass: Compass) -> tuple[str, tuple[Fork, ...]]:
    """The proof of a level with a way out, and its forks."""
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
    """The first sure step, if any, and what kind of fork it makes."""
    for way, step in survey.onward().items():
        if kind := kind_of(survey, step):
            return way, kind
    return None


def kind_of(survey: Survey, step: Tile) -> ForkKind | None:
    """None unless the step is sure."""
    certainty = survey.certainty(step)
    if certainty != "reasoned":
        return certainty

    def as_the_crow_flies(tile: Tile) -> int:
        row, col = survey.grid.position(tile)
        return min((row - r) ** 2 + (col - c) ** 2 for r, c in survey.level.exits)

    nearest = min(map(as_the_crow_flies, survey.onward().values()))
    return "trap" if nearest < as_the_crow_flies(step) else "reasoned"


def unfair_forks(level: Level, compass: Compass, proof: str) -> list[Tile]:
    """The pressed forks of a carved maze whose only rivals pass through an unseen post.

    Players take the posts between corridors for walls, so to them these forks look sure.
    """
    grid = level.grid
    places = [
        grid.tile((row, col))
        for row in range(2, grid.rows - 1, 2)
        for col in range(2, grid.cols - 1, 2)
    ]
    posts = [tile for tile in places if grid.walls[tile]]
    solid_cells = sum(grid.walls[tile - grid.stride - 1] for tile in places)
    if 2 * len(posts) <= len(places) or 3 * solid_cells > 2 * len(places):
        return []
    survey, unfair = Survey(level, compass, posts), []
    for action in proof:
        if action != PRESS:
            survey.advance(survey.here + grid.offsets[action])
        elif decide(survey):
            unfair.append(survey.here)
    return unfair
