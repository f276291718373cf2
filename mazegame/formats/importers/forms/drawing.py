"""A drawing with posts, such as `+--+`, `o---o` or `.--.`, or with blanks for them."""

import re
from math import gcd

from mazegame.formats.importers.forms.box_drawing import AS_ASCII
from mazegame.formats.importers.forms.form import Layout, TextForm, glance
from mazegame.formats.importers.forms.lattice import PostLines, has_whole_walls
from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.grid import SymbolGrid
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.symbols import Legend

_TOP = re.compile(r"[+oO](?!\+)|[.:*][- ]|#[ #]*+--")
_AS_STROKES = AS_ASCII | str.maketrans("_=", "--")
_EDGE, _CELLS = r" *+\+?[ SE]*+-[- SE]*+\+?", r"\n[^-+|\n]*+\|[^-+\n]*+\n"
_BLANK_POSTS = rf"(?m){_EDGE}(?:{_CELLS}[-| ]*+)*{_CELLS}{_EDGE}$"


def _matches(lines: list[str], legend: Legend) -> bool:
    first = lines[0].strip()
    if not _TOP.match(first) or legend.keys() & {"|", "-"}:
        return False
    if "+" in legend and (first[0] == "+" or "-" not in first):
        return False
    is_drawn = first[0] == "+" and len(lines) > 2 and any("+-" in line for line in lines[:5])
    return is_drawn or any("|" in line for line in lines[:5])


def _read(block: Block, header: Header) -> SymbolGrid:
    lattice = PostLines(block, header)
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


def _find_blank_posts(block: Block, header: Header) -> Block | None:
    """Lines of `-` and lines of `|` by turns. The posts are put in, or they would be floor."""
    if not re.search(f"(?m)^{_EDGE}{_CELLS}", glance(block).translate(_AS_STROKES)):
        return None
    text = "\n".join(line.translate(_AS_STROKES).rstrip() for line in block.lines)
    first = text.count("\n", 0, text.find("|")) - 1
    found = re.match(_BLANK_POSTS, text.split("\n", first)[-1]) if first >= 0 else None
    if not found or "|" in found.string[found.end() :]:
        return None
    lines = found[0].split("\n")
    has_posts_inside = any("-" in line or "|" not in line for line in lines[2:-1:2])
    if not (has_posts_inside or " -" in lines[0].strip()):
        return None  # It is a frame.
    columns = {upright.start() for line in lines for upright in re.finditer(r"\|", line)}
    left, right = min(columns), max(columns)
    across, widest = [line[left:] for line in lines[::2]], gcd(*(n - left for n in columns))
    pitches = (n for n in range(widest, 1, -1) if widest % n == 0)
    if not (pitch := next((n for n in pitches if has_whole_walls(across, n, "-")), None)):
        return None
    for row in range(0, len(lines), 2):
        characters = list(lines[row].ljust(right + 1))
        if any(
            (dash.start() - left) % pitch == 0 for dash in re.finditer("(?<= )-(?= )", lines[row])
        ):
            return None  # A wall stands where a post would.
        characters[left : right + 1 : pitch] = "+" * ((right - left) // pitch + 1)
        lines[row] = "".join(characters)
    return Block(lines, block.numbers[first : first + len(lines)])


LAYOUT, BLANK_POSTS = Layout(_matches, _read), TextForm(_find_blank_posts, _read)
