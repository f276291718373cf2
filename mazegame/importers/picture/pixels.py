"""Pictures in which a pixel is a tile, and those that have been enlarged too little to tell."""

from PIL import Image, ImageChops

from mazegame.importers.picture.lattice import Band
from mazegame.importers.picture.masks import (
    Mask,
    above,
    count,
    even_repeats,
    is_crisp,
    middle,
    shrunk,
)
from mazegame.importers.picture.tiles import Tiles


def as_tiles(ink: Mask) -> Tiles:
    cols, rows = ([Band(at, at + 1) for at in range(side)] for side in ink.size)
    return Tiles(ink, rows, cols)


def is_untouched(darkness: Image.Image) -> bool:
    """Whether it has been neither smoothed nor enlarged."""
    down, across = even_repeats(darkness)
    return not (
        (down and across) or max(down, across) > max(darkness.size) / 3 or not is_crisp(darkness)
    )


def is_cramped(darkness: Image.Image) -> bool:
    """Whether little of the floor is three pixels wide."""
    floor = ImageChops.invert(above(middle(darkness), 127))
    return count(shrunk(floor, 1)) < 0.3 * count(floor)


def is_blocky(darkness: Image.Image) -> bool:
    """Whether it is too small to have wider tiles, or has masses of wall rather than lines."""
    ink = above(darkness, 127)
    return max(ink.size) <= 64 or count(shrunk(ink, 3)) > count(ink) / 2
