"""The `.num` of the mms simulator: `X Y N E S W` from 0 at the bottom left, where 1 is wall."""

import re
from itertools import compress, product

from mazegame.importers.block import Block
from mazegame.importers.readers.cells import Cells
from mazegame.importers.symbol_grid import SymbolGrid
from mazegame.levelfile.problems import Report

_CELL = re.compile(r"\s*+([0-9]{1,7})\s++([0-9]{1,7})" + r"\s++([01])" * 4 + r"\s*+")


def _cells(lines: list[str]) -> dict[int, list[int]]:
    matches = enumerate(map(_CELL.fullmatch, lines))
    return {n: [*map(int, match.groups())] for n, match in matches if match}


def find(lines: list[str]) -> range:
    """Unlike a table six tiles wide, it names nearly every cell of a rectangle, once."""
    found = _cells(lines)
    named = {(x, y) for x, y, *_ in found.values()}
    if len(named) < 4 or 10 * len(named) < 9 * len(found):
        return range(0)
    width, height = (max(axis) + 1 for axis in zip(*named, strict=True))
    is_full = 4 * len(named) > 3 * width * height
    is_walled = all((x or west) and (y or south) for x, y, _, _, south, west in found.values())
    is_cells = height > 4 or (is_full and (is_walled or len(named) > 6))
    return range(min(found), max(found) + 1) if is_cells else range(0)


def read(block: Block, report: Report) -> SymbolGrid:
    found = _cells(block.lines)
    rows, cols = (max(cell[axis] for cell in found.values()) + 1 for axis in (1, 0))
    cells = Cells(rows, cols, report)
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
