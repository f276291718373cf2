"""A hex digit a cell, whose bits 1, 2, 4 and 8 are walls N, E, S and W; then two `x,y` lines."""

import re
from itertools import compress, groupby

from mazegame.importers.block import Block
from mazegame.importers.readers.cells import Cells
from mazegame.importers.symbol_grid import SymbolGrid
from mazegame.levelfile.problems import Report

_WALLS = {f"{n:X}": "".join(compress("NESW", (n & 1, n & 2, n & 4, n & 8))) for n in range(16)}
_POSITION = re.compile(r"[^\d,]{0,12}+(\d{1,8}) *+, *+(\d{1,8})[\s)]*+")
_ROUTE = re.compile(r"\s*+[NESW]++\s*+")


def _is_row(line: str) -> bool:
    """Loosely, so that a row with a slip is kept and told of."""
    text = line.strip().upper()[:400]
    is_one_word = " " not in text and "," not in text
    return is_one_word and 2 * sum(map(_WALLS.__contains__, text)) > len(text) > 1


def find(lines: list[str]) -> range:
    runs = [[*run] for ours, run in groupby(range(len(lines)), lambda n: _is_row(lines[n])) if ours]
    run = max(runs, key=lambda run: len(run) * len(lines[run[-1]]), default=[])
    rows = [lines[n].strip().upper() for n in run]
    # All but the doorways have a wall to the west, and those of the top row to the north.
    if not rows or 2 * sum(row[0] in "89ABCDEF" for row in rows) <= len(rows):
        return range(0)
    after = [n for n in range(run[-1] + 1, min(run[-1] + 9, len(lines))) if lines[n].strip()]
    is_marked = len(after) > 1 and all(_POSITION.fullmatch(lines[n]) for n in after[:2])
    digits = set("".join(row[:400] for row in rows[:40]))
    # The other hex digits are a text grid's symbols too.
    if len(digits.intersection("456789CD")) < (1 if is_marked else 3):
        return range(0)
    if not is_marked:
        return range(run[0], run[-1] + 1)
    has_route = len(after) > 2 and _ROUTE.fullmatch(lines[after[2]])
    return range(run[0], after[2 if has_route else 1] + 1)


def read(block: Block, report: Report) -> SymbolGrid:
    lines = [line.strip().upper() for line in block.lines]
    height = next((n for n, line in enumerate(lines) if not _is_row(line)), len(lines))
    cells, indent = Cells(height, len(lines[0]), report), block.indent
    for row, line in enumerate(lines[:height]):
        if len(line) != cells.cols:
            message = f"This row has {len(line):,} cells; the first has {cells.cols:,}."
            report.fail("uneven-row", message, "Make them the same length.", block.place(row, 0))
        for col, digit in enumerate(line):
            place = block.place(row, indent + col)
            if digit not in _WALLS:
                report.fail("bad-cells", f"{digit!r} is not a hex digit.", "Write 0 to F.", place)
            cells.add((row, col), _WALLS[digit], place)
    for row, side in ((0, "N"), (height - 1, "S")):
        if 2 * sum(side in _WALLS[digit] for digit in lines[row]) < cells.cols - 1:
            message, cure = "This row has no outer wall.", "Mend or restore the row beyond it."
            report.fail("bad-cells", message, cure, block.place(row, indent))
    marks = ((n, _POSITION.fullmatch(lines[n])) for n in range(height, len(lines)))
    for symbol, (n, match) in zip("SE", ((n, m) for n, m in marks if m), strict=False):
        cells.mark((int(match[2]), int(match[1])), symbol, block.place(n, 0))
    return cells.grid("hex cells", block.place(height - 1, 0))
