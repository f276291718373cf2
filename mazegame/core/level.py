"""A maze with its marks, rule and budget."""

from dataclasses import dataclass
from typing import Literal

from mazegame.core.grid import Grid, Position, Tile

Rule = Literal["step", "fork", "doors"]
RULES: tuple[Rule, ...] = ("step", "fork", "doors")

DEFAULT_LIGHT = 5
MIN_DOORS, MAX_DOORS = 2, 10
MAX_DOORS_TILES = 5_000


@dataclass(frozen=True)
class Level:
    """`compass` and `steps` are as the author wrote them; the verdict has the budget in force."""

    grid: Grid
    start: Position
    exits: tuple[Position, ...] = ()
    doors: tuple[Position, ...] = ()
    rule: Rule = "step"
    compass: int | None = None
    steps: int | None = None
    light: int | None = DEFAULT_LIGHT
    """How far the player sees; None lights the whole map."""
    title: str = ""
    author: str = ""
    note: str = ""

    @property
    def start_tile(self) -> Tile:
        return self.grid.tile(self.start)

    @property
    def exit_tiles(self) -> list[Tile]:
        return [self.grid.tile(position) for position in self.exits]

    @property
    def door_tiles(self) -> list[Tile]:
        return [self.grid.tile(position) for position in self.doors]
