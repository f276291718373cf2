import asyncio
import threading
from pathlib import Path

from click.testing import CliRunner
from support.driving import running
from support.mazes import FIRST_LIGHT, THREE_DOORS, write
from textual import events

from mazegame import generate, load
from mazegame.board.scene import SHADED
from mazegame.cli.commands import cli
from mazegame.editor import assessment
from mazegame.editor.assessment import Assessment, assess, with_tightest_budget
from mazegame.editor.document import Document
from mazegame.formats.levelfile.writing import to_text
from mazegame.rules import RULES
from mazegame.ui.keys import key_name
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
        await player.see("Click on floor to place the exit, or move there and press 3.")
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


async def test_the_keys_show_each_tile_and_the_title_names_the_cursor():
    async with editing(Path("new.maze")) as player:
        await player.press("d", "s")
        for words in ("2 S Start", "5 ~ Lodestone", "7 = Milestone", "[] Cursor 2,2"):
            await player.see(words)
        assert player.text.count("[]") == 2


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
        assert ("Winnable" in player.text, "Checking" in player.text) == (False, True)
        assert player.screen.view.scene.lines[0].ink == "route"
        gate.set()
        await player.see("There is no way out")


async def test_doors_show_each_par_and_the_hasty_player():
    async with editing(write(THREE_DOORS)) as player:
        await player.see("0 presses         38")
        for words in ("1 press           30", "Pressing early   loses", "Luck wins"):
            assert words in player.text
        assert "bits" not in player.text


async def test_the_verdict_does_not_wait_for_the_difficulty_which_is_then_marked(monkeypatch):
    gate, measure = threading.Event(), Assessment.with_difficulty
    monkeypatch.setattr(Assessment, "with_difficulty", lambda it: gate.wait(30) and measure(it))
    async with editing(write(FIRST_LIGHT)) as player:
        await player.see("Winnable")
        assert "◇" not in player.text
        gate.set()
        await player.see("◇ Shortest wrong turn")
        assert player.text.count("◇") == 3


async def test_a_maze_without_marks_gets_them_by_clicking_and_can_then_be_shared():
    path = write("1,1,1,1\n1,0,0,1\n1,0,0,1\n1,1,1,1", "bare.csv")
    async with editing(path) as player:
        await player.see("No start or exit yet. Click where they go")
        await player.press("ctrl+l")
        await player.see("There is no start")
        await player.press("enter")
        for position in (2, 2), (1, 1):
            await player.pilot.click(offset=player.offset_of(position))
        await player.see("Winnable")
        await player.press("ctrl+l")
        await player.until(lambda: player.app.clipboard)
        assert player.app.copies == [player.app.clipboard]
        assert load(player.app.clipboard) == load(path, start=(2, 2), exit=(1, 1))


async def test_every_rule_can_be_generated_and_fitted_and_the_forms_fit():
    async with editing(write(FIRST_LIGHT)) as player:
        editor = player.screen
        for rule in RULES:
            await player.press("g", *rule, "tab", *"17x13", "tab", "tab", "1")
            for word in ("Generate", "Reasoned", "Accept"):
                await player.see(word)
            await player.press("enter")
            await player.until(lambda r=rule: editor.document.draft.field("rule") == r)
            assert editor.document.draft.cols == 17
            verdict = assess(with_tightest_budget(editor.document.draft)).verdict
            assert (verdict.steps, verdict.compass) == (verdict.par, verdict.needed)
        await player.press("t")
        await player.see("Accept")
        assert all(word in player.text for word in ("First Light", "Hint", "Light", "Accept"))


def test_punctuation_keys_are_shown_as_they_are_typed():
    assert [key_name(key) for key in ("at", "plus", "slash", "number_sign")] == [*"@+/#"]


async def test_problems_are_marked_and_can_be_visited():
    async with editing(write("S.$\n..E")) as player:
        await player.see("$!")
        await player.press("n", "0")
        await player.see("Winnable")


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


async def test_placing_the_exit_moves_it_and_placing_it_again_keeps_both():
    async with editing(Path("new.maze")) as player:
        document = player.screen.document
        await player.press("d", "d", "3")
        assert list(document.draft.find("E")) == [(1, 3)]
        assert "Press 3 again to keep both" in player.text
        await player.press("3")
        assert list(document.draft.find("E")) == [(1, 3), (11, 19)]
        await player.press("d", "3")
        assert len(list(document.draft.find("E"))) == 3


async def test_terrain_is_drawn_judged_saved_and_goes_with_the_doors():
    path = write("rule: fork\n\nE.......\n...S....\n........")
    async with editing(path) as player:
        document = player.screen.document
        await player.press("5", "S", "D", "d", "6", "d", "7", "d", "d", "4")
        assert document.draft.rows == ("?.......", ".~.S....", ".~~+=.?.")
        await player.see("The lodestone makes")
        await player.press("ctrl+s")
        assert (load(path).rule, load(path).terrain[2, 4]) == ("doors", "milestone")
        await player.press("3")
        assert (document.draft.rows[2], document.draft.field("rule")) == ("......E.", "fork")


async def test_a_fork_that_must_be_pressed_says_why():
    path = write(to_text(generate("beacon-easy-1")))
    async with editing(path) as player:
        editor = player.screen
        await player.until(lambda: editor.assessment and editor.assessment.difficulty)
        fork = editor.assessment.difficulty.places["pressed"][0]
        reason = editor.assessment.difficulty.reasons[fork]
        first_words = " ".join(reason.text.split()[:3])
        assert first_words not in player.text
        editor.cursor = fork
        await player.press("m", "m")
        assert first_words in player.text


async def test_what_an_import_assumed_is_said_on_opening():
    async with editing(write("#.###\n#...#\n###.#", "gaps.txt")) as player:
        await player.see("Read as:")
        assert "gaps" in player.text.partition("Read as:")[2]


async def test_a_suggestion_is_shown_and_one_key_makes_it():
    path = write("rule: fork\n\n#######\n#S.#.E#\n#.###.#\n#######")
    async with editing(path) as player:
        await player.see("Open the wall at 1,3.")
        board = player.screen.view.scene
        assert board.regions[SHADED] == {board.grid.tile((1, 3))}
        await player.press("i", "ctrl+s")
        assert player.screen.cursor == (1, 3)
    assert CliRunner().invoke(cli, ["check", "--strict", str(path)]).exit_code == 0


async def test_keys_work_while_a_suggestion_is_sought(monkeypatch):
    began, gate = threading.Event(), threading.Event()
    monkeypatch.setattr(assessment, "suggest", lambda *_: began.set() or gate.wait(30))
    async with editing(write("rule: fork\n\n#####\n#S.E#\n#####")) as player:
        await player.until(began.is_set)
        await player.press("i", "d", "1")
        await player.see("There is no way out")
        gate.set()


async def test_the_resize_form_moves_the_sides_that_are_named():
    async with editing(write("#####\n#S#E#\n#...#\n#####")) as player:
        await player.press("r", *"7x5", "tab", *"up", "enter")
        await player.see("Name the side to grow or shrink: top")
        await player.press("backspace", "backspace", *"top, left, right", "enter")
        rows = player.screen.document.draft.rows
        assert rows == ("#######", "#######", "##S#E##", "##...##", "#######")


async def test_only_a_left_click_in_a_focused_window_draws():
    async with editing(Path("new.maze")) as player:
        document = player.screen.document

        async def drag(button):
            for kind, col in (events.MouseDown, 2), (events.MouseMove, 4), (events.MouseUp, 4):
                x, y = player.offset_of((3, col))
                player.app.post_message(kind(None, x, y, 0, 0, button, False, False, False))
            await player.press()

        await drag(button=3)
        player.app.post_message(events.AppBlur())
        player.app.post_message(events.AppFocus())
        await drag(button=1)
        assert (document.changed, player.screen.cursor) == (False, (1, 1))
        await drag(button=1)
        await player.until(lambda: document.draft.rows[3].startswith("#.###."))
