"""A drawing as pixels, with its text in this machine's fonts."""

import re
from collections.abc import Iterable, Iterator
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

from mazegame.export.shapes import Drawing, Text
from mazegame.export.svg import FONTS, to_svg

# The last is the font that comes with Pillow. With none of a text's fonts, resvg drops the text.
_TEXT_FONTS = f"{FONTS}, Aileron"
_EMOJI_FONTS = f"'Apple Color Emoji', 'Segoe UI Emoji', 'Noto Color Emoji', {_TEXT_FONTS}"
# A pictograph, or a sign that U+FE0F makes one, with what is joined to it or tagged on.
_EMOJI = re.compile(
    "((?:(?:.\ufe0f|[\U0001f000-\U0001ffff])(?:\u200d.|[\u20e3\ufe0f\U000e0020-\U000e007f])*)+)"
)
_IN_NO_FONT = ["\U0010fff0", "\U0001fffd"]  # As text and as an emoji, whose boxes may differ.
_MOST_PROBED = 100


def rendered(drawing: Drawing) -> bytes:
    """As a PNG."""
    with TemporaryDirectory() as folder:
        standby = Path(folder, "standby.ttf")
        standby.write_bytes(cast(ImageFont.FreeTypeFont, ImageFont.load_default(1)).font_bytes)
        return svg_to_bytes(to_svg(drawing, _in_spans), font_files=[str(standby)])


def warn_of_boxes(lines: Iterable[Text]) -> None:
    """Name the characters that come out just as one does that no font has."""
    characters = dict.fromkeys("".join(line.text for line in lines))
    unusual = (char for char in characters if not char.isascii() and not _clings(char))
    if not (probed := list(islice(unusual, _MOST_PROBED))):
        return
    samples, side = [*_IN_NO_FONT, *probed], 40
    shapes = [Text(8, side * n + 28, char, 20, "#000000") for n, char in enumerate(samples)]
    strip = Image.open(BytesIO(rendered(Drawing(side, side * len(samples), "", shapes))))
    inks = {char: strip.crop((0, n * side, side, (n + 1) * side)) for n, char in enumerate(samples)}
    boxes = [inks[char] for char in _IN_NO_FONT]
    if missing := "".join(char for char in probed if inks[char] in boxes):
        cure = "Install a font that has them, such as Noto, or write an .svg."
        warn(f"No font on this machine has {missing}, so boxes stand in. {cure}", stacklevel=2)


def _in_spans(line: Text) -> str:
    """Resvg shapes text as one script in one font, but starts afresh at a span with a position."""
    spans = []
    for part in _EMOJI.split(line.text):
        is_emoji = _EMOJI.fullmatch(part)
        fonts, runs = (_EMOJI_FONTS, [part]) if is_emoji else (_TEXT_FONTS, list(_scripts(part)))
        opening = f'<tspan y="{line.baseline}" font-family="{fonts}">'
        spans += [f"{opening}{escape(run)}</tspan>" for run in runs]
    return "".join(spans)


def _scripts(text: str) -> Iterator[str]:
    """Cuts where the script changes. Right-to-left text keeps its punctuation, for the order."""
    run, script, is_leftward = "", "", False
    for char in text:
        its_script = "LATIN" if char.isascii() else name(char, "").partition(" ")[0]
        stays = _clings(char) or (is_leftward and bidirectional(char) != "L")
        if its_script != script and not stays:
            yield run
            run, script, is_leftward = "", its_script, bidirectional(char) in ("R", "AL")
        run += char
    yield run


def _clings(char: str) -> bool:
    """Whether it is an accent, a joiner or a space, and so belongs with the letter before."""
    return category(char) in ("Mn", "Mc", "Me", "Cf", "Zs")
