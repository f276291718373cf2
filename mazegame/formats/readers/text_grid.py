"""A text grid: one character a tile, spaced out or not, or two characters a tile."""

import re
from itertools import islice
from typing import NoReturn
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
    rows = [*map(str.rstrip, [line[indent:] for line in block.lines] if indent else block.lines)]
    if " " in text and (pitch := _spacing(rows, block, report)) > 1:
        rows = [row[::pitch] for row in rows]
        blank_floor = any(" " in row for row in rows)
        return SymbolGrid("table", rows, locator(block, indent, pitch), blank_floor)
    shown = rows if text.isascii() else _as_wide_as_shown(rows, text)
    if halved := _halved(shown, legend, block, report):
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


def _spacing(rows: list[str], block: Block, report: Report) -> int:
    """The columns that a tile takes, where all but the first of them are always blank."""
    if len(rows) == 1:
        tiles, between = rows[0][::2], rows[0][1::2]
        return (
            2 if ("." in tiles or "-" in tiles) and " " not in tiles and not between.strip() else 1
        )
    misfits = list(islice((n for n, row in enumerate(rows) if row[1::2].strip()), 2))
    if not misfits and max(map(len, rows)) > 2:
        return 2
    outer = rows[-1] if misfits == [0] else rows[0]
    if len(misfits) == 1 and len(rows) > 4 and outer[::2].count(outer[:1].strip() or "#") > 3:
        _refuse_misfit(misfits[0], block, report)
    is_large = len(rows) > 4 and len(rows[0]) > 12 and " " not in rows[0][:9:3] + rows[-1][:3:3]
    return 3 if is_large and not any((row[1::3] + row[2::3]).strip() for row in rows) else 1


def _as_wide_as_shown(rows: list[str], text: str) -> list[str]:
    """An emoji fills two columns, so two spaces beside it are one tile."""
    wide = {ord(s): s * 2 for s in symbols_in(text) if east_asian_width(s) in "WF"}
    return [row.translate(wide) for row in rows] if wide and "  " in text else rows


def _halved(rows: list[str], legend: Legend, block: Block, report: Report) -> list[str] | None:
    """The rows at one character a tile, if walls come in pairs throughout."""
    if len(rows) < 3 or len(rows[0]) < 6 or rows[1][:2] == rows[2][:2] in ("# ", "#.", "10"):
        return None
    roles = {**USUAL, "%": Role.WALL, **legend}
    walls = {case(s) for s in roles if roles[s] == Role.WALL for case in (str.upper, str.lower)}
    floors = {symbol for symbol, role in roles.items() if role == Role.OPEN}
    halved: list[str] = []
    misfits: list[int] = []
    for number, row in enumerate(rows):
        if (tiles := _tiles_of_pairs(row, walls, floors)) is None:
            if misfits:
                return None
            misfits.append(number)
        else:
            halved.append(tiles)
    is_walled = 4 * sum(row[:1] in walls for row in halved) > 3 * len(halved)
    kinds = len(set(halved))
    if misfits and is_walled and kinds > 3 and len(rows[0]) > 12:
        _refuse_misfit(misfits[0], block, report)
    is_maze = kinds > 1 if is_walled else kinds > 4 and not walls.isdisjoint("".join(halved))
    # A grid that is doubled both ways has wide corridors, and square tiles already.
    return halved if is_maze and not misfits and rows[:-1:2] != rows[1::2] else None


def _tiles_of_pairs(row: str, walls: set[str], floors: set[str]) -> str | None:
    """A pair is two walls, one symbol twice, or a symbol beside floor."""
    left, right = row[::2], row[1::2].ljust((len(row) + 1) // 2)
    if left == right:
        return left
    tiles = {}
    for a, b in set(zip(left, right, strict=True)):
        if (a in walls) != (b in walls) or (a != b and a not in walls and not {a, b} & floors):
            return None
        tiles[a, b] = b if a in floors else a
    return "".join(map(tiles.__getitem__, zip(left, right, strict=True)))


def _refuse_misfit(row: int, block: Block, report: Report) -> NoReturn:
    message = "In all rows but this one, a tile takes two columns."
    report.fail("uneven-row", message, "Line it up with the others.", block.place(row, 0))
