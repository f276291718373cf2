"""Searching for the reading of a picture that looks most like a maze.

For each colour that the walls may have, each likely box on the page is read as tiles. The first
reading that is a whole, walled maze is taken, or failing that the first reading of all. If no box
has a lattice, a picture that has never been resized may still have one pixel for each tile.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from PIL import Image, ImageChops

from mazegame.core.grid import MAX_TILES
from mazegame.formats.importers.picture import masks, outline
from mazegame.formats.importers.picture.colours import Separation, separations
from mazegame.formats.importers.picture.lattice import Band
from mazegame.formats.importers.picture.masks import Box, Mask, above, count
from mazegame.formats.importers.picture.page import (
    SeveralDrawings,
    is_bare_frame,
    is_closed,
    places,
    without_lettered_bars,
)
from mazegame.formats.importers.picture.patches import ColourPatch, find_patches
from mazegame.formats.importers.picture.tiles import Tiling, read_tiles
from mazegame.formats.problems import Problem

_MOST_PLACES = 5
_FEWEST_TILES = 5
"""A part of a page with fewer tiles than this on each side is a letter or a bend in a wall."""
_PALEST_LINE = 100
"""A pixel that is darker than this counts as drawn, so that a thin, smoothed line is not lost."""
_THIN_AS_LETTERS = 0.4
"""Walls that take up less than this share of a period could be confused with frames and letters."""
_SAME_WALLS = 0.8
"""A reading that keeps more than this share of another's walls has left out only a frame."""
_SMALL_MAP = 64
"""A picture with no side of more pixels than this probably has one pixel for each tile."""
_CRAMPED = 0.3
"""If less than this share of a resized picture's floor is three pixels wide, it is too small."""
_MOST_HALF_TONES = 0.02
"""If more than this share of the pixels are half tones, the picture has been smoothed."""
_MOST_WALL_SHARE = 0.7
"""An open map with its colours swapped looks walled in, but more than this share of it is wall."""
_NO_LATTICE = "The image shows no square lattice of walls and corridors."


@dataclass
class Maze:
    """One reading of a picture."""

    tiles: Tiling
    layers: Separation
    patches: list[ColourPatch]
    has_surroundings: bool
    """Whether anything around the maze was passed over."""
    is_framed: bool = False
    """Whether its outermost line touches nothing inside, as a plot's axes do."""

    @cached_property
    def oddness(self) -> float:
        return outline.oddness(self.tiles, [patch.position for patch in self.patches])


_BLANK = Problem("empty", "The image is blank.", "Draw dark walls on a light ground.")
_SEVERAL = Problem("two-mazes", "The image shows more than one maze.", "Crop it to one.")
_TOO_SMALL = Problem(
    "tiles-too-small",
    "The tiles cannot be told apart: the image was resized, and they are too small.",
    "Use the original, or enlarge that by 2 or more.",
)
_TRY_PIXELS = Problem(
    "no-lattice", _NO_LATTICE, "If it was saved with one pixel a tile, give --pixels."
)
_IRREGULAR = Problem(
    "no-lattice",
    f"{_NO_LATTICE} Round, slanted, photographed and scribbled-on mazes cannot be read.",
    "Use a clean picture with straight, evenly spaced walls, or write the maze as text."
    " Crop a map with no outer wall to its edges.",
)


def find_maze(picture: Image.Image, *, invert: bool, by_pixel: bool) -> Maze | Problem:
    """Return the best reading of the picture, or the problem that prevents any reading."""
    found = (
        _best_reading(picture, layers, by_pixel) for layers in separations(picture, invert=invert)
    )
    first = next(found, _BLANK if picture.getcolors(1) else _IRREGULAR)
    if isinstance(first, Maze) and first.oddness < outline.DOUBTFUL:
        return first
    # The likeliest colour may have been wrong, as when black grid lines outweigh coloured walls.
    return next(
        (maze for maze in found if isinstance(maze, Maze) and maze.oddness < outline.DOUBTFUL),
        first,
    )


def _best_reading(picture: Image.Image, layers: Separation, by_pixel: bool) -> Maze | Problem:
    """Return the best reading for one choice of the walls' colour."""
    drawn = above(layers.darkness, 127 if by_pixel else _PALEST_LINE)
    first = None
    try:
        for maze in _readings(picture, layers, drawn, by_pixel):
            if by_pixel or len(maze.tiles.rows) * len(maze.tiles.cols) > MAX_TILES:
                return maze
            is_whole = outline.has_few_gaps(maze.tiles.walls) and not _may_be_page(maze)
            if is_whole and (not first or _is_same_maze(maze, first)):
                return maze
            first = first or maze
    except SeveralDrawings:
        return first if first and first.patches else _SEVERAL
    return first or _without_lattice(picture, layers, drawn)


def _readings(
    picture: Image.Image, layers: Separation, drawn: Mask, by_pixel: bool
) -> Iterator[Maze]:
    """Yield a reading for each likely box on the page that can be read as tiles."""
    everything = (0, 0, *drawn.size), drawn.getbbox()
    for box in islice(places(drawn), _MOST_PLACES):
        darkness, part = masks.cropped(layers.darkness, box), masks.cropped(drawn, box)
        is_by_pixel = by_pixel or (
            masks.has_corridors(masks.middle(part)) and _is_unscaled(darkness)
        )
        if is_by_pixel:
            tiles: Tiling | None = _pixel_tiles(part)
        else:
            paint = layers.paint and masks.cropped(layers.paint, box)
            tiles = read_tiles(layers._replace(darkness=darkness, paint=paint))
            tiles = tiles and outline.trimmed(tiles, darkness)
        is_all = box in everything
        if tiles and not is_all and max(tiles.walls.size) < _FEWEST_TILES:
            continue
        # A part of the page that is not walled in may be just a piece of the maze.
        if tiles and (is_all or is_closed(drawn, box) or outline.has_few_gaps(tiles.walls)):
            tiles = tiles.moved(*box[:2])
            bare = tiles if is_by_pixel else without_lettered_bars(tiles, drawn)
            has_surroundings = not is_all or bare is not tiles
            patches = find_patches(picture, layers.paint, bare)
            yield Maze(bare, layers, patches, has_surroundings, is_bare_frame(part))


def _may_be_page(maze: Maze) -> bool:
    """Return whether this reading may have taken a page's frame and text for thin walls."""
    walls = maze.tiles.walls
    is_loose = maze.is_framed or outline.has_ring_corridor(walls) or not outline.has_few_gaps(walls)
    return maze.tiles.wall_part < _THIN_AS_LETTERS and is_loose


def _is_same_maze(inner: Maze, outer: Maze) -> bool:
    """Return whether the inner reading is the outer one with only the page around it left out."""
    is_most = count(inner.tiles.walls) > _SAME_WALLS * count(outer.tiles.walls)
    is_inside = (
        sum(inner.tiles.walls.size) < sum(outer.tiles.walls.size)
        and inner.oddness < outline.DOUBTFUL
    )
    keeps_marks = len(inner.patches) >= len(outer.patches)
    return is_inside and keeps_marks and (is_most or _may_be_page(outer))


def _without_lattice(picture: Image.Image, layers: Separation, drawn: Mask) -> Maze | Problem:
    """Read a picture that has no lattice, or return the problem that best explains why.

    Each pixel is taken as a tile if the picture has exactly two gaps, or two marks, of one pixel
    each.
    """
    box: Box = drawn.getbbox() or (0, 0, *drawn.size)
    darkness = masks.cropped(layers.darkness, box)
    if not outline.is_walled(masks.cropped(drawn, box)):
        is_map = masks.is_crisp(darkness) and masks.has_corridors(masks.middle(drawn))
        return _TRY_PIXELS if is_map else _IRREGULAR
    if not _is_unscaled(darkness):
        floor = ImageChops.invert(above(masks.middle(darkness), 127))
        return _TOO_SMALL if count(masks.shrunk(floor, 1)) < _CRAMPED * count(floor) else _IRREGULAR
    tiles = _pixel_tiles(masks.cropped(drawn, box)).moved(*box[:2])
    if outline.gaps(tiles.walls) == 2 or (layers.paint and count(layers.paint) == 2):
        return Maze(tiles, layers, find_patches(picture, layers.paint, tiles), False)
    has_masses = count(masks.shrunk(drawn, 3)) > count(drawn) / 2  # A drawing has only lines.
    return _TRY_PIXELS if has_masses or max(darkness.size) <= _SMALL_MAP else _IRREGULAR


def _pixel_tiles(drawn: Mask) -> Tiling:
    """Return the tiling in which each pixel is a tile."""
    cols, rows = ([Band(at, at + 1) for at in range(side)] for side in drawn.size)
    return Tiling(drawn, rows, cols)


def _is_unscaled(darkness: Image.Image) -> bool:
    """Return whether the picture has been neither smoothed nor enlarged."""
    down, across = masks.even_repeats(darkness)
    is_enlarged = (down and across) or max(down, across) > max(darkness.size) / 3
    return masks.is_crisp(darkness, but_for=_MOST_HALF_TONES) and not is_enlarged


def looks_swapped(maze: Maze | Problem, other: Maze | Problem) -> bool:
    """Return whether `other`, which was read with dark and light swapped, is more like a maze."""
    if isinstance(other, Problem):
        return False
    if isinstance(maze, Problem):
        return other.oddness < outline.DOUBTFUL
    if maze.oddness == other.oddness == 0:
        # Read the wrong way round, a maze loses its outer wall, and its gaps with it.
        size = tuple(side + 2 for side in maze.tiles.walls.size)
        return other.tiles.walls.size == size and outline.gaps(other.tiles.walls) > 0
    has_floor = masks.share(masks.middle(other.tiles.walls)) < _MOST_WALL_SHARE
    return other.oddness < min(maze.oddness, outline.DOUBTFUL) or (
        has_floor and other.oddness < outline.NO_MAZE <= maze.oddness
    )
