"""What every route finder is asked, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from mazegame.core.grid import Grid, Tile
from mazegame.core.kernels.costs import route_cost


@dataclass(frozen=True)
class Costs:
    """The cost of entering each tile. `costs[tile]` gives one, and a wall's is infinite."""

    grid: Grid
    """The maze, with a wall added wherever the caller gave a cost of infinity."""
    table: Sequence[float]
    """The caller's numbers, row after row. Those for walls mean nothing."""
    lowest: float
    highest: float
    """Every open tile's cost lies between `lowest` and `highest`."""

    def __getitem__(self, tile: Tile) -> float:
        return inf if self.grid.walls[tile] else self.table[self._index(tile)]

    def of_route(self, start: Tile, route: str) -> float:
        return route_cost(self.table, self.grid.cols, self._index(start), route.encode())

    def _index(self, tile: Tile) -> int:
        row, col = self.grid.position(tile)
        return row * self.grid.cols + col


class Question(NamedTuple):
    grid: Grid
    start: Tile
    exits: Sequence[Tile]
    costs: Costs | None = None
    limit: int | None = None
    """The most steps that the caller will accept. Only the depth-first search looks at it."""


class Answer(NamedTuple):
    route: str | None
    visited: Sequence[Tile]
    """The tiles that the search explored, in order."""
    gave_up: bool = False
    second_search: int = 0
    """The index in `visited` at which a second search begins, or 0 if there was only one."""
