"""The text of the editor's screen: the verdict, the problems, and how hard the level is."""

from collections.abc import Callable, Iterator

from mazegame.core.grid import Position
from mazegame.core.referee import Remark
from mazegame.core.text import counted
from mazegame.editor.assessment import Assessment
from mazegame.formats.problems import Problem
from mazegame.rules.protocol import Difficulty
from mazegame.ui.panels.gauges import Room
from mazegame.ui.screens.editor.scene import place_marks
from mazegame.ui.text import Line, Span, boxed, spread

_ENDPOINTS = ("start", "exit")
_HEADER_PROBLEMS = ("unknown-key", "bulleted-key", "missing-colon", "repeated-key", "bad-value")
_MOST_PROBLEMS = 3
"""The panel lists no more problems than this."""


def headline(assessment: Assessment | None) -> Span:
    if not assessment:
        return "Judging…", "faint"
    if missing := _missing_endpoints(assessment):
        return f"No {' or '.join(missing)}", "info"
    if assessment.verdict is None:
        return counted(len(assessment.problems), "problem"), "bad"
    return ("Winnable", "good") if assessment.verdict.winnable else ("Not winnable", "bad")


def explain(problem: Problem, key_for: Callable[[str], str]) -> Span:
    """Return a problem with its cure, which names the editor's keys instead of lines of a file."""
    cure = problem.cure
    if problem.code in ("no-start", "no-exit"):
        key = key_for(problem.code.removeprefix("no-"))
        cure = f"Click on floor to place it, or move there and press {key}."
    elif problem.code.endswith(("-symbol", "-symbols")):
        cure = f"Press {key_for('problem')} to go there, and draw over it."
    elif problem.code in ("too-few-presses", "too-few-steps"):
        cure += f" Press {key_for('fit')} to fit the budget."
    elif problem.code in _HEADER_PROBLEMS:
        cure = f"Press {key_for('details')} to mend it."
    return problem._replace(cure=cure).explanation, _ink(problem)


def main_message(assessment: Assessment | None, key_for: Callable[[str], str]) -> Span | None:
    """Return the first problem and its cure, for the line under the board."""
    if not (assessment and assessment.problems):
        return None
    if _missing_endpoints(assessment) == _ENDPOINTS:
        keys = f"{key_for('start')} and {key_for('exit')}"
        return f"No start or exit yet. Click where they go, or move there and press {keys}.", "info"
    text, ink = explain(assessment.problems[0], key_for)
    return text, "info" if _missing_endpoints(assessment) else ink


def _missing_endpoints(assessment: Assessment) -> tuple[str, ...]:
    """Return which of "start" and "exit" the draft lacks, if nothing else is wrong with it."""
    missing = tuple(problem.code.removeprefix("no-") for problem in assessment.problems)
    return missing if set(missing) <= set(_ENDPOINTS) else ()


def _ink(problem: Problem) -> str:
    return "bad" if problem.severity == "error" else "accent"


def reason_at(assessment: Assessment | None, cursor: Position) -> Remark | None:
    """Return why the fork under the cursor is of its kind, if the rule has anything to say."""
    difficulty = assessment.difficulty if assessment else None
    return difficulty.reasons.get(cursor) if difficulty else None


def verdict_panel(
    assessment: Assessment | None, reason: Remark | None, room: Room, key_for: Callable[[str], str]
) -> list[Line]:
    """Return the verdict's box, and under it the suggestion, the problems and the difficulty.

    A `reason` for the fork under the cursor takes the place of all three.
    """
    verdict, inside = assessment.verdict if assessment else None, room.width - 4

    def row(label: str, *counts: int | None) -> Line:
        text = "".join(f"{'-' if count is None else count:>6}" for count in counts)
        return spread((label, "faint"), [(text, "text")], inside)

    steps = () if verdict is None else (verdict.par, verdict.steps)
    presses = () if verdict is None else (verdict.needed, verdict.compass)
    heading: Line = [("needs   has".rjust(inside), "faint")]
    rows = [heading, row("Steps", *steps), row("Presses", *presses)]
    lines = boxed(*headline(assessment), rows, inside)
    if not assessment or _missing_endpoints(assessment):
        return lines
    if reason:
        return lines + room.prose(reason.title, reason.tone) + room.prose(reason.text)
    if suggestion := assessment.suggestion:
        offer = f" Press {key_for('improve')} to do that." if suggestion.was_found else ""
        lines += [*room.prose(suggestion.text + offer, "info" if offer else "faint"), []]
    # The first problem of a valid level is shown in full under the board.
    others = assessment.problems if verdict is None else assessment.problems[1:]
    for problem in others[:_MOST_PROBLEMS]:
        lines += room.prose(f"! {problem.message}", _ink(problem))
    return [*lines, *_difficulty_lines(assessment.difficulty or Difficulty(), room)]


def _difficulty_lines(difficulty: Difficulty, room: Room) -> Iterator[Line]:
    for label, value in difficulty.facts:
        if len(label) + len(value) < room.width - 2:
            yield spread((f" {label.capitalize()}", "faint"), [(value, "text")], room.width - 1)
        else:
            yield from room.prose(label.capitalize(), "faint") + room.prose(value)
    for label, sign in place_marks(difficulty).items():
        yield [(" ", "text"), sign, (f" {label.capitalize()}", "text")]
