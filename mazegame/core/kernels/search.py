"""Searches."""

from array import array
from collections.abc import Sequence
from heapq import heappop, heappush
from math import inf

from mazegame.core.interrupt import checkpoint
from mazegame.core.kernels.flags import (
    CLOSED,
    COMPILED,
    LETTERS,
    OURS,
    RING,
    THEIRS,
    TURN,
    check_frame,
    fresh_flags,
    int_array,
)

_ROOM = 1 << 14  # How many tiles a queue grows by: few enough to stay in the processor's cache.
_BANDS_AHEAD = 64  # A tile that waits longer than this is cheaper to keep in a heap.
Costs = Sequence[float]


def mark_for(direction: int) -> int:
    """The mark that lets `trace_back` undo a step."""
    return CLOSED + direction * TURN


def flood(
    walls: bytes, stride: int, sources: Sequence[int], goals: Sequence[int], keep_order: bool = True
) -> tuple[bytearray, "array[int]", bool]:
    """Search breadth first until a goal is reached or nothing is left.

    Returns the marks, the tiles in the order reached (without `keep_order`, only the last few), and
    whether the last of them is a goal.
    """
    marks = fresh_flags(walls, goals)
    order, steps = _spread(marks, stride, sources, keep_order, two_sides=False)
    return marks, order, steps >= 0


def steps_between(walls: bytes, stride: int, start: int, goals: Sequence[int]) -> int:
    """The distance to the nearest goal, or -1. A lone goal floods too, which halves the work."""
    marks, two_sides = fresh_flags(walls, goals), len(goals) == 1
    sources = (start, goals[0]) if two_sides else (start,)
    return _spread(marks, stride, sources, keep_order=False, two_sides=two_sides)[1]


def _spread(
    field: bytearray, stride: int, sources: Sequence[int], keep_order: bool, two_sides: bool
) -> tuple["array[int]", int]:
    """The one flood: ring after ring, until it touches a tile of the other side.

    With `two_sides` the second source is that side's, and the sides take a ring in turn. Returns
    the order, and the steps between the sides or -1.
    """
    check_frame(field, stride, sources)
    offsets = (-stride, 1, stride, -1)
    marks, compiled = field, COMPILED
    room = len(sources) + min(len(field), _ROOM)
    queue = order = int_array(room)
    head = size = steps = 0
    for tile in sources:
        queue[size] = tile
        size += 1
        if two_sides and size == 2:
            break
        was, marks[tile] = marks[tile], OURS
        if was == THEIRS:
            return order[:size], 0
    # The ring in hand ends at `stop`, and the other side's next one at `their_stop`.
    stop, their_stop = 1 if two_sides else size, size
    ring_mark, other = OURS if two_sides else OURS + RING, THEIRS
    while head < stop:
        if size + 4 * (stop - head) > room:
            if not keep_order:
                order = order[head:size]
                head, stop, their_stop, size = 0, stop - head, their_stop - head, size - head
            queue = int_array(
                0
            )  # An array cannot change size while compiled code holds a view of it.
            order += int_array(_ROOM + min(4 * (stop - head), len(field)))
            queue, room = order, len(order)
        while head < stop:
            tile = queue[head]
            mark = ring_mark
            head += 1
            for offset in offsets:
                step = tile + offset
                was = marks[step]
                if was & other:
                    marks[step], queue[size], queue = mark, step, int_array(0)
                    del order[size + 1 :]
                    return order, steps + 1
                if compiled:
                    # What the next branch does, with no `if` for the processor to guess wrong.
                    all_ones_if_open = (was - 1) >> 8
                    marks[step] = was | mark & all_ones_if_open
                    queue[size] = step
                    size -= all_ones_if_open
                elif not was:
                    marks[step] = mark
                    queue[size] = step
                    size += 1
                mark += 2  # One TURN, which is quicker as a number.
        steps += 1
        if two_sides:
            stop, their_stop = their_stop, size
            ring_mark, other = other, ring_mark
        else:
            stop = size
            ring_mark = OURS + (ring_mark + RING) % OURS
    queue = int_array(0)
    del order[size:]
    return order, -1


def home_in(
    walls: bytes, stride: int, start: int, goals: Sequence[int], box: tuple[int, int, int, int]
) -> tuple[bytearray, "array[int]", bool]:
    """A* for steps of equal cost, guided by the distance to a box around the goals.

    A step adds 0, 1 or 2 to a tile's estimate, so three stacks (interleaved in one array) do the
    work of a heap. Returns what `flood` returns.
    """
    top, left, bottom, right = box
    offsets = (-stride, 1, stride, -1)
    field = fresh_flags(walls, goals)
    check_frame(field, stride, [start])
    marks = field
    order_room = stack_room = 1024
    queue = order = int_array(order_room)
    stacks = pool = int_array(stack_room)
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
        if was & CLOSED:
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
            if marks[step] & CLOSED:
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
    queue = int_array(0)
    del order[size:]
    return field, order, found


def spread_costs(
    walls: bytes, stride: int, start: int, goals: Sequence[int], costs: Costs, width: float
) -> tuple["array[float]", int]:
    """Dijkstra's search, taking at once the band of tiles within `width` of the cheapest.

    A tile that was taken too soon waits again. Returns what was paid to reach each tile, and the
    cheapest goal: 0 if there is none, or -1 if a step is so cheap that rounding loses it.
    """
    offsets = (-stride, 1, stride, -1)
    marks, weighted = fresh_flags(walls, goals), len(costs) > 0
    branch_free = COMPILED and weighted
    paid = table = array("d", (inf,)) * len(walls)
    room = 64
    waiting = tile_pool = int_array(room)
    offers = offer_pool = array("d", (0,)) * room
    band = int_array(room)
    waiting[0], paid[start], size = start, 0, 1
    far: list[tuple[float, int]] = []  # A heap of the tiles that would wait through many bands.
    best, goal = inf, 0
    while size or far:
        checkpoint()
        least = far[0][0] if far else inf
        for index in range(size):
            if offers[index] < least:
                least = offers[index]
        if least > best:
            break
        if 8 * size >= room:
            waiting = tile_pool = tile_pool * 8
            offers = offer_pool = offer_pool * 8
            band, room = int_array(room * 8), room * 8
        stop, horizon, taken, kept = least + width, least + _BANDS_AHEAD * width, 0, 0
        while far and far[0][0] <= stop and 8 * taken < room:
            band[taken] = heappop(far)[1]
            taken += 1
        for index in range(size):
            tile, cost = waiting[index], offers[index]
            if cost > horizon:
                heappush(far, (cost, tile))
            else:  # As in `_spread`, write it to both lists and count it in one.
                band[taken], waiting[kept], offers[kept], is_due = tile, tile, cost, cost <= stop
                taken, kept = taken + is_due, kept + 1 - is_due
        size = kept
        for index in range(taken):
            tile = band[index]
            so_far = paid[tile]
            if weighted and so_far + costs[tile] == so_far:
                return table, -1
            if marks[tile] == THEIRS and (so_far, tile) < (best, goal):
                best, goal = so_far, tile
            for offset in offsets:
                step = tile + offset
                was, cost = paid[step], so_far + (costs[step] if weighted else 1)
                if branch_free or (cost < was and not marks[step] & CLOSED):
                    paid[step] = cost if cost < was else was
                    waiting[size], offers[size] = step, cost
                    size += cost < was
    return table, goal


def trace_costs(paid: "array[float]", stride: int, tile: int, costs: Costs) -> str:
    """The route by which `spread_costs` reached `tile`. Of equal last steps, it takes the first."""
    offsets = (-stride, 1, stride, -1)
    route = bytearray()
    while paid[tile]:
        cost = costs[tile] if len(costs) else 1
        for direction in range(4):
            if paid[tile - offsets[direction]] + cost == paid[tile]:
                break
        route.append(LETTERS[direction])
        tile -= offsets[direction]
    route.reverse()
    return route.decode()


def count_before(paid: "array[float]", most: float, last: int) -> int:
    """How many tiles cost less than `most`, or just that and come no later than `last`."""
    count = 0
    for tile in range(len(paid)):
        if paid[tile] < most or (paid[tile] == most and tile <= last):
            count += 1
    return count


def trace_back(marks: bytearray, stride: int, start: int, tile: int) -> str:
    """The route by which a search from `start` reached `tile`."""
    offsets = (-stride, 1, stride, -1)
    route = bytearray()
    while tile != start:
        direction = marks[tile] >> 1 & 3
        route.append(LETTERS[direction])
        tile -= offsets[direction]
    route.reverse()
    return route.decode()
