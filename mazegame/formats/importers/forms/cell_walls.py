"""Read files that list the walls of each cell: pyamaze's CSV, mms's `.num`, hex digits and JSON.

In these forms a wall is not a tile, but a line between two cells. H×W cells become (2H+1)×(2W+1)
tiles, with one tile for each cell, each side of a cell and each corner.

In JSON, programs differ in what they call the sides, in whether true means a wall or a way through,
and in which way they count. Names are simplified before they are compared, and the outer sides show
which value means wall. Each way of counting is then tried, until neighbours agree on their walls.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import compress, groupby, product
from typing import Any

from mazegame.core.grid import DIRECTION_NAMES, HEADINGS, Position
from mazegame.formats.importers.cell_rows import NEARLY_ALL, symbol_for
from mazegame.formats.importers.find_rows import SAMPLE
from mazegame.formats.levelfile.grid import GLANCE_COLUMNS, GLANCE_LINES, Block, SymbolGrid, on_grid
from mazegame.formats.levelfile.header import Header
from mazegame.formats.problems import NOWHERE, LevelError, Place, Report

_UNKNOWN, _FLOOR, _WALL = b"\0.#"
_PYAMAZE_CELL = re.compile(r"\(([1-9][0-9]{0,7}), *+([1-9][0-9]{0,7})\)")
_COLUMNS = ["CELL", "E", "W", "N", "S"]
_MMS_CELL = re.compile(r"\s*+([0-9]{1,7})\s++([0-9]{1,7})" + r"\s++([01])" * 4 + r"\s*+")
_FEWEST_MMS_CELLS = 4
"""Fewer lines of six numbers than this are a small table, and not the cells of an mms file."""
_NAMED_ONCE = 0.9
"""In an mms file, at least this share of the lines name a cell that no other line names."""
_MOST_TABLE_ROWS = 4
"""The second column of a table of tiles holds only this many values, 0 to 3, unlike a cell's Y."""
_MOST_CHANCE_CELLS = 6
"""The rows of a table of tiles may by chance name a rectangle of up to this many cells."""
_LINES_AFTER_HEX = 8
"""The start, the exit and the route are looked for in this many lines after a maze in hex."""
_SURE_HEX_DIGITS = 3
"""It takes this many digits that no text grid uses to show that a grid is in hex."""
_HEX_WALLS = {f"{n:X}": "".join(compress("NESW", (n & 1, n & 2, n & 4, n & 8))) for n in range(16)}
"""The sides that are walls for each hex digit, such as "NS" for 5."""
_POSITION = re.compile(r"[^\d,]{0,12}+(\d{1,8}) *+, *+(\d{1,8})[\s)]*+")
_ROUTE = re.compile(r"\s*+[NESW]++\s*+")
Members = dict[str, Any]
"""The members of a JSON object, by their simplified names."""
Cells = dict[Position, Members]
"""Each cell, by the coordinates that the file gives it."""
Orientation = dict[Position, Position]
"""For each cell's coordinates in the file, its row and column from the top left."""

_SIDES = ("north east south west", "top right bottom left", "up right down left", "n e s w")
_AXES = (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"), ("i", "j"))
_ENDPOINTS = dict.fromkeys(("start", "entrance", "entry"), "S")
_ENDPOINTS |= dict.fromkeys(("goal", "end", "exit", "finish", "target"), "E")
_FLAG = re.compile(r'(?i)"\w{0,9}(?:west|left|w|walls)\w{0,9}"\s*+:[\s\[]*+(?:true|false|[01]\b)')
"""Matches a member such as `"westWall": true`, as a quick test before the JSON is parsed."""
_OPENING = re.compile(r'\{\s*+"|\[[\s\[]*+\{\s*+"')
_FILLER_WORDS = {"has", "is", "can", "wall", "walls", "open", "passage"}


class _WalledCells:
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
                cure = "Give the wall in both cells or in neither, or save the maze as a drawing."
                self._report.fail("bad-cells", message, cure, place)
            tiles[at + offset] = tile

    def place_symbol(self, cell: Position, symbol: str, place: Place = NOWHERE) -> None:
        """Put `S` or `E` in a cell that has been added."""
        if cell[0] >= self.rows or cell[1] >= self.cols:
            cure = f"Give a cell's x,y from 0,0 to {self.cols - 1},{self.rows - 1}."
            self._report.fail("bad-cells", "This cell is outside the maze.", cure, place)
        self._tiles[self._tile(cell)] = ord(symbol)

    def grid(self, form: str, last: Place) -> SymbolGrid:
        """Return the tiles. If any cell is missing, raise `LevelError` pointing at `last`."""
        if (n := self._count) < self.rows * self.cols:
            message = f"{self.rows:,} rows of {self.cols:,} cells are named, but {n:,} are given."
            self._report.fail("bad-cells", message, "Add the missing cells.", last)
        text, stride = self._tiles.replace(b"\0", b"#").decode(), self._stride
        rows = [text[first : first + stride] for first in range(0, len(text), stride)]
        return SymbolGrid(form, rows, can_hold_endpoints=False)

    def _tile(self, cell: Position) -> int:
        return (2 * cell[0] + 1) * self._stride + 2 * cell[1] + 1


def _lines_if_any_begins(sign: str, block: Block, header: Header) -> list[str]:
    """Return a block's lines if one of the first few begins with `sign`, and else no lines.

    That saves searching a long text of another form. If a legend was given, no lines are returned.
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
    is_full = len(fields) >= len(_COLUMNS)
    return is_full and fields.count("CELL") == 1 and bool(_PYAMAZE_CELL.search(line))


def find_pyamaze(block: Block, header: Header) -> Block | None:
    """Return the lines of a maze that pyamaze saved, or None.

    Each line is `"(row, col)",E,W,N,S`. Rows and columns count from 1, and a side that is 1 is
    open.
    """
    lines = _lines_if_any_begins(r'(?:"?\(\d|.*cell)', block, header)
    first = next((n for n, line in enumerate(lines[:SAMPLE]) if _is_cell(line)), None)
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
    cells = _WalledCells(max(cell[0] for cell in found), max(cell[1] for cell in found), report)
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
    if len(named) < max(_FEWEST_MMS_CELLS, _NAMED_ONCE * len(found)):
        return None
    width, height = (max(axis) + 1 for axis in zip(*named, strict=True))
    is_full = len(named) > NEARLY_ALL * width * height
    is_walled = all((x or west) and (y or south) for x, y, _, _, south, west in found.values())
    is_rectangle = is_full and (is_walled or len(named) > _MOST_CHANCE_CELLS)
    is_cells = is_rectangle or height > _MOST_TABLE_ROWS
    return block.part(range(min(found), max(found) + 1)) if is_cells else None


def read_mms(block: Block, header: Header) -> SymbolGrid:
    report, found = header.report, _mms_cells(block.lines)
    rows, cols = (max(cell[axis] for cell in found.values()) + 1 for axis in (1, 0))
    cells = _WalledCells(rows, cols, report)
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
    after = [n for n in range(len(lines))[stretch[-1] + 1 :][:_LINES_AFTER_HEX] if lines[n].strip()]
    has_endpoints = len(after) > 1 and all(_POSITION.fullmatch(lines[n]) for n in after[:2])
    digits = set("".join(row[:GLANCE_COLUMNS] for row in rows[:GLANCE_LINES]))
    # Only the digits 4 to 9, C and D show hex, since the others are also symbols of text grids.
    if len(digits.intersection("456789CD")) < (1 if has_endpoints else _SURE_HEX_DIGITS):
        return None
    has_route = len(after) > 2 and _ROUTE.fullmatch(lines[after[2]])
    last = after[2 if has_route else 1] if has_endpoints else stretch[-1]
    return block.part(range(stretch[0], last + 1))


def read_hex(block: Block, header: Header) -> SymbolGrid:
    report, lines = header.report, [line.strip().upper() for line in block.lines]
    height = next((n for n, line in enumerate(lines) if not _is_hex_row(line)), len(lines))
    cells, indent = _WalledCells(height, len(lines[0]), report), block.indent
    for row, line in enumerate(lines[:height]):
        if len(line) != cells.cols:
            message = f"This row has {len(line):,} cells; the first has {cells.cols:,}."
            cure = "Make every row the same length."
            report.fail("uneven-row", message, cure, block.place(row, 0))
        for col, digit in enumerate(line):
            place = block.place(row, indent + col)
            if digit not in _HEX_WALLS:
                report.fail("bad-cells", f"{digit!r} is not a hex digit.", "Write 0 to F.", place)
            cells.add((row, col), _HEX_WALLS[digit], place)
    for row, side in ((0, "N"), (height - 1, "S")):
        if 2 * sum(side in _HEX_WALLS[digit] for digit in lines[row]) < cells.cols - 1:
            message, cure = "This row has no outer wall.", "Add the outer wall, or any missing row."
            report.fail("bad-cells", message, cure, block.place(row, indent))
    positions = ((n, _POSITION.fullmatch(lines[n])) for n in range(height, len(lines)))
    for symbol, (n, match) in zip("SE", ((n, m) for n, m in positions if m), strict=False):
        cells.place_symbol((int(match[2]), int(match[1])), symbol, block.place(n, 0))
    return cells.grid("hex cells", block.place(height - 1, 0))


def _document(block: Block) -> tuple[Any, range] | None:
    """Return the first JSON value in a text that has wall flags, and its rows in the block."""
    text = "\n".join(block.lines) if "{" in block.glance() else ""
    if _FLAG.search(text) and (opening := _OPENING.search(text)):
        with suppress(ValueError, RecursionError):
            value, end = json.JSONDecoder().raw_decode(text, opening.start())
            return value, range(text.count("\n", 0, opening.start()), text.count("\n", 0, end) + 1)
    return None


def _members(value: object) -> Members:
    """Return a JSON object's members by simplified name, with those of the objects inside it."""
    items = [*value.items()] if isinstance(value, dict) else []
    inner = [item for _, it in items if isinstance(it, dict) for item in it.items()]
    return {_core_name(key): it for key, it in inner + items}


@lru_cache
def _core_name(key: str) -> str:
    """Return a member's name without its filler words: `north` for `hasNorthWall`."""
    words = map(str.lower, re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", key))
    return "".join(word for word in words if word not in _FILLER_WORDS)


def _flags(cell: Members) -> list[Any] | None:
    """Return a cell's four flags, clockwise from the north, or None if any is missing."""
    for flags in [*([cell.get(side) for side in sides.split()] for sides in _SIDES), cell.get("")]:
        if isinstance(flags, list) and len(flags) == 4 and all(it in (0, 1) for it in flags):
            return flags
    return None


def _coordinates(members: Members) -> Position | None:
    """Return the row and column that an object gives, under any of their usual names, or None."""
    pairs: Iterator[Any] = ((members.get(down), members.get(across)) for down, across in _AXES)
    return next((pair for pair in pairs if all(type(n) is int for n in pair)), None)


def _rows(document: Any) -> list[list[Any]]:
    """Return the cells of a document row by row, or [] if it has none.

    A flat list of cells is cut into rows of the width that the document gives.
    """
    members = _members(document)
    for items in (document, *members.values()):
        if isinstance(items, list) and items:
            if all(isinstance(row, list) and row for row in items):
                rows = items
            else:
                widths = (members.get(name) for name in ("width", "cols", "columns"))
                width = next((n for n in widths if type(n) is int and n > 0), len(items))
                rows = [items[first : first + width] for first in range(0, len(items), width)]
            if _flags(_members(rows[0][0])):
                return rows
    return []


def find_json_cells(block: Block, _: Header) -> Block | None:
    found = _document(block)
    return block.part(found[1]) if found and _rows(found[0]) else None


def read_json_cells(block: Block, header: Header) -> SymbolGrid:
    document, _ = _document(block) or header.report.fail_empty()
    cells: Cells = {}
    for row, items in enumerate(_rows(document)):
        for col, cell in enumerate(map(_members, items)):
            at = _coordinates(cell) or (row, col)
            if not _flags(cell) or at in cells:
                message = "The cell {},{} lacks one of its four sides, or is given twice."
                cure = "Give each cell once, with true or false for each side."
                header.report.fail("bad-cells", message.format(*at), cure, block.place(0, 0))
            cells[at] = cell
    errors = []
    for places, notes in _orientations([*cells]):
        try:
            return _grid(document, cells, places, notes)
        except LevelError as error:
            errors.append(error)
    raise errors[0]


def _orientations(keys: list[Position]) -> Iterator[tuple[Orientation, list[str]]]:
    """Yield each way to lay the cells out, with notes that tell the user what it assumes.

    The rows may count from the top or from the bottom, and rows and columns may be exchanged.
    """
    for notes, order in (([], 1), (["the cells are listed by column"], -1)):
        pairs = {key: key[::order] for key in keys}
        rows, cols = zip(*pairs.values(), strict=True)
        top, bottom, left = min(rows), max(rows), min(cols)
        yield {key: (row - top, col - left) for key, (row, col) in pairs.items()}, notes
        upward = {key: (bottom - row, col - left) for key, (row, col) in pairs.items()}
        yield upward, [*notes, "rows count from the bottom"]


def _grid(document: Any, cells: Cells, places: Orientation, notes: list[str]) -> SymbolGrid:
    """Return the tiles of JSON cells laid out one way. Raises `LevelError` if walls clash."""
    bottom, right = map(max, zip(*places.values(), strict=True))
    flags = {places[key]: _flags(cell) or [] for key, cell in cells.items()}
    outer: list[Any] = []
    for (row, col), its_flags in flags.items():
        outer += compress(its_flags, (not row, col == right, row == bottom, not col))
    wall = 2 * outer.count(True) >= len(outer)  # The value that most outer sides have means wall.
    walled = _WalledCells(bottom + 1, right + 1, Report())
    for (row, col), its_flags in flags.items():
        sides = "".join(side for side, flag in zip("NESW", its_flags, strict=True) if flag == wall)
        walled.add((row, col), sides, on_grid((2 * row + 1, 2 * col + 1)))
    members = _members(document)
    named = {name: members[name] for name in _ENDPOINTS if name in members}
    endpoints = [(_cell_named(it, cells, notes), _ENDPOINTS[name]) for name, it in named.items()]
    endpoints = endpoints if all(key for key, _ in endpoints) else []
    for key, cell in cells.items():
        names = (name for name in _ENDPOINTS if cell.get(name) is True or cell.get("type") == name)
        endpoints += [(key, _ENDPOINTS[name]) for name in names]
    for at, symbol in endpoints:
        if at:
            walled.place_symbol(places[at], symbol)
    notes = [f"true is {'a wall' if wall else 'a way through'}", *notes]
    grid = walled.grid("JSON cells", NOWHERE)
    return grid._replace(notes=tuple(notes), beside=json.dumps(named)[:SAMPLE] if named else "")


def _cell_named(value: Any, cells: Cells, notes: list[str]) -> Position | None:
    """Return the cell that a value such as `{"x": 1, "y": 2}` names, or None if that is unsure.

    A bare pair may have its row or its column first, so it counts only if just one of those is a
    cell.
    """
    pair = _coordinates(_members(value))
    are_numbered = _coordinates(next(iter(cells.values())))
    if pair and (are_numbered or not notes):
        return pair if pair in cells else None
    if isinstance(value, list) and [*map(type, value)] == [int, int]:
        pair = value[0], value[1]
    fitting = cells.keys() & {pair, pair[::-1]} if pair else set()
    return fitting.pop() if len(fitting) == 1 else None
