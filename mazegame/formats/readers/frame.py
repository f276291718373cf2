"""A grid of tiles in a frame of `+-|` or box characters, with no posts but its corners."""

import re

from mazegame.formats.block import Block
from mazegame.formats.problems import Report
from mazegame.formats.readers.box_drawing import AS_ASCII
from mazegame.formats.readers.text_grid import locator
from mazegame.formats.symbol_grid import SymbolGrid
from mazegame.formats.symbols import Legend, Role

_EDGE = re.compile(r"[-+]?[ \w]{0,3}-[- \w]*+\+?")


def matches(lines: list[str], legend: Legend) -> bool:
    edges = [line.strip().translate(AS_ASCII) for line in (lines[0], lines[-1])]
    if len(lines) < 3 or not all(map(_EDGE.fullmatch, edges)) or re.search("(?i)o", edges[0]):
        return False
    inside = [line.strip().translate(AS_ASCII) for line in lines[1:-1]]
    if "+" not in legend and any("+" in line for line in inside):
        return False
    return 2 * sum(line.startswith("|") for line in inside) >= len(inside)


def read(block: Block, legend: Legend, report: Report) -> SymbolGrid:
    indent, width = block.indent, block.width - block.indent
    block = block.without_gaps(report, block.width)
    report.limit_tiles(len(block.lines), width // 2)
    top, *rows, bottom = (line[indent:].rstrip().translate(AS_ASCII) for line in block.lines)
    for number, row in enumerate([top, *rows, bottom]):
        if 1 < len(row) < width and row[-1] in "|+" and (row[-1] == "+" or "|" not in legend):
            message, cure = "This row ends short of the frame.", "Make every row the same length."
            report.add("uneven-row", message, cure, block.place(number, indent + len(row) - 1))
    inside = "".join(row[1 : width - 1] for row in rows)
    walls = [symbol for symbol, role in legend.items() if role == Role.WALL]
    wall = next((symbol for symbol in [*walls, *"#WwXx1█%"] if symbol in inside), "#")
    as_wall = str.maketrans(dict.fromkeys("+-|", wall))
    rows = [row.ljust(width) for row in rows]
    rows = [row[0].translate(as_wall) + row[1:-1] + row[-1].translate(as_wall) for row in rows]
    pitch = 2 if _is_spaced_out(rows, inside) else 1
    rows = [top.translate(as_wall).ljust(width), *rows, bottom.translate(as_wall).ljust(width)]
    tiles = [row[::pitch] for row in rows]
    return SymbolGrid("framed grid", tiles, locator(block, indent, pitch))


def _is_spaced_out(rows: list[str], inside: str) -> bool:
    """As in `| S . # |`, or with blank floor where there are enough walls to tell."""
    if len(rows[0]) % 2 == 0 or any(row[1::2].strip() for row in rows):
        return False
    symbols = len(inside) - inside.count(" ")
    return symbols == len(rows) * (len(rows[0]) - 3) // 2 or (symbols > 9 and len(rows) > 2)
