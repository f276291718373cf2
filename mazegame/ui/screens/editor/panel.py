"""The editor's panel: the live verdict, and how hard the level is."""

from collections.abc import Callable, Iterator

from mazegame.core.grid import Position
from mazegame.core.referee import Remark
from mazegame.core.text import counted
from mazegame.editor.assessment import Assessment
from mazegame.formats.problems import Problem
from mazegame.rules.protocol import Difficulty
from mazegame.ui.panels import gauges
from mazegame.ui.screens.editor.scene import place_marks
from mazegame.ui.text import INSIDE, PANEL_WIDTH, Line, Span, boxed, figure, prose, spread, width_of

_MARKS = ("start", "exit")


def headline(assessment: Assessment | None) -> Span:
    if not assessment:
        return "Judging…", "faint"
    if _missing_marks(assessment):
        return "Needs marks", "info"
    if assessment.verdict is None:
        return counted(len(assessment.problems), "problem"), "bad"
    return ("Winnable", "good") if assessment.verdict.winnable else ("Not winnable", "bad")


def explain(problem: Problem, key_for: Callable[[str], str]) -> Span:
    """The validator's cures speak of symbols, options and lines; here they are keys."""
    cure = problem.cure
    if problem.code in ("no-start", "no-exit"):
        key = key_for(problem.code.removeprefix("no-"))
        cure = f"Click on floor to place it, or move there and press {key}."
    elif problem.code.endswith(("-symbol", "-symbols")):
        cure = f"Draw over it; {key_for('problem')} takes you there."
    elif problem.code in ("too-few-presses", "too-few-steps"):
        cure += f" {key_for('fit')} fits the budget."
    elif problem.code in ("unknown-key", "missing-colon", "repeated-key", "bad-value"):
        cure = f"Mend it under Details ({key_for('details')})."
    return problem._replace(cure=cure).explanation, _ink(problem)


def remark(assessment: Assessment | None, key_for: Callable[[str], str]) -> Span | None:
    """The one thing most worth telling the author."""
    if not (assessment and assessment.problems):
        return None
    if _missing_marks(assessment) == _MARKS:
        keys = f"{key_for('start')} and {key_for('exit')}"
        return f"No start or exit yet. Click where they go, or move there and press {keys}.", "info"
    text, ink = explain(assessment.problems[0], key_for)
    return text, "info" if _missing_marks(assessment) else ink


def _missing_marks(assessment: Assessment) -> tuple[str, ...]:
    """The marks that a draft lacks, if nothing else is wrong with it."""
    missing = tuple(problem.code.removeprefix("no-") for problem in assessment.problems)
    return missing if set(missing) <= set(_MARKS) else ()


def _ink(problem: Problem) -> str:
    return "bad" if problem.severity == "error" else "accent"


def reason_at(assessment: Assessment | None, cursor: Position) -> Remark | None:
    difficulty = assessment.difficulty if assessment else None
    return difficulty.reasons.get(cursor) if difficulty else None


def verdict_panel(assessment: Assessment | None, reason: Remark | None) -> list[Line]:
    verdict = assessment.verdict if assessment else None

    def row(label: str, needs: int | None, has: int | None) -> Line:
        text = "".join(f"{'-' if count is None else count:>6}" for count in (needs, has))
        return spread((label, "faint"), [(text, "text")], INSIDE)

    rows: list[Line] = [[("needs   has".rjust(INSIDE), "faint")]]
    if verdict is None:
        rows += [[("Steps", "faint")], [("Presses", "faint")]]
    else:
        rows.append(row("Steps", verdict.par, verdict.steps))
        rows.append(row("Presses", verdict.needed, verdict.compass))
    lines = boxed(*headline(assessment), rows)
    if not assessment or _missing_marks(assessment):
        return lines
    if reason:
        return lines + gauges.remark(reason, reason.title)
    lines += _difficulty_lines(assessment.difficulty or Difficulty())
    # The first problem of a valid level is told in full under the map.
    untold = assessment.problems if verdict is None else assessment.problems[1:]
    for problem in untold[:3]:
        lines += prose(f"! {problem.message}", _ink(problem))
    return lines


def _difficulty_lines(difficulty: Difficulty) -> Iterator[Line]:
    for label, value in difficulty.facts:
        if len(label) + len(value) < PANEL_WIDTH - 2:
            yield figure(label.capitalize(), (value, "text"))
        else:
            yield from prose(label.capitalize(), "faint") + prose(value)
    legend: list[Line] = [
        [(" ", "text"), mark, (f" {label.capitalize():<8}", "text")]
        for label, mark in place_marks(difficulty).items()
    ]
    while legend:
        line = legend.pop(0)
        yield line + legend.pop(0) if legend and width_of(line + legend[0]) <= PANEL_WIDTH else line
