"""A level as a PNG."""

from contextlib import suppress
from io import BytesIO

from PIL import Image

from mazegame.core.level import Level
from mazegame.export.board import Board
from mazegame.export.lettering import rendered, warn_of_boxes
from mazegame.export.page import draw
from mazegame.export.walk import Walk
from mazegame.formats.levelfile.code import stamped, to_code

_MOST_PIXELS = 24_000_000
_LONGEST_SIDE_ON_A_PAGE = 2_100


def to_png(level: Level, walk: Walk | None = None) -> bytes:
    grid = level.grid
    if max(grid.rows, grid.cols) <= _LONGEST_SIDE_ON_A_PAGE:
        drawing = draw(level, walk)
        warn_of_boxes(drawing.lines)
        data = rendered(drawing)
    else:  # A page around it would take far more memory than the maze.
        image = Board(level, walk).bitmap()
        if 4 * grid.rows * grid.cols <= _MOST_PIXELS:
            image = image.resize((grid.cols * 2, grid.rows * 2), Image.Resampling.NEAREST)
        image.save(file := BytesIO(), "PNG", compress_level=3)
        data = file.getvalue()
    with suppress(ValueError):  # The picture is as good without a code.
        data = stamped(data, to_code(level))
    return data
