"""Each cure, followed to the letter, gives the maze that was meant."""

import json
import re
import shlex

import pytest
from support.commands import run
from support.forms import spelt, with_posts
from support.mazes import level_of, write

from mazegame import LevelError
from mazegame.editor.document import Document

ROWS = ["#######", "#S..#.#", "###.#.#", "#...#.#", "#.###.#", "#....E#", "#######"]
GRID = "\n".join(ROWS)
BARE = GRID.replace("S", ".").replace("E", ".")


def error_of(text, **options):
    with pytest.raises(LevelError) as caught:
        level_of(text, **options)
    return caught.value


def converted(text, options=()):
    write(text, "in.txt")
    result = run(shlex.join(["convert", "in.txt", *options]))
    assert result.exit_code == 0, result.stderr
    return result.stdout.split("\n\n")[-1].split()


def legends_in(cure):
    return [
        shlex.split(found)[0]
        for found in re.findall(r"""--legend ((?:'[^']*'|"[^"]*"|[^\s,])+)""", cure)
    ]


@pytest.mark.parametrize(
    ("symbols", "separator", "head"),
    [
        ("#-@$", "", ""),
        ("*.SE", "", ""),
        ("+-SE", "", "A title\n"),
        ("XOAB", "", ""),
        ("# SX", "", ""),
        ("% SE", "", ""),
        ("% P$", "", ""),
        ("O-S!", "", ""),
        ("X.M'", "", ""),
        ("@cSE", " ", "legend: wall=@\n"),
        ("1029", ",", ""),
        ("X*SE", "", ""),
        ("WFSE", "", ""),
        ("WES$", "", ""),
        ("2.SE", " ", ""),
        (". SE", "", ""),
        ("0 SE", "", ""),
        ("⬛⬜🐭🧀", "", ""),
    ],
)
def test_one_of_the_legends_offered_for_each_symbol_is_the_whole_cure(symbols, separator, head):
    text = head + "\n".join(spelt(ROWS, symbols, separator))
    entries = {
        f"{role}={s}" for role, s in zip(["wall", "open", "start", "exit"], symbols, strict=True)
    }
    options = []
    for problem in error_of(text).problems:
        (legend,) = (offer for offer in legends_in(problem.cure) if offer.split()[-1] in entries)
        options += ["--legend", legend]
    assert converted(text, options) == ROWS


def test_stars_that_are_the_floor_are_not_taken_for_exits():
    text = BARE.replace("#", "X").replace(".", "*")
    assert "'*', on 17 tiles, would mean exit" in str(error_of(text, start=(1, 1)))


def test_a_route_drawn_in_threes_is_not_taken_for_exits():
    (problem,) = error_of("2" + "3" * 11 + "\n" + "01" * 6).problems
    assert "open=3" in legends_in(problem.cure)


def test_a_level_may_have_exits_for_all_its_floor():
    assert len(level_of(GRID.replace(".", "E")).exits) == 16


def test_a_level_with_a_header_is_taken_at_its_word():
    assert len(level_of("title: Goals\n" + GRID.replace("E", "G").replace(".", "G")).exits) == 16


def test_a_legend_may_have_the_unseen_selectors_of_emoji():
    text = GRID.replace("#", "⬛\ufe0f").replace(".", "⬜\ufe0f")
    assert converted(text, ["--legend", "wall=⬛\ufe0f open=⬜\ufe0f"]) == ROWS


def test_a_lone_mark_that_is_given_as_the_exit_is_not_the_start_too():
    text = "\n".join(spelt(ROWS, "1002", ","))
    assert [problem.code for problem in error_of(text, exit=(5, 5)).problems] == ["no-start"]
    assert converted(text, ["--exit", "5,5", "--start", "1,1"]) == ROWS


def test_a_maze_in_one_string_is_named():
    (problem,) = error_of(repr(GRID)).problems
    assert "each row on a line of its own" in problem.cure


@pytest.mark.parametrize(
    ("above", "row", "below"),
    [
        ("", "{cells}", ""),
        ("maze = [", '    list("{text}"),', "]"),
        ("maze = []", "maze.append({cells})", "print(maze)"),
        ("char[][] maze = {", '    "{text}".toCharArray(),', "};"),
    ],
)
def test_rows_that_a_program_makes_one_by_one_need_no_cure(above, row, below):
    lines = [row.format(text=text, cells=list(text)) for text in ROWS]
    assert converted("\n".join([above, *lines, below])) == ROWS


def test_every_legend_offered_for_a_stray_symbol_is_valid():
    text = GRID.replace("#.###.#", "#.###~#")
    (problem,) = error_of(text).problems
    found = [converted(text, ["--legend", legend])[4] for legend in legends_in(problem.cure)]
    assert found == ["#.###.#", "#.#####"]


@pytest.mark.parametrize("separator", ["", ","])
def test_swapped_digits(separator):
    text = "\n".join(spelt(ROWS, "0123", separator))
    (problem,) = error_of(text).problems
    swapped, as_it_is = legends_in(problem.cure)
    assert converted(text, ["--legend", swapped]) == ROWS
    assert converted(text, ["--legend", as_it_is])[0] == "......."


def test_no_way_out_where_swapping_would_give_one():
    write("2 1 0 0\n0 1 1 0\n0 0 1 3", "in.txt")
    (legend,) = legends_in(run("check in.txt").stdout)
    assert "par 5" in run(f"check in.txt --legend {legend}").stdout


@pytest.mark.parametrize("symbols", ["#.SE", "1023", "X.M*", "O-SD", "% P."])
@pytest.mark.parametrize("lost", [2, 3])
def test_the_mark_to_type_is_the_grids_own(symbols, lost):
    text = "\n".join(spelt(ROWS, symbols))
    (problem,) = error_of(text.replace(symbols[lost], symbols[1])).problems
    mark = re.search(r"Mark one with (.),", problem.cure)[1]
    assert converted(text.replace(symbols[lost], mark)) == ROWS


def test_a_map_that_cannot_be_marked_asks_only_for_options():
    text = "type octile\nheight 7\nwidth 7\nmap\n" + BARE.replace("#", "@")
    assert [problem.cure[:12] for problem in error_of(text).problems] == [
        "Give --start",
        "Give --exit ",
    ]
    assert converted(text, ["--start", "1,1", "--exit", "5,5"]) == ROWS


def test_missing_marks_come_with_a_numbered_grid_and_the_gaps():
    write("#.#.#\n#...#\n###.#", "in.txt")
    shown = run("check in.txt").stdout
    assert "    01234\n  0 #.#.#\n  1 #...#\n  2 ###.#\n" in shown
    assert "gaps at 0,1, 0,3 and 2,3." in shown
    assert "  2 ###.#\n" in run("check in.txt --start 1,0 --exit 2,3").stdout


def test_a_maze_without_marks_opens_in_the_editor_as_it_is():
    text = f"My maze\n{BARE}\nbye\n"
    assert error_of(text).lacks_only_endpoints
    assert not error_of(text.replace(".", "$", 1)).lacks_only_endpoints
    assert Document(write(text)).draft.text() == f"// My maze\n{BARE}\n// bye\n"


@pytest.mark.parametrize(
    "text", [f"###\n{GRID}", f"{GRID}\nSteps: 12", f"rule: step\nseed: 4\n{GRID}"]
)
def test_making_a_line_a_comment(text):
    (problem,) = error_of(text).problems
    assert "// before" in problem.cure
    lines = text.split("\n")
    lines[problem.line - 1] = "//" + lines[problem.line - 1]
    assert converted("\n".join(lines)) == ROWS


def cured(text, meant, legend=None):
    """The rows, after following at each error the legend that names a role that was meant."""
    for _ in range(4):
        try:
            return level_of(text, legend=legend).rows()
        except LevelError as error:
            offers = legends_in(str(error))
            legend = next(offer for offer in offers if offer.split()[-1] in meant.split())
    raise AssertionError(legend)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (GRID.replace("S..", "S.G"), "open=G"),
        (GRID.replace("E", "X").replace("S", "E"), "start=E exit=X"),
        (GRID.replace("E", "G").replace("S", "E"), "start=E exit=G"),
        ("\n".join(spelt(ROWS, "*0xE", " ")), "wall=* start=x"),
        ("\n".join(spelt(ROWS, "#.12")), "start=1 exit=2"),
        ("\n".join(spelt(ROWS, "# S.")), "exit=."),
        ("\n".join(spelt(ROWS, ["-1", "0", "S", "E"], " ")), "wall=-1"),
        ("\n".join(spelt(ROWS, ["-1", "1", "2", "3"], ",")), "wall=-1 open=1"),
        ("\n".join(spelt(ROWS, ["0", "255.0", "2", "3"], ",")), "open=255 wall=0"),
        (
            str([[*map(int, r.split())] for r in spelt(ROWS, ["1", "0", "-2", "99"], " ")]),
            "start=-2 exit=99",
        ),
        ("\n".join(with_posts(ROWS)).replace(" S    ", " S####"), "open=#"),
    ],
)
def test_the_cures_offer_the_role_that_was_meant(text, meant):
    assert cured(text, meant) == ROWS


@pytest.mark.parametrize("head", ["", "title: x\n"])
@pytest.mark.parametrize(("legend", "other"), [("exit=E", "G"), ("exit=E", "3"), ("start=S", "A")])
def test_a_legend_for_one_mark_leaves_no_second_symbol_for_it(head, legend, other):
    error = error_of(head + GRID.replace("S..", f"S.{other}"), legend=legend)
    assert [(it.code, it.position) for it in error.problems] == [("mixed-symbols", (1, 3))]


def test_a_legend_of_digits_still_names_each_in_a_grid_of_characters():
    assert level_of("legend: wall=12\nS12\n..E").rows() == ["S##", "..E"]


def test_a_filled_cell_of_a_drawing_is_wall():
    assert level_of("+--+--+\n|S  E |\n+--+--+\n|##|##|\n+--+--+").rows()[3] == "#####"


def test_json_cells_that_disagree_are_refused_at_the_cell():
    cell = {"top": True, "right": True, "bottom": True, "left": True}
    cells = [[cell] * 3, [cell, cell | {"left": False}, cell], [cell] * 3]
    (problem,) = error_of(json.dumps(cells)).problems
    assert (problem.code, problem.position) == ("bad-cells", (3, 3))
