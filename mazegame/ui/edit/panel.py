"""The editor's panel: the live verdict."""

from mazegame.core.review import budget_cure
from mazegame.core.words import counted
from mazegame.editor.assessment import Assessment
from mazegame.ui.lines import Line, Span, spread
from mazegame.ui.page import PANEL_WIDTH
from mazegame.ui.play.panel import boxed, prose

_INSIDE = PANEL_WIDTH - 4


def headline(assessment: Assessment | None) -> Span:
    if not assessment:
        return "Judging…", "faint"
    if not assessment.verdict:
        return counted(len(assessment.problems), "problem"), "bad"
    return ("Winnable", "good") if assessment.verdict.winnable else ("Not winnable", "bad")


def remark(assessment: Assessment | None) -> Span:
    """The one thing most worth telling the author."""
    if assessment and assessment.problems:
        return assessment.problems[0].explanation, "bad"
    if assessment and assessment.verdict and (cure := budget_cure(assessment.verdict)):
        return f"{assessment.verdict}. {cure}", "bad"
    if assessment and assessment.weaknesses:
        return " ".join(assessment.weaknesses[0][1:]), "accent"
    return "", "text"


def verdict_panel(assessment: Assessment | None) -> list[Line]:
    verdict = assessment.verdict if assessment else None

    def row(label: str, *figures: int | None) -> Line:
        text = "".join(f"{'-' if figure is None else figure:>6}" for figure in figures)
        return spread((label, "faint"), [(text if verdict else "", "text")], _INSIDE)

    rows = [
        [("needs   has".rjust(_INSIDE), "faint")],
        row("Steps", *(verdict.par, verdict.steps) if verdict else ()),
        row("Presses", *(verdict.needed, verdict.compass) if verdict else ()),
    ]
    lines = boxed(*headline(assessment), rows)
    if not assessment:
        return lines
    for problem in assessment.problems[:3]:
        lines += prose(f"! {problem.message}", "bad")
    if assessment.pars:
        pars = "  ".join(f"{presses}:{par}" for presses, par in enumerate(assessment.pars))
        lines += [*prose("Par by presses", "faint"), *prose(pars)]
        hasty_wins = any(weak.code == "hasty-player-wins" for weak in assessment.weaknesses)
        lines += prose(
            *(("Hasty player wins", "bad") if hasty_wins else ("Hasty player loses", "good"))
        )
    return lines
