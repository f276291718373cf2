"""Decides how large the tiles are drawn, and which part of the maze is in view.

A character cell holds two square pixels, one above the other. A tile is a whole number of pixels
wide. Pixels are counted from the top left corner of the maze's first tile.
"""

from functools import lru_cache
from typing import NamedTuple

from mazegame.board.looks import Look
from mazegame.board.scene import Scene
from mazegame.core.grid import OPEN, Grid, Position

SMALLEST_TILE = 2
"""A tile needs a whole row of text for its label. Below that, the overview map takes over."""


class Camera(NamedTuple):
    size: int
    """The width of a tile, in pixels."""
    left: int
    top: int
    """With `left`, the pixel that is in the top left corner of the view."""
    width: int
    height: int
    """With `width`, the size of the view in character cells."""
    inset: int = 0
    """How many pixels are cut off each side of the maze. Less than 0 adds a frame of wall."""

    def cell_of(self, position: Position) -> tuple[int, int]:
        """Return the x and y of the cell in the middle of a tile, where its label goes."""
        row, col = position
        middle = (self.size - 1) // 2
        return col * self.size + middle - self.left, (row * self.size + middle - self.top) // 2

    def position_at(self, x: int, y: int) -> Position:
        """Return the tile under a cell."""
        lower = 1 if self.size == 3 and (2 * y + self.top) % 3 == 2 else 0
        return (2 * y + self.top + lower) // self.size, (x + self.left) // self.size

    def rows_and_cols(self, grid: Grid) -> tuple[range, range]:
        """Return the rows and the columns of tiles in view, the grid's frame included."""

        def in_view(first: int, pixels: int, tiles: int) -> range:
            stop = (first + pixels - 1) // self.size + 1
            return range(max(first // self.size, -1), min(stop, tiles + 1))

        rows = in_view(self.top, 2 * self.height, grid.rows)
        return rows, in_view(self.left, self.width, grid.cols)

    def drawn_width(self, grid: Grid) -> int:
        """Return how many columns of the view the maze covers."""
        return min(grid.cols * self.size - 2 * self.inset, self.width)


def fit(scene: Scene, look: Look, width: int, height: int) -> Camera | None:
    """Return the camera with the largest tiles that shows the whole maze, if any does."""
    grid = scene.grid
    if SMALLEST_TILE * (grid.cols - 2) > width or grid.rows - 2 > height:
        return None
    trimmed = 1 if scene.trims_outer_wall and _has_outer_wall(grid) else 0
    return _fit(grid.rows, grid.cols, trimmed, look.has_pixels, width, height)


@lru_cache(256)
def _fit(
    rows: int, cols: int, trimmed: int, has_pixels: bool, width: int, height: int
) -> Camera | None:
    """`trimmed` is 1 if the outer wall needs only its inner edge, and 0 otherwise."""
    inner_rows, inner_cols = rows - 2 * trimmed, cols - 2 * trimmed
    for size in range(min(width // inner_cols, 2 * height // inner_rows), SMALLEST_TILE - 1, -1):
        spare_x, spare_y = width - inner_cols * size, 2 * height - inner_rows * size
        above = spare_y // 2
        # Shift by a pixel if need be, so that a row of text runs through the middle of each tile.
        if size % 2 == 0 and above % 2 != (has_pixels and size % 4 == 0):
            above += 1
        edge = min(spare_x // 2, above, spare_y - above)
        if edge >= trimmed and (has_pixels or size % 2 == 0):
            edge = min(max(edge, above) if size == SMALLEST_TILE else edge, spare_x // 2)
            edge = min(edge, size if trimmed else size // 2)
            edge += 0 if has_pixels else edge % 2
            left, top = trimmed * size - spare_x // 2, trimmed * size - above
            return Camera(size, left, top, width, height, trimmed * size - edge)
    return None


@lru_cache(4)
def _has_outer_wall(grid: Grid) -> bool:
    """Return whether every tile on the edge of the maze is wall, with other tiles inside."""
    first, last, walls = grid.tile((0, 0)), grid.tile((grid.rows - 1, 0)), grid.walls
    edges = [walls[start : start + grid.cols] for start in (first, last)]
    edges += [walls[start :: grid.stride] for start in (first, first + grid.cols - 1)]
    return min(grid.rows, grid.cols) > 2 and not any(OPEN in edge for edge in edges)


def follow(grid: Grid, focus: Position, width: int, height: int, before: Camera | None) -> Camera:
    """Return a camera for a maze too large for the view. It moves only as `focus` nears an edge."""
    size, (row, col) = SMALLEST_TILE, focus
    if before and (before.size, before.width, before.height) != (size, width, height):
        before = None
    top = _follow_axis(before.top // size if before else None, row, height, grid.rows)
    left = _follow_axis(before.left // size if before else None, col, width // size, grid.cols)
    inset = 0 if _has_outer_wall(grid) else -size
    return Camera(size, left * size, top * size, width, height, inset)


def _follow_axis(first: int | None, focus: int, in_view: int, length: int) -> int:
    """Return the first tile in view along one axis, given which one it was before."""
    if length <= in_view:
        return (length - in_view + 1) // 2
    margin = in_view // 3
    if first is None:
        first = focus - in_view // 2
    first = min(max(first, focus + margin + 1 - in_view), focus - margin)
    return min(max(first, -1), length + 1 - in_view)
