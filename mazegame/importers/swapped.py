"""Signs that a grid of digits has 0 for wall and 1 for floor, as about half of them do."""

from collections.abc import Sequence

from mazegame.core.compass import Compass
from mazegame.core.grid import OPEN, Grid, Position, framed
from mazegame.importers.gaps import gaps_in, rim_of

CURE = "Give --legend wall=0 if 0 is wall, or --legend wall=1 if it is floor."
_SMALLEST = 4
_SWAP = bytes.maketrans(b"\0\1", b"\1\0")


def looks_swapped(grid: Grid, marks: Sequence[Position]) -> bool:
    """Whether the 0s surround the maze, and the 1s lead through it."""
    is_ringed = min(grid.rows, grid.cols) > _SMALLEST and rim_of(grid).count(1) <= 2
    return is_ringed and _has_way_if_swapped(grid, marks)


def may_be_swapped(grid: Grid, marks: Sequence[Position]) -> bool:
    """For a maze with no way out. An outer wall of 1s settles it."""
    rim = rim_of(grid)
    return 4 * rim.count(0) >= len(rim) and _has_way_if_swapped(grid, marks)


def _has_way_if_swapped(grid: Grid, marks: Sequence[Position]) -> bool:
    firsts = (grid.tile((row, 0)) for row in range(grid.rows))
    cells = framed((grid.walls[n : n + grid.cols].translate(_SWAP) for n in firsts), grid.cols)
    for mark in marks:
        cells[grid.tile(mark)] = OPEN
    swapped = Grid(grid.rows, grid.cols, bytes(cells))
    ends = [*map(grid.tile, marks or gaps_in(swapped, 2))]
    route = Compass(swapped, ends[1:]).route(ends[0]) if len(ends) > 1 else None
    return route is not None and len(route) > 2
