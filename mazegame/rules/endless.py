"""The codes of endless play. A code always generates the same level, so players can share it."""

import re
from dataclasses import replace
from typing import NamedTuple

from mazegame.core.level import Level
from mazegame.rules import RULES, generate

MODES = {rule.words.mode: rule for rule in reversed(RULES.values())}
"""Each rule, by the name that it has in endless play."""


class EndlessCode(NamedTuple):
    """The code of one endless level, such as `doors-normal-48213`."""

    mode: str
    difficulty: str
    seed: str

    @classmethod
    def parse(cls, text: str) -> "EndlessCode | None":
        """Return the code that `text` spells, in any case or punctuation, or None if it is none."""
        match = re.fullmatch(r"(\w++)\W++(\w++)\W++(\w++)", text.strip().lower())
        known = match and match[1] in MODES and match[2] in MODES[match[1]].endless
        return cls(*match.groups()) if match and known else None

    def __str__(self) -> str:
        return "-".join(self)

    def level(self) -> Level:
        recipe = MODES[self.mode].endless[self.difficulty]
        return replace(generate(recipe._replace(seed=self.seed)), title=str(self))
