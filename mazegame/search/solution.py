"""The result of a search, as the library and the `solve` command give it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from mazegame.core.grid import Position
from mazegame.core.level import Level
from mazegame.core.notebook import Pictured
from mazegame.core.text import counted
from mazegame.search.question import Answer, Costs


@dataclass(frozen=True)
class Solution(Pictured):
    algorithm: str
    route: str | None
    cost: float | None
    level: Level = field(compare=False)
    # Positions take ten times the memory of tile numbers, so they are made only when asked for.
    _answer: Answer = field(compare=False)

    @classmethod
    def of(cls, level: Level, algorithm: str, answer: Answer, costs: Costs | None = None) -> Self:
        cost: float | None = None if answer.route is None else len(answer.route)
        if costs and answer.route:
            cost = costs.of_route(level.start_tile, answer.route)
        return cls(algorithm, answer.route, cost, level, answer)

    @property
    def found(self) -> bool:
        return self.route is not None

    @property
    def gave_up(self) -> bool:
        """Whether the search stopped without knowing if there is a way out."""
        return self._answer.gave_up

    @property
    def searched_again(self) -> bool:
        """Whether a first route was over the caller's limit, so that this one is from `bfs`."""
        return self._answer.second_search > 0

    @property
    def moves(self) -> int | None:
        return None if self.route is None else len(self.route)

    @cached_property
    def path(self) -> list[Position] | None:
        """The positions along the route, from the start to its end."""
        if self.route is None:
            return None
        grid = self.level.grid
        return list(map(grid.position, grid.walk(self.level.start_tile, self.route)))

    @cached_property
    def visited(self) -> list[Position]:
        """The tiles explored, in order."""
        return list(map(self.level.grid.position, self._answer.visited))

    @property
    def explored(self) -> int:
        return len(self._answer.visited)

    def __bool__(self) -> bool:
        return self.found

    def __repr__(self) -> str:
        return f"<Solution {self}>"

    def __str__(self) -> str:
        explored = f"{counted(self.explored, 'tile')} explored"
        if self.searched_again:
            explored += " in two searches: the first route was over the limit, so this is bfs's"
        if self.gave_up:
            return f"{self.algorithm}: gave up going in circles; there may still be a way out"
        if self.route is None:
            return f"{self.algorithm}: there is no way out ({explored})"
        cost = "" if self.cost == self.moves else f", cost {self.cost:,.10g}"
        return f"{self.algorithm}: {counted(len(self.route), 'move')}{cost} ({explored})"
