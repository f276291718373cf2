"""Line drawings, where posts stand at even distances and walls run between them."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import compress, count
from math import gcd
from typing import NoReturn

from mazegame.core.grid import Position
from mazegame.core.kinds import Kind
from mazegame.formats.importers.cell_rows import CellRows
from mazegame.formats.importers.dialects import USUAL
from mazegame.formats.importers.forms.form import GLANCE
from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.grid import SymbolGrid, traced
from mazegame.formats.levelfile.header import Header
from mazegame.formats.problems import Place

_WALL_SYMBOLS = frozenset("#XW1█")
_DRAWN = {**USUAL, "|": Kind.WALL}
"""Lines have a symbol of their own, so that a # in a cell, which may be a route, is asked about."""
_SOLID = re.compile(r"(?<=\|)[#XW1█](?=\|)")


def has_whole_walls(lines: list[str], pitch: int, stroke: str) -> bool:
    """Whether no wall across would be partly drawn, with posts at this distance."""
    firsts = ((line, n) for line in lines for n in range(1, len(line), pitch))
    return all({*line[n : n + pitch - 1].ljust(pitch - 1)} != {stroke, " "} for line, n in firsts)


class PostLines:
    def __init__(self, block: Block, header: Header) -> None:
        self.indent, self._report = block.indent, (report := header.report)
        self._floors = {ord(s): " " for s, role in header.legend.items() if role == Kind.OPEN}
        self.width = block.width - self.indent
        report.limit_tiles(len(block.lines), self.width // 8)
        self.block = block.without_gaps(report, block.width)
        self.lines = self.block.bare_rows()

    def pitch(self, lines: list[str], *, has_all_posts: bool = False) -> int:
        """The distance between the columns of `+` and `|`. A lone one among many is a slip."""
        text = "".join([line[: self.width].ljust(self.width) for line in lines]).replace("+", "|")
        seen = [text[col :: self.width].count("|") for col in range(self.width)]
        usual = [col for col, times in enumerate(seen) if times > 1]
        if len(lines) > 3 and seen[-1] < 2:
            return 1  # One line juts out.
        pitch = gcd(*(usual if has_all_posts or len(usual) > 6 else compress(count(), seen)))
        return pitch if pitch and (self.width - 1) % pitch == 0 else 1

    def refuse(self, row: int, col: int, message: str = "", cure: str = "") -> NoReturn:
        if not message:
            self._refuse_labels()
        message = message or "The posts of this drawing do not line up in rows and columns."
        cure = cure or "Space them evenly, with a row of posts first and last."
        self._report.fail("bad-drawing", message, cure, self.block.place(row, self.indent + col))

    def _refuse_labels(self) -> None:
        """Such as an arrow at a gap, outside the columns where most lines begin and end."""
        left, right = (
            Counter(map(measure, self.lines)).most_common(1)[0][0]
            for measure in (lambda line: len(line) - len(line.lstrip()), len)
        )
        for row, line in enumerate(self.lines):
            outside = line[:left] + " " * (right - left) + line[right:]
            if (label := re.search(r"\S", outside)) and re.search(r"[\w<>←→]", outside):
                message, cure = "There is text beside this row.", "Type spaces over it."
                place = self.block.place(row, self.indent + label.start())
                self._report.fail("text-beside", message, cure, place)

    def grid(
        self, form: str, lines: list[str], pitch: int, line_of: Callable[[int], int] = int
    ) -> SymbolGrid:
        """The tiles of lines drawn in `+-|`, where every second line has the posts."""
        cols = (self.width - 1) // pitch * 2 + 1
        self._report.limit_tiles(len(lines), cols)

        def locate(position: Position) -> Place:
            row, (cell, inside) = position[0], divmod(position[1], 2)
            first = cell * pitch + inside
            text = lines[row][first : first + pitch - 1] if inside else ""
            blanks = len(text) - len(text.lstrip()) if text.strip() else 0
            return self.block.place(line_of(row), self.indent + first + blanks, position)

        drawing = "\n".join(lines[:GLANCE])
        spaced = "+-" not in drawing and re.search(r"\+( -++(?: -)*+ )\+", drawing)
        wall_across = spaced[1] if spaced else "-" * (pitch - 1)

        def meaning(text: str) -> str | None:
            text = text.translate(self._floors)  # A route may share a cell with a mark.
            symbols = set(text.strip())
            if text in ("|", wall_across):
                return "|"
            if len(symbols) > 1 or not symbols.isdisjoint("-|+"):
                return None
            is_one = len(text.strip()) < 2 or symbols <= _WALL_SYMBOLS | {"*", "."}
            return (text.strip() or " ")[0] if is_one else None

        cell_rows = CellRows(self._report, locate, meaning)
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
            if not _WALL_SYMBOLS.isdisjoint("".join(tiles)):  # The lines only rule a table.
                locate_cell = traced(locate, lambda row, col: (2 * row + 1, 2 * col + 1))
                return SymbolGrid("ruled table", tiles, locate_cell)
        for n in range(1, len(rows) - 1, 2):  # A filled cell with four walls is no route.
            for col in [cell.start() for cell in _SOLID.finditer(rows[n])]:
                if rows[n - 1][col] == rows[n + 1][col] == "|":
                    rows[n] = f"{rows[n][:col]}|{rows[n][col + 1 :]}"
        return SymbolGrid(form, rows, locate, dialect=_DRAWN)

    def roomy_grid(self, form: str, lines: list[str], pitch: int) -> SymbolGrid:
        """The same, where a cell may be more than one line high."""
        height = gcd(*(n for n, line in enumerate(lines) if "+" in line or "-" in line))
        if height > 2 and not (len(lines) - 1) % height:
            rows = [self._cell_line(lines, n, height) for n in range(1, len(lines), height)]
            posts, lines = lines[::height], [""] * (2 * len(rows) + 1)
            lines[::2], lines[1::2] = posts, rows
            return self.grid(form, lines, pitch, lambda row: row * height // 2)
        if len(lines) % 2 == 0:
            self.refuse(len(lines) - 1, 0)
        return self.grid(form, lines, pitch)

    def _cell_line(self, lines: list[str], first: int, height: int) -> str:
        """The lines between two rows of posts, as one."""
        merged = []
        strip = (line.ljust(self.width) for line in lines[first : first + height - 1])
        for col, column in enumerate(map(set, zip(*strip, strict=True))):
            if len(column if "|" in column else column - {" "}) > 1:
                self.refuse(
                    first, col, "This wall is only partly drawn.", "Draw all of it or none."
                )
            merged.append(max(column))
        return "".join(merged)
