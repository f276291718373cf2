"""A text grid: one character a tile, spaced out or not, or several characters a tile."""

import re
from unicodedata import east_asian_width

from mazegame.core.grid import MAX_TILES
from mazegame.core.kinds import Kind
from mazegame.importers.block import Block
from mazegame.importers.readers.pitch import WIDTHS, is_sparse, merged, spacing
from mazegame.importers.symbol_grid import Locator, SymbolGrid
from mazegame.levelfile.problems import Report
from mazegame.levelfile.symbols import USUAL, Legend, symbols_in

FORM = "text grid"
_WIDE_SPACE = "\u3000"


def locator(block: Block, indent: int = 0, pitch: int = 1) -> Locator:
    return lambda at: block.place(at[0], indent + at[1] * pitch, at)


def read(block: Block, legend: Legend, report: Report) -> SymbolGrid:
    if len(text := "".join(block.lines)) > MAX_TILES:  # In any layout, a tile is two at most.
        report.limit_tiles(1, (len(text) - text.count(" ") - text.count("\t")) // 2)
    is_even = _WIDE_SPACE in text and " " not in text  # Every character is as wide as the next.
    if is_even:
        block = Block([line.replace(_WIDE_SPACE, " ") for line in block.lines], block.numbers)
        text = "".join(block.lines)
    indent = block.indent
    blank_floor = " " in text and _uses_blank_floor(block.lines, indent, legend)
    block = block.without_gaps(report, block.width if blank_floor else None)
    rows = [*map(str.rstrip, [line[indent:] for line in block.lines] if indent else block.lines)]
    if " " in text and (pitch := spacing(rows, block, report)) > 1:
        rows = [row[::pitch] for row in rows]
        blank_floor = any(" " in row for row in rows)
        if blank_floor and len(rows) > 1 and is_sparse(rows):
            message = "The spaces may all be floor, or every second one may only part the tiles."
            report.fail("bad-cell", message, "Write the floor with dots.", block.place(0, indent))
        return SymbolGrid("table", rows, locator(block, indent, pitch), blank_floor)
    shown = rows if is_even or text.isascii() else _as_wide_as_shown(rows, text)
    for width, word in WIDTHS.items():
        if tiles := merged(shown, width, legend, block, report):
            form = f"text grid with {word} characters a tile"
            return SymbolGrid(form, tiles, locator(block, indent, width), blank_floor)
    return SymbolGrid(FORM, rows, locator(block, indent), blank_floor)


def _uses_blank_floor(lines: list[str], indent: int, legend: Legend) -> bool:
    """Beside another floor symbol, a space at the edge of a row is more likely a slip."""
    roles = {**USUAL, **legend}
    if roles[" "] != Kind.OPEN or not any(" " in line[indent:] for line in lines):
        return False
    if any(" " in line.strip() for line in lines):
        return True
    others = "".join(s for s, role in roles.items() if role == Kind.OPEN and s != " ")
    return not others or not any(map(re.compile(f"(?i)[{re.escape(others)}]").search, lines))


def _as_wide_as_shown(rows: list[str], text: str) -> list[str]:
    """An emoji fills two columns, so two spaces beside it are one tile."""
    wide = {ord(s): s * 2 for s in symbols_in(text) if east_asian_width(s) in "WF"}
    return [row.translate(wide) for row in rows] if wide and "  " in text else rows
