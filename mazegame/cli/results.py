"""Formats what `check` found in a file as text, as JSON or as annotations for GitHub."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from mazegame.cli.output import describe, styled
from mazegame.core.level import Level
from mazegame.core.text import counted, sanitize
from mazegame.core.verdict import Verdict
from mazegame.formats.problems import Problem
from mazegame.rules.protocol import Difficulty

_MOST_POSITIONS = 8
"""`check --explain` lists up to this many positions on a line, and then says "and N more"."""
_MOST_ANNOTATIONS = 10
"""GitHub shows only this many annotations of one severity for each step of a workflow."""
_MOST_LISTED = 20
"""When GitHub would hide some annotations, one summary lists up to this many of them."""
# The characters that must be escaped in the two parts of a GitHub workflow command.
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


class Annotation(NamedTuple):
    severity: str
    message: str
    properties: Mapping[str, object]

    def __str__(self) -> str:
        """Return the line that makes GitHub Actions show this annotation."""
        pairs = (f"{key}={str(it).translate(_IN_PROPERTY)}" for key, it in self.properties.items())
        return sanitize(
            f"::{self.severity} {','.join(pairs)}::{self.message.translate(_IN_MESSAGE)}"
        )


class FileResult(NamedTuple):
    path: str
    problems: Sequence[Problem]
    level: Level | None = None
    verdict: Verdict | None = None
    read_as: str | None = None
    difficulty: Difficulty | None = None
    suggestion: str | None = None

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
                    "message": _with_cure(problem),
                }
                for problem in self.problems
            ],
            **({"difficulty": measures, "suggestion": self.suggestion} if explain else {}),
        }

    def as_text(self) -> Iterator[str]:
        yield from describe(self.path, self.problems)
        word, rest = "Invalid", ""
        if self.verdict is not None:
            word, rest = self.verdict.wording.headline, self.verdict.wording.tail
        yield f"{sanitize(self.path)}: {styled(word, 'green' if self.winnable else 'red')}{rest}"
        if self.read_as:
            yield f"  read as: {self.read_as}"
        yield from (f"  {line}" for line in self._explanation())

    def as_quiet_text(self) -> Iterator[str]:
        yield from describe(self.path, self.problems)
        if self.read_as:
            yield f"{sanitize(self.path)}: read as: {self.read_as}"

    def as_annotations(self) -> Iterator[Annotation]:
        """Yield GitHub annotations. Each message names its file, as the log shows only messages."""
        for problem in self.problems:
            place = {"line": problem.line, "col": problem.column} if problem.line else {}
            message = f"{':'.join(map(str, [self.path, *place.values()]))}: {_with_cure(problem)}"
            properties = {"file": self.path, **place, "title": problem.code}
            yield Annotation(problem.severity, message, properties)
        if self.read_as:
            message = f"{self.path}: read as: {self.read_as}"
            yield Annotation("notice", message, {"file": self.path, "title": "read-as"})
        if self.difficulty or self.suggestion:
            message = "\n".join([f"{self.path}: {self.verdict}", *self._explanation()])
            yield Annotation("notice", message, {"file": self.path, "title": "difficulty"})

    def _explanation(self) -> Iterator[str]:
        difficulty = self.difficulty or Difficulty()
        yield from (f"{label}: {figure}" for label, figure in difficulty.facts)
        for label, tiles in difficulty.places.items():
            shown = "  ".join(f"{row},{col}" for row, col in tiles[:_MOST_POSITIONS])
            if (hidden := len(tiles) - _MOST_POSITIONS) > 0:
                shown += f" and {hidden:,} more"
            if shown:
                yield f"{label} at {shown}"
        if self.suggestion:
            yield f"suggestion: {self.suggestion}"


def _with_cure(problem: Problem) -> str:
    return problem.explanation if problem.line else str(problem)


def for_github(annotations: Sequence[Annotation]) -> Iterator[str]:
    """Yield the lines to print for GitHub Actions.

    GitHub shows only ten annotations of each severity. If there are more, the tenth becomes a
    summary of all but the first nine, and those are then printed in full as plain lines of the log.
    """
    counts, seen = Counter(it.severity for it in annotations), Counter[str]()
    rest: dict[str, list[str]] = {}
    for annotation in annotations:
        severity = annotation.severity
        seen[severity] += 1
        if seen[severity] < _MOST_ANNOTATIONS or counts[severity] == _MOST_ANNOTATIONS:
            yield str(annotation)
        else:
            rest.setdefault(severity, []).append(annotation.message)
    for severity, messages in rest.items():
        title = counted(len(messages), f"more {severity}")
        listed = "\n".join([f"{title}, which the log has in full:", *messages[:_MOST_LISTED]])
        yield str(Annotation(severity, listed, {"title": title}))
        for line in "\n".join(messages).split("\n"):
            # GitHub would take a line that starts with :: or contains ##[ for a command.
            yield sanitize(f"{severity}: {line}").replace("##[", "## [")
