"""The searches for a shortest route, where every step costs the same."""

from array import array
from collections.abc import Sequence

from mazegame.core.kernels.flags import (
    CLOSED,
    COMPILED,
    LETTERS,
    OURS,
    RING,
    THEIRS,
    TURN,
    box_around,
    fresh_flags,
    int_array,
)

_ROOM = 1 << 14  # How many tiles a queue grows by: few enough to stay in the processor's cache.


def flood(
    walls: bytes, stride: int, sources: Sequence[int], goals: Sequence[int], keep_order: bool = True
) -> tuple[bytearray, "array[int]", bool]:
    """Search breadth first from some tiles, until a goal is reached or nothing is left.

    Returns the flags, the tiles in the order reached, and whether the last of them is a goal.
    Without `keep_order`, only the last few tiles are returned, which saves memory.
    """
    flags = fresh_flags(walls, stride, sources, goals)
    order, steps = _spread(flags, stride, sources, keep_order, two_sides=False)
    return flags, order, steps >= 0


def steps_between(walls: bytes, stride: int, start: int, goals: Sequence[int]) -> int:
    """Return the distance to the nearest goal, or -1 if none can be reached.

    If there is only one goal, the search floods from both ends, which halves the work.
    """
    two_sides = len(goals) == 1
    sources = (start, goals[0]) if two_sides else (start,)
    flags = fresh_flags(walls, stride, sources, goals)
    return _spread(flags, stride, sources, keep_order=False, two_sides=two_sides)[1]


def _spread(
    field: bytearray, stride: int, sources: Sequence[int], keep_order: bool, two_sides: bool
) -> tuple["array[int]", int]:
    """Flood `field` one ring of equally distant tiles at a time, until it touches the other side.

    The other side is the goals. With `two_sides` it floods too, from the second source, and the
    sides take a ring in turn. Returns the tiles in the order reached, and the steps between the
    sides, or -1 if they never meet.
    """
    offsets = (-stride, 1, stride, -1)
    flags, compiled = field, COMPILED
    room = len(sources) + min(len(field), _ROOM)
    queue = order = int_array(room)
    head = size = steps = 0
    for tile in sources:
        queue[size] = tile
        size += 1
        if two_sides and size == 2:
            break
        was, flags[tile] = flags[tile], OURS
        if was == THEIRS:
            return order[:size], 0
    # In the queue, the current ring ends at `stop`, and the other side's next at `their_stop`.
    stop, their_stop = 1 if two_sides else size, size
    ring_flags, other = OURS if two_sides else OURS + RING, THEIRS
    while head < stop:
        if size + 4 * (stop - head) > room:
            if not keep_order:
                order = order[head:size]
                head, stop, their_stop, size = 0, stop - head, their_stop - head, size - head
            del queue  # An array cannot change size while compiled code holds a view of it.
            order += int_array(_ROOM + min(4 * (stop - head), len(field)))
            queue, room = order, len(order)
        while head < stop:
            tile = queue[head]
            new = ring_flags
            head += 1
            for offset in offsets:
                step = tile + offset
                was = flags[step]
                if was & other:
                    flags[step], queue[size] = new, step
                    del queue
                    del order[size + 1 :]
                    return order, steps + 1
                if compiled:
                    # The same as the `elif` below, with no branch for the processor to mispredict.
                    all_ones_if_open = (was - 1) >> 8
                    flags[step] = was | new & all_ones_if_open
                    queue[size] = step
                    size -= all_ones_if_open
                elif not was:
                    flags[step] = new
                    queue[size] = step
                    size += 1
                new += 2  # This is TURN, which is quicker written as a number.
        steps += 1
        if two_sides:
            stop, their_stop = their_stop, size
            ring_flags, other = other, ring_flags
        else:
            stop = size
            ring_flags = OURS + (ring_flags + RING) % OURS
    del queue
    del order[size:]
    return order, -1


def astar(
    walls: bytes, stride: int, start: int, goals: Sequence[int]
) -> tuple[bytearray, "array[int]", bool]:
    """Search by A*, and return the same three things as `flood`.

    The guide is the distance to a box around the goals, which never overestimates however many
    there are. A step adds 0, 1 or 2 to the estimate of the whole route, so three stacks do the work
    of a heap. They are interleaved in one array, and `now` is the one with the lowest estimate.
    """
    top, left, bottom, right = box_around(goals, stride)
    offsets = (-stride, 1, stride, -1)
    flags = field = fresh_flags(walls, stride, (start,), goals)
    order_room = stack_room = 1024
    queue = order = int_array(order_room)
    stacks = pool = int_array(stack_room)
    tops = [3, 1, 2]
    turns = (0, 2, 1, 3)
    stacks[0] = start * 4  # An entry is its tile times 4, plus the direction of its step.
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
        was = flags[tile]
        if was & CLOSED:
            continue
        # A tile is closed only now, since a shorter way to it could turn up while it waited.
        flags[tile] = CLOSED + (entry & 3) * TURN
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
        # Close the longer gap to the box first. That keeps the search near the diagonal, where
        # most ways round a wall add no steps.
        swap = max(top - row, row - bottom) > max(left - col, col - right)
        for turn in turns:
            direction = turn ^ swap
            step = tile + offsets[direction]
            if flags[step] & CLOSED:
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
    del queue
    del order[size:]
    return field, order, found


def trace_back(flags: bytearray, stride: int, start: int, tile: int) -> str:
    """Return the route by which a search from `start` reached `tile`."""
    offsets = (-stride, 1, stride, -1)
    route = bytearray()
    while tile != start:
        direction = flags[tile] >> 1 & 3
        route.append(LETTERS[direction])
        tile -= offsets[direction]
    route.reverse()
    return route.decode()
