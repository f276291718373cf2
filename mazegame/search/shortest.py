"""Searches that find a shortest route or, given costs, a cheapest one."""

from array import array
from collections.abc import Sequence

from mazegame.core.grid import Tile
from mazegame.core.kernels import search as kernels
from mazegame.core.kernels.costs import cheapest_route
from mazegame.search.question import Answer, Question


def breadth_first(question: Question) -> Answer:
    """Find the shortest route that the compass follows, by trying N, E, S and W in that order."""
    grid, start, exits, _, _ = question
    return _traced(question, *kernels.flood(grid.walls, grid.stride, [start], exits))


def dijkstra(question: Question) -> Answer:
    return _cheapest(question, least_step=0)


def astar(question: Question) -> Answer:
    grid, start, exits, costs, _ = question
    if costs:
        return _cheapest(question, least_step=costs.lowest)
    return _traced(question, *kernels.astar(grid.walls, grid.stride, start, exits))


def _cheapest(question: Question, least_step: float) -> Answer:
    grid, start, exits, costs, _ = question
    table = costs.table if costs else array("d")
    result = cheapest_route(grid.walls, grid.stride, start, exits, table, least_step)
    return _traced(question, *result)


def _traced(question: Question, flags: bytearray, order: Sequence[Tile], found: bool) -> Answer:
    """Turn what a kernel returns into an answer, by tracing the route back from the exit."""
    if not found:
        return Answer(None, order)
    return Answer(kernels.trace_back(flags, question.grid.stride, question.start, order[-1]), order)
