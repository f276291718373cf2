"""The maze as a NetworkX graph. NetworkX is an optional extra."""

from itertools import pairwise
from types import ModuleType
from typing import TYPE_CHECKING

from mazegame.core.grid import HEADINGS, Grid, Position
from mazegame.core.interrupt import checkpoint
from mazegame.search.question import Answer, Question

if TYPE_CHECKING:
    from networkx import Graph


class MissingExtra(ImportError):
    """An optional library is not installed."""


def import_networkx() -> ModuleType:
    try:
        import networkx
    except ImportError as error:
        message = "NetworkX is not installed. Install it with: python -m pip install networkx"
        raise MissingExtra(message) from error
    return networkx


def as_graph(grid: Grid) -> "Graph[Position]":
    graph: Graph[Position] = import_networkx().Graph()
    for tile in grid.open_tiles():
        checkpoint()
        here = grid.position(tile)
        graph.add_node(here)
        for step in (tile + 1, tile + grid.stride):
            if not grid.walls[step]:
                graph.add_edge(here, grid.position(step))
    return graph


def through_networkx(question: Question) -> Answer:
    """Find a shortest route with NetworkX's breadth-first search."""
    grid = question.grid
    start, exits = grid.position(question.start), set(map(grid.position, question.exits))
    parents, last = {start: start}, start
    if start not in exits:
        for parent, last in import_networkx().bfs_edges(as_graph(grid), start):
            parents[last] = parent
            if last in exits:
                break
    visited = [grid.tile(position) for position in parents]
    if last not in exits:
        return Answer(None, visited)
    path = [last]
    while path[-1] != start:
        path.append(parents[path[-1]])
    names = {heading: name for name, heading in HEADINGS.items()}
    moves = (names[to[0] - at[0], to[1] - at[1]] for at, to in pairwise(reversed(path)))
    return Answer("".join(moves), visited)
