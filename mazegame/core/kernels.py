# cython: language_level=3, annotation_typing=False, wraparound=False, cdivision=True
"""The loops that touch every tile.

This is plain Python. Where there is a C compiler, Cython compiles it at install with the types in
kernels.pxd and with bounds checks on. Directions are numbered here: 0 to 3 for N, E, S, W.

A search keeps one byte, a mark, for each tile:

    bit 0      closed: a wall, or a tile already reached
    bits 1-2   the direction of the step that reached it
    bits 3-4   its ring: 1 + distance % 3, enough to tell a nearer neighbour from a further one

In the dark, a map of what is known has OPEN, WALL or DARK for each tile. `race` marks a copy
of it, with bits 0-2 as above and bit 5 for the tiles that its own side took.
"""

from array import array
from collections.abc import Callable, Sequence

from mazegame.core.interrupt import checkpoint

_CLOSED = 1
_GOAL = 2
_TURN = 2
_RING = 8
_PRESS = ord("C")
_LETTERS = b"NESW"
_HAIR = 1e-9
_DARK = 8
_OURS = 32
_FAR = 1 << 29

# Compiled, the names above are C variables, which Python cannot see.
DARK, OURS, FAR = _DARK, _OURS, _FAR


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


def wrong_turns(marks: bytearray, stride: int, tile: int, most: int) -> tuple[int, list[int]]:
    """The fewest steps lost by leaving the needle's route, and up to `most` tiles to lose them by.

    Whoever takes a wrong turn turns round only at a dead end, and otherwise does the best they can.
    """
    offsets = (-stride, 1, stride, -1)
    least, behind = _FAR, 0
    turns: list[int] = []
    direction = needle(marks, stride, tile)
    while direction >= 0:
        for offset in offsets:
            step = tile + offset
            if step == behind or not reached(marks, step) or slope(marks, tile, step) < 0:
                continue
            cost = _steps_lost(marks, stride, step, least) if slope(marks, tile, step) else 1
            if cost < least:
                least, turns = cost, []
            if cost == least and len(turns) < most:
                turns.append(step)
        behind, tile = tile, tile + offsets[direction]
        direction = needle(marks, stride, tile)
    return least, turns


def _steps_lost(marks: bytearray, stride: int, tile: int, limit: int) -> int:
    """The cost of a step away from the source onto `tile`, or some cost above `limit`.

    The search ends at the first tile with a second way down, so it can meet no tile twice.
    """
    offsets = (-stride, 1, stride, -1)
    ring, cost = [tile], 2
    while cost <= limit:
        further, level = [], False
        for tile in ring:
            ways = down = 0
            for offset in offsets:
                if reached(marks, tile + offset):
                    rise = slope(marks, tile, tile + offset)
                    ways, down, level = ways + 1, down + (rise < 0), level or rise == 0
                    if rise > 0:
                        further.append(tile + offset)
            if ways == 1 or down > 1:
                return cost
        if level:
            return cost + 1
        ring, cost = further, cost + 2
    return cost


def walk_to_tree(
    walls: bytearray, is_cell: bytearray, stride: int, cells: list[int], chance: Callable[[], float]
) -> None:
    """Wilson's carving: from each cell, walk at random to an open one, and open the way there."""
    offsets = [-stride, 1, stride, -1]
    way_out = bytearray(len(walls))
    for first in cells:
        # Keeping only the last way out of each cell erases the walk's loops.
        cell = first
        while walls[cell]:
            fraction = chance()
            if fraction < 1e-5:  # Now and then, since only Python code hears Ctrl+C.
                checkpoint()
            way = int(fraction * 4)
            if is_cell[cell + 2 * offsets[way]]:
                way_out[cell] = way
                cell += 2 * offsets[way]
        cell = first
        while walls[cell]:
            offset = offsets[way_out[cell]]
            walls[cell] = walls[cell + offset] = 0
            cell += 2 * offset


def _floor(number: float) -> int:
    whole = int(number)
    return whole - (whole > number)


def _run_end(walls: bytes, tile: int, stop: int) -> int:
    """The first wall from `tile` on, or `stop`."""
    while tile < stop and not walls[tile]:
        tile += 1
    return tile


def spans_in_sight(walls: bytes, stride: int, eye: int, reaches: bytes) -> "array[int]":
    """The first tile and the stop of each stretch of a row that can be seen from `eye`.

    `reaches` is how far the light goes sideways, at each depth in rows. Rays are followed in fans,
    a row at a time. A fan is its depth, and its least and greatest slope in columns a row.
    """
    light = len(reaches) - 1
    room = fan_room = 96
    spans = found = _tiles(room)
    fans = pool = array("d", (0,)) * fan_room
    west, east = 0, _run_end(walls, eye, eye + light + 2) - 1 - eye
    while west > -light - 1 and not walls[eye + west - 1]:
        west -= 1
    spans[0], spans[1], size = eye + max(west - 1, -light), eye + min(east + 1, light) + 1, 2
    for down in (-stride, stride):
        fans[0], fans[1], fans[2] = 1, 2 * west - 1, 2 * east + 1
        top = 3 if light else 0
        while top:
            top -= 3
            depth, low, high = int(fans[top]), fans[top + 1], fans[top + 2]
            middle, reach = eye + depth * down, reaches[depth]
            near, far = depth - 0.5, depth + 0.5
            first, last = _floor(low * near + 0.5 + _HAIR), -_floor(0.5 + _HAIR - high * near)
            # A wall that the fan only touches shows too, or rooms would have no corners.
            begin = first - walls[middle + first - 1] * (low * near < first - 0.5 + _HAIR)
            end = last + walls[middle + last + 1] * (high * near > last + 0.5 - _HAIR)
            leftmost = max(min(first, _floor(low * far)), -reach - 1) - 1
            rightmost = min(max(last, -_floor(-high * far)), reach + 1) + 1
            col, last = max(first, -reach - 1), min(last, reach + 1)
            while col <= last:
                if walls[middle + col]:
                    col += 1
                    continue
                left = col
                while left > leftmost and not walls[middle + left - 1]:
                    left -= 1
                col = _run_end(walls, middle + col, middle + rightmost + 1) - middle
                # The rays that enter this run of floor light all that they cross or end on.
                enter_low, enter_high = max(low, (left - 0.5) / near), min(high, (col - 0.5) / near)
                crossed = _floor(min(enter_low * near, enter_low * far) + 0.5 + _HAIR)
                begin = min(begin, max(crossed, left - 1))
                crossed = -_floor(0.5 + _HAIR - max(enter_high * near, enter_high * far))
                end = max(end, min(crossed, col))
                leave_low = max(enter_low, (left - 0.5) / far)
                leave_high = min(enter_high, (col - 0.5) / far)
                if leave_high - leave_low > _HAIR and depth < light:
                    if top == fan_room:
                        fans = pool = pool * 2
                        fan_room *= 2
                    fans[top], fans[top + 1], fans[top + 2] = depth + 1, leave_low, leave_high
                    top += 3
            begin, end = max(begin, -reach), min(end, reach)
            if begin <= end:
                if size == room:
                    spans = found = found * 2
                    room *= 2
                spans[size], spans[size + 1] = middle + begin, middle + end + 1
                size += 2
    return found[:size]


def paint(state: bytearray, spans: "array[int]", value: int) -> None:
    for index in range(0, len(spans), 2):
        first, stop = spans[index], spans[index + 1]
        if stop - first > 64:
            state[first:stop] = bytes((value,)) * (stop - first)
        else:
            for tile in range(first, stop):
                state[tile] = value


def uncover(
    known: bytearray, walls: bytes, spans: "array[int]", by_start: "array[int]"
) -> list[int]:
    """Copy what is in sight into `known`. Returns the new walls, and new floor already measured."""
    news = []
    for index in range(0, len(spans), 2):
        for tile in range(spans[index], spans[index + 1]):
            if known[tile] & _DARK:
                known[tile] = walls[tile]
                if walls[tile] or by_start[tile] < _FAR:
                    news.append(tile)
    return news


def measure(
    known: bytearray, stride: int, news: list[int], by_start: "array[int]", to_goal: "array[int]"
) -> int:
    """Spread `by_start` from some tiles, over seen floor and one last step into the dark.

    Returns the least `to_goal` among those tiles and the ones that it changed.
    """
    offsets = (-stride, 1, stride, -1)
    room = len(news) + 64
    queue = order = _tiles(room)
    head = size = 0
    least = _FAR
    for tile in news:
        queue[size] = tile
        size += 1
    while head < size:
        if size + 4 > room:
            queue = order = order * 2
            room *= 2
        tile = queue[head]
        head += 1
        least = min(least, to_goal[tile])
        if not known[tile]:
            cost = by_start[tile] + 1
            for offset in offsets:
                step = tile + offset
                if cost < by_start[step] and not known[step] & _CLOSED:
                    by_start[step] = cost
                    queue[size] = step
                    size += 1
    return least


def race(
    known: bytearray,
    stride: int,
    here: int,
    step: int,
    cost: int,
    limit: int,
    by_start: "array[int]",
    to_goal: "array[int]",
) -> tuple[bytearray, "array[int]", int, int]:
    """Race a step from `here`, reached at `cost`, against all the other ways on.

    Our side floods seen floor and one last step into the dark, and wins ties. The rivals flood
    floor and dark alike. Nobody enters a tile later than `by_start`. A side is home on a tile from
    which `to_goal` more steps are within `limit`.

    Returns the marks, the tiles in the order taken, the tile where a rival got home or else 0, and
    how many dark tiles the rivals took.
    """
    offsets = (-stride, 1, stride, -1)
    marks = field = bytearray(known)
    room = 64
    queue = order = _tiles(room)
    queue[0], queue[1] = here, step
    marks[here], marks[step] = _CLOSED, _CLOSED + _OURS
    head = home = dark = 0
    size, ring_end, rivals = 2, 1, 1
    while rivals:
        if head == ring_end:
            cost, ring_end = cost + 1, size
        if size + 4 > room:
            queue = order = order * 2
            room *= 2
        tile = queue[head]
        head += 1
        ours = marks[tile] & _OURS
        if cost + to_goal[tile] <= limit:
            home = 0 if ours else tile
            break
        if not ours:
            rivals -= 1
        if marks[tile] & _DARK:
            if ours:
                continue
            dark += 1
        mark = _CLOSED + ours
        for offset in offsets:
            step = tile + offset
            if not marks[step] & _CLOSED and cost < by_start[step] and cost < limit:
                marks[step] |= mark
                queue[size] = step
                size += 1
                rivals += not ours
            mark += _TURN
    queue = _tiles(0)
    del order[head:]
    return field, order, home, dark
