"""Find the gaps in a maze's outer wall, and help a user to name a tile as the start or the exit."""

import re
from itertools import islice

from mazegame.core.grid import Grid, Position

_SKETCH_ROWS, _SKETCH_COLS = 41, 71
"""A sketch shows at most this many rows and columns of a large maze."""
_MOST_GAPS_NAMED = 8


def outer_tiles(grid: Grid) -> bytes:
    """Return the tiles along the edge of a grid, clockwise from the top left."""
    walls, stride, last = grid.walls, grid.stride, (grid.rows - 1, grid.cols - 1)
    first, right, end, left = map(grid.tile, ((0, 0), (0, last[1]), last, (last[0], 0)))
    there = walls[first:right] + walls[right : end + 1 : stride]
    return there + walls[end - 1 : left : -1] + walls[left:first:-stride] if all(last) else there


def gaps_in(grid: Grid, most: int) -> list[Position]:
    """Return the first tile of each gap in the outer wall, in reading order.

    It stops at `most` + 1 gaps, which is enough to show that there are too many.
    """
    outer, bottom, right = outer_tiles(grid), grid.rows - 1, grid.cols - 1

    def position(n: int) -> Position:
        if n <= right + bottom:
            return (0, n) if n <= right else (n - right, right)
        n -= right + bottom
        return (bottom, right - n) if n <= right else (bottom - n + right, 0)

    spans = [gap.span() for gap in islice(re.finditer(b"\0+", outer), most + 2)]
    if bottom and right and len(spans) > 1 and spans[0][0] == 0 and spans[-1][1] == len(outer):
        spans.pop()  # The last gap goes on round the corner, so it is part of the first.
    return sorted(min(position(first), position(end - 1)) for first, end in spans[: most + 1])


def describe_gaps(grid: Grid) -> str:
    """Return a sentence that lists the gaps in the outer wall."""
    gaps = [f"{row},{col}" for row, col in gaps_in(grid, _MOST_GAPS_NAMED)]
    if not gaps:
        return "The outer wall has no gap."
    if len(gaps) == 1:
        return f"The outer wall has a gap at {gaps[0]}."
    last = "more" if len(gaps) > _MOST_GAPS_NAMED else gaps[-1]
    return f"The outer wall has gaps at {', '.join(gaps[:-1])} and {last}."


def sketch_of(grid: Grid, around: Position = (0, 0)) -> list[str]:
    """Return a drawing of a grid with row and column numbers. A large grid is cut down to the part
    round one tile.
    """
    rows = _window(around[0], grid.rows, _SKETCH_ROWS)
    cols = _window(around[1], grid.cols, _SKETCH_COLS)
    margin = len(str(rows[-1]))
    tens = "".join(str(col).ljust(10) for col in cols if col % 10 == 0)
    rulers = [" " * (-cols[0] % 10) + tens.rstrip()] if cols[-1] > 9 else []
    rulers.append("".join(str(col % 10) for col in cols))
    lines = [" " * (margin + 1) + ruler for ruler in rulers]
    for row in rows:
        first = grid.tile((row, cols[0]))
        tiles = "".join(".#"[wall] for wall in grid.walls[first : first + len(cols)])
        lines.append(f"{row:>{margin}} {tiles}")
    if (len(rows), len(cols)) != (grid.rows, grid.cols):
        lines.append(f"(part of {grid.rows:,} rows of {grid.cols:,})")
    return lines


def _window(middle: int, size: int, most: int) -> range:
    """Return at most `most` indexes out of `size`, centred on `middle` as far as they can be."""
    first = max(min(middle - most // 2, size - most), 0)
    return range(first, min(first + most, size))
