"""Find where the maze lies on a page, among titles, captions, axes, arrows and frames.

The search closes in on the maze step by step, using a mask of the dark pixels called `drawn`. Each
step crops to what is drawn, and then does the first of these that it can: keep the larger side of
the widest blank strip, cut off what sticks out past the outermost long lines, or go inside a frame.
Every box on the way that has a dark line round it may be the maze.

A screenshot may also have a window's title bar or status bar, which the later functions remove.
"""

from collections.abc import Iterator
from itertools import islice, pairwise

from PIL import Image, ImageStat
from PIL.ImageChops import invert

from mazegame.formats.importers.picture import masks
from mazegame.formats.importers.picture.masks import Box, Mask, above, count, either
from mazegame.formats.importers.picture.tiles import WALLED, Tiling, sampled

_MOST_STEPS = 16
"""The search for the maze crops the page at most this many times."""
_FRAME_DEPTH = 4
"""A frame, or the axis of a plot, is a line at most this many pixels thick."""
_SMALLEST_FRAYED = 40
"""In a shape with at least this many pixels on each side, the outermost pixels may be frayed."""
_FEWEST_GRID_LINES = 4
"""If this many blank strips cross a picture in each direction, they may be light grid lines."""
_BAR_SAMPLES = 16
"""A title bar's shade is looked for on about this many lines of the rest of the picture."""
_BAR_REACH = 3
"""A title bar or status bar takes up at most one part in this many of the picture's height."""
_MOSTLY_DARK = 128
"""A row or column of pixels may be an outer wall if its mean darkness is at least this of 255."""
_SOLID = 250
"""A row or column of pixels is a solid frame or bar if its mean darkness is at least this."""
_UNBROKEN = 0.995
"""A ring of pixels is an unbroken line if more than this share of it is dark."""
_NEARLY_ALL = 0.97
"""This share of some pixels counts as all of them, which allows for frayed edges and specks."""
_DARK_PAGE = 0.9
"""If more than this share of a ring just inside the edge is dark, the page itself is dark."""
_SMALLEST_PAGE = 64
"""A picture with a side of this many pixels or fewer has no room for axes or a frame."""
_LONG_LINE = 0.6
"""A row or column of pixels is a long line if it is at least this share as dark as the darkest."""
_WITHIN_LINES = 0.85
"""More than this share of a maze's dark pixels lie between its outermost long lines."""
_SECOND_DRAWING = 0.2
"""A shape with more than this share of the largest shape's area is too large to be a caption."""
_LARGEST_LETTER = 40
"""A framed shape whose shorter side has more pixels than this is a drawing, and not a letter."""
_LONGEST_DRAWING = 6
"""A framed shape that is this many times as long as it is wide is a bar, and not a drawing."""
_SMALLEST_DRAWING = 1 / 12
"""A drawing's shorter side is more than this share of the page's longer side."""
_BAR_HEIGHTS = range(14, 130)
"""A window's title bar or status bar is this many pixels high."""
_BAR_NOISE = 10
"""In a window's title bar, greys that differ by no more than this count as one shade."""
_PLAIN_BAR = 0.9
"""Along its outer edge, at least this share of a window's title bar has one shade."""
_LETTERED_BAR = 0.7
"""Across its lettering, more than this share of a window's title bar is still background."""
_MOST_SHADE_ELSEWHERE = 0.05
"""A strip is not a title bar if more than this share of the rest of the picture has its shade."""
_ONE_GAP = 1.1
"""A row of wall with one gap has up to this many open tiles, once its mean has been rounded."""
_LEAST_LETTERING = 20
"""Lettering covers at least this many pixels, which specks of dirt do not."""
_DARKEST_CLEAR_FLOOR = 64
"""On a dark page, an open tile that is darker than this may be lettering and not floor."""


class SeveralDrawings(Exception):
    """The page has a second drawing that is nearly as large as the first."""


def places(drawn: Mask) -> Iterator[Box]:
    """Yield the boxes in which the maze may be, the likeliest first."""
    whole = 0, 0, *drawn.size
    # On a page of the walls' colour, it is the floor that has text and axes around it.
    is_ringed = min(drawn.size) > _SMALLEST_PAGE and masks.ring_share(drawn) == 1
    is_dark = is_ringed and masks.ring_share(drawn, _FRAME_DEPTH - 1) > _DARK_PAGE
    ground = invert(drawn) if is_dark else None
    if ground:
        yield from islice((box for box, part in _closing_in(ground) if _has_axes(part)), 1)
    framed = _framed_boxes(drawn)
    first = next(framed, None)
    # A map with no outer wall fills the picture, and the framed box may be just a room in it.
    if not first or not (first == whole or is_closed(drawn, first) or _holds_most(drawn, first)):
        yield whole
    if first:
        yield first
    if ground:
        alone = (box for box, part in _closing_in(ground) if not _split_at_blank(part))
        yield from (_with_margin(box, drawn) for box in islice(alone, 1))
    yield from framed


def _framed_boxes(drawn: Mask) -> Iterator[Box]:
    """Yield ever smaller boxes that have a dark line round them. Raises `SeveralDrawings`."""
    for box, part in _closing_in(drawn):
        if _is_framed(part):
            yield box
        halves = _split_at_blank(part)
        less, more = sorted(_used_area(part.crop(half)) for half in halves) or (0, 0)
        if less > _SECOND_DRAWING * more and all(_has_drawing(part, half) for half in halves):
            raise SeveralDrawings


def is_closed(drawn: Mask, box: Box) -> bool:
    """Return whether an unbroken line, either dark or light, goes round the inside of the box."""
    edges = masks.side_shares(drawn, box)
    return min(edges) > _NEARLY_ALL or max(edges) < 1 - _NEARLY_ALL


def is_bare_frame(drawn: Mask) -> bool:
    """Return whether a thin, unbroken line goes round the edge, with nothing inside touching it."""
    if min(drawn.size) <= _SMALLEST_PAGE or not is_closed(drawn, (0, 0, *drawn.size)):
        return False
    is_line = max(masks.ring_share(drawn), masks.ring_share(drawn, 1)) > _UNBROKEN
    return is_line and not all(masks.ring_share(drawn, n + 1) for n in range(_FRAME_DEPTH))


def _holds_most(drawn: Mask, box: Box) -> bool:
    """Return whether nearly all of the dark pixels are inside the box."""
    return box == drawn.getbbox() or count(drawn.crop(box)) > _NEARLY_ALL * count(drawn)


def _has_axes(drawn: Mask) -> bool:
    """Return whether a thin line goes round the edge, as the axes of a plot do."""
    is_ruled = min(drawn.size) > _SMALLEST_PAGE and is_closed(drawn, (0, 0, *drawn.size))
    return is_ruled and masks.ring_share(drawn, _FRAME_DEPTH) < _DARK_PAGE


def _closing_in(drawn: Mask) -> Iterator[tuple[Box, Mask]]:
    """Yield ever smaller parts of the page, each as its box and its part of the mask."""
    room = 0, 0, *drawn.size
    for _ in range(_MOST_STEPS):
        if not (box := drawn.getbbox()):
            return
        drawn, box = masks.cropped(drawn, box), masks.moved(box, *room[:2])
        yield box, drawn
        inner = _larger_part(drawn) or _within_lines(drawn) or _within_frame(drawn)
        if not inner:
            return
        drawn, room = drawn.crop(inner), masks.moved(inner, *box[:2])


def _with_margin(box: Box, drawn: Mask) -> Box:
    """Return the box, grown over the blank dark page around it, which serves as the outer wall."""

    def widened(means: bytes, first: int, stop: int) -> masks.Stretch:
        used = masks.stretches(mean < 255 for mean in means)
        before = max((end for _, end in used if end < first), default=0)
        return before, min((begin for begin, _ in used if begin > stop), default=len(means))

    left, top, right, bottom = box
    top, bottom = widened(masks.row_means(drawn.crop((left, 0, right, drawn.height))), top, bottom)
    strip = drawn.crop((0, top, drawn.width, bottom))
    left, right = widened(masks.column_means(strip), left, right)
    return left, top, right, bottom


def _is_framed(drawn: Mask) -> bool:
    """Return whether all four sides are mostly dark, and the inside is not all dark."""
    depth = 2 if min(drawn.size) >= _SMALLEST_FRAYED else 1
    left, top, right, bottom = map(drawn.crop, masks.sides((0, 0, *drawn.size), depth))
    means = *map(masks.row_means, (top, bottom)), *map(masks.column_means, (left, right))
    is_hollow = min(drawn.size) > 2 and masks.share(drawn) < 1
    return is_hollow and all(max(line) >= _MOSTLY_DARK for line in means)


def _larger_part(drawn: Mask) -> Box | None:
    return max(_split_at_blank(drawn), key=lambda part: _used_area(drawn.crop(part)), default=None)


def _has_drawing(drawn: Mask, box: Box) -> bool:
    """Return whether the box holds a framed shape that is neither a letter nor a bar."""
    shapes = (part.size for _, part in _closing_in(drawn.crop(box)) if _is_framed(part))
    short, long = sorted(next(shapes, (0, 0)))
    is_large = short > max(max(drawn.size) * _SMALLEST_DRAWING, _LARGEST_LETTER)
    return is_large and short > long / _LONGEST_DRAWING


def _split_at_blank(drawn: Mask) -> list[Box]:
    """Return the boxes on the two sides of the widest blank strip that crosses the mask, if any."""
    gaps = [
        (after[0] - before[1], axis, before[1], after[0])
        for axis, used in enumerate(drawn.getprojection())
        for before, after in pairwise(masks.stretches(used))
    ]
    widths = [sorted(gap[0] for gap in gaps if gap[1] == axis) for axis in (0, 1)]
    if min(map(len, widths)) >= _FEWEST_GRID_LINES:  # Keep only strips wider than grid lines.
        gaps = [gap for gap in gaps if gap[0] > 1 + min(w[len(w) // 2] for w in widths)]
    if not gaps:
        return []
    _, axis, stop, resume = max(gaps)
    width, height = drawn.size
    if axis:
        return [(0, 0, width, stop), (0, resume, width, height)]
    return [(0, 0, stop, height), (resume, 0, width, height)]


def _used_area(drawn: Mask) -> int:
    """Return the number of rows that have any dark pixel, times the number of such columns."""
    across, down = drawn.getprojection()
    return sum(across) * sum(down)


def _within_lines(drawn: Mask) -> Box | None:
    """Return the box between the outermost long lines, which leaves out ticks and arrows."""

    def span(means: bytes) -> masks.Stretch:
        least = _LONG_LINE * max(means)
        lines = masks.stretches(mean >= least for mean in means)
        return lines[0][0], lines[-1][1]

    (left, right), (top, bottom) = span(masks.column_means(drawn)), span(masks.row_means(drawn))
    box = left, top, right, bottom
    is_most = count(drawn.crop(box)) > _WITHIN_LINES * count(drawn)
    return box if is_most and box != (0, 0, *drawn.size) else None


def _within_frame(drawn: Mask) -> Box | None:
    """Return the box inside any solid lines or bars along the edges, or None if there are none."""

    def span(means: bytes) -> masks.Stretch:
        hollows = masks.stretches(mean < _SOLID for mean in means)
        first, stop = max(hollows, key=lambda pair: pair[1] - pair[0], default=(0, 0))
        # Go one pixel further in, to clear the frame's blurred edge.
        return first + 1 if first else 0, stop - 1 if stop < len(means) else stop

    (left, right), (top, bottom) = span(masks.column_means(drawn)), span(masks.row_means(drawn))
    is_most = 2 * (right - left) > drawn.width and 2 * (bottom - top) > drawn.height
    box = left, top, right, bottom
    return box if is_most and box != (0, 0, *drawn.size) else None


def between_shaded_bars(picture: Image.Image) -> Box:
    """Return the box that is left when a window's title bar and status bar are cut off.

    This finds only bars with a shade of their own, and needs to know nothing about the maze.
    """
    top, bottom = (_shaded_height(picture, step) for step in (1, -1))
    return 0, top, picture.width, picture.height - bottom


def _shaded_height(picture: Image.Image, step: int) -> int:
    """Return the height of a window's shaded title bar, or 0. A `step` of -1 finds a status bar."""
    ys = range(picture.height)[::step]

    def line(y: int) -> Image.Image:
        return picture.crop((0, y, picture.width, y + 1)).convert("L")

    def shade(y: int) -> int:
        return ImageStat.Stat(line(y)).median[0]

    def part_like_bar(greys: Image.Image) -> float:
        return sum(greys.histogram()[max(bar - _BAR_NOISE, 0) : bar + _BAR_NOISE + 1]) / greys.width

    bar, reach = shade(ys[0]), ys[: min(_BAR_HEIGHTS.stop, len(ys) // _BAR_REACH)]
    height = next((n for n, y in enumerate(reach) if abs(shade(y) - bar) > _BAR_NOISE), 0)
    if height not in _BAR_HEIGHTS or part_like_bar(line(ys[0])) < _PLAIN_BAR:
        return 0
    # An outer wall or a margin would have the same shade down the sides too, but a bar does not.
    others = [line(y) for y in ys[height + 2 :: len(ys) // _BAR_SAMPLES]]
    down_side = [greys for greys in others if abs(greys.tobytes()[0] - bar) <= _BAR_NOISE]
    is_rare = sum(map(part_like_bar, others)) / len(others) < _MOST_SHADE_ELSEWHERE
    return height if is_rare and len(down_side) < len(others) / 2 else 0


def without_lettered_bars(tiles: Tiling, drawn: Mask) -> Tiling:
    """Return the tiles without the rows that are really a window's bar in the walls' colour.

    Such a bar reads as extra rows of wall, and only lettering gives it away. Lettering in either
    bar shows that the picture is of a window, so the other bar may be blank.
    """
    (top, has_title), (bottom, has_status) = (_bar_rows(tiles, drawn, step) for step in (1, -1))
    box = 0, top, len(tiles.cols), len(tiles.rows) - bottom
    return tiles.crop(box) if (has_title or has_status) and box[3] - top > 2 else tiles


def _bar_rows(tiles: Tiling, drawn: Mask, step: int) -> tuple[int, bool]:
    """Return how many top rows may be a dark title bar, and whether they have lettering.

    A `step` of -1 looks at the bottom rows, for a status bar.
    """
    shares, rows = masks.row_means(tiles.walls)[::step], tiles.rows[::step]
    left, right = max(round(tiles.cols[0].first), 0), min(round(tiles.cols[-1].stop), drawn.width)

    def strip(top: float, bottom: float) -> Mask:
        return drawn.crop((left + 2, top, max(right - 2, left + 2), max(top, bottom)))

    def is_solid(n: int) -> bool:
        # In a thin-walled maze a row of cells is never read as wall, so check its pixels instead.
        if shares[n] == 255 or not tiles.is_thin or rows[n].is_dark:
            return shares[n] == 255
        return masks.share(strip(rows[n].first, rows[n].stop)) > _LETTERED_BAR

    solid = next((n for n in range(len(rows)) if not is_solid(n)), 0)
    # The last solid row is kept as the maze's outer wall, unless the row after it is that wall.
    # It is not kept either if the maze has no outer wall.
    side = tiles.walls.crop((0, 0, 1, len(rows))).tobytes()[::step][solid:]
    has_gap = shares[solid] >= 255 * min(WALLED, 1 - _ONE_GAP / len(tiles.cols))
    extra = solid - 1 if side.count(0) <= 2 and not has_gap else solid
    if extra < 1:
        return 0, False
    last = rows[extra - 1]
    bar = strip(0, last.stop - 2) if step > 0 else strip(last.first + 2, drawn.height)
    return extra, _is_lettered(bar)


def _is_lettered(bar: Mask) -> bool:
    """Return whether a dark strip has light lettering, which never reaches from edge to edge."""
    letters = invert(bar)
    left, top, right, bottom = letters.getbbox() or (0, 0, 0, 0)
    is_clear = (left > 0 or right < bar.width) and (top > 0 or bottom < bar.height)
    return is_clear and masks.share(bar) > WALLED and count(letters) >= _LEAST_LETTERING


def trimmed(tiles: Tiling, darkness: Image.Image) -> Tiling | None:
    """Return the tiles without the page around the maze, or None if its edge cannot be told."""
    walls = tiles.walls
    drawn, ground = walls.getbbox(), invert(walls).getbbox()
    if not drawn or not ground:
        return None
    if masks.ring_share(walls) == 1:
        has_posts = not all(band.is_dark for band in tiles.rows)
        if tiles.fills_picture and not (has_posts and min(ground[:2]) > 1):
            return tiles
        # The page has the walls' colour, so the maze is found by its floor. A title is not floor.
        shaded = above(sampled(darkness, tiles.rows, tiles.cols), _DARKEST_CLEAR_FLOOR)
        ground = invert(either(walls, shaded)).getbbox() or ground
        if not walls.crop(ground).getbbox():
            return None  # These tiles fit the floor's outline, but are too large to show its walls.
        # Keep a ring of the page as the outer wall, except on a side whose wall is already in.
        left, top, right, bottom = (part < WALLED for part in masks.side_shares(walls, ground))
        x, y, x_stop, y_stop = ground
        return tiles.crop((x - left, y - top, x_stop + right, y_stop + bottom))
    if min(masks.side_shares(walls, drawn)) >= 1 / 2:  # Every side is mostly wall.
        return tiles.crop(drawn)
    # With no outer wall, a blank row at the edge may be floor as well as page.
    return tiles if tiles.fills_picture or drawn == (0, 0, *walls.size) else None
