import base64
import random
import tracemalloc
import zlib
from dataclasses import replace
from pathlib import Path

import pytest
from support.mazes import (
    CAMPAIGN,
    FIRST_LIGHT,
    THREE_DOORS,
    level_of,
    random_doors_level,
    random_level,
    write,
)

from mazegame import LevelError, from_grid, load
from mazegame.editor.document import Document
from mazegame.formats.levelfile.code import _COMMON_WORDS, to_code
from mazegame.gameplay.session import from_file

CODE = "MZG1s6wwVTA0CDZa1hVnqlllUXKLgA3IaVo1GMJ1GBlxc8j9645rZcAwA46e50dad"
DOORS_CODE = (
    "MZG1MzSusFQwNLM3sbQ3DzY0t4fZaZcWRH5ZbPGJY8b1z3r7OSCud83FeqD8MScbIX8PD2oT8JTi0v0sFtuCLPI2ADFv"
    "ZcLZcVZcHGJnRfvdH1ZcRqTZcX8Ac9d1874f"
)
DOORS = "title: 三つの扉\nauthor: Me\nnote: Walk on.\nhint: West.\nlight: all\n" + THREE_DOORS


def refusal(code):
    with pytest.raises(LevelError) as caught:
        level_of(code)
    [problem] = caught.value.problems
    return problem


def forged(payload, prefix="MZG1"):
    body = base64.b64encode(zlib.compress(payload, wbits=-15)).decode().rstrip("=")
    text = prefix + body.replace("Z", "Za").replace("+", "Zb").replace("/", "Zc")
    return f"{text}{zlib.crc32(text.encode()):08x}"


def test_codes_that_people_have_stored_still_open():
    assert load(CODE) == level_of(FIRST_LIGHT)
    assert load(DOORS_CODE) == level_of(DOORS)
    # Other codes quote other parts of it.
    assert zlib.crc32(_COMMON_WORDS) == 0xB06F0834


def test_every_level_comes_back_whole():
    made = [make(seed) for seed in range(100) for make in (random_level, random_doors_level)]
    for level in [*map(load, CAMPAIGN), *made]:
        code = to_code(level)
        assert code.isalnum() and code.isascii()
        assert load(code) == level


def test_a_level_that_does_not_compress_is_still_short():
    rng = random.Random(1)
    for _ in range(50):
        tiles = rng.choices("#.", k=27 * 21)
        for tile, mark in zip(rng.sample(range(27 * 21), 11), "S" + "E" * 10, strict=True):
            tiles[tile] = mark
        level = from_grid([tiles[at : at + 27] for at in range(0, 27 * 21, 27)], steps=234)
        assert len(to_code(replace(level, title="Quite a short title", compass=12))) <= 250


@pytest.mark.parametrize(
    "shape", ["{} {}", " {}\r\n{}\n", "`{}{}`", "```\n{}\n{}\n```", "> {}\n> {}", "“{}\u200b{}”."]
)
def test_what_chats_add_is_passed_over(shape):
    text = shape.format(CODE[:30], CODE[30:])
    assert load(text) == load(write(text)) == level_of(FIRST_LIGHT)


def test_every_cut_and_every_slip_is_caught():
    cuts = [CODE[:end] for end in range(4, len(CODE))]
    slips = [CODE[:at] + "7" + CODE[at + 1 :] for at in range(3, len(CODE)) if CODE[at] != "7"]
    for code in [*cuts, *slips, CODE.lower(), CODE + CODE]:
        assert "cut short or changed" in refusal(code).message


@pytest.mark.parametrize(
    ("payload", "problem"),
    [
        (b"9999x9999 0S0E\n\n\n", "too-large"),
        (b"3x1 0S9E\nrule: fork\n\n\0", "bad-code"),
        (b"3x1 0S0E\nrule: fork\n\n", "bad-code"),
        (b"3x1 0S0E\ntitle: \xff\n\n\0", "bad-code"),
        (b"3x1 0S0E\nrule: chess\n\n\0", "bad-value"),
        (b"3x1 0S\nrule: fork\n\n\0", "no-exit"),
        (b"hello", "bad-code"),
    ],
)
def test_a_forged_code_is_checked_like_a_file(payload, problem):
    assert refusal(forged(payload)).code == problem


def test_a_bomb_is_not_unpacked():
    code = forged(b"3x1 0S0E\ntitle: " + bytes(20_000_000))
    tracemalloc.start()
    problem, (_, peak) = refusal(code), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (problem.code, peak < 1_000_000) == ("bad-code", True)


def test_a_later_version_asks_for_an_upgrade():
    assert refusal(forged(b"", "MZG2")).cure == "Upgrade mazegame."


def test_options_override_a_code():
    assert load(CODE, compass=7).compass == 7


def test_a_file_may_have_a_name_like_a_code():
    write("S.E", "MZG1")
    assert load("MZG1") == level_of("S.E")
    assert not Document(Path("MZG1.maze")).exists


def test_a_code_opens_in_the_editor_as_a_new_level():
    document = Document(Path(CODE))
    assert (document.changed, document.exists, document.path.suffix) == (True, False, ".maze")
    document.save(document.path)
    assert load(document.path) == level_of(FIRST_LIGHT)


def test_a_code_is_never_shown_as_a_title_or_a_place():
    session = from_file(Path(to_code(level_of("S.E"))), {})
    assert (session.level.title, session.origin) == ("Shared level", "")
