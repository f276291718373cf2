"""The CSV of pyamaze: `"(row, col)",E,W,N,S`, counted from 1, where 1 is open."""

import re

from mazegame.importers.block import Block
from mazegame.importers.readers.cells import Cells
from mazegame.importers.symbol_grid import SymbolGrid, symbol_for
from mazegame.levelfile.problems import Report

_CELL = re.compile(r"\(([1-9][0-9]{0,7}), *+([1-9][0-9]{0,7})\)")
_COLUMNS = ["CELL", "E", "W", "N", "S"]


def _fields(line: str) -> list[str]:
    fields = re.split("[,;\t]", _CELL.sub("cell", line[:400]).upper())
    return [field.strip(' "') for field in fields]


def _is_heading(line: str) -> bool:
    return set(_COLUMNS) <= set(_fields(line)) and not _CELL.search(line)


def _is_cell(line: str) -> bool:
    fields = _fields(line)
    return len(fields) > 4 and fields.count("CELL") == 1 and bool(_CELL.search(line))


def find(lines: list[str]) -> range:
    first = next((n for n, line in enumerate(lines[:200]) if _is_cell(line)), None)
    if first is None:
        return range(0)
    heading = next((n for n in range(first) if _is_heading(lines[n])), None)
    if heading is None and not {*_fields(lines[first])[1:]} <= {"0", "1"}:
        return range(0)
    last = next(n for n in reversed(range(len(lines))) if _is_cell(lines[n]))
    return range(first if heading is None else heading, last + 1)


def read(block: Block, report: Report) -> SymbolGrid:
    report.limit_tiles(2, len(block.lines))
    has_heading = _is_heading(block.lines[0])
    columns = _fields(block.lines[0]) if has_heading else _COLUMNS
    found = []
    for row, line in enumerate(block.lines[has_heading:], has_heading):
        if not line.strip(" ,;\t"):
            continue
        fields = dict(zip(columns, _fields(line), strict=False))
        ways = {side: symbol_for(fields.get(side)) for side in "NESW"}
        if not (cell := _CELL.search(line)) or not {*ways.values()} <= {"0", "1"}:
            cure = 'Write it like "(2, 1)",1,0,1,0'
            report.fail("bad-cells", "This line is not a cell.", cure, block.place(row, 0))
        walls = "".join(side for side, is_open in ways.items() if is_open == "0")
        found.append((int(cell[1]), int(cell[2]), walls, row))
    cells = Cells(max(cell[0] for cell in found), max(cell[1] for cell in found), report)
    for down, across, walls, row in found:
        cells.add((down - 1, across - 1), walls, block.place(row, 0))
    cells.mark((0, 0), "E")
    cells.mark((cells.rows - 1, cells.cols - 1), "S")
    return cells.grid("pyamaze cells", block.place(found[-1][3], 0))
