"""What every route finder is asked, and what it answers."""

from collections.abc import Sequence
from typing import NamedTuple

from mazegame.core.grid import Grid, Tile

Costs = Sequence[float]
"""The cost of entering each tile, laid out like `Grid.walls`. Walls cost infinity."""


class Question(NamedTuple):
    grid: Grid
    start: Tile
    exits: Sequence[Tile]
    costs: Costs | None = None
    limit: int | None = None
    """The most moves wanted, for a search that does not find the fewest anyway."""


class Answer(NamedTuple):
    route: str | None
    visited: Sequence[Tile]
    gave_up: bool = False
    second_search: int = 0
    """Where in `visited` a second search begins, if there was one."""
