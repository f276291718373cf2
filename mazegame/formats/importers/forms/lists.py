"""Read a list of lists or of strings, as JSON, Python, NumPy, C, Java or MATLAB write it.

The list may stand in the middle of a program. The longest list of rows in the text is taken to be
the maze. It is scanned with regular expressions, and not handed to `json` or `ast`, because they
keep no places for error messages, and a syntax tree takes hundreds of bytes for each tile.
"""

import ast
import re
import warnings
from bisect import bisect_right
from itertools import accumulate, islice
from typing import NoReturn

from mazegame.core.grid import MAX_TILES, Position
from mazegame.core.kinds import Kind
from mazegame.formats.importers.cell_rows import FEWEST_ALIKE, CellRows
from mazegame.formats.importers.find_rows import SAMPLE, refuse_two_mazes
from mazegame.formats.importers.forms import text_grid
from mazegame.formats.levelfile.grid import GLANCE_LINES, TEXT_GRID, Block, SymbolGrid
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.symbols import Legend, indent_of
from mazegame.formats.problems import Place, Report

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_FILLER = r"(?:\s++|(?:#|//)[^\n]*+|/\*[^*]{0,200}+\*/)*+"
"""Matches the blanks and comments that may stand between the parts of a list."""
_WORD = r"""(?:np\.\w++\([\w.']++\)|[^\s,\[\](){}"'#/]++)"""
_ROW_TYPE = r"(?:vec!|new \w{1,9}+ ?\[\] ?)?+"
"""Matches what Rust or Java put before a row's bracket: `vec!` or `new int[]`."""
_BEFORE_ROW = re.compile(_FILLER + _ROW_TYPE)
_AFTER_ROW = re.compile(f"{_FILLER},?{_FILLER}{_ROW_TYPE}")
_STRING_ROW = re.compile(_STRING)
_CELLS = re.compile(f"{_FILLER}(?:(?:{_STRING}|{_WORD}){_FILLER},?{_FILLER})*+")
_CELL = re.compile(f"{_FILLER}({_STRING}|{_WORD}){_FILLER},?{_FILLER}")
_PLAIN_ROW = re.compile(r"[0-9, \n\t]*+(?=[\])}])")
_OPENERS, _CLOSERS = ("[", "(", "{"), ("]", ")", "}")
_WRITE_AS_ROWS = 'Write a list of rows, such as [[2, 0], [1, 3]] or ["S.", "#E"].'

_SHORT_FILLER = r"(?:\s++|(?:#|//)[^\n]{0,200}+|/\*[^*]{0,200}+\*/){0,20}+"
_FLAT = r"(?:[^\[\](){}]++|(?<=\w)\([\w.']{1,9}+\))*+"
_ROW = rf"[\[({{]{_FLAT}[\])}}]"
_LIST_START = re.compile(
    rf"(?:[\[{{]|(?<!\w)\(){_SHORT_FILLER}{_ROW_TYPE}(?:({_ROW})|(?:{_STRING})(?!\s*+:))"
)
"""Matches an opening bracket and a first row, which is a flat list or a string.

The bracket of a function call does not match, and nor does a string that is an object's key.
"""
_LIST_REST = re.compile(rf"(?:[^\[\](){{}}#/]++|{_ROW}|(?<=\s)(?:#|//)[^\n\"'\]]*+|[#/])*+")
_PAIR = re.compile(r"\W\s*+-?\d++\s*+,\s*+-?\d++\s*+\W")
_SYMBOLS = re.compile(r"""\W(?:\s*+["'].["']\s*+,?)++\W""")
_OBJECT = re.compile(r"""\{\s*+["']?\w++["']?\s*+:""")
_SAVE_AS_TILES = "Save the maze as rows of tiles, such as [[2, 0], [1, 3]]: 1 is wall and 0 floor."
_TINY_LIST = 40
"""A list of up to this many characters is too small to be refused as one of two mazes."""
_SAMPLED_CHARACTERS = 2000
"""This many characters of a list are enough to show that it holds positions or objects."""
_SEARCHED_LINES = 1000
"""This many lines round a list are searched for a maze that is written as a grid."""
_GRID_SYMBOLS = 2 / 3
"""A line looks like a row of a grid if more than this share of it is symbols for wall and floor."""
_NARROWEST_DRAWING = 7
"""Strings of fewer characters than this are rows of tiles, and not lines of a drawing or table."""
_MOST_LISTS = 200
"""The search for the maze stops after this many lists."""
_DEEPEST_INDENT = 80
"""Strings keep their column up to this one, so that a problem in them points at the right place."""
_MATRIX = re.compile(r"\[[\d\s,.-]++;[\d\s,.;-]++\]")


def find_list(block: Block, header: Header) -> Block | None:
    """Return the lines of the list that is the maze, with any other text on them blanked out.

    Return None if there is no such list. Raises `LevelError` if the text seems to hold two mazes.
    """
    legend, report, glimpse = header.legend, header.report, block.glance()
    if not any(bracket in glimpse and bracket not in legend for bracket in _OPENERS):
        return None
    text = "\n".join(block.lines)
    spans: list[range] = []
    non_grids: list[range] = []
    at = 0
    while len(spans) + len(non_grids) < _MOST_LISTS and (opening := _LIST_START.search(text, at)):
        rest = _LIST_REST.match(text, opening.start() + 1)
        at = rest.end() if rest else len(text)
        at = at + 1 if text[at : at + 1] in _CLOSERS else len(text)
        is_non_grid = opening[1] and (_PAIR.fullmatch(opening[1]) or _OBJECT.match(opening[1]))
        (non_grids if is_non_grid else spans).append(range(opening.start(), at))
    if not (spans := sorted(spans or non_grids, key=len)):
        return None
    span = spans.pop()
    first, last = text.count("\n", 0, span.start), text.count("\n", 0, span.stop)
    if spans and first == last and _SYMBOLS.fullmatch(text, span.start, span.stop):
        return None  # The list is just one row of a maze whose rows were printed one by one.
    if (other := _grid_among(block.lines[:first] + block.lines[last + 1 :], legend)) is not None:
        if span in non_grids or first == last:
            return None  # The lines outside the list are the maze, and the list may be its route.
        refuse_two_mazes(block, first, other if other < first else other + last + 1 - first, report)
    if span in non_grids:
        _refuse_if_no_tiles(text[span.start : span.stop], block.place(first, 0), report)
    # A second list of more than half the size is another maze, unless both are tiny.
    if spans and 2 * len(spans[-1]) > len(span) > _TINY_LIST:
        refuse_two_mazes(block, first, text.count("\n", 0, spans[-1].start), report)
    before = text[text.rfind("\n", 0, span.start) + 1 : span.start]
    after = text[span.stop :].partition("\n")[0]
    lines, numbers = block.part(range(first, last + 1))
    lines = [*lines[:-1], lines[-1].removesuffix(after)]
    lines[0] = " " * len(before) + lines[0][len(before) :]
    return Block(lines, numbers)


def _refuse_if_no_tiles(items: str, place: Place, report: Report) -> None:
    """Raise `LevelError` for a list of objects, or a list of positions.

    Pairs of numbers with only a few distinct values are let through, as a maze two tiles wide.
    """
    has_objects = _OBJECT.search(sample := items[:_SAMPLED_CHARACTERS])
    if has_objects or len(set(re.findall(r"\d++", sample))) > len(Kind):
        message = f"This is a list of {'objects' if has_objects else 'positions'}, not of rows."
        report.fail("bad-list", message, _SAVE_AS_TILES, place)


def _grid_among(lines: list[str], legend: Legend) -> int | None:
    """Return the index of the first of three lines together that look like a maze, or None."""
    tiles = {*"#.X01W█%+-|_", *legend}
    streak = 0
    for n, line in enumerate(lines[:_SEARCHED_LINES]):
        text = "".join(line[:SAMPLE].replace(",", "").split())
        is_row = len(text) > 2 and sum(map(tiles.__contains__, text)) > _GRID_SYMBOLS * len(text)
        streak = streak + 1 if is_row else 0
        if streak == FEWEST_ALIKE:
            return n + 1 - streak
    return None


def _literal(token: str) -> object:
    """Return the content of one item: a string without its quotes, or `1` for `np.int64(1)`."""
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
    """Reads the rows of one list, and remembers where each begins so that it can locate a tile."""

    def __init__(self, body: Block, report: Report) -> None:
        self._body, self._report = body, report
        self._text = "\n".join(body.lines)
        self._line_starts = list(accumulate((len(line) + 1 for line in body.lines), initial=0))
        self._row_starts: list[int] = []
        self._cells = CellRows(report, self.locate, _literal)

    def rows(self) -> list[str]:
        """Scan the whole list, and return its rows of symbols."""
        text, lines = self._text, self._body.lines
        cut, has_strings = text.find(" ..."), "'" in text or '"' in text
        if cut > 0 and not has_strings and re.match(r" \.\.\.,?\s", text[cut : cut + 6]):
            cure = "Save the whole array, as with numpy.savetxt."
            message = "The array was printed in part, with ... in place of some of its tiles."
            self._report.fail("bad-list", message, cure, self._place(cut))
        if len(text) > MAX_TILES:  # Refuse a vast list by counting its commas.
            self._report.limit_tiles(1, text.count(",") - sum(map(text.count, _CLOSERS)))
        at = indent_of(text)
        # Rows that were printed one by one have no outer brackets.
        is_bare = len(lines) > 1 and re.fullmatch(rf"\s*+{_ROW}[\s,]*+", lines[0])
        if not is_bare:
            at = self._end_of(_BEFORE_ROW, at + 1)
        while text[at : at + 1] not in (("",) if is_bare else _CLOSERS):
            self._row_starts.append(at)
            end = self._read_row(at)
            if len(self._row_starts) == 1:  # Estimate the size early, by counting row ends.
                height = text.count(text[end - 1 : end + 1])
                self._report.limit_tiles(height - 1, len(self._cells.rows[0]))
            at = self._end_of(_AFTER_ROW, end)
        if text[at + 1 :].strip(" \n;"):
            self._refuse(at + 1)
        return self._cells.rows

    def strings(self) -> Block | None:
        """Return the scanned rows as lines of text if all were strings, and else None."""
        starts = self._row_starts
        if not starts or any(self._text[at] in _OPENERS for at in starts):
            return None
        indent = " " * min(self._place(starts[0]).column or 0, _DEEPEST_INDENT)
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
        """Read the row that begins at an offset in the text, and return the offset after it."""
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
        # Large mazes have rows of bare digits, which str.split reads ten times as fast.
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
        found = self._text[at : at + 1].replace("{", ":")
        message = {
            "": "The list of rows has no closing bracket.",
            ":": "This is an object with named members, not a list of rows.",
            "[": "This list is empty, or nested too deeply.",
        }.get(found, f"Unexpected {found!r} in the list.")
        self._report.fail("bad-list", message, _WRITE_AS_ROWS, self._place(at))


def read_list(block: Block, header: Header) -> SymbolGrid:
    """Return the tiles of a list. A list of strings may hold the lines of a drawing or a table."""
    scanner = _Scanner(block, header.report)
    rows = scanner.rows()
    grid, lines = SymbolGrid("list", rows, scanner.locate), scanner.strings()
    is_tiny = len(rows) < FEWEST_ALIKE or len(rows[0]) < _NARROWEST_DRAWING
    if not lines or is_tiny or text_grid.is_sparse(rows) or not all(map(str.strip, rows)):
        return grid
    read = text_grid.reader_for(rows[:GLANCE_LINES] + rows[GLANCE_LINES:][-1:], header.legend)
    is_large_grid = read is text_grid.read_text_grid and len(rows) > GLANCE_LINES
    if is_large_grid and read(lines.part(range(GLANCE_LINES)), header).form == TEXT_GRID:
        return grid  # The first rows show a plain grid, so the rest need not be read twice.
    text = read(lines, header)
    return grid if text.form == TEXT_GRID else text._replace(form=f"{text.form} in a list")


def find_matrix(block: Block, header: Header) -> Block | None:
    """Return the lines of a MATLAB or Julia matrix, such as `[2 0; 1 3]`, or None."""
    text = "\n".join(block.lines) if "[" in block.glance() and "[" not in header.legend else ""
    if not (matrix := max(_MATRIX.finditer(text), key=lambda found: len(found[0]), default=None)):
        return None
    first = text.count("\n", 0, matrix.start())
    lines = matrix[0].split("\n")
    return Block(lines, block.numbers[first : first + len(lines)])


def read_matrix(block: Block, header: Header) -> SymbolGrid:
    lines: list[int] = []
    locate = block.locator(lambda row, _: (lines[row], 0))
    cell_rows = CellRows(header.report, locate)
    for number, line in enumerate(block.lines):
        for row in line.strip("[]").replace("...", " ").replace(",", " ").split(";"):
            if cells := row.split():
                lines.append(number)
                cell_rows.add_row(cells)
    return SymbolGrid("matrix", cell_rows.rows, locate)
