"""Telling wall from floor, tile by tile. There is no answer unless every tile is clearly one."""

from functools import reduce
from itertools import pairwise
from math import ceil, floor

from PIL import Image, ImageChops

from mazegame.importers.picture.lattice import Band
from mazegame.importers.picture.masks import (
    Mask,
    above,
    between,
    both,
    count,
    cropped,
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
_APART = 56
"""Shades that differ by so much are two colours, not one with noise."""
MOST_FIGURES = 10
"""How many tiles may have a letter, an arrow or a speck on them."""


def _core(band: Band, size: int, is_line: bool) -> range:
    """The pixels of a band that blur and round corners leave alone."""
    rim = -0.4 if is_line and band.width < 3.5 else max(0.45, band.width * (1 - MIDDLE) / 2)
    first, stop = max(ceil(band.first + rim - 0.5), 0), min(floor(band.stop - rim + 0.5), size)
    middle = min(max(int((band.first + band.stop) / 2), 0), size - 1)
    return range(first, stop) if first < stop else range(middle, middle + 1)


def sampled(
    image: Image.Image, rows: list[Band], cols: list[Band], *, lines: bool = False
) -> Image.Image:
    """A pixel a tile: the mean of its core. Across `lines`, which may wander, the darkest."""
    if all(bands[-1].stop - bands[0].first == len(bands) for bands in (rows, cols)):
        left, top = round(cols[0].first), round(rows[0].first)
        return cropped(image, (left, top, left + len(cols), top + len(rows)))
    for bands in (rows, cols):
        width, squeezed = image.width, Image.new("L", (image.width, len(bands)))
        for row, band in enumerate(bands):
            core = _core(band, image.height, lines and band.is_dark)
            if lines and band.is_dark:
                strip = reduce(ImageChops.lighter, (image.crop((0, y, width, y + 1)) for y in core))
            else:
                strip = image.reduce((1, len(core)), (0, core.start, width, core.stop))
            squeezed.paste(strip, (0, row))
        image = turned(squeezed)
    return image


def _divide(histogram: list[int]) -> float | None:
    """The shade between floor and wall, if the tiles fall clearly into the two."""
    shades = [shade for shade, number in enumerate(histogram) if number]
    light, dark = max(pairwise(shades), key=lambda pair: pair[1] - pair[0], default=(0, 0))
    return (light + dark) / 2 if dark - light >= _APART and light < 140 and dark > 90 else None


def _above_grey_tiles(shades: Image.Image) -> float | None:
    """A shade between the walls and a grey route or mark. Grey walls, if lifted, leave rooms."""
    used = [shade for shade, number in enumerate(shades.histogram()) if number]
    light, dark = max((p for p in pairwise(used) if p[1] - p[0] >= _APART), default=(0, 0))
    if light < 90:
        return None
    floor, with_grey = (ImageChops.invert(above(shades, level)) for level in (89, light))
    opens_rooms = count(with_grey) - count(narrow(with_grey)) > count(floor) - count(narrow(floor))
    return None if opens_rooms else (light + dark) / 2


def _few(blots: Mask) -> bool:
    return count(blots) <= min(MOST_FIGURES, 2 + blots.width * blots.height // 40)


def solid_walls(darkness: Image.Image, rows: list[Band], cols: list[Band]) -> Mask | None:
    shades = sampled(darkness, rows, cols)
    least = min(rows[1].width, rows[2].width, cols[1].width, cols[2].width)
    level = _above_grey_tiles(shades) if least >= 6 else None  # Blur makes small tiles grey.
    if (level := level or _divide(shades.histogram())) is None:
        return None
    cover = sampled(above(darkness, level), rows, cols)
    is_tiny = least < 4
    # One tile among many may hold a figure, which the last check will name.
    unclear = count(between(cover, 0.36))
    if unclear > (len(rows) * len(cols) // 40 if least >= SHARP else 0):
        return None
    if not (is_tiny or _few(between(cover, 0.16))):
        return None
    walls = above(shades, level)
    # A tiny tile's core says little, but sharp pixels can be held against the tiles one by one.
    is_sharp = max(band.width for band in rows + cols) < 4 and is_crisp(darkness)
    return None if is_sharp and not _is_exact(darkness, rows, cols) else walls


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
    line, blank = bytes(255 * (band.is_dark == is_dark) for band in cols), bytes(len(cols))
    data = b"".join(line if band.is_dark == is_dark else blank for band in rows)
    return Image.frombytes("L", (len(cols), len(rows)), data)


def thin_walls(darkness: Image.Image, rows: list[Band], cols: list[Band]) -> Mask | None:
    posts, cells = (crossings(rows, cols, is_dark=kind) for kind in (True, False))
    gates = ImageChops.invert(ImageChops.lighter(posts, cells))
    shades = sampled(darkness, rows, cols, lines=True)
    if (level := _divide(shades.histogram(gates))) is None:
        return None
    cover = sampled(above(darkness, level), rows, cols, lines=True)
    if ImageChops.darker(between(cover, 0.36), gates).getbbox():
        return None
    walls = ImageChops.darker(above(cover, 127), gates)
    if count(inner(walls)) in (0, count(inner(gates))) or min(walls.size) < 5:
        return None  # A bare frame or a bare grid is no maze of cells.
    beside = [shifted(walls, *by) for by in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    # A dark cell is a wall only if it is walled in; otherwise it holds a mark or a line.
    dark_cells = ImageChops.darker(above(cover, 237), cells)
    filled = reduce(ImageChops.darker, beside, dark_cells)
    # Smoothing all but fades a thin post, so a trace of it, or a wall that ends there, will do.
    grid_line = quantile(shades.histogram(ImageChops.subtract(gates, walls)), 0.5)
    trace = above(shades, (grid_line + level) / 2)
    standing = ImageChops.darker(reduce(ImageChops.lighter, beside, trace), posts)
    tiles = reduce(ImageChops.lighter, (walls, filled, standing))
    reached = reduce(ImageChops.lighter, beside)
    for edge in sides((0, 0, *tiles.size)):
        # Walls end at this edge, but the outer wall itself fell off the canvas.
        if (
            posts.crop(edge).getbbox()
            and reached.crop(edge).getbbox()
            and not walls.crop(edge).getbbox()
        ):
            tiles.paste(255, edge)
    # Within an outer wall, the last check names what is drawn on the cells.
    return tiles if ring_share(tiles) >= WALLED or _few(both(between(cover, 0.07), cells)) else None
