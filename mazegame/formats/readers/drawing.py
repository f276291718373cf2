"""A drawing with posts, `+--+` or `o---o`: H x W cells become (2H+1) x (2W+1) tiles."""

import re
from math import gcd

from mazegame.core.grid import Position
from mazegame.formats.problems import Place, Report
from mazegame.formats.readers.text_grid import common_indent, without_gaps
from mazegame.formats.symbol_grid import Block, CellReader, SymbolGrid
from mazegame.formats.symbols import Legend

_POST = re.compile("[+oO]")
_AT_POST = dict.fromkeys("+oO-| ", "#")


def is_drawing(lines: list[str], legend: Legend) -> bool:
    first = lines[0].strip()
    if not _POST.match(first) or legend.keys() & {"+", "|", "-"}:
        return False
    return any("|" in line for line in lines) or (first[0] == "+" and len(lines) > 2)


def read_drawing(body: Block, report: Report) -> SymbolGrid:
    indent = common_indent(body.lines)
    width = max(len(line.rstrip()) for line in body.lines)
    body = without_gaps(body, report, width)
    lines = [line[indent:].rstrip() for line in body.lines]
    width -= indent
    pitch = gcd(*{post.start() for line in lines[::2] for post in _POST.finditer(line)})
    if pitch < 2 or (width - 1) % pitch or len(lines) % 2 == 0:
        message = "The posts of this drawing do not line up in rows and columns."
        cure = "Space them evenly, with a row of posts first and last."
        report.fail("bad-drawing", message, cure, _first_misfit(body, lines, indent))
    report.limit_tiles(len(lines), (width - 1) // pitch * 2 + 1)

    def locate(position: Position) -> Place:
        row, (cell, inside) = position[0], divmod(position[1], 2)
        first = cell * pitch + inside
        text = lines[row][first : first + pitch - 1] if inside else ""
        blanks = len(text) - len(text.lstrip()) if text.strip() else 0
        return body.place(row, indent + first + blanks, position)

    def meaning(cell: object) -> str | None:
        text = str(cell)
        if text in ("|", "-" * (pitch - 1)):
            return "#"
        return None if len(text.strip()) > 1 or "-" in text or "|" in text else text.strip() or " "

    reader = CellReader(report, locate, meaning)
    for row, line in enumerate(lines):
        line = line.ljust(width)
        cells = [""] * ((width - 1) // pitch * 2 + 1)
        cells[::2] = line[::pitch] if row % 2 else [_AT_POST.get(c, c) for c in line[::pitch]]
        cells[1::2] = [line[first : first + pitch - 1] for first in range(1, width, pitch)]
        reader.add_row(cells)
    return SymbolGrid("drawing", reader.rows, locate)


def _first_misfit(body: Block, lines: list[str], indent: int) -> Place:
    columns = {post.start() for post in _POST.finditer(lines[0])}
    for row in range(0, len(lines), 2):
        for post in _POST.finditer(lines[row]):
            if post.start() not in columns:
                return body.place(row, indent + post.start())
    return body.place(len(lines) - 1, indent)
