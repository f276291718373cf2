"""Finds the tiles that can be seen from one tile, by shadow casting.

The eye is in the middle of its tile. The rays that leave it are followed in *fans*, one row at a
time, first to the north and then to the south. A fan is all the rays between two slopes, where a
slope is measured in columns per row. In each row a fan lights the tiles that it touches. The walls
in that row then cut it into narrower fans, one for each stretch of floor, and those go on to the
next row.
"""

from array import array

from mazegame.core.kernels.flags import COMPILED, int_array

_HAIR = 1e-9  # A ray this near to a corner counts as touching it, whatever the rounding error.


def _floor(number: float) -> int:
    """Return `math.floor(number)`, in a form that compiles to plain C."""
    cut = int(number)
    return cut - 1 if cut > number else cut


def _next_wall(walls: bytes, tile: int, stop: int) -> int:
    """Return the first wall at or after `tile`, or `stop` if there is none before it."""
    if not COMPILED:
        wall = walls.find(1, tile, stop)
        return wall if wall >= 0 else stop if stop > tile else tile
    while tile < stop and not walls[tile]:
        tile += 1
    return tile


def spans_in_sight(walls: bytes, stride: int, eye: int, reaches: bytes) -> "array[int]":
    """Return the stretches of rows that can be seen from `eye`, as first, stop, first, stop...

    `reaches[n]` is how many columns the light reaches to each side, n rows from the eye.
    """
    light = len(reaches) - 1
    room = fan_room = 96
    spans = found = int_array(room)  # When compiled, the first name is a C view of the second.
    fans = pool = array("d", (0,)) * fan_room  # A stack of (row, low slope, high slope).
    west, east = 0, _next_wall(walls, eye, eye + light + 2) - 1 - eye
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
            # These are the outermost columns that the fan would cross if the row had no walls.
            begin = _floor(low * (far if low < 0 else near) + 0.5 + _HAIR)
            end = -_floor(0.5 + _HAIR - high * (far if high > 0 else near))
            stop = middle + end + 2
            is_within_reach = -reach <= begin <= end <= reach and middle + begin > 0
            if is_within_reach and _next_wall(walls, middle + begin - 1, stop) == stop:
                # No wall is near, so the fan goes on whole. It is still on top of the stack.
                if depth < light:
                    fans[top] = depth + 1
                    top += 3
            else:
                first, last = _floor(low * near + 0.5 + _HAIR), -_floor(0.5 + _HAIR - high * near)
                leftmost, rightmost = max(begin, -reach) - 2, min(end, reach) + 2
                # A wall that the fan only touches shows too, or rooms would have no corners.
                begin = first - walls[middle + first - 1] * (low * near < first - 0.5 + _HAIR)
                end = last + walls[middle + last + 1] * (high * near > last + 0.5 - _HAIR)
                col, last = max(first, -reach - 1), min(last, reach + 1)
                while col <= last:
                    if walls[middle + col]:
                        col += 1
                        continue
                    left = col
                    while left > leftmost and not walls[middle + left - 1]:
                        left -= 1
                    col = _next_wall(walls, middle + col, middle + rightmost + 1) - middle
                    # The rays that enter this stretch of floor light every tile that they touch.
                    enter_low = max(low, (left - 0.5) / near)
                    enter_high = min(high, (col - 0.5) / near)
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
    """Set every tile of `spans` to `value`."""
    for index in range(0, len(spans), 2):
        first, stop = spans[index], spans[index + 1]
        if stop - first > 64:  # One slice is quicker for a long span, and a loop for a short one.
            state[first:stop] = bytes((value,)) * (stop - first)
        else:
            for tile in range(first, stop):
                state[tile] = value
