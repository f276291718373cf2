"""Say which symbol stands for which kind of tile, by default or by a legend."""

import re
from collections.abc import Mapping

from mazegame.core.kinds import TERRAIN, Kind

Legend = Mapping[str, Kind]
"""Maps each symbol, in upper case, to the kind of tile that it stands for: its role."""

ZERO_WIDTH = "\u200b\u2060\ufe0f\ufeff"
"""Invisible characters that come with an emoji or with pasted text. They are never tiles."""

_USUAL_SYMBOLS = "#█. SEWXAB?~+=0123"
_NUMBERS, _CHARACTER_OF_ZERO = range(-0x8000, 0x18000), 0xF8000
"""A table cell such as -1 or 255 is one tile, so it needs a symbol of one character.

Each number in the range gets a private-use character, counted from `_CHARACTER_OF_ZERO`.
"""
_ROLES = "|".join(kind.word for kind in Kind)


def standard_symbols(rule: str) -> Legend:
    """Return what each symbol means in a level file. Terrain is included only for its own rule."""
    kinds = (kind for kind in Kind if kind not in TERRAIN or kind.rule == rule)
    return {kind.symbol: kind for kind in kinds} | {" ": Kind.OPEN}


def parse_legend(text: str) -> Legend:
    """Return the legend that a text such as `wall=#X open=O` gives. Raises ValueError."""
    legend: dict[str, Kind] = {}
    text = text.translate(dict.fromkeys(map(ord, ZERO_WIDTH)))
    for entry in re.sub(rf"(?i)\b({_ROLES}) *+= *+", r"\1=", text).split():
        name, _, symbols = entry.partition("=")
        if name.upper() not in Kind.__members__ or not symbols:
            raise ValueError(f"{entry[:20]!r} is not wall=, open=, start=, exit= or door= a symbol")
        role = Kind[name.upper()]
        # A comma between symbols or entries only separates them. On its own, it is a symbol.
        words = (symbol_of_number(word) or word for word in symbols.split(","))
        for symbol in re.sub("(?i)space", " ", "".join(words) or ","):
            if symbol == "/":
                raise ValueError("/ cannot be a symbol, since // starts a comment")
            if legend.setdefault(symbol.upper(), role) != role:
                raise ValueError(f"{name_of(symbol)!r} has two roles")
    if legend.get("0") == Kind.WALL:
        legend.setdefault("1", Kind.OPEN)
    return legend


def symbol_of_number(text: str) -> str | None:
    """Return a private character to stand for a number such as -1 or 255, or None for other text.

    A grid holds one character for each tile, and such a number is several characters long.
    """
    is_number = re.fullmatch("-[1-9][0-9]{0,4}|[1-9][0-9]{1,4}", text) and int(text) in _NUMBERS
    return chr(_CHARACTER_OF_ZERO + int(text)) if is_number else None


def name_of(symbol: str) -> str:
    """Return a symbol as its author wrote it. This undoes `symbol_of_number`."""
    number = ord(symbol[0]) - _CHARACTER_OF_ZERO
    return str(number) if number in _NUMBERS else symbol


def with_digits_apart(legend: Legend) -> Legend:
    """Return a legend in which a number also names each of its digits.

    In a grid with one character to a tile, `wall=12` means that both 1 and 2 are walls.
    """
    names = {name_of(symbol): role for symbol, role in legend.items()}
    digits = {digit: role for name, role in names.items() if name.isdigit() for digit in name}
    return {**digits, **legend}


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def symbols_in(text: str) -> set[str]:
    """Return the set of characters in a text, ten times as fast as `set` for a large maze."""
    found = {symbol for symbol in _USUAL_SYMBOLS if symbol in text}
    if text.isascii():
        return found | set(text.encode().translate(None, "".join(found).encode()).decode())
    return found | set(re.sub(f"[{_USUAL_SYMBOLS}]++", "", text))
