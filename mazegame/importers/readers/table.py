"""A table: cells split by commas, semicolons, tabs or runs of spaces."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, takewhile

from mazegame.core.grid import MAX_TILES, Position
from mazegame.importers.block import Block
from mazegame.importers.readers.labels import labels_of
from mazegame.importers.symbol_grid import CellReader, SymbolGrid, counts_up, symbol_for
from mazegame.levelfile.problems import Place, Report
from mazegame.levelfile.symbols import Legend

SPACES = " "
_SEP_LINE = re.compile(r"(?i)\s*+sep=([,;\t])\s*+")
_WORD_ROW = re.compile(r"\s*+(?:(?:\S|\d\.[\deE+-]*+|True|False)(?:\s++|$))++")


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
    if " " not in lines[-1].strip() and len(lines[-1].strip()) > 1:
        return False
    if len(lines) > 2 and counts_up(lines[0].split(None, 9)[:9]):
        lines = lines[1:]
    if counts_up([line.split(None, 1)[0] for line in lines[:4]]):
        return any("0" in line.split()[1:] or "." in line for line in lines)
    if not all(map(_WORD_ROW.fullmatch, lines)):
        if any(re.match(r"\s*+\d\.\d\S*+ ++\d\.\d", line) for line in lines[:2]):
            return True
        # Such as -1 or 255, which as a text grid would be several tiles each.
        rows = [line.split() for line in lines[:9]]
        is_even = len(set(map(len, rows))) == 1 < len(rows) and len(rows[0]) > 2
        return is_even and all(cell.lstrip("-").isdigit() for row in rows for cell in row)
    has_zero = any("0" in line or "False" in line for line in lines)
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


def _stray_empty_lines(lines: list[str]) -> list[int]:
    """A row of floor would have its separators. But parts of one height may be two tables."""
    if all(map(str.strip, lines)):
        return []
    heights = {len([*part]) for is_row, part in groupby(map(bool, map(str.strip, lines))) if is_row}
    return [n for n, line in enumerate(lines) if not line.strip()] if len(heights) > 1 else []


class Table:
    def __init__(self, body: Block, separator: str, report: Report) -> None:
        if _SEP_LINE.fullmatch(body.lines[0]):
            body = Block(body.lines[1:], body.numbers[1:])
        if not body.lines:
            report.fail_empty()
        tab_rows = body.lines if separator == "\t" else []
        tabs = max((line.rstrip().count("\t") for line in tab_rows), default=0)
        if tabs:
            body = _with_rows_of_tabs(body, report.lines, "\t" * tabs)
        stray = _stray_empty_lines(body.lines) if separator in ",;" else []
        self.notes = ["passed over empty lines"] * bool(stray)
        self._body = (body.without(stray) if stray else body).without_gaps(report, tabs)
        self._separator, self._report = separator, report
        self.height = len(self._body.lines)

    def __iter__(self) -> Iterator[list[str]]:
        for row, line in enumerate(self._body.lines):
            if len(line) > 2 * MAX_TILES:
                self._report.limit_tiles(1, line.count(self._separator))
            if self._separator == SPACES:
                yield line.split()
                continue
            if '"' not in line and " " not in line:
                yield line.split(self._separator)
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
            r"\S+"
            if separator == SPACES
            else f'(?:^|(?<={separator})) *+("[^"]*+"|[^{separator}]*+)'
        )
        match = next((m for n, m in enumerate(re.finditer(cell, line)) if n == col), None)
        offset = match.start(match.lastindex or 0) if match else len(line)
        return self._body.place(row, offset, position)


def read_table(block: Block, _: Legend, report: Report, separator: str) -> SymbolGrid:
    table = Table(block, separator, report)
    heading, index = labels_of(table)
    notes = ["passed over a heading row"] * bool(heading)
    notes += ["passed over an index column"] * bool(index)
    notes += table.notes
    top, left = heading, index

    def locate(position: Position) -> Place:
        return table.locate((position[0] + top, position[1] + left))._replace(position=position)

    reader = CellReader(report, locate, _cell_symbol)
    for cells in islice(table, heading, None):
        reader.add_row(cells[index:] if index else cells)
        report.limit_tiles(table.height - heading, len(reader.rows[-1].strip()))
    rows = reader.rows
    filled = [n for n, row in enumerate(rows) if row.strip()]
    if not filled:
        return SymbolGrid("table", [])
    right = max(len(row.rstrip()) for row in rows)
    margin = min(len(row) - len(row.lstrip()) for row in rows if row.strip())
    if margin or len(rows) > filled[-1] + 1 - filled[0]:
        inside = [row[margin:right] for row in rows[filled[0] : filled[-1] + 1]]
        if (margin and filled[0]) or not _may_be_floor(inside):
            rows, top, left = inside, top + filled[0], left + margin
            notes.append("passed over empty outer rows or columns")
        else:
            notes.append("empty outer rows or columns are floor")
    rows = [row[:right] for row in rows]
    has_blanks = any(" " in row for row in rows)
    if has_blanks and any("0" in row for row in rows):
        notes.append("empty cells are floor, as 0 is")
    return SymbolGrid("table", rows, locate, has_blanks, tuple(notes))


def _may_be_floor(rows: list[str]) -> bool:
    """Whether empty cells round these rows can be meant: they are its floor, and it has no wall."""
    if not any(" " in row.strip() for row in rows) and any("0" in r or "." in r for r in rows):
        return False
    width = max(map(len, rows))
    sides = "".join(row[:1] + row.ljust(width)[-1] for row in rows[1:-1])
    rim = rows[0].ljust(width) + rows[-1].ljust(width) + sides
    wall = max(set(rim) - {" "}, key=rim.count)
    return min(len(rows), width) < 3 or 3 * rim.count(wall) < 2 * len(rim)


def _cell_symbol(cell: object) -> str | None:
    # Where a semicolon splits the cells, numbers have a decimal comma.
    return symbol_for(cell) or symbol_for(str(cell).replace(",", "."))
