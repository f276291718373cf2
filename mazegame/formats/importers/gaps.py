"""Take the two gaps in a maze's outer wall as its start and exit, if it has neither.

Coordinates in the text round a maze are never used, since they may count from 0 or from 1, and by
row or by column. But if they seem to name other tiles, the gaps are not taken either.
"""

import re

from mazegame.core.grid import OPEN, Grid, Position
from mazegame.core.kinds import Kind
from mazegame.formats.levelfile.grid import SymbolGrid, Tiles
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.outer_wall import gaps_in, outer_tiles

_PAIR = r"(?<![\d.])(\d{1,8})(?: {0,9}[,;] {0,9}| {1,9}|\W{1,6}(?:y|col\w{0,3})\W{1,6})(\d{1,8})\b"
"""Matches two numbers that may be a position, as in `3, 4`, `3 4` or `x=3 y=4`."""
_START_WORD = (
    r"(?i)(?<![a-z])(?:start|entr(?:y|ance)|source|src|begin|from|origin|^\W*+(?:in|s)\W*+$)"
)
_EXIT_WORD = r"(?i)(?<![a-z])(?:end|exit|goal|finish|dest|target|^\W*+(?:out|e)\W*+$)"


def take_gaps_as_endpoints(tiles: Tiles, header: Header) -> None:
    """Put the start and the exit in the gaps of the outer wall, if there are exactly two.

    The first gap in reading order is the start. An edge that is over a third open is not a wall.
    """
    start, end = header.endpoints.get("start"), header.endpoints.get("exit")
    if start and end:
        return
    grid = tiles.as_grid()
    gaps, outer = gaps_in(grid, 2), outer_tiles(grid)
    if len(gaps) != 2 or outer.count(OPEN) > max(2, len(outer) // 3):
        return
    if line := _line_naming_other_tiles(gaps, grid, tiles.symbols):
        tiles.advice["gaps"] = f" They are not taken, since line {line} may name other tiles."
        return
    if start == gaps[1] or end == gaps[0]:
        gaps.reverse()
    for gap, kind in zip(gaps, (Kind.START, Kind.EXIT), strict=True):
        tiles.cells[grid.tile(gap)] = kind
    tiles.is_bare = False
    if start or end:
        tiles.note(f"a gap in the outer wall is the {'exit' if start else 'start'}")
    else:
        tiles.note("the two gaps in the outer wall are the start and the exit")


def _line_naming_other_tiles(gaps: list[Position], grid: Grid, maze: SymbolGrid) -> int | None:
    """Return the number of a line that seems to put the start or the exit elsewhere, or None.

    A pair of numbers that is the size of the maze, in tiles or in cells, is not taken for a
    position.
    """
    sides = [(grid.rows, grid.cols), (grid.rows // 2, grid.cols // 2)]
    sizes = {*sides, *(side[::-1] for side in sides)}
    for number, line in maze.nearby_text():
        starts, ends = re.search(_START_WORD, line), re.search(_EXIT_WORD, line)
        pairs = [(int(a), int(b)) for a, b in re.findall(_PAIR, line)]
        if not (starts or ends):
            is_bare = not re.search(r"[^\W\d]", line)
            pairs = [pair for pair in pairs[:3] if pair not in sizes] if is_bare else []
        elif not pairs and len(line.split()) < 3 and not (starts and ends):
            if bool(starts) == (number > maze.first_line) or line.rstrip()[-1] in "[(":
                return number  # "Exit" above the maze, "Start" below it, or "start = [".
        elif starts and not ends and pairs and gaps[0] not in (pairs[0], pairs[0][::-1]):
            return number
        if len(pairs) < 4 and any(at not in gaps and at[::-1] not in gaps for at in pairs):
            return number
    return None
