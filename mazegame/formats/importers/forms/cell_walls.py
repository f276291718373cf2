"""Read files that list the walls of each cell: pyamaze's CSV, the `.num` files of mms, and hex
digits.

In these forms a wall is not a tile, but a line between two cells. H×W cells become (2H+1)×(2W+1)
tiles, with one tile for each cell, each side of a cell and each corner.
"""

import re
from itertools import compress, groupby, product

from mazegame.core.grid import DIRECTION_NAMES, HEADINGS, Position
from mazegame.formats.importers.cell_rows import symbol_for
from mazegame.formats.levelfile.block import GLANCE_COLUMNS, Block
from mazegame.formats.levelfile.grid import SymbolGrid
from mazegame.formats.levelfile.header import Header
from mazegame.formats.problems import NOWHERE, Place, Report

_UNKNOWN, _FLOOR, _WALL = b"\0.#"
_PYAMAZE_CELL = re.compile(r"\(([1-9][0-9]{0,7}), *+([1-9][0-9]{0,7})\)")
_COLUMNS = ["CELL", "E", "W", "N", "S"]
_MMS_CELL = re.compile(r"\s*+([0-9]{1,7})\s++([0-9]{1,7})" + r"\s++([01])" * 4 + r"\s*+")
_HEX_WALLS = {f"{n:X}": "".join(compress("NESW", (n & 1, n & 2, n & 4, n & 8))) for n in range(16)}
"""The sides that are walls for each hex digit, such as "NS" for 5."""
_POSITION = re.compile(r"[^\d,]{0,12}+(\d{1,8}) *+, *+(\d{1,8})[\s)]*+")
_ROUTE = re.compile(r"\s*+[NESW]++\s*+")


class WalledCells:
    """Builds a grid of tiles from cells that each name their own walls. Neighbours must agree."""

    def __init__(self, rows: int, cols: int, report: Report) -> None:
        report.limit_tiles(2 * rows + 1, 2 * cols + 1)
        self.rows, self.cols, self._report = rows, cols, report
        self._stride = stride = 2 * cols + 1
        self._tiles = bytearray(stride * (2 * rows + 1))
        self._offsets = {side: down * stride + right for side, (down, right) in HEADINGS.items()}
        self._count = 0

    def add(self, cell: Position, walls: str, place: Place) -> None:
        """Add one cell. `walls` has a letter out of N, E, S and W for each side that is a wall."""
        tiles, at = self._tiles, self._tile(cell)
        if tiles[at] != _UNKNOWN:
            self._report.fail("bad-cells", "This cell is given twice.", "Keep one.", place)
        tiles[at] = _FLOOR
        self._count += 1
        for side, offset in self._offsets.items():
            tile = _WALL if side in walls else _FLOOR
            if tiles[at + offset] not in (_UNKNOWN, tile):
                way = DIRECTION_NAMES[side].lower()
                message = f"This cell and the one to its {way} disagree on the wall between them."
                cure = "Give it in both or in neither, or save the maze as a drawing."
                self._report.fail("bad-cells", message, cure, place)
            tiles[at + offset] = tile

    def place_symbol(self, cell: Position, symbol: str, place: Place = NOWHERE) -> None:
        """Put `S` or `E` in a cell that has been added."""
        if cell[0] >= self.rows or cell[1] >= self.cols:
            cure = f"Give x,y from 0,0 to {self.cols - 1},{self.rows - 1}."
            self._report.fail("bad-cells", "This cell is outside the maze.", cure, place)
        self._tiles[self._tile(cell)] = ord(symbol)

    def grid(self, form: str, last: Place) -> SymbolGrid:
        """Return the tiles. If any cell is missing, raise `LevelError` pointing at `last`."""
        if (n := self._count) < self.rows * self.cols:
            message = f"{self.rows:,} rows of {self.cols:,} cells are named, but {n:,} are given."
            self._report.fail("bad-cells", message, "Give every cell.", last)
        text, stride = self._tiles.replace(b"\0", b"#").decode(), self._stride
        rows = [text[first : first + stride] for first in range(0, len(text), stride)]
        return SymbolGrid(form, rows, can_hold_endpoints=False)

    def _tile(self, cell: Position) -> int:
        return (2 * cell[0] + 1) * self._stride + 2 * cell[1] + 1


def _lines_if_any_begins(sign: str, block: Block, header: Header) -> list[str]:
    """Return a block's lines if one of the first begins with a pattern, and else no lines.

    This spares a search of the whole text. With a legend, the text is never a file of cells.
    """
    may_be = not header.legend and re.search(f"(?m)^[ \t]*+{sign}", block.glance())
    return block.lines if may_be else []


def _fields(line: str) -> list[str]:
    """Return the fields of a line of pyamaze's CSV in upper case, with `CELL` for its position."""
    fields = re.split("[,;\t]", _PYAMAZE_CELL.sub("cell", line[:GLANCE_COLUMNS]).upper())
    return [field.strip(' "') for field in fields]


def _is_heading(line: str) -> bool:
    """Return whether a line is the heading of pyamaze's CSV, with its columns in any order."""
    return set(_COLUMNS) <= set(_fields(line)) and not _PYAMAZE_CELL.search(line)


def _is_cell(line: str) -> bool:
    """Return whether a line is a cell of pyamaze's CSV."""
    fields = _fields(line)
    return len(fields) > 4 and fields.count("CELL") == 1 and bool(_PYAMAZE_CELL.search(line))


def find_pyamaze(block: Block, header: Header) -> Block | None:
    """Return the lines of a maze that pyamaze saved, or None.

    Each line is `"(row, col)",E,W,N,S`. Rows and columns count from 1, and a side that is 1 is
    open.
    """
    lines = _lines_if_any_begins(r'(?:"?\(\d|.*cell)', block, header)
    first = next((n for n, line in enumerate(lines[:200]) if _is_cell(line)), None)
    if first is None:
        return None
    heading = next((n for n in range(first) if _is_heading(lines[n])), None)
    if heading is None and not {*_fields(lines[first])[1:]} <= {"0", "1"}:
        return None
    last = next(n for n in reversed(range(len(lines))) if _is_cell(lines[n]))
    return block.part(range(first if heading is None else heading, last + 1))


def read_pyamaze(block: Block, header: Header) -> SymbolGrid:
    report, has_heading = header.report, _is_heading(block.lines[0])
    report.limit_tiles(2, len(block.lines))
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
    cells.place_symbol((0, 0), "E")
    cells.place_symbol((cells.rows - 1, cells.cols - 1), "S")
    return cells.grid("pyamaze cells", block.place(found[-1][3], 0))


def _mms_cells(lines: list[str]) -> dict[int, list[int]]:
    """Return the six numbers of each line that is an mms cell, by the index of the line."""
    matches = enumerate(map(_MMS_CELL.fullmatch, lines))
    return {n: [*map(int, match.groups())] for n, match in matches if match}


def find_mms(block: Block, header: Header) -> Block | None:
    """Return the lines of a `.num` file of the mms micromouse simulator, or None.

    Each line is `X Y N E S W`. X and Y count from 0 at the bottom left, and a side that is 1 is a
    wall. A table six tiles wide can look the same, but it does not name nearly every cell of a
    rectangle exactly once.
    """
    found = _mms_cells(_lines_if_any_begins(r"\d++\s++\d++(?:[ \t]++[01]){4} *$", block, header))
    named = {(x, y) for x, y, *_ in found.values()}
    if len(named) < 4 or 10 * len(named) < 9 * len(found):
        return None  # Too few cells, or too many named twice.
    width, height = (max(axis) + 1 for axis in zip(*named, strict=True))
    is_full = 4 * len(named) > 3 * width * height
    is_walled = all((x or west) and (y or south) for x, y, _, _, south, west in found.values())
    # The second column of a table of tiles never reaches 4, but the Y of a cell may.
    is_cells = height > 4 or (is_full and (is_walled or len(named) > 6))
    return block.part(range(min(found), max(found) + 1)) if is_cells else None


def read_mms(block: Block, header: Header) -> SymbolGrid:
    report, found = header.report, _mms_cells(block.lines)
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
        cells.place_symbol(cell, "E")
    cells.place_symbol((rows - 1, 0), "S")
    return cells.grid("mms cells", block.place(max(found), 0))


def _is_hex_row(line: str) -> bool:
    """Return whether a line is mostly hex digits. A row with a typo is kept, to be reported."""
    text = line.strip().upper()[:GLANCE_COLUMNS]
    is_one_word = " " not in text and "," not in text
    return is_one_word and 2 * sum(map(_HEX_WALLS.__contains__, text)) > len(text) > 1


def find_hex(block: Block, header: Header) -> Block | None:
    """Return the lines of a maze that has one hex digit for each cell, or None.

    The bits 1, 2, 4 and 8 of a digit are walls to the N, E, S and W. Two `x,y` lines may follow,
    for the start and the exit, and then a route.
    """
    lines = _lines_if_any_begins(r"[89A-Fa-f][\dA-Fa-f]+ *$", block, header)
    groups = groupby(range(len(lines)), lambda n: _is_hex_row(lines[n]))
    stretches = [[*stretch] for is_hex, stretch in groups if is_hex]
    stretch = max(stretches, key=lambda it: len(it) * len(lines[it[-1]]), default=[])
    rows = [lines[n].strip().upper() for n in stretch]
    # Most rows must begin with a digit that has a wall to the west: the outer wall.
    if not rows or 2 * sum(row[0] in "89ABCDEF" for row in rows) <= len(rows):
        return None
    after = [
        n for n in range(stretch[-1] + 1, min(stretch[-1] + 9, len(lines))) if lines[n].strip()
    ]
    has_endpoints = len(after) > 1 and all(_POSITION.fullmatch(lines[n]) for n in after[:2])
    digits = set("".join(row[:GLANCE_COLUMNS] for row in rows[:40]))
    # Only these digits show that it is hex, since the others are also symbols of text grids.
    if len(digits.intersection("456789CD")) < (1 if has_endpoints else 3):
        return None
    has_route = len(after) > 2 and _ROUTE.fullmatch(lines[after[2]])
    last = after[2 if has_route else 1] if has_endpoints else stretch[-1]
    return block.part(range(stretch[0], last + 1))


def read_hex(block: Block, header: Header) -> SymbolGrid:
    report, lines = header.report, [line.strip().upper() for line in block.lines]
    height = next((n for n, line in enumerate(lines) if not _is_hex_row(line)), len(lines))
    cells, indent = WalledCells(height, len(lines[0]), report), block.indent
    for row, line in enumerate(lines[:height]):
        if len(line) != cells.cols:
            message = f"This row has {len(line):,} cells; the first has {cells.cols:,}."
            report.fail("uneven-row", message, "Make them the same length.", block.place(row, 0))
        for col, digit in enumerate(line):
            place = block.place(row, indent + col)
            if digit not in _HEX_WALLS:
                report.fail("bad-cells", f"{digit!r} is not a hex digit.", "Write 0 to F.", place)
            cells.add((row, col), _HEX_WALLS[digit], place)
    for row, side in ((0, "N"), (height - 1, "S")):
        if 2 * sum(side in _HEX_WALLS[digit] for digit in lines[row]) < cells.cols - 1:
            message, cure = "This row has no outer wall.", "Mend or restore the row beyond it."
            report.fail("bad-cells", message, cure, block.place(row, indent))
    positions = ((n, _POSITION.fullmatch(lines[n])) for n in range(height, len(lines)))
    for symbol, (n, match) in zip("SE", ((n, m) for n, m in positions if m), strict=False):
        cells.place_symbol((int(match[2]), int(match[1])), symbol, block.place(n, 0))
    return cells.grid("hex cells", block.place(height - 1, 0))
