"""Draws a whole scene into a box of any size, for a preview or for printing."""

from math import ceil

from rich.segment import Segment

from mazegame.board.camera import SMALLEST_TILE, Camera, fit
from mazegame.board.draw import draw
from mazegame.board.looks import Look
from mazegame.board.overview import Overview, scale_to_fit
from mazegame.board.scene import Scene


def thumbnail(scene: Scene, look: Look, width: int, height: int) -> list[list[Segment]]:
    """Return `height` rows of `width` cells, with the scene in the middle as large as it fits."""
    if camera := fit(scene, look, width, height):
        return draw(scene, look, camera)
    return Overview(scene, width, height).draw(look, labels=False)


def printout(
    scene: Scene, look: Look, width: int, most_rows: int
) -> tuple[list[list[Segment]], int]:
    """Return rows to print with no margin, and how many times the maze was shrunk to fit."""
    rows, cols = scene.grid.rows, scene.grid.cols
    if SMALLEST_TILE * cols <= width and rows <= most_rows:
        return draw(scene, look, Camera(SMALLEST_TILE, 0, 0, SMALLEST_TILE * cols, rows)), 1
    scale = scale_to_fit(scene.bounds, width, most_rows)
    overview = Overview(scene, ceil(cols / scale), ceil(rows / scale / 2))
    return overview.draw(look), overview.scale
