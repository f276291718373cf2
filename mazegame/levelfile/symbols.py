"""Which symbol means what: the built-in dialects, and legends."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping

from mazegame.core.grid import framed
from mazegame.core.kinds import SYMBOLS, TERRAIN, Kind
from mazegame.core.text import counted, quoted
from mazegame.importers.symbol_grid import BAD_CELL, Locator
from mazegame.levelfile.problems import MOST_SHOWN, Report

Legend = Mapping[str, Kind]
"""Upper-case symbols and their roles."""

OWN_SYMBOLS = SYMBOLS
"""The symbols that this program writes, by role."""


def _dialect(*symbols_by_role: str) -> Legend:
    return {symbol: Kind(n) for n, symbols in enumerate(symbols_by_role) for symbol in symbols}


USUAL = _dialect(". 0", "#WX1█", "SA2", "EBGF3", "?")
DIALECTS = (
    USUAL,
    _dialect(" ", "%", "P", "."),
    _dialect(".", "X", "M", "*"),
    _dialect("-", "O", "S", "D"),
)
KNOWN = frozenset().union(*DIALECTS)
_COMMON = {case(s) for s in KNOWN for case in (str.upper, str.lower)}
_MOST_MARKS = 10

NO_WIDTH = "\u200b\u2060\ufe0f\ufeff"
"""These come unseen with an emoji or a paste, and are no symbols."""


def parse_legend(text: str) -> Legend:
    """Read `wall=#X open=O`. Raises ValueError with what is wrong."""
    legend: dict[str, Kind] = {}
    text = text.translate(dict.fromkeys(map(ord, NO_WIDTH)))
    for entry in re.sub(r"(?i)\b(wall|open|start|exit|door) *+= *+", r"\1=", text).split():
        name, _, symbols = entry.partition("=")
        if name.upper() not in Kind.__members__ or not symbols:
            raise ValueError(f"{entry[:20]!r} is not wall=, open=, start=, exit= or door= a symbol")
        role = Kind[name.upper()]
        # Commas between symbols or entries are punctuation; one on its own is a symbol.
        for symbol in re.sub("(?i)space", " ", symbols.replace(",", "") or ","):
            if symbol == "/":
                raise ValueError("/ cannot be a symbol, since // starts a comment")
            if legend.setdefault(symbol.upper(), role) != role:
                raise ValueError(f"{symbol!r} has two roles")
    if legend.get("0") == Kind.WALL:
        legend.setdefault("1", Kind.OPEN)
    return legend


def symbols_in(text: str) -> set[str]:
    # Ten times as fast as set(text) on a large maze.
    found = {symbol for symbol in _COMMON if symbol in text}
    if text.isascii():
        return found | set(text.encode().translate(None, "".join(found).encode()).decode())
    return found | set(text.translate(dict.fromkeys(map(ord, found))))


class Symbols:
    """The meaning of the symbols of one grid."""

    def __init__(
        self,
        text: str,
        cols: int,
        legend: Legend,
        base: Legend | None,
        *,
        is_foreign: bool,
        rule: str,
    ) -> None:
        """`base` is the dialect, where the form fixes it. A foreign grid may have another."""
        self._text, self.cols, self._legend, self._base = text, cols, legend, base or USUAL
        self.present = symbols_in(text)
        terrain = {kind.symbol: kind for kind in TERRAIN if kind.rule == rule}
        if not base and not self.present.isdisjoint(terrain):
            self._base = base = {**USUAL, **terrain}
        self._dialect = {**self._base, **legend} if legend or base else self._best_dialect()
        self.roles = {s: self._dialect[s.upper()] for s in self.present if self._is_known(s)}
        self._rivals = dict(self._find_rivals())
        if is_foreign and not base:
            self._rivals |= self._find_misfits()
        for symbol in self._rivals:
            del self.roles[symbol]

    def cells(self) -> bytearray:
        """A role for each tile, framed. Symbols without one count as open."""
        table = {ord(symbol): int(self.roles.get(symbol, Kind.OPEN)) for symbol in self.present}
        if self._text.isascii():  # Twice as fast.
            data = self._text.encode().translate(
                bytes.maketrans(bytes(table), bytes(table.values()))
            )
        else:
            data = self._text.translate(table).encode()
        cols = self.cols
        return framed((data[first : first + cols] for first in range(0, len(data), cols)), cols)

    def symbol_for(self, role: Kind) -> str | None:
        """What to type in this grid for a mark."""
        fitting = (s for s in (OWN_SYMBOLS[role], *self._dialect) if self._dialect.get(s) == role)
        return next(fitting, None)

    def report_doubts(self, report: Report, locate: Locator, given: Collection[Kind] = ()) -> bool:
        """Report each symbol without a sure role, once, and say whether there were any.

        `given` are the marks that the caller has supplied.
        """
        doubtful = self.present - self.roles.keys() - {BAD_CELL}
        if len(doubtful) > MOST_SHOWN:
            doubtful = set(sorted(doubtful)[:MOST_SHOWN])
        told = set()
        for symbol in sorted(doubtful, key=self._text.find):
            if symbol.upper() not in told:
                told.add(symbol.upper())
                code = "mixed-symbols" if symbol in self._rivals else "unknown-symbol"
                place = locate(divmod(self._text.find(symbol), self.cols))
                report.add(code, self._doubt(symbol), self._cure(symbol, given), place)
        return len(self.roles) < len(self.present)

    def _is_known(self, symbol: str) -> bool:
        return symbol.upper() in self._dialect

    def _count(self, symbol: str) -> int:
        return sum(self._text.count(s) for s in self.present if s.upper() == symbol)

    def _best_dialect(self) -> Legend:
        present = {symbol.upper() for symbol in self.present}
        for dialect in DIALECTS:
            if present <= dialect.keys():
                return dialect
        return max(DIALECTS, key=lambda dialect: len(present & dialect.keys()))

    def _find_rivals(self) -> Iterator[tuple[str, str]]:
        """Symbols whose role is in doubt, each with the one that it clashes with, or itself."""
        for role in (Kind.WALL, Kind.START, Kind.EXIT):
            sharing = {s.upper() for s, its in self.roles.items() if its == role}
            sharing -= {*self._legend, *(() if self._base is USUAL else self._base)}
            if len(sharing) > 1:
                main = max(sharing, key=lambda s: (self._count(s), -self._text.upper().find(s)))
                yield from ((s, main) for s in self.present if s.upper() in sharing - {main})
        if self.roles.get(".") == Kind.EXIT and not self._legend and self._count(".") > 1:
            yield ".", "."

    def _find_misfits(self) -> Iterator[tuple[str, str]]:
        """The same for symbols that are not used as their role would have them."""
        for symbol, role in self.roles.items():
            if symbol.upper() not in self._legend and self._is_too_common(symbol.upper(), role):
                yield symbol, symbol.upper()
        # With no wall at all, a floor symbol that runs round the other may be the wall.
        corner, roles = self._text[0], [*self.roles.values()]
        if roles.count(Kind.OPEN) > 1 and Kind.WALL not in roles and self._runs_round(corner):
            floors = {s for s, role in self.roles.items() if role == Kind.OPEN}
            if corner in floors - self._legend.keys():
                yield corner, min(floors - {corner})

    def _is_too_common(self, symbol: str, role: Kind) -> bool:
        """For a mark. Elsewhere E is empty, F free, B blocked, and a star or a 2 is a route."""
        if role not in (Kind.START, Kind.EXIT) or symbol == "S":
            return False
        if not symbol.isalnum():
            return self._count(symbol) > 1
        if symbol == "E" and (Kind.OPEN in self.roles.values() or self.present <= {*"#SEse"}):
            return False
        return self._count(symbol) > (_MOST_MARKS if Kind.OPEN in self.roles.values() else 3)

    def _runs_round(self, symbol: str) -> bool:
        text, cols = self._text, self.cols
        rim = text[:cols] + text[-cols:] + text[::cols] + text[cols - 1 :: cols]
        return min(cols, len(text) // cols) > 2 and rim.count(symbol) >= len(rim) - 2

    def _doubt(self, symbol: str) -> str:
        count = counted(self._count(symbol.upper()), "tile")
        if symbol not in self._rivals:
            shown = repr(symbol)
            if not symbol.isascii():
                shown += f" ({unicodedata.name(symbol, 'no name').lower()})"
            return f"Unknown symbol {shown}, on {count}."
        main = self._rivals[symbol]
        role = self._dialect[main].name.lower()
        if main == symbol.upper():
            return f"{symbol!r} would mean {role}, but it is on {count}."
        return f"Both {main!r} and {symbol!r}, on {count}, would mean {role}."

    def _cure(self, symbol: str, given: Collection[Kind]) -> str:
        """A whole legend for each role that the symbol can still have."""
        if symbol == "/" or (not symbol.isprintable() and symbol != " "):
            return "Replace it."
        if terrain := next((kind for kind in TERRAIN if kind.symbol == symbol), None):
            return (
                f"For a {terrain.word}, set rule: {terrain.rule}. Or {self._legends(symbol, given)}"
            )
        return f"Replace it, or {self._legends(symbol, given)}"

    def _legends(self, symbol: str, given: Collection[Kind]) -> str:
        count, taken = self._count(symbol.upper()), {*self.roles.values(), *given}
        free = [Kind.OPEN, Kind.WALL]
        if count == 1 and Kind.START not in taken:
            free.append(Kind.START)
        is_another_exit = self._dialect.get(symbol.upper()) == Kind.EXIT
        if is_another_exit or taken.isdisjoint((Kind.EXIT, Kind.DOOR)):
            free.append(Kind.EXIT)
        if 2 <= count <= 10 and taken.isdisjoint((Kind.EXIT, Kind.DOOR)):
            free.append(Kind.DOOR)
        # A legend replaces the file's own, and the dialect, so it has to repeat them.
        kept = {
            s.upper(): role for s, role in self.roles.items() if self._base.get(s.upper()) != role
        }
        entries = [_entry(*entry) for entry in sorted({**kept, **self._legend}.items())]
        options = [quoted(" ".join([*entries, _entry(symbol, role)])) for role in free]
        listed = ", --legend ".join(options[:-1])
        return f"say what it is: --legend {listed} or --legend {options[-1]}"


def _entry(symbol: str, role: Kind) -> str:
    return f"{role.name.lower()}={'space' if symbol == ' ' else symbol}"
