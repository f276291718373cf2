# cython: initializedcheck=False
"""The loops for tiles that cost different amounts to enter.

`cheapest_route` serves as both A* and Dijkstra's algorithm. It always takes the waiting tile with
the lowest estimate. A tile's estimate is the cost of the way to it, plus `least_step` for each step
from there to a box around the goals. With `least_step` at 0, that is Dijkstra's algorithm. Only the
differences between estimates matter, so the start's estimate is 0, and each step adds to it.

The search keeps no table of distances. A tile costs the same from every side, and its neighbours
are taken in order of their estimates. So a later offer of a step onto a tile can beat an earlier
one only if it heads more directly for the box, and the tile's flags record the most direct so far.
Each tile is offered at most three times and taken once, so n tiles take O(n log n) time whatever
they cost. The route is traced from the flags, and never by comparing sums of floats.

`costs` has a number for each tile, row after row, without the frame that `Grid.walls` has. That
lets the search read a caller's array where it lies.
"""

from array import array
from collections.abc import Sequence
from math import inf

from mazegame.core.interrupt import checkpoint
from mazegame.core.kernels.flags import (
    CLOSED,
    LETTERS,
    RING,
    THEIRS,
    TURN,
    box_around,
    fresh_flags,
    int_array,
)

_COST_LIMIT = 1e300  # Below this, even the longest possible route adds up to a finite number.
_BUCKETS_PER_ITEM = 8  # With this many, few buckets hold a second item.
_MOST_BUCKETS = 1 << 18
_SPAN = 4  # A row of buckets is meant to last for this many times the items now waiting.


def check_costs(
    costs: Sequence[float],
    walls: bytes,
    stride: int,
    most_faults: int,
    extremes: tuple[float, float] | None,
) -> tuple[bytes, float, float, list[int]]:
    """Look through the costs of the open tiles.

    Returns the walls with one added wherever the cost is infinite, or no bytes if none is. Then
    come the lowest cost, the highest, and the indexes of the first few that are not allowed.

    `extremes` are the lowest and the highest number in the table, if the caller can find them more
    quickly. When both are allowed, so is all between them, and there is nothing to look for.
    """
    if extremes and _is_allowed(extremes[0]) and _is_allowed(extremes[1]):
        return b"", extremes[0], extremes[1], []
    new_walls = bytearray()
    faults: list[int] = []
    lowest, highest, cols = inf, 0.0, stride - 2
    for row in range(len(costs) // cols):
        shift = stride + 1 + 2 * row
        for index in range(row * cols, (row + 1) * cols):
            cost = costs[index]
            if (lowest <= cost) & (cost <= highest) | walls[index + shift]:
                continue
            if _is_allowed(cost):
                lowest, highest = min(lowest, cost), max(highest, cost)
            elif cost == inf:
                new_walls = new_walls or bytearray(walls)
                new_walls[index + shift] = CLOSED
            elif len(faults) < most_faults:
                faults.append(index)
    return bytes(new_walls), lowest, highest, faults


def _is_allowed(cost: float) -> bool:
    return 0 < cost < _COST_LIMIT


def route_cost(costs: Sequence[float], cols: int, index: int, route: bytes) -> float:
    """Return the total cost of the tiles that a route enters, from the tile at `costs[index]`."""
    offsets = (-cols, 1, cols, -1)
    total = 0.0
    for letter in route:
        direction = (letter == LETTERS[1]) + 2 * (letter == LETTERS[2]) + 3 * (letter == LETTERS[3])
        index += offsets[direction]
        total += costs[index]
    return total


def cheapest_route(
    walls: bytes,
    stride: int,
    start: int,
    goals: Sequence[int],
    costs: Sequence[float],
    least_step: float,
) -> tuple[bytearray, "array[int]", bool]:
    """Search for a cheapest route to a goal, and return the same three things as `flood`.

    If `costs` is empty, every step costs 1. No step may cost less than `least_step`.
    """
    flags = result = fresh_flags(walls, stride, (start,), goals)
    top, left, bottom, right = (
        box_around(goals, stride) if least_step else (0, 0, len(walls), stride)
    )
    offsets = (-stride, 1, stride, -1)
    cost_offsets = (2 - stride, 1, stride - 2, -1)
    ways = [0, 0, 0, 0]
    size, room, found, has_costs = 0, 256, False, len(costs) > 0
    taken = order = int_array(room)
    offers = _PriorityQueue()
    offers.push(0, start * 4)  # An offer is its tile times 4, plus the direction of its step.
    while offers.size and not found:
        offer = offers.pop()
        tile, estimate = offer >> 2, offers.last_key
        if flags[tile] & CLOSED:
            continue
        found, flags[tile] = flags[tile] >= THEIRS, CLOSED + (offer & 3) * TURN
        if size == room:
            taken = order = order * 2
            room *= 2
        taken[size] = tile
        size += 1
        if size % 16384 == 0:
            checkpoint()
        row = tile // stride
        col = tile - row * stride
        # For each direction: 2 if it leads toward the box, 0 if away from it, and otherwise 1.
        directness = (
            (row > bottom) + (row > top),
            (col < left) + (col < right),
            (row < top) + (row < bottom),
            (col > right) + (col > left),
        )
        count = 0
        for direction in range(4):
            # A tile's RING bits hold 1 more than the directness of its best offer, or 0 for none.
            was, ways[count] = flags[tile + offsets[direction]], direction
            count += (was & CLOSED == 0) & (was >> 3 & 3 <= directness[direction])
        for way in range(count):
            direction = ways[way]
            step = tile + offsets[direction]
            flags[step] = flags[step] & THEIRS | (directness[direction] + 1) * RING
            cost = costs[tile - stride + 1 - 2 * row + cost_offsets[direction]] if has_costs else 1
            rise = cost + least_step * (1 - directness[direction])
            offers.push(estimate + rise, step * 4 + direction)
    return result, order[:size], found


class _PriorityQueue:
    """Gives back integers in the order of their keys, and the newest first among equal keys.

    No key may be lower than the last one popped. The keys just above that are spread over a row of
    buckets, and `pop` works along the row. Keys beyond the last bucket wait until the row is used
    up, when `_refill` lays a new row. At least every second row takes a good share of what is
    waiting, which pays for the refills. Most buckets hold one item or none, so most calls compare
    no keys. Each bucket is a skew heap, so that even crowded keys take only O(log n) time.

    An item lives in a numbered node, and node 0 means none. `links[2 * node]` and the entry after
    it are the node's children. A node that has been popped has the key infinity.
    """

    def __init__(self) -> None:
        self.size = self.popped = self.last_node = self.bucket = self.bucket_count = 0
        self.last_key = self.first_key = self.buckets_per_unit = 0.0
        self._allocate(32)

    def push(self, key: float, item: int) -> None:
        if self.last_node + 1 == self.room:
            self._refill()
        self.size += 1
        self.last_node += 1
        self.keys[self.last_node], self.items[self.last_node] = key, item
        self._put_in_bucket(self.last_node, key)

    def pop(self) -> int:
        """Remove and return the item with the lowest key, and leave that key in `last_key`."""
        bucket = self.bucket
        while not self.roots[bucket]:
            bucket += 1
            if bucket >= self.bucket_count:
                self._refill()
                bucket = 0
        self.bucket, node = bucket, self.roots[bucket]
        self.roots[bucket] = self._merge(self.links[2 * node], self.links[2 * node + 1])
        self.last_key, self.keys[node] = self.keys[node], inf
        self.size -= 1
        self.popped += 1
        return self.items[node]

    def _put_in_bucket(self, node: int, key: float) -> None:
        place = (key - self.first_key) * self.buckets_per_unit
        if place < self.bucket_count:
            bucket = int(place)
            # However `place` was rounded, the bucket must be one that `pop` has yet to pass.
            bucket = min(max(bucket, self.bucket), self.bucket_count - 1)
            self.links[2 * node] = self.links[2 * node + 1] = 0
            self.roots[bucket] = self._merge(node, self.roots[bucket])

    def _merge(self, first: int, second: int) -> int:
        """Join two skew heaps, and return the root. Of two equal keys, the newer goes on top."""
        if not (first and second):
            return first + second
        link = 0
        while first and second:
            if self.keys[second] < self.keys[first] or (
                second > first and self.keys[second] <= self.keys[first]
            ):
                first, second = second, first
            self.links[link], link = first, 2 * first
            first, self.links[link + 1] = self.links[link + 1], self.links[link]
        self.links[link] = first + second
        return self.links[0]

    def _refill(self) -> None:
        """Move the waiting items to the first nodes, and spread them over a new row of buckets."""
        keys, items = self.keys, self.items
        if 4 * self.size > len(keys):
            self._allocate(2 * len(keys))
        kept, total = 1, 0.0
        for node in range(1, self.last_node + 1):
            key = keys[node]
            self.keys[kept], self.items[kept] = key, items[node]
            kept += key < inf
        for node in range(1, kept):
            total += self.keys[node] - self.last_key
        for bucket in range(self.bucket, self.bucket_count):
            self.roots[bucket] = 0
        span = total / max(self.size, 1)
        # A few very high keys make the mean too wide, and crowd the rest into one bucket. How fast
        # the keys have been rising is a better guide, unless the last row gave too few items.
        if 4 * self.popped > self.size:
            span = min(span, (self.last_key - self.first_key) / self.popped * self.size)
        self.last_node, self.first_key, self.bucket, self.popped = self.size, self.last_key, 0, 0
        self.bucket_count = min(_BUCKETS_PER_ITEM * self.size, len(self.roots))
        self.buckets_per_unit = self.bucket_count / (_SPAN * span + 1e-290)  # The span may be 0.
        for node in range(1, kept):
            self._put_in_bucket(node, self.keys[node])

    def _allocate(self, nodes: int) -> None:
        self.room = nodes
        self.keys = array("d", [0]) * nodes
        self.items, self.links = int_array(nodes), int_array(2 * nodes)
        self.roots = int_array(min(_BUCKETS_PER_ITEM * nodes // 2, _MOST_BUCKETS))
