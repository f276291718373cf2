"""Route finders. Each takes a `Question` and gives an `Answer`; `solve` picks one by name."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mazegame.core.grid import Tile
from mazegame.core.level import Level
from mazegame.core.plural import counted
from mazegame.core.verdict import Verdict
from mazegame.rules import judge, rule_of
from mazegame.search.graph import through_networkx
from mazegame.search.question import Answer, Costs, Question
from mazegame.search.shortest import astar, breadth_first, dijkstra
from mazegame.search.walkers import depth_first, follow_wall

ALGORITHMS: dict[str, Callable[[Question], Answer]] = {
    "bfs": breadth_first,
    "astar": astar,
    "dijkstra": dijkstra,
    "dfs": depth_first,
    "wall": follow_wall,
    "networkx": through_networkx,
}
SHORTEST = ("bfs", "astar", "dijkstra", "networkx")


class Solution(NamedTuple):
    algorithm: str
    route: str | None
    cost: float | None
    gave_up: bool = False
    """The search stopped without knowing whether there is a way out."""
    visited: Sequence[Tile] = ()
    """The tiles explored, in order."""

    @property
    def found(self) -> bool:
        return self.route is not None

    @property
    def moves(self) -> int | None:
        return None if self.route is None else len(self.route)

    @property
    def explored(self) -> int:
        return len(self.visited)

    def __repr__(self) -> str:
        return f"<Solution {self}>"

    def __str__(self) -> str:
        explored = f"{counted(self.explored, 'tile')} explored"
        if self.gave_up:
            return f"{self.algorithm}: gave up going in circles; there may still be a way out"
        if self.route is None:
            return f"{self.algorithm}: there is no way out ({explored})"
        cost = "" if self.cost == self.moves else f", cost {self.cost:,.10g}"
        return f"{self.algorithm}: {counted(len(self.route), 'move')}{cost} ({explored})"


def algorithm_named(name: str) -> Callable[[Question], Answer]:
    if name not in ALGORITHMS:
        raise ValueError(f"unknown algorithm {name!r}: use one of {', '.join(ALGORITHMS)}")
    return ALGORITHMS[name]


def solve(level: Level, algorithm: str = "bfs", costs: Costs | None = None) -> Solution:
    """Find a route. A doors level has no fixed exit to search for, so it gets its proof's route."""
    search = algorithm_named(algorithm)
    if not level.exits:
        algorithm, answer = level.rule, Answer(proof_route(judge(level)), ())
    else:
        limit = rule_of(level).most_moves(level)
        answer = search(Question(level.grid, level.start_tile, level.exit_tiles, costs, limit))
    cost: float | None = None
    if answer.route is not None:
        cost = len(answer.route)
        if costs:
            cost = sum(costs[tile] for tile in level.grid.walk(level.start_tile, answer.route)[1:])
    return Solution(algorithm, answer.route, cost, answer.gave_up, answer.visited)


def proof_route(verdict: Verdict) -> str | None:
    return verdict.route if verdict.winnable else None
