"""Read a `.map` file of the Moving AI pathfinding benchmarks.

It has the four lines `type octile`, `height N`, `width N` and `map`, and then a grid in its own
symbols. It has no start and no exit.
"""

import re

from mazegame.core.kinds import Kind
from mazegame.formats.levelfile.block import GLANCE_LINES, Block
from mazegame.formats.levelfile.grid import SymbolGrid, read_grid
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.symbols import Legend

_SYMBOLS: Legend = dict.fromkeys(".GS", Kind.OPEN) | dict.fromkeys("@OTW", Kind.WALL)
_TYPE = r"(?i)\s*+type\s++[a-z-]++\s*+"
_SIZE = r"(?i)\s*+(height|width)\s++([0-9]{1,30})\s*+"


def find_map(block: Block, _: Header) -> Block | None:
    lines = block.lines
    for row, line in enumerate(lines[:GLANCE_LINES]):
        if line.lstrip()[:4].lower() == "type" and re.fullmatch(_TYPE, line):
            is_sized = any(re.fullmatch(_SIZE, line) for line in lines[row : row + 4])
            if is_sized or "octile" in line:
                return block.part(range(row, len(lines)))
    return None


def read_map(block: Block, header: Header) -> SymbolGrid:
    report = header.report
    filled = [row for row, line in enumerate(block.lines[:12]) if line.strip()]
    sizes = [re.fullmatch(_SIZE, block.lines[row]) for row in filled[1:3]]
    size = {match[1].lower(): int(match[2]) for match in sizes if match}
    if len(size) == 2:
        report.limit_tiles(size["height"], size["width"])
    if len(size) < 2 or len(filled) < 5 or block.lines[filled[3]].strip().lower() != "map":
        cure = "After the type line, put height N, width N, map and the rows."
        report.fail("bad-map", "This Moving AI map is incomplete.", cure, block.place(0, 0))
    end = len(block.lines)
    notes: tuple[str, ...] = ()
    # Text may follow the rows that the header promises.
    if (last := filled[4] + size["height"]) < end and _ends_at(block.lines, last):
        end, notes = last, (f"passed over all from line {block.numbers[last]}",)
    grid = read_grid(block.part(range(filled[4], end)), {" ": Kind.WALL}, report)
    rows = grid.rows
    if (len(rows), cols := max(map(len, rows))) != (size["height"], size["width"]):
        promised = "The header says {height} rows of {width}".format(**size)
        message = f"{promised}, but the map has {len(rows)} of {cols}."
        cure = "Correct the header, or restore the missing tiles."
        report.add("bad-map", message, cure, block.place(filled[1], 0))
    return grid._replace(
        form="Moving AI map", notes=notes, dialect=_SYMBOLS, can_hold_endpoints=False
    )


def _ends_at(lines: list[str], last: int) -> bool:
    """Return whether the map ends before line `last`, because no later line could be a row."""
    rest = filter(str.strip, lines[last:])
    return all(line.strip().upper().strip("".join(_SYMBOLS)) for line in rest)
