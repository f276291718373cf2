"""Finding the rows of a maze among the other lines of a text.

The lines that most resemble each other give the pattern of a row. The maze then grows both ways
from one of them. A doubtful line is kept, so that a row with a slip in it becomes an error and is
never passed over.
"""

import re
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import groupby, islice
from typing import NamedTuple, NoReturn

from mazegame.formats.importers.cell_rows import counts_up, symbol_for
from mazegame.formats.importers.dialects import DIALECTS, KNOWN
from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.header import key_of
from mazegame.formats.levelfile.symbols import Legend
from mazegame.formats.problems import Report

SAMPLE = 300
"""So much of a line, and so many lines at each end and in the middle, show what all are like."""
_REACH = 60
"""A maze that goes on for this many lines at both ends of a file is taken to fill its middle."""
_MOST_TILE_LETTERS = 6
"""Lines with more different letters than this among them are words, not rows of tiles."""
_NUMBERS = re.compile(r"[\s,;(\[]*+-?\d++(?:[\s,;x×X()\[\]>-]++\d++)*+[\s,;)\]]*+")
_MARKS_OUTSIDE = r"(?i)(?:\s*+[SEAB?](?![A-Z]))++\s*+"
"""A line with nothing but marks, which stand outside the gaps of the outer wall."""
_DRAWN = re.compile(r"[|\u2500-\u257f]|[+oO]-.* | .*-[+oO]")
# Half blocks count as whole ones, and in a drawing all strokes count as one symbol.
_AS_BLOCKS = str.maketrans("▀▄", "██")
_AS_ONE_STROKE = dict.fromkeys([*b"+-_", *range(0x2500, 0x2580)], ord("|"))
_PADDING = " ,;\t"


def find_rows(block: Block, legend: Legend, report: Report) -> range:
    lines = block.lines
    if _is_all_maze(lines):
        return range(len(lines))
    pattern, seed = _typical_row(lines, legend) or report.fail_empty()
    first = last = seed
    if len(lines) > 4 * _REACH and all(map(pattern.is_sure, (lines[_REACH], lines[-_REACH]))):
        first, last = _REACH, len(lines) - _REACH
    # In a double-spaced file, one empty line parts nothing.
    beside = "".join(lines[max(seed - 1, 0) : seed] + lines[seed + 1 : seed + 2])
    spacing = 1 if beside.strip() else 2
    first = _edge(lines, pattern, first, -1, spacing)
    last = _edge(lines, pattern, last, 1, spacing)
    for outside in (range(first), range(last + 1, len(lines))):
        if (other := _other_maze(lines, outside, pattern)) is not None:
            refuse_two_mazes(block, first, other, report)
    return range(first, last + 1)


def refuse_two_mazes(block: Block, one: int, other: int, report: Report) -> NoReturn:
    one, other = sorted((one, other))
    message = (
        f"A maze begins on line {block.numbers[one]}, "
        f"and another, or more of it, on line {block.numbers[other]}."
    )
    cure = "Keep one maze, with no other lines among its rows."
    report.fail("two-mazes", message, cure, block.place(other, 0))


class _Neighbours(NamedTuple):
    """What lies round a line that may or may not be the next row."""

    inner: str
    """The maze's outermost row so far."""
    outer: str
    """The line on its other side."""
    is_apart: bool
    """Whether an empty line parts it from the maze."""
    is_below: bool


class _Pattern:
    """What the rows of one maze look like. Blanks and empty cells are not counted as tiles."""

    def __init__(self, separator: str, width: int, rows: list[str], legend: Legend) -> None:
        self._separator, self._width, self._legend = separator, width, legend
        texts = [row.strip(_PADDING)[:SAMPLE] for row in rows]
        least = min(len(rows) // 3 + 1, 3)  # A mark is in one row, and a label's digit in two.
        self._is_drawing = len([*filter(_DRAWN.search, texts)]) >= least
        self._folding = _AS_ONE_STROKE if self._is_drawing else _AS_BLOCKS
        self.tiles = lru_cache(self._split)  # Each line is asked about many times.
        seen = Counter(symbol for row in rows for symbol in set(self.tiles(row)))
        self._own = {symbol for symbol, count in seen.items() if count >= least}
        tiles = self.tiles(rows[len(rows) // 2])
        self._usual_count = len(tiles)
        self._has_digits = 2 * sum(map(str.isdigit, tiles)) > len(tiles)
        self._has_blanks = not (separator or self._is_drawing) and " " in "".join(texts)
        self._is_walled = self._is_drawing or _have_side_walls(rows)
        self._full_count = max(_width_of(text, separator) for text in texts)
        if not separator and not any(text[1::2].strip() for text in texts):
            self._full_count = (self._full_count + 1) // 2  # Blanks part the tiles.

    def _split(self, line: str) -> list[str]:
        if not self._separator:
            return list("".join(line.strip()[:SAMPLE].upper().translate(self._folding).split()))
        cells = line.split(self._separator.strip(" ") or None, SAMPLE)[:SAMPLE]
        texts = filter(None, (cell.strip(" \t\"'") for cell in cells))
        return [(symbol_for(text.replace(",", ".")) or text).upper() for text in texts]

    def is_sure(self, line: str) -> bool:
        return self._fits(line) and self.resembles(line)

    def resembles(self, line: str) -> bool:
        """Whether it could be a row of this maze, or of another of the same kind."""
        length = len(line.strip() if self._has_blanks else self.tiles(line))
        is_long = length > (4 if self._has_digits else 2) or self._fits(line)
        is_text = self._word_in(line) or self._is_figures(line)
        return is_long and self._is_mostly_own(line) and not is_text

    def is_row(self, line: str, neighbours: _Neighbours) -> bool:
        inner, outer, is_apart, is_below = neighbours
        tiles, fits, is_closed = self.tiles(line), self._fits(line), self._is_wall(inner)
        is_known = self._is_known(tiles) and not self._is_figures(line)
        has_floor = is_known and self._has_blank_floor(line, inner)
        if is_apart and has_floor and not self._is_top(line, outer):
            return True  # Blank floor may leave one row empty, and the next of any length.
        if not is_apart and self._is_mostly_wall_and_floor(line, inner):
            return True
        if self._is_banner(line, outer, is_closed):
            return False
        if is_known and not self._is_walled:
            return True  # No wall shows where this maze ends.
        if is_apart:
            # Past the outer wall, a wall with more behind it is a banner or another maze.
            is_cut_off = fits and not (self._is_wall(line) and outer.strip())
            return self.resembles(line) and (is_cut_off or not is_closed)
        if not tiles or self._is_heading(tiles):
            return True  # A table's reader deals with its empty rows and its heading.
        if self.is_sure(outer) and (self._own & {tiles[0], tiles[-1]} or not is_closed):
            return True  # It is between two rows, and not a title between a banner and a wall.
        if self._is_figures(line):
            return is_below and not outer.strip() and self._may_be_cut_short(line)
        if is_known and (fits or not is_closed):
            return True
        if word := self._word_in(line):
            return self._is_row_with(word, line)
        are_marks = self._has_blanks and re.fullmatch(_MARKS_OUTSIDE, line)
        return self._is_mostly_own(line) or (fits and not is_closed) or bool(are_marks)

    def _is_mostly_wall_and_floor(self, line: str, row: str) -> bool:
        """Return whether a line is as wide as the `row` it touches, and mostly wall and floor.

        Where the floor is blanks, an editor may have stripped them from the ends of the rows. So a
        line of any width counts, if it has an unknown symbol but no word or number.
        """
        if not self._has_blanks and (self._separator or self._is_drawing or self._own & {*".0"}):
            return self._fits(line) and self._is_mostly_own(line)
        indent = min(len(text) - len(text.lstrip()) for text in (line, row))
        text = line[indent:][:SAMPLE].upper().translate(self._folding)
        strange = [symbol for symbol in text if symbol != " " and symbol not in self._own]
        if self._fits(line) or len(line) == len(row):
            return 2 * len(strange) < len(text)
        if not strange or self._word_in(line) or any(map(str.isdigit, strange)):
            return False
        return 2 * len(strange) <= len(text) or (len(text) == 1 and not self._is_wall(row))

    def _has_blank_floor(self, line: str, row: str) -> bool:
        """Whether it has blanks, past those by which a row of the maze is indented."""
        indent = len(row) - len(row.lstrip())
        return self._has_blanks and " " in line.strip() + line.rstrip()[indent:]

    def _is_top(self, line: str, outer: str) -> bool:
        """Whether it is the outer wall of another maze."""
        return self._is_wall(line) and self.is_sure(outer)

    def _is_heading(self, tiles: list[str]) -> bool:
        is_full = bool(self._separator) and len(tiles) >= self._usual_count - 1
        return is_full and counts_up(tiles[1:] if len(tiles) > 3 else tiles, start=None)

    def _is_figures(self, line: str) -> bool:
        """Whether it is sizes, a count, coordinates or a ruler, and not laid out as a row."""
        if not _NUMBERS.fullmatch(line[:SAMPLE]):
            return False
        tiles, is_mostly_own = self.tiles(line), self._is_mostly_own(line)
        if self._separator:
            are_tiles = set(tiles) <= {*self._own, *"0123"} or (is_mostly_own and len(tiles) > 4)
        else:
            are_tiles = line.strip().isdigit() and not counts_up(tiles[:10], least=4)
        if self._fits(line):
            return not (are_tiles or is_mostly_own)
        few = 2 if self._separator else 3  # A pair of numbers, or the digits of one.
        is_nearly_full = len(tiles) > self._usual_count - few and self._own.issuperset(tiles)
        return not (are_tiles and self._has_digits and (len(tiles) > few or is_nearly_full))

    def _may_be_cut_short(self, figures: str) -> bool:
        """For the last line of a file. A lone 0 often ends a list of mazes."""
        is_one_word = self._separator != " " and len(figures.split()) == 1
        return is_one_word and figures.strip() != "0" and self._own.issuperset(self.tiles(figures))

    def _is_banner(self, line: str, outer: str, is_closed: bool) -> bool:
        text = line.strip()
        if text == "#":  # The blank line of a comment.
            is_in_comment = outer.lstrip()[:1] == "#" and self._word_in(outer)
            is_past_wall = self._is_walled and is_closed and not self.resembles(outer)
            return bool(is_in_comment) or is_past_wall
        if self._is_drawing and not text.strip("- ") and "-----" in text:
            return True  # It has no posts.
        is_too_long = len(line.rstrip()) > self._width + max(3, self._width // 4)
        return is_too_long and is_closed and len(set(text)) == 1 and not self._separator

    def _is_row_with(self, word: str, line: str) -> bool:
        """A word may be typed over some tiles, or beside a row. `## Title` is neither."""
        tiles, fits = self.tiles(line), self._fits(line)
        before, _, after = line.upper().translate(self._folding).partition(word)
        is_glued = not self._own.isdisjoint(before[-1:] + after[:1])
        if self._is_mostly_own(line) and (fits or is_glued or self._separator):
            return True
        if tiles[:2] == tiles[-2:] and not is_glued:
            return False  # A title in a banner.
        runs = (len([*run]) for is_own, run in groupby(tiles, self._own.__contains__) if is_own)
        longest = max(runs, default=0)
        if is_glued and abs(len(line.rstrip()) - self._width) <= len(word):
            return fits or longest > 1
        return longest >= max(3, self._usual_count * 3 // 4)

    def _is_wall(self, line: str) -> bool:
        """Whether a row is of one symbol but for a gap or two, as an outer wall is."""
        tiles, full = self.tiles(line), self._full_count
        return full > 2 and bool(tiles) and tiles.count(tiles[0]) >= full - max(full // 4, 1)

    def _fits(self, line: str) -> bool:
        return _width_of(line, self._separator) == self._width

    def _is_mostly_own(self, line: str) -> bool:
        tiles = self.tiles(line)
        return 2 * sum(map(self._own.__contains__, tiles)) > len(tiles)

    def _is_known(self, tiles: list[str]) -> bool:
        """Whether they and the maze have only symbols with a meaning, in one dialect."""
        strange = set(tiles) - self._own - self._legend.keys()
        usual = (self._own & KNOWN) - self._legend.keys()
        is_in_dialect = any(strange | usual <= dialect.keys() for dialect in DIALECTS)
        return not strange or (is_in_dialect and not self._is_drawing)

    def _word_in(self, line: str) -> str:
        for word in _words_in(line.strip()[:SAMPLE]):
            strange = set(word) - self._own
            if len(strange) > (2 if strange <= KNOWN | self._legend.keys() else 1):
                return word
        return ""


def _is_all_maze(lines: list[str]) -> bool:
    """The quick way: even lines, and nothing in the outer ones that the inner ones lack."""
    if len(lines) < 3 or len(set(map(len, lines))) > 1:
        return False
    inner = "".join(line[:400] for line in lines[(len(lines) - 3) // 2 :][1:3][: len(lines) - 2])
    return set(lines[0][:400] + lines[-1][:400]) <= {*inner, *"SE#"}


def _edge(lines: list[str], pattern: _Pattern, edge: int, step: int, spacing: int) -> int:
    """The last row of the maze in one direction."""
    filled = edge
    for at in range(edge + step, len(lines) if step > 0 else -1, step):
        if not lines[at].strip():
            continue
        beyond = at + step * spacing
        outer = lines[beyond] if 0 <= beyond < len(lines) else ""
        neighbours = _Neighbours(lines[filled], outer, abs(at - edge) > spacing, step > 0)
        if not pattern.is_row(lines[at], neighbours):
            return filled  # A table's empty rows beside its title go with the title.
        edge = at
        filled = edge if pattern.tiles(lines[edge]) else filled
    return edge


def _other_maze(lines: list[str], outside: range, pattern: _Pattern) -> int | None:
    """Where there are rows that would be lost: three together, or one that is just like ours."""
    run: list[int] = []
    for at in islice((at for at in outside if lines[at].strip()), 100 * _REACH):
        is_row = pattern.resembles(lines[at]) and not counts_up(lines[at].split(None, 9)[:9], 4)
        run = [*run[-2:], at] if is_row else []
        varied = [n for n in run if _is_varied(lines[n].strip())]
        if varied and (len(run) > 2 or pattern.is_sure(lines[varied[-1]])):
            return run[0]
    return None


def _is_varied(text: str) -> bool:
    """Unlike a banner, it has a second symbol, or a corridor of blanks."""
    return len(set(text) - set(_PADDING)) > 1 or "  " in text


def _typical_row(lines: list[str], legend: Legend) -> tuple[_Pattern, int] | None:
    """The pattern of the shape of line that holds most tiles, and the index of one such line."""
    known, count = KNOWN | legend.keys(), len(lines)
    firsts = (0, max(count - SAMPLE, 0) // 2, max(count - SAMPLE, 0))
    sample = sorted({n for first in firsts for n in range(first, min(first + SAMPLE, count))})
    weights: dict[tuple[str, int], dict[int, float]] = defaultdict(dict)
    for n in sample:
        if (text := lines[n].strip()[:SAMPLE]).strip(",; ") or (text and text[0] in legend):
            separator = _separator_in(lines[n].strip(), legend)
            shape = separator, _width_of(lines[n], separator)
            likeness = 1 if _is_in_grid_of_letters(lines, n) else _likeness(text, known)
            weights[shape][n] = len(text) * likeness
    if not weights:
        return None
    shape = max(weights, key=lambda shape: sum(weights[shape].values()))
    best = max(weights[shape].values())
    peers = [n for n, weight in weights[shape].items() if weight * 10 > best]
    seed = peers[len(peers) // 2]
    if not shape[0] and _is_prose(lines[seed][:SAMPLE], known) and " " in lines[seed].strip():
        return None
    step = 2 * (len(peers) // 48) + 1  # Odd, since a drawing has two kinds of line by turns.
    return _Pattern(*shape, [lines[n] for n in peers[::step]], legend), seed


def _is_in_grid_of_letters(lines: list[str], at: int) -> bool:
    """Return whether a line and those near it are equally long, and use few letters for words."""
    near = [line for line in lines[max(at - 2, 0) : at + 3] if len(line) == len(lines[at])]
    letters = "".join(line.strip()[:SAMPLE] for line in near)
    return len(near) > 2 and letters.isalpha() and len(set(letters.upper())) <= _MOST_TILE_LETTERS


def _separator_in(text: str, legend: Legend) -> str:
    """Empty for a row of characters."""
    is_string = text[0] in "\"'" and text.count(text[0]) == 2 and text.rstrip(",;")[-1] == text[0]
    is_listing = text.count("\t") == 1 and len(text.partition("\t")[2]) > 3
    for separator in "" if is_string or is_listing else ";,\t":
        if separator in text and separator not in legend:
            return separator
    start = text[:SAMPLE]
    has_digits = 3 * (start.count("0") + start.count("1")) > len(start) - start.count(" ")
    return " " if " " in start and has_digits else ""


def _width_of(line: str, separator: str) -> int:
    if separator == " ":
        return len(line.split())
    return line.count(separator) + 1 if separator else len(line.rstrip())


def _have_side_walls(rows: list[str]) -> bool:
    sides = Counter(
        (row.find(text[0]), text[0])
        for row in rows
        if len(text := row.strip(_PADDING)) > 4 and text[0] == text[-1] not in ".0"
    )
    return max(sides.values(), default=0) > max(2, len(rows) * 2 // 3)


def _words_in(text: str) -> list[str]:
    words = re.findall(r"[^\W\d_]{2,}+", text.upper())
    return [word for word in words if word not in ("TRUE", "FALSE")]


def _is_prose(text: str, known: frozenset[str]) -> bool:
    words = [*map(set, _words_in(text))]
    return any(len(word) > 2 and not word <= known for word in words) or (
        len(set().union(*words)) > 5
        or (":" in text and ":" not in known and len(key_of(text) or "") > 1)
    )


def _likeness(text: str, known: frozenset[str]) -> float:
    """How far a line's length counts as evidence of a maze."""
    if _is_prose(text, known):
        return 1e-6
    if len(set(text) - {" "}) == 1 and "  " not in text:
        return 0.04  # It may as well be a banner.
    if _NUMBERS.fullmatch(text) and not set(text).isdisjoint("456789("):
        return 0.2  # Sizes or coordinates.
    return 1
