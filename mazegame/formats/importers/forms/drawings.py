"""Read line drawings, in which thin walls run between posts:

    +--+--+    ┌──┬──┐     ___
    |S    |    │S    │    |S  |
    +--+  +    └──┴  ┘    |_| |

A post is a point where walls can meet, and a cell is the space between four posts. The pitch is the
number of characters from one post to the next. Each reader rewrites its own style in `+`, `-` and
`|`, and works out the pitch. `_Drawing.grid` then makes one tile of each post, each wall and each
cell, so H×W cells become (2H+1)×(2W+1) tiles.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from itertools import compress, count, pairwise
from math import gcd
from typing import NoReturn

from mazegame.core.grid import Position
from mazegame.core.kinds import Kind
from mazegame.formats.importers.cell_rows import FEWEST_ALIKE, CellRows
from mazegame.formats.importers.dialects import USUAL
from mazegame.formats.levelfile.grid import GLANCE_LINES, Block, SymbolGrid, derived_locator
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.symbols import Legend, indent_of
from mazegame.formats.problems import Place

_WALL_SYMBOLS = frozenset("#XW1█")
_DRAWING_DIALECT = {**USUAL, "|": Kind.WALL}
"""The meanings of symbols in a drawing, where every line becomes `|`.

Lines do not become `#`, so that a `#` inside a cell, which may be a drawn route, is reported.
"""
_FILLED_CELL = re.compile(r"(?<=\|)[#XW1█](?=\|)")
_ARMS_BY_WORD = {"UP": "N", "RIGHT": "E", "DOWN": "S", "LEFT": "W"}
_ARMS_BY_WORD |= {"VERTICAL": "NS", "HORIZONTAL": "EW"}
_ARMS = {
    symbol: frozenset("".join(_ARMS_BY_WORD.get(word, "") for word in name.split()))
    for symbol in map(chr, range(0x2500, 0x2580))
    if "DIAGONAL" not in (name := unicodedata.name(symbol))
}
"""The directions in which each box character has an arm, taken from its Unicode name."""
_STROKES = {frozenset("EW"): "-", frozenset("NS"): "|"}
AS_ASCII = str.maketrans({symbol: _STROKES.get(arms, "+") for symbol, arms in _ARMS.items()})
"""A translation table from box characters to `+`, `-` and `|`."""
_TOP_EDGE = re.compile(r"[+oO](?!\+)|[.:*][- ]|#[ #]*+--")
_AS_STROKES = AS_ASCII | str.maketrans("_=", "--")
_DASHED_EDGE, _CELL_LINE = r" *+\+?[ SE]*+-[- SE]*+\+?", r"\n[^-+|\n]*+\|[^-+\n]*+\n"
_BLANK_POSTS = rf"(?m){_DASHED_EDGE}(?:{_CELL_LINE}[-| ]*+)*{_CELL_LINE}{_DASHED_EDGE}$"
"""Matches a whole drawing that has blanks where its `+` corners would be."""
_FIRST_LINES = 5
"""A drawing must show an upright wall, or a corner, within this many lines of its top."""
_ENOUGH_COLUMNS = 7
"""With walls in this many columns, a column that has only one wall is taken for a typo."""
_WIDEST_UNDERSCORED = 4
"""In a drawing of `_` and `|`, cells of up to this many characters with their wall are tried."""
_WIDEST_TILE = 8
"""To refuse a vast drawing early, a tile is assumed to take at most this many characters."""
_SPACE_EVENLY = "Space the corners evenly, and make the first and last lines rows of corners."
_PARTLY_DRAWN = "This wall is only partly drawn."
_WHOLE_OR_NONE = "Draw the whole wall, or erase it."


def _has_whole_walls(lines: list[str], pitch: int, stroke: str) -> bool:
    """Return whether corners `pitch` columns apart leave no horizontal wall partly drawn."""
    firsts = ((line, n) for line in lines for n in range(1, len(line), pitch))
    return all({*line[n : n + pitch - 1].ljust(pitch - 1)} != {stroke, " "} for line, n in firsts)


class _Drawing:
    """The lines of one drawing, with the steps that all styles of drawing share."""

    def __init__(self, block: Block, header: Header) -> None:
        self.indent, self._report = block.indent, (report := header.report)
        self._floors = {ord(s): " " for s, role in header.legend.items() if role == Kind.OPEN}
        self.width = block.width - self.indent
        report.limit_tiles(len(block.lines), self.width // _WIDEST_TILE)
        self.block = block.without_empty_lines(report, block.width)
        self.lines = self.block.bare_rows()

    def pitch(self, lines: list[str], *, has_all_posts: bool = False) -> int:
        """Return the distance between the columns that hold `+` or `|`, or 1 if they are uneven.

        A column that is used only once is taken for a typo, if there are enough others to go by.
        """
        text = "".join([line[: self.width].ljust(self.width) for line in lines]).replace("+", "|")
        seen = [text[col :: self.width].count("|") for col in range(self.width)]
        usual = [col for col, times in enumerate(seen) if times > 1]
        if len(lines) > FEWEST_ALIKE and seen[-1] < 2:
            return 1  # Only one line reaches the last column.
        is_enough = has_all_posts or len(usual) >= _ENOUGH_COLUMNS
        pitch = gcd(*(usual if is_enough else compress(count(), seen)))
        return pitch if pitch and (self.width - 1) % pitch == 0 else 1

    def refuse(self, row: int, col: int, message: str = "", cure: str = _SPACE_EVENLY) -> NoReturn:
        """Raise `LevelError` for a fault in the drawing. By default, corners are out of line."""
        if not message:
            self._refuse_labels()
            message = "The corners of this drawing's walls do not line up in rows and columns."
        self._report.fail("bad-drawing", message, cure, self.block.place(row, self.indent + col))

    def _refuse_labels(self) -> None:
        """Raise `LevelError` if a word or an arrow stands to the left or right of the drawing."""
        [(left, _)] = Counter(map(indent_of, self.lines)).most_common(1)
        [(right, _)] = Counter(map(len, self.lines)).most_common(1)
        for row, line in enumerate(self.lines):
            outside = line[:left] + " " * (right - left) + line[right:]
            if (label := re.search(r"\S", outside)) and re.search(r"[\w<>←→]", outside):
                message, cure = "There is text beside this row.", "Type spaces over the text."
                place = self.block.place(row, self.indent + label.start())
                self._report.fail("text-beside", message, cure, place)

    def grid(
        self, form: str, lines: list[str], pitch: int, line_of: Callable[[int], int] = int
    ) -> SymbolGrid:
        """Return the tiles of lines drawn in `+-|`, where lines of posts and of cells alternate.

        `line_of` gives the row of the original block that each of `lines` came from.
        """
        cols = (self.width - 1) // pitch * 2 + 1
        self._report.limit_tiles(len(lines), cols)

        def locate(position: Position) -> Place:
            row, (cell, inside) = position[0], divmod(position[1], 2)
            first = cell * pitch + inside
            text = lines[row][first : first + pitch - 1] if inside else ""
            blanks = indent_of(text) if text.strip() else 0
            return self.block.place(line_of(row), self.indent + first + blanks, position)

        sample = "\n".join(lines[:GLANCE_LINES])  # Walls may be spaced out, as in + - + - +.
        spaced = "+-" not in sample and re.search(r"\+( -++(?: -)*+ )\+", sample)
        wall_across = spaced[1] if spaced else "-" * (pitch - 1)

        def symbol_in(text: str) -> str | None:
            text = text.translate(self._floors)  # A drawn route may share a cell with the start.
            symbols = set(text.strip())
            if text in ("|", wall_across):
                return "|"
            if len(symbols) > 1 or not symbols.isdisjoint("-|+"):
                return None
            is_one = len(text.strip()) < 2 or symbols <= _WALL_SYMBOLS | {"*", "."}
            return (text.strip() or " ")[0] if is_one else None

        cell_rows = CellRows(self._report, locate, symbol_in)
        at_post = str.maketrans(dict.fromkeys("+- ·•", "|"))
        for row, line in enumerate(lines):
            line = line.ljust(self.width)
            cells = [""] * cols
            cells[::2] = line[::pitch] if row % 2 else line[::pitch].translate(at_post)
            cells[1::2] = [line[n : n + pitch - 1] for n in range(1, self.width, pitch)]
            cell_rows.add_row(cells)
        rows = cell_rows.rows
        if len(rows) > 3 and all(set(row[:: 1 + n % 2]) == {"|"} for n, row in enumerate(rows)):
            tiles = [row[1::2] for row in rows[1::2]]
            if not _WALL_SYMBOLS.isdisjoint("".join(tiles)):  # The lines are a table's borders.
                locate_cell = derived_locator(locate, lambda row, col: (2 * row + 1, 2 * col + 1))
                return SymbolGrid("ruled table", tiles, locate_cell)
        for n in range(1, len(rows) - 1, 2):  # A filled cell with walls all round is solid wall.
            for col in [cell.start() for cell in _FILLED_CELL.finditer(rows[n])]:
                if rows[n - 1][col] == rows[n + 1][col] == "|":
                    rows[n] = f"{rows[n][:col]}|{rows[n][col + 1 :]}"
        return SymbolGrid(form, rows, locate, dialect=_DRAWING_DIALECT)

    def grid_of_tall_cells(self, form: str, lines: list[str], pitch: int) -> SymbolGrid:
        """Return the tiles of a drawing whose cells may be more than one line of text high."""
        height = gcd(*(n for n, line in enumerate(lines) if "+" in line or "-" in line))
        if height > 2 and not (len(lines) - 1) % height:
            rows = [self._merge_cell_lines(lines, n, height) for n in range(1, len(lines), height)]
            posts, lines = lines[::height], [""] * (2 * len(rows) + 1)
            lines[::2], lines[1::2] = posts, rows
            return self.grid(form, lines, pitch, lambda row: row * height // 2)
        if len(lines) % 2 == 0:
            self.refuse(len(lines) - 1, 0)
        return self.grid(form, lines, pitch)

    def _merge_cell_lines(self, lines: list[str], first: int, height: int) -> str:
        """Return the lines of text inside one row of cells, laid over each other as one line."""
        merged = []
        strip = (line.ljust(self.width) for line in lines[first : first + height - 1])
        for col, column in enumerate(map(set, zip(*strip, strict=True))):
            if len(column if "|" in column else column - {" "}) > 1:
                self.refuse(first, col, _PARTLY_DRAWN, _WHOLE_OR_NONE)
            merged.append(max(column))
        return "".join(merged)


def is_box_drawing(lines: list[str], legend: Legend) -> bool:
    return lines[0].lstrip()[:1] in _ARMS and legend.keys().isdisjoint(_ARMS)


def read_box_drawing(block: Block, header: Header) -> SymbolGrid:
    """Return the tiles of a drawing in box characters, with or without lines for its cells."""
    drawing = _Drawing(block, header)
    lines = [line.translate(AS_ASCII) for line in drawing.lines]
    # If two lines with corners touch, the drawing has no lines for the insides of its cells.
    has_posts = [bool(re.search("[-+]", line)) for line in lines]
    pitch = drawing.pitch([*compress(lines, has_posts)])
    if pitch == 1 or any(map(min, has_posts, has_posts[1:])):
        return _read_compact_box_drawing(drawing, lines, pitch)
    return drawing.grid_of_tall_cells("box drawing", lines, pitch)


def _read_compact_box_drawing(drawing: _Drawing, lines: list[str], pitch: int) -> SymbolGrid:
    """Return the tiles of a box drawing in which every line is a row of corners, such as `├─┬`.

    The arms of the corners show where the walls are, so the lines between them can be filled in.
    """
    width = drawing.width
    arms = [[_ARMS.get(s, "") for s in line.ljust(width)[::pitch]] for line in drawing.lines]

    def wall(row: int, col: int, from_one_end: bool, from_other_end: bool) -> bool:
        if from_one_end != from_other_end:
            message = "Only half of this wall is drawn, so it may be a wall or an opening."
            drawing.refuse(row, col * pitch, message, "Join the wall up, or end it in one of ╴╵╶╷.")
        return from_one_end

    wide = max(pitch, 2)
    full = []
    for row, posts in enumerate(arms):
        if row:
            pairs = enumerate(zip(arms[row - 1], posts, strict=True))
            walls = (wall(row, col, "S" in above, "N" in below) for col, (above, below) in pairs)
            full.append((" " * (wide - 1)).join("|" if is_wall else " " for is_wall in walls))
        if pitch > 1:
            full.append(lines[row])
            continue
        pairs = enumerate(pairwise(posts))
        walls = (wall(row, col, "E" in left, "W" in right) for col, (left, right) in pairs)
        full.append("+" + "".join("-+" if is_wall else " +" for is_wall in walls))
        if stray := re.search(r"[^-+| ]", lines[row]):
            message = f"{stray[0]!r} is on a corner of the walls, and not in a cell."
            drawing.refuse(row, stray.start(), message, "Erase the symbol; use --start and --exit.")
    drawing.width = (width - 1) // pitch * wide + 1
    grid = drawing.grid("box drawing", full, wide, lambda row: row // 2)
    return grid._replace(can_hold_endpoints=False)


def is_post_drawing(lines: list[str], legend: Legend) -> bool:
    """Return whether lines are a drawing with visible corners, as in `+--+`, `o---o` or `.--.`."""
    first = lines[0].strip()
    if not _TOP_EDGE.match(first) or legend.keys() & {"|", "-"}:
        return False
    if "+" in legend and (first[0] == "+" or "-" not in first):
        return False
    top = "\n".join(lines[:_FIRST_LINES])
    return "|" in top or (first[0] == "+" and len(lines) > 2 and "+-" in top)


def read_post_drawing(block: Block, header: Header) -> SymbolGrid:
    drawing = _Drawing(block, header)
    corner = drawing.lines[0].lstrip()[0]
    posts = "+oO" if corner in "+oO" else "+#" if corner == "#" else "+.:*'"
    as_plus = str.maketrans(dict.fromkeys(posts, "+") | {"=": "-"})
    # A character such as `o` or `.` is a corner only on a line that begins with one or has dashes.
    lines = [it.translate(as_plus) if "-" in it or it[:1] in posts else it for it in drawing.lines]
    pitch = drawing.pitch(lines, has_all_posts=True)
    top = {col for col, symbol in enumerate(lines[0]) if symbol == "+"}
    for row in (*range(1, len(lines)), 0):  # The others are compared with the top line.
        line = lines[row]
        if pitch < 2 or ("-" in line and line.count("+") > line[::pitch].count("+")):
            columns = (post.start() for post in re.finditer("[+|]", line))
            misfits = (col for col in columns if (col % pitch if pitch > 1 else col not in top))
            if (col := next(misfits, None)) is not None:
                drawing.refuse(row, col)
    if pitch < 2:
        drawing.refuse(len(lines) - 1, 0)
    return drawing.grid_of_tall_cells("drawing", lines, pitch)


def find_drawing_without_posts(block: Block, header: Header) -> Block | None:
    """Return a drawing that has blanks for corners, with a `+` put in for each, or None.

    Without the added signs, those places would be read as floor.
    """
    if not re.search(f"(?m)^{_DASHED_EDGE}{_CELL_LINE}", block.glance().translate(_AS_STROKES)):
        return None
    text = "\n".join(line.translate(_AS_STROKES).rstrip() for line in block.lines)
    first = text.count("\n", 0, text.find("|")) - 1
    found = re.match(_BLANK_POSTS, text.split("\n", first)[-1]) if first >= 0 else None
    if not found or "|" in found.string[found.end() :]:
        return None
    lines = found[0].split("\n")
    has_posts_inside = any("-" in line or "|" not in line for line in lines[2:-1:2])
    if not (has_posts_inside or " -" in lines[0].strip()):
        return None  # These lines are only a frame round a text grid.
    columns = {upright.start() for line in lines for upright in re.finditer(r"\|", line)}
    left, right = min(columns), max(columns)
    across, widest = [line[left:] for line in lines[::2]], gcd(*(n - left for n in columns))
    pitches = (n for n in range(widest, 1, -1) if widest % n == 0)
    if not (pitch := next((n for n in pitches if _has_whole_walls(across, n, "-")), None)):
        return None
    for row in range(0, len(lines), 2):
        characters = list(lines[row].ljust(right + 1))
        lone_dashes = re.finditer("(?<= )-(?= )", lines[row])
        if any((dash.start() - left) % pitch == 0 for dash in lone_dashes):
            return None  # A dash stands where a corner would have to be.
        characters[left : right + 1 : pitch] = "+" * ((right - left) // pitch + 1)
        lines[row] = "".join(characters)
    return Block(lines, block.numbers[first : first + len(lines)])


def is_underscore_drawing(lines: list[str], legend: Legend) -> bool:
    is_top = "_" in lines[0] and not re.search(r"[^_ .,|SsEe]", lines[0])
    has_uprights = is_top and any("|" in line for line in lines[:_FIRST_LINES])
    return has_uprights and len(lines) > 1 and legend.keys().isdisjoint("_|")


def read_underscore_drawing(block: Block, header: Header) -> SymbolGrid:
    """Return the tiles of a drawing in `_` and `|`.

    There one character is both a cell and the wall below it, so each line is split into two.
    """
    drawing = _Drawing(block, header)
    top, *rows = drawing.lines
    drawing.width = width = max(map(len, rows))
    pitch = drawing.pitch(rows)
    # Few upright walls may be several cells apart, so the `_` walls decide how wide a cell is.
    divisors = (n for n in range(_WIDEST_UNDERSCORED, 1, -1) if pitch % n == 0)
    pitch = next((n for n in divisors if _has_whole_walls(drawing.lines, n, "_")), pitch)
    if pitch < 2 or len(top) > width + 1 or "|" in top:
        message = "The walls of this drawing do not line up under a top line of _."
        drawing.refuse(0, 0, message, "Draw the top wall first, and space the | walls evenly.")
    if top.startswith("_") and len(top) == width - 2 and " " not in top:
        message = "The drawing's top wall has either lost its indent, or has a gap at the right."
        drawing.refuse(0, 0, message, "Indent the top line, or write the gap's corner as a dot.")
    lines = []
    for number, line in enumerate(drawing.lines):
        line = line.ljust(width)
        cells, floors = [], []
        for first in range(0, width - 1, pitch):
            inside = line[first + 1 : first + pitch]
            content = inside.replace("_", " ")
            if "_" in inside and " " in inside and not content.strip():
                drawing.refuse(number, first + 1, _PARTLY_DRAWN, _WHOLE_OR_NONE)
            cells.append(_upright(line[first]) + content)
            floor = "-" * (pitch - 1) if "_" in inside else " " * (pitch - 1)
            floors.append("+" + (content if not number and content.strip() else floor))
        lines += ["".join(cells) + _upright(line[width - 1]), "".join(floors) + "+"]
    return drawing.grid("drawing with underscores", lines[1:], pitch, lambda row: (row + 1) // 2)


def _upright(symbol: str) -> str:
    """Return the character between two cells, or a blank if it only continues the wall below."""
    return " " if symbol in "_.," else symbol
