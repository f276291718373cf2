"""The table of tile kinds.

A new kind is a row here and its rule's code. Level files, codes, keys, arrays, pictures, the editor
and the board all follow from the row.
"""

from enum import IntEnum
from typing import Self


class Kind(IntEnum):
    """Its number is the one in arrays. Stored levels depend on the numbers and symbols."""

    symbol: str
    """In a level file."""
    glyph: str
    """On the board, where a tile is two columns."""
    colour: str
    """In a picture."""
    rule: str
    """The one rule that has it, for a special tile."""
    about: str
    """For the key beside a board or under a picture."""

    OPEN = 0, ".", "  ", "#fdf9f0"
    WALL = 1, "#", "██", "#1f2a44"
    START = 2, "S", "S ", "#23b35a"
    EXIT = 3, "E", "[]", "#f5483f"
    DOOR = 4, "?", "? ", "#a873f5", "doors", "may be the exit"
    LODESTONE = 5, "~", "~~", "#cfe6ee", "doors", "no compass here"
    SPARE = 6, "+", "+1", "#f2c618", "doors", "one more press"
    MILESTONE = 7, "=", "==", "#7fd4dc", "doors", "tells the distance"

    def __new__(
        cls,
        number: int,
        symbol: str = "",
        glyph: str = "",
        colour: str = "",
        rule: str = "",
        about: str = "",
    ) -> Self:
        kind = int.__new__(cls, number)
        kind._value_ = number
        kind.symbol, kind.glyph, kind.colour = symbol, glyph, colour
        kind.rule, kind.about = rule, about
        return kind

    @property
    def word(self) -> str:
        """What legends, options and messages call it."""
        return self.name.lower()


SPECIAL = tuple(kind for kind in Kind if kind.rule)
"""The kinds of floor that one rule gives a meaning."""
TERRAIN = tuple(kind for kind in SPECIAL if kind != Kind.DOOR)
"""The special kinds that are no way out."""
SYMBOLS = "".join(kind.symbol for kind in Kind)
"""By number."""
