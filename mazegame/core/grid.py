"""The rectangle of walls and floor."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, islice

Position = tuple[int, int]
"""(row, col), from 0 at the top left."""

Tile = int
"""An index into `Grid.walls`."""

Direction = str
"""One of N, E, S and W."""

DIRECTIONS = "NESW"
PRESS = "C"
DIRECTION_NAMES = {"N": "North", "E": "East", "S": "South", "W": "West"}
HEADINGS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}

OPEN, WALL = 0, 1
MAX_TILES = 20_000_000


def framed(rows: Iterable[bytes | bytearray], cols: int) -> bytearray:
    """Lay rows end to end inside a frame of wall, so that no step needs an edge test."""
    cells, rest = bytearray(b"\1" * (cols + 1)), iter(rows)
    while some := list(islice(rest, 4096)):  # Joining takes 80 bytes a row.
        cells += b"\1\1"
        cells += b"\1\1".join(some)
    cells += b"\1" * (cols + 3)
    return cells


@dataclass(frozen=True)
class Grid:
    rows: int
    cols: int
    walls: bytes = field(repr=False)
    """OPEN or WALL for each tile, laid out by `framed`."""

    @property
    def stride(self) -> int:
        return self.cols + 2

    @cached_property
    def offsets(self) -> dict[Direction, int]:
        return {name: down * self.stride + right for name, (down, right) in HEADINGS.items()}

    def __contains__(self, position: Position) -> bool:
        return 0 <= position[0] < self.rows and 0 <= position[1] < self.cols

    def nearest(self, row: int, col: int) -> Position:
        """The position inside the grid that is nearest to any other."""
        return min(max(row, 0), self.rows - 1), min(max(col, 0), self.cols - 1)

    def tile(self, position: Position) -> Tile:
        return (position[0] + 1) * (self.cols + 2) + position[1] + 1

    def position(self, tile: Tile) -> Position:
        row, col = divmod(tile, self.cols + 2)
        return row - 1, col - 1

    def ways(self, tile: Tile) -> dict[Direction, Tile]:
        """The open neighbours of a tile, in compass order."""
        return {name: tile + by for name, by in self.offsets.items() if not self.walls[tile + by]}

    def open_tiles(self) -> Iterator[Tile]:
        return (tile for tile, wall in enumerate(self.walls) if not wall)

    def walk(self, start: Tile, route: str) -> list[Tile]:
        """Every tile of a route, from the start to its end."""
        return list(accumulate(map(self.offsets.__getitem__, route), initial=start))
