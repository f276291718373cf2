"""Read a maze in any form. A level file is parsed strictly, and anything else is imported."""

import os
from typing import NamedTuple, Unpack

from mazegame.core.level import Level
from mazegame.core.text import counted, harmless, shortened
from mazegame.formats.importers import import_maze
from mazegame.formats.levelfile.assembly import assemble
from mazegame.formats.levelfile.code import stamp_on
from mazegame.formats.levelfile.grid import TEXT_GRID, SymbolGrid, Tiles
from mazegame.formats.levelfile.header import (
    Header,
    Options,
    ignored_codes,
    is_comment,
    sets_a_key_among_text,
)
from mazegame.formats.levelfile.parser import check_blank_margins, read_header, read_tiles
from mazegame.formats.levelfile.symbols import Legend
from mazegame.formats.problems import LevelError, Problem, Report
from mazegame.formats.source import Source, is_binary, read_bytes, refuse_other_forms
from mazegame.formats.wrapping import read_lines, unwrapped, without_fence


class MazeFile(NamedTuple):
    """All that was found in a file that holds a grid, whether or not it is a valid level."""

    level: Level | None
    """The level, or None if there are problems."""
    problems: list[Problem]
    read_as: str | None
    """One line that says what was assumed or passed over, or None if nothing was."""
    lines: list[str]
    """The lines of the file. A picture has none."""
    header: Header
    symbols: SymbolGrid
    roles: Legend
    """The kind of tile that each symbol stands for. Symbols in doubt are left out."""
    advice: dict[str, str]
    """What an importer adds to the cure of a problem that may yet be found, by its code."""

    def valid_level(self) -> Level:
        """Return the level, or raise `LevelError` with the problems."""
        if self.level is None:
            raise LevelError(self.problems)
        return self.level

    @property
    def comments(self) -> list[str]:
        """The file's `//` lines."""
        return [line.strip() for line in self.lines if is_comment(line)]

    @property
    def ignored(self) -> set[str]:
        """The codes of the warnings that the file turns off with `// ignore:` comments."""
        return {code for code, _ in ignored_codes(self.lines)}


def load(source: Source, **options: Unpack[Options]) -> Level:
    """Return the level in a file, given by its path or open. Raises `LevelError`."""
    return read_maze(source, **options).valid_level()


def parse(data: bytes, **options: Unpack[Options]) -> Level:
    """Return the level in the contents of a file. Raises `LevelError`."""
    return parse_maze(data, **options).valid_level()


def read_maze(source: Source, **options: Unpack[Options]) -> MazeFile:
    """Return all that a file holds. Raises `LevelError` only if no grid can be made out in it."""
    name = os.fsdecode(source) if isinstance(source, str | os.PathLike) else ""
    return parse_maze(read_bytes(source), name, **options)


def parse_maze(data: bytes, name: str = "", **options: Unpack[Options]) -> MazeFile:
    """Do as `read_maze` does, given the contents of the file and its name."""
    report = Report()
    header = Header(report, options, name)
    data = stamp_on(data) or data
    refuse_other_forms(data, report)
    tiles = import_maze(data, header) if is_binary(data) else _tiles_in_text(data, header)
    try:
        level, problems = assemble(tiles, header), []
    except LevelError as error:
        level, problems = None, error.problems
    read_as = _describe_reading(tiles, level, problems)
    return MazeFile(
        level, problems, read_as, [*report.lines], header, tiles.grid, tiles.roles, tiles.advice
    )


def _tiles_in_text(data: bytes, header: Header) -> Tiles:
    file, outside = unwrapped(read_lines(data, header.report))
    body = without_fence(read_header(file, header))
    if not body.lines:
        header.report.fail_empty()
    for number, line in outside:
        if sets_a_key_among_text(line):
            where = "below the maze" if number > body.numbers[0] else "outside the level"
            header.report_misplaced(line, number, where)
    tiles = read_tiles(body, header)
    if not (tiles and tiles.has_marks):
        tiles = import_maze(tiles or body, header)
    check_blank_margins(tiles, header.report)
    tiles.grid = tiles.grid._replace(around=sorted([*outside, *tiles.grid.around]))
    return tiles


def _describe_reading(tiles: Tiles, level: Level | None, problems: list[Problem]) -> str | None:
    grid = tiles.grid
    notes = [*_describe_passed_over(grid, {problem.line for problem in problems}), *grid.notes]
    if grid.form == TEXT_GRID and not notes:
        return None
    parts = [f"{grid.form}, {counted(len(grid.rows), 'row')} of {tiles.cols:,}", *notes]
    if level:
        ends, kind = (level.exits, "exit") if level.exits else (level.doors, "door")
        others = f" and {len(ends) - 1:,} more" if len(ends) > 1 else ""
        parts.append("start {},{}, {} {},{}{}".format(*level.start, kind, *ends[0], others))
    return harmless("; ".join(parts))


def _describe_passed_over(grid: SymbolGrid, reported: set[int | None]) -> list[str]:
    around, first = [(n, line) for n, line in grid.around if n not in reported], grid.first_line
    if len(around) < 2:
        return [f"passed over line {n} ({shortened(line.strip(), 24)!r})" for n, line in around]
    sides = [n for n, _ in around if n < first], [n for n, _ in around if n > first]
    spans = ("-".join(map(str, sorted({side[0], side[-1]}))) for side in sides if side)
    return [f"passed over lines {' and '.join(spans)}"]


# The old interface, until its callers have moved to the functions above.


def read(source: Source, **options: Unpack[Options]) -> "Reading":
    return Reading(options).from_bytes(read_bytes(source))


class _OldTiles(NamedTuple):
    grid: SymbolGrid
    roles: Legend


class Reading:
    def __init__(self, options: Options) -> None:
        self.options = options

    def from_bytes(self, data: bytes) -> "Reading":
        self.file = file = parse_maze(data, **self.options)
        self.report, self.header, self.comments = file.header.report, file.header, file.comments
        self.tiles = _OldTiles(file.symbols, file.roles)
        return self

    def level(self) -> Level:
        return self.file.valid_level()

    def read_as(self, level: Level | None = None) -> str | None:
        return self.file.read_as
