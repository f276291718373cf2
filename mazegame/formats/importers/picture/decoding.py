"""Decode an image file into an upright, opaque picture with 8 bits in each channel."""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import islice
from typing import Any, cast

from PIL import Image, ImageChops, ImageOps, ImageSequence, UnidentifiedImageError
from PIL.PngImagePlugin import PngImageFile

from mazegame.formats.importers.picture.masks import either
from mazegame.formats.problems import LevelError, Report

MAX_PIXELS = 64_000_000
MAX_SIDE = 200_000
ONE_FRAME = "Save the frame that shows the whole maze as a PNG."
_SIGNATURE = 8
"""A PNG begins with a signature of this many bytes."""
_BIT_DEPTH = 24
"""This byte of a PNG holds the number of bits in each channel."""
_PALE = 200
"""A transparent picture with no grey darker than this would hardly show on a white page."""
_SUBFILE_TYPE, _IS_PREVIEW = 254, 1
"""The TIFF tag that says what a picture is for, and its bit for a smaller copy of another."""
_MOST_ANIMATION_PIXELS = 8 * MAX_PIXELS
"""Reaching an animation's last frame decodes every frame, so their pixels together are limited."""
# Pillow hands some other formats to outside programs, which a maze file should never start.
_FORMATS = ("PNG", "GIF", "BMP", "JPEG", "PPM", "WEBP", "TIFF")


def decode(data: bytes, report: Report) -> list[Image.Image]:
    """Return the picture, or the first and last frames of an animation. Raises `LevelError`.

    A picture with no colour is returned in Pillow's mode L, and any other in RGB.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            is_png = data.startswith(b"\x89PNG")  # `Image.open` would import four other formats.
            image = _png(data) if is_png else Image.open(BytesIO(data), formats=_FORMATS)
            if image.format == "TIFF" and _has_second_page(image):
                cure = "Save the page that shows the maze as a PNG."
                report.fail("two-mazes", "This TIFF has more than one page.", cure)
            frames = 1 if image.format in ("MPO", "TIFF") else getattr(image, "n_frames", 1)
            if frames > 1 and frames * image.height * image.width > _MOST_ANIMATION_PIXELS:
                report.fail("too-large", "The animation is too long to read.", ONE_FRAME)
            if frames == 1:
                return [_upright(image)]
            first = _upright(image).copy()
            image.seek(frames - 1)
            return [first, _upright(image)]
    except LevelError:
        raise
    except Image.DecompressionBombError:
        message = "The image is past the limit of 64 million pixels, or 200,000 along a side."
        report.fail("too-large", message, "Use a smaller image.")
    except UnidentifiedImageError:
        message = "This is a binary file, but not a PNG, GIF, BMP, JPEG, PPM, WebP or TIFF image."
        report.fail("binary", message, "Save the maze as UTF-8 text, as CSV or as a PNG.")
    except Exception as error:  # Pillow's decoders raise many kinds for a damaged file.
        report.fail("bad-image", f"The image cannot be read: {error}.", "Save the maze as a PNG.")


def _has_second_page(tiff: Image.Image) -> bool:
    """Return whether a TIFF holds a second picture that is not just a preview of the first."""
    frames = cast(Iterator[Any], ImageSequence.Iterator(tiff))
    pages = (frame for frame in frames if not frame.tag_v2.get(_SUBFILE_TYPE, 0) & _IS_PREVIEW)
    has_second = len(list(islice(pages, 2))) == 2
    tiff.seek(0)
    return has_second


def _needed_chunks(png: bytes) -> Iterator[bytes]:
    """Yield the chunks of a PNG, leaving out its colour profile and any compressed text.

    Pillow refuses a PNG if one of those unpacks to over 1 MB, and a maze needs none of them.
    """
    at = _SIGNATURE
    while at < len(png):
        stop = at + int.from_bytes(png[at : at + 4]) + 12  # With its length, type and checksum.
        if png[at + 4 : at + 8] not in (b"iCCP", b"zTXt", b"iTXt"):
            yield png[at:stop]
        at = stop


def _png(data: bytes) -> Image.Image:
    """Open a PNG, and correct the colour that it names as transparent.

    Pillow scales the pixels to 8 bits a channel, but not that colour, so the two would not match.
    """
    data = data[:_SIGNATURE] + b"".join(_needed_chunks(data))
    image, depth = _within_limits(PngImageFile(BytesIO(data))), data[_BIT_DEPTH]
    clear = image.info.get("transparency")
    if clear is not None and image.mode == "L":
        image.info["transparency"] = clear * 255 // (2**depth - 1)
    elif clear is not None and image.mode == "RGB" and depth == 16:
        low = PngImageFile(BytesIO(data))  # A second copy gives each channel's low byte.
        low.tile = [tile._replace(args="RGB;16L") for tile in low.tile]
        low.info["transparency"] = tuple(value & 255 for value in clear)
        image.info["transparency"] = tuple(value >> 8 for value in clear)
        image = image.convert("RGBA")
        image.putalpha(either(image.getchannel("A"), low.convert("RGBA").getchannel("A")))
    return image


def _within_limits(image: Image.Image) -> Image.Image:
    if image.height * image.width > MAX_PIXELS or max(image.size) > MAX_SIDE:
        raise Image.DecompressionBombError  # Pillow raises this too, at a higher limit.
    return image


def _upright(image: Image.Image) -> Image.Image:
    """Load the pixels, turn them as the camera's EXIF data says, and make them grey or RGB."""
    _within_limits(image).load()
    with suppress(Exception):  # Damaged EXIF data does no harm to the pixels.
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode[0] in "IF":
        image = _in_eight_bits(image)
    if image.has_transparency_data:
        image = _flattened(image if image.mode == "RGBA" else image.convert("RGBA"))
    mode = "L" if _is_grey(image) else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _in_eight_bits(deep: Image.Image) -> Image.Image:
    """Convert greys of 16 or 32 bits to 8 bits.

    A file does not say how many of its bits it uses, so its darkest grey becomes black and its
    lightest white.
    """
    if (clear := deep.info.pop("transparency", None)) is not None:
        deep, values = deep.convert("I"), range(2**16)
        alpha = deep.point([0 if value == clear else 255 for value in values], "L")
        if alpha.histogram()[0]:
            return Image.merge("LA", (deep.point([value >> 8 for value in values], "L"), alpha))
    deep = deep.convert("F")
    low, high = cast(tuple[float, float], deep.getextrema())
    scale = 255 / ((high - low) or 1)
    return deep.point(lambda value: (value - low) * scale).convert("L")


def _flattened(image: Image.Image) -> Image.Image:
    """Return a transparent image laid on white, or on black if it would not show on white."""
    alpha = image.getchannel("A")
    if alpha.getextrema()[0] == 255:
        return image.convert("RGB")
    is_pale = not any(image.convert("L").histogram(alpha)[:_PALE])
    page = Image.new("RGB", image.size, "black" if is_pale else "white")
    page.paste(image, mask=alpha)
    return page


def _is_grey(image: Image.Image) -> bool:
    if image.mode == "P":
        palette = image.getpalette() or []
        return palette[::3] == palette[1::3] == palette[2::3]
    if image.mode == "RGB":
        red = image.getchannel(0)
        return not any(ImageChops.difference(red, image.getchannel(n)).getbbox() for n in (1, 2))
    return image.mode in ("1", "L")
