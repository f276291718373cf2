"""The peers are other libraries. Each finds the length of a shortest route in a 0/1 grid."""

from functools import partial

import dijkstra3d
import networkx
import numpy
import pyastar2d
import tcod.path
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder
from scipy.sparse import csgraph, csr_array
from w9_pathfinding import envs, pf


def by_pyastar2d(walls, start, end):
    weights = numpy.where(walls, numpy.float32("inf"), numpy.float32(1))
    path = pyastar2d.astar_path(weights, start, end)
    return None if path is None else len(path) - 1


def by_scipy(walls, start, end):
    floor = walls == 0
    index = numpy.arange(walls.size, dtype="i4").reshape(walls.shape)
    across, down = index[:, :-1][floor[:, :-1] & floor[:, 1:]], index[:-1][floor[:-1] & floor[1:]]
    edges = numpy.r_[across, down], numpy.r_[across + 1, down + walls.shape[1]]
    graph = csr_array((numpy.ones(len(edges[0])), edges), (walls.size, walls.size))
    _, parents = csgraph.breadth_first_order(graph, index[start], directed=False)
    steps, node, first = 0, int(index[end]), int(index[start])
    while node != first:
        if (node := parents.item(node)) < 0:
            return None
        steps += 1
    return steps


def by_tcod(walls, start, end):
    graph = tcod.path.SimpleGraph(cost=(walls == 0).view("i1"), cardinal=1, diagonal=0)
    finder = tcod.path.Pathfinder(graph)
    finder.add_root(start)
    finder.resolve(end)
    steps = int(finder.distance[end])
    return steps if steps < numpy.iinfo(finder.distance.dtype).max else None


def by_dijkstra3d(walls, start, end):
    path = dijkstra3d.binary_dijkstra(walls == 0, start, end, connectivity=4)
    return len(path) - 1 if len(path) else None


def by_w9(finder, walls, start, end):
    grid = envs.Grid(numpy.where(walls, -1.0, 1.0))
    path = finder(grid).find_path(start[::-1], end[::-1])
    return len(path) - 1 if path else None


def by_networkx(rows, start, end):
    floor = {(r, c) for r, row in enumerate(rows) for c, wall in enumerate(row) if not wall}
    graph = networkx.Graph()
    graph.add_nodes_from([start, end])
    graph.add_edges_from(
        ((r, c), there) for r, c in floor for there in ((r + 1, c), (r, c + 1)) if there in floor
    )
    try:
        return networkx.shortest_path_length(graph, start, end)
    except networkx.NetworkXNoPath:
        return None


def by_pathfinding(rows, start, end):
    grid = Grid(matrix=rows, inverse=True)
    path, _ = AStarFinder().find_path(grid.node(*start[::-1]), grid.node(*end[::-1]), grid)
    return len(path) - 1 if path else None


def with_costs(costs, start, end):
    """Return the peers' searches for a cheapest route, by name. Each gives (row, col) positions."""

    def by_3d(**options):
        return dijkstra3d.dijkstra(numpy.asarray(costs), start, end, connectivity=4, **options)

    return {
        "pyastar2d": lambda: pyastar2d.astar_path(numpy.asarray(costs, "f4"), start, end),
        "dijkstra3d": by_3d,
        "dijkstra3d, both ends": partial(by_3d, bidirectional=True),
    }


def from_lists(peer, rows, start, end):
    return peer(numpy.array(rows), start, end)


ON_ARRAYS = {
    "pyastar2d": by_pyastar2d,
    "scipy": by_scipy,
    "tcod": by_tcod,
    "dijkstra3d": by_dijkstra3d,
    "w9 bfs": partial(by_w9, pf.BiBFS),
    "w9 astar": partial(by_w9, pf.AStar),
}
ON_LISTS = {name: partial(from_lists, peer) for name, peer in ON_ARRAYS.items()}
IN_PYTHON = {"networkx": by_networkx, "pathfinding": by_pathfinding}
