"""Lines of a text file that keep their line numbers."""

from array import array
from bisect import bisect_left
from collections.abc import Sequence
from itertools import compress, count
from operator import not_
from typing import NamedTuple

from mazegame.core.grid import Position
from mazegame.formats.problems import Place, Report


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
        if not rows:
            return self
        lines: list[str] = []
        numbers = array("i")
        for after, before in zip([-1, *rows], [*rows, len(self.lines)], strict=True):
            lines += self.lines[after + 1 : before]
            numbers.extend(self.numbers[after + 1 : before])
        return Block(lines, numbers)

    def trimmed(self) -> "Block":
        """Without the empty lines at its ends."""
        first, last = 0, len(self.lines)
        while first < last and not self.lines[first].strip():
            first += 1
        while first < last and not self.lines[last - 1].strip():
            last -= 1
        return self.part(range(first, last))

    def numbered(self, start: int = 0, stop: float = float("inf")) -> list[tuple[int, str]]:
        """The lines between two line numbers that are not empty, each with its number."""
        rows = range(bisect_left(self.numbers, start), bisect_left(self.numbers, stop))
        return [(self.numbers[n], self.lines[n]) for n in rows if self.lines[n].strip()]

    def bare_rows(self) -> list[str]:
        """Without the indent, or blanks at their ends."""
        indent = self.indent
        return [*map(str.rstrip, [line[indent:] for line in self.lines] if indent else self.lines)]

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
