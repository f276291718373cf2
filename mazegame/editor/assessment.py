"""Everything the editor says about a draft, from the same reader and rules as `check`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from mazegame.core.doors import DoorSolver
from mazegame.core.game import Game
from mazegame.core.review import Weakness, weaknesses
from mazegame.core.verdict import Verdict, judge
from mazegame.editor.draft import Draft
from mazegame.formats.problems import LevelError, Problem
from mazegame.formats.reader import parse


class Assessment(NamedTuple):
    problems: Sequence[Problem] = ()
    verdict: Verdict | None = None
    best: Game | None = None
    """The best play, played out."""
    weaknesses: Sequence[Weakness] = ()
    pars: Sequence[int] = ()
    """For doors: par with 0, 1, 2 ... presses, until more would not help."""


def assess(draft: Draft) -> Assessment:
    try:
        level = parse(draft.text().encode())
    except LevelError as error:
        return Assessment(error.problems)
    verdict = judge(level)
    pars: list[int] = []
    if isinstance(solver := verdict.guide, DoorSolver):
        floor = solver.farthest(solver.all, level.start_tile)
        while floor not in pars:
            pars.append(solver.cost(solver.all, len(pars), level.start_tile))
    best = Game(level, verdict.unlimited(), verdict.best_play or "")
    return Assessment((), verdict, best, weaknesses(level, verdict), pars)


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
