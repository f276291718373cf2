"""A month of daily puzzles: how each went, and any past one to play."""

from calendar import Calendar, day_abbr
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import partial

from textual import events
from textual.widget import Widget

from mazegame.core.text import counted
from mazegame.gameplay.daily import GRADES, WEEK, streak
from mazegame.gameplay.narration import star_row
from mazegame.storage.progress import Progress
from mazegame.storage.records import Daily
from mazegame.ui.keys import LIST_KEYS, MOVES, bind
from mazegame.ui.screens.dialogs import Choice
from mazegame.ui.screens.framed import FramedScreen
from mazegame.ui.text import Line, Span, centred, width_of
from mazegame.ui.widgets.canvas import Lines

_DAYS = {"N": -7, "E": 1, "S": 7, "W": -1}
_MOST_CELL_ROWS, _MOST_CELL_COLUMNS = 4, 14
_HEADING_ROWS = 2
_EARLIEST = date(2000, 1, 1)


class CalendarScreen(FramedScreen):
    BINDINGS = [*bind(*MOVES, "confirm"), *LIST_KEYS]

    def __init__(self, play: Callable[[date, str], object]) -> None:
        super().__init__()
        self._play, self._page = play, Lines("body")
        self.day = date.today() - timedelta(1)

    def body(self) -> Iterator[Widget]:
        yield self._page

    def action_move(self, direction: str) -> None:
        self._go_to(self.day + timedelta(_DAYS[direction]))

    def action_jump(self, where: str) -> None:
        first = self.day.replace(day=1)
        month_before, month_after = first - timedelta(1), (first + timedelta(31)).replace(day=1)
        places = {"first": first, "page_up": month_before, "page_down": month_after}
        self._go_to(places.get(where, date.today()))

    def action_confirm(self) -> None:
        choices = {rule.capitalize(): partial(self._play, self.day, rule) for rule in WEEK}
        self.app.push_screen(Choice(f"{self.day:%A} {self.day}", "", choices))

    def on_click(self, event: events.Click) -> None:
        (rows, columns), weeks = self._cell, self._weeks
        week = (event.screen_y - self._page.region.y - self._above - _HEADING_ROWS) // rows
        weekday = (event.screen_x - (self.app.size.width - 7 * columns) // 2) // columns
        if self.is_active and week in range(len(weeks)) and weekday in range(7):
            self._go_to(weeks[week][weekday])
            self.app.call_later(lambda: self.is_active and self.app.run_action("confirm", self))

    def _go_to(self, day: date) -> None:
        self.day = min(max(day, _EARLIEST), date.today())

    @property
    def _weeks(self) -> list[list[date]]:
        return Calendar().monthdatescalendar(self.day.year, self.day.month)

    @property
    def _cell(self) -> tuple[int, int]:
        """The rows and columns that a day has."""
        width, height = self.app.size
        rows = (height - 4 - _HEADING_ROWS) // len(self._weeks)
        return min(max(rows, 1), _MOST_CELL_ROWS), min(max(width // 7, 1), _MOST_CELL_COLUMNS)

    @property
    def _above(self) -> int:
        used = _HEADING_ROWS + self._cell[0] * len(self._weeks)
        return max((self.app.size.height - 4 - used) // 2, 0)

    def redraw(self) -> None:
        rows, columns = self._cell
        lines: list[Line] = [[]] * self._above
        lines += [[(name[:columns].center(columns), "faint") for name in day_abbr], []]
        for week in self._weeks:
            cells = [self._day_lines(day, columns) + [[]] * rows for day in week]
            lines += ([s for cell in cells for s in centred(cell[y], columns)] for y in range(rows))
        self._page.show([centred(line, self.app.size.width) for line in lines])
        days = streak(self.app.progress.dailies, date.today())
        status = [("Streak ", "faint"), (counted(days, "day"), "accent")]
        about = (
            f"{self.day:%A}: {GRADES[self.day.weekday()]}. Under each day: {', then '.join(WEEK)}."
        )
        hints = [("move", "Move"), ("confirm", "Play"), ("back", "Back")]
        self.frame(f"{self.day:%B %Y}", status, (about, "text"), hints)

    def _day_lines(self, day: date, columns: int) -> list[Line]:
        if day > date.today():
            return [[(str(day.day), "rule")]]
        ink = "title" if day.month == self.day.month else "faint"
        number = (f"[{day.day}]", "player") if day == self.day else (str(day.day), ink)
        marks = result_marks(self.app.progress, day)
        return [[number], marks if width_of(marks) < columns else []]


def result_marks(progress: Progress, day: date) -> Line:
    first, second = (result_mark(progress.daily(day, rule)) for rule in WEEK)
    return [first, (" ", "text"), second]


def result_mark(attempt: Daily | None) -> Span:
    if not attempt:
        return "···", "faint"
    if not attempt.over:
        return "@··", "player"
    return (star_row(attempt.stars), "accent") if attempt.stars else ("×××", "bad")
