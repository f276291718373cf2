"""Choose a lattice, the grid that cuts a picture into tiles, and decide which tiles are walls.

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
from PIL.ImageChops import invert, subtract

from mazegame.formats.importers.picture import masks
from mazegame.formats.importers.picture.colours import Separation
from mazegame.formats.importers.picture.lattice import Axis, Band, Lattice, edge_tolerance, lattices
from mazegame.formats.importers.picture.masks import MID_GREY, Box, Mask, above, both, count, either

MIDDLE = 0.6
"""A tile's colour is measured over this share of its width, in the middle, away from blur."""
SHARP = 6
"""A tile at least this many pixels wide has a middle that its neighbours' blur does not reach."""
WALLED = 0.8
"""A maze has an outer wall if at least this share of its outermost ring of tiles is wall."""
_TINY = 4
"""If tiles are under this many pixels wide, each sharp edge must lie exactly between two tiles."""
_THIN_LINE = 3.5
"""A wall of fewer pixels than this is looked for a little to each side of where it should be."""
_LINE_MARGIN = 0.4
"""A thin wall is looked for this many pixels beyond each of its sides."""
_LEAST_RIM = 0.45
"""At least this many pixels along each side of a tile are left out when its colour is measured."""
_FEWEST_TILES = 3
"""A maze has at least this many rows and columns, to leave room for floor between two walls."""
_TWO_CELLS, _THREE_CELLS, _FOUR_CELLS = 5, 7, 9
"""A row of two, three or four cells has this many tiles, counting the walls round the cells."""
_LEAST_SHADE_GAP = 56
"""Two shades that differ by this much are two colours, and not one colour with noise."""
_PALEST_WALL = 90
"""Smoothing can lighten a thin wall down to this darkness, where floor is 0 and wall is 255."""
_DARKEST_FLOOR = 140
"""Smoothing can darken a narrow corridor up to this darkness, where floor is 0 and wall is 255."""
_UNCLEAR = 0.36
"""A tile is unclear if more than this share of its middle is wall, and more than this is floor."""
_TILES_A_FIGURE = 40
"""One tile in this many may be part wall and part floor. If more are, the tile size is wrong."""
_SPECK_COVER = 0.07
"""A speck of dirt covers at most this share of a cell's middle. A line across it covers more."""
_THIN = 0.36
"""A wall is a thin line if it takes up less than this share of the distance from wall to wall."""
_FEWEST_PAIRS = 40
"""If this many pairs of neighbouring walls all match, each pair is one wall that was read twice."""
_LEAST_WALL_SHARE = 0.2
"""More than this share of a maze's inside is wall. With less, it is an empty room."""
_LARGEST_PLOT = 3000
"""A picture with a side of more pixels than this is not searched for a plot's grid lines."""
_SMALLEST_PLOTTED_TILE = 7
"""A plot's grid lines are only passed over in tiles that are more pixels wide than this."""
_CONVINCING_PERIOD = 6
"""If edges clearly repeat at more pixels than this but give no maze, smaller tiles are not tried.

A shorter spacing fits almost any edges, so its failure says nothing.
"""
_FINEST_PERIOD = 3.95
"""Edges that repeat at fewer pixels than this may be nothing but the picture's own pixels."""
_NARROWEST_CORRIDOR = 1.9
"""Very small tiles are accepted only if the corridors are at least this many pixels wide."""
_FEWEST_POSTS = 0.6
"""Even in a maze with rooms, at least this share of the corners between cells are walls."""
_NEARLY_ALL_POSTS = 0.9
"""In a maze without rooms, more than this share of the corners between cells are walls."""
_LEAST_IN_VIEW = 0.45
"""A row or column that the picture's edge cuts off counts if more than this share of it shows."""
_LINE_NOISE = 60
"""Along one grid line, the darkness varies by no more than this, out of 255."""
_MOST_LINE_FAULTS = 0.02
"""Lines are walls, and not grid lines, if more than this share of their points differ in shade."""


class Tiling(NamedTuple):
    """The tiles that were read from a picture, and the pixels that each row and column covers."""

    walls: Mask
    """A mask with one pixel for each tile."""
    rows: list[Band]
    cols: list[Band]
    fills_picture: bool = True
    """Whether the outermost tiles end just where the picture does."""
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
        """Return a wall's share of the distance from wall to wall, or 0.5 for square tiles."""
        pair = _middle_pair(self.rows)
        if all(band.is_dark == pair[0].is_dark for band in pair):
            return 0.5
        return self.wall_width / sum(band.width for band in pair)

    def crop(self, box: Box) -> "Tiling":
        left, top, right, bottom = box
        rows, cols = self.rows[top:bottom], self.cols[left:right]
        return self._replace(walls=self.walls.crop(box), rows=rows, cols=cols)

    def moved(self, right: int, down: int) -> "Tiling":
        rows = [band.moved(down) for band in self.rows]
        return self._replace(rows=rows, cols=[band.moved(right) for band in self.cols])


def _middle_pair(bands: list[Band]) -> list[Band]:
    return bands[len(bands) // 2 - 1 :][:2]


def read_tiles(layers: Separation) -> Tiling | None:
    """Return the tiles that the picture shows, or None if no size of tile reads clearly."""
    tiles = _coarsest(layers)
    if tiles or max(layers.darkness.size) > _LARGEST_PLOT:
        return tiles
    # A plot's grid lines may pass through the tiles. Blurring removes them, so try that.
    tiles = _coarsest(layers._replace(darkness=layers.darkness.filter(ImageFilter.BoxBlur(2))))
    # Blurring also removes thin walls, which would leave a false reading of an empty room.
    if not tiles or _is_empty_room(tiles.walls) or tiles.wall_part <= _THIN:
        return None
    narrowest = min(band.width for band in tiles.rows[1:-1] + tiles.cols[1:-1])
    return tiles._replace(has_grid_lines=True) if narrowest > _SMALLEST_PLOTTED_TILE else None


def _is_empty_room(walls: Mask) -> bool:
    return masks.share(masks.inner(walls)) <= _LEAST_WALL_SHARE


def _coarsest(layers: Separation) -> Tiling | None:
    """Return the largest tiles that are each clearly wall or floor, or None if there are none."""
    for tried, lattice in enumerate(lattices(layers.darkness)):
        if tiles := _on_lattice(layers, lattice):
            # If the tiles are smaller than the maze's own, many corners between cells are not wall.
            is_split = tried and _standing_posts(tiles) < _FEWEST_POSTS
            return tiles if not is_split and _has_detail(tiles, lattice) else None
        if lattice.is_square and lattice.is_sure and lattice.rows.period > _CONVINCING_PERIOD:
            break
    return None


def _standing_posts(tiles: Tiling) -> float:
    """Return the share of the corners between cells that are wall, or 1 for square tiles."""
    posts = crossings(tiles.rows, tiles.cols, is_dark=True)
    return 1 if tiles.wall_part == 0.5 else count(both(posts, tiles.walls)) / count(posts)


def _has_detail(tiles: Tiling, lattice: Lattice) -> bool:
    """Return whether some walls or corridors are only one tile wide.

    If none are, the tile size is too small, and each true tile has been cut into several.
    """
    if masks.has_corridors(tiles.walls):
        return True
    parts = (masks.narrow(mask).getbbox() for mask in (tiles.walls, invert(tiles.walls)))
    return lattice.rows.period >= _FINEST_PERIOD and any(parts)


def _on_lattice(layers: Separation, lattice: Lattice) -> Tiling | None:
    """Return the tiles in one grid of rows and columns, or None if they do not read clearly."""
    darkness = layers.darkness
    dark = sum(axis.dark / axis.period for axis in lattice) / 2
    is_thin = 0 < dark < _THIN
    if any(a.period < _FINEST_PERIOD and a.period - a.dark < _NARROWEST_CORRIDOR for a in lattice):
        return None
    rows, fits_down = _bands_in_view(lattice.rows, darkness.height, is_thin)
    cols, fits_across = _bands_in_view(lattice.cols, darkness.width, is_thin)
    if min(len(rows), len(cols)) < _FEWEST_TILES:
        return None
    tiles = Tiling(darkness, rows, cols, fits_down and fits_across)
    if dark and not _THIN <= dark <= 1 - _THIN:
        if squares := _between_grid_lines(layers, tiles, are_dark=is_thin):
            return squares
        if max(len(rows), len(cols)) < _THREE_CELLS and _THIN / 2 < dark < _THIN:
            return None  # So small a picture is more likely a room than a maze of four cells.
    walls = thin_walls(darkness, rows, cols) if is_thin else solid_walls(darkness, rows, cols)
    if not walls:
        return None
    tiles = tiles._replace(walls=walls, is_thin=is_thin)
    return _without_centre_lines(tiles) if 0 < dark < 0.5 else tiles


def _without_centre_lines(tiles: Tiling) -> Tiling:
    """Correct a reading that took a dark route down the middle of the corridors for walls.

    Such a route makes the cells look half as wide as they are. Each side of a true cell then reads
    as two, which always match. In a real maze they would not, and it is returned unchanged.
    """
    ways = tiles.walls, masks.transposed(tiles.walls)
    lines = [line for way in ways for line in masks.byte_rows(way)[::4]]
    ends = (bands[end] for bands in (tiles.rows, tiles.cols) for end in (0, -1))
    if min(tiles.walls.size) < _FOUR_CELLS or not all(band.is_dark for band in ends):
        return tiles
    if any(line[1::4] != line[3::4] for line in lines):
        return tiles
    pairs = sum(len(line) // 4 for line in lines)
    if pairs < _FEWEST_PAIRS and _standing_posts(tiles) > _NEARLY_ALL_POSTS:
        return tiles
    kept = ([Band(n, n + 1) for n in range(side) if n % 4 < 2] for side in tiles.walls.size[::-1])
    rows, cols = _every_other_line(tiles.rows), _every_other_line(tiles.cols)
    walls = subtract(sampled(tiles.walls, *kept), crossings(rows, cols, is_dark=False))
    halved = tiles._replace(walls=walls, rows=rows, cols=cols, is_thin=True)
    return tiles if _is_empty_room(walls) else halved


def _every_other_line(bands: list[Band]) -> list[Band]:
    """Return rows or columns with every second wall gone, and the cells beside it joined."""
    kept = bands[::4]
    pairs = ((line, Band(line.stop, after.first, is_dark=False)) for line, after in pairwise(kept))
    return [*chain.from_iterable(pairs), kept[-1]]


def _bands_in_view(axis: Axis, size: int, is_thin: bool) -> tuple[list[Band], bool]:
    """Return the rows or columns that are inside the picture, and whether they fill it exactly."""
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
    cut_off = [it for it in (bands[0], bands[-1]) if it.width < _full_width(axis, it) - slack]
    if axis.dark:  # A sliver of corridor at the edge only means that the outer wall is thicker.
        bands = [band for band in bands if band.is_dark or band not in cut_off]
    return bands, not cut_off and max(ends) <= slack


def _full_width(axis: Axis, band: Band) -> float:
    """Return the width that a row or column has if the picture's edge does not cut it off."""
    return axis.dark if axis.dark and band.is_dark else axis.period - axis.dark


def _between_grid_lines(layers: Separation, tiles: Tiling, *, are_dark: bool) -> Tiling | None:
    """Read a picture as square tiles, if the thin lines between them are grid lines.

    A grid line has the same shade all along, while a line of walls has openings. For those, this
    returns None.
    """
    rows, cols = ([b for b in bands if b.is_dark != are_dark] for bands in (tiles.rows, tiles.cols))
    walls = min(len(rows), len(cols)) >= _FEWEST_TILES and solid_walls(layers.darkness, rows, cols)
    if not walls:
        return None
    shades = sampled(layers.darkness, tiles.rows, tiles.cols)
    clear = invert(above(shades, MID_GREY)) if are_dark else above(shades, MID_GREY)
    clear = both(clear, crossings(tiles.rows, tiles.cols, is_dark=not are_dark))
    if layers.paint:
        clear = subtract(clear, above(sampled(layers.paint, tiles.rows, tiles.cols), 0))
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
    """Return the pixels across a row or column of tiles over which its colour is measured."""
    is_thin = is_line and band.width < _THIN_LINE
    rim = -_LINE_MARGIN if is_thin else max(_LEAST_RIM, band.width * (1 - MIDDLE) / 2)
    first, stop = max(ceil(band.first + rim - 0.5), 0), min(floor(band.stop - rim + 0.5), size)
    middle = min(max(int(band.middle), 0), size - 1)
    return range(first, stop) if first < stop else range(middle, middle + 1)


def sampled(
    image: Image.Image, rows: list[Band], cols: list[Band], *, lines: bool = False
) -> Image.Image:
    """Return an image with one pixel for each tile, which is the mean of that tile's middle.

    With `lines`, the walls are thin lines that may be a pixel out of place. So across each of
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
    steps = (pair for pair in pairwise(used) if pair[1] - pair[0] >= _LEAST_SHADE_GAP)
    light, dark = max(steps, default=(0, 0))
    if light < _PALEST_WALL:
        return None
    floors = (invert(above(shades, level)) for level in (_PALEST_WALL - 1, light))
    rooms, rooms_with_grey = (count(floor) - count(masks.narrow(floor)) for floor in floors)
    return None if rooms_with_grey > rooms else (light + dark) / 2


def solid_walls(darkness: Image.Image, rows: list[Band], cols: list[Band]) -> Mask | None:
    """Return a mask of the wall tiles where walls are solid blocks, or None if that is unclear."""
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
    """Return whether every edge in the picture lies on a border between tiles."""
    dark = above(darkness, MID_GREY)
    for mask, bands in ((dark, rows), (masks.transposed(dark), cols)):
        edges = ImageChops.difference(mask, masks.shifted(mask, 0, 1)).getprojection()[1]
        borders = {round(at) for band in bands for at in (band.first, band.stop)}
        if any(edges[at] and at not in borders for at in range(1, len(edges))):
            return False
    return True


def crossings(rows: list[Band], cols: list[Band], *, is_dark: bool) -> Mask:
    """Return a mask of the corners where walls cross if `is_dark`, and else a mask of the cells."""
    line, blank = bytes(255 if b.is_dark == is_dark else 0 for b in cols), bytes(len(cols))
    data = b"".join(line if band.is_dark == is_dark else blank for band in rows)
    return Image.frombytes("L", (len(cols), len(rows)), data)


def thin_walls(darkness: Image.Image, rows: list[Band], cols: list[Band]) -> Mask | None:
    """Return a mask of the wall tiles where walls are thin lines, or None if that is unclear."""
    posts, cells = (crossings(rows, cols, is_dark=kind) for kind in (True, False))
    gates = invert(either(posts, cells))
    shades = sampled(darkness, rows, cols, lines=True)
    if (level := _wall_threshold(shades.histogram(gates))) is None:
        return None
    cover = sampled(above(darkness, level), rows, cols, lines=True)
    if both(masks.between(cover, _UNCLEAR), gates).getbbox():
        return None
    walls = both(above(cover, MID_GREY), gates)
    is_uniform = count(masks.inner(walls)) in (0, count(masks.inner(gates)))
    if is_uniform or min(walls.size) < _TWO_CELLS:
        return None  # An empty frame or a complete grid is not a maze.
    # A dark cell is a wall only if it is walled in; otherwise it holds a mark or a line.
    filled = both(both(above(cover, 255 * (1 - _SPECK_COVER)), cells), masks.beside(walls, both))
    # Smoothing can nearly erase a corner, so one is wall if it shows a trace or a wall ends there.
    grid_line = masks.quantile(shades.histogram(subtract(gates, walls)), 0.5)
    trace = above(shades, (grid_line + level) / 2)
    reached = masks.beside(walls)
    tiles = reduce(either, (walls, filled, both(either(reached, trace), posts)))
    for edge in masks.sides((0, 0, *tiles.size)):
        # If walls reach this edge but none lies along it, put back the cropped outer wall.
        if both(posts, reached).crop(edge).getbbox() and not walls.crop(edge).getbbox():
            tiles.paste(255, edge)
    # A picture with an outer wall is a maze even if much is drawn in it. That is reported later.
    drawn_on = count(both(masks.between(cover, _SPECK_COVER), cells))
    is_clean = drawn_on <= 2 + len(rows) * len(cols) // _TILES_A_FIGURE
    return tiles if is_clean or masks.ring_share(tiles) >= WALLED else None
