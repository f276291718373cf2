"""Pictures in which a pixel is a tile, and those that have been enlarged too little to tell."""

from PIL import Image, ImageChops

from mazegame.formats.image.lattice import Band
from mazegame.formats.image.masks import Mask, above, count, even_repeats, narrow, shrunk
from mazegame.formats.image.tiles import Tiles

_SAMPLE = 256


def as_tiles(darkness: Image.Image) -> Tiles:
    cols, rows = ([Band(at, at + 1) for at in range(side)] for side in darkness.size)
    return Tiles(above(darkness, 127), rows, cols)


def is_untouched(darkness: Image.Image) -> bool:
    """Whether it has been neither smoothed nor enlarged."""
    down, across = even_repeats(darkness)
    return not (
        (down and across)
        or max(down, across) > max(darkness.size) / 3
        or any(darkness.histogram()[90:166])
    )


def has_narrow_corridors(darkness: Image.Image) -> bool:
    """Whether a fair share of the floor is one pixel wide."""
    floor = ImageChops.invert(_middle(darkness))
    return count(narrow(floor)) > 0.15 * count(floor)


def is_cramped(darkness: Image.Image) -> bool:
    """Whether hardly any floor is three pixels wide."""
    floor = ImageChops.invert(_middle(darkness))
    return count(shrunk(floor, 1)) < 0.1 * count(floor)


def is_blocky(darkness: Image.Image) -> bool:
    """Whether it is too small to have wider tiles, or has masses of wall rather than lines."""
    ink = above(darkness, 127)
    return max(ink.size) <= 64 or count(shrunk(ink, 3)) > count(ink) / 2


def _middle(darkness: Image.Image) -> Mask:
    left, top = (max(side - _SAMPLE, 0) // 2 for side in darkness.size)
    return above(darkness.crop((left, top, darkness.width - left, darkness.height - top)), 127)
