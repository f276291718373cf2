"""Choosing a lattice, and deciding which of its tiles are walls.

A fine enough lattice fits any picture, so the lattices are tried from the largest tiles down. On
each, the darkness is sampled in the middle of every tile. The first lattice on which nearly all
tiles are clearly wall or clearly floor is taken.

Narrow dark bands may be thin walls, or may be grid lines between square tiles. They are grid lines
if they look the same all the way along.
"""

from functools import reduce
from itertools import chain, compress, pairwise
from math import ceil, floor
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

from mazegame.formats.importers.picture import masks
from mazegame.formats.importers.picture.colours import Separation
from mazegame.formats.importers.picture.lattice import (
    Axis,
    Band,
    PixelLattice,
    edge_tolerance,
    lattices,
)
from mazegame.formats.importers.picture.masks import Box, Mask, above, both, count, either

MIDDLE = 0.6
"""A tile is judged by this share of its width, in the middle, away from blur and round corners."""
SHARP = 6
"""A tile at least this many pixels wide has a middle that its neighbours' blur does not reach."""
WALLED = 0.8
"""A maze has an outer wall if at least this share of its outermost ring of tiles is wall."""
_TINY = 4
"""A band of fewer pixels than this is too narrow to be judged by its middle alone."""
_LEAST_SHADE_GAP = 56
"""Two shades that differ by this much are two colours, and not one colour with noise."""
_PALEST_WALL = 90
"""Smoothing can lighten a thin wall down to this darkness."""
_DARKEST_FLOOR = 140
"""Smoothing can darken a narrow corridor up to this darkness."""
_UNCLEAR = 0.36
"""A tile is unclear if more than this share of its middle is wall, and more than this is floor."""
_TILES_A_FIGURE = 40
"""One tile in this many may be unclear because something is drawn on it. If more are, the lattice
is wrong."""
_SPECK_COVER = 0.07
"""A speck of dirt covers at most this share of a cell's middle. A line across it covers more."""
_THIN = 0.36
"""A band that takes up less than this share of its period is a thin line."""
_FEWEST_PAIRS = 40
"""If this many pairs of gates all match, that is no coincidence. See `_without_centre_lines`."""
_LEAST_WALL_SHARE = 0.2
"""More than this share of a maze's inside is wall. With less, it is an empty room."""
_LARGEST_PLOT = 3000
"""A picture with a side of more pixels than this is not searched for a plot's grid lines."""
_SMALLEST_PLOTTED_TILE = 7
"""A plot's grid lines are only passed over in tiles that are more pixels wide than this."""
_CONVINCING_PERIOD = 6
"""If a sure period of more pixels than this fails, no finer one is tried. A shorter period fits
almost any edges, so its failure says nothing."""
_FINEST_PERIOD = 3.95
"""A lattice with a shorter period than this may be nothing but the picture's own pixels."""
_NARROWEST_CORRIDOR = 1.9
"""Such a lattice is accepted only if its corridors are at least this many pixels wide."""
_FEWEST_POSTS = 0.6
"""Even in a maze with rooms, at least this share of the posts are walls."""
_NEARLY_ALL_POSTS = 0.9
"""In a maze without rooms, more than this share of the posts are walls."""
_LEAST_IN_VIEW = 0.45
"""A band at the picture's edge counts as a row or column if more than this share of it shows."""
_LINE_NOISE = 60
"""Along one grid line, the darkness varies by no more than this."""
_MOST_LINE_FAULTS = 0.02
"""At most this share of the points on the grid lines may vary by more."""


class Tiling(NamedTuple):
    """The tiles that were read from a picture, and the bands of pixels that they came from."""

    walls: Mask
    """A mask with one pixel for each tile."""
    rows: list[Band]
    cols: list[Band]
    fills_picture: bool = True
    """Whether the outermost bands end just where the picture does."""
    is_thin: bool = False
    """Whether the walls are thin lines between cells."""
    has_grid_lines: bool = False
    """Whether grid lines were passed over, either between square tiles or through them."""

    @property
    def corridor(self) -> float:
        """Return the width of a corridor in pixels."""
        pairs = map(_middle_pair, (self.rows, self.cols))
        return min(min(pair, key=lambda band: band.is_dark).width for pair in pairs)

    @property
    def wall_width(self) -> float:
        dark = [band.width for band in _middle_pair(self.rows) if band.is_dark]
        return dark[0] if len(dark) == 1 else self.corridor

    @property
    def wall_part(self) -> float:
        """Return the share of a period that its wall band takes up: 0.5 for square tiles."""
        pair = _middle_pair(self.rows)
        if all(band.is_dark == pair[0].is_dark for band in pair):
            return 0.5
        return self.wall_width / sum(band.width for band in pair)

    def crop(self, box: Box) -> "Tiling":
        left, top, right, bottom = box
        rows, cols = self.rows[top:bottom], self.cols[left:right]
        return self._replace(walls=self.walls.crop(box), rows=rows, cols=cols)

    def moved(self, right: int, down: int) -> "Tiling":
        rows, cols = (
            [Band(band.first + by, band.stop + by, band.is_dark) for band in bands]
            for bands, by in ((self.rows, down), (self.cols, right))
        )
        return self._replace(rows=rows, cols=cols)


def _middle_pair(bands: list[Band]) -> list[Band]:
    return bands[len(bands) // 2 - 1 :][:2]


def read_tiles(layers: Separation) -> Tiling | None:
    """Return the tiles that the picture shows, or None if no lattice gives a clear answer."""
    tiles = _coarsest(layers)
    if tiles or max(layers.darkness.size) > _LARGEST_PLOT:
        return tiles
    # A plot's grid lines may pass through the tiles. Blurring removes them, so try that.
    tiles = _coarsest(layers._replace(darkness=layers.darkness.filter(ImageFilter.BoxBlur(2))))
    # Blurring also removes thin walls, which would leave a false reading of an empty room.
    if (
        not tiles
        or masks.share(masks.inner(tiles.walls)) <= _LEAST_WALL_SHARE
        or tiles.wall_part <= _THIN
    ):
        return None
    narrowest = min(band.width for band in tiles.rows[1:-1] + tiles.cols[1:-1])
    return tiles._replace(has_grid_lines=True) if narrowest > _SMALLEST_PLOTTED_TILE else None


def _coarsest(layers: Separation) -> Tiling | None:
    """Return the tiles on the first lattice that reads clearly, trying the largest tiles first."""
    for tried, lattice in enumerate(lattices(layers.darkness)):
        if tiles := _on_lattice(layers, lattice):
            # A lattice finer than the maze's own has posts where no walls meet.
            is_split = tried and _standing_posts(tiles) < _FEWEST_POSTS
            return tiles if not is_split and _has_detail(tiles, lattice) else None
        if lattice.is_square and lattice.is_sure and lattice.rows.period > _CONVINCING_PERIOD:
            break
    return None


def _standing_posts(tiles: Tiling) -> float:
    """Return the share of the posts that are walls, or 1 if the tiles are square."""
    posts = crossings(tiles.rows, tiles.cols, is_dark=True)
    return (
        masks.share(both(posts, tiles.walls)) / masks.share(posts) if tiles.wall_part != 0.5 else 1
    )


def _has_detail(tiles: Tiling, lattice: PixelLattice) -> bool:
    """Return whether some walls or corridors are only one tile wide.

    If none are, the lattice is finer than the maze's own, and has cut each true tile into several.
    """
    if masks.has_corridors(tiles.walls):
        return True
    parts = (masks.narrow(mask).getbbox() for mask in (tiles.walls, ImageChops.invert(tiles.walls)))
    return lattice.rows.period >= _FINEST_PERIOD and any(parts)


def _on_lattice(layers: Separation, lattice: PixelLattice) -> Tiling | None:
    """Return the tiles on one lattice, or None if they are not clearly walls and floor."""
    darkness = layers.darkness
    dark = sum(axis.dark / axis.period for axis in lattice) / 2
    is_thin = 0 < dark < _THIN
    if any(a.period < _FINEST_PERIOD and a.period - a.dark < _NARROWEST_CORRIDOR for a in lattice):
        return None
    (rows, fits_down), (cols, fits_across) = (
        _bands_in_view(axis, size, is_thin)
        for axis, size in zip(lattice, darkness.size[::-1], strict=True)
    )
    if min(len(rows), len(cols)) < 3:  # There is no room for floor between two walls.
        return None
    tiles = Tiling(darkness, rows, cols, fits_down and fits_across)
    if dark and not _THIN <= dark <= 1 - _THIN:
        if squares := _between_grid_lines(layers, tiles, are_dark=is_thin):
            return squares
        if max(len(rows), len(cols)) < 7 and _THIN / 2 < dark < _THIN:
            return None  # This is more likely a room of square tiles than a maze of four cells.
    walls = thin_walls(darkness, rows, cols) if is_thin else solid_walls(darkness, rows, cols)
    if not walls:
        return None
    tiles = tiles._replace(walls=walls, is_thin=is_thin)
    return _without_centre_lines(tiles) if 0 < dark < 0.5 else tiles


def _without_centre_lines(tiles: Tiling) -> Tiling:
    """Correct a reading that took a dark route down the middle of the corridors for walls.

    Such a route makes the cells look half as wide as they are. Each true gate is then read as two
    gates, which always match. In a real maze they would not, and it is returned unchanged.
    """
    lines = [
        line
        for way in (tiles.walls, masks.transposed(tiles.walls))
        for line in masks.byte_rows(way)[::4]
    ]
    ends = (bands[end] for bands in (tiles.rows, tiles.cols) for end in (0, -1))
    # Fewer than 9 bands would leave only one cell once they were halved.
    if min(tiles.walls.size) < 9 or not all(band.is_dark for band in ends):
        return tiles
    if any(line[1::4] != line[3::4] for line in lines):
        return tiles
    pairs = sum(len(line) // 4 for line in lines)
    if pairs < _FEWEST_PAIRS and _standing_posts(tiles) > _NEARLY_ALL_POSTS:
        return tiles
    kept = ([Band(n, n + 1) for n in range(side) if n % 4 < 2] for side in tiles.walls.size[::-1])
    rows, cols = _every_other_line(tiles.rows), _every_other_line(tiles.cols)
    walls = ImageChops.subtract(sampled(tiles.walls, *kept), crossings(rows, cols, is_dark=False))
    is_maze = masks.share(masks.inner(walls)) > _LEAST_WALL_SHARE
    return tiles._replace(walls=walls, rows=rows, cols=cols, is_thin=True) if is_maze else tiles


def _every_other_line(bands: list[Band]) -> list[Band]:
    """Return the bands with every second line gone, and the cells on its two sides joined."""
    kept = bands[::4]
    pairs = ((line, Band(line.stop, after.first, is_dark=False)) for line, after in pairwise(kept))
    return [*chain.from_iterable(pairs), kept[-1]]


def _bands_in_view(axis: Axis, size: int, is_thin: bool) -> tuple[list[Band], bool]:
    """Return the bands that are inside the picture, and whether they fill it exactly."""
    bands, slack = [], edge_tolerance(axis.period)
    for band in axis.bands:
        first, stop = max(band.first, 0), min(band.stop, size)
        if is_thin and band.is_dark:
            # An outer wall may be cut off by the edge, or drawn further in so that it fits.
            if stop - first > -slack:
                bands.append(Band(min(first, size - band.width), max(stop, band.width)))
        elif stop - first > _LEAST_IN_VIEW * band.width:
            bands.append(Band(first, stop, band.is_dark))
    if not bands:
        return [], False
    ends = [bands[0].first, size - bands[-1].stop]
    cut_off = [
        band for band in (bands[0], bands[-1]) if band.width < _full_width(axis, band) - slack
    ]
    if axis.dark:  # A sliver of corridor at the edge only means that the outer wall is thicker.
        bands = [band for band in bands if band.is_dark or band not in cut_off]
    return bands, not cut_off and max(ends) <= slack


def _full_width(axis: Axis, band: Band) -> float:
    """Return the width that a band has if the picture's edge does not cut it off."""
    return axis.dark if axis.dark and band.is_dark else axis.period - axis.dark


def _between_grid_lines(layers: Separation, tiles: Tiling, *, are_dark: bool) -> Tiling | None:
    """Read the wide bands as square tiles, if the thin bands between them are grid lines.

    A grid line has the same shade all along, while a line of walls has openings. For those, this
    returns None.
    """
    rows, cols = ([b for b in bands if b.is_dark != are_dark] for bands in (tiles.rows, tiles.cols))
    walls = min(len(rows), len(cols)) > 2 and solid_walls(layers.darkness, rows, cols)
    if not walls:
        return None
    shades = sampled(layers.darkness, tiles.rows, tiles.cols)
    clear = above(shades, 127) if not are_dark else ImageChops.invert(above(shades, 127))
    clear = both(clear, crossings(tiles.rows, tiles.cols, is_dark=not are_dark))
    if layers.paint:
        clear = ImageChops.subtract(clear, above(sampled(layers.paint, tiles.rows, tiles.cols), 0))
    seen = unlike = 0
    for shade, cells in ((shades, clear), (masks.transposed(shades), masks.transposed(clear))):
        flanked = both(masks.shifted(cells, 0, 1), masks.shifted(cells, 0, -1))
        for line, is_flanked in zip(masks.byte_rows(shade), masks.byte_rows(flanked), strict=True):
            if values := list(compress(line, is_flanked)):
                usual = sorted(values)[len(values) // 2]
                seen += len(values)
                unlike += sum(1 for value in values if abs(value - usual) > _LINE_NOISE)
    if unlike > seen * _MOST_LINE_FAULTS:
        return None
    return tiles._replace(walls=walls, rows=rows, cols=cols, has_grid_lines=True)


def _middle_pixels(band: Band, size: int, is_line: bool) -> range:
    """Return the pixels by which a band is judged."""
    # A line under 3.5 pixels wide is widened by 0.4 on each side. Any other band loses its rim.
    rim = -0.4 if is_line and band.width < _TINY - 0.5 else max(0.45, band.width * (1 - MIDDLE) / 2)
    first, stop = max(ceil(band.first + rim - 0.5), 0), min(floor(band.stop - rim + 0.5), size)
    middle = min(max(int(band.middle), 0), size - 1)
    return range(first, stop) if first < stop else range(middle, middle + 1)


def sampled(
    image: Image.Image, rows: list[Band], cols: list[Band], *, lines: bool = False
) -> Image.Image:
    """Return an image with one pixel for each tile, which is the mean of that tile's middle.

    With `lines`, the dark bands are thin lines that may be a pixel out of place. So across each of
    them, the highest value is taken instead of the mean.
    """
    if all(bands[-1].stop - bands[0].first == len(bands) for bands in (rows, cols)):
        left, top = round(cols[0].first), round(rows[0].first)
        return masks.cropped(image, (left, top, left + len(cols), top + len(rows)))
    for bands in (rows, cols):
        width, squeezed = image.width, Image.new("L", (image.width, len(bands)))
        for row, band in enumerate(bands):
            core = _middle_pixels(band, image.height, lines and band.is_dark)
            if lines and band.is_dark:
                strip = reduce(either, (image.crop((0, y, width, y + 1)) for y in core))
            else:
                strip = image.reduce((1, len(core)), (0, core.start, width, core.stop))
            squeezed.paste(strip, (0, row))
        image = masks.transposed(squeezed)
    return image


def _wall_threshold(histogram: list[int]) -> float | None:
    """Return a darkness that parts floor from wall, or None if no clear gap lies between them."""
    shades = [shade for shade, number in enumerate(histogram) if number]
    light, dark = max(pairwise(shades), key=lambda pair: pair[1] - pair[0], default=(0, 0))
    is_clear = dark - light >= _LEAST_SHADE_GAP and light < _DARKEST_FLOOR and dark > _PALEST_WALL
    return (light + dark) / 2 if is_clear else None


def _threshold_above_grey(shades: Image.Image) -> float | None:
    """Return a darkness that parts the walls from a grey route or mark, if there is one.

    Grey tiles that would open up rooms if they were floor are taken to be walls, and give None.
    """
    used = [shade for shade, number in enumerate(shades.histogram()) if number]
    light, dark = max(
        (p for p in pairwise(used) if p[1] - p[0] >= _LEAST_SHADE_GAP), default=(0, 0)
    )
    if light < _PALEST_WALL:
        return None
    floor, with_grey = (
        ImageChops.invert(above(shades, level)) for level in (_PALEST_WALL - 1, light)
    )
    opens_rooms = count(with_grey) - count(masks.narrow(with_grey)) > count(floor) - count(
        masks.narrow(floor)
    )
    return None if opens_rooms else (light + dark) / 2


def solid_walls(darkness: Image.Image, rows: list[Band], cols: list[Band]) -> Mask | None:
    """Return a mask of the wall tiles where walls fill their bands, or None if that is unclear."""
    shades = sampled(darkness, rows, cols)
    least = min(rows[1].width, rows[2].width, cols[1].width, cols[2].width)
    level = _threshold_above_grey(shades) if least >= SHARP else None  # Blur greys small tiles.
    if (level := level or _wall_threshold(shades.histogram())) is None:
        return None
    cover = sampled(above(darkness, level), rows, cols)
    figures = len(rows) * len(cols) // _TILES_A_FIGURE if least >= SHARP else 0
    if count(masks.between(cover, _UNCLEAR)) > figures:
        return None
    walls = above(shades, level)
    is_pixel_art = max(band.width for band in rows + cols) < _TINY and masks.is_crisp(darkness)
    return None if is_pixel_art and not _edges_fit_exactly(darkness, rows, cols) else walls


def _edges_fit_exactly(darkness: Image.Image, rows: list[Band], cols: list[Band]) -> bool:
    """Return whether every edge in the picture lies on a border between bands."""
    dark = above(darkness, 127)
    for mask, bands in ((dark, rows), (masks.transposed(dark), cols)):
        edges = ImageChops.difference(mask, masks.shifted(mask, 0, 1)).getprojection()[1]
        borders = {round(at) for band in bands for at in (band.first, band.stop)}
        if any(edges[at] and at not in borders for at in range(1, len(edges))):
            return False
    return True


def crossings(rows: list[Band], cols: list[Band], *, is_dark: bool) -> Mask:
    """Return a mask of the posts if `is_dark`, and otherwise a mask of the cells."""
    line, blank = bytes(255 if b.is_dark == is_dark else 0 for b in cols), bytes(len(cols))
    data = b"".join(line if band.is_dark == is_dark else blank for band in rows)
    return Image.frombytes("L", (len(cols), len(rows)), data)


def thin_walls(darkness: Image.Image, rows: list[Band], cols: list[Band]) -> Mask | None:
    """Return a mask of the wall tiles where walls are thin lines, or None if that is unclear."""
    posts, cells = (crossings(rows, cols, is_dark=kind) for kind in (True, False))
    gates = ImageChops.invert(either(posts, cells))
    shades = sampled(darkness, rows, cols, lines=True)
    if (level := _wall_threshold(shades.histogram(gates))) is None:
        return None
    cover = sampled(above(darkness, level), rows, cols, lines=True)
    if both(masks.between(cover, _UNCLEAR), gates).getbbox():
        return None
    walls = both(above(cover, 127), gates)
    if count(masks.inner(walls)) in (0, count(masks.inner(gates))) or min(walls.size) < 5:
        return None  # An empty frame or a complete grid is not a maze.
    # A dark cell is a wall only if it is walled in; otherwise it holds a mark or a line.
    filled = both(both(above(cover, 255 * (1 - _SPECK_COVER)), cells), masks.beside(walls, both))
    # Smoothing can nearly erase a post. A faint trace counts, and so does a wall that ends there.
    grid_line = masks.quantile(shades.histogram(ImageChops.subtract(gates, walls)), 0.5)
    trace = above(shades, (grid_line + level) / 2)
    reached = masks.beside(walls)
    tiles = reduce(either, (walls, filled, both(either(reached, trace), posts)))
    for edge in masks.sides((0, 0, *tiles.size)):
        # If walls reach this edge but none lies along it, put back the cropped outer wall.
        if both(posts, reached).crop(edge).getbbox() and not walls.crop(edge).getbbox():
            tiles.paste(255, edge)
    # If there is an outer wall, this is a maze, and `leftovers` will report what is drawn in it.
    drawn_on = count(both(masks.between(cover, _SPECK_COVER), cells))
    is_clean = drawn_on <= 2 + len(rows) * len(cols) // _TILES_A_FIGURE
    return tiles if is_clean or masks.ring_share(tiles) >= WALLED else None
