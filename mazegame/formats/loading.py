"""Reading a maze of any form: a level file is parsed, and anything else is imported."""

from typing import Unpack

from mazegame.core.level import Level
from mazegame.core.text import counted, harmless, shortened
from mazegame.formats.importers import import_maze
from mazegame.formats.levelfile.assembly import assemble
from mazegame.formats.levelfile.code import stamp_on
from mazegame.formats.levelfile.grid import TEXT_GRID, Tiles
from mazegame.formats.levelfile.header import (
    Header,
    Options,
    is_comment,
    is_remark,
    sets_a_known_key,
)
from mazegame.formats.levelfile.parser import read_header, read_tiles
from mazegame.formats.problems import Report
from mazegame.formats.source import Source, is_binary, read_bytes, refuse_other_forms
from mazegame.formats.wrapping import read_lines, unwrapped, without_fence


def load(source: Source, **options: Unpack[Options]) -> Level:
    """Read a level from a path or an open file. Raises `LevelError`, with every problem."""
    return read(source, **options).level()


def read(source: Source, **options: Unpack[Options]) -> "Reading":
    """For callers that want more than the level: see `Reading`. Raises `LevelError`."""
    return Reading(options).from_bytes(read_bytes(source))


def parse(data: bytes, **options: Unpack[Options]) -> Level:
    return Reading(options).from_bytes(data).level()


class Reading:
    """One input on its way to a level. The editor also takes it half way, problems and all."""

    tiles: Tiles

    def __init__(self, options: Options) -> None:
        self.report = Report()
        self.header = Header(self.report, options)

    def from_bytes(self, data: bytes) -> "Reading":
        data = stamp_on(data) or data
        refuse_other_forms(data, self.report)
        self.tiles = import_maze(data, self.header) if is_binary(data) else self._from_text(data)
        return self

    def _from_text(self, data: bytes) -> Tiles:
        file, outside = unwrapped(read_lines(data, self.report))
        body = without_fence(read_header(file, self.header))
        if not body.lines:
            self.report.fail_empty()
        for number, line in outside:
            if sets_a_known_key(line) and not is_remark(line):
                self.header.refuse_below(number)
        tiles = read_tiles(body, self.header)
        if not (tiles and tiles.has_marks):
            tiles = import_maze(tiles or body, self.header)
        tiles.grid = tiles.grid._replace(around=sorted([*outside, *tiles.grid.around]))
        return tiles

    def level(self) -> Level:
        """Call it once. Raises `LevelError`."""
        return assemble(self.tiles, self.header)

    def read_as(self, level: Level | None = None) -> str | None:
        """One line on how the file was read, or None if nothing was assumed or passed over."""
        grid = self.tiles.grid
        notes = [*self._passed_over(), *grid.notes]
        if grid.form == TEXT_GRID and not notes:
            return None
        parts = [f"{grid.form}, {counted(len(grid.rows), 'row')} of {self.tiles.cols:,}", *notes]
        if level:
            ends, kind = (level.exits, "exit") if level.exits else (level.doors, "door")
            others = f" and {len(ends) - 1:,} more" if len(ends) > 1 else ""
            parts.append("start {},{}, {} {},{}{}".format(*level.start, kind, *ends[0], others))
        return harmless("; ".join(parts))

    def _passed_over(self) -> list[str]:
        around, first = self.tiles.grid.around, self.tiles.grid.first_line
        if len(around) < 2:
            return [f"passed over line {n} ({shortened(line.strip(), 24)!r})" for n, line in around]
        sides = [n for n, _ in around if n < first], [n for n, _ in around if n > first]
        spans = ("-".join(map(str, sorted({side[0], side[-1]}))) for side in sides if side)
        return [f"passed over lines {' and '.join(spans)}"]

    @property
    def comments(self) -> list[str]:
        """The file's `//` lines."""
        return [line.strip() for line in self.report.lines if is_comment(line)]
