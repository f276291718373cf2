# cython: language_level=3, annotation_typing=False, wraparound=False, cdivision=True
"""The loops that touch every tile.

This is plain Python. Where there is a C compiler, Cython compiles it at install with the types in
kernels.pxd and with bounds checks on. Directions are numbered here: 0 to 3 for N, E, S, W.

A search keeps one byte, a mark, for each tile:

    bit 0      closed: a wall, or a tile already reached
    bits 1-2   the direction of the step that reached it
    bits 3-4   its ring: 1 + distance % 3, enough to tell a nearer neighbour from a further one
"""

from array import array
from collections.abc import Sequence

_CLOSED = 1
_GOAL = 2
_TURN = 2
_RING = 8
_PRESS = ord("C")
_LETTERS = b"NESW"


def _tiles(count: int) -> "array[int]":
    return array("i", (0,)) * count


def _fresh_marks(walls: bytes, goals: Sequence[int]) -> bytearray:
    field = bytearray(walls)
    for goal in goals:
        field[goal] = _GOAL
    return field


def mark_for(direction: int) -> int:
    """The mark that lets `trace_back` undo a step."""
    return _CLOSED + direction * _TURN


def flood(
    walls: bytes, stride: int, sources: Sequence[int], goals: Sequence[int]
) -> tuple[bytearray, "array[int]", bool]:
    """Search breadth first until a goal is reached or nothing is left.

    Returns the marks, the tiles in the order reached, and whether the last of them is a goal.
    """
    offsets = (-stride, 1, stride, -1)
    marks = field = _fresh_marks(walls, goals)
    room = len(sources) + 1024
    queue = order = _tiles(room)
    head = size = 0
    found = False
    for tile in sources:
        if marks[tile] == _GOAL:
            found = True
        marks[tile] = _CLOSED + _RING
        queue[size] = tile
        size += 1
    while head < size and not found:
        if size + 4 > room:
            queue = order = order * 2
            room *= 2
        tile = queue[head]
        head += 1
        mark = (marks[tile] >> 3) % 3 * _RING + _RING + _CLOSED
        for offset in offsets:
            step = tile + offset
            was = marks[step]
            if not was & _CLOSED:
                marks[step] = mark
                queue[size] = step
                size += 1
                if was:
                    found = True
                    break
            mark += _TURN
    queue = _tiles(0)  # An array cannot shrink while compiled code holds a view of it.
    del order[size:]
    return field, order, found


def home_in(
    walls: bytes, stride: int, start: int, goals: Sequence[int], box: tuple[int, int, int, int]
) -> tuple[bytearray, "array[int]", bool]:
    """A* for steps of equal cost, guided by the distance to a box around the goals.

    A step adds 0, 1 or 2 to a tile's estimate, so three stacks (interleaved in one array) do the
    work of a heap. Returns what `flood` returns.
    """
    top, left, bottom, right = box
    offsets = (-stride, 1, stride, -1)
    marks = field = _fresh_marks(walls, goals)
    order_room = stack_room = 1024
    queue = order = _tiles(order_room)
    stacks = pool = _tiles(stack_room)
    tops = [3, 1, 2]
    turns = (0, 2, 1, 3)
    stacks[0] = start * 4
    size = now = 0
    waiting = 1
    found = False
    while waiting:
        while tops[now] < 3:
            now = (now + 1) % 3
        tops[now] -= 3
        waiting -= 1
        entry = stacks[tops[now]]
        tile = entry >> 2
        was = marks[tile]
        if was & _CLOSED:
            continue
        # Closed when taken, not when stacked: a shorter way to a stacked tile may yet turn up.
        marks[tile] = mark_for(entry & 3)
        if size == order_room:
            queue = order = order * 2
            order_room *= 2
        queue[size] = tile
        size += 1
        if was:
            found = True
            break
        row = tile // stride
        col = tile - row * stride
        # Trying the longer gap first keeps to the diagonal, where most ways round a wall are free.
        swap = max(top - row, row - bottom) > max(left - col, col - right)
        for turn in turns:
            direction = turn ^ swap
            step = tile + offsets[direction]
            if marks[step] & _CLOSED:
                continue
            if direction == 0:
                rise = (row <= bottom) + (row <= top)
            elif direction == 1:
                rise = (col >= left) + (col >= right)
            elif direction == 2:
                rise = (row >= top) + (row >= bottom)
            else:
                rise = (col <= right) + (col <= left)
            stack = (now + rise) % 3
            if tops[stack] >= stack_room:
                stacks = pool = pool * 2
                stack_room *= 2
            stacks[tops[stack]] = step * 4 + direction
            tops[stack] += 3
            waiting += 1
    queue = _tiles(0)
    del order[size:]
    return field, order, found


def trace_back(marks: bytearray, stride: int, start: int, tile: int) -> str:
    """The route by which a search from `start` reached `tile`."""
    offsets = (-stride, 1, stride, -1)
    route = bytearray()
    while tile != start:
        direction = marks[tile] >> 1 & 3
        route.append(_LETTERS[direction])
        tile -= offsets[direction]
    route.reverse()
    return route.decode()


def reached(marks: bytearray, tile: int) -> bool:
    return marks[tile] >= _RING


def slope(marks: bytearray, tile: int, step: int) -> int:
    """How a step between reached neighbours changes the distance to a flood's source."""
    return ((marks[step] >> 3) - (marks[tile] >> 3) + 4) % 3 - 1


def needle(marks: bytearray, stride: int, tile: int) -> int:
    """The first direction that is one step nearer to a flood's source, or -1."""
    if reached(marks, tile):
        offsets = (-stride, 1, stride, -1)
        for direction in range(4):
            step = tile + offsets[direction]
            if reached(marks, step) and slope(marks, tile, step) < 0:
                return direction
    return -1


def follow(marks: bytearray, stride: int, tile: int) -> str:
    """The route that follows the needle from a tile to a flood's source."""
    offsets = (-stride, 1, stride, -1)
    route = bytearray()
    direction = needle(marks, stride, tile)
    while direction >= 0:
        route.append(_LETTERS[direction])
        tile += offsets[direction]
        direction = needle(marks, stride, tile)
    return route.decode()


def with_presses(walls: bytes, stride: int, tile: int, route: bytes, every_step: bool) -> str:
    """A route's action string, with a press before every move or only at forks."""
    offsets = (-stride, 1, stride, -1)
    actions = bytearray()
    behind = 0
    for letter in route:
        shut = walls[tile - stride] + walls[tile + 1] + walls[tile + stride] + walls[tile - 1]
        if every_step or 4 - shut - behind > 1:
            actions.append(_PRESS)
        actions.append(letter)
        direction = 0
        while _LETTERS[direction] != letter:
            direction += 1
        tile += offsets[direction]
        behind = 1
    return actions.decode()
