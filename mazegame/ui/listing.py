"""A list to choose from. Its owner keeps the cursor, so there is no second state to go stale."""

from collections.abc import Callable, Sequence

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.strip import Strip

from mazegame.core.sanitize import harmless
from mazegame.ui.lines import Canvas, Line, spread

Row = tuple[str, Line]
"""A label, and details for the right edge."""


class Listing(Canvas):
    def __init__(self, id: str, pointed: Callable[[int, bool], object]) -> None:
        """`pointed` hears of the mouse: a row's number, and whether that was a click on it."""
        super().__init__(id)
        self._pointed = pointed
        self._items: Sequence[Row] = ()
        self._cursor = self._first = 0
        self._active = False

    def show(self, rows: Sequence[Row], cursor: int, *, active: bool = True) -> None:
        self._items, self._cursor, self._active = rows, cursor, active
        self.refresh()

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        margin = min(2, (height - 1) // 2)
        first = min(max(self._first, self._cursor + margin + 1 - height), self._cursor - margin)
        self._first = max(min(first, len(self._items) - height), 0)
        number, look = self._first + y, self.shell.look
        if number >= len(self._items):
            return Strip.blank(width, self.rich_style)
        label, detail = self._items[number]
        current = number == self._cursor
        more_above, more_below = y == 0 < number, y == height - 1 and number < len(self._items) - 1
        detail = [*detail, (" ▲" if more_above else " ▼" if more_below else "  ", "faint")]
        line = [
            ("›" if current and self._active else " ", "accent"),
            *spread((label, "title" if current else "text"), detail, width - 1),
        ]
        base = self.rich_style
        if current and self._active:
            base += Style(bgcolor=look.grounds["highlight"]) if look.solid else Style(reverse=True)
        return Strip(Segment(harmless(text), base + look.text(ink)) for text, ink in line)

    def on_click(self, event: events.Click) -> None:
        if self._first + event.y < len(self._items):
            self.app.call_later(self._pointed, self._first + event.y, True)

    def on_mouse_scroll_up(self) -> None:
        self.app.call_later(self._pointed, self._cursor - 1, False)

    def on_mouse_scroll_down(self) -> None:
        self.app.call_later(self._pointed, self._cursor + 1, False)
