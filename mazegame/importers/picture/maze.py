"""Trying each place on the page, and each way round, until the picture reads as a maze."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from PIL import Image

from mazegame.core.grid import MAX_TILES
from mazegame.importers.picture import outline, pixels
from mazegame.importers.picture.bars import without_lettered_bars
from mazegame.importers.picture.colours import Layers, separations
from mazegame.importers.picture.masks import (
    Box,
    Mask,
    above,
    count,
    cropped,
    has_corridors,
    is_crisp,
    middle,
    share,
)
from mazegame.importers.picture.page import SeveralDrawings, is_bare_frame, is_closed, places
from mazegame.importers.picture.patches import Patch, find_patches
from mazegame.importers.picture.tiles import Tiles, read_tiles
from mazegame.levelfile.problems import Problem

_MOST_PLACES = 5
_NO_LATTICE = "The image shows no square lattice of walls and corridors."


@dataclass
class Maze:
    tiles: Tiles
    layers: Layers
    patches: list[Patch]
    has_surroundings: bool
    """Whether anything else is drawn on the page."""
    is_framed: bool = False
    """Whether its outermost line touches nothing inside, as a plot's axes do."""

    @cached_property
    def oddness(self) -> float:
        return outline.oddness(self.tiles, [patch.position for patch in self.patches])

    def has_walls_of(self, other: "Maze") -> bool:
        return self.tiles.walls == other.tiles.walls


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


def _find(picture: Image.Image, layers: Layers, by_pixel: bool) -> Maze | Problem:
    ink = above(layers.darkness, 127 if by_pixel else 100)  # Thin lines may be pale.
    first = None
    try:
        for maze in _readings(picture, layers, ink, by_pixel):
            if by_pixel or len(maze.tiles.rows) * len(maze.tiles.cols) > MAX_TILES:
                return maze
            if _is_whole(maze) and (not first or _stands_for(maze, first)):
                return maze
            first = first or maze
    except SeveralDrawings:
        return first if first and first.patches else _SEVERAL
    return first or _by_its_details(picture, layers, ink)


def _readings(picture: Image.Image, layers: Layers, ink: Mask, by_pixel: bool) -> Iterator[Maze]:
    everything = (0, 0, *ink.size), ink.getbbox()
    for box in islice(places(ink), _MOST_PLACES):
        darkness, part = cropped(layers.darkness, box), cropped(ink, box)
        is_by_pixel = by_pixel or (has_corridors(middle(part)) and pixels.is_untouched(darkness))
        if is_by_pixel:
            tiles: Tiles | None = pixels.as_tiles(part)
        else:
            tiles = read_tiles(
                layers._replace(
                    darkness=darkness, paint=layers.paint and cropped(layers.paint, box)
                )
            )
            tiles = tiles and outline.trimmed(tiles)
        is_all = box in everything
        # A part of the page that is not walled in may be just a piece of the maze.
        if tiles and (
            is_all or is_closed(ink, box) or outline.gaps(tiles.walls) <= outline.MOST_GAPS
        ):
            tiles = tiles.moved(*box[:2])
            bare = tiles if is_by_pixel else without_lettered_bars(tiles, ink)
            has_surroundings = not is_all or bare is not tiles
            patches = find_patches(picture, layers.paint, bare)
            yield Maze(bare, layers, patches, has_surroundings, is_bare_frame(part))


def _is_whole(maze: Maze) -> bool:
    return outline.gaps(maze.tiles.walls) <= outline.MOST_GAPS and not _may_be_page(maze)


def _may_be_page(maze: Maze) -> bool:
    """A page's frame and text can fall on the lattice of thin walls by chance."""
    walls = maze.tiles.walls
    is_loose = maze.is_framed or outline.is_moated(walls) or outline.gaps(walls) > outline.MOST_GAPS
    return maze.tiles.wall_part < 0.4 and is_loose


def _stands_for(inner: Maze, outer: Maze) -> bool:
    """Whether the inner reading leaves out nothing but the page."""
    is_most = count(inner.tiles.walls) > 0.8 * count(outer.tiles.walls)
    is_inside = sum(inner.tiles.walls.size) < sum(outer.tiles.walls.size) and inner.oddness < 1
    return (
        is_inside and (is_most or _may_be_page(outer)) and len(inner.patches) >= len(outer.patches)
    )


def _by_its_details(picture: Image.Image, layers: Layers, ink: Mask) -> Maze | Problem:
    """With no lattice, a pixel is still a tile if the marks or the gaps are single pixels."""
    box: Box = ink.getbbox() or (0, 0, *ink.size)
    darkness = cropped(layers.darkness, box)
    if not outline.is_walled(cropped(ink, box)):
        is_map = is_crisp(darkness) and has_corridors(middle(ink))
        return _MAP if is_map else _IRREGULAR
    if not pixels.is_untouched(darkness):
        return _TOO_SMALL if pixels.is_cramped(darkness) else _IRREGULAR
    tiles = pixels.as_tiles(cropped(ink, box)).moved(*box[:2])
    if outline.gaps(tiles.walls) == 2 or (layers.paint and count(layers.paint) == 2):
        return Maze(tiles, layers, find_patches(picture, layers.paint, tiles), False)
    return _MAP if pixels.is_blocky(darkness) else _IRREGULAR


def looks_swapped(maze: Maze | Problem, other: Maze | Problem) -> bool:
    """Whether `other`, read with dark and light the other way round, is more like a maze."""
    if isinstance(other, Problem):
        return False
    if isinstance(maze, Problem):
        return other.oddness < 1
    if maze.oddness == other.oddness == 0:
        # What stuck out of the one is the gaps of the other.
        size = tuple(side + 2 for side in maze.tiles.walls.size)
        return other.tiles.walls.size == size and outline.gaps(other.tiles.walls) > 0
    # An open map with few walls, swapped, is walled in, but has hardly any floor.
    has_floor = share(middle(other.tiles.walls)) < 0.7
    return other.oddness < min(maze.oddness, 1) or (has_floor and other.oddness < 3 <= maze.oddness)
