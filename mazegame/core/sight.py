"""Line of sight, and the memory of it.

A tile is in sight when a straight line from the middle of the player's tile reaches any part of it
without crossing a wall.
"""

from array import array
from collections.abc import Sequence
from functools import cache
from math import isqrt

from mazegame.core import kernels
from mazegame.core.grid import WALL, Grid, Tile

UNSEEN, REMEMBERED, LIT = 0, 1, 2
MAX_LIGHT = 100
"""No lantern reaches further. This is past the far corner of a 160x45 screen."""


class Sight:
    def __init__(self, grid: Grid, light: int | None) -> None:
        self._grid = grid
        self.light = None if light is None else min(light, grid.rows + grid.cols, MAX_LIGHT)
        self.state = bytearray([LIT if light is None else UNSEEN]) * len(grid.walls)
        self._lit = array("i")

    def look_along(self, walk: Sequence[Tile]) -> None:
        """Look from each tile in turn. What the last one shows is lit."""
        if self.light is None or not walk:
            return
        kernels.paint(self.state, self._lit, REMEMBERED)
        for tile in set(walk[:-1]):
            kernels.paint(self.state, spans_in_sight(self._grid, tile, self.light), REMEMBERED)
        self._lit = spans_in_sight(self._grid, walk[-1], self.light)
        kernels.paint(self.state, self._lit, LIT)

    def feel(self, wall: Tile) -> None:
        self.state[wall] = max(self.state[wall], REMEMBERED)

    def known_grid(self) -> Grid:
        """The maze with every unseen tile walled up."""
        grid = self._grid
        unseen = self.state.translate(bytes([WALL]).ljust(256, b"\0"))
        walls = int.from_bytes(grid.walls) | int.from_bytes(unseen)
        return Grid(grid.rows, grid.cols, walls.to_bytes(len(grid.walls)))


def spans_in_sight(grid: Grid, eye: Tile, light: int) -> "array[int]":
    """For each stretch of a row that is in sight, its first tile and the one after its last."""
    return kernels.spans_in_sight(grid.walls, grid.stride, eye, _reaches(min(light, MAX_LIGHT)))


@cache
def _reaches(light: int) -> bytes:
    # A distance that rounds to `light` counts, which makes the pool of light round.
    return bytes(isqrt(light * light + light - depth * depth) for depth in range(light + 1))
