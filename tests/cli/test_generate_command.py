import shlex
from pathlib import Path

import pytest
from support.commands import run
from support.mazes import level_of

import mazegame
from mazegame.rules.endless import EndlessCode


def again(text):
    return run(text.split("\n")[0].removeprefix("// mazegame")).stdout


@pytest.mark.parametrize(
    "seed", ["a\tb", "a\nS.E\n", "\x1b[2J", "\udcff", "\xa0", "", "-x", "迷 '"]
)
def test_any_seed_gives_a_command_that_makes_the_level_again(seed):
    first = run(f"generate --seed {shlex.quote(seed)}").stdout
    assert level_of(first).grid == mazegame.generate(seed=seed).grid
    assert again(first) == first


def test_the_library_makes_what_the_command_prints():
    printed = run("generate --doors 4 --size 15x9 --seed 7").stdout
    assert level_of(printed) == mazegame.generate(doors=4, size=(15, 9), seed=7)


def test_an_endless_code_gives_its_level():
    printed = run("generate Dark-easy-12").stdout
    assert level_of(printed) == EndlessCode("dark", "easy", "12").level()
    assert (again(printed), mazegame.generate("dark-easy-12")) == (printed, level_of(printed))


def test_many_levels_go_in_a_folder_and_overwrite_nothing():
    assert run("generate --count 10 --size 9x9 --seed ../a -o new/pack").exit_code == 0
    files = sorted(Path("new/pack").iterdir())
    assert [file.name for file in files] == [f"a-{n:03}.maze" for n in range(1, 11)]
    assert all(again(file.read_text()) == file.read_text() for file in files)
    files[0].unlink(), files[5].write_text("mine")
    result = run("generate --count 10 --size 9x9 --seed ../a -o new/pack")
    assert (result.exit_code, files[0].exists(), files[5].read_text()) == (1, False, "mine")


@pytest.mark.parametrize(("options", "name"), [("-o a.svg", "a.svg"), ("-o b --to svg", "b/q.svg")])
def test_levels_can_go_straight_to_pictures(options, name):
    run(f"generate --seed q {options}")
    assert Path(name).read_text().startswith("<svg")


def test_the_most_spare_presses_still_make_a_valid_level():
    assert run("check -", run("generate --spare 999999979999999").stdout).exit_code == 0


@pytest.mark.parametrize(
    "options",
    ["--spare 999999999999999", "--count 2", "--count 0 -o a", "nonsense", "dark-easy-1 --rooms 1"],
)
def test_wrong_usage(options):
    assert run(f"generate {options}").exit_code == 2


@pytest.mark.parametrize(
    "wish", [{"rule": "x"}, {"algorithm": "x"}, {"spare": -1}, {"size": (9999, 9999)}, {"doors": 0}]
)
def test_the_library_refuses_what_the_command_does(wish):
    with pytest.raises(ValueError):
        mazegame.generate(**wish)


@pytest.mark.parametrize("options", ["--algorithm wilson", "--seed 0"])
def test_a_strip_too_long_for_wilson_is_refused_and_never_carved_otherwise(options):
    result = run(f"generate --size 5x24003 {options}")
    assert result.exit_code == 2 and "give --algorithm kruskal" in result.output


def test_a_long_strip_with_no_seed_always_gives_a_level_and_its_command(monkeypatch):
    monkeypatch.setattr("mazegame.rules.request.fresh_seed", lambda: "0")
    assert "--algorithm kruskal" in run("generate --size 24003x5").output.splitlines()[0]
