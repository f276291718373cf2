"""Route finders. Each takes a `Question` and gives an `Answer`; `solve` picks one by name."""

from collections.abc import Callable
from typing import Literal, get_args

from mazegame.core.level import Level
from mazegame.core.verdict import Verdict
from mazegame.rules import judge, rule_of
from mazegame.search.graph import through_networkx
from mazegame.search.question import Answer, Costs, Question
from mazegame.search.shortest import astar, breadth_first, dijkstra
from mazegame.search.solution import Solution
from mazegame.search.walkers import depth_first, follow_wall

ShortestName = Literal["bfs", "astar", "dijkstra", "networkx"]
AlgorithmName = Literal[ShortestName, "dfs", "wall"]

ALGORITHMS: dict[str, Callable[[Question], Answer]] = {
    "bfs": breadth_first,
    "astar": astar,
    "dijkstra": dijkstra,
    "dfs": depth_first,
    "wall": follow_wall,
    "networkx": through_networkx,
}
SHORTEST = get_args(ShortestName)


def algorithm_named(name: str) -> Callable[[Question], Answer]:
    if name not in ALGORITHMS:
        raise ValueError(f"unknown algorithm {name!r}: use one of {', '.join(ALGORITHMS)}")
    return ALGORITHMS[name]


def default_algorithm(costs: Costs | None) -> str:
    return "dijkstra" if costs else "bfs"


def solve(
    level: Level,
    algorithm: str | None = None,
    costs: Costs | None = None,
    *,
    within_budget: bool = True,
) -> Solution:
    """Find a route. A doors level has no fixed exit to search for, so it gets its proof's route."""
    algorithm = default_algorithm(costs) if algorithm is None else algorithm
    search = algorithm_named(algorithm)
    if not level.exits:
        return Solution.of(level, level.rule, Answer(proof_route(judge(level)), ()), costs)
    question = question_for(level, costs)
    answer = search(question if within_budget else question._replace(limit=None))
    return Solution.of(level, algorithm, answer, costs)


def question_for(level: Level, costs: Costs | None) -> Question:
    limit = rule_of(level).most_moves(level)
    return Question(level.grid, level.start_tile, level.exit_tiles, costs, limit)


def proof_route(verdict: Verdict) -> str | None:
    return verdict.route if verdict.winnable else None
