"""The daily puzzles: the same for everyone, easy on Monday and hard by Sunday."""

from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial

from mazegame.core.game import Game
from mazegame.core.level import Level
from mazegame.core.text import counted
from mazegame.gameplay import narration
from mazegame.gameplay.session import Session
from mazegame.generation.recipe import Recipe
from mazegame.rules import generate_without_fail
from mazegame.storage.progress import Progress
from mazegame.storage.records import Daily

_beacon, _doors = partial(Recipe, "", "beacon"), partial(Recipe, "", "doors")
WEEK = {
    "beacon": (
        _beacon(15, 11, reasoned=2),
        _beacon(19, 13, reasoned=3),
        _beacon(21, 15, reasoned=4),
        _beacon(23, 17, reasoned=5, light=4),
        _beacon(25, 19, reasoned=6, light=4),
        _beacon(27, 19, reasoned=7, light=3),
        _beacon(27, 21, reasoned=8, light=3),
    ),
    "doors": (
        _doors(13, 9, doors=4, compass=1),
        _doors(17, 13, doors=4, compass=1),
        _doors(17, 13, doors=5, compass=1),
        _doors(21, 15, doors=6, compass=2),
        _doors(21, 15, doors=5, compass=1, deep=True),
        _doors(25, 17, doors=7, compass=2, deep=True),
        _doors(27, 19, doors=8, compass=2, deep=True),
    ),
}
"""Each puzzle's recipes, from Monday. Past days can be played, so these never change."""
GRADES = ("easy", "easy", "normal", "normal", "hard", "hard", "very hard")

Results = Mapping[tuple[date, str], Daily]


@dataclass(kw_only=True)
class DailySession(Session):
    """The first attempt counts, whether it is won, lost or dropped. Later ones are practice."""

    day: date

    @classmethod
    def with_origin(cls, level: Level, origin: str) -> "DailySession | None":
        mode, _, day = origin.partition(" ")
        with suppress(ValueError):
            return cls(level, origin, day=date.fromisoformat(day)) if mode == "daily" else None
        return None

    def save(self, progress: Progress, game: Game) -> "Future[bool] | None":
        if game.over:
            self._record(progress, game)
        return super().save(progress, game)

    def abandon(self, progress: Progress, game: Game) -> None:
        if game.actions or game.helped:
            self._record(progress, game)
        super().abandon(progress, game)

    def outcome(self, progress: Progress, game: Game) -> str:
        first = progress.dailies[self.day, self.level.rule]
        if first._replace(played=self.day) == self._result(game)._replace(played=self.day):
            return self.share_line(progress, game)
        return f"{narration.result(game)} That was practice: the first attempt counts."

    def share_line(self, progress: Progress, game: Game) -> str:
        return share_line(progress.dailies[self.day, self.level.rule], progress.dailies)

    def _record(self, progress: Progress, game: Game) -> None:
        progress.record_daily(self._result(game))

    def _result(self, game: Game) -> Daily:
        trace = ", ".join(filter(None, [game.referee.tally(), "with help" * game.helped]))
        figures = game.stars, game.steps_taken, game.verdict.par or 0, game.presses_used
        return Daily(self.day, self.level.rule, *figures, trace, date.today())


def daily_session(day: date, rule: str, progress: Progress) -> Session:
    """It goes on where it was left, since starting afresh would be a second attempt."""
    level = generate_without_fail(WEEK[rule][day.weekday()]._replace(seed=f"daily {day}"))
    level = replace(level, title=f"Daily {rule} {day}")
    session = DailySession(level, f"daily {day}", day=day)
    if saved := session.unfinished(progress):
        session.actions, session.helped = saved.actions, saved.helped
    return session


def streak(results: Results, today: date) -> int:
    """Days in a row, up to today or yesterday, with a puzzle won on the day itself."""
    won = {
        result.day for result in results.values() if result.stars and result.played == result.day
    }
    last = first = today if today in won else today - timedelta(1)
    while first in won:
        first -= timedelta(1)
    return (last - first).days


def how_it_went(result: Daily) -> str:
    """Counts alone: nothing that tells where to go or where to press."""
    over = result.steps - result.par
    steps = "not escaped" if not result.stars else f"par +{over}" if over else "on par"
    return ", ".join(filter(None, [steps, result.trace]))


def share_line(result: Daily, results: Results) -> str:
    days = streak(results, result.day) if result.played == result.day else 0
    run = f" · {counted(days, 'day')} running" if result.stars and days > 1 else ""
    stars = narration.star_row(result.stars)
    return f"mazegame {result.rule} {result.day} {stars} {how_it_went(result)}{run}"
