"""Files and folders at the edge of what can be read."""

import io
import os
import tracemalloc
from pathlib import Path

import numpy
import pytest
from support.commands import run
from support.mazes import FIRST_LIGHT, THREE_DOORS, level_of, write
from support.systems import needs_posix

from mazegame import LevelError, from_grid, judge, load, save
from mazegame.formats import source
from mazegame.gameplay.storage.progress import key_of


def test_a_file_one_byte_over_the_limit_is_too_large(monkeypatch):
    monkeypatch.setattr(source, "MAX_BYTES", 3)
    assert load(write("S.E")).exits == ((0, 2),)
    with pytest.raises(LevelError) as caught:
        load(write("S..E"))
    assert caught.value.problems[0].code == "too-large"


def test_a_failed_save_names_the_file_that_was_asked_for():
    with pytest.raises(FileNotFoundError, match=r"missing\W+x\.maze"):
        save(level_of(FIRST_LIGHT), "missing/x.maze")


def test_a_file_opened_as_text():
    assert load(io.StringIO(FIRST_LIGHT)) == level_of(FIRST_LIGHT)
    with pytest.raises(LevelError, match="binary mode"):
        load(io.TextIOWrapper(io.BytesIO(b"\x89PNG"), "utf-8"))


def test_a_doors_level_comes_back_from_its_array():
    level = level_of(THREE_DOORS)
    assert from_grid(numpy.asarray(level), compass=1, steps=30) == level


@pytest.mark.parametrize(
    ("text", "most"),
    [("S\n" + ".\n" * 49_998 + "E", 60), ("S" + "E" * 499 + ("\n" + "E" * 500) * 99, 20)],
    ids=["one column", "all exits"],
)
def test_bytes_a_tile(text, most):
    level_of(text)
    tracemalloc.start()
    level_of(text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < most * 50_000


def test_very_many_exits_behave_as_a_few_do(monkeypatch):
    few = level_of(text := "S.E\nE#E")
    monkeypatch.setattr("mazegame.formats.levelfile.assembly._MANY", 1)
    many = level_of(text)
    assert (many, hash(many), key_of(many), judge(many).par) == (few, hash(few), key_of(few), 1)
    assert [at in many.exits for at in [(1, 0), (1, 1), (2, 0)]] == [True, False, False]
    assert (many.exits[-1], many.exits[:2]) == ((1, 2), few.exits[:2])


@needs_posix
def test_a_folder_with_links_loops_and_a_pipe():
    write(FIRST_LIGHT, "pack/a.maze")
    write(THREE_DOORS, "elsewhere/b.maze")
    write("not in the pack", "c.maze")
    for link, target in [("more", "../elsewhere"), ("self", "."), ("up", ".."), ("x", "x")]:
        Path("pack", link).symlink_to(target)
    os.mkfifo("pack/pipe.maze")
    shown = run("check pack").stdout
    assert "pack/more/b.maze: Winnable" in shown
    assert "pack/pipe.maze: error[unreadable]: This is a pipe" in shown
    assert "3 files" in shown


def test_a_title_that_begins_like_a_picture():
    text = "P1\n" + "# " * 40 + "\n# S" + " ." * 36 + " E #\n" + "# " * 40
    assert judge(level_of(text)).par == 37


def test_a_small_stream_takes_little_memory():
    reader, writer = os.pipe()
    os.write(writer, b"S..E")
    os.close(writer)
    with os.fdopen(reader, "rb") as stream:
        tracemalloc.start()
        data = source.read_bytes(stream)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert (data, peak < 4 * 2**20) == (b"S..E", True)
