"""The beacon rule's floods, which spread over a map that is partly dark.

A map of what is known has OPEN, WALL or DARK for each tile. `race` sets the flags of `flags.py` in
a copy of that map, all but the ring.
"""

from array import array

from mazegame.core.kernels.flags import CLOSED, COMPILED, DARK, FAR, OURS, TURN, int_array


def uncover(known: bytearray, walls: bytes, spans: "array[int]") -> list[int]:
    """Copy what is in sight into `known`. Returns the tiles that were dark."""
    news = []
    for index in range(0, len(spans), 2):
        first, stop = spans[index], spans[index + 1]
        if not COMPILED:  # Most of what is in sight was in sight a step ago.
            first, stop = known.find(DARK, first, stop), known.rfind(DARK, first, stop) + 1
        for tile in range(max(first, 0), stop):
            if known[tile] & DARK:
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
                if count < steps[step] and not known[step] & CLOSED:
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
    queue = order = int_array(room)
    queue[0], queue[1] = here, step
    marks[here], marks[step] = CLOSED, CLOSED + OURS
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
        ours, in_dark = marks[tile] & OURS, marks[tile] & DARK
        if ours:
            if in_dark:
                continue
            if not by_lifeline[tile]:
                break
        else:
            rivals -= 1
            # Just on the deadline, ours may draw level further on, unless none of ours are left.
            in_time = cost < deadline[tile] or (cost == deadline[tile] and rivals == size - head)
            left = by_lifeline[tile] if in_time else FAR
            if cost + min(left, by_sight[tile]) <= to_win:
                home = tile
                break
            if in_dark:
                dark += 1
        if cost >= limit or (cost + at_least[tile] > to_win and (dark or not dark_first)):
            continue
        mark = CLOSED + ours
        for offset in offsets:
            step = tile + offset
            if not marks[step] & CLOSED and cost < by_start[step]:
                marks[step] |= mark
                queue[size] = step
                size += 1
                if not ours:
                    rivals += 1
            mark += TURN
    queue = int_array(0)
    del order[head:]
    return field, order, home, dark
