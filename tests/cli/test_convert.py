import os
import subprocess
import sys
from pathlib import Path

import pytest
from support.commands import run
from support.mazes import FIRST_LIGHT, FIRST_LIGHT_PROOF, level_of, write
from support.systems import needs_posix

from mazegame import load


@pytest.mark.parametrize(
    ("name", "mark"),
    [("a.maze", b"title"), ("a.PNG", b"\x89PNG"), ("a.svg", b"<svg"), ("a.pdf", b"%PDF")],
)
def test_the_name_chooses_the_form(name, mark):
    assert run(f"convert - -o {name}", FIRST_LIGHT).exit_code == 0
    assert Path(name).read_bytes().startswith(mark)


def test_comments_are_kept():
    text = "// Licence: CC0\ntitle: A\nS.\n  // between\n.E\n// below\n"
    printed = run("convert -", text).stdout
    assert printed.startswith("// Licence: CC0\n// between\n// below\n")
    assert level_of(printed) == level_of(text)


def test_a_solution_in_a_level_file_is_one_comment():
    once = run("convert - --solution", FIRST_LIGHT).stdout
    assert once.startswith(f"// Solution: {FIRST_LIGHT_PROOF}\n")
    assert run("convert - --solution", once).stdout == once


@pytest.mark.parametrize("link", [None, os.link, pytest.param(os.symlink, marks=needs_posix)])
def test_the_input_is_never_overwritten(link):
    path = write(FIRST_LIGHT)
    if link:
        link(path, "other.maze")
    result = run(f"convert level.maze --compass 9 -o {'other' if link else './level'}.maze")
    assert (result.exit_code, path.read_text()) == (1, FIRST_LIGHT)


@pytest.mark.parametrize("old", ["S...E", "title: A draft\nS..$"])
@pytest.mark.parametrize("options", ["", "--to code", "--to svg"])
def test_a_different_maze_is_replaced_only_by_force(old, options):
    path = write(old, "b.maze")
    result = run(f"convert - -o b.maze {options}", FIRST_LIGHT)
    assert (result.exit_code, "--force" in result.stderr, path.read_text()) == (1, True, old)
    assert run(f"convert - -o b.maze --force {options}", FIRST_LIGHT).exit_code == 0
    assert path.read_text() != old


@pytest.mark.parametrize("old", ["", FIRST_LIGHT])
def test_an_empty_file_or_the_same_maze_needs_no_force(old):
    write(old, "b.maze")
    assert run("convert - -o b.maze --compass 9", FIRST_LIGHT).exit_code == 0
    assert load("b.maze").compass == 9


def test_the_input_is_not_overwritten_when_it_comes_as_standard_input():
    path = write(FIRST_LIGHT)
    with path.open() as stdin:
        command = [sys.executable, "-m", "mazegame", "convert", "-", "--steps", "9", "-o", path]
        assert subprocess.run(command, stdin=stdin, capture_output=True).returncode == 1
    assert path.read_text() == FIRST_LIGHT


def test_a_failed_write_leaves_the_old_file(monkeypatch):
    def disk_is_full(_):
        raise OSError(28, "No space left")

    path = write("old", "out/a.svg")
    monkeypatch.setattr(os, "fsync", disk_is_full)
    assert "No space left" in run("convert - -o out/a.svg", FIRST_LIGHT).stderr
    assert (path.read_text(), list(path.parent.iterdir())) == ("old", [path])


@pytest.mark.parametrize(
    ("options", "status"),
    [("-o a.gif", 2), ("--to code --solution", 2), ("-o a.svg --solution", 1), ("-o no/a.svg", 1)],
)
def test_refusals(options, status):
    assert (run(f"convert - {options}", "S#E").exit_code, list(Path().iterdir())) == (status, [])


@pytest.mark.parametrize("command", ["check {}", "solve {}", "convert {}", "replay {} EESSEENNEE"])
def test_commands_take_a_code_longer_than_any_file_name(command):
    text = f"note: {bytes(range(256)).hex()}\n{FIRST_LIGHT}"
    code = run("convert - --to code", text).stdout.strip()
    assert (len(code) > 255, load(code)) == (True, level_of(text))
    assert run(command.format(code)).exit_code == 0
    assert "bad-code" in run(command.format(code[:-1])).output
