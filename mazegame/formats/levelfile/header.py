"""The `key: value` lines above a grid, and the options that override them."""

import operator
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

from mazegame.core.grid import Position
from mazegame.core.text import harmless, quoted, shortened
from mazegame.formats.levelfile.symbols import Legend, parse_legend, spelt_out
from mazegame.formats.problems import NOWHERE, Place, Report
from mazegame.rules import rule_named

if TYPE_CHECKING:
    from mazegame.rules.request import RuleName


class Options(TypedDict, total=False):
    """What a caller can say in place of the file. None leaves the file's word standing."""

    compass: int | None
    steps: int | None
    rule: "RuleName | None"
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


class _Key(NamedTuple):
    parse: Callable[[str], object]
    example: str
    other_names: str
    """What people write for it. They are errors, whose cure is the key."""


_KEYS = {
    "title": _Key(harmless, "My maze", "name"),
    "author": _Key(harmless, "Me", "by creator"),
    "note": _Key(harmless, "A word for the player", "description comment"),
    "hint": _Key(harmless, "A word for the player who asks", "clue tip"),
    "rule": _Key(lambda text: rule_named(text).name, "fork", "mode"),
    "compass": _Key(whole_number, "3", "presses uses"),
    "steps": _Key(whole_number, "40", "limit moves par"),
    "light": _Key(_light, "5 (or all)", "sight radius"),
    "legend": _Key(parse_legend, "wall=#X open=O", "symbols"),
}
KEYS = tuple(_KEYS)
TEXT_KEYS = [key for key in KEYS if _KEYS[key].parse is harmless]

_ENTRY = re.compile(r"\s*+([^\W\d][\w -]{1,40}?)\s*+:\s*+(.*)")
_WITHOUT_COLON = re.compile(rf"(?i)\s*+({'|'.join(KEYS)})\b[\s=]*+(.*)")


def is_comment(line: str) -> bool:
    return line.lstrip().startswith("//")


def key_of(line: str) -> str | None:
    """The key that a line sets or tries to set, known or not."""
    match = _ENTRY.match(line) or _WITHOUT_COLON.match(line)
    return match[1].lower() if match else None


def value_of(line: str) -> str:
    match = _ENTRY.match(line) or _WITHOUT_COLON.match(line)
    return match[2].strip() if match else ""


def sets_a_known_key(line: str) -> bool:
    """`Legend: # is a wall` does not: it explains the symbols to a person."""
    if ":" not in line or (key := key_of(line)) not in KEYS:
        return False
    return key != "legend" or bool(re.match(r"(?i)\w{3,} *+=|\S++$", value_of(line)))


def is_remark(line: str) -> bool:
    """Outside a header, `Note: there is one way out.` is a sentence."""
    return line[:1].isupper() and key_of(line) in TEXT_KEYS


def suits(key: str, value: str) -> bool:
    try:
        _KEYS[key].parse(value)
    except ValueError:
        return False
    return True


def _nearest_key(word: str) -> str:
    from difflib import get_close_matches  # Few files need it.

    keys = {name: key for key in KEYS for name in (key, *_KEYS[key].other_names.split())}
    return keys[get_close_matches(word, keys, n=1, cutoff=0)[0]]


class Header:
    """What the caller's options say, and then the file."""

    def __init__(self, report: Report, options: Options | None = None) -> None:
        self.report, self.options = report, options or {}
        self.values: dict[str, Any] = {}
        self.places: dict[str, Place] = {}
        """Of the value in force. An option's is `NOWHERE`."""
        self.marks: dict[str, Position] = {}
        """The start and the exit, where the caller gives them."""
        self.ignored: set[str] = set()
        self._lines: dict[str, int] = {}
        for key, value in self.options.items():
            if key not in Options.__annotations__:
                raise TypeError(f"unknown option {key!r}")
            if value is not None and key in _KEYS:
                self._set(key, str(value), NOWHERE)
            elif value is not None and key in ("start", "exit"):
                self._set_mark(key, value)

    @property
    def is_in_file(self) -> bool:
        """Whether the file sets a key, which makes it a level file."""
        return bool(self._lines)

    @property
    def legend(self) -> Legend:
        """As it applies to characters. `values` has it as it was written."""
        return spelt_out(self.values.get("legend", {}))

    @property
    def rule(self) -> str:
        """Empty unless one is named."""
        return str(self.values.get("rule", ""))

    def read(self, line: str, number: int) -> None:
        if not line.strip() or is_comment(line):
            return
        report, key, value = self.report, key_of(line), value_of(line)
        place = Place(number, len(line) - len(line.lstrip()) + 1)
        if key is None:
            message = "This line of the header is not a key, a comment or empty."
            report.add("stray-line", message, "Remove it, or put // before it.", place)
        elif key not in _KEYS:
            cure = f"Did you mean {(nearest := _nearest_key(key))}?"
            if not key.startswith(nearest[:3]):  # Not a slip of the finger.
                cure += " If not, put // before it."
            report.add("unknown-key", f"Unknown key {key!r}.", cure, place)
        elif not _ENTRY.match(line):
            cure = f"Write {key}: {shortened(value)}"
            report.add("missing-colon", f"There is no colon after {key}.", cure, place)
        elif key in self._lines:
            message = f"{key} is already set on line {self._lines[key]}."
            report.add("repeated-key", message, "Remove one of the two lines.", place)
        else:
            self._lines[key] = number
            self._set(key, value, Place(number, len(line.rstrip()) - len(value) + 1))
        report.stop_if_full()

    def refuse_below(self, number: int) -> None:
        message = "This header line is below the maze."
        cure = "Move it to the top, or put // before it."
        self.report.add("misplaced-key", message, cure, Place(number, 1))
        self.report.stop_if_full()

    def _set(self, key: str, text: str, place: Place) -> None:
        parse, example, _ = _KEYS[key]
        self.places.setdefault(key, place)
        try:
            self.values.setdefault(key, parse(text))
        except ValueError as error:
            good = f"{key}: {example}" if place.line else f"--{key} {quoted(example)}"
            self.report.add("bad-value", f"Bad {key}: {error}.", f"Write it like {good}.", place)

    def _set_mark(self, name: str, value: Any) -> None:
        try:
            row, col = map(operator.index, value)
        except (TypeError, ValueError):
            message = f"The {name} is not a position."
            self.report.fail(f"bad-{name}", message, "Give it as (row, col).")
        self.marks[name] = row, col
