import sys

from support.driving import running
from support.mazes import FIRST_LIGHT, level_of

from mazegame import solve
from mazegame.search import ALGORITHMS
from mazegame.ui.screens.watch import WatchScreen

LEVEL = level_of(FIRST_LIGHT)


def explored(player):
    scene = player.screen.view.scene
    return {t for t in LEVEL.grid.open_tiles() if scene.ground(t) in ("explored", "frontier")}


async def test_it_shows_what_each_solver_explored_in_order():
    async with running(lambda: WatchScreen(LEVEL, "bfs", None)) as player:
        for algorithm in ALGORITHMS:
            solution = solve(LEVEL, algorithm)
            await player.until(lambda: player.screen.frames)
            await player.press("r", "space", *["right"] * 6, "left")
            assert explored(player) == set(solution.visited[:5])
            await player.press("up", "up", "up", "up", "space")
            await player.see(str(solution))
            assert explored(player) == set(solution.visited)
            await player.press("tab")


async def test_a_missing_extra_is_explained(monkeypatch):
    monkeypatch.setitem(sys.modules, "networkx", None)
    async with running(lambda: WatchScreen(LEVEL, "networkx", None)) as player:
        await player.see("NetworkX is not installed")
        await player.press("space", "right", "tab")
        await player.see("bfs: ")
