"""What the rows of one maze look like, and so whether a line beside them is another."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from mazegame.formats.header import key_of
from mazegame.formats.symbol_grid import counts_up, symbol_for
from mazegame.formats.symbols import KNOWN, Legend

_SAMPLE = 300
"""So much of a line, and so many lines at each end and in the middle, show what all are like."""
_LETTERS = re.compile(r"[^\W\d_]{2,}+")
_NUMBERS = re.compile(r"[\s(\[]*+-?\d++(?:[\s,;x×X()\[\]>-]++\d++)*+[\s,;)\]]*+")
_STROKES = frozenset("+-|_") | frozenset(map(chr, range(0x2500, 0x2580)))
_AS_ONE_STROKE = dict.fromkeys(map(ord, _STROKES), "|")

Shape = tuple[str, int]
"""A table row's separator and number of cells, or "" and the length of any other line."""


class Setting(NamedTuple):
    """What lies round a line that may or may not be the next row."""

    apart: bool
    """Whether an empty line parts it from the maze."""
    below: bool
    inner: str
    """The maze's outermost row so far."""
    outer: str
    """The line on its other side."""


def typical_row(lines: list[str], legend: Legend) -> "tuple[RowPattern, int] | None":
    """The pattern of the shape of line that holds most tiles, and the index of one such line."""
    known, count = KNOWN | legend.keys(), len(lines)
    firsts = (0, max(count - _SAMPLE, 0) // 2, max(count - _SAMPLE, 0))
    sample = sorted({n for first in firsts for n in range(first, min(first + _SAMPLE, count))})
    weights: dict[Shape, dict[int, float]] = defaultdict(dict)
    for n in sample:
        if text := lines[n].strip()[:_SAMPLE]:
            weights[_shape(lines[n], legend)][n] = len(text) * _likeness(text, known)
    if not weights:
        return None
    shape = max(weights, key=lambda shape: sum(weights[shape].values()))
    best = max(weights[shape].values())
    peers = [n for n, weight in weights[shape].items() if weight * 10 > best]
    seed = peers[len(peers) // 2]
    if not shape[0] and _is_prose(lines[seed][:_SAMPLE], known) and " " in lines[seed].strip():
        return None
    kind = TablePattern if shape[0] else RowPattern
    return kind(shape, [lines[n] for n in peers[:: len(peers) // 24 + 1]], legend), seed


def _shape(line: str, legend: Legend) -> Shape:
    text = line.strip()
    is_string = text[0] in "\"'" and text.count(text[0]) == 2 and text.rstrip(",;")[-1] == text[0]
    is_listing = "\t" in text and text.count("\t") == 1 and len(text.partition("\t")[2]) > 3
    for separator in "" if is_string or is_listing else ";,\t":
        if separator in text and separator not in legend:
            return separator, line.count(separator) + 1
    start = text[:_SAMPLE]
    if " " in start and 3 * (start.count("0") + start.count("1")) > len(start) - start.count(" "):
        return " ", len(text.split())
    return "", len(line.rstrip())


def _is_prose(text: str, known: frozenset[str]) -> bool:
    words = [set(word) for word in _LETTERS.findall(text.upper()) if word not in ("TRUE", "FALSE")]
    return any(len(word) > 2 and not word <= known for word in words) or (
        len(set().union(*words)) > 5 or bool(":" not in known and key_of(text))
    )


def _likeness(text: str, known: frozenset[str]) -> float:
    """How far a line's length counts as evidence of a maze."""
    if _is_prose(text, known):
        return 0.001
    if len(set(text) - {" "}) == 1 and "  " not in text:
        return 0.04  # It may as well be a banner.
    if _NUMBERS.fullmatch(text) and not set(text).isdisjoint("456789("):
        return 0.2  # Sizes or coordinates.
    return 1


class RowPattern:
    """For rows of characters."""

    def __init__(self, shape: Shape, peers: list[str], legend: Legend) -> None:
        self._shape, self._legend, self._known = shape, legend, KNOWN | legend.keys()
        self._width, self._example = shape[1], peers[len(peers) // 2]
        self._is_small = len(peers) < 2
        seen = Counter(symbol for line in peers for symbol in set(self._tiles(line)))
        least = min(len(peers) // 3 + 1, 3)  # A mark is in one row, and a label's digit in two.
        self._own = {symbol for symbol, lines in seen.items() if lines >= least}
        seen = Counter(character for line in peers for character in set(line[:_SAMPLE]))
        self._characters = {character for character, lines in seen.items() if lines >= least}
        is_boxed = any(not symbol.isascii() for symbol in self._own & _STROKES)
        self._has_posts = is_boxed or ("-" in self._own and not self._own.isdisjoint("+O"))
        self._has_posts &= is_boxed or "|" in self._own or " " in self._characters
        self._has_posts |= {"_", "|"} <= self._characters
        if self._has_posts or "|" in self._own:
            self._own |= _STROKES
        tiles = self._tiles(self._example)
        self._has_digits = 2 * sum(map(str.isdigit, tiles)) > len(tiles)
        self._has_blanks = any(" " in line.strip() for line in peers)

    def is_row(self, line: str, setting: Setting) -> bool:
        if self._has_posts and not line.strip("- \t") and "---" * 2 in line:
            return False  # A banner, since it has no posts.
        if setting.apart:
            if not self._is_wall(setting.inner):
                return self.resembles(line) or (self._is_small and self._is_known(line))
            # Past the outer wall, a wall with more behind it is a banner or another maze.
            is_cut_off = not (self._is_wall(line) and setting.outer.strip())
            return is_cut_off and self._fits(line) and self.resembles(line)
        is_alike = self._fits(line) and self._characters.issuperset(line[:_SAMPLE])
        if (is_alike and not _NUMBERS.fullmatch(line[:_SAMPLE])) or self._joins(line, setting):
            return True
        # Between two rows, unless the inner may be the outer wall and this a title in a banner.
        is_title = self._word_in(line) or not self._count_own(self._tiles(line))
        return self.is_sure(setting.outer) and not (is_title and self._is_wall(setting.inner))

    def is_sure(self, line: str) -> bool:
        return self._fits(line) and self.resembles(line)

    def resembles(self, line: str) -> bool:
        """Whether it could be a row of this maze, or of another of the same kind."""
        tiles = self._tiles(line)
        if self._has_digits != bool(_NUMBERS.fullmatch(line[:_SAMPLE])) and not self._fits(line):
            return False
        is_long = len(tiles) > (4 if self._has_digits else 2) or self._fits(line)
        return is_long and 2 * self._count_own(tiles) > len(tiles) and not self._word_in(line)

    def is_uniform(self, line: str) -> bool:
        return len(set(self._tiles(line))) == 1

    def _joins(self, line: str, setting: Setting) -> bool:
        """Whether a line that touches the maze is part of it."""
        tiles, fits = self._tiles(line), self._fits(line)
        own, is_known = self._count_own(tiles), self._is_known(line)
        if _NUMBERS.fullmatch(line[:_SAMPLE]):
            return self._is_row_of_digits(line, setting)
        if fits and is_known:
            return True
        if word := self._word_in(line):
            is_glued = f" {word} " not in f" {line.upper()} "
            if fits and {tiles[0], tiles[-1]} <= self._own and not self._is_wall(setting.inner):
                return True
            return (2 * own > len(tiles) and (fits or is_glued)) or self._holds_a_row(line)
        if self.is_uniform(line) and self._is_banner(line, setting):
            return False
        if 2 * own > len(tiles) or (
            2 * own == len(tiles) and (fits or (is_known and not any(map(str.isdigit, tiles))))
        ):
            return True
        if is_known and (self._is_small or (self._has_blanks and set(tiles) <= set("SEAB?"))):
            return True
        return fits and not self._is_wall(setting.inner)

    def _is_row_of_digits(self, line: str, setting: Setting) -> bool:
        digits = line.strip()
        if not self._has_digits:
            return self._fits(line) and digits.isdigit() and not counts_up(digits[:10])
        if not digits.isdigit() or counts_up(digits[:10], least=4):
            return self._fits(line) and 2 * self._count_own(self._tiles(line)) > len(digits) + 1
        if len(digits) > 3 or len(digits) >= self._width:
            return True
        is_short_row = set(digits) <= self._own
        return is_short_row and (len(digits) > self._width - 3 or (setting.below and digits != "0"))

    def _is_banner(self, line: str, setting: Setting) -> bool:
        symbol, length = line.strip()[0], len(line.rstrip())
        # The blank lines of a comment are a lone #.
        if length < 3 and setting.outer.lstrip().startswith(symbol):
            return bool(self._word_in(setting.outer))
        is_extra = self._is_wall(setting.inner) and not self._is_small
        return is_extra and length > self._width + max(3, self._width // 4)

    def _holds_a_row(self, line: str) -> bool:
        """Whether a whole row stands at either end, beside a label."""
        text, length = line.strip(), len(self._example.strip())
        if len(text) <= length or text[:2] == text[-2:] or length < 3:
            return False
        ends = (self._tiles(end) for end in (text[:length], text[-length:]))
        return any(self._count_own(end) + 1 >= len(end) > max(length // 3, 2) for end in ends)

    def _is_wall(self, line: str) -> bool:
        """Whether a row is of one symbol but for a gap or two, as an outer wall is."""
        text = line.strip()[:_SAMPLE].translate(_AS_ONE_STROKE)
        is_spaced_out = not text[1::2].strip()
        length = (len(text) + 1) // 2 if is_spaced_out else len(text)
        return length > 2 and text.count(text[0]) >= length - max(length // 4, 1)

    def _tiles(self, line: str) -> list[str]:
        return list("".join(line.strip()[:_SAMPLE].upper().split()))

    def _fits(self, line: str) -> bool:
        return len(line.rstrip()) == self._width

    def _count_own(self, tiles: list[str]) -> int:
        return sum(map(self._own.__contains__, tiles))

    def _is_known(self, line: str) -> bool:
        return all(tile in self._known and tile not in "-*" for tile in self._tiles(line))

    def _word_in(self, line: str) -> str:
        for word in _LETTERS.findall(line.strip()[:_SAMPLE].upper()):
            strange = set(word) - self._own
            if len(strange) > (2 if strange <= self._known else 1):
                return str(word)
        return ""


class TablePattern(RowPattern):
    """For rows of cells."""

    def __init__(self, shape: Shape, peers: list[str], legend: Legend) -> None:
        self._separator = shape[0]
        super().__init__(shape, peers, legend)
        self._filled = len(self._tiles(self._example))
        self._has_blanks = any("" in self._cells(line.strip(" ,;\t")) for line in peers)

    def resembles(self, line: str) -> bool:
        tiles = self._tiles(line)
        is_long = len(tiles) > 4 or self._fits(line)
        return is_long and 2 * self._count_own(tiles) > len(tiles)

    def is_row(self, line: str, setting: Setting) -> bool:
        is_empty_row = not self._tiles(line) and not setting.apart
        return is_empty_row or super().is_row(line, setting)

    def _joins(self, line: str, setting: Setting) -> bool:
        tiles = self._tiles(line)
        own, is_full = self._count_own(tiles), self._fits(line)
        if not self._has_blanks:
            is_full = len(tiles) >= self._filled
        if len(tiles) >= self._filled - 1 and counts_up(tiles[len(tiles) > 3 :], start=None):
            return True  # A heading, which tells the table's reader of an index column.
        if any(
            len(tile) > 1 and not tile.strip("-.,").replace(".", "").isdigit() for tile in tiles
        ):
            return 2 * own > len(tiles) or bool(own and self._has_blanks and not self._has_digits)
        if not all(map(str.isdigit, tiles)) or (is_full and self._has_digits):
            return bool(own) or is_full or self._is_known(line)
        if not all(tile in self._own or tile in ("0", "1", "2", "3") for tile in tiles):
            return is_full and 2 * own > len(tiles)
        if is_full or not self._has_digits:
            return is_full and (self._has_digits or len(tiles) > 2)
        # A few small numbers: a row cut short, or a size, a count or coordinates.
        if len(tiles) > 2 or (own == len(tiles) and self._filled - len(tiles) < 2):
            return True
        is_cut_short = setting.below and self._separator != " " and not setting.outer.strip()
        return is_cut_short and own == len(tiles)

    def _is_wall(self, line: str) -> bool:
        tiles = self._tiles(line)
        length = len(self._cells(line.strip(" ,;\t")))
        return length > 2 and tiles.count(tiles[0]) >= length - max(length // 4, 1)

    def _cells(self, line: str) -> list[str]:
        cells = line.split(self._separator.strip(" ") or None, _SAMPLE)[:_SAMPLE]
        return [cell.strip(" \"'") for cell in cells]

    def _tiles(self, line: str) -> list[str]:
        cells = filter(str.strip, self._cells(line))
        return [
            (cell if len(cell) == 1 else symbol_for(cell.replace(",", ".")) or cell).upper()
            for cell in cells
        ]

    def _fits(self, line: str) -> bool:
        if self._separator == " ":
            return len(line.split()) == self._width
        return line.count(self._separator) + 1 == self._width
