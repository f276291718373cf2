"""A search part way through: what it has explored, its frontier, and what the ground costs."""

from math import isfinite, log

from mazegame.board.looks import SHADES
from mazegame.board.scene import PLAYER, Mark, Path, Scene
from mazegame.core.grid import Tile
from mazegame.core.level import Level
from mazegame.search.question import Answer, Costs

_INKS = {"frontier": "door", "explored": "info"}


class SearchScene(Scene):
    def __init__(self, level: Level, costs: Costs | None) -> None:
        super().__init__(level.grid, level.start_tile)
        self.mark_level(level)
        self.has_frontier = True
        self.cost_map = _CostMap(self, costs) if costs else None
        self._start = level.start_tile
        self._explored = bytearray(len(level.grid.walls))
        self._shown = range(0)

    def show(self, answer: Answer, count: int) -> None:
        """As it stood after `count` tiles. Show 0 before showing another answer."""
        first = answer.second_search if count > answer.second_search else 0
        if first != self._shown.start or not count:
            self._explored, self._shown = bytearray(len(self._explored)), range(first, first)
        before = self._shown.stop
        for tile in answer.visited[min(before, count) : max(before, count)]:
            self._explored[tile] = count > before
        self._shown = range(first, count)
        self.focus = answer.visited[count - 1] if count else self._start
        self.lay(Path({self.focus}, PLAYER))

    def lay(self, path: Path) -> None:
        self.paths = [path, self.cost_map] if self.cost_map else [path]

    def map_paths(self) -> list[Path]:
        return [path for path in self.all_paths if path is not self.cost_map]

    def ground(self, tile: Tile) -> str:
        explored, stride = self._explored, self.grid.stride
        if self.grid.walls[tile]:
            return "wall"
        if explored[tile]:
            return "explored"
        if self.has_frontier and any(explored[tile + by] for by in (-stride, 1, stride, -1)):
            return "frontier"
        return self.cost_map.ground(tile) if self.cost_map else "floor"


class _CostMap(Path):
    """Each tile shows its cost, and the dearer it is, the stronger its colour."""

    def __init__(self, scene: Scene, costs: Costs) -> None:
        self.least, self.most = min(costs), max(filter(isfinite, costs))
        self._scene, self._costs = scene, costs
        super().__init__(range(len(costs)), PLAYER, self._figure)

    def _figure(self, tile: Tile) -> Mark:
        cost = self._costs[tile]
        figure = f"{min(cost, 0.9):.1f}"[1:] if cost < 0.95 else f"{cost:<2.0f}"
        ink = _INKS.get(self._scene.ground(tile), "text" if cost > self.least else "faint")
        return Mark(figure if len(figure) == 2 else "hi", ink)

    def ground(self, tile: Tile) -> str:
        if self._costs[tile] == self.least:
            return "floor"
        below_most, span = (log(self.most) - log(cost) for cost in (self._costs[tile], self.least))
        return f"floor-{round((SHADES - 1) * below_most / span) if span else 0}"
