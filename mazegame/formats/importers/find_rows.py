"""Find which lines of a text are the rows of its maze.

1. The lines are grouped by shape: their separator and their width. The group with the most
   tiles is taken as typical, and gives a `_Pattern` of what a row looks like.
2. From one line of that group, the maze grows up and down while the next line is a row.
3. The rest of the text is searched for a second maze, which is an error.

A doubtful line is kept as a row. A row with a typo in it then becomes an error, and is never
dropped without a word.
"""

import re
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import groupby, islice
from typing import NoReturn

from mazegame.formats.importers.cell_rows import FEWEST_ALIKE, NEARLY_ALL, is_numbering, symbol_for
from mazegame.formats.importers.dialects import DIALECTS, KNOWN
from mazegame.formats.levelfile.grid import GLANCE_COLUMNS, Block
from mazegame.formats.levelfile.header import key_of
from mazegame.formats.levelfile.symbols import Legend, indent_of
from mazegame.formats.problems import Report

SAMPLE = 300
"""The size of a sample: this many characters of a long line, or lines of a long text."""
SURE_COUNT = 4
"""This many numbers that count up are surely row or column numbers, and not tiles."""
_TRUSTED_DEPTH = 60
"""If the lines this far from each end of a long text are rows, all between are taken for rows."""
_LONG_TEXT = 4 * _TRUSTED_DEPTH
"""A text of more lines than this is too long to test each line for being a row of the maze."""
_SEARCHED_LINES = 6000
"""A second maze is looked for in this many lines above the first maze, and this many below."""
_SAMPLED_ROWS = 48
"""What a maze's rows look like is learnt from about this many of them."""
_SHORT_LINE = 4
"""A line of up to this many digits or characters is too short to show what it is."""
_SIZE_CELLS, _SIZE_DIGITS = 2, 3
"""A line that gives a maze's size, or a count, has at most this many cells, or bare digits."""
_OVERHANG = 3
"""A line of one symbol must be over this many characters wider than the maze to be a banner."""
_LEAST_WEIGHT = 0.1
"""A line with under this share of the best line's score as a row is taken for prose or a banner."""
_WALLED_ROWS = 2 / 3
"""A maze has side walls if more than this share of its rows begin and end with a wall."""
_TABLE_DIGITS = 1 / 3
"""Spaces separate a line's cells if more than this share of its other characters are 0 or 1."""
_PROSE_WEIGHT = 1e-6
"""A line of words counts for almost nothing as evidence of where the maze is."""
_BANNER_WEIGHT = 0.04
"""A line of one repeated symbol is weak evidence of where the maze is, as it may be a banner."""
_NUMBERS_WEIGHT = 0.2
"""A line of numbers above 3 is weak evidence of where the maze is, since it may give sizes."""
_MOST_TILE_LETTERS = 6
"""A maze uses at most about this many different letters as tiles. Lines with more are words."""
_NUMBERS = re.compile(r"[\s,;(\[]*+-?\d++(?:[\s,;x×X()\[\]>-]++\d++)*+[\s,;)\]]*+")
"""Matches a line of numbers, such as `7 9`, `7x9` or `(1, 1) -> (5, 7)`."""
_ENDPOINTS_OUTSIDE = r"(?i)(?:\s*+[SEAB?](?![A-Z]))++\s*+"
"""Matches a line with only a start or an exit, standing outside a gap in the outer wall."""
_DRAWN = re.compile(r"[|\u2500-\u257f]|[+oO]-.* | .*-[+oO]")
"""Matches a stroke of a line drawing."""
# When lines are compared, half blocks count as whole ones, and all strokes as one symbol.
_AS_BLOCKS = str.maketrans("▀▄", "██")
_AS_ONE_STROKE = dict.fromkeys([*b"+-_", *range(0x2500, 0x2580)], ord("|"))
_PADDING = " ,;\t"


def find_rows(block: Block, legend: Legend, report: Report) -> range:
    """Return the indexes of the lines that are the maze. Raises `LevelError` for none, or two."""
    lines = block.lines
    if _is_all_maze(lines):
        return range(len(lines))
    pattern, seed = _typical_row(lines, legend) or report.fail_empty()
    first = last = seed
    probes = [lines[_TRUSTED_DEPTH], lines[-_TRUSTED_DEPTH]] if len(lines) > _LONG_TEXT else []
    if probes and all(map(pattern.is_surely_row, probes)):
        first, last = _TRUSTED_DEPTH, len(lines) - _TRUSTED_DEPTH
    # In a double-spaced file, the next row is two lines away.
    beside = "".join(lines[max(seed - 1, 0) : seed] + lines[seed + 1 : seed + 2])
    spacing = 1 if beside.strip() else 2
    first = _last_row(lines, pattern, first, -1, spacing)
    last = _last_row(lines, pattern, last, 1, spacing)
    for outside in (range(first), range(last + 1, len(lines))):
        if (other := _other_maze(lines, outside, pattern)) is not None:
            refuse_two_mazes(block, first, other, report)
    return range(first, last + 1)


def refuse_two_mazes(block: Block, one: int, other: int, report: Report) -> NoReturn:
    """Raise `LevelError` for two mazes, which begin at the rows `one` and `other` of the block."""
    one, other = sorted((one, other))
    first, second = block.numbers[one], block.numbers[other]
    message = f"A maze begins on line {first}, and a second maze or part on line {second}."
    cure = "Keep one maze, with no other lines among its rows."
    report.fail("two-mazes", message, cure, block.place(other, 0))


class _Pattern:
    """What the rows of one maze look like, learnt from a sample of them.

    The common symbols are those in several of the sampled rows, which in practice are the wall and
    the floor. Blanks and empty cells are not counted as tiles here.
    """

    def __init__(self, separator: str, width: int, rows: list[str], legend: Legend) -> None:
        self._separator, self._width, self._legend = separator, width, legend
        texts = [row.strip(_PADDING)[:SAMPLE] for row in rows]
        least = min(
            len(rows) // FEWEST_ALIKE + 1, FEWEST_ALIKE
        )  # A symbol in this many rows is common.
        self._is_drawing = len([*filter(_DRAWN.search, texts)]) >= least
        self._folding = _AS_ONE_STROKE if self._is_drawing else _AS_BLOCKS
        self.tiles = lru_cache(self._split)  # Each line is split many times over.
        seen = Counter(symbol for row in rows for symbol in set(self.tiles(row)))
        self._common = {symbol for symbol, count in seen.items() if count >= least}
        tiles = self.tiles(rows[len(rows) // 2])
        self._usual_count = len(tiles)
        self._has_digits = 2 * sum(map(str.isdigit, tiles)) > len(tiles)
        self._has_blanks = not (separator or self._is_drawing) and " " in "".join(texts)
        self._is_walled = self._is_drawing or _have_side_walls(rows)
        self._full_count = max(_width_of(text, separator) for text in texts)
        if not separator and not any(text[1::2].strip() for text in texts):
            self._full_count = (self._full_count + 1) // 2  # Every second character is a separator.

    def _split(self, line: str) -> list[str]:
        """Return the tiles of a line in upper case, without blanks or empty cells."""
        if not self._separator:
            return list("".join(line.strip()[:SAMPLE].upper().translate(self._folding).split()))
        cells = line.split(self._separator.strip(" ") or None, SAMPLE)[:SAMPLE]
        texts = filter(None, (cell.strip(" \t\"'") for cell in cells))
        return [(symbol_for(text.replace(",", ".")) or text).upper() for text in texts]

    def is_surely_row(self, line: str) -> bool:
        return self._has_same_width(line) and self.resembles(line)

    def resembles(self, line: str) -> bool:
        """Return whether a line could be a row of this maze, or of another of the same kind."""
        length = len(line.strip() if self._has_blanks else self.tiles(line))
        is_long = length > (_SHORT_LINE if self._has_digits else 2) or self._has_same_width(line)
        is_text = self._word_in(line) or self._is_other_numbers(line)
        return is_long and self._is_mostly_common(line) and not is_text

    def is_row(self, line: str, inner: str, outer: str, *, is_apart: bool, is_below: bool) -> bool:
        """Return whether the next line above or below the maze so far is one more of its rows.

        `inner` is the nearest row of the maze, and `outer` is the line on the far side of this one.
        `is_apart` says that an empty line lies between this line and the maze.
        """
        tiles, same_width = self.tiles(line), self._has_same_width(line)
        is_closed = self._is_outer_wall(inner)
        is_known = self._has_only_known_symbols(tiles) and not self._is_other_numbers(line)
        has_floor = is_known and self._has_blank_floor(line, inner)
        if is_apart and has_floor and not self._begins_another_maze(line, outer):
            return True  # Where floor is blanks, the empty line before this row may be a row too.
        if not is_apart and self._is_mostly_wall_and_floor(line, inner):
            return True
        if self._is_banner(line, outer, is_closed):
            return False
        if is_known and not self._is_walled:
            return True  # With no outer wall, nothing shows that the maze has ended.
        if is_apart:
            # Past the outer wall, a wall with more behind it is a banner or another maze.
            is_cut_off = same_width and not (self._is_outer_wall(line) and outer.strip())
            return self.resembles(line) and (is_cut_off or not is_closed)
        if not tiles or self._is_heading(tiles):
            return True  # The table's reader will deal with an empty row or a heading.
        if self.is_surely_row(outer) and (self._common & {tiles[0], tiles[-1]} or not is_closed):
            return True  # The line lies between two rows of the maze.
        if self._is_other_numbers(line):
            return is_below and not outer.strip() and self._may_be_cut_short(line)
        if is_known and (same_width or not is_closed):
            return True
        if word := self._word_in(line):
            return self._is_row_with(word, line)
        are_endpoints = self._has_blanks and re.fullmatch(_ENDPOINTS_OUTSIDE, line)
        return self._is_mostly_common(line) or (same_width and not is_closed) or bool(are_endpoints)

    def _is_mostly_wall_and_floor(self, line: str, row: str) -> bool:
        """Return whether a line is as wide as the `row` it touches, and mostly wall and floor.

        Where the floor is blanks, an editor may have stripped them from the ends of the rows. So a
        line of any width counts, if it has an unknown symbol but no word or number.
        """
        if not self._has_blanks and (self._separator or self._is_drawing or self._common & {*".0"}):
            return self._has_same_width(line) and self._is_mostly_common(line)
        indent = min(indent_of(line), indent_of(row))
        text = line[indent:][:SAMPLE].upper().translate(self._folding)
        strange = [symbol for symbol in text if symbol != " " and symbol not in self._common]
        could_be_row = strange and 2 * len(strange) <= len(text) + 1 and not self._word_in(line)
        if could_be_row and self._is_open_towards(line, row):
            return True
        if self._has_same_width(line) or len(line) == len(row):
            return 2 * len(strange) < len(text)
        if not could_be_row or any(map(str.isdigit, strange)):
            return False
        return 2 * len(strange) <= len(text) or (len(text) == 1 and not self._is_outer_wall(row))

    def _is_open_towards(self, line: str, row: str) -> bool:
        """Return whether a player could walk onto a line from `row`, over a floor of blanks.

        Even a lone letter or digit may be a tile there. Several digits are a size or a position.
        """
        has_only_wall = len(self._common & KNOWN or self._common) == 1
        has_blank_floor = "." not in self._common and (self._has_blanks or has_only_wall)
        if not has_blank_floor or sum(map(str.isdigit, line[:SAMPLE])) > 1:
            return False
        is_at_gap = indent_of(line) > indent_of(row) and not row[indent_of(line) :][:1].strip()
        is_along_gap = len(line.strip()) > 1 and " " in row.strip()
        return is_at_gap or is_along_gap or not (self._is_walled and self._is_outer_wall(row))

    def _has_blank_floor(self, line: str, row: str) -> bool:
        """Return whether the maze's floor is blank, and a line has blanks beyond `row`'s indent."""
        return self._has_blanks and " " in line.strip() + line.rstrip()[indent_of(row) :]

    def _begins_another_maze(self, line: str, outer: str) -> bool:
        """Return whether a line is the outer wall of another maze, with a row of it beyond."""
        return self._is_outer_wall(line) and self.is_surely_row(outer)

    def _is_heading(self, tiles: list[str]) -> bool:
        """Return whether a table's row counts up across its whole width, as a heading does."""
        is_full = bool(self._separator) and len(tiles) >= self._usual_count - 1
        counting = tiles[1:] if len(tiles) > FEWEST_ALIKE else tiles  # The corner may be a name.
        return is_full and is_numbering(counting, any_start=True)

    def _is_other_numbers(self, line: str) -> bool:
        """Return whether a line is numbers that are not a row: sizes, coordinates or a ruler."""
        if not _NUMBERS.fullmatch(line[:SAMPLE]):
            return False
        tiles, is_usual = self.tiles(line), self._is_mostly_common(line)
        if self._separator:
            is_long = len(tiles) > _SHORT_LINE
            are_tiles = set(tiles) <= {*self._common, *"0123"} or (is_usual and is_long)
        else:
            are_tiles = line.strip().isdigit() and not is_numbering(tiles[:10], SURE_COUNT)
        if self._has_same_width(line):
            return not (are_tiles or is_usual)
        few = _SIZE_CELLS if self._separator else _SIZE_DIGITS
        is_nearly_full = len(tiles) > self._usual_count - few and self._common.issuperset(tiles)
        return not (are_tiles and self._has_digits and (len(tiles) > few or is_nearly_full))

    def _may_be_cut_short(self, numbers: str) -> bool:
        """Return whether the numbers on the last line of a file may be a row that was cut short.

        A lone 0 is not, because programming puzzles often end their input with one.
        """
        is_one_word = self._separator != " " and len(numbers.split()) == 1
        return is_one_word and numbers.strip() != "0" and {*self.tiles(numbers)} <= self._common

    def _is_banner(self, line: str, outer: str, is_closed: bool) -> bool:
        """Return whether a line is decoration, such as `=====` or a row of `#` wider than the maze.

        `is_closed` says that the nearest row of the maze looks like its outer wall.
        """
        text = line.strip()
        if text == "#":  # A lone # may be an empty line of a comment in a script.
            is_in_comment = outer.lstrip()[:1] == "#" and self._word_in(outer)
            is_past_wall = self._is_walled and is_closed and not self.resembles(outer)
            return bool(is_in_comment) or is_past_wall
        if self._is_drawing and not text.strip("- ") and "-----" in text:
            return True  # A wall of a drawing would have corners, such as +, among its dashes.
        is_too_long = len(line.rstrip()) - self._width > max(_OVERHANG, _few_of(self._width))
        return is_too_long and is_closed and len(set(text)) == 1 and not self._separator

    def _is_row_with(self, word: str, line: str) -> bool:
        """Return whether a line with a word in it is still a row.

        It is if the word was typed over some tiles or beside them. `## Title` is not a row.
        """
        tiles, same_width = self.tiles(line), self._has_same_width(line)
        before, _, after = line.upper().translate(self._folding).partition(word)
        is_glued = not self._common.isdisjoint(before[-1:] + after[:1])
        if self._is_mostly_common(line) and (same_width or is_glued or self._separator):
            return True
        if tiles[:2] == tiles[-2:] and not is_glued:
            return False  # The word is a title in a banner, such as ## Title ##.
        streaks = groupby(tiles, self._common.__contains__)
        longest = max((len([*streak]) for is_common, streak in streaks if is_common), default=0)
        if is_glued and abs(len(line.rstrip()) - self._width) <= len(word):
            return same_width or longest > 1
        return longest >= max(FEWEST_ALIKE, int(self._usual_count * NEARLY_ALL))

    def _is_outer_wall(self, line: str) -> bool:
        """Return whether a row is all one symbol but for a few gaps, as an outer wall is."""
        tiles, full = self.tiles(line), self._full_count
        return full > 2 and bool(tiles) and tiles.count(tiles[0]) >= full - max(_few_of(full), 1)

    def _has_same_width(self, line: str) -> bool:
        return _width_of(line, self._separator) == self._width

    def _is_mostly_common(self, line: str) -> bool:
        tiles = self.tiles(line)
        return 2 * sum(map(self._common.__contains__, tiles)) > len(tiles)

    def _has_only_known_symbols(self, tiles: list[str]) -> bool:
        """Return whether a line's symbols and the maze's all have a meaning in one dialect."""
        strange = set(tiles) - self._common - self._legend.keys()
        usual = (self._common & KNOWN) - self._legend.keys()
        is_in_dialect = any(strange | usual <= dialect.keys() for dialect in DIALECTS)
        return not strange or (is_in_dialect and not self._is_drawing)

    def _word_in(self, line: str) -> str:
        """Return the first word of a line that is not just letters used as tiles, or ""."""
        for word in _words_in(line.strip()[:SAMPLE]):
            strange = set(word) - self._common
            if len(strange) > (2 if strange <= KNOWN | self._legend.keys() else 1):
                return word
        return ""


def _few_of(count: int) -> int:
    """Return how many out of `count` tiles may be exceptions to what nearly all of them are."""
    return int(count * (1 - NEARLY_ALL))


def _is_all_maze(lines: list[str]) -> bool:
    """Return whether the text is plainly nothing but a maze.

    It is if all its lines are equally long, and the first and the last have no symbol that the
    middle ones lack, other than `S`, `E` and `#`.
    """
    if len(lines) < FEWEST_ALIKE or len(set(map(len, lines))) > 1:
        return False
    middle = lines[1:-1][(len(lines) - 3) // 2 :][:2]
    outer = set(lines[0][:GLANCE_COLUMNS] + lines[-1][:GLANCE_COLUMNS])
    return outer <= {*"SE#"}.union(*(line[:GLANCE_COLUMNS] for line in middle))


def _last_row(lines: list[str], pattern: _Pattern, edge: int, step: int, spacing: int) -> int:
    """Return the index of the maze's last row, going from `edge` down (`step` 1) or up (-1)."""
    filled = edge
    for at in range(edge + step, len(lines) if step > 0 else -1, step):
        if not (line := lines[at]).strip():
            continue
        beyond = at + step * spacing
        outer = lines[beyond] if 0 <= beyond < len(lines) else ""
        is_apart = abs(at - edge) > spacing
        if not pattern.is_row(line, lines[filled], outer, is_apart=is_apart, is_below=step > 0):
            return filled  # Leave out any empty table rows that lie before this line.
        edge = at
        filled = edge if pattern.tiles(lines[edge]) else filled
    return edge


def _other_maze(lines: list[str], outside: range, pattern: _Pattern) -> int | None:
    """Return the index of the first of some lines outside the maze that look like rows, or None.

    It takes three lines together that resemble rows, or one that surely is one.
    """
    streak: list[int] = []
    for at in islice((at for at in outside if lines[at].strip()), _SEARCHED_LINES):
        is_row = pattern.resembles(lines[at]) and not is_ruler(lines[at], SURE_COUNT)
        streak = [*streak, at][-FEWEST_ALIKE:] if is_row else []
        varied = [n for n in streak if _is_varied(lines[n].strip())]
        if varied and (len(streak) == FEWEST_ALIKE or pattern.is_surely_row(lines[varied[-1]])):
            return streak[0]
    return None


def is_ruler(line: str, least: int = FEWEST_ALIKE) -> bool:
    """Return whether a line begins with column numbers. Past nine, they may run together."""
    return is_numbering(line.split(None, 9)[:9], least)


def _is_varied(text: str) -> bool:
    """Return whether a line has two different symbols or a gap of blanks, as no banner does."""
    return len(set(text) - set(_PADDING)) > 1 or "  " in text


def _typical_row(lines: list[str], legend: Legend) -> tuple[_Pattern, int] | None:
    """Return what the maze's rows look like, and the index of one row, or None if all is prose."""
    known, count = KNOWN | legend.keys(), len(lines)
    firsts = (0, max(count - SAMPLE, 0) // 2, max(count - SAMPLE, 0))
    sample = sorted({n for first in firsts for n in range(first, min(first + SAMPLE, count))})
    weights: dict[tuple[str, int], dict[int, float]] = defaultdict(dict)
    for n in sample:
        if (text := lines[n].strip()[:SAMPLE]).strip(",; ") or (text and text[0] in legend):
            separator = _separator_in(lines[n].strip(), legend)
            shape = separator, _width_of(lines[n], separator)
            likeness = 1 if _is_in_grid_of_letters(lines, n) else _weight(text, known)
            weights[shape][n] = len(text) * likeness
    if not weights:
        return None
    shape = max(weights, key=lambda shape: sum(weights[shape].values()))
    best = max(weights[shape].values())
    # Leave out any prose or banner that happens to have the same shape as the rows.
    peers = [n for n, weight in weights[shape].items() if weight > _LEAST_WEIGHT * best]
    seed = peers[len(peers) // 2]
    if not shape[0] and _is_prose(lines[seed][:SAMPLE], known) and " " in lines[seed].strip():
        return None
    # The step is odd, so that the sample has both kinds of line that alternate in a drawing.
    step = 2 * (len(peers) // _SAMPLED_ROWS) + 1
    return _Pattern(*shape, [lines[n] for n in peers[::step]], legend), seed


def _is_in_grid_of_letters(lines: list[str], at: int) -> bool:
    """Return whether a line and its neighbours are equally long and use only a few letters."""
    near = [line for line in lines[max(at - 2, 0) : at + 3] if len(line) == len(lines[at])]
    letters = "".join(line.strip()[:SAMPLE] for line in near)
    are_tiles = letters.isalpha() and len(set(letters.upper())) <= _MOST_TILE_LETTERS
    return len(near) >= FEWEST_ALIKE and are_tiles


def _separator_in(text: str, legend: Legend) -> str:
    """Return the character that separates a line's cells, or "" if each character is a tile."""
    is_string = text[0] in "\"'" and text.count(text[0]) == 2 and text.rstrip(",;")[-1] == text[0]
    is_listing = text.count("\t") == 1 and len(text.partition("\t")[2]) >= _SHORT_LINE
    for separator in "" if is_string or is_listing else ";,\t":
        if separator in text and separator not in legend:
            return separator
    start = text[:SAMPLE]
    has_digits = start.count("0") + start.count("1") > _TABLE_DIGITS * len(start.replace(" ", ""))
    return " " if " " in start and has_digits else ""


def _width_of(line: str, separator: str) -> int:
    """Return the number of cells in a line, or of characters if there is no separator."""
    if separator == " ":
        return len(line.split())
    return line.count(separator) + 1 if separator else len(line.rstrip())


def _have_side_walls(rows: list[str]) -> bool:
    """Return whether most rows begin and end with the same wall symbol, starting in one column."""
    texts = [(row, text) for row in rows if len(text := row.strip(_PADDING)) > _SHORT_LINE]
    sides = Counter((row.find(it[0]), it[0]) for row, it in texts if it[0] == it[-1] not in ".0")
    return max(sides.values(), default=0) > max(2, len(rows) * _WALLED_ROWS)


def _words_in(text: str) -> list[str]:
    """Return the words of two letters or more in upper case, but for `TRUE` and `FALSE`."""
    words = re.findall(r"[^\W\d_]{2,}+", text.upper())
    return [word for word in words if word not in ("TRUE", "FALSE")]


def _is_prose(text: str, known: frozenset[str]) -> bool:
    """Return whether a line is words or a `key: value` pair, and not letters used as tiles."""
    words = [*map(set, _words_in(text))]
    has_word = any(len(word) > 2 and not word <= known for word in words)
    is_setting = ":" in text and ":" not in known and len(key_of(text) or "") > 1
    return has_word or is_setting or len(set().union(*words)) >= _MOST_TILE_LETTERS


def _weight(text: str, known: frozenset[str]) -> float:
    """Return how much each character of a line counts, up to 1, as evidence of a maze."""
    if _is_prose(text, known):
        return _PROSE_WEIGHT
    if len(set(text) - {" "}) == 1 and "  " not in text:
        return _BANNER_WEIGHT
    return _NUMBERS_WEIGHT if _NUMBERS.fullmatch(text) and set(text) & {*"456789("} else 1
