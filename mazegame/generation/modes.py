"""The daily maze and endless play: levels that a date or a short code stands for."""

import re
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from mazegame.core.level import Level, Rule
from mazegame.generation import generate
from mazegame.generation.recipe import Recipe

MODES: dict[str, Rule] = {"doors": "doors", "lantern": "fork", "dark": "step"}
DIFFICULTIES = ("easy", "normal", "hard")

_RECIPES = {
    "doors": (
        Recipe("", "doors", 17, 13, doors=4, compass=1),
        Recipe("", "doors", 23, 17, doors=6, compass=2),
        Recipe("", "doors", 27, 21, doors=8, compass=2),
    ),
    "lantern": (
        Recipe("", "fork", 19, 13),
        Recipe("", "fork", 27, 21, rooms=1),
        Recipe("", "fork", 55, 39, rooms=4),
    ),
    "dark": (Recipe("", "step", 9, 7), Recipe("", "step", 13, 9), Recipe("", "step", 17, 13)),
}


class Code(NamedTuple):
    """Names one endless level, as in `doors-normal-48213`."""

    mode: str
    difficulty: str
    seed: str

    @classmethod
    def parse(cls, text: str) -> "Code | None":
        pattern = rf"({'|'.join(MODES)})\W+({'|'.join(DIFFICULTIES)})\W+(\w+)"
        match = re.fullmatch(pattern, text.strip().lower())
        return cls(*match.groups()) if match else None

    def __str__(self) -> str:
        return "-".join(self)

    def level(self) -> Level:
        recipe = _RECIPES[self.mode][DIFFICULTIES.index(self.difficulty)]
        return replace(generate(recipe._replace(seed=self.seed)), title=str(self))


def daily_level(day: date) -> Level:
    return replace(Code("doors", "normal", day.isoformat()).level(), title=f"Daily {day}")
