"""Choosing the coarsest lattice that explains the picture."""

from itertools import chain, compress, pairwise
from typing import NamedTuple

from PIL import ImageChops, ImageFilter

from mazegame.formats.importers.picture.colours import Separation
from mazegame.formats.importers.picture.lattice import Axis, Band, PixelLattice, lattices, slack_of
from mazegame.formats.importers.picture.masks import (
    Box,
    Mask,
    above,
    both,
    byte_rows,
    has_corridors,
    inner,
    narrow,
    share,
    shifted,
    turned,
)
from mazegame.formats.importers.picture.sampling import crossings, sampled, solid_walls, thin_walls

_THIN = 0.36
"""A band that is less than this part of its period is a line."""
_FEWEST_PAIRS = 40
"""So many walls and openings do not all come in pairs by chance."""
_FEWEST_WALLS = 0.2
"""The part of its inside that is wall in a maze, and not in a bare room."""
_LARGEST_PLOT, _SMALLEST_PLOTTED = 3000, 7
"""In pixels: the side of a picture, and of a tile, that may have a plot's grid lines through it."""
_PROVING_PERIOD = 6
"""Edges nearer together than this fit almost any period, so they prove no lattice."""
_FINEST_PERIOD, _NARROWEST_CORRIDOR = 3.95, 1.9
"""A lattice under both is made of the picture's own pixels."""
_MOST_POSTS, _ALL_POSTS = 0.6, 0.9
"""The part of the posts that stand in a maze with rooms, and in one without."""
_IN_VIEW = 0.45
"""The part of a band that the picture must show for it to be no margin."""
_OTHER_SHADE, _STRAYS = 60, 0.02
"""A difference of darkness that noise does not reach, and the part of a grid line that may."""


class Tiling(NamedTuple):
    walls: Mask
    """A pixel a tile."""
    rows: list[Band]
    cols: list[Band]
    is_exact: bool = True
    """Whether the lattice ends where the picture does."""
    is_thin: bool = False
    """Whether the walls are lines between cells."""
    has_grid_lines: bool = False
    """Whether thin lines, between square tiles or through them, were taken for no walls."""

    @property
    def corridor(self) -> float:
        """The width of a cell in pixels."""
        pairs = map(_middle_pair, (self.rows, self.cols))
        return min(min(pair, key=lambda band: band.is_dark).width for pair in pairs)

    @property
    def wall_width(self) -> float:
        dark = [band.width for band in _middle_pair(self.rows) if band.is_dark]
        return dark[0] if len(dark) == 1 else self.corridor

    @property
    def wall_part(self) -> float:
        """How much of each period is the band that walls lie in; a half if all bands are alike."""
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
    tiles = _coarsest(layers)
    if tiles or max(layers.darkness.size) > _LARGEST_PLOT:
        return tiles
    # Lines that run through large tiles, as a plot's grid does, go when the picture is blurred.
    tiles = _coarsest(layers._replace(darkness=layers.darkness.filter(ImageFilter.BoxBlur(2))))
    # Thin walls would have gone too, and left a room.
    if not tiles or share(inner(tiles.walls)) <= _FEWEST_WALLS or tiles.wall_part <= _THIN:
        return None
    narrowest = min(band.width for band in tiles.rows[1:-1] + tiles.cols[1:-1])
    return tiles._replace(has_grid_lines=True) if narrowest > _SMALLEST_PLOTTED else None


def _coarsest(layers: Separation) -> Tiling | None:
    for tried, lattice in enumerate(lattices(layers.darkness)):
        if tiles := _on_lattice(layers, lattice):
            # A lattice finer than the maze's own has posts where no walls meet.
            is_split = tried and _standing_posts(tiles) < _MOST_POSTS
            return tiles if not is_split and _has_detail(tiles, lattice) else None
        if lattice.is_square and lattice.is_sure and lattice.rows.period > _PROVING_PERIOD:
            break
    return None


def _standing_posts(tiles: Tiling) -> float:
    posts = crossings(tiles.rows, tiles.cols, is_dark=True)
    return share(both(posts, tiles.walls)) / share(posts) if tiles.wall_part != 0.5 else 1


def _has_detail(tiles: Tiling, lattice: PixelLattice) -> bool:
    """A fine enough lattice fits anything, so the true one must have things one tile wide."""
    if has_corridors(tiles.walls):
        return True
    parts = (narrow(mask).getbbox() for mask in (tiles.walls, ImageChops.invert(tiles.walls)))
    return lattice.rows.period >= _FINEST_PERIOD and any(parts)


def _on_lattice(layers: Separation, lattice: PixelLattice) -> Tiling | None:
    darkness = layers.darkness
    dark = sum(axis.dark / axis.period for axis in lattice) / 2
    is_thin = 0 < dark < _THIN
    if any(a.period < _FINEST_PERIOD and a.period - a.dark < _NARROWEST_CORRIDOR for a in lattice):
        return None
    (rows, fits_down), (cols, fits_across) = (
        _inside(axis, size, is_thin)
        for axis, size in zip(lattice, darkness.size[::-1], strict=True)
    )
    if min(len(rows), len(cols)) < 3:
        return None
    tiles = Tiling(darkness, rows, cols, fits_down and fits_across)
    if dark and not _THIN <= dark <= 1 - _THIN:
        if between := _between_grid_lines(layers, tiles, are_dark=is_thin):
            return between
        if max(len(rows), len(cols)) < 7 and _THIN / 2 < dark < _THIN:
            return None  # More likely a room of square tiles than a maze of four cells.
    walls = thin_walls(darkness, rows, cols) if is_thin else solid_walls(darkness, rows, cols)
    if not walls:
        return None
    tiles = tiles._replace(walls=walls, is_thin=is_thin)
    return _unhalved(tiles) if 0 < dark < 0.5 else tiles


def _unhalved(tiles: Tiling) -> Tiling:
    """A dark line down the middle of the corridors passes for the walls of cells half as wide.

    Then along every other line, walls and openings all come in pairs. In a real maze they do not.
    """
    lines = [line for way in (tiles.walls, turned(tiles.walls)) for line in byte_rows(way)[::4]]
    ends = (bands[end] for bands in (tiles.rows, tiles.cols) for end in (0, -1))
    if min(tiles.walls.size) < 9 or not all(band.is_dark for band in ends):
        return tiles
    if any(line[1::4] != line[3::4] for line in lines):
        return tiles
    pairs = sum(len(line) // 4 for line in lines)
    if pairs < _FEWEST_PAIRS and _standing_posts(tiles) > _ALL_POSTS:
        return tiles
    kept = ([Band(n, n + 1) for n in range(side) if n % 4 < 2] for side in tiles.walls.size[::-1])
    rows, cols = _every_other_line(tiles.rows), _every_other_line(tiles.cols)
    walls = ImageChops.subtract(sampled(tiles.walls, *kept), crossings(rows, cols, is_dark=False))
    is_maze = share(inner(walls)) > _FEWEST_WALLS
    return tiles._replace(walls=walls, rows=rows, cols=cols, is_thin=True) if is_maze else tiles


def _every_other_line(bands: list[Band]) -> list[Band]:
    kept = bands[::4]
    pairs = ((line, Band(line.stop, after.first, is_dark=False)) for line, after in pairwise(kept))
    return [*chain.from_iterable(pairs), kept[-1]]


def _inside(axis: Axis, size: int, is_thin: bool) -> tuple[list[Band], bool]:
    """The bands that are in the picture, and whether they fill it."""
    bands, slack = [], slack_of(axis.period)
    for band in axis.bands:
        first, stop = max(band.first, 0), min(band.stop, size)
        if is_thin and band.is_dark:
            # An outer wall may be cropped, or pushed in to fit the canvas.
            if stop - first > -slack:
                bands.append(Band(min(first, size - band.width), max(stop, band.width)))
        elif stop - first > _IN_VIEW * band.width:
            bands.append(Band(first, stop, band.is_dark))
    if not bands:
        return [], False
    ends = [bands[0].first, size - bands[-1].stop]
    cut_off = [band for band in (bands[0], bands[-1]) if band.width < _width(axis, band) - slack]
    if axis.dark:  # A sliver of corridor at the edge is only a heavy outer wall.
        bands = [band for band in bands if band.is_dark or band not in cut_off]
    return bands, not cut_off and max(ends) <= slack


def _width(axis: Axis, band: Band) -> float:
    return axis.dark if axis.dark and band.is_dark else axis.period - axis.dark


def _between_grid_lines(layers: Separation, tiles: Tiling, *, are_dark: bool) -> Tiling | None:
    """The wide bands alone, if the thin ones are the same all along, and so are not walls."""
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
    for shade, cells in ((shades, clear), (turned(shades), turned(clear))):
        flanked = both(shifted(cells, 0, 1), shifted(cells, 0, -1))
        for line, is_flanked in zip(byte_rows(shade), byte_rows(flanked), strict=True):
            if values := list(compress(line, is_flanked)):
                usual = sorted(values)[len(values) // 2]
                seen += len(values)
                unlike += sum(1 for value in values if abs(value - usual) > _OTHER_SHADE)
    if unlike > seen * _STRAYS:
        return None
    return tiles._replace(walls=walls, rows=rows, cols=cols, has_grid_lines=True)
