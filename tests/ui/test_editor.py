import asyncio
import threading
from pathlib import Path

from click.testing import CliRunner
from support.driving import running
from support.mazes import FIRST_LIGHT, THREE_DOORS, write
from textual import events

from mazegame import load
from mazegame.cli.commands import cli
from mazegame.editor.assessment import assess
from mazegame.editor.document import Document
from mazegame.ui.screens.editor import screen as edit_screen
from mazegame.ui.screens.editor.screen import EditScreen


def editing(path):
    return running(lambda: EditScreen(Document(path)))


async def test_a_level_is_drawn_from_nothing_fitted_playtested_and_saved():
    path = Path("new.maze")
    async with editing(path) as player:
        editor = player.screen
        await player.press("r", *"7x5", "enter")
        await player.press("d", "s", "1", "D", "D", "d", "s", "0")
        await player.see("There is no exit. Place one with 3.")
        await player.press("3")
        await player.until(lambda: editor.assessment and editor.assessment.verdict)
        await player.press("t", *"Mine", "enter")
        await player.until(lambda: player.screen is editor)
        await player.press("f")
        await player.until(lambda: editor.document.draft.field("steps") == "6")
        await player.press("p")
        await player.see("Compass")
        await player.play("CEEEESS")
        assert "Escaped" in player.text
        await player.press("escape", "ctrl+s")
        assert (player.app.progress.results, player.app.progress.unfinished()) == ({}, [])
    assert path.read_text() == (
        "title: Mine\nrule: fork\ncompass: 1\nsteps: 6\n\n"
        "#######\n#S....#\n#.###.#\n#....E#\n#######\n"
    )
    assert CliRunner().invoke(cli, ["check", "--strict", str(path)]).exit_code == 0


async def test_a_drag_is_one_undo():
    async with editing(Path("new.maze")) as player:
        document = player.screen.document
        gestures = [(events.MouseDown, (3, 2)), (events.MouseMove, (3, 4))]
        for kind, position in [*gestures, (events.MouseMove, (3, 6)), (events.MouseUp, (3, 6))]:
            x, y = player.offset_of(position)
            player.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await player.until(lambda: document.draft.rows[3].startswith("#.#####."))
        await player.press("u")
        assert not document.changed


async def test_a_stale_verdict_is_never_shown(monkeypatch):
    gate = threading.Event()
    async with editing(write(FIRST_LIGHT)) as player:
        await player.see("Winnable")
        monkeypatch.setattr(edit_screen, "assess", lambda draft: gate.wait(30) and assess(draft))
        await player.press("d", "1")
        await asyncio.sleep(0.1)
        assert ("Winnable" in player.text, "Judging" in player.text) == (False, True)
        gate.set()
        await player.see("There is no way out")


async def test_doors_show_each_par_and_the_hasty_player():
    async with editing(write(THREE_DOORS)) as player:
        await player.see("0:38  1:30")
        await player.see("Hasty player     loses")


async def test_problems_are_marked_and_can_be_visited():
    async with editing(write("S.$\n..E")) as player:
        await player.see("$!")
        await player.press("n", "0")
        await player.see("Winnable")


async def test_generating_keeps_the_title():
    async with editing(write(FIRST_LIGHT)) as player:
        document = player.screen.document
        await player.press("g", *"doors", "enter")
        await player.until(lambda: document.changed)
        assert (document.draft.field("title"), document.draft.cols) == ("First Light", 27)
        await player.see("Hasty player     loses")


async def test_quitting_with_changes_asks_and_a_draft_survives():
    path = write(FIRST_LIGHT)
    async with editing(path) as player:
        await player.press("s", "1", "escape")
        assert "Unsaved changes" in player.text
        await player.press("escape", "ctrl+c")
        assert player.app.is_running
        await player.press("ctrl+c")
    assert path.read_text() == FIRST_LIGHT
    async with editing(path) as player:
        await player.see("Your unsaved work is back")
        await player.press("ctrl+s")
        assert player.app.progress.draft_paths() == []
    assert "###.#.###" in path.read_text()


async def test_a_file_changed_meanwhile_is_overwritten_only_when_asked():
    path = write(FIRST_LIGHT)
    async with editing(path) as player:
        await player.press("s", "1")
        path.write_text("S.E")
        await player.press("ctrl+s")
        assert ("changed on disk" in player.text, path.read_text()) == (True, "S.E")
        await player.press("down", "enter")
        assert load(path).title == "First Light"


async def test_an_import_is_saved_beside_its_original():
    path = write("2,0\n0,3", "table.csv")
    async with editing(path) as player:
        await player.press("ctrl+s", "enter")
        await player.see("Saved")
    assert (path.read_text(), load(path.with_suffix(".maze"))) == ("2,0\n0,3", load(path))


async def test_a_failed_save_keeps_the_work_and_offers_another_place():
    async with editing(Path("missing/new.maze")) as player:
        await player.press("d", "1", "ctrl+s")
        assert "Not saved" in player.text
        await player.press("enter", *str(Path("other").absolute()), "enter")
        await player.see("Saved")
    assert "#S#" in Path("other.maze").read_text()
