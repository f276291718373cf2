"""Read a maze in any form. A level file is parsed strictly, and anything else is imported."""

import os
from typing import NamedTuple, Unpack

from mazegame.core.level import Level
from mazegame.core.text import counted, sanitize, shortened
from mazegame.formats.levelfile.assembly import assemble
from mazegame.formats.levelfile.code import code_in_png
from mazegame.formats.levelfile.grid import TEXT_GRID, Block, SymbolGrid, Tiles
from mazegame.formats.levelfile.header import Header, Options, ignored_codes, is_comment
from mazegame.formats.levelfile.parser import check_blank_margins, read_level_text, read_tiles
from mazegame.formats.levelfile.symbols import Legend
from mazegame.formats.problems import LevelError, Problem, Report
from mazegame.formats.source import Source, is_binary, read_bytes, read_lines, refuse_other_forms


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
    """The grid as the file has it, before its symbols were given a meaning."""
    roles: Legend
    """The kind of tile that each symbol stands for. Symbols in doubt are left out."""
    advice: dict[str, str]
    """Extra advice from an importer, to show if a problem is found later, by the problem's code."""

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
        """The warning codes that the file names in its `// ignore:` comments."""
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
    """Return all that a file holds, as `read_maze` does, given the file's contents and name."""
    report = Report()
    header = Header(report, options, name)
    data = code_in_png(data) or data
    refuse_other_forms(data, report)
    tiles = _imported(data, header) if is_binary(data) else _tiles_in_text(data, header)
    try:
        level, problems = assemble(tiles, header), []
    except LevelError as error:
        level, problems = None, error.problems
    found = report.lines, header, tiles.symbols, tiles.roles, tiles.advice
    return MazeFile(level, problems, _describe_reading(tiles, level, problems), *found)


def _tiles_in_text(data: bytes, header: Header) -> Tiles:
    """Read a text as a level file if it is one, and else hand it to the importers."""
    body, outside = read_level_text(read_lines(data, header.report), header)
    tiles = read_tiles(body, header)
    if not (tiles and tiles.has_endpoints):
        tiles = _imported(tiles or body, header)
    check_blank_margins(tiles, header.report)
    tiles.symbols = tiles.symbols._replace(around=sorted([*outside, *tiles.symbols.around]))
    return tiles


def _imported(maze: bytes | Block | Tiles, header: Header) -> Tiles:
    from mazegame.formats.importers import import_maze  # A level file starts faster without it.

    return import_maze(maze, header)


def _describe_reading(tiles: Tiles, level: Level | None, problems: list[Problem]) -> str | None:
    """Return one line with the maze's form and size, and all that was assumed or passed over.

    Return None for a plain text grid that was read just as it is written.
    """
    grid, reported = tiles.symbols, {problem.line for problem in problems}
    around = [(number, line) for number, line in grid.around if number not in reported]
    notes = [*_describe_passed_over(around, grid.first_line), *grid.notes]
    if grid.form == TEXT_GRID and not notes:
        return None
    parts = [f"{grid.form}, {counted(len(grid.rows), 'row')} of {tiles.cols:,}", *notes]
    if level:
        ends, kind = (level.exits, "exit") if level.exits else (level.doors, "door")
        others = f" and {len(ends) - 1:,} more" if len(ends) > 1 else ""
        parts.append("start {},{}, {} {},{}{}".format(*level.start, kind, *ends[0], others))
    return sanitize("; ".join(parts))


def _describe_passed_over(around: list[tuple[int, str]], top: int) -> list[str]:
    """Return a note that quotes the one skipped line, or gives the line numbers of several.

    `top` is the number of the line where the maze begins.
    """
    if len(around) < 2:
        return [f"passed over line {n} ({shortened(line.strip(), 24)!r})" for n, line in around]
    sides = [n for n, _ in around if n < top], [n for n, _ in around if n >= top]
    spans = ("-".join(map(str, sorted({side[0], side[-1]}))) for side in sides if side)
    return [f"passed over lines {' and '.join(spans)}"]
