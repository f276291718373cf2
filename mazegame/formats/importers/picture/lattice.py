"""From the straight edges of a picture to the bands of its lattice.

Along each axis, the edges where dark begins lie a whole number of periods apart, and so do those
where it ends. If both kinds fall on the same places, each period is a tile. If not, each period has
a dark band and a light one: a wall and a corridor, or a grid line and a tile.
"""

from cmath import phase, rect
from collections import Counter
from itertools import accumulate, pairwise, product, starmap
from math import ceil, floor, tau
from typing import NamedTuple

from PIL import Image, ImageChops

from mazegame.formats.importers.picture.masks import column_means, quantile, row_means, shifted

_MOST_TRIED = 8
_SHORTEST_PERIOD = 1.95
"""Under this, edges cannot be told from their neighbours."""
_SQUARE, _ALIKE = 0.08, 0.25
"""How much of a period the two axes may differ by: in their periods, and in their dark bands."""
_STRAY_EDGES = 0.3
"""The part of the edges that letters and marks put off a true lattice."""
_SHORT_EDGE = 0.2
"""Specks, letters and the ends of walls make edges under this part of a typical one anywhere."""
_NO_BAND = 0.7
"""Edges within so many pixels of each other are one border between tiles."""
_SURE, _FEWEST_EDGES = 0.75, 4
"""The part of the periods, and their number, that must show an edge to rule out chance."""
_STEEP = [min(max(2 * value - 128, 0), 255) for value in range(256)]
"""Drops noise, ringing and faint lines, and sharpens smoothed edges."""


class Edge(NamedTuple):
    at: float
    weight: float


class Band(NamedTuple):
    first: float
    stop: float
    is_dark: bool = True
    """Whether it is of the kind that walls or dark lines lie in."""

    @property
    def width(self) -> float:
        return self.stop - self.first

    @property
    def middle(self) -> float:
        return (self.first + self.stop) / 2

    def grown(self, by: float) -> "Band":
        return Band(self.first - by, self.stop + by, self.is_dark)


class Axis(NamedTuple):
    period: float
    dark: float
    """The width of the dark band in each period; 0 if the period is one band."""
    bands: list[Band]
    """They run on past both ends of the picture."""
    inside: int
    """How many lie in it."""
    is_sure: bool
    """Whether there are several periods, and nearly all show an edge."""


class PixelLattice(NamedTuple):
    rows: Axis
    cols: Axis

    @property
    def is_square(self) -> bool:
        return abs(self.rows.period - self.cols.period) <= _SQUARE * self.rows.period

    @property
    def is_sure(self) -> bool:
        return self.rows.is_sure and self.cols.is_sure


Edges = tuple[list[Edge], list[Edge]]
"""Where dark begins, and where it ends."""


def lattices(darkness: Image.Image) -> list[PixelLattice]:
    """The lattices that fit the edges, the coarsest first."""
    steep = darkness.point(_STEEP)
    edges = _edges(steep, down=True), _edges(steep, down=False)
    periods = sorted({period for both in edges for period in _periods(both)}, reverse=True)
    rows, cols = (
        [axis for period in periods if (axis := _axis(both, period, size))]
        for both, size in zip(edges, darkness.size[::-1], strict=True)
    )
    found: dict[tuple[int, ...], PixelLattice] = {}
    for lattice in starmap(PixelLattice, product(rows, cols)):
        if _is_plausible(lattice):
            found.setdefault(tuple(axis.inside for axis in lattice), lattice)
    return [found[size] for size in sorted(found, key=sum)[:_MOST_TRIED]]


def _is_plausible(lattice: PixelLattice) -> bool:
    """Tiles are square, unless so many edges are seen that a stretch is beyond doubt."""
    down, across = (axis.dark / axis.period for axis in lattice)
    is_alike = bool(down) == bool(across) and abs(down - across) <= _ALIKE
    return is_alike and (lattice.is_square or lattice.is_sure)


def _edges(darkness: Image.Image, *, down: bool) -> Edges:
    before = shifted(darkness, *((0, 1) if down else (1, 0)))
    means = row_means if down else column_means
    # The first step is only the edge of the picture.
    begins = _peaks(b"\0" + means(ImageChops.subtract(darkness, before))[1:])
    return begins, _peaks(b"\0" + means(ImageChops.subtract(before, darkness))[1:])


def _peaks(profile: bytes) -> list[Edge]:
    """Smoothing smears an edge over a few pixels: each hill counts once, at its middle."""
    hills: list[list[int]] = [[]]
    top = low = 0
    for at, height in enumerate(profile):
        if not height or (low < height and 2 * low < top):
            hills.append([])
            top = 0
        if height:
            hills[-1].append(at)
            top = max(top, height)
        low = height
    edges = []
    for hill in filter(None, hills):
        top = max(profile[at] for at in hill)
        crest = [at for at in hill if 3 * profile[at] > top]
        weight = sum(profile[at] for at in crest)
        edges.append(Edge(sum(at * profile[at] for at in crest) / weight, weight))
    weights = sorted(edge.weight for edge in edges)
    typical = weights[quantile(weights, 0.5)] if edges else 0
    return [edge for edge in edges if edge.weight > _SHORT_EDGE * typical]


def _periods(edges: Edges) -> set[float]:
    """Guesses: the usual gaps between edges of a kind, the narrowest band, and the first."""
    gaps = [after.at - before.at for kind in edges for before, after in pairwise(kind)]
    usual = [gap for gap, _ in Counter(map(round, gaps)).most_common(3)]
    places = sorted(edge.at for kind in edges for edge in kind)
    bands = [after - before for before, after in pairwise(places) if after - before > 1.8]
    guesses = {gap / parts for gap in usual for parts in (1, 2, 3)}
    guesses |= {min(widths) for widths in (gaps, bands, places) if widths}
    # Scaling leaves gaps a pixel apart that stand for one fractional period.
    near = ([gap for gap in gaps if abs(gap - guess) <= 1.01] for guess in guesses)
    guesses |= {sum(alike) / len(alike) for alike in near if alike}
    refined = {round(_refined(guess, gaps), 2) for guess in guesses if guess > 1.5}
    return {period for period in refined if period > _SHORTEST_PERIOD}


def slack_of(period: float) -> float:
    """How many pixels an edge may lie from its place."""
    return min(1 + period / 12, 0.4 * period)


def _refined(period: float, gaps: list[float]) -> float:
    for most in (1, 2, 4):
        counted = [(gap, round(gap / period)) for gap in gaps]
        slack = slack_of(period)
        whole = [(gap, n) for gap, n in counted if 0 < n <= most and abs(gap - n * period) <= slack]
        if whole:
            period = sum(gap for gap, _ in whole) / sum(n for _, n in whole)
    return period


def _comb(edges: list[Edge], period: float, size: int) -> tuple[list[float], set[float]] | None:
    """A place for each period, out to both ends, and those that have an edge; if the edges fit."""
    if not edges:
        return None
    middle = edges[len(edges) // 2].at
    near = [edge for edge in edges if abs(edge.at - middle) <= 4 * period]
    turn = phase(sum(rect(edge.weight, tau * edge.at / period) for edge in near))
    anchor = min(near, key=lambda edge: abs((edge.at / period - turn / tau + 0.5) % 1 - 0.5))
    teeth = {0: anchor}
    index = edges.index(anchor)
    for onward in (edges[index + 1 :], edges[:index][::-1]):
        # Step by step, so that a slight error in the period does not add up.
        number, last = 0, anchor.at
        for edge in onward:
            steps = round((edge.at - last) / period)
            if abs(edge.at - last - steps * period) <= slack_of(period):
                number, last = number + steps, edge.at
                teeth[number] = max(edge, teeth.get(number, edge), key=lambda e: e.weight)
    # The outer wall is often drawn heavier, so its edges may miss.
    inner = edges[1:-1] if len(edges) > 4 else edges
    fitted = set(teeth.values())
    stray = sum(edge.weight for edge in inner if edge not in fitted)
    if stray > _STRAY_EDGES * sum(edge.weight for edge in inner):
        return None
    numbers = sorted(teeth)
    first, last = teeth[numbers[0]].at, teeth[numbers[-1]].at
    if len(teeth) > 2:
        period = (last - first) / (numbers[-1] - numbers[0])
    places = [first - n * period for n in range(ceil(first / period) + 1, 0, -1)]
    for a, b in pairwise(numbers):
        places += [teeth[a].at + (teeth[b].at - teeth[a].at) * n / (b - a) for n in range(b - a)]
    places += [last + n * period for n in range(floor((size - last) / period) + 3)]
    return places, {edge.at for edge in fitted}


def _axis(edges: Edges, period: float, size: int) -> Axis | None:
    opening, closing = (_comb(kind, period, size) for kind in edges)
    if not (opening and closing):
        return None
    (begins, seen), (ends, seen_ends) = opening, closing
    period = (begins[-1] - begins[0]) / (len(begins) - 1)
    # Pair each beginning with the end that follows it.
    middle = len(begins) // 2
    skip = min(range(len(ends)), key=lambda n: abs(ends[n] - begins[middle] - period / 2)) - middle
    pairs = [(at, ends[n + skip]) for n, at in enumerate(begins) if 0 <= n + skip < len(ends)]
    dark = sum(end - begin for begin, end in pairs) / len(pairs)
    if min(dark, period - dark) < _NO_BAND:
        # A dark band as wide as the period ends where the next one begins.
        later = pairs[1:] if dark > period / 2 else pairs
        twins = zip([begin for begin, _ in later], [end for _, end in pairs], strict=False)
        # Where only one kind of edge is seen, it is surer than the guess at the other.
        found = seen | seen_ends
        known = ([at for at in twin if at in found] or twin for twin in twins)
        cuts = [sum(places) / len(places) for places in known]
        bands, dark = [Band(*pair) for pair in pairwise(cuts)], 0
    else:
        cuts = list(accumulate((at for pair in pairs for at in pair), max))
        bands = [Band(*pair, is_dark=n % 2 == 0) for n, pair in enumerate(pairwise(cuts))]
    is_sure = len(seen) >= max(_FEWEST_EDGES, _SURE * (size / period - 1))
    inside = sum(1 for band in bands if 0 <= band.middle <= size)
    return Axis(period, dark, bands, inside, is_sure)
