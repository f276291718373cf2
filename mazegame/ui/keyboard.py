"""What real keyboards send, and Textual does not expect."""

import os
import re
import sys
from encodings import utf_8
from typing import Any

_NO_KEY = re.compile(
    r"(.*\+)?((left|right)_(shift|control|alt|super|hyper|meta)|iso_level\d_shift"
    r"|(caps|num|scroll)_lock|replacement_character)"
)
_LATIN = str.maketrans(
    "йцукенгшщзфыівапролдячсмить" + "ςερτυθιοπασδφγηξκλζχψωβνμ",
    "qwertyuiopassdfghjklzxcvbnm" + "wertyuiopasdfghjklzxcvbnm",
)


def is_assignable(key: str) -> bool:
    """Under the kitty protocol, the Shift on the way to `!` arrives as a key of its own."""
    return "," not in key and not _NO_KEY.fullmatch(key)


def on_latin_layout(key: str) -> str:
    """The key in the same place as a Cyrillic or Greek letter: `ctrl+с` gives `ctrl+c`."""
    latin = key.lower().translate(_LATIN)
    return key if latin == key.lower() else latin.upper() if key.isupper() else latin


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
