"""The menu's items for the daily puzzles, and the calendar of past ones."""

from calendar import Calendar, day_abbr
from datetime import date, timedelta
from functools import partial

from textual.geometry import Offset, Region

from mazegame.core.text import counted
from mazegame.gameplay import daily
from mazegame.gameplay.storage.progress import Progress
from mazegame.gameplay.storage.records import Daily
from mazegame.rules import RULES
from mazegame.ui.app import MazeApp
from mazegame.ui.screens.menu.backdrop import draw_maze
from mazegame.ui.screens.menu.items import UNFINISHED, Item, Menu, blurb, play, sample_picture
from mazegame.ui.screens.menu.surface import (
    PaintedScreen,
    Surface,
    footer_for,
    in_pixels,
    middle_of,
)
from mazegame.ui.text import Line, Span, stars

_DAYS_MOVED = {"N": -7, "E": 1, "S": 7, "W": -1}
_EARLIEST = date(2000, 1, 1)
_LARGEST_CALENDAR = 126, 31
"""In a window with more columns and rows than this, the maze shows around the calendar."""


def daily_item(app: MazeApp) -> Item:
    progress, today = app.progress, date.today()
    text = "Two puzzles a day, the same for everyone. Monday is easy and Sunday is hard."
    about = blurb("Daily puzzles", text, partial(_draw_week, progress), _streaks(progress))
    first, second = attempts = [progress.daily(today, rule) for rule in daily.WEEK]
    detail = (
        [*_result(first), (" ", "text"), *_result(second)] if any(attempts) else [("new", "accent")]
    )
    first_to_play = int(bool(first and first.over))
    return Item(
        "Daily", blurb=about, detail=detail, menu=Menu("Daily", partial(_items, app), first_to_play)
    )


def _items(app: MazeApp) -> list[Item]:
    text = "Play any past day. To keep your streak, win one of each day's puzzles on that day."
    about = blurb("Past days", text, partial(_draw_week, app.progress), _streaks(app.progress))
    calendar = Item("Past days…", lambda: app.push_screen(CalendarScreen()), about)
    return [*(_todays(app, rule) for rule in daily.WEEK), calendar]


def _todays(app: MazeApp, rule: str) -> Item:
    today = date.today()
    attempt = app.progress.daily(today, rule)
    text = f"{RULES[rule].words.summary} Only your first try counts."
    if attempt and attempt.over:
        text = f"Today: {daily.how_it_went(attempt)}. You can play it again for practice."
    elif attempt:
        text = UNFINISHED
    heading = f"{today:%a} {today}: {daily.GRADES[today.weekday()]}"
    about = blurb(heading, text, sample_picture(rule), _streaks(app.progress))
    # The date is read again on Enter, in case midnight has passed.
    return Item(f"Today's {rule}", partial(_play, app, None, rule), about, _result(attempt))


def unfinished_daily(app: MazeApp, attempt: Daily) -> Item:
    title = daily.title_of(attempt.day, attempt.rule)
    about = blurb(title, UNFINISHED, sample_picture(attempt.rule))
    return Item(title, partial(_play, app, attempt.day, attempt.rule), about)


async def _play(app: MazeApp, day: date | None, rule: str) -> None:
    await play(app, "Daily", partial(daily.daily_session, day or date.today(), rule))


def _streaks(progress: Progress) -> Span:
    current, best = (
        daily.streak(progress.dailies, date.today()),
        daily.best_streak(progress.dailies),
    )
    return f"Streak: {counted(current, 'day')}, best {best}" if best else "No streak yet", "accent"


def _result(attempt: Daily | None) -> Line:
    """Return three characters that tell how a daily went: its stars, begun, lost or not played."""
    if not attempt:
        return [("···", "faint")]
    if not attempt.over:
        return [("@··", "info")]
    return stars(attempt.stars) if attempt.stars else [("×××", "bad")]


def _draw_week(progress: Progress, surface: Surface, region: Region) -> None:
    """Draw a table of the last seven days' results."""
    pitch = 2 if region.height >= 16 else 1
    table = middle_of(region, 34 if pitch > 1 else 19, 7 * pitch + 1)
    column = table.width // 3 + 1
    for number, rule in enumerate(daily.WEEK, 1):
        surface.write(table.x + number * column - 1, table.y, [(rule.capitalize(), "faint")])
    for back in range(7):
        day, y = date.today() - timedelta(back), table.y + pitch * (back + 1)
        name = f"{day:%A}" if pitch > 1 else f"{day:%a}"
        surface.write(table.x, y, [(name, "text") if back else ("Today", "title")])
        for number, rule in enumerate(daily.WEEK, 1):
            surface.write(table.x + number * column, y, _result(progress.daily(day, rule)))


class CalendarScreen(PaintedScreen):
    def __init__(self) -> None:
        super().__init__()
        self.day = date.today() - timedelta(1)

    def action_move(self, direction: str) -> None:
        self._go_to(self.day + timedelta(_DAYS_MOVED[direction]))

    def action_jump(self, where: str) -> None:
        first = self.day.replace(day=1)
        month_before, month_after = first - timedelta(1), (first + timedelta(31)).replace(day=1)
        places = {"first": first, "page_up": month_before, "page_down": month_after}
        self._go_to(places.get(where, date.today()))

    def _go_to(self, day: date) -> None:
        self.day = min(max(day, _EARLIEST), date.today())

    def action_confirm(self) -> None:
        choices = {it.capitalize(): partial(_play, self.app, self.day, it) for it in daily.WEEK}
        self.app.ask(f"{self.day:%A} {self.day}", "", choices)

    def draw(self, surface: Surface) -> None:
        weeks = Calendar().monthdatescalendar(self.day.year, self.day.month)
        page = middle_of(surface.region, *_LARGEST_CALENDAR)
        if page.size == _LARGEST_CALENDAR:
            draw_maze(surface, middle_of(page, page.width // 2, 1))
            surface.box(page.grow((1, 2, 1, 2)))
        width, height = page.width // 7, max((page.height - 1) // len(weeks), 1)
        left, top = middle_of(page, 7 * width, len(weeks) * height + 1).offset
        for column, days in enumerate(zip(*weeks, strict=True)):
            x = left + column * width
            surface.centre(Region(x, top, width, 1), [(day_abbr[column], "faint")])
            for row, day in enumerate(days):
                self._draw_day(surface, Region(x, top + 1 + row * height, width, height), day)
        grade = daily.GRADES[self.day.weekday()]
        about = f"{self.day:%A}'s puzzles are {grade}. Each day shows beacon first, and then doors."
        footer = footer_for("Play")
        self.frame(f"{self.day:%B %Y}", [_streaks(self.app.progress)], (about, "text"), footer)

    def _draw_day(self, surface: Surface, frame: Region, day: date) -> None:
        attempts = [self.app.progress.daily(day, rule) for rule in daily.WEEK]
        is_chosen, is_won = day == self.day, any(it and it.stars for it in attempts)
        is_open = _EARLIEST <= day <= date.today()
        if frame.height >= 3:
            ink = "accent" if is_chosen else "path" if is_won else "rule"
            inside = surface.box(frame, ink=ink, thick=is_chosen)
            if is_won:
                surface.fill(in_pixels(inside), surface.colour("highlight"))
        ink = "rule" if not is_open else "text" if day.month == self.day.month else "faint"
        number = (f"›{day.day} ", "accent") if is_chosen else (f" {day.day} ", ink)
        surface.write(frame.x + 1, frame.y, [number])
        if is_chosen:
            surface.cursor = frame.offset + Offset(1, 0)
        if is_open:
            surface.buttons.append((frame, partial(self._go_to, day)))
        if is_open and frame.height > 1 and frame.width >= 9:
            results = [*_result(attempts[0]), (" ", "text"), *_result(attempts[1])]
            surface.centre(frame.translate((0, frame.height // 2)), results)
