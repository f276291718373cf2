"""Finding the bands of walls and corridors in a picture whose tiles are larger than a pixel."""

from collections.abc import Iterator
from itertools import cycle, pairwise
from statistics import fmean

from PIL import Image, ImageChops

Band = tuple[int, int]
"""Pixel rows from the first to just before the second."""

_TURN = Image.Transpose.TRANSPOSE


def shifted(image: Image.Image, right: int, down: int) -> Image.Image:
    """The image moved within its own frame, with blank coming in."""
    return image.crop((-right, -down, image.width - right, image.height - down))


def read_lattice(ink: Image.Image, greys: Image.Image) -> Image.Image | None:
    """One pixel for each tile of the lattice, or None if the picture has none."""
    cuts = _cuts(ink), _cuts(ink.transpose(_TURN))
    if min(map(len, cuts)) < 4:
        return None
    row_bands, col_bands = map(_alternating_bands, cuts)
    has_posts = bool(row_bands and col_bands)
    if not has_posts:
        row_bands, col_bands = _square_bands(*cuts)
    if not (row_bands and col_bands):
        return None
    # The greys are read, not the ink: a thin wall that smoothing has made pale is still darker.
    tiles = _averaged(_averaged(greys, row_bands).transpose(_TURN), col_bands).transpose(_TURN)
    shades = [shade for shade, count in enumerate(tiles.histogram()) if count]
    dark, light = max(pairwise(shades), key=lambda pair: pair[1] - pair[0], default=(0, 0))
    if 4 * (light - dark) <= shades[-1] - shades[0]:
        return None  # The tiles do not fall into walls and floor, so these are not the real bands.
    walls = tiles.point([255 * (shade <= dark) for shade in range(256)])
    if has_posts and max(stop - first for first, stop in row_bands[::2] + col_bands[::2]) <= 3:
        # Smoothing all but fades a thin post that stands alone, so for posts a trace is enough.
        trace = shades[-1] - (shades[-1] - shades[0]) / 10
        posts = Image.frombytes("L", tiles.size, _post_mask(*tiles.size))
        walls.paste(tiles.point([255 * (shade <= trace) for shade in range(256)]), mask=posts)
    return walls


def _post_mask(cols: int, rows: int) -> bytes:
    return (((b"\xff\0" * cols)[:cols] + bytes(cols)) * rows)[: cols * rows]


def _widths(cuts: list[int]) -> list[int]:
    return [stop - first for first, stop in pairwise(cuts)]


def _mean_near(widths: list[int], typical: int) -> float:
    """Scaling leaves widths a pixel apart that stand for one fractional width."""
    return fmean(width for width in widths if abs(width - typical) <= 1)


def _alternating_bands(cuts: list[int]) -> list[Band]:
    """Walls and corridors take turns, each with a width of its own.

    Two neighbouring bands that are alike have no cut between them, so no one pair of widths is
    sure to be a wall and a corridor. The pairs near both ends are tried.
    """
    widths = _widths(cuts)
    pairs = [(side[wall], side[1]) for side in (widths, widths[::-1]) for wall in (2, 0)]
    patterns = [(_mean_near(widths, w), _mean_near(widths, c)) for w, c in pairs if c > 1]
    fits = [bands for pattern in patterns if (bands := _fit(cuts, *pattern))]
    return min(fits, key=len, default=[])


def _fit(cuts: list[int], wall: float, corridor: float) -> list[Band]:
    edges = [cuts[0]]
    for first, stop in pairwise(cuts):
        width, reach = stop - first, [0.0]
        for size in cycle((wall, corridor) if len(edges) % 2 else (corridor, wall)):
            if len(reach) > 1 and reach[-1] + size / 2 >= width:
                break
            reach.append(reach[-1] + size)
        is_outer = first == cuts[0] or stop == cuts[-1]  # Often drawn heavier, or cropped.
        if abs(reach[-1] - width) > 1.3 + (wall + corridor) / (5 if is_outer else 16):
            return []
        edges += [first + round(part * width / reach[-1]) for part in reach[1:]]
    bands = len(edges) - 1
    # A pattern that has to invent most of its cuts would fit anything.
    plausible = bands % 2 and bands <= 1.5 * len(cuts) and min(_widths(edges)) > 0
    return list(pairwise(edges)) if plausible else []


def _square_bands(row_cuts: list[int], col_cuts: list[int]) -> tuple[list[Band], list[Band]]:
    """All tiles are one square, and neighbouring bands that are alike have no cut between."""
    widths = _widths(row_cuts) + _widths(col_cuts)
    side = _mean_near(widths, min(widths))
    if side < 2 or any(abs(width / side - round(width / side)) > 0.2 for width in widths):
        return [], []

    def bands(cuts: list[int]) -> Iterator[Band]:
        for first, stop in pairwise(cuts):
            count = round((stop - first) / side)
            yield from pairwise(first + (stop - first) * n // count for n in range(count + 1))

    return list(bands(row_cuts)), list(bands(col_cuts))


def _cuts(ink: Image.Image) -> list[int]:
    """The pixel rows at which a straight edge begins."""
    ink = ink.crop((0, 0, ink.width, ink.height + 1))
    above = shifted(ink, 0, 1)
    cuts: set[int] = set()
    for edges in (ImageChops.subtract(ink, above), ImageChops.subtract(above, ink)):
        # A stray pixel makes an edge one pixel long; a real one is at least a corridor long.
        data = ImageChops.darker(edges, shifted(edges, 1, 0)).tobytes()
        lengths = [data.count(255, at, at + ink.width) for at in range(0, len(data), ink.width)]
        cuts.update(_peaks(lengths))
    return sorted(cuts)


def _peaks(lengths: list[int]) -> Iterator[int]:
    """Smoothing smears an edge over a few rows; the row with most of it stands for them all."""
    faint = max(lengths) / 100
    for row, length in enumerate(lengths):
        before, after = lengths[max(row - 1, 0) : row], lengths[row + 1 : row + 2]
        is_peak = all(other < length for other in before) and all(o <= length for o in after)
        if is_peak and length > faint and 4 * length > max(lengths[max(row - 2, 0) : row + 3]):
            yield row


def _averaged(image: Image.Image, bands: list[Band]) -> Image.Image:
    """Each band of rows squeezed into one, leaving out its blurred edges where it can."""
    result = Image.new("L", (image.width, len(bands)))
    for row, (first, stop) in enumerate(bands):
        rim = (stop - first + 1) // 5
        band = image.crop((0, first + rim, image.width, stop - rim))
        result.paste(band.resize((image.width, 1), Image.Resampling.BOX), (0, row))
    return result
