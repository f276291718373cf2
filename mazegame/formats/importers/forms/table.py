"""A table: cells split by commas, semicolons, tabs or runs of spaces."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, groupby, islice, takewhile

from mazegame.core.grid import MAX_TILES, Position
from mazegame.core.kinds import Kind
from mazegame.formats.importers.cell_rows import CellRows, counts_up, symbol_for
from mazegame.formats.importers.dialects import USUAL
from mazegame.formats.importers.forms.form import Layout
from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.grid import SymbolGrid, traced
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.symbols import Legend
from mazegame.formats.problems import Place, Report

SPACES = " "
_SEP_LINE = re.compile(r"(?i)\s*+sep=([,;\t])\s*+")
_CELL = r"-?\d{1,3}(?:[.,][\deE+-]*+)?|(?i:true|false)"
_WORD_ROW = re.compile(r"\s*+(?:(?:\S|\d\.[\deE+-]*+|True|False)(?:\s++|$))++")


def separator_of(lines: list[str], legend: Legend) -> str:
    """`SPACES` where there is no other."""
    if declared := _SEP_LINE.fullmatch(lines[0]):
        return declared[1]
    filled = list(filter(str.strip, lines))
    for separator in filter("".join(filled).__contains__, ";,\t"):
        # One stray comma in a text grid should be pointed at, not taken for a separator.
        users = sum(separator in line.strip() for line in filled)
        enough = 2 * users > len(filled)
        if separator == "\t":
            # A row with empty cells may have lost its tabs, but then it is a single cell.
            texts = map(str.strip, filled)
            are_cells = all("\t" in it or len(it) < 3 or re.fullmatch(_CELL, it) for it in texts)
            enough = bool(users and are_cells) or (enough and "\t" in filled[0].strip())
        if enough and separator not in legend:
            return separator
    return SPACES


def _matches(lines: list[str], legend: Legend) -> bool:
    if separator_of(lines, legend) != SPACES:
        return True
    return " " not in legend and _is_spaced_out([*filter(str.strip, lines)])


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
        return is_even and all(
            len(cell) == 1 or cell.lstrip("-").isdigit() for row in rows for cell in row
        )
    has_zero = any("0" in line or "False" in line for line in lines)
    has_dots = len(lines) > 1 and any("." in line for line in lines)
    widths = {len(line.split()) for line in lines}
    return max(widths) > 1 and (has_zero or (has_dots and len(widths) == 1))


def _with_rows_of_tabs(body: Block, lines: Sequence[str], empty_row: str) -> Block:
    """A first or last row of empty cells looks like a blank line around the grid, but is not."""

    def is_row(number: int) -> bool:
        return empty_row in lines[number - 1] and lines[number - 1].isspace()

    above = [*takewhile(is_row, range(body.numbers[0] - 1, 0, -1))]
    below = takewhile(is_row, range(body.numbers[-1] + 1, len(lines) + 1))
    numbers = [*reversed(above), *body.numbers, *below]
    return Block([lines[number - 1] for number in numbers], numbers)


def _stray_empty_lines(lines: list[str]) -> list[int]:
    """A row of floor would have its separators. But parts of one height may be two tables."""
    if all(map(str.strip, lines)):
        return []
    heights = {len([*part]) for is_row, part in groupby(map(bool, map(str.strip, lines))) if is_row}
    return [n for n, line in enumerate(lines) if not line.strip()] if len(heights) > 1 else []


class TextTable:
    def __init__(self, body: Block, separator: str, report: Report) -> None:
        if _SEP_LINE.fullmatch(body.lines[0]):
            body = Block(body.lines[1:], body.numbers[1:])
        if not body.lines:
            report.fail_empty()
        tab_rows = body.lines if separator == "\t" else []
        tabs = max((line.rstrip().count("\t") for line in tab_rows), default=0)
        if tabs:
            body = _with_rows_of_tabs(body, report.lines, "\t" * tabs)
        self.stray = _stray_empty_lines(body.lines) if separator in ",;" else []
        self._body = body.without(self.stray).without_gaps(report, tabs)
        self._separator, self._report = separator, report
        self.height = len(self._body.lines)

    def __iter__(self) -> Iterator[list[str]]:
        for row, line in enumerate(self._body.lines):
            if len(line) > 2 * MAX_TILES:
                self._report.limit_tiles(1, line.count(self._separator))
            yield self._cells(row, line)

    def _cells(self, row: int, line: str) -> list[str]:
        if self._separator == SPACES:
            return line.split()
        if '"' not in line and " " not in line:
            return line.split(self._separator)
        try:
            return next(csv.reader([line], delimiter=self._separator, skipinitialspace=True))
        except csv.Error as error:
            message = f"This row cannot be split into cells: {error}."
            cure = "Put one symbol in each cell."
            self._report.fail("bad-cell", message, cure, self._body.place(row, 0))

    def locate(self, position: Position) -> Place:
        row, col = position
        line, separator = self._body.lines[row], self._separator
        cell = f'(?:^|(?<={separator})) *+("[^"]*+"|[^{separator}]*+)'
        cells = re.finditer(r"(\S+)" if separator == SPACES else cell, line)
        match = next(islice(cells, col, None), None)
        return self._body.place(row, match.start(1) if match else len(line), position)


def _read(block: Block, header: Header) -> SymbolGrid:
    report = header.report
    table = TextTable(block, separator_of(block.lines, header.legend), report)
    heading, index = _heading_and_index(table)
    parts = {"a heading row": heading, "an index column": index, "empty lines": table.stray}
    notes = [f"passed over {part}" for part, is_there in parts.items() if is_there]
    locate = traced(table.locate, lambda row, col: (row + heading, col + index))
    cell_rows = CellRows(report, locate, _with_decimal_point)
    for cells in islice(table, heading, None):
        cell_rows.add_row(cells[index:] if index else cells)
        report.limit_tiles(table.height - heading, len(cell_rows.rows[-1].strip()))
    rows = cell_rows.rows
    filled = [n for n, row in enumerate(rows) if row.strip()]
    if not filled:
        return SymbolGrid("table", [])
    right = max(len(row.rstrip()) for row in rows)
    margin = min(len(row) - len(row.lstrip()) for row in rows if row.strip())
    if margin or len(rows) > filled[-1] + 1 - filled[0]:
        inside = [row[margin:right] for row in rows[filled[0] : filled[-1] + 1]]
        if (margin and filled[0]) or not _may_be_floor(inside):
            rows, locate = inside, traced(locate, lambda row, col: (row + filled[0], col + margin))
            notes.append("passed over empty outer rows or columns")
        else:
            notes.append("empty outer rows or columns are floor")
    rows = [row[:right] for row in rows]
    has_blanks, has_zeros = (any(symbol in row for row in rows) for symbol in " 0")
    if has_blanks and has_zeros:
        notes.append("empty cells are floor, as 0 is")
    return SymbolGrid("table", rows, locate, has_blanks and not has_zeros, tuple(notes))


def _may_be_floor(rows: list[str]) -> bool:
    """Whether empty cells round these rows can be meant: they are its floor, and it has no wall."""
    if not any(" " in row.strip() for row in rows) and any("0" in r or "." in r for r in rows):
        return False
    width = max(map(len, rows))
    sides = "".join(row[:1] + row.ljust(width)[-1] for row in rows[1:-1])
    rim = rows[0].ljust(width) + rows[-1].ljust(width) + sides
    wall = max(set(rim) - {" "}, key=rim.count)
    return min(len(rows), width) < 3 or 3 * rim.count(wall) < 2 * len(rim)


def _with_decimal_point(cell: str) -> str:
    # Where a semicolon splits the cells, numbers have a decimal comma.
    return cell.replace(",", ".") if len(cell.strip()) > 1 else cell


def _heading_and_index(table: Iterable[list[str]]) -> tuple[int, int]:
    """How many rows end with the heading, and how many columns with the index; 0 for none."""
    filled = dropwhile(lambda row: not "".join(row[1]).strip(), enumerate(table))
    numbered = list(islice(filled, 5))
    if len(numbered) < 2:
        return 0, 0
    top, rows = numbered[0][0], [_texts(row) for _, row in numbered]
    left = min(next(n for n, cell in enumerate(row) if cell) for row in rows if row)
    heading, index = _labels([row[left:] for row in rows])
    if index:  # It must count all the way down.
        body = islice(table, top + 1 if heading else top, None)
        index = counts_up([cell for row in body for cell in _texts(row[left : left + 1])], 2)
    return top + 1 if heading else 0, left + 1 if index else 0


def _texts(row: list[str]) -> list[str]:
    """Without the empty cells at the end, and with 1.0 as 1."""
    cells = [cell.strip() for cell in row[:300]]
    while cells and not cells[-1]:
        cells.pop()
    return [
        cell if len(cell) < 3 else symbol_for(cell) or cell.removesuffix(".0") for cell in cells
    ]


def _labels(rows: list[list[str]]) -> tuple[bool, bool]:
    first, *rest = rows
    column = [row[0] if row else "" for row in rest]
    if len(first[0]) != 1 and counts_up(first[1:], 2) and counts_up(column, 2):
        return True, True
    if counts_up(first) and not _are_tiles(first, rest):
        return True, len(first) < len(rest[0]) and counts_up(column, 2)
    column = [first[0], *column]
    return False, counts_up(column) and not _are_tiles(column, [row[1:] for row in rows])


def _are_tiles(cells: list[str], others: list[list[str]]) -> bool:
    """0, 1, 2 is also floor, wall and start, as it must be in a maze that has no other start."""
    marks = {USUAL.get(cell.upper()) for row in others for cell in row}
    has_exit = Kind.EXIT in marks or "3" in cells
    return len(cells) == 3 and "2" in cells and has_exit and Kind.START not in marks


LAYOUT = Layout(_matches, _read)
