"""A level as a PNG."""

from contextlib import suppress
from io import BytesIO
from itertools import islice

from PIL import Image
from resvg_py import svg_to_bytes

from mazegame.core.level import Level
from mazegame.core.verdict import Verdict
from mazegame.export.board import WALL, Board
from mazegame.export.page import draw
from mazegame.export.shapes import Drawing, Text
from mazegame.export.svg import to_svg
from mazegame.levelfile.code import stamped, to_code

_MOST_PIXELS = 24_000_000
_LONGEST_SIDE_ON_A_PAGE = 2_100
_IN_NO_FONT = "\U0010fff0"


def rendered(drawing: Drawing) -> bytes:
    return svg_to_bytes(to_svg(drawing))


def missing_from_fonts(text: str) -> str:
    """The characters that come out just as one does that no font has."""
    unusual = (char for char in dict.fromkeys(text) if not char.isascii() and char.isprintable())
    samples, side = [_IN_NO_FONT, *islice(unusual, 100)], 40
    if len(samples) == 1:
        return ""
    shapes = [Text(8, side * n + 28, char, 20, WALL) for n, char in enumerate(samples)]
    strip = Image.open(BytesIO(rendered(Drawing(side, side * len(samples), "", shapes))))
    box, *inks = (strip.crop((0, top, side, top + side)) for top in range(0, strip.height, side))
    return "".join(char for char, ink in zip(samples[1:], inks, strict=True) if ink == box)


def to_png(level: Level, solution: Verdict | None = None) -> bytes:
    grid = level.grid
    if max(grid.rows, grid.cols) <= _LONGEST_SIDE_ON_A_PAGE:
        data = rendered(draw(level, solution))
    else:  # A page around it would take far more memory than the maze.
        image = Board(level, solution).bitmap()
        scale = 2 if 4 * grid.rows * grid.cols <= _MOST_PIXELS else 1
        image = image.resize((grid.cols * scale, grid.rows * scale), Image.Resampling.NEAREST)
        image.save(file := BytesIO(), "PNG", compress_level=3)
        data = file.getvalue()
    with suppress(ValueError):  # The picture is as good without a code.
        data = stamped(data, to_code(level))
    return data
