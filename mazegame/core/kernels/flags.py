"""What the kernels share: the byte of flags that a search keeps for each tile, and a few helpers.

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


def fresh_flags(walls: bytes, goals: Sequence[int]) -> bytearray:
    """Return the flags with which a search begins: walls are CLOSED, and goals are THEIRS."""
    flags = bytearray(walls)
    for goal in goals:
        flags[goal] = THEIRS
    return flags


def check_frame(flags: bytearray, stride: int, sources: Sequence[int]) -> None:
    """Raise IndexError if a search from `sources` could step outside `flags`.

    This check is what lets the searches read their flags with no bounds check. They step only from
    a source or an open tile, and by at most `stride`. So if neither lies in the first or the last
    row, no step can leave the grid.
    """
    last_row = len(flags) - stride
    is_framed = 0 < stride <= last_row and flags.find(0, 0, stride) == flags.find(0, last_row) == -1
    if not is_framed or (sources and not stride <= min(sources) <= max(sources) < last_row):
        raise IndexError("a search must start inside a frame of wall")
