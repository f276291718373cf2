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
    run = descent.new_run("7")._replace(floor=2, presses=presses, log=[[3, 1, 1]])
    return lambda: DescentScreen("7", run)


def figure(player, label):
    return next(row for row in player.text.splitlines() if label in row).split(label)[1].strip()


async def test_a_descent_has_no_restart_or_hint_and_ends_on_a_summary():
    async with running(MenuScreen) as player:
        player.app.post_message(events.Paste("descent-7"))
        await player.see(f"{BEST.gems} gems for flawless play")
        await player.press("enter")
        game = await in_a_game(player)
        await player.play(game.verdict.proof[:-1])
        await player.press("r", "i", "v")
        await player.play(game.verdict.proof[-1])
        assert (game.stars, "Three stars earn a press" in player.text) == (3, True)
        await player.press("enter", "left", "enter")
        await player.see("floor 2 of 10")
        await in_a_game(player)
        await player.play("NSEW" * 40)
        await player.press("enter")
        await player.see("Lost on floor 2")
        await player.press("c", "escape", "enter")
        line = f"mazegame descent-7 ·········· 0 of {BEST.gems} gems, floor 2, ★ 3"
        assert player.app.clipboard == line
        await player.see("▼2")
        await choose(player, "The Descent", "descent-7")
        await player.see("Lost on floor 2")


async def test_a_plan_is_added_up_and_kept_but_takes_no_stair_by_itself():
    async with running(on_floor_2()) as player:
        await player.press(*["right", "down"] * 9)
        assert (figure(player, "Your plan"), "short" in player.text) == ("too dear", True)
        for floor in range(10, 1, -1):
            await player.press("right" if floor in BEST.floors else "left", "up")
    async with running(on_floor_2()) as player:
        await player.press("enter", "enter")
        assert figure(player, "Your plan") == f"{BEST.gems} ♦"
        assert not player.app.progress.descents()


async def test_a_vault_that_cannot_be_paid_for_stays_shut():
    async with running(on_floor_2(presses=0)) as player:
        await player.press("right", "enter")
        await player.see("and you have 0")
        assert figure(player, "Flawless") != figure(player, "at the start") == f"{BEST.gems} ♦"
        assert not player.app.progress.descents()


async def test_a_vault_once_seen_is_taken_has_no_undo_and_gives_its_gems():
    async with running(on_floor_2()) as player:
        await player.press("right", "enter")
        await in_a_game(player)
        await player.press("escape", "left")
    async with running(MenuScreen) as player:
        await player.see("Descent, floor 2")
        await player.press("enter", "left", "enter")
        game = await in_a_game(player)
        assert f"is a {VAULTS[2].terrain.word}" in game.level.note
        await player.play(game.verdict.proof[0])
        await player.press("u")
        await player.play(game.verdict.proof[1:])
        await player.press("enter")
        assert figure(player, "Won") == f"{VAULTS[2].gems} ♦"
        assert figure(player, "In hand") == f"{4 - VAULTS[2].price} ●"


async def test_a_landing_that_another_window_has_left_cannot_be_left_again():
    async with running(on_floor_2()) as player:
        await player.press("right")
        player.app.progress.save_descent(descent.taking(player.screen.run, descent.DARK))
        await player.press("enter")
        assert (await in_a_game(player)).level.rule == "beacon"


@pytest.mark.parametrize("size", [(80, 24), (160, 45), (50, 16), (30, 10)])
async def test_the_last_vault_can_be_read_at_any_size(size):
    async with running(on_floor_2(), size) as player:
        await player.press(*["down"] * 8)
        row = next(row for row in player.text.splitlines() if "›10" in row)
        assert f"-{'●' * VAULTS[10].price:<3} {VAULTS[10].gems}" in row and "13●" in row


async def test_a_run_with_no_gems_left_in_reach_says_so_and_can_be_shared():
    run = descent.new_run("7")._replace(floor=10, presses=0, log=[[1, 1, 1]] * 9)
    async with running(lambda: DescentScreen("7", run)) as player:
        await player.see("No more gems are in reach")
        await player.press("c")
        assert "floor 10" in player.app.clipboard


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
        assert "Not needed" in player.text and not game.helped
