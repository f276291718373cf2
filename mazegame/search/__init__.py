"""Route finders. Each takes a `Question` and gives an `Answer`, and `solve` picks one by name."""

from collections.abc import Callable
from typing import Literal, get_args

from mazegame.core.level import Level
from mazegame.core.verdict import Verdict
from mazegame.rules import judge
from mazegame.search.graph import through_networkx
from mazegame.search.question import Answer, Costs, Question
from mazegame.search.shortest import astar, breadth_first, dijkstra
from mazegame.search.solution import Solution
from mazegame.search.walkers import depth_first, follow_wall

ShortestAlgorithm = Literal["bfs", "astar", "dijkstra", "networkx"]
Algorithm = Literal[ShortestAlgorithm, "dfs", "wall"]

ALGORITHMS: dict[str, Callable[[Question], Answer]] = {
    "bfs": breadth_first,
    "astar": astar,
    "dijkstra": dijkstra,
    "dfs": depth_first,
    "wall": follow_wall,
    "networkx": through_networkx,
}
SHORTEST: tuple[ShortestAlgorithm, ...] = get_args(ShortestAlgorithm)


def algorithm_named(name: str) -> Callable[[Question], Answer]:
    """Return a route finder, or raise ValueError with the name that was probably meant."""
    if name in ALGORITHMS:
        return ALGORITHMS[name]
    from difflib import get_close_matches  # Only a mistake needs it.

    near = get_close_matches(str(name).lower().replace("*", "star"), ALGORITHMS, n=1)
    guess = f" Did you mean {near[0]!r}?" if near else ""
    raise ValueError(f"Unknown algorithm {name!r}.{guess} Use one of {', '.join(ALGORITHMS)}.")


def default_algorithm(costs: Costs | None) -> str:
    return "dijkstra" if costs else "bfs"


def solve(
    level: Level, algorithm: str | None = None, costs: Costs | None = None, limit: int | None = None
) -> Solution:
    """Find a route. A doors level has no exit to search for, so it gets the route of its proof."""
    algorithm = default_algorithm(costs) if algorithm is None else algorithm
    search = algorithm_named(algorithm)
    if not level.exits:
        return solution_from_proof(level, judge(level), costs)
    return Solution.of(level, algorithm, search(question_for(level, costs, limit)), costs)


def question_for(level: Level, costs: Costs | None, limit: int | None = None) -> Question:
    grid, exits = level.grid, level.exit_tiles
    if costs and costs.grid is not grid:  # An infinite cost has made a wall, perhaps of an exit.
        grid, exits = costs.grid, [tile for tile in exits if not costs.grid.walls[tile]]
    return Question(grid, level.start_tile, exits, costs, limit)


def solution_from_proof(level: Level, verdict: Verdict, costs: Costs | None = None) -> Solution:
    route = verdict.route if verdict.winnable else None
    return Solution.of(level, level.rule, Answer(route, ()), costs)
