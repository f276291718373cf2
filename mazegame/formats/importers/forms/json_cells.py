"""JSON with an object for each cell, which has four wall flags."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from mazegame.core.grid import Position
from mazegame.formats.importers.forms.cells import WalledCells
from mazegame.formats.importers.forms.form import TextForm, glance
from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.grid import SymbolGrid, on_grid
from mazegame.formats.levelfile.header import Header
from mazegame.formats.problems import NOWHERE, LevelError, Report

Members = dict[str, Any]

_SIDES = ("north east south west", "top right bottom left", "up right down left", "n e s w")
_AXES = (("row", "col"), ("row", "column"), ("r", "c"), ("y", "x"), ("i", "j"))
_MARKS = dict.fromkeys(("start", "entrance", "entry"), "S")
_MARKS |= dict.fromkeys(("goal", "end", "exit", "finish", "target"), "E")
_FLAG = re.compile(r'(?i)"\w{0,9}(?:west|left|w|walls)\w{0,9}"\s*+:[\s\[]*+(?:true|false|[01]\b)')
_OPENING = re.compile(r'\{\s*+"|\[[\s\[]*+\{\s*+"')
_FILLER = {"has", "is", "can", "wall", "walls", "open", "passage"}


def _document(block: Block) -> tuple[Any, range] | None:
    """The first JSON in a text that has a flag, and its lines."""
    text = "\n".join(block.lines) if "{" in glance(block) else ""
    if _FLAG.search(text) and (opening := _OPENING.search(text)):
        with suppress(ValueError, RecursionError):
            value, end = json.JSONDecoder().raw_decode(text, opening.start())
            return value, range(text.count("\n", 0, opening.start()), text.count("\n", 0, end) + 1)
    return None


def _members(value: object) -> Members:
    """With those of the objects in it."""
    items = [*value.items()] if isinstance(value, dict) else []
    inner = [item for _, it in items if isinstance(it, dict) for item in it.items()]
    return {_word(key): it for key, it in inner + items}


@lru_cache
def _word(key: str) -> str:
    """`north` for `hasNorthWall`."""
    words = map(str.lower, re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", key))
    return "".join(word for word in words if word not in _FILLER)


def _flags(cell: Members) -> list[Any] | None:
    """Clockwise from the north, which is also the order of a list of `walls`."""
    for flags in [*([cell.get(side) for side in sides.split()] for sides in _SIDES), cell.get("")]:
        if isinstance(flags, list) and len(flags) == 4 and all(it in (0, 1) for it in flags):
            return flags
    return None


def _coordinates(members: Members) -> Position | None:
    pairs: Iterator[Any] = ((members.get(down), members.get(across)) for down, across in _AXES)
    return next((pair for pair in pairs if all(type(n) is int for n in pair)), None)


def _rows(document: Any) -> list[list[Any]]:
    """The lists of cells. A flat one is cut to the width that the document gives."""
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


def _find(block: Block, _: Header) -> Block | None:
    found = _document(block)
    return block.part(found[1]) if found and _rows(found[0]) else None


def _read(block: Block, header: Header) -> SymbolGrid:
    document, _ = _document(block) or header.report.fail_empty()
    cells: dict[Position, Members] = {}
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


def _orientations(keys: list[Position]) -> Iterator[tuple[dict[Position, Position], list[str]]]:
    """Programs count down or up, by row or by column. Neighbours agree only in the right one."""
    for notes, order in (([], 1), (["the cells are listed by column"], -1)):
        pairs = {key: key[::order] for key in keys}
        rows, cols = zip(*pairs.values(), strict=True)
        top, bottom, left = min(rows), max(rows), min(cols)
        yield {key: (row - top, col - left) for key, (row, col) in pairs.items()}, notes
        upward = {key: (bottom - row, col - left) for key, (row, col) in pairs.items()}
        yield upward, [*notes, "rows count from the bottom"]


def _grid(
    document: Any,
    cells: dict[Position, Members],
    places: dict[Position, Position],
    notes: list[str],
) -> SymbolGrid:
    bottom, right = map(max, zip(*places.values(), strict=True))
    flags = {places[key]: _flags(cell) or [] for key, cell in cells.items()}
    outer = [
        flag
        for (row, col), its in flags.items()
        for flag, is_outer in zip(its, (not row, col == right, row == bottom, not col), strict=True)
        if is_outer
    ]
    wall = 2 * outer.count(True) >= len(outer)  # Whatever most of the outer sides say.
    walled = WalledCells(bottom + 1, right + 1, Report())
    for (row, col), its in flags.items():
        sides = "".join(side for side, flag in zip("NESW", its, strict=True) if flag == wall)
        walled.add((row, col), sides, on_grid((2 * row + 1, 2 * col + 1)))
    members = _members(document)
    said = {name: members[name] for name in _MARKS if name in members}
    marks = [(_cell_named(value, cells, notes), _MARKS[name]) for name, value in said.items()]
    marks = marks if all(key for key, _ in marks) else []
    for key, cell in cells.items():
        marks += [
            (key, _MARKS[it]) for it in _MARKS if cell.get(it) is True or cell.get("type") == it
        ]
    for at, symbol in marks:
        if at:
            walled.mark(places[at], symbol)
    notes = [f"true is {'a wall' if wall else 'a way through'}", *notes]
    grid = walled.grid("JSON cells", NOWHERE)
    return grid._replace(notes=tuple(notes), beside=json.dumps(said)[:200] if said else "")


def _cell_named(value: Any, cells: dict[Position, Members], notes: list[str]) -> Position | None:
    """None unless it is sure: a bare pair may be either way round."""
    pair = _coordinates(_members(value))
    are_numbered = _coordinates(next(iter(cells.values())))
    if pair and (are_numbered or not notes):
        return pair if pair in cells else None
    if isinstance(value, list) and [*map(type, value)] == [int, int]:
        pair = value[0], value[1]
    fitting = cells.keys() & {pair, pair[::-1]} if pair else set()
    return fitting.pop() if len(fitting) == 1 else None


FORM = TextForm(_find, _read)
