"""The pictures that we write."""

import re
from dataclasses import replace
from io import BytesIO
from xml.etree import ElementTree

import pypdfium2
import pytest
from PIL import Image, ImageChops, PngImagePlugin
from support.mazes import FIRST_LIGHT, THREE_DOORS, level_of, random_doors_level, random_level

from mazegame import from_grid, generate, judge, replay
from mazegame.export.board import Board
from mazegame.export.files import encoded
from mazegame.export.picture import draw
from mazegame.export.shapes import Group, Rectangle, Strokes, Text
from mazegame.export.walk import solution_of
from mazegame.formats.loading import parse
from mazegame.rules import RULES

LEVEL = level_of(FIRST_LIGHT)


def maze_of(level):
    return level.grid, level.start, level.exits


def saved_again(image, **options):
    image.save(file := BytesIO(), "PNG", compress_level=1, **options)
    return file.getvalue()


def test_an_untouched_png_gives_back_the_whole_level():
    for level in [LEVEL, level_of("S.E"), random_level(1), random_doors_level(1)]:
        png = encoded(level, "png")
        Image.open(BytesIO(png)).verify()
        assert parse(png) == level


def pixels_of(level, solution=False):
    return Image.open(BytesIO(encoded(level, "png", solution=solution)))


@pytest.mark.parametrize("seed", range(8))
def test_the_pixels_alone_give_back_a_maze_with_no_outer_wall(seed):
    level = replace(random_level(seed), title="A title" * (seed % 2))
    image = pixels_of(level, solution=seed > 3 and judge(level).winnable)
    assert maze_of(parse(saved_again(image))) == maze_of(level)


@pytest.mark.parametrize("size", [(11, 9), (1003, 5), (2201, 5)])
def test_the_pixels_alone_give_back_a_carved_maze(size):
    level = generate(size=size, seed=1, rooms=1, algorithm="prim")
    assert maze_of(parse(saved_again(pixels_of(level, solution=True)))) == maze_of(level)


def test_an_even_size_is_drawn_with_thin_walls_and_without_its_second_outer_wall():
    level = generate(size=(12, 10), seed=1)
    assert Board(level, None).in_cells and parse(encoded(level, "png")) == level
    assert parse(saved_again(pixels_of(level))).rows() == [row[:-1] for row in level.rows()[:-1]]


def test_the_lines_between_cells_leave_a_room_empty_even_in_a_jpeg():
    level = generate(size=(41, 31), seed=2, rooms=2)
    pixels_of(level).convert("RGB").save(file := BytesIO(), "JPEG")
    assert maze_of(parse(file.getvalue())) == maze_of(level)


@pytest.mark.parametrize(
    "text", [FIRST_LIGHT.replace("#.#.....#", "#E#....E#"), "#####\n#S..#\n#...#\n#..E#\n#####"]
)
def test_the_pixels_alone_give_back_many_exits_and_a_bare_room(text):
    level = level_of(text)
    assert maze_of(parse(saved_again(pixels_of(level)))) == maze_of(level)


@pytest.mark.parametrize(
    ("col", "paint", "row"), [(2, "black", "#S##.#E#"), (5, "white", "#S.#..E#")]
)
def test_an_edit_outranks_the_code_that_a_png_carries(col, paint, row):
    rest = ["#......#", "########"]
    level = from_grid(["########", "#S.#.#E#", *rest])
    image, tile = pixels_of(level), Board(level, None).tile
    [(left, top, _, _)] = [shape for shape in draw(level).shapes if isinstance(shape, Group)]
    image.load()
    kept = PngImagePlugin.PngInfo()
    kept.add_text("mazegame", image.text["mazegame"])
    image.paste(paint, (left + col * tile, top + tile, left + (col + 1) * tile, top + 2 * tile))
    edited = from_grid(["########", row, *rest])
    assert maze_of(parse(saved_again(image, pnginfo=kept))) == maze_of(edited)


@pytest.mark.parametrize("rule", RULES)
def test_a_solution_shows_the_route_and_every_press(rule):
    level = generate(rule=rule, seed=3)
    verdict = judge(level)
    game, board = replay(level, verdict.proof), Board(level, solution_of(level))
    plain = list(Board(level, None).shapes())
    route, *presses = (shape for shape in board.shapes() if shape not in plain)
    corners = [(int(y // board.tile), int(x // board.tile)) for x, y in route.paths[0]]
    assert (corners[0], corners[-1]) == (level.start, game.position)
    assert set(corners) <= set(game.path)
    assert [type(shape) for shape in presses] == [Rectangle, Strokes] * game.presses_used


@pytest.mark.parametrize(
    "title", ["</text><script>&amp;", ") Tj \\ (", "迷宮 Ω \x1b\x00\uffff\udcff"]
)
@pytest.mark.filterwarnings("ignore:No font")
def test_a_title_stays_text(title):
    level, shown = replace(LEVEL, title=title), re.sub("[\x1b\x00\uffff\udcff]", "\ufffd", title)
    svg = ElementTree.fromstring(encoded(level, "svg"))
    assert svg.findtext("{*}title") == shown == " ".join(
        text.text for text in svg.findall("{*}text[@font-weight='bold']")
    )  # fmt: skip
    assert encoded(level, "png").startswith(b"\x89PNG")
    escaped = re.sub(r"([\\()])", r"\\\1", shown).encode()
    written = escaped if shown.isascii() else shown.encode("utf-16-be").hex().encode()
    assert written in encoded(level, "pdf")


@pytest.mark.parametrize("title", ["W" * 5000, "迷" * 90, "i" * 200 + "W" * 30, "word " * 40, " "])
def test_a_long_title_is_wrapped_above_the_maze(title):
    _, *shapes = draw(replace(LEVEL, title=title)).shapes
    [board] = [shape for shape in shapes if isinstance(shape, Group)]
    lines = [shape for shape in shapes if isinstance(shape, Text) and shape.bold]
    assert len(lines) <= 4 and all(line.baseline < board.y for line in lines)
    assert all(line.text.count("W") + line.text.count("迷") <= 14 for line in lines)


@pytest.mark.parametrize("size", [(1, 2), (9, 61), (61, 9), (3, 1500)])
def test_a_page_has_margins_on_a4_and_on_letter(size):
    level = from_grid([[0] * size[1]] * size[0], start=(0, 0), exit=(size[0] - 1, size[1] - 1))
    page = pypdfium2.PdfDocument(encoded(level, "pdf"))[0]
    left, top, right, bottom = ImageChops.invert(page.render().to_pil().convert("L")).getbbox()
    width, height = page.get_size()
    assert sorted([width, height]) == pytest.approx([595.28, 841.89])
    assert (width > height) == (size[1] > size[0])
    margins = min(left, width - right), min(top, height - bottom)
    of_shorter_side, of_longer_side = margins if width < height else margins[::-1]
    assert of_shorter_side > 28 and of_longer_side > 45


def test_a_level_over_budget_says_so():
    assert b"over the limit" in encoded(level_of(THREE_DOORS, steps=29), "svg", solution=True)


def test_the_rules_under_the_narrowest_doors_level_are_not_cut_short():
    lines = draw(level_of("rule: doors\n?~S+=.?")).lines
    assert "…" not in "".join(line.text for line in lines)
