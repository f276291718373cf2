"""The beacon rule's inner loops, which search a map that is partly dark.

They all work on `known`, a map with OPEN, WALL or DARK for each tile. `rules/beacon/survey.py`
explains what they are for, and is their only caller.
"""

from array import array

from mazegame.core.kernels.flags import CLOSED, COMPILED, DARK, OURS, TURN, int_array


def uncover(known: bytearray, walls: bytes, spans: "array[int]") -> list[int]:
    """Copy the tiles of `spans` from `walls` into `known`, and return those that were dark."""
    uncovered = []
    for index in range(0, len(spans), 2):
        first, stop = spans[index], spans[index + 1]
        if not COMPILED:  # Most tiles in sight are already known, and `find` skips them quickly.
            first = known.find(DARK, first, stop)
            if first < 0:
                continue
            stop = known.rfind(DARK, first, stop) + 1
        for tile in range(first, stop):
            if known[tile] & DARK:
                known[tile] = walls[tile]
                uncovered.append(tile)
    return uncovered


def measure(
    known: bytearray, stride: int, sources: list[int], steps: "array[int]", most: int
) -> list[int]:
    """Update the distances in `steps` by spreading out from `sources`, which already have theirs.

    A path goes over seen floor, and may end with one step into the dark. No distance above `most`
    is written. Return the sources, followed by every tile whose distance was lowered.
    """
    offsets = (-stride, 1, stride, -1)
    queue = sources[:]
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
    shortcuts: "tuple[array[int], array[int], array[int], array[int]]",
) -> tuple[bytearray, "array[int]", int, int]:
    """Find out whether any other way from `here` could reach a beacon sooner than `step` does.

    This is one breadth-first search with two sides, and each tile goes to the side that reaches it
    first. Our side starts at `step` and wins ties, but stops after one step into the dark. The
    rivals start at `here`, and cross the dark as if it were floor. `cost` is the number of steps
    already walked. Neither side enters a tile later than `by_start` says, or goes past `limit`
    steps. `shortcuts` is the survey's `Shortcuts`, which let the search end early.

    Return the fields of the survey's `Race`.
    """
    by_lifeline, deadline, by_sight, at_least = shortcuts
    offsets = (-stride, 1, stride, -1)
    flags = all_flags = bytearray(known)  # When compiled, the first name is a C view of the second.
    room = 64
    queue = order = int_array(room)
    queue[0], queue[1] = here, step
    flags[here], flags[step] = CLOSED, CLOSED + OURS
    head = rival_end = dark_taken = 0
    size, ring_end, rivals = 2, 1, 1
    to_win = min(limit, cost + by_sight[step])  # A rival must match our own way over seen floor.
    slack = to_win - cost
    while rivals:
        if head == ring_end:
            cost, slack, ring_end = cost + 1, slack - 1, size
            while room < size + 4 * (size - head):  # Make room for the whole of the next ring.
                queue = order = order * 2
                room *= 2
        tile = queue[head]
        head += 1
        flag = flags[tile]
        ours = flag & OURS
        if ours:
            if flag & DARK:
                continue
            if not by_lifeline[tile]:  # This is a beacon.
                break
        else:
            rivals -= 1
            # A rival exactly on the deadline could still be tied, unless our side has died out.
            if by_sight[tile] <= slack or (
                by_lifeline[tile] <= slack and cost < deadline[tile] + (rivals == size - head)
            ):
                rival_end = tile
                break
            if flag & DARK:
                dark_taken += 1
        # A rival too slow to win goes on until one reaches the dark, as callers ask if any does.
        if cost >= limit or (dark_taken and at_least[tile] > slack):
            continue
        flag = CLOSED + ours
        for offset in offsets:
            step = tile + offset
            if not flags[step] & CLOSED and cost < by_start[step]:
                flags[step] |= flag
                queue[size] = step
                size += 1
                if not ours:
                    rivals += 1
            flag += TURN
    queue = int_array(0)  # Let go of the C view, so that `order` can be resized.
    del order[head:]
    return all_flags, order, rival_end, dark_taken
