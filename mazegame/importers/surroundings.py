"""The text around a maze. It is passed over, but it may cast doubt on a guess."""

import re
from typing import NamedTuple

from mazegame.core.grid import Grid, Position
from mazegame.core.text import shortened
from mazegame.importers.block import Block

_MOST_READ = 200
# These are compiled only for a file that has text around it.
_PAIR = r"(?<![\d.])(\d{1,8})(?: {0,9}[,;] {0,9}| {1,9}|\W{1,6}(?:y|col\w{0,3})\W{1,6})(\d{1,8})\b"
_START_WORD = (
    r"(?i)(?<![a-z])(?:start|entr(?:y|ance)|source|src|begin|from|origin|^\W*+(?:in|s)\W*+$)"
)
_EXIT_WORD = r"(?i)(?<![a-z])(?:end|exit|goal|finish|dest|target|^\W*+(?:out|e)\W*+$)"
_MEANS = (
    r"""['"]?s?\W{0,5}(?:(?:is|are|for|means?|represents?|denotes?|indicates?) )?(?:an? |the )?"""
)
_WALL_WORD, _OPEN_WORD = "wall|block|obstacle", "path|open|free|floor|passage|walkable|empty"
_ZERO_IS_WALL = (
    rf"(?i)\b0{_MEANS}(?:{_WALL_WORD})|\b1{_MEANS}(?:{_OPEN_WORD})"
    rf"|\b(?:{_WALL_WORD})s?\"? ?[=:] ?0\b|\b(?:{_OPEN_WORD})s?\"? ?[=:] ?1\b"
)
_ONE_IS_WALL = rf"(?i)\b(?:{_WALL_WORD})s?\"? ?[=:] ?1\b|\b(?:{_OPEN_WORD})s?\"? ?[=:] ?0\b"


class Surroundings(NamedTuple):
    first_line: int
    """The number of the maze's own first line."""
    above: Block = Block([], ())
    below: Block = Block([], ())
    beside: str = ""
    """What shares a line with a list, such as its name or the other members of an object."""

    def lines(self) -> list[tuple[int, str]]:
        """Those that are not blank, with their numbers."""
        return [
            (number, line)
            for block in (self.above, self.below)
            for number, line in zip(block.numbers, block.lines, strict=True)
            if line.strip()
        ]

    def note(self) -> str | None:
        spans = []
        for block in (self.above, self.below):
            numbers = [
                n for n, line in zip(block.numbers, block.lines, strict=True) if line.strip()
            ]
            spans += ["-".join(map(str, sorted({min(numbers), max(numbers)})))] if numbers else []
        if not spans:
            return None
        if len(lines := self.lines()) == 1:
            return f"passed over line {spans[0]} ({shortened(lines[0][1].strip(), 24)!r})"
        return f"passed over lines {' and '.join(spans)}"

    def line_against(self, gaps: list[Position], grid: Grid) -> int | None:
        """A line that seems to put the start or the exit elsewhere than at these gaps."""
        sides = [(grid.rows, grid.cols), (grid.rows // 2, grid.cols // 2)]
        sizes = {*sides, *(side[::-1] for side in sides)}
        for number, line in self._first_lines():
            starts, ends = re.search(_START_WORD, line), re.search(_EXIT_WORD, line)
            pairs = [(int(a), int(b)) for a, b in re.findall(_PAIR, line)]
            if not (starts or ends):
                is_bare = not re.search(r"[^\W\d]", line)
                pairs = [pair for pair in pairs[:3] if pair not in sizes] if is_bare else []
            elif not pairs and len(line.split()) < 3 and not (starts and ends):
                if bool(starts) == (number > self.first_line) or line.rstrip()[-1] in "[(":
                    return number  # A label on the wrong side, or one whose value follows.
            elif (
                starts and not ends and pairs[:1] and gaps[:1] not in ([pairs[0]], [pairs[0][::-1]])
            ):
                return number
            if len(pairs) < 4 and any(at not in gaps and at[::-1] not in gaps for at in pairs):
                return number
        return None

    def line_saying_zero_is_wall(self) -> int | None:
        found = (
            number
            for number, line in self._first_lines()
            if re.search(_ZERO_IS_WALL, line) and not re.search(_ONE_IS_WALL, line)
        )
        return next(found, None)

    def _first_lines(self) -> list[tuple[int, str]]:
        lines = [(number, line[:_MOST_READ]) for number, line in self.lines()[:_MOST_READ]]
        return [*lines, (self.first_line, self.beside)] if self.beside.strip() else lines
