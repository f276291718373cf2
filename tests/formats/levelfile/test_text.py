import io
import json

import pytest
from support.mazes import FIRST_LIGHT, level_of

from mazegame import LevelError, judge, load
from mazegame.formats import source
from mazegame.formats.loading import parse

HEAD, GRID = FIRST_LIGHT.split("\n\n")
ROWS = GRID.split()


def problems(text, **options):
    with pytest.raises(LevelError) as caught:
        parse(text if isinstance(text, bytes) else text.encode(), **options)
    return caught.value.problems


@pytest.mark.parametrize(
    "data",
    [
        FIRST_LIGHT.replace("\n", "\r\n").encode(),
        FIRST_LIGHT.replace("\n", "\r").encode(),
        FIRST_LIGHT.replace("\n", "\r\r\n").encode(),
        FIRST_LIGHT.replace("\n", "  \n").encode(),
        FIRST_LIGHT.replace("\n", "\t\n").encode(),
        FIRST_LIGHT.replace("\n", "\n\t").encode(),
        FIRST_LIGHT.replace("\n\n", "\n").rstrip().encode(),
        FIRST_LIGHT.replace(".", " ").encode(),
        FIRST_LIGHT.replace(".", "\xa0").replace("#", "█").encode(),
        FIRST_LIGHT.replace("rule: fork", " RULE :Fork ").replace("S", "s").encode(),
        FIRST_LIGHT.replace("\n", "\n// a comment: #?\n").encode(),
        f"\n\n{FIRST_LIGHT}\n \n".encode(),
        FIRST_LIGHT.encode("utf-8-sig"),
        FIRST_LIGHT.encode("utf-16"),
        b"\xfe\xff" + FIRST_LIGHT.encode("utf-16-be"),
    ],
)
def test_a_file_as_people_save_it_is_the_same_level(data):
    assert parse(data) == level_of(FIRST_LIGHT)


def table(separator, symbols="#.SE", end=""):
    meaning = dict(zip("#.SE", symbols, strict=True))
    return "\n".join(separator.join(meaning[tile] for tile in row) + end for row in ROWS)


@pytest.mark.parametrize(
    "text",
    [
        *(table("", symbols) for symbols in ("W AB", "1023", "% P.", "X.M*", "O-SD", "x.ag")),
        *(table(separator, "1023") for separator in (",", ", ", ";", "\t", " ", "   ")),
        table(" "),
        table(" ", "# SE"),
        table(",", ["#", "", "S", "E"]),
        table("\t", ["#", "", "S", "E"]),
        table(";", "1023", end=";"),
        table(",", ['"1"', '"0"', '"S"', '"F"']),
        table(",", ["1.0", "0.0", "2.0", "3.0"]),
        table(";", ["1,0", "0,0", "2,0", "3,0"]),
        table(" ", [f"{n}.000000000000000000e+00" for n in (1, 0, 2, 3)]),
        "sep=;\n" + table(";", "1023"),
        ",,,\n" + table(",", "1023") + "\n,,,,,,,,",
        json.dumps(ROWS),
        json.dumps([row.replace("#", "█") for row in ROWS]),
        json.dumps([[int(n) for n in row] for row in table("", "1023").split()], indent=2),
        "maze = [  # mine\n" + "".join(f"  {list(row)},  # a row\n" for row in ROWS) + "]",
        "[[" + table(" ", "1023").replace("\n", "]\n [") + "]]",
    ],
)
def test_every_form_of_one_maze(text):
    assert level_of(text).rows() == ROWS


@pytest.mark.parametrize(
    ("text", "options", "rows"),
    [
        ("S  #\n#\n#  E", {}, ["S..#", "#...", "#..E"]),
        ("S   \n    \n   E", {}, ["S...", "....", "...E"]),
        ('["  S ", "  E "]', {}, ["..S.", "..E."]),
        ("S;W\n;W\nE;W", {}, ["S#", ".#", "E#"]),
        ("\t\t\nS\tW\tE\n\t\t\n", {}, ["...", "S#E", "..."]),
        ("S,W,E\n,,", {}, ["S#E", "..."]),
        ("S\tW\tE\n\t\t\n\tW\t", {}, ["S#E", "...", ".#."]),
        ("#..##\n#...#\n###.#", {}, ["#S.##", "#...#", "###E#"]),
        ("..###\n.....\n#####", {}, ["S.###", "....E", "#####"]),
        ("#.#\n#.#\n#.#", {"exit": (0, 1)}, ["#E#", "#.#", "#S#"]),
        ("legend: open=,\nS,#\n,,E", {}, ["S.#", "..E"]),
        ("XAOB", {"legend": "open=O"}, ["#S.E"]),
        ("legend: wall=#X\nS#X\n..E", {}, ["S##", "..E"]),
        ("legend: wall=space, open=o\nSo o\nooEo", {}, ["S.#.", "..E."]),
        ("legend: open=: wall=Z\nSZ:E", {}, ["S#.E"]),
        ("101\n111", {"legend": "wall=0", "start": (0, 0), "exit": (0, 2)}, ["S#E", "..."]),
        ("S.S.E", {"start": (0, 1), "exit": (0, 2)}, [".SE.."]),
        (
            "+  +--+\n|     |\n+--+  +",
            {},
            ["#S###", "#...#", "###E#"],
        ),
        (
            "o---o---o\n| S | G |\no   o   o\n|       |\no---o---o",
            {},
            ["#####", "#S#E#", "#.#.#", "#...#", "#####"],
        ),
        (
            "type octile\nheight 2\nwidth 3\nmap\nS@T\n.GW",
            {"start": (0, 0), "exit": (1, 1)},
            ["S##", ".E#"],
        ),
    ],
)
def test_particular_readings(text, options, rows):
    assert level_of(text, **options).rows() == rows


@pytest.mark.parametrize(
    ("text", "code", "line", "column"),
    [
        ("", "empty", None, None),
        ("title: x\n", "empty", None, None),
        ("S..\n...", "no-exit", None, None),
        ("E..", "no-start", None, None),
        ("#.#\n#E#\n#.#", "no-start", None, None),
        ("S.#\n..S\n#.E", "extra-start", 2, 3),
        ("compass: 3\n\n  S.#\n  .$.\n  #.E", "unknown-symbol", 4, 4),
        ("S.#\n.,.\n#.E", "unknown-symbol", 2, 2),
        ("#S.#\n#X.E", "mixed-symbols", 2, 2),
        ("#S.E\n#..G", "mixed-symbols", 2, 4),
        ("%%%%%\n%P..%", "mixed-symbols", 2, 3),
        ("#####\n#S..#\n#..#\n#..E#", "uneven-row", 3, 5),
        ("#S.#\n #..#\n#.E#", "uneven-row", 2, 5),
        ("S#E\n.#.\n\n...", "empty-line", 3, 1),
        ("compas: 3\nS.E", "unknown-key", 1, 1),
        ("compass = 3\nS.E", "missing-colon", 1, 1),
        ("steps: 1\nSteps: 2\nS.E", "repeated-key", 2, 1),
        ("compass: -1\nS.E", "bad-value", 1, 10),
        ("steps: " + "9" * 5000 + "\nS.E", "bad-value", 1, 8),
        ("legend: wall=# open=#\nS.E", "bad-value", 1, 9),
        ("legend: wall=/\n///\nS.E", "bad-value", 1, 9),
        ("type octile\nheight 1\nwidth 3\nmap\nA.E", "unknown-symbol", 5, 1),
        ("S.E\nsteps: 3", "misplaced-key", 2, 1),
        ("rule: doors\nS.E", "wrong-rule", 1, 7),
        ("rule: fork\n?S?", "wrong-rule", 1, 7),
        ("S.?", "door-count", 1, 3),
        ("S" + "?" * 11, "door-count", 1, 12),
        ("?.S.?.E", "exit-with-doors", 1, 7),
        ("?.S.?#?", "sealed-door", 1, 7),
        ("?S?" + "." * 5000, "too-large", None, None),
        ("2, 0, 0\n0, 11, 3", "unknown-symbol", 2, 4),
        ("2, 0, 0\n0, 01, 3", "bad-cell", 2, 4),
        ("2,0,0\n0,3\n0,0,0", "uneven-row", 2, 4),
        ("[[2, 0],\n [7, 3]]", "unknown-symbol", 2, 3),
        ('["S.",\n "$E"]', "unknown-symbol", 2, 3),
        ("[[2, 0], [0, 3]", "bad-list", 1, 16),
        ("[[2,, 3]]", "bad-list", 1, 5),
        ("[" * 100_000, "bad-list", 1, 3),
        ('[{"row": [2, 3]}, {"row": [0, 0]}]', "bad-list", 1, 10),
        ("+--+--+\n|S  E |\n+---+-+", "bad-drawing", 3, 5),
        ("+--+--+\n|SS  E|\n+--+--+", "bad-cell", 2, 2),
        ("type octile\nheight 99999\nwidth 99999\nmap\n..", "too-large", None, None),
        ("type octile\nheight 2\nwidth 3\nmap\n.@.", "bad-map", 2, 1),
        ("S E" + " #" * 5000 + "#\n#" * 5000, "too-large", None, None),
        (b"title: Caf\xe9\nS.E", "encoding", 1, 11),
        (b"\x7fELF\0\0\0", "binary", None, None),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_problem_has_its_place_and_a_cure(text, code, line, column):
    first = problems(text)[0]
    assert (first.code, first.line, first.column) == (code, line, column)
    assert first.cure


def test_a_start_that_is_given_on_a_door_is_refused():
    with pytest.raises(LevelError, match="The start is on a door"):
        level_of("?.S.?", start=(0, 0))


def test_an_option_of_zero_overrides_the_file():
    assert level_of(FIRST_LIGHT, compass=0).compass == 0


def test_all_may_be_written_in_capitals():
    assert level_of("light: All\nS.E").light is None


def test_every_problem_is_reported_at_once():
    codes = [problem.code for problem in problems("compas: 3\nsteps: x\nS$S\n..E\n..")]
    assert codes == ["unknown-key", "bad-value", "unknown-symbol", "extra-start", "uneven-row"]


def test_an_unknown_symbol_is_one_problem_with_its_count():
    (found,) = problems("SE" + "." * 5000 + "$" * 3000)
    assert (found.column, found.message) == (5003, "Unknown symbol '$', on 3,000 tiles.")


def test_extra_starts_are_counted_but_not_all_listed():
    found = problems("E" + "S" * 1001)
    assert (len(found), found[-1].message) == (41, "The file has 960 more problems.")


def test_the_legend_that_an_error_suggests_cures_it():
    assert "open=O" in problems("XXXX\nAOOB")[0].cure
    assert judge(level_of("XXXX\nAOOB", legend="open=O")).par == 3


@pytest.mark.parametrize(
    ("form", "row", "bad_row"),
    [
        ("{}", "0,0\n", "0,xx\n"),
        ("{}", "0;0;\n", "0;xx;\n"),
        ("{}", "0.0 0.0\n", "0.0 0.5\n"),
        ("[{}]", "[0, 0],\n", "[0, 11],\n"),
        ("[{}]", "[0 0]\n", "[0 11]\n"),
        ("[{}]", '"..", ', "5, "),
    ],
)
def test_a_tall_maze_is_measured_before_its_rows_are_read(form, row, bad_row, monkeypatch):
    monkeypatch.setattr("mazegame.formats.problems.MAX_TILES", 100)
    assert level_of(form.format(row * 50), start=(0, 0), exit=(0, 1)).grid.rows == 50
    assert [found.code for found in problems(form.format(row + bad_row + row * 60))] == [
        "too-large"
    ]


def test_an_endless_stream_is_cut_off(monkeypatch):
    class Endless(io.RawIOBase):
        def read(self, size=-1):
            assert size > 0
            return b"." * size

    monkeypatch.setattr(source, "MAX_BYTES", 2**21)
    with pytest.raises(LevelError, match="limit of 2 MiB"):
        load(Endless())


@pytest.mark.parametrize("path", ["missing.maze", ".", "nul\0", "x" * 5000])
def test_an_unreadable_path_is_a_level_error(path):
    with pytest.raises(LevelError, match=f"{path[:3]}.* cannot be read"):
        load(path)
