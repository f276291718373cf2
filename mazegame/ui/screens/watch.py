"""Shows the tiles that a search explored, in the order that it explored them."""

from mazegame.board import scene
from mazegame.board.search_scene import SearchScene
from mazegame.core.level import Level
from mazegame.search import ALGORITHMS, question_for
from mazegame.search.graph import MissingExtra
from mazegame.search.question import Answer, Costs
from mazegame.search.solution import Solution
from mazegame.ui.background import off_thread
from mazegame.ui.keys import bind
from mazegame.ui.screens.playback import PlaybackScreen
from mazegame.ui.text import PANEL_WIDTH, Line, prose, spread

_SECONDS = 8
"""How long a search takes to play at its first speed."""
_ABOUT = {
    "bfs": "Spreads out evenly, so the first route that it finds is a shortest one.",
    "astar": "Tries first what looks nearest to an exit, and still finds the best route.",
    "dijkstra": "Always extends the cheapest way so far.",
    "dfs": "Goes as deep as it can, and backs up only at a dead end.",
    "wall": "Keeps its right hand on the wall. Loops can trap it.",
    "networkx": "Breadth first, through the NetworkX library.",
}


class WatchScreen(PlaybackScreen):
    BINDINGS = bind("method")

    def __init__(
        self, level: Level, algorithm: str, costs: Costs | None, limit: int | None = None
    ) -> None:
        super().__init__()
        self._level, self._costs, self.algorithm = level, costs, algorithm
        self._limit = limit
        self._solutions: dict[str, Solution] = {}
        self._trouble = ""
        self._scene = SearchScene(level, costs)
        self._answer = Answer(None, ())
        self._route = scene.Line("route")
        self._fitted = False

    def on_mount(self) -> None:
        self._search()

    def action_method(self) -> None:
        names = list(ALGORITHMS)
        self.begin(0, self.speed)
        self.algorithm = names[(names.index(self.algorithm) + 1) % len(names)]
        self._search()

    def _search(self) -> None:
        level, algorithm = self._level, self.algorithm

        def work() -> tuple[Answer, Solution, scene.Line]:
            answer = ALGORITHMS[algorithm](question_for(level, self._costs, self._limit))
            route = scene.Line("route", level.grid.walk(level.start_tile, answer.route or ""))
            route.joined(level.grid)  # A long route takes a while.
            return answer, Solution.of(level, algorithm, answer, self._costs), route

        async def search() -> None:
            try:
                self._answer, solution, self._route = await off_thread(work)
            except MissingExtra as error:
                self._trouble = str(error)
            else:
                self._solutions[algorithm] = solution
                self._scene.has_frontier = algorithm != "wall"  # A wall follower has none.
                self.begin(solution.explored, max(solution.explored / _SECONDS, 8))
            self.after_action()

        self._trouble = ""
        self.start_work(search)

    def seek(self, frame: int) -> None:
        self._scene.show(self._answer, frame)

    def redraw(self) -> None:
        board = self._scene
        solution = self._solutions.get(self.algorithm) if self.frames else None
        done = solution is not None and self.finished
        if done:
            board.lines = [self._route]
        if not self._fitted and self.view.size.area:
            self._fitted, self.view.zoomed_out = True, not self.view.fits(board)
        message = (str(solution), "text") if done else (self._trouble, "bad")
        if not done and 0 < self._answer.second_search < self.frame_number:
            message = "That route was over the limit, so it searches again, breadth first.", "text"
        progress = f"{self.algorithm}: {self.frame_number:,} explored"
        status = [("Searching…" if solution is None else progress, "text")]
        footer = self.playback_footer(("method", "Method"))
        self.present(board, self._panel_lines(), self._level.title, status, message, footer)

    def _panel_lines(self) -> list[Line]:
        cost_range = self._scene.cost_range
        heading = f"{'cost' if cost_range else 'steps'}  tiles"
        lines: list[Line] = [[], spread((" method", "faint"), [(heading, "faint")], PANEL_WIDTH)]
        for name in ALGORITHMS:
            current, solution = name == self.algorithm, self._solutions.get(name)
            figures = ""
            if solution is not None and (self.finished or not current):
                cost = (
                    "-" if solution.cost is None else f"{solution.cost:.{4 if cost_range else 9}g}"
                )
                figures = f"{cost} {solution.explored:>6}"
            label = (f"▶{name}", "accent") if current else (f" {name}", "text")
            lines.append(spread(label, [(figures, "text")], PANEL_WIDTH))
        key = "The bright tiles are next in line." if self._scene.has_frontier else ""
        if cost_range:
            key += f" Tiles cost {cost_range[0]:.3g} to {cost_range[1]:.3g}."
        about = prose(f"{_ABOUT[self.algorithm]} {key.strip()}", "faint")
        return [*lines, [], self.playing_line, [], *about]
