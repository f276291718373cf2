"""The daily puzzles, their streak, and the line that a player shares.

The date is the seed, so everyone gets the same puzzles. They are easy on Monday and hard by Sunday.
"""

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
from mazegame.rules.doors.ideas import Idea, Puzzle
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
"""How each rule's puzzle is generated, Monday to Sunday. A change would alter past puzzles."""
_SMALL_DOORS_FROM = date(2027, 1, 4)
"""From this Monday on, the doors puzzle comes from `_SMALL_DOORS` and not from `WEEK`."""
_small = partial(_doors, 11, 9, compass=1, loops=0.25)
_SMALL_DOORS = (
    Puzzle(_small(doors=4), Idea.NONE, least_luck=3.5),
    Puzzle(_small(doors=5, deep=True), Idea.DOOR_FIRST, least_luck=4.5),
    Puzzle(_small(doors=5, terrain=("milestone",)), Idea.MILESTONE, least_luck=5.5),
    Puzzle(_small(doors=5, terrain=("spare",)), Idea.NONE, least_luck=6.5),
    Puzzle(_small(doors=5, terrain=("lodestone",)), Idea.OFF_FORK, least_luck=5.5),
    Puzzle(_small(doors=6, terrain=("lodestone",), compass=2), Idea.OFF_FORK, least_luck=6.5),
    Puzzle(
        _small(doors=7, terrain=("lodestone", "milestone"), loops=0.1),
        Idea.OFF_FORK | Idea.MILESTONE,
        least_luck=6.5,
    ),
)
GRADES = ("easy", "easy", "normal", "normal", "hard", "hard", "very hard")
"""What the menu calls each day's difficulty, Monday to Sunday."""
_TIME_ZONES_APART = 2
"""The most days by which two clocks on Earth can differ."""

Results = Mapping[tuple[date, str], Daily]
"""The first attempt at each daily that has been played, by its day and rule."""


@dataclass(kw_only=True)
class DailySession(Session):
    """One daily puzzle. The first attempt counts however it ends, and later ones are practice."""

    day: date
    opened: date = field(default_factory=date.today)
    """The date on which the player began. A win adds to the streak only if this is `day`."""
    first: Daily | None = None
    """The record of the first attempt at this puzzle, as this window last read or saved it."""
    first_game: Game | None = None
    """The game that `first` was last saved from, to tell it from a practice game."""

    @property
    def counts(self) -> bool:
        return not (self.first and self.first.over)

    @property
    def undo_is_free(self) -> bool:
        return False

    def give_up_warning(self) -> str:
        return "You will lose this daily puzzle for good. Later tries are only practice."

    def is_behind(self, progress: Progress, game: Game) -> bool:
        return progress.daily(self.day, self.level.rule) not in (None, self.first)

    def caught_up(self, progress: Progress) -> Session:
        first = progress.daily(self.day, self.level.rule)
        if first and first.over:
            # Keep the actions only if they are a practice game being resumed. That is the case when
            # this window has not yet seen the first attempt.
            return replace(self, first=first, actions="" if self.first else self.actions)
        # Progress format 2 kept a daily in progress among the other games.
        if begun := first or self.unfinished(progress):
            return replace(self, first=first, actions=begun.actions, helped=begun.helped)
        return self

    def greeting(self, progress: Progress) -> str:
        if self.first and self.first.over:
            return f"This is practice. Your first attempt stands: {_summary(self.first)}."
        return ""

    def save(self, progress: Progress, game: Game) -> "Future[bool] | None":
        if not self.counts:
            return super().save(progress, game)
        self.first, self.first_game = self._record(game), game
        written = progress.record_daily(self.first)
        if game.over:
            return super().save(progress, game)
        return progress.forget_game(self.key) if self.unfinished(progress) else written

    def outcome(self, progress: Progress, game: Game) -> str:
        if game is self.first_game:
            return self.share_line(progress, game)
        return f"{narration.result(game)} That was practice: the first attempt counts."

    def share_line(self, progress: Progress, game: Game) -> str:
        return share_line(self.first or self._record(game), progress.dailies)

    def _record(self, game: Game) -> Daily:
        """Return the record of the first attempt, brought up to date with `game`.

        Its `history` gains each new action, a U for each action undone, and an H at the first hint
        or undo.
        """
        before = self.first or Daily(self.day, self.level.rule, 0, 0, 0, 0, "", self.opened)
        actions = "".join(game.actions)
        kept = len(os.path.commonprefix([before.actions, actions]))  # noqa: RUF071 (not paths)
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
    """Generate a day's puzzle under one rule, and return its session. This may take a second."""
    opened, seed = date.today(), f"daily {day}"
    if rule == "doors" and day >= _SMALL_DOORS_FROM:
        level = _SMALL_DOORS[day.weekday()].level(seed)
    else:
        level = generate_without_fail(WEEK[rule][day.weekday()]._replace(seed=seed))
    level = replace(level, title=title_of(day, rule))
    return DailySession(level, seed, day=day, opened=opened)


def as_daily(session: Session) -> Session:
    """Return the daily's own session if this level is a daily, and otherwise `session` itself.

    This keeps a daily to one attempt even when it is opened from a code or a file.
    """
    match = re.fullmatch(rf"Daily ({'|'.join(WEEK)}) (\S+)", session.level.title)
    if match:
        with suppress(ValueError):  # The title may hold something that is no date.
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
    """Return the days whose puzzle was begun on that same day and won. These count for a streak."""
    return {each.day for each in results.values() if each.stars and each.played == each.day}


def _streak_to(last: date, won: set[date]) -> int:
    """Return how many days in a row were won, counting back from `last`."""
    return next(days for days in count() if last - timedelta(days) not in won)


def how_it_went(result: Daily) -> str:
    """Return a few words on a finished attempt, which give away nothing of the solution."""
    over = result.steps - result.par
    steps = f"fewest steps +{over}" if over else "fewest steps"
    return ", ".join(filter(None, [steps if result.stars else "not escaped", result.trace]))


def share_line(result: Daily, results: Results) -> str:
    """Return the line that a player copies to tell others of a result."""
    days = _streak_to(result.day, _days_won(results)) if result.played == result.day else 0
    in_a_row = f" · {counted(days, 'day')} in a row" if result.stars and days > 1 else ""
    return f"mazegame {result.rule} {result.day} {_summary(result)}{in_a_row}"


def _summary(result: Daily) -> str:
    return f"{narration.star_row(result.stars)} {how_it_went(result)}"
