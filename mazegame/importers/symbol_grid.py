"""What every reader makes of its input: rows of symbols, one character a tile."""

import reprlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from string import ascii_uppercase
from typing import Any, NamedTuple

from mazegame.core.grid import Position
from mazegame.core.text import counted
from mazegame.levelfile.problems import Place, Report

Locator = Callable[[Position], Place]

BAD_CELL = "\ue000"
"""Holds the place of a cell that has been reported as not being one tile."""


_TRUTH = {"true": 1, "false": 0}


def on_grid(position: Position) -> Place:
    return Place(position=position)


class SymbolGrid(NamedTuple):
    form: str
    rows: list[str]
    locate: Locator = on_grid
    blank_floor: bool = False
    """Whether floor is written as nothing, so that a row may lose its end to an editor."""
    notes: tuple[str, ...] = ()
    """For the user: what was passed over or taken for granted, as in "passed over a title"."""
    dialect: Mapping[str, Any] | None = None
    """The roles of the symbols, where the form fixes them."""
    can_be_marked: bool = True
    """Whether a user can type a start and an exit into this form."""


def symbol_for(value: object) -> str | None:
    """The symbol in one cell of a table or list, or None if it does not hold just one."""
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    if isinstance(value, str):
        value = value.strip() or " "
        if len(value) == 1:
            return value
        value = _TRUTH.get(value.lower(), value)
    try:
        number = float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        return None
    # "00" or "01" is two tiles run together, not a way to write a number.
    run_together = isinstance(value, str) and value.isdigit()
    return str(int(number)) if number in range(10) and not run_together else None


def counts_up(cells: Sequence[str], least: int = 3, start: str | None = "") -> bool:
    """Whether these are a heading or an index: 0, 1, 2 or 1, 2, 3 or A, B, C.

    With `start` None, they may begin anywhere.
    """
    if len(cells) < least:
        return False
    if all(len(cell) == 1 and cell.isalpha() for cell in cells[:26]):
        letters = "".join(cells[:26]).upper()
        return letters in ascii_uppercase if start is None else ascii_uppercase.startswith(letters)
    if cells[0] not in ("0", "1", *(["2"] if start is None else [])):
        return False
    return all(cell == str(n) for n, cell in enumerate(cells, int(cells[0])))


class CellReader:
    """Turns rows of cells into rows of symbols, working out each distinct cell once."""

    def __init__(
        self, report: Report, locate: Locator, meaning: Callable[[object], str | None] = symbol_for
    ) -> None:
        self._report, self._locate, self._meaning = report, locate, meaning
        self._known: dict[object, str] = {}
        self._widest = 0
        self.rows: list[str] = []

    def add_row(self, cells: Sequence[object]) -> None:
        self._widest = max(self._widest, len(cells))
        # One spare column: a table's rows may all end in a separator.
        self._report.limit_tiles(len(self.rows) + 1, self._widest - 1)
        try:
            self.rows.append("".join(map(self._known.__getitem__, cells)))
        except (KeyError, TypeError):
            self.rows.append("".join(map(self._learn, cells, range(len(cells)))))

    def _learn(self, cell: object, col: int) -> str:
        if isinstance(cell, str) and cell in self._known:
            return self._known[cell]  # A bad cell is told of once, however often it comes.
        symbol = self._meaning(cell)
        if symbol is None:
            message = f"The cell {reprlib.repr(cell)} is not one tile."
            cure = "Put one symbol in each cell, and remove any headings or labels."
            cure += " Write 1 for wall, 0 for floor, S for the start and E for an exit."
            self._report.add("bad-cell", message, cure, self._locate((len(self.rows), col)))
            self._report.stop_if_full()
            symbol = BAD_CELL
        if isinstance(cell, str | int | float):
            self._known[cell] = symbol
        return symbol


def squared(grid: SymbolGrid, report: Report) -> tuple[list[str], int]:
    """The rows, all as wide as the widest, and that width."""
    rows = grid.rows
    widths = set(map(len, rows))
    cols = max(widths, default=0)
    if not cols:
        report.fail_empty()
    report.limit_tiles(len(rows), cols)
    if len(widths) == 1:
        return rows, cols
    if not grid.blank_floor:
        _report_uneven(grid, report)
    return [row.ljust(cols) for row in rows], cols


def _report_uneven(grid: SymbolGrid, report: Report) -> None:
    widths = Counter(map(len, grid.rows))
    usual = max(widths, key=lambda width: (widths[width], width))
    edges = (0, len(grid.rows) - 1) if grid.locate is not on_grid else ()
    found = (
        (
            f"This row has {counted(len(row), 'tile')}; most have {usual:,}.",
            "Make every row the same length."
            + " If this line is no row, put // before it." * (number in edges),
            grid.locate((number, min(len(row), usual))),
        )
        for number, row in enumerate(grid.rows)
        if len(row) != usual
    )
    report.add_each("uneven-row", found, len(grid.rows) - widths[usual])
