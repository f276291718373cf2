"""Greek and Cyrillic letters, against the layouts that X11 and Wayland know."""

import ctypes
import ctypes.util
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from mazegame.ui.keyboard import CYRILLIC_LAYOUTS, on_qwerty

RULES = Path("/usr/share/X11/xkb/rules/evdev.xml")
COUNTRIES = re.compile("az|bg|by|cz|de|ge|gr|kg|kz|me|mk|mn|pl|rs|ru|se|tj|ua|us|uz")
ROWS = {10: "1234567890-=", 24: "qwertyuiop[]", 38: "asdfghjkl;'`", 51: "\\zxcvbnm,./"}
KEYCODES = {key: first + n for first, row in ROWS.items() for n, key in enumerate(row)}


@pytest.fixture(scope="module")
def layouts():
    """For each layout, what each key of QWERTY types. A capital stands for the key with Shift."""
    library = ctypes.util.find_library("xkbcommon")
    if not (library and RULES.exists()):
        pytest.skip("needs libxkbcommon and its tables")
    xkb, found = ctypes.CDLL(library), {}
    xkb.xkb_context_new.restype = xkb.xkb_keymap_new_from_names.restype = ctypes.c_void_p
    context = ctypes.c_void_p(xkb.xkb_context_new(0))

    def typed(keymap, key):
        symbols, code = ctypes.POINTER(ctypes.c_uint32)(), KEYCODES[key.lower()]
        count = xkb.xkb_keymap_key_get_syms_by_level(
            keymap, code, 0, key.isupper(), ctypes.byref(symbols)
        )
        return chr(xkb.xkb_keysym_to_utf32(symbols[0])) if count else "\0"

    for layout in ElementTree.parse(RULES).iter("layout"):
        country = layout.findtext("configItem/name")
        variants = ["", *(name.text for name in layout.findall("*/variant/configItem/name"))]
        for variant in variants if COUNTRIES.fullmatch(country) else []:
            names = (ctypes.c_char_p * 5)(b"evdev", b"pc105", country.encode(), variant.encode())
            keymap = ctypes.c_void_p(xkb.xkb_keymap_new_from_names(context, names, 0))
            keys = {*KEYCODES, *map(str.upper, KEYCODES)}
            found[country, variant] = {key: typed(keymap, key) for key in keys}
    return found


def answer_for(letters):
    return "".join(letters[key] for key in "wasd")


def test_a_key_does_what_it_does_on_qwerty_or_nothing(layouts):
    wrong = [
        (name, key, letter)
        for name, letters in layouts.items()
        for key, letter in letters.items()
        for answer in ("", "other", answer_for(letters))
        if on_qwerty(letter, answer) not in (key, letter)
    ]
    assert wrong == []


def test_each_answer_is_a_real_layout_and_the_usual_ones_can_be_played(layouts):
    assert set(CYRILLIC_LAYOUTS) <= set(map(answer_for, layouts.values()))
    for name in [(country, "") for country in ("ru", "ua", "by", "kz", "rs", "mk", "bg", "gr")]:
        letters = layouts[name]
        keys = [on_qwerty(letters[key], answer_for(letters)) for key in "wasdhjkluirvenm"]
        assert "".join(keys) == "wasdhjkluirvenm", name
