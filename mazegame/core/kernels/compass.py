"""Reading directions and distances from a finished flood."""

from array import array

from mazegame.core.kernels.flags import FAR, LETTERS, OURS

_PRESS = ord("C")


def reached(marks: bytearray, tile: int) -> bool:
    return marks[tile] & OURS != 0


def slope(marks: bytearray, tile: int, step: int) -> int:
    """How a step between reached neighbours changes the distance to a flood's source."""
    return ((marks[step] >> 3) - (marks[tile] >> 3) + 5) % 4 - 1


def distances(marks: bytearray, order: "array[int]") -> dict[int, int]:
    """The steps from a flood's source to each tile, in the order reached."""
    steps, distance, last_ring = {}, 0, OURS >> 3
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
        route.append(LETTERS[direction])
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
        while LETTERS[direction] != letter:
            direction += 1
        tile += offsets[direction]
        behind = 1
    return actions.decode()


def wrong_turns(marks: bytearray, stride: int, tile: int, most: int) -> tuple[int, list[int]]:
    """The fewest steps lost by leaving the needle's route, and up to `most` tiles to lose them by.

    Whoever takes a wrong turn turns round only at a dead end, and otherwise does the best they can.
    """
    offsets = (-stride, 1, stride, -1)
    least, behind = FAR, 0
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
