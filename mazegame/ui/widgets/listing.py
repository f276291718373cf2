"""A list to choose from, with details at the right edge of each row."""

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
from mazegame.core.text import harmless
from mazegame.ui.text import Line, spread

if TYPE_CHECKING:
    from mazegame.ui.app import MazeApp


class GuardedList(OptionList, can_focus=False):
    """Textual's OptionList, without its two crashes."""

    def on_click(self, event: events.Click) -> None:
        # A key may have shortened the list since the click, which OptionList does not check.
        if event.style.meta.get("option", 0) >= self.option_count:
            event.prevent_default()

    def action_page_up(self) -> None:
        if self.scrollable_content_region:  # Paging fails without room.
            super().action_page_up()  # type: ignore[no-untyped-call]

    def action_page_down(self) -> None:
        if self.scrollable_content_region:
            super().action_page_down()  # type: ignore[no-untyped-call]


@dataclass
class _Prompt:
    label: str
    details: Line
    look: Look

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        line = spread((f" {self.label}", "text"), [*self.details, (" ", "text")], options.max_width)
        yield from (Segment(harmless(text), self.look.text(ink)) for text, ink in line)
        yield Segment.line()


class Listing(GuardedList):
    """Its screen has the keys, so that the player's own apply and none overtakes another."""

    app: "MazeApp"

    def __init__(self, id: str) -> None:
        super().__init__(id=id, compact=True)
        self._prompts: list[_Prompt] = []

    def show(self, rows: Sequence[tuple[str, Line]], cursor: int, *, active: bool = True) -> None:
        prompts = [_Prompt(label, details, self.app.look) for label, details in rows]
        if prompts != self._prompts:
            self._prompts = prompts
            self.set_options(prompts)
        self.highlighted = cursor
        self.set_class(active, "-active")

    def jump(self, where: str) -> int:
        """Go to `first` or `last`, or by `page_up` or `page_down`, and return the row."""
        getattr(self, f"action_{where}")()
        return self.highlighted or 0

    def on_resize(self) -> None:
        self.scroll_to_highlight()

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.has_class("-active") and self.screen.is_active:  # As in a maze, for magnifiers.
            row = (self.highlighted or 0) - self.scroll_offset.y
            self.app.cursor_position = self.region.offset + Offset(0, row)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        if self.has_class("-active") and self.scroll_offset.y + y == self.highlighted:
            mark = Strip([Segment("›", self.app.look.text("accent"))])
            line = mark.apply_style(next(iter(line)).style or self.rich_style) + line.crop(1)
            return line if self.app.look.solid else line.apply_style(Style(reverse=True))
        return line
