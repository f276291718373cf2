"""Works out which tiles the player can see, and remembers those seen before.

A tile is in sight when a straight line from the middle of the player's tile reaches any part of it
without crossing a wall.
"""

from array import array
from collections.abc import Sequence
from functools import cache
from math import isqrt

from mazegame.core.grid import WALL, Grid, Tile
from mazegame.core.kernels import sight as kernels

UNSEEN, REMEMBERED, LIT = 0, 1, 2
MAX_LIGHT = 100
"""No lantern reaches more tiles than this, which is enough to fill a 160x45 screen."""


class Sight:
    """What one player has seen of a grid. A `light` of None shows the whole grid."""

    def __init__(self, grid: Grid, light: int | None) -> None:
        self._grid = grid
        self.light = None if light is None else min(light, grid.rows + grid.cols, MAX_LIGHT)
        self.state = bytearray([LIT if light is None else UNSEEN]) * len(grid.walls)
        """Each tile is UNSEEN, REMEMBERED from earlier, or LIT now."""
        self._lit = array("i")

    def look_along(self, walk: Sequence[Tile]) -> None:
        """Remember what can be seen from each tile of a walk, and light what the last one shows."""
        if self.light is None or not walk:
            return
        kernels.paint(self.state, self._lit, REMEMBERED)
        for tile in set(walk[:-1]):
            kernels.paint(self.state, spans_in_sight(self._grid, tile, self.light), REMEMBERED)
        self._lit = spans_in_sight(self._grid, walk[-1], self.light)
        kernels.paint(self.state, self._lit, LIT)

    def feel(self, tile: Tile) -> None:
        """Make one tile known without lighting it, as when the player bumps into a wall."""
        self.state[tile] = max(self.state[tile], REMEMBERED)

    def known_grid(self) -> Grid:
        """Return a copy of the grid in which every unseen tile is a wall."""
        grid = self._grid
        unseen = self.state.translate(bytes([WALL]).ljust(256, b"\0"))
        walls = int.from_bytes(grid.walls) | int.from_bytes(unseen)
        return Grid(grid.rows, grid.cols, walls.to_bytes(len(grid.walls)))


def spans_in_sight(grid: Grid, eye: Tile, light: int) -> "array[int]":
    """Return the stretches of rows that can be seen from `eye`, as first, stop, first, stop..."""
    return kernels.spans_in_sight(grid.walls, grid.stride, eye, _reaches(min(light, MAX_LIGHT)))


@cache
def _reaches(light: int) -> bytes:
    """Return how many columns the light reaches to each side, for each row away from the eye."""
    # A tile is in reach if its distance rounds to `light` or less, which gives a rounder pool.
    return bytes(isqrt(light * light + light - depth * depth) for depth in range(light + 1))
