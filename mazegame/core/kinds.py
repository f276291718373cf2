"""The table of the kinds of tile.

To add a kind, add a row here, then teach its rule what it does and the board how to draw it. Level
files, level codes, arrays, pictures and the editor all take what they need from the row.
"""

from enum import IntEnum
from typing import Self


class Kind(IntEnum):
    """A kind of tile. Its value is the number that stands for it in an array.

    Saved levels use these numbers and symbols, so they must never change.
    """

    symbol: str
    """The character that stands for it in a level file."""
    colour: str
    """Its colour in an exported picture."""
    rule: str
    """The name of the only rule that allows it, or "" if every rule does."""

    OPEN = 0, ".", "#fdf9f0"
    WALL = 1, "#", "#1f2a44"
    START = 2, "S", "#23b35a"
    EXIT = 3, "E", "#f5483f"
    DOOR = 4, "?", "#a873f5", "doors"
    LODESTONE = 5, "~", "#cfe6ee", "doors"
    SPARE = 6, "+", "#f2c618", "doors"
    MILESTONE = 7, "=", "#7fd4dc", "doors"

    def __new__(cls, number: int, symbol: str = "", colour: str = "", rule: str = "") -> Self:
        kind = int.__new__(cls, number)
        kind._value_ = number
        kind.symbol, kind.colour, kind.rule = symbol, colour, rule
        return kind

    @property
    def word(self) -> str:
        """Its name in legends, options and messages, such as "lodestone"."""
        return self.name.lower()


SPECIAL = tuple(kind for kind in Kind if kind.rule)
"""The kinds that only one rule allows: doors and terrain."""
TERRAIN = tuple(kind for kind in SPECIAL if kind != Kind.DOOR)
"""The special kinds other than doors."""
SYMBOLS = "".join(kind.symbol for kind in Kind)
"""The symbol of each kind, indexed by its number."""
