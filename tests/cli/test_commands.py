import json
import shlex
import sys
from datetime import date
from types import SimpleNamespace

import click
import pytest
from click.testing import CliRunner
from support.mazes import FIRST_LIGHT, FIRST_LIGHT_PROOF, THREE_DOORS, level_of, write

from mazegame.cli.commands import cli
from mazegame.gameplay.names import meaning_of
from mazegame.rules import judge

MATRIX = "[[1, 1, 0, 0], [0, 0, 0, 1], [2, 1, 3, 1]]"


def run(line, stdin=None):
    return CliRunner().invoke(cli, shlex.split(line), stdin, catch_exceptions=False)


def test_check_json():
    write(FIRST_LIGHT, "a.maze")
    result = run("check --json a.maze")
    assert (result.exit_code, json.loads(result.stdout)) == (0, [{
        "path": "a.maze", "valid": True, "rows": 5, "cols": 9, "rule": "fork", "winnable": True,
        "par": 10, "needed": 2, "compass": 2, "steps": 20, "proof": FIRST_LIGHT_PROOF,
        "read_as": None, "problems": [],
    }])  # fmt: skip


def test_check_shows_place_excerpt_caret_and_cure():
    result = run("check -", "compas: 3\nS.E")
    assert (result.exit_code, result.stdout) == (
        1,
        "-:1:1: error[unknown-key]: Unknown key 'compas'.\n"
        "  1 | compas: 3\n"
        "    | ^\n"
        "  cure: Write compass: 3\n"
        "-: Invalid\n",
    )


def test_check_goes_on_past_broken_files_and_empty_folders():
    write("S$E", "mine/bad.maze"), write("S.E", "mine/deep/good.maze"), write("", "none/x.txt")
    result = run("check --json mine none missing")
    found = [(it["valid"], [p["code"] for p in it["problems"]]) for it in json.loads(result.stdout)]
    assert result.exit_code == 1
    assert found == [
        (False, ["unknown-symbol"]),
        (True, []),
        (False, ["no-levels"]),
        (False, ["unreadable"]),
    ]


def test_an_unwinnable_level_fails_with_its_smallest_cure():
    result = run("check - --steps 9", FIRST_LIGHT)
    assert (result.exit_code, "Set --steps 10 (1 more step)" in result.stdout) == (1, True)


@pytest.mark.parametrize(
    ("text", "code"), [("rule: fork\nS.E", "compass-not-needed"), ("?.S.?", "hasty-player-wins")]
)
def test_warnings_fail_only_when_strict(text, code):
    assert f"warning[{code}]" in run("check -", text).stdout
    assert (run("check -", text).exit_code, run("check --strict -", text).exit_code) == (0, 1)


def test_names_and_excerpts_reach_the_terminal_harmless_and_short():
    name = "\x9b31m" if sys.platform == "win32" else "\x1b[31m"  # Windows allows no ESC in names.
    write("S" + "." * 5000 + "\x1b[2J字E", f"{name}.maze")
    output = CliRunner(env={"NO_COLOR": "1"}).invoke(cli, ["check", "."], color=True).stdout
    assert "\x1b" not in output and "\x9b" not in output
    assert max(map(len, output.splitlines())) < 120


def test_solve_json():
    assert json.loads(run("solve - --json", MATRIX).stdout) == {
        "algorithm": "bfs", "found": True, "gave_up": False, "moves": 4, "route": "NEES",
        "explored": 6, "cost": 4, "searched_again": False,
    }  # fmt: skip


def test_solve_draws_plain_text_in_a_pipe():
    expected = "##..\n***#\nS#E#\nbfs: 4 moves (6 tiles explored)\nRoute: NEES\n"
    assert run("solve -", MATRIX).stdout == expected


def test_solve_fails_without_a_route():
    assert run("solve -", "S#E").exit_code == 1


@pytest.mark.parametrize("costs", ["1,9,1\n0.5,0.5,0.5", "1;9;1;\n0,5;0,5;0,5;", "1 9 1\n.5 .5 .5"])
def test_costs_choose_the_cheapest_route(costs):
    write(costs, "costs.csv")
    answer = json.loads(run("solve - --costs costs.csv --json", "S.E\n...").stdout)
    assert (answer["route"], answer["cost"]) == ("SEEN", 2.5)


def test_a_bad_cost_is_pointed_at():
    write("1,0,1", "costs.csv")
    assert "costs.csv:1:3: error[bad-costs]" in run("solve - --costs costs.csv", "S.E").stderr


def test_compare_leaves_out_networkx_if_it_is_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "networkx", None)
    result = run("solve - --compare", MATRIX)
    rows = [line.split()[:2] for line in result.stdout.splitlines()[1:]]
    assert result.exit_code == 0
    assert rows[:3] == [["bfs", "4"], ["astar", "4"], ["dijkstra", "4"]]
    assert rows[-1][0] == "wall" and "NetworkX" not in result.output


@pytest.mark.parametrize(
    ("options", "moves"),
    [("", 3), ("--steps 1", 1), ("--compass 1", 1), ("--compass 1 --rule fork", 3)],
)
def test_dfs_searches_again_only_for_a_limit_that_is_typed(options, moves):
    answer = json.loads(run(f"solve - --algorithm dfs --json {options}", "steps: 1\nS.\nE.").stdout)
    assert (answer["moves"], answer["searched_again"]) == (moves, moves == 1)


def test_compare_shows_the_textbook_walk_even_over_the_limit():
    rows = json.loads(
        run("solve - --compare --json", run("generate --seed class-22").stdout).stdout
    )
    moves = {row["algorithm"]: row["moves"] for row in rows}
    assert (moves["bfs"], moves["dfs"]) == (66, 94)


def test_solve_shows_the_proof_of_a_doors_level():
    proof = json.loads(run("check --json -", THREE_DOORS).stdout)[0]["proof"]
    assert f"Proof: {proof}" in run("solve -", THREE_DOORS).stdout


def test_convert_applies_the_options():
    result = run("convert - --compass 5 --exit 0,2", MATRIX)
    assert result.stdout == "rule: step\ncompass: 5\n\n##E.\n...#\nS#.#\n"


def test_convert_refuses_what_a_file_cannot_say():
    assert run("convert - --start 2,2", MATRIX).exit_code == 1


@pytest.mark.parametrize("options", ["", "--doors 4 --loops 0", "--rule step --seed 'a b'"])
def test_a_generated_level_records_the_command_that_makes_it(options):
    first = run(f"generate {options}").stdout
    assert level_of(first).title.startswith("Seed")
    assert run(first.splitlines()[0].removeprefix("// mazegame")).stdout == first


@pytest.mark.parametrize(
    "line",
    [
        "check",
        "check - --compass -1",
        "check - --start 1",
        "check - --legend wall",
        "check - --watch",
        "play -",
        "solve - --algorithm magic",
        "generate --size big",
        "generate --size 9999x9999",
        "generate --rule doors --doors 3 --compass 2",
    ],
)
def test_wrong_usage(line):
    assert run(line, "S.E").exit_code == 2


@pytest.mark.parametrize(
    "line", ["", "play level.maze", "edit level.maze", "solve level.maze --watch"]
)
def test_screens_need_a_terminal(line):
    write(FIRST_LIGHT)
    result = run(line)
    assert (result.exit_code, "needs a terminal" in result.stderr) == (1, True)


@pytest.mark.parametrize("name", ["dark-easy-7", "daily-beacon", "daily-doors"])
def test_the_commands_take_the_names_that_play_takes(name, monkeypatch):
    monday = date(2027, 1, 4)  # Its puzzles are the quickest to make.
    monkeypatch.setattr("mazegame.gameplay.names.date", SimpleNamespace(today=lambda: monday))
    level = meaning_of(name)().level
    assert level_of(run(f"convert {name}").stdout) == level
    (report,) = json.loads(run(f"check --json {name}").stdout)
    assert report["proof"] == judge(level).proof
    assert run(f"replay {name} {report['proof']}").exit_code == 0
    assert run(f"solve {name}").exit_code == 0
    write("S.E", name)
    assert json.loads(run(f"check --json {name}").stdout)[0]["par"] == 2


def test_an_endless_code_converts_to_the_file_that_generate_prints():
    assert run("convert dark-easy-7").stdout == run("generate dark-easy-7").stdout


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("check daily", "daily-beacon and daily-doors"),
        ("play daily-lantern", "daily-beacon and daily-doors"),
        ("solve descent-48213", "mazegame play"),
    ],
)
def test_a_name_that_is_not_one_level_gets_a_cure(line, cure):
    result = run(line)
    assert (result.exit_code, cure in result.output) == (1, True)


def test_the_help_describes_every_command_in_full():
    words = " ".join(run("--help").stdout.split())
    for name in cli.commands:
        summary = " ".join(cli.commands[name].help.partition("\n\n")[0].split())
        assert f"{name} {summary}" in words


@pytest.mark.parametrize("command", list(cli.commands))
def test_every_option_has_help(command):
    options = [it for it in cli.commands[command].params if isinstance(it, click.Option)]
    assert [option.name for option in options if not (option.help or option.hidden)] == []


@pytest.mark.parametrize(
    "line",
    [
        "check",
        "check a.maze",
        "edit",
        "play",
        "replay",
        "solve",
        "solve a --costs",
        "convert",
        "convert a -o",
        "generate -o",
    ],
)
def test_the_shell_is_told_to_complete_file_names(line):
    words = {"COMP_WORDS": f"mazegame {line} lev", "COMP_CWORD": str(len(line.split()) + 1)}
    runner = CliRunner(env={"_MAZEGAME_COMPLETE": "bash_complete", **words})
    assert runner.invoke(cli, prog_name="mazegame").stdout == "file,lev\n"
