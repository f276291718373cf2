"""Text as plain spans. Nothing here is parsed as markup, so any title is safe to show."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.segment import Segment
from rich.text import Text

from mazegame.core.text import sanitize

Span = tuple[str, str]
"""Text with the name of its ink."""
Line = list[Span]

PANEL_WIDTH = 24
"""The columns of the narrowest side panel."""
INSIDE = PANEL_WIDTH - 4
"""The columns for text within a box of the panel."""
_LONGEST_TEXT = 2_000
_console = Console()


def width_of(line: Line) -> int:
    return cell_len(sanitize("".join([text for text, _ in line])))


def clipped(text: str, width: int) -> str:
    text = sanitize(text[:_LONGEST_TEXT])
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)) + "…"


def spread(left: Span, right: Line, width: int) -> Line:
    """Return a line with one span on the left, cut short if need be, and others on the right."""
    (text, ink), room = left, width - width_of(right) - 1
    text = clipped(text, room) if room > 0 else ""
    return [(text, ink), (" " * (room + 1 - cell_len(text)), "text"), *right]


def centred(line: Line, width: int) -> Line:
    spare = max(width - width_of(line), 0)
    return [(" " * (spare // 2), "text"), *line, (" " * (spare - spare // 2), "text")]


@lru_cache(256)
def _wrap(text: str, width: int) -> list[str]:
    return [line.plain.rstrip() for line in Text(sanitize(text)).wrap(_console, max(width, 1))]


def wrapped(text: str, ink: str, width: int, most: int | None = None) -> list[Line]:
    lines = _wrap(text[:_LONGEST_TEXT], width) if text else []
    if most and len(lines) > most:
        lines = [*lines[: most - 1], clipped(" ".join(lines[most - 1 :]), width)]
    return [[(line, ink)] for line in lines]


def lines_of(picture: Iterable[Iterable[Segment]]) -> list[Line]:
    """Return the rows of a picture as lines, so that text can be put beside them."""
    return [[(text, str(style)) for text, style, _ in row] for row in picture]


def stars(count: int) -> Line:
    return [("★" * count, "accent"), ("☆" * (3 - count), "faint")]


# The pieces of a side panel


def prose(text: str, ink: str = "text", width: int = PANEL_WIDTH) -> list[Line]:
    """Return a paragraph wrapped to the width of a panel."""
    return [[(" ", "text"), *line] for line in wrapped(text, ink, width - 1)]


def beside(left: Sequence[Line], right: Sequence[Line], width: int = 0) -> list[Line]:
    """Return two blocks of lines side by side. The left one is padded to at least `width`."""
    width = max(max(map(width_of, left)) + 1, width)
    return [
        [*first, (" " * (width - width_of(first)), "text"), *second]
        for first, second in zip_longest(left, right, fillvalue=Line())
    ]


def figure(label: str, *value: Span, ink: str = "faint") -> Line:
    return spread((f" {label}", ink), list(value), PANEL_WIDTH - 1)


def boxed(title: str, ink: str, lines: list[Line], inside: int = INSIDE) -> list[Line]:
    """Return lines in a box with a title. `inside` is the width of the text."""
    top: Line = [("╭─ ", "rule"), (title, ink), (f" {'─' * (inside - len(title) - 1)}╮", "rule")]
    rows = [
        [("│ ", "rule"), *line, (" " * (inside - width_of(line)) + " │", "rule")] for line in lines
    ]
    return [top, *rows, [(f"╰{'─' * (inside + 2)}╯", "rule")]]
