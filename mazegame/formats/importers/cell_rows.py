"""Turn the cells of a table, a list or a drawing into rows of symbols, one character to a tile."""

import reprlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from string import ascii_uppercase
from typing import Any

from mazegame.formats.levelfile.grid import Locator
from mazegame.formats.levelfile.symbols import symbol_of_number
from mazegame.formats.problems import Report

BAD_CELL = "\ue000"
"""The symbol that stands in for a cell that has been reported as not being one tile."""
FEWEST_ALIKE = 3
"""It takes this many lines, or cells, that are alike to show a pattern. Two may be chance."""
NEARLY_ALL = 3 / 4
"""What is true of more than this share of a maze's rows or tiles is taken as true of the maze."""
_TRUTH = {"true": 1, "false": 0}


def symbol_for(value: object) -> str | None:
    """Return the one character that a cell stands for, or None. `1.0` and `True` both give `1`."""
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
    # "00" or "01" is two tiles that lack a separator, and not a way to write one number.
    are_two_tiles = isinstance(value, str) and value.isdigit()
    return str(int(number)) if number in range(10) and not are_two_tiles else None


def is_numbering(cells: list[str], least: int = FEWEST_ALIKE, *, any_start: bool = False) -> bool:
    """Return whether at least `least` cells count up, as a heading or an index does.

    They must go 0, 1, 2 or 1, 2, 3 or A, B, C. With `any_start`, they may also begin at 2 or at any
    letter.
    """
    if len(cells) < least:
        return False
    if all(len(cell) == 1 and cell.isalpha() for cell in cells[:26]):
        letters = "".join(cells[:26]).upper()
        return letters in ascii_uppercase if any_start else ascii_uppercase.startswith(letters)
    if cells[0] not in ("0", "1", *(["2"] if any_start else [])):
        return False
    return all(cell == str(n) for n, cell in enumerate(cells, int(cells[0])))


def _long_number(value: Any) -> str | None:
    """Return the symbol for a cell such as -1 or 255.0, or None if it is not such a number."""
    with suppress(TypeError, ValueError, OverflowError):
        if float(value).is_integer() and not str(value).strip().startswith("0"):
            return symbol_of_number(str(int(float(value))))
    return None


class CellRows:
    """Collects rows of cells as rows of symbols, and reports any cell that is not one tile.

    Each distinct cell is worked out only once. `value_of` is applied to it first.
    """

    def __init__(
        self, report: Report, locate: Locator, value_of: Callable[[Any], object] = lambda cell: cell
    ) -> None:
        self._report, self._locate, self._value_of = report, locate, value_of
        self._known: dict[object, str] = {}
        self._widest = 0
        self.rows: list[str] = []

    def add_row(self, cells: Sequence[object]) -> None:
        self._widest = max(self._widest, len(cells))
        # Allow one column more, because a table's rows may all end in a separator.
        self._report.limit_tiles(len(self.rows) + 1, self._widest - 1)
        try:
            self.rows.append("".join(map(self._known.__getitem__, cells)))
        except (KeyError, TypeError):
            self.rows.append("".join(map(self._learn, cells, range(len(cells)))))

    def _learn(self, cell: object, col: int) -> str:
        """Work out the symbol of a cell, and remember it for the next cell like it."""
        if isinstance(cell, str) and cell in self._known:
            return self._known[cell]  # A bad cell is thus reported only the first time.
        value = self._value_of(cell)
        symbol = symbol_for(value) or _long_number(value)
        if symbol is None:
            message = f"The entry {reprlib.repr(cell)} is not a symbol for one tile."
            cure = "Put one symbol in each cell, and remove any headings or labels."
            cure += " Write 1 for wall, 0 for floor, S for the start and E for an exit."
            self._report.add("bad-cell", message, cure, self._locate((len(self.rows), col)))
            self._report.stop_if_full()
            symbol = BAD_CELL
        if isinstance(cell, str | int | float):
            self._known[cell] = symbol
        return symbol
