from datetime import date, timedelta

import pytest
from support.driving import in_a_game, playing, running
from support.mazes import FIRST_LIGHT, FIRST_LIGHT_PROOF, THREE_DOORS, level_of, write
from support.menu import choose
from textual import events

from mazegame.formats.levelfile.code import to_code
from mazegame.ui.screens.menu.screen import MenuScreen


async def test_todays_daily_leaves_its_result_a_streak_and_a_line_to_copy():
    async with running(MenuScreen) as player:
        await choose(player, "Daily", "Today's doors")
        await player.play((await in_a_game(player)).verdict.proof)
        await player.press("c", "escape", "escape", "escape")
        assert player.app.clipboard.startswith(f"mazegame doors {date.today()} ★★★")
        assert all(part in player.text for part in ("··· ★★★", "Streak: 1 day, best 1"))


async def test_a_menu_left_open_past_midnight_shows_the_new_day(monkeypatch):
    class Tomorrow(date):
        @classmethod
        def today(cls):
            return date.today() + timedelta(1)

    monkeypatch.setattr("mazegame.ui.screens.menu.screen._SECONDS_BETWEEN_DATE_CHECKS", 0.02)
    async with running(MenuScreen) as player:
        await choose(player, "Daily")
        await player.see(str(date.today()))
        await player.until(lambda: not player.app.workers)
        for module in ("screen", "daily"):
            monkeypatch.setattr(f"mazegame.ui.screens.menu.{module}.date", Tomorrow)
        await player.see(str(Tomorrow.today()))


async def test_continue_goes_once_its_last_game_has_ended_elsewhere():
    async with playing(THREE_DOORS) as player:
        await player.press("down", "escape")
    async with running(MenuScreen) as player:
        await player.press("down")
        progress = player.app.progress
        progress.forget_game(progress.unfinished()[0].key)
        await player.press("up", "home")
        assert "Continue" not in player.text and "›Play" in player.text


async def test_the_calendar_plays_past_days_but_no_future_one():
    async with running(MenuScreen) as player:
        await choose(player, "Daily", "Past days")
        await player.press("right", "right", "down", "left", "enter", "enter")
        title = (await in_a_game(player)).level.title
        assert title == f"Daily beacon {date.today() - timedelta(1)}"


async def test_a_pasted_code_opens_and_a_cut_one_is_explained():
    code = to_code(level_of(FIRST_LIGHT))
    async with running(MenuScreen) as player:
        player.app.post_message(events.Paste(code[:-5]))
        await player.see("OK")
        await player.press("enter")
        player.app.post_message(events.Paste(f" {code}\n"))
        assert (await in_a_game(player)).level == level_of(FIRST_LIGHT)


async def test_a_maze_without_marks_opens_where_they_can_be_placed():
    write("#####\n#...#\n#####", "bare.txt")
    async with running(MenuScreen) as player:
        await choose(player, "Open a file", "bare.txt")
        await player.see("No start or exit yet")


async def test_chapters_and_the_campaign_end_and_the_menu_follows_the_player():
    for name in ("1-up/1", "2-down/1", "2-down/2"):
        folder = write(f"title: {name}\nS.E", f"mine/{name}.maze").parents[1]
    async with running(lambda: MenuScreen(folder)) as player:
        await choose(player, "All levels")
        await player.press("enter")
        await in_a_game(player)
        await player.press("right", "right", "enter")
        await player.see("End of the chapter: Up")
        await player.press("enter")
        await player.see("2-down/1")
        await player.press("right", "right", "enter")
        await player.see("2-down/2")
        await player.press("escape")
        await player.see("›3 2-down/2")
        await player.press("enter")
        await in_a_game(player)
        await player.press("right", "right", "enter")
        await player.see("You have won every level")


async def test_a_folder_offers_only_its_own_unfinished_games():
    async with playing(THREE_DOORS) as player:
        await player.press("down", "escape")
    folder = write(FIRST_LIGHT, "mine/1.maze").parent
    async with running(lambda: MenuScreen(folder)) as player:
        assert "Continue" not in player.text
        await player.press("enter")
        await in_a_game(player)
        await player.play(FIRST_LIGHT_PROOF[:3])
        await player.press("escape")
        await player.see("Continue")


@pytest.mark.parametrize("size", [(80, 24), (200, 50)])
async def test_the_pictures_of_a_dark_level_show_only_its_first_sight(size):
    pictures = []
    for row in ("#.#.....#", "#.#.#####"):
        text = FIRST_LIGHT.replace("#.#.....#", row).replace("#S..#..E#", "#S.....E#")
        folder = write("light: 1\n" + text, "mine/1.maze").parent
        async with running(lambda folder=folder: MenuScreen(folder), size) as player:
            await player.until(lambda: player.screen._campaign.summaries and not player.app.workers)
            on_card = player.screen._canvas._rows
            await choose(player, "All levels")
            pictures.append((on_card, player.screen._canvas._rows))
    assert pictures[0] == pictures[1]


async def test_the_menu_opens_on_the_first_chapter_with_a_level_to_win():
    folder = write(FIRST_LIGHT, "pack/1-early/a.maze").parents[1]
    write(THREE_DOORS, "pack/2-late/b.maze")
    async with playing(FIRST_LIGHT) as player:
        await player.play(FIRST_LIGHT_PROOF)
    async with running(lambda: MenuScreen(folder)) as player:
        await player.see("Pack level 2 of 2")
        await choose(player, "All levels")
        await player.press("left")
        await player.see("›Late")


async def test_a_code_that_a_chat_has_wrapped_can_be_pasted_into_the_form():
    code = to_code(level_of(FIRST_LIGHT))
    async with running(MenuScreen) as player:
        await choose(player, "Open a file", "Type a path")
        player.app.post_message(events.Paste(f"```\n{code[:20]}\r\n> {code[20:]}\n```"))
        await player.press("enter")
        assert (await in_a_game(player)).level == level_of(FIRST_LIGHT)
