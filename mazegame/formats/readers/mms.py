"""The `.num` of the mms simulator: `X Y N E S W` from 0 at the bottom left, where 1 is wall."""

import re
from itertools import compress, product

from mazegame.formats.block import Block
from mazegame.formats.problems import Report
from mazegame.formats.readers.cell_lines import numbers_on, span_of
from mazegame.formats.readers.cells import Cells
from mazegame.formats.symbol_grid import SymbolGrid

_CELL = re.compile(r"\s*+(\d{1,7})\s++(\d{1,7})" + r"\s++([01])" * 4 + r"\s*+")


def find(lines: list[str]) -> range:
    """Unlike a table six tiles wide, it names nearly every cell of a rectangle, once."""
    rows = span_of(_CELL, lines)
    found = [match for match in map(_CELL.fullmatch, lines[rows.start : rows.stop]) if match]
    cells = {(int(match[1]), int(match[2])) for match in found}
    if len(cells) < 4 or 10 * len(cells) < 9 * len(found):
        return range(0)
    width, height = (max(axis) + 1 for axis in zip(*cells, strict=True))
    if len(cells) == 4:
        is_walled = all(
            m[4 if m[1] == "1" else 6] == m[3 if m[2] == "1" else 5] == "1" for m in found
        )
        return rows if is_walled and width == height == 2 else range(0)
    return (
        rows if (len(cells) > 5 and 4 * len(cells) > 3 * width * height) or height > 4 else range(0)
    )


def read(block: Block, report: Report) -> SymbolGrid:
    found = numbers_on(block, _CELL, "0 1 0 1 0 1", report)
    rows, cols = (max(cell[axis] for cell, _ in found) + 1 for axis in (1, 0))
    cells = Cells(rows, cols, report)
    for (x, y, *walls), place in found:
        cells.add((rows - 1 - y, x), "".join(compress("NESW", walls)), place)
    for cell in product({(rows - 1) // 2, rows // 2}, {(cols - 1) // 2, cols // 2}):
        cells.mark(cell, "E")
    cells.mark((rows - 1, 0), "S")
    return cells.grid("mms cells", found[-1][1])
