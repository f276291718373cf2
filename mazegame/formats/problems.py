"""The types that say what is wrong with a maze, where it is wrong, and how to mend it."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Literal, NamedTuple, NoReturn

from mazegame.core.grid import MAX_TILES, Position
from mazegame.core.text import counted, sanitize

MOST_SHOWN = 40
"""The most problems that are listed for one file. Any more are only counted."""
_MEND_THESE = "Mend the problems shown, and check again."


class Place(NamedTuple):
    """Where something is: a line and column of a file, a position on the grid, or both.

    Lines and columns count from 1, and positions from 0.
    """

    line: int | None = None
    column: int | None = None
    position: Position | None = None


NOWHERE = Place()


def line_at(lines: Sequence[str], place: Place) -> str:
    """Return the line that a place is on, or "" if it is not on one."""
    return lines[place.line - 1] if place.line and place.line <= len(lines) else ""


class Problem(NamedTuple):
    """One error or warning about a maze."""

    code: str
    """A short name for the kind of problem, such as `uneven-row`."""
    message: str
    cure: str = ""
    """What the user can do to mend the problem."""
    line: int | None = None
    column: int | None = None
    position: Position | None = None
    excerpt: str = ""
    """The text of the line that the problem is on."""
    severity: Literal["error", "warning"] = "error"
    sketch: tuple[str, ...] = ()
    """A drawing of the grid with row and column numbers, to help the user name a position."""

    @property
    def explanation(self) -> str:
        """The message and the advice on mending it together, made safe to print on a terminal."""
        return sanitize(f"{self.message} {self.cure}".strip())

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
    def lacks_only_endpoints(self) -> bool:
        """Whether the maze was read, and lacks only a start or an exit."""
        return all(problem.code in ("no-start", "no-exit") for problem in self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Report:
    """Collects the problems of one input, so that the user is told all of them at once.

    `if report:` tests whether it holds any problem.
    """

    def __init__(self) -> None:
        self.lines: list[str] = []
        """The lines of the file, from which each problem takes its excerpt."""
        self._problems: list[Problem] = []
        self._count = 0

    def __bool__(self) -> bool:
        return bool(self._count)

    def add(
        self, code: str, message: str, cure: str, place: Place = NOWHERE, sketch: Sequence[str] = ()
    ) -> None:
        """Record a problem, and let the caller read on."""
        self._count += 1
        # A problem without a place is about the whole maze, and too important to crowd out.
        if len(self._problems) < MOST_SHOWN or place == NOWHERE:
            excerpt = line_at(self.lines, place)
            self._problems.append(Problem(code, message, cure, *place, excerpt, sketch=(*sketch,)))

    def add_each(self, code: str, found: Iterable[tuple[str, str, Place]], total: int) -> None:
        """Record `total` problems of one kind, given as (message, cure, place).

        `found` may be a very long iterator, since only the problems that will be shown are taken.
        """
        before = self._count
        for message, cure, place in islice(found, max(MOST_SHOWN - len(self._problems), 0)):
            self.add(code, message, cure, place)
        self._count = before + total

    def fail(self, code: str, message: str, cure: str, place: Place = NOWHERE) -> NoReturn:
        """Record a problem that makes it pointless to read on, and raise `LevelError`."""
        self.add(code, message, cure, place)
        raise self.error()

    def fail_empty(self) -> NoReturn:
        self.fail("empty", "There is no maze here.", "Draw a maze, such as S..E on a line.")

    def stop_if_full(self) -> None:
        """Raise `LevelError` if no more problems can be shown.

        A reader calls this where it would take long to count problems that nobody will see.
        """
        if self._count >= MOST_SHOWN:
            self.fail("more-problems", f"Reading stopped after {MOST_SHOWN} problems.", _MEND_THESE)

    def limit_tiles(self, rows: int, cols: int) -> None:
        """Raise `LevelError` if a maze of this size is past the limit."""
        if rows * cols > MAX_TILES:
            message = f"The maze has {rows * cols:,} tiles or more; the limit is 20 million."
            self.fail("too-large", message, "Use a smaller maze.")

    def error(self) -> LevelError:
        """Return the error to raise, with the problems in the order of the file."""
        problems = sorted(self._problems, key=lambda p: (not p.line, p.line or 0, p.column or 0))
        if hidden := self._count - len(problems):
            message = f"The file has {counted(hidden, 'more problem')}."
            problems.append(Problem("more-problems", message, _MEND_THESE))
        return LevelError(problems)


def columns_of(text: str) -> int:
    """Return how many terminal columns a text fills. It must hold no control characters."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # Slow to import, and seldom needed.

    return cell_len(text)
