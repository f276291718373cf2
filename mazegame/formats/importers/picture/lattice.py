"""Find the evenly spaced rows and columns of a picture from its straight edges.

Each axis is treated by itself. Walls begin and end only on the borders between tiles, so the edges
where dark begins lie a whole number of *periods* apart, and so do the edges where it ends. The
distances between neighbouring edges suggest a few periods, and each is tested against all the
edges.

If both kinds of edge fall on the same places, each period is one *band*: a row or a column of
square tiles. If not, each period has a dark band and a light one, which are a wall and a corridor,
or a grid line and a tile. A *lattice* is a set of bands for each axis.
"""

from cmath import phase, rect
from collections import Counter
from itertools import accumulate, pairwise, product, starmap
from math import ceil, floor, tau
from statistics import linear_regression
from typing import NamedTuple

from PIL import Image, ImageChops

from mazegame.formats.importers.picture.masks import column_means, quantile, row_means, shifted

_MOST_LATTICES = 8
"""At most this many ways of cutting a picture into rows and columns are tried."""
_SHORTEST_PERIOD = 1.95
"""Edges that repeat at fewer pixels than this cannot be told apart."""
_SHORTEST_GUESS = 1.5
"""A guess that edges repeat every this many pixels, or fewer, is too fine to be worth refining."""
_THINNEST_BAND = 1.8
"""A stripe of this many pixels or fewer is a line, so its width is not tried as a tile's size."""
_USUAL_GAPS = 3
"""This many of the commonest distances between edges are tried as the distance between tiles."""
_ROUNDING = 1.01
"""Resizing can change the distance between two edges by up to this many pixels."""
_DRIFT = 1 / 12
"""An edge may be out of place by a pixel, plus this share of the distance at which edges repeat."""
_MOST_SLACK = 0.4
"""An edge is never allowed further out of place than this share of the distance between repeats."""
_CREST = 1 / 3
"""A blurred edge is placed by the pixels where it has more than this share of its full strength."""
_NEARBY_PERIODS = 4
"""The first edge to measure from is chosen among those within this many repeats of the middle."""
_PERIOD_TOLERANCE = 0.08
"""Tiles count as square if their width and height differ by no more than this share."""
_DARK_BAND_TOLERANCE = 0.25
"""Upright and level walls may differ in width by this share of the distance from wall to wall."""
_MOST_STRAY_EDGES = 0.3
"""Up to this share of the edges may miss the borders between tiles, as those of letters do."""
_SHORT_EDGE = 0.2
"""An edge shorter than this share of a typical edge is ignored, as a speck or a letter."""
_NARROWEST_BAND = 0.7
"""Two edges that are fewer pixels apart than this are one border between tiles."""
_SURE_SHARE = 0.75
"""A spacing of tiles is no coincidence if at least this share of its borders show an edge."""
_FEWEST_SURE_EDGES = 4
"""A spacing of tiles that is seen at fewer edges than this may always be a coincidence."""
_CONTRAST_CURVE = [min(max(2 * value - 128, 0), 255) for value in range(256)]
"""This table doubles the contrast, which drops noise and faint lines and sharpens blurred edges."""


class Edge(NamedTuple):
    at: float
    weight: float
    """How long the edge is, as a share of the picture from 0 to 255."""


class Band(NamedTuple):
    """One row or column of tiles, as the pixel where it begins and the pixel where it stops."""

    first: float
    stop: float
    is_dark: bool = True
    """False only for a row of corridors, in a maze whose walls and corridors differ in width."""

    @property
    def width(self) -> float:
        return self.stop - self.first

    @property
    def middle(self) -> float:
        return (self.first + self.stop) / 2

    def moved(self, by: float) -> "Band":
        return Band(self.first + by, self.stop + by, self.is_dark)

    def grown(self, by: float) -> "Band":
        return Band(self.first - by, self.stop + by, self.is_dark)


class Axis(NamedTuple):
    """How a picture is cut into rows, or into columns. Edges repeat every `period` pixels."""

    period: float
    dark: float
    """The width of a wall or grid line in pixels, or 0 if the picture is only equal squares."""
    bands: list[Band]
    """The rows or columns of tiles in order. They continue past both ends of the picture."""
    inside: int
    """The number of rows or columns that lie inside the picture."""
    is_sure: bool
    """Whether so many edges fit this spacing that it cannot be a coincidence."""


class Lattice(NamedTuple):
    rows: Axis
    cols: Axis

    @property
    def is_square(self) -> bool:
        return abs(self.rows.period - self.cols.period) <= _PERIOD_TOLERANCE * self.rows.period

    @property
    def is_sure(self) -> bool:
        return self.rows.is_sure and self.cols.is_sure


Edges = tuple[list[Edge], list[Edge]]
"""The edges along one axis where dark begins, and those where it ends."""


def lattices(darkness: Image.Image) -> list[Lattice]:
    """Return the grids of rows and columns that fit the picture's edges, largest tiles first."""
    sharpened = darkness.point(_CONTRAST_CURVE)
    edges = _edges(sharpened, down=True), _edges(sharpened, down=False)
    periods = sorted({period for both in edges for period in _periods(both)}, reverse=True)
    rows = filter(None, (_axis(edges[0], period, darkness.height) for period in periods))
    cols = filter(None, (_axis(edges[1], period, darkness.width) for period in periods))
    found: dict[tuple[int, ...], Lattice] = {}
    for lattice in starmap(Lattice, product(rows, cols)):
        if _is_plausible(lattice):
            found.setdefault(tuple(axis.inside for axis in lattice), lattice)
    return [found[size] for size in sorted(found, key=sum)[:_MOST_LATTICES]]


def _is_plausible(lattice: Lattice) -> bool:
    """Return whether rows and columns are alike. Tiles must be square, unless the fit is sure."""
    down, across = (axis.dark / axis.period for axis in lattice)
    is_alike = bool(down) == bool(across) and abs(down - across) <= _DARK_BAND_TOLERANCE
    return is_alike and (lattice.is_square or lattice.is_sure)


def _edges(darkness: Image.Image, *, down: bool) -> Edges:
    """Return the edges that are met going down the picture, or else going across it."""
    before = shifted(darkness, *((0, 1) if down else (1, 0)))
    means = row_means if down else column_means
    # The first pixel has nothing before it, so it is never an edge.
    begins = _peaks(b"\0" + means(ImageChops.subtract(darkness, before))[1:])
    return begins, _peaks(b"\0" + means(ImageChops.subtract(before, darkness))[1:])


def _peaks(profile: bytes) -> list[Edge]:
    """Return an edge for each hill in a profile, which has the strength of edge at each pixel.

    Smoothing smears an edge over a few pixels, so each hill counts once, at its middle.
    """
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
        crest = [at for at in hill if profile[at] > _CREST * top]
        weight = sum(profile[at] for at in crest)
        edges.append(Edge(sum(at * profile[at] for at in crest) / weight, weight))
    weights = sorted(edge.weight for edge in edges)
    typical = weights[quantile(weights, 0.5)] if edges else 0
    return [edge for edge in edges if edge.weight > _SHORT_EDGE * typical]


def _periods(edges: Edges) -> set[float]:
    """Return the distances, in pixels, at which the edges may repeat.

    These are the commonest distances between edges of one kind, with their halves and thirds, as
    well as the narrowest band and the distance to the first edge.
    """
    gaps = [after.at - before.at for kind in edges for before, after in pairwise(kind)]
    usual = [gap for gap, _ in Counter(map(round, gaps)).most_common(_USUAL_GAPS)]
    places = sorted(edge.at for kind in edges for edge in kind)
    bands = [stop - first for first, stop in pairwise(places) if stop - first > _THINNEST_BAND]
    guesses = {gap / parts for gap in usual for parts in (1, 2, 3)}
    guesses |= {min(widths) for widths in (gaps, bands, places) if widths}
    # In a resized picture, tiles of 7.5 pixels show as 7s and 8s, so their mean is tried too.
    near = ([gap for gap in gaps if abs(gap - guess) <= _ROUNDING] for guess in guesses)
    guesses |= {sum(alike) / len(alike) for alike in near if alike}
    refined = {round(_refined(guess, gaps), 2) for guess in guesses if guess > _SHORTEST_GUESS}
    return {period for period in refined if period > _SHORTEST_PERIOD}


def evenly_spaced(bands: list[Band]) -> list[Band]:
    """Return the rows, or columns, of equal width that best fit the measured ones."""
    period, first = linear_regression(range(1, len(bands)), [band.first for band in bands[1:]])
    return [Band(first + n * period, first + (n + 1) * period) for n in range(len(bands))]


def edge_tolerance(period: float) -> float:
    """Return how many pixels an edge may be out of place, if edges repeat at this distance."""
    return min(1 + period * _DRIFT, _MOST_SLACK * period)


def _refined(period: float, gaps: list[float]) -> float:
    """Return a more exact spacing of edges, averaged from the gaps near a multiple of `period`."""
    for most in (1, 2, 4):
        counted = [(gap, round(gap / period)) for gap in gaps]
        slack = edge_tolerance(period)
        whole = [(gap, n) for gap, n in counted if 0 < n <= most and abs(gap - n * period) <= slack]
        if whole:
            period = sum(gap for gap, _ in whole) / sum(n for _, n in whole)
    return period


def _fit(edges: list[Edge], period: float, size: int) -> tuple[list[float], set[float]] | None:
    """Match edges to places `period` pixels apart, or return None if too many of them miss.

    The result has the place of every repeat from one end of the picture to the other, and the set
    of those places at which an edge was really seen.
    """
    if not edges:
        return None
    # Start from an edge near the middle that is most in step with its neighbours.
    middle = edges[len(edges) // 2].at
    near = [edge for edge in edges if abs(edge.at - middle) <= _NEARBY_PERIODS * period]
    turn = phase(sum(rect(edge.weight, tau * edge.at / period) for edge in near))
    anchor = min(near, key=lambda edge: abs((edge.at / period - turn / tau + 0.5) % 1 - 0.5))
    by_number = {0: anchor}
    index = edges.index(anchor)
    for onward in (edges[index + 1 :], edges[:index][::-1]):
        # Each edge is measured from the last that fitted, so that small errors do not add up.
        number, last = 0, anchor.at
        for edge in onward:
            steps = round((edge.at - last) / period)
            if abs(edge.at - last - steps * period) <= edge_tolerance(period):
                number, last = number + steps, edge.at
                by_number[number] = max(edge, by_number.get(number, edge), key=lambda e: e.weight)
    # The outer wall is often drawn heavier, so its edges are allowed to miss.
    inner = edges[1:-1] if len(edges) > _FEWEST_SURE_EDGES else edges
    fitted = set(by_number.values())
    stray = sum(edge.weight for edge in inner if edge not in fitted)
    if stray > _MOST_STRAY_EDGES * sum(edge.weight for edge in inner):
        return None
    numbers = sorted(by_number)
    first, last = by_number[numbers[0]].at, by_number[numbers[-1]].at
    if len(by_number) > 2:
        period = (last - first) / (numbers[-1] - numbers[0])
    places = [first - n * period for n in range(ceil(first / period) + 1, 0, -1)]
    for a, b in pairwise(numbers):
        at, span = by_number[a].at, by_number[b].at - by_number[a].at
        places += [at + span * n / (b - a) for n in range(b - a)]
    places += [last + n * period for n in range(floor((size - last) / period) + 3)]
    return places, {edge.at for edge in fitted}


def _axis(edges: Edges, period: float, size: int) -> Axis | None:
    """Cut one axis into tiles that repeat every `period` pixels, or return None if edges miss."""
    opening, closing = (_fit(kind, period, size) for kind in edges)
    if not (opening and closing):
        return None
    (begins, seen), (ends, seen_ends) = opening, closing
    period = (begins[-1] - begins[0]) / (len(begins) - 1)
    # Pair each edge where dark begins with the next edge where dark ends.
    middle = len(begins) // 2
    skip = min(range(len(ends)), key=lambda n: abs(ends[n] - begins[middle] - period / 2)) - middle
    pairs = [(at, ends[n + skip]) for n, at in enumerate(begins) if 0 <= n + skip < len(ends)]
    dark = sum(end - begin for begin, end in pairs) / len(pairs)
    if min(dark, period - dark) < _NARROWEST_BAND:
        # The tiles are equal squares, so each edge where dark ends is also one where dark begins.
        later = pairs[1:] if dark > period / 2 else pairs
        twins = zip([begin for begin, _ in later], [end for _, end in pairs], strict=False)
        # Where only one kind of edge was really seen, it is trusted over the estimate of the other.
        found = seen | seen_ends
        known = ([at for at in twin if at in found] or twin for twin in twins)
        cuts = [sum(places) / len(places) for places in known]
        bands, dark = [Band(*pair) for pair in pairwise(cuts)], 0
    else:
        cuts = list(accumulate((at for pair in pairs for at in pair), max))
        bands = [Band(*pair, is_dark=n % 2 == 0) for n, pair in enumerate(pairwise(cuts))]
    is_sure = len(seen) >= max(_FEWEST_SURE_EDGES, _SURE_SHARE * (size / period - 1))
    inside = sum(1 for band in bands if 0 <= band.middle <= size)
    return Axis(period, dark, bands, inside, is_sure)
