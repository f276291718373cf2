"""Telling walls, floor and other colours apart.

Smoothing and compression blend wall with floor, so the two lie on one line in colour space.
How far along that line a pixel lies is its darkness. What lies well off it is paint.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from math import dist, hypot
from typing import NamedTuple, cast

from PIL import Image, ImageChops

from mazegame.formats.importers.picture.masks import (
    SAMPLE,
    Box,
    Mask,
    above,
    both,
    column_means,
    either,
    quantile,
    row_means,
    shifted,
)

Colour = tuple[int, int, int]

_PARTS = 4
"""A wall's colour is looked for in so many parts of each side."""
_DRAWING = 40
"""So many colours make up most of a drawing, and not of a photograph."""
_LEAST_CONTRAST = 0.1
"""A difference of lightness that may be wall against floor."""
_RIVAL = 0.2
"""A colour with this part of the best one's score, or of the picture, is tried as the walls too."""
ROUNDING = 7
"""How far off a colour may be, once it is rounded to be counted."""
NOISE = 40
"""A difference of colour that noise does not reach."""


class Separation(NamedTuple):
    darkness: Image.Image
    """255 for wall; 0 for floor and for paint."""
    wall: list[int]
    floor: list[int]
    """Their colours, with a value for each channel of the picture."""
    paint: Mask | None = None
    """Where there is strong colour that is neither wall nor floor."""


def separations(picture: Image.Image, *, invert: bool) -> Iterator[Separation]:
    """One for each colour that the walls may have, the likeliest first."""
    if picture.mode == "L" and (counted := picture.getcolors(2)):
        greys = sorted((cast(int, grey) for _, grey in counted), reverse=invert)
        if len(greys) == 2:
            yield Separation(_ramp(picture, *greys), greys[:1], greys[1:])
        return
    sample = _busy_sample(picture).convert("RGB")
    census = _census(sample)
    if sum(number for _, number in census.most_common(_DRAWING)) < census.total() / 2:
        return
    if invert:
        sample = ImageChops.invert(sample)
    light = _floor_colour(sample)
    for dark in _wall_colours(sample, light):
        wall, floor = ([255 - v if invert else v for v in colour] for colour in (dark, light))
        if picture.mode == "L":
            yield Separation(_ramp(picture, wall[0], floor[0]), wall[:1], floor[:1])
        else:
            yield _along_and_off(picture, wall, floor)


def differences(picture: Image.Image, layers: Separation) -> list[Image.Image]:
    """By how much each channel is darker than the floor; or lighter, if the walls are."""
    sign = 1 if sum(layers.wall) > sum(layers.floor) else -1
    return [
        channel.point([max(sign * (value - floor), 0) for value in range(256)])
        for channel, floor in zip(picture.split(), layers.floor, strict=True)
    ]


def _ramp(greys: Image.Image, wall: int, floor: int) -> Image.Image:
    shades = (round(255 * (floor - grey) / (floor - wall)) for grey in range(256))
    return greys.point([min(max(shade, 0), 255) for shade in shades])


def _busy_sample(picture: Image.Image) -> Image.Image:
    """Pixels from where the edges are, so that a wide page does not outvote the maze."""
    rough = _sample(picture, (0, 0, *picture.size)).convert("L")
    steps = ImageChops.difference(rough, shifted(rough, 1, 1)).crop((1, 1, *rough.size))
    if min(picture.size) < 32 or not (edges := above(steps, 16)).getbbox():
        return picture if picture.width * picture.height <= SAMPLE**2 else rough
    (left, right), (top, bottom) = (
        [round((at + 1) * side / (len(sums) + 1)) for at in _middle(sums)]
        for sums, side in zip((column_means(edges), row_means(edges)), picture.size, strict=True)
    )
    return _sample(picture, (max(left - 2, 0), max(top - 2, 0), right, bottom))


def _middle(weights: bytes) -> tuple[int, int]:
    """The stretch that leaves out some of the weight at each end."""
    low, high = quantile(weights, 0.15), quantile(weights, 0.85)
    return (low, high + 1) if high - low > len(weights) / 8 else (0, len(weights))


def _sample(picture: Image.Image, box: Box) -> Image.Image:
    """On a slant, as a straight sample can fall in step with the walls and miss them all."""
    left, top, right, bottom = box
    if max(right - left, bottom - top) <= SAMPLE:
        return picture.crop(box)
    across, down = (right - left) / (SAMPLE + 1), (bottom - top) / (SAMPLE + 1)
    slant = across, across / SAMPLE, left, down / SAMPLE, down, top
    return picture.transform((SAMPLE, SAMPLE), Image.Transform.AFFINE, slant)


def _census(sample: Image.Image) -> Counter[Colour]:
    rounded = sample.point([min(round(value / 15) * 15, 255) for value in range(256)] * 3)
    found = cast(list[tuple[int, Colour]], rounded.getcolors(18**3))
    return Counter({colour: number for number, colour in found})


def _lightness(colour: Sequence[float]) -> float:
    return (0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]) / 255


def _floor_colour(sample: Image.Image) -> Colour:
    """The commonest of the light colours."""
    census = _census(sample)
    greys = sample.convert("L").histogram()
    low, high = quantile(greys, 0.002) / 255, quantile(greys, 0.9) / 255
    base = (low + high) / 2 - 0.05
    return max(census, key=lambda c: census[c] * max(_lightness(c) - base, 0) ** 2)


def _wall_colours(sample: Image.Image, floor: Colour) -> list[Colour]:
    """Of the colours darker than the floor, those that are dark, common and found all over."""
    census = _census(sample)
    darker = [
        colour for colour in census if _lightness(floor) - _lightness(colour) > _LEAST_CONTRAST
    ]
    weights = {colour: census[colour] * dist(colour, floor) ** 2 for colour in darker}
    xs, ys = ([side * n // _PARTS for n in range(_PARTS + 1)] for side in sample.size)
    parts = [
        _census(sample.crop((xs[x], ys[y], xs[x + 1], ys[y + 1])))
        for x, y in product(range(_PARTS), repeat=2)
    ]
    scores = {}
    for lead in sorted(darker, key=weights.__getitem__, reverse=True)[:8]:
        blends = [colour for colour in darker if _is_blend(colour, lead, floor)]
        blends.sort(key=lambda colour: dist(colour, floor))
        typical = blends[quantile((weights[colour] for colour in blends), 0.5)]
        strong = {c for c in blends if dist(c, floor) > dist(typical, floor) / 2}
        spread = sum(1 for part in parts if not strong.isdisjoint(part))
        amount = sum(census[colour] for colour in strong)
        contrast = _lightness(floor) - _lightness(typical)
        dullness = 1.3 - (max(typical) - min(typical)) / 255
        scores[typical] = amount * spread**2 * contrast**2 * dullness
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    if not ranked:
        return []
    best = ranked[0]
    for colour in ranked:
        if not _is_blend(colour, best, floor) and scores[colour] > _RIVAL * scores[best]:
            return [best, colour]
    # Black grid lines may outweigh grey walls that cover far more of the picture.
    commonest = max(darker, key=census.__getitem__)
    is_rival = census[commonest] > max(2 * census[best], _RIVAL * census.total())
    return [best, commonest] if is_rival else [best]


def _is_blend(colour: Colour, wall: Colour, floor: Colour) -> bool:
    reach = dist(colour, floor) / dist(wall, floor)
    on_line = [f + (w - f) * reach for w, f in zip(wall, floor, strict=True)]
    return dist(colour, on_line) < NOISE * min(reach, 1)


def _cross(a: Sequence[float], b: Sequence[float]) -> list[float]:
    return [a[n - 2] * b[n - 1] - a[n - 1] * b[n - 2] for n in range(3)]


def _chroma(picture: Image.Image) -> Image.Image:
    """Greys are never paint: they are text, lines, or thin walls that lost their hue."""
    lightest, darkest = (reduce(pick, map(picture.getchannel, "RGB")) for pick in (either, both))
    return ImageChops.subtract(lightest, darkest)


def _along_and_off(picture: Image.Image, wall: list[int], floor: list[int]) -> Separation:
    def measured(direction: Sequence[float], scale: float, zero: int) -> Image.Image:
        weights = [part * scale / hypot(*direction) for part in direction]
        offset = zero - sum(weight * value for weight, value in zip(weights, floor, strict=True))
        return picture.convert("L", (*weights, offset))

    line = [w - f for w, f in zip(wall, floor, strict=True)]
    scale = 255 / hypot(*line)
    darkness = measured(line, scale, 0)
    first = _cross(line, (1, -1, 0.01))
    apart = [min(2 * abs(value - 128), 255) for value in range(256)]
    offs = (measured(side, 0.5, 128).point(apart) for side in (first, _cross(line, first)))
    off = both(reduce(either, offs), _chroma(picture))
    fading = [min(round(max(value - NOISE / 2, 0) * 3.5 * scale), 255) for value in range(256)]
    paint = above(off, NOISE)
    darkness = ImageChops.subtract(darkness, off.point(fading))
    return Separation(darkness, wall, floor, paint if paint.getbbox() else None)
