"""The small pictures of the player, the exit, the doors and the terrain.

Each sheet holds every picture at one size, side by side, with a character for each pixel. A dot
lets the ground show through, and `#` takes the background colour of the mark's ink.
"""

import re
from functools import cache
from typing import NamedTuple

from mazegame.board.looks import PIXELS
from mazegame.core.grid import DIRECTIONS, HEADINGS

_NAMES = ("badge", "player", "exit", "door", "shut-door", "spare", "milestone")
_PAINTS = {
    "k": "outline",
    "c": "cloak",
    "s": "skin",
    "h": "hat",
    "y": "flame",
    "f": "frame",
    "w": "dark-wood",
    "b": "bars",
    "G": "deep-green",
    "g": "pale-green",
    "o": "deep-gold",
    "t": "deep-teal",
}
_SHEETS = {
    2: """
        ## ## ## ## ## ## ##
        ## ## ## ## ## ## ##
    """,
    3: """
        ### ### ### ### ### ### ###
        ### ### ### ### ### ### ###
        ### ### ### ### ### ### ###
    """,
    4: """
        .##. .hh. .gg. .ww. .bb. .##. .##.
        #### .ss. g##g w##w b##b #### ####
        #### cccy g##g w##w b##b #### ####
        .##. c.c. g##g w##w b##b .oo. tttt
    """,
    5: """
        .###. .hhh. .ggg. .www. .bbb. .###. .###.
        ##### .sss. g###g w###w b###b ##### #####
        ##### ccccy g###g w###w b###b ##### #####
        ##### .cccy g###g w###w b###b o###o #####
        .###. .c.c. g###g w###w b###b .ooo. ttttt
    """,
    6: """
        .####. ..hh.. .gggg. .ffff. .bbbb. .####. ..##..
        ###### .hhhh. g####g f####f b####b #y###o .####.
        ###### ..ss.. g####g f####f b####b #####o .###t.
        ###### .cccsy g####g f####f b####b #####o .###t.
        ###### .ccc.y g####g f###yf bbbbbb #####o .###t.
        .####. .c.c.. gGGGGg fwwwwf b####b .oooo. tttttt
    """,
    8: """
        ........ ..hhh... ..gggg.. ..ffff.. ..bbbb.. ..####.. ...##...
        ..####.. .hhhhh.. .g####g. .f####f. .b####b. .#yy###. ..####..
        .######. ..sss... g######g f######f b######b #y#####o .#####t.
        .######. ..sss... g######g fw####wf b######b #######o .#####t.
        .######. .ccccss. g######g f######f b######b #######o .#####t.
        .######. .scccyy. g######g f####y#f bbbbbbbb #######o .#####t.
        ..####.. ..cccyy. g#GGGG#g fwwwwwwf b#b##b#b .#####o. .#####t.
        ........ ..c.c... gGGGGGGg f######f b#b##b#b ..oooo.. tttttttt
    """,
    12: """
        ............ ....hhh..... ....gggg.... ....ffff.... ....bbbb.... ............ ............
        ............ ...hhhhh.... ..gg####gg.. ..ff####ff.. ..bb####bb.. ....####.... ....####....
        ....####.... ..hhhhhhh... .g########g. .f########f. .b#b####b#b. ..########.. ...######...
        ...######... ...sssss.... .g########g. .fwwwwwwwwf. .bbbbbbbbbb. ..#yy#####.. ..#######t..
        ..########.. ...sksks.... .g########g. .f########f. .b#b####b#b. .#y########o ..#######t..
        ..########.. ...sssss.... .g########g. .f########f. .b#b####b#b. .##########o ..#######t..
        ..########.. ..cccccccs.. .g########g. .f########f. .b#b####b#b. .##########o ..#######t..
        ..########.. ..ccccccooo. .g########g. .f######y#f. .b#b####b#b. .##########o ..#######t..
        ...######... ..scccccyyy. .g###GG###g. .f########f. .bbbbbbbbbb. ..########o. ..#######t..
        ....####.... ...cccccyyy. .g##GGGG##g. .fwwwwwwwwf. .b#b####b#b. ..######ooo. ..#######t..
        ............ ...cc.ccooo. .g#GGGGGG#g. .f########f. .b#b####b#b. ....oooo.... .tttttttttt.
        ............ ...ww.ww.... ggGGGGGGGGgg ffffffffffff bbbbbbbbbbbb ............ .tttttttttt.
    """,
}
_SMALLEST_TO_ENLARGE = 6
"""Smaller sheets have too little detail to be enlarged."""
_ARROWS = "↑→↓←"
_NEEDS_NO_LABEL = {"player": 4} | dict.fromkeys(_ARROWS, 6)
"""The size from which each of these pictures is clear without its label."""


class Stretch(NamedTuple):
    """Some pixels side by side in a picture, and where the first of them is."""

    x: int
    y: int
    pixels: bytes


@cache
def sprite(name: str, ink: str, size: int) -> list[Stretch]:
    """Return a picture for a tile of this size, enlarged from the sheet that fits best."""
    if name in _ARROWS:
        return _arrow(name, ink, size)
    sheets = [it for it in _SHEETS if min(size, _SMALLEST_TO_ENLARGE) <= it <= size]
    sheet = max(sheets, key=lambda it: (size // it * it, it))
    zoom, margin = size // sheet, (size % sheet + 1) // 2
    rows = [line.split()[_NAMES.index(name)] for line in _SHEETS[sheet].strip().splitlines()]
    return [
        Stretch(
            margin + found.start() * zoom,
            margin + y,
            bytes(PIXELS[_PAINTS.get(it, ink)] for it in found[0] for _ in range(zoom)),
        )
        for y in range(sheet * zoom)
        for found in re.finditer(r"[^.]+", rows[y // zoom])
    ]


def needs_label(name: str, size: int) -> bool:
    """Return whether a mark with this picture must also show its label, on a tile of this size."""
    return name not in _NEEDS_NO_LABEL or size < _NEEDS_NO_LABEL[name]


def _arrow(name: str, ink: str, size: int) -> list[Stretch]:
    """Return a triangle that points the way of an arrow, or nothing if the tile is too small."""
    if needs_label(name, size):
        return []
    middle, length = (size - 1) // 2, size // 3 + 1
    # Each point is a distance along the way that the arrow points, and a distance across it.
    points = [
        (length // 2 - back, side) for back in range(length) for side in range(-back, back + 1)
    ]
    down, right = HEADINGS[DIRECTIONS[_ARROWS.index(name)]]
    pixel = bytes([PIXELS[ink]])
    return [
        Stretch(
            middle + along * right + across * down, middle + along * down + across * right, pixel
        )
        for along, across in points
    ]
