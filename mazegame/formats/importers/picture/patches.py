"""Small patches of colour, and which of them are the start and the exit."""

from bisect import bisect
from collections.abc import Iterator
from typing import NamedTuple

from PIL import Image

from mazegame.core.grid import Position
from mazegame.formats.importers.picture.masks import (
    Box,
    Mask,
    both,
    count,
    grown,
    moved,
    runs,
    shrunk,
)
from mazegame.formats.importers.picture.outline import MOST_GAPS, gaps
from mazegame.formats.importers.picture.tiles import Tiling

_HUES = {18: "red", 70: "yellow", 168: "green", 262: "blue", 338: "purple", 361: "red"}
"""Each name, by the degree of the colour wheel at which it ends."""
_NAMES = [_HUES[min(end for end in _HUES if hue * 360 / 255 < end)] for hue in range(256)]

_HAIRLINE, _PALE = 1.4, 60
"""A wall that is narrower in pixels and lighter than these may be lost beside a patch."""
_LONGEST_SPOT = 2.5
"""So many times as long as it is wide. A longer shape is a line."""


class ColourPatch(NamedTuple):
    position: Position
    colour: str
    hides_walls: bool


def find_patches(picture: Image.Image, paint: Mask | None, tiles: Tiling) -> list[ColourPatch]:
    """In reading order. The bands of `tiles` are in the pixels of `picture`."""
    if not paint:
        return []
    rows, cols = tiles.rows, tiles.cols
    inner = [sorted(band.width for band in bands[len(bands) // 2 :][:2]) for bands in (rows, cols)]
    thin, wide = (max(widths[end] for widths in inner) for end in (0, -1))
    # A patch may cover its cell and one wall's width, and blur widens it where walls are thin.
    largest = wide + min(1.5 * thin, 0.8 * wide) + (1.5 if wide > 4 * thin else 0)
    is_hairline = wide > 4 and any(band.width < _HAIRLINE for band in rows[1:-1])
    if is_hairline and _is_pale_and_soft(picture, tiles):
        largest = 0.75 * wide  # A patch bleeds over any such wall that it touches.
    # Arrows and dots may lie just outside the gaps, but so may a coloured title.
    for reach in (round(2 * wide), 0):
        left, top = max(int(cols[0].first) - reach, 0), max(int(rows[0].first) - reach, 0)
        area = left, top, round(cols[-1].stop) + reach, round(rows[-1].stop) + reach
        if not (painted := paint.crop(area).getbbox()):
            return []
        blobs = list(_blobs(picture, paint, moved(painted, left, top), wide))
        # Blur rings a patch with another hue. On one tile, the innermost comes last and counts.
        blobs.sort(key=lambda blob: blob[1])
        placed = (_placed(colour, box, tiles, largest) for colour, box in blobs)
        found = {p.position: p for p in placed if not tiles.walls.getpixel(p.position[::-1])}
        if len(found) == 2:
            break
    # A lone patch at the edge is an arrow at one of the gaps, so the gaps are the marks.
    is_inside = any(1 < row < len(rows) - 2 and 1 < col < len(cols) - 2 for row, col in found)
    if len(found) == 1 and not is_inside and 2 <= gaps(tiles.walls) <= MOST_GAPS:
        return []
    return sorted(found.values())


def _is_pale_and_soft(picture: Image.Image, tiles: Tiling) -> bool:
    """Whether the top wall is far from black, and has been smoothed or compressed."""
    left, top = int(tiles.cols[0].first), max(int(tiles.rows[0].first), 0)
    wall = picture.crop((max(left, 0), top, int(tiles.cols[-1].stop), top + 2)).convert("L")
    darkest = sorted(wall.tobytes())[wall.width // 2]
    return darkest > _PALE and not picture.getcolors(16)


def _blobs(picture: Image.Image, paint: Mask, area: Box, cell: float) -> Iterator[tuple[str, Box]]:
    area = grown(area, 1)  # So that edges wear away too.
    paint = paint.crop(area)
    colours = Image.new("RGB", paint.size)
    colours.paste(picture.crop(area), mask=paint)
    hues = colours.convert("HSV").getchannel(0)
    for name in sorted({_NAMES[hue] for hue, number in enumerate(hues.histogram(paint)) if number}):
        mask = both(hues.point([255 if other == name else 0 for other in _NAMES]), paint)
        yield from ((name, moved(box, *area[:2])) for box in _spots(mask, cell))


def _spots(mask: Mask, cell: float) -> list[Box]:
    """One or two compact spots, which stay when lines and noise of their colour are worn away."""
    before: list[Box] = []
    radius = 0
    while radius <= cell / 2 and (worn := shrunk(mask, radius)).getbbox():
        boxes = [grown(box, radius) for box in _parts(worn)]
        if not all(_is_spot(mask, box, cell) for box in boxes):
            boxes = []
        is_most = 2 * sum(count(mask.crop(box)) for box in boxes) > count(mask)
        if boxes and (is_most or len(boxes) == len(before)):
            return boxes
        before, radius = boxes, radius + 1 + radius // 3
    return []


def _parts(mask: Mask) -> list[Box]:
    """The boxes of a mask that falls into one or two parts; else none."""
    cols, rows = map(runs, mask.getprojection())
    if max(len(rows), len(cols)) > 2:
        return []
    areas = [(left, top, right, bottom) for left, right in cols for top, bottom in rows]
    boxes = [moved(box, *area[:2]) for area in areas if (box := mask.crop(area).getbbox())]
    return boxes if len(boxes) <= 2 else []


def _is_spot(mask: Mask, box: Box, cell: float) -> bool:
    short, long = sorted((box[2] - box[0], box[3] - box[1]))
    fill = 0.3 if short < 1.3 * cell else 0.6  # A short, bent route is no spot.
    is_compact = long <= _LONGEST_SPOT * short and count(mask.crop(box)) > fill * short * long
    return is_compact and max(cell / 6, min(cell - 1, 3)) <= short and long <= 3 * cell + 0.5


def _placed(colour: str, box: Box, tiles: Tiling, largest: float) -> ColourPatch:
    position = []
    is_outside = False
    for bands, first, stop in ((tiles.rows, *box[1::2]), (tiles.cols, *box[::2])):
        middle = (first + stop) / 2
        index = bisect(bands, middle, key=lambda band: band.stop)
        is_outside |= not bands[0].first < middle < bands[-1].stop
        position.append(min(index, len(bands) - 1))
    short, long = sorted((box[2] - box[0], box[3] - box[1]))
    # Two marks side by side are one patch, as wide as a corridor and twice as long.
    size = long if short > 0.9 * tiles.corridor and not tiles.is_thin else short
    return ColourPatch((position[0], position[1]), colour, size > largest + 0.5 and not is_outside)


def starts_and_exits(patches: list[ColourPatch]) -> tuple[list[ColourPatch], list[ColourPatch]]:
    """Green is the start, or else red is the exit, or else they go in reading order."""
    if len(patches) == 2:
        start, end = sorted(patches, key=lambda p: (p.colour != "green", p.colour == "red"))
        return [start], [end]
    greens, reds = ([p for p in patches if p.colour == name] for name in ("green", "red"))
    return greens, reds
