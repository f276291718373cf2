import io
import random
import struct
import zlib
from contextlib import suppress

import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from mazegame import LevelError
from mazegame.formats.loading import parse
from mazegame.rules import generate
from mazegame.rules.generation.recipe import Recipe


def maze_with_gaps(seed, loops=0.05, most=41):
    rng = random.Random(seed)
    size = rng.randrange(9, most, 2), rng.randrange(9, min(most, 31), 2)
    recipe = Recipe(str(seed), "fork", *size, loops=loops)
    rows = [row.replace("S", ".").replace("E", ".") for row in generate(recipe).rows()]
    return ["#S" + rows[0][2:], *rows[1:-1], rows[-1][:-2] + "E#"]


def picture(rows, wall, corridor, margin=0):
    def edge(band):
        return margin + (band + 1) // 2 * wall + band // 2 * corridor

    image = Image.new("L", (edge(len(rows[0])) + margin, edge(len(rows)) + margin), 255)
    for row, line in enumerate(rows):
        for col, symbol in enumerate(line):
            if symbol == "#":
                image.paste(0, (edge(col), edge(row), edge(col + 1), edge(row + 1)))
    return image


def read(image, kind="PNG", **options):
    image.save(data := io.BytesIO(), kind)
    return parse(data.getvalue(), **options).rows()


@pytest.mark.parametrize(
    ("wall", "corridor"), [(1, 1), (2, 2), (3, 3), (1, 2), (1, 9), (2, 14), (9, 4)]
)
@pytest.mark.parametrize("margin", [0, 7])
def test_each_band_is_a_tile(wall, corridor, margin):
    for seed in range(5):
        rows = maze_with_gaps(seed)
        assert read(picture(rows, wall, corridor, margin)) == rows


@pytest.mark.parametrize("corridor", [1, 2, 3, 5])
def test_hairline_walls_with_many_loops_and_a_stray_pixel_in_the_margin(corridor):
    for seed in range(30):
        rows = maze_with_gaps(seed, loops=0.3, most=20)
        image = picture(rows, 1, corridor, 5)
        image.putpixel((seed % 5, seed % 11), 0)
        assert read(image) == rows, seed


def test_smoothing_changes_nothing():
    for seed in range(40):
        rng, rows = random.Random(seed), maze_with_gaps(seed)
        image = picture(rows, rng.randint(3, 8), rng.randint(6, 14), rng.choice([0, 5]))
        size = [round(side * rng.uniform(0.7, 2.2)) for side in image.size]
        image = image.resize(size, rng.choice(list(Image.Resampling)))
        image = image.filter(ImageFilter.GaussianBlur(rng.choice([0, 0.5, 0.9])))
        assert read(image, rng.choice(["PNG", "JPEG"])) == rows, seed


def test_stray_pixels_change_nothing_even_in_the_margin():
    for seed in range(40):
        rng, rows = random.Random(seed), maze_with_gaps(seed)
        image = picture(rows, rng.randint(2, 6), rng.randint(5, 10), 6)
        for at in [(1, 1), (5, 12), *(tuple(map(rng.randrange, image.size)) for _ in range(3))]:
            image.putpixel(at, 255 - image.getpixel(at))
        assert read(image) == rows, seed


@pytest.mark.parametrize("kind", ["GIF", "BMP", "PPM", "TIFF", "WEBP"])
def test_other_image_formats(kind):
    rows = maze_with_gaps(0)
    assert read(picture(rows, 4, 8), kind) == rows


def test_transparent_is_open_and_sixteen_bits_are_scaled():
    rows = maze_with_gaps(0)
    image = picture(rows, 3, 6, 4)
    clear = Image.new("RGBA", image.size)
    clear.putalpha(ImageOps.invert(image))
    deep = image.convert("I").point(lambda grey: grey * 200 + 3000).convert("I;16")
    assert read(clear) == read(deep) == rows


def test_a_scaled_map_with_rooms_keeps_its_size():
    rows = ["#S#######", "#.......#", "#.......#", "#..#....#", "#.......#", "#######E#"]
    assert read(picture(rows, 6, 6)) == rows


@pytest.mark.parametrize("scale", [2, 3, 8])
def test_a_scaled_cave_keeps_every_tile(scale):
    for seed in range(40):
        rng = random.Random(seed)
        inner = ["#" + "".join(rng.choices("..#", k=13)) + "#" for _ in range(rng.randint(8, 11))]
        rows = ["#S" + "#" * 13, *inner, "#" * 13 + "E#"]
        assert read(picture(rows, scale, scale)) == rows, seed


def test_a_round_maze_is_refused_unless_read_by_pixels():
    image = Image.new("L", (121, 121), 255)
    for inset in range(0, 60, 12):
        ImageDraw.Draw(image).arc((inset, inset, 120 - inset, 120 - inset), 20, 340, 0, 3)
    with pytest.raises(LevelError, match="Round"):
        read(image)
    assert len(read(image, pixels=True, start=(60, 60), exit=(0, 0))) == 121


@pytest.mark.parametrize("side", [9_000, 100_000])
def test_a_header_that_claims_too_much_is_refused_unread(side):
    Image.new("1", (1, 1)).save(data := io.BytesIO(), "PNG")
    png = bytearray(data.getvalue())
    png[16:24] = struct.pack(">II", side, side)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    with pytest.raises(LevelError, match="limit"):
        parse(bytes(png))


def test_a_damaged_image_is_a_level_error():
    picture(maze_with_gaps(0), 3, 6).save(data := io.BytesIO(), "PNG")
    with pytest.raises(LevelError, match="cannot be read"):
        parse(data.getvalue()[:100])


def test_hairline_walls_are_read_rightly_or_refused():
    right = 0
    for seed in range(60):
        rng, rows = random.Random(seed), maze_with_gaps(seed)
        image, scale = picture(rows, 1, rng.randint(3, 12), 4), rng.uniform(1.3, 2.4)
        image = image.resize([round(side * scale) for side in image.size], Image.Resampling.BICUBIC)
        with suppress(LevelError):
            assert read(image) == rows, seed
            right += 1
    assert right > 52
