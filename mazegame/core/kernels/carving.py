"""Carving. Released seeds depend on every call of `chance`, and on the order of the choices."""

from array import array
from collections.abc import Callable

from mazegame.core.interrupt import checkpoint
from mazegame.core.kernels.flags import int_array

Chance = Callable[[], float]


def _below(limit: int, chance: Chance) -> int:
    fraction = chance()
    if fraction < 1e-5:  # Now and then, since only Python code hears Ctrl+C.
        checkpoint()
    return int(fraction * limit)


def backtrack(walls: bytearray, is_cell: bytearray, stride: int, cell: int, chance: Chance) -> None:
    """Cut on into the rock at random, and go back along the path when there is none beside."""
    offsets = (-stride, 1, stride, -1)
    path, uncut = [cell], [0, 0, 0, 0]
    while path:
        walls[cell] = count = 0
        for offset in offsets:
            if is_cell[cell + 2 * offset] and walls[cell + 2 * offset]:
                uncut[count] = offset
                count += 1
        if count:
            offset = uncut[_below(count, chance)]
            walls[cell + offset] = 0
            path.append(cell)
            cell += 2 * offset
        else:
            cell = path.pop()


def join_sets(walls: bytearray, gaps: "array[int]", stride: int, chance: Chance) -> None:
    """Kruskal's carving: in random order, open each gap whose two cells are not yet joined."""
    for last in range(len(gaps) - 1, 0, -1):
        other = _below(last + 1, chance)
        gaps[last], gaps[other] = gaps[other], gaps[last]
    # For each cell, another of its set; or for the set's root, 0 less the number of the others.
    above = int_array(len(walls))
    for index in range(len(gaps)):
        gap = gaps[index]
        across = stride if gap // stride % 2 else 1
        small, large = gap - across, gap + across
        while above[small] > 0:
            small = above[small]
        while above[large] > 0:
            large = above[large]
        if small != large:
            if above[small] < above[large]:
                small, large = large, small
            above[large] += above[small] - 1
            above[small] = large
            walls[gap - across] = walls[gap] = walls[gap + across] = 0


def branch_out(
    walls: bytearray, is_cell: bytearray, stride: int, cell: int, chance: Chance
) -> None:
    """Prim's carving: cut into the rock anywhere along the edge of what is open."""
    offsets = (-stride, 1, stride, -1)
    edge = [(cell, cell)]
    while edge:
        index = _below(len(edge), chance)
        gap, cell = edge[index]
        edge[index] = edge[len(edge) - 1]
        edge.pop()
        if walls[cell]:
            walls[gap] = walls[cell] = 0
            for offset in offsets:
                if is_cell[cell + 2 * offset] and walls[cell + 2 * offset]:
                    edge.append((cell + offset, cell + 2 * offset))


def walk_to_tree(
    walls: bytearray, is_cell: bytearray, stride: int, cells: "array[int]", chance: Chance
) -> None:
    """Wilson's carving: from each cell, walk at random to an open one, and open the way there."""
    offsets = (-stride, 1, stride, -1)
    way_out = bytearray(len(walls))
    for index in range(len(cells)):
        # Keeping only the last way out of each cell erases the walk's loops.
        cell = cells[index]
        while walls[cell]:
            way = _below(4, chance)
            if is_cell[cell + 2 * offsets[way]]:
                way_out[cell] = way
                cell += 2 * offsets[way]
        cell = cells[index]
        while walls[cell]:
            offset = offsets[way_out[cell]]
            walls[cell] = walls[cell + offset] = 0
            cell += 2 * offset


def divide(
    walls: bytearray, stride: int, corner: int, rows: int, cols: int, chance: Chance
) -> None:
    """Cut a box of cells in two with one gap between, and so on down to boxes one cell wide."""
    boxes = [(corner, rows, cols)]
    while boxes:
        corner, rows, cols = boxes.pop()
        if rows == 1 or cols == 1:
            along = 1 if rows == 1 else stride
            for place in range(2 * rows * cols - 1):
                walls[corner + place * along] = 0
        elif rows > cols or (rows == cols and _below(2, chance)):
            cut = 1 + _below(rows - 1, chance)
            below = corner + 2 * cut * stride
            walls[below - stride + 2 * _below(cols, chance)] = 0
            boxes += [(corner, cut, cols), (below, rows - cut, cols)]
        else:
            cut = 1 + _below(cols - 1, chance)
            beside = corner + 2 * cut
            walls[beside - 1 + 2 * _below(rows, chance) * stride] = 0
            boxes += [(corner, rows, cut), (beside, rows, cols - cut)]
