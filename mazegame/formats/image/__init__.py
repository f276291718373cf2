"""A picture of a maze: dark is wall, light or transparent is open."""

import warnings
from io import BytesIO

from PIL import Image, ImageChops, ImageOps, UnidentifiedImageError

from mazegame.formats.image.lattice import read_lattice, shifted
from mazegame.formats.problems import Report
from mazegame.formats.symbol_grid import SymbolGrid

MAX_PIXELS = 64_000_000
# Pillow hands some other formats to outside programs, which a maze file should never start.
_FORMATS = ("PNG", "GIF", "BMP", "JPEG", "PPM", "WEBP", "TIFF")
_SYMBOLS = b"." + b"#" * 255
_SAMPLE = 512
_MOST_STRAYS = 8

Box = tuple[int, int, int, int]


def read_image(data: bytes, pixels: bool, report: Report) -> SymbolGrid:
    greys = _greys(data, report)
    ink = _ink(greys)
    box = ink.getbbox()
    if box and not pixels:
        box = _past_strays(ink, box)
    if not box:
        if not pixels:
            report.fail("empty", "The image is blank.", "Draw dark walls on a light ground.")
    elif box != (0, 0, *ink.size):
        ink, greys = ink.crop(box), greys.crop(box)
    if not pixels and not _has_narrow_corridors(ink):
        ink = read_lattice(ink, greys) or report.fail(
            "no-lattice",
            "The image shows no regular lattice of walls and corridors.",
            "Give --pixels to read each pixel as a tile.",
        )
    report.limit_tiles(ink.height, ink.width)
    text, cols = ink.tobytes().translate(_SYMBOLS).decode(), ink.width
    return SymbolGrid("image", [text[first : first + cols] for first in range(0, len(text), cols)])


def _greys(data: bytes, report: Report) -> Image.Image:
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(BytesIO(data), formats=_FORMATS)
            if image.height * image.width > MAX_PIXELS:
                raise Image.DecompressionBombError  # As Pillow does at its own, higher limit.
            ImageOps.exif_transpose(image, in_place=True)
            return _on_white(image)
    except Image.DecompressionBombError:
        message = "The image is past the limit of 64 million pixels, 20 million tiles."
        report.fail("too-large", message, "Use a smaller image.")
    except UnidentifiedImageError:
        message = "This is a binary file, but not a PNG, GIF, BMP, JPEG, PPM, WebP or TIFF image."
        report.fail("binary", message, "Save the maze as UTF-8 text, as CSV or as a PNG.")
    except Exception as error:  # Pillow's decoders raise many kinds for a damaged file.
        report.fail("bad-image", f"The image cannot be read: {error}.", "Save it again as a PNG.")


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16") or image.mode == "I":
        return image.convert("I").point(lambda grey: grey / 256).convert("L")
    if not image.has_transparency_data:
        return image.convert("L")
    grey, alpha = image.convert("RGBA").convert("LA").split()
    return Image.composite(grey, Image.new("L", image.size, 255), alpha)


def _ink(greys: Image.Image) -> Image.Image:
    """255 where the picture is dark, 0 elsewhere."""
    used = [grey for grey, count in enumerate(greys.histogram()) if count]
    # Halfway between the extremes keeps thin walls that smoothing has made pale.
    middle = (used[0] + used[-1]) / 2 if used[-1] - used[0] > 64 else 128
    return greys.point([255 * (grey < middle) for grey in range(256)])


def _past_strays(ink: Image.Image, box: Box) -> Box:
    """The box of the outer wall, if all that lies outside it is a few stray pixels."""
    left, top, right, bottom = box
    strays = 0
    while left < right and top < bottom and strays <= _MOST_STRAYS:
        sides = [
            (left, top, left + 1, bottom),
            (left, top, right, top + 1),
            (right - 1, top, right, bottom),
            (left, bottom - 1, right, bottom),
        ]
        counts = [ink.crop(side).histogram()[255] for side in sides]
        if min(counts) > 2:
            is_walled = sum(counts) > 1.5 * (right - left + bottom - top)
            return (left, top, right, bottom) if is_walled else box
        side = counts.index(min(counts))
        strays += counts[side]
        left, top = left + (side == 0), top + (side == 1)
        right, bottom = right - (side == 2), bottom - (side == 3)
    return box


def _has_narrow_corridors(ink: Image.Image) -> bool:
    """Whether a fair share of the floor is too narrow to hold a 2 x 2 block."""
    left, top = max(ink.width - _SAMPLE, 0) // 2, max(ink.height - _SAMPLE, 0) // 2
    floor = ImageChops.invert(ink.crop((left, top, ink.width - left, ink.height - top)))
    blocks = floor
    for dx, dy in ((1, 0), (0, 1)):
        blocks = ImageChops.darker(blocks, shifted(blocks, -dx, -dy))
    for dx, dy in ((1, 0), (0, 1)):
        blocks = ImageChops.lighter(blocks, shifted(blocks, dx, dy))
    return blocks.histogram()[255] < 0.85 * floor.histogram()[255]
