"""Sums and shapes of masks: grey images that are 255 where something is, and 0 elsewhere."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from functools import reduce
from itertools import accumulate, groupby, pairwise

from PIL import Image, ImageChops, ImageFilter

Mask = Image.Image
Box = tuple[int, int, int, int]
"""Left, top, right and bottom, as Pillow has it."""
Stretch = tuple[int, int]
"""The first index, and the one past the last."""

SAMPLE = 256
"""The side of a square that is enough to judge a large image by."""
HALF_TONES = slice(90, 166)
"""Darkness that is neither floor nor wall."""
_CORRIDORS = 0.15
"""The part of the floor that is one pixel wide in a maze of pixels, and not in an enlarged one."""
_UNEVEN = 2.2
"""Enlarging leaves no space between repeated rows that is so many times the average."""

both, either = ImageChops.darker, ImageChops.lighter
"""Of masks; and of greys, the lesser and the greater."""


def above(image: Image.Image, level: float) -> Mask:
    return image.point(bytes(int(level) + 1).ljust(256, b"\xff"))


def between(cover: Image.Image, part: float) -> Mask:
    """Where a cover is more than `part` away from both none and all."""
    return cover.point([255 if part < value / 255 < 1 - part else 0 for value in range(256)])


def byte_rows(image: Image.Image) -> list[bytes]:
    data = image.tobytes()
    return [data[first : first + image.width] for first in range(0, len(data), image.width)]


def count(mask: Mask) -> int:
    return mask.histogram()[255]


def share(mask: Mask) -> float:
    return count(mask) / max(mask.width * mask.height, 1)


def cropped(image: Image.Image, box: Box) -> Image.Image:
    """Unlike `crop`, makes no copy of the whole."""
    return image if box == (0, 0, *image.size) else image.crop(box)


def moved(box: Box, right: int, down: int) -> Box:
    return box[0] + right, box[1] + down, box[2] + right, box[3] + down


def grown(box: Box, by: int) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def middle(image: Image.Image) -> Image.Image:
    left, top = (max(size - SAMPLE, 0) // 2 for size in image.size)
    return image.crop((left, top, image.width - left, image.height - top))


def inner(mask: Mask) -> Mask:
    return mask.crop((1, 1, mask.width - 1, mask.height - 1))


def turned(image: Image.Image) -> Image.Image:
    return image.transpose(Image.Transpose.TRANSPOSE)


def shifted(image: Image.Image, right: int, down: int) -> Image.Image:
    """The image moved within its own frame, with blank coming in."""
    return image.crop((-right, -down, image.width - right, image.height - down))


def beside(mask: Mask, pick: Callable[[Mask, Mask], Mask] = either) -> Mask:
    """The pixels that have a side on the mask; or with `both`, all four."""
    return reduce(pick, (shifted(mask, *by) for by in ((1, 0), (-1, 0), (0, 1), (0, -1))))


def shrunk(mask: Mask, radius: int) -> Mask:
    return above(mask.filter(ImageFilter.BoxBlur(radius)), 254) if radius else mask


def narrow(mask: Mask) -> Mask:
    """The parts that are too narrow to hold a 2 x 2 block."""
    blocks = mask
    for right, down in ((1, 0), (0, 1)):
        blocks = both(blocks, shifted(blocks, -right, -down))
    for right, down in ((1, 0), (0, 1)):
        blocks = either(blocks, shifted(blocks, right, down))
    return ImageChops.subtract(mask, blocks)


def is_crisp(darkness: Image.Image, but_for: float = 0) -> bool:
    """Whether no pixel, or only a part of them, is half way between floor and wall."""
    return sum(darkness.histogram()[HALF_TONES]) <= but_for * darkness.width * darkness.height


def has_corridors(walls: Mask) -> bool:
    """Whether a fair share of the floor is one pixel wide."""
    floor = ImageChops.invert(walls)
    return count(narrow(floor)) > _CORRIDORS * count(floor)


def row_means(image: Image.Image) -> bytes:
    return image.reduce((image.width, 1)).tobytes()


def column_means(image: Image.Image) -> bytes:
    return image.reduce((1, image.height)).tobytes()


def quantile(weights: Iterable[float], part: float) -> int:
    """The index at which so much of the whole weight is reached."""
    totals = list(accumulate(weights))
    return bisect_left(totals, totals[-1] * part)


def runs(flags: Iterable[object]) -> list[Stretch]:
    """Each stretch of true flags."""
    found, first = [], 0
    for is_set, run in groupby(flags, bool):
        stop = first + len(list(run))
        if is_set:
            found.append((first, stop))
        first = stop
    return found


def sides(box: Box, depth: int = 1) -> list[Box]:
    """The strips along the inside of a box."""
    left, top, right, bottom = box
    return [
        (left, top, left + depth, bottom),
        (left, top, right, top + depth),
        (right - depth, top, right, bottom),
        (left, bottom - depth, right, bottom),
    ]


def ring_share(mask: Mask, inset: int = 0) -> float:
    """How much is set of the ring that lies `inset` pixels from the edge."""
    if min(mask.size) <= 2 * inset:
        return 0
    strips = [mask.crop(side) for side in sides(grown((0, 0, *mask.size), -inset))]
    return sum(map(count, strips)) / sum(max(strip.size) for strip in strips)


def even_repeats(image: Image.Image) -> tuple[int, int]:
    """How many rows, and columns, repeat the last at even spaces, as enlarging leaves them."""
    width, height = image.size
    left, top = (max(side - SAMPLE, 0) // 2 for side in image.size)
    strips = image.crop((left, 0, width - left, height)), image.crop((0, top, width, height - top))
    return _repeated_rows(above(strips[0], 127)), _repeated_rows(turned(above(strips[1], 127)))


def _repeated_rows(mask: Mask) -> int:
    rows = byte_rows(mask)
    repeats = [number for number in range(1, len(rows)) if rows[number] == rows[number - 1]]
    widest = max(b - a for a, b in pairwise([0, *repeats, len(rows)]))
    is_even = widest * len(repeats) <= _UNEVEN * len(rows)
    # Plain rows repeat by chance.
    return sum(1 for number in repeats if rows[number].count(b"\0\xff") > 1) if is_even else 0
