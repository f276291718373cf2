"""A level: a maze with its start, exits, rule and limits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from mazegame.core.grid import Grid, Position, Tile
from mazegame.core.kinds import SYMBOLS, TERRAIN, Kind
from mazegame.core.notebook import Pictured
from mazegame.core.positions import Positions

DEFAULT_LIGHT = 5
DOOR_LETTERS = "ABCDEFGHIJ"
"""The letters that name the doors, which take them row by row from the top left."""
ROUTE_SYMBOL = "*"

Specials = tuple[tuple[Position, Kind], ...]


@dataclass(frozen=True)
class Level(Pictured):
    """A maze with its start, exits, rule and limits. It never changes.

    `compass` and `steps` are as the author wrote them, and are None if left out. The limits that
    apply in play are in the level's `Verdict`.
    """

    grid: Grid
    start: Position
    exits: Sequence[Position] = ()
    specials: Specials = ()
    """The position and kind of each door and each tile of terrain, sorted by position."""
    rule: str = "step"
    compass: int | None = None
    steps: int | None = None
    light: int | None = DEFAULT_LIGHT
    """How many tiles away the player can see. None lights the whole map."""
    title: str = ""
    author: str = ""
    note: str = ""
    hint: str = ""
    """The author's hint, which is shown only to a player who asks for one."""

    def __post_init__(self) -> None:
        """Raise ValueError for a level that `dataclasses.replace` has made impossible."""
        self._check_open("start", self.start)
        if type(self.exits) is not Positions:  # Those are read from the grid, and may be millions.
            for position in self.exits:
                self._check_open("exit", position)
        for position, kind in self.specials:
            self._check_open(kind.word, position)
        for limit in self.compass, self.steps, self.light:
            if not (limit is None or (hasattr(limit, "__index__") and limit >= 0)):
                raise ValueError(f"A limit must be a whole number from 0, or None, not {limit!r}.")

    def _check_open(self, name: str, position: Position) -> None:
        try:
            if type(position) is tuple and self.grid.is_open(position):
                return
        except (TypeError, ValueError):
            pass
        last = self.grid.rows - 1, self.grid.cols - 1
        cure = f"Give a (row, col) from (0, 0) to {last} that is not a wall."
        raise ValueError(f"The {name} {position!r} is not an open tile. {cure}")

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
        """Return the doors, or the tiles of one kind of terrain, row by row."""
        return [self.grid.tile(at) for at, its_kind in self.specials if its_kind == kind]

    def cells(self) -> bytearray:
        """Return the number of each tile's `Kind`, laid out like `Grid.walls`."""
        cells = bytearray(self.grid.walls)
        for tile in self.exit_tiles:
            cells[tile] = Kind.EXIT
        for at, kind in self.specials:
            cells[self.grid.tile(at)] = kind
        cells[self.start_tile] = Kind.START
        return cells

    def rows(self, route: Iterable[Tile] = ()) -> list[str]:
        """Return the maze in a level file's symbols, with `*` where `route` crosses plain floor."""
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
        """Return the number of each tile's `Kind` as an array. `numpy.asarray` calls this."""
        import numpy  # The caller has it.

        if copy is False:
            raise ValueError("a level's array is always a copy")
        tiles = numpy.frombuffer(self.cells(), "u1").reshape(-1, self.grid.stride)
        return tiles[1:-1, 1:-1].astype(dtype or "u1")


def specials_of(kind: Kind, positions: Iterable[Position], others: Specials = ()) -> Specials:
    """Return a value for `Level.specials`: `others`, plus a tile of `kind` at each position."""
    return tuple(sorted([*others, *((at, kind) for at in positions)]))
