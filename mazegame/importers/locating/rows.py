"""What the rows of one maze look like, and so whether a line beside them is another."""

import re
from collections import Counter
from typing import NamedTuple

from mazegame.importers.cell_rows import counts_up, symbol_for
from mazegame.importers.dialects import DIALECTS, KNOWN
from mazegame.levelfile.symbols import Legend

SAMPLE = 300
"""So much of a line, and so many lines at each end and in the middle, show what all are like."""
LETTERS = re.compile(r"[^\W\d_]{2,}+")
NUMBERS = re.compile(r"[\s(\[]*+-?\d++(?:[\s,;x×X()\[\]>-]++\d++)*+[\s,;)\]]*+")
_STROKES = frozenset("+-|_") | frozenset(map(chr, range(0x2500, 0x2580)))
_HALF_BLOCKS = frozenset("▀▄█")
_AS_ONE_STROKE = dict.fromkeys(map(ord, _STROKES), "|")

Shape = tuple[str, int]
"""A table row's separator and number of cells, or "" and the length of any other line."""


class Neighbours(NamedTuple):
    """What lies round a line that may or may not be the next row."""

    apart: bool
    """Whether an empty line parts it from the maze."""
    below: bool
    inner: str
    """The maze's outermost row so far."""
    outer: str
    """The line on its other side."""


class RowPattern:
    """For rows of characters."""

    def __init__(self, shape: Shape, peers: list[str], legend: Legend) -> None:
        self._shape, self._legend, self._known = shape, legend, KNOWN | legend.keys()
        self._width, self._example = shape[1], peers[len(peers) // 2]
        seen = Counter(symbol for line in peers for symbol in set(self._tiles(line)))
        least = min(len(peers) // 3 + 1, 3)  # A mark is in one row, and a label's digit in two.
        self._own = {symbol for symbol, lines in seen.items() if lines >= least}
        seen = Counter(character for line in peers for character in set(line[:SAMPLE]))
        self._characters = {character for character, lines in seen.items() if lines >= least}
        is_boxed = any(not symbol.isascii() for symbol in self._own & _STROKES)
        self._has_posts = is_boxed or ("-" in self._own and not self._own.isdisjoint("+O"))
        self._has_posts &= is_boxed or "|" in self._own or " " in self._characters
        self._has_posts |= {"_", "|"} <= self._characters
        if self._has_posts or "|" in self._own:
            self._own |= _STROKES
        if "▀" in seen or "▄" in seen:
            self._own |= _HALF_BLOCKS
        tiles = self._tiles(self._example)
        self._has_digits = 2 * sum(map(str.isdigit, tiles)) > len(tiles)
        self._has_blanks = any(" " in line.strip() for line in peers)
        self._is_walled = self._have_side_walls(peers)

    def is_row(self, line: str, neighbours: Neighbours) -> bool:
        if self._has_posts and not line.strip("- \t") and "---" * 2 in line:
            return False  # A banner, since it has no posts.
        # The blank lines of a comment are a lone #.
        if line.strip() == "#" == neighbours.outer.lstrip()[:1] and self._word_in(neighbours.outer):
            return False
        is_open = not (self._is_walled or self._has_posts)
        if is_open and self._is_known(line) and not self._is_sizes(line):
            return True  # No wall shows where this maze ends.
        if neighbours.apart:
            if not self._is_wall(neighbours.inner):
                return self.resembles(line)
            # Past the outer wall, a wall with more behind it is a banner or another maze.
            is_cut_off = not (self._is_wall(line) and neighbours.outer.strip())
            return is_cut_off and self._fits(line) and self.resembles(line)
        is_alike = self._fits(line) and self._characters.issuperset(line[:SAMPLE])
        if (is_alike and not NUMBERS.fullmatch(line[:SAMPLE])) or self._joins(line, neighbours):
            return True
        # Between two rows, unless the inner may be the outer wall and this a title in a banner.
        is_title = self._word_in(line) or not self._count_own(self._tiles(line))
        return self.is_sure(neighbours.outer) and not (is_title and self._is_wall(neighbours.inner))

    def is_sure(self, line: str) -> bool:
        return self._fits(line) and self.resembles(line)

    def resembles(self, line: str) -> bool:
        """Whether it could be a row of this maze, or of another of the same kind."""
        tiles = self._tiles(line)
        if self._has_digits != bool(NUMBERS.fullmatch(line[:SAMPLE])) and not self._fits(line):
            return False
        is_long = len(tiles) > (4 if self._has_digits else 2) or self._fits(line)
        return is_long and 2 * self._count_own(tiles) > len(tiles) and not self._word_in(line)

    def is_uniform(self, line: str) -> bool:
        return len(set(self._tiles(line))) == 1

    def _joins(self, line: str, neighbours: Neighbours) -> bool:
        """Whether a line that touches the maze is part of it."""
        tiles, fits = self._tiles(line), self._fits(line)
        own = self._count_own(tiles)
        if NUMBERS.fullmatch(line[:SAMPLE]):
            return self._is_row_of_digits(line, neighbours)
        if self._is_known(line) and (
            fits or not (self._has_posts or self._is_wall(neighbours.inner))
        ):
            return True
        if word := self._word_in(line):
            return self._is_row_with_a_word(line, word, neighbours)
        is_too_long = len(line.rstrip()) > self._width + max(3, self._width // 4)
        if self.is_uniform(line) and is_too_long and self._is_wall(neighbours.inner):
            return False  # A banner.
        if 2 * own > len(tiles) or (fits and 2 * own == len(tiles)):
            return True
        if self._has_blanks and set(tiles) <= set("SEAB?") and not LETTERS.search(line):
            return not self._has_posts  # Marks outside the gaps, which a drawing has no tile for.
        return fits and not self._is_wall(neighbours.inner)

    def _is_row_with_a_word(self, line: str, word: str, neighbours: Neighbours) -> bool:
        tiles, fits = self._tiles(line), self._fits(line)
        before, _, after = line.upper().partition(word)
        is_glued = not self._own.isdisjoint(before[-1:] + after[:1])
        if 2 * self._count_own(tiles) > len(tiles) and (fits or is_glued):
            return True
        if fits and {tiles[0], tiles[-1]} <= self._own and not self._is_wall(neighbours.inner):
            return True
        # It starts or ends as a row, and not as `## Title` does.
        is_near = abs(len(line.rstrip()) - self._width) <= len(word)
        starts = self._count_own(tiles[:2]) == 2 and (is_glued or line.strip()[1] == " ")
        starts |= tiles[0] in self._own and self.is_sure(neighbours.outer)
        ends = self._count_own(tiles[-2:]) == 2 and is_glued
        return (is_near and (starts or ends)) or self._holds_a_row(line)

    def _is_row_of_digits(self, line: str, neighbours: Neighbours) -> bool:
        digits = line.strip()
        if not self._has_digits:
            return self._fits(line) and digits.isdigit() and not counts_up(digits[:10])
        if not digits.isdigit() or counts_up(digits[:10], least=4):
            return self._fits(line) and 2 * self._count_own(self._tiles(line)) > len(digits) + 1
        width = len(self._example.strip())
        if len(digits) > 3 or len(digits) >= width:
            return True
        is_short_row = set(digits) <= self._own
        return is_short_row and (len(digits) > width - 3 or (neighbours.below and digits != "0"))

    def _holds_a_row(self, line: str) -> bool:
        """Whether a whole row stands at either end, beside a label."""
        text, length = line.strip(), len(self._example.strip())
        if len(text) <= length or text[:2] == text[-2:] or length < 3:
            return False
        ends = (self._tiles(end) for end in (text[:length], text[-length:]))
        return any(self._count_own(end) + 1 >= len(end) > max(length // 3, 2) for end in ends)

    def _is_wall(self, line: str) -> bool:
        """Whether a row is of one symbol but for a gap or two, as an outer wall is."""
        text = line.strip()[:SAMPLE].translate(_AS_ONE_STROKE)
        is_spaced_out = not text[1::2].strip()
        length = (len(text) + 1) // 2 if is_spaced_out else len(text)
        return length > 2 and text.count(text[0]) >= length - max(length // 4, 1)

    def _tiles(self, line: str) -> list[str]:
        return list("".join(line.strip()[:SAMPLE].upper().split()))

    def _fits(self, line: str) -> bool:
        return len(line.rstrip()) == self._width

    def _count_own(self, tiles: list[str]) -> int:
        return sum(map(self._own.__contains__, tiles))

    def _is_known(self, line: str) -> bool:
        """Whether it and the maze have only symbols with a meaning, in one dialect."""
        strange = set(self._tiles(line)) - self._own - self._legend.keys()
        usual = (self._own & self._known) - self._legend.keys()
        return any(strange | usual <= dialect.keys() for dialect in DIALECTS) or not strange

    def _is_sizes(self, line: str) -> bool:
        """Whether it is numbers that are not laid out as a row."""
        is_alike = len(line.split()) == len(self._example.split()) and "," not in line
        is_row = is_alike and self._fits(line) and not counts_up(line.strip()[:9], 5)
        return bool(NUMBERS.fullmatch(line[:SAMPLE])) and not is_row

    def _have_side_walls(self, peers: list[str]) -> bool:
        texts = (line.translate(_AS_ONE_STROKE).upper() for line in peers)
        sides = Counter(
            (text.find(t[0]), t[0], t[-1]) for text in texts if (t := text.strip(" ,;\t"))
        )
        (_, left, right), count = max(
            sides.items(), key=lambda side: side[1], default=((0, "", ""), 0)
        )
        is_wide = len(self._example.strip()) > 4
        return is_wide and left == right not in ".0" and count > max(2, len(peers) * 2 // 3)

    def _word_in(self, line: str) -> str:
        for word in LETTERS.findall(line.strip()[:SAMPLE].upper()):
            strange = set(word) - self._own
            if len(strange) > (2 if strange <= self._known else 1):
                return str(word)
        return ""


class TablePattern(RowPattern):
    def __init__(self, shape: Shape, peers: list[str], legend: Legend) -> None:
        self._separator = shape[0]
        super().__init__(shape, peers, legend)
        self._filled = len(self._tiles(self._example))
        self._has_blanks = any("" in self._cells(line.strip(" ,;\t")) for line in peers)

    def resembles(self, line: str) -> bool:
        tiles = self._tiles(line)
        is_long = len(tiles) > 4 or self._fits(line)
        return is_long and 2 * self._count_own(tiles) > len(tiles)

    def is_row(self, line: str, neighbours: Neighbours) -> bool:
        is_empty_row = not self._tiles(line) and not neighbours.apart
        return is_empty_row or super().is_row(line, neighbours)

    def _joins(self, line: str, neighbours: Neighbours) -> bool:
        tiles = self._tiles(line)
        own, is_full = self._count_own(tiles), self._fits(line)
        if not self._has_blanks:
            is_full = len(tiles) >= self._filled
        if len(tiles) >= self._filled - 1 and counts_up(
            tiles[1:] if len(tiles) > 3 else tiles, start=None
        ):
            return True  # A heading, which tells the table's reader of an index column.
        if any(
            len(tile) > 1 and not tile.strip("-.,").replace(".", "").isdigit() for tile in tiles
        ):
            return 2 * own > len(tiles) or bool(own and self._has_blanks and not self._has_digits)
        if not all(map(str.isdigit, tiles)) or (is_full and self._has_digits):
            return bool(own) or is_full or self._is_known(line)
        if not all(tile in self._own or tile in ("0", "1", "2", "3") for tile in tiles):
            return (is_full or len(tiles) > 4) and 2 * own > len(tiles)
        if is_full or not self._has_digits:
            return is_full and (self._has_digits or len(tiles) > 2)
        # A few small numbers: a row cut short, or a size, a count or coordinates.
        if len(tiles) > 2 or (own == len(tiles) and self._filled - len(tiles) < 2):
            return True
        is_cut_short = neighbours.below and self._separator != " " and not neighbours.outer.strip()
        return is_cut_short and own == len(tiles)

    def _is_sizes(self, line: str) -> bool:
        tiles = self._tiles(line)
        return len(tiles) < self._filled and all(map(str.isdigit, tiles)) and not self._has_blanks

    def _is_wall(self, line: str) -> bool:
        tiles = self._tiles(line)
        length = len(self._cells(line.strip(" ,;\t")))
        return length > 2 and tiles.count(tiles[0]) >= length - max(length // 4, 1)

    def _cells(self, line: str) -> list[str]:
        cells = line.split(self._separator.strip(" ") or None, SAMPLE)[:SAMPLE]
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
