"""Levels built to need many presses, which scattered doors seldom do.

The shape is a comb, bent at random. A spine leads to a door, and so does each tooth. All those
doors are equally far from the start, so none can be left for later and each fork takes a press.
Short teeth near the start draw presses from the hasty player.
"""

from itertools import pairwise

from mazegame.core.grid import WALL, Tile
from mazegame.rules.generation.carving import CellGrid
from mazegame.rules.generation.rng import Rng

_TRIES_A_MAZE = 12


def cut_comb(
    maze: CellGrid, doors: int, presses: int, decoys: int, rng: Rng, *, deep: bool
) -> list[Tile] | None:
    """Cut a comb into a carved maze. Returns the start and the doors, or None if it did not fit."""
    for _ in range(_TRIES_A_MAZE):
        if paths := _lay_out(maze, *_measure(presses, decoys, rng, deep), rng):
            _cut(maze, paths)
            marks = [paths[0][0], *(path[-1] for path in paths)]
            # Doors on the way to other doors are free to try, so they change nothing.
            on_the_way = [cell for path in paths for cell in path[1:-1]]
            rng.shuffle(on_the_way)
            marks += on_the_way
            return marks[: doors + 1] if len(marks) > doors else None
    return None


def _measure(presses: int, decoys: int, rng: Rng, deep: bool) -> tuple[int, dict[int, int]]:
    """In cells: the length of the spine, and that of each tooth by its place on the spine."""
    tip = (2 if deep else 1) + rng.below(3 * decoys)
    forks = [0]
    for _ in range(presses - 1):
        # A deep level's budget would let one press serve two forks that were side by side.
        forks.append(forks[-1] + (2 if deep or rng.below(4) == 0 else 1))
    # From far enough on, there is no time to come back for a decoy: it must be tried first.
    first = decoys + 1 + (forks[-1] + tip if deep else rng.below(2))
    spine = first + forks[-1] + tip
    teeth = {first + fork: spine - first - fork for fork in forks}
    return spine, dict.fromkeys(range(1, decoys + 1), 1) | teeth


def _lay_out(
    maze: CellGrid, spine_length: int, lengths: dict[int, int], rng: Rng
) -> list[list[Tile]] | None:
    """Paths that do not cross: the spine, then each tooth from its fork."""
    spine = [rng.pick(maze.cells)]
    taken, teeth = {*spine}, []

    def free(cell: Tile) -> list[Tile]:
        return [other for other in maze.neighbours(cell) if other not in taken]

    def grow(path: list[Tile], cells: int) -> bool:
        """A random walk that backs out of dead ends."""
        least, goal, dead = len(path), len(path) + cells, set[Tile]()
        while len(path) < goal:
            if ways := [cell for cell in free(path[-1]) if cell not in dead]:
                path.append(rng.pick(ways))
                taken.add(path[-1])
            elif len(path) > least:
                dead.add(path[-1])
                taken.remove(path.pop())
            else:
                return False
        return True

    # From the tip back, so that the long teeth and the lead-in grow away from the crowd.
    for place in reversed(range(spine_length)):
        if not grow(spine, 1):
            return None
        if place in lengths:
            teeth.append([spine[-1]])
            if not grow(teeth[-1], lengths[place]):
                return None
    return [spine[::-1], *teeth]


def _cut(maze: CellGrid, paths: list[list[Tile]]) -> None:
    """Open the paths, and keep as much of the maze as gives no other way between their cells."""
    walls, stride = maze.walls, maze.cols + 2
    queue = [cell for path in paths for cell in path]
    hangs_from = {cell: cell for cell in queue}
    for cell in queue:
        for other in maze.neighbours(cell):
            gap = (cell + other) // 2
            if walls[gap]:
                continue
            if other not in hangs_from:
                hangs_from[other] = hangs_from[cell]
                queue.append(other)
            elif hangs_from[other] != hangs_from[cell]:
                across = stride if abs(cell - other) == 2 else 1
                # In a room, the posts on both sides are open too.
                walls[gap] = walls[gap - across] = walls[gap + across] = WALL
    for path in paths:
        for cell, other in pairwise(path):
            maze.join(cell, other)
