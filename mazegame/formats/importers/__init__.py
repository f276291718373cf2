"""Import other people's mazes, from text or pictures. This is the only package that guesses.

An import has up to three steps, and each guess is told to the user in the grid's notes:

1. `text.py` or `picture/` finds the maze, and turns it into rows of symbols.
2. `dialects.py` decides what the symbols mean, and checks that 1 really is wall.
3. If the maze has no start and no exit, this module takes two gaps in its outer wall for them.

Coordinates in the text round a maze are never used, since they may count from 0 or from 1, and by
row or by column. If they seem to name other tiles than the gaps, the gaps are not taken either.
"""

import re

from mazegame.core.grid import OPEN, Grid, Position
from mazegame.core.kinds import Kind
from mazegame.formats.importers.dialects import interpret
from mazegame.formats.levelfile.assembly import gaps_in, outer_tiles
from mazegame.formats.levelfile.grid import Block, SymbolGrid, Tiles
from mazegame.formats.levelfile.header import Header

_PAIR = r"(?<![\d.])(\d{1,8})(?: {0,9}[,;] {0,9}| {1,9}|\W{1,6}(?:y|col\w{0,3})\W{1,6})(\d{1,8})\b"
"""Matches two numbers that may be a position, as in `3, 4`, `3 4` or `x=3 y=4`."""
_START_WORD = (
    r"(?i)(?<![a-z])(?:start|entr(?:y|ance)|source|src|begin|from|origin|^\W*+(?:in|s)\W*+$)"
)
_MOST_OPEN_EDGE = 1 / 3
"""If more than this share of a grid's edge is open, the maze has no outer wall."""
_MOST_POSITIONS = 3
"""A line with more pairs of numbers than this lists a route, and not a start and an exit."""
_MOST_LABEL_WORDS = 2
"""A line of up to this many words, such as "Start here", may be a label for the nearest gap."""
_EXIT_WORD = r"(?i)(?<![a-z])(?:end|exit|goal|finish|dest|target|^\W*+(?:out|e)\W*+$)"


def import_maze(maze: bytes | Block | SymbolGrid | Tiles, header: Header) -> Tiles:
    """Return the tiles of a maze, by doing whichever steps it still needs. Raises `LevelError`.

    `maze` is the bytes of a picture, lines of text, rows of symbols, or tiles with no endpoints.
    """
    # The readers of pictures and of text are slow to import, and a maze needs at most one.
    if isinstance(maze, bytes):
        from mazegame.formats.importers.picture import read_image

        maze = read_image(maze, header)._replace(can_hold_endpoints=False)
    elif isinstance(maze, Block):
        from mazegame.formats.importers.text import import_text

        maze = import_text(maze, header)
    if isinstance(maze, SymbolGrid):
        maze = interpret(maze, header)
    if not maze.has_endpoints:
        _take_gaps_as_endpoints(maze, header)
    return maze


def _take_gaps_as_endpoints(tiles: Tiles, header: Header) -> None:
    """Put the start and the exit in the gaps of the outer wall, if there are exactly two.

    The first gap in reading order is the start.
    """
    start, end = header.endpoints.get("start"), header.endpoints.get("exit")
    if start and end:
        return
    grid = tiles.as_grid()
    gaps, outer = gaps_in(grid, 2), outer_tiles(grid)
    if len(gaps) != 2 or outer.count(OPEN) > max(2, len(outer) * _MOST_OPEN_EDGE):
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
            pairs = [it for it in pairs[:_MOST_POSITIONS] if it not in sizes]
            pairs = [] if re.search(r"[^\W\d]", line) else pairs  # Only bare numbers count.
        elif not pairs and len(line.split()) <= _MOST_LABEL_WORDS and not (starts and ends):
            if bool(starts) == (number > maze.first_line) or line.rstrip()[-1] in "[(":
                return number  # "Exit" above the maze, "Start" below it, or "start = [".
        elif starts and not ends and pairs and gaps[0] not in (pairs[0], pairs[0][::-1]):
            return number
        if len(pairs) <= _MOST_POSITIONS and any({at, at[::-1]}.isdisjoint(gaps) for at in pairs):
            return number
    return None
