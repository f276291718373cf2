"""Nothing that an author types is passed over, and the cure for each mistake works."""

import json
import re
import shlex

import pytest
from support.commands import run
from support.mazes import level_of, write

from mazegame import LevelError, judge
from mazegame.editor.opening import draft_from_text
from mazegame.formats.checking import diagnose
from mazegame.formats.loading import parse_maze

GRID = "#########\n#S..#..E#\n#.#.#.###\n#.#.....#\n#########"
DOORS = "#######\n#?.S.?#\n#######"
TABLE = "\n".join(",".join(row) for row in GRID.split())
SETTINGS = [
    *("compass = 1", "compass=1", "stpes: 5", "presses: 1", "- rule: fork", "* steps = 5"),
    *("1. compass: 1", "2) steps: 5", "• light: all", "max steps: 5", "difficulty: hard"),
    *("x: 5", "seed=4", "Legend: # is a wall", "date: 2020-01-01", "size: (5, 9)", "steps：5"),
]


def problems(text, name="", **options):
    try:
        return diagnose(parse_maze(text.encode(), name, **options)).problems
    except LevelError as error:
        return error.problems


@pytest.mark.parametrize("grid", [GRID, TABLE, json.dumps(GRID.split())], ids=lambda it: it[:3])
@pytest.mark.parametrize(
    ("layout", "name"),
    [
        ("title: x\n{line}\n\n{grid}", ""),
        ("title: x\n\n{grid}\n{line}", ""),
        ("title: x\n\n{grid}\n\nbye\n{line}\n", ""),
        ("{line}\n{grid}", "a.maze"),
        ("{grid}\n{line}", "A.MAZE"),
        ("Sam: look\n```\n{line}\n{grid}\n```", "a.maze"),
        ("Sam: look\n```\ntitle: x\n{grid}\n{line}\n```", ""),
    ],
)
def test_a_line_shaped_like_a_setting_is_one_error_on_that_line(layout, name, grid):
    for line in SETTINGS:
        text = layout.format(line=line, grid=grid)
        number = text.split("\n").index(line) + 1
        assert [(it.severity, it.line) for it in problems(text, name)] == [("error", number)], text
        assert f"line {number}" not in (parse_maze(text.encode(), name).read_as or "")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (f"Sam: try this\n```\n{GRID}\n```\nKim: too easy", "a.maze"),
        (f"Sam: try this\n```\nrule: step\n{GRID}\n```\nKim: too easy", "a.maze"),
        ("Sam: try this\n" + "".join(f"> {row}\n" for row in GRID.split()) + "Kim: ok", "a.maze"),
        (f"Seed: 4\n{GRID}\nsize = 9", "a.txt"),
        (f"maze = {GRID.split()}\nsteps = 0", "a.py"),
        (f"title: x\n{GRID}\ngood luck :)\nhttps://example.org\nI made it for you: enjoy", ""),
    ],
)
def test_other_text_is_still_passed_over(text, name):
    assert parse_maze(text.encode(), name).valid_level().rows() == GRID.split()


@pytest.mark.parametrize("line", ["compass = 1", "- compass: 1", "1. steps=5"])
def test_a_known_key_is_never_passed_over_even_in_a_chat(line):
    assert [it.line for it in problems(f"{line}\nhi\n```\nrule: fork\n{GRID}\n```")] == [1]
    assert [it.line for it in problems(f"```\nrule: fork\n{GRID}\n```\n{line}")] == [9]
    assert [it.line for it in problems(f"{GRID}\n{line}")] == [6]


@pytest.mark.parametrize("row", ["S=.?", "S = ?", "s=?"])
def test_a_row_with_a_milestone_is_no_setting(row):
    other = "?".ljust(len(row), ".")
    assert level_of(f"rule: doors\n{row}\n{other}").grid.rows == 2
    assert level_of(f"rule: doors\n{other}\n{row}").grid.rows == 2


def test_the_editor_keeps_a_faulty_setting_below_the_grid():
    assert "stpes: 5" in draft_from_text(f"rule: fork\n{GRID}\nstpes: 5").text()


def test_a_comment_may_follow_a_number_or_a_keyword_but_text_stays_as_typed():
    header = "rule: fork // usual\ncompass: 1// few\nlight: all // !\nlegend: wall=X // mine\n"
    level = level_of(f"{header}title: a // b\nnote: http://x\n{GRID}")
    assert (level.rule, level.compass, level.light) == ("fork", 1, None)
    assert (level.title, level.note) == ("a // b", "http://x")


@pytest.mark.parametrize("floor", " .")
@pytest.mark.parametrize("rows", [[2], [1, 2, 3]])
def test_a_tab_in_a_grid_is_named(floor, rows):
    lines = GRID.replace(".", floor).split("\n")
    for row in rows:
        lines[row] = lines[row].replace(floor, "\t", 1)
    (problem,) = problems("rule: fork\n" + "\n".join(lines))
    assert (problem.line, "a tab in the grid" in problem.message) == (rows[0] + 2, True)


@pytest.mark.parametrize("header", ["", "title: x\n"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_line_of_blanks_that_may_be_the_way_through_is_not_dropped(header, order):
    text = header + "\n".join(["S  #  E", "## # ##", "   #   ", "       "][::order])
    assert [it.code for it in problems(text)] == ["empty-line"]
    assert judge(level_of(text.replace(" " * 7, "." * 7))).par == 12


def test_blanks_beside_an_open_edge_are_noted_and_blanks_round_a_wall_are_not():
    assert "not floor" in parse_maze(b"#  S \n#### \n#  E ").read_as
    padded = "".join(f"  {line:20}\n" for line in ["", *GRID.replace(".", " ").split("\n"), ""])
    file = parse_maze(padded.encode())
    assert (file.valid_level().rows(), file.read_as) == (GRID.split(), None)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("rule: door", "rule: doors"),
        ('rule: "Doors"', "rule: doors"),
        ("compass; 2", "compass: 2"),
        ("compass := 2", "compass: 2"),
        ("compass - 2", "compass: 2"),
        ("compass: 2 # few", "compass: 2"),
        ("- presses = 2", "compass: 2"),
        ("light: al", "light: all"),
        ("title My maze", "title: My maze"),
    ],
)
def test_the_cure_is_the_line_that_was_meant(line, meant):
    (problem,) = problems(f"author: x\n{line}\n{DOORS}")
    assert problem.cure.lower().endswith(f"write {meant.lower()}")


@pytest.mark.parametrize("line", ["difficulty: 3", "colour: red", "model: big", "rule: chess"])
def test_no_key_or_rule_is_guessed_from_a_word_that_is_not_like_one(line):
    (problem,) = problems(f"author: x\n{line}\n{DOORS}")
    assert not re.search(r"(?i)write (it like )?(?!key)\w+: ", problem.cure)


@pytest.mark.parametrize(
    ("line", "example"),
    [("steps: 1 000", "steps: 40"), ("legend: wall=X floor=O", "legend: wall=#X open=O")],
)
def test_a_part_of_a_value_is_not_offered_as_the_whole(line, example):
    assert problems(f"{line}\n{DOORS}")[0].cure == f"Write it like {example}"


def ways_to_follow(text, options, problem):
    """Yield the text and options that come of each thing that a cure names."""
    lines, cure = text.split("\n"), problem.cure
    at = (problem.line or 1) - 1

    def with_line(*new):
        return "\n".join([*lines[:at], *new, *lines[at + 1 :]])

    if found := re.search(r"(?i)write (?:it like )?((?!key)\w+: .*)", cure):
        yield with_line(found[1]), options
    if found := re.search(r"move it to the header as (.*)", cure):
        yield f"{found[1]}\n{with_line()}", options
    if re.search(r"(?i)put // before (it|the line)", cure):
        yield with_line(f"// {lines[at]}"), options
    if cure.startswith(("Remove the line, or put", "Remove one of", "Remove the empty line")):
        yield with_line(), options
    if found := re.match(r"Set (\w+): (\w+)", cure):
        kept = [line for line in lines if not line.startswith(f"{found[1]}:")]
        yield "\n".join([f"{found[1]}: {found[2]}", *kept]), options
    for name, value in re.findall(r"""--(\w+) ("[^"]*"|'[^']*'|\S*[^\s,.])""", cure):
        value = {"start": "1,2", "exit": "1,3"}.get(name, value)
        yield text, options | {name: shlex.split(value)[0]}


def checked(text, options):
    write(text, "a.maze")
    words = [word for name, value in options.items() for word in (f"--{name}", value)]
    (result,) = json.loads(run(shlex.join(["check", "--json", "a.maze", *words])).stdout)
    return result["problems"]


def as_python(options):
    return {
        name: tuple(map(int, value.split(","))) if name in ("start", "exit") else value
        for name, value in options.items()
    }


FAULTY_LINES = [
    *SETTINGS,
    *("rule: door", "rule doors", "compass; 2", "compass", "compass: many", "compass: -1"),
    *("light: none", "light = al", "steps: 1,000", "legend: walls", "legend wall=X", "titel: A"),
    *("compas: many", "Made on a train", "author: again", "name = Mine", "limit: 40 steps"),
]
MISTAKES = [
    *((f"author: x\n{line}\n\n{DOORS}", {}) for line in FAULTY_LINES),
    *((f"author: x\n\n{GRID}\n{line}", {}) for line in [*SETTINGS, "steps: x", "title: T"]),
    (f"rule: fork\ncompass: 1\n{GRID}", {}),
    (f"steps: 3\n{GRID}", {}),
    (f"steps: 30\n{GRID}", {"steps": "3"}),
    (f"steps: 300\n{GRID}", {}),
    (f"rule: fork\n{DOORS}", {}),
    (f"title: x\n{DOORS}", {"rule": "fork"}),
    ("title: x\n" + DOORS.replace(".", "~", 1), {}),
    ("title: x\n" + DOORS.replace(".", "~", 1), {"rule": "fork"}),
    (DOORS.replace(".", "~", 1), {}),
    (GRID.replace("S", "."), {}),
    (GRID.replace("E", "."), {}),
    (GRID.replace("E", "$"), {}),
    (GRID.replace("S.", "SG"), {}),
    (GRID.replace("S", "X"), {}),
    (f"###\n{GRID}", {}),
    (GRID.translate(str.maketrans("#.SE", "0123")), {}),
    ("S  #  E\n## # ##\n   #   \n       ", {}),
]


@pytest.mark.parametrize(("text", "options"), MISTAKES, ids=lambda it: repr(it)[:36])
def test_each_cure_that_names_a_line_or_an_option_removes_its_problem(text, options):
    problem = problems(text, "a.maze", **as_python(options))[0]
    ways = list(ways_to_follow(text, options, problem))
    assert ways, problem.cure
    for mended, given in ways:
        left = checked(mended, given)
        assert not [it for it in left if it["message"].startswith(problem.message)], mended
        mistyped = {"unknown-key", "bulleted-key", "missing-colon", "bad-value", "misplaced-key"}
        assert not mistyped & {it["code"] for it in left}, mended


EASY = "rule: fork\nsteps: 99\n\nS.E"


@pytest.mark.parametrize(
    ("comment", "left"),
    [
        ("// hello", {"compass-not-needed", "too-many-steps"}),
        ("// ignore: compass-not-needed", {"too-many-steps"}),
        ("//Ignore:Too-Many-Steps compass-not-needed // on purpose", set()),
        ("// ignore: too-many-steps,\n// ignore: compass-not-needed", set()),
    ],
)
def test_an_ignore_comment_turns_warnings_off_wherever_it_is(comment, left):
    for text in (f"{comment}\n{EASY}", f"{EASY}\n{comment}"):
        assert {it.code for it in problems(text)} == left
        assert {it.code for it in problems(draft_from_text(text).text())} == left
        assert bool(checked(text, {})) == bool(left)
        assert run("check --strict a.maze").exit_code == bool(left)


def test_an_ignore_comment_cannot_turn_off_an_error():
    error, warning = problems("// ignore: no-way-out\nS#E")
    assert (error.code, warning.code, warning.column) == ("no-way-out", "bad-ignore", 12)
    assert "errors cannot be ignored" in warning.message


def test_a_typo_in_an_ignore_comment_is_corrected():
    (problem,) = problems("// ignore: long-note, hasty-player\nS.E")
    assert (problem.column, problem.cure) == (23, "Remove it, or write hasty-player-wins")
