"""Which symbol means what: the built-in dialects, and legends."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from enum import IntEnum

from mazegame.core.grid import framed
from mazegame.formats.problems import Place, Report
from mazegame.formats.symbol_grid import BAD_CELL, Locator


class Role(IntEnum):
    """Numbered as in a 0/1/2/3 matrix, which therefore needs no translating."""

    OPEN = 0
    WALL = 1
    START = 2
    EXIT = 3
    DOOR = 4


Legend = Mapping[str, Role]
"""Upper-case symbols and their roles."""

OWN_SYMBOLS = ".#SE?"
"""The symbols that this program writes, by role."""


def _dialect(*symbols_by_role: str) -> Legend:
    return {symbol: Role(n) for n, symbols in enumerate(symbols_by_role) for symbol in symbols}


USUAL = _dialect(". 0", "#WX1█", "SA2", "EBGF3", "?")
_PACMAN = _dialect(" ", "%", "P", ".")
_DIALECTS = (USUAL, _PACMAN, _dialect(".", "X", "M", "*"), _dialect("-", "O", "S", "D"))
_COMMON = {case(s) for dialect in _DIALECTS for s in dialect for case in (str.upper, str.lower)}


def parse_legend(text: str) -> Legend:
    """Read `wall=#X open=O`. Raises ValueError with what is wrong."""
    legend: dict[str, Role] = {}
    for entry in re.sub(r"(?i)\b(wall|open|start|exit|door) *= *", r"\1=", text).split():
        name, _, symbols = entry.partition("=")
        if name.upper() not in Role.__members__ or not symbols:
            raise ValueError(f"{entry[:20]!r} is not wall=, open=, start=, exit= or door= a symbol")
        role = Role[name.upper()]
        # Commas between symbols or entries are punctuation; one on its own is a symbol.
        for symbol in re.sub("(?i)space", " ", symbols.replace(",", "") or ","):
            if symbol == "/":
                raise ValueError("/ cannot be a symbol, since // starts a comment")
            if legend.setdefault(symbol.upper(), role) != role:
                raise ValueError(f"{symbol!r} has two roles")
    if legend.get("0") == Role.WALL:
        legend.setdefault("1", Role.OPEN)
    return legend


def symbols_in(text: str) -> set[str]:
    # Ten times as fast as set(text) on a large maze.
    found = {symbol for symbol in _COMMON if symbol in text}
    return found | set(text.translate(dict.fromkeys(map(ord, found))))


class Symbols:
    """The meaning of the symbols of one grid."""

    def __init__(self, text: str, cols: int, legend: Legend, base: Legend = USUAL) -> None:
        self._text, self.cols, self._legend = text, cols, legend
        self.present = symbols_in(text)
        self._dialect = {**base, **legend} if legend else self._best_dialect()
        self.roles = {s: self._dialect[s.upper()] for s in self.present if self._is_known(s)}
        self._rivals = dict(self._find_rivals())
        for symbol in self._rivals:
            del self.roles[symbol]

    def cells(self) -> bytearray:
        """A role for each tile, framed. Symbols without one count as open."""
        table = {ord(symbol): int(self.roles.get(symbol, Role.OPEN)) for symbol in self.present}
        data, cols = self._text.translate(table).encode(), self.cols
        return framed((data[first : first + cols] for first in range(0, len(data), cols)), cols)

    def report_doubts(self, report: Report, locate: Locator) -> bool:
        """Report every symbol without a sure role, and say whether there were any."""
        unknown = self.present - self.roles.keys() - self._rivals.keys() - {BAD_CELL}
        for code, symbols in (("unknown-symbol", unknown), ("mixed-symbols", set(self._rivals))):
            if symbols:
                others = self._text.translate(dict.fromkeys(map(ord, symbols)))
                report.add_each(code, self._doubts(symbols, locate), len(self._text) - len(others))
        return len(self.roles) < len(self.present)

    def _is_known(self, symbol: str) -> bool:
        return symbol.upper() in self._dialect

    def _count(self, symbol: str) -> int:
        return sum(self._text.count(s) for s in self.present if s.upper() == symbol)

    def _best_dialect(self) -> Legend:
        present = {symbol.upper() for symbol in self.present}
        for dialect in _DIALECTS:
            if present <= dialect.keys():
                return dialect
        return max(_DIALECTS, key=lambda dialect: sum(map(self._count, present & dialect.keys())))

    def _find_rivals(self) -> Iterator[tuple[str, str]]:
        """Symbols that share a role with a more common one, and that one."""
        for role in (Role.WALL, Role.START, Role.EXIT):
            sharing = {s.upper() for s, its in self.roles.items() if its == role}
            sharing -= self._legend.keys()
            if len(sharing) > 1:
                main = max(sharing, key=lambda s: (self._count(s), -self._text.upper().find(s)))
                yield from ((s, main) for s in self.present if s.upper() in sharing - {main})
        if self._dialect is _PACMAN and self._text.count(".") > 1:
            yield ".", "."

    def _doubts(self, symbols: set[str], locate: Locator) -> Iterator[tuple[str, str, Place]]:
        for match in re.finditer(f"[{re.escape(''.join(sorted(symbols)))}]", self._text):
            yield *self._doubt(match[0]), locate(divmod(match.start(), self.cols))

    def _doubt(self, symbol: str) -> tuple[str, str]:
        how = "in the header or as --legend"
        name = "space" if symbol == " " else symbol
        if symbol not in self._rivals:
            shown = repr(symbol)
            if not symbol.isascii():
                shown += f" ({unicodedata.name(symbol, 'no name').lower()})"
            cure = f"Replace it, or give a legend such as open={name} or wall={name} {how}."
            return f"Unknown symbol {shown}.", cure
        main = self._rivals[symbol]
        if main == symbol:
            cure = f"Leave one, or give the legend 'wall=% start=P' {how} and use --exit."
            return "With % walls, '.' is the exit, and there can be just one.", cure
        role = self._dialect[main].name.lower()
        cure = f"Use one, or give a legend such as {role}={main}{symbol} or open={symbol} {how}."
        return f"Both {main!r} and {symbol!r} would mean {role}.", cure
