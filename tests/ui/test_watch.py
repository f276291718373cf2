import sys

from support.board import positions_painted
from support.driving import running
from support.mazes import FIRST_LIGHT, level_of

from mazegame import judge, solve
from mazegame.formats.costs import costs_from_memory
from mazegame.search import ALGORITHMS
from mazegame.ui.screens.replay import RouteScreen
from mazegame.ui.screens.watch import WatchScreen

LEVEL = level_of(FIRST_LIGHT)


def shown(player, ground):
    return positions_painted(player.screen.view.scene, ground)


def explored(player):
    return shown(player, "explored")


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


async def test_it_shows_the_frontier_and_the_costs():
    level = level_of("S..E\n....")
    costs = costs_from_memory([[1, 9, 37, 1], [1, 1, 250, 0.5]], level)
    async with running(lambda: WatchScreen(level, "dijkstra", costs)) as player:
        await player.until(lambda: player.screen.frames)
        await player.press("r", "space", "right", "right")
        assert shown(player, "frontier") == {(0, 1), (1, 1)}
        assert {"9", "37", "hi", ".5"} <= set(player.text.split())


async def test_a_second_search_starts_on_a_clean_map():
    level = level_of("steps: 1\nS.\nE.")
    async with running(lambda: WatchScreen(level, "dfs", None, 1)) as player:
        await player.until(lambda: player.screen.frames)
        await player.press("r", "space", *["right"] * 5)
        await player.see("searches again")
        assert explored(player) == {(0, 0)}
        await player.press("left")
        assert len(explored(player)) == 4


async def test_a_route_is_played_back_with_its_bumps():
    async with running(lambda: RouteScreen(LEVEL, judge(LEVEL), "NEESSEENNEEW")) as player:
        await player.press("r", "space", "right", "right", "right", "left")
        await player.see("Action 1 bumps into a wall")
        assert player.screen.game.position == (1, 2)
        await player.press("up", "up", "up", "up", "space")
        await player.see("Escaped in 10 steps")
        await player.until(lambda: not player.screen._timer._active.is_set())
        await player.press("space")
        await player.until(lambda: player.screen.frame_number > 0)
