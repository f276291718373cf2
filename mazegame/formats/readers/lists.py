"""A list of lists or of strings, written as JSON or as a Python literal.

It is scanned, not handed to `json` or `ast`: they keep no places for error messages, and a syntax
tree costs hundreds of bytes a tile.
"""

import ast
import re
import warnings
from bisect import bisect_right
from itertools import accumulate, islice
from typing import NoReturn

from mazegame.core.grid import MAX_TILES, Position
from mazegame.formats.problems import Place, Report
from mazegame.formats.symbol_grid import Block, CellReader, SymbolGrid, symbol_for

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_GAP = r"(?:\s++|#[^\n]*+)*+"
_WORD = r"""[^\s,\[\](){}"'#]++"""
_OPENING = re.compile(r"\s*(?:\w+\s*=\s*)?[\[(]")
_SKIP = re.compile(_GAP)
_AFTER_ROW = re.compile(f"{_GAP},?{_GAP}")
_STRING_ROW = re.compile(_STRING)
_CELLS = re.compile(f"{_GAP}(?:(?:{_STRING}|{_WORD}){_GAP},?{_GAP})*+")
_CELL = re.compile(f"{_GAP}({_STRING}|{_WORD}){_GAP},?{_GAP}")
_CLOSING = re.compile(rf"[\])]{_GAP};?{_GAP}")
_PLAIN_ROW = re.compile(r"[\d\s,]*+(?=[\])])")
_SHAPE = 'Write a list of rows, such as [[2, 0], [1, 3]] or ["S.", "#E"].'


def _literal(token: str) -> object:
    if token[0] not in "\"'":
        return {"true": 1, "false": 0}.get(token.lower(), token)
    if "\\" not in token:
        return token[1:-1]
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(token.replace("\\/", "/"))
    except (SyntaxError, ValueError):
        return token


class _Scanner:
    def __init__(self, body: Block, report: Report) -> None:
        self._body, self._report = body, report
        self._text = "\n".join(body.lines)
        self._line_starts = list(accumulate((len(line) + 1 for line in body.lines), initial=0))
        self._row_starts: list[int] = []
        self._reader = CellReader(report, self.locate, lambda cell: symbol_for(_literal(str(cell))))

    def rows(self) -> list[str]:
        text = self._text
        if len(text) > MAX_TILES:  # Counting is far quicker than reading a vast row.
            self._report.limit_tiles(1, text.count(",") - text.count("]") - text.count(")"))
        opening = _OPENING.match(text) or self._refuse(len(text) - len(text.lstrip()))
        at = self._end_of(_SKIP, opening.end())
        while not (closing := _CLOSING.match(text, at)):
            self._row_starts.append(at)
            end = self._read_row(at)
            if len(self._row_starts) == 1:  # The other rows end as this one does, such as in "],".
                height = text.count(text[end - 1 : end + 1])
                self._report.limit_tiles(height - 1, len(self._reader.rows[0]))
            at = self._end_of(_AFTER_ROW, end)
        if closing.end() < len(text):
            self._refuse(closing.end())
        return self._reader.rows

    def locate(self, position: Position) -> Place:
        at = self._row_starts[position[0]]
        if self._text[at] in "[(":
            end = self._end_of(_CELLS, at + 1)
            cell = next(islice(_CELL.finditer(self._text, at + 1, end), position[1], None), None)
            at = cell.start(1) if cell else end
        else:
            letters = re.compile(r"\\u....|\\.|.").finditer(self._text, at + 1)
            letter = next(islice(letters, position[1], None), None)
            at = letter.start() if letter else at
        return self._place(at, position)

    def _read_row(self, at: int) -> int:
        text = self._text
        if string := _STRING_ROW.match(text, at):
            self._reader.rows.append(str(_literal(string[0])))
            self._report.limit_tiles(len(self._reader.rows), len(self._reader.rows[-1]))
            return string.end()
        if text[at : at + 1] not in ("[", "("):
            self._refuse(at)
        plain = _PLAIN_ROW.match(text, at + 1)
        end = plain.end() if plain else self._end_of(_CELLS, at + 1)
        if text[end : end + 1] not in ("]", ")"):
            self._refuse(end)
        # Rows of bare digits are the large ones, and splitting them is ten times as fast.
        cells = plain[0].split("," if "," in plain[0] else None) if plain else []
        if not plain or not all(cell.strip().isdigit() for cell in set(cells)):
            if (stop := self._end_of(_CELLS, at + 1)) < end:
                self._refuse(stop)
            cells = _CELL.findall(text, at + 1, end)
        if not cells:
            self._refuse(at)
        self._reader.add_row(cells)
        return end + 1

    def _end_of(self, pattern: re.Pattern[str], at: int) -> int:
        match = pattern.match(self._text, at)
        return match.end() if match else at

    def _place(self, at: int, position: Position | None = None) -> Place:
        line = min(bisect_right(self._line_starts, at), len(self._body.lines)) - 1
        return self._body.place(line, at - self._line_starts[line], position)

    def _refuse(self, at: int) -> NoReturn:
        found = self._text[at : at + 1]
        message = {
            "": "The list is not closed.",
            "{": "This is an object, not a list.",
            "[": "This list is empty, or nested too deeply.",
        }.get(found, f"Unexpected {found!r} in the list.")
        self._report.fail("bad-list", message, _SHAPE, self._place(at))


def read_list(body: Block, report: Report) -> SymbolGrid:
    scanner = _Scanner(body, report)
    return SymbolGrid("list", scanner.rows(), scanner.locate)
