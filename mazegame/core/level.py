"""A maze with its marks, rule and budget."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mazegame.core.grid import Grid, Position, Tile
from mazegame.core.positions import Positions

DEFAULT_LIGHT = 5
DOOR_LETTERS = "ABCDEFGHIJ"
"""What players call the doors, in reading order."""


@dataclass(frozen=True)
class Level:
    """`compass` and `steps` are as the author wrote them; the verdict has the budget in force."""

    grid: Grid
    start: Position
    exits: Sequence[Position] = ()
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
    def exit_tiles(self) -> Sequence[Tile]:
        if isinstance(self.exits, Positions) and self.exits.stride == self.grid.stride:
            return self.exits.tiles
        return [self.grid.tile(position) for position in self.exits]

    @property
    def door_tiles(self) -> list[Tile]:
        return [self.grid.tile(position) for position in self.doors]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """For `numpy.asarray`: 0 floor, 1 wall, 2 start, 3 exit, 4 door."""
        import numpy  # The caller has it.

        if copy is False:
            raise ValueError("a level's array is always a copy")
        tiles = numpy.frombuffer(self.grid.walls, "u1").astype(dtype or "u1")
        tiles[self.door_tiles], tiles[self.exit_tiles], tiles[self.start_tile] = 4, 3, 2
        return tiles.reshape(-1, self.grid.stride)[1:-1, 1:-1].copy()

    def _repr_svg_(self) -> str:
        """How a notebook shows it."""
        from mazegame.formats.writers.files import encoded

        return encoded(self, "svg").decode()
