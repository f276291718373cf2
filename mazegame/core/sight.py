"""Line of sight, and the memory of it.

A tile is in sight when a straight line from the middle of the player's tile reaches any part of it
without crossing a wall. Rays are followed in fans, a row at a time, so a look costs time for each
run of floor in view and not for each tile.
"""

from collections.abc import Iterator
from math import ceil, floor, isqrt

from mazegame.core.grid import OPEN, WALL, Grid, Tile

UNSEEN, REMEMBERED, LIT = 0, 1, 2
_HAIR = 1e-9

Span = tuple[Tile, Tile]
"""Tiles of one row, from the first to just before the second."""


class Sight:
    def __init__(self, grid: Grid, light: int | None) -> None:
        self._grid = grid
        self.light = None if light is None else min(light, grid.rows + grid.cols)
        self.state = bytearray([LIT if light is None else UNSEEN]) * len(grid.walls)
        self._lit: list[Span] = []

    def look_from(self, tile: Tile) -> None:
        if self.light is not None:
            self._set(self._lit, REMEMBERED)
            self._lit = list(spans_in_sight(self._grid, tile, self.light))
            self._set(self._lit, LIT)

    def feel(self, wall: Tile) -> None:
        self.state[wall] = max(self.state[wall], REMEMBERED)

    def known_grid(self) -> Grid:
        """The maze with every unseen tile walled up."""
        grid = self._grid
        unseen = self.state.translate(bytes([WALL]).ljust(256, b"\0"))
        walls = int.from_bytes(grid.walls) | int.from_bytes(unseen)
        return Grid(grid.rows, grid.cols, walls.to_bytes(len(grid.walls)))

    def _set(self, spans: list[Span], state: int) -> None:
        for first, stop in spans:
            self.state[first:stop] = bytes([state]) * (stop - first)


def spans_in_sight(grid: Grid, eye: Tile, light: int) -> Iterator[Span]:
    walls = grid.walls

    def within_reach(depth: int, middle: Tile, first: int, last: int) -> Iterator[Span]:
        # A distance that rounds to `light` counts, which makes the pool of light round.
        reach = isqrt(light * light + light - depth * depth)
        first, last = max(first, -reach), min(last, reach)
        if first <= last:
            yield middle + first, middle + last + 1

    def floor_run(middle: Tile, col: int) -> tuple[int, int]:
        tile = middle + col
        return walls.rfind(WALL, 0, tile) + 1 - middle, walls.find(WALL, tile) - 1 - middle

    west, east = floor_run(eye, 0)
    yield from within_reach(0, eye, west - 1, east + 1)
    for down in (-grid.stride, grid.stride):
        # A fan is a depth in rows and the least and greatest slope, in columns a row.
        fans = [(1, 2.0 * west - 1, 2.0 * east + 1)]
        while fans:
            depth, low, high = fans.pop()
            if depth > light:
                continue
            middle, near, far = eye + depth * down, depth - 0.5, depth + 0.5
            first, last = floor(low * near + 0.5 + _HAIR), ceil(high * near - 0.5 - _HAIR)
            # A wall that the fan only touches shows too, or rooms would have no corners.
            touch_first = walls[middle + first - 1] and low * near < first - 0.5 + _HAIR
            touch_last = walls[middle + last + 1] and high * near > last + 0.5 - _HAIR
            yield from within_reach(depth, middle, first - touch_first, last + touch_last)
            stop = middle + min(last, light) + 1
            found = walls.find(OPEN, middle + max(first, -light), stop)
            while found >= 0:
                left, right = floor_run(middle, found - middle)
                enter_low = max(low, (left - 0.5) / near)
                enter_high = min(high, (right + 0.5) / near)
                reach_left = floor(min(enter_low * near, enter_low * far) + 0.5 + _HAIR)
                reach_right = ceil(max(enter_high * near, enter_high * far) - 0.5 - _HAIR)
                yield from within_reach(
                    depth, middle, max(reach_left, left - 1), min(reach_right, right + 1)
                )
                leave_low = max(enter_low, (left - 0.5) / far)
                leave_high = min(enter_high, (right + 0.5) / far)
                if leave_high - leave_low > _HAIR:
                    fans.append((depth + 1, leave_low, leave_high))
                found = walls.find(OPEN, middle + right + 1, stop)
