"""The settings from which a level is generated, and the checks that every rule makes of them."""

import re
from typing import NamedTuple

from mazegame.core.grid import MAX_TILES
from mazegame.rules.generation.carving import CARVERS

MIN_SIDE = 5
_MOST_SPARE = 10**15 - 1 - MAX_TILES  # A file's numbers have at most 15 digits.
_LONGEST_STRIP = 12_000
"""Wilson's algorithm is allowed for any maze up to this many cells long, however narrow.

Never lower it, or seeds that players have shared for such mazes would stop working.
"""


class BadRecipe(ValueError):
    """No level could match this request."""


class Recipe(NamedTuple):
    """Everything that decides a generated level. Where a field is None, the rule chooses."""

    seed: str
    rule: str = "fork"
    cols: int = 27
    rows: int = 19
    algorithm: str | None = None
    """The name of one of the `CARVERS`. With None, the seed chooses one."""
    loops: float | None = None
    rooms: int = 0
    doors: int | None = None
    compass: int | None = None
    spare: int = 0
    light: int | None = None
    reasoned: int | None = None
    """For a beacon level, the number of forks at which the way can be worked out with no press."""
    deep: bool | None = None
    """For a doors level, whether walking straight to the farthest door must fail to win it."""
    terrain: tuple[str, ...] | None = None
    """For a doors level, the kinds of terrain that must change the best plan. If the tuple is
    empty, the seed picks two kinds."""

    @property
    def cells(self) -> int:
        return (self.rows - 1) // 2 * ((self.cols - 1) // 2)

    @property
    def too_long_for_wilson(self) -> bool:
        """Return whether the maze is so long and narrow that Wilson's algorithm is too slow.

        Along a strip, the time that its random walks take grows as the square of the length.
        """
        short, long = sorted(((self.rows - 1) // 2, (self.cols - 1) // 2))
        return long > max(_LONGEST_STRIP, 100 * short)

    def check(self) -> None:
        """Raise `BadRecipe` if no rule could make a level from this recipe."""
        require(min(self.rows, self.cols) >= MIN_SIDE, "the smallest size is 5x5")
        require(self.rows * self.cols <= MAX_TILES, "the limit is 20 million tiles")
        require(self.algorithm in (None, *CARVERS), f"the algorithms are {', '.join(CARVERS)}")
        counts = self.rooms, self.spare, self.doors or 0, self.compass or 0
        require(all(isinstance(n, int) and n >= 0 for n in counts), "a count is a whole number")
        require(self.spare <= _MOST_SPARE, "no level file can hold that many spare presses")
        require(self.rooms <= self.cells, f"this size has space for at most {self.cells:,} rooms")
        require(0 <= (self.loops or 0) <= 1, "--loops is a share from 0 to 1")


def parse_size(text: str) -> tuple[int, int]:
    """Return the columns and rows in a text such as `27x19`. Raises `BadRecipe`."""
    match = re.fullmatch(r"\s*0*([1-9][0-9]{0,8})\s*[xX×]\s*0*([1-9][0-9]{0,8})\s*", text)
    if not match:
        raise BadRecipe(f"{text!r} is not a width and a height, such as 27x19")
    cols, rows = int(match[1]), int(match[2])
    require(cols * rows <= MAX_TILES, "the limit is 20 million tiles")
    return cols, rows


def require(condition: bool, otherwise: str) -> None:
    """Raise `BadRecipe` with the message `otherwise` unless the condition holds."""
    if not condition:
        raise BadRecipe(otherwise)
