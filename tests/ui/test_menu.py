import sys
from pathlib import Path

import pytest
from rich.style import Style
from support.driving import in_a_game, playing, running
from support.mazes import FIRST_LIGHT, FIRST_LIGHT_PROOF, THREE_DOORS, write
from support.menu import choose
from textual import events

from mazegame import load
from mazegame.formats.levelfile.writing import to_text
from mazegame.gameplay.chapters import built_in, chapters
from mazegame.gameplay.storage.database import default_home
from mazegame.gameplay.storage.progress import Progress
from mazegame.ui.screens.menu.screen import MenuScreen


@pytest.mark.parametrize("patience", [5, 0], ids=["at once", "after a wait"])
async def test_a_newcomer_wins_a_level_and_sees_its_stars(patience, monkeypatch):
    monkeypatch.setattr("mazegame.ui.app._MOMENT", patience)
    async with running(MenuScreen) as player:
        await player.see("Not escaped yet")
        entries = [line[1:13].strip() for line in player.text.splitlines()[5:12]]
        assert entries == [
            "Play",
            "Chapters",
            "Daily",
            "The Descent",
            "Endless",
            "Files & sett",
            "",
        ]
        await player.press("enter")
        await player.play((await in_a_game(player)).verdict.proof)
        await player.press("escape")
        await player.see(load(chapters(built_in())[0].paths[1]).title)
        assert "›Play" in player.text
        await player.press("down", "enter")
        assert "★★☆" in player.text and "Winnable" not in player.text


async def test_play_goes_on_from_the_latest_win_even_before_the_levels_are_read(monkeypatch):
    first, second = map(load, chapters(built_in())[3].paths[:2])
    async with playing(to_text(first)) as player:
        await player.play(player.screen.game.verdict.proof)
    monkeypatch.setattr(MenuScreen, "start_work", lambda *_: None)
    async with running(MenuScreen) as player:
        await player.press("enter")
        assert (await in_a_game(player)).level == second


async def test_back_retraces_the_way_into_a_group():
    async with running(MenuScreen) as player:
        await player.press("down", "enter", "down", "enter")
        for mark in ("› 1 ", "›Easy walks", "›Chapters"):
            await player.see(mark)
            await player.press("escape")
        assert not player.app.is_running or player.app.return_code == 0


async def test_a_broken_file_is_shown_and_the_rest_play():
    folder = write(FIRST_LIGHT, "mine/1.maze").parent
    write("S$E", "mine/2 [b]ad\x9b.maze"), write("S#E", "mine/3.maze")
    async with running(lambda: MenuScreen(folder)) as player:
        await player.see("Not winnable")
        assert "2 [b]ad\ufffd.maze" in player.text
        await player.press("enter", "down", "enter")
        await player.see("Unknown symbol '$'")
        await player.press("escape", "up", "enter")
        await in_a_game(player)
        await player.play(FIRST_LIGHT_PROOF)
        await player.press("enter")
        await player.see("there is no way out")


async def test_continue_resumes_exactly_even_when_the_file_is_gone():
    async with playing("light: 0\n" + FIRST_LIGHT) as player:
        await player.play("NCEESWS")
        before = player.screen.view._rows
        await player.press("ctrl+c")
    write("").unlink()
    async with running(MenuScreen) as player:
        await player.press("enter")
        await in_a_game(player)
        assert player.screen.view._rows == before


async def test_opening_a_level_again_offers_its_unfinished_game():
    async with playing(FIRST_LIGHT) as player:
        await player.press("space", "right", "escape")
    async with playing(FIRST_LIGHT) as player:
        assert "Enter resumes it" in player.text
        await player.press("enter")
        await player.until(lambda: player.screen.game.actions == ["C", "E"])


async def test_continue_remembers_undo():
    async with playing(THREE_DOORS) as player:
        await player.press("down", "down", "u", "escape")
    async with running(MenuScreen) as player:
        await player.press("enter")
        game = await in_a_game(player)
        assert (game.helped, game.actions) == (True, ["S"])


async def test_a_friend_gets_the_same_endless_level_from_its_seed():
    async with running(MenuScreen) as player:
        await choose(player, "Endless/Lantern", "Easy")
        level = (await in_a_game(player)).level
        assert level.title in player.text
        await player.press("escape")
        await choose(player, "Endless/Doors", "Type a friend")
        await player.press(*"nonsense", "enter")
        await player.see("A seed is the whole name")
        await player.press("ctrl+u", *level.title, "enter")
        assert (await in_a_game(player)).level == level


async def test_any_readable_file_opens_from_the_menu():
    write("2,0,3", "sub/table.csv")
    async with running(MenuScreen) as player:
        await choose(player, "Open a file", "sub/")
        await choose(player, "Open a file", "table.csv")
        assert (await in_a_game(player)).verdict.par == 2


async def test_looks_and_keys_are_kept():
    async with running(MenuScreen) as player:
        await choose(player, "Settings", "Look")
        await choose(player, "Settings", "ASCII only")
        assert player.text.isascii()
        await player.press("enter")
        await choose(player, "Settings", "Move west")
        await player.press("q")
        await choose(player, "Settings", "ASCII only")
    async with playing("E.S") as player:
        await player.press("Q")
        await player.see("Escaped")
        assert (player.app.look.name, player.text.isascii()) == ("light", True)


async def test_every_look_can_be_worn_in_play():
    async with playing(FIRST_LIGHT) as player:
        for name in player.app.looks:
            player.app.choose("look", name)
            await player.press("space", "m")
            assert "@" in player.text


async def test_it_says_when_it_cannot_save(home):
    home.write_text("a file where the folder should be")
    async with playing(FIRST_LIGHT) as player:
        await player.see("Cannot save")
        await player.play(FIRST_LIGHT_PROOF)
        assert "Escaped" in player.text


async def test_the_mouse_chooses_and_a_long_list_scrolls():
    async with running(MenuScreen) as player:
        await player.click("Chapters")
        await player.click("Doors")
        await player.press("right")
        await player.press("up")
        await player.see("›25 The Grand Hotel")
        await player.click("25 The Grand")
        assert len((await in_a_game(player)).level.doors) == 10


async def test_a_click_on_a_row_that_a_quicker_key_took_away_does_nothing():
    async with running(MenuScreen) as player:
        items = player.screen.query_one("#items")
        gone = Style(meta={"option": items.option_count})
        items.post_message(events.Click(items, 1, 1, 0, 0, 1, False, False, False, style=gone))
        await player.press("down")
        await player.see("›Chapters")


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")
async def test_a_link_that_loops_hides_no_file_from_the_browser():
    write("S.E", "line.maze")
    Path("loop").symlink_to("loop")
    async with running(MenuScreen) as player:
        await choose(player, "Open a file", "line.maze")
        assert (await in_a_game(player)).verdict.par == 2


async def test_a_chapter_with_terrain_names_it():
    write("rule: doors\n?~S.?", "pack/1.maze")
    async with running(lambda: MenuScreen(Path("pack"))) as player:
        await player.see("~~ Lodestone: no compass here.")


async def test_animations_follow_a_change_that_another_window_stored():
    async with running(MenuScreen) as player:
        other = Progress(default_home())
        other.wait(other.set("animations", True))
        other.store.close()
        player.app.progress.refresh()
        await player.until(lambda: player.app.animation_level == "full")
