"""Widgets that show ready-made rows, and repaint only the rows that changed.

We paint rows ourselves because that halves the time from a key to the screen, compared with giving
the same text to Textual's `Static`. The price is that CSS borders, padding and colours do nothing
to these widgets.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest
from operator import itemgetter
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from mazegame.board.ascii import to_ascii
from mazegame.board.looks import Look
from mazegame.core.text import sanitize
from mazegame.ui.text import Line, Span

if TYPE_CHECKING:
    from mazegame.ui.app import MazeApp


class Canvas(Widget):
    app: "MazeApp"
    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._rows: list[list[Segment]] = []
        self._strips: dict[int, tuple[object, Strip]] = {}
        """For each row: what its strip was made from, and the strip."""

    def paint(self, rows: list[list[Segment]]) -> None:
        changed = [y for y, (a, b) in enumerate(zip_longest(rows, self._rows)) if a != b]
        self._rows = rows
        if changed:
            width = self.size.width
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        look, width, strips = self.app.look, self.size.width, []
        for y in crop.line_range:
            made_from = self._rows[y] if y < len(self._rows) else [], look, width
            if y not in self._strips or self._strips[y][0] != made_from:
                self._strips[y] = made_from, _strip(*made_from)
            strips.append(self._strips[y][1].crop(*crop.column_span))
        return strips


class Lines(Canvas):
    """Shows lines of text, each made of spans with an ink."""

    def show(self, lines: Sequence[Line]) -> None:
        look = self.app.look
        self.paint([_segments(look, tuple(line)) for line in lines])


@lru_cache(512)
def _segments(look: Look, line: tuple[Span, ...]) -> list[Segment]:
    return [Segment(sanitize(text), look.backdrop + look.text(ink)) for text, ink in line]


def _strip(row: list[Segment], look: Look, width: int) -> Strip:
    """Return a row as a strip of exactly this width."""
    if look.ascii_only:
        row = [Segment(to_ascii(text), style) for text, style, _ in row]
    spare = width - cell_len("".join(map(itemgetter(0), row)))
    if spare < 0:
        return Strip(row).crop(0, width)
    return _CompactStrip([*row, Segment(" " * spare, look.backdrop)] if spare else row, width)


class _CompactStrip(Strip):
    """Sends the terminal only the colours that change along the row, which saves a third."""

    __slots__ = ()

    def render(self, console: Console) -> str:
        pieces, system = [], console._color_system or ColorSystem.TRUECOLOR
        effects_now = colour_now = ground_now = None
        for text, style, _ in self._segments:
            effects, colour, ground = _codes(style or Style.null(), system)
            if effects != effects_now:
                codes, effects_now, colour_now = ["0", *effects, ground], effects, "39"
            else:
                codes = [] if ground == ground_now else [ground]
            if colour != colour_now and (effects or not text.isspace()):
                codes.append(colour_now := colour)
            ground_now = ground
            pieces.append(f"\x1b[{';'.join(codes)}m{text}" if codes else text)
        return "".join(pieces) + "\x1b[0m"


@lru_cache(8192)
def _codes(style: Style, system: ColorSystem) -> tuple[tuple[str, ...], str, str]:
    """Return a style's SGR codes: for effects such as bold, for its colour and for its ground."""
    effects = Strip.render_ansi(style.without_color, system)
    colour = style.color.downgrade(system).get_ansi_codes() if style.color else ["39"]
    ground = style.bgcolor.downgrade(system).get_ansi_codes(False) if style.bgcolor else ["49"]
    return (effects,) if effects else (), ";".join(colour), ";".join(ground)
