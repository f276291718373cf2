"""Search for the reading of a picture that looks most like a maze.

A *reading* is one attempt to turn the picture into walls and floor. Its `oddness` says how unlike
a maze it is, mostly by the state of its outer wall.

For each colour that the walls may have, each likely box on the page is read as tiles. The first
reading that is a whole, walled maze is taken, or failing that the first reading of all. If no box
has a lattice, a picture that has never been resized may still have one pixel for each tile.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, product
from math import prod
from statistics import fmean

from PIL import Image
from PIL.ImageChops import invert

from mazegame.core.grid import MAX_TILES
from mazegame.formats.importers.picture import masks, page
from mazegame.formats.importers.picture.colours import Separation, separations
from mazegame.formats.importers.picture.lattice import Band
from mazegame.formats.importers.picture.masks import MID_GREY, Mask, above, both, count
from mazegame.formats.importers.picture.patches import HAIRLINE, ColourPatch, find_patches
from mazegame.formats.importers.picture.tiles import WALLED, Tiling, read_tiles
from mazegame.formats.problems import Problem

_MOST_PLACES = 5
"""At most this many parts of a page are tried as the place where the maze lies."""
_COPIED = 1 / 3
"""A picture was stretched if over this share of its rows, or columns, copy the one before."""
_MASS_RADIUS = 3
"""A dark area is a solid mass, and not a line, where it reaches this many pixels all round."""
_SLIGHTLY_ODD = 0.5
"""A weak sign, which real mazes sometimes show, adds this to the score for being unlike a maze."""
_FEWEST_TILES = 5
"""A part of a page with fewer tiles than this on each side is a letter or a bend in a wall."""
_PALEST_LINE = 100
"""A pixel that is darker than this counts as drawn, so that a thin, smoothed line is not lost."""
_THIN_AS_LETTERS = 0.4
"""Walls that take up less than this share of their spacing may really be frames and letters."""
_SAME_WALLS = 0.8
"""If cropping a page keeps more than this share of the walls, only a frame was cropped off."""
_SMALL_MAP = 64
"""A picture with no side of more pixels than this probably has one pixel for each tile."""
_CRAMPED = 0.3
"""If less than this share of a resized picture's floor is three pixels wide, it is too small."""
_MOST_HALF_TONES = 0.02
"""If more than this share of the pixels are mid greys, the picture has been smoothed."""
_MOST_WALL_SHARE = 0.7
"""An open map with its colours swapped looks walled in, but more than this share of it is wall."""
_SMALLEST_SMOOTHED = 3.5
"""Once a picture is smoothed, corridors of fewer pixels than this cannot be read for certain.

The blur then reaches the middle of every tile, where it can change a spot's hue or hide a dot.
"""
_BLENDS = slice(16, 240)
"""A pixel whose darkness is in this range is a blend of wall and floor."""
_MOST_GREYS = 2
"""A maze may be drawn with this many greys between wall and floor. More come from smoothing."""
_CORNER_TILES = 4
"""A corner of the maze is measured over this many tiles, so that a gap beside it does no harm."""
_CORNER_REACH = 3
"""A corner of the maze is looked for this many pixels round the tiles where it should be."""
_MOST_TILT = 1 / 4
"""The two ends of the outer wall may be out of line by less than this share of its thickness."""
_NO_LATTICE = "The image shows no evenly spaced rows and columns of walls and corridors."
_DOUBTFUL = 1
"""If tiles score this much for being unlike a maze, another way to read the picture is sought."""
_NO_MAZE = 3
"""Tiles that score this much for being unlike a maze cannot be one."""
_THICKEST_WALL = 0.72
"""Walls that fill more than this share of their spacing are corridors, with colours swapped."""
_TILES_A_PIECE = 25
"""A floor with more than one separate piece for every this many tiles is really the walls."""
_SMALL_MAZE = 11
"""In a maze of up to this many tiles on a side, often just one wall touches the outer wall."""


@dataclass
class Maze:
    """One attempt at reading a picture: its walls, its colours, and its start and exit spots."""

    tiles: Tiling
    layers: Separation
    patches: list[ColourPatch]
    has_surroundings: bool
    """Whether anything around the maze was passed over."""
    is_framed: bool = False
    """Whether its outermost line touches nothing inside, as a plot's axes do."""

    @cached_property
    def oddness(self) -> float:
        """A score for how unlike a maze these tiles are, which adds up their suspicious signs.

        A walled maze with two gaps, or with its start and exit on cells, scores 0.
        """
        walls, sample = self.tiles.walls, masks.middle(self.tiles.walls)
        openings, is_open = masks.gaps(walls), masks.ring_share(walls) < WALLED
        # With dark and light swapped, the start and the exit seem to stand on corners of cells.
        off_cells = not openings and not _are_on_cells(self.patches, walls)
        is_in_pieces = _pieces_less_loops(sample) > 2 + prod(sample.size) / _TILES_A_PIECE
        signs = (
            (openings > 2, _SLIGHTLY_ODD),
            (openings >= masks.MOST_GAPS, _SLIGHTLY_ODD),
            (is_open, _DOUBTFUL),
            (off_cells, _SLIGHTLY_ODD),
            ((off_cells or not self.patches) and _has_ring_corridor(walls), _DOUBTFUL),
            (is_in_pieces or masks.share(sample) > WALLED, _NO_MAZE if is_open else _DOUBTFUL),
            (not masks.has_corridors(sample), _DOUBTFUL),
            (self.tiles.wall_part > _THICKEST_WALL, _NO_MAZE),
        )
        return sum(weight for is_seen, weight in signs if is_seen)


_BLANK = Problem("empty", "The image is blank.", "Draw dark walls on a light background.")
_SEVERAL = Problem("two-mazes", "The image shows several mazes.", "Crop the image to one maze.")
_TOO_SMALL = Problem(
    "tiles-too-small",
    "The image was resized or compressed, and its tiles are too small to be read for certain.",
    "Use the original image, or enlarge the original until each tile is at least 4 pixels wide.",
)
_LOST_LINE = Problem(
    "tiles-too-small",
    "The image was resized, and its walls are so thin that a line of them may have been lost.",
    "Use the original image.",
)
_TILTED = Problem(
    "no-lattice",
    "The maze is slightly tilted, so its walls cannot be read for certain.",
    "Use the original image, or turn this one until its walls are level.",
)
_TRY_PIXELS = Problem("no-lattice", _NO_LATTICE, "If each pixel is one tile, give --pixels.")
_IRREGULAR = Problem(
    "no-lattice",
    f"{_NO_LATTICE} Round, slanted, photographed and scribbled-on mazes cannot be read.",
    "Use a clean picture with straight, evenly spaced walls, or write the maze as text."
    " Crop a map with no outer wall to its edges.",
)


def find_maze(picture: Image.Image, *, invert: bool, by_pixel: bool) -> Maze | Problem:
    """Return the likeliest maze in a picture, or the problem that prevents reading one."""
    choices = separations(picture, invert=invert)
    found = (_best_reading(picture, layers, by_pixel) for layers in choices)
    first = next(found, _BLANK if picture.getcolors(1) else _IRREGULAR)
    # The likeliest colour may not be the walls, as when black grid lines outweigh coloured walls.
    return next(filter(_is_convincing, chain([first], found)), first)


def if_certain(maze: Maze) -> Maze | Problem:
    """Return the maze, or a problem if its picture is of a kind that may be misread unnoticed."""
    bands = maze.tiles.rows + maze.tiles.cols
    corridors = [band for band in bands if not band.is_dark] or bands
    widths = [band.width for band in corridors]
    if fmean(widths) < _SMALLEST_SMOOTHED:
        return _TOO_SMALL if _is_smoothed(maze) else maze
    if _is_tilted(maze):
        return _TILTED
    is_resized = len(set(widths)) > 1
    is_frail = is_resized and maze.tiles.wall_width < HAIRLINE
    return _LOST_LINE if is_frail and _has_empty_line(maze.tiles) else maze


def _has_empty_line(tiles: Tiling) -> bool:
    """Return whether some row or column of thin walls has no wall anywhere along it."""
    ways = (tiles.walls, tiles.rows), (masks.transposed(tiles.walls), tiles.cols)
    lines = (
        pair for mask, bands in ways for pair in zip(masks.byte_rows(mask), bands, strict=True)
    )
    return any(band.is_dark and b"\xff\xff" not in line for line, band in lines)


def _is_tilted(maze: Maze) -> bool:
    """Return whether two opposite sides of the outer wall both slope the same way."""
    tiles, corners = maze.tiles, []
    for row, col in product((0, -1), repeat=2):
        rows, cols = (
            bands[-_CORNER_TILES:] if end else bands[:_CORNER_TILES]
            for bands, end in ((tiles.rows, row), (tiles.cols, col))
        )
        area = masks.grown(_box_round(rows, cols), _CORNER_REACH)
        box = above(maze.layers.darkness.crop(area), _PALEST_LINE).getbbox()
        if not box or not (tiles.is_thin or masks.has_few_gaps(tiles.walls)):
            return False
        left, top, right, bottom = masks.moved(box, *area[:2])
        corners.append((right if col else left, bottom if row else top))
    xs, ys = zip(*corners, strict=True)
    slopes = (ys[1] - ys[0], ys[3] - ys[2]), (xs[2] - xs[0], xs[3] - xs[1])
    least = _MOST_TILT * tiles.wall_width
    return any(min(pair) >= least or max(pair) <= -least for pair in slopes)


def _is_smoothed(maze: Maze) -> bool:
    """Return whether the maze's part of the picture has many blends of wall and floor."""
    darkness, paint = maze.layers.darkness, maze.layers.paint
    box = _box_round(maze.tiles.rows, maze.tiles.cols)
    shades = darkness.crop(box).histogram(paint and invert(paint.crop(box)))
    return sum(map(bool, shades[_BLENDS])) > _MOST_GREYS


def _box_round(rows: list[Band], cols: list[Band]) -> masks.Box:
    return round(cols[0].first), round(rows[0].first), round(cols[-1].stop), round(rows[-1].stop)


def _is_convincing(maze: Maze | Problem) -> bool:
    return isinstance(maze, Maze) and maze.oddness < _DOUBTFUL


def _best_reading(picture: Image.Image, layers: Separation, by_pixel: bool) -> Maze | Problem:
    """Return the likeliest maze in a picture, for one guess at the walls' colour."""
    drawn = above(layers.darkness, MID_GREY if by_pixel else _PALEST_LINE)
    first = None
    try:
        for maze in _readings(picture, layers, drawn, by_pixel):
            if by_pixel or len(maze.tiles.rows) * len(maze.tiles.cols) > MAX_TILES:
                return maze
            is_whole = masks.has_few_gaps(maze.tiles.walls) and not _may_be_page(maze)
            if is_whole and (not first or _is_same_maze(maze, first)):
                return maze
            if not first or (first.is_framed and _is_same_maze(maze, first)):
                first = maze
    except page.SeveralDrawings:
        return first if first and first.patches else _SEVERAL
    return first or _without_lattice(picture, layers, drawn)


def _readings(
    picture: Image.Image, layers: Separation, drawn: Mask, by_pixel: bool
) -> Iterator[Maze]:
    """Yield a maze for each likely part of the page that can be read as tiles."""
    everything = (0, 0, *drawn.size), drawn.getbbox()
    for box in islice(page.places(drawn), _MOST_PLACES):
        darkness, part = masks.cropped(layers.darkness, box), masks.cropped(drawn, box)
        is_fine = masks.has_corridors(masks.middle(part))
        is_by_pixel = by_pixel or (is_fine and _is_unscaled(darkness))
        if is_by_pixel:
            tiles: Tiling | None = _pixel_tiles(part)
        else:
            paint = layers.paint and masks.cropped(layers.paint, box)
            tiles = read_tiles(layers._replace(darkness=darkness, paint=paint))
            tiles = tiles and page.trimmed(tiles, darkness)
        is_all = box in everything
        if tiles and not is_all and max(tiles.walls.size) < _FEWEST_TILES:
            continue
        # A part of the page that is not walled in may be just a piece of the maze.
        if tiles and (is_all or page.is_closed(drawn, box) or masks.has_few_gaps(tiles.walls)):
            tiles = tiles.moved(*box[:2])
            bare = tiles if is_by_pixel else page.without_lettered_bars(tiles, drawn)
            has_surroundings = not is_all or bare is not tiles
            patches = find_patches(picture, layers.paint, bare)
            yield Maze(bare, layers, patches, has_surroundings, page.is_bare_frame(part))


def _may_be_page(maze: Maze) -> bool:
    """Return whether a maze's thin walls may really be a page's frame and text."""
    walls = maze.tiles.walls
    is_loose = maze.is_framed or _has_ring_corridor(walls) or not masks.has_few_gaps(walls)
    return maze.tiles.wall_part < _THIN_AS_LETTERS and is_loose


def _is_same_maze(inner: Maze, outer: Maze) -> bool:
    """Return whether `inner` is the same maze as `outer`, with only the page round it left out."""
    is_most = count(inner.tiles.walls) > _SAME_WALLS * count(outer.tiles.walls)
    is_inside = sum(inner.tiles.walls.size) < sum(outer.tiles.walls.size) and _is_convincing(inner)
    keeps_marks = len(inner.patches) >= len(outer.patches)
    return is_inside and keeps_marks and (is_most or _may_be_page(outer))


def _without_lattice(picture: Image.Image, layers: Separation, drawn: Mask) -> Maze | Problem:
    """Read a picture whose edges show no size of tile, or return why it cannot be read.

    Each pixel is taken as a tile if the picture has exactly two gaps, or two marks, of one pixel
    each.
    """
    box = drawn.getbbox() or (0, 0, *drawn.size)
    darkness, part = masks.cropped(layers.darkness, box), masks.cropped(drawn, box)
    if masks.ring_share(part) < WALLED:
        is_map = masks.is_crisp(darkness) and masks.has_corridors(masks.middle(drawn))
        return _TRY_PIXELS if is_map else _IRREGULAR
    if not _is_unscaled(darkness):
        floor = invert(above(masks.middle(darkness), MID_GREY))
        return _TOO_SMALL if count(masks.shrunk(floor, 1)) < _CRAMPED * count(floor) else _IRREGULAR
    tiles = _pixel_tiles(part).moved(*box[:2])
    if masks.gaps(tiles.walls) == 2 or (layers.paint and count(layers.paint) == 2):
        return Maze(tiles, layers, find_patches(picture, layers.paint, tiles), False)
    has_masses = count(masks.shrunk(drawn, _MASS_RADIUS)) > count(drawn) / 2
    return _TRY_PIXELS if has_masses or max(darkness.size) <= _SMALL_MAP else _IRREGULAR


def _pixel_tiles(drawn: Mask) -> Tiling:
    """Return the tiling in which each pixel is a tile."""
    cols, rows = ([Band(at, at + 1) for at in range(side)] for side in drawn.size)
    return Tiling(drawn, rows, cols)


def _is_unscaled(darkness: Image.Image) -> bool:
    """Return whether the picture has been neither smoothed nor enlarged."""
    down, across = masks.even_repeats(darkness)
    is_enlarged = (down and across) or max(down, across) > _COPIED * max(darkness.size)
    return masks.is_crisp(darkness, but_for=_MOST_HALF_TONES) and not is_enlarged


def looks_swapped(maze: Maze | Problem, other: Maze | Problem) -> bool:
    """Return whether `other`, which was read with dark and light swapped, is more like a maze."""
    if isinstance(maze, Problem) or isinstance(other, Problem):
        return _is_convincing(other)
    if maze.oddness == other.oddness == 0:
        # Read the wrong way round, a maze loses its outer wall, and its gaps with it.
        size = tuple(side + 2 for side in maze.tiles.walls.size)
        return other.tiles.walls.size == size and masks.gaps(other.tiles.walls) > 0
    has_floor = masks.share(masks.middle(other.tiles.walls)) < _MOST_WALL_SHARE
    is_only_hope = has_floor and other.oddness < _NO_MAZE <= maze.oddness
    return is_only_hope or other.oddness < min(maze.oddness, _DOUBTFUL)


def _has_ring_corridor(walls: Mask) -> bool:
    """Return whether a closed outer wall has a corridor all the way round inside it.

    Real mazes seldom do. It suggests a frame around the maze, or that dark and light are swapped.
    """
    if masks.gaps(walls):
        return False
    ground = invert(walls)
    crossings = masks.gaps(ground.crop(ground.getbbox()))
    # With colours swapped, the two gaps look like walls across the ring, and the route between them
    # looks like a wall that cuts the floor in two.
    if crossings == 2:
        return _pieces_less_loops(walls) > 1
    return crossings == 0 or (crossings == 1 and max(walls.size) > _SMALL_MAZE)


def _are_on_cells(patches: list[ColourPatch], walls: Mask) -> bool:
    """Return whether every spot is an even number of rows and columns from the floor's corner."""
    left, top, _, _ = invert(walls).getbbox() or (0, 0, 0, 0)
    return not any((row - top) % 2 or (col - left) % 2 for (row, col), *_ in patches)


def _pieces_less_loops(walls: Mask) -> int:
    """Return the number of separate pieces of floor, minus the number of loops in them.

    By Euler's formula this is the open tiles, minus the pairs of open neighbours, plus the open
    blocks of 2 by 2.
    """
    floor = invert(walls)
    across, down = (both(floor, masks.shifted(floor, *by)) for by in ((1, 0), (0, 1)))
    squares = both(across, masks.shifted(across, 0, 1))
    return count(floor) - count(across) - count(down) + count(squares)
