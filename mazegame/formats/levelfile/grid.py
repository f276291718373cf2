"""From lines to rows of symbols, and from those to the kind of each tile."""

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

Locator = Callable[[Position], Place]


def on_grid(position: Position) -> Place:
    return Place(position=position)


def traced(locate: Locator, source_of: Callable[[int, int], Position]) -> Locator:
    """For tiles taken from another grid, where each row and column has its source."""
    return lambda at: locate(source_of(*at))._replace(position=at)


class SymbolGrid(NamedTuple):
    """A maze of any form as rows of symbols, one character a tile."""

    form: str
    rows: list[str]
    locate: Locator = on_grid
    blank_floor: bool = False
    """Whether floor is written as nothing, so that a row may lose its end to an editor."""
    notes: tuple[str, ...] = ()
    """For the user: what was passed over or taken for granted, as in "passed over a title"."""
    dialect: Legend | None = None
    """The roles of the symbols, where the form fixes them."""
    can_be_marked: bool = True
    """Whether a user can type a start and an exit into this form."""
    first_line: int = 0
    """Where it begins in a text; 0 for a picture or a grid in memory."""
    around: Sequence[tuple[int, str]] = ()
    """The lines that were passed over, with their numbers."""
    beside: str = ""
    """What shares a line with a list, such as its name or the other members of an object."""


@dataclass
class Tiles:
    """What the parser and the importers both end with."""

    cells: bytearray
    """The number of each tile's kind, laid out like `Grid.walls`."""
    cols: int
    grid: SymbolGrid
    roles: Legend = field(default_factory=dict)
    """Of the symbols in the grid that are not in doubt."""
    meanings: Legend = field(default_factory=dict)
    """Of all the symbols that could be typed into it."""
    is_sure: bool = True
    """No symbol is in doubt."""
    advice: dict[str, str] = field(default_factory=dict)
    """By the code of a problem that may yet turn up, what an importer adds to its cure."""
    is_bare: bool = False
    """Known to be only wall and floor, which spares a pass over the cells for each other kind."""

    def first(self, kind: Kind) -> int:
        """The first tile of a kind other than wall and floor, or -1."""
        return -1 if self.is_bare else self.cells.find(kind)

    @property
    def has_marks(self) -> bool:
        return any(self.first(mark) >= 0 for mark in (Kind.START, Kind.EXIT, Kind.DOOR))

    def as_grid(self) -> Grid:
        return Grid(len(self.cells) // (self.cols + 2) - 2, self.cols, bytes(self.cells))

    def note(self, assumption: str) -> None:
        self.grid = self.grid._replace(notes=(*self.grid.notes, assumption))


def read_grid(block: Block, meanings: Legend, report: Report) -> SymbolGrid:
    """An indent that all rows share, and blanks after them, show nothing and are no tiles."""
    indent = block.indent
    blank_floor = _has_blank_floor(block.lines, indent, meanings)
    block = block.without_gaps(report, block.width if blank_floor else None)

    def locate(position: Position) -> Place:
        return block.place(position[0], indent + position[1], position)

    return SymbolGrid(
        TEXT_GRID, block.bare_rows(), locate, blank_floor, first_line=block.numbers[0]
    )


def _has_blank_floor(lines: list[str], indent: int, meanings: Legend) -> bool:
    """Beside another floor symbol, a blank at the edge of a row is a slip."""
    if meanings[" "] != Kind.OPEN or not any(" " in line for line in lines):
        return False
    if any(" " in line.strip() for line in lines):
        return True
    others = "".join(s for s, role in meanings.items() if role == Kind.OPEN and s != " ")
    has_other_floor = others and re.search(f"(?i)[{re.escape(others)}]", "".join(lines))
    return not has_other_floor and any(" " in line[indent:] for line in lines)


def squared(grid: SymbolGrid, report: Report, joined: str = "") -> tuple[str, int]:
    """The rows end to end, each as wide as the widest, and that width.

    A caller that has `joined` the rows already saves a copy of a large grid by giving them.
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


def cells_of(text: str, cols: int, roles: Legend) -> bytearray:
    """`roles` has every symbol of the text, and no other unless it is ASCII."""
    table = {ord(symbol): int(role) for symbol, role in roles.items()}
    if text.isascii():  # Twice as fast.
        data = text.encode().translate(bytes.maketrans(bytes(table), bytes(table.values())))
    else:
        data = text.translate(table).encode()
    return framed((data[first : first + cols] for first in range(0, len(data), cols)), cols)
