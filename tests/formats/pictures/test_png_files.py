"""PNGs that Pillow alone would refuse or get wrong, and our own once they are saved again."""

import io
import random
import struct
import zlib

import pytest
from PIL import Image, ImageColor
from support.pictures import Drawing, carved, marked, read, read_or_refuse, saved

from mazegame.core.kinds import Kind
from mazegame.export.files import encoded
from mazegame.formats.loading import parse

ROWS = marked(carved(random.Random(1), 15), random.Random(1), gaps=True)
TERRAIN = """rule: doors
compass: 3

#########
#?..~.+?#
#.##.##.#
#=..S~.?#
#########
"""


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def png(depth, colour_type, wall, floor, *extra):
    """A pixel a tile, from the samples of a wall and of the floor."""

    def line(row):
        samples = (sample for symbol in row for sample in (wall if symbol == "#" else floor))
        bits = "".join(f"{sample:0{depth}b}" for sample in samples)
        size = -(-len(bits) // 8)
        return b"\0" + int(bits.ljust(8 * size, "0"), 2).to_bytes(size)

    header = struct.pack(">IIBBBBB", len(ROWS[0]), len(ROWS), depth, colour_type, 0, 0, 0)
    pixels = chunk(b"IDAT", zlib.compress(b"".join(map(line, ROWS))))
    return b"".join(
        [b"\x89PNG\r\n\x1a\n", chunk(b"IHDR", header), *extra, pixels, chunk(b"IEND", b"")]
    )


@pytest.mark.parametrize(
    ("name", "heading"),
    [(b"iCCP", b"sRGB\0\0"), (b"zTXt", b"Raw\0\0"), (b"iTXt", b"XMP\0\1\0\0\0")],
)
def test_a_large_profile_or_text_is_passed_over(name, heading):
    large = chunk(name, heading + zlib.compress(b"a" * 3_000_000))
    assert read(png(8, 0, [0], [255], large)) == ROWS


@pytest.mark.parametrize(
    ("depth", "wall", "clear"),
    [
        (2, [0], [1]),
        (4, [3], [1]),
        (16, [0], [1]),
        (16, [9000], [0]),
        (16, [0], [65535]),
        (16, [0, 0, 0], [0x1234, 0x2000, 0x0100]),
        (16, [0, 0, 0], [0, 0, 1]),
        (16, [0x2000, 0x2000, 0x4000], [0, 0, 0]),
    ],
)
def test_a_colour_named_as_transparent_is_floor_at_any_depth(depth, wall, clear):
    named = chunk(b"tRNS", struct.pack(f">{len(clear)}H", *clear))
    assert read(png(depth, 0 if len(wall) == 1 else 2, wall, clear, named)) == ROWS


@pytest.mark.parametrize(("colour_type", "black"), [(4, [0]), (6, [0, 0, 0])])
def test_sixteen_bits_of_alpha(colour_type, black):
    assert read(png(16, colour_type, [*black, 65535], [*black, 0])) == ROWS


def pixels_of(level, solution=False):
    return Image.open(io.BytesIO(encoded(level, "png", solution=solution))).convert("RGB")


@pytest.mark.parametrize("solution", [False, True])
def test_our_doors_and_terrain_read_back_whole_or_not_at_all(solution):
    level = parse(TERRAIN.encode())
    image = pixels_of(level, solution)
    assert read(image) == level.rows()
    smaller = image.resize((image.width * 3 // 4, image.height * 3 // 4))
    for data in (saved(image, "JPEG"), saved(smaller)):
        assert isinstance(read_or_refuse(data), str)
        assert isinstance(read_or_refuse(data, start=(3, 4), exit=(1, 1)), str)


def test_a_grey_tile_painted_on_our_picture_is_a_wall():
    rows = ["######", "#S.#E#", "#....#", "#...E#", "######"]
    image = pixels_of(parse("\n".join(rows).encode()))
    start = ImageColor.getrgb(Kind.START.colour)
    top, left = divmod(image.tobytes().index(bytes(start)) // 3, image.width)
    image.paste("#999999", (left + 48, top, left + 96, top + 48))
    assert read(image) == [rows[0], "#S##E#", *rows[2:]]


def test_faint_lines_that_cross_in_a_room_are_no_post():
    rows = [
        "#S#######",
        "#.#.....#",
        "#.#.....#",
        "#.......#",
        "#.###.#.#",
        "#...#.#.#",
        "#######E#",
    ]
    image = Image.new("RGB", (drawing := Drawing(rows, 2, 20)).image.size, "white")
    for at in range(0, image.width, 22):
        image.paste("#b8b8b8", (at, 0, at + 2, image.height))
        image.paste("#b8b8b8", (0, at, image.width, at + 2))
    image.paste("black", mask=drawing.image.convert("L").point(lambda grey: 255 - grey))
    assert read(saved(image, "JPEG", quality=70)) == rows
