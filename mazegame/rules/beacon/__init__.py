"""The `beacon` rule: the exit shows in the dark, and most forks must be worked out without a press.

Start with survey.py, which decides when a step is certain to be right, and careful.py, which uses
that to solve a level. reasons.py and review.py put the same facts into words for the player.
The generator is imported only when it is used, so that the game starts sooner.
"""

from collections.abc import Iterator, Mapping

from mazegame.core.game import Game
from mazegame.core.grid import Position
from mazegame.core.level import Level
from mazegame.core.referee import Remark
from mazegame.rules.beacon.careful import unfair_forks
from mazegame.rules.beacon.referee import BeaconReferee
from mazegame.rules.beacon.survey import MAX_TILES
from mazegame.rules.beacon.verdict import BeaconVerdict, judge_beacon
from mazegame.rules.generation.recipe import Recipe
from mazegame.rules.generation.rng import Rng
from mazegame.rules.protocol import Difficulty, Flaw, Rule, Words

_KINDS = ("trap", "reasoned", "pressed", "plain")


class _Reasons(Mapping[Position, Remark]):
    """An explanation of each fork of the solution. Each is slow, so it is made only on request."""

    def __init__(self, level: Level, verdict: BeaconVerdict) -> None:
        self._level, self._verdict = level, verdict.unlimited()
        self._kinds = {level.grid.position(tile): kind for tile, kind in verdict.forks}
        self._known: dict[Position, Remark] = {}

    def __iter__(self) -> Iterator[Position]:
        return iter(self._kinds)

    def __len__(self) -> int:
        return len(self._kinds)

    def __getitem__(self, fork: Position) -> Remark:
        if fork not in self._known:
            title, game = self._kinds[fork].capitalize(), Game(self._level, self._verdict)
            actions = iter(self._verdict.best_play or "")
            while game.position != fork:
                game.act(next(actions))
            self._known[fork] = BeaconReferee.of(game).why_here()._replace(title=title)
        return self._known[fork]


class BeaconRule(Rule[BeaconVerdict]):
    name = panel = "beacon"
    own_options = ("light", "reasoned")
    weakness_codes = ("no-reasoning", "unfair-fork")
    words = Words(
        mode="beacon",
        summary="You can see the exit, but not the way. Work out which ways cannot lead there.",
        help="The beacon is an exit that shines in the dark. At a fork, rule out each way that is "
        "walled off from the beacon, or is only a longer way round. If more than one way is "
        "left, press the compass, since even a lucky guess costs a star.",
        opening="Reach the beacon. Press the compass only at forks that you cannot work out.",
    )
    endless = {
        "easy": Recipe("", name, 17, 13, reasoned=2),
        "normal": Recipe("", name, 23, 17, reasoned=4),
        "hard": Recipe("", name, 27, 21, reasoned=6, light=4),
        "expert": Recipe("", name, 35, 23, reasoned=8, light=3),
    }

    def validate(self, level: Level) -> Iterator[Flaw]:
        if level.light == 0:
            cure = "Set the level's light to 1 or more, or to all."
            yield Flaw("no-light", "A beacon level needs some light.", cure, "light")
        if (tiles := level.grid.rows * level.grid.cols) > MAX_TILES:
            message = f"A beacon level has at most {MAX_TILES:,} tiles; this has {tiles:,}."
            yield Flaw("too-large", message, "Make the maze smaller, or set rule: fork.", "rule")

    def judge(self, level: Level) -> BeaconVerdict:
        return judge_beacon(level)

    def weaknesses(self, level: Level, verdict: BeaconVerdict) -> Iterator[Flaw]:
        if not verdict.tally.reasoned:
            cure = "Add a dark side way that the walls already seen cut off from the beacon."
            if level.light is None:
                cure = "Set light to a number: with light: all, there is no dark to reason about."
            yield Flaw(
                "no-reasoning", "No fork makes the player reason about the dark.", cure, "rule"
            )
        for tile in unfair_forks(level, verdict.guide, verdict.best_play or "")[:1]:
            row, col = at = level.grid.position(tile)
            message = (
                f"The fork at {row},{col} needs a press only because an unseen post (a tile "
                "where walls meet) might be floor. Players assume that such tiles are walls."
            )
            yield Flaw(
                "unfair-fork", message, "Move a wall near the fork, or change light.", "", at
            )

    def explain(self, level: Level, verdict: BeaconVerdict) -> Difficulty:
        facts = [(kind, f"{count:,}") for kind, count in verdict.tally._asdict().items()]
        places: dict[str, list[Position]] = {kind: [] for kind in _KINDS}
        for tile, kind in verdict.forks:
            places[kind].append(level.grid.position(tile))
        facts.append(("good", "yes" if verdict.good else "no"))
        if verdict.lacks:
            facts.append(("lacks", "; ".join(verdict.lacks)))
        return Difficulty(facts, places, _Reasons(level, verdict))

    def check_recipe(self, recipe: Recipe) -> None:
        from mazegame.rules.beacon import generator

        generator.check(recipe)

    def generate(self, recipe: Recipe, rng: Rng) -> Level:
        from mazegame.rules.beacon import generator

        return generator.generate(recipe, rng)
