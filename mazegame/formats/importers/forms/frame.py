"""A grid of tiles in a frame of `+-|` or box characters, with no posts but its corners."""

import re

from mazegame.core.grid import Position
from mazegame.core.kinds import Kind
from mazegame.formats.importers.forms.box_drawing import AS_ASCII
from mazegame.formats.importers.forms.form import Layout
from mazegame.formats.importers.forms.text_grid import WIDTHS, is_spaced_by, merged
from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.grid import SymbolGrid
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.symbols import Legend
from mazegame.formats.problems import Place

_EDGE = re.compile(r"[-+]?[ \w]{0,3}-[- \w]*+\+?")


def _matches(lines: list[str], legend: Legend) -> bool:
    edges = [line.strip().translate(AS_ASCII) for line in (lines[0], lines[-1])]
    if len(lines) < 3 or not all(map(_EDGE.fullmatch, edges)) or re.search("(?i)o", edges[0]):
        return False
    inside = [line.strip().translate(AS_ASCII) for line in lines[1:-1]]
    if "+" not in legend and any("+" in line for line in inside):
        return False
    return 2 * sum(line.startswith("|") for line in inside) >= len(inside)


def _read(block: Block, header: Header) -> SymbolGrid:
    legend, report = header.legend, header.report
    indent, width = block.indent, block.width - block.indent
    block = block.without_gaps(report, block.width)
    report.limit_tiles(len(block.lines), width // 2)
    top, *rows, bottom = (line[indent:].rstrip().translate(AS_ASCII) for line in block.lines)
    for number, row in enumerate([top, *rows, bottom]):
        if 1 < len(row) < width and row[-1] in "|+" and (row[-1] == "+" or "|" not in legend):
            message, cure = "This row ends short of the frame.", "Make every row the same length."
            report.add("uneven-row", message, cure, block.place(number, indent + len(row) - 1))
    inside = "".join(row[1 : width - 1] for row in rows)
    walls = [symbol for symbol, role in legend.items() if role == Kind.WALL]
    wall = next((symbol for symbol in [*walls, *"#WwXx1█%"] if symbol in inside), "#")
    as_wall = str.maketrans(dict.fromkeys("+-|", wall))
    rows = [row.ljust(width) for row in rows]
    rows = [row[0].translate(as_wall) + row[1:-1] + row[-1].translate(as_wall) for row in rows]
    rows = [top.translate(as_wall).ljust(width), *rows, bottom.translate(as_wall).ljust(width)]
    pitch, first = _spacing([row[1:-1] for row in rows[1:-1]])
    tiles = [row[0] + row[1 + first : -1 : pitch] + row[-1] for row in rows]

    def locate(at: Position) -> Place:
        col = min(max(1 + first + (at[1] - 1) * pitch, 0), width - 1)
        return block.place(at[0], indent + col, at)

    # In a room with few walls, they may come in pairs by chance.
    if pitch == 1 and len({row for row in rows[1:-1] if wall in row[1:-1]}) > 3:
        for times in (n for n in WIDTHS if (width - 2) % n == 0):
            thick = [row[0] * times + row[1:-1] + row[-1] * times for row in rows]
            if narrow := merged(thick, times, legend, locate, report):
                pitch = times
                return SymbolGrid(
                    f"framed grid with {WIDTHS[times]} characters a tile", narrow, locate
                )
    return SymbolGrid("framed table" if pitch > 1 else "framed grid", tiles, locate)


def _spacing(inside: list[str]) -> tuple[int, int]:
    """The pitch and first column of tiles as in `| S . # |`. Blank floor needs walls to tell by."""
    symbols = sum(len(row) - row.count(" ") for row in inside)
    for pitch in WIDTHS:
        for first in (n for n in range(pitch) if is_spaced_by(inside, pitch, n)):
            is_full = symbols == len(inside) * len(inside[0][first::pitch]) > 1
            if is_full or (symbols > 9 and len(inside) > 2 and _has_rows_of_walls(inside)):
                return pitch, first
    return 1, 0


def _has_rows_of_walls(inside: list[str]) -> bool:
    """A room's few upright walls may stand at even distances by chance."""
    return max(len(row.split()) for row in inside) > 2


LAYOUT = Layout(_matches, _read)
