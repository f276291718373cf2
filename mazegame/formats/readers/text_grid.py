"""A text grid: one character a tile, or a tile in every second column."""

import re
from itertools import compress, count
from operator import not_

from mazegame.core.grid import MAX_TILES, Position
from mazegame.formats.problems import Place, Report
from mazegame.formats.symbol_grid import Block, SymbolGrid
from mazegame.formats.symbols import USUAL, Legend, Role

FORM = "text grid"


def common_indent(lines: list[str]) -> int:
    return min((len(line) - len(line.lstrip(" \t")) for line in lines if line.strip()), default=0)


def without_gaps(body: Block, report: Report, blank_row_width: int | None = None) -> Block:
    """Drop the empty lines of a double-spaced grid, and report any others.

    A line of `blank_row_width` blanks or more is a row of floor, not an empty line.
    """
    lines = body.lines
    enough = blank_row_width or float("inf")
    blank = compress(count(), map(not_, map(str.strip, lines)))
    empty = [n for n in blank if len(lines[n]) < enough]
    if not empty:
        return body
    if empty != list(range(1, len(lines), 2)):
        cure = "Remove it, or write its floor with dots."
        found = (("There is an empty line inside the maze.", cure, body.place(n, 0)) for n in empty)
        report.add_each("empty-line", found, len(empty))
    kept = sorted(set(range(len(lines))).difference(empty))
    return Block([lines[n] for n in kept], [body.numbers[n] for n in kept])


def read_grid(body: Block, legend: Legend, report: Report) -> SymbolGrid:
    if len(text := "".join(body.lines)) > MAX_TILES:  # In any layout, each symbol is a tile.
        report.limit_tiles(1, len(text) - text.count(" ") - text.count("\t"))
    indent = common_indent(body.lines)
    blank_floor = _uses_blank_floor(body.lines, indent, legend)
    width = max(len(line.rstrip()) for line in body.lines)
    body = without_gaps(body, report, width if blank_floor else None)
    rows = [line[indent:].rstrip() for line in body.lines]
    pitch = 2 if width - indent > 2 and not any(row[1::2].strip() for row in rows) else 1
    if pitch == 2:
        rows = [row[::2] for row in rows]
        blank_floor = any(" " in row for row in rows)

    def locate(position: Position) -> Place:
        return body.place(position[0], indent + position[1] * pitch, position)

    return SymbolGrid(FORM if pitch == 1 else "table", rows, locate, blank_floor)


def _uses_blank_floor(lines: list[str], indent: int, legend: Legend) -> bool:
    """Beside another floor symbol, a space at the edge of a row is more likely a slip."""
    roles = {**USUAL, **legend}
    if roles[" "] != Role.OPEN or not any(" " in line[indent:] for line in lines):
        return False
    if any(" " in line.strip() for line in lines):
        return True
    others = "".join(s for s, role in roles.items() if role == Role.OPEN and s != " ")
    return not others or not any(map(re.compile(f"(?i)[{re.escape(others)}]").search, lines))
