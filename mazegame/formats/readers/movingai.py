"""A Moving AI `.map`: four header lines, then a grid with its own symbols and no marks."""

import re

from mazegame.formats.problems import Report
from mazegame.formats.readers.text_grid import read_grid
from mazegame.formats.symbol_grid import Block, SymbolGrid
from mazegame.formats.symbols import Legend, Role

FORM = "Moving AI map"
LEGEND: Legend = dict.fromkeys(".GS", Role.OPEN) | dict.fromkeys("@OTW", Role.WALL)

_HEADER = re.compile(r"(?i)\s*(height|width)\s+([0-9]{1,30})\s*")


def is_map(lines: list[str]) -> bool:
    return bool(re.fullmatch(r"(?i)\s*type\s+[a-z-]+\s*", lines[0]))


def read_map(body: Block, report: Report) -> SymbolGrid:
    filled = [row for row, line in enumerate(body.lines[:12]) if line.strip()]
    sizes = [_HEADER.fullmatch(body.lines[row]) for row in filled[1:3]]
    size = {match[1].lower(): int(match[2]) for match in sizes if match}
    if len(size) == 2:
        report.limit_tiles(size["height"], size["width"])
    if len(size) < 2 or len(filled) < 5 or body.lines[filled[3]].strip().lower() != "map":
        cure = "After the type line, put height N, width N, map and the rows."
        report.fail("bad-map", "This Moving AI map is incomplete.", cure, body.place(0, 0))
    grid = read_grid(Block(body.lines[filled[4] :], body.numbers[filled[4] :]), LEGEND, report)
    rows, cols = len(grid.rows), max(map(len, grid.rows))
    if (rows, cols) != (size["height"], size["width"]):
        message = (
            f"The header says {size['height']} rows of {size['width']}, "
            f"but the map has {rows} of {cols}."
        )
        cure = "Correct the header, or restore the missing tiles."
        report.add("bad-map", message, cure, body.place(filled[1], 0))
    return SymbolGrid(FORM, grid.rows, grid.locate)
