"""A list of lists or of strings, as JSON, Python, NumPy, C or Java write it.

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
from mazegame.core.kinds import Kind
from mazegame.formats.importers.cell_rows import CellRows
from mazegame.formats.importers.forms import text_grid
from mazegame.formats.importers.forms.form import GLANCE, TextForm, glance
from mazegame.formats.importers.forms.layouts import layout_of
from mazegame.formats.importers.locating import refuse_two_mazes
from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.grid import TEXT_GRID, SymbolGrid
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.symbols import Legend
from mazegame.formats.problems import Place, Report

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_GAP = r"(?:\s++|(?:#|//)[^\n]*+|/\*[^*]{0,200}+\*/)*+"
_WORD = r"""(?:np\.\w++\([\w.']++\)|[^\s,\[\](){}"'#/]++)"""
_ROW_TYPE = r"(?:vec!|new \w{1,9}+ ?\[\] ?)?+"
_SKIP = re.compile(_GAP + _ROW_TYPE)
_AFTER_ROW = re.compile(f"{_GAP},?{_GAP}{_ROW_TYPE}")
_STRING_ROW = re.compile(_STRING)
_CELLS = re.compile(f"{_GAP}(?:(?:{_STRING}|{_WORD}){_GAP},?{_GAP})*+")
_CELL = re.compile(f"{_GAP}({_STRING}|{_WORD}){_GAP},?{_GAP}")
_PLAIN_ROW = re.compile(r"[0-9, \n\t]*+(?=[\])}])")
_OPENERS, _CLOSERS = ("[", "(", "{"), ("]", ")", "}")
_SHAPE = 'Write a list of rows, such as [[2, 0], [1, 3]] or ["S.", "#E"].'

# A bracket that is no call's, then a row that has no list in it, or a string that is no key.
_SHORT_GAP = r"(?:\s++|(?:#|//)[^\n]{0,200}+|/\*[^*]{0,200}+\*/){0,20}+"
_FLAT = r"(?:[^\[\](){}]++|(?<=\w)\([\w.']{1,9}+\))*+"
_ROW = rf"[\[({{]{_FLAT}[\])}}]"
_OPENING = re.compile(
    rf"(?:[\[{{]|(?<!\w)\(){_SHORT_GAP}{_ROW_TYPE}(?:({_ROW})|(?:{_STRING})(?!\s*+:))"
)
_REST = re.compile(rf"(?:[^\[\](){{}}#/]++|{_ROW}|(?<=\s)(?:#|//)[^\n\"'\]]*+|[#/])*+")
_PAIR = re.compile(r"\W\s*+-?\d++\s*+,\s*+-?\d++\s*+\W")
_SYMBOLS = re.compile(r"""\W(?:\s*+["'].["']\s*+,?)++\W""")
_OBJECT = re.compile(r"""\{\s*+["']?\w++["']?\s*+:""")
_TILES = "Save the maze as rows of tiles, such as [[2, 0], [1, 3]], where 1 is wall and 0 is floor."
_MOST_LISTS = 200
_MATRIX = re.compile(r"\[[\d\s,.-]++;[\d\s,.;-]++\]")


def _find(block: Block, header: Header) -> Block | None:
    """The list that is the maze, with all else on its lines blanked out."""
    legend, report, glimpse = header.legend, header.report, glance(block)
    if not any(bracket in glimpse and bracket not in legend for bracket in _OPENERS):
        return None
    text = "\n".join(block.lines)
    spans: list[range] = []
    others: list[range] = []
    at = 0
    while len(spans) + len(others) < _MOST_LISTS and (opening := _OPENING.search(text, at)):
        rest = _REST.match(text, opening.start() + 1)
        at = rest.end() if rest else len(text)
        at = at + 1 if text[at : at + 1] in _CLOSERS else len(text)
        is_other = opening[1] and (_PAIR.fullmatch(opening[1]) or _OBJECT.match(opening[1]))
        (others if is_other else spans).append(range(opening.start(), at))
    if not (spans := sorted(spans or others, key=len)):
        return None
    span = spans.pop()
    first, last = text.count("\n", 0, span.start), text.count("\n", 0, span.stop)
    if spans and first == last and _SYMBOLS.fullmatch(text, span.start, span.stop):
        return None  # It is one of the rows, which were printed one by one.
    if (other := _grid_among(block.lines[:first] + block.lines[last + 1 :], legend)) is not None:
        if span in others or first == last:
            return None  # It is a route, or a remark.
        refuse_two_mazes(block, first, other if other < first else other + last + 1 - first, report)
    if span in others:
        _refuse_if_no_tiles(text[span.start : span.stop][:2000], block.place(first, 0), report)
    if spans and 2 * len(spans[-1]) > len(span) > 40:
        refuse_two_mazes(block, first, text.count("\n", 0, spans[-1].start), report)
    before = text[text.rfind("\n", 0, span.start) + 1 : span.start]
    after = text[span.stop :].partition("\n")[0]
    lines, numbers = block.part(range(first, last + 1))
    lines = [*lines[:-1], lines[-1].removesuffix(after)]
    lines[0] = " " * len(before) + lines[0][len(before) :]
    return Block(lines, numbers)


def _refuse_if_no_tiles(items: str, place: Place, report: Report) -> None:
    """For a list of objects or of pairs. Pairs of small numbers are a maze two tiles wide."""
    if _OBJECT.search(items):
        report.fail("bad-list", "This is a list of objects, not of rows.", _TILES, place)
    if len(set(re.findall(r"\d++", items))) > len(Kind):
        report.fail("bad-list", "This is a list of positions, not of rows.", _TILES, place)


def _grid_among(lines: list[str], legend: Legend) -> int | None:
    """Where three lines together are a maze in some other form."""
    tiles = {*"#.X01W█%+-|_", *legend}
    run = 0
    for n, line in enumerate(lines[:1000]):
        text = "".join(line[:200].replace(",", "").split())
        is_row = len(text) > 2 and 3 * sum(map(tiles.__contains__, text)) > 2 * len(text)
        run = run + 1 if is_row else 0
        if run == 3:
            return n - 2
    return None


def _literal(token: str) -> object:
    if token.startswith("np.") and token.endswith(")"):
        token = token[token.index("(") + 1 : -1]
    if token[0] not in "\"'":
        return token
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
        self._cells = CellRows(report, self.locate, _literal)

    def rows(self) -> list[str]:
        text = self._text
        cut, has_strings = text.find(" ..."), "'" in text or '"' in text
        if cut > 0 and not has_strings and re.match(r" \.\.\.,?\s", text[cut : cut + 6]):
            cure = "Save all of it, as with numpy.savetxt."
            self._report.fail("bad-list", "The array was printed in part.", cure, self._place(cut))
        if len(text) > MAX_TILES:  # Counting is far quicker than reading a vast row.
            self._report.limit_tiles(1, text.count(",") - sum(map(text.count, _CLOSERS)))
        at = len(text) - len(text.lstrip())
        # Printed one by one, rows have no bracket round them all.
        is_bare = len(self._body.lines) > 1 and bool(
            re.fullmatch(rf"\s*+{_ROW}[\s,]*+", self._body.lines[0])
        )
        if not is_bare:
            at = self._end_of(_SKIP, at + 1)
        while text[at : at + 1] not in (("",) if is_bare else _CLOSERS):
            self._row_starts.append(at)
            end = self._read_row(at)
            if len(self._row_starts) == 1:  # The other rows end as this one does, such as in "],".
                height = text.count(text[end - 1 : end + 1])
                self._report.limit_tiles(height - 1, len(self._cells.rows[0]))
            at = self._end_of(_AFTER_ROW, end)
        if text[at + 1 :].strip(" \n;"):
            self._refuse(at + 1)
        return self._cells.rows

    def strings(self) -> Block | None:
        starts = self._row_starts
        if not starts or any(self._text[at] in _OPENERS for at in starts):
            return None
        indent = " " * min(self._place(starts[0]).column or 0, 80)
        numbers = [self._body.numbers[bisect_right(self._line_starts, at) - 1] for at in starts]
        return Block([indent + row for row in self._cells.rows], numbers)

    def locate(self, position: Position) -> Place:
        at = self._row_starts[position[0]]
        if self._text[at] in _OPENERS:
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
            self._cells.rows.append(str(_literal(string[0])).removesuffix("\n"))
            self._report.limit_tiles(len(self._cells.rows), len(self._cells.rows[-1]))
            return string.end()
        if text[at : at + 1] not in _OPENERS:
            self._refuse(at)
        plain = _PLAIN_ROW.match(text, at + 1)
        end = plain.end() if plain else self._end_of(_CELLS, at + 1)
        if text[end : end + 1] not in _CLOSERS:
            self._refuse(end)
        # Rows of bare digits are the large ones, and splitting them is ten times as fast.
        cells = plain[0].split("," if "," in plain[0] else None) if plain else []
        if not plain or not all(cell.strip().isdigit() for cell in set(cells)):
            if (stop := self._end_of(_CELLS, at + 1)) < end:
                self._refuse(stop)
            cells = _CELL.findall(text, at + 1, end)
        if not cells:
            self._refuse(at)
        self._cells.add_row(cells)
        return end + 1

    def _end_of(self, pattern: re.Pattern[str], at: int) -> int:
        match = pattern.match(self._text, at)
        return match.end() if match else at

    def _place(self, at: int, position: Position | None = None) -> Place:
        line = min(bisect_right(self._line_starts, at), len(self._body.lines)) - 1
        return self._body.place(line, at - self._line_starts[line], position)

    def _refuse(self, at: int) -> NoReturn:
        found = self._text[at : at + 1]
        if found == "{":
            found = ":"
        message = {
            "": "The list is not closed.",
            ":": "This is an object, not a list.",
            "[": "This list is empty, or nested too deeply.",
        }.get(found, f"Unexpected {found!r} in the list.")
        self._report.fail("bad-list", message, _SHAPE, self._place(at))


def _read(block: Block, header: Header) -> SymbolGrid:
    """Strings may be the lines of any layout. A plain grid's are taken untrimmed."""
    scanner = _Scanner(block, header.report)
    rows = scanner.rows()
    grid, lines = SymbolGrid("list", rows, scanner.locate), scanner.strings()
    if not lines or len(rows) < 3 or len(rows[0]) < 7:
        return grid
    if text_grid.is_sparse(rows) or not all(map(str.strip, rows)):
        return grid
    layout = layout_of(rows[:GLANCE] + rows[GLANCE:][-1:], header.legend)
    is_large_grid = layout is text_grid.LAYOUT and len(rows) > GLANCE  # Not worth reading twice.
    if is_large_grid and layout.read(lines.part(range(GLANCE)), header).form == TEXT_GRID:
        return grid
    text = layout.read(lines, header)
    return grid if text.form == TEXT_GRID else text._replace(form=f"{text.form} in a list")


def _find_matrix(block: Block, header: Header) -> Block | None:
    """As MATLAB and Julia write it: one pair of brackets, with a semicolon after each row."""
    text = "\n".join(block.lines) if "[" in glance(block) and "[" not in header.legend else ""
    if not (matrix := max(_MATRIX.finditer(text), key=lambda found: len(found[0]), default=None)):
        return None
    first = text.count("\n", 0, matrix.start())
    lines = matrix[0].split("\n")
    return Block(lines, block.numbers[first : first + len(lines)])


def _read_matrix(block: Block, header: Header) -> SymbolGrid:
    lines: list[int] = []

    def locate(position: Position) -> Place:
        return block.place(lines[position[0]], 0, position)

    cell_rows = CellRows(header.report, locate)
    for number, line in enumerate(block.lines):
        for row in line.strip("[]").replace("...", " ").replace(",", " ").split(";"):
            if cells := row.split():
                lines.append(number)
                cell_rows.add_row(cells)
    return SymbolGrid("matrix", cell_rows.rows, locate)


LIST, MATRIX = TextForm(_find, _read), TextForm(_find_matrix, _read_matrix)
