"""Solve a valid level and list its problems, for the `check` command and for the editor."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from mazegame.core.level import Level
from mazegame.core.text import shortened
from mazegame.core.verdict import Verdict
from mazegame.formats.importers.dialects import could_be_won_if_swapped
from mazegame.formats.levelfile.header import closest_word, ignored_codes
from mazegame.formats.loading import MazeFile
from mazegame.formats.problems import MOST_SHOWN, Problem, columns_of, line_at
from mazegame.rules import RULES, judge, rule_of
from mazegame.rules.flaws import faults_of_design, shortfall
from mazegame.rules.protocol import Difficulty, Flaw

WARNINGS = sorted(
    {"bad-ignore", "duplicate-level", "long-hint", "long-note", "sealed-exit"}
    | {"too-many-presses", "too-many-steps"}
    | {code for rule in RULES.values() for code in rule.weakness_codes}
)
"""The codes of all warnings, which are the only problems that can be ignored."""
NOTE_COLUMNS = 78
"""The widest note that is sure to be shown whole: one line of an 80×24 screen."""
HINT_COLUMNS = 170
"""The longest hint, in columns of text, that fits in the side panel."""


class Diagnosis(NamedTuple):
    problems: list[Problem]
    """The reason that the level cannot be won, if it cannot, and then the warnings."""
    level: Level
    verdict: Verdict


def diagnose(file: MazeFile) -> Diagnosis:
    """Solve the level in a file, and return whether it can be won, along with its problems.

    Warnings that the file ignores are left out. Raises `LevelError` if the level is not valid.
    """
    level = file.valid_level()
    verdict = judge(level)
    flaw = shortfall(verdict)
    advice = flaw and file.advice.get(flaw.code)
    if flaw and advice and could_be_won_if_swapped(level):
        flaw = flaw._replace(cure=flaw.cure + advice)
    problems = [locate_flaw(flaw, file, "error")] if flaw else []
    warnings = [*faults_of_design(level, verdict), *_long_texts(level)]
    problems += [locate_flaw(flaw, file, "warning") for flaw in warnings]
    problems += islice(_bad_ignores(file), MOST_SHOWN)
    ignored = file.ignored.intersection(WARNINGS)
    return Diagnosis([it for it in problems if it.code not in ignored], level, verdict)


def difficulty_of(level: Level, verdict: Verdict) -> Difficulty | None:
    """Return the figures that say how hard a level is, or None if no exit can be reached.

    Working them out can take far longer than solving the level did.
    """
    return None if verdict.par is None else rule_of(level).explain(level, verdict)


def locate_flaw(flaw: Flaw, file: MazeFile, severity: Literal["error", "warning"]) -> Problem:
    """Return a flaw of a level as a problem with a line and column in the level's file.

    The problem points at the flaw's tile, or else at the key to change, or else at the start.
    """
    place = None if flaw.position else file.header.places.get(flaw.key)
    place = place or file.symbols.locate(flaw.position or file.valid_level().start)
    cure, excerpt = file.header.with_options(flaw.cure), line_at(file.lines, place)
    return Problem(flaw.code, flaw.message, cure, *place[:2], flaw.position, excerpt, severity)


def _bad_ignores(file: MazeFile) -> Iterator[Problem]:
    """Yield a warning for each code in an `// ignore:` comment that is not a warning's code."""
    for code, place in ignored_codes(file.lines):
        if code not in WARNINGS:
            message = f"{shortened(code)!r} is not a warning, and errors cannot be ignored."
            meant = closest_word(code, WARNINGS) or f"one of {', '.join(WARNINGS)}."
            cure, excerpt = f"Remove it, or write {meant}", line_at(file.lines, place)
            yield Problem("bad-ignore", message, cure, *place, excerpt, "warning")


def _long_texts(level: Level) -> Iterator[Flaw]:
    """Yield a warning if the note or the hint is too long for the screen."""
    for code, key, text, room in (
        ("long-note", "note", level.note, NOTE_COLUMNS),
        ("long-hint", "hint", level.hint, HINT_COLUMNS),
    ):
        if columns_of(text) > room:
            fitting = bisect_right(range(len(text)), room, key=lambda n: columns_of(text[: n + 1]))
            message = f"The {key} may be cut short: it has {len(text):,} characters."
            yield Flaw(code, message, f"Shorten the {key} to {fitting} characters.", key)
