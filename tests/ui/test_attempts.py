"""Attempts that count, and what is said as a level opens."""

from datetime import date

import pytest
from support.driving import in_a_game, playing, running
from support.mazes import FIRST_LIGHT, FIRST_LIGHT_PROOF, write
from support.menu import choose

from mazegame.gameplay import daily
from mazegame.gameplay.descent import descent_session, new_descent
from mazegame.ui.screens.menu.screen import MenuScreen
from mazegame.ui.screens.play.screen import PlayScreen

MONDAY = date(2026, 12, 28)


def playing_daily(rule):
    return running(lambda: PlayScreen(daily.daily_session(MONDAY, rule)))


async def test_restarting_a_daily_asks_first_and_cannot_be_taken_back():
    async with playing_daily("doors") as player:
        await player.press("r", "left", "r")
        await player.see("for good")
        await player.press("enter")
        assert (player.screen.game.actions, player.app.progress.dailies) == (["W"], {})
        await player.press("r", "down", "enter", "enter", "u")
        assert player.screen.game.actions == []
        assert daily.how_it_went(player.app.progress.dailies[MONDAY, "doors"]) == "not escaped"


async def test_show_me_counts_as_help_even_before_the_first_move():
    async with playing_daily("doors") as player:
        await player.press("v", "down", "enter")
        result = player.app.progress.dailies[MONDAY, "doors"]
        assert daily.how_it_went(result) == "not escaped, with help"


@pytest.mark.parametrize(
    "session",
    [lambda: daily.daily_session(MONDAY, "beacon"), lambda: descent_session(new_descent("7"))],
)
async def test_ending_a_hopeless_attempt_for_its_review_asks_first(session):
    async with running(lambda: PlayScreen(session())) as player:
        game, attempt = player.screen.game, player.screen.attempt
        out = game.verdict.route[0]
        back = {"N": "S", "S": "N", "E": "W", "W": "E"}[out]
        while not attempt.hopeless:
            await player.play(out + back)
        await player.press("e", "enter")
        assert not game.over and len(player.app.progress.in_play()) == 1
        await player.press("e", "down", "enter")
        assert game.over and player.app.progress.in_play() == []


async def test_a_window_that_is_behind_neither_shows_a_needle_nor_gives_up(home, monkeypatch):
    monkeypatch.setattr("mazegame.gameplay.storage.store._POLL_SECONDS", 1000)
    async with playing_daily("doors") as player:
        await player.press("left")
        progress = player.app.progress
        for keys, actions in (["space"], "WW"), (["r", "down", "enter"], "WWN"):
            progress.refresh().result()
            other = type(progress)(home)
            session = daily.daily_session(MONDAY, "doors").caught_up(other)
            game = session.start()
            game.act(actions[-1])
            session.save(other, game).result()
            other.store.close()
            await player.press(*keys)
            assert "".join(player.screen.game.actions) == actions
            assert ("caught up" in player.text, "points" in player.text) == (True, False)
        assert progress.dailies == {}


async def test_a_menu_left_open_overnight_gives_the_new_day_its_own_puzzle(monkeypatch):
    async with running(MenuScreen) as player:
        await choose(player, "Daily", "Past days")
        await player.press("escape", "up")
        monkeypatch.setattr("time.time", lambda: 1798459200.0)  # Noon on MONDAY, in UTC.
        await player.press("enter")
        assert (
            await in_a_game(player)
        ).level.title == f"Daily doors {date.fromtimestamp(1798459200)}"


async def test_a_changed_level_is_told_on_resuming_and_in_place_of_its_stars():
    async with playing(FIRST_LIGHT) as player:
        await player.play(FIRST_LIGHT_PROOF)
        await player.press("r", "right", "escape")
    async with running(MenuScreen) as player:
        await choose(player, "Continue")
        await in_a_game(player)
        assert "changed" not in player.text
        await player.press("escape")
        write(FIRST_LIGHT.replace("20", "30"))
        await choose(player, "Continue")
        await player.see("You are playing the old version")
    async with playing(FIRST_LIGHT.replace("20", "30")) as player:
        assert "changed since you won ★★☆" in player.text


async def test_what_an_import_assumed_is_said_whole_even_where_the_maze_fills_the_screen():
    rows = ["1 0 " + "1 " * 19, *["1 " + "0 " * 19 + "1"] * 19, "1 " * 19 + "0 1"]
    async with playing("\n".join(rows)) as player:
        remark = player.screen.session.remark
        assert "1 is wall" in remark and remark in " ".join(player.text.split())
