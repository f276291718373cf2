"""The two simplest rules, `step` and `fork`, in which the compass points along a shortest route.

They differ only in how many presses a level needs. Under `step`, which is played in the dark, it is
one for each step of that route. Under `fork`, the lantern rule, it is one for each fork on it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import ClassVar

from mazegame.core.compass import Compass, with_presses
from mazegame.core.game import Game
from mazegame.core.grid import PRESS, Direction, Tile
from mazegame.core.kernels.search import flood
from mazegame.core.level import DEFAULT_LIGHT, Level
from mazegame.core.referee import Referee
from mazegame.core.text import counted
from mazegame.core.verdict import Verdict
from mazegame.rules.generation.carving import CellGrid
from mazegame.rules.generation.recipe import Recipe, require
from mazegame.rules.generation.rng import Rng
from mazegame.rules.generation.trials import NoLevelFound, mazes
from mazegame.rules.protocol import Difficulty, Flaw, Rule, Words

_MOST_TURNS = 10_000
"""`explain` lists at most this many of the places where a wrong turn wastes the fewest steps."""


def usual_limit(par: int) -> int:
    """Return a fair step limit for a route of `par` steps: a quarter more, and at least 4 more."""
    return par + max(par // 4, 4)


@dataclass(frozen=True)
class RouteVerdict(Verdict):
    guide: Compass = field(repr=False, compare=False)
    """The compass for this level, which knows the way to the nearest exit from every tile."""

    def referee(self, game: Game) -> Referee:
        return RouteReferee(game, self.guide)


class RouteReferee(Referee):
    def __init__(self, game: Game, guide: Compass) -> None:
        super().__init__(game)
        self._guide = guide

    def press(self) -> Direction:
        direction = self._guide.needle(self.game.tile)
        assert direction, "a player who can reach an exit can do so from every tile walked to"
        return direction

    @property
    def _presses_for_third_star(self) -> int:
        """The most presses that earn the third star: one fewer than the solution uses."""
        return max((self.game.verdict.needed or 0) - 1, 0)

    def third_star(self, banned_help: str) -> str:
        most = self._presses_for_third_star
        asks = f"Use at most {counted(most, 'press')}" if most else "Use no press"
        return f"{asks} and no {banned_help}" if self.game.level.hint else asks

    def third_star_fault(self) -> str:
        used = self.game.presses_used
        extra = used - self._presses_for_third_star
        return f"You used {counted(used, 'press')}, {extra:,} too many." if extra > 0 else ""

    def best_walk(self) -> list[Tile]:
        """Return a shortest route. After a win, it follows the player's own wherever it can."""
        if not self.game.won:
            return super().best_walk()
        guide, offsets = self._guide, self.game.level.grid.offsets
        went = {a: b for a, b in pairwise(self.game.tiles) if guide.slope(a, b) < 0}
        walk = self.game.tiles[:1]
        while way := guide.needle(here := walk[-1]):
            walk.append(went.get(here, here + offsets[way]))
        return walk


class _RouteRule(Rule[RouteVerdict]):
    panel = "route"
    weakness_codes = ("compass-not-needed",)
    every_step: ClassVar[bool]
    """Whether the rule needs a press before every step, and not only at forks."""
    generated_light: ClassVar[int]

    def judge(self, level: Level) -> RouteVerdict:
        compass = Compass(level.grid, level.exit_tiles)
        route = compass.route(level.start_tile)
        if route is None:
            return RouteVerdict(None, None, level.compass, level.steps, None, compass)
        actions = with_presses(level.grid, level.start_tile, route, every_step=self.every_step)
        needed = len(actions) - len(route)
        presses = needed if level.compass is None else level.compass
        return RouteVerdict(len(route), needed, presses, level.steps, actions, compass)

    def weaknesses(self, level: Level, verdict: RouteVerdict) -> Iterator[Flaw]:
        if verdict.needed == 0:
            cure = "Add a fork to the route." if verdict.par else "Move the start off the exit."
            yield Flaw("compass-not-needed", "This level can be won without the compass.", cure)

    def explain(self, level: Level, verdict: RouteVerdict) -> Difficulty:
        grid, start, limit = level.grid, level.start_tile, verdict.steps
        forks = with_presses(grid, start, verdict.route or "", every_step=False).count(PRESS)
        cost, turns = verdict.guide.wrong_turns(start, _MOST_TURNS)
        facts = [
            ("forks", f"{forks:,}"),
            ("cheapest wrong turn", counted(cost, "step") if turns else "none"),
        ]
        if limit is not None and not verdict.short_of_steps:
            facts.append(("steps to spare", f"{limit - (verdict.par or 0):,}"))
        label = "cheapest turn" if len(turns) < _MOST_TURNS else "cheapest turn (some)"
        return Difficulty(facts, {label: sorted(map(grid.position, set(turns)))} if turns else {})

    def generate(self, recipe: Recipe, rng: Rng) -> Level:
        for maze in mazes(recipe, rng, usual_loops=0.03):
            if level := self._with_ends(maze, recipe, rng):
                return level
        raise NoLevelFound("a larger --size, a lower --compass")

    def _with_ends(self, maze: CellGrid, recipe: Recipe, rng: Rng) -> Level | None:
        """Return the maze with a start and an exit far apart, or None if the presses do not fit."""
        grid = maze.grid()

        def farthest_from(tile: Tile) -> Tile:
            _, order, _ = flood(grid.walls, grid.stride, [tile], (), keep_order=False)
            return order[-1]

        start = farthest_from(rng.pick(maze.cells))
        route = Compass(grid, [farthest_from(start)]).route(start) or ""
        actions = with_presses(grid, start, route, every_step=self.every_step)
        if recipe.compass is not None:
            # Move the exit back along the route until the route needs just this many presses.
            legs = actions.split(PRESS)
            if len(legs) <= recipe.compass:
                return None
            actions = PRESS.join(legs[: recipe.compass + 1])
            route = actions.replace(PRESS, "")
        needed = actions.count(PRESS)
        if not route or (not needed and recipe.compass is None):
            return None
        return Level(
            grid,
            grid.position(start),
            exits=(grid.position(grid.walk(start, route)[-1]),),
            rule=self.name,
            compass=needed + recipe.spare,
            steps=usual_limit(len(route)),
            light=self.generated_light,
        )


class StepRule(_RouteRule):
    name = "step"
    every_step = True
    generated_light = 0
    words = Words(
        mode="dark",
        summary="You have no lantern, but the compass can show you every step.",
        help="It is pitch dark, so you have a press of the compass for every step. Bumping into "
        "a wall is free, and shows you the wall. If only one way is left, you can save a press.",
    )
    endless = {
        "easy": Recipe("", name, 9, 7),
        "normal": Recipe("", name, 13, 9),
        "hard": Recipe("", name, 17, 13),
    }

    def check_recipe(self, recipe: Recipe) -> None:
        require(recipe.compass != 0, "the step rule needs a press")

    def most_steps(self, level: Level) -> int | None:
        return min((n for n in (level.steps, level.compass) if n is not None), default=None)

    def presses_along(self, level: Level, route: str) -> int:
        return len(route)


class ForkRule(_RouteRule):
    name = "fork"
    every_step = False
    generated_light = DEFAULT_LIGHT
    words = Words(
        mode="lantern",
        summary="Find the exit by lantern light. At a fork, the compass shows the way.",
        help="Find the exit before your steps run out. At a fork, press the compass and it points "
        "the shortest way. If you can see that the other ways are dead ends, save the press.",
    )
    endless = {
        "easy": Recipe("", name, 19, 13),
        "normal": Recipe("", name, 27, 21, rooms=1),
        "hard": Recipe("", name, 55, 39, rooms=4),
    }
