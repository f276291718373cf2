"""The menu's section for the daily puzzles, and its calendar of past ones."""

from calendar import Calendar, day_abbr
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial

from textual import events

from mazegame.core.text import counted
from mazegame.gameplay import daily
from mazegame.gameplay.narration import star_row
from mazegame.gameplay.storage.progress import Progress
from mazegame.gameplay.storage.records import Daily
from mazegame.rules import RULES
from mazegame.ui.keys import LIST_KEYS, MOVES, bind
from mazegame.ui.screens.framed import FramedScreen
from mazegame.ui.screens.menu.items import Card, Item, Section
from mazegame.ui.text import Line, Span, centred, width_of
from mazegame.ui.widgets.canvas import Lines

_DAYS = {"N": -7, "E": 1, "S": 7, "W": -1}
_MOST_CELL_ROWS, _MOST_CELL_COLUMNS = 4, 14
_HEADING_ROWS = 2
_EARLIEST = date(2000, 1, 1)


class DailySection(Section):
    name = "Daily"
    about = "Two puzzles a day, the same for everyone: easy on Monday, hard by Sunday."

    @property
    def detail(self) -> Line:
        if any(map(self._today, daily.WEEK)):
            return _result_marks(self.app.progress, date.today())
        return [("new", "accent")]

    def first_choice(self) -> int:
        done = self.app.progress.dailies
        return next((n for n, rule in enumerate(daily.WEEK) if (date.today(), rule) not in done), 0)

    def items(self) -> list[Item]:
        today, progress = date.today(), self.app.progress
        streak = f"Streak: {counted(daily.streak(progress.dailies, today), 'day')}", "accent"
        paragraphs = [streak, ("Begin a puzzle on its day, and win it, to keep it going.", "text")]
        for day in (today - timedelta(back) for back in range(7)):
            marks = "".join(text for text, _ in _result_marks(progress, day))
            paragraphs.append((f"{day:%a}  {marks}", "faint"))
        calendar = Item("Past days…", self._open_calendar, card=Card(paragraphs))
        return [*(self._item(rule, streak) for rule in daily.WEEK), calendar]

    def _item(self, rule: str, streak: Span) -> Item:
        today, attempt, about = date.today(), self._today(rule), None
        if not attempt:
            how = "The first attempt is the one that counts.", "text"
        elif not attempt.over:
            how = "You have begun it, and go on where you were.", "text"
        else:
            how = f"Today: {daily.how_it_went(attempt)}. Play again for practice.", "good"
            about = daily.share_line(attempt, self.app.progress.dailies), "text"
        heading = f"{today:%A} {today}, {daily.GRADES[today.weekday()]}", "title"
        card = Card([heading, (RULES[rule].words.summary, "faint"), how, streak])
        play = partial(self._play_today, rule)
        return Item(f"Today's {rule}", play, [_result_mark(attempt)], about, card)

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


class CalendarScreen(FramedScreen):
    BINDINGS = [*bind(*MOVES, "confirm"), *LIST_KEYS]

    def __init__(self, play: Callable[[date, str], object]) -> None:
        self._play, self._page = play, Lines("body")
        self.day = date.today() - timedelta(1)
        super().__init__(self._page)

    def action_move(self, direction: str) -> None:
        self._go_to(self.day + timedelta(_DAYS[direction]))

    def action_jump(self, where: str) -> None:
        first = self.day.replace(day=1)
        month_before, month_after = first - timedelta(1), (first + timedelta(31)).replace(day=1)
        places = {"first": first, "page_up": month_before, "page_down": month_after}
        self._go_to(places.get(where, date.today()))

    def action_confirm(self) -> None:
        choices = {rule.capitalize(): partial(self._play, self.day, rule) for rule in daily.WEEK}
        self.app.ask(f"{self.day:%A} {self.day}", "", choices)

    def on_click(self, event: events.Click) -> None:
        (rows, columns), weeks = self._cell, self._weeks
        week = (event.screen_y - self._page.region.y - self._above - _HEADING_ROWS) // rows
        weekday = (event.screen_x - (self.app.size.width - 7 * columns) // 2) // columns
        if self.is_active and week in range(len(weeks)) and weekday in range(7):
            self._go_to(weeks[week][weekday])
            self.confirm_by_click()

    def _go_to(self, day: date) -> None:
        self.day = min(max(day, _EARLIEST), date.today())

    @property
    def _weeks(self) -> list[list[date]]:
        return Calendar().monthdatescalendar(self.day.year, self.day.month)

    @property
    def _cell(self) -> tuple[int, int]:
        """The rows and columns that a day has."""
        rows, columns = (
            (self.body_rows - _HEADING_ROWS) // len(self._weeks),
            self.app.size.width // 7,
        )
        return min(max(rows, 1), _MOST_CELL_ROWS), min(max(columns, 1), _MOST_CELL_COLUMNS)

    @property
    def _above(self) -> int:
        used = _HEADING_ROWS + self._cell[0] * len(self._weeks)
        return max((self.body_rows - used) // 2, 0)

    def redraw(self) -> None:
        rows, columns = self._cell
        lines: list[Line] = [[]] * self._above
        lines += [[(name[:columns].center(columns), "faint") for name in day_abbr], []]
        for week in self._weeks:
            cells = [self._day_lines(day, columns) + [[]] * rows for day in week]
            lines += ([s for cell in cells for s in centred(cell[y], columns)] for y in range(rows))
        self._page.show([centred(line, self.app.size.width) for line in lines])
        days = daily.streak(self.app.progress.dailies, date.today())
        status = [("Streak ", "faint"), (counted(days, "day"), "accent")]
        grade = daily.GRADES[self.day.weekday()]
        about = f"{self.day:%A}: {grade}. Under each day: {', then '.join(daily.WEEK)}."
        footer = [("move", "Move"), ("confirm", "Play"), ("back", "Back")]
        self.frame(f"{self.day:%B %Y}", status, (about, "text"), footer)

    def _day_lines(self, day: date, columns: int) -> list[Line]:
        if day > date.today():
            return [[(str(day.day), "rule")]]
        ink = "title" if day.month == self.day.month else "faint"
        number = (f"[{day.day}]", "player") if day == self.day else (str(day.day), ink)
        marks = _result_marks(self.app.progress, day)
        return [[number], marks if width_of(marks) < columns else []]


def _result_marks(progress: Progress, day: date) -> Line:
    first, second = (_result_mark(progress.daily(day, rule)) for rule in daily.WEEK)
    return [first, (" ", "text"), second]


def _result_mark(attempt: Daily | None) -> Span:
    if not attempt:
        return "···", "faint"
    if not attempt.over:
        return "@··", "player"
    return (star_row(attempt.stars), "accent") if attempt.stars else ("×××", "bad")
