"""What real keyboards and terminals send, on a real pty."""

import sys

from support.mazes import write
from support.stores import reopened
from support.terminal import Terminal

ROOM = "S....\n.....\n.....\n....E"
SHIFT = "\x1b[57441;2u"
MOUSE_ON, MOUSE_OFF = b"\x1b[?1000h", b"\x1b[?1000l"


def test_odd_input_plays_on(home):
    sent_and_played = [
        (b"\xe9d", "E"),  # A Latin-1 letter.
        (b"\x1b[M \xa0!s", "S"),  # An old-style click in column 128.
        ("8426", "NWSE"),  # The numpad, and the same under the kitty protocol.
        ("\x1b[57403;129;52u", "W"),
        ("вj\r", ""),  # A Cyrillic letter asks for the layout, and the second choice is Russia's.
        ("цв", "NE"),
        ("S", "SSS"),  # A run, where Shift+↓ is not sent.
    ]
    with Terminal("play", write(ROOM)) as terminal:
        terminal.started()
        for sent, _ in sent_and_played:
            terminal.send(sent)
        terminal.send("?")
        terminal.see("Close")
        terminal.send("\x1b[1089;5u")  # Ctrl+C on a Cyrillic layout.
        assert terminal.exit_status() == 0
    assert reopened(home).unfinished()[0].actions == "".join(p for _, p in sent_and_played)


def test_caps_lock_does_not_turn_a_step_into_a_run_but_still_types_capitals(home):
    caps_d, caps_shift_s = "\x1b[100;65;68u", "\x1b[115;66;115u"
    with Terminal("play", write(ROOM)) as terminal:
        terminal.started()
        terminal.send(f"{caps_d}{caps_shift_s}\x10{caps_d}")
        terminal.see("Search for: D")
        terminal.send("\x03")
        assert terminal.exit_status() == 0
    assert reopened(home).unfinished()[0].actions == "ESSS"


def test_the_editor_keeps_its_digits_and_draws_with_capitals():
    path = write(ROOM)
    with Terminal("edit", path) as terminal:
        terminal.started()
        terminal.send("2ddSW\x13")
        terminal.see("Saved")
    assert path.read_text().split() == [".....", ".S.#.", "...#.", "....E"]


def test_a_shifted_key_can_be_assigned_under_the_kitty_protocol(home):
    program = """
from mazegame.ui.app import run
from mazegame.ui.screens.dialogs import KeyPrompt
prompt = KeyPrompt("Compass", lambda key: prompt.app.choose_key("compass", key))
run(lambda: prompt)"""
    with Terminal(command=[sys.executable, "-c", program]) as terminal:
        terminal.see("Press the key")
        terminal.send(SHIFT + "\x1b[49;2;33u")
        assert terminal.exit_status() == 0
    assert reopened(home).settings["keys"] == {"compass": "exclamation_mark"}


def test_a_dropped_path_is_saved_to(tmp_path):
    with Terminal("edit", write(ROOM)) as terminal:
        terminal.started()
        terminal.send("\x0f\x1b[200~my\\ maze\\ \\(2\\).maze \x1b[201~\r")
        terminal.see("Saved")
    assert (tmp_path / "my maze (2).maze").exists()


def test_each_copy_can_be_selected_and_is_printed_on_quitting():
    with Terminal("play", write("S.E")) as terminal:
        terminal.started()
        terminal.send("\x0c")
        terminal.see("MZG1")
        assert terminal.output.rfind(MOUSE_OFF) > terminal.output.rfind(MOUSE_ON)
        terminal.send("\r")
        terminal.until(lambda: terminal.output.rfind(MOUSE_OFF) < terminal.output.rfind(MOUSE_ON))
        terminal.send("ddc")
        terminal.see("mazegame level")
        terminal.send("\x03")
        assert (terminal.exit_status(), terminal.restored) == (0, True)
        assert terminal.output.rfind(MOUSE_OFF) > terminal.output.rfind(MOUSE_ON)
        assert [line[:4] for line in terminal.last_words.strip().splitlines()] == ["MZG1", "maze"]
