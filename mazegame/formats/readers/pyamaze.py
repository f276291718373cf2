"""The CSV of pyamaze: `"(row, col)",E,W,N,S`, counted from 1, where 1 is open."""

import re

from mazegame.formats.block import Block
from mazegame.formats.problems import Report
from mazegame.formats.readers.cell_lines import numbers_on, span_of
from mazegame.formats.readers.cells import Cells
from mazegame.formats.symbol_grid import SymbolGrid

_CELL = re.compile(
    r'\s*+"?\(([1-9]\d{0,7}), *+([1-9]\d{0,7})\)"?' + r'[\s,;"]++([01])' * 4 + r'[\s,;"]*+'
)
_HEADING = re.compile(r"(?i)\W*+(?:cell)?" + r"\W*+([NESW])\b" * 4 + r"\W*+")


def find(lines: list[str]) -> range:
    rows = span_of(_CELL, lines)
    above = (n for n in range(max(rows.start - 2, 0), rows.start) if _HEADING.fullmatch(lines[n]))
    return range(next(above, rows.start), rows.stop)


def read(block: Block, report: Report) -> SymbolGrid:
    sides = "EWNS"
    if heading := _HEADING.fullmatch(block.lines[0]):
        sides, block = "".join(heading.groups()).upper(), block.part(range(1, len(block.lines)))
    found = numbers_on(block, _CELL, '"(2, 1)",1,0,1,0', report)
    cells = Cells(max(cell[0] for cell, _ in found), max(cell[1] for cell, _ in found), report)
    for (row, col, *ways), place in found:
        walls = "".join(side for side, is_open in zip(sides, ways, strict=True) if not is_open)
        cells.add((row - 1, col - 1), walls, place)
    cells.mark((0, 0), "E")
    cells.mark((cells.rows - 1, cells.cols - 1), "S")
    return cells.grid("pyamaze cells", found[-1][1])
