"""A drawing with posts, such as `+--+`, `o---o` or `.--.`"""

import re

from mazegame.importers.block import Block
from mazegame.importers.readers.lattice import Lattice
from mazegame.importers.symbol_grid import SymbolGrid
from mazegame.levelfile.problems import Report
from mazegame.levelfile.symbols import Legend

_TOP = re.compile(r"[+oO](?!\+)|[.:*][- ]|#[ #]*+--")


def matches(lines: list[str], legend: Legend) -> bool:
    first = lines[0].strip()
    if not _TOP.match(first) or legend.keys() & {"|", "-"}:
        return False
    if "+" in legend and (first[0] == "+" or "-" not in first):
        return False
    return any("|" in line for line in lines) or (first[0] == "+" and len(lines) > 2)


def read(block: Block, _: Legend, report: Report) -> SymbolGrid:
    lattice = Lattice(block, report)
    corner = lattice.lines[0].lstrip()[0]
    posts = "+oO" if corner in "+oO" else "+#" if corner == "#" else "+.:*'"
    as_plus = str.maketrans(dict.fromkeys(posts, "+") | {"=": "-"})
    # A line of posts has a post at its left end, or a wall across. Elsewhere, they are marks.
    lines = [
        line.translate(as_plus) if "-" in line or line[:1] in posts else line
        for line in lattice.lines
    ]
    pitch = lattice.pitch(lines, has_all_posts=True)
    top = {col for col, symbol in enumerate(lines[0]) if symbol == "+"}
    for row in (*range(1, len(lines)), 0):  # The top sets the pattern, so it is blamed last.
        line = lines[row]
        if pitch < 2 or ("-" in line and line.count("+") > line[::pitch].count("+")):
            columns = (post.start() for post in re.finditer("[+|]", line))
            misfits = (col for col in columns if (col % pitch if pitch > 1 else col not in top))
            if (col := next(misfits, None)) is not None:
                lattice.refuse(row, col)
    if pitch < 2:
        lattice.refuse(len(lines) - 1, 0)
    return lattice.roomy_grid("drawing", lines, pitch)
