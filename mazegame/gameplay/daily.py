"""The daily puzzles: the same for everyone, easy on Monday and hard by Sunday."""

import os
import re
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import partial
from itertools import count

from mazegame.core.game import Game
from mazegame.core.text import counted
from mazegame.gameplay import narration
from mazegame.gameplay.session import Session
from mazegame.gameplay.storage.progress import Progress
from mazegame.gameplay.storage.records import Daily
from mazegame.rules import generate_without_fail
from mazegame.rules.generation.recipe import Recipe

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
_SATURDAY, _SUNDAY = 5, 6
_TERRAIN_FROM = date(2027, 2, 1)
_WITH_TERRAIN = {
    ("doors", _SATURDAY): _doors(19, 13, doors=8, compass=2, terrain=("spare",)),
    ("doors", _SUNDAY): _doors(21, 15, doors=8, compass=1, terrain=()),  # The seed picks two kinds.
}
"""From that day on, these take the place of the week's."""
GRADES = ("easy", "easy", "normal", "normal", "hard", "hard", "very hard")
_TIME_ZONES_APART = 2
"""The most days by which two clocks on Earth can differ."""

Results = Mapping[tuple[date, str], Daily]


@dataclass(kw_only=True)
class DailySession(Session):
    """The first attempt counts, whether it is won, lost or dropped. Later ones are practice."""

    day: date
    opened: date = field(default_factory=date.today)
    first: Daily | None = None
    """The first attempt, as this window last read or saved it."""
    first_game: Game | None = None

    @property
    def counts(self) -> bool:
        return not (self.first and self.first.over)

    @property
    def undo_is_free(self) -> bool:
        return False

    def stake(self) -> str:
        return "That gives up this daily for good. Any later attempt is practice."

    def is_behind(self, progress: Progress, game: Game) -> bool:
        return progress.daily(self.day, self.level.rule) not in (None, self.first)

    def caught_up(self, progress: Progress) -> Session:
        first = progress.daily(self.day, self.level.rule)
        if first and first.over:
            # Only a game of practice, which is resumed before `first` is read, goes on.
            return replace(self, first=first, actions="" if self.first else self.actions)
        # Format 2 kept a daily in progress among the other games.
        if begun := first or self.unfinished(progress):
            return replace(self, first=first, actions=begun.actions, helped=begun.helped)
        return self

    def greeting(self, progress: Progress) -> str:
        if self.first and self.first.over:
            return f"This is practice. Your first attempt stands: {_stars_and_how(self.first)}."
        return ""

    def save(self, progress: Progress, game: Game) -> "Future[bool] | None":
        if not self.counts:
            return super().save(progress, game)
        self.first, self.first_game = self._after(game), game
        written = progress.record_daily(self.first)
        if game.over:
            return super().save(progress, game)
        return progress.forget_game(self.key) if self.unfinished(progress) else written

    def outcome(self, progress: Progress, game: Game) -> str:
        if game is self.first_game:
            return self.share_line(progress, game)
        return f"{narration.result(game)} That was practice: the first attempt counts."

    def share_line(self, progress: Progress, game: Game) -> str:
        return share_line(self.first or self._after(game), progress.dailies)

    def _after(self, game: Game) -> Daily:
        """The first attempt, moved on to this state of its game."""
        before = self.first or Daily(self.day, self.level.rule, 0, 0, 0, 0, "", self.opened)
        actions = "".join(game.actions)
        kept = len(os.path.commonprefix([before.actions, actions]))  # noqa: RUF071 (no paths)
        events = "U" * (len(before.actions) - kept) + actions[kept:]
        if game.helped and not before.helped:
            events += "H"
        trace = filter(None, [game.referee.tally(), "with help" if game.helped else ""])
        return before._replace(
            stars=game.stars,
            steps=game.steps_taken,
            par=game.verdict.par or 0,
            presses=game.presses_used,
            trace=", ".join(trace),
            over=game.over,
            actions=actions,
            helped=game.helped,
            history=before.history + events,
        )


def title_of(day: date, rule: str) -> str:
    return f"Daily {rule} {day}"


def daily_session(day: date, rule: str) -> Session:
    """May take a while."""
    opened, recipe = date.today(), WEEK[rule][day.weekday()]
    if day >= _TERRAIN_FROM:
        recipe = _WITH_TERRAIN.get((rule, day.weekday()), recipe)
    level = generate_without_fail(recipe._replace(seed=f"daily {day}"))
    level = replace(level, title=title_of(day, rule))
    return DailySession(level, f"daily {day}", day=day, opened=opened)


def as_daily(session: Session) -> Session:
    """A daily is the same attempt when it comes as a code or a file. May take a while."""
    match = re.fullmatch(rf"Daily ({'|'.join(WEEK)}) (\S+)", session.level.title)
    if match:
        with suppress(ValueError):  # No such date.
            daily = daily_session(date.fromisoformat(match[2]), match[1])
            return daily if daily.key == session.key else session
    return session


def streak(results: Results, today: date) -> int:
    """Return how many days in a row the player has won, up to today or yesterday.

    The streak may also end on a later day, since travelling west sets the clock back.
    """
    won = _days_won(results)
    latest_first = (today + timedelta(days) for days in range(_TIME_ZONES_APART, -2, -1))
    return next((_streak_to(day, won) for day in latest_first if day in won), 0)


def best_streak(results: Results) -> int:
    """Return the longest streak that the player has ever had, which may be today's."""
    won = _days_won(results)
    return max((_streak_to(day, won) for day in won if day + timedelta(1) not in won), default=0)


def _days_won(results: Results) -> set[date]:
    """Return the days that count for a streak: a puzzle was begun on its own day, and won."""
    return {each.day for each in results.values() if each.stars and each.played == each.day}


def _streak_to(last: date, won: set[date]) -> int:
    return next(days for days in count() if last - timedelta(days) not in won)


def how_it_went(result: Daily) -> str:
    """Counts alone: nothing that tells where to go or where to press."""
    over = result.steps - result.par
    steps = "not escaped" if not result.stars else f"par +{over}" if over else "on par"
    return ", ".join(filter(None, [steps, result.trace]))


def share_line(result: Daily, results: Results) -> str:
    days = _streak_to(result.day, _days_won(results)) if result.played == result.day else 0
    run = f" · {counted(days, 'day')} running" if result.stars and days > 1 else ""
    return f"mazegame {result.rule} {result.day} {_stars_and_how(result)}{run}"


def _stars_and_how(result: Daily) -> str:
    return f"{narration.star_row(result.stars)} {how_it_went(result)}"
