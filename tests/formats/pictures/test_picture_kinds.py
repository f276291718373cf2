"""Pictures as other programs draw them: each is read right, or refused for its real cause."""

import io
import random
from collections import Counter

import pytest
from PIL import Image, ImageDraw, ImageOps
from support.pictures import (
    Drawing,
    carved,
    cave,
    marked,
    on_page,
    random_picture,
    read,
    read_or_refuse,
    route,
    saved,
)

from mazegame import LevelError
from mazegame.formats.loading import parse_maze

SHAPES = [(1, 1), (6, 6), (2, 14)]


def maze(seed, *, gaps=True):
    rng = random.Random(seed)
    return marked(carved(rng, 25, loops=0), rng, gaps=gaps)


def with_axes(image):
    """As a plot shows it: on white, with a frame, ticks, labels and a colour bar."""
    page = ImageOps.expand(image, 50, "white")
    pen, right, bottom = ImageDraw.Draw(page), 49 + image.width, 49 + image.height
    pen.rectangle((50, 50, right, bottom), outline="black")
    pen.rectangle((right + 20, 50, right + 30, bottom), "teal", "black")
    for x in range(56, right, 60):
        pen.line((x, bottom, x, bottom + 4), "black")
        pen.text((x - 6, bottom + 8), str(x), "black")
    return page


@pytest.mark.parametrize("seed", [11129, 11302, 11517, 12319, 12438, 12467])
def test_text_frames_noise_and_bleeding_colour_cause_no_misreading(seed):
    rows, data, _ = random_picture(seed)
    got = read_or_refuse(data)
    assert got == rows or isinstance(got, str)


def test_random_pictures_come_back_the_same_or_are_refused():
    outcomes = Counter()
    for seed in range(70):
        rows, data, made = random_picture(seed)
        got = read_or_refuse(data)
        assert got == rows or isinstance(got, str), (seed, made)
        outcomes[got == rows] += 1
    assert outcomes[True] > 65


@pytest.mark.parametrize(
    ("colours", "order"),
    [
        (("lime", "blue"), "SE"),
        (("red", "lime"), "ES"),
        (("red", "blue"), "ES"),
        (("blue", "orange"), "SE"),
    ],
)
@pytest.mark.parametrize("shape", SHAPES)
def test_green_starts_or_red_ends_or_marks_go_in_reading_order(colours, order, shape):
    rows = ["#######", "#S#...#", "#.#.#.#", "#...#.#", "###.#.#", "#...#E#", "#######"]
    drawing = Drawing(rows, *shape)
    drawing.marks(colours)
    assert read(drawing.image) == [row.translate(str.maketrans("SE", order)) for row in rows]


def test_the_reading_says_what_it_took_and_passed_over():
    drawing = Drawing(maze(0, gaps=False), 2, 14)
    drawing.marks(("lime", "red"), inset=2)
    reading = parse_maze(saved(on_page(drawing.image, random.Random(0))))
    assert "passed over" in (said := reading.read_as)
    assert "green is the start; red is the exit" in said


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("margin", [0, 9])
@pytest.mark.parametrize("gaps", [True, False])
def test_swapped_pictures_name_a_cure_that_works(shape, margin, gaps):
    rows = maze(margin, gaps=gaps)
    for ink, ground, cure in (("white", "black", "Give"), ("black", "white", "Leave out")):
        drawing = Drawing(rows, *shape, ink, ground)
        if not gaps:
            drawing.marks(("lime", "red"))
        image = ImageOps.expand(drawing.image, margin, ground)
        with pytest.raises(LevelError, match=f"{cure} --invert"):
            read(image, invert=ink == "black")
        assert read(image, invert=ink == "white") == rows


def test_a_plot_is_read_within_its_axes_whatever_its_colour_map():
    rows = maze(3)
    assert read(with_axes(Drawing(rows, 12, 12).image)) == rows
    viridis = with_axes(Drawing(rows, 12, 12, "#fde725", "#440154").image)
    assert read_or_refuse(viridis) == "swapped"
    assert read(viridis, invert=True) == rows


def test_a_map_with_no_outer_wall_keeps_its_open_edges():
    rows = ["S.......", "..#..#..", ".##.#.#.", "...#..#.", ".#...#..", ".......E"]
    for scale in (1, 12):
        drawing = Drawing(rows, scale, scale)
        drawing.marks(("lime", "red"))
        assert read(drawing.image) == rows
    assert read(with_axes(drawing.image)) == rows


@pytest.mark.parametrize("how", [Image.Resampling.NEAREST, Image.Resampling.BICUBIC])
def test_enlarging_by_less_than_two_is_refused_and_the_cure_works(how):
    for seed, scale in enumerate((1.1, 1.25, 1.4, 1.6, 1.75, 1.9)):
        rng = random.Random(seed)
        rows = marked(cave(rng) if seed % 2 else carved(rng), rng, gaps=True)
        image = Drawing(rows, 1, 1).image
        small, large = ([round(side * by) for side in image.size] for by in (scale, scale + 3))
        assert read_or_refuse(image.resize(small, how)) == "tiles-too-small", seed
        assert read(image.resize(large, how)) == rows, seed
        between = image.resize([round(side * (scale + 2)) for side in image.size], how)
        assert read_or_refuse(between) in ((rows, "tiles-too-small") if how else (rows,)), seed


def test_a_map_of_wide_rooms_names_pixels_as_its_cure():
    image = ImageOps.expand(Image.new("L", (40, 30), 255), 1)
    ImageDraw.Draw(image).ellipse((9, 6, 30, 22), 0)
    ends = {"start": (1, 1), "exit": (30, 40)}
    with pytest.raises(LevelError, match="--pixels"):
        read(image, **ends)
    assert len(read(image, pixels=True, **ends)) == 32


def test_what_is_not_one_square_maze_is_refused_with_no_cure_that_would_misread_it():
    drawing = Drawing(maze(1), 2, 14)
    image = drawing.image.copy()
    pair = Image.new("RGB", (2 * image.width + 37, image.height), "white")
    for left in (0, image.width + 37):
        pair.paste(image, (left, 0))
    assert read_or_refuse(pair) == "two-mazes"
    photo = Image.frombytes("RGB", (20, 20), random.Random(0).randbytes(1200)).resize((200, 200))
    for other in (image.rotate(5, expand=True, fillcolor="white"), photo):
        with pytest.raises(LevelError, match="no evenly spaced rows") as refusal:
            read(other)
        assert "--" not in str(refusal.value)


def test_a_patch_that_covers_walls_is_refused():
    drawing = Drawing(maze(2), 2, 14)
    drawing.pen.rectangle((4, 4, 12, 12), "lime")
    drawing.pen.ellipse((22, 22, 60, 60), "red")
    assert read_or_refuse(drawing.image) in ("large-mark", "no-lattice")


def test_any_depth_palette_or_transparency():
    rows = maze(4)
    grey = Drawing(rows, 3, 9).image.convert("L")
    for top in (1, 4095):
        assert (
            read(grey.convert("I").point(lambda v, top=top: v / 255 * top).convert("I;16")) == rows
        )
    assert read(saved(grey.convert("F").point(lambda v: v / 255), "TIFF")) == rows
    assert read(saved(grey.convert("CMYK"), "JPEG")) == rows
    assert read(saved(grey.convert("P"), transparency=255)) == rows
    white_on_nothing = Image.new("LA", grey.size, (255, 0))
    white_on_nothing.putalpha(ImageOps.invert(grey))
    assert read(white_on_nothing, invert=True) == rows


def test_exif_turns_a_picture_and_bad_exif_does_no_harm():
    rows = maze(5)
    image, exif = Drawing(rows, 4, 8).image, Image.Exif()
    exif[0x0112] = 3
    assert read(saved(image.rotate(180), "JPEG", exif=exif)) == rows
    for kind in ("JPEG", "PNG", "WEBP"):
        assert read(saved(image, kind, exif=b"Exif\0\0nonsense")) == rows


def test_thin_light_walls_are_not_the_lettering_of_a_bar():
    image = ImageOps.invert(Image.open(io.BytesIO(random_picture(1185)[1])).convert("L"))
    assert isinstance(read_or_refuse(saved(image)), str)


def squares(rows, side):
    colours = {"#": (0, 0, 0), ".": (255, 255, 255), "S": (0, 128, 0), "E": (255, 0, 0)}
    data = bytes(value for symbol in "".join(rows) for value in colours[symbol])
    image = Image.frombytes("RGB", (len(rows[0]), len(rows)), data)
    return ImageOps.scale(image, side, Image.Resampling.NEAREST)


@pytest.mark.parametrize("colour", ["black", "#2d2d30", "#005aa0"])
@pytest.mark.parametrize("side", [8, 15, 30])
@pytest.mark.parametrize("below", [False, True])
def test_a_dark_bar_is_no_wall(colour, side, below):
    for gaps in (False, True):
        image = squares(rows := maze(side, gaps=gaps), side)
        window = ImageOps.expand(image, (0, 0, 0, 30) if below else (0, 30, 0, 0), colour)
        ImageDraw.Draw(window).text((8, 8 + below * image.height), "pygame window", "white")
        assert read(saved(window)) == rows


@pytest.mark.parametrize(
    "rows",
    [
        ["#######", "#######", "#######", "#S..#.#", "###.#.#", "#....E#", "#######"],
        ["S#...#..", ".#......", ".#...#..", "....#...", "..#.#..E"],
    ],
)
def test_solid_rows_are_no_bar_and_a_solid_block_is_no_frame(rows):
    assert read(saved(squares(rows, 20))) == rows


@pytest.mark.parametrize("middle", [("###.#.#", "#...#.#"), ("#.#.#.#", "#.#.#.#")])
def test_a_small_closed_maze_lacks_marks_and_is_not_swapped(middle):
    rows = ["#######", "#...#.#", *middle, "#.###.#", "#.....#", "#######"]
    with pytest.raises(LevelError) as caught:
        read(saved(squares(rows, 10)))
    assert caught.value.lacks_only_endpoints


def test_an_open_map_on_a_page_does_not_lose_its_blank_edge():
    rows = ["S...#", "#....", "..#.#", ".###.", ".....", "#..#.", "....E"]
    image = squares(rows, 20)
    assert read(saved(image)) == rows
    with pytest.raises(LevelError, match="Crop a map with no outer wall"):
        read(saved(ImageOps.expand(image, 5, "white")))


@pytest.mark.parametrize("seed", range(3))
def test_axes_that_fall_on_the_lattice_of_thin_walls_are_no_outer_wall(seed):
    rows = maze(seed)
    image = ImageOps.expand(Drawing(rows, 1, 15).image, (15, 7), "white")
    assert read(ImageOps.expand(ImageOps.expand(image, 1, "black"), 20, "white")) == rows


@pytest.mark.parametrize("seed", [192, 222, 239])
def test_a_corridor_along_one_side_is_no_margin(seed):
    rng = random.Random(seed)
    rows = marked(carved(rng, 19), rng, gaps=True)
    assert read(Drawing(rows, 2, 10).image) == rows


@pytest.mark.parametrize("grey", ["#555555", "#777777"])
def test_a_route_of_grey_tiles_is_floor(grey):
    rows = maze(1, gaps=False)
    drawing = Drawing(rows, 12, 12)
    for at in route(rows):
        drawing.pen.rectangle(drawing.box(*at), grey)
    drawing.marks(("green", "red"))
    assert read(drawing.image) == rows


def test_grey_walls_in_a_black_border_are_walls():
    rows = maze(1, gaps=False)
    drawing = Drawing(rows, 12, 12, "#555555")
    drawing.pen.rectangle((0, 0, *(n - 1 for n in drawing.image.size)), outline="black", width=12)
    drawing.marks(("lime", "red"))
    assert read(drawing.image) == rows


@pytest.mark.parametrize("grey", ["grey", "lightgrey"])
def test_black_grid_lines_do_not_outweigh_grey_walls(grey):
    rows = maze(1, gaps=False)
    drawing = Drawing(rows, 16, 16, grey)
    drawing.marks(("green", "red"))
    drawing.grid_lines("black")
    assert read(drawing.image) == rows


def test_a_small_map_of_pixels_with_no_outer_wall_names_pixels_as_its_cure():
    rng = random.Random(3)
    # Corridors of one pixel between walls of two.
    wide = Drawing(marked(carved(rng, 19, loops=0), rng, gaps=False), 2, 1).image
    image = wide.crop((2, 2, wide.width - 2, wide.height - 2))
    ends = {"start": (0, 0), "exit": (image.height - 1, image.width - 1)}
    with pytest.raises(LevelError, match="--pixels"):
        read(image, **ends)
    assert len(read(image, pixels=True, **ends)) == image.height


def test_a_page_does_not_pass_for_a_finer_lattice():
    rows, data, _ = random_picture(1895)
    assert read(data) == rows


def test_a_plot_with_few_walls_does_not_look_swapped():
    rows = ["S...#", ".....", "...#.", "....#", "....E"]
    drawing = Drawing(rows, 60, 60)
    drawing.marks(("lime", "red"), 22)
    assert read(with_axes(drawing.image)) == rows


def test_an_animation_is_read_unless_its_walls_change():
    rows = maze(1)
    first, solved, carving = (Drawing(rows, 8, 8) for _ in range(3))
    solved.solution("magenta", 2)
    carving.pen.rectangle((0, 32, *carving.image.size), "black")

    def animation(*drawings):
        first, *rest = (drawing.image for drawing in drawings)
        return saved(first, "GIF", save_all=True, append_images=rest)

    assert read(animation(first, solved)) == rows
    with pytest.raises(LevelError, match="first and last frames"):
        read(animation(carving, first))


def test_a_tiff_with_a_second_page_is_refused_but_one_with_a_preview_is_read():
    rows = maze(1)
    first, second = Drawing(rows, 8, 8).image, Drawing(maze(2), 8, 8).image
    with pytest.raises(LevelError, match="more than one page"):
        read(saved(first, "TIFF", save_all=True, append_images=[second, first]))
    preview = first.reduce(4)
    preview.encoderinfo = {"tiffinfo": {254: 1}}
    assert read(saved(first, "TIFF", save_all=True, append_images=[preview])) == rows


def test_a_bend_in_a_wall_is_no_maze_on_a_page():
    rows = [
        "#########",
        "#.#.....#",
        "#.###.#.#",
        "#...#.#S#",
        "#.#.#.#.#",
        "#....E#.#",
        "###.#.#.#",
        "#...#.#.#",
        "#########",
    ]
    drawing = Drawing(rows, 10, 10)
    drawing.pen.rectangle((0, 0, 89, 89), outline="darkred", width=10)
    drawing.marks(("lime", "red"))
    for margin in (0, 5, 12):
        assert isinstance(read_or_refuse(ImageOps.expand(drawing.image, margin, "white")), str)


def test_a_blurred_mark_has_the_hue_of_its_middle():
    rows, data, _ = random_picture(5788)
    assert read(data) == rows


@pytest.mark.parametrize("shape", [(1, 15), (2, 9), (3, 14)])
@pytest.mark.parametrize("seed", range(2))
def test_a_page_of_the_walls_colour_adds_no_tiles_beyond_the_gaps(shape, seed):
    rows = maze(seed)
    plain = Drawing(rows, *shape, "navy").image
    assert read(ImageOps.expand(plain, 37, "navy")) == read(plain)


@pytest.mark.parametrize("seed", [6, 10, 41, 63, 117])
def test_fine_walls_on_a_page_of_their_colour_never_read_as_a_bare_room(seed):
    rows = maze(seed, gaps=False)
    drawing = Drawing(rows, 1, 8, "#666666", "#dddddd")
    drawing.marks(("lime", "red"))
    got = read_or_refuse(on_page(drawing.image, random.Random(seed), "#666666", "#dddddd"))
    assert got == rows or isinstance(got, str)
