# cython: language_level=3, annotation_typing=False, wraparound=False, cdivision=True
# cython: freethreading_compatible=True
"""The loops that touch every tile.

This is plain Python. Where there is a C compiler, Cython compiles it at install with the types in
kernels.pxd and with bounds checks on, but see `_check_frame`. The sections are searches, the
compass, carving, sight, and floods in the dark. Directions are numbered here: 0 to 3 for NESW.

A search keeps one byte, a mark, for each tile:

    bit 0      closed: a wall, or a tile that a search is done with
    bits 1-2   the direction of the step that reached it
    bits 3-4   its ring: distance % 4, enough to tell a nearer neighbour from a further one
    bit 5      ours: reached by this flood
    bit 6      theirs: a goal, or reached by a flood from the goal

In the dark, a map of what is known has OPEN, WALL or DARK for each tile. `race` marks a copy of
it, with no rings.
"""

from array import array
from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from math import inf

from mazegame.core.interrupt import checkpoint

_COMPILED = not __file__.endswith(".py")
_CLOSED = 1
_TURN = 2
_RING = 8
_DARK = 8
_OURS = 32
_THEIRS = 64
_FAR = 1 << 29
_ROOM = 1 << 14  # How many tiles a queue grows by: few enough to stay in the processor's cache.
_HAIR = 1e-9  # A ray this near to a corner passes through it.
_BANDS_AHEAD = 64  # A tile that waits longer than this is cheaper to keep in a heap.
_PRESS = ord("C")
_LETTERS = b"NESW"

# Compiled, the names above are C variables, which Python cannot see.
DARK, OURS, FAR = _DARK, _OURS, _FAR

Chance = Callable[[], float]
Costs = Sequence[float]  # Of entering each tile, with infinity for walls; or empty, for 1 a step.


def _tiles(count: int) -> "array[int]":
    return array("i", (0,)) * count


# Searches


def _fresh_marks(walls: bytes, goals: Sequence[int]) -> bytearray:
    field = bytearray(walls)
    for goal in goals:
        field[goal] = _THEIRS
    return field


def _check_frame(field: bytearray, stride: int, sources: Sequence[int]) -> None:
    """What lets `_spread` and `home_in` read their marks with no bounds check.

    They step only from a source or an open tile, and by at most `stride`. So if neither lies in the
    first or the last row, no step can leave the field.
    """
    last_row = len(field) - stride
    is_framed = 0 < stride <= last_row and field.find(0, 0, stride) == field.find(0, last_row) == -1
    if not is_framed or (sources and not stride <= min(sources) <= max(sources) < last_row):
        raise IndexError("a search must start inside a frame of wall")


def mark_for(direction: int) -> int:
    """The mark that lets `trace_back` undo a step."""
    return _CLOSED + direction * _TURN


def flood(
    walls: bytes, stride: int, sources: Sequence[int], goals: Sequence[int], keep_order: bool = True
) -> tuple[bytearray, "array[int]", bool]:
    """Search breadth first until a goal is reached or nothing is left.

    Returns the marks, the tiles in the order reached (without `keep_order`, only the last few), and
    whether the last of them is a goal.
    """
    marks = _fresh_marks(walls, goals)
    order, steps = _spread(marks, stride, sources, keep_order, two_sides=False)
    return marks, order, steps >= 0


def steps_between(walls: bytes, stride: int, start: int, goals: Sequence[int]) -> int:
    """The distance to the nearest goal, or -1. A lone goal floods too, which halves the work."""
    marks, two_sides = _fresh_marks(walls, goals), len(goals) == 1
    sources = (start, goals[0]) if two_sides else (start,)
    return _spread(marks, stride, sources, keep_order=False, two_sides=two_sides)[1]


def _spread(
    field: bytearray, stride: int, sources: Sequence[int], keep_order: bool, two_sides: bool
) -> tuple["array[int]", int]:
    """The one flood: ring after ring, until it touches a tile of the other side.

    With `two_sides` the second source is that side's, and the sides take a ring in turn. Returns
    the order, and the steps between the sides or -1.
    """
    _check_frame(field, stride, sources)
    offsets = (-stride, 1, stride, -1)
    marks, compiled = field, _COMPILED
    room = len(sources) + min(len(field), _ROOM)
    queue = order = _tiles(room)
    head = size = steps = 0
    for tile in sources:
        queue[size] = tile
        size += 1
        if two_sides and size == 2:
            break
        was, marks[tile] = marks[tile], _OURS
        if was == _THEIRS:
            return order[:size], 0
    # The ring in hand ends at `stop`, and the other side's next one at `their_stop`.
    stop, their_stop = 1 if two_sides else size, size
    ring_mark, other = _OURS if two_sides else _OURS + _RING, _THEIRS
    while head < stop:
        if size + 4 * (stop - head) > room:
            if not keep_order:
                order = order[head:size]
                head, stop, their_stop, size = 0, stop - head, their_stop - head, size - head
            queue = _tiles(0)  # An array cannot change size while compiled code holds a view of it.
            order += _tiles(_ROOM + min(4 * (stop - head), len(field)))
            queue, room = order, len(order)
        while head < stop:
            tile = queue[head]
            mark = ring_mark
            head += 1
            for offset in offsets:
                step = tile + offset
                was = marks[step]
                if was & other:
                    marks[step], queue[size], queue = mark, step, _tiles(0)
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
                mark += 2  # One _TURN, which is quicker as a number.
        steps += 1
        if two_sides:
            stop, their_stop = their_stop, size
            ring_mark, other = other, ring_mark
        else:
            stop = size
            ring_mark = _OURS + (ring_mark + _RING) % _OURS
    queue = _tiles(0)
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
    field = _fresh_marks(walls, goals)
    _check_frame(field, stride, [start])
    marks = field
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


def spread_costs(
    walls: bytes, stride: int, start: int, goals: Sequence[int], costs: Costs, width: float
) -> tuple["array[float]", int]:
    """Dijkstra's search, taking at once the band of tiles within `width` of the cheapest.

    A tile that was taken too soon waits again. Returns what was paid to reach each tile, and the
    cheapest goal: 0 if there is none, or -1 if a step is so cheap that rounding loses it.
    """
    offsets = (-stride, 1, stride, -1)
    marks, weighted = _fresh_marks(walls, goals), len(costs) > 0
    branch_free = _COMPILED and weighted
    paid = table = array("d", (inf,)) * len(walls)
    room = 64
    waiting = tile_pool = _tiles(room)
    offers = offer_pool = array("d", (0,)) * room
    band = _tiles(room)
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
            band, room = _tiles(room * 8), room * 8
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
            if marks[tile] == _THEIRS and (so_far, tile) < (best, goal):
                best, goal = so_far, tile
            for offset in offsets:
                step = tile + offset
                was, cost = paid[step], so_far + (costs[step] if weighted else 1)
                if branch_free or (cost < was and not marks[step] & _CLOSED):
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
        route.append(_LETTERS[direction])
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
        route.append(_LETTERS[direction])
        tile -= offsets[direction]
    route.reverse()
    return route.decode()


# The compass


def reached(marks: bytearray, tile: int) -> bool:
    return marks[tile] & _OURS != 0


def slope(marks: bytearray, tile: int, step: int) -> int:
    """How a step between reached neighbours changes the distance to a flood's source."""
    return ((marks[step] >> 3) - (marks[tile] >> 3) + 5) % 4 - 1


def distances(marks: bytearray, order: "array[int]") -> dict[int, int]:
    """The steps from a flood's source to each tile, in the order reached."""
    steps, distance, last_ring = {}, 0, _OURS >> 3
    for index in range(len(order)):
        tile = order[index]
        ring = marks[tile] >> 3
        if ring != last_ring:
            distance, last_ring = distance + 1, ring
        steps[tile] = distance
    return steps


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


# Carving. Released seeds depend on every call of `chance`, and on the order of the choices.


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
    above = _tiles(len(walls))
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


# Sight


def _floor(number: float) -> int:
    cut = int(number)
    return cut - 1 if cut > number else cut


def _run_end(walls: bytes, tile: int, stop: int) -> int:
    """The first wall from `tile` on, or `stop`."""
    if not _COMPILED:
        wall = walls.find(1, tile, stop)
        return wall if wall >= 0 else max(tile, stop)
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


# Floods in the dark


def uncover(known: bytearray, walls: bytes, spans: "array[int]") -> list[int]:
    """Copy what is in sight into `known`. Returns the tiles that were dark."""
    news = []
    for index in range(0, len(spans), 2):
        first, stop = spans[index], spans[index + 1]
        if not _COMPILED:  # Most of what is in sight was in sight a step ago.
            first, stop = known.find(_DARK, first, stop), known.rfind(_DARK, first, stop) + 1
        for tile in range(max(first, 0), stop):
            if known[tile] & _DARK:
                known[tile] = walls[tile]
                news.append(tile)
    return news


def measure(
    known: bytearray, stride: int, news: list[int], steps: "array[int]", most: int
) -> list[int]:
    """Spread a count of steps from some tiles, over seen floor and one last step into the dark.

    Counts above `most` are left as they were. Returns those tiles, and the ones that it changed.
    """
    offsets = (-stride, 1, stride, -1)
    queue = news[:]
    for tile in queue:
        count = steps[tile] + 1
        if count <= most and not known[tile]:
            for offset in offsets:
                step = tile + offset
                if count < steps[step] and not known[step] & _CLOSED:
                    steps[step] = count
                    queue.append(step)
    return queue


def race(
    known: bytearray,
    stride: int,
    here: int,
    step: int,
    cost: int,
    limit: int,
    by_start: "array[int]",
    shortcuts: "tuple[array[int], array[int], array[int], array[int], bool]",
) -> tuple[bytearray, "array[int]", int, int]:
    """Race a step from `here`, reached at `cost`, against all the other ways on.

    Our side floods seen floor and one last step into the dark, and wins ties. The rivals flood
    floor and dark alike. Nobody enters a tile later than `by_start`, or past `limit`. `Shortcuts`,
    in the beacon rule's survey, says how the race can be called early.

    Returns the marks, the tiles in the order taken, the tile where a rival was sure to win or else
    0, and how many dark tiles the rivals took.
    """
    by_lifeline, deadline, by_sight, at_least, dark_first = shortcuts
    offsets = (-stride, 1, stride, -1)
    marks = field = bytearray(known)
    room = 64
    queue = order = _tiles(room)
    queue[0], queue[1] = here, step
    marks[here], marks[step] = _CLOSED, _CLOSED + _OURS
    head = home = dark = 0
    size, ring_end, rivals = 2, 1, 1
    to_win = min(limit, cost + by_sight[step])  # A rival must beat our own seen way.
    while rivals:
        if head == ring_end:
            cost, ring_end = cost + 1, size
        if size + 4 > room:
            queue = order = order * 2
            room *= 2
        tile = queue[head]
        head += 1
        ours, in_dark = marks[tile] & _OURS, marks[tile] & _DARK
        if ours:
            if in_dark:
                continue
            if not by_lifeline[tile]:
                break
        else:
            rivals -= 1
            # Just on the deadline, ours may draw level further on, unless none of ours are left.
            in_time = cost < deadline[tile] or (cost == deadline[tile] and rivals == size - head)
            left = by_lifeline[tile] if in_time else _FAR
            if cost + min(left, by_sight[tile]) <= to_win:
                home = tile
                break
            if in_dark:
                dark += 1
        if cost >= limit or (cost + at_least[tile] > to_win and (dark or not dark_first)):
            continue
        mark = _CLOSED + ours
        for offset in offsets:
            step = tile + offset
            if not marks[step] & _CLOSED and cost < by_start[step]:
                marks[step] |= mark
                queue[size] = step
                size += 1
                if not ours:
                    rivals += 1
            mark += _TURN
    queue = _tiles(0)
    del order[head:]
    return field, order, home, dark
