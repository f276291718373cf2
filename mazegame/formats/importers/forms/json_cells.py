"""Read JSON that has an object for each cell, with a flag for each of the cell's four sides.

Programs differ in what they call the sides, in whether true means a wall or a way through, and in
which way they count. Names are simplified before they are compared, and the outer sides show which
value means wall. Each way of counting is then tried, until neighbours agree on their walls.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import compress
from typing import Any

from mazegame.core.grid import Position
from mazegame.formats.importers.forms.cell_walls import WalledCells
from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.grid import SymbolGrid, on_grid
from mazegame.formats.levelfile.header import Header
from mazegame.formats.problems import NOWHERE, LevelError, Report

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


def _document(block: Block) -> tuple[Any, range] | None:
    """Return the first JSON value in a text that has wall flags, and its rows in the block."""
    text = "\n".join(block.lines) if "{" in block.glance() else ""
    if _FLAG.search(text) and (opening := _OPENING.search(text)):
        with suppress(ValueError, RecursionError):
            value, end = json.JSONDecoder().raw_decode(text, opening.start())
            return value, range(text.count("\n", 0, opening.start()), text.count("\n", 0, end) + 1)
    return None


def _members(value: object) -> Members:
    """Return an object's members, with those of the objects directly inside it."""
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
                message = "The cell {},{} lacks one of its four flags, or is given twice."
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
    """Return the tiles in one orientation. Raises `LevelError` if neighbours disagree in it."""
    bottom, right = map(max, zip(*places.values(), strict=True))
    flags = {places[key]: _flags(cell) or [] for key, cell in cells.items()}
    outer: list[Any] = []
    for (row, col), its_flags in flags.items():
        outer += compress(its_flags, (not row, col == right, row == bottom, not col))
    wall = 2 * outer.count(True) >= len(outer)  # The value that most outer sides have means wall.
    walled = WalledCells(bottom + 1, right + 1, Report())
    for (row, col), its_flags in flags.items():
        sides = "".join(side for side, flag in zip("NESW", its_flags, strict=True) if flag == wall)
        walled.add((row, col), sides, on_grid((2 * row + 1, 2 * col + 1)))
    members = _members(document)
    named = {name: members[name] for name in _ENDPOINTS if name in members}
    endpoints = [
        (_cell_named(value, cells, notes), _ENDPOINTS[name]) for name, value in named.items()
    ]
    endpoints = endpoints if all(key for key, _ in endpoints) else []
    for key, cell in cells.items():
        names = (name for name in _ENDPOINTS if cell.get(name) is True or cell.get("type") == name)
        endpoints += [(key, _ENDPOINTS[name]) for name in names]
    for at, symbol in endpoints:
        if at:
            walled.place_symbol(places[at], symbol)
    notes = [f"true is {'a wall' if wall else 'a way through'}", *notes]
    grid = walled.grid("JSON cells", NOWHERE)
    return grid._replace(notes=tuple(notes), beside=json.dumps(named)[:200] if named else "")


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
