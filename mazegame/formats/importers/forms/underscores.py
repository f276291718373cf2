"""A drawing in `_` and `|`, where a cell shares its character with the wall below it."""

import re

from mazegame.formats.importers.forms.form import Layout
from mazegame.formats.importers.forms.lattice import PostLines, has_whole_walls
from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.grid import SymbolGrid
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.symbols import Legend


def _matches(lines: list[str], legend: Legend) -> bool:
    is_top = "_" in lines[0] and not re.search(r"[^_ .,|SsEe]", lines[0])
    has_uprights = is_top and any("|" in line for line in lines[:5])
    return has_uprights and len(lines) > 1 and legend.keys().isdisjoint("_|")


def _read(block: Block, header: Header) -> SymbolGrid:
    lattice = PostLines(block, header)
    top, *rows = lattice.lines
    lattice.width = width = max(map(len, rows))
    pitch = lattice.pitch(rows)
    # With few upright walls, the walls across show the pitch.
    divisors = (n for n in (4, 3, 2) if pitch and pitch % n == 0)
    pitch = next((n for n in divisors if has_whole_walls(lattice.lines, n, "_")), pitch)
    if pitch < 2 or len(top) > width + 1 or "|" in top:
        message = "The walls of this drawing do not line up under a top line of _."
        lattice.refuse(0, 0, message, "Begin with the top wall, and space the | evenly.")
    if top.startswith("_") and len(top) == width - 2 and " " not in top:
        message = "The top line has either lost the space before it, or has a gap at its right end."
        lattice.refuse(0, 0, message, "Put a space before it, or write the gap's corner as a dot.")
    lines = []
    for number, line in enumerate(lattice.lines):
        line = line.ljust(width)
        cells, floors = [], []
        for first in range(0, width - 1, pitch):
            inside = line[first + 1 : first + pitch]
            mark = inside.replace("_", " ")
            if "_" in inside and " " in inside and not mark.strip():
                lattice.refuse(number, first + 1, "This wall is only partly drawn.", "Finish it.")
            cells.append(_upright(line[first]) + mark)
            floor = "-" * (pitch - 1) if "_" in inside else " " * (pitch - 1)
            floors.append("+" + (mark if not number and mark.strip() else floor))
        lines += ["".join(cells) + _upright(line[width - 1]), "".join(floors) + "+"]
    return lattice.grid("drawing with underscores", lines[1:], pitch, lambda row: (row + 1) // 2)


def _upright(symbol: str) -> str:
    """Between cells, these only fill out the wall below."""
    return " " if symbol in "_.," else symbol


LAYOUT = Layout(_matches, _read)
