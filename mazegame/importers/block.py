"""Lines of a text file that keep their line numbers."""

from array import array
from collections.abc import Sequence
from itertools import compress, count
from operator import not_
from typing import NamedTuple, NoReturn

from mazegame.core.grid import Position
from mazegame.levelfile.problems import Place, Report


class Block(NamedTuple):
    lines: list[str]
    numbers: Sequence[int]

    def place(self, row: int, offset: int, position: Position | None = None) -> Place:
        return Place(self.numbers[row], offset + 1, position)

    def part(self, rows: range) -> "Block":
        if len(rows) == len(self.lines):
            return self
        return Block(self.lines[rows.start : rows.stop], self.numbers[rows.start : rows.stop])

    def without(self, rows: Sequence[int]) -> "Block":
        lines: list[str] = []
        numbers = array("i")
        for after, before in zip([-1, *rows], [*rows, len(self.lines)], strict=True):
            lines += self.lines[after + 1 : before]
            numbers.extend(self.numbers[after + 1 : before])
        return Block(lines, numbers)

    @property
    def indent(self) -> int:
        """The indent that all lines share."""
        if self.lines[0][:1] not in " \t":
            return 0
        indents = (len(line) - len(line.lstrip(" \t")) for line in self.lines if line.strip())
        return min(indents, default=0)

    @property
    def width(self) -> int:
        return max(map(len, map(str.rstrip, self.lines)))

    def without_gaps(self, report: Report, blank_row_width: int | None = None) -> "Block":
        """Drop the empty lines of a double-spaced grid, and report any others.

        A line of `blank_row_width` blanks or more is a row of floor, not an empty line.
        """
        lines = self.lines
        enough = blank_row_width or float("inf")
        blank = compress(count(), map(not_, map(str.strip, lines)))
        empty = [n for n in blank if len(lines[n]) < enough]
        if not empty:
            return self
        if empty == list(range(1, len(lines), 2)):
            return Block(lines[::2], self.numbers[::2])
        message = "There is an empty line inside the maze."
        cure = "Remove it, or write its floor with dots."
        found = ((message, cure, self.place(n, 0)) for n in empty)
        report.add_each("empty-line", found, len(empty))
        return self.without(empty)

    def refuse_two_mazes(self, one: int, other: int, report: Report) -> NoReturn:
        one, other = sorted((one, other))
        message = (
            f"A maze begins on line {self.numbers[one]}, "
            f"and another, or more of it, on line {self.numbers[other]}."
        )
        cure = "Keep one maze, with no other lines among its rows."
        report.fail("two-mazes", message, cure, self.place(other, 0))
