"""The scene of a search part way through: what it has explored, and what each tile costs."""

from collections.abc import Iterable
from math import log

from mazegame.board.scene import EXPLORED, FRONTIER, PLAYER, START, Mark, Scene
from mazegame.core.grid import Tile
from mazegame.core.level import Level
from mazegame.search.question import Answer, Costs


class SearchScene(Scene):
    def __init__(self, level: Level, costs: Costs | None) -> None:
        super().__init__(costs.grid if costs else level.grid, level.start_tile)
        self.exits = frozenset(level.exit_tiles)
        self.add_doors_and_terrain(level)
        self._fixed_marks = self.marks = {**self.marks, level.start_tile: START}
        self.has_frontier = True
        """Whether the open tiles beside the explored ones are shown as the search's frontier."""
        self._start, self._costs = level.start_tile, costs
        self._explored = bytearray(len(level.grid.walls) + level.grid.stride)
        """1 for each explored tile. It begins a row early, so that every tile has one above it."""
        self._shown = range(0)
        self.cost_range = (costs.lowest, costs.highest) if costs else None
        if self.cost_range and self.cost_range[0] < self.cost_range[1]:
            self.brightness = self._dearness

    def show(self, answer: Answer, count: int) -> None:
        """Show a search as it stood after `count` tiles. Show 0 before showing another answer."""
        first = answer.second_search if count > answer.second_search else 0
        if first != self._shown.start or not count:
            self._explored, self._shown = bytearray(len(self._explored)), range(first, first)
        before = self._shown.stop
        for tile in answer.visited[min(before, count) : max(before, count)]:
            self._explored[tile + self.grid.stride] = count > before
        self._shown = range(first, count)
        self.focus = answer.visited[count - 1] if count else self._start
        self.marks, self.lines = {self.focus: PLAYER, **self._fixed_marks}, []

    def grounds(self, tiles: slice) -> bytes:
        grounds, stride = super().grounds(tiles), self.grid.stride

        def explored(offset: int) -> int:
            """Return a byte for each tile's neighbour at this offset, all in one integer."""
            moved = slice(tiles.start + stride + offset, tiles.stop + stride + offset, tiles.step)
            return int.from_bytes(self._explored[moved], "little")

        here, walls = explored(0), int.from_bytes(self.grid.walls[tiles], "little")
        beside = explored(-stride) | explored(1) | explored(stride) | explored(-1)
        frontier = beside & ~here & ~walls if self.has_frontier else 0
        flags = int.from_bytes(grounds, "little") | EXPLORED * here | FRONTIER * frontier
        return flags.to_bytes(len(grounds) + 1, "little")[:-1]

    def figures(self, tiles: Iterable[Tile]) -> dict[Tile, Mark]:
        """Return the cost of each open tile that no line crosses, in two characters."""
        costs, walls = self._costs, self.grid.walls
        crossed = self.lines[0].joined(self.grid) if self.lines else {}
        bare = (tile for tile in tiles if not walls[tile] and tile not in crossed)
        return {tile: Mark(_two_figures(costs[tile]), "text") for tile in bare} if costs else {}

    def _dearness(self, tile: Tile) -> float:
        """Return where a tile's cost lies between the least and the most, on a log scale."""
        assert self._costs and self.cost_range
        least, most = map(log, self.cost_range)
        if self.grid.walls[tile]:
            return 0
        return (log(self._costs[tile]) - least) / (most - least)


def _two_figures(cost: float) -> str:
    figures = f"{min(cost, 0.9):.1f}"[1:] if cost < 0.95 else f"{cost:.0f}"
    return figures if len(figures) <= 2 else "hi"
