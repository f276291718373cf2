import shlex
from pathlib import Path

import pytest
from support.commands import run
from support.mazes import level_of

import mazegame
from mazegame.rules.endless import EndlessCode
from mazegame.rules.request import recipe_for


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
    [
        "--spare 999999999999999",
        "--count 2",
        "--count 0 -o a",
        "nonsense",
        "dark-easy-1 --rooms 1",
        "--size 9x9..11x11",
        "--size 9x9.. --count 2 -o a",
        "--size 9x9..3x3 --count 2 -o a",
        "--size 9",
    ],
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


@pytest.mark.parametrize(
    "options", ["-o a.gif", "--count 2 -o a.png", "--count 2 -o a.v2", "-o a.pdf --to svg"]
)
def test_a_name_with_an_extension_never_becomes_a_folder(options):
    assert (run(f"generate {options}").exit_code, list(Path().iterdir())) == (2, [])


def test_a_folder_may_have_a_dot_if_it_exists_or_ends_in_a_slash():
    run("generate --seed a -o v1.2/"), run("generate --seed b -o v1.2")
    assert sorted(path.name for path in Path("v1.2").iterdir()) == ["a.maze", "b.maze"]


def test_one_mix_of_terrain_is_one_recipe():
    recipe = recipe_for(seed="a", terrain=["milestone", "lodestone", "milestone"])
    assert (recipe.rule, recipe.terrain) == ("doors", ("lodestone", "milestone"))
    printed = run("generate --terrain lodestone --seed a").stdout
    assert "--terrain lodestone" in printed and again(printed) == printed


@pytest.mark.parametrize(
    ("wish", "words"),
    [
        ({"count": 3}, "no count=; it takes rule, size"),
        ({"rule": "fork", "light": 2}, "^light goes with rule='beacon'"),
        ({"size": (5, 5), "compass": 50}, "a lower compass, or another seed"),
        ({"size": "27x19"}, "a width and a height"),
        ({"terrain": ["lava"]}, "lodestone, spare, milestone"),
    ],
)
def test_the_library_names_keywords_in_its_errors(wish, words, monkeypatch):
    monkeypatch.setattr("mazegame.rules.generation.trials._EFFORT", 1)
    with pytest.raises((TypeError, ValueError, mazegame.NoLevelFound), match=words):
        mazegame.generate(**wish)


def test_a_dash_for_the_output_prints_and_makes_no_folder():
    assert run("generate --seed 1 -o -").stdout == run("generate --seed 1").stdout
    assert not Path("-").exists()
