"""A request for a level, and whether it can be met at all."""

import re
from typing import NamedTuple

from mazegame.core.grid import MAX_TILES
from mazegame.rules.generation.carving import CARVERS

MIN_SIDE = 5
_MOST_SPARE = 10**15 - 1 - MAX_TILES  # A file's numbers have at most 15 digits.
_LONGEST_STRIP = 12_000
"""In cells. Seeds up to here stand for released levels, so it can never be lower."""


class BadRecipe(ValueError):
    """No level could match this request."""


class Recipe(NamedTuple):
    seed: str
    rule: str = "fork"
    cols: int = 27
    rows: int = 19
    algorithm: str | None = None
    """None lets the seed choose."""
    loops: float | None = None
    rooms: int = 0
    doors: int | None = None
    compass: int | None = None
    spare: int = 0
    light: int | None = None
    reasoned: int | None = None
    """How many forks are to be reasoned out."""
    deep: bool | None = None
    """Whether making for the farthest door must not be the whole plan."""
    terrain: tuple[str, ...] | None = None
    """The kinds of terrain that are to bite, by name. With none named, the seed picks two."""

    @property
    def cells(self) -> int:
        return (self.rows - 1) // 2 * ((self.cols - 1) // 2)

    @property
    def too_long_for_wilson(self) -> bool:
        """Along a strip, its random walk takes the square of the length."""
        short, long = sorted(((self.rows - 1) // 2, (self.cols - 1) // 2))
        return long > max(_LONGEST_STRIP, 100 * short)

    def check(self) -> None:
        """What holds under every rule."""
        require(min(self.rows, self.cols) >= MIN_SIDE, "the smallest size is 5x5")
        require(self.rows * self.cols <= MAX_TILES, "the limit is 20 million tiles")
        require(self.algorithm in (None, *CARVERS), f"the algorithms are {', '.join(CARVERS)}")
        counts = self.rooms, self.spare, self.doors or 0, self.compass or 0
        require(all(isinstance(n, int) and n >= 0 for n in counts), "a count is a whole number")
        require(self.spare <= _MOST_SPARE, "no level file can hold that many spare presses")
        require(self.rooms <= self.cells, f"this size has space for at most {self.cells:,} rooms")
        require(0 <= (self.loops or 0) <= 1, "--loops is a share from 0 to 1")


def parse_size(text: str) -> tuple[int, int]:
    """Columns and rows from `27x19`."""
    match = re.fullmatch(r"\s*0*([1-9][0-9]{0,8})\s*[xX×]\s*0*([1-9][0-9]{0,8})\s*", text)
    if not match:
        raise BadRecipe(f"{text!r} is not a width and a height, such as 27x19")
    cols, rows = int(match[1]), int(match[2])
    require(cols * rows <= MAX_TILES, "the limit is 20 million tiles")
    return cols, rows


def require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise BadRecipe(otherwise)
