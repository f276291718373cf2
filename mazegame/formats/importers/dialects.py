"""Decide what the symbols of an imported grid mean.

A dialect is a set of symbols that some programs use together, such as `%` for wall with `P` for the
start. The dialect that covers most of the grid's symbols is chosen, and a legend overrides it. A
symbol that is unknown, or whose usual meaning does not fit the way it is used, is never guessed at.
It is reported, and the error offers a legend for each role that it could have.

Some programs write 0 for wall, where we take 1. The last functions here notice such a grid. They
never swap the two digits unasked, but offer the legend that does.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice

from mazegame.core.compass import Compass
from mazegame.core.grid import OPEN, WALL, Grid, framed
from mazegame.core.kinds import SPECIAL, TERRAIN, Kind
from mazegame.core.level import Level
from mazegame.core.text import counted, quoted
from mazegame.formats.importers.cell_rows import BAD_CELL, NEARLY_ALL
from mazegame.formats.levelfile.assembly import gaps_in, outer_tiles
from mazegame.formats.levelfile.grid import SymbolGrid, Tiles
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.symbols import Legend, name_of, standard_symbols, symbols_in
from mazegame.formats.problems import MOST_SHOWN, Place, Report

_THINNEST_RINGED = 5
"""In a grid with at least this many rows and columns, an edge of 0s suggests that 0 is wall."""
_SWAP = bytes([WALL]).ljust(256, bytes([OPEN]))
"""A translation table that turns floor into wall, and every other kind of tile into floor."""
_VERB = "is|are|for|means?|represents?|denotes?|indicates?"
_MEANS = rf"""['"]?s?\W{{0,5}}(?:(?:{_VERB}) )?(?:an? |the )?"""
"""Matches the words between a digit and its meaning, as in `0 is a wall` or `0 = wall`."""
_WALL_WORD, _OPEN_WORD = "wall|block|obstacle", "path|open|free|floor|passage|walkable|empty"
_ZERO_IS_WALL = (
    rf"(?i)\b0{_MEANS}(?:{_WALL_WORD})|\b1{_MEANS}(?:{_OPEN_WORD})"
    rf"|\b(?:{_WALL_WORD})s?\"? ?[=:] ?0\b|\b(?:{_OPEN_WORD})s?\"? ?[=:] ?1\b"
)
_ONE_IS_WALL = rf"(?i)\b(?:{_WALL_WORD})s?\"? ?[=:] ?1\b|\b(?:{_OPEN_WORD})s?\"? ?[=:] ?0\b"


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
"""In a grid with no known floor symbol, a letter on more tiles than this is probably the floor."""


def interpret(grid: SymbolGrid, header: Header) -> Tiles:
    """Return the tiles that a grid's symbols stand for. Raises `LevelError` if 0 seems to be wall.

    Symbols in doubt are reported, and become floor.
    """
    text, cols = grid.joined(header.report)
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
    tiles = grid.to_tiles(text, cols, roles, symbols.meanings, doubtful)
    if roles.get("1") == Kind.WALL and "1" not in symbols.legend:
        tiles.note("1 is wall")
        tiles.advice |= swapping_advice(symbols.legend)
        if grid.first_line and not doubtful:
            _refuse_if_swapped(tiles, header.report)
    for kind in (Kind.START, Kind.EXIT):
        is_missing = kind not in roles.values() and kind.word not in header.endpoints
        if is_missing and not doubtful and (lone := symbols.lone_symbol()):
            offer = symbols.offer(lone, kind)
            tiles.advice[f"no-{kind.word}"] = f" If {lone!r} is the {kind.word}, give {offer}"
    return tiles


def swapping_advice(legend: Legend) -> dict[str, str]:
    """Return the advice to give if 1 was wrongly taken for wall, by the code of the problem."""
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
        self._text, self._cols = text, cols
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
        plain = self._symbols_for(Kind.OPEN) | self._symbols_for(Kind.WALL)
        lone = [symbol for symbol in plain - {*self.legend, "#", " "} if self._count(symbol) == 1]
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
            return "Replace the symbol."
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
            # Two symbols may share a role only if the legend names both of them.
            kept |= dict.fromkeys(self._symbols_for(role), role)
        entries = sorted({**kept, **self.legend}.items())
        return _option({s: its for s, its in entries if s != symbol.upper()} | {symbol: role})


def _refuse_if_swapped(tiles: Tiles, report: Report) -> None:
    """Raise `LevelError` if a file's text says that 0 is wall, or if 0s surround a route of 1s."""
    cure = tiles.advice["swapped"]
    message = "This line seems to say that 0 is wall, but 1 is wall unless a legend says so."
    for number, line in tiles.symbols.nearby_text():
        if re.search(_ZERO_IS_WALL, line) and not re.search(_ONE_IS_WALL, line):
            report.fail("swapped", message, cure, Place(number, 1))
    grid = tiles.as_grid()
    is_thick = min(grid.rows, grid.cols) >= _THINNEST_RINGED
    if is_thick and outer_tiles(grid).count(WALL) <= 2 and _has_way_if_swapped(grid):
        message = "0 and 1 look swapped: the way through this maze is made of 1s."
        report.fail("swapped", message, cure)


def could_be_won_if_swapped(level: Level) -> bool:
    """Return whether a level with no route to an exit would have one with wall and floor swapped.

    Return False if nearly all of its edge is wall, since then the walls are surely right.
    """
    outer, kinds = outer_tiles(level.grid), bytes(level.cells())
    is_walled = outer.count(WALL) > NEARLY_ALL * len(outer)
    return not is_walled and _has_way_if_swapped(Grid(level.grid.rows, level.grid.cols, kinds))


def _has_way_if_swapped(grid: Grid) -> bool:
    """Return whether a route would join the endpoints, or two gaps, with wall and floor swapped.

    The `walls` of this grid must still hold the kinds of its start and exits.
    """
    tiles, cols = grid.walls, grid.cols
    firsts = (grid.tile((row, 0)) for row in range(grid.rows))
    cells = framed((tiles[first : first + cols].translate(_SWAP) for first in firsts), cols)
    swapped = Grid(grid.rows, cols, bytes(cells))
    ends = [found.start() for found in islice(re.finditer(b"[^\0\1]", tiles), _MOST_ENDPOINTS)]
    ends = ends or [*map(grid.tile, gaps_in(swapped, 2))]
    route = Compass(swapped, ends[1:]).route(ends[0]) if len(ends) > 1 else None
    return route is not None and len(route) > 2
