"""Find the patches of colour that mark the start and the exit.

The paint is split by hue. A route may be drawn in the same hue as a patch, so each hue's mask is
shrunk step by step, which removes lines and noise first. If one or two compact spots remain, those
are patches.
"""

from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

from mazegame.core.grid import Position
from mazegame.formats.importers.picture import masks
from mazegame.formats.importers.picture.masks import Box, Mask, both, count
from mazegame.formats.importers.picture.tiles import Tiling

_HUES = {18: "red", 70: "yellow", 168: "green", 262: "blue", 338: "purple", 361: "red"}
"""The name of each range of hues, by the angle on the colour wheel at which the range ends."""
_NAMES = [_HUES[min(end for end in _HUES if hue * 360 / 255 < end)] for hue in range(256)]

HAIRLINE = 1.4
"""A wall of fewer pixels than this is a hairline, which the blur of a coloured spot may hide."""
_PALE = 60
"""A coloured spot can blur a very thin wall away only if the wall's grey is lighter than this."""
_FEW_COLOURS = 16
"""A picture with no more colours than this has not been smoothed or compressed."""
_WIDE_CELL = 4
"""Walls count as thin if a cell is more than this many times as wide as a wall, or as a pixel."""
_WALLS_COVERED = 1.5
"""A spot may be wider than its cell by this many walls' widths, and still not hide a whole wall."""
_CELLS_COVERED = 0.8
"""However thick the walls are, a spot may be wider than its cell by only this share of a cell."""
_BLUR = 1.5
"""Where walls are thin, blur may make a spot this many pixels wider than it was drawn."""
_CLEAR_OF_HAIRLINES = 0.75
"""A spot no wider than this share of its cell cannot bleed over a faint wall beside it."""
_SMALLEST_SPOT = 1 / 6
"""A spot of colour is at least this share of a cell across."""
_LARGEST_SPOT = 3
"""A spot of colour is at most this many cells across."""
_SPECK = 3
"""Colour that is fewer pixels across than this is a speck, unless it nearly fills its cell."""
_FULL_WIDTH = 0.9
"""A long spot wider than this share of a corridor may be two spots side by side."""
_LONGEST_SPOT = 2.5
"""A shape that is more than this many times as long as it is wide is a line, and not a spot."""
_LEAST_SMALL_FILL = 0.3
"""A spot about the size of a cell fills more than this share of its box, as a triangle does."""
_LEAST_LARGE_FILL = 0.6
"""A spot larger than a cell must fill over this share of its box, or it may be a bent route."""
_LARGE_SPOT = 1.3
"""A spot is large if it is at least this many cells wide."""


class ColourPatch(NamedTuple):
    position: Position
    colour: str
    hides_walls: bool
    """Whether the spot of colour is so large that a wall may lie under it."""


def find_patches(picture: Image.Image, paint: Mask | None, tiles: Tiling) -> list[ColourPatch]:
    """Return the patches of colour on the maze's floor, in reading order."""
    if not paint:
        return []
    rows, cols = tiles.rows, tiles.cols
    inner = [sorted(band.width for band in bands[len(bands) // 2 :][:2]) for bands in (rows, cols)]
    thin, wide = (max(widths[end] for widths in inner) for end in (0, -1))
    blur = _BLUR if wide > _WIDE_CELL * thin else 0
    largest = wide + min(_WALLS_COVERED * thin, _CELLS_COVERED * wide) + blur
    is_hairline = wide > _WIDE_CELL and any(band.width < HAIRLINE for band in rows[1:-1])
    if is_hairline and _is_pale_and_soft(picture, tiles):
        largest = _CLEAR_OF_HAIRLINES * wide
    # Look just outside the maze first, for arrows at the gaps. If that does not give two patches, a
    # coloured title may be in the way, so look again only inside.
    for reach in (round(2 * wide), 0):
        left, top = max(int(cols[0].first) - reach, 0), max(int(rows[0].first) - reach, 0)
        area = left, top, round(cols[-1].stop) + reach, round(rows[-1].stop) + reach
        if not (painted := paint.crop(area).getbbox()):
            return []
        # Blur can ring a spot with another hue. Sorting puts the inner spot last, so that it wins.
        blobs = sorted(_blobs(picture, paint, masks.moved(painted, left, top), wide))
        placed = (_placed(colour, box, tiles, largest) for box, colour in blobs)
        found = {p.position: p for p in placed if not tiles.walls.getpixel(p.position[::-1])}
        if len(found) == 2:
            break
    # A lone spot at the edge is an arrow at a gap in the outer wall, so the gaps are used instead.
    is_inside = any(1 < row < len(rows) - 2 and 1 < col < len(cols) - 2 for row, col in found)
    if len(found) == 1 and not is_inside and 2 <= masks.gaps(tiles.walls) <= masks.MOST_GAPS:
        return []
    return sorted(found.values())


def _is_pale_and_soft(picture: Image.Image, tiles: Tiling) -> bool:
    """Return whether the top wall is far from black, and has been smoothed or compressed."""
    left, top = int(tiles.cols[0].first), max(int(tiles.rows[0].first), 0)
    wall = picture.crop((max(left, 0), top, int(tiles.cols[-1].stop), top + 2)).convert("L")
    darkest = sorted(wall.tobytes())[wall.width // 2]
    return darkest > _PALE and not picture.getcolors(_FEW_COLOURS)


def _blobs(picture: Image.Image, paint: Mask, area: Box, cell: float) -> Iterator[tuple[Box, str]]:
    """Yield the box and the colour's name of each coloured spot in an area of the picture."""
    area = masks.grown(area, 1)  # The blank border lets shapes shrink at the area's edge too.
    paint = paint.crop(area)
    colours = Image.new("RGB", paint.size)
    colours.paste(picture.crop(area), mask=paint)
    hues = colours.convert("HSV").getchannel(0)
    for name in sorted({_NAMES[hue] for hue, number in enumerate(hues.histogram(paint)) if number}):
        mask = both(hues.point([255 if other == name else 0 for other in _NAMES]), paint)
        yield from ((masks.moved(box, *area[:2]), name) for box in _spots(mask, cell))


def _spots(mask: Mask, cell: float) -> list[Box]:
    """Return the boxes of the one or two spots that remain when a mask's lines are shrunk away."""
    before: list[Box] = []
    radius = 0
    while radius <= cell / 2 and (worn := masks.shrunk(mask, radius)).getbbox():
        boxes = [masks.grown(box, radius) for box in _parts(worn)]
        if not all(_is_spot(mask, box, cell) for box in boxes):
            boxes = []
        is_most = 2 * sum(count(mask.crop(box)) for box in boxes) > count(mask)
        if boxes and (is_most or len(boxes) == len(before)):
            return boxes
        before, radius = boxes, radius + 1 + radius // 3
    return []


def _parts(mask: Mask) -> list[Box]:
    """Return a box for each separate part of a mask, or no boxes if it has more than two parts."""
    cols, rows = map(masks.stretches, mask.getprojection())
    if max(len(rows), len(cols)) > 2:
        return []
    areas = [(left, top, right, bottom) for left, right in cols for top, bottom in rows]
    boxes = [masks.moved(box, *area[:2]) for area in areas if (box := mask.crop(area).getbbox())]
    return boxes if len(boxes) <= 2 else []


def _is_spot(mask: Mask, box: Box, cell: float) -> bool:
    """Return whether the shape in the box is compact, and about the size of a cell."""
    short, long = sorted((box[2] - box[0], box[3] - box[1]))
    fill = _LEAST_SMALL_FILL if short < _LARGE_SPOT * cell else _LEAST_LARGE_FILL
    is_compact = long <= _LONGEST_SPOT * short and count(mask.crop(box)) > fill * short * long
    least = max(_SMALLEST_SPOT * cell, min(cell - 1, _SPECK))
    return is_compact and least <= short and long <= _LARGEST_SPOT * cell + 0.5


def _placed(colour: str, box: Box, tiles: Tiling, largest: float) -> ColourPatch:
    """Return a coloured spot, placed on the tile under the middle of its box or the nearest one."""
    position = []
    is_outside = False
    for bands, first, stop in ((tiles.rows, *box[1::2]), (tiles.cols, *box[::2])):
        middle = (first + stop) / 2
        index = bisect(bands, middle, key=lambda band: band.stop)
        is_outside |= not bands[0].first < middle < bands[-1].stop
        position.append(min(index, len(bands) - 1))
    short, long = sorted((box[2] - box[0], box[3] - box[1]))
    size = long if short > _FULL_WIDTH * tiles.corridor and not tiles.is_thin else short
    return ColourPatch((position[0], position[1]), colour, size > largest + 0.5 and not is_outside)


def starts_and_exits(patches: list[ColourPatch]) -> tuple[list[ColourPatch], list[ColourPatch]]:
    """Return the patches that are starts, and those that are exits.

    Of two patches, a green one is the start, or else a red one is the exit, or else the first is
    the start. Of any other number, greens are starts and reds are exits.
    """
    if len(patches) == 2:
        start, end = sorted(patches, key=lambda p: (p.colour != "green", p.colour == "red"))
        return [start], [end]
    greens, reds = ([p for p in patches if p.colour == name] for name in ("green", "red"))
    return greens, reds
