"""Printed pages, as a viewer shows them."""

import os
import re
import subprocess
import sys
from dataclasses import replace
from functools import reduce
from itertools import accumulate, pairwise
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageColor, ImageFilter
from support.commands import run
from support.mazes import THREE_DOORS, level_of, write

from mazegame import from_grid, generate, judge, load, replay, save
from mazegame.core.kinds import TERRAIN, Kind
from mazegame.core.level import DOOR_LETTERS, specials_of
from mazegame.export.board import Board, sign
from mazegame.export.files import encoded
from mazegame.export.paper import wrong_turning
from mazegame.export.picture import draw
from mazegame.export.png import _in_spans
from mazegame.export.shapes import Text
from mazegame.export.walk import solution_of

GATED = from_grid(
    ["#S#######", "#...#...#", "###.#.#.#", "#.....#.#", "#.#####.#", "#.#...#.#", "#.#.#.#.#",
     "#...#.#.#", "#######E#"]
)  # fmt: skip


def texts(pdf):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)]


def shown(pdf, number=0):
    return pypdfium2.PdfDocument(pdf)[number].render(scale=2).to_pil().convert("RGB")


def where(picture, colour):
    """The box around the pixels of exactly that colour."""
    difference = ImageChops.difference(picture, Image.new("RGB", picture.size, colour))
    return reduce(ImageChops.lighter, difference.split()).point([255] + [0] * 255).getbbox()


def maze_on(page, level, *, in_cells):
    """Each tile by its colour. The outer wall is the only long upright line, so it is the frame."""
    rows, cols = level.grid.rows, level.grid.cols
    dark = page.convert("L").point([255] * 128 + [0] * 128)
    upright = dark.filter(ImageFilter.BoxBlur((0, 40))).point([0] * 255 + [255])
    left, top, right, _ = upright.getbbox()
    top -= 40
    pitch = (right - left) / cols
    if in_cells:
        wall = (right - left) / 140
        pitch = (right - left - wall) / (cols - 1)
        left, top = left + (wall - pitch) / 2, top + (wall - pitch) / 2
    symbols = {ImageColor.getrgb(kind.colour): kind.symbol for kind in Kind}
    symbols[ImageColor.getrgb("#c9cdd6")] = "#"

    def symbol(row, col):
        if in_cells and row % 2 == col % 2 == 0:
            return "#"  # A post is drawn only as part of a wall.
        # Clear of a mark's letter.
        aside, up = ((0.42 if row % 2 and col % 2 else 0), 0) if in_cells else (-0.3, 0.3)
        at = left + (col + 0.5 + aside) * pitch, top + (row + 0.5 - up) * pitch
        return symbols.get(page.getpixel(tuple(map(round, at))), ".")

    return ["".join(symbol(row, col) for col in range(cols)) for row in range(rows)]


def test_a_page_shows_its_maze():
    level = generate(seed="class-1")
    page = shown(encoded(level, "pdf"))
    assert maze_on(page, level, in_cells=True) == level.rows()
    for kind in (Kind.START, Kind.EXIT):
        assert where(page.crop(where(page, kind.colour)), "#ffffff"), "its letter is missing"


def test_a_doors_page_shows_every_tile_and_explains_its_terrain():
    level = generate(doors=4, size=(15, 9), seed="demo")
    floor = [(row, col) for row in (1, 3) for col in range(15) if level.rows()[row][col] == "."]
    specials = level.specials
    for kind, at in zip(TERRAIN, floor[2::3], strict=False):
        specials = specials_of(kind, [at], specials)
    level = replace(level, specials=specials)
    pdf = encoded(level, "pdf")
    assert maze_on(shown(pdf), level, in_cells=False) == level.rows()
    assert all(kind.word.capitalize() in texts(pdf)[0] for kind in TERRAIN)


def test_a_worksheet_has_a_name_line_a_task_and_the_command_that_makes_it_again():
    run("generate --seed 'class 1' --size 15x15 -o a.pdf")
    name, task, command = texts("a.pdf")[0].splitlines()
    assert name == "Name"
    assert re.fullmatch(
        r"Find the way from S to E in at most \d+ steps from square to square.", task
    )
    again = level_of(run(command.removeprefix("mazegame")).stdout)
    assert maze_on(shown("a.pdf"), again, in_cells=True) == again.rows()


@pytest.mark.parametrize("size", [(27, 19), (10, 10), (20, 20), (31, 41)])
def test_a_maze_fills_its_page_and_uses_little_ink(size):
    page = shown(encoded(generate(size=size, seed=1), "pdf"))
    left, top, right, bottom = where(page, Kind.WALL.colour)
    assert (right - left) * (bottom - top) > 0.65 * page.width * page.height
    assert page.convert("L").histogram()[255] > 0.85 * page.width * page.height


def test_a_doors_page_tells_of_no_hidden_exit():
    text = " ".join(texts(encoded(level_of(THREE_DOORS), "pdf"))[0].split())
    assert "rule out doors until one is left" in text
    assert not re.search("exit|way out|real door|luck", text)


@pytest.mark.parametrize("terrain", [(), ("spare",), ("milestone",)])
def test_a_doors_key_numbers_all_that_happens_on_its_route(terrain):
    level = generate(doors=6, size=(19, 13), seed=2, terrain=terrain)
    text, proof = texts(encoded(level, "pdf", solution=True))[0], judge(level).proof
    stops = re.findall(r"(?m)^(\d+)\. After (\d+) steps?, (.*?)\r?$", text)
    numbers = [str(number) for number in range(1, len(stops) + 1)]
    assert [number for number, _, _ in stops] == numbers
    drawn = Board(level, solution_of(level, on_paper=True), on_paper=True).shapes()
    assert [shape.text for shape in drawn if isinstance(shape, Text)] == numbers
    legs = proof.split("C")[:-1]
    pressed = [int(steps) for _, steps, what in stops if what.startswith("press")]
    assert pressed == list(accumulate(map(len, legs)))
    letter = DOOR_LETTERS[level.doors.index(replay(level, proof).position)]
    assert stops[-1][1:] == (str(judge(level).par), f"door {letter} opens.")
    assert all(word in text for word in terrain)


def test_every_mark_has_a_sign_of_its_own():
    symbols = {*DOOR_LETTERS, Kind.START.symbol, Kind.EXIT.symbol, *(k.symbol for k in TERRAIN)}
    assert len({str(sign(symbol, (0, 0), 40, "#000000")) for symbol in symbols}) == len(symbols)


def moves_drawn(level):
    """The key's route as a reader would spell it, with a letter for each square."""
    board = Board(level, solution_of(level, on_paper=True))
    plain = list(Board(level, None).shapes())
    [route] = [shape for shape in board.shapes() if shape not in plain]

    def square(pixel, tiles):
        """Numbered from 1, with a gap in the outer wall as a square beyond the others."""
        tile = pixel // board.tile
        return tiles // 2 + 1 if tile == tiles - 1 else (tile + 1) // 2

    squares = [(square(x, level.grid.cols), square(y, level.grid.rows)) for x, y in route.paths[0]]
    letters = ""
    for (x0, y0), (x1, y1) in pairwise(squares):
        letters += "E" * int(x1 - x0) + "W" * int(x0 - x1) + "S" * int(y1 - y0) + "N" * int(y0 - y1)
    return letters


@pytest.mark.parametrize(
    "level", [GATED, generate(seed="class-1"), *(generate(seed=n, rooms=2) for n in range(4))]
)
def test_the_route_on_a_key_has_the_length_under_it_and_replay_accepts_it(level):
    save(level, "a.maze")
    moves = moves_drawn(level)
    assert f"Solution: {len(moves)} steps." in texts(encoded(level, "pdf", solution=True))[0]
    result = run(f"replay a.maze {moves}")
    assert (result.exit_code, f"exit in {len(moves)} steps" in result.stdout) == (0, True)
    assert run(f"replay a.maze {moves[:-1]}").exit_code == 1


@pytest.mark.parametrize("spare", range(4))
def test_the_limit_on_a_page_is_the_one_that_replay_holds_to(spare):
    level, moves = replace(GATED, steps=judge(GATED).par + 2 + spare), moves_drawn(GATED)
    save(level, "a.maze")
    limit = int(re.search(r"most\s+(\d+)\s+steps", texts(encoded(level, "pdf"))[0])[1])
    longer = f"SEW{moves[1:]}"
    assert (run(f"replay a.maze {longer}").exit_code == 0) == (len(longer) <= limit)


def test_a_booklet_goes_from_easy_to_hard_with_four_keys_to_a_page_at_the_back():
    run("generate --count 5 --seed class --solution -o all.pdf")
    pages = texts("all.pdf")
    assert [re.findall(r"(?:Key to m|M)aze \d", page) for page in pages] == [
        *([f"Maze {n}"] for n in range(1, 6)),
        [f"Key to maze {n}" for n in range(1, 5)],
        ["Key to maze 5"],
    ]
    assert [page.split()[-1] for page in pages] == list("1234567")
    levels = [generate(seed=seed) for seed in re.findall(r"class-\d", "".join(pages))]
    scores = list(map(wrong_turning, levels))
    assert len(set(scores)) == 5 and scores == sorted(scores)
    lengths = re.findall(r"Solution: (\d+) steps", "".join(pages))
    assert lengths == [str(judge(level).par // 2) for level in levels]
    assert not re.search("(?i)compass|press", "".join(pages))
    assert maze_on(shown("all.pdf", 4), levels[4], in_cells=True) == levels[4].rows()


def test_long_wrong_turns_count_for_more_than_stubs_or_a_long_route():
    corridor = ["S" + "." * 40 + "E"]
    stubs = ["S.....E", "#.#.#.#"]
    dead_ends = ["S...E", *["#.#.#"] * 5]
    assert [wrong_turning(from_grid(rows)) for rows in (corridor, stubs, dead_ends)] == [0, 3, 10]


def test_a_range_of_sizes_grows_evenly_through_the_booklet():
    run("generate --count 4 --size 9x9..21x27 --seed a -o all.pdf")
    assert re.findall(r"size (\S+) --seed (\S+)", "".join(texts("all.pdf"))) == [
        ("9x9", "a-1"), ("13x15", "a-2"), ("17x21", "a-3"), ("21x27", "a-4")
    ]  # fmt: skip


def test_a_folder_of_generated_levels_keeps_the_order_of_its_file_names():
    run("generate doors-normal-48213 -o pack"), run("generate --seed q --size 9x9 -o pack")
    run("convert pack -o all.pdf")
    first, second = texts("all.pdf")
    assert "doors-normal-48213.maze, from mazegame generate doors-normal-48213" in first
    assert "q.maze, from" in second


def test_the_library_keeps_a_generated_title_to_the_small_print_as_the_command_does():
    run("generate --seed 'class 1' -o a.maze"), run("convert a.maze -o command.pdf")
    made = generate(seed="class 1")
    for level in (made, load("a.maze"), replace(made, note="")):
        save(level, "library.pdf")
        *lines, small_print = texts("library.pdf")[0].splitlines()
        assert (lines, small_print) == (texts("command.pdf")[0].splitlines()[:-1], "Seed class 1")
    assert b"Seed class 1" in encoded(made, "svg")
    assert texts(encoded(replace(made, title="Seed Vault"), "pdf"))[0].startswith("Seed Vault")


@pytest.mark.parametrize("what", ["--seed ' x'", "--seed ''", "dark-easy-7"])
def test_a_generated_file_prints_without_its_title(what):
    run(f"generate {what} -o a.maze"), run("convert a.maze -o a.pdf")
    assert texts("a.pdf")[0].startswith("Name\r\nFind the way")


def test_a_folder_keeps_its_order_and_titles():
    write("// mazegame generate --seed 1\ntitle: Seed of doubt\nS....E", "pack/2.maze")
    write("note: Press Space.\nS.E", "pack/10.maze")
    assert run("convert pack -o all.pdf").exit_code == 0
    assert "Space" not in texts("all.pdf")[1]
    assert [page.split("Name")[0].strip() for page in texts("all.pdf")] == [
        "Maze 1: Seed of doubt",
        "Maze 2",
    ]


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("S.$E", "-o a.pdf", "b.maze:1:3"),
        ("S#E", "-o a.pdf --solution", "b.maze: the exit cannot be reached"),
        ("S.E", "-o a.png", "only become a PDF booklet"),
        ("S.E", "-o . --to pdf", "is a folder"),
        ("S.E", "-o pack/b.maze --to pdf", "is the input"),
    ],
)
def test_a_folder_that_cannot_be_bound_writes_nothing(text, options, words):
    write("S.E", "pack/a.maze"), write(text, "pack/b.maze")
    result = run(f"convert pack {options}")
    assert result.exit_code and words in result.stderr
    assert list(Path().iterdir()) == [Path("pack")]
    assert Path("pack/b.maze").read_text() == text


def test_each_script_and_emoji_is_shaped_by_itself():
    markup = _in_spans(Text(0, 0, "by श्री कृष्ण! 👨‍👩‍👧❤️ محمد, علي", 10, "#000000"))
    runs = [run.strip() for run in re.findall(">([^<]+)<", markup)]
    assert list(filter(None, runs)) == ["by", "श्री कृष्ण", "!", "👨‍👩‍👧❤️", "محمد, علي"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Fontconfig can be told to find no fonts")
def test_with_no_fonts_text_is_drawn_or_warned_of():
    write("<fontconfig><dir>none</dir></fontconfig>", "fonts.conf")
    write("title: Café\nS.E")

    def warnings(name):
        command = [sys.executable, "-m", "mazegame", "convert", "level.maze", "-o", name]
        env = {**os.environ, "FONTCONFIG_FILE": "fonts.conf"}
        return subprocess.run(command, env=env, capture_output=True, text=True).stderr

    assert (warnings("a.pdf"), "has é, so boxes" in warnings("a.png")) == ("", True)
    picture = Image.open("a.png").convert("RGB")
    title = picture.crop((0, 0, 80, draw(load("level.maze")).lines[0].baseline))
    start = picture.crop(where(picture, Kind.START.colour))
    assert where(title, Kind.WALL.colour) and where(start, "#ffffff")
