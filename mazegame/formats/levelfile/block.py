"""A piece of a text file, kept with its line numbers so that a problem can point at its line."""

from array import array
from bisect import bisect_left
from collections.abc import Callable, Sequence
from itertools import compress, count
from operator import not_
from typing import NamedTuple

from mazegame.core.grid import Position
from mazegame.formats.problems import Place, Report

GLANCE_LINES = 60
"""The form of a text is told from this many of its first lines."""
GLANCE_COLUMNS = 400
"""A long line is judged by this many of its first characters."""


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


class Block(NamedTuple):
    """Some lines of a file, each with its line number. A `row` is an index into these lines."""

    lines: list[str]
    numbers: Sequence[int]

    def place(self, row: int, offset: int, position: Position | None = None) -> Place:
        """Return the place in the file of the character at an offset, from 0, in one row."""
        return Place(self.numbers[row], offset + 1, position)

    def locator(self, source_of: Callable[[int, int], Position]) -> Callable[[Position], Place]:
        """Return a function that gives the place in the file of a tile of the grid.

        `source_of` takes the tile's row and column, and gives its row and offset in this block.
        """
        return lambda position: self.place(*source_of(*position), position)

    def glance(self) -> str:
        """Return a sample for quick tests: how the first lines and the middle one begin."""
        lines = [*self.lines[:GLANCE_LINES], self.lines[len(self.lines) // 2]]
        return "\n".join(line[:GLANCE_COLUMNS] for line in lines)

    def part(self, rows: range) -> "Block":
        if len(rows) == len(self.lines):
            return self
        return Block(self.lines[rows.start : rows.stop], self.numbers[rows.start : rows.stop])

    def without(self, rows: Sequence[int]) -> "Block":
        """Return the block without the given rows, which must be in rising order."""
        if not rows:
            return self
        lines: list[str] = []
        numbers = array("i")
        for after, before in zip([-1, *rows], [*rows, len(self.lines)], strict=True):
            lines += self.lines[after + 1 : before]
            numbers.extend(self.numbers[after + 1 : before])
        return Block(lines, numbers)

    def trimmed(self) -> "Block":
        """Return the block without the empty lines at its beginning and its end."""
        rows = range(len(self.lines))
        first = next((n for n in rows if self.lines[n].strip()), 0)
        last = next((n for n in reversed(rows) if self.lines[n].strip()), -1)
        return self.part(range(first, last + 1))

    def numbered(self, start: int = 0, stop: float = float("inf")) -> list[tuple[int, str]]:
        """Return (number, line) for the lines that are not empty, from number `start` to `stop`."""
        rows = range(bisect_left(self.numbers, start), bisect_left(self.numbers, stop))
        return [(self.numbers[n], self.lines[n]) for n in rows if self.lines[n].strip()]

    def bare_rows(self) -> list[str]:
        """Return the lines without their common indent, and without blanks at their ends."""
        indent = self.indent
        return [*map(str.rstrip, [line[indent:] for line in self.lines] if indent else self.lines)]

    @property
    def indent(self) -> int:
        """The number of blanks that all the lines begin with."""
        if self.lines[0][:1] not in " \t":
            return 0
        indents = (len(line) - len(line.lstrip(" \t")) for line in self.lines if line.strip())
        return min(indents, default=0)

    @property
    def width(self) -> int:
        """The length of the longest line, with its indent but without blanks at its end."""
        return max(map(len, map(str.rstrip, self.lines)))

    def without_empty_lines(self, report: Report, blank_row_width: int | None = None) -> "Block":
        """Return the block without its empty lines. They are reported unless it is double-spaced.

        A line of at least `blank_row_width` blanks is a row of floor, and is kept.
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
