"""Finding the bands of walls and corridors in a picture whose tiles are larger than a pixel."""

from collections.abc import Iterator
from itertools import cycle, pairwise
from statistics import fmean, median_low

from PIL import Image, ImageChops

Band = tuple[int, int]
"""Pixel rows from the first to just before the second."""

_TURN = Image.Transpose.TRANSPOSE


def shifted(image: Image.Image, right: int, down: int) -> Image.Image:
    """The image moved within its own frame, with blank coming in."""
    return image.crop((-right, -down, image.width - right, image.height - down))


def read_lattice(ink: Image.Image) -> Image.Image | None:
    """One pixel for each tile of the lattice, or None if the picture has none."""
    row_bands, col_bands = _bands(ink), _bands(ink.transpose(_TURN))
    if len(row_bands) < 3 or len(col_bands) < 3:
        return None
    shades = _averaged(_averaged(ink, row_bands).transpose(_TURN), col_bands).transpose(_TURN)
    if any(shades.histogram()[90:166]):
        return None  # Some tile is neither wall nor floor, so these are not the real bands.
    return shades.point([255 * (shade > 127) for shade in range(256)])


def _bands(ink: Image.Image) -> list[Band]:
    cuts = _cuts(ink)
    widths = [stop - first for first, stop in pairwise(cuts)]
    if len(widths) < 3:
        return []
    # Either walls and corridors take turns, each with its own width, or all tiles are square.
    for wall, corridor in ((widths[::2], widths[1::2]), (widths, widths)):
        typical = min if wall is corridor else median_low
        pattern = _mean_near(wall, typical(wall)), _mean_near(corridor, typical(corridor))
        if pattern[1] > 1.5 and (bands := _split(cuts, pattern)):
            return bands
    return []


def _mean_near(widths: list[int], typical: int) -> float:
    return fmean(
        width for width in widths if abs(width - typical) <= max(typical // 4, typical > 2)
    )


def _split(cuts: list[int], pattern: tuple[float, float]) -> list[Band]:
    """Fit the pattern between the cuts. Neighbouring bands that are alike have no cut between."""
    bands: list[Band] = []
    for first, stop in pairwise(cuts):
        width, edges = stop - first, [0.0]
        phase = len(bands) % 2
        for size in cycle(pattern[phase:] + pattern[:phase]):
            if len(edges) > 1 and edges[-1] + size / 2 >= width:
                break
            edges.append(edges[-1] + size)
        outermost = first == cuts[0] or stop == cuts[-1]
        if outermost and pattern[1] > 2 * pattern[0] and width < pattern[1]:
            edges = [0, width]  # An outer wall is often drawn heavier.
        elif abs(edges[-1] - width) > 1.25 + min(pattern) / 4:
            return []
        bands += pairwise(first + round(edge * width / edges[-1]) for edge in edges)
    return bands if all(first < stop for first, stop in bands) else []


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
