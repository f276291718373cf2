"""Trying each place on the page, and each way round, until the picture reads as a maze."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from PIL import Image, ImageChops

from mazegame.core.grid import MAX_TILES
from mazegame.formats.importers.picture import outline
from mazegame.formats.importers.picture.bars import without_lettered_bars
from mazegame.formats.importers.picture.colours import Separation, separations
from mazegame.formats.importers.picture.lattice import Band
from mazegame.formats.importers.picture.masks import (
    Box,
    Mask,
    above,
    count,
    cropped,
    even_repeats,
    has_corridors,
    is_crisp,
    middle,
    share,
    shrunk,
)
from mazegame.formats.importers.picture.page import (
    SeveralDrawings,
    is_bare_frame,
    is_closed,
    places,
)
from mazegame.formats.importers.picture.patches import ColourPatch, find_patches
from mazegame.formats.importers.picture.tiles import Tiling, read_tiles
from mazegame.formats.problems import Problem

_MOST_PLACES = 5
_FEWEST_TILES = 5
"""A part of a page with fewer along each side is a letter or a bend in a wall, not a maze."""
_PALEST_INK = 100
"""The darkness of a thin line that smoothing has faded."""
_LINES = 0.4
"""Walls that are less than this part of a period are as thin as frames and letters."""
_SAME_WALLS = 0.8
"""A reading that keeps this part of another's walls has left out only a frame."""
_SMALL_MAP = 64
"""A picture with no longer side than this has no room for tiles wider than a pixel."""
_CRAMPED = 0.3
"""With less than this part of the floor three pixels wide, enlarging has blurred it away."""
_GREY_TILES = 0.02
"""Smoothing turns more than this part of the pixels grey."""
_SOME_FLOOR = 0.7
"""An open map, swapped, is walled in too, but more than this part of it is wall."""
_NO_LATTICE = "The image shows no square lattice of walls and corridors."


@dataclass
class Maze:
    tiles: Tiling
    layers: Separation
    patches: list[ColourPatch]
    has_surroundings: bool
    """Whether anything else is drawn on the page."""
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
_MAP = Problem("no-lattice", _NO_LATTICE, "If it was saved with one pixel a tile, give --pixels.")
_IRREGULAR = Problem(
    "no-lattice",
    f"{_NO_LATTICE} Round, slanted, photographed and scribbled-on mazes cannot be read.",
    "Use a clean picture with straight, evenly spaced walls, or write the maze as text."
    " Crop a map with no outer wall to its edges.",
)


def find_maze(picture: Image.Image, *, invert: bool, by_pixel: bool) -> Maze | Problem:
    found = (_find(picture, layers, by_pixel) for layers in separations(picture, invert=invert))
    first = next(found, _BLANK if picture.getcolors(1) else _IRREGULAR)
    if isinstance(first, Maze) and first.oddness < 1:
        return first
    # Black grid lines, say, may have outvoted coloured walls.
    return next((maze for maze in found if isinstance(maze, Maze) and maze.oddness < 1), first)


def _find(picture: Image.Image, layers: Separation, by_pixel: bool) -> Maze | Problem:
    ink = above(layers.darkness, 127 if by_pixel else _PALEST_INK)
    first = None
    try:
        for maze in _readings(picture, layers, ink, by_pixel):
            if by_pixel or len(maze.tiles.rows) * len(maze.tiles.cols) > MAX_TILES:
                return maze
            is_whole = outline.has_few_gaps(maze.tiles.walls) and not _may_be_page(maze)
            if is_whole and (not first or _stands_for(maze, first)):
                return maze
            first = first or maze
    except SeveralDrawings:
        return first if first and first.patches else _SEVERAL
    return first or _by_its_details(picture, layers, ink)


def _readings(
    picture: Image.Image, layers: Separation, ink: Mask, by_pixel: bool
) -> Iterator[Maze]:
    everything = (0, 0, *ink.size), ink.getbbox()
    for box in islice(places(ink), _MOST_PLACES):
        darkness, part = cropped(layers.darkness, box), cropped(ink, box)
        is_by_pixel = by_pixel or (has_corridors(middle(part)) and _is_untouched(darkness))
        if is_by_pixel:
            tiles: Tiling | None = _pixel_tiles(part)
        else:
            paint = layers.paint and cropped(layers.paint, box)
            tiles = read_tiles(layers._replace(darkness=darkness, paint=paint))
            tiles = tiles and outline.trimmed(tiles, darkness)
        is_all = box in everything
        if tiles and not is_all and max(tiles.walls.size) < _FEWEST_TILES:
            continue
        # A part of the page that is not walled in may be just a piece of the maze.
        if tiles and (is_all or is_closed(ink, box) or outline.has_few_gaps(tiles.walls)):
            tiles = tiles.moved(*box[:2])
            bare = tiles if is_by_pixel else without_lettered_bars(tiles, ink)
            has_surroundings = not is_all or bare is not tiles
            patches = find_patches(picture, layers.paint, bare)
            yield Maze(bare, layers, patches, has_surroundings, is_bare_frame(part))


def _may_be_page(maze: Maze) -> bool:
    """A page's frame and text can fall on the lattice of thin walls by chance."""
    walls = maze.tiles.walls
    is_loose = maze.is_framed or outline.is_moated(walls) or not outline.has_few_gaps(walls)
    return maze.tiles.wall_part < _LINES and is_loose


def _stands_for(inner: Maze, outer: Maze) -> bool:
    """Whether the inner reading leaves out nothing but the page."""
    is_most = count(inner.tiles.walls) > _SAME_WALLS * count(outer.tiles.walls)
    is_inside = sum(inner.tiles.walls.size) < sum(outer.tiles.walls.size) and inner.oddness < 1
    keeps_marks = len(inner.patches) >= len(outer.patches)
    return is_inside and keeps_marks and (is_most or _may_be_page(outer))


def _by_its_details(picture: Image.Image, layers: Separation, ink: Mask) -> Maze | Problem:
    """With no lattice, a pixel is still a tile if the marks or the gaps are single pixels."""
    box: Box = ink.getbbox() or (0, 0, *ink.size)
    darkness = cropped(layers.darkness, box)
    if not outline.is_walled(cropped(ink, box)):
        is_map = is_crisp(darkness) and has_corridors(middle(ink))
        return _MAP if is_map else _IRREGULAR
    if not _is_untouched(darkness):
        floor = ImageChops.invert(above(middle(darkness), 127))
        return _TOO_SMALL if count(shrunk(floor, 1)) < _CRAMPED * count(floor) else _IRREGULAR
    tiles = _pixel_tiles(cropped(ink, box)).moved(*box[:2])
    if outline.gaps(tiles.walls) == 2 or (layers.paint and count(layers.paint) == 2):
        return Maze(tiles, layers, find_patches(picture, layers.paint, tiles), False)
    has_masses = count(shrunk(ink, 3)) > count(ink) / 2  # A drawing has lines.
    return _MAP if has_masses or max(darkness.size) <= _SMALL_MAP else _IRREGULAR


def _pixel_tiles(ink: Mask) -> Tiling:
    cols, rows = ([Band(at, at + 1) for at in range(side)] for side in ink.size)
    return Tiling(ink, rows, cols)


def _is_untouched(darkness: Image.Image) -> bool:
    """Whether it has been neither smoothed nor enlarged."""
    down, across = even_repeats(darkness)
    is_enlarged = (down and across) or max(down, across) > max(darkness.size) / 3
    return is_crisp(darkness, but_for=_GREY_TILES) and not is_enlarged


def looks_swapped(maze: Maze | Problem, other: Maze | Problem) -> bool:
    """Whether `other`, read with dark and light the other way round, is more like a maze."""
    if isinstance(other, Problem):
        return False
    if isinstance(maze, Problem):
        return other.oddness < 1
    if maze.oddness == other.oddness == 0:
        # Read the wrong way round, a maze loses its outer wall, and its gaps with it.
        size = tuple(side + 2 for side in maze.tiles.walls.size)
        return other.tiles.walls.size == size and outline.gaps(other.tiles.walls) > 0
    has_floor = share(middle(other.tiles.walls)) < _SOME_FLOOR
    return other.oddness < min(maze.oddness, 1) or (
        has_floor and other.oddness < outline.NO_MAZE <= maze.oddness
    )
