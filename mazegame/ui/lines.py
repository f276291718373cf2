"""Text as plain spans. Nothing here is parsed as markup, so any title is safe to show."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import cast

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.segment import Segment
from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from mazegame.core.sanitize import harmless
from mazegame.core.verdict import Verdict
from mazegame.ui.shell import Shell

Span = tuple[str, str]
"""Text and its ink."""
Line = list[Span]

_LONGEST_TEXT = 2_000
_console = Console()


def width_of(line: Line) -> int:
    return sum(cell_len(harmless(text)) for text, _ in line)


def clipped(text: str, width: int) -> str:
    text = harmless(text[:_LONGEST_TEXT])
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)) + "…"


def spread(left: Span, right: Line, width: int) -> Line:
    """One span on the left, cut short if need be, and others on the right."""
    room = width - width_of(right) - 1
    text = clipped(left[0], room) if room > 0 else ""
    return [(text, left[1]), (" " * (room + 1 - cell_len(text)), "text"), *right]


@lru_cache(256)
def _wrap(text: str, width: int) -> list[str]:
    return [line.plain.rstrip() for line in Text(harmless(text)).wrap(_console, max(width, 1))]


def wrapped(text: str, ink: str, width: int, most: int | None = None) -> list[Line]:
    lines = _wrap(text[:_LONGEST_TEXT], width) if text else []
    if most and len(lines) > most:
        lines = [*lines[: most - 1], clipped(" ".join(lines[most - 1 :]), width)]
    return [[(line, ink)] for line in lines]


def stars(count: int) -> Line:
    return [("★" * count, "accent"), ("☆" * (3 - count), "faint")]


def verdict_word(verdict: Verdict) -> Span:
    return ("Winnable", "good") if verdict.winnable else ("Not winnable", "bad")


class Canvas(Widget):
    """Draws ready-made rows, and repaints only those that changed."""

    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._rows: list[list[Segment]] = []
        self.set_reactive(Widget.auto_links, False)

    @property
    def shell(self) -> Shell:
        return cast(Shell, self.app)

    def paint(self, rows: list[list[Segment]]) -> None:
        changed = [y for y, pair in enumerate(zip_longest(rows, self._rows)) if pair[0] != pair[1]]
        self._rows = rows
        if changed:
            self.refresh(Region(0, changed[0], self.size.width, changed[-1] + 1 - changed[0]))

    def render_line(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else []
        return Strip(row).adjust_cell_length(self.size.width, self.rich_style)


class Lines(Canvas):
    def show(self, lines: Sequence[Line]) -> None:
        style = self.shell.look.text
        self.paint([[Segment(harmless(text), style(ink)) for text, ink in line] for line in lines])

    def render_line(self, y: int) -> Strip:
        return super().render_line(y).apply_style(self.rich_style)
