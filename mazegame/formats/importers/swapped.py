"""Notice a grid of digits in which 0 is the wall, although we take 1 for the wall.

Programs write it both ways. We never swap the two unasked, but offer the legend that does.
"""

import re
from itertools import islice

from mazegame.core.compass import Compass
from mazegame.core.grid import OPEN, WALL, Grid, framed
from mazegame.core.level import Level
from mazegame.formats.levelfile.grid import Tiles
from mazegame.formats.levelfile.outer_wall import gaps_in, outer_tiles
from mazegame.formats.problems import Place, Report

_THINNEST_RINGED = 5
"""A grid needs this many rows and columns before an edge of 0s suggests an outer wall."""
_SWAP = bytes([WALL]).ljust(256, bytes([OPEN]))
"""A translation table that turns floor into wall, and every other kind of tile into floor."""
_MEANS = (
    r"""['"]?s?\W{0,5}(?:(?:is|are|for|means?|represents?|denotes?|indicates?) )?(?:an? |the )?"""
)
"""Matches the words between a digit and its meaning, as in `0 is a wall` or `0 = wall`."""
_WALL_WORD, _OPEN_WORD = "wall|block|obstacle", "path|open|free|floor|passage|walkable|empty"
_ZERO_IS_WALL = (
    rf"(?i)\b0{_MEANS}(?:{_WALL_WORD})|\b1{_MEANS}(?:{_OPEN_WORD})"
    rf"|\b(?:{_WALL_WORD})s?\"? ?[=:] ?0\b|\b(?:{_OPEN_WORD})s?\"? ?[=:] ?1\b"
)
_ONE_IS_WALL = rf"(?i)\b(?:{_WALL_WORD})s?\"? ?[=:] ?1\b|\b(?:{_OPEN_WORD})s?\"? ?[=:] ?0\b"


def refuse_if_swapped(tiles: Tiles, report: Report) -> None:
    """Raise `LevelError` if a file's text says that 0 is wall, or if 0s surround a route of 1s."""
    if not (tiles.is_sure and tiles.symbols.first_line and (cure := tiles.advice.get("swapped"))):
        return
    message = "This line seems to say that 0 is wall, but 1 is wall unless a legend says so."
    for number, line in tiles.symbols.nearby_text():
        if re.search(_ZERO_IS_WALL, line) and not re.search(_ONE_IS_WALL, line):
            report.fail("swapped", message, cure, Place(number, 1))
    grid = tiles.as_grid()
    is_thick = min(grid.rows, grid.cols) >= _THINNEST_RINGED
    if is_thick and outer_tiles(grid).count(WALL) <= 2 and _has_way_if_swapped(grid):
        message = "0 and 1 look swapped: the way through this maze is made of 1s."
        report.fail("swapped", message, cure)


def could_be_won_if_swapped(level: Level) -> bool:
    """Return whether a level that has no way out would have one with wall and floor swapped.

    Return False if its edge is over three quarters wall, since then the walls are surely right.
    """
    outer, kinds = outer_tiles(level.grid), bytes(level.cells())
    is_walled = 4 * outer.count(WALL) > 3 * len(outer)
    return not is_walled and _has_way_if_swapped(Grid(level.grid.rows, level.grid.cols, kinds))


def _has_way_if_swapped(grid: Grid) -> bool:
    """Return whether a route would join the endpoints, or two gaps, with wall and floor swapped.

    The `walls` of this grid must still hold the kinds of its start and exits.
    """
    tiles, cols = grid.walls, grid.cols
    firsts = (grid.tile((row, 0)) for row in range(grid.rows))
    cells = framed((tiles[first : first + cols].translate(_SWAP) for first in firsts), cols)
    swapped = Grid(grid.rows, cols, bytes(cells))
    ends = [found.start() for found in islice(re.finditer(b"[^\0\1]", tiles), 10)]
    ends = ends or [*map(grid.tile, gaps_in(swapped, 2))]
    route = Compass(swapped, ends[1:]).route(ends[0]) if len(ends) > 1 else None
    return route is not None and len(route) > 2
