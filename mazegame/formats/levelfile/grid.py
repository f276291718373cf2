"""The two stages between a file's lines and a level: `SymbolGrid`, and then `Tiles`."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mazegame.core.grid import Grid, Position, framed
from mazegame.core.kinds import Kind
from mazegame.core.text import counted
from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.symbols import Legend
from mazegame.formats.problems import Place, Report

TEXT_GRID = "text grid"
_MOST_NEARBY = 200
"""Clues about a maze are looked for in this many lines round it, and characters of each."""

Locator = Callable[[Position], Place]
"""A function that tells where in its file a tile of the grid is written."""


def on_grid(position: Position) -> Place:
    """Return the place of a tile that has no line and column, as in a picture or an array."""
    return Place(position=position)


def derived_locator(locate: Locator, source_of: Callable[[int, int], Position]) -> Locator:
    """Return a locator for a grid that was cut out of another, whose locator is `locate`.

    `source_of` takes a tile's row and column in the new grid, and gives them in the old one.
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
        """Return the first of the lines round the maze, cut short, and the text beside it."""
        lines = [(number, line[:_MOST_NEARBY]) for number, line in self.around[:_MOST_NEARBY]]
        return [*lines, (self.first_line, self.beside)] if self.beside else lines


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
    """Sentences from an importer to add to the cure of a later problem, by that problem's code."""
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


def joined_rows(grid: SymbolGrid, report: Report, joined: str = "") -> tuple[str, int]:
    """Return the rows as one string, each padded to the same width, and that width.

    Rows of the wrong length are reported. A caller that has already joined the rows may pass them
    as `joined`, which saves a copy of a large grid.
    """
    rows = grid.rows
    widths = set(map(len, rows))
    cols = max(widths, default=0)
    if not cols:
        report.fail_empty()
    report.limit_tiles(len(rows), cols)
    if len(widths) == 1:
        return joined or "".join(rows), cols
    if not grid.blank_floor:
        _report_uneven(grid, report)
    return "".join([row.ljust(cols) for row in rows]), cols


def _report_uneven(grid: SymbolGrid, report: Report) -> None:
    widths = Counter(map(len, grid.rows))
    usual = max(widths, key=lambda width: (widths[width], width))

    def problem(row: int, width: int) -> tuple[str, str, Place]:
        cure = "Make every row the same length."
        if grid.first_line and row in (0, len(grid.rows) - 1):
            cure += " If this line is no row, put // before it."
        message = f"This row has {counted(width, 'tile')}; most have {usual:,}."
        return message, cure, grid.locate((row, min(width, usual)))

    found = (problem(n, len(row)) for n, row in enumerate(grid.rows) if len(row) != usual)
    report.add_each("uneven-row", found, len(grid.rows) - widths[usual])


def framed_kinds(text: str, cols: int, roles: Legend) -> bytearray:
    """Return the kind of each tile in joined rows, inside a frame of wall, for `Tiles.cells`.

    `roles` must have every symbol of the text. If the text is ASCII, `roles` must be too.
    """
    table = {ord(symbol): int(role) for symbol, role in roles.items()}
    if text.isascii():  # Translating bytes is twice as fast as translating a string.
        data = text.encode().translate(bytes.maketrans(bytes(table), bytes(table.values())))
    else:
        data = text.translate(table).encode()
    return framed((data[first : first + cols] for first in range(0, len(data), cols)), cols)
