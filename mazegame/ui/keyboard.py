"""What real keyboards send, and Textual does not expect."""

import os
import re
import sys
import unicodedata
from encodings import utf_8
from typing import Any

_NO_KEY = re.compile(
    r"(.*\+)?((left|right)_(shift|control|alt|super|hyper|meta)|iso_level\d_shift"
    r"|(caps|num|scroll)_lock|replacement_character)"
)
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
"""By what W, A, S and D type: what each key of QWERTY types. A dot is where layouts differ.

A letter alone does not tell its key: в is on D in Russia and on W in Bulgaria.
"""


def is_assignable(key: str) -> bool:
    """Under the kitty protocol, the Shift on the way to `!` arrives as a key of its own."""
    return "," not in key and not _NO_KEY.fullmatch(key)


def is_cyrillic(key: str) -> bool:
    return unicodedata.name(key[-1], "").startswith("CYRILLIC")


def on_qwerty(key: str, layout: str) -> str:
    """The key in the same place as a Greek letter, or a Cyrillic one: `ctrl+ψ` gives `ctrl+c`."""
    held, letter = key[:-1], key[-1]
    if letter == "Σ":  # The capital of both ς and σ, which are on W and S.
        return key
    for letters in (_GREEK, CYRILLIC_LAYOUTS.get(layout, "")):
        if letter.isalpha() and letter.lower() in letters:
            latin = _QWERTY[letters.index(letter.lower())]
            return held + (latin.upper() if letter.isupper() else latin)
    return key


class _Decoder(utf_8.IncrementalDecoder):
    def __init__(self) -> None:
        super().__init__("replace")  # A Latin-1 letter or an old-style mouse report is not UTF-8.

    def decode(self, data: Any, final: bool = False) -> str:
        if not data:
            # Drawing on it now would stall Textual for good.
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            raise EOFError("The terminal has gone.")
        return super().decode(data, final)


def mend_input() -> None:
    """As it comes, Textual's driver dies of a stray byte, and spins once its terminal has gone."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        vars(linux_driver)["getincrementaldecoder"] = lambda encoding: _Decoder
