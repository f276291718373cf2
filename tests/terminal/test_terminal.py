"""The installed program on a real pty."""

import os
import random
import signal
import subprocess
import sys

import pytest
from support.mazes import FIRST_LIGHT, FIRST_LIGHT_PROOF, THREE_DOORS, write
from support.monkey import ends_cleanly, monkey
from support.stores import reopened
from support.terminal import MAZEGAME, Terminal, keys, mouse


def test_keys_typed_before_the_first_frame_already_play():
    with Terminal("play", write(FIRST_LIGHT)) as terminal:
        terminal.until(lambda: b"\x1b[?1049h" in terminal.output)
        terminal.send(keys(FIRST_LIGHT_PROOF))
        terminal.see("Escaped")


@pytest.mark.parametrize(
    ("ending", "status"), [("q", 0), ("\x03", 0), (signal.SIGTERM, 143), (signal.SIGHUP, 129)]
)
def test_the_terminal_is_restored_and_the_game_saved(ending, status, home):
    with Terminal("play", write(FIRST_LIGHT)) as terminal:
        terminal.started()
        terminal.send(" ")
        terminal.see("compass points")
        (terminal.send if isinstance(ending, str) else terminal.process.send_signal)(ending)
        assert (terminal.exit_status(), terminal.restored) == (status, True)
    assert reopened(home).unfinished()[0].actions == "C"


@pytest.mark.parametrize(
    ("broken", "trigger"),
    [
        ("PlayScreen.action_map", "m"),
        ("PlayScreen.on_click", mouse(0, 9, 9) + mouse(0, 9, 9, release=True)),
        ("XTermParser.parse_mouse_code", mouse(35, 9, 9)),
    ],
)
def test_a_crash_saves_the_game_restores_the_terminal_and_fails(broken, trigger, home):
    program = f"""
from textual._xterm_parser import XTermParser
from mazegame.cli.commands import main
from mazegame.ui.screens.play.screen import PlayScreen
PlayScreen.save_soon = lambda self: None
{broken} = lambda self, event=None: 1 / 0
main()"""
    with Terminal("play", write(FIRST_LIGHT), command=[sys.executable, "-c", program]) as terminal:
        terminal.started()
        terminal.send(" " + trigger + "x" * 100)
        assert (terminal.exit_status(), terminal.restored) == (1, True)
        assert "ZeroDivisionError" in terminal.last_words
    assert reopened(home).unfinished()[0].actions == "C"


@pytest.mark.parametrize("signalled", [False, True])
def test_when_its_terminal_has_gone_the_game_saves_and_ends(signalled, home):
    with Terminal("play", write(FIRST_LIGHT)) as terminal:
        terminal.started()
        terminal.send(" ")
        terminal.see("compass points")
        with open(os.devnull) as nothing:  # noqa: PTH123
            os.dup2(nothing.fileno(), terminal.master)
        if signalled:
            terminal.process.send_signal(signal.SIGHUP)
        assert terminal.process.wait(30) > 0
    assert reopened(home).unfinished()[0].actions == "C"


def test_a_kill_loses_neither_a_shown_result_nor_a_resting_game(home):
    with (
        Terminal("play", write(FIRST_LIGHT)) as winner,
        Terminal("play", write(THREE_DOORS, "doors.maze")) as resting,
    ):
        resting.started()
        resting.send(keys("SS"))
        resting.until(lambda: reopened(home).unfinished())
        winner.started()
        winner.send(keys(FIRST_LIGHT_PROOF))
        winner.see("Escaped")
    progress = reopened(home)
    assert (len(progress.results), progress.unfinished()[0].actions) == (1, "SS")


@pytest.mark.parametrize(
    ("env", "forbidden"),
    [
        ({"NO_COLOR": "1"}, [b"38;2;", b"38;5;", b"[33m", b";33m"]),
        ({"TERM": "xterm", "COLORTERM": ""}, [b"38;2;", b"38;5;"]),
        ({"LC_ALL": "C"}, [b"\xe2"]),
        ({"LANG": "C", "LC_ALL": "", "LC_CTYPE": ""}, [b"\xe2"]),
    ],
)
def test_modest_terminals(env, forbidden):
    with Terminal("play", write(FIRST_LIGHT), env=env) as terminal:
        terminal.started()
        terminal.send(keys(FIRST_LIGHT_PROOF))
        terminal.see("Escaped")
        terminal.send("?")
        terminal.see("Close")
        terminal.send("?\x10")
        terminal.see("Type a word")
        assert not [code for code in forbidden if code in terminal.output]


def test_an_empty_no_color_and_an_empty_locale_change_nothing():
    env = dict.fromkeys(["NO_COLOR", "LANG", "LC_ALL", "LC_CTYPE"], "")
    with Terminal("play", write(FIRST_LIGHT), env=env) as terminal:
        terminal.see("▀")
        terminal.until(lambda: b"38;2;" in terminal.output)


@pytest.mark.parametrize(
    ("command", "status", "words"), [("play", 1, "TERM is dumb"), ("solve", 0, "10 moves")]
)
def test_a_dumb_terminal_gets_no_escape_codes(command, status, words):
    with Terminal(command, write(FIRST_LIGHT), env={"TERM": "dumb"}) as terminal:
        assert terminal.exit_status() == status
        assert (words in terminal.text, b"\x1b" in terminal.output) == (True, False)


@pytest.mark.parametrize("arguments", [[], ["edit", "new.maze"], ["play", "level.maze"]])
def test_random_input_breaks_nothing(arguments):
    write(THREE_DOORS)
    with Terminal(*arguments) as terminal:
        terminal.started()
        monkey(terminal, random.Random(1), 200)
        assert ends_cleanly(terminal), terminal.last_words


def test_a_search_can_be_watched_from_a_pipe():
    with (
        write(FIRST_LIGHT).open() as maze,
        Terminal("solve", "-", "--watch", stdin=maze) as terminal,
    ):
        terminal.started()
        terminal.send(keys("NNN"))  # Faster.
        terminal.see("bfs: 10 moves")
        terminal.send("q")
        assert terminal.exit_status() == 0


def test_solve_fits_a_wide_maze_to_the_window():
    with Terminal("solve", write("S" + "." * 400 + "E"), size=(60, 24)) as terminal:
        assert terminal.exit_status() == 0
        assert terminal.text.splitlines()[0].strip()[::57] == "@◆"
        assert "Shrunk 7 times" in terminal.text


def test_check_watch_judges_each_save():
    path = write(FIRST_LIGHT)
    with Terminal("check", "--watch", path.name) as terminal:
        terminal.see("Watching")
        write("S#E", "scratch").replace(path)
        terminal.see("there is no way out")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.exit_status() == 1
        assert "Traceback" not in terminal.text


def test_check_watch_outlives_its_folder_and_loops_of_links():
    pack = write(FIRST_LIGHT, "pack/a.maze").parent
    (pack / "again").symlink_to(pack)
    (pack / "loop.maze").symlink_to("loop.maze")
    with Terminal("check", "--watch", "pack", "pack/loop.maze") as terminal:
        terminal.see("3 files: 1 passed")
        pack.rename("old")
        write("S.E", "new/b.maze").parent.rename(pack)
        terminal.see("b.maze: Winnable")
        write("S#E", "chapter/c.maze").parent.rename(pack / "chapter")
        terminal.see("chapter/c.maze: Not winnable")


def test_a_closed_pipe_is_no_error_message():
    command = [*MAZEGAME, "generate", "--size", "401x401"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_told_plainly():
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run([*MAZEGAME, "generate"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (1, b"error: No space left on device.\n")
