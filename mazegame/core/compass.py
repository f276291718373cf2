"""The one compass that the game, the verdict and the proof all read."""

from collections.abc import Sequence
from functools import cached_property

from mazegame.core.grid import DIRECTIONS, Direction, Grid, Tile
from mazegame.core.kernels import compass as kernels
from mazegame.core.kernels.search import flood

_SMALL = 100_000
"""Up to this many tiles, a compass keeps its flood's order for `distances`, at 4 bytes a tile."""


class Compass:
    """Points from any tile toward the nearest of some targets."""

    def __init__(self, grid: Grid, targets: Sequence[Tile]) -> None:
        self._grid, self._targets = grid, targets
        self._is_small = len(grid.walls) <= _SMALL
        self._marks, self._order, _ = flood(
            grid.walls, grid.stride, targets, (), keep_order=self._is_small
        )

    def reaches(self, tile: Tile) -> bool:
        return kernels.reached(self._marks, tile)

    def needle(self, tile: Tile) -> Direction | None:
        """None on a target, and where there is no way to one."""
        direction = kernels.needle(self._marks, self._grid.stride, tile)
        return DIRECTIONS[direction] if direction >= 0 else None

    def route(self, tile: Tile) -> str | None:
        """The moves of a player who always follows the needle."""
        return kernels.follow(self._marks, self._grid.stride, tile) if self.reaches(tile) else None

    def slope(self, tile: Tile, step: Tile) -> int:
        """-1, 0 or 1: what stepping to an open neighbour does to the distance."""
        return kernels.slope(self._marks, tile, step)

    def wrong_turns(self, tile: Tile, most: int) -> tuple[int, list[Tile]]:
        """The cost of the cheapest wrong turn off the route from a tile, and where it steps to."""
        return kernels.wrong_turns(self._marks, self._grid.stride, tile, most)

    @cached_property
    def distances(self) -> dict[Tile, int]:
        """Steps from each tile that has a way, nearest first. Meant for small grids."""
        grid, order = self._grid, self._order
        if not self._is_small:
            _, order, _ = flood(grid.walls, grid.stride, self._targets, ())
        return kernels.distances(self._marks, order)


def with_presses(grid: Grid, start: Tile, route: str, *, every_step: bool) -> str:
    """The action string that walks a route and presses before every move, or only at forks."""
    return kernels.with_presses(grid.walls, grid.stride, start, route.encode(), every_step)
