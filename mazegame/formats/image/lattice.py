"""Reading a picture whose tiles are larger than a pixel."""

from collections.abc import Iterator
from functools import reduce
from itertools import pairwise

from PIL import Image, ImageChops

from mazegame.formats.image.bands import (
    Cuts,
    Lattice,
    alternating_lattices,
    square_lattices,
    widths,
)

_TURN = Image.Transpose.TRANSPOSE


def shifted(image: Image.Image, right: int, down: int) -> Image.Image:
    """The image moved within its own frame, with blank coming in."""
    return image.crop((-right, -down, image.width - right, image.height - down))


def _grown(image: Image.Image) -> Image.Image:
    sides = (shifted(image, *by) for by in ((1, 0), (-1, 0), (0, 1), (0, -1)))
    return reduce(ImageChops.lighter, sides, image)


def read_lattice(ink: Image.Image, greys: Image.Image) -> Image.Image | None:
    """One pixel for each tile of the lattice, or None if the picture has none."""
    cuts = _cuts(ink), _cuts(ink.transpose(_TURN))
    if min(map(len, cuts)) < 4:
        return None
    for lattices in (alternating_lattices, square_lattices):
        for lattice in lattices(*cuts):
            tiles = _tiles(greys, lattice, has_posts=lattices is alternating_lattices)
            if tiles and _explains(tiles, lattice, ink):
                return tiles
    return None


def _tiles(greys: Image.Image, lattice: Lattice, *, has_posts: bool) -> Image.Image | None:
    # The greys are read, not the ink: a thin wall that smoothing has made pale is still darker.
    rows, cols = lattice
    tiles = _averaged(_averaged(greys, rows).transpose(_TURN), cols).transpose(_TURN)
    shades = [shade for shade, count in enumerate(tiles.histogram()) if count]
    dark, light = max(pairwise(shades), key=lambda pair: pair[1] - pair[0], default=(0, 0))
    if 4 * (light - dark) <= shades[-1] - shades[0]:
        return None  # The tiles do not fall into walls and floor, so these are not the real bands.
    walls = tiles.point([255 * (shade <= dark) for shade in range(256)])
    wall, corridor = (max(widths(rows)[kind::2] + widths(cols)[kind::2]) for kind in (0, 1))
    if has_posts and len(shades) > 2 and wall <= 3 and corridor > wall + 1:
        # Smoothing all but fades a thin post, so a trace of it, or a wall that ends there, will do.
        trace = shades[-1] - (shades[-1] - shades[0]) / 10
        width, height = tiles.size
        mask = ((b"\xff\0" * width)[:width] + bytes(width)) * height
        posts = Image.frombytes("L", tiles.size, mask[: width * height])
        traces = tiles.point([255 * (shade <= trace) for shade in range(256)])
        walls.paste(ImageChops.lighter(traces, _grown(walls)), mask=posts)
    return walls


def _explains(tiles: Image.Image, lattice: Lattice, ink: Image.Image) -> bool:
    """Whether the tiles, drawn again, leave out no wall of the picture. Lone pixels may differ."""
    rows, cols = lattice
    drawn = _stretched(_stretched(tiles, rows).transpose(_TURN), cols).transpose(_TURN)
    # Grown, because smoothing moves edges by a pixel.
    missed = ImageChops.subtract(ink.crop((cols[0], rows[0], cols[-1], rows[-1])), _grown(drawn))
    pairs = (ImageChops.darker(missed, shifted(missed, *by)) for by in ((1, 0), (0, 1)))
    return not any(pair.getbbox() for pair in pairs)


def _cuts(ink: Image.Image) -> Cuts:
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


def _averaged(image: Image.Image, cuts: Cuts) -> Image.Image:
    """Each band of rows squeezed into one, leaving out its blurred edges where it can."""
    result = Image.new("L", (image.width, len(cuts) - 1))
    for row, (first, stop) in enumerate(pairwise(cuts)):
        rim = (stop - first + 1) // 5
        band = image.crop((0, first + rim, image.width, stop - rim))
        result.paste(band.resize((image.width, 1), Image.Resampling.BOX), (0, row))
    return result


def _stretched(image: Image.Image, cuts: Cuts) -> Image.Image:
    """Each row repeated to fill its band."""
    data, width = image.tobytes(), image.width
    bands = (data[n * width : (n + 1) * width] * size for n, size in enumerate(widths(cuts)))
    return Image.frombytes("L", (width, cuts[-1] - cuts[0]), b"".join(bands))
