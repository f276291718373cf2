"""Guesses from a maze's outer wall: that two gaps are its marks, or that 0 and 1 are swapped.

The text around the maze is passed over, but it may cast doubt on either.
"""

import re
from itertools import islice

from mazegame.core.compass import Compass
from mazegame.core.grid import OPEN, WALL, Grid, Position, framed
from mazegame.core.kinds import Kind
from mazegame.core.level import Level
from mazegame.formats.levelfile.grid import SymbolGrid, Tiles
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.rim import gaps_in, rim_of
from mazegame.formats.problems import Place, Report

_THINNEST_RINGED = 5
"""In a thinner grid, a rim of 0s is most of the tiles, and says nothing."""
_SWAP = bytes([WALL]).ljust(256, bytes([OPEN]))
_MOST_READ = 200
# These are compiled only for a file that has text around it.
_PAIR = r"(?<![\d.])(\d{1,8})(?: {0,9}[,;] {0,9}| {1,9}|\W{1,6}(?:y|col\w{0,3})\W{1,6})(\d{1,8})\b"
_START_WORD = (
    r"(?i)(?<![a-z])(?:start|entr(?:y|ance)|source|src|begin|from|origin|^\W*+(?:in|s)\W*+$)"
)
_EXIT_WORD = r"(?i)(?<![a-z])(?:end|exit|goal|finish|dest|target|^\W*+(?:out|e)\W*+$)"
_MEANS = (
    r"""['"]?s?\W{0,5}(?:(?:is|are|for|means?|represents?|denotes?|indicates?) )?(?:an? |the )?"""
)
_WALL_WORD, _OPEN_WORD = "wall|block|obstacle", "path|open|free|floor|passage|walkable|empty"
_ZERO_IS_WALL = (
    rf"(?i)\b0{_MEANS}(?:{_WALL_WORD})|\b1{_MEANS}(?:{_OPEN_WORD})"
    rf"|\b(?:{_WALL_WORD})s?\"? ?[=:] ?0\b|\b(?:{_OPEN_WORD})s?\"? ?[=:] ?1\b"
)
_ONE_IS_WALL = rf"(?i)\b(?:{_WALL_WORD})s?\"? ?[=:] ?1\b|\b(?:{_OPEN_WORD})s?\"? ?[=:] ?0\b"


def mark_gaps(tiles: Tiles, header: Header) -> None:
    """For a maze with no marks. A rim that is over a third open is no outer wall."""
    start, end = header.marks.get("start"), header.marks.get("exit")
    if start and end:
        return
    grid = tiles.as_grid()
    gaps, rim = gaps_in(grid, 2), rim_of(grid)
    if len(gaps) != 2 or rim.count(OPEN) > max(2, len(rim) // 3):
        return
    if line := _line_against(gaps, grid, tiles.grid):
        tiles.advice["gaps"] = f" They are not taken, since line {line} may name other tiles."
        return
    if start == gaps[1] or end == gaps[0]:
        gaps.reverse()
    for gap, mark in zip(gaps, (Kind.START, Kind.EXIT), strict=True):
        tiles.cells[grid.tile(gap)] = mark
    tiles.is_bare = False
    if start or end:
        tiles.note(f"a gap in the outer wall is the {'exit' if start else 'start'}")
    else:
        tiles.note("the two gaps in the outer wall are the start and the exit")


def refuse_if_swapped(tiles: Tiles, report: Report) -> None:
    """A text is refused if it says so, or if 0s surround a way made of 1s."""
    if not (tiles.is_sure and tiles.grid.first_line and (cure := tiles.advice.get("swapped"))):
        return
    if line := _line_saying_zero_is_wall(tiles.grid):
        message = "This line seems to say that 0 is wall, but 1 is wall unless a legend says so."
        report.fail("swapped", message, cure, Place(line, 1))
    grid = tiles.as_grid()
    is_ringed = min(grid.rows, grid.cols) >= _THINNEST_RINGED and rim_of(grid).count(WALL) <= 2
    if is_ringed and _has_way_if_swapped(grid):
        message = "0 and 1 look swapped: the way through this maze is made of 1s."
        report.fail("swapped", message, cure)


def may_be_swapped(level: Level) -> bool:
    """For a maze with no way out. An outer wall of 1s settles it."""
    rim, marked = rim_of(level.grid), Grid(level.grid.rows, level.grid.cols, bytes(level.cells()))
    return 4 * rim.count(WALL) <= 3 * len(rim) and _has_way_if_swapped(marked)


def _has_way_if_swapped(marked: Grid) -> bool:
    """`marked` still has its marks among its walls."""
    tiles, cols = marked.walls, marked.cols
    firsts = (marked.tile((row, 0)) for row in range(marked.rows))
    cells = framed((tiles[first : first + cols].translate(_SWAP) for first in firsts), cols)
    swapped = Grid(marked.rows, cols, bytes(cells))
    ends = [mark.start() for mark in islice(re.finditer(b"[^\0\1]", tiles), 10)]
    ends = ends or [*map(marked.tile, gaps_in(swapped, 2))]
    route = Compass(swapped, ends[1:]).route(ends[0]) if len(ends) > 1 else None
    return route is not None and len(route) > 2


def _line_against(gaps: list[Position], grid: Grid, maze: SymbolGrid) -> int | None:
    """A line that seems to put the start or the exit elsewhere than at these gaps."""
    sides = [(grid.rows, grid.cols), (grid.rows // 2, grid.cols // 2)]
    sizes = {*sides, *(side[::-1] for side in sides)}
    for number, line in _first_lines(maze):
        starts, ends = re.search(_START_WORD, line), re.search(_EXIT_WORD, line)
        pairs = [(int(a), int(b)) for a, b in re.findall(_PAIR, line)]
        if not (starts or ends):
            is_bare = not re.search(r"[^\W\d]", line)
            pairs = [pair for pair in pairs[:3] if pair not in sizes] if is_bare else []
        elif not pairs and len(line.split()) < 3 and not (starts and ends):
            if bool(starts) == (number > maze.first_line) or line.rstrip()[-1] in "[(":
                return number  # A label on the wrong side, or one whose value follows.
        elif starts and not ends and pairs and gaps[0] not in (pairs[0], pairs[0][::-1]):
            return number
        if len(pairs) < 4 and any(at not in gaps and at[::-1] not in gaps for at in pairs):
            return number
    return None


def _line_saying_zero_is_wall(maze: SymbolGrid) -> int | None:
    for number, line in _first_lines(maze):
        if re.search(_ZERO_IS_WALL, line) and not re.search(_ONE_IS_WALL, line):
            return number
    return None


def _first_lines(maze: SymbolGrid) -> list[tuple[int, str]]:
    lines = [(number, line[:_MOST_READ]) for number, line in maze.around[:_MOST_READ]]
    return [*lines, (maze.first_line, maze.beside)] if maze.beside else lines
