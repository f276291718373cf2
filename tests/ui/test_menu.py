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
from mazegame.ui.keys import COMMANDS
from mazegame.ui.screens.menu.screen import MenuScreen


@pytest.mark.parametrize("patience", [30, 0], ids=["at once", "after a wait"])
async def test_a_newcomer_wins_a_level_and_sees_its_stars(patience):
    async with running(MenuScreen) as player:
        player.app.seconds_before_wait_dialog = patience
        await player.see("You have not won")
        entries = "›Play", "Trails", "All levels", "Daily", "The Descent", "Endless", "Files & sett"
        assert all(entry in player.text for entry in entries)
        await player.press("enter")
        await player.play((await in_a_game(player)).verdict.proof)
        await player.press("escape")
        await player.see(load(chapters(built_in())[0].paths[1]).title)
        assert "›Play" in player.text
        await choose(player, "All levels")
        assert "★★☆" in player.text and "Winnable" not in player.text


async def test_play_goes_on_from_the_latest_win_even_before_the_levels_are_read(monkeypatch):
    first, second = map(load, chapters(built_in())[3].paths[:2])
    async with playing(to_text(first)) as player:
        await player.play(player.screen.game.verdict.proof)
    monkeypatch.setattr(MenuScreen, "start_work", lambda *_: None)
    async with running(MenuScreen) as player:
        await player.press("enter")
        assert (await in_a_game(player)).level == second


async def test_back_retraces_the_way_into_a_chapter_and_a_submenu():
    async with running(MenuScreen) as player:
        await choose(player, "All levels")
        await player.press("left", "down")
        await player.see(f"›{chapters(built_in())[1].name}")
        await player.press("enter")
        await player.see("›4 ")
        await player.press("escape")
        await player.see("›All levels")
        await choose(player, "Endless", "Doors")
        for mark in ("›Easy", "›Doors", "›Endless"):
            await player.see(mark)
            await player.press("escape")
        assert not player.app.is_running or player.app.return_code == 0


async def test_a_broken_file_is_shown_and_the_rest_play():
    folder = write(FIRST_LIGHT, "mine/1.maze").parent
    write("S$E", "mine/2 [b]ad\x9b.maze"), write("S#E", "mine/3.maze")
    async with running(lambda: MenuScreen(folder)) as player:
        await choose(player, "All levels")
        await player.see("Not winnable")
        assert "2 [b]ad\ufffd.maze" in player.text
        await player.press("right", "enter")
        await player.see("Unknown symbol '$'")
        await player.press("escape", "left", "enter")
        await in_a_game(player)
        await player.play(FIRST_LIGHT_PROOF)
        await player.press("enter")
        await player.until(lambda: player.screen.session.place == "Mine level 3 of 3")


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
        assert "Press Enter to resume it" in player.text
        await player.press("enter")
        await player.until(lambda: player.screen.game.actions == ["C", "E"])


async def test_continue_remembers_a_hint():
    async with playing(THREE_DOORS) as player:
        await player.press("down", "i", "escape", "escape")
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
        await choose(player, "Endless/Doors", "Type a seed")
        await player.press(*"nonsense", "enter")
        await player.see("whole name, such as")
        await player.press("ctrl+u", *level.title, "enter")
        assert (await in_a_game(player)).level == level


async def test_any_readable_file_opens_from_the_menu():
    write("2,0,3", "sub/table.csv")
    async with running(MenuScreen) as player:
        await choose(player, "Open a file", "sub/", "table.csv")
        assert (await in_a_game(player)).verdict.par == 2


async def test_looks_and_keys_are_kept():
    async with running(MenuScreen) as player:
        await choose(player, "Settings", "Look")
        await choose(player, "Settings", "ASCII only")
        assert player.text.isascii()
        await player.press("enter")
        await choose(player, "Settings", COMMANDS["west"].label)
        await player.press("q")
        await choose(player, "Settings", "ASCII only")
    async with playing("E.S") as player:
        await player.press("Q")
        assert player.screen.game.won
        assert (player.app.look.name, player.text.isascii()) == ("light", True)


async def test_every_look_can_be_worn_in_play():
    async with playing(FIRST_LIGHT) as player:
        for name in player.app.looks:
            player.app.choose("look", name)
            await player.press("space", "m")
            assert player.app.look.name == name and player.screen.view._rows


async def test_it_says_when_it_cannot_save(home):
    home.write_text("a file where the folder should be")
    async with playing(FIRST_LIGHT) as player:
        await player.see("Cannot save")
        await player.play(FIRST_LIGHT_PROOF)
        assert player.screen.game.won


async def test_the_mouse_chooses_and_a_long_chapter_scrolls():
    chapter = max(chapters(built_in()), key=lambda it: len(it.paths))
    last = load(chapter.paths[-1])
    async with running(MenuScreen) as player:
        await player.click("All levels")
        await player.click(chapter.name)
        assert "▼" in player.text and last.title not in player.text
        await player.press("end", "left")
        await player.click(last.title[:10])
        assert (await in_a_game(player)).level == last


async def test_a_click_on_a_choice_that_a_quicker_key_took_away_does_nothing():
    async with running(MenuScreen) as player:
        player.app.ask("Which?", "", {"This": None, "That": None})
        await player.see("›This")
        choices = player.screen.query_one("#choices")
        gone = Style(meta={"option": choices.option_count})
        choices.post_message(events.Click(choices, 1, 1, 0, 0, 1, False, False, False, style=gone))
        await player.press("down")
        await player.see("›That")


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")
async def test_a_link_that_loops_hides_no_file_from_the_browser():
    write("S.E", "line.maze")
    Path("loop").symlink_to("loop")
    async with running(MenuScreen) as player:
        await choose(player, "Open a file", "line.maze")
        assert (await in_a_game(player)).verdict.par == 2


async def test_a_pack_has_its_folders_name_and_is_listed_once_it_has_been_played():
    folder = write(FIRST_LIGHT, "my-best-mazes/1.maze").parent
    async with running(lambda: MenuScreen(folder)) as player:
        await player.see("My best mazes level 1")
        await player.press("enter")
        await in_a_game(player)
        await player.play(FIRST_LIGHT_PROOF)
    async with running(MenuScreen) as player:
        await choose(player, "Packs", "My best mazes")
        await player.see("My best mazes level 1")
        await player.press("escape")
        (folder / "1.maze").unlink()
        await player.press("enter")
        await player.see("no *.maze files")


@pytest.mark.parametrize("size", [(30, 10), (50, 16), (80, 24), (120, 30), (200, 50)])
async def test_the_cursor_follows_the_choice_on_every_page(size):
    keys = "down enter right escape down enter left down right right end escape down enter end"
    async with running(MenuScreen, size) as player:
        for key in [*keys.split(), "enter", "up"]:
            await player.press(key)
            x, y = player.app.cursor_position
            assert player.text.splitlines()[y][x] == "›", player.text


async def test_every_page_can_be_shown_in_every_look_and_in_ascii():
    async with running(MenuScreen) as player:
        for look, is_ascii in [*((it, False) for it in player.app.looks), ("dark", True)]:
            player.app.choose("look", look)
            player.app.choose("ascii", is_ascii)
            for keys in ("home down enter", "escape down enter", "escape down down enter enter"):
                await player.press(*keys.split())
                assert player.text.isascii() == is_ascii and "??" not in player.text
            assert "pay " in player.text
            await player.press("escape", "escape")


async def test_animations_follow_a_change_that_another_window_stored():
    async with running(MenuScreen) as player:
        other = Progress(default_home())
        other.wait(other.set("animations", True))
        other.store.close()
        player.app.progress.refresh()
        await player.until(lambda: player.app.animation_level == "full")


async def test_the_choice_comes_back_to_its_submenu_when_continue_has_been_added():
    async with running(MenuScreen) as player:
        await choose(player, "Endless")
        while isinstance(player.screen, MenuScreen):
            await player.press("enter")
        await player.play((await in_a_game(player)).verdict.proof[:2])
        await player.press("escape", "left", "left")
        assert "Continue" in player.text and "›Endless" in player.text
