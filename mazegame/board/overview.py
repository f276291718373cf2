"""Draws a scene as a small map, in which one pixel stands for a square block of tiles."""

from functools import cache, lru_cache
from math import ceil

from rich.segment import Segment

from mazegame.board.draw import Letters, text_row
from mazegame.board.ground import flat_paint
from mazegame.board.looks import FULL_LIGHT, PIXELS, Look
from mazegame.board.scene import EXIT, Bounds, Line, Mark, Scene
from mazegame.core.grid import Grid, Tile

_MOST_LABELLED_EXITS = 500
"""With more exits than this, each is a green pixel and has no label."""


class Overview:
    def __init__(self, scene: Scene, width: int, height: int) -> None:
        self._scene, self._width, self._height = scene, width, height
        box = scene.bounds
        self.scale = scale_to_fit(box, width, height)
        """The width of a block, in tiles."""
        self._top = _first_block(box.top, box.rows, self.scale, 2 * height)
        self._left = _first_block(box.left, box.cols, self.scale, width)

    def cell_of(self, tile: Tile) -> tuple[int, int]:
        """Return the x and y of the cell that shows a tile."""
        x, y = self._pixel_of(tile)
        return x, y // 2

    def draw(self, look: Look, *, labels: bool = True) -> list[list[Segment]]:
        """Return the map's rows. Without `labels`, each mark is a pixel in its own colour.

        A scene that has a `brightness` is lit evenly, as brightly as its focus is.
        """
        scene, width = self._scene, self._width
        pixels = [self._ground(self._top + y) for y in range(2 * self._height)]
        letters: list[Letters] = [{} for _ in range(self._height)]

        def paint(x: int, y: int, paint: str) -> bool:
            if in_view := 0 <= x < width and 0 <= y < len(pixels):
                pixels[y][x] = PIXELS[paint]
            return in_view

        for flag, tiles in scene.regions.items():
            for tile in tiles:
                paint(*self._pixel_of(tile), flat_paint(flag))
        for line in scene.lines:
            for row, col in _blocks(line, len(line.joined(scene.grid)), scene.grid, self.scale):
                paint(col - self._left, row - self._top, line.ink)
        marks: dict[Tile, Mark] = dict.fromkeys(filter(scene.is_seen, scene.exits), EXIT)
        labels = labels and len(marks) <= _MOST_LABELLED_EXITS
        marks |= scene.marks
        for tile in sorted(marks, key=scene.focus.__eq__):  # The focus covers the others.
            (x, y), mark = self._pixel_of(tile), marks[tile]
            # An arrow on a map this small would only break the line of the player's path.
            is_shown = mark.ink != "arrow" and paint(x, y, mark.ink)
            if is_shown and (labels or not look.has_pixels):
                letters[y // 2][x] = mark.label[0], mark.ink, False
        level = round(FULL_LIGHT * scene.brightness(scene.focus)) if scene.brightness else 0
        light, glow = bytes([level]) * width, bytes(width)
        return [
            text_row(look, bytes(upper), bytes(lower), light, glow, tuple(on_row.items()))
            for upper, lower, on_row in zip(pixels[::2], pixels[1::2], letters, strict=True)
        ]

    def _pixel_of(self, tile: Tile) -> tuple[int, int]:
        row, col = self._scene.grid.position(tile)
        return col // self.scale - self._left, row // self.scale - self._top

    def _ground(self, block_row: int) -> bytearray:
        """Return one row of pixels.

        Taking one tile from each block would give a moiré pattern, so four neighbouring tiles are
        taken. They tell solid rock, corridors and open rooms apart.
        """
        grid, scale, void = self._scene.grid, self.scale, bytes([PIXELS["void"]])
        row, first = block_row * scale, max(self._left, 0) * scale
        if not 0 <= row < grid.rows:
            return bytearray(void * self._width)
        start = grid.tile((row, first))
        stop = grid.tile((row, min((self._left + self._width) * scale, grid.cols)))
        offsets = (0, 1, grid.stride, grid.stride + 1) if scale > 1 else (0,)
        samples = (self._scene.grounds(slice(start + by, stop + by, scale)) for by in offsets)
        pixels = void * max(-self._left, 0) + bytes(map(_block_pixel, *samples))
        return bytearray(pixels.ljust(self._width, void))


def scale_to_fit(box: Bounds, width: int, height: int) -> int:
    """Return the smallest width of a block, in tiles, at which a box fits the view."""
    # Blocks are counted from the maze's corner, so a box elsewhere may straddle one more.
    straddled = 1 if box.top or box.left else 0
    across, down = max(width - straddled, 1), max(2 * height - straddled, 1)
    return max(ceil(box.cols / across), ceil(box.rows / down))


@cache
def _block_pixel(*grounds: int) -> int:
    paints = set(map(flat_paint, grounds))
    if paints == {"floor", "wall"}:
        return PIXELS["maze"]
    by_importance = ("frontier", "explored", "floor", "wall", "fog")
    return PIXELS[next(paint for paint in by_importance if paint in paints)]


@lru_cache(4)
def _blocks(line: Line, length: int, grid: Grid, scale: int) -> set[tuple[int, int]]:
    """Return the blocks that a line crosses. `length` tells the cache when the line has grown."""
    return {(row // scale, col // scale) for row, col in map(grid.position, line.arms)}


def _first_block(first: int, length: int, scale: int, in_view: int) -> int:
    """Return the first block in view along one axis, with the given tiles in the middle."""
    blocks = (first + length - 1) // scale + 1 - first // scale
    return first // scale - (in_view - blocks) // 2
