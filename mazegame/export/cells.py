"""Mazes that are drawn as cells with thin walls, and how moves on such a page count.

A cell is a tile whose row and column are both odd. A move from one cell to the next is two steps,
and a move between a cell and a mark in the outer wall is one.
"""

from dataclasses import replace

from mazegame.core.grid import HEADINGS, WALL, Position
from mazegame.core.level import Level

# Past these, a shape for each wall makes files that viewers choke on.
_MOST_SHAPED_TILES, _LONGEST_SHAPED_SIDE = 100_000, 1000
# With fewer inner walls, or more corners missing, the eye cannot tell where the cells are.
_FEWEST_WALLS, _LEAST_WALLED_SHARE, _MOST_MISSING_SHARE = 6, 0.25, 0.2


def is_long(level: Level) -> bool:
    return max(level.grid.rows, level.grid.cols) > _LONGEST_SHAPED_SIDE


def is_bitmap(level: Level) -> bool:
    return is_long(level) or level.grid.rows * level.grid.cols > _MOST_SHAPED_TILES


def is_cell(position: Position) -> bool:
    return position[0] % 2 == position[1] % 2 == 1


def has_cells(level: Level) -> bool:
    """Whether thin walls show all that matters.

    Under doors every tile matters, and many exits are sure to read back only from square tiles.
    """
    if is_bitmap(level) or level.specials or len(level.exits) != 1:
        return False
    marks_fit = all(is_cell(at) or _is_on_rim(level, at) for at in (level.start, *level.exits))
    return marks_fit and _is_carved(level.rows())


def moves_in(level: Level, steps: int) -> int:
    """How many moves from the start to the exit so many steps pay for."""
    return (steps + sum(not is_cell(at) for at in (level.start, *level.exits))) // 2


def with_every_corner(level: Level) -> Level:
    """Its routes keep to the cells, where in a room the level's own can run between them."""
    grid, walls = level.grid, bytearray(level.grid.walls)
    for corner in _corners(grid.rows, grid.cols):
        walls[grid.tile(corner)] = WALL
    return replace(level, grid=replace(grid, walls=bytes(walls)))


def _is_on_rim(level: Level, position: Position) -> bool:
    return position[0] in (0, level.grid.rows - 1) or position[1] in (0, level.grid.cols - 1)


def _corners(height: int, width: int) -> list[Position]:
    return [(row, col) for row in range(0, height, 2) for col in range(0, width, 2)]


def _is_carved(rows: list[str]) -> bool:
    """Whether every cell is open, and every corner is wall but for those in the middle of rooms."""
    height, width = len(rows), len(rows[0])
    if min(height, width) < 5 or height % 2 == 0 or width % 2 == 0:
        return False
    if any("#" in row[1::2] for row in rows[1::2]):
        return False
    between = "".join(row[1 + n % 2 : -1 : 2] for n, row in enumerate(rows) if 0 < n < height - 1)
    if between.count("#") < max(len(between) * _LEAST_WALLED_SHARE, _FEWEST_WALLS):
        return False
    corners = _corners(height, width)
    missing = [(row, col) for row, col in corners if rows[row][col] != "#"]
    return len(missing) <= len(corners) * _MOST_MISSING_SHARE and all(
        0 < row < height - 1
        and 0 < col < width - 1
        and all(rows[row + down][col + right] != "#" for down, right in HEADINGS.values())
        for row, col in missing
    )
