"""What is wrong with a maze, where, and how to cure it."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Literal, NamedTuple, NoReturn

from mazegame.core.grid import MAX_TILES, Position
from mazegame.core.text import counted, harmless

MOST_SHOWN = 40


class Place(NamedTuple):
    """A spot in a file (counted from 1), on the grid (from 0), or both."""

    line: int | None = None
    column: int | None = None
    position: Position | None = None


NOWHERE = Place()


class Problem(NamedTuple):
    code: str
    message: str
    cure: str = ""
    line: int | None = None
    column: int | None = None
    position: Position | None = None
    excerpt: str = ""
    """The line that the problem is on."""
    severity: Literal["error", "warning"] = "error"
    sketch: tuple[str, ...] = ()
    """The grid with row and column numbers, where a position is wanted."""

    @property
    def explanation(self) -> str:
        return harmless(f"{self.message} {self.cure}".strip())

    def __str__(self) -> str:
        if self.line:
            return f"line {self.line}, column {self.column}: {self.explanation}"
        if self.position:
            return f"row {self.position[0]}, col {self.position[1]}: {self.explanation}"
        return self.explanation


class LevelError(ValueError):
    """The input is not a valid level. `problems` says why."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(self.problems)

    @property
    def lacks_only_marks(self) -> bool:
        """Whether the maze itself was read, and needs nothing but its start or exit placed."""
        return all(problem.code in ("no-start", "no-exit") for problem in self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Report:
    """Gathers the problems of one input, so that all of them are told at once."""

    def __init__(self) -> None:
        self.lines: Sequence[str] = ()
        self._problems: list[Problem] = []
        self._count = 0

    def __bool__(self) -> bool:
        return bool(self._count)

    def add(
        self, code: str, message: str, cure: str, place: Place = NOWHERE, sketch: Sequence[str] = ()
    ) -> None:
        self._count += 1
        # A problem without a place is about the whole maze, and too important to crowd out.
        if len(self._problems) < MOST_SHOWN or place == NOWHERE:
            line = place.line
            excerpt = self.lines[line - 1] if line and line <= len(self.lines) else ""
            self._problems.append(
                Problem(code, message, cure, *place, excerpt=excerpt, sketch=(*sketch,))
            )

    def add_each(self, code: str, found: Iterable[tuple[str, str, Place]], total: int) -> None:
        """Add `total` problems, working out only those that will be shown."""
        before = self._count
        for message, cure, place in islice(found, max(MOST_SHOWN - len(self._problems), 0)):
            self.add(code, message, cure, place)
        self._count = before + total

    def fail(self, code: str, message: str, cure: str, place: Place = NOWHERE) -> NoReturn:
        """Add a problem that makes it pointless to read on."""
        self.add(code, message, cure, place)
        raise self.error()

    def fail_empty(self) -> NoReturn:
        self.fail("empty", "There is no maze here.", "Draw one, such as S..E on a line.")

    def stop_if_full(self) -> None:
        """For readers that would take long to count problems that nobody will see."""
        if self._count >= MOST_SHOWN:
            message = f"Reading stopped after {MOST_SHOWN} problems."
            self.fail("more-problems", message, "Mend these and check again.")

    def limit_tiles(self, rows: int, cols: int) -> None:
        if rows * cols > MAX_TILES:
            message = f"The maze has {rows * cols:,} tiles or more; the limit is 20 million."
            self.fail("too-large", message, "Use a smaller maze.")

    def error(self) -> LevelError:
        problems = sorted(self._problems, key=lambda p: (not p.line, p.line or 0, p.column or 0))
        if hidden := self._count - len(problems):
            message = f"And {counted(hidden, 'more problem')}."
            problems.append(Problem("more-problems", message, "Mend these and check again."))
        return LevelError(problems)
