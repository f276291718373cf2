"""Everything the editor says about a draft, from the same reader and rules as `check`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from mazegame.core.game import Game
from mazegame.core.level import Level
from mazegame.core.verdict import Verdict
from mazegame.editor.draft import Draft
from mazegame.formats.checking import diagnose, difficulty_of
from mazegame.formats.loading import Reading, parse
from mazegame.formats.problems import LevelError, Problem
from mazegame.rules import judge
from mazegame.rules.protocol import Difficulty


class Assessment(NamedTuple):
    problems: Sequence[Problem] = ()
    level: Level | None = None
    verdict: Verdict | None = None
    best: Game | None = None
    """The best play, played out."""
    difficulty: Difficulty | None = None

    def with_difficulty(self) -> "Assessment":
        """A step of its own, so that the verdict need not wait for it."""
        if self.level is None or self.verdict is None:
            return self
        return self._replace(difficulty=difficulty_of(self.level, self.verdict))


def assess(draft: Draft) -> Assessment:
    try:
        problems, level, verdict = diagnose(Reading({}).from_bytes(draft.text().encode()))
    except LevelError as error:
        return Assessment(error.problems)
    best = Game(level, verdict.unlimited(), verdict.best_play or "")
    return Assessment(problems, level, verdict, best)


def with_tightest_budget(draft: Draft) -> Draft:
    """No step and no press to spare. Where presses save steps, as many as help are kept."""
    presses = draft.field("compass")
    level = parse(draft.with_fields({"compass": "", "steps": ""}).text().encode())
    verdict = judge(replace(level, compass=int(presses[:15]) if presses.isdecimal() else None))
    if verdict.par is None:
        raise LevelError([Problem("no-way-out", "There is no way out, so no budget would do.")])
    return draft.with_fields({"compass": str(verdict.needed), "steps": str(verdict.par)})
