"""Arguments and redirected streams, as the shells of Windows hand them over."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from support.commands import run
from support.mazes import FIRST_LIGHT, FIRST_LIGHT_PROOF, write
from support.systems import needs_posix

from mazegame import load
from mazegame.cli.windows import expanded
from mazegame.core.text import quoted

NAME = "é迷路Ж"


def output_of(*arguments, encoding=""):
    command = [sys.executable, "-m", "mazegame", *arguments]
    env = {**os.environ, "PYTHONIOENCODING": encoding}
    done = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout


def test_wildcards_are_filled_in_and_nothing_else():
    for name in ("a1.maze", "a2.maze", "a[1].maze", "[b]/c.maze"):
        write("S.E", name)
    assert [*expanded(["a?.maze", "[b]/*"])] == ["a1.maze", "a2.maze", str(Path("[b]/c.maze"))]
    assert [Path(path) for path in expanded(["~/a.maze"])] == [Path.home() / "a.maze"]
    words = ["--seed", "*", "a[1].maze", "$PATH", "%PATH%", "--legend", "wall=*", "*.png", "~"]
    assert [*expanded(words)] == words


@pytest.mark.parametrize("word", ["a", "", "a b", "it's", "$a", 'a "b"', "a\\", "`a`", "!a"])
def test_a_quoted_word_comes_back_whole(word):
    assert shlex.split(quoted(word)) == [word]


def test_commands_that_we_suggest_have_the_quotes_of_every_shell():
    assert '--seed "a b"' in run("generate --seed 'a b'").stdout


@pytest.mark.parametrize("encoding", ["cp1252", "cp437", "cp932"])
def test_output_in_a_legacy_code_page(encoding):
    path = write(f"title: {NAME}\nS.E", f"{NAME}.maze")
    assert b"Winnable" in output_of("check", path.name, encoding=encoding)
    (report,) = json.loads(output_of("check", "--json", path.name, encoding=encoding))
    assert report["path"] == path.name
    Path("copy.maze").write_bytes(output_of("convert", path.name, encoding=encoding))
    assert load("copy.maze") == load(path)


def test_files_that_powershell_redirected():
    Path("a.maze").write_text(FIRST_LIGHT, encoding="utf-16", newline="\r\n")
    assert run("replay a.maze -", f"{FIRST_LIGHT_PROOF}\r\n".encode("utf-16")).exit_code == 0


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere the shell and the locale do this")
def test_on_windows_wildcards_work_and_redirected_output_is_utf_8():
    write(FIRST_LIGHT, f"{NAME}.maze")
    assert output_of("check", "*.maze").decode().startswith(f"{NAME}.maze: Winnable")
    assert b'--seed "*"' in output_of("generate", "--seed", "*")


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_reader_that_leaves_is_no_error(unbuffered):
    # In development mode, every Python reports a file that fails to close, as 3.13 always does.
    command = [sys.executable, "-X", "dev", "-m", "mazegame", "generate"]
    env, pipe = {**os.environ, "PYTHONUNBUFFERED": unbuffered}, subprocess.PIPE
    with subprocess.Popen(command, env=env, stdout=pipe, stderr=pipe) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@needs_posix
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("size", ["45x45", "99x99"])  # Within one buffer, and past it.
def test_output_that_is_cut_short_fails(unbuffered, size):
    command = (
        f"ulimit -f 1; {quoted(sys.executable)} -B -m mazegame generate --size {size} > a.maze"
    )
    env = {**os.environ, "PYTHONUNBUFFERED": unbuffered}
    done = subprocess.run(command, shell=True, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (1, "error: File too large.\n")
