"""Reading directions and distances from the flags that `flood` leaves.

The flood spreads from the exits, which are its sources. So a step that comes nearer to a source is
a step along a shortest route out, and it is the step that the compass points to.
"""

from array import array

from mazegame.core.kernels.flags import FAR, LETTERS, OURS

_PRESS = ord("C")


def reached(flags: bytearray, tile: int) -> bool:
    return flags[tile] & OURS != 0


def slope(flags: bytearray, tile: int, step: int) -> int:
    """Return -1, 0 or 1: how a step from `tile` to its neighbour `step` changes the distance."""
    return ((flags[step] >> 3) - (flags[tile] >> 3) + 5) % 4 - 1


def distances(flags: bytearray, order: "array[int]") -> dict[int, int]:
    """Return each tile's distance from the nearest source, in the order that they were reached."""
    steps, distance, last_ring = {}, 0, OURS >> 3
    for index in range(len(order)):
        tile = order[index]
        ring = flags[tile] >> 3
        if ring != last_ring:
            distance, last_ring = distance + 1, ring
        steps[tile] = distance
    return steps


def needle(flags: bytearray, stride: int, tile: int) -> int:
    """Return the first of N, E, S and W that leads nearer to a source, or -1 if none does."""
    if reached(flags, tile):
        offsets = (-stride, 1, stride, -1)
        for direction in range(4):
            step = tile + offsets[direction]
            if reached(flags, step) and slope(flags, tile, step) < 0:
                return direction
    return -1


def follow(flags: bytearray, stride: int, tile: int) -> str:
    """Return the letters of the route that follows the compass from a tile to a source."""
    offsets = (-stride, 1, stride, -1)
    route = bytearray()
    direction = needle(flags, stride, tile)
    while direction >= 0:
        route.append(LETTERS[direction])
        tile += offsets[direction]
        direction = needle(flags, stride, tile)
    return route.decode()


def with_presses(walls: bytes, stride: int, tile: int, route: bytes, every_step: bool) -> str:
    """Return a route's letters with a C for a press before every step, or only at each fork."""
    offsets = (-stride, 1, stride, -1)
    actions = bytearray()
    behind = 0  # After the first step, one open neighbour is only the way back.
    for letter in route:
        walls_beside = (
            walls[tile - stride] + walls[tile + 1] + walls[tile + stride] + walls[tile - 1]
        )
        if every_step or 4 - walls_beside - behind > 1:
            actions.append(_PRESS)
        actions.append(letter)
        direction = 0
        while LETTERS[direction] != letter:
            direction += 1
        tile += offsets[direction]
        behind = 1
    return actions.decode()


def wrong_turns(flags: bytearray, stride: int, tile: int, most: int) -> tuple[int, list[int]]:
    """Find the least harmful wrong turns off the route that the compass gives from `tile`.

    Returns how many extra steps such a turn causes, and the tiles that up to `most` of them step
    onto. A player who turns wrongly is taken to turn round only at a dead end, and otherwise to
    take the shortest way.
    """
    offsets = (-stride, 1, stride, -1)
    least, behind = FAR, 0
    turns: list[int] = []
    direction = needle(flags, stride, tile)
    while direction >= 0:
        for offset in offsets:
            step = tile + offset
            if step == behind or not reached(flags, step) or slope(flags, tile, step) < 0:
                continue
            lost = _steps_lost(flags, stride, step, least) if slope(flags, tile, step) else 1
            if lost < least:
                least, turns = lost, []
            if lost == least and len(turns) < most:
                turns.append(step)
        behind, tile = tile, tile + offsets[direction]
        direction = needle(flags, stride, tile)
    return least, turns


def _steps_lost(flags: bytearray, stride: int, tile: int, limit: int) -> int:
    """Return the extra steps caused by stepping away from the source onto `tile`.

    If they are more than `limit`, the result is only sure to be more than `limit` too. The search
    ends at the first dead end, or tile with a second way toward the source, so it meets no tile
    twice.
    """
    offsets = (-stride, 1, stride, -1)
    ring, lost = [tile], 2
    while lost <= limit:
        further, has_level_step = [], False
        for tile in ring:
            ways = down = 0
            for offset in offsets:
                if reached(flags, tile + offset):
                    rise = slope(flags, tile, tile + offset)
                    ways, down, has_level_step = (
                        ways + 1,
                        down + (rise < 0),
                        has_level_step or rise == 0,
                    )
                    if rise > 0:
                        further.append(tile + offset)
            if ways == 1 or down > 1:
                return lost
        if has_level_step:
            return lost + 1
        ring, lost = further, lost + 2
    return lost
