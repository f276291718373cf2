"""A drawing in box characters, with or without a line of text for each row of cells."""

import itertools
import re
import unicodedata
from itertools import compress

from mazegame.formats.importers.forms.form import Layout
from mazegame.formats.importers.forms.lattice import PostLines
from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.grid import SymbolGrid
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.symbols import Legend

_FORM = "box drawing"
_WORDS = {"UP": "N", "RIGHT": "E", "DOWN": "S", "LEFT": "W", "VERTICAL": "NS", "HORIZONTAL": "EW"}
# Unicode names each character by its arms, as in LIGHT DOWN AND RIGHT.
_ARMS = {
    symbol: frozenset("".join(_WORDS.get(word, "") for word in name.split()))
    for symbol in map(chr, range(0x2500, 0x2580))
    if "DIAGONAL" not in (name := unicodedata.name(symbol))
}
_ACROSS, _UPRIGHT = frozenset("EW"), frozenset("NS")
AS_ASCII = str.maketrans(
    {s: {_ACROSS: "-", _UPRIGHT: "|"}.get(arms, "+") for s, arms in _ARMS.items()}
)


def _matches(lines: list[str], legend: Legend) -> bool:
    return lines[0].lstrip()[:1] in _ARMS and legend.keys().isdisjoint(_ARMS)


def _read(block: Block, header: Header) -> SymbolGrid:
    lattice = PostLines(block, header)
    lines = [line.translate(AS_ASCII) for line in lattice.lines]
    # Where cells have lines of their own, those hold nothing but upright walls.
    has_posts = [bool(re.search("[-+]", line)) for line in lines]
    pitch = lattice.pitch([*compress(lines, has_posts)])
    if pitch == 1 or any(map(min, has_posts, has_posts[1:])):
        return _read_compact(lattice, lines, pitch)
    return lattice.roomy_grid(_FORM, lines, pitch)


def _read_compact(lattice: PostLines, lines: list[str], pitch: int) -> SymbolGrid:
    """Every line is a row of posts, whose arms show the walls. Put in the missing lines."""
    width = lattice.width
    arms = [[_ARMS.get(s, "") for s in line.ljust(width)[::pitch]] for line in lattice.lines]

    def wall(row: int, col: int, one: bool, other: bool) -> bool:
        if one != other:
            message = "This wall is drawn from one end only, so it may be there or not."
            lattice.refuse(row, col * pitch, message, "Join it up, or end it with one of ╴╵╶╷.")
        return one

    wide = max(pitch, 2)
    full = []
    for row, posts in enumerate(arms):
        if row:
            pairs = enumerate(zip(arms[row - 1], posts, strict=True))
            walls = (wall(row, col, "S" in above, "N" in below) for col, (above, below) in pairs)
            full.append((" " * (wide - 1)).join("|" if is_wall else " " for is_wall in walls))
        if pitch > 1:
            full.append(lines[row])
        else:
            pairs = enumerate(itertools.pairwise(posts))
            walls = (wall(row, col, "E" in left, "W" in right) for col, (left, right) in pairs)
            full.append("+" + "".join("-+" if is_wall else " +" for is_wall in walls))
            if stray := re.search(r"[^-+| ]", lines[row]):
                message = f"{stray[0]!r} is on a post, not in a cell."
                lattice.refuse(
                    row, stray.start(), message, "Remove it, and give --start and --exit."
                )
    lattice.width = (width - 1) // pitch * wide + 1
    return lattice.grid(_FORM, full, wide, lambda row: row // 2)._replace(can_be_marked=False)


LAYOUT = Layout(_matches, _read)
