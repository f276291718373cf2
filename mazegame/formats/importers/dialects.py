"""What the symbols of someone else's grid mean, and the legend that would settle each doubt."""

import unicodedata
from collections.abc import Iterator

from mazegame.core.kinds import SPECIAL, TERRAIN, Kind
from mazegame.core.text import counted, quoted
from mazegame.formats.importers.cell_rows import BAD_CELL
from mazegame.formats.levelfile.grid import SymbolGrid, Tiles, cells_of, squared
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.symbols import Legend, name_of, own_symbols, symbols_in
from mazegame.formats.problems import MOST_SHOWN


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
_MOST_MARKS, _MOST_MARKS_WITHOUT_FLOOR = 10, 3
"""A letter on more tiles than this is the floor or a route, not a mark."""


def interpret(grid: SymbolGrid, header: Header) -> Tiles:
    """Symbols in doubt are reported, and count as floor."""
    text, cols = squared(grid, header.report)
    symbols = _Symbols(text, cols, grid, header)
    roles, doubtful = symbols.roles, symbols.present - symbols.roles.keys()
    told = {BAD_CELL}
    for symbol in sorted(sorted(doubtful)[:MOST_SHOWN], key=text.find):
        if symbol.upper() not in told:
            told.add(symbol.upper())
            code = "mixed-symbols" if symbol.upper() in symbols.doubts else "unknown-symbol"
            place = grid.locate(divmod(text.find(symbol), cols))
            header.report.add(code, symbols.doubt(symbol), symbols.cure(symbol), place)
    cells = cells_of(text, cols, roles | dict.fromkeys(doubtful, Kind.OPEN))
    tiles = Tiles(cells, cols, grid, roles, symbols.meanings, is_sure=not doubtful)
    if roles.get("1") == Kind.WALL and "1" not in symbols.legend:
        tiles.note("1 is wall")
        tiles.advice |= swapping_advice(symbols.legend)
    for mark in (Kind.START, Kind.EXIT):
        is_missing = mark not in roles.values() and mark.word not in header.marks
        if is_missing and not doubtful and (lone := symbols.lone_symbol()):
            offer = symbols.offer(lone, mark)
            tiles.advice[f"no-{mark.word}"] = f" If {lone!r} is the {mark.word}, give {offer}"
    return tiles


def swapping_advice(legend: Legend) -> dict[str, str]:
    """For a grid where 1 was taken for wall. About half of all programs write 0 for it."""
    zero, one = (_option({**legend, digit: Kind.WALL}) for digit in "01")
    both = _option({**legend, "0": Kind.WALL, "1": Kind.OPEN})
    return {
        "swapped": f"Give {zero} if 0 is wall, or {one} if it is floor.",
        "no-way-out": f" If 0 is wall here, give {zero}",
        **dict.fromkeys(("start-on-wall", "exit-on-wall"), f" If 1 is open here, give {both}"),
    }


def _option(legend: Legend) -> str:
    words = {symbol: "space" if symbol == " " else name_of(symbol) for symbol in legend}
    return "--legend " + quoted(" ".join(f"{legend[s].word}={words[s]}" for s in legend))


class _Symbols:
    """The symbols of one grid."""

    def __init__(self, text: str, cols: int, grid: SymbolGrid, header: Header) -> None:
        self._text, self._cols, self._header = text, cols, header
        self.present = symbols_in(text)
        has_numbers = any(name_of(symbol) != symbol for symbol in self.present)
        self.legend = header.values.get("legend", {}) if has_numbers else header.legend
        numbers = {str(kind.value): kind for kind in SPECIAL if kind.rule == header.rule}
        self._base = grid.dialect or {**USUAL, **own_symbols(header.rule), **numbers}
        dialect = self._base if self.legend or grid.dialect else self._best_dialect()
        self.meanings = {**dialect, **self.legend}
        self.roles = {s: self.meanings[s.upper()] for s in self.present if self._is_known(s)}
        # A level file was written for this game, and a grid in memory by its caller.
        self._is_foreign = bool(grid.first_line) and not header.is_in_file
        self.doubts = dict(self._rivals()) if USUAL.keys() <= dialect.keys() else {}
        """Why each known symbol that is in doubt is so."""
        if not grid.dialect:
            self.doubts |= self._misfits()
        self.roles = {s: role for s, role in self.roles.items() if s.upper() not in self.doubts}

    def _is_known(self, symbol: str) -> bool:
        return symbol.upper() in self.meanings

    def _count(self, symbol: str) -> int:
        return sum(self._text.count(s) for s in self.present if s.upper() == symbol.upper())

    def _having(self, role: Kind) -> set[str]:
        return {symbol.upper() for symbol, its in self.roles.items() if its == role}

    def _best_dialect(self) -> Legend:
        present = {symbol.upper() for symbol in self.present}
        return max((self._base, *DIALECTS[1:]), key=lambda it: len(present & it.keys()))

    def _rivals(self) -> Iterator[tuple[str, str]]:
        """Beside the main symbol for a role, another has it only if the legend says so."""
        for role in (Kind.WALL, Kind.START, Kind.EXIT):
            sharing, named = self._having(role), self._having(role) & self.legend.keys()
            if named and not self._is_foreign:  # Its legend adds to our symbols, and to any wall.
                sharing = set() if role == Kind.WALL else sharing - ({role.symbol} - named)
            if len(sharing) < 2:
                continue
            leading = () if role == Kind.WALL else sharing & named or sharing & {role.symbol}
            text = self._text.upper()
            main = max(leading or sharing, key=lambda s: (self._count(s), -text.find(s)))
            for symbol in sharing - named - {main}:
                yield symbol, f"would be a second symbol for {role.word}, beside {name_of(main)!r}"

    def _misfits(self) -> Iterator[tuple[str, str]]:
        """Symbols that are not used as their role would have them."""
        for mark in (Kind.START, Kind.EXIT):
            for symbol in self._having(mark) - self.legend.keys():
                if (self._is_foreign or symbol == ".") and self._is_too_common(symbol):
                    yield symbol, f"would mean {mark.word}, but is too common for that"
        corner, floors = self._text[0], self._having(Kind.OPEN)
        lacks_walls = self._is_foreign and len(floors) > 1 and not self._having(Kind.WALL)
        if lacks_walls and corner in floors - self.legend.keys() and self._runs_round(corner):
            yield corner, "would mean open, but runs round the other floor as a wall does"

    def _is_too_common(self, symbol: str) -> bool:
        """For a mark. Elsewhere E is empty, F free, B blocked, and a star or a 2 is a route."""
        has_floor = bool(self._having(Kind.OPEN))
        if symbol == "S" or (symbol == "E" and (has_floor or self.present <= {*"#SEse"})):
            return False
        most = _MOST_MARKS if has_floor else _MOST_MARKS_WITHOUT_FLOOR
        return self._count(symbol) > (most if symbol.isalnum() else 1)

    def _runs_round(self, symbol: str) -> bool:
        text, cols = self._text, self._cols
        rim = text[:cols] + text[-cols:] + text[::cols] + text[cols - 1 :: cols]
        return min(cols, len(text) // cols) > 2 and rim.count(symbol) >= len(rim) - 2

    def lone_symbol(self) -> str | None:
        """A wall or floor symbol on just one tile, which may be meant as a mark."""
        plain = (self._having(Kind.OPEN) | self._having(Kind.WALL)) - {*self.legend, "#", " "}
        lone = [symbol for symbol in plain if self._count(symbol) == 1]
        return lone[0] if len(lone) == 1 and self._is_foreign else None

    def doubt(self, symbol: str) -> str:
        shown, count = repr(name_of(symbol)), counted(self._count(symbol), "tile")
        if symbol.upper() in self.doubts:
            return f"{shown}, on {count}, {self.doubts[symbol.upper()]}."
        if symbol == "\t":
            return "There is a tab in the grid, and a tab has no fixed width."
        if not name_of(symbol).isascii():
            shown += f" ({unicodedata.name(symbol, 'no name').lower()})"
        return f"Unknown symbol {shown}, on {count}."

    def cure(self, symbol: str) -> str:
        if symbol == "\t":
            return "Replace each tab with the tiles that it stands for."
        if symbol == "/" or not name_of(symbol).isprintable():
            return "Replace it."
        *others, last = (self.offer(symbol, role) for role in self._roles_left_for(symbol))
        cure = f"Replace it, or say what it is: {', '.join(others)} or {last}"
        for kind in TERRAIN:
            if kind.symbol == symbol and self._having(Kind.DOOR):
                return f"For a {kind.word}, give --rule {kind.rule}. {cure}"
        return cure

    def _roles_left_for(self, symbol: str) -> Iterator[Kind]:
        """Only S, and E beside it, are sure: 2 may be the exit, and E an entrance."""
        count, has_start = self._count(symbol), "S" in self._having(Kind.START)
        has_exit = has_start and "E" in self._having(Kind.EXIT)
        has_doors, is_common = bool(self._having(Kind.DOOR)), count > _MOST_MARKS
        yield from (Kind.OPEN, Kind.WALL)
        if count == 1 and not has_start:
            yield Kind.START
        if self.meanings.get(symbol.upper()) == Kind.EXIT or not (
            has_exit or has_doors or is_common
        ):
            yield Kind.EXIT
        if count > 1 and not (is_common or has_doors or self._having(Kind.EXIT)):
            yield Kind.DOOR

    def offer(self, symbol: str, role: Kind) -> str:
        """A whole legend, since it replaces the file's own and the dialect."""
        kept = {s.upper(): its for s, its in self.roles.items() if self._base.get(s.upper()) != its}
        is_another = role == Kind.WALL or (role == Kind.EXIT and self._having(Kind.START))
        if is_another and self.meanings.get(symbol.upper()) == role:
            kept |= dict.fromkeys(self._having(role), role)  # Or they would be in doubt next.
        entries = sorted({**kept, **self.legend}.items())
        return _option({s: its for s, its in entries if s != symbol.upper()} | {symbol: role})
