"""The `key: value` lines above a grid, and the options that override them."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any, TypedDict

from mazegame.core.grid import Position
from mazegame.core.sanitize import harmless, shortened
from mazegame.formats.problems import NOWHERE, Place, Report
from mazegame.formats.symbols import parse_legend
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

_ENTRY = re.compile(r"\s*+([^\W\d][\w -]{1,40}?)\s*+:\s*+(.*)")
_MISTYPED = re.compile(rf"(?i)\s*+({'|'.join(KEYS)})\b[\s=]*(.*)")


def is_comment(line: str) -> bool:
    return line.lstrip().startswith("//")


def key_of(line: str) -> str | None:
    """The key that a line sets or tries to set, known or not."""
    match = _ENTRY.match(line) or _MISTYPED.match(line)
    return match[1].lower() if match else None


def sets_a_known_key(line: str) -> bool:
    return ":" in line and key_of(line) in KEYS


def value_of(line: str) -> str:
    match = _ENTRY.match(line) or _MISTYPED.match(line)
    return match[2].strip() if match else ""


class Header:
    def __init__(self, report: Report) -> None:
        self._report = report
        self.values: dict[str, Any] = {}
        self.places: dict[str, Place] = {}

    def read(self, line: str, number: int) -> None:
        key, value = key_of(line) or "", value_of(line)
        place = Place(number, len(line) - len(line.lstrip()) + 1)
        if key not in _KEYS:
            guess = get_close_matches(key, KEYS, 1)
            cure = f"Did you mean {guess[0]}?" if guess else f"The keys are {', '.join(KEYS)}."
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
