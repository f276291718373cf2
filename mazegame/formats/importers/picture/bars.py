"""A window's title bar or status bar, which would otherwise read as more rows of wall."""

from PIL import Image, ImageChops, ImageStat

from mazegame.formats.importers.picture.masks import Box, Mask, count, row_means, share
from mazegame.formats.importers.picture.sampling import WALLED
from mazegame.formats.importers.picture.tiles import Tiling

_HEIGHTS = range(14, 130)
"""Of a bar, in pixels."""
_NOISE = 10
"""Greys that differ by no more are one shade."""
_PLAIN, _LETTERED = 0.9, 0.7
"""The part of a bar that has its own shade: along its edge, and across its lettering."""
_ELSEWHERE = 0.05
"""If more of the rest of the picture has its shade, it is wall or floor."""
_LEAST_LETTERING = 20
"""In pixels: more than specks would cover."""


def between_shaded_bars(picture: Image.Image) -> Box:
    """A bar that has a shade of its own can be cut off before anything else is known."""
    top, bottom = (_shaded_height(picture, step) for step in (1, -1))
    return 0, top, picture.width, picture.height - bottom


def _shaded_height(picture: Image.Image, step: int) -> int:
    """From the top, or with a `step` of -1 from the bottom."""
    ys = range(picture.height)[::step]

    def line(y: int) -> Image.Image:
        return picture.crop((0, y, picture.width, y + 1)).convert("L")

    def shade(y: int) -> int:
        return ImageStat.Stat(line(y)).median[0]

    def part_like_bar(greys: Image.Image) -> float:
        return sum(greys.histogram()[max(bar - _NOISE, 0) : bar + _NOISE + 1]) / greys.width

    bar, reach = shade(ys[0]), ys[: min(_HEIGHTS.stop, len(ys) // 3)]
    height = next((n for n, y in enumerate(reach) if abs(shade(y) - bar) > _NOISE), 0)
    if height not in _HEIGHTS or part_like_bar(line(ys[0])) < _PLAIN:
        return 0
    # An outer wall or a margin has its shade down the sides too.
    others = [line(y) for y in ys[height + 2 :: len(ys) // 16]]
    down_side = [greys for greys in others if abs(greys.tobytes()[0] - bar) <= _NOISE]
    is_rare = sum(map(part_like_bar, others)) / len(others) < _ELSEWHERE
    return height if is_rare and len(down_side) < len(others) / 2 else 0


def without_lettered_bars(tiles: Tiling, ink: Mask) -> Tiling:
    """A bar in the walls' colour is told by its lettering. The bands are in the pixels of `ink`."""
    top, bottom = (_lettered_rows(tiles, ink, step) for step in (1, -1))
    box = 0, top, len(tiles.cols), len(tiles.rows) - bottom
    return tiles.crop(box) if (top or bottom) and box[3] - top > 2 else tiles


def _lettered_rows(tiles: Tiling, ink: Mask, step: int) -> int:
    shares, rows = row_means(tiles.walls)[::step], tiles.rows[::step]
    left, right = max(round(tiles.cols[0].first), 0), min(round(tiles.cols[-1].stop), ink.width)

    def strip(top: float, bottom: float) -> Mask:
        return ink.crop((left + 2, top, max(right - 2, left + 2), max(top, bottom)))

    def is_solid(n: int) -> bool:
        # Between thin walls, a cell counts as open however dark it is.
        is_inked = not rows[n].is_dark and share(strip(rows[n].first, rows[n].stop)) > _LETTERED
        return shares[n] == 255 or (tiles.is_thin and is_inked)

    solid = next((n for n in range(len(rows)) if not is_solid(n)), 0)
    # The last solid row is the outer wall, unless that follows with a gap in it, or there is none.
    side = tiles.walls.crop((0, 0, 1, len(rows))).tobytes()[::step][solid:]
    has_gap = shares[solid] >= 255 * min(WALLED, 1 - 1.1 / len(tiles.cols))
    extra = solid - 1 if side.count(0) <= 2 and not has_gap else solid
    if extra < 1:
        return 0
    last = rows[extra - 1]
    bar = strip(0, last.stop - 2) if step > 0 else strip(last.first + 2, ink.height)
    return extra if _is_lettered(bar) else 0


def _is_lettered(bar: Mask) -> bool:
    """Lettering does not run from edge to edge of a bar, as light lines and margins do."""
    letters = ImageChops.invert(bar)
    left, top, right, bottom = letters.getbbox() or (0, 0, 0, 0)
    is_clear = (left > 0 or right < bar.width) and (top > 0 or bottom < bar.height)
    return is_clear and share(bar) > WALLED and count(letters) >= _LEAST_LETTERING
