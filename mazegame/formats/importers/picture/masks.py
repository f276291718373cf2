"""Small operations on masks and grey images, which the rest of the picture reader is built from.

A *mask* is a grey image that is 255 where something is present, and 0 elsewhere. Some masks have a
pixel for each pixel of the picture, and others a pixel for each tile. A *cover* is a grey image
that says, from 0 to 255, how much of each tile something covers.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import reduce
from itertools import accumulate, groupby, pairwise

from PIL import Image, ImageChops, ImageFilter
from PIL.ImageChops import invert, subtract

Mask = Image.Image
Box = tuple[int, int, int, int]
"""A rectangle's left, top, right and bottom edges, in the order that Pillow uses."""
Stretch = tuple[int, int]
"""A range of indices, as its first index and the one after its last."""

SAMPLE = 256
"""To save time, colours and shapes are measured on a sample of this many pixels on a side."""
MID_GREY = 127
"""A grey above this counts as set, when a grey image is turned into a mask."""
HALF_TONES = slice(90, 166)
"""A pixel whose darkness is in this range is neither clearly floor nor clearly wall."""
_LEAST_CORRIDOR_SHARE = 0.15
"""A mask of walls has corridors if more than this share of its floor is only one pixel wide."""
_MOST_UNEVEN = 2.2
"""Copied rows of pixels are evenly spaced if no space between is over this times the average."""

both, either = ImageChops.darker, ImageChops.lighter
"""`both` and `either` give the intersection and union of two masks, or the min and max of greys."""
MOST_GAPS = 4
"""With more open tiles than this along its edge, a maze is taken to have no outer wall."""


def above(image: Image.Image, level: float) -> Mask:
    """Return a mask of the pixels whose value is greater than `level`."""
    return image.point(bytes(min(int(level) + 1, 256)).ljust(256, b"\xff"))


def between(cover: Image.Image, part: float) -> Mask:
    """Return a mask of the tiles that are more than `part` covered and more than `part` bare."""
    return cover.point([255 if part < value / 255 < 1 - part else 0 for value in range(256)])


def byte_rows(image: Image.Image) -> list[bytes]:
    data = image.tobytes()
    return [data[first : first + image.width] for first in range(0, len(data), image.width)]


def text_rows(symbols: Image.Image) -> list[str]:
    """Return the rows of an image whose pixels are the character codes of symbols."""
    return [row.decode() for row in byte_rows(symbols)]


def count(mask: Mask) -> int:
    """Return the number of pixels that are set."""
    return mask.histogram()[255]


def share(mask: Mask) -> float:
    """Return the share of the pixels that are set, from 0 to 1."""
    return count(mask) / max(mask.width * mask.height, 1)


def cropped(image: Image.Image, box: Box) -> Image.Image:
    """Return the part of the image inside the box, without copying if that is all of it."""
    return image if box == (0, 0, *image.size) else image.crop(box)


def moved(box: Box, right: int, down: int) -> Box:
    return box[0] + right, box[1] + down, box[2] + right, box[3] + down


def grown(box: Box, by: int) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def middle(image: Image.Image) -> Image.Image:
    """Return a sample from the middle of the image, at most `SAMPLE` pixels on a side."""
    left, top = (max(size - SAMPLE, 0) // 2 for size in image.size)
    return image.crop((left, top, image.width - left, image.height - top))


def inner(mask: Mask) -> Mask:
    """Return the mask without its outermost ring of pixels."""
    return mask.crop((1, 1, mask.width - 1, mask.height - 1))


def transposed(image: Image.Image) -> Image.Image:
    return image.transpose(Image.Transpose.TRANSPOSE)


def shifted(image: Image.Image, right: int, down: int) -> Image.Image:
    """Return the image moved right and down within its own size, with zeros filling the space."""
    return image.crop((-right, -down, image.width - right, image.height - down))


def beside(mask: Mask, pick: Callable[[Mask, Mask], Mask] = either) -> Mask:
    """Return the pixels that have a neighbour in the mask, or all four if `pick` is `both`."""
    return reduce(pick, (shifted(mask, *by) for by in ((1, 0), (-1, 0), (0, 1), (0, -1))))


def shrunk(mask: Mask, radius: int) -> Mask:
    """Return the mask with `radius` pixels taken off all its edges."""
    return above(mask.filter(ImageFilter.BoxBlur(radius)), 254) if radius else mask


def narrow(mask: Mask) -> Mask:
    """Return the parts of the mask that are too narrow to hold a block of 2 by 2 pixels."""
    blocks = mask
    for right, down in ((1, 0), (0, 1)):
        blocks = both(blocks, shifted(blocks, -right, -down))
    for right, down in ((1, 0), (0, 1)):
        blocks = either(blocks, shifted(blocks, right, down))
    return subtract(mask, blocks)


def is_crisp(darkness: Image.Image, but_for: float = 0) -> bool:
    """Return whether every pixel is clearly wall or floor, except for the share `but_for`."""
    return sum(darkness.histogram()[HALF_TONES]) <= but_for * darkness.width * darkness.height


def has_corridors(walls: Mask) -> bool:
    """Return whether a fair share of the floor is only one pixel wide."""
    floor = invert(walls)
    return count(narrow(floor)) > _LEAST_CORRIDOR_SHARE * count(floor)


def row_means(image: Image.Image) -> bytes:
    return image.reduce((image.width, 1)).tobytes()


def column_means(image: Image.Image) -> bytes:
    return image.reduce((1, image.height)).tobytes()


def quantile(weights: Iterable[float], part: float) -> int:
    """Return the first index at which the running total reaches `part` of all the weights."""
    totals = list(accumulate(weights))
    return bisect_left(totals, totals[-1] * part)


def stretches(flags: Iterable[object]) -> list[Stretch]:
    """Return each unbroken stretch of true flags."""
    found, first = [], 0
    for is_set, alike in groupby(flags, bool):
        stop = first + len(list(alike))
        if is_set:
            found.append((first, stop))
        first = stop
    return found


def sides(box: Box, depth: int = 1) -> list[Box]:
    """Return the four strips, `depth` pixels thick, that lie along the inside of a box's edges."""
    left, top, right, bottom = box
    return [
        (left, top, left + depth, bottom),
        (left, top, right, top + depth),
        (right - depth, top, right, bottom),
        (left, bottom - depth, right, bottom),
    ]


def side_shares(mask: Mask, box: Box) -> list[float]:
    """Return the share of set pixels along the left, top, right and bottom edges of a box."""
    return [share(mask.crop(side)) for side in sides(box)]


def ring_share(mask: Mask, inset: int = 0) -> float:
    """Return the share of set pixels in the ring that lies `inset` pixels inside the edge."""
    if min(mask.size) <= 2 * inset:
        return 0
    strips = [mask.crop(side) for side in sides(grown((0, 0, *mask.size), -inset))]
    return sum(map(count, strips)) / sum(max(strip.size) for strip in strips)


def even_repeats(image: Image.Image) -> tuple[int, int]:
    """Return how many rows, and how many columns, are evenly spaced copies of the one before.

    Enlarging a picture without smoothing leaves such copies.
    """
    width, height = image.size
    left, top = (max(side - SAMPLE, 0) // 2 for side in image.size)
    strips = image.crop((left, 0, width - left, height)), image.crop((0, top, width, height - top))
    down, across = (above(strip, MID_GREY) for strip in strips)
    return _repeated_rows(down), _repeated_rows(transposed(across))


def _repeated_rows(mask: Mask) -> int:
    rows = byte_rows(mask)
    repeats = [number for number in range(1, len(rows)) if rows[number] == rows[number - 1]]
    widest = max(b - a for a, b in pairwise([0, *repeats, len(rows)]))
    is_even = widest * len(repeats) <= _MOST_UNEVEN * len(rows)
    # A row with almost nothing in it may equal the one before by chance, so it does not count.
    return sum(1 for number in repeats if rows[number].count(b"\0\xff") > 1) if is_even else 0


def gaps(walls: Mask) -> int:
    """Return how many tiles along the edge of a maze are open, not counting its corners."""
    strips = (walls.crop(side).tobytes()[1:-1] for side in sides((0, 0, *walls.size)))
    return sum(strip.count(0) for strip in strips)


def has_few_gaps(walls: Mask) -> bool:
    return gaps(walls) <= MOST_GAPS


def gap_mask(walls: Mask) -> Mask:
    """Return a mask of the gaps in the outer wall. It is empty if there is no outer wall."""
    if not has_few_gaps(walls):
        return Image.new("L", walls.size)
    mask = invert(walls)
    mask.paste(0, (1, 1, walls.width - 1, walls.height - 1))
    return mask
