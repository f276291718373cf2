"""Five classic ways to carve a maze that has exactly one route between any two places.

`walls` begins as solid wall. A *cell* is a tile at an odd row and an odd column, and every cell
ends up open. A *gap* is the tile between two neighbouring cells, and opening it joins them. So the
next cell in any direction is two offsets away.

`chance` returns a random number from 0 up to 1. Players share seeds, and a seed must always give
the same maze, so never change how often `chance` is called or the order of the choices.
"""

from array import array
from collections.abc import Callable

from mazegame.core.interrupt import checkpoint
from mazegame.core.kernels.flags import int_array

Chance = Callable[[], float]


def _random_below(limit: int, chance: Chance) -> int:
    """Return a random whole number from 0 to `limit - 1`."""
    fraction = chance()
    if fraction < 1e-5:  # Call into Python now and then, as compiled code cannot hear Ctrl+C.
        checkpoint()
    return int(fraction * limit)


def backtrack(walls: bytearray, is_cell: bytearray, stride: int, cell: int, chance: Chance) -> None:
    """Carve depth first: go on to a random unopened cell, or step back if there is none nearby."""
    offsets = (-stride, 1, stride, -1)
    path, choices = [cell], [0, 0, 0, 0]
    while path:
        walls[cell] = count = 0
        for offset in offsets:
            if is_cell[cell + 2 * offset] and walls[cell + 2 * offset]:
                choices[count] = offset
                count += 1
        if count:
            offset = choices[_random_below(count, chance)]
            walls[cell + offset] = 0
            path.append(cell)
            cell += 2 * offset
        else:
            cell = path.pop()


def kruskal(walls: bytearray, gaps: "array[int]", stride: int, chance: Chance) -> None:
    """In random order, open each gap whose two cells are not yet joined."""
    for last in range(len(gaps) - 1, 0, -1):
        other = _random_below(last + 1, chance)
        gaps[last], gaps[other] = gaps[other], gaps[last]
    # Joined cells form a union-find tree. A root has no parent, so its entry holds the number of
    # the other cells in its tree, negated.
    parent = int_array(len(walls))
    for index in range(len(gaps)):
        gap = gaps[index]
        across = stride if gap // stride % 2 else 1
        small, large = gap - across, gap + across
        while parent[small] > 0:
            small = parent[small]
        while parent[large] > 0:
            large = parent[large]
        if small != large:
            if parent[small] < parent[large]:
                small, large = large, small
            parent[large] += parent[small] - 1
            parent[small] = large
            walls[gap - across] = walls[gap] = walls[gap + across] = 0


def prim(walls: bytearray, is_cell: bytearray, stride: int, cell: int, chance: Chance) -> None:
    """Start at one cell, and keep opening a random cell beside the open part."""
    offsets = (-stride, 1, stride, -1)
    edge = [(cell, cell)]
    while edge:
        index = _random_below(len(edge), chance)
        gap, cell = edge[index]
        edge[index] = edge[len(edge) - 1]
        edge.pop()
        if walls[cell]:
            walls[gap] = walls[cell] = 0
            for offset in offsets:
                if is_cell[cell + 2 * offset] and walls[cell + 2 * offset]:
                    edge.append((cell + offset, cell + 2 * offset))


def wilson(
    walls: bytearray, is_cell: bytearray, stride: int, cells: "array[int]", chance: Chance
) -> None:
    """From each cell, wander at random to an open cell, and open that route."""
    offsets = (-stride, 1, stride, -1)
    last_direction = bytearray(len(walls))
    for index in range(len(cells)):
        # Remembering only the last direction taken from each cell erases the wanderer's loops.
        cell = cells[index]
        while walls[cell]:
            way = _random_below(4, chance)
            if is_cell[cell + 2 * offsets[way]]:
                last_direction[cell] = way
                cell += 2 * offsets[way]
        cell = cells[index]
        while walls[cell]:
            offset = offsets[last_direction[cell]]
            walls[cell] = walls[cell + offset] = 0
            cell += 2 * offset


def divide(
    walls: bytearray, stride: int, corner: int, rows: int, cols: int, chance: Chance
) -> None:
    """Split a box of cells in two, leave one gap open between the parts, and split those likewise.

    A box that is one cell wide becomes a corridor. `corner` is the box's top left cell.
    """
    boxes = [(corner, rows, cols)]
    while boxes:
        corner, rows, cols = boxes.pop()
        if rows == 1 or cols == 1:
            along = 1 if rows == 1 else stride
            for place in range(2 * rows * cols - 1):
                walls[corner + place * along] = 0
        elif rows > cols or (rows == cols and _random_below(2, chance)):
            cut = 1 + _random_below(rows - 1, chance)
            below = corner + 2 * cut * stride
            walls[below - stride + 2 * _random_below(cols, chance)] = 0
            boxes += [(corner, cut, cols), (below, rows - cut, cols)]
        else:
            cut = 1 + _random_below(cols - 1, chance)
            beside = corner + 2 * cut
            walls[beside - 1 + 2 * _random_below(rows, chance) * stride] = 0
            boxes += [(corner, rows, cut), (beside, rows, cols - cut)]
