"""Input that Textual does not handle by itself: other alphabets, Caps Lock and stray bytes."""

import os
import re
import sys
import unicodedata
from encodings import utf_8
from typing import Any

from textual._xterm_parser import XTermParser
from textual.events import Key

_NOT_A_KEY = re.compile(
    r"(.*\+)?((left|right)_(shift|control|alt|super|hyper|meta)|iso_level\d_shift"
    r"|(caps|num|scroll)_lock|replacement_character)"
)
"""Matches modifiers and undecodable bytes, which some terminals report as keys of their own."""
_KITTY_MODIFIERS = re.compile(r"\x1b\[\d+;(\d+)")
"""Finds the modifiers in a key sent by the kitty protocol. The number is their bits, plus one."""
_SHIFT_BIT, _CAPS_LOCK_BIT = 1, 64
_QWERTY = "qwertyuiopasdfghjklzxcvbnm"
_GREEK = "·ςερτυθιοπασδφγηξκλζχψωβνμ"
CYRILLIC_LAYOUTS = {
    "цфыв": "йцукенгшщзфывапролдячсмить",
    "цфів": "йцукенгшщзфівапролдячсмить",
    "цфив": "йцукенгшщзфивапролдячсміть",
    "њасд": "љњерт·уиопасдфгхјкл·џцвбнм",
    "васд": "·верт·у·опасдфг·йкл····бнм",
    "шасд": "·шерт·у·опасдф··йкл··цвбнм",
    "уьяа": "·уеишщксдзьяаожгтнвюйъэфхп",
}
"""The letters of each Cyrillic layout, in the order of the keys in `_QWERTY`.

A layout is named by what its W, A, S and D keys type. The player has to be asked for it, since в
is on D in Russia and on W in Bulgaria. A dot is a key that differs among layouts of the same name.
"""


def is_assignable(key: str) -> bool:
    """Return whether the player may give this key to a command. Shift alone is no such key."""
    return "," not in key and not _NOT_A_KEY.fullmatch(key)


def is_cyrillic(key: str) -> bool:
    return unicodedata.name(key[-1], "").startswith("CYRILLIC")


def on_qwerty(key: str, layout: str) -> str:
    """Return the QWERTY key in the place of a Greek or Cyrillic one: `ctrl+c` for `ctrl+ψ`."""
    held, letter = key[:-1], key[-1]
    if letter == "Σ":  # The capital of both ς and σ, which are on W and S.
        return key
    for letters in (_GREEK, CYRILLIC_LAYOUTS.get(layout, "")):
        if letter.isalpha() and letter.lower() in letters:
            latin = _QWERTY[letters.index(letter.lower())]
            return held + (latin.upper() if letter.isupper() else latin)
    return key


class _Decoder(utf_8.IncrementalDecoder):
    """Decodes input without failing on a stray byte, and raises once the terminal has gone."""

    def __init__(self) -> None:
        super().__init__("replace")  # A Latin-1 letter or an old-style mouse report is not UTF-8.

    def decode(self, data: Any, final: bool = False) -> str:
        if not data:
            # Textual would hang if it drew on the closed terminal, so send its output nowhere.
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            raise EOFError("The terminal has gone.")
        return super().decode(data, final)


_parse_kitty_key = XTermParser._parse_extended_key


def _parse_ignoring_caps_lock(parser: XTermParser, sequence: str) -> list[Key] | None:
    """Parse a key so that only Shift makes it a capital. The text that it types is unchanged."""
    keys, match = _parse_kitty_key(parser, sequence), _KITTY_MODIFIERS.match(sequence)
    held = max(int(match[1]) - 1, 0) if match else 0
    if not (keys and held & _CAPS_LOCK_BIT):
        return keys
    in_case = str.upper if held & _SHIFT_BIT else str.lower
    return [Key(in_case(it.key), it.character) if len(it.key) == 1 else it for it in keys]


def patch_input() -> None:
    """Change how Textual reads the terminal. Call this before the app starts."""
    XTermParser._parse_extended_key = _parse_ignoring_caps_lock  # type: ignore[assignment]
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        vars(linux_driver)["getincrementaldecoder"] = lambda encoding: _Decoder
