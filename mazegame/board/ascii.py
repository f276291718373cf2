"""Replaces each character that the game draws with one that an ASCII terminal can show."""

import locale
import os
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
    "*": "★•",
    "O": "●",
    "o": "○◦",
    ".": "·…",
    "-": "☆─╴╶",
    "=": "━═╸╺",
    "|": "│┃║╵╷╹╻▌▐▊▎▁▂▃▅▆▇",
    "+": "╭╮╰╯┌┐└┘├┤┬┴┼┏┓┗┛┣┫┳┻╋╔╗╚╝╠╣╦╩╬",
    "x": "×",
    "E": "◆",
    "%": "◇",
    "$": "♦",
    "/": "↗↙╱",
    "\\": "↖↘╲",
}
_TABLE = {ord(glyph): plain for plain, glyphs in _STAND_INS.items() for glyph in glyphs}


def to_ascii(text: str) -> str:
    """Return the text in ASCII, exactly as wide as it was."""
    text = text.translate(_TABLE)
    return text if text.isascii() else "".join(map(_plain, text))


def _plain(character: str) -> str:
    letter = unicodedata.normalize("NFD", character)[0]
    return letter if letter.isascii() else "?" * cell_len(character)


def terminal_is_ascii() -> bool:
    encoding = locale.getencoding()
    if sys.flags.utf8_mode and os.environ.get("LC_CTYPE") in ("C.UTF-8", "C.utf8", "UTF-8"):
        # Python put this in place of the C locale (PEP 538). No locale at all, as in most
        # containers, says nothing against the terminal.
        encoding = os.environ.get("LC_ALL") or os.environ.get("LANG") or encoding
    return sys.platform != "win32" and "utf8" not in encoding.lower().replace("-", "")
