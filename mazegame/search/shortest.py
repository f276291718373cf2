"""Searches that find a shortest route or, given costs, a cheapest one."""

from array import array
from collections.abc import Callable, Sequence
from functools import cached_property
from heapq import heappop, heappush
from math import inf, nextafter
from typing import Any

from mazegame.core.grid import Tile
from mazegame.core.interrupt import checkpoint
from mazegame.core.kernels import search as kernels
from mazegame.search.question import Answer, Question


def breadth_first(question: Question) -> Answer:
    """Trying N, E, S, W in order makes the first route found the one that the compass follows."""
    grid = question.grid
    return _traced(
        question, *kernels.flood(grid.walls, grid.stride, [question.start], question.exits)
    )


def fewest_steps(question: Question) -> int | None:
    """The length of `breadth_first`'s route, for much less work than the route and its search."""
    grid = question.grid
    steps = kernels.steps_between(grid.walls, grid.stride, question.start, question.exits)
    return steps if steps >= 0 else None


def dijkstra(question: Question) -> Answer:
    grid, start, costs = question.grid, question.start, question.costs or array("d")
    paid, goal = kernels.spread_costs(
        grid.walls, grid.stride, start, question.exits, costs, _band_width(costs)
    )
    if goal < 0:  # Then the order among equal costs decides the route, and only a heap keeps it.
        return _cheapest_first(question, lambda tile: 0)
    route = kernels.trace_costs(paid, grid.stride, goal, costs) if goal else None
    return Answer(route, _ByCost(paid, goal))


def _band_width(costs: Sequence[float]) -> float:
    """Less than most steps cost, so that few tiles are met twice in one band."""
    sample = sorted(cost for cost in costs[:: len(costs) // 1000 | 1] if cost < inf)
    return sample[len(sample) // 8] if sample else 0.5


class _ByCost(Sequence[Tile]):
    """The tiles up to a goal, cheapest first. Sorting outweighs the search, so it is put off."""

    def __init__(self, paid: "array[float]", goal: Tile) -> None:
        self._paid, self._most = paid, paid[goal] if goal else nextafter(inf, 0)
        self._count = kernels.count_before(paid, self._most, goal)

    @cached_property
    def _tiles(self) -> "array[int]":
        tiles = (tile for tile, cost in enumerate(self._paid) if cost <= self._most)
        return array("i", sorted(tiles, key=self._paid.__getitem__)[: self._count])

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        return self._tiles[index]


def astar(question: Question) -> Answer:
    # The distance to a box around all the exits never overestimates, however many there are.
    grid = question.grid
    rows = [tile // grid.stride for tile in question.exits]
    cols = [tile % grid.stride for tile in question.exits]
    top, left, bottom, right = box = min(rows), min(cols), max(rows), max(cols)
    if not question.costs:
        found = kernels.home_in(grid.walls, grid.stride, question.start, question.exits, box)
        return _traced(question, *found)
    cheapest = min(question.costs)

    def estimate(tile: Tile) -> float:
        row, col = divmod(tile, grid.stride)
        return cheapest * (max(top - row, 0, row - bottom) + max(left - col, 0, col - right))

    return _cheapest_first(question, estimate)


def _traced(question: Question, marks: bytearray, order: Sequence[Tile], found: bool) -> Answer:
    if not found:
        return Answer(None, order)
    return Answer(kernels.trace_back(marks, question.grid.stride, question.start, order[-1]), order)


def _cheapest_first(question: Question, estimate: Callable[[Tile], float]) -> Answer:
    grid, start, costs = question.grid, question.start, question.costs
    exits, steps = set(question.exits), list(enumerate(grid.offsets.values()))
    marks, order = bytearray(grid.walls), array("i")
    # Among equal estimates the tile furthest along goes first, hence the negated cost.
    heap = [(0.0, 0.0, start, 0)]
    while heap:
        _, negated, tile, direction = heappop(heap)
        if marks[tile]:
            continue
        marks[tile] = kernels.mark_for(direction)
        order.append(tile)
        if tile in exits:
            return _traced(question, marks, order, True)
        checkpoint()
        for direction, by in steps:
            step = tile + by
            if not marks[step]:
                cost = (costs[step] if costs else 1) - negated
                heappush(heap, (cost + estimate(step), -cost, step, direction))
    return Answer(None, order)
