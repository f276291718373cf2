import re

import pytest
from support.driving import in_a_game, running
from support.menu import choose
from textual import events

from mazegame.gameplay import descent
from mazegame.gameplay.descent_map import best_plan, vaults_of
from mazegame.ui.screens.descent import DescentScreen
from mazegame.ui.screens.menu.screen import MenuScreen

VAULTS = vaults_of("7")
BEST = best_plan(VAULTS)


def on_floor_2(presses=4):
    run = descent.new_descent("7")._replace(floor=2, presses=presses, log=[[3, 1, 1]])
    return lambda: DescentScreen("7", run)


async def test_a_descent_has_no_restart_or_hint_and_ends_on_a_summary():
    async with running(MenuScreen) as player:
        player.app.post_message(events.Paste("descent-7"))
        await player.see(f"{BEST.gems} possible")
        await player.press("enter")
        game = await in_a_game(player)
        await player.play(game.verdict.proof[:-1])
        await player.press("r", "i", "v")
        await player.play(game.verdict.proof[-1])
        assert (game.stars, "three stars earn you one more press" in player.text) == (3, True)
        await player.press("enter", "left", "enter")
        await in_a_game(player)
        assert "Floor 2 of 10" in player.text
        await player.play("NSEW" * 40)
        await player.press("enter")
        await player.see("You lost on floor 2")
        await player.press("c", "escape", "escape")
        assert player.app.clipboard == f"mazegame descent-7 ♦ 0 of {BEST.gems} gems, floor 2, ★ 3"
        await choose(player, "The Descent", "descent-7")
        await player.see("You lost on floor 2")
        await player.press("enter")
        assert player.screen.descent[2:5] == (1, 3, "") and "to begin" in player.text


async def test_a_plan_is_added_up_and_kept_but_takes_no_stair_by_itself():
    async with running(on_floor_2()) as player:
        await player.press(*["right", "down"] * 9)
        assert "cannot afford the plan" in player.text
        for floor in range(10, 1, -1):
            await player.press("right" if floor in BEST.floors else "left", "up")
    async with running(on_floor_2()) as player:
        assert f"{BEST.gems} planned" in player.text
        await player.press("enter", "enter")
        assert not player.app.progress.descents()


@pytest.mark.parametrize(
    ("presses", "keys", "why"),
    [(0, ["right"], "and you have 0"), (4, ["down", "right"], "When you reach floor 3")],
)
async def test_a_vault_that_is_too_dear_or_too_deep_can_be_studied_but_stays_shut(
    presses, keys, why
):
    async with running(on_floor_2(presses)) as player:
        await player.press(*keys, "enter")
        assert why in " ".join(player.text.split())
        await player.press("enter")
        assert isinstance(player.screen, DescentScreen) and not player.app.progress.descents()


async def test_a_vault_is_studied_for_free_and_once_paid_for_has_no_undo_and_gives_its_gems():
    async with running(on_floor_2()) as player:
        await player.press("right", "enter")
        await player.see("Can you solve this vault?")
        studied = player.screen._level
        await player.press("question_mark", "end")
        assert VAULTS[2].terrain.word in player.text and not player.app.progress.descents()
        await player.press("escape", "escape", "enter", "enter")
        assert (await in_a_game(player)).level == studied
        await player.press("escape", "left")
    async with running(MenuScreen) as player:
        await player.see("›Continue")
        await player.press("enter", "left", "enter")
        game = await in_a_game(player)
        await player.play(game.verdict.proof[0])
        await player.press("u")
        await player.play(game.verdict.proof[1:])
        await player.press("enter")
        assert f"Gems: {VAULTS[2].gems} won" in player.text
        assert f"● {4 - VAULTS[2].price} presses" in player.text


async def test_a_landing_that_another_window_has_left_cannot_be_left_again():
    async with running(on_floor_2()) as player:
        dark = descent.taking(player.screen.descent, descent.DARK)
        await player.press("right", "enter")
        player.app.progress.save_descent(dark)
        await player.press("enter")
        assert player.app.progress.descents() == [dark]
        await player.press("enter")
        assert (await in_a_game(player)).level.rule == "beacon"


@pytest.mark.parametrize("size", [(80, 24), (160, 45), (50, 16), (30, 10)])
async def test_the_last_vault_can_be_read_at_any_size(size):
    async with running(on_floor_2(), size) as player:
        await player.press(*["down"] * 8)
        x, y = player.app.cursor_position
        landing, *_ = rooms = player.text.splitlines()[y : y + 3]
        assert (
            landing[x:].startswith("›Floor")
            and "10" in landing
            and "will have 12 presses" in player.text
        )
        assert re.search(rf"\s{'●' * VAULTS[10].price} [ ♦]*{VAULTS[10].gems}", "".join(rooms))


async def test_a_descent_with_no_gems_left_in_reach_can_be_left_and_shared():
    run = descent.new_descent("7")._replace(floor=10, presses=0, log=[[1, 1, 1]] * 9, stairs="V")
    async with running(lambda: DescentScreen("7", run)) as player:
        await player.see("No more gems are in reach")
        await player.press("enter", "enter")
        await player.see("You left on floor 10")
        await player.press("c")
        assert f"♦ {VAULTS[2].gems} of {BEST.gems} gems, floor 10" in player.app.clipboard
        assert not player.app.progress.in_play()


async def test_a_wasted_press_is_explained_on_one_life_though_hints_are_withheld():
    async with running(lambda: DescentScreen("7")) as player:
        await player.press("enter")
        game = await in_a_game(player)
        await player.play(game.verdict.route[:1])
        await player.press("i")
        assert "Hint" not in player.text and not game.helped
        while not game.referee.press_was_wasted():
            await player.play(game.verdict.route[game.steps_taken] + "C")
        await player.press("i")
        assert "Wasted press" in player.text and not game.helped
