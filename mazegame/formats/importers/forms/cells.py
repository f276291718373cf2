"""Cells with walls between them, and the files that have a line for each cell or row.

H x W cells become (2H+1) x (2W+1) tiles.
"""

import re
from collections.abc import Callable
from itertools import compress, groupby, product

from mazegame.core.grid import DIRECTION_NAMES, HEADINGS, Position
from mazegame.formats.importers.cell_rows import symbol_for
from mazegame.formats.importers.forms.form import TextForm, glance
from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.grid import SymbolGrid
from mazegame.formats.levelfile.header import Header
from mazegame.formats.problems import NOWHERE, Place, Report

_UNSAID, _FLOOR, _WALL = b"\0.#"
_PYAMAZE_CELL = re.compile(r"\(([1-9][0-9]{0,7}), *+([1-9][0-9]{0,7})\)")
_COLUMNS = ["CELL", "E", "W", "N", "S"]
_MMS_CELL = re.compile(r"\s*+([0-9]{1,7})\s++([0-9]{1,7})" + r"\s++([01])" * 4 + r"\s*+")
_WALLS = {f"{n:X}": "".join(compress("NESW", (n & 1, n & 2, n & 4, n & 8))) for n in range(16)}
_POSITION = re.compile(r"[^\d,]{0,12}+(\d{1,8}) *+, *+(\d{1,8})[\s)]*+")
_ROUTE = re.compile(r"\s*+[NESW]++\s*+")


class WalledCells:
    """Each cell says where its own walls are, and neighbours must agree."""

    def __init__(self, rows: int, cols: int, report: Report) -> None:
        report.limit_tiles(2 * rows + 1, 2 * cols + 1)
        self.rows, self.cols, self._report = rows, cols, report
        self._stride = stride = 2 * cols + 1
        self._tiles = bytearray(stride * (2 * rows + 1))
        self._offsets = {side: down * stride + right for side, (down, right) in HEADINGS.items()}
        self._count = 0

    def add(self, cell: Position, walls: str, place: Place) -> None:
        """`walls` holds any of N, E, S and W."""
        tiles, at = self._tiles, self._tile(cell)
        if tiles[at] != _UNSAID:
            self._report.fail("bad-cells", "This cell is given twice.", "Keep one.", place)
        tiles[at] = _FLOOR
        self._count += 1
        for side, offset in self._offsets.items():
            tile = _WALL if side in walls else _FLOOR
            if tiles[at + offset] not in (_UNSAID, tile):
                way = DIRECTION_NAMES[side].lower()
                message = f"This cell and the one to its {way} disagree on the wall between them."
                cure = "Give it in both or in neither, or save the maze as a drawing."
                self._report.fail("bad-cells", message, cure, place)
            tiles[at + offset] = tile

    def mark(self, cell: Position, symbol: str, place: Place = NOWHERE) -> None:
        if cell[0] >= self.rows or cell[1] >= self.cols:
            cure = f"Give x,y from 0,0 to {self.cols - 1},{self.rows - 1}."
            self._report.fail("bad-cells", "This cell is outside the maze.", cure, place)
        self._tiles[self._tile(cell)] = ord(symbol)

    def grid(self, form: str, last: Place) -> SymbolGrid:
        if (count := self._count) < self.rows * self.cols:
            message = (
                f"{self.rows:,} rows of {self.cols:,} cells are named, but {count:,} are given."
            )
            self._report.fail("bad-cells", message, "Give every cell.", last)
        text, stride = self._tiles.replace(b"\0", b"#").decode(), self._stride
        rows = [text[first : first + stride] for first in range(0, len(text), stride)]
        return SymbolGrid(form, rows, can_be_marked=False)

    def _tile(self, cell: Position) -> int:
        return (2 * cell[0] + 1) * self._stride + 2 * cell[1] + 1


def _fields(line: str) -> list[str]:
    fields = re.split("[,;\t]", _PYAMAZE_CELL.sub("cell", line[:400]).upper())
    return [field.strip(' "') for field in fields]


def _is_heading(line: str) -> bool:
    return set(_COLUMNS) <= set(_fields(line)) and not _PYAMAZE_CELL.search(line)


def _is_cell(line: str) -> bool:
    fields = _fields(line)
    return len(fields) > 4 and fields.count("CELL") == 1 and bool(_PYAMAZE_CELL.search(line))


def _find_pyamaze(lines: list[str]) -> range:
    """The CSV of pyamaze: `"(row, col)",E,W,N,S`, counted from 1, where 1 is open."""
    first = next((n for n, line in enumerate(lines[:200]) if _is_cell(line)), None)
    if first is None:
        return range(0)
    heading = next((n for n in range(first) if _is_heading(lines[n])), None)
    if heading is None and not {*_fields(lines[first])[1:]} <= {"0", "1"}:
        return range(0)
    last = next(n for n in reversed(range(len(lines))) if _is_cell(lines[n]))
    return range(first if heading is None else heading, last + 1)


def _read_pyamaze(block: Block, report: Report) -> SymbolGrid:
    report.limit_tiles(2, len(block.lines))
    has_heading = _is_heading(block.lines[0])
    columns = _fields(block.lines[0]) if has_heading else _COLUMNS
    found = []
    for row, line in enumerate(block.lines):
        if not line.strip(" ,;\t") or (has_heading and row == 0):
            continue
        fields = dict(zip(columns, _fields(line), strict=False))
        ways = {side: symbol_for(fields.get(side)) for side in "NESW"}
        if not (cell := _PYAMAZE_CELL.search(line)) or not {*ways.values()} <= {"0", "1"}:
            cure = 'Write it like "(2, 1)",1,0,1,0'
            report.fail("bad-cells", "This line is not a cell.", cure, block.place(row, 0))
        walls = "".join(side for side, is_open in ways.items() if is_open == "0")
        found.append((int(cell[1]), int(cell[2]), walls, row))
    cells = WalledCells(max(cell[0] for cell in found), max(cell[1] for cell in found), report)
    for down, across, walls, row in found:
        cells.add((down - 1, across - 1), walls, block.place(row, 0))
    cells.mark((0, 0), "E")
    cells.mark((cells.rows - 1, cells.cols - 1), "S")
    return cells.grid("pyamaze cells", block.place(found[-1][3], 0))


def _mms_cells(lines: list[str]) -> dict[int, list[int]]:
    matches = enumerate(map(_MMS_CELL.fullmatch, lines))
    return {n: [*map(int, match.groups())] for n, match in matches if match}


def _find_mms(lines: list[str]) -> range:
    """The `.num` of mms: `X Y N E S W` from 0 at the bottom left, where 1 is wall.

    Unlike a table six tiles wide, it names nearly every cell of a rectangle, once.
    """
    found = _mms_cells(lines)
    named = {(x, y) for x, y, *_ in found.values()}
    if len(named) < 4 or 10 * len(named) < 9 * len(found):
        return range(0)
    width, height = (max(axis) + 1 for axis in zip(*named, strict=True))
    is_full = 4 * len(named) > 3 * width * height
    is_walled = all((x or west) and (y or south) for x, y, _, _, south, west in found.values())
    is_cells = height > 4 or (is_full and (is_walled or len(named) > 6))
    return range(min(found), max(found) + 1) if is_cells else range(0)


def _read_mms(block: Block, report: Report) -> SymbolGrid:
    found = _mms_cells(block.lines)
    rows, cols = (max(cell[axis] for cell in found.values()) + 1 for axis in (1, 0))
    cells = WalledCells(rows, cols, report)
    for row, line in enumerate(block.lines):
        if row in found:
            x, y, *walls = found[row]
            cells.add((rows - 1 - y, x), "".join(compress("NESW", walls)), block.place(row, 0))
        elif line.strip():
            cure = "Write it like 0 1 0 1 0 1"
            report.fail("bad-cells", "This line is not a cell.", cure, block.place(row, 0))
    for cell in product({(rows - 1) // 2, rows // 2}, {(cols - 1) // 2, cols // 2}):
        cells.mark(cell, "E")
    cells.mark((rows - 1, 0), "S")
    return cells.grid("mms cells", block.place(max(found), 0))


def _is_hex_row(line: str) -> bool:
    """Loosely, so that a row with a slip is kept and told of."""
    text = line.strip().upper()[:400]
    is_one_word = " " not in text and "," not in text
    return is_one_word and 2 * sum(map(_WALLS.__contains__, text)) > len(text) > 1


def _find_hex(lines: list[str]) -> range:
    """A digit a cell, whose bits 1, 2, 4 and 8 are walls N, E, S and W; then two `x,y` lines."""
    runs = [
        [*run] for ours, run in groupby(range(len(lines)), lambda n: _is_hex_row(lines[n])) if ours
    ]
    run = max(runs, key=lambda run: len(run) * len(lines[run[-1]]), default=[])
    rows = [lines[n].strip().upper() for n in run]
    # All but the doorways have a wall to the west, and those of the top row to the north.
    if not rows or 2 * sum(row[0] in "89ABCDEF" for row in rows) <= len(rows):
        return range(0)
    after = [n for n in range(run[-1] + 1, min(run[-1] + 9, len(lines))) if lines[n].strip()]
    is_marked = len(after) > 1 and all(_POSITION.fullmatch(lines[n]) for n in after[:2])
    digits = set("".join(row[:400] for row in rows[:40]))
    # The other hex digits are a text grid's symbols too.
    if len(digits.intersection("456789CD")) < (1 if is_marked else 3):
        return range(0)
    if not is_marked:
        return range(run[0], run[-1] + 1)
    has_route = len(after) > 2 and _ROUTE.fullmatch(lines[after[2]])
    return range(run[0], after[2 if has_route else 1] + 1)


def _read_hex(block: Block, report: Report) -> SymbolGrid:
    lines = [line.strip().upper() for line in block.lines]
    height = next((n for n, line in enumerate(lines) if not _is_hex_row(line)), len(lines))
    cells, indent = WalledCells(height, len(lines[0]), report), block.indent
    for row, line in enumerate(lines[:height]):
        if len(line) != cells.cols:
            message = f"This row has {len(line):,} cells; the first has {cells.cols:,}."
            report.fail("uneven-row", message, "Make them the same length.", block.place(row, 0))
        for col, digit in enumerate(line):
            place = block.place(row, indent + col)
            if digit not in _WALLS:
                report.fail("bad-cells", f"{digit!r} is not a hex digit.", "Write 0 to F.", place)
            cells.add((row, col), _WALLS[digit], place)
    for row, side in ((0, "N"), (height - 1, "S")):
        if 2 * sum(side in _WALLS[digit] for digit in lines[row]) < cells.cols - 1:
            message, cure = "This row has no outer wall.", "Mend or restore the row beyond it."
            report.fail("bad-cells", message, cure, block.place(row, indent))
    marks = ((n, _POSITION.fullmatch(lines[n])) for n in range(height, len(lines)))
    for symbol, (n, match) in zip("SE", ((n, m) for n, m in marks if m), strict=False):
        cells.mark((int(match[2]), int(match[1])), symbol, block.place(n, 0))
    return cells.grid("hex cells", block.place(height - 1, 0))


def _form(
    sign: str, find: Callable[[list[str]], range], read: Callable[[Block, Report], SymbolGrid]
) -> TextForm:
    """`sign` is how one of the first lines begins. With a legend, the symbols are tiles."""

    def find_lines(block: Block, header: Header) -> Block | None:
        may_be = not header.legend and re.search(f"(?m)^[ \t]*+{sign}", glance(block))
        return block.part(rows) if may_be and (rows := find(block.lines)) else None

    return TextForm(find_lines, lambda block, header: read(block, header.report))


PYAMAZE = _form(r'(?:"?\(\d|.*cell)', _find_pyamaze, _read_pyamaze)
MMS = _form(r"\d++\s++\d++(?:[ \t]++[01]){4} *$", _find_mms, _read_mms)
HEX = _form(r"[89A-Fa-f][\dA-Fa-f]+ *$", _find_hex, _read_hex)
