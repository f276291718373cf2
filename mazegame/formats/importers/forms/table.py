"""Read a table whose cells are separated by commas, semicolons, tabs or spaces.

A spreadsheet or pandas may add a heading row, an index column and empty margins. These are
recognised and left out, and the user is told.
"""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, dropwhile, groupby, islice, takewhile

from mazegame.core.grid import MAX_TILES, Position
from mazegame.core.kinds import Kind
from mazegame.formats.importers.cell_rows import FEWEST_ALIKE, CellRows, is_numbering, symbol_for
from mazegame.formats.importers.dialects import USUAL
from mazegame.formats.importers.find_rows import SURE_COUNT, is_ruler
from mazegame.formats.levelfile.grid import GLANCE_COLUMNS, Block, SymbolGrid, derived_locator
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.symbols import Legend, indent_of
from mazegame.formats.problems import Place, Report

SPACES = " "
_SEP_LINE = re.compile(r"(?i)\s*+sep=([,;\t])\s*+")
"""Matches the first line by which a CSV file tells Excel its separator, such as `sep=;`."""
_ONE_CELL = re.compile(r".{1,2}|-?\d{1,3}(?:[.,][\deE+-]*+)?|(?i:true|false)")
"""Matches a text that could be a single cell of a table."""
_SAMPLED_ROWS = 9
"""This many first rows must be equally long for numbers such as 255 to be read as a table."""
_HEADING_ROWS = 5
"""A table's heading row and index column are recognised from this many first rows."""
_WALLED_EDGE = 2 / 3
"""A table has an outer wall if at least this share of the cells on its edge hold one symbol."""
_SPACED_ROW = re.compile(r"\s*+(?:(?:\S|\d\.[\deE+-]*+|True|False)(?:\s++|$))++")


def separator_of(lines: list[str], legend: Legend) -> str:
    """Return the character that separates the cells of these lines, or `SPACES` if none does."""
    if declared := _SEP_LINE.fullmatch(lines[0]):
        return declared[1]
    filled = list(filter(str.strip, lines))
    for separator in filter("".join(filled).__contains__, ";,\t"):
        # One stray comma in a text grid should be reported, and not taken for a separator.
        lines_with_it = sum(separator in line.strip() for line in filled)
        enough = 2 * lines_with_it > len(filled)
        if separator == "\t":
            # A row may lose the tabs of its empty cells, but what is left is then a single cell.
            # A longer line without a tab shows that this is a text grid with a stray tab.
            are_cells = all("\t" in it or _ONE_CELL.fullmatch(it) for it in map(str.strip, filled))
            enough = bool(lines_with_it and are_cells) or (enough and "\t" in filled[0].strip())
        if enough and separator not in legend:
            return separator
    return SPACES


def is_table(lines: list[str], legend: Legend) -> bool:
    if separator_of(lines, legend) != SPACES:
        return True
    return " " not in legend and _is_spaced_out([*filter(str.strip, lines)])


def _is_spaced_out(lines: list[str]) -> bool:
    """Return whether lines are a table whose cells are separated by spaces.

    The floor must have a symbol of its own, or the spaces could be the floor.
    """
    if " " not in lines[-1].strip() and len(lines[-1].strip()) > 1:
        return False
    if len(lines) >= FEWEST_ALIKE and is_ruler(lines[0]):
        lines = lines[1:]
    if is_numbering([line.split(None, 1)[0] for line in lines[:SURE_COUNT]]):
        return any("0" in line.split()[1:] or "." in line for line in lines)
    if not all(map(_SPACED_ROW.fullmatch, lines)):
        if any(re.match(r"\s*+\d\.\d\S*+ ++\d\.\d", line) for line in lines[:2]):
            return True
        # The lines may still be a table of numbers such as -1 or 255.
        rows = [line.split() for line in lines[:_SAMPLED_ROWS]]
        is_even = len(set(map(len, rows))) == 1 < len(rows) and len(rows[0]) >= FEWEST_ALIKE
        return is_even and all(len(it) == 1 or it.lstrip("-").isdigit() for it in chain(*rows))
    has_zero = any("0" in line or "False" in line for line in lines)
    has_dots = len(lines) > 1 and any("." in line for line in lines)
    widths = {len(line.split()) for line in lines}
    return max(widths) > 1 and (has_zero or (has_dots and len(widths) == 1))


def _with_rows_of_tabs(body: Block, lines: Sequence[str], empty_row: str) -> Block:
    """Return a table with the rows of empty cells that lie just above and below it.

    Such rows are nothing but tabs, so they were trimmed off earlier as if they were empty lines.
    """

    def is_row(number: int) -> bool:
        return empty_row in lines[number - 1] and lines[number - 1].isspace()

    above = [*takewhile(is_row, range(body.numbers[0] - 1, 0, -1))]
    below = takewhile(is_row, range(body.numbers[-1] + 1, len(lines) + 1))
    numbers = [*reversed(above), *body.numbers, *below]
    return Block([lines[number - 1] for number in numbers], numbers)


def _stray_empty_lines(lines: list[str]) -> list[int]:
    """Return the rows of the empty lines among a table's rows that can be passed over.

    None can if they split it into parts of equal height, because those may be two tables.
    """
    if all(map(str.strip, lines)):
        return []
    heights = {len([*part]) for is_row, part in groupby(map(bool, map(str.strip, lines))) if is_row}
    return [n for n, line in enumerate(lines) if not line.strip()] if len(heights) > 1 else []


class TextTable:
    """The cells of a table in a text. Iterating over it gives each row as a list of strings."""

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
        self._body = body.without(self.stray).without_empty_lines(report, tabs)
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
        """Return the place in the file of the cell at a row and column."""
        row, col = position
        line, separator = self._body.lines[row], self._separator
        cell = f'(?:^|(?<={separator})) *+("[^"]*+"|[^{separator}]*+)'
        cells = re.finditer(r"(\S+)" if separator == SPACES else cell, line)
        match = next(islice(cells, col, None), None)
        return self._body.place(row, match.start(1) if match else len(line), position)


def read_table(block: Block, header: Header) -> SymbolGrid:
    """Return the tiles of a table, without its heading, its index and its empty margins."""
    report = header.report
    table = TextTable(block, separator_of(block.lines, header.legend), report)
    heading, index = _size_of_heading_and_index(table)
    parts = {"a heading row": heading, "an index column": index, "empty lines": table.stray}
    notes = [f"passed over {part}" for part, is_there in parts.items() if is_there]
    locate = derived_locator(table.locate, lambda row, col: (row + heading, col + index))
    cell_rows = CellRows(report, locate, _with_decimal_point)
    for cells in islice(table, heading, None):
        cell_rows.add_row(cells[index:] if index else cells)
        report.limit_tiles(table.height - heading, len(cell_rows.rows[-1].strip()))
    rows = cell_rows.rows
    filled = [n for n, row in enumerate(rows) if row.strip()]
    if not filled:
        return SymbolGrid("table", [])
    right = max(len(row.rstrip()) for row in rows)
    margin = min(indent_of(row) for row in rows if row.strip())
    if margin or len(rows) > filled[-1] + 1 - filled[0]:
        inside = [row[margin:right] for row in rows[filled[0] : filled[-1] + 1]]
        if (margin and filled[0]) or not _may_be_floor(inside):
            rows = inside
            locate = derived_locator(locate, lambda row, col: (row + filled[0], col + margin))
            notes.append("passed over empty outer rows or columns")
        else:
            notes.append("empty outer rows or columns are floor")
    rows = [row[:right] for row in rows]
    has_blanks, has_zeros = (any(symbol in row for row in rows) for symbol in " 0")
    if has_blanks and has_zeros:
        notes.append("empty cells are floor, as 0 is")
    return SymbolGrid("table", rows, locate, has_blanks and not has_zeros, tuple(notes))


def _may_be_floor(rows: list[str]) -> bool:
    """Return whether the empty cells round these rows could be meant as floor.

    They could if empty cells are the floor inside too, and no outer wall shuts them out.
    """
    if not any(" " in row.strip() for row in rows) and any("0" in r or "." in r for r in rows):
        return False
    width = max(map(len, rows))
    sides = "".join(row[:1] + row.ljust(width)[-1] for row in rows[1:-1])
    edge = rows[0].ljust(width) + rows[-1].ljust(width) + sides
    wall = max(set(edge) - {" "}, key=edge.count)
    return min(len(rows), width) < 3 or edge.count(wall) < _WALLED_EDGE * len(edge)


def _with_decimal_point(cell: str) -> str:
    """Return a cell with `1,0` written as `1.0`. Tables split by semicolons have decimal commas."""
    return cell.replace(",", ".") if len(cell.strip()) > 1 else cell


def _size_of_heading_and_index(table: Iterable[list[str]]) -> tuple[int, int]:
    """Return how many rows to skip for a table's heading, and how many columns for its index."""
    filled = dropwhile(lambda row: not "".join(row[1]).strip(), enumerate(table))
    numbered = list(islice(filled, _HEADING_ROWS))
    if len(numbered) < 2:
        return 0, 0
    top, rows = numbered[0][0], [_cell_texts(row) for _, row in numbered]
    left = min(next(n for n, cell in enumerate(row) if cell) for row in rows if row)
    heading, index = _has_heading_and_index([row[left:] for row in rows])
    if index:  # Only the first rows were looked at so far, but an index must count to the last.
        body = islice(table, top + 1 if heading else top, None)
        column = [cell for row in body for cell in _cell_texts(row[left : left + 1])]
        index = is_numbering(column, 2)
    return top + 1 if heading else 0, left + 1 if index else 0


def _cell_texts(row: list[str]) -> list[str]:
    """Return a row's cells stripped, with `1.0` as `1`, and without the empty ones at its end."""
    cells = [cell.strip() for cell in row[:GLANCE_COLUMNS]]
    while cells and not cells[-1]:
        cells.pop()
    return [it if len(it) < 3 else symbol_for(it) or it.removesuffix(".0") for it in cells]


def _has_heading_and_index(rows: list[list[str]]) -> tuple[bool, bool]:
    """Return whether the first row is a heading, and whether the first column is an index."""
    first, *rest = rows
    column = [row[0] if row else "" for row in rest]
    if len(first[0]) != 1 and is_numbering(first[1:], 2) and is_numbering(column, 2):
        return True, True
    if is_numbering(first) and not _are_tiles(first, rest):
        return True, len(first) < len(rest[0]) and is_numbering(column, 2)
    column = [first[0], *column]
    return False, is_numbering(column) and not _are_tiles(column, [row[1:] for row in rows])


def _are_tiles(cells: list[str], others: list[list[str]]) -> bool:
    """Return whether cells that count 0, 1, 2 are really the tiles floor, wall and start.

    They are if the rest of the maze has an exit but no start.
    """
    kinds = {USUAL.get(cell.upper()) for row in others for cell in row}
    has_exit = Kind.EXIT in kinds or "3" in cells
    return len(cells) == 3 and "2" in cells and has_exit and Kind.START not in kinds
