"""Printed pages, as a viewer shows them."""

import os
import re
import subprocess
import sys
from dataclasses import replace
from functools import reduce
from itertools import pairwise
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageColor
from support.commands import run
from support.mazes import FIRST_LIGHT, THREE_DOORS, level_of, write

from mazegame import from_grid, generate, judge, load, save
from mazegame.core.kinds import TERRAIN, Kind
from mazegame.core.level import DOOR_LETTERS, specials_of
from mazegame.export.board import Board
from mazegame.export.files import encoded
from mazegame.export.lettering import _in_spans
from mazegame.export.page import draw
from mazegame.export.shapes import Text
from mazegame.export.signs import sign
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
    """Each tile by its colour. Text has the walls' colour too, so the floor tells the place."""
    rows, cols = level.grid.rows, level.grid.cols
    left, top, right, _ = where(page, Kind.OPEN.colour)
    beyond = 2 / 3 if in_cells else 0  # How much more than the inner tiles the floor covers.
    pitch = (right - left) / (cols - 2 + beyond)
    first = beyond / 2 - 0.5 - (0 if in_cells else 0.3)
    symbols = {ImageColor.getrgb(kind.colour): kind.symbol for kind in Kind}

    def symbol(row, col):
        aside = 0.42 if in_cells and row % 2 and col % 2 else 0  # Clear of a mark's letter.
        at = left + (col + first + aside) * pitch, top + (row + first) * pitch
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
    assert all(kind.about in texts(pdf)[0] for kind in TERRAIN)


@pytest.mark.parametrize("level", [level_of(FIRST_LIGHT), level_of(THREE_DOORS)])
def test_a_page_has_every_line_of_text(level):
    lines = draw(level, solution_of(level, for_pencil=True), for_pencil=True).lines
    assert texts(encoded(level, "pdf", solution=True))[0].splitlines() == [x.text for x in lines]


def test_every_mark_has_a_sign_of_its_own():
    symbols = {*DOOR_LETTERS, Kind.START.symbol, Kind.EXIT.symbol, *(k.symbol for k in TERRAIN)}
    assert len({str(sign(symbol, (0, 0), 40, "#000000")) for symbol in symbols}) == len(symbols)


def moves_drawn(level):
    """The key's route as a reader would spell it, with a letter for each square."""
    board = Board(level, solution_of(level, for_pencil=True))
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
    assert f"Solution: {len(moves)} moves." in texts(encoded(level, "pdf", solution=True))[0]
    result = run(f"replay a.maze {moves}")
    assert (result.exit_code, f"printed page: {len(moves)} moves" in result.stdout) == (0, True)
    assert run(f"replay a.maze {moves[:-1]}").exit_code == 1


@pytest.mark.parametrize("spare", range(4))
def test_the_limit_on_a_page_is_the_one_that_replay_holds_to(spare):
    level, moves = replace(GATED, steps=judge(GATED).par + 2 + spare), moves_drawn(GATED)
    save(level, "a.maze")
    limit = int(re.search(r"most\s+(\d+)\s+moves", texts(encoded(level, "pdf"))[0])[1])
    longer = f"SEW{moves[1:]}"
    assert (run(f"replay a.maze {longer}").exit_code == 0) == (len(longer) <= limit)


def test_a_booklet_goes_from_easy_to_hard_with_its_keys_at_the_back():
    result = run("generate --count 4 --seed class --solution -o all.pdf")
    pages, seeds = texts("all.pdf"), re.findall(r"class-\d", result.stderr)
    headings = [f"{word} {n}" for word in ("Maze", "Key to maze") for n in range(1, 5)]
    assert [page.splitlines()[0] for page in pages] == headings
    assert [page.split()[-1] for page in pages] == [str(number) for number in range(1, 9)]
    lengths = [int(re.search(r"(\d+) moves", page)[1]) for page in pages[4:]]
    assert lengths == sorted(lengths) == [judge(generate(seed=seed)).par // 2 for seed in seeds]
    assert not re.search("(?i)seed|class|fork|rule|compass|press", "".join(pages))
    last = generate(seed=seeds[-1])
    assert maze_on(shown("all.pdf", 3), last, in_cells=True) == last.rows()
    run("generate --count 4 --seed class -o pack")
    run("convert pack --solution -o again.pdf")
    assert texts("again.pdf") == pages


def test_a_booklet_is_in_the_order_of_the_numbers_on_its_keys():
    run("generate doors-normal-48213 -o pack"), run("generate --seed class-1 -o pack")
    run("convert pack --solution -o all.pdf")
    lengths = re.findall(r"Solution: (\d+ \w+)", "".join(texts("all.pdf")))
    assert lengths == ["35 moves", "54 steps"]


def test_the_library_leaves_a_generated_title_off_a_page_as_the_command_does():
    run("generate --seed 'class 1' -o a.maze"), run("convert a.maze -o command.pdf")
    made = generate(seed="class 1")
    for level in (made, load("a.maze"), replace(made, note="")):
        save(level, "library.pdf")
        assert texts("library.pdf") == texts("command.pdf")
    assert "Seed" not in texts("command.pdf")[0] and b"Seed class 1" in encoded(made, "svg")
    assert texts(encoded(replace(made, title="Seed Vault"), "pdf"))[0].startswith("Seed Vault")


@pytest.mark.parametrize("what", ["--seed ' x'", "--seed ''", "dark-easy-7"])
def test_a_generated_file_prints_without_its_title(what):
    run(f"generate {what} -o a.maze"), run("convert a.maze -o a.pdf")
    assert texts("a.pdf")[0].startswith("Find the way")


def test_a_folder_keeps_its_order_and_titles():
    write("// mazegame generate --seed 1\ntitle: Seed of doubt\nS....E", "pack/2.maze")
    write("note: Press Space.\nS.E", "pack/10.maze")
    assert run("convert pack -o all.pdf").exit_code == 0
    assert "Space" not in texts("all.pdf")[1]
    assert [page.splitlines()[0] for page in texts("all.pdf")] == [
        "Maze 1: Seed of doubt",
        "Maze 2",
    ]


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("S.$E", "-o a.pdf", "b.maze:1:3"),
        ("S#E", "-o a.pdf --solution", "b.maze: there is no way out"),
        ("S.E", "-o a.png", "makes a booklet"),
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
