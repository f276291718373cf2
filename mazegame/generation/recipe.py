"""A request for a level, and whether it can be met at all."""

import re
from typing import NamedTuple

from mazegame.core.grid import MAX_TILES
from mazegame.core.level import MAX_DOORS, MAX_DOORS_TILES, Rule
from mazegame.core.plural import counted

MIN_SIDE = 5
DEFAULT_DOORS = 5


class BadRecipe(ValueError):
    """No level could match this request."""


class Recipe(NamedTuple):
    seed: str
    rule: Rule = "fork"
    cols: int = 27
    rows: int = 19
    algorithm: str | None = None
    """None lets the seed choose."""
    loops: float | None = None
    rooms: int = 0
    doors: int | None = None
    compass: int | None = None
    spare: int = 0

    @property
    def door_count(self) -> int:
        return self.doors or max(DEFAULT_DOORS, min((self.compass or 0) + 2, MAX_DOORS))

    @property
    def door_presses(self) -> int:
        return max((self.door_count - 1) // 3, 1) if self.compass is None else self.compass

    def check(self) -> None:
        tiles, cells = self.rows * self.cols, (self.rows - 1) // 2 * ((self.cols - 1) // 2)
        _require(min(self.rows, self.cols) >= MIN_SIDE, "the smallest size is 5x5")
        _require(self.rooms <= cells, f"this size has space for at most {cells:,} rooms")
        _require(0 <= (self.loops or 0) <= 1, "--loops is a share from 0 to 1")
        if self.rule != "doors":
            _require(self.doors is None, f"--doors goes with --rule doors, not {self.rule}")
            _require(self.compass != 0 or self.rule != "step", "the step rule needs a press")
            return
        _require(tiles <= MAX_DOORS_TILES, f"a doors level has at most {MAX_DOORS_TILES:,} tiles")
        _require(
            3 <= self.door_count <= MAX_DOORS and self.doors != 0,
            f"a doors level that beats the hasty player has 3 to {MAX_DOORS} doors",
        )
        _require(
            self.door_presses + self.spare <= self.door_count - 2,
            f"with {self.door_count} doors, the hasty player wins on more than "
            f"{counted(self.door_count - 2, 'press')}: ask for fewer presses or more doors",
        )
        _require(cells > self.door_count, "this size has too few cells for the doors")


def parse_size(text: str) -> tuple[int, int]:
    """Columns and rows from `27x19`."""
    match = re.fullmatch(r"\s*0*([1-9][0-9]{0,8})\s*[xX×]\s*0*([1-9][0-9]{0,8})\s*", text)
    if not match:
        raise BadRecipe(f"{text!r} is not a width and a height, such as 27x19")
    cols, rows = int(match[1]), int(match[2])
    _require(cols * rows <= MAX_TILES, "the limit is 20 million tiles")
    return cols, rows


def _require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise BadRecipe(otherwise)
