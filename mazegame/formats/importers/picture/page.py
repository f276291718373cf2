"""Finding the maze on a page, among titles, captions, axes, arrows and frames."""

from collections.abc import Iterator
from itertools import islice, pairwise

from PIL import ImageChops

from mazegame.formats.importers.picture.masks import (
    Box,
    Mask,
    Stretch,
    column_means,
    count,
    cropped,
    moved,
    ring_share,
    row_means,
    runs,
    share,
    sides,
)

_MOST_STEPS = 16
_WALL, _SOLID = 128, 250
"""The mean of a line of pixels that is mostly wall, and of one that is a frame or a bar."""
_UNBROKEN, _NEARLY_ALL, _MOST = 0.995, 0.97, 0.9
"""The part of a ring that is inked in a frame, in a frayed frame, and on a dark page."""
_SMALLEST_PAGE = 64
"""A picture with a side no longer than this has no room for axes or a frame."""
_LONG_LINE, _WITHIN_LINES = 0.6, 0.85
"""A line is long if it has this part of the longest's ink; a maze has this part between them."""
_SECOND_DRAWING = 0.2
"""A shape with more than this part of the largest one's area is no caption or key."""
_LARGEST_LETTER = 40
"""In pixels. A larger framed shape is a drawing."""


class SeveralDrawings(Exception):
    """The page has a second drawing that is nearly as large as the first."""


def places(ink: Mask) -> Iterator[Box]:
    """The boxes in which the maze may be, the likeliest first."""
    whole = 0, 0, *ink.size
    # On a page of the walls' colour, it is the floor that has text and axes around it.
    is_dark = min(ink.size) > _SMALLEST_PAGE and ring_share(ink) == 1 and ring_share(ink, 3) > _MOST
    ground = ImageChops.invert(ink) if is_dark else None
    if ground:
        yield from islice((box for box, part in _closing_in(ground) if _has_axes(part)), 1)
    framed = _framed_boxes(ink)
    first = next(framed, None)
    # A map with no outer wall fills the picture, though a room in it may have one.
    if not first or not (first == whole or is_closed(ink, first) or _holds_most(ink, first)):
        yield whole
    if first:
        yield first
    if ground:
        alone = (box for box, part in _closing_in(ground) if not _parts(part))
        yield from (_with_margin(box, ink) for box in islice(alone, 1))
    yield from framed


def _framed_boxes(ink: Mask) -> Iterator[Box]:
    for box, part in _closing_in(ink):
        if _is_framed(part):
            yield box
        halves = _parts(part)
        less, more = sorted(_area(part.crop(half)) for half in halves) or (0, 0)
        if less > _SECOND_DRAWING * more and all(_has_drawing(part, half) for half in halves):
            raise SeveralDrawings


def is_closed(ink: Mask, box: Box) -> bool:
    """Whether an unbroken line, dark or light, runs round the box."""
    edges = [share(ink.crop(side)) for side in sides(box)]
    return min(edges) > _NEARLY_ALL or max(edges) < 1 - _NEARLY_ALL


def is_bare_frame(ink: Mask) -> bool:
    """Whether a thin, unbroken line runs round the edge, and nothing inside it touches it."""
    if min(ink.size) <= _SMALLEST_PAGE or not is_closed(ink, (0, 0, *ink.size)):
        return False
    is_line = max(ring_share(ink), ring_share(ink, 1)) > _UNBROKEN
    return is_line and not all(ring_share(ink, inset) for inset in range(1, 5))


def _holds_most(ink: Mask, box: Box) -> bool:
    return box == ink.getbbox() or count(ink.crop(box)) > _NEARLY_ALL * count(ink)


def _has_axes(ink: Mask) -> bool:
    is_ruled = is_closed(ink, (0, 0, *ink.size)) and ring_share(ink, 4) < _MOST
    return is_ruled and min(ink.size) > _SMALLEST_PAGE


def _closing_in(ink: Mask) -> Iterator[tuple[Box, Mask]]:
    """Ever smaller parts of the page: the box of each, and its ink."""
    room = 0, 0, *ink.size
    for _ in range(_MOST_STEPS):
        if not (box := ink.getbbox()):
            return
        ink, box = cropped(ink, box), moved(box, *room[:2])
        yield box, ink
        inner = _larger_part(ink) or _within_lines(ink) or _within_frame(ink)
        if not inner:
            return
        ink, room = ink.crop(inner), moved(inner, *box[:2])


def _with_margin(box: Box, ink: Mask) -> Box:
    """The box, grown over the blank dark page around it, which holds the outer wall."""
    left, top, right, bottom = box
    down = runs(mean < 255 for mean in row_means(ink.crop((left, 0, right, ink.height))))
    top = max((stop for _, stop in down if stop < top), default=0)
    bottom = min((first for first, _ in down if first > bottom), default=ink.height)
    across = runs(mean < 255 for mean in column_means(ink.crop((0, top, ink.width, bottom))))
    left = max((stop for _, stop in across if stop < left), default=0)
    right = min((first for first, _ in across if first > right), default=ink.width)
    return left, top, right, bottom


def _is_framed(ink: Mask) -> bool:
    width, height = ink.size
    # Smoothing and round corners fray the outermost pixels of a line.
    depth = min(1 + min(ink.size) // 40, 2)
    rows = (row_means(ink.crop((0, y, width, y + depth))) for y in (0, height - depth))
    cols = (column_means(ink.crop((x, 0, x + depth, height))) for x in (0, width - depth))
    is_hollow = min(ink.size) > 2 and share(ink) < 1
    return is_hollow and all(max(means) >= _WALL for means in (*rows, *cols))


def _larger_part(ink: Mask) -> Box | None:
    return max(_parts(ink), key=lambda part: _area(ink.crop(part)), default=None)


def _has_drawing(ink: Mask, box: Box) -> bool:
    """Whether the box holds a framed shape that is neither a letter nor a bar."""
    shapes = (part.size for _, part in _closing_in(ink.crop(box)) if _is_framed(part))
    short, long = sorted(next(shapes, (0, 0)))
    return short > max(long / 6, max(ink.size) / 12, _LARGEST_LETTER)


def _parts(ink: Mask) -> list[Box]:
    """The two sides of the widest blank strip that crosses the whole, if there is one."""
    gaps = [
        (after[0] - before[1], axis, before[1], after[0])
        for axis, used in enumerate(ink.getprojection())
        for before, after in pairwise(runs(used))
    ]
    widths = [sorted(gap[0] for gap in gaps if gap[1] == axis) for axis in (0, 1)]
    if min(map(len, widths)) > 3:  # Light grid lines, perhaps.
        gaps = [gap for gap in gaps if gap[0] > 1 + min(w[len(w) // 2] for w in widths)]
    if not gaps:
        return []
    _, axis, stop, resume = max(gaps)
    width, height = ink.size
    if axis:
        return [(0, 0, width, stop), (0, resume, width, height)]
    return [(0, 0, stop, height), (resume, 0, width, height)]


def _area(ink: Mask) -> int:
    across, down = ink.getprojection()
    return sum(across) * sum(down)


def _within_lines(ink: Mask) -> Box | None:
    """Without what sticks out past the outermost long lines, such as ticks and arrows."""

    def span(means: bytes) -> Stretch:
        least = _LONG_LINE * max(means)
        lines = runs(mean >= least for mean in means)
        return lines[0][0], lines[-1][1]

    (left, right), (top, bottom) = span(column_means(ink)), span(row_means(ink))
    box = left, top, right, bottom
    is_most = count(ink.crop(box)) > _WITHIN_LINES * count(ink)
    return box if is_most and box != (0, 0, *ink.size) else None


def _within_frame(ink: Mask) -> Box | None:
    """Inside the solid lines along the edges, and past a window's title bar."""

    def span(means: bytes) -> Stretch:
        hollows = runs(mean < _SOLID for mean in means)
        first, stop = max(hollows, key=lambda run: run[1] - run[0], default=(0, 0))
        # One pixel more, for the frame's blurred edge.
        return first + 1 if first else 0, stop - 1 if stop < len(means) else stop

    (left, right), (top, bottom) = span(column_means(ink)), span(row_means(ink))
    is_most = 2 * (right - left) > ink.width and 2 * (bottom - top) > ink.height
    box = left, top, right, bottom
    return box if is_most and box != (0, 0, *ink.size) else None
