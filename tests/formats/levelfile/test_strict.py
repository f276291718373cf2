"""A level file means what it shows."""

import random
from dataclasses import replace

import numpy
import pytest
from support.forms import FORMS, sample
from support.mazes import level_of

from mazegame import LevelError, from_grid
from mazegame.editor.opening import draft_from_text
from mazegame.formats.levelfile.code import to_code
from mazegame.formats.levelfile.writing import to_text

HEADERS = ["title: Two rooms", "steps: 12", "Rule : step\n// mine", "NOTE: a, b; [c]", "light: all"]
WRAPPINGS = [
    lambda text: text,
    lambda text: text.replace("\n", "\r\n"),
    lambda text: f"Sam: try this\n```text\n{text}\n```\ngood luck",
    lambda text: f"~~~\n{text}\n~~~",
    lambda text: f"```{text}```",
    lambda text: "You wrote:\n" + "".join(f"> {line}\n" for line in text.split("\n")),
]
TERRAIN = "rule: doors\n\n?~S+.\n#=##?"


def random_rows(rng):
    """Often with the walls in groups or in every second column, as other forms have them."""
    height, width, group = rng.randint(1, 8), rng.randint(2, 8), rng.choice([1, 1, 2, 3, 4])
    between, share = rng.choice(["", "", "."]), rng.random()
    rows = [
        between.join(("#" if rng.random() < share else ".") * group for _ in range(width))
        for _ in range(height)
    ]
    if rng.random() < 0.5:
        wall = "#" * (len(rows[0]) + 2 * group)
        rows = [wall, *("#" * group + row + "#" * group for row in rows), wall]
    tiles, cols = list("".join(rows)), len(rows[0])
    for at, mark in zip(rng.sample(range(len(tiles)), 2), "SE", strict=True):
        tiles[at] = mark
    return ["".join(tiles[first : first + cols]) for first in range(0, len(tiles), cols)]


def test_any_grid_of_our_symbols_under_any_header_reads_as_written():
    with_blanks = 0
    for seed in range(1500):
        rng = random.Random(seed)
        rows = random_rows(rng)
        grids = ["\n".join(rows)]
        sides = rows[0], rows[-1], [row[0] for row in rows], [row[-1] for row in rows]
        if all(set(side) != {"."} for side in sides):  # Blanks round the outside show nothing.
            grids.append(grids[0].replace(".", " "))
            with_blanks += 1
        for grid in grids:
            text = rng.choice(WRAPPINGS)(rng.choice(HEADERS) + rng.choice(["\n", "\n\n"]) + grid)
            assert level_of(text).rows() == rows, text
        assert level_of(grids[0]) == level_of(f"```\n{grids[0]}\n```") == from_grid(rows)
    assert with_blanks > 500


@pytest.mark.parametrize("text", ["Maze 1\n{}", "```\n{}\n```", "title: x\n{}\nbye"])
def test_text_around_a_floor_of_dots_does_not_halve_it(text):
    rows = ["##########", "##S.....##", "####..####", "##.....E##", "##########"]
    assert level_of(text.format("\n".join(rows))).rows() == rows


@pytest.mark.parametrize(
    "form", sorted(FORMS.keys() - {"doubled", "doubled marks", "spaced blanks"})
)
def test_a_header_applies_to_any_other_form_however_it_is_wrapped(form):
    for seed, wrap in enumerate(WRAPPINGS[:4] + WRAPPINGS[5:]):
        rows, lines, _ = sample(form, seed)
        level = level_of(wrap("\n".join(["compass: 7", "", *lines])))
        assert (level.rows(), level.compass) == (rows, 7)


@pytest.mark.parametrize("grid", ["S.#\n#.E", "2,0,1\n1,0,3", "[[2, 0], [1, 3]]"])
@pytest.mark.parametrize(
    ("header", "code", "line", "cure"),
    [
        ("rule: fork\nPresses: 0", "unknown-key", 2, "compass"),
        ("Step limit: 2\n\nrule: fork", "unknown-key", 1, "steps"),
        ("title: x\nCOMPAS: 2", "unknown-key", 2, "compass"),
        ("title: x\nsteps 4", "missing-colon", 2, "steps: 4"),
        ("My maze\nrule: fork", "stray-line", 1, "//"),
        ("title: x\n>>>>>>> theirs\nsteps: 4", "stray-line", 2, "//"),
        ("<<<<<<< a\nsteps: 3\n=======\nsteps: 4\n>>>>>>> b", "merge-conflict", 1, "one side"),
    ],
)
def test_a_line_of_a_header_is_a_key_a_comment_or_empty(header, code, line, cure, grid):
    with pytest.raises(LevelError) as caught:
        level_of(f"{header}\n\n{grid}")
    (problem,) = caught.value.problems
    assert (problem.code, problem.line, cure in problem.cure) == (code, line, True)


def test_a_key_outside_the_fence_is_not_lost():
    with pytest.raises(LevelError, match="line 5, column 1: This header line is below"):
        level_of("```\nrule: fork\nS.E\n```\nsteps: 1")


def test_the_editor_makes_comments_of_stray_lines_and_wrapping():
    draft = draft_from_text("Hi\n```\nMine\nrule: fork\nS.E\n```")
    assert draft.text() == "// Hi\n// ```\n// Mine\nrule: fork\nS.E\n// ```\n"


def test_terrain_comes_back_from_a_file_a_code_an_array_and_a_list():
    level = level_of(TERRAIN)
    assert level.terrain == {(0, 1): "lodestone", (0, 3): "spare", (1, 1): "milestone"}
    array = numpy.asarray(level)
    assert level_of(to_text(level)) == level_of(to_code(level)) == level
    assert from_grid(array) == from_grid(array.tolist()) == from_grid(array * 1.0) == level
    assert from_grid(level.rows(), rule="doors") == level
    assert level_of("title: x\n?~S+.\n#=##?", rule="doors") == replace(level, title="x")


@pytest.mark.parametrize("header", ["rule: fork\n", "title: x\n", "// none\n"])
@pytest.mark.parametrize("symbol", "~+=")
def test_terrain_is_an_error_under_other_rules_unless_a_legend_names_it(header, symbol):
    with pytest.raises(LevelError) as caught:
        level_of(f"{header}S.{symbol}\n..E")
    (problem,) = caught.value.problems
    assert (problem.code, problem.line, problem.column) == ("unknown-symbol", 2, 3)
    assert level_of(f"rule: doors\nlegend: wall={symbol}\n?S?{symbol}").rows() == ["?S?#"]


def test_a_start_cannot_be_given_on_terrain():
    with pytest.raises(LevelError, match="The start is on a spare"):
        level_of(TERRAIN, start=(0, 3))


def test_numbers_past_a_door_are_no_tiles_beside_an_exit():
    for grid in ([[2, 5, 3]], numpy.array([[2, 5, 3]])):
        with pytest.raises(LevelError, match="Unknown symbol '5'"):
            from_grid(grid)
