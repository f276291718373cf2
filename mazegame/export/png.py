"""Writing a drawing as a PNG.

The drawing is written as SVG, which the resvg library turns into pixels with this machine's fonts.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import escape
from io import BytesIO
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast
from unicodedata import bidirectional, category, name
from warnings import warn

from PIL import Image, ImageFont
from resvg_py import svg_to_bytes

from mazegame.core.level import Level
from mazegame.export.board import Board
from mazegame.export.picture import draw
from mazegame.export.shapes import Drawing, Text
from mazegame.export.svg import FONTS, to_svg
from mazegame.export.walk import Walk
from mazegame.formats.levelfile.code import stamped, to_code

_LONGEST_SIDE_WITH_TEXT = 2_100
"""A maze with more tiles on a side gets a PNG with no title or caption, to save memory."""
_MOST_DOUBLED_TILES = 6_000_000
"""A huge maze's PNG has two pixels across each tile up to this many tiles, and one beyond that."""
# The renderer drops text if it finds no font. Aileron comes with Pillow, so it is always there.
_TEXT_FONTS = f"{FONTS}, Aileron"
_EMOJI_FONTS = f"'Apple Color Emoji', 'Segoe UI Emoji', 'Noto Color Emoji', {_TEXT_FONTS}"
# This matches emoji, including those that are made of several characters joined together.
_EMOJI = re.compile(
    "((?:(?:.\ufe0f|[\U0001f000-\U0001ffff])(?:\u200d.|[\u20e3\ufe0f\U000e0020-\U000e007f])*)+)"
)
_IN_NO_FONT = ["\U0010fff0", "\U0001fffd"]
"""Two characters that no font has, to learn what a missing letter and a missing emoji look like."""
_MOST_CHARACTERS_TESTED = 100


def to_png(level: Level, walk: Walk | None = None) -> bytes:
    """Return a PNG of the level. The level is also stored in it, so the game can open it."""
    grid = level.grid
    if max(grid.rows, grid.cols) <= _LONGEST_SIDE_WITH_TEXT:
        drawing = draw(level, walk)
        warn_of_missing_glyphs(drawing.lines)
        data = rendered(drawing)
    else:
        image = Board(level, walk).bitmap()
        if grid.rows * grid.cols <= _MOST_DOUBLED_TILES:
            image = image.resize((grid.cols * 2, grid.rows * 2), Image.Resampling.NEAREST)
        image.save(file := BytesIO(), "PNG", compress_level=3)
        data = file.getvalue()
    with suppress(ValueError):  # A level that cannot be stored in the PNG is still drawn.
        data = stamped(data, to_code(level))
    return data


def rendered(drawing: Drawing) -> bytes:
    """Return the drawing as the bytes of a PNG."""
    with TemporaryDirectory() as folder:
        fallback = Path(folder, "fallback.ttf")
        fallback.write_bytes(cast(ImageFont.FreeTypeFont, ImageFont.load_default(1)).font_bytes)
        return svg_to_bytes(to_svg(drawing, _in_spans), font_files=[str(fallback)])


def warn_of_missing_glyphs(lines: Iterable[Text]) -> None:
    """Warn of the characters that no font on this machine has.

    Resvg does not report them. So each is drawn, and compared with the box that resvg draws for a
    character that is known to be in no font.
    """
    characters = dict.fromkeys("".join(line.text for line in lines))
    unusual = (char for char in characters if not char.isascii() and not _is_attached(char))
    if not (probed := list(islice(unusual, _MOST_CHARACTERS_TESTED))):
        return
    samples, side = [*_IN_NO_FONT, *probed], 40
    shapes = [Text(8, side * n + 28, char, 20, "#000000") for n, char in enumerate(samples)]
    strip = Image.open(BytesIO(rendered(Drawing(side, side * len(samples), "", shapes))))
    glyphs = {
        char: strip.crop((0, n * side, side, (n + 1) * side)) for n, char in enumerate(samples)
    }
    boxes = [glyphs[char] for char in _IN_NO_FONT]
    if missing := "".join(char for char in probed if glyphs[char] in boxes):
        cure = "Install a font that has the missing characters, such as Noto, or write an .svg."
        warn(f"No font on this machine has {missing}, so boxes stand in. {cure}", stacklevel=2)


def _in_spans(line: Text) -> str:
    """Return the line as SVG, with a span of its own for each script and each emoji.

    Resvg treats a whole line as one script in one font, but starts afresh at a span that has a `y`.
    """
    spans = []
    for part in _EMOJI.split(line.text):
        fonts = _EMOJI_FONTS if (is_emoji := _EMOJI.fullmatch(part)) else _TEXT_FONTS
        pieces = [part] if is_emoji else _split_by_script(part)
        opening = f'<tspan y="{line.baseline}" font-family="{fonts}">'
        spans += [f"{opening}{escape(piece)}</tspan>" for piece in pieces]
    return "".join(spans)


def _split_by_script(text: str) -> Iterator[str]:
    """Split text wherever the script changes, such as from Latin to Arabic.

    Right-to-left text keeps its punctuation, because its words would otherwise change places.
    """
    piece, script, is_right_to_left = "", "", False
    for char in text:
        its_script = "LATIN" if char.isascii() else name(char, "").partition(" ")[0]
        stays = _is_attached(char) or (is_right_to_left and bidirectional(char) != "L")
        if its_script != script and not stays:
            yield piece
            piece, script, is_right_to_left = "", its_script, bidirectional(char) in ("R", "AL")
        piece += char
    yield piece


def _is_attached(char: str) -> bool:
    """Return whether it is an accent, a joiner or a space, which belongs with the letter before."""
    return category(char) in ("Mn", "Mc", "Me", "Cf", "Zs")
