"""Deciding whether a maze is drawn with thin walls, and counting steps on such a drawing.

A generated maze is made of *cells*: the tiles whose row and column are both odd. Between two cells
lies one tile, which is a wall or a passage, and the tiles at the corners of the cells are *posts*.
On paper such a maze looks best with each cell as a square, and each wall as a thin line.

A step on that drawing goes from one cell to the next, which is two of the game's steps. The step
between a cell and a start or exit in the outer wall is one step in both.
"""

from dataclasses import replace

from mazegame.core.grid import HEADINGS, OPEN, WALL, Grid, Position, framed
from mazegame.core.level import Level

WAYS_ON_A_PAGE = {"N": "up", "E": "right", "S": "down", "W": "left"}
_MOST_TILES_AS_SHAPES = 100_000
"""A maze with more tiles is drawn as a bitmap, as viewers cannot open a file of so many shapes."""
_LONGEST_SIDE_AS_SHAPES = 1000
"""A maze with more tiles than this along one side is drawn as a bitmap, not as shapes."""
_FEWEST_WALLS = 6
"""A maze needs this many inner walls to be drawn with thin lines, or it would look empty."""
_LEAST_WALL_SHARE = 0.25
"""To be drawn with thin lines, a maze needs a wall between this share of neighbouring squares."""
_MOST_MISSING_POSTS = 0.2
"""A maze is not drawn with thin lines if open rooms take up more than this share of it."""


def is_long(level: Level) -> bool:
    return max(level.grid.rows, level.grid.cols) > _LONGEST_SIDE_AS_SHAPES


def needs_bitmap(level: Level) -> bool:
    """Return whether the maze is too large to draw with a shape for each wall."""
    return is_long(level) or level.grid.rows * level.grid.cols > _MOST_TILES_AS_SHAPES


def is_cell(position: Position) -> bool:
    return position[0] % 2 == position[1] % 2 == 1


def without_doubled_wall(level: Level) -> Level:
    """Return the level without the second outer wall that an even width or height gives it.

    The generator fills the spare row at the bottom, or the spare column on the right, with wall.
    No other tile moves, so every position still means the same.
    """
    grid = level.grid
    if needs_bitmap(level) or min(grid.rows, grid.cols) < 4:
        return level
    lines = [grid.walls[grid.tile((row, 0)) :][: grid.cols] for row in range(grid.rows)]
    rows = grid.rows - (grid.rows % 2 == 0 and OPEN not in lines[-2] + lines[-1])
    cols = grid.cols - (grid.cols % 2 == 0 and all(OPEN not in line[-2:] for line in lines))
    walls = framed((line[:cols] for line in lines[:rows]), cols)
    return replace(level, grid=Grid(rows, cols, bytes(walls)))


def has_cells(level: Level) -> bool:
    """Return whether the level can be drawn as squares with thin walls, with nothing lost.

    A doors level cannot, because the compass can be pressed on any tile, even one between two
    squares. Nor can a level with several exits, because reading the picture back might miss one.
    """
    if needs_bitmap(level) or level.specials or len(level.exits) != 1:
        return False
    level = without_doubled_wall(level)
    ends = (level.start, *level.exits)
    return all(is_cell(at) or _is_in_outer_wall(level, at) for at in ends) and _is_carved(level)


def steps_in_cells(level: Level, steps: int) -> int:
    """Convert a whole route's length from tiles to printed squares, which are two tiles apart."""
    return (steps + sum(not is_cell(at) for at in (level.start, *level.exits))) // 2


def with_every_post(level: Level) -> Level:
    """Return the level with a wall on every tile whose row and column are both even.

    Those tiles print as the corners of squares, so a route through a room must not cross them.
    """
    grid, walls = level.grid, bytearray(level.grid.walls)
    for post in _posts(grid):
        walls[grid.tile(post)] = WALL
    return replace(level, grid=replace(grid, walls=bytes(walls)))


def _is_in_outer_wall(level: Level, position: Position) -> bool:
    return position[0] in (0, level.grid.rows - 1) or position[1] in (0, level.grid.cols - 1)


def _posts(grid: Grid) -> list[Position]:
    return [(row, col) for row in range(0, grid.rows, 2) for col in range(0, grid.cols, 2)]


def _is_carved(level: Level) -> bool:
    """Return whether the maze is laid out on a lattice, as generated mazes are.

    Every tile with an odd row and column must be open, and every tile with an even row and column
    must be a wall, unless it is inside a room.
    """
    rows, height, width = level.rows(), level.grid.rows, level.grid.cols
    if min(height, width) < 5 or height % 2 == 0 or width % 2 == 0:
        return False
    if any("#" in row[1::2] for row in rows[1::2]):
        return False
    between = "".join(row[1 + n % 2 : -1 : 2] for n, row in enumerate(rows) if 0 < n < height - 1)
    if between.count("#") < max(len(between) * _LEAST_WALL_SHARE, _FEWEST_WALLS):
        return False
    posts = _posts(level.grid)
    missing = [(row, col) for row, col in posts if rows[row][col] != "#"]
    return len(missing) <= len(posts) * _MOST_MISSING_POSTS and all(
        0 < row < height - 1
        and 0 < col < width - 1
        and all(rows[row + down][col + right] != "#" for down, right in HEADINGS.values())
        for row, col in missing
    )
