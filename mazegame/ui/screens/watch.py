"""Watching a search: the tiles that the real solver explored, in the order it explored them."""

from itertools import cycle, islice

from mazegame.core.grid import Tile
from mazegame.core.level import Level
from mazegame.render.scene import Scene, route_scene
from mazegame.search import ALGORITHMS, Solution, solve
from mazegame.search.graph import MissingExtra
from mazegame.search.question import Costs
from mazegame.ui.background import off_thread
from mazegame.ui.keys import bind
from mazegame.ui.panels.parts import PANEL_WIDTH, prose
from mazegame.ui.screens.playback import PlaybackScreen
from mazegame.ui.text import Line, spread

_SECONDS = 8
_ABOUT = {
    "bfs": "Spreads out evenly, so the first route that it finds is a shortest one.",
    "astar": "Tries first what looks nearest to an exit, and still finds the best route.",
    "dijkstra": "Always extends the cheapest way so far.",
    "dfs": "Goes as deep as it can, and backs up only at a dead end.",
    "wall": "Keeps its right hand on the wall. Loops can trap it.",
    "networkx": "Breadth first, through the NetworkX library.",
}


class _SearchScene(Scene):
    def __init__(self, level: Level) -> None:
        super().__init__(level.grid, level.start_tile)
        self.mark_level(level)
        self.explored = bytearray(len(level.grid.walls))
        self.latest: set[Tile] = set()

    def ground(self, tile: Tile) -> str:
        if self.explored[tile]:
            return "frontier" if tile in self.latest else "explored"
        return super().ground(tile)


class WatchScreen(PlaybackScreen):
    BINDINGS = bind("method")

    def __init__(self, level: Level, algorithm: str, costs: Costs | None) -> None:
        super().__init__()
        self._level, self._costs, self.algorithm = level, costs, algorithm
        self._solutions: dict[str, Solution] = {}
        self._trouble = ""
        self._scene = _SearchScene(level)
        self._bare_paths = self._route_paths = self._scene.paths
        self._fitted = False

    def on_mount(self) -> None:
        self._search()

    def action_method(self) -> None:
        after = list(ALGORITHMS).index(self.algorithm) + 1
        self.begin(0, self.speed)
        self.algorithm = next(islice(cycle(ALGORITHMS), after, None))
        self._search()

    def _search(self) -> None:
        level, algorithm = self._level, self.algorithm

        async def search() -> None:
            try:
                solution = await off_thread(lambda: solve(level, algorithm, self._costs))
            except MissingExtra as error:
                self._trouble = str(error)
            else:
                self._route_paths = (
                    await off_thread(lambda: route_scene(level, solution.route))
                ).paths
                self._solutions[algorithm] = solution
                self.begin(solution.explored, max(solution.explored / _SECONDS, 8))
            self.redraw()

        self._trouble = ""
        self.start_work(search)

    def seek(self, frame: int) -> None:
        solution, scene = self._solutions.get(self.algorithm), self._scene
        if not solution:
            return
        visited, before = solution.visited, self.frame_number
        if not frame:
            scene.explored = bytearray(len(scene.explored))
        else:
            for tile in visited[min(before, frame) : max(before, frame)]:
                scene.explored[tile] = frame > before
        fresh = 0 if frame == self.frames else min(max(frame - before, 1), 5_000)
        scene.latest = set(visited[max(frame - fresh, 0) : frame])
        scene.focus = visited[frame - 1] if frame else self._level.start_tile

    def redraw(self) -> None:
        scene = self._scene
        solution = self._solutions.get(self.algorithm) if self.frames else None
        done = bool(solution and self.finished)
        scene.paths = self._route_paths if done else self._bare_paths
        if not self._fitted and self.view.size.area:
            self._fitted, self.view.zoomed_out = True, not self.view.fits(scene)
        message = (str(solution), "text") if done else (self._trouble, "bad")
        status = f"{self.algorithm}: {self.frame_number:,} explored" if solution else "Searching…"
        hints = self.playback_hints(("method", "Method"))
        self.present(
            scene, self._panel_lines(), self._level.title, [(status, "text")], message, hints
        )

    def _panel_lines(self) -> list[Line]:
        lines: list[Line] = [
            [],
            spread((" method", "faint"), [("moves  tiles", "faint")], PANEL_WIDTH),
        ]
        for name in ALGORITHMS:
            current, solution = name == self.algorithm, self._solutions.get(name)
            figures = ""
            if solution and (self.finished or not current):
                figures = f"{solution.moves if solution.found else '-'} {solution.explored:>6}"
            label = (f"▶{name}", "accent") if current else (f" {name}", "text")
            lines.append(spread(label, [(figures, "text")], PANEL_WIDTH))
        return [*lines, [], self.playing_line, [], *prose(_ABOUT[self.algorithm], "faint")]
