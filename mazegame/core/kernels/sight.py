"""Which tiles can be seen from a tile."""

from array import array

from mazegame.core.kernels.flags import COMPILED, int_array

_HAIR = 1e-9  # A ray this near to a corner passes through it.


def _floor(number: float) -> int:
    cut = int(number)
    return cut - 1 if cut > number else cut


def _run_end(walls: bytes, tile: int, stop: int) -> int:
    """The first wall from `tile` on, or `stop`."""
    if not COMPILED:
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
    spans = found = int_array(room)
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
