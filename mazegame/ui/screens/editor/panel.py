"""The editor's panel: the live verdict."""

from collections.abc import Callable

from mazegame.core.plural import counted
from mazegame.editor.assessment import Assessment
from mazegame.formats.problems import Problem
from mazegame.ui.panels.parts import INSIDE, boxed, prose
from mazegame.ui.text import Line, Span, spread, verdict_word


def headline(assessment: Assessment | None) -> Span:
    if not assessment:
        return "Judging…", "faint"
    if not assessment.verdict:
        return counted(len(assessment.problems), "problem"), "bad"
    return verdict_word(assessment.verdict)


def explain(problem: Problem, key_for: Callable[[str], str]) -> str:
    """The validator's cures speak of symbols and options; here they are keys."""
    if problem.code in ("no-start", "no-exit"):
        return f"{problem.message} Place one with {key_for(problem.code.removeprefix('no-'))}."
    if problem.code.endswith(("-symbol", "-symbols")):
        return f"{problem.message} Draw over it; {key_for('problem')} takes you there."
    if problem.line and not problem.position:
        return f"{problem.message} Mend it under Details ({key_for('details')})."
    return problem.explanation


def remark(assessment: Assessment | None, key_for: Callable[[str], str]) -> Span:
    """The one thing most worth telling the author."""
    if assessment and assessment.problems:
        return explain(assessment.problems[0], key_for), "bad"
    if assessment and assessment.verdict and (cure := assessment.verdict.cure):
        return f"{assessment.verdict}. {cure}", "bad"
    if assessment and assessment.weaknesses:
        return " ".join(assessment.weaknesses[0][1:3]), "accent"
    return "", "text"


def verdict_panel(assessment: Assessment | None) -> list[Line]:
    verdict = assessment.verdict if assessment else None

    def row(label: str, *figures: int | None) -> Line:
        text = "".join(f"{'-' if figure is None else figure:>6}" for figure in figures)
        return spread((label, "faint"), [(text if verdict else "", "text")], INSIDE)

    rows = [
        [("needs   has".rjust(INSIDE), "faint")],
        row("Steps", *(verdict.par, verdict.steps) if verdict else ()),
        row("Presses", *(verdict.needed, verdict.compass) if verdict else ()),
    ]
    lines = boxed(*headline(assessment), rows)
    if not assessment:
        return lines
    for problem in assessment.problems[:3]:
        lines += prose(f"! {problem.message}", "bad")
    for label, figure in assessment.difficulty.facts:
        fact = prose(f"{label.capitalize()} {figure}")
        lines += fact if len(fact) == 1 else [*prose(label.capitalize(), "faint"), *prose(figure)]
    return lines
