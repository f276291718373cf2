"""Reading a maze file of any form, chosen by its content."""

import re
from collections.abc import Iterator, Sequence
from typing import Unpack

from mazegame.core.level import Level
from mazegame.core.plural import counted
from mazegame.core.sanitize import harmless
from mazegame.formats.assembly import assemble
from mazegame.formats.code import stamp_on
from mazegame.formats.header import KEYS, Header, Options, is_comment, key_of, sets_a_known_key
from mazegame.formats.problems import Place, Report
from mazegame.formats.readers import drawing, movingai, table, text_grid
from mazegame.formats.source import Source, is_binary, read_bytes, read_lines
from mazegame.formats.symbol_grid import Block, SymbolGrid, squared
from mazegame.formats.symbols import USUAL, Legend, Symbols

_LIST = re.compile(r"\s*+(?:\w++\s*+=\s*+)?[\[({]")


def load(source: Source, **options: Unpack[Options]) -> Level:
    """Read a level from a path or a binary stream. Raises `LevelError`, with every problem."""
    return read(source, **options).level()


def read(source: Source, **options: Unpack[Options]) -> "Reading":
    """For callers that want more than the level: see `Reading`. Raises `LevelError`."""
    return Reading(options).from_bytes(read_bytes(source))


def parse(data: bytes, **options: Unpack[Options]) -> Level:
    return Reading(options).from_bytes(data).level()


def split_header(lines: list[str], header: Header, report: Report) -> int:
    """Read the header, and return the index of the first line after it."""
    for index, line in enumerate(lines):
        if not line.strip() or is_comment(line):
            continue
        key = key_of(line)
        if key is None or (key not in KEYS and ":" in header.values.get("legend", ())):
            return index
        header.read(line, index + 1)
        report.stop_if_full()
    return len(lines)


def body_of(lines: list[str], first: int, report: Report) -> Block:
    """The lines from `first` on that draw the maze."""

    def drawn() -> Iterator[int]:
        for index in range(first, len(lines)):
            line = lines[index]
            if sets_a_known_key(line):
                message, cure = "This header line is below the maze.", "Move it to the top."
                report.add("misplaced-key", message, cure, Place(index + 1, 1))
            elif "/" not in line or not is_comment(line):
                yield index + 1

    rest = lines[first:]
    numbers: Sequence[int] = range(first + 1, len(lines) + 1)
    if ":" in (joined := "".join(rest)) or "/" in joined:
        numbers = list(drawn())
        rest = [lines[number - 1] for number in numbers]
    while rest and not rest[-1].strip():
        rest.pop()
    if not rest:
        report.fail_empty()
    return Block(rest, numbers[: len(rest)])


class Reading:
    """One input on its way to a level. The editor also takes it half way, problems and all."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.report = Report()
        self.header = Header(self.report)
        self.first_body_line = 0
        self.grid = SymbolGrid(text_grid.FORM, [])

    @property
    def legend(self) -> Legend:
        legend: Legend = self.header.values.get("legend", {})
        return {**movingai.LEGEND, **legend} if self.grid.form == movingai.FORM else legend

    def from_bytes(self, data: bytes) -> "Reading":
        data = stamp_on(data) or data
        if is_binary(data):
            from mazegame.formats.image import read_image  # Pillow is slow to import.

            self.header.override(self.options)
            pixels, invert = self.options.get("pixels", False), self.options.get("invert", False)
            self.grid = read_image(data, self.report, pixels=pixels, invert=invert)
        else:
            lines = read_lines(data, self.report)
            self.first_body_line = split_header(lines, self.header, self.report)
            self.header.override(self.options)
            self.grid = self._read_text(body_of(lines, self.first_body_line, self.report))
        return self

    def symbols(self) -> Symbols:
        rows, cols = squared(self.grid, self.report)
        base = {} if self.grid.form == movingai.FORM else USUAL
        return Symbols("".join(rows), cols, self.legend, base)

    def level(self) -> Level:
        symbols, locate = self.symbols(), self.grid.locate
        return assemble(
            symbols.cells(),
            symbols.cols,
            self.header,
            self.options,
            self.report,
            locate,
            digits="1" in symbols.present and not self.legend,
            sure=not symbols.report_doubts(self.report, locate),
        )

    def read_as(self, level: Level) -> str | None:
        """One line on how the file was read, or None for a plain level."""
        if self.grid.form == text_grid.FORM and not self.grid.notes:
            return None
        ends = level.exits or level.doors
        others = f" and {len(ends) - 1:,} more" if len(ends) > 1 else ""
        parts = (
            f"{self.grid.form}, {counted(level.grid.rows, 'row')} of {level.grid.cols:,}",
            *self.grid.notes,
            "start {},{}, {} {},{}{}".format(
                *level.start, "exit" if level.exits else "door", *ends[0], others
            ),
        )
        return harmless("; ".join(parts))

    @property
    def comments(self) -> list[str]:
        """The file's `//` lines."""
        return [line.strip() for line in self.report.lines if is_comment(line)]

    def _read_text(self, body: Block) -> SymbolGrid:
        legend, report = self.legend, self.report
        if movingai.is_map(body.lines):
            return movingai.read_map(body, report)
        if _LIST.match(body.lines[0]) and body.lines[0].lstrip()[0] not in legend:
            from mazegame.formats.readers.lists import (
                read_list,  # Its patterns are slow to compile.
            )

            return read_list(body, report)
        if drawing.is_drawing(body.lines, legend):
            return drawing.read_drawing(body, report)
        if separator := table.separator_of(body.lines, legend):
            return table.read_table(body, separator, report)
        return text_grid.read_grid(body, legend, report)
