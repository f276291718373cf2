"""Checks the level that is being edited, with the same reader and rules as `mazegame check`."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from mazegame.core.game import Game
from mazegame.core.level import Level
from mazegame.core.verdict import Verdict
from mazegame.editor.draft import Draft
from mazegame.editor.suggestion import Suggestion, suggest
from mazegame.formats.checking import diagnose, difficulty_of
from mazegame.formats.loading import parse, parse_maze
from mazegame.formats.problems import LevelError, Problem
from mazegame.rules import judge
from mazegame.rules.protocol import Difficulty

_SEARCHING = Suggestion("Looking for a change that helps…")


class Assessment(NamedTuple):
    """The result of checking the level that is being edited. An invalid one has only `problems`.

    `difficulty` and `suggestion` are slow to work out, so the `with_` methods add them later.
    """

    problems: Sequence[Problem] = ()
    level: Level | None = None
    verdict: Verdict | None = None
    best: Game | None = None
    """A finished game that took the best route, for the editor to draw."""
    difficulty: Difficulty | None = None
    suggestion: Suggestion | None = None
    ignored: Collection[str] = ()
    """The codes of the warnings that the level turns off with an `// ignore:` comment."""

    def with_suggestion(self) -> "Assessment":
        if self.level is None or self.verdict is None:
            return self
        return self._replace(suggestion=suggest(self.level, self.verdict, self.ignored))

    def with_difficulty(self) -> "Assessment":
        if self.level is None or self.verdict is None:
            return self
        return self._replace(difficulty=difficulty_of(self.level, self.verdict))


def assess(draft: Draft) -> Assessment:
    try:
        problems, level, verdict = diagnose(file := parse_maze(draft.text().encode(), "draft.maze"))
    except LevelError as error:
        return Assessment(error.problems)
    best = Game(level, verdict.unlimited(), verdict.best_play or "")
    return Assessment(
        problems, level, verdict, best, None, _SEARCHING if problems else None, file.ignored
    )


def with_tightest_budget(draft: Draft) -> Draft:
    """Return the draft with just enough steps and presses to win. Raises `LevelError`.

    In a doors level, more compass presses can shorten the route. Such a level keeps as many of
    the presses that its author gave as do shorten it.
    """
    presses = draft.field("compass")
    level = parse(draft.with_fields({"compass": "", "steps": ""}).text().encode())
    verdict = judge(replace(level, compass=int(presses[:15]) if presses.isdecimal() else None))
    if verdict.par is None:
        message = "The exit cannot be reached, so no number of steps and presses would win."
        raise LevelError([Problem("no-way-out", message)])
    return draft.with_fields({"compass": str(verdict.needed), "steps": str(verdict.par)})


def with_suggestion_applied(draft: Draft, suggestion: Suggestion) -> Draft:
    for position, kind in suggestion.tiles.items():
        draft = draft.painted(position, kind.symbol)
    return draft.with_fields({key: str(value) for key, value in suggestion.budget.items()})
