"""Ways to carve a maze. Cells lie on odd rows and columns, with a wall or passage between."""

from array import array
from collections.abc import Callable

from mazegame.core import kernels
from mazegame.core.grid import OPEN, WALL, Grid, Tile
from mazegame.core.interrupt import checkpoint
from mazegame.generation.rng import Rng


class CellGrid:
    """Solid rock, and the cells that may be cut from it."""

    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols = rows, cols
        self.walls = bytearray([WALL]) * ((rows + 2) * (cols + 2))
        self.tile = Grid(rows, cols, b"").tile
        self.cell_rows, self.cell_cols = (rows - 1) // 2, (cols - 1) // 2
        self.cells = [self.cell(r, c) for r in range(self.cell_rows) for c in range(self.cell_cols)]
        self.is_cell = bytearray(len(self.walls))
        for cell in self.cells:
            self.is_cell[cell] = True
        self.hops = (-2 * (cols + 2), 2, 2 * (cols + 2), -2)

    def cell(self, row: int, col: int) -> Tile:
        return self.tile((2 * row + 1, 2 * col + 1))

    def neighbours(self, cell: Tile) -> list[Tile]:
        return [cell + hop for hop in self.hops if self.is_cell[cell + hop]]

    def join(self, cell: Tile, other: Tile) -> None:
        self.walls[cell] = self.walls[(cell + other) // 2] = self.walls[other] = OPEN

    def clear(self, top: int, left: int, rows: int, cols: int) -> None:
        """Open a block of cells into one room."""
        for row in range(2 * top + 1, 2 * (top + rows)):
            first = self.tile((row, 2 * left + 1))
            self.walls[first : first + 2 * cols - 1] = bytes(2 * cols - 1)

    def grid(self) -> Grid:
        return Grid(self.rows, self.cols, bytes(self.walls))


def backtracker(maze: CellGrid, rng: Rng) -> None:
    """Long winding corridors with few forks."""
    path = [rng.pick(maze.cells)]
    while path:
        if uncut := [cell for cell in maze.neighbours(path[-1]) if maze.walls[cell]]:
            path.append(rng.pick(uncut))
            maze.join(path[-2], path[-1])
        else:
            path.pop()


def kruskal(maze: CellGrid, rng: Rng) -> None:
    """Many short dead ends, evenly spread."""
    # Flat arrays, and the smaller set under the larger, keep a large maze near linear time.
    leader, size = array("i", range(len(maze.walls))), array("i", [1]) * len(maze.walls)

    def root(cell: Tile) -> Tile:
        while leader[cell] != cell:
            cell = leader[cell]
        return cell

    between = array("i", ((a + b) // 2 for a in maze.cells for b in maze.neighbours(a) if a < b))
    rng.shuffle(between)
    stride = maze.cols + 2
    for wall in between:
        by = stride if wall // stride % 2 else 1
        small, large = root(wall - by), root(wall + by)
        if small != large:
            if size[small] > size[large]:
                small, large = large, small
            leader[small] = large
            size[large] += size[small]
            maze.join(wall - by, wall + by)


def prim(maze: CellGrid, rng: Rng) -> None:
    """Branches that radiate from one spot, with a fork at every turn."""
    first = rng.pick(maze.cells)
    edge = [(first, first)]
    while edge:
        index = rng.below(len(edge))
        edge[index], edge[-1] = edge[-1], edge[index]
        cell, other = edge.pop()
        if maze.walls[other]:
            maze.join(cell, other)
            edge += [(other, next_) for next_ in maze.neighbours(other) if maze.walls[next_]]


def wilson(maze: CellGrid, rng: Rng) -> None:
    """Every possible maze is equally likely. The random walks take n log n steps."""
    maze.walls[maze.cell(maze.cell_rows // 2, maze.cell_cols // 2)] = OPEN
    kernels.walk_to_tree(maze.walls, maze.is_cell, maze.cols + 2, maze.cells, rng.fraction)


def division(maze: CellGrid, rng: Rng) -> None:
    """Long straight walls, boxes within boxes."""
    boxes = [(0, 0, maze.cell_rows, maze.cell_cols)]
    while boxes:
        top, left, rows, cols = boxes.pop()
        if rows == 1 or cols == 1:
            maze.clear(top, left, rows, cols)
        elif rows > cols or (rows == cols and rng.below(2)):
            cut, gap = 1 + rng.below(rows - 1), left + rng.below(cols)
            maze.join(maze.cell(top + cut - 1, gap), maze.cell(top + cut, gap))
            boxes += [(top, left, cut, cols), (top + cut, left, rows - cut, cols)]
        else:
            cut, gap = 1 + rng.below(cols - 1), top + rng.below(rows)
            maze.join(maze.cell(gap, left + cut - 1), maze.cell(gap, left + cut))
            boxes += [(top, left, rows, cut), (top, left + cut, rows, cols - cut)]


CARVERS: dict[str, Callable[[CellGrid, Rng], None]] = {
    carver.__name__: carver for carver in (backtracker, kruskal, prim, wilson, division)
}


def carve(rows: int, cols: int, algorithm: str, loops: float, rooms: int, rng: Rng) -> CellGrid:
    """`loops` is the share of the walls left between cells that is then knocked through."""
    checkpoint()
    maze = CellGrid(rows, cols)
    CARVERS[algorithm](maze, rng)
    if loops:
        for cell in maze.cells:
            for other in maze.neighbours(cell):
                if cell < other and rng.fraction() < loops:
                    maze.join(cell, other)
    for _ in range(rooms):
        height = min(2 + rng.below(2), maze.cell_rows)
        width = min(2 + rng.below(3), maze.cell_cols)
        top = rng.below(maze.cell_rows - height + 1)
        maze.clear(top, rng.below(maze.cell_cols - width + 1), height, width)
    return maze
