"""A dialog's list of choices, with a detail at the right end of each row."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.widgets import OptionList

from mazegame.board.looks import Look
from mazegame.core.text import sanitize
from mazegame.ui.text import Line, spread

if TYPE_CHECKING:
    from mazegame.ui.app import MazeApp


@dataclass
class _Row:
    label: str
    details: Line
    look: Look

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        line = spread((f" {self.label}", "text"), [*self.details, (" ", "text")], options.max_width)
        yield from (Segment(sanitize(text), self.look.text(ink)) for text, ink in line)
        yield Segment.line()


class Listing(OptionList, can_focus=False):
    """A list that takes no keys itself.

    Its screen moves the highlight, so that the player's own keys work here too, and so that keys
    are handled in the order in which they were typed.
    """

    app: "MazeApp"

    def __init__(self, id: str) -> None:
        super().__init__(id=id, compact=True)
        self._rows: list[_Row] = []

    def show(self, rows: Sequence[tuple[str, Line]], cursor: int) -> None:
        new_rows = [_Row(label, details, self.app.look) for label, details in rows]
        if new_rows != self._rows:
            self._rows = new_rows
            self.set_options(new_rows)
        self.highlighted = cursor

    def jump(self, where: str) -> int:
        """Move the highlight by "first", "last", "page_up" or "page_down", and return its row."""
        if self.scrollable_content_region:  # Textual's paging fails in a list that has no room.
            getattr(self, f"action_{where}")()
        return self.highlighted or 0

    def on_click(self, event: events.Click) -> None:
        # A key may have shortened the list since the click, which OptionList does not check.
        if event.style.meta.get("option", 0) >= self.option_count:
            event.prevent_default()

    def on_resize(self) -> None:
        self.scroll_to_highlight()

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.screen.is_active:  # A screen magnifier follows the terminal's cursor.
            row = (self.highlighted or 0) - self.scroll_offset.y
            self.app.cursor_position = self.region.offset + Offset(0, row)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        if self.scroll_offset.y + y == self.highlighted:
            pointer = Strip([Segment("›", self.app.look.text("accent"))])
            line = pointer.apply_style(next(iter(line)).style or self.rich_style) + line.crop(1)
            return line if self.app.look.solid else line.apply_style(Style(reverse=True))
        return line
