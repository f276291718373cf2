"""A maze with its marks, rule and budget."""

from dataclasses import dataclass

from mazegame.core.grid import Grid, Position, Tile

DEFAULT_LIGHT = 5
DOOR_LETTERS = "ABCDEFGHIJ"
"""What players call the doors, in reading order."""


@dataclass(frozen=True)
class Level:
    """`compass` and `steps` are as the author wrote them; the verdict has the budget in force."""

    grid: Grid
    start: Position
    exits: tuple[Position, ...] = ()
    doors: tuple[Position, ...] = ()
    rule: str = "step"
    compass: int | None = None
    steps: int | None = None
    light: int | None = DEFAULT_LIGHT
    """How far the player sees; None lights the whole map."""
    title: str = ""
    author: str = ""
    note: str = ""
    hint: str = ""
    """What the author tells only a player who asks."""

    @property
    def start_tile(self) -> Tile:
        return self.grid.tile(self.start)

    @property
    def exit_tiles(self) -> list[Tile]:
        return [self.grid.tile(position) for position in self.exits]

    @property
    def door_tiles(self) -> list[Tile]:
        return [self.grid.tile(position) for position in self.doors]
