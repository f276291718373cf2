"""Builds levels that need many presses, which doors scattered at random seldom do.

The shape is a comb, bent at random. A spine leads to a door, and so does each tooth. All those
doors are equally far from the start, so none can be left for later and each fork takes a press.
Short teeth near the start, the *decoys*, tempt the hasty player into pressing too early.

Lengths are counted in the carver's cells, which are two tiles apart.
"""

from itertools import pairwise

from mazegame.core.grid import WALL, Tile
from mazegame.rules.generation.carving import CellGrid
from mazegame.rules.generation.rng import Rng

_TRIES_PER_MAZE = 12
"""How many random comb shapes are tried in one maze before that maze is given up."""


def cut_comb(
    maze: CellGrid, doors: int, presses: int, decoys: int, rng: Rng, *, deep: bool
) -> list[Tile] | None:
    """Cut a comb-shaped set of corridors into a maze. Return its start and doors, or None."""
    for _ in range(_TRIES_PER_MAZE):
        if paths := _lay_out(maze, *_pick_lengths(presses, decoys, rng, deep), rng):
            _cut(maze, paths)
            places = [paths[0][0], *(path[-1] for path in paths)]
            # Any more doors go on the way to others, where they are ruled out for free.
            on_the_way = [cell for path in paths for cell in path[1:-1]]
            rng.shuffle(on_the_way)
            places += on_the_way
            return places[: doors + 1] if len(places) > doors else None
    return None


def _pick_lengths(presses: int, decoys: int, rng: Rng, deep: bool) -> tuple[int, dict[int, int]]:
    """Return the length of a comb's main corridor, and of each side corridor by where it forks."""
    tip = (2 if deep else 1) + rng.below(3 * decoys)
    forks = [0]
    for _ in range(presses - 1):
        # A deep level allows a detour, so one press could serve two forks side by side. Part them.
        forks.append(forks[-1] + (2 if deep or rng.below(4) == 0 else 1))
    # Put the first real fork so far on that there is no time to go back to a door by the start.
    first = decoys + 1 + (forks[-1] + tip if deep else rng.below(2))
    spine = first + forks[-1] + tip
    teeth = {first + fork: spine - first - fork for fork in forks}
    return spine, dict.fromkeys(range(1, decoys + 1), 1) | teeth


def _lay_out(
    maze: CellGrid, spine_length: int, lengths: dict[int, int], rng: Rng
) -> list[list[Tile]] | None:
    """Return random paths that do not cross: a comb's main corridor, and then each side corridor.

    The result is None if they run out of room.
    """
    spine = [rng.pick(maze.cells)]
    taken, teeth = {*spine}, []

    def free(cell: Tile) -> list[Tile]:
        return [other for other in maze.neighbours(cell) if other not in taken]

    def grow(path: list[Tile], cells: int) -> bool:
        """Lengthen a path at random, backing out of dead ends. Return whether there was room."""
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

    # Work from the far end back to the start, so that the longest corridors have the most room.
    for place in reversed(range(spine_length)):
        if not grow(spine, 1):
            return None
        if place in lengths:
            teeth.append([spine[-1]])
            if not grow(teeth[-1], lengths[place]):
                return None
    return [spine[::-1], *teeth]


def _cut(maze: CellGrid, paths: list[list[Tile]]) -> None:
    """Carve the paths into the maze, and wall up every passage that would be a short cut."""
    walls, stride = maze.walls, maze.cols + 2
    queue = [cell for path in paths for cell in path]
    # For each cell of the maze, the cell of the comb from which it is reached.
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
                # In a room the tiles on both sides of the gap are open, so wall those up too.
                walls[gap] = walls[gap - across] = walls[gap + across] = WALL
    for path in paths:
        for cell, other in pairwise(path):
            maze.join(cell, other)
