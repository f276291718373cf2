"""The rectangle of walls and floor, and the two ways to name a place in it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, islice

Position = tuple[int, int]
"""A row and a column, counted from 0 at the top left. Users see only these."""

Tile = int
"""An index into `Grid.walls`. It is quicker than a `Position`, as a step only adds to it."""

Direction = str
"""One of N, E, S and W."""

DIRECTIONS = "NESW"
PRESS = "C"
DIRECTION_NAMES = {"N": "North", "E": "East", "S": "South", "W": "West"}
HEADINGS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}

OPEN, WALL = 0, 1
MAX_TILES = 20_000_000


def framed(rows: Iterable[bytes | bytearray], cols: int) -> bytearray:
    """Return the rows end to end inside a frame of wall, so that no step can leave the grid."""
    cells, rest = bytearray(b"\1" * (cols + 1)), iter(rows)
    while some := list(islice(rest, 4096)):  # In batches, as `join` needs 80 bytes a row.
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
        """The length of a row with its frame, which is what a step south adds to a tile."""
        return self.cols + 2

    @cached_property
    def offsets(self) -> dict[Direction, int]:
        return {name: down * self.stride + right for name, (down, right) in HEADINGS.items()}

    def __contains__(self, position: Position) -> bool:
        return 0 <= position[0] < self.rows and 0 <= position[1] < self.cols

    def is_open(self, position: Position) -> bool:
        """Return whether a position is inside the grid and is not a wall."""
        row, col = position
        is_inside = 0 <= row < self.rows and 0 <= col < self.cols
        return is_inside and not self.walls[(row + 1) * (self.cols + 2) + col + 1]

    def nearest(self, row: int, col: int) -> Position:
        """Return the position in the grid that is nearest to one that may be outside it."""
        return min(max(row, 0), self.rows - 1), min(max(col, 0), self.cols - 1)

    def tile(self, position: Position) -> Tile:
        return (position[0] + 1) * (self.cols + 2) + position[1] + 1

    def position(self, tile: Tile) -> Position:
        row, col = divmod(tile, self.cols + 2)
        return row - 1, col - 1

    def ways(self, tile: Tile) -> dict[Direction, Tile]:
        """Return the open neighbours of a tile by their direction, in the order N, E, S, W."""
        return {name: tile + by for name, by in self.offsets.items() if not self.walls[tile + by]}

    def open_tiles(self) -> Iterator[Tile]:
        return (tile for tile, wall in enumerate(self.walls) if not wall)

    def walk(self, start: Tile, route: str) -> list[Tile]:
        """Return every tile of a route such as "NNE", from `start` to its end."""
        return list(accumulate(map(self.offsets.__getitem__, route), initial=start))
