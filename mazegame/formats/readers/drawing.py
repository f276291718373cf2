"""A drawing with posts, such as `+--+`, `o---o` or `.--.`"""

import re

from mazegame.formats.block import Block
from mazegame.formats.problems import Report
from mazegame.formats.readers.lattice import Lattice
from mazegame.formats.symbol_grid import SymbolGrid
from mazegame.formats.symbols import Legend

_TOP = re.compile(r"[+oO](?!\+)|[.:*][- ]")


def matches(lines: list[str], legend: Legend) -> bool:
    first = lines[0].strip()
    if not _TOP.match(first) or legend.keys() & {"|", "-"}:
        return False
    if "+" in legend and (first[0] == "+" or "-" not in first):
        return False
    return any("|" in line for line in lines) or (first[0] == "+" and len(lines) > 2)


def read(block: Block, _: Legend, report: Report) -> SymbolGrid:
    lattice = Lattice(block, report)
    posts = "+oO" if lattice.lines[0].lstrip()[0] in "+oO" else "+.:*'"
    as_plus = str.maketrans(dict.fromkeys(posts, "+"))
    # A line of posts has a post at its left end, or a wall across. Elsewhere, they are marks.
    lines = [
        line.translate(as_plus) if "-" in line or line[:1] in posts else line
        for line in lattice.lines
    ]
    uprights = re.compile(r"[+|]")
    columns = [[post.start() for post in uprights.finditer(line)] for line in lines]
    pitch = lattice.pitch(col for row in columns for col in row)
    if pitch < 2:
        misfits = (
            (n, col) for n, row in enumerate(columns) for col in row if col not in columns[0]
        )
        lattice.refuse(*next(misfits, (len(lines) - 1, 0)))
    for row, line in enumerate(lines):
        if line.count("+") > line[::pitch].count("+") and "-" in line:
            lattice.refuse(row, next(col for col in columns[row] if col % pitch))
    return lattice.roomy_grid("drawing", lines, pitch)
