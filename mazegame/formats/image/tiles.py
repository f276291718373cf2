"""Reading the tiles off a lattice, and only if it explains the picture."""

from functools import reduce
from itertools import pairwise
from math import ceil, floor
from statistics import median
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

from mazegame.formats.image.colours import Layers
from mazegame.formats.image.lattice import Axis, Band, Lattice, lattices
from mazegame.formats.image.masks import (
    Box,
    Mask,
    above,
    count,
    even_repeats,
    narrow,
    share,
    shifted,
    sides,
    turned,
)

_THIN = 0.36
"""A band that is less than this part of its period is a line."""
_MOST_BLOTS = 10
"""How many tiles may have a letter, an arrow or a speck on them."""


class Tiles(NamedTuple):
    walls: Mask
    """A pixel a tile."""
    rows: list[Band]
    cols: list[Band]
    is_exact: bool = True
    """Whether the lattice ends where the picture does."""

    @property
    def wall_part(self) -> float:
        """How much of each period is the band that walls lie in; a half if all bands are alike."""
        pair = self.rows[len(self.rows) // 2 - 1 :][:2]
        dark = [band.width for band in pair if band.is_dark]
        return dark[0] / sum(band.width for band in pair) if len(dark) == 1 else 0.5

    def crop(self, box: Box) -> "Tiles":
        left, top, right, bottom = box
        rows, cols = self.rows[top:bottom], self.cols[left:right]
        return self._replace(walls=self.walls.crop(box), rows=rows, cols=cols)

    def moved(self, right: int, down: int) -> "Tiles":
        rows, cols = (
            [Band(band.first + by, band.stop + by, band.is_dark) for band in bands]
            for bands, by in ((self.rows, down), (self.cols, right))
        )
        return self._replace(rows=rows, cols=cols)


def read_tiles(layers: Layers) -> Tiles | None:
    if tiles := _coarsest(layers):
        return tiles
    # Lines that run through large tiles, as a plot's grid does, go when the picture is blurred.
    tiles = _coarsest(layers._replace(darkness=layers.darkness.filter(ImageFilter.BoxBlur(2))))
    if not tiles or min(band.width for band in tiles.rows[1:-1] + tiles.cols[1:-1]) <= 7:
        return None
    # Thin walls would have gone too, and left a room.
    return tiles if share(_inner(tiles.walls)) > 0.2 and tiles.wall_part > _THIN else None


def _inner(walls: Mask) -> Mask:
    return walls.crop((1, 1, walls.width - 1, walls.height - 1))


def _coarsest(layers: Layers) -> Tiles | None:
    for tried, lattice in enumerate(lattices(layers.darkness)):
        if tiles := _on_lattice(layers, lattice):
            is_split = tried and max(even_repeats(tiles.walls)) > 2
            return tiles if not is_split and _has_detail(tiles, lattice) else None
        if lattice.is_square and lattice.is_sure:
            break
    return None


def _has_detail(tiles: Tiles, lattice: Lattice) -> bool:
    """A fine enough lattice fits anything, so the true one must have things one tile wide."""
    ground = ImageChops.invert(tiles.walls)
    if count(narrow(ground)) > 0.15 * count(ground):
        return True
    is_large = lattice.rows.period >= 4
    return is_large and bool(narrow(tiles.walls).getbbox() or narrow(ground).getbbox())


def _on_lattice(layers: Layers, lattice: Lattice) -> Tiles | None:
    darkness = layers.darkness
    dark = sum(axis.dark / axis.period for axis in lattice) / 2
    is_thin = 0 < dark < _THIN
    if any(axis.period < 3.95 and axis.period - axis.dark < 1.9 for axis in lattice):
        return None
    (rows, fits_down), (cols, fits_across) = (
        _inside(axis, size, is_thin)
        for axis, size in zip(lattice, darkness.size[::-1], strict=True)
    )
    if min(len(rows), len(cols)) < 3:
        return None
    tiles = Tiles(darkness, rows, cols, fits_down and fits_across)
    if dark and not _THIN <= dark <= 1 - _THIN:
        if between := _between_grid_lines(layers, tiles, are_dark=is_thin):
            return between
        if max(len(rows), len(cols)) < 7 and 0.18 < dark < _THIN:
            return None  # More likely a room of square tiles than a maze of four cells.
    walls = _thin_walls(darkness, rows, cols) if is_thin else _solid_walls(darkness, rows, cols)
    return tiles._replace(walls=walls) if walls else None


def _inside(axis: Axis, size: int, is_thin: bool) -> tuple[list[Band], bool]:
    """The bands that are in the picture, and whether they fill it."""
    bands = []
    for band in axis.bands:
        first, stop = max(band.first, 0), min(band.stop, size)
        if is_thin and band.is_dark:
            # An outer wall may be cropped, or pushed in to fit the canvas.
            if stop - first > -1 - axis.period / 12:
                bands.append(Band(min(first, size - band.width), max(stop, band.width)))
        elif stop - first > 0.45 * band.width:
            bands.append(Band(first, stop, band.is_dark))
    if not bands:
        return [], False
    slack = 1 + axis.period / 12
    ends = [bands[0].first, size - bands[-1].stop]
    cut_off = [band for band in (bands[0], bands[-1]) if band.width < _width(axis, band) - slack]
    if axis.dark:  # What is left of a corridor outside the outer wall is that wall, drawn heavy.
        bands = [band for band in bands if band.is_dark or band not in cut_off]
    return bands, not cut_off and max(ends) <= slack


def _width(axis: Axis, band: Band) -> float:
    return axis.dark if axis.dark and band.is_dark else axis.period - axis.dark


def _core(band: Band, size: int, is_line: bool) -> range:
    """The pixels of a band that blur and round corners leave alone."""
    rim = -0.4 if is_line and band.width < 3.5 else max(0.45, band.width / 5)
    first, stop = max(ceil(band.first + rim - 0.5), 0), min(floor(band.stop - rim + 0.5), size)
    middle = min(max(int((band.first + band.stop) / 2), 0), size - 1)
    return range(first, stop) if first < stop else range(middle, middle + 1)


def _sampled(
    image: Image.Image, rows: list[Band], cols: list[Band], *, lines: bool = False
) -> Image.Image:
    """A pixel a tile: the mean of its core. Across `lines`, which may wander, the darkest."""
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
    return (light + dark) / 2 if dark - light >= 56 and light < 140 and dark > 90 else None


def _between(cover: Image.Image, part: float) -> Mask:
    """The tiles of which more than `part` is wall, and more than `part` is not."""
    return cover.point([255 * (part < value / 255 < 1 - part) for value in range(256)])


def _few(blots: Mask) -> bool:
    return count(blots) <= min(_MOST_BLOTS, 2 + blots.width * blots.height // 40)


def _solid_walls(darkness: Image.Image, rows: list[Band], cols: list[Band]) -> Mask | None:
    shades = _sampled(darkness, rows, cols)
    if (level := _divide(shades.histogram())) is None:
        return None
    cover = _sampled(above(darkness, level), rows, cols)
    is_tiny = min(rows[1].width, rows[2].width, cols[1].width, cols[2].width) < 4
    if _between(cover, 0.36).getbbox() or not (is_tiny or _few(_between(cover, 0.16))):
        return None
    return above(shades, level)


def _crossings(rows: list[Band], cols: list[Band], *, is_dark: bool) -> Mask:
    """The tiles whose row and column are both of one kind: the posts, or the cells."""
    line, blank = bytes(255 * (band.is_dark == is_dark) for band in cols), bytes(len(cols))
    data = b"".join(line if band.is_dark == is_dark else blank for band in rows)
    return Image.frombytes("L", (len(cols), len(rows)), data)


def _thin_walls(darkness: Image.Image, rows: list[Band], cols: list[Band]) -> Mask | None:
    posts, cells = (_crossings(rows, cols, is_dark=kind) for kind in (True, False))
    gates = ImageChops.invert(ImageChops.lighter(posts, cells))
    shades = _sampled(darkness, rows, cols, lines=True)
    if (level := _divide(shades.histogram(gates))) is None:
        return None
    cover = _sampled(above(darkness, level), rows, cols, lines=True)
    blots = ImageChops.darker(_between(cover, 0.07), cells)
    if ImageChops.darker(_between(cover, 0.36), gates).getbbox() or not _few(blots):
        return None
    walls = ImageChops.darker(above(cover, 127), gates)
    if not _inner(walls).getbbox():
        return None
    beside = [shifted(walls, *by) for by in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    # A dark cell is a wall only if it is walled in; otherwise it holds a mark or a line.
    dark_cells = ImageChops.darker(above(cover, 237), cells)
    filled = reduce(ImageChops.darker, beside, dark_cells)
    if not _few(ImageChops.subtract(dark_cells, filled)):
        return None
    # Smoothing all but fades a thin post, so a trace of it, or a wall that ends there, will do.
    trace = above(shades, (shades.getextrema()[0] + level) / 2)  # type: ignore[operator]
    standing = ImageChops.darker(reduce(ImageChops.lighter, beside, trace), posts)
    tiles = reduce(ImageChops.lighter, (walls, filled, standing))
    for edge in sides((0, 0, *tiles.size)):
        # Walls end at this edge, but the outer wall itself fell off the canvas.
        if (
            posts.crop(edge).getbbox()
            and tiles.crop(edge).getbbox()
            and not walls.crop(edge).getbbox()
        ):
            tiles.paste(255, edge)
    return tiles


def _between_grid_lines(layers: Layers, tiles: Tiles, *, are_dark: bool) -> Tiles | None:
    """The wide bands alone, if the thin ones are the same all along, and so are not walls."""
    rows, cols = ([b for b in bands if b.is_dark != are_dark] for bands in (tiles.rows, tiles.cols))
    walls = min(len(rows), len(cols)) > 2 and _solid_walls(layers.darkness, rows, cols)
    if not walls:
        return None
    shades = _sampled(layers.darkness, tiles.rows, tiles.cols)
    clear = above(shades, 127) if not are_dark else ImageChops.invert(above(shades, 127))
    clear = ImageChops.darker(clear, _crossings(tiles.rows, tiles.cols, is_dark=not are_dark))
    if layers.paint:
        clear = ImageChops.subtract(clear, above(_sampled(layers.paint, tiles.rows, tiles.cols), 0))
    seen = unlike = 0
    for shade, cells in ((shades, clear), (turned(shades), turned(clear))):
        flanked = ImageChops.darker(shifted(cells, 0, 1), shifted(cells, 0, -1))
        for y in range(shade.height):
            line = 0, y, shade.width, y + 1
            pairs = zip(shade.crop(line).tobytes(), flanked.crop(line).tobytes(), strict=True)
            if values := [value for value, is_flanked in pairs if is_flanked]:
                usual = median(values)
                seen += len(values)
                unlike += sum(abs(value - usual) > 60 for value in values)
    return tiles._replace(walls=walls, rows=rows, cols=cols) if unlike <= seen / 50 else None
