"""Laying out levels as pages to print: a worksheet for each maze, and answer keys.

Lengths are in points. A page is A4, with margins that also suit the shorter Letter paper. It is
turned sideways when that makes its mazes clearly larger.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import prod
from typing import NamedTuple

from mazegame.core.level import Level
from mazegame.export.board import WALL, Board
from mazegame.export.pdf import to_pdf
from mazegame.export.picture import GREY, Column
from mazegame.export.shapes import Box, Drawing, Group, Shape, Strokes, Text, width_of
from mazegame.export.walk import Walk, solution_of
from mazegame.rules.request import SeedTitle

_A4 = 595.28, 841.89
_PRINTED_AREA = 532, 720
"""The width and height to print in, in points. It leaves a margin on both A4 and Letter paper."""
_GAIN_WORTH_TURNING = 1.12
"""A page is turned sideways if that makes its mazes more than this many times as large."""
_FOOTER_HEIGHT = 26
_SPACE = 12
"""The space between a maze and the text above it."""
_GUTTER = 28
"""The space between two answer keys on a page."""
_NAME_WIDTH = 220
"""The width of the word "Name" on a worksheet, with the line that the pupil writes on."""
_LONGEST_COUNTED_TURN = 12
"""In scoring how hard a maze is, a wrong turn counts as at most this many tiles long."""


class Sheet(NamedTuple):
    """A level to print."""

    level: Level
    origin: str
    """The small print that says where the level came from: a command, a level's name or a file."""


class _Panel(NamedTuple):
    """A maze with the text above it. It fills a page, or a quarter of a page of answer keys."""

    board: Board
    maze: list[Shape]
    """The maze's shapes, kept so that trying the page upright and sideways draws them only once."""
    heading: str


def single_page(sheet: Sheet, *, solution: bool) -> bytes:
    """Return a PDF of one worksheet, or of its answer key. Raises ValueError if unsolvable."""
    level = sheet.level
    walk = solution_of(level, on_paper=True) if solution else None
    page = _page([_panel(level, "", walk)], sheet.origin)
    return to_pdf([page], _own_title(level) or "A maze")


def booklet(sheets: Sequence[Sheet], title: str, *, solution: bool) -> bytes:
    """Return one PDF with a numbered page for each sheet.

    With `solution`, answer keys follow at the back, four to a page. Raises ValueError if a key is
    wanted for a maze that has no solution.
    """
    pages, keys = [], []
    for number, (level, origin) in enumerate(sheets, 1):
        level = replace(level, note="")  # A level's note is meant for play on a screen.
        pages.append(_page([_panel(level, f"Maze {number}")], origin, number))
        if solution:
            try:
                walk = solution_of(level, on_paper=True)
            except ValueError as error:
                raise ValueError(f"{origin}: {error}") from None
            keys.append(_panel(level, f"Key to maze {number}", walk))
    for first in range(0, len(keys), 4):
        pages.append(_page(keys[first : first + 4], "", len(pages) + 1, across=2))
    return to_pdf(pages, title)


def wrong_turning(level: Level) -> int:
    """Return how much wrong turning a maze invites, as a score that is higher for a harder maze.

    Each way that leaves the solution scores a point for every tile that it leads away, up to
    `_LONGEST_COUNTED_TURN`. So a stub that is seen through at a glance scores little, and many
    long dead ends score most.
    """
    grid = level.grid
    route = grid.walk(level.start_tile, solution_of(level, on_paper=True).route)
    seen, score = set(route), 0
    for tile in route[:-1]:
        for turn in grid.ways(tile).values():
            frontier = {turn} - seen
            for _ in range(_LONGEST_COUNTED_TURN):
                score += bool(frontier)
                seen |= frontier
                frontier = {on for at in frontier for on in grid.ways(at).values()} - seen
    return score


def _own_title(level: Level) -> str:
    """Return the level's title, or "" if it is only one that `generate` made up, like "Seed 7"."""
    return "" if isinstance(level.title, SeedTitle) else level.title


def _panel(level: Level, label: str, walk: Walk | None = None) -> _Panel:
    heading = ": ".join(filter(None, (label, _own_title(level))))
    board = Board(level, walk, on_paper=True)
    return _Panel(board, list(board.shapes()), heading)


def _page(panels: list[_Panel], origin: str, number: int = 0, across: int = 1) -> Drawing:
    """Return a page with room for `across` by `across` mazes, upright or turned sideways."""
    layouts = []
    for step, gain_needed in ((1, 1), (-1, _GAIN_WORTH_TURNING)):
        (page_width, page_height), (width, height) = _A4[::step], _PRINTED_AREA[::step]
        left, top = (page_width - width) / 2, (page_height - height) / 2
        right, down = (width + _GUTTER) / across, (height - _FOOTER_HEIGHT + _GUTTER) / across
        shapes: list[Shape] = []
        for index, panel in enumerate(panels):
            row, col = divmod(index, across)
            box = left + col * right, top + row * down, right - _GUTTER, down - _GUTTER
            shapes += _fill(box, panel, is_whole_page=across == 1)
        footer = Column(left, top + height - _FOOTER_HEIGHT + _SPACE, width - 30)
        footer.write(origin, 8, GREY)
        if number:
            x = left + width - width_of(str(number), 10)
            footer.shapes.append(Text(x, top + height - 6, str(number), 10, WALL))
        scales = [max(shape.scale, 0) for shape in shapes if isinstance(shape, Group)]
        # Score the layout by the geometric mean of the mazes' scales: 0 if any has no room.
        size = prod(scales) ** (1 / len(scales))
        page = Drawing(page_width, page_height, "", [*shapes, *footer.shapes])
        layouts.append((size / gain_needed, page))
    return max(layouts, key=lambda layout: layout[0])[1]


def _fill(box: Box, panel: _Panel, *, is_whole_page: bool) -> Iterator[Shape]:
    """Yield the shapes that fill a box: the heading and text, then the maze as large as fits."""
    (left, top, width, height), (board, maze, heading) = box, panel
    size = 13 if is_whole_page else 9.5
    text = Column(left, top, width if board.walk else width - _NAME_WIDTH - _SPACE)
    text.write(heading, 1.8 * size if is_whole_page else 1.3 * size, bold=True)
    text.write(board.level.author and f"by {board.level.author}", 0.85 * size, GREY)
    if not board.walk:
        x, baseline = left + width - _NAME_WIDTH, top + 1.8 * size
        text.shapes.append(Text(x, baseline, "Name", 11, WALL))
        yield Strokes([[(x + 35, baseline + 1), (left + width, baseline + 1)]], 0.6, WALL)
        text.y, text.width = max(text.y, baseline + _SPACE), width
    text.write_caption(board, size, board.level.note)
    yield from text.shapes
    # The board's blank edge may lie outside the box, so that the outer wall lines up with the text.
    inset, top, height = board.inset, text.y + _SPACE / 2, top + height - text.y - _SPACE / 2
    scale = min(width / (board.width - 2 * inset), height / (board.height - 2 * inset))
    x, y = left + (width - board.width * scale) / 2, top + (height - board.height * scale) / 2
    if not is_whole_page:
        x, y = left - inset * scale, top - inset * scale
    yield Group(x, y, maze, scale)
