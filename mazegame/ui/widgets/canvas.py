"""Widgets that show ready-made rows, and repaint only the rows that changed.

We paint rows ourselves because it halves the time from a key to the screen, compared with giving
the same text to Textual's `Static`.
"""

from collections.abc import Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from mazegame.core.text import harmless
from mazegame.ui.text import Line

if TYPE_CHECKING:
    from mazegame.ui.app import MazeApp


class Canvas(Widget):
    app: "MazeApp"
    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._rows: list[list[Segment]] = []
        self._base_style = Style()
        self.set_reactive(Widget.auto_links, False)

    def paint(self, rows: list[list[Segment]]) -> None:
        changed = [y for y, (a, b) in enumerate(zip_longest(rows, self._rows)) if a != b]
        self._rows = rows
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        self._base_style = self.rich_style  # Once a frame, since Textual works it out each time.
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else []
        return Strip(row).adjust_cell_length(self.size.width, self._base_style)


class Lines(Canvas):
    """Shows lines of text, each made of spans with an ink."""

    def show(self, lines: Sequence[Line]) -> None:
        style = self.app.look.text
        self.paint([[Segment(harmless(text), style(ink)) for text, ink in line] for line in lines])

    def render_line(self, y: int) -> Strip:
        return super().render_line(y).apply_style(self._base_style)
