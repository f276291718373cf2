"""The menu's section for the daily puzzles."""

from datetime import date, timedelta
from functools import partial

from mazegame.core.text import counted
from mazegame.gameplay import daily
from mazegame.rules import RULES
from mazegame.storage.records import Daily
from mazegame.ui.screens.menu.calendar import CalendarScreen, result_mark, result_marks
from mazegame.ui.screens.menu.items import Card, Item, Section
from mazegame.ui.text import Line, Span


class DailySection(Section):
    name = "Daily"
    about = "Two puzzles a day, the same for everyone: easy on Monday, hard by Sunday."

    @property
    def detail(self) -> Line:
        if any(map(self._today, daily.WEEK)):
            return result_marks(self.app.progress, date.today())
        return [("new", "accent")]

    def first_choice(self) -> int:
        done = self.app.progress.dailies
        return next((n for n, rule in enumerate(daily.WEEK) if (date.today(), rule) not in done), 0)

    def items(self) -> list[Item]:
        today, progress = date.today(), self.app.progress
        streak = f"Streak: {counted(daily.streak(progress.dailies, today), 'day')}", "accent"
        paragraphs = [streak, ("Begin a puzzle on its day, and win it, to keep it going.", "text")]
        for day in (today - timedelta(back) for back in range(7)):
            marks = "".join(text for text, _ in result_marks(progress, day))
            paragraphs.append((f"{day:%a}  {marks}", "faint"))
        calendar = Item("Past days…", self._open_calendar, card=Card(paragraphs))
        return [*(self._item(rule, streak) for rule in daily.WEEK), calendar]

    def _item(self, rule: str, streak: Span) -> Item:
        today, attempt, about = date.today(), self._today(rule), ""
        if not attempt:
            how = "The first attempt is the one that counts.", "text"
        elif not attempt.over:
            how = "You have begun it, and go on where you were.", "text"
        else:
            how = f"Today: {daily.how_it_went(attempt)}. Play again for practice.", "good"
            about = daily.share_line(attempt, self.app.progress.dailies)
        heading = f"{today:%A} {today}, {daily.GRADES[today.weekday()]}", "title"
        card = Card([heading, (RULES[rule].words.summary, "faint"), how, streak])
        play = partial(self._play_today, rule)
        return Item(f"Today's {rule}", play, [result_mark(attempt)], (about, "text"), card)

    def _today(self, rule: str) -> Daily | None:
        return self.app.progress.daily(date.today(), rule)

    async def _play_today(self, rule: str) -> None:
        await _play(self, date.today(), rule)

    def _open_calendar(self) -> None:
        self.app.push_screen(CalendarScreen(partial(_play, self)))


def unfinished_daily(section: Section, attempt: Daily) -> Item:
    return Item(
        daily.title_of(attempt.day, attempt.rule),
        partial(_play, section, attempt.day, attempt.rule),
        [(f"{counted(len(attempt.actions), 'action')} in", "faint")],
    )


async def _play(section: Section, day: date, rule: str) -> None:
    await section.play(DailySection.name, partial(daily.daily_session, day, rule))
