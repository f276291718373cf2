"""Makes a random maze by carving passages out of solid wall.

The *cells* are the tiles whose row and column are both odd. Between two neighbouring cells lies one
tile, which is a wall until it is opened as a passage. Each of the five textbook algorithms opens
just enough passages to give exactly one route between any two cells. `carve` then adds loops and
rooms. The inner loops of the algorithms are compiled, and are in `core.kernels`.
"""

from array import array
from collections.abc import Callable, Iterator
from itertools import compress, count

from mazegame.core.grid import OPEN, WALL, Grid, Tile
from mazegame.core.interrupt import checkpoint
from mazegame.core.kernels import carving as kernels
from mazegame.rules.generation.rng import Rng


class CellGrid:
    """A maze that is being carved. It begins as solid wall."""

    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols = rows, cols
        self.stride = stride = cols + 2
        self.walls = bytearray([WALL]) * ((rows + 2) * stride)
        self.tile = Grid(rows, cols, b"").tile
        self.cell_rows, self.cell_cols = (rows - 1) // 2, (cols - 1) // 2
        two_rows = (bytes(2) + b"\1\0" * self.cell_cols).ljust(2 * stride, b"\0")
        self.is_cell = bytearray(2 * stride) + two_rows * self.cell_rows
        self.is_cell += bytes(len(self.walls) - len(self.is_cell))
        self.cells = array("i", compress(count(), self.is_cell))
        self.hops = (-2 * stride, 2, 2 * stride, -2)

    def cell(self, row: int, col: int) -> Tile:
        """Return the tile of a cell, whose `row` and `col` count cells and not tiles."""
        return self.tile((2 * row + 1, 2 * col + 1))

    def neighbours(self, cell: Tile) -> list[Tile]:
        return [cell + hop for hop in self.hops if self.is_cell[cell + hop]]

    def gaps(self) -> Iterator[Tile]:
        """Yield every tile that lies between two cells: east of each cell, and then south of it."""
        is_cell, stride = self.is_cell, self.stride
        for cell in self.cells:
            if is_cell[cell + 2]:
                yield cell + 1
            if is_cell[cell + 2 * stride]:
                yield cell + stride

    def join(self, cell: Tile, other: Tile) -> None:
        """Open two neighbouring cells and the passage between them."""
        self.walls[cell] = self.walls[(cell + other) // 2] = self.walls[other] = OPEN

    def clear(self, top: int, left: int, rows: int, cols: int) -> None:
        """Open a block of cells into one room."""
        for row in range(2 * top + 1, 2 * (top + rows)):
            first = self.tile((row, 2 * left + 1))
            self.walls[first : first + 2 * cols - 1] = bytes(2 * cols - 1)

    def grid(self) -> Grid:
        return Grid(self.rows, self.cols, bytes(self.walls))


def backtracker(maze: CellGrid, rng: Rng) -> None:
    """Carve by depth-first search, which gives long winding corridors with few forks."""
    kernels.backtrack(maze.walls, maze.is_cell, maze.stride, rng.pick(maze.cells), rng.fraction)


def kruskal(maze: CellGrid, rng: Rng) -> None:
    """Carve by joining separate areas in random order, which gives many short dead ends."""
    kernels.kruskal(maze.walls, array("i", maze.gaps()), maze.stride, rng.fraction)


def prim(maze: CellGrid, rng: Rng) -> None:
    """Carve by growing outward from one cell, which gives many forks and radiating branches."""
    kernels.prim(maze.walls, maze.is_cell, maze.stride, rng.pick(maze.cells), rng.fraction)


def wilson(maze: CellGrid, rng: Rng) -> None:
    """Carve by random walks with their loops erased, which makes every maze equally likely."""
    maze.walls[maze.cell(maze.cell_rows // 2, maze.cell_cols // 2)] = OPEN
    kernels.wilson(maze.walls, maze.is_cell, maze.stride, maze.cells, rng.fraction)


def division(maze: CellGrid, rng: Rng) -> None:
    """Carve by dividing the area in two again and again, which gives long straight walls."""
    corner = maze.cell(0, 0)
    kernels.divide(maze.walls, maze.stride, corner, maze.cell_rows, maze.cell_cols, rng.fraction)


CARVERS: dict[str, Callable[[CellGrid, Rng], None]] = {
    carver.__name__: carver for carver in (backtracker, kruskal, prim, wilson, division)
}


def carve(rows: int, cols: int, algorithm: str, loops: float, rooms: int, rng: Rng) -> CellGrid:
    """Return a new maze.

    When the algorithm has finished, each wall between two cells is opened with the chance `loops`.
    Then `rooms` small rooms are cleared in random places.
    """
    checkpoint()
    maze = CellGrid(rows, cols)
    CARVERS[algorithm](maze, rng)
    if loops:
        for gap in maze.gaps():
            if rng.fraction() < loops:
                maze.walls[gap] = OPEN
    for _ in range(rooms):
        height = min(2 + rng.below(2), maze.cell_rows)
        width = min(2 + rng.below(3), maze.cell_cols)
        top = rng.below(maze.cell_rows - height + 1)
        maze.clear(top, rng.below(maze.cell_cols - width + 1), height, width)
    return maze
