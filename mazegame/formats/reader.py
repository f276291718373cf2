"""Reading a maze file of any form, chosen by its content."""

import re
from collections.abc import Iterator, Sequence
from typing import Unpack

from mazegame.core.level import Level
from mazegame.formats import movingai, posts, table, text
from mazegame.formats.code import stamp_on
from mazegame.formats.header import KEYS, Header, Options, is_comment, key_of, sets_a_known_key
from mazegame.formats.marks import assemble
from mazegame.formats.problems import Place, Report
from mazegame.formats.sheet import Body, Sheet, squared
from mazegame.formats.source import Source, is_binary, read_bytes, read_lines
from mazegame.formats.symbols import USUAL, Legend, Symbols

_LIST = re.compile(r"\s*+(?:\w++\s*+=\s*+)?[\[({]")


def load(source: Source, **options: Unpack[Options]) -> Level:
    """Read a level from a path or a binary stream. Raises `LevelError`, with every problem."""
    return parse(read_bytes(source), **options)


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


def body_of(lines: list[str], first: int, report: Report) -> Body:
    """The lines from `first` on that draw the maze."""

    def drawing() -> Iterator[int]:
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
        numbers = list(drawing())
        rest = [lines[number - 1] for number in numbers]
    while rest and not rest[-1].strip():
        rest.pop()
    if not rest:
        report.fail_empty()
    return Body(rest, numbers[: len(rest)])


class Reading:
    """One input on its way to a level. The editor also takes it half way, problems and all."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.report = Report()
        self.header = Header(self.report)
        self.first_body_line = 0
        self.sheet = Sheet(text.FORM, [])

    @property
    def legend(self) -> Legend:
        legend: Legend = self.header.values.get("legend", {})
        return {**movingai.LEGEND, **legend} if self.sheet.form == movingai.FORM else legend

    def from_bytes(self, data: bytes) -> "Reading":
        data = stamp_on(data) or data
        if is_binary(data):
            from mazegame.formats.image import read_image  # Pillow is slow to import.

            self.header.override(self.options)
            self.sheet = read_image(data, self.options.get("pixels", False), self.report)
        else:
            lines = read_lines(data, self.report)
            self.first_body_line = split_header(lines, self.header, self.report)
            self.header.override(self.options)
            self.sheet = self._read_text(body_of(lines, self.first_body_line, self.report))
        return self

    def symbols(self) -> Symbols:
        rows, cols = squared(self.sheet, self.report)
        base = {} if self.sheet.form == movingai.FORM else USUAL
        return Symbols("".join(rows), cols, self.legend, base)

    def level(self) -> Level:
        symbols, locate = self.symbols(), self.sheet.locate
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

    def _read_text(self, body: Body) -> Sheet:
        legend, report = self.legend, self.report
        if movingai.is_map(body.lines):
            return movingai.read_map(body, report)
        if _LIST.match(body.lines[0]) and body.lines[0].lstrip()[0] not in legend:
            from mazegame.formats.lists import read_list  # Its patterns are slow to compile.

            return read_list(body, report)
        if posts.is_drawing(body.lines, legend):
            return posts.read_drawing(body, report)
        if separator := table.separator_of(body.lines, legend):
            return table.read_table(body, separator, report)
        return text.read_grid(body, legend, report)
