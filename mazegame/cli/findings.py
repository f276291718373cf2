"""What `check` found in one file, in each of its output formats."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mazegame.cli.output import describe, styled
from mazegame.core.grid import Position
from mazegame.core.level import Level
from mazegame.core.text import harmless
from mazegame.core.verdict import Verdict
from mazegame.levelfile.problems import Problem
from mazegame.rules.protocol import Difficulty

_MOST_POSITIONS = 8
# The escapes of GitHub's workflow commands.
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


class Finding(NamedTuple):
    path: str
    problems: Sequence[Problem]
    level: Level | None = None
    verdict: Verdict | None = None
    read_as: str | None = None
    difficulty: Difficulty | None = None

    @property
    def winnable(self) -> bool:
        return bool(self.verdict)

    def as_json(self, *, explain: bool) -> dict[str, object]:
        level, verdict, difficulty = self.level, self.verdict, self.difficulty
        figures = ("par", "needed", "compass", "steps", "proof")
        measures = difficulty and {"facts": dict(difficulty.facts), "places": difficulty.places}
        return {
            "path": self.path,
            "valid": level is not None,
            "rows": level and level.grid.rows,
            "cols": level and level.grid.cols,
            "rule": level and level.rule,
            "read_as": self.read_as,
            "winnable": self.winnable,
            **{name: getattr(verdict, name, None) for name in figures},
            "problems": [
                {
                    "line": problem.line,
                    "column": problem.column,
                    "severity": problem.severity,
                    "code": problem.code,
                    "message": _in_full(problem),
                }
                for problem in self.problems
            ],
            **({"difficulty": measures} if explain else {}),
        }

    def as_text(self) -> Iterator[str]:
        yield from describe(self.path, self.problems)
        word, rest = "Invalid", ""
        if self.verdict is not None:
            word, rest = self.verdict.wording.headline, self.verdict.wording.tail
        yield f"{harmless(self.path)}: {styled(word, 'green' if self.winnable else 'red')}{rest}"
        if self.read_as:
            yield f"  read as: {self.read_as}"
        yield from (f"  {line}" for line in self._measures())

    def as_annotations(self) -> Iterator[str]:
        """The log shows only an annotation's message, so that names the place too."""
        for problem in self.problems:
            place = {"line": problem.line, "col": problem.column} if problem.line else {}
            message = f"{':'.join(map(str, [self.path, *place.values()]))}: {_in_full(problem)}"
            yield _command(problem.severity, message, file=self.path, **place, title=problem.code)
        if self.difficulty:
            message = "\n".join([f"{self.path}: {self.verdict}", *self._measures()])
            yield _command("notice", message, file=self.path, title="difficulty")

    def _measures(self) -> Iterator[str]:
        difficulty = self.difficulty or Difficulty()
        facts, places = difficulty.facts, difficulty.places
        yield from (f"{label}: {figure}" for label, figure in facts)
        yield from (f"{label} at {_listed(tiles)}" for label, tiles in places.items() if tiles)


def _in_full(problem: Problem) -> str:
    return problem.explanation if problem.line else str(problem)


def _listed(positions: Sequence[Position]) -> str:
    shown = "  ".join(f"{row},{col}" for row, col in positions[:_MOST_POSITIONS])
    hidden = len(positions) - _MOST_POSITIONS
    return f"{shown} and {hidden:,} more" if hidden > 0 else shown


def _command(name: str, message: str, **properties: object) -> str:
    pairs = (f"{key}={str(value).translate(_IN_PROPERTY)}" for key, value in properties.items())
    return harmless(f"::{name} {','.join(pairs)}::{message.translate(_IN_MESSAGE)}")
