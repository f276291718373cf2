"""The three stages between a text file and a level.

A `Block` is some lines of the file, each with its line number. A `SymbolGrid` is the maze as rows
with one character to a tile. `Tiles` says what kind of tile each of those is. Every stage can tell
where in the file a tile was written, so that a problem can point at its line and column.
"""

import re
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import compress, count
from operator import not_
from typing import NamedTuple

from mazegame.core.grid import OPEN, Grid, Position, framed
from mazegame.core.kinds import Kind
from mazegame.core.text import counted
from mazegame.formats.levelfile.symbols import Legend
from mazegame.formats.problems import Place, Report

GLANCE_LINES = 60
"""Only this many first lines of a text are looked at to tell which form of maze it holds."""
GLANCE_COLUMNS = 400
"""Only this many characters of a long line are looked at to tell which form of maze it is in."""
TEXT_GRID = "text grid"
_MOST_NEARBY = 200
"""Hints round a maze, such as "0 is wall", are looked for in this many lines and columns."""

Locator = Callable[[Position], Place]
"""A function that tells where in its file a tile of the grid is written."""


class Block(NamedTuple):
    """Some lines of a file, each with its line number. A `row` is an index into these lines."""

    lines: list[str]
    numbers: Sequence[int]

    def place(self, row: int, offset: int, position: Position | None = None) -> Place:
        """Return the place in the file of the character at an offset, from 0, in one row."""
        return Place(self.numbers[row], offset + 1, position)

    def locator(self, source_of: Callable[[int, int], Position]) -> Callable[[Position], Place]:
        """Return a function that gives the place in the file of a tile of the grid.

        `source_of` takes the tile's row and column, and gives its row and offset in this block.
        """
        return lambda position: self.place(*source_of(*position), position)

    def glance(self) -> str:
        """Return the beginnings of the first lines and the middle line, as a sample to search."""
        lines = [*self.lines[:GLANCE_LINES], self.lines[len(self.lines) // 2]]
        return "\n".join(line[:GLANCE_COLUMNS] for line in lines)

    def part(self, rows: range) -> "Block":
        if len(rows) == len(self.lines):
            return self
        return Block(self.lines[rows.start : rows.stop], self.numbers[rows.start : rows.stop])

    def without(self, rows: Sequence[int]) -> "Block":
        """Return the block without the given rows, which must be in rising order."""
        if not rows:
            return self
        lines: list[str] = []
        numbers = array("i")
        for after, before in zip([-1, *rows], [*rows, len(self.lines)], strict=True):
            lines += self.lines[after + 1 : before]
            numbers.extend(self.numbers[after + 1 : before])
        return Block(lines, numbers)

    def trimmed(self) -> "Block":
        """Return the block without the empty lines at its beginning and its end."""
        rows = range(len(self.lines))
        first = next((n for n in rows if self.lines[n].strip()), 0)
        last = next((n for n in reversed(rows) if self.lines[n].strip()), -1)
        return self.part(range(first, last + 1))

    def numbered(self, start: int = 0, stop: float = float("inf")) -> list[tuple[int, str]]:
        """Return (number, line) for the lines that are not empty, from number `start` to `stop`."""
        rows = range(bisect_left(self.numbers, start), bisect_left(self.numbers, stop))
        return [(self.numbers[n], self.lines[n]) for n in rows if self.lines[n].strip()]

    def bare_rows(self) -> list[str]:
        """Return the lines without their common indent, and without blanks at their ends."""
        indent = self.indent
        return [*map(str.rstrip, [line[indent:] for line in self.lines] if indent else self.lines)]

    @property
    def indent(self) -> int:
        """The number of blanks that all the lines begin with."""
        if self.lines[0][:1] not in " \t":
            return 0
        indents = (len(line) - len(line.lstrip(" \t")) for line in self.lines if line.strip())
        return min(indents, default=0)

    @property
    def width(self) -> int:
        """The length of the longest line, with its indent but without blanks at its end."""
        return max(map(len, map(str.rstrip, self.lines)))

    def without_empty_lines(self, report: Report, blank_row_width: int | None = None) -> "Block":
        """Return the block without its empty lines, and report them unless it is double-spaced.

        A line of at least `blank_row_width` blanks is a row of floor, and is kept.
        """
        lines = self.lines
        enough = blank_row_width or float("inf")
        blank = compress(count(), map(not_, map(str.strip, lines)))
        empty = [n for n in blank if len(lines[n]) < enough]
        if not empty:
            return self
        if empty == list(range(1, len(lines), 2)):
            return Block(lines[::2], self.numbers[::2])
        message = "There is an empty line inside the maze."
        cure = "Remove the empty line, or write it as a row of dots."
        found = ((message, cure, self.place(n, 0)) for n in empty)
        report.add_each("empty-line", found, len(empty))
        return self.without(empty)


def on_grid(position: Position) -> Place:
    """Return the place of a tile that has no line and column, as in a picture or an array."""
    return Place(position=position)


def derived_locator(locate: Locator, source_of: Callable[[int, int], Position]) -> Locator:
    """Return a function that finds a tile in the file, for a grid that was cut out of another.

    `locate` does that for the old grid. `source_of` takes a tile's row and column in the new grid,
    and gives them in the old one.
    """
    return lambda at: locate(source_of(*at))._replace(position=at)


class SymbolGrid(NamedTuple):
    """A maze of any form as rows of symbols, one character to a tile, not yet given meanings."""

    form: str
    """The name of the form that the maze was written in, such as "table"."""
    rows: list[str]
    locate: Locator = on_grid
    blank_floor: bool = False
    """Whether floor is written as blanks. If so, a short row is filled up with floor."""
    notes: tuple[str, ...] = ()
    """Phrases that tell the user what was assumed, such as "passed over row numbers"."""
    dialect: Legend | None = None
    """What each symbol stands for, if the form itself settles that."""
    can_hold_endpoints: bool = True
    """Whether a user can type a start and an exit into this form."""
    first_line: int = 0
    """The number of the line where the maze begins. It is 0 for a picture or a grid in memory."""
    around: Sequence[tuple[int, str]] = ()
    """The lines above and below the maze that are not part of the level, with their numbers."""
    beside: str = ""
    """Other text on the maze's own lines, such as the name that a list is assigned to."""

    def nearby_text(self) -> list[tuple[int, str]]:
        """Return a sample of the text above, below and beside the maze, with line numbers."""
        lines = [(number, line[:_MOST_NEARBY]) for number, line in self.around[:_MOST_NEARBY]]
        return [*lines, (self.first_line, self.beside)] if self.beside else lines

    def at_pitch(self, form: str, rows: list[str], pitch: int) -> "SymbolGrid":
        """Return the grid with new rows, each tile of which took `pitch` characters of the old."""
        locate = derived_locator(self.locate, lambda row, col: (row, col * pitch))
        return self._replace(form=form, rows=rows, locate=locate)

    def joined(self, report: Report, text: str = "") -> tuple[str, int]:
        """Return the rows as one string, each padded to the same width, and that width.

        Rows of the wrong length are reported. A caller that has already joined the rows may pass
        them as `text`, which saves a copy of a large grid.
        """
        widths = set(map(len, self.rows))
        cols = max(widths, default=0) or report.fail_empty()
        report.limit_tiles(len(self.rows), cols)
        if len(widths) == 1:
            return text or "".join(self.rows), cols
        if not self.blank_floor:
            _report_uneven(self, report)
        return "".join([row.ljust(cols) for row in self.rows]), cols

    def to_tiles(
        self, text: str, cols: int, roles: Legend, meanings: Legend, unknown: set[str]
    ) -> "Tiles":
        """Return the tiles that the joined rows stand for. The `unknown` symbols become floor."""
        table = {ord(s): int(role) for s, role in roles.items()}
        table |= dict.fromkeys(map(ord, unknown), OPEN)
        if text.isascii():  # Translating bytes is twice as fast as translating a string.
            data = text.encode().translate(bytes.maketrans(bytes(table), bytes(table.values())))
        else:
            data = text.translate(table).encode()
        cells = framed((data[first : first + cols] for first in range(0, len(data), cols)), cols)
        return Tiles(cells, cols, self, roles, meanings, is_sure=not unknown)


@dataclass
class Tiles:
    """A maze whose symbols have been turned into kinds of tile. `assemble` makes it a level."""

    cells: bytearray
    """The `Kind` of each tile, row after row, inside a frame of wall as in `Grid.walls`."""
    cols: int
    symbols: SymbolGrid
    roles: Legend = field(default_factory=dict)
    """The kind of tile that each symbol in the grid stands for. Symbols in doubt are left out."""
    meanings: Legend = field(default_factory=dict)
    """The kind that any symbol would stand for if it were typed into this grid."""
    is_sure: bool = True
    """Whether every symbol in the grid has a known meaning."""
    advice: dict[str, str] = field(default_factory=dict)
    """Extra advice from an importer, to show if a problem is found later, by the problem's code."""
    is_bare: bool = False
    """Whether the cells are known to be only wall and floor, so that nothing need search them."""

    @property
    def has_endpoints(self) -> bool:
        """Whether the grid has a start, an exit or a door."""
        return not self.is_bare and any(k in self.cells for k in (Kind.START, Kind.EXIT, Kind.DOOR))

    def as_grid(self) -> Grid:
        return Grid(len(self.cells) // (self.cols + 2) - 2, self.cols, bytes(self.cells))

    def note(self, assumption: str) -> None:
        """Record an assumption to tell the user."""
        self.symbols = self.symbols._replace(notes=(*self.symbols.notes, assumption))


def read_grid(block: Block, meanings: Legend, report: Report) -> SymbolGrid:
    """Return lines as a grid with one character to a tile.

    The indent that all the rows share, and blanks at their ends, are not tiles.
    """
    indent = block.indent
    blank_floor = _has_blank_floor(block.lines, indent, meanings)
    block = block.without_empty_lines(report, block.width if blank_floor else None)
    locate = block.locator(lambda row, col: (row, indent + col))
    rows, first_line = block.bare_rows(), block.numbers[0]
    return SymbolGrid(TEXT_GRID, rows, locate, blank_floor, first_line=first_line)


def _has_blank_floor(lines: list[str], indent: int, meanings: Legend) -> bool:
    """Return whether a grid uses blanks as its floor.

    It does if a blank lies between two symbols. Blanks at the edge of a row count only if the grid
    has no other symbol for floor, since otherwise they are likely to be typos.
    """
    if meanings[" "] != Kind.OPEN or not any(" " in line for line in lines):
        return False
    if any(" " in line.strip() for line in lines):
        return True
    others = "".join(s for s, role in meanings.items() if role == Kind.OPEN and s != " ")
    has_other_floor = others and re.search(f"(?i)[{re.escape(others)}]", "".join(lines))
    return not has_other_floor and any(" " in line[indent:] for line in lines)


def _report_uneven(grid: SymbolGrid, report: Report) -> None:
    widths = Counter(map(len, grid.rows))
    usual = max(widths, key=lambda width: (widths[width], width))

    def problem(row: int, width: int) -> tuple[str, str, Place]:
        cure = "Make every row the same length."
        if grid.first_line and row in (0, len(grid.rows) - 1):
            cure += " If this line is not a row of the maze, put // before it."
        message = f"This row has {counted(width, 'tile')}; most have {usual:,}."
        return message, cure, grid.locate((row, min(width, usual)))

    found = (problem(n, len(row)) for n, row in enumerate(grid.rows) if len(row) != usual)
    report.add_each("uneven-row", found, len(grid.rows) - widths[usual])
