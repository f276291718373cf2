"""A maze with its marks, rule and budget."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from mazegame.core.grid import Grid, Position, Tile
from mazegame.core.kinds import SYMBOLS, TERRAIN, Kind
from mazegame.core.notebook import Pictured
from mazegame.core.positions import Positions

DEFAULT_LIGHT = 5
DOOR_LETTERS = "ABCDEFGHIJ"
"""What players call the doors, in reading order."""
ROUTE_SYMBOL = "*"

Specials = tuple[tuple[Position, Kind], ...]


@dataclass(frozen=True)
class Level(Pictured):
    """`compass` and `steps` are as the author wrote them; the verdict has the budget in force."""

    grid: Grid
    start: Position
    exits: Sequence[Position] = ()
    specials: Specials = ()
    """The doors and the terrain, in reading order."""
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
    def doors(self) -> tuple[Position, ...]:
        return tuple(at for at, kind in self.specials if kind == Kind.DOOR)

    @property
    def terrain(self) -> dict[Position, str]:
        """The name of the terrain at each position that has any."""
        return {at: kind.word for at, kind in self.specials if kind in TERRAIN}

    def tiles_of(self, kind: Kind) -> list[Tile]:
        """Where a special kind is, in reading order."""
        return [self.grid.tile(at) for at, its_kind in self.specials if its_kind == kind]

    def cells(self) -> bytearray:
        """The number of each tile's kind, laid out like `Grid.walls`."""
        cells = bytearray(self.grid.walls)
        for tile in self.exit_tiles:
            cells[tile] = Kind.EXIT
        for at, kind in self.specials:
            cells[self.grid.tile(at)] = kind
        cells[self.start_tile] = Kind.START
        return cells

    def rows(self, route: Iterable[Tile] = ()) -> list[str]:
        """The grid in a level file's symbols, with a route over its plain floor."""
        grid, symbols = self.grid, self.cells().translate(SYMBOLS.encode().ljust(256))
        for tile in route:
            if symbols[tile] == ord(Kind.OPEN.symbol):
                symbols[tile] = ord(ROUTE_SYMBOL)
        text = symbols.decode()
        firsts = range(grid.tile((0, 0)), grid.tile((grid.rows, 0)), grid.stride)
        return [text[first : first + grid.cols] for first in firsts]

    def __str__(self) -> str:
        return "\n".join(self.rows())

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """For `numpy.asarray`: the number of each tile's kind."""
        import numpy  # The caller has it.

        if copy is False:
            raise ValueError("a level's array is always a copy")
        tiles = numpy.frombuffer(self.cells(), "u1").reshape(-1, self.grid.stride)
        return tiles[1:-1, 1:-1].astype(dtype or "u1")


def specials_of(kind: Kind, positions: Iterable[Position], others: Specials = ()) -> Specials:
    """Special tiles of one kind, put in order among any others."""
    return tuple(sorted([*others, *((at, kind) for at in positions)]))
