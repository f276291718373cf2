"""Other people's forms: each maze comes back the same, or is refused."""

import json
import random

import pytest
from support.forms import FORMS, carved, marked, put, sample, spelt, walls_of, with_posts
from support.mazes import level_of

from mazegame import LevelError
from mazegame.editor.opening import draft_from_text
from mazegame.formats.loading import parse_maze

ROWS = ["#######", "#S..#.#", "###.#.#", "#...#.#", "#.###.#", "#....E#", "#######"]
GRID, DIGITS = "\n".join(ROWS), spelt(ROWS, "1023")
SPACED, CSV = GRID.replace(".", " "), spelt(ROWS, "1023", ",")


def rows_or_none(text, **options):
    try:
        return level_of(text, **options).rows()
    except LevelError:
        return None


def each(template, lines=ROWS, first=0):
    return "\n".join(template.format(line, n=n) for n, line in enumerate(lines, first))


@pytest.mark.parametrize("form", FORMS)
def test_random_mazes_with_random_text_around(form):
    refused = 0
    for seed in range(25):
        rows, lines, text = sample(form, seed)
        assert rows_or_none("\n".join(lines)) == rows, lines
        found = rows_or_none(text)
        assert found in (rows, None), text
        refused += not found
    assert refused <= 1


@pytest.mark.parametrize(
    "form", ["dots", "digits", "spaced", "floats", "csv", "pandas", "posts", "hex"]
)
def test_an_outer_row_with_a_slip_is_never_passed_over(form):
    for seed in range(60):
        rng = random.Random(seed)
        rows, lines, _ = sample(form, seed)
        at = rng.choice([form == "pandas", len(rows) // 2 - 1 if form == "hex" else -1])
        line, col = lines[at], rng.randrange(len(lines[at]))
        slips = [line[:-2], line + line[-2:], f"{line[:col]}{rng.choice('$kQ~')}{line[col + 1 :]}"]
        lines[at] = rng.choice(slips)
        assert rows_or_none("\n".join(lines)) in (rows, None), lines


@pytest.mark.parametrize(
    "text",
    [
        f"1\n7 7\n{GRID}\n0 0",
        f"# Solver\n\nRun it:\n\n```text\n{GRID}\n```\n\n* fast\n* small",
        f"```{GRID}```",
        "some words here\n" * 5000 + GRID,
        f"{GRID}\nNote: there is one way out.\nEnjoy",
        f"> Note: there is one way out,\n> and only one.\n\n{GRID}",
        f'MAZE = """{GRID}"""\n\ndef solve(maze):\n    pass',
        f"Name: cellar\nHeight: 7\nLegend: # is a wall\n\n{GRID}",
        f"{'#' * 20}\n#     MY MAZE      #\n{'#' * 20}\n\n{SPACED}",
        f"#\n# for lab 2\n#\n{SPACED}\nEESSWWSSEEEE",
        f"{GRID}\nPath: [(1, 1), (1, 2), (1, 3), (2, 3), (3, 3), (3, 2), (3, 1)]",
        GRID.replace("#", "\x1b[44m#\x1b[0m"),
        "You wrote:\n" + each("> {}"),
        "  0123456\n" + each("{n} {}"),
        each("{n:6}\t{}", first=1),
        "grid:\n" + each('  - "{}"'),
        "DIRS = [(0, 1), (1, 0)]\nmaze = [\n" + each("  [{}],", CSV) + "\n]\nq = deque([(0, 0)])",
        "#include <stdio.h>\nchar *maze[] = {\n" + each('  "{}", // a row') + "\n};",
        "let maze = vec![\n" + each("  vec![{}],", CSV) + "\n];",
        "val maze = arrayOf(\n" + each("  intArrayOf({}),", CSV) + "\n)",
        "var maze = List.of(\n" + each("  List.of({}),", CSV).removesuffix(",") + ");",
        "grid:\n" + each("  - [{}]", CSV),
        "maze = [\n" + each('  ["{}"],') + "\n]",
        str([row + "\n" for row in ROWS]),
        json.dumps({"items": [{"name": "key", "value": n} for n in range(9)], "maze": ROWS}),
        f"#\n{SPACED}",
        f"{GRID}\n\nLegend:\n# = wall\n. = path",
        f"\x1b[2J\x1b[H{GRID}",
        "M = [" + "; ".join(map(" ".join, DIGITS)) + "];",
        "[" + each("[{}],", spelt(ROWS, [f"np.int64({n})" for n in "1023"], ", ")) + "]",
        "| | | | | | | |\n|-|-|-|-|-|-|-|\n" + each("| {} |", spelt(ROWS, "1023", " | ")),
        "+---" * 7 + "+\n" + each("| {} |\n" + "+---" * 7 + "+", spelt(ROWS, "# SE", " | ")),
        ",A,B,C,D,E,F,G\n" + each("{n},{}", CSV, 1),
        '"","V1","V2","V3","V4","V5","V6","V7"\n' + each('"{n}",{}', CSV, 1),
        "Plan,,,\n,,,,,,,,\n,,0.0,1,2,3,4,5,6\n" + each(",{n},{}", CSV),
        "\n".join([*CSV[:3], "", *CSV[3:]]),
        "Plan,,,,,,\n7,7,,,,,\n,,,,,,\n" + each("{}", CSV),
    ],
    ids=lambda text: repr(text[:24]),
)
def test_one_maze_as_it_turns_up(text):
    assert rows_or_none(text) == ROWS
    assert list(draft_from_text(text).rows) == ROWS
    assert rows_or_none(draft_from_text(text).text()) == ROWS


WIDE_TILES = [
    (["###", "   ", " S ", " E "], ""),
    (["███", " . ", "SSS", "EEE"], ""),
    (["####", "    ", " S  ", " E  "], ""),
    (["##", "  ", "S ", "E "], ""),
    ("# SE", " "),
    ("# SE", "  "),
    ("# SE", "   "),
    ("#.SE", " "),
]


@pytest.mark.parametrize(("symbols", "separator"), [*WIDE_TILES, ("1023", " "), ("1023", ",")])
def test_a_tile_may_take_several_columns_in_text_or_in_a_list_of_strings(symbols, separator):
    lines = spelt(ROWS, symbols, separator)
    assert rows_or_none("\n".join(lines)) == ROWS
    assert rows_or_none(json.dumps(lines)) == ROWS
    assert rows_or_none(json.dumps(lines, indent=2)) == ROWS


@pytest.mark.parametrize("symbols", [["##", "  ", "S ", "E "], [" # ", " . ", " S ", " E "]])
@pytest.mark.parametrize("gap", [False, True])
def test_a_tile_may_take_several_columns_in_a_frame(symbols, gap):
    rows = ["#######", "#S..#.#", "###.#.#", "#..##.#", "#.###.#", "##...E#", "#######"]
    inside = spelt([row[1:-1] for row in rows[1:-1]], symbols)
    top = bottom = "+" + "-" * len(inside[0]) + "+"
    if gap:
        top = top.replace("-", " ", len(symbols[0]))
        rows[0] = "#.#####"
    assert rows_or_none(f"{top}\n{each('|{}|', inside)}\n{bottom}") == rows


def test_a_grid_enlarged_both_ways_keeps_its_tiles():
    rows = ["".join(s * 3 for s in row) for row in ROWS for _ in range(3)]
    bare = "\n".join(rows).replace("S", ".").replace("E", ".")
    assert len(rows_or_none(bare, start=(3, 3), exit=(15, 15))[0]) == 21


@pytest.mark.parametrize("height", [11, 13, 25, 49])
def test_a_ruled_table_of_any_height_may_have_text_around_it(height):
    rows = [*ROWS[:2], *["#.#...#"] * (height - 4), *ROWS[-2:]]
    rule = "+---" * 7 + "+"
    table = each("| {} |\n" + rule, spelt(rows, "# SE", " | "))
    assert rows_or_none(f"Plan\n{rule}\n{table}\nbye") == rows


def test_a_drawing_in_a_list_of_strings():
    lines = ["+  +--+--+", "|     |  |", "+--+  +  +", "|        |", "+--+--+  +"]
    rows = ["#S#####", "#...#.#", "###.#.#", "#.....#", "#####E#"]
    assert rows_or_none(f"maze = {lines}") == rows


@pytest.mark.parametrize("wall", "■＃⬛")
def test_ideographic_spaces_are_floor(wall):
    assert rows_or_none("\n".join(spelt(ROWS, f"{wall}\u3000SE")), legend=f"wall={wall}") == ROWS


@pytest.mark.parametrize(
    ("text", "options", "rows"),
    [
        ("Plan;\n;\nS;W\n;W\nE;W", {}, ["S#", ".#", "E#"]),
        ('S,N,W,E,cell\n0,0,0,1.0,"(1, 1)"\n0,0,1,0,"(1, 2)"', {}, ["#####", "#E.S#", "#####"]),
        (" S\n+ +-+\n|   |\n+-+ +\n   E", {}, ["#S###", "#...#", "###E#"]),
        ("#--#--#\n|S  E |\n#==#==#", {}, ["#####", "#S.E#", "#####"]),
        ("█ ▀▀█\n▀▀▀ ▀", {}, ["#S###", "#...#", "###E#"]),
        ("open = 0 wall = 1\n2 1 0\n0 0 3", {}, ["S#.", "..E"]),
        ('["S      ", "    #  ", "#     E"]', {}, ["S......", "....#..", "#.....E"]),
        (
            "  0 1 2 3 4\n0 S . . . .\n1 . . . . #\n2 . . . . .\n3 . . . . E",
            {},
            ["S....", "....#", ".....", "....E"],
        ),
        ("S   E", {}, ["S...E"]),
        ("S . . E", {}, ["S..E"]),
        ("+----+\n|S # |\n|   E|\n+----+", {}, ["######", "#S.#.#", "#...E#", "######"]),
        ("┌─────┐\n│ S . │\n│ # E │\n└─────┘", {}, ["####", "#S.#", "##E#", "####"]),
        (" ___\n|S  |\n|_|E|", {}, ["#####", "#S..#", "#.#.#", "#.#E#", "###.#"]),
        ("0,1,2\n0,0,0\n3,1,1", {}, [".#S", "...", "E##"]),
        ("0,1,2\n2,0,0\n3,1,1", {}, ["S..", "E##"]),
        ("Level 1\n3 3\nS.#\n#..\n#.E", {}, ["S.#", "#..", "#.E"]),
        ("2 2\n0 0 1\n1 0 0", {"start": (0, 0), "exit": (1, 2)}, ["S.#", "#.E"]),
        ("#.#\n#.#\n#.#", {"start": (2, 1)}, ["#E#", "#.#", "#S#"]),
        ("rule: step\n########\n##S..E##\n########", {}, ["########", "##S..E##", "########"]),
        ("🧱🧱🧱🧱\n🧱S E 🧱\n🧱    🧱", {"legend": "wall=🧱"}, ["####", "#SE#", "#..#"]),
    ],
)
def test_particular_readings(text, options, rows):
    assert rows_or_none(text, **options) == rows


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        (f"{SPACED}\n\n{SPACED}", "two-mazes", 9),
        (f"Maze:\n{GRID}\nSolved:\n{GRID.replace('.', '*', 3)}", "two-mazes", 10),
        (f"a = {ROWS}\nb = {ROWS}", "two-mazes", 2),
        ("# #####\n#   # #\n### # #\n#     #\n##### #\nNext\n# ###\n#   #\n### #", "two-mazes", 7),
        ("BD3\nC56\n\n0,0\n2,1\n\nD53\nD56\n\n0,0\n0,1", "two-mazes", 7),
        ("\n".join(["1,1,1,", *CSV[1:]]), "uneven-row", 1),
        (GRID.replace("#######", "#START#", 1), "unknown-symbol", 1),
        ("#######\nstart #S  #E#\n### # #\n# # # #\n#     #\n#######", "unknown-symbol", 2),
        (GRID.replace("E#", "E#  <- exit"), "text-beside", 6),
        ("\n".join([*DIGITS[:-1], "11"]), "uneven-row", 7),
        (f"titel: Mine\n{GRID}", "unknown-key", 1),
        (f"rule: fork\ncolour: red\n{GRID}", "unknown-key", 2),
        ("01000\n01110\n00010\n01110\n00010", "swapped", None),
        ("0 = wall, 1 = path\n2 1 0\n0 1 3", "swapped", 1),
        ("7 7\n1 1\n2 1\n#.###\n#...#\n###.#", "no-start", None),
        ('{"grid": [[1, 0, 1], [1, 0, 1], [1, 0, 1]], "start": [1, 1]}', "no-start", None),
        ("Exit\n#.###\n#...#\n###.#\nStart", "no-start", None),
        ("[[1 1 ... 1 1]\n [1 0 ... 0 1]]", "bad-list", 1),
        ("2 -1 0\n0 -1 0\n0 0 3", "unknown-symbol", 1),
        ("┌─┬─┐\n│ │ │\n└───┘\n└───┘", "bad-drawing", 3),
        ("┌───┐\n└─┴─┘", "bad-drawing", 2),
        ('cell,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,0,0,0', "bad-cells", 3),
        ('cell,E,W,N,S\n"(1, 1)",0,0,0,0\n"(2, 2)",0,0,0,0', "bad-cells", 3),
        ('cell,E,W,N,S\n"(1, 1)",0,0,0,0\n"(1, 1)",0,0,0,0', "bad-cells", 3),
        ("BD3\nC56\n\n0,0\n3,1", "bad-cells", 5),
        ("BD3\nC56\n\n0,0\n1,2", "bad-cells", 5),
        ("\n".join(spelt(ROWS, "# SE", " ")).replace("S ", "S"), "uneven-row", 2),
        ("\n".join(spelt(ROWS, ["██", "  ", "S", "E "])), "uneven-row", 2),
        ("0,1,0\n0,0,0\n\n1,0,0\n1,1,1", "empty-line", 3),
        ("       #\n      #\n\n    ###\nS     E", "empty-line", 3),
        ("#  ## #\n# ##  ##\n##S  ##\n####E##\n\n#### # #", "empty-line", 5),
        ("\n".join(spelt(ROWS, ["\x1b[47m  \x1b[0m", "  ", "S ", "E "])), "other-form", None),
        (json.dumps([[{"top": True, "left": False}] * 3] * 3), "bad-list", 1),
        (json.dumps({"walls": [[n, n + 1] for n in range(9)]}), "bad-list", 1),
        ("   +--+--+\n->       |\n   +--+  +\n   |       ->\n   +--+--+", "text-beside", 2),
        ("0 0 0 1\n0 1 0 0\n0 0 1 0\n1 0 0 0", "no-start", None),
        ("S      \n    #  \n#     E", "bad-cell", 1),
        ("0 S # #  \n1   #   #\n2 # #   E", "mixed-symbols", 2),
        ("Dear Sam\nthere is no maze today", "empty", None),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_doubt_is_refused_by_name(text, code, line):
    with pytest.raises(LevelError) as caught:
        level_of(text)
    assert (caught.value.problems[0].code, caught.value.problems[0].line) == (code, line)


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b'<?xml version="1.0"?>\n<svg></svg>', "PNG"),
        (b"<maze><cell/></maze>", "plain text"),
        (b"\x93NUMPY\1\0v\0", "savetxt"),
        (b"PK\3\4\x14\0", "CSV"),
        (b"\x1f\x8b\x08\0", "Unpack"),
        (b"%PDF-1.7\n\xe2\xe3", "PNG"),
    ],
)
def test_a_form_that_is_not_read_says_what_to_save(data, advice):
    with pytest.raises(LevelError) as caught:
        parse_maze(data)
    (problem,) = caught.value.problems
    assert advice in problem.cure


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"rule: fork\n// mine\n{GRID}", None),
        (f"Maze 1\n{GRID}", "text grid, 7 rows of 7; passed over line 1 ('Maze 1'); {}"),
        (f"a\nb\n{GRID}\nbye", "text grid, 7 rows of 7; passed over lines 1-2 and 10; {}"),
        (
            each("{n},{}", CSV),
            "table, 7 rows of 7; passed over an index column; 1 is wall; {}",
        ),
        (
            "\n".join(CSV).replace("2,0", "2,"),
            "table, 7 rows of 7; empty cells are floor, as 0 is; 1 is wall; {}",
        ),
    ],
)
def test_it_says_how_it_was_read(text, line):
    reading = parse_maze(text.encode())
    assert reading.read_as == (line and line.format("start 1,1, exit 5,5"))


def test_tidying_leaves_the_header_as_written():
    title = 'I \u2764\ufe0f """'
    assert level_of(f"title: {title}\nnote: a```\nS\u200b.E").title == title


def test_a_slip_in_a_table_is_placed_past_its_index_column():
    with pytest.raises(LevelError) as caught:
        level_of(each("{n},{}", CSV).replace("1,1,2,0", "1,1,2,$"))
    (problem,) = caught.value.problems
    assert (problem.line, problem.column) == (2, 7)


@pytest.mark.parametrize("by_column", [False, True])
def test_json_cells_in_nested_lists_and_marks_that_are_bare_pairs(by_column):
    cells = [
        [{side: side in walls_of(ROWS, row, col) for side in "NESW"} for col in (1, 3, 5)]
        for row in (1, 3, 5)
    ]
    grid = [*zip(*cells, strict=True)] if by_column else cells
    assert rows_or_none(json.dumps({"grid": grid, "start": [0, 0], "end": [2, 2]})) == ROWS
    with pytest.raises(LevelError) as caught:  # It could be row 0, column 2, or the other way.
        level_of(json.dumps({"grid": grid, "start": [0, 0], "end": [0, 2]}))
    assert caught.value.lacks_only_endpoints


def test_an_open_maze_with_blank_floor_and_an_empty_row_loses_no_walls():
    for seed in range(400):
        rng = random.Random(seed)
        width, height = rng.randint(5, 9), rng.randint(5, 9)
        rows = ["".join(rng.choices("# ", k=width)).rstrip() for _ in range(height)]
        rows[height // 2] = "S E#"
        rows.insert(rng.randint(1, height - 1), "")
        text = "\n".join(rows)
        if got := rows_or_none(text):
            assert "".join(got).count("#") == text.count("#"), text


@pytest.mark.parametrize("floor", " .0")
@pytest.mark.parametrize("around", ["{}", "A title\n{}\nbye"])
def test_outer_rows_with_unknown_symbols_are_rows(floor, around):
    for seed in range(30):
        rng = random.Random(seed)
        inside = [row[1:-1] for row in carved(rng)[1:-1]]
        rows = put(inside, {(0, 0): "S", (len(inside) - 1, len(inside[0]) - 1): "E"})
        text = around.format("\n".join(spelt(rows, f"#{floor}IM")))
        with pytest.raises(LevelError, match="legend"):
            level_of(text, start=(1, 0), exit=(2, 0))
        assert rows_or_none(text, legend="start=I exit=M") == rows, text


@pytest.mark.parametrize("wall", [" - ", " -- ", " - - "])
def test_a_drawing_whose_walls_stand_apart_from_its_posts(wall):
    lines = [line.replace("-" * len(wall), wall) for line in with_posts(ROWS, len(wall))]
    assert rows_or_none("\n".join(lines)) == ROWS


@pytest.mark.parametrize("around", ["{}", "Maze\n{}\nbye"])
def test_a_grid_of_letters_is_one_maze_that_needs_a_legend(around):
    for seed in range(20):
        rng = random.Random(seed)
        rows = marked(rng, carved(rng))
        lines = [
            "".join("oc"[(r + c) % 2] if tile == "." else tile for c, tile in enumerate(row))
            for r, row in enumerate(spelt(rows, "w.sx"))
        ]
        text = around.format("\n".join(lines))
        with pytest.raises(LevelError, match="legend") as caught:
            level_of(text)
        assert "two-mazes" not in {problem.code for problem in caught.value.problems}
        assert rows_or_none(text, legend="wall=w open=co start=s exit=x") == rows


@pytest.mark.parametrize("symbols", ["IM", "@$", "59"])
def test_an_outer_row_that_lost_its_blanks_is_never_passed_over(symbols):
    for seed in range(60):
        inside = [row[1:-1] for row in carved(random.Random(seed))[1:-1]]
        rows = put(inside, {(0, 0): "S", (len(inside) - 1, len(inside[0]) - 1): "E"})
        if all(lines := [line.rstrip() for line in spelt(rows, "# " + symbols)]):
            file = parse_maze("\n".join(["A title", *lines, "bye"]).encode())
            assert len(file.symbols.rows) == len(rows), lines
            assert [problem.code for problem in file.problems] == ["unknown-symbol"] * 2


def test_a_lone_digit_is_a_tile_at_a_gap_and_a_count_at_a_corner():
    maze = "\n".join(put(spelt(ROWS, "#   "), {(0, 3): " ", (6, 3): " "}))
    assert rows_or_none(f"5\n{maze}")[0] == "###S###"
    with pytest.raises(LevelError, match="If this line is not a row of the maze, put //"):
        level_of(f"   5\n{maze}")
