"""A table: cells split by commas, semicolons, tabs or runs of spaces."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from mazegame.core.grid import MAX_TILES, Position
from mazegame.formats.problems import Place, Report
from mazegame.formats.readers.text_grid import without_gaps
from mazegame.formats.symbol_grid import Block, CellReader, SymbolGrid, symbol_for
from mazegame.formats.symbols import Legend

SPACES = " "
_SEP_LINE = re.compile(r"(?i)\s*sep=([,;\t])\s*")
_WORD_ROW = re.compile(r"\s*+(?:(?:\S|\d\.\d[\deE+-]*+)(?:\s++|$))++")


def separator_of(lines: list[str], legend: Legend) -> str | None:
    """The separator of a table, or None if these lines are not one."""
    if declared := _SEP_LINE.fullmatch(lines[0]):
        return declared[1]
    filled = list(filter(str.strip, lines))
    for separator in filter("".join(filled).__contains__, ";,\t"):
        # One stray comma in a text grid should be pointed at, not taken for a separator.
        users = sum(separator in line.strip() for line in filled)
        enough = 2 * users > len(filled) or (separator == "\t" and users)
        if enough and separator not in legend:
            return separator
    return SPACES if _is_spaced_out(filled) and " " not in legend else None


def _is_spaced_out(lines: list[str]) -> bool:
    """Lone symbols among spaces, where floor has a symbol of its own and so needs no space."""
    if not all(map(_WORD_ROW.fullmatch, lines)):
        return False
    has_zero = any("0" in line for line in lines)
    has_dots = len(lines) > 1 and any("." in line for line in lines)
    widths = {len(line.split()) for line in lines}
    return max(widths) > 1 and (has_zero or (has_dots and len(widths) == 1))


def _with_rows_of_tabs(body: Block, lines: Sequence[str], empty_row: str) -> Block:
    """A first or last row of empty cells looks like a blank line around the grid, but is not."""

    def rows(numbers: range) -> list[int]:
        return list(
            takewhile(lambda n: empty_row in lines[n - 1] and lines[n - 1].isspace(), numbers)
        )

    above = rows(range(body.numbers[0] - 1, 0, -1))
    below = rows(range(body.numbers[-1] + 1, len(lines) + 1))
    numbers = [*reversed(above), *body.numbers, *below]
    return Block([lines[number - 1] for number in numbers], numbers)


class Table:
    def __init__(self, body: Block, separator: str, report: Report) -> None:
        if _SEP_LINE.fullmatch(body.lines[0]):
            body = Block(body.lines[1:], body.numbers[1:])
        tab_rows = body.lines if separator == "\t" else []
        tabs = max((line.rstrip().count("\t") for line in tab_rows), default=0)
        if tabs:
            body = _with_rows_of_tabs(body, report.lines, "\t" * tabs)
        self._body = without_gaps(body, report, tabs)
        self._separator, self._report = separator, report
        self.height = len(self._body.lines)

    def __iter__(self) -> Iterator[list[str]]:
        for row, line in enumerate(self._body.lines):
            if len(line) > 2 * MAX_TILES:
                self._report.limit_tiles(1, line.count(self._separator))
            if self._separator == SPACES:
                yield line.split()
                continue
            try:
                yield next(csv.reader([line], delimiter=self._separator, skipinitialspace=True))
            except csv.Error as error:
                message = f"This row cannot be split into cells: {error}."
                cure = "Put one symbol in each cell."
                self._report.fail("bad-cell", message, cure, self._body.place(row, 0))

    def locate(self, position: Position) -> Place:
        row, col = position
        line, separator = self._body.lines[row], self._separator
        cell = (
            r"\S+" if separator == SPACES else f'(?:^|(?<={separator})) *("[^"]*"|[^{separator}]*)'
        )
        match = next((m for n, m in enumerate(re.finditer(cell, line)) if n == col), None)
        offset = match.start(match.lastindex or 0) if match else len(line)
        return self._body.place(row, offset, position)


def read_table(body: Block, separator: str, report: Report) -> SymbolGrid:
    table = Table(body, separator, report)
    reader = CellReader(report, table.locate, _cell_symbol)
    for cells in table:
        reader.add_row(cells)
        report.limit_tiles(table.height, len(reader.rows[-1].strip()))
    rows = reader.rows
    filled = [n for n, row in enumerate(rows) if row.strip()]
    if not filled:
        return SymbolGrid("table", [])
    blank_floor = any(" " in rows[n].strip() for n in filled)
    top = left = 0
    if not blank_floor and any("0" in row or "." in row for row in rows):
        # Floor is spelt out, so wholly empty rows and columns around the maze are a margin.
        top, rows = filled[0], rows[filled[0] : filled[-1] + 1]
        left = min(len(row) - len(row.lstrip()) for row in rows if row.strip())
    right = max(len(row.rstrip()) for row in rows)
    rows = [row[left:right] for row in rows]

    def locate(position: Position) -> Place:
        return table.locate((position[0] + top, position[1] + left))._replace(position=position)

    return SymbolGrid("table", rows, locate, any(" " in row for row in rows))


def _cell_symbol(cell: object) -> str | None:
    # Where a semicolon splits the cells, numbers have a decimal comma.
    return symbol_for(cell) or symbol_for(str(cell).replace(",", "."))
