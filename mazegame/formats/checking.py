"""Every problem of one file, each at its place. `check` and the editor both say just this."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from mazegame.core.level import Level
from mazegame.core.text import shortened
from mazegame.core.verdict import Verdict
from mazegame.formats.importers.marks import may_be_swapped
from mazegame.formats.levelfile.header import closest_word, ignored_codes
from mazegame.formats.loading import MazeFile, Reading
from mazegame.formats.problems import MOST_SHOWN, Problem
from mazegame.rules import RULES, judge, rule_of
from mazegame.rules.flaws import faults_of_design, shortfall
from mazegame.rules.protocol import Difficulty, Flaw

WARNINGS = sorted(
    {"bad-ignore", "duplicate-level", "long-hint", "long-note", "sealed-exit"}
    | {"too-many-presses", "too-many-steps"}
    | {code for rule in RULES.values() for code in rule.weakness_codes}
)
NOTE_COLUMNS = 78
"""One line of an 80×24 screen: a tall maze takes the second."""
HINT_COLUMNS = 170
"""What the side panel holds of ordinary words."""


class Diagnosis(NamedTuple):
    problems: list[Problem]
    """Why the level cannot be won, if so, and then the warnings."""
    level: Level
    verdict: Verdict


def diagnose(file: MazeFile | Reading) -> Diagnosis:
    """Raises `LevelError` if the level is not even valid."""
    file = file.file if isinstance(file, Reading) else file
    level = file.valid_level()
    verdict = judge(level)
    flaw = shortfall(verdict)
    advice = flaw and file.advice.get(flaw.code)
    if flaw and advice and may_be_swapped(level):
        flaw = flaw._replace(cure=flaw.cure + advice)
    problems = [locate_flaw(flaw, file, "error")] if flaw else []
    warnings = [*faults_of_design(level, verdict), *_long_texts(level)]
    problems += [locate_flaw(flaw, file, "warning") for flaw in warnings]
    problems += islice(_bad_ignores(file), MOST_SHOWN)
    ignored = file.ignored.intersection(WARNINGS)
    return Diagnosis([it for it in problems if it.code not in ignored], level, verdict)


def difficulty_of(level: Level, verdict: Verdict) -> Difficulty | None:
    """None without a way out. This can take far longer than the verdict did."""
    return None if verdict.par is None else rule_of(level).explain(level, verdict)


def placed(
    flaw: Flaw, reading: Reading, level: Level, severity: Literal["error", "warning"]
) -> Problem:
    return locate_flaw(flaw, reading.file, severity)


def locate_flaw(flaw: Flaw, file: MazeFile, severity: Literal["error", "warning"]) -> Problem:
    """At the flaw's tile, or else at its key, or else on the line of the start."""
    if flaw.position or flaw.key not in file.header.places:
        line, column, _ = file.symbols.locate(flaw.position or file.valid_level().start)
    else:
        line, column, _ = file.header.places[flaw.key]
    cure = file.header.with_options(flaw.cure)
    excerpt = file.lines[line - 1] if line else ""
    return Problem(flaw.code, flaw.message, cure, line, column, flaw.position, excerpt, severity)


def columns_of(text: str) -> int:
    """For text without control characters."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # Slow to import, and seldom needed.

    return cell_len(text)


def _bad_ignores(file: MazeFile) -> Iterator[Problem]:
    """Yield a warning for each code in an `// ignore:` comment that is not a warning's code."""
    for code, (line, column, _) in ignored_codes(file.lines):
        if code not in WARNINGS:
            message = f"{shortened(code)!r} is not a warning, and errors cannot be ignored."
            meant = closest_word(code, WARNINGS)
            cure = f"Remove it. The warnings are {', '.join(WARNINGS)}."
            cure = f"Remove it, or write {meant}" if meant else cure
            excerpt = file.lines[line - 1] if line else ""
            yield Problem("bad-ignore", message, cure, line, column, None, excerpt, "warning")


def _long_texts(level: Level) -> Iterator[Flaw]:
    for code, key, text, room in (
        ("long-note", "note", level.note, NOTE_COLUMNS),
        ("long-hint", "hint", level.hint, HINT_COLUMNS),
    ):
        if columns_of(text) > room:
            fitting = bisect_right(range(len(text)), room, key=lambda n: columns_of(text[: n + 1]))
            message = f"The {key} may be cut short: it has {len(text):,} characters."
            yield Flaw(code, message, f"Shorten it to {fitting}.", key)
