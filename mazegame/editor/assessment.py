"""Everything the editor says about a draft, from the same reader and rules as `check`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from mazegame.core.game import Game
from mazegame.core.verdict import Verdict
from mazegame.editor.draft import Draft
from mazegame.formats.problems import LevelError, Problem
from mazegame.formats.reader import parse
from mazegame.rules import judge, rule_of, weaknesses
from mazegame.rules.protocol import Difficulty, Flaw


class Assessment(NamedTuple):
    problems: Sequence[Problem] = ()
    verdict: Verdict | None = None
    best: Game | None = None
    """The best play, played out."""
    weaknesses: Sequence[Flaw] = ()
    difficulty: Difficulty = Difficulty()


def assess(draft: Draft) -> Assessment:
    try:
        level = parse(draft.text().encode())
    except LevelError as error:
        return Assessment(error.problems)
    verdict = judge(level)
    difficulty = Difficulty() if verdict.par is None else rule_of(level).explain(level, verdict)
    best = Game(level, verdict.unlimited(), verdict.best_play or "")
    return Assessment((), verdict, best, weaknesses(level, verdict), difficulty)


def with_tightest_budget(draft: Draft) -> Draft:
    """No step and no press to spare. A doors level keeps as many of its presses as help."""
    presses = draft.field("compass")
    level = parse(draft.with_fields({"compass": "", "steps": ""}).text().encode())
    if level.doors and presses.isdecimal():
        level = replace(level, compass=int(presses[:15]))
    verdict = judge(level)
    if verdict.par is None:
        raise LevelError([Problem("no-way-out", "There is no way out, so no budget would do.")])
    return draft.with_fields({"compass": str(verdict.needed), "steps": str(verdict.par)})
