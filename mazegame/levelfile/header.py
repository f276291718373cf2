"""The `key: value` lines above a grid, and the options that override them."""

import re
from collections.abc import Callable
from typing import Any, TypedDict

from mazegame.core.grid import Position
from mazegame.core.text import harmless, shortened
from mazegame.importers.block import Block
from mazegame.levelfile.problems import NOWHERE, Place, Report
from mazegame.levelfile.symbols import parse_legend
from mazegame.rules import rule_named


class Options(TypedDict, total=False):
    """What a caller can say in place of the file. None leaves the file's word standing."""

    compass: int | None
    steps: int | None
    rule: str | None
    start: Position | None
    exit: Position | None
    legend: str | None
    pixels: bool
    invert: bool


def whole_number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,15}", text):
        raise ValueError(f"{shortened(text)!r} is not a whole number from 0")
    return int(text)


def _light(text: str) -> int | None:
    return None if text.lower() == "all" else whole_number(text)


# Each key's parser, and good values to show when it refuses one.
_KEYS: dict[str, tuple[Callable[[str], object], str]] = {
    "title": (harmless, "My maze"),
    "author": (harmless, "Me"),
    "note": (harmless, "A word for the player"),
    "hint": (harmless, "A word for the player who asks"),
    "rule": (lambda text: rule_named(text).name, "fork"),
    "compass": (whole_number, "3"),
    "steps": (whole_number, "40"),
    "light": (_light, "5 (or all)"),
    "legend": (parse_legend, "wall=#X open=O"),
}
KEYS = tuple(_KEYS)
_TEXT_KEYS = [key for key in KEYS if _KEYS[key][0] is harmless]

_ENTRY = re.compile(r"\s*+([^\W\d][\w -]{1,40}?)\s*+:\s*+(.*)")
_MISTYPED = re.compile(rf"(?i)\s*+({'|'.join(KEYS)})\b[\s=]*+(.*)")


def is_comment(line: str) -> bool:
    return line.lstrip().startswith("//")


def key_of(line: str) -> str | None:
    """The key that a line sets or tries to set, known or not."""
    match = _ENTRY.match(line) or _MISTYPED.match(line)
    return match[1].lower() if match else None


def sets_a_known_key(line: str) -> bool:
    return ":" in line and key_of(line) in KEYS and _is_own_legend(line)


def value_of(line: str) -> str:
    match = _ENTRY.match(line) or _MISTYPED.match(line)
    return match[2].strip() if match else ""


def _key_like(word: str, likeness: float) -> str | None:
    from difflib import get_close_matches  # Few files need it.

    return next(iter(get_close_matches(word, KEYS, 1, likeness)), None)


def _suits(key: str, value: str) -> bool:
    try:
        _KEYS[key][0](value)
    except ValueError:
        return False
    return True


def _is_meant_as_key(line: str, in_header: bool) -> bool:
    """Whether a line is a slip in a header. "Seed: 4" and "Light maze" are other people's text."""
    key, value = key_of(line), value_of(line)
    if key is None or not value:
        return False
    if key in KEYS:
        return (":" not in line and in_header) or (key not in _TEXT_KEYS and _suits(key, value))
    if (guess := _key_like(key, 0.75)) and (_suits(guess, value) or " " not in value):
        return True
    return in_header and key == line.strip()[: len(key)]


def _is_own_legend(line: str) -> bool:
    """Others, such as `Legend: # is a wall`, explain the symbols to a person."""
    return key_of(line) != "legend" or bool(re.match(r"(?i)\w{3,} *+=|\S++$", value_of(line)))


class Header:
    def __init__(self, report: Report) -> None:
        self._report = report
        self.values: dict[str, Any] = {}
        self.places: dict[str, Place] = {}

    def read_around(self, keys: Block, above: Block, first: int) -> tuple[Block, Block]:
        """Read the header of a maze that begins on line `first`.

        Returns what else is above the maze, and the lines below it that only look like keys.
        """
        in_header = any(number < first for number in keys.numbers)
        slips = [n for n, line in enumerate(above.lines) if _is_meant_as_key(line, in_header)]
        slipped = [(above.numbers[n], above.lines[n]) for n in slips]
        footer: dict[int, str] = {}
        for number, line in sorted([*zip(keys.numbers, keys.lines, strict=True), *slipped]):
            if number < first:
                self.read(line, number)
            elif not in_header and line[0].isupper() and key_of(line) in _TEXT_KEYS:
                footer[number] = line  # As in "Note: there is one way out."
            else:
                message = "This header line is below the maze."
                cure = "Move it to the top, or put // before it."
                self._report.add("misplaced-key", message, cure, Place(number, 1))
            self._report.stop_if_full()
        return above.without(slips), Block([*footer.values()], [*footer])

    def read(self, line: str, number: int) -> None:
        key, value = key_of(line) or "", value_of(line)
        place = Place(number, len(line) - len(line.lstrip()) + 1)
        if key not in _KEYS:
            guess = _key_like(key, 0.7)
            cure = f"The keys are {', '.join(KEYS)}. Put // before any other line."
            cure = f"Did you mean {guess}?" if guess else cure
            self._report.add("unknown-key", f"Unknown key {key!r}.", cure, place)
        elif not _ENTRY.match(line):
            cure = f"Write {key}: {shortened(value)}"
            self._report.add("missing-colon", f"There is no colon after {key}.", cure, place)
        elif key in self.places:
            message = f"{key} is already set on line {self.places[key].line}."
            self._report.add("repeated-key", message, "Remove one of the two lines.", place)
        else:
            self._set(key, value, Place(number, len(line.rstrip()) - len(value) + 1))

    def override(self, options: Options) -> None:
        for key, value in options.items():
            if key not in Options.__annotations__:
                raise TypeError(f"unknown option {key!r}")
            if key in _KEYS and value is not None:
                self._set(key, str(value), NOWHERE)

    def _set(self, key: str, text: str, place: Place) -> None:
        parse, example = _KEYS[key]
        self.places[key] = place
        try:
            self.values[key] = parse(text)
        except ValueError as error:
            cure = f"Write it like {key}: {example}"
            self._report.add("bad-value", f"Bad {key}: {error}.", cure + ".", place)
