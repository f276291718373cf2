"""Decide what the symbols of an imported grid mean.

A dialect is a set of symbols that some programs use together, such as `%` for wall with `P` for the
start. The dialect that covers most of the grid's symbols is chosen, and a legend overrides it. A
symbol that is unknown, or whose usual meaning does not fit the way it is used, is never guessed at.
It is reported, and the cure offers a legend for each role that it could have.
"""

import unicodedata
from collections.abc import Iterator

from mazegame.core.kinds import SPECIAL, TERRAIN, Kind
from mazegame.core.text import counted, quoted
from mazegame.formats.importers.cell_rows import BAD_CELL
from mazegame.formats.levelfile.grid import SymbolGrid, Tiles, framed_kinds, joined_rows
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.symbols import Legend, name_of, standard_symbols, symbols_in
from mazegame.formats.problems import MOST_SHOWN


def _dialect(*symbols_by_role: str) -> Legend:
    """Return a dialect, given the symbols for floor, wall, start, exit and door, in that order."""
    return {symbol: Kind(n) for n, symbols in enumerate(symbols_by_role) for symbol in symbols}


USUAL = _dialect(". 0", "#WX1█", "SA2", "EBGF3", "?")
DIALECTS = (
    USUAL,
    _dialect(" ", "%", "P", "."),
    _dialect(".", "X", "M", "*"),
    _dialect("-", "O", "S", "D"),
)
KNOWN = frozenset().union(*DIALECTS)
"""Every symbol that has a meaning in some dialect."""
_MOST_ENDPOINTS = 10
"""A letter that is on more tiles than this is the floor or a route, and not a start or an exit."""
_MOST_ENDPOINTS_WITHOUT_FLOOR = 3
"""The same limit for a grid with no known floor symbol, where the letter may well be the floor."""


def interpret(grid: SymbolGrid, header: Header) -> Tiles:
    """Return the tiles that a grid's symbols stand for. Symbols in doubt are reported, and become
    floor.
    """
    text, cols = joined_rows(grid, header.report)
    symbols = _Symbols(text, cols, grid, header)
    roles, doubtful = symbols.roles, symbols.present - symbols.roles.keys()
    reported = {BAD_CELL}
    for symbol in sorted(sorted(doubtful)[:MOST_SHOWN], key=text.find):
        if symbol.upper() not in reported:
            reported.add(symbol.upper())
            code = "mixed-symbols" if symbol.upper() in symbols.doubts else "unknown-symbol"
            place = grid.locate(divmod(text.find(symbol), cols))
            cure = symbols.cure(symbol)
            if symbol in (grid.rows[0].strip(), grid.rows[-1].strip()) and grid.first_line:
                cure = f"If this line is not a row of the maze, put // before it. {cure}"
            header.report.add(code, symbols.message(symbol), cure, place)
    cells = framed_kinds(text, cols, roles | dict.fromkeys(doubtful, Kind.OPEN))
    tiles = Tiles(cells, cols, grid, roles, symbols.meanings, is_sure=not doubtful)
    if roles.get("1") == Kind.WALL and "1" not in symbols.legend:
        tiles.note("1 is wall")
        tiles.advice |= swapping_advice(symbols.legend)
    for endpoint in (Kind.START, Kind.EXIT):
        is_missing = endpoint not in roles.values() and endpoint.word not in header.endpoints
        if is_missing and not doubtful and (lone := symbols.lone_symbol()):
            offer = symbols.offer(lone, endpoint)
            tiles.advice[f"no-{endpoint.word}"] = (
                f" If {lone!r} is the {endpoint.word}, give {offer}"
            )
    return tiles


def swapping_advice(legend: Legend) -> dict[str, str]:
    """Return the cures to offer if 1 was wrongly taken for wall, by the code of the problem."""
    zero, one = (_option({**legend, digit: Kind.WALL}) for digit in "01")
    both = _option({**legend, "0": Kind.WALL, "1": Kind.OPEN})
    return {
        "swapped": f"Give {zero} if 0 is wall, or {one} if it is floor.",
        "no-way-out": f" If 0 is wall here, give {zero}",
        **dict.fromkeys(("start-on-wall", "exit-on-wall"), f" If 1 is open here, give {both}"),
    }


def _option(legend: Legend) -> str:
    """Return a legend as a `--legend` option, ready to be typed."""
    words = {symbol: "space" if symbol == " " else name_of(symbol) for symbol in legend}
    return "--legend " + quoted(" ".join(f"{legend[s].word}={words[s]}" for s in legend))


class _Symbols:
    """The symbols of one grid: which of them have a clear role, and what to say about the rest."""

    def __init__(self, text: str, cols: int, grid: SymbolGrid, header: Header) -> None:
        self._text, self._cols, self._header = text, cols, header
        self.present = symbols_in(text)
        has_numbers = any(name_of(symbol) != symbol for symbol in self.present)
        self.legend = header.values.get("legend", {}) if has_numbers else header.legend
        numbers = {str(kind.value): kind for kind in SPECIAL if kind.rule == header.rule}
        self._base = grid.dialect or {**USUAL, **standard_symbols(header.rule), **numbers}
        dialect = self._base if self.legend or grid.dialect else self._best_dialect()
        self.meanings = {**dialect, **self.legend}
        known = (symbol for symbol in self.present if symbol.upper() in self.meanings)
        self.roles = {symbol: self.meanings[symbol.upper()] for symbol in known}
        # Only a text with no header may follow the conventions of some other program.
        self._is_foreign = bool(grid.first_line) and not header.is_in_file
        self.doubts = dict(self._second_symbols()) if USUAL.keys() <= dialect.keys() else {}
        """For each symbol whose usual meaning is in doubt here, the reason."""
        if not grid.dialect:
            self.doubts |= self._misfits()
        self.roles = {s: role for s, role in self.roles.items() if s.upper() not in self.doubts}

    def _count(self, symbol: str) -> int:
        return sum(self._text.count(s) for s in self.present if s.upper() == symbol.upper())

    def _symbols_for(self, role: Kind) -> set[str]:
        return {symbol.upper() for symbol, its in self.roles.items() if its == role}

    def _best_dialect(self) -> Legend:
        present = {symbol.upper() for symbol in self.present}
        return max((self._base, *DIALECTS[1:]), key=lambda it: len(present & it.keys()))

    def _second_symbols(self) -> Iterator[tuple[str, str]]:
        """Yield each symbol that would be a second one for wall, start or exit, with the reason.

        Two symbols share one of those roles only if a legend says so.
        """
        for role in (Kind.WALL, Kind.START, Kind.EXIT):
            sharing, named = self._symbols_for(role), self._symbols_for(role) & self.legend.keys()
            # In a level file, our own symbol and any wall symbol may stay beside the legend's.
            if named and not self._is_foreign:
                sharing = set() if role == Kind.WALL else sharing - ({role.symbol} - named)
            if len(sharing) < 2:
                continue
            leading = () if role == Kind.WALL else sharing & named or sharing & {role.symbol}
            text = self._text.upper()
            main = max(leading or sharing, key=lambda s: (self._count(s), -text.find(s)))
            for symbol in sharing - named - {main}:
                yield symbol, f"would be a second symbol for {role.word}, beside {name_of(main)!r}"

    def _misfits(self) -> Iterator[tuple[str, str]]:
        """Yield each symbol that is not used as its usual role would be, with the reason."""
        for endpoint in (Kind.START, Kind.EXIT):
            for symbol in self._symbols_for(endpoint) - self.legend.keys():
                if (self._is_foreign or symbol == ".") and self._is_too_common(symbol):
                    yield symbol, f"would mean {endpoint.word}, but is too common for that"
        corner, floors = self._text[0], self._symbols_for(Kind.OPEN)
        lacks_walls = self._is_foreign and len(floors) > 1 and not self._symbols_for(Kind.WALL)
        if lacks_walls and corner in floors - self.legend.keys() and self._surrounds_grid(corner):
            yield corner, "would mean open, but runs round the other floor as a wall does"

    def _is_too_common(self, symbol: str) -> bool:
        """Return whether a symbol is on too many tiles to be a start or an exit.

        In other programs E may mean empty, F free and B blocked, and a `*` or a 2 may draw a route.
        """
        has_floor = bool(self._symbols_for(Kind.OPEN))
        if symbol == "S" or (symbol == "E" and (has_floor or self.present <= {*"#SEse"})):
            return False
        most = _MOST_ENDPOINTS if has_floor else _MOST_ENDPOINTS_WITHOUT_FLOOR
        return self._count(symbol) > (most if symbol.isalnum() else 1)

    def _surrounds_grid(self, symbol: str) -> bool:
        """Return whether a symbol fills the whole edge of the grid, but for up to two gaps."""
        text, cols = self._text, self._cols
        edge = text[:cols] + text[-cols:] + text[::cols] + text[cols - 1 :: cols]
        return min(cols, len(text) // cols) > 2 and edge.count(symbol) >= len(edge) - 2

    def lone_symbol(self) -> str | None:
        """Return a wall or floor symbol that is on just one tile, and so may be an endpoint."""
        plain = (self._symbols_for(Kind.OPEN) | self._symbols_for(Kind.WALL)) - {
            *self.legend,
            "#",
            " ",
        }
        lone = [symbol for symbol in plain if self._count(symbol) == 1]
        return lone[0] if len(lone) == 1 and self._is_foreign else None

    def message(self, symbol: str) -> str:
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
            if kind.symbol == symbol and self._symbols_for(Kind.DOOR):
                return f"For a {kind.word}, give --rule {kind.rule}. {cure}"
        return cure

    def _roles_left_for(self, symbol: str) -> Iterator[Kind]:
        """Yield the roles that a symbol in doubt could have.

        Only `S`, and `E` along with it, are taken as sure. Otherwise a 2 may be the exit, or E an
        entrance.
        """
        count, has_start = self._count(symbol), "S" in self._symbols_for(Kind.START)
        has_exit = has_start and "E" in self._symbols_for(Kind.EXIT)
        has_doors, is_common = bool(self._symbols_for(Kind.DOOR)), count > _MOST_ENDPOINTS
        yield from (Kind.OPEN, Kind.WALL)
        if count == 1 and not has_start:
            yield Kind.START
        usually_exit = self.meanings.get(symbol.upper()) == Kind.EXIT
        if usually_exit or not (has_exit or has_doors or is_common):
            yield Kind.EXIT
        if count > 1 and not (is_common or has_doors or self._symbols_for(Kind.EXIT)):
            yield Kind.DOOR

    def offer(self, symbol: str, role: Kind) -> str:
        """Return the `--legend` option that gives a symbol a role.

        It repeats the other symbols that need naming, because it replaces the file's legend and
        dialect.
        """
        kept = {s.upper(): its for s, its in self.roles.items() if self._base.get(s.upper()) != its}
        is_another = role == Kind.WALL or (role == Kind.EXIT and self._symbols_for(Kind.START))
        if is_another and self.meanings.get(symbol.upper()) == role:
            kept |= dict.fromkeys(self._symbols_for(role), role)  # Or these would be reported next.
        entries = sorted({**kept, **self.legend}.items())
        return _option({s: its for s, its in entries if s != symbol.upper()} | {symbol: role})
