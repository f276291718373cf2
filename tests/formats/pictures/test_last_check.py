"""What a reading does not explain is refused at its place, with a cure that works."""

import random
import re

import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps
from support.pictures import Drawing, carved, cave, marked, read, read_or_refuse, route, saved

from mazegame import LevelError
from mazegame.formats.loading import read_maze

PIXELS, TILES, THIN, THICK = (1, 1), (14, 14), (2, 18), (8, 14)
GREEN_AND_RED = "lime", "red"


def drawn(seed, shape, *, gaps=False, grid=None):
    rng = random.Random(seed)
    drawing = Drawing(marked(grid or carved(rng, 23, loops=0), rng, gaps=gaps), *shape)
    if not gaps:
        drawing.marks(GREEN_AND_RED)
    return drawing


def tiles(drawing, symbol):
    """The inner tiles that hold it."""
    rows = enumerate(drawing.rows[1:-1], 1)
    return [(r, c) for r, row in rows for c, held in enumerate(row[1:-1], 1) if held == symbol]


def ends(drawing):
    [start], [end] = (
        [(r, row.index(s)) for r, row in enumerate(drawing.rows) if s in row] for s in "SE"
    )
    return {"start": start, "exit": end}


def free_cell(drawing):
    """As far as can be from both ends."""
    cells = [(row, col) for row, col in tiles(drawing, ".") if row % 2 and col % 2]
    marks = ends(drawing).values()
    return max(cells, key=lambda at: min(abs(at[0] - r) + abs(at[1] - c) for r, c in marks))


def refusal(image, **options):
    with pytest.raises(LevelError) as caught:
        read(image, **options)
    [problem] = caught.value.problems
    assert problem.code == "unexplained"
    return problem


def pixel_in(problem):
    return tuple(map(int, re.search(r"x=(\d+), y=(\d+)", problem.message).groups()))


def chequer(drawing, at, squares):
    flag = Image.frombytes("L", (3, 3), b"\0\xff" * 4 + b"\0").crop((0, 0, squares, squares))
    size = drawing.corridor, drawing.corridor
    drawing.image.paste(flag.resize(size, Image.Resampling.NEAREST), drawing.box(*at)[:2])


@pytest.mark.parametrize("colour", ["#999999", "#d0d0d0", "darkred", "red", "#2040e0"])
@pytest.mark.parametrize("shape", [PIXELS, TILES, THIN, THICK])
def test_a_wall_in_a_second_colour_is_refused_at_its_tile_and_pixel(shape, colour):
    for seed in range(4):
        drawing = drawn(seed, shape, gaps=seed % 2)
        if seed > 1 and shape != PIXELS:
            drawing.solution("magenta", 3)
        at = random.Random(seed).choice([at for at in tiles(drawing, "#") if sum(at) % 2])
        drawing.pen.rectangle(drawing.box(*at), colour)
        image = ImageOps.expand(drawing.image, 9, "white")
        for options in ({}, ends(drawing)):
            problem = refusal(image, **options)
            assert problem.position == at, seed
            assert image.getpixel(pixel_in(problem)) == Image.new("RGB", (1, 1), colour).getpixel(
                (0, 0)
            )


@pytest.mark.parametrize("colour", ["#999999", "darkred", "blue"])
@pytest.mark.parametrize("rows", [[0], [4], range(0, 99, 4)])
def test_long_walls_in_a_second_colour_are_no_route(colour, rows):
    for seed in range(4):
        drawing = drawn(seed, TILES)
        for row, col in tiles(drawing, "#"):
            if row in rows or col == 2:
                drawing.pen.rectangle(drawing.box(row, col), colour)
        assert read_or_refuse(drawing.image) in (drawing.rows, "unexplained", "large-mark"), seed


def test_an_outer_wall_in_a_second_colour_is_no_route_on_an_open_map():
    rows = [
        "#########",
        "#..#...##",
        "#E.#.#..#",
        "#.##..S.#",
        "##...##.#",
        "#.#.#..##",
        "#########",
    ]
    drawing = Drawing(rows, *TILES)
    drawing.marks(GREEN_AND_RED)
    drawing.pen.rectangle((0, 0, *(n - 1 for n in drawing.image.size)), outline="#20a0ff", width=14)
    assert refusal(ImageOps.expand(drawing.image, 28, "white")).position == (2, 2)


@pytest.mark.parametrize("shape", [TILES, THIN])
@pytest.mark.parametrize("figure", ["flag of 2", "flag of 3", "black", "gold", "grey"])
def test_a_figure_is_refused_until_it_is_named_as_the_exit(shape, figure):
    for seed in range(3):
        drawing = drawn(
            seed, shape, grid=cave(random.Random(2)) if (seed, shape) == (2, TILES) else None
        )
        row, col = at = free_cell(drawing)
        if figure.startswith("flag"):
            chequer(drawing, at, int(figure[-1]))
        else:
            drawing.pen.ellipse(drawing.box(*at), figure)
        problem = refusal(drawing.image)
        assert (problem.position, f"give {row},{col} as" in problem.cure) == (at, True), seed
        cured = [line.replace("E", ".") for line in drawing.rows]
        cured[row] = f"{cured[row][:col]}E{cured[row][col + 1 :]}"
        assert read(drawing.image, exit=at) == cured


@pytest.mark.parametrize("shape", [(1, 15), (2, 22), (3, 16)])
def test_a_dark_route_is_refused_and_never_halves_the_cells(shape):
    for seed in range(8):
        drawing = drawn(seed, shape, gaps=True)
        drawing.solution("black", shape[0])
        assert refusal(drawing.image).position in route(drawing.rows), seed
        assert read(drawing.image, **ends(drawing)) == drawing.rows


def test_a_dark_line_across_a_thin_maze_is_refused():
    for seed in range(6):
        drawing = drawn(seed, THIN, gaps=True)
        y = drawing.edge(3) + 8
        drawing.pen.line((2, y, drawing.image.width - 3, y + 40 * (seed % 2)), "black", 2)
        assert read_or_refuse(drawing.image) in ("unexplained", "no-lattice"), seed


def dotted_route(drawing):
    for at in route(drawing.rows)[2:-1:2]:
        left, top, right, bottom = drawing.box(*at)
        drawing.pen.ellipse((left + 4, top + 4, right - 4, bottom - 4), "magenta")


def searched_tiles(drawing):
    way = route(drawing.rows)
    for at in tiles(drawing, "."):
        if at in way or any(abs(at[0] - row) + abs(at[1] - col) == 1 for row, col in way):
            drawing.pen.rectangle(drawing.box(*at), "#dceb71" if at in way else "lightblue")


def graph_paper(drawing):
    for row, col in tiles(drawing, "."):
        if (row + col) % 2:
            drawing.pen.rectangle(drawing.box(row, col), "#cccccc")


def round_corners(drawing):
    walls = Drawing(drawing.rows, *TILES).image.convert("L").filter(ImageFilter.GaussianBlur(2.5))
    drawing.image.paste(walls.point(lambda grey: 255 if grey > 127 else 0))
    drawing.marks(GREEN_AND_RED)


def plotted_grid(drawing):
    for x in range(7, drawing.image.width, 28):
        drawing.pen.line((x, 0, x, drawing.image.height), "#b0b0b0")
        drawing.pen.line((0, x, drawing.image.width, x), "#b0b0b0")


@pytest.mark.parametrize(
    ("shape", "decorate"),
    [
        (THIN, dotted_route),
        (THIN, graph_paper),
        (TILES, searched_tiles),
        (TILES, round_corners),
        (TILES, plotted_grid),
    ],
)
def test_routes_grid_lines_and_styles_are_explained(shape, decorate):
    for seed in range(3):
        decorate(drawing := drawn(seed, shape))
        assert read(drawing.image) == drawing.rows, seed


def test_letters_need_only_their_places():
    drawing = drawn(1, THIN)
    drawing.marks(("white", "white"))
    for letter in "SE":
        [(left, top, _, _)] = drawing.boxes(letter)
        drawing.pen.text((left + 4, top), letter, "black", ImageFont.load_default(15))
    assert read_or_refuse(drawing.image) == "no-start"
    assert read(drawing.image, **ends(drawing)) == drawing.rows


def test_two_exits_side_by_side_are_not_taken_for_one():
    drawing = Drawing(["#######", "#S#...#", "#.#.#.#", "#...EE#", "#######"], *TILES)
    drawing.pen.rectangle(drawing.box(1, 1), "lime")
    for box in drawing.boxes("E"):
        drawing.pen.rectangle(box, "red")
    assert read_or_refuse(drawing.image) == "large-mark"


def test_all_that_was_assumed_is_said(tmp_path):
    drawing = drawn(0, THIN)
    drawing.solution("magenta", 3)
    chequer(drawing, at := free_cell(drawing), 3)
    (path := tmp_path / "maze.png").write_bytes(saved(drawing.image))
    start, other = route(drawing.rows)[:2]
    reading = read_maze(path, start=start, exit=other)
    said = reading.read_as
    assert "walls 2 and corridors 18 pixels wide; passed over a drawn route" in said
    assert "passed over what is drawn at {},{}; passed over the red patch".format(*at) in said
    assert "red is the exit" not in said


def test_two_red_patches_are_said_to_be_two_exits(tmp_path):
    drawing = drawn(0, TILES)
    drawing.pen.rectangle(drawing.box(*free_cell(drawing)), "red")
    (path := tmp_path / "maze.png").write_bytes(saved(drawing.image))
    reading = read_maze(path)
    level = reading.valid_level()
    assert set(level.exits) == {ends(drawing)["exit"], free_cell(drawing)}
    assert "2 red patches are exits" in reading.read_as


@pytest.mark.parametrize("is_smooth", [False, True])
@pytest.mark.parametrize("size", [3, 4, 5, 6])
def test_a_black_dot_on_small_tiles_never_becomes_a_wall(size, is_smooth):
    zoom = 8 if is_smooth else 1
    for seed in range(3):
        drawing = drawn(seed, (size * zoom, size * zoom), gaps=seed % 2)
        drawing.pen.ellipse(drawing.box(*(at := free_cell(drawing))), "black")
        image = drawing.image.reduce(zoom)
        if (size, is_smooth) == (3, False):
            assert read_or_refuse(image) == "no-lattice"
        else:
            assert refusal(image).position == at


@pytest.mark.parametrize(("size", "inset"), [(1, 0), (2, 0), (2, 2), (3.75, 2), (4.6, 0), (7.3, 0)])
def test_a_black_dot_that_only_pales_a_tile_is_refused(size, inset):
    for seed in range(3):
        drawing = drawn(seed, (24, 24), gaps=True)
        small = [round(side * size / 24) for side in drawing.image.size]
        assert read(drawing.image.resize(small, Image.Resampling.BOX)) == drawing.rows
        left, top, right, bottom = drawing.box(*(at := free_cell(drawing)))
        drawing.pen.ellipse((left + inset, top + inset, right - inset, bottom - inset), "black")
        assert refusal(drawing.image.resize(small, Image.Resampling.BOX)).position == at


@pytest.mark.parametrize("how", ["BOX", "BILINEAR", "BICUBIC", "LANCZOS"])
def test_a_black_dot_is_refused_whatever_size_the_picture_is_smoothed_to(how):
    for seed, size in enumerate((1, 2.25, 2.75, 3.3, 3.8, 4.5, 5.2, 5.7, 8.4)):
        drawing = drawn(seed, (24, 24), gaps=True)
        drawing.pen.ellipse(drawing.box(*free_cell(drawing)), "black")
        small = [round(side * size / 24) for side in drawing.image.size]
        found = read_or_refuse(drawing.image.resize(small, Image.Resampling[how]))
        assert found in ("unexplained", "tiles-too-small", "no-lattice"), size


@pytest.mark.parametrize("size", [2, 3])
def test_tiny_tiles_are_read_if_exact_and_refused_if_smoothed(size):
    for seed in range(3):
        drawing = drawn(seed, PIXELS)
        larger = [side * size for side in drawing.image.size]
        assert read(drawing.image.resize(larger, Image.Resampling.NEAREST)) == drawing.rows
        smoothed = drawing.image.resize(larger, Image.Resampling.BICUBIC)
        assert read_or_refuse(smoothed) == "tiles-too-small"


@pytest.mark.parametrize("shape", [(1, 15), (3, 8)])
def test_a_slightly_tilted_maze_is_never_misread(shape):
    for seed in range(12):
        drawing = drawn(seed, shape)
        page = ImageOps.expand(drawing.image, 10, "white").rotate(
            0.4 + seed / 20, fillcolor="white"
        )
        assert read_or_refuse(page) in (drawing.rows, "no-lattice", "unexplained"), seed


@pytest.mark.parametrize("shape", [TILES, THIN])
def test_a_blank_status_bar_is_cut_off_with_the_title_bar(shape):
    for seed in range(3):
        drawing = drawn(seed, shape)
        window = ImageOps.expand(drawing.image, (0, 28, 0, 28), "black")
        ImageDraw.Draw(window).text((8, 3), "maze.png", "white", ImageFont.load_default(12))
        assert read(window) == drawing.rows, seed


def test_hairlines_that_a_resize_deleted_are_not_read_as_openings():
    for seed in range(12):
        drawing = drawn(seed, (1, 14))
        page = ImageOps.expand(drawing.image, 20, "white")
        y = 20 + drawing.edge(4)
        page.paste(page.crop((0, y + 1, *page.size)), (0, y))
        assert read_or_refuse(page) == "tiles-too-small", seed


def test_a_frame_is_not_the_outer_wall_of_a_maze_that_has_a_corridor_all_round():
    inside = ["#.#.#.#.#####.#", "#.#.#...#...#.#", "#.#.###.#.#.#.#", "#.#...#...#.#.#"]
    rows = ["#" * 15, "#E............#", *inside, "#.#####.#####.#", "#....S......#.#", "#" * 15]
    drawing = Drawing(rows, 1, 13)
    drawing.marks(GREEN_AND_RED)
    assert read(ImageOps.expand(ImageOps.expand(drawing.image, 27, "white"), 1, "black")) == rows
