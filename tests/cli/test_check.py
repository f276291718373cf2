import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from support.commands import run
from support.mazes import FIRST_LIGHT, THREE_DOORS, write

from mazegame.cli import check as check_module
from mazegame.cli.check import changes
from mazegame.gameplay.chapters import maze_files

LOOSE = FIRST_LIGHT.replace("steps: 20", "steps: 200")
TIGHT = FIRST_LIGHT.replace("steps: 20", "steps: 9")


def codes(line):
    return [[p["code"] for p in it["problems"]] for it in json.loads(run(f"{line} --json").stdout)]


def test_an_unwinnable_level_is_valid_with_an_error_at_its_key():
    result = run("check --json -", TIGHT)
    (found,) = json.loads(result.stdout)
    (problem,) = found["problems"]
    assert (result.exit_code, found["valid"], found["winnable"]) == (1, True, False)
    assert [problem[key] for key in ("severity", "code", "line")] == ["error", "too-few-steps", 4]


def test_a_cure_names_the_option_that_overrides_the_file():
    output = run("check - --steps 9", FIRST_LIGHT.replace("compass: 2", "compass: 1")).stdout
    assert output.startswith("-: error[too-few-steps]")
    assert "Set compass: 2 (1 more press) and --steps 10 (1 more step)." in output


def test_quiet_prints_only_problems():
    write(FIRST_LIGHT, "pack/good.maze")
    assert run("check -q pack").stdout == ""
    write(TIGHT, "pack/tight.maze")
    result = run("check -q pack")
    assert (result.exit_code, result.stdout.count(".maze"), "passed" in result.stdout) == (1, 1, 0)
    assert codes("check -q pack") == [["too-few-steps"]]


def test_an_ignored_warning_neither_shows_nor_fails():
    assert run("check --strict -", LOOSE).exit_code == 1
    result = run("check --strict --ignore long-note,too-many-steps --ignore sealed-exit -", LOOSE)
    assert (result.exit_code, "warning" in result.stdout) == (0, False)


@pytest.mark.parametrize("code", ["too-many-step", "unknown-key", "too-few-steps"])
def test_only_warnings_can_be_ignored(code):
    result = run(f"check --ignore {code} -", TIGHT)
    assert (result.exit_code, "too-many-steps" in result.stderr) == (2, True)


def test_the_same_level_twice_is_a_warning_on_the_second():
    write(FIRST_LIGHT, "pack/a.maze")
    write(FIRST_LIGHT.replace("First Light", "Again").replace(".", " "), "pack/b.maze")
    write(FIRST_LIGHT.replace("steps: 20", "steps: 12"), "pack/c.maze")
    assert codes("check pack ./pack/a.maze") == [[], ["duplicate-level"], [], []]
    assert re.search(r"b.maze:7:2: warning.*same level as pack.a.maze", run("check pack").stdout)


def test_annotations_escape_what_github_would_obey(monkeypatch):
    monkeypatch.setattr("mazegame.cli.check.source_of", lambda _: write("S%E"))
    (line,) = run("check --output-format github 'a,b:%\n::error::\x1b.maze'").stdout.splitlines()
    assert line.startswith(
        "::error file=a%2Cb%3A%25%0A%3A%3Aerror%3A%3A\ufffd.maze,line=1,col=2,title=unknown-symbol"
        "::a,b:%25%0A::error::\ufffd.maze:1:2: "
    )
    assert "'%25'" in line


def test_annotations_for_a_warning_a_whole_file_and_the_difficulty():
    write(LOOSE, "a.maze")
    lines = run("check --output-format github --explain a.maze gone").stdout.splitlines()
    assert [line.split("::")[1] for line in lines[:3]] == [
        "warning file=a.maze,line=4,col=8,title=too-many-steps",
        "notice file=a.maze,title=difficulty",
        "error file=gone,title=unreadable",
    ]


def test_explain_in_json():
    write(THREE_DOORS, "doors"), write("S#E", "sealed"), write("S$E", "bad")
    doors, *others = json.loads(run("check --explain --json doors sealed bad").stdout)
    assert doors["difficulty"]["facts"]["hasty player"] == "loses"
    assert all(len(at) == 2 for at in doors["difficulty"]["places"]["first press"])
    assert [it["difficulty"] for it in others] == [None, None]


def test_watching_sees_every_kind_of_change_and_nothing_else(monkeypatch):
    class Idle(Exception):
        pass

    def sleep(_):
        if not pending:
            raise Idle
        pending.pop()()

    def replace_the_folder():
        shutil.rmtree("pack")
        write(FIRST_LIGHT, "fresh/a.maze").parent.rename("pack")

    def sees(change):
        pending.append(change)
        try:
            return next(watcher) is None
        except Idle:
            return False

    pending = []
    monkeypatch.setattr(check_module.time, "sleep", sleep)
    write(FIRST_LIGHT, "pack/a.maze")
    watcher = changes(lambda: map(str, maze_files(Path("pack"))))
    next(watcher)
    assert sees(replace_the_folder)
    assert sees(lambda: write(TIGHT, "pack/a.maze"))
    assert sees(lambda: write(TIGHT, "chapter/b.maze").parent.rename("pack/chapter"))
    assert sees(lambda: shutil.rmtree("pack"))
    assert sees(lambda: write(TIGHT, "pack/a.maze"))
    assert not sees(lambda: write("", "pack/notes.txt"))


@pytest.mark.parametrize("output_format", ["text", "json", "github"])
@pytest.mark.parametrize("quiet", ["", "--quiet"])
def test_what_an_import_assumed_is_said_in_every_format(output_format, quiet):
    result = run(f"check - --output-format {output_format} {quiet}", "#.#\n#.#\n#.#")
    assert (result.exit_code, "the two gaps in the outer wall" in result.stdout) == (0, True)


@pytest.mark.parametrize(("count", "in_log"), [(10, 0), (11, 2), (40, 31)])
def test_github_gets_no_more_annotations_than_it_shows_and_the_log_has_the_rest(count, in_log):
    for n in range(count):
        write(TIGHT, f"pack/{n:02}.maze")
    lines = run("check pack --quiet --output-format github --ignore duplicate-level").stdout
    commands = re.findall("(?m)^::error .*", lines)
    assert (len(commands), len(re.findall("(?m)^error: pack", lines))) == (10, in_log)
    assert (f"title={in_log} more errors" in commands[-1]) == bool(in_log)
    assert all(f"{n:02}.maze:4:8: The level needs" in lines for n in range(count))


def test_a_file_whose_name_looks_like_an_option():
    write(FIRST_LIGHT, "-x.maze")
    assert run("check --quiet --strict -x.maze").exit_code == 0
    assert run("check -y.maze").exit_code == 2


def test_the_hook_finds_a_duplicate_among_tracked_files_that_it_was_not_given():
    hook = (Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text()
    command = re.search("entry: mazegame (.*)", hook)[1] + " --strict"
    write(FIRST_LIGHT, "old/é.MAZE"), write("S$E", "broken.maze"), write(THREE_DOORS, "b.maze")
    subprocess.run("git init -q && git add .", shell=True, check=True)
    write(THREE_DOORS, "untracked.maze"), write(FIRST_LIGHT, "a.maze")
    assert run(f"{command} b.maze").exit_code == 0
    result = run(f"{command} a.maze")
    assert (result.exit_code, "same level as old" in result.stdout) == (1, True)
