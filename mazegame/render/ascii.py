"""An ASCII stand-in for everything that the game draws."""

import locale
import sys
import unicodedata

from rich.cells import cell_len

_STAND_INS = {
    "#": "█▓▒",
    ":": "░",
    '"': "▀",
    "_": "▄",
    "^": "↑▲",
    ">": "→▶›",
    "v": "↓▼",
    "<": "←◀",
    "*": "★●•",
    "o": "○◦",
    ".": "·…",
    "-": "☆─╺",
    "=": "━",
    "|": "│┃▌▐▊▎▁▂▃▅▆▇",
    "+": "╭╮╰╯┌┐└┘",
    "x": "×",
    "E": "◆",
    "/": "↗↙╱",
    "\\": "↖↘╲",
}
_TABLE = {ord(glyph): plain for plain, glyphs in _STAND_INS.items() for glyph in glyphs}


def to_ascii(text: str) -> str:
    """The text in ASCII, exactly as wide as it was."""
    text = text.translate(_TABLE)
    return text if text.isascii() else "".join(map(_plain, text))


def _plain(character: str) -> str:
    letter = unicodedata.normalize("NFD", character)[0]
    return letter if letter.isascii() else "?" * cell_len(character)


def terminal_is_ascii() -> bool:
    return sys.platform != "win32" and locale.getencoding().lower().replace("-", "") != "utf8"
