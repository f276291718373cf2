"""A text grid: one character a tile, spaced out or not, or two characters a tile."""

import re
from collections import Counter
from unicodedata import east_asian_width

from mazegame.core.grid import MAX_TILES
from mazegame.formats.block import Block
from mazegame.formats.problems import Report
from mazegame.formats.symbol_grid import Locator, SymbolGrid
from mazegame.formats.symbols import USUAL, Legend, Role, symbols_in

FORM = "text grid"


def locator(block: Block, indent: int = 0, pitch: int = 1) -> Locator:
    return lambda at: block.place(at[0], indent + at[1] * pitch, at)


def read(block: Block, legend: Legend, report: Report) -> SymbolGrid:
    if len(text := "".join(block.lines)) > MAX_TILES:  # In any layout, a tile is two at most.
        report.limit_tiles(1, (len(text) - text.count(" ") - text.count("\t")) // 2)
    indent = block.indent
    blank_floor = " " in text and _uses_blank_floor(block.lines, indent, legend)
    block = block.without_gaps(report, block.width if blank_floor else None)
    rows = [line[indent:].rstrip() for line in block.lines]
    if " " in text and (pitch := _spacing(rows)) > 1:
        rows = [row[::pitch] for row in rows]
        blank_floor = any(" " in row for row in rows)
        return SymbolGrid("table", rows, locator(block, indent, pitch), blank_floor)
    if halved := _halved(rows if text.isascii() else _as_wide_as_shown(rows, text), legend):
        form = "text grid with two characters a tile"
        return SymbolGrid(form, halved, locator(block, indent, 2), blank_floor)
    return SymbolGrid(FORM, rows, locator(block, indent), blank_floor)


def _uses_blank_floor(lines: list[str], indent: int, legend: Legend) -> bool:
    """Beside another floor symbol, a space at the edge of a row is more likely a slip."""
    roles = {**USUAL, **legend}
    if roles[" "] != Role.OPEN or not any(" " in line[indent:] for line in lines):
        return False
    if any(" " in line.strip() for line in lines):
        return True
    others = "".join(s for s, role in roles.items() if role == Role.OPEN and s != " ")
    return not others or not any(map(re.compile(f"(?i)[{re.escape(others)}]").search, lines))


def _spacing(rows: list[str]) -> int:
    """The columns that a tile takes, where all but the first of them are always blank."""
    if len(rows) == 1:
        return 2 if "." in rows[0] and " " not in rows[0][::2] and not rows[0][1::2].strip() else 1
    if max(map(len, rows)) > 2 and not any(row[1::2].strip() for row in rows):
        return 2
    is_large = len(rows) > 4 and len(rows[0]) > 12 and " " not in rows[0][:9:3] + rows[-1][:3:3]
    return 3 if is_large and not any((row[1::3] + row[2::3]).strip() for row in rows) else 1


def _as_wide_as_shown(rows: list[str], text: str) -> list[str]:
    """An emoji fills two columns, so two spaces beside it are one tile."""
    wide = {ord(s): s * 2 for s in symbols_in(text) if east_asian_width(s) in "WF"}
    return [row.translate(wide) for row in rows] if wide and "  " in text else rows


def _halved(rows: list[str], legend: Legend) -> list[str] | None:
    """The rows at one character a tile, if walls come in pairs throughout."""
    if len(rows) < 3 or len(rows[0]) < 6:
        return None
    roles = {**USUAL, "%": Role.WALL, **legend}
    walls = {case(s) for s in roles if roles[s] == Role.WALL for case in (str.upper, str.lower)}
    floors = {symbol for symbol, role in roles.items() if role == Role.OPEN}
    if any(len({*row[:2]} & walls) == 1 and row[:1] != row[1:2] for row in rows[:3]) and not legend:
        return None
    halved, tiles = [], {}
    for row in rows:
        left, right = row[::2], row[1::2].ljust((len(row) + 1) // 2)
        if left != right:
            for a, b in set(zip(left, right, strict=True)):
                is_two_marks = a != b and floors.isdisjoint((a, b)) and a not in walls
                if is_two_marks or (a in walls) != (b in walls):
                    return None
                tiles[a, b] = b if a in floors else a
            left = "".join(map(tiles.__getitem__, zip(left, right, strict=True)))
        halved.append(left)
    sides = Counter(row[:1] for row in halved)
    is_walled = 2 * sum(sides[wall] for wall in walls) > len(rows) > 2 and len(set(halved)) > 1
    is_maze = is_walled or (len(set(halved)) > 4 and not walls.isdisjoint("".join(halved)))
    # A grid that is doubled both ways has wide corridors, and square tiles already.
    return halved if is_maze and rows[:-1:2] != rows[1::2] else None
