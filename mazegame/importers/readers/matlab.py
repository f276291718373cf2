"""A MATLAB or Julia matrix: one pair of brackets, with a semicolon after each row."""

import re

from mazegame.core.grid import Position
from mazegame.importers.block import Block
from mazegame.importers.symbol_grid import CellReader, SymbolGrid
from mazegame.levelfile.problems import Place, Report

_MATRIX = re.compile(r"\[[\d\s,.]++;[\d\s,.;]++\]")


def find(lines: list[str]) -> range:
    text = "\n".join(lines)
    if not (matrix := max(_MATRIX.finditer(text), key=lambda found: len(found[0]), default=None)):
        return range(0)
    return range(text.count("\n", 0, matrix.start()), text.count("\n", 0, matrix.end()) + 1)


def read(block: Block, report: Report) -> SymbolGrid:
    matrix = max(_MATRIX.findall("\n".join(block.lines)), key=len)
    lines: list[int] = []

    def locate(position: Position) -> Place:
        return block.place(lines[position[0]], 0, position)

    reader = CellReader(report, locate)
    for number, line in enumerate(matrix[1:-1].split("\n")):
        for row in line.replace("...", " ").replace(",", " ").split(";"):
            if cells := row.split():
                lines.append(number)
                reader.add_row(cells)
    return SymbolGrid("matrix", reader.rows, locate)
