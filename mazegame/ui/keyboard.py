"""What real keyboards send, and Textual does not expect."""

import codecs
import re
import sys
from functools import partial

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


def forgive_stray_bytes() -> None:
    """A Latin-1 letter or an old-style mouse report is not UTF-8, and would end the driver."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        def lenient(encoding: str) -> object:
            return partial(codecs.getincrementaldecoder(encoding), errors="replace")

        vars(linux_driver)["getincrementaldecoder"] = lenient
