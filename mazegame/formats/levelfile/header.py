"""Read the `key: value` lines above a grid, and the caller's options that override them.

Any line that resembles a setting is noticed, but only an exact one is accepted. So `- compass = 1`
is not skipped. It is reported, along with the line that was meant.
"""

import operator
import re
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

from mazegame.core.grid import Position
from mazegame.core.text import quoted, sanitize, shortened
from mazegame.formats.levelfile.symbols import Legend, indent_of, parse_legend, with_digits_apart
from mazegame.formats.problems import NOWHERE, Place, Report
from mazegame.rules import RULES, rule_named

if TYPE_CHECKING:
    from mazegame.rules.request import RuleName


class Options(TypedDict, total=False):
    """Settings that a caller gives to override the file's. None means "as the file says"."""

    compass: int | None
    steps: int | None
    rule: "RuleName | None"
    start: Position | None
    exit: Position | None
    legend: str | None
    pixels: bool
    invert: bool


def whole_number(text: str) -> int:
    """Return the number that up to 15 digits spell. Raises ValueError for anything else."""
    if not re.fullmatch("[0-9]{1,15}", text):
        raise ValueError(f"{shortened(text)!r} is not a whole number from 0")
    return int(text)


def _parse_light(text: str) -> int | None:
    return None if text.lower() == "all" else whole_number(text)


class _Key(NamedTuple):
    parse: Callable[[str], object]
    """Turns the text after the colon into the key's value, or raises ValueError."""
    example: str
    """A valid value to suggest after an error. It is empty if no one value suits every level."""
    synonyms: str
    """Other names that people try for this key. Each gives an error that offers the real name."""
    keywords: Iterable[str] = ()
    """The words that the key takes as values, so that a typo of one can be corrected."""


_KEYS = {
    "title": _Key(sanitize, "My maze", "name"),
    "author": _Key(sanitize, "Me", "by creator"),
    "note": _Key(sanitize, "A word for the player", "description comment"),
    "hint": _Key(sanitize, "A word for the player who asks", "clue tip"),
    "rule": _Key(lambda text: rule_named(text).name, "", "mode", RULES),
    "compass": _Key(whole_number, "3", "presses uses"),
    "steps": _Key(whole_number, "40", "limit moves par"),
    "light": _Key(_parse_light, "5", "sight radius", ["all"]),
    "legend": _Key(parse_legend, "wall=#X open=O", "symbols"),
}
KEYS = tuple(_KEYS)
_OPTION_NAMES = frozenset(Options.__annotations__)
_TEXT_KEYS = [key for key in KEYS if _KEYS[key].parse is sanitize]
"""The keys whose value is free text, which is kept exactly as typed."""
_KEY_BY_NAME = {name: key for key in KEYS for name in (key, *_KEYS[key].synonyms.split())}
_TYPO_SIMILARITY = 0.75
"""A word is taken for a typo of another if difflib rates the two at least this similar."""
_MOST_KEY_WORDS = 2
"""If more words than this come before a colon, the line is a sentence and not a setting."""
_SURE_LETTERS = 3
"""A word that shares this many first letters with a key is surely a typo of that key."""
_LONGEST_CURE = 300
"""A corrected line is cut to this many characters before it is shown."""

_REMOVE_LINE = "Remove the line, or put // before it."

_BULLET = r"\s*+(?P<bullet>(?:[-*+>•◦‣·–—]++ *+|\(?\d{1,3}[.)] *+|\d{1,3} ++){0,3}+)"
_WITH_SIGN = re.compile(
    _BULLET + r"(?P<key>[^\W\d][\w -]{0,40}?)\s*+(?P<sign>[:=：])\s*+(?P<value>.*)"
)
"""Matches any name, then a colon or an equals sign, then a value."""
_WITHOUT_SIGN = re.compile(
    rf"(?i)\s*+(?P<bullet>)(?P<key>{'|'.join(KEYS)})\b(?P<sign>\s*+(?:[;,>]|-++>?\s)?)(?P<value>.*)"
)
"""Matches one of our keys whose colon is missing or mistyped, as in `compass; 2`."""
_IGNORE = re.compile(r"(?i)\s*+//\s*+ignore\s*+:([^/]*+)")


class _Setting(NamedTuple):
    """The parts of a line that sets a key, or that seems to try."""

    bullet: str
    key: str
    """The name before the colon or equals sign, in lower case. It need not be a known key."""
    sign: str
    value: str
    """The text after the colon. Unless the key takes free text, a `//` comment is left out."""
    column: int
    """The column, counted from 1, where the value begins."""


def _split_setting(line: str) -> _Setting | None:
    if not (match := _WITH_SIGN.match(line) or _WITHOUT_SIGN.match(line)):
        return None
    key, value = match["key"].lower(), match["value"]
    if _KEY_BY_NAME.get(key) not in _TEXT_KEYS:
        value = value.partition("//")[0]
    return _Setting(match["bullet"], key, match["sign"], value.strip(), match.start("value") + 1)


def is_comment(line: str) -> bool:
    return line.lstrip().startswith("//")


def ignored_codes(lines: Iterable[str]) -> Iterator[tuple[str, Place]]:
    """Yield each code in a file's `// ignore: CODE, CODE` comments, with its place."""
    for number, line in enumerate(lines, 1):
        if "//" in line and (comment := _IGNORE.match(line)):
            for code in re.compile(r"[^\s,]+").finditer(line, *comment.span(1)):
                yield code[0].lower(), Place(number, code.start() + 1)


def key_of(line: str) -> str | None:
    """Return the key that a line sets or tries to set, even if it is not one of `KEYS`."""
    return setting.key if (setting := _split_setting(line)) else None


def value_of(line: str) -> str:
    """Return the value that a line gives its key, or "" if the line is not a setting."""
    return setting.value if (setting := _split_setting(line)) else ""


def sets_a_known_key(line: str) -> bool:
    """Return whether a line is `key: value` with one of `KEYS`. Such a line makes a level file.

    `Legend: # is a wall` does not count, because it only explains the symbols to a person.
    """
    if ":" not in line or not (setting := _split_setting(line)) or setting.bullet:
        return False
    if setting.key == "legend":
        return bool(re.match(r"(?i)\w{3,} *+=|\S++$", setting.value))
    return setting.key in KEYS


def is_shaped_like_a_setting(line: str) -> bool:
    """Return whether a line is a word or two, `:` or `=`, and a value, perhaps after a bullet.

    A smiley, as in `good luck :)`, is not a value.
    """
    words, value = (key_of(line) or "").split(), value_of(line).strip("-()")
    return bool(value and len(words) <= _MOST_KEY_WORDS and _WITH_SIGN.match(line))


def sets_a_key_among_text(line: str) -> bool:
    """Return whether a line of a chat, or of other text round a maze, sets one of `KEYS`.

    `Note: there is one way out.` does not. With a capital letter it is taken for a sentence.
    Nor does `steps = 0`, which is a counter in a program that holds the maze.
    """
    if sets_a_known_key(line):
        return not (line[:1].isupper() and key_of(line) in _TEXT_KEYS)
    is_ours = is_shaped_like_a_setting(line) and key_of(line) in KEYS and is_mistyped_key(line)
    return is_ours and (key_of(line), value_of(line)) != ("steps", "0")


def is_mistyped_key(line: str) -> bool:
    """Return whether a line above an imported maze is an attempt at one of `KEYS`.

    `compass = 1` and `titel: Mine` are. `Seed: 4` and `Light maze` are other people's text.
    """
    if not (setting := _split_setting(line)) or not setting.value:
        return False
    if setting.key in KEYS:
        return setting.key not in _TEXT_KEYS and _suits(setting.key, setting.value)
    meant = closest_word(setting.key, [*KEYS, "presses"])
    is_one_word = setting.sign == ":" and " " not in setting.value
    return bool(meant) and (is_one_word or _suits(_KEY_BY_NAME[meant], setting.value))


def _suits(key: str, value: str) -> bool:
    """Return whether a key can take a value."""
    try:
        _KEYS[key].parse(value)
    except ValueError:
        return False
    return True


def closest_word(word: str, choices: Iterable[str]) -> str:
    """Return the choice that a word is, or is a typo of. Return "" if there is none."""
    from difflib import get_close_matches  # Slow to import, and few files need it.

    return "".join(get_close_matches(word, [*choices], 1, _TYPO_SIMILARITY))


def _meant_key(name: str) -> str:
    """Return the key that a name such as `stpes` or `step limit` stands for, or ""."""
    matches = (closest_word(word, _KEY_BY_NAME) for word in (name, *re.split("[ _-]", name)))
    return _KEY_BY_NAME.get(next(filter(None, matches), ""), "")


def _meant_value(key: str, text: str) -> str:
    """Return the valid value in a text, such as `2` in `2 presses` or `doors` in `door`.

    Return "" if it has none, or several. A part of a faulty legend is never offered for the whole.
    """
    if _suits(key, text):
        return text
    words = (word.strip("\"'`=;.,()") for word in shortened(text).lower().split())
    values = {closest_word(word, _KEYS[key].keywords) or word for word in words}
    valid = [value for value in values if _suits(key, value) and key != "legend"]
    return valid[0] if len(valid) == 1 else ""


def _corrected(setting: _Setting) -> str:
    """Return the valid header line that a faulty one was meant to be, or "" if that is unclear."""
    key = _meant_key(setting.key)
    value = key and _meant_value(key, setting.value)
    return value and shortened(f"{key}: {value}", _LONGEST_CURE)


class Header:
    """The settings of one maze: first the caller's options, and then the lines of its file."""

    def __init__(self, report: Report, options: Options | None = None, file_name: str = "") -> None:
        self.report, self.options = report, options or {}
        self.has_maze_suffix = file_name.lower().endswith(".maze")
        self.values: dict[str, Any] = {}
        self.places: dict[str, Place] = {}
        """Where the value of each key is written. It is `NOWHERE` if an option gave the value."""
        self.endpoints: dict[str, Position] = {}
        """The positions that the caller gave for "start" and "exit", if any."""
        self._line_numbers: dict[str, int] = {}
        for key, value in self.options.items():
            if key not in _OPTION_NAMES:
                raise TypeError(f"unknown option {key!r}")
            if value is None:
                continue
            if key in _KEYS:
                self._set(key, str(value), NOWHERE)
            elif key in ("start", "exit"):
                self._set_endpoint(key, value)

    @property
    def is_in_file(self) -> bool:
        """Whether the file itself sets a key, which makes it a level file."""
        return bool(self._line_numbers)

    @property
    def legend(self) -> Legend:
        """The legend for a grid with one character to a tile, where `wall=12` names 1 and 2."""
        return with_digits_apart(self.values.get("legend", {}))

    @property
    def rule(self) -> str:
        """The name of the rule that the file or the caller gave, or "" if neither did."""
        return str(self.values.get("rule", ""))

    def read(self, line: str, number: int) -> None:
        """Take the setting from one line of the header, or report what is wrong with the line."""
        if not line.strip() or is_comment(line):
            return
        report, place = self.report, Place(number, indent_of(line) + 1)
        if not (setting := _split_setting(line)):
            message = "This line of the header is not a key, a comment or empty."
            report.add("stray-line", message, _REMOVE_LINE, place)
        elif (key := setting.key) not in _KEYS:
            report.add("unknown-key", f"Unknown key {key!r}.", _cure(setting), place)
        elif setting.bullet:
            report.add("bulleted-key", f"There is a bullet before {key}.", _cure(setting), place)
        elif setting.sign != ":":
            report.add("missing-colon", f"There is no colon after {key}.", _cure(setting), place)
        elif key in self._line_numbers:
            message = f"{key} is already set on line {self._line_numbers[key]}."
            report.add("repeated-key", message, "Remove one of the two lines.", place)
        else:
            self._line_numbers[key] = number
            self._set(key, setting.value, Place(number, setting.column))
        self.report.stop_if_full()

    def report_misplaced(self, line: str, number: int, *, is_below: bool = True) -> None:
        """Report a line that looks like a setting, but is not in the header."""
        setting, cure = _split_setting(line), _REMOVE_LINE
        if setting and (corrected := _corrected(setting)):
            cure = f"Put // before it, or move it to the header as {corrected}"
        message = f"This header line is {'below the maze' if is_below else 'outside the level'}."
        self.report.add("misplaced-key", message, cure, Place(number, indent_of(line) + 1))
        self.report.stop_if_full()

    def with_options(self, cure: str) -> str:
        """Return advice with `steps: 9` reworded as `--steps 9` if an option overrides the key."""
        for key, value in self.options.items():
            if value is not None:
                cure = cure.replace(f" {key}: ", f" --{key} ")
        return cure

    def _set(self, key: str, text: str, place: Place) -> None:
        """Parse and store a key's value, unless one of the caller's options has already set it."""
        self.places.setdefault(key, place)
        try:
            self.values.setdefault(key, _KEYS[key].parse(text))
        except ValueError as error:
            meant = _meant_value(key, text)
            if value := meant or _KEYS[key].example:
                good = f"{key}: {value}" if place.line else f"--{key} {quoted(value)}"
                cure = f"Write {good}" if meant else f"Write it like {good}"
            else:
                cure = f"Write a valid {key}, or leave the setting out."
            self.report.add("bad-value", f"Bad {key}: {error}.", cure, place)

    def _set_endpoint(self, name: str, value: Any) -> None:
        try:
            row, col = value
            self.endpoints[name] = operator.index(row), operator.index(col)
        except (TypeError, ValueError):
            message = f"The {name} is not a position."
            self.report.fail(f"bad-{name}", message, f"Give the {name} as (row, col).")


def _cure(setting: _Setting) -> str:
    """Return advice for a faulty header line, which gives the line that was meant if it can."""
    if not (corrected := _corrected(setting)):
        return f"Put // before the line, or write key: value. The keys are {', '.join(KEYS)}."
    is_sure = setting.key[:_SURE_LETTERS] == corrected[:_SURE_LETTERS]
    return f"Write {corrected}" if is_sure else f"Put // before it, or write {corrected}"
