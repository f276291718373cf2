"""What all screens share: keys and their order, the footer, the palette, forms and waiting."""

import sys
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest
from rich.style import Style
from support.driving import playing, running
from support.mazes import FIRST_LIGHT, write
from support.stores import locked
from textual import events
from textual.widgets import Footer, OptionList

from mazegame.core.interrupt import checkpoint
from mazegame.editor.document import Document
from mazegame.gameplay.storage.progress import Progress
from mazegame.ui.background import off_thread
from mazegame.ui.screens.dialogs import ChoiceDialog
from mazegame.ui.screens.editor.screen import EditScreen
from mazegame.ui.screens.form import typed_path
from mazegame.ui.screens.palette import Palette

ROOM = "S...\n....\n...E"


def editing():
    return running(lambda: EditScreen(Document(write(FIRST_LIGHT))))


def store_keys(home, keys):
    progress = Progress(home)
    progress.set("keys", keys)
    progress.store.close()


@pytest.mark.parametrize(
    ("stored", "keys", "actions"),
    [
        ({"west": "q"}, "d d d q a left", "EEEWWW"),
        ({"west": "q", "south": "a"}, "d a q", "ESW"),
        ({"east": "a"}, "A", "EEESS"),
        ({"south": "d", "compass": "D"}, "d D right", "SCE"),
        ({"wall": "d", "south": "ctrl+p"}, "d ctrl+p", "ES"),
        ({"south": "в"}, "в", "S"),
        ({"compass": "left_shift", "east": 7, "west": "d,s", "x": "y"}, "left_shift d s", "ES"),
    ],
)
async def test_a_stored_key_wins_and_the_usual_ones_stay(stored, keys, actions, home):
    store_keys(home, stored)
    async with playing(ROOM) as player:
        await player.press(*keys.split())
        assert "".join(player.screen.game.actions) == actions


async def test_settings_that_were_locked_away_at_the_start_arrive_later(home):
    store_keys(home, {"south": "z"})
    with ExitStack() as lock:
        lock.enter_context(locked(home))
        async with playing(ROOM) as player:
            lock.close()
            await player.see("←↑z→ Move")
            await player.press("z")
            assert player.screen.game.actions == ["S"]


async def test_the_mouse_alone_plays_through_the_footer_and_the_palette(home):
    store_keys(home, {"restart": "left_square_bracket", "map": "backslash"})
    async with playing(ROOM) as player:
        await player.click("→")
        await player.click("Space Compass")
        await player.until(lambda: player.screen.game.actions == ["E", "C"])
        await player.click("Help")
        await player.click("Close")
        await player.click("More")
        await player.see("[, r")
        assert ("\\, m" in player.text, "Next level" in player.text) == (True, False)
        await player.click("Watch the solution")
        await player.click("Keep playing")
        await player.click("More")
        await player.press("end")
        await player.click("light theme")
        await player.until(lambda: player.app.progress.settings.get("look") == "light")
        assert not player.app.current_theme.dark


async def test_the_footer_fits_and_a_move_leaves_it_alone():
    async with playing(FIRST_LIGHT) as player:
        await player.see("More")
        before = list(player.screen.query_one(Footer).children)
        await player.play("EES")
        assert list(player.screen.query_one(Footer).children) == before
        await player.pilot.resize_terminal(30, 10)
        await player.until(lambda: "Esc Back  Ctrl+P More" in player.text.splitlines()[-1])


async def test_drawing_leaves_the_footer_alone():
    async with editing() as player:
        await player.see("More")
        before = list(player.screen.query_one(Footer).children)
        for key in ("s", "space", "space", "S"):
            await player.press(key)
            player.screen.refresh_bindings()
        await player.pause()
        assert list(player.screen.query_one(Footer).children) == before


async def test_the_palette_takes_typing_and_does_not_open_over_a_dialog():
    async with editing() as player:
        await player.press("ctrl+p", *"resiz")
        await player.until(lambda: "Resize" in player.text and "Undo" not in player.text)
        await player.press("enter")
        await player.see("Accept")
        await player.press("ctrl+p")
        assert not isinstance(player.screen, Palette)


@pytest.mark.parametrize(
    ("typed", "look"), [("light", "light"), ("DARK", "dark"), ("theme", "dark")]
)
async def test_the_palette_finds_the_look_however_fast_it_is_typed(typed, look):
    async with playing(ROOM) as player:
        await player.press("ctrl+p", *typed, "x", "backspace", "enter", "d")
        assert (player.app.progress.settings["look"], player.screen.game.actions) == (look, ["E"])


async def test_the_palette_may_close_at_any_moment():
    async with playing(ROOM) as player:
        await player.press(*["ctrl+p", "escape", "ctrl+p", "z", "escape"] * 2, "d")
        assert player.screen.game.actions == ["E"]


async def test_a_double_click_in_the_palette_acts_once_and_closes_only_that():
    async with playing(ROOM) as player:
        await player.press("ctrl+p", *"east")
        palette, commands = player.screen, player.screen.query_one(OptionList)
        for _ in range(2):
            palette.post_message(OptionList.OptionSelected(commands, commands.options[0], 0))
        await player.until(lambda: not palette.is_attached)
        await player.press("s")
        assert player.screen.game.actions == ["E", "S"]


async def test_nothing_can_be_chosen_when_typing_has_left_no_command():
    async with playing(ROOM) as player:
        await player.press("ctrl+p", *"qqq")
        commands = player.screen.query_one(OptionList)
        x, y = commands.region.offset
        gone = Style(meta={"option": 0})
        commands.post_message(
            events.Click(commands, x, y, 0, 0, 1, False, False, False, style=gone)
        )
        await player.press("down", "pagedown", "end", "enter")
        await player.see("No command matches: qqq")


async def test_a_page_key_in_a_palette_with_no_room_does_nothing():
    async with playing(ROOM) as player:
        await player.press("ctrl+p")
        await player.pilot.resize_terminal(1, 1)
        await player.press("u", "pageup", "pagedown")
        assert isinstance(player.screen, Palette)


@pytest.mark.parametrize("keys", ["ctrl+p", "ctrl+p r", "v down enter ctrl+p", "question_mark"])
async def test_ctrl_c_quits_whatever_is_open(keys):
    async with playing(ROOM) as player:
        await player.press(*keys.split(), "ctrl+c")
        assert player.app.return_code == 0


async def test_quick_typing_keeps_its_order_in_and_across_forms():
    async with editing() as player:
        document = player.screen.document
        await player.press("t", *"qx", "backspace", "b", "home", "ц", "tab", *"Me", "enter", "t")
        player.app.post_message(events.Key("end", None))
        player.app.post_message(events.Paste(" pasted"))
        await player.press("enter")
        assert [document.draft.field(key) for key in ("title", "author")] == ["цqb pasted", "Me"]


async def test_lists_know_home_end_and_the_page_keys():
    chosen = []
    choices = {f"row {n}": lambda n=n: chosen.append(n) for n in range(5)}
    async with playing(ROOM) as player:
        for keys in ("end", "end home", "pagedown", "end pageup down"):
            await player.app.push_screen(ChoiceDialog("", "", choices))
            await player.see("row 4")
            await player.press(*keys.split(), "enter")
    assert chosen == [4, 0, 4, 1]


async def test_a_job_that_finishes_behind_the_quit_dialog_ends_its_wait():
    gate, results = threading.Event(), []
    async with editing() as player:
        editor = player.screen
        await player.press("s", "1")
        player.app.seconds_before_wait_dialog = 0
        player.app.call_later(player.app.when_ready, "Job", gate.wait, results.append)
        await player.see("Thinking")
        await player.press("ctrl+c")
        job = player.app.screen_stack[-2]._job
        gate.set()
        await job
        await player.press("escape")
        await player.until(lambda: player.screen is editor)
        assert results == [True]


async def test_cancelling_a_wait_stops_its_thread():
    stopped, over = threading.Event(), threading.Event()

    def work():
        try:
            while not over.wait(0.005):
                checkpoint()
        finally:
            stopped.set()

    async with playing(ROOM) as player:
        player.app.seconds_before_wait_dialog = 0
        player.app.call_later(player.app.when_ready, "Job", work, pytest.fail)
        await player.see("Thinking")
        await player.press("escape")
        try:
            assert await off_thread(lambda: stopped.wait(5))
        finally:
            over.set()
        assert "Thinking" not in player.text


@pytest.mark.skipif(sys.platform == "win32", reason="a backslash parts folders there")
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"my\ maze\ \(2\).txt", "my maze (2).txt"),
        (r"'it'\''s mine'", "it's mine"),
        ('"my maze"', "my maze"),
        ("it's my maze", "it's my maze"),
        (r"really\there", r"really\there"),
    ],
)
def test_typed_and_dropped_paths(typed, meant):
    write("", r"really\there")
    assert typed_path(typed, Path()) == Path(meant)


@pytest.mark.parametrize(
    ("before", "button"),
    [([], 3), ([], 2), ([events.AppBlur], 1), ([events.AppBlur, events.AppFocus], 1)],
    ids=["right", "middle", "focus reported after it", "focus reported before it"],
)
async def test_only_a_left_click_in_a_window_that_has_the_focus_walks(before, button):
    async with playing("light: all\nS...E") as player:

        async def click(position, button, before=()):
            x, y = player.offset_of(position)
            halves = (events.MouseDown, events.MouseUp)
            clicks = [half(None, x, y, 0, 0, button, False, False, False) for half in halves]
            for event in [*(kind() for kind in before), *clicks]:
                player.app.post_message(event)
            await player.press()

        await click((0, 3), button, before)
        await click((0, 1), 1)
        await player.until(lambda: player.screen.game.position == (0, 1))
        assert player.screen.game.actions == ["E"]
