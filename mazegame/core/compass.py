"""The compass. The game and the solvers all use this one, so they cannot disagree."""

from collections.abc import Sequence
from functools import cached_property

from mazegame.core.grid import DIRECTIONS, Direction, Grid, Tile
from mazegame.core.kernels import compass as kernels
from mazegame.core.kernels.search import flood

_SMALL_GRID = 100_000
"""On a grid of up to this many tiles, a compass keeps the order of its flood for `distances`.

That takes 4 bytes a tile, so on a larger grid it floods again if `distances` is ever used.
"""


class Compass:
    """Points from any tile toward the nearest of some targets."""

    def __init__(self, grid: Grid, targets: Sequence[Tile]) -> None:
        self._grid, self._targets = grid, targets
        self._is_small = len(grid.walls) <= _SMALL_GRID
        self._flags, self._order, _ = flood(
            grid.walls, grid.stride, targets, (), keep_order=self._is_small
        )

    def reaches(self, tile: Tile) -> bool:
        return kernels.reached(self._flags, tile)

    def needle(self, tile: Tile) -> Direction | None:
        """Return the way that the compass points, or None on a target or with no route to one."""
        direction = kernels.needle(self._flags, self._grid.stride, tile)
        return DIRECTIONS[direction] if direction >= 0 else None

    def route(self, tile: Tile) -> str | None:
        """Return the steps that follow the compass to a target, or None if there is no route."""
        return kernels.follow(self._flags, self._grid.stride, tile) if self.reaches(tile) else None

    def slope(self, tile: Tile, step: Tile) -> int:
        """Return -1, 0 or 1: how a step to the open neighbour `step` changes the distance."""
        return kernels.slope(self._flags, tile, step)

    def wrong_turns(self, tile: Tile, most: int) -> tuple[int, list[Tile]]:
        """Find the least harmful wrong turns off the route from `tile`.

        Returns how many extra steps one causes, and the tiles that up to `most` of them step onto.
        """
        return kernels.wrong_turns(self._flags, self._grid.stride, tile, most)

    @cached_property
    def distances(self) -> dict[Tile, int]:
        """The steps to a target from each tile that has a route, with the nearest tiles first."""
        grid, order = self._grid, self._order
        if not self._is_small:
            _, order, _ = flood(grid.walls, grid.stride, self._targets, ())
        return kernels.distances(self._flags, order)


def with_presses(grid: Grid, start: Tile, route: str, *, every_step: bool) -> str:
    """Return a route's letters with a C for a press before every step, or only at each fork."""
    return kernels.with_presses(grid.walls, grid.stride, start, route.encode(), every_step)
