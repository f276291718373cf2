"""Tell walls, floor and other colours apart.

The floor's colour is the commonest light one. The walls' colour is one that is dark, common and
found all over the picture.

Smoothing and compression blend wall with floor, and every such blend lies on the line between the
two colours in RGB space. How far along that line a pixel lies is its *darkness*. A pixel that lies
well off the line is *paint*, such as a green start or a drawn route.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise, product
from math import dist, hypot
from typing import NamedTuple, cast

from PIL import Image, ImageChops

from mazegame.formats.importers.picture import masks
from mazegame.formats.importers.picture.masks import Box, Mask, above, both, either

Colour = tuple[int, int, int]

_COLOUR_STEP = 15
"""Before colours are counted, each channel is rounded to a multiple of this."""
ROUNDING = _COLOUR_STEP // 2
"""Colours are rounded before they are counted, which moves a channel by at most this much."""
NOISE = 40
"""Two colours that are further apart than this really differ. Compression noise is smaller."""
_PARTS = 4
"""To see how widespread a colour is, the picture is cut into this many parts along each side."""
_COLOURS_OF_A_DRAWING = 40
"""If this many colours do not cover half of a picture, it is a photograph and is not read."""
_LEAST_CONTRAST = 0.1
"""Walls are darker than the floor by more than this, on a scale from 0 to 1."""
_MOST_CANDIDATES = 8
"""Only this many of the most prominent dark colours are considered for the walls."""
_RUNNER_UP = 0.2
"""A second colour is also tried as wall if it scores this share of the best, or is this common."""
_LEAST_EDGE = 16
"""Two neighbouring pixels whose greys differ by more than this are at an edge."""
_SMALLEST_CROPPED = 32
"""If a picture has a side of fewer pixels than this, its colours are counted over all of it."""
_OUTLYING_EDGES = 0.15
"""Colours are sampled without this share of the detail on each side, where titles may be."""
_SHORTEST_BUSY = 1 / 8
"""If most edges lie within this share of the picture's width or height, all of it is sampled."""
_DARKEST_GREY, _LIGHTEST_GREY = 0.002, 0.9
"""A picture's range of greys runs between these quantiles, so that stray pixels do not count."""
_LIGHT_MARGIN = 0.05
"""A colour this much darker than the middle of the picture's greys may still be the floor."""
_DULLEST = 1.3
"""A colour's score as wall is multiplied by this minus its saturation, which favours greys."""
_PAINT_FADE = 3.5
"""A pixel loses this much darkness for each unit that it differs from a wall-floor blend."""


class Separation(NamedTuple):
    """A picture split into walls and other strong colours, for one guess at the walls' colour."""

    darkness: Image.Image
    """How much each pixel looks like wall: 255 for wall, and 0 for floor or paint."""
    wall: list[int]
    """The walls' colour, with a value for each channel of the picture."""
    floor: list[int]
    paint: Mask | None = None
    """The pixels of a strong colour that is neither wall nor floor, or None if there are none."""


def separations(picture: Image.Image, *, invert: bool) -> Iterator[Separation]:
    """Yield the picture split into wall and floor, for each likely colour of the walls in turn."""
    if picture.mode == "L" and (counted := picture.getcolors(2)):
        greys = sorted((cast(int, grey) for _, grey in counted), reverse=invert)
        if len(greys) == 2:
            yield Separation(_grey_darkness(picture, *greys), greys[:1], greys[1:])
        return
    sample = _busy_sample(picture).convert("RGB")
    counts = _count_colours(sample)
    if sum(number for _, number in counts.most_common(_COLOURS_OF_A_DRAWING)) < counts.total() / 2:
        return
    if invert:
        sample = ImageChops.invert(sample)
    light = _floor_colour(sample)
    for dark in _wall_colours(sample, light):
        wall, floor = ([255 - v if invert else v for v in colour] for colour in (dark, light))
        if picture.mode == "L":
            yield Separation(_grey_darkness(picture, wall[0], floor[0]), wall[:1], floor[:1])
        else:
            yield _separate_colours(picture, wall, floor)


def differences(picture: Image.Image, layers: Separation) -> list[Image.Image]:
    """Return an image for each channel, of how far each pixel is from the floor's colour.

    Only a difference toward the walls counts: darker than the floor, or lighter if the walls are
    light.
    """
    sign = 1 if sum(layers.wall) > sum(layers.floor) else -1
    return [
        channel.point([max(sign * (value - floor), 0) for value in range(256)])
        for channel, floor in zip(picture.split(), layers.floor, strict=True)
    ]


def _grey_darkness(greys: Image.Image, wall: int, floor: int) -> Image.Image:
    """Rescale a grey picture so that the floor's grey becomes 0 and the walls' grey 255."""
    shades = (round(255 * (floor - grey) / (floor - wall)) for grey in range(256))
    return greys.point([min(max(shade, 0), 255) for shade in shades])


def _busy_sample(picture: Image.Image) -> Image.Image:
    """Return pixels from where the detail is, so that a wide margin cannot outvote the maze."""
    rough = _sample(picture, (0, 0, *picture.size)).convert("L")
    steps = ImageChops.difference(rough, masks.shifted(rough, 1, 1)).crop((1, 1, *rough.size))
    if min(picture.size) < _SMALLEST_CROPPED or not (edges := above(steps, _LEAST_EDGE)).getbbox():
        return picture if picture.width * picture.height <= masks.SAMPLE**2 else rough
    left, right = _busy_stretch(masks.column_means(edges), picture.width)
    top, bottom = _busy_stretch(masks.row_means(edges), picture.height)
    return _sample(picture, (max(left - 2, 0), max(top - 2, 0), right, bottom))


def _busy_stretch(edges: bytes, size: int) -> list[int]:
    """Return the first and last of `size` pixels between which most of a sample's edges lie."""
    low, high = (masks.quantile(edges, part) for part in (_OUTLYING_EDGES, 1 - _OUTLYING_EDGES))
    ends = (low, high + 1) if high - low > _SHORTEST_BUSY * len(edges) else (0, len(edges))
    return [round((at + 1) * size / (len(edges) + 1)) for at in ends]


def _sample(picture: Image.Image, box: Box) -> Image.Image:
    """Return at most `SAMPLE` by `SAMPLE` pixels from the box.

    They are taken on a slant, because a straight grid of samples can fall in step with the walls
    and miss them all.
    """
    left, top, right, bottom = box
    if max(right - left, bottom - top) <= masks.SAMPLE:
        return picture.crop(box)
    across, down = (right - left) / (masks.SAMPLE + 1), (bottom - top) / (masks.SAMPLE + 1)
    slant = across, across / masks.SAMPLE, left, down / masks.SAMPLE, down, top
    return picture.transform((masks.SAMPLE, masks.SAMPLE), Image.Transform.AFFINE, slant)


def _count_colours(sample: Image.Image) -> Counter[Colour]:
    """Count the pixels of each colour, after rounding the colours so that near ones are equal."""
    rounded = sample.point(lambda value: round(value / _COLOUR_STEP) * _COLOUR_STEP)
    found = cast(list[tuple[int, Colour]], rounded.getcolors((255 // _COLOUR_STEP + 1) ** 3))
    return Counter({colour: number for number, colour in found})


def _lightness(colour: Sequence[float]) -> float:
    return (0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]) / 255


def _floor_colour(sample: Image.Image) -> Colour:
    """Return the floor's colour, which is the commonest of the light colours."""
    counts = _count_colours(sample)
    greys = sample.convert("L").histogram()
    # A colour counts as light if it is above the middle of the picture's range of greys.
    low, high = (masks.quantile(greys, part) / 255 for part in (_DARKEST_GREY, _LIGHTEST_GREY))
    base = (low + high) / 2 - _LIGHT_MARGIN
    return max(counts, key=lambda c: counts[c] * max(_lightness(c) - base, 0) ** 2)


def _wall_colours(sample: Image.Image, floor: Colour) -> list[Colour]:
    """Return the one or two colours that are most likely to be the walls, the likelier first.

    A colour scores well if there is much of it, it is found all over the picture, it is far darker
    than the floor and it is dull. Its blends with the floor count toward it.
    """
    counts = _count_colours(sample)
    darker = [it for it in counts if _lightness(floor) - _lightness(it) > _LEAST_CONTRAST]
    weights = {colour: counts[colour] * dist(colour, floor) ** 2 for colour in darker}
    xs, ys = ([side * n // _PARTS for n in range(_PARTS + 1)] for side in sample.size)
    spans = product(pairwise(xs), pairwise(ys))
    parts = [_count_colours(sample.crop((x[0], y[0], x[1], y[1]))) for x, y in spans]
    scores = {}
    for lead in sorted(darker, key=weights.__getitem__, reverse=True)[:_MOST_CANDIDATES]:
        blends = [colour for colour in darker if _is_blend(colour, lead, floor)]
        blends.sort(key=lambda colour: dist(colour, floor))
        typical = blends[masks.quantile((weights[colour] for colour in blends), 0.5)]
        strong = {c for c in blends if dist(c, floor) > dist(typical, floor) / 2}
        spread = sum(1 for part in parts if not strong.isdisjoint(part))
        amount = sum(counts[colour] for colour in strong)
        contrast = _lightness(floor) - _lightness(typical)
        dullness = _DULLEST - (max(typical) - min(typical)) / 255
        scores[typical] = amount * spread**2 * contrast**2 * dullness
    if not (ranked := sorted(scores, key=scores.__getitem__, reverse=True)):
        return []
    best = ranked[0]
    for colour in ranked:
        if not _is_blend(colour, best, floor) and scores[colour] > _RUNNER_UP * scores[best]:
            return [best, colour]
    # Black grid lines may outweigh grey walls that cover far more of the picture.
    commonest = max(darker, key=counts.__getitem__)
    is_runner_up = counts[commonest] > max(2 * counts[best], _RUNNER_UP * counts.total())
    return [best, commonest] if is_runner_up else [best]


def _is_blend(colour: Colour, wall: Colour, floor: Colour) -> bool:
    """Return whether a colour is close to some mixture of the floor's colour and the wall's."""
    reach = dist(colour, floor) / dist(wall, floor)
    on_line = [f + (w - f) * reach for w, f in zip(wall, floor, strict=True)]
    return dist(colour, on_line) < NOISE * min(reach, 1)


def _cross(a: Sequence[float], b: Sequence[float]) -> list[float]:
    """Return the cross product of two vectors, which is at right angles to both."""
    return [a[n - 2] * b[n - 1] - a[n - 1] * b[n - 2] for n in range(3)]


def _chroma(picture: Image.Image) -> Image.Image:
    """Return how far each pixel is from grey.

    A grey never marks a start or a route. It is text, a line, or a thin wall that lost its hue.
    """
    lightest, darkest = (reduce(pick, map(picture.getchannel, "RGB")) for pick in (either, both))
    return ImageChops.subtract(lightest, darkest)


def _separate_colours(picture: Image.Image, wall: list[int], floor: list[int]) -> Separation:
    """Split a colour picture into how much each pixel is like wall, and which are neither colour.

    In RGB space, each pixel is measured along the line from floor to wall, and across that line.
    """

    def measured(direction: Sequence[float], scale: float, zero: int) -> Image.Image:
        weights = [part * scale / hypot(*direction) for part in direction]
        offset = zero - sum(weight * value for weight, value in zip(weights, floor, strict=True))
        return picture.convert("L", (*weights, offset))

    line = [w - f for w, f in zip(wall, floor, strict=True)]
    scale = 255 / hypot(*line)
    darkness = measured(line, scale, 0)
    # Crossing the line with any direction that is not parallel to it gives an axis across it.
    first = _cross(line, (1, -1, 0.01))
    apart = [min(2 * abs(value - 128), 255) for value in range(256)]
    offs = (measured(side, 0.5, 128).point(apart) for side in (first, _cross(line, first)))
    off = both(reduce(either, offs), _chroma(picture))
    fading = off.point(lambda it: min(round(max(it - NOISE / 2, 0) * _PAINT_FADE * scale), 255))
    darkness, paint = ImageChops.subtract(darkness, fading), above(off, NOISE)
    return Separation(darkness, wall, floor, paint if paint.getbbox() else None)
