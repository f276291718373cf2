"""What the kernels share: the byte of flags that a search keeps for each tile, and some helpers.

A search begins with a copy of `Grid.walls`, and sets these bits in it as it goes:

    bit 0      CLOSED: the tile is a wall, or the search has finished with it
    bits 1-2   the direction of the step that reached it, in units of TURN
    bits 3-4   its distance from the source modulo 4, in units of RING. That is enough to tell a
               nearer neighbour from a further one
    bit 5      OURS: this search has reached it
    bit 6      THEIRS: it is a goal, or a search from the goal has reached it
"""

from array import array
from collections.abc import Sequence

COMPILED = not __file__.endswith(".py")

CLOSED = 1
TURN = 2
RING = 8
OURS = 32
THEIRS = 64

DARK = 8
"""The flag of a tile that the player has not seen. The beacon's floods use it in place of RING."""
FAR = 1 << 29
"""More steps than any route has."""
LETTERS = b"NESW"
"""The letter of each direction, by its number."""

_ZERO = array("i", [0])


def int_array(length: int) -> "array[int]":
    """Return an array of zeros that compiled code can index as C integers."""
    return _ZERO * length


def fresh_flags(
    walls: bytes, stride: int, sources: Sequence[int], goals: Sequence[int]
) -> bytearray:
    """Return the flags with which a search begins: walls are CLOSED, and goals are THEIRS.

    Raises IndexError if the search could step outside the grid, which is what lets the searches
    read their flags with no bounds check. They step only from a source or an open tile, and by at
    most `stride`. So it is enough that neither lies in the first row or the last.
    """
    flags = bytearray(walls)
    last_row = len(flags) - stride
    is_safe = 0 < stride <= last_row
    for col in range(stride if is_safe else 0):
        is_safe &= flags[col] & flags[last_row + col] & 1 != 0
    for source in sources:
        is_safe &= stride <= source < last_row
    if not is_safe:
        raise IndexError("a search must start inside a frame of wall")
    for goal in goals:
        flags[goal] = THEIRS
    return flags


def box_around(tiles: Sequence[int], stride: int) -> tuple[int, int, int, int]:
    """Return the top, left, bottom and right of the smallest box that holds some tiles."""
    top, left, bottom, right = FAR, stride, 0, 0
    for tile in tiles:
        row, col = tile // stride, tile % stride
        top, left, bottom, right = min(top, row), min(left, col), max(bottom, row), max(right, col)
    return top, left, bottom, right
