"""Which symbol means what: our own, and legends."""

import re
from collections.abc import Mapping

from mazegame.core.kinds import TERRAIN, Kind

Legend = Mapping[str, Kind]
"""Upper-case symbols and their roles."""

NO_WIDTH = "\u200b\u2060\ufe0f\ufeff"
"""These come unseen with an emoji or a paste, and are no symbols."""

_USUAL_SYMBOLS = "#█. SEWXAB?~+=0123"
# A cell such as -1 or 255 is one tile, so it needs one character: one of those for private use.
_NUMBERS, _CHARACTER_OF_ZERO = range(-0x8000, 0x18000), 0xF8000
_ROLES = "|".join(kind.word for kind in Kind)


def own_symbols(rule: str) -> Legend:
    """Terrain is there only under its rule."""
    kinds = (kind for kind in Kind if kind not in TERRAIN or kind.rule == rule)
    return {kind.symbol: kind for kind in kinds} | {" ": Kind.OPEN}


def parse_legend(text: str) -> Legend:
    """Read `wall=#X open=O`. Raises ValueError with what is wrong."""
    legend: dict[str, Kind] = {}
    text = text.translate(dict.fromkeys(map(ord, NO_WIDTH)))
    for entry in re.sub(rf"(?i)\b({_ROLES}) *+= *+", r"\1=", text).split():
        name, _, symbols = entry.partition("=")
        if name.upper() not in Kind.__members__ or not symbols:
            raise ValueError(f"{entry[:20]!r} is not wall=, open=, start=, exit= or door= a symbol")
        role = Kind[name.upper()]
        # Commas between symbols or entries are punctuation; one on its own is a symbol.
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
    """For a whole number that is longer than one character."""
    is_number = re.fullmatch("-[1-9][0-9]{0,4}|[1-9][0-9]{1,4}", text) and int(text) in _NUMBERS
    return chr(_CHARACTER_OF_ZERO + int(text)) if is_number else None


def name_of(symbol: str) -> str:
    """A symbol as its author wrote it."""
    number = ord(symbol[0]) - _CHARACTER_OF_ZERO
    return str(number) if number in _NUMBERS else symbol


def spelt_out(legend: Legend) -> Legend:
    """For a grid with no cell longer than a character, where `wall=12` names 1 and 2."""
    names = {name_of(symbol): role for symbol, role in legend.items()}
    digits = {digit: role for name, role in names.items() if name.isdigit() for digit in name}
    return {**digits, **legend}


def symbols_in(text: str) -> set[str]:
    # Ten times as fast as set(text) on a large maze.
    found = {symbol for symbol in _USUAL_SYMBOLS if symbol in text}
    if text.isascii():
        return found | set(text.encode().translate(None, "".join(found).encode()).decode())
    return found | set(re.sub(f"[{_USUAL_SYMBOLS}]++", "", text))
