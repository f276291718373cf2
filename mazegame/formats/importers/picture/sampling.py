"""Telling wall from floor, tile by tile. There is no answer unless nearly all are clearly one."""

from functools import reduce
from itertools import pairwise
from math import ceil, floor

from PIL import Image, ImageChops

from mazegame.formats.importers.picture.lattice import Band
from mazegame.formats.importers.picture.masks import (
    Mask,
    above,
    beside,
    between,
    both,
    count,
    cropped,
    either,
    inner,
    is_crisp,
    narrow,
    quantile,
    ring_share,
    shifted,
    sides,
    turned,
)

MIDDLE = 0.6
"""The part of a band that blur and round corners leave alone."""
SHARP = 6
"""The width of a tile whose middle is clear of the blur of its neighbours."""
WALLED = 0.8
"""The part of the outermost ring that is wall, if there is an outer wall."""
_TINY = 4
"""The width of a band whose middle says little."""
_APART = 56
"""Shades that differ by so much are two colours, not one with noise."""
_PALEST_WALL, _DARKEST_FLOOR = 90, 140
"""The darkness to which smoothing may bring a thin wall, and a narrow corridor."""
_UNCLEAR = 0.36
"""A tile with more than this of both wall and floor in its middle is neither."""
_TILES_A_FIGURE = 40
"""One unclear tile in so many is a figure, which the last check names. More are a wrong lattice."""
_SPECKED = 0.07
"""The part of a cell's middle that a speck covers, and a wall across it exceeds."""


def _core(band: Band, size: int, is_line: bool) -> range:
    """The pixels of a band's middle. A hairline may lie a little outside its band."""
    rim = -0.4 if is_line and band.width < _TINY - 0.5 else max(0.45, band.width * (1 - MIDDLE) / 2)
    first, stop = max(ceil(band.first + rim - 0.5), 0), min(floor(band.stop - rim + 0.5), size)
    middle = min(max(int(band.middle), 0), size - 1)
    return range(first, stop) if first < stop else range(middle, middle + 1)


def sampled(
    image: Image.Image, rows: list[Band], cols: list[Band], *, lines: bool = False
) -> Image.Image:
    """A pixel a tile: the mean of its middle. Across `lines`, which may wander, the darkest."""
    if all(bands[-1].stop - bands[0].first == len(bands) for bands in (rows, cols)):
        left, top = round(cols[0].first), round(rows[0].first)
        return cropped(image, (left, top, left + len(cols), top + len(rows)))
    for bands in (rows, cols):
        width, squeezed = image.width, Image.new("L", (image.width, len(bands)))
        for row, band in enumerate(bands):
            core = _core(band, image.height, lines and band.is_dark)
            if lines and band.is_dark:
                strip = reduce(either, (image.crop((0, y, width, y + 1)) for y in core))
            else:
                strip = image.reduce((1, len(core)), (0, core.start, width, core.stop))
            squeezed.paste(strip, (0, row))
        image = turned(squeezed)
    return image


def _divide(histogram: list[int]) -> float | None:
    """The shade between floor and wall, if the tiles fall clearly into the two."""
    shades = [shade for shade, number in enumerate(histogram) if number]
    light, dark = max(pairwise(shades), key=lambda pair: pair[1] - pair[0], default=(0, 0))
    is_clear = dark - light >= _APART and light < _DARKEST_FLOOR and dark > _PALEST_WALL
    return (light + dark) / 2 if is_clear else None


def _above_grey_tiles(shades: Image.Image) -> float | None:
    """A shade between the walls and a grey route or mark. Grey walls, if lifted, leave rooms."""
    used = [shade for shade, number in enumerate(shades.histogram()) if number]
    light, dark = max((p for p in pairwise(used) if p[1] - p[0] >= _APART), default=(0, 0))
    if light < _PALEST_WALL:
        return None
    floor, with_grey = (
        ImageChops.invert(above(shades, level)) for level in (_PALEST_WALL - 1, light)
    )
    opens_rooms = count(with_grey) - count(narrow(with_grey)) > count(floor) - count(narrow(floor))
    return None if opens_rooms else (light + dark) / 2


def solid_walls(darkness: Image.Image, rows: list[Band], cols: list[Band]) -> Mask | None:
    shades = sampled(darkness, rows, cols)
    least = min(rows[1].width, rows[2].width, cols[1].width, cols[2].width)
    level = _above_grey_tiles(shades) if least >= SHARP else None  # Blur makes small tiles grey.
    if (level := level or _divide(shades.histogram())) is None:
        return None
    cover = sampled(above(darkness, level), rows, cols)
    figures = len(rows) * len(cols) // _TILES_A_FIGURE if least >= SHARP else 0
    if count(between(cover, _UNCLEAR)) > figures:
        return None
    walls = above(shades, level)
    is_pixel_art = max(band.width for band in rows + cols) < _TINY and is_crisp(darkness)
    return None if is_pixel_art and not _is_exact(darkness, rows, cols) else walls


def _is_exact(darkness: Image.Image, rows: list[Band], cols: list[Band]) -> bool:
    """Whether every edge in the picture lies on a border between bands."""
    ink = above(darkness, 127)
    for mask, bands in ((ink, rows), (turned(ink), cols)):
        edges = ImageChops.difference(mask, shifted(mask, 0, 1)).getprojection()[1]
        borders = {round(at) for band in bands for at in (band.first, band.stop)}
        if any(edges[at] and at not in borders for at in range(1, len(edges))):
            return False
    return True


def crossings(rows: list[Band], cols: list[Band], *, is_dark: bool) -> Mask:
    """The tiles whose row and column are both of one kind: the posts, or the cells."""
    line, blank = bytes(255 if b.is_dark == is_dark else 0 for b in cols), bytes(len(cols))
    data = b"".join(line if band.is_dark == is_dark else blank for band in rows)
    return Image.frombytes("L", (len(cols), len(rows)), data)


def thin_walls(darkness: Image.Image, rows: list[Band], cols: list[Band]) -> Mask | None:
    posts, cells = (crossings(rows, cols, is_dark=kind) for kind in (True, False))
    gates = ImageChops.invert(either(posts, cells))
    shades = sampled(darkness, rows, cols, lines=True)
    if (level := _divide(shades.histogram(gates))) is None:
        return None
    cover = sampled(above(darkness, level), rows, cols, lines=True)
    if both(between(cover, _UNCLEAR), gates).getbbox():
        return None
    walls = both(above(cover, 127), gates)
    if count(inner(walls)) in (0, count(inner(gates))) or min(walls.size) < 5:
        return None  # A bare frame or a bare grid is no maze of cells.
    # A dark cell is a wall only if it is walled in; otherwise it holds a mark or a line.
    filled = both(both(above(cover, 255 * (1 - _SPECKED)), cells), beside(walls, both))
    # Smoothing all but fades a thin post, so a trace of it, or a wall that ends there, will do.
    grid_line = quantile(shades.histogram(ImageChops.subtract(gates, walls)), 0.5)
    trace = above(shades, (grid_line + level) / 2)
    reached = beside(walls)
    tiles = reduce(either, (walls, filled, both(either(reached, trace), posts)))
    for edge in sides((0, 0, *tiles.size)):
        # Walls end at this edge, but the outer wall itself fell off the canvas.
        if both(posts, reached).crop(edge).getbbox() and not walls.crop(edge).getbbox():
            tiles.paste(255, edge)
    # Within an outer wall, the last check names what is drawn on the cells.
    drawn_on = count(both(between(cover, _SPECKED), cells))
    is_clean = drawn_on <= 2 + len(rows) * len(cols) // _TILES_A_FIGURE
    return tiles if is_clean or ring_share(tiles) >= WALLED else None
