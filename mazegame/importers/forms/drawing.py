"""A drawing with posts, such as `+--+`, `o---o` or `.--.`, or with blanks for them."""

import re
from math import gcd

from mazegame.importers.forms.box_drawing import AS_ASCII
from mazegame.importers.forms.form import GLANCE, Context, Form, Layout, glance
from mazegame.importers.forms.lattice import PostLines, has_whole_walls
from mazegame.levelfile.block import Block
from mazegame.levelfile.grid import SymbolGrid
from mazegame.levelfile.symbols import Legend

_TOP = re.compile(r"[+oO](?!\+)|[.:*][- ]|#[ #]*+--")
_ACROSS = re.compile(r"[- SEse]*+")


def _matches(lines: list[str], legend: Legend) -> bool:
    first = lines[0].strip()
    if not _TOP.match(first) or legend.keys() & {"|", "-"}:
        return False
    if "+" in legend and (first[0] == "+" or "-" not in first):
        return False
    is_drawn = first[0] == "+" and len(lines) > 2 and any("+-" in line for line in lines[:5])
    return is_drawn or any("|" in line for line in lines[:5])


def _read(block: Block, context: Context) -> SymbolGrid:
    lattice = PostLines(block, context.report)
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


def _find_blank_posts(block: Block, context: Context) -> Block | None:
    """Lines of `-` and lines of `|` by turns. The posts are put in, or they would be floor."""
    if "|" not in glance(block).translate(AS_ASCII):
        return None
    lines = [line.translate(AS_ASCII).rstrip() for line in block.lines]
    tops = (
        n for n in range(min(GLANCE, len(lines) - 2)) if "-" in lines[n] and "|" in lines[n + 1]
    )
    first = last = next((n for n in tops if _ACROSS.fullmatch(lines[n])), len(lines))
    for row in range(first + 2, len(lines), 2):
        if "-" in lines[row - 1] or not _ACROSS.fullmatch(lines[row]):
            break
        last = row if "|" in lines[row - 1] and "-" in lines[row] else last
    is_frame = last == first + 2 and " " not in lines[first].strip()
    if last == first or is_frame or "|" in "".join(lines[last + 1 : last + 3]):
        return None
    lines = lines[first : last + 1]
    columns = {upright.start() for line in lines for upright in re.finditer(r"\|", line)}
    left, right = min(columns), max(columns)
    if "|" in context.legend and lines[0][left : left + 1] == "-":
        return None  # With dashes for posts, each character can be a tile.
    across, widest = [line[left:] for line in lines[::2]], gcd(*(n - left for n in columns))
    pitches = (n for n in range(widest, 1, -1) if widest % n == 0)
    if not (pitch := next((n for n in pitches if has_whole_walls(across, n, "-")), None)):
        return None
    for row in range(0, len(lines), 2):
        characters = list(lines[row].ljust(right + 1))
        characters[left : right + 1 : pitch] = "+" * ((right - left) // pitch + 1)
        lines[row] = "".join(characters)
    return Block(lines, block.numbers[first : last + 1])


LAYOUT, BLANK_POSTS = Layout(_matches, _read), Form(_find_blank_posts, _read)
