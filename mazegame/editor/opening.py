"""Reads a maze in any format into the editor, even if the maze has errors."""

import re
from contextlib import suppress

import webencodings

from mazegame.editor.draft import Draft
from mazegame.formats.levelfile.grid import TEXT_GRID
from mazegame.formats.levelfile.header import Options, is_comment, key_of, sets_a_known_key
from mazegame.formats.levelfile.symbols import symbols_in
from mazegame.formats.loading import MazeFile, parse_maze
from mazegame.formats.problems import LevelError, Problem

_NOT_A_TILE = "!"
"""The editor shows this in place of a table's cell that held several characters, or none."""
_WORD = re.compile(r"^\s*+[^\W\d_]*[ac-df-np-rt-v]")
"""Matches a line that begins with a word, but not a maze row drawn in letters such as x or o."""
_MOST_SET_ASIDE = 200
"""The editor comments out at most this many labels or extra mazes, as each takes a new parse."""


def read_leniently(data: bytes, name: str, options: Options) -> tuple[MazeFile, list[Problem]]:
    """Read a maze, first turning any labels beside its rows and any later mazes into comments.

    Returns what was read, and the problems that were mended in this way. Raises `LevelError`.
    """
    mended: list[Problem] = []
    while True:
        try:
            return parse_maze(data, name, **options), mended
        except LevelError as error:
            found = [it for it in error.problems if it.code in _SETTERS_ASIDE and it.line]
            if not found or len(mended) == _MOST_SET_ASIDE:
                raise
        lines = re.split(r"\r\n?|\n", webencodings.decode(data, "utf-8")[0].rstrip())
        data = _joined(_SETTERS_ASIDE[found[0].code](lines, found[0], options))
        mended.append(found[0])


def _without_label(lines: list[str], problem: Problem, _options: Options) -> list[str]:
    """Remove the text beside a row of the maze, and keep the original line as a final comment."""
    index, column, line = (problem.line or 1) - 1, (problem.column or 1) - 1, problem.excerpt
    bare = line[:column]
    if _WORD.search(bare):  # The line is a sentence, and holds no row of the maze.
        return [*lines[:index], f"// {line}", *lines[index + 1 :]]
    if not bare.strip():  # Blank out a label on the left, so that the maze row stays aligned.
        bare += re.sub(r"^(?:[\w<>←→=: -]++|.)", lambda it: " " * len(it[0]), line[column:])
    return [*lines[:index], bare.rstrip(), *lines[index + 1 :], f"// {line}"]


def _without_second_maze(lines: list[str], problem: Problem, options: Options) -> list[str]:
    """Comment out the second of two mazes in a file.

    If the two join into one valid level, they were really one maze with some text among its rows.
    Then only that text is commented out.
    """
    second = (problem.line or 1) - 1
    first_only = [*lines[:second], *(_commented(line) for line in lines[second:])]
    with suppress(LevelError):
        grid = parse_maze(_joined(first_only), **options).symbols
        between = {number for number, _ in grid.around if number > grid.first_line}
        as_one = [_commented(line) if n in between else line for n, line in enumerate(lines, 1)]
        as_one = [line for n, line in enumerate(as_one, 1) if line or n < grid.first_line]
        parse_maze(_joined(as_one), **options).valid_level()
        return as_one
    return first_only


_SETTERS_ASIDE = {"text-beside": _without_label, "two-mazes": _without_second_maze}


def _commented(line: str) -> str:
    return line if is_comment(line) or not line.strip() else f"// {line}"


def _joined(lines: list[str]) -> bytes:
    return "\n".join(lines).encode()


def draft_from_text(text: str) -> Draft:
    return draft_from_reading(parse_maze(text.encode()))


def draft_from_reading(file: MazeFile) -> Draft:
    """Return a maze that was read from a file as an editable draft, in the game's own symbols.

    Symbols of unknown meaning stay as they are, for the author to mend. Any line that is neither
    a setting nor a row becomes a comment. So does a `legend` line, as its symbols are replaced.
    A setting below the grid moves up into the header.
    """
    lines, grid = list(file.lines), file.symbols
    first = max(grid.first_line - 1, 0)
    misplaced = {problem.line for problem in file.problems if problem.code == "misplaced-key"}
    for number, line in grid.around:
        if number not in misplaced:
            lines[number - 1] = f"// {line}"
    rows = _rows(file)
    head = [_commented(it) if key_of(it) in (None, "legend") else it for it in lines[:first]]
    comments, rows_above = [], 0
    for number, line in enumerate(lines[first:], first + 1):
        if is_comment(line):
            comments.append((rows_above if grid.form == TEXT_GRID else len(rows), line))
        elif number in misplaced or sets_a_known_key(line):
            head.append(line)
        elif line.strip():
            rows_above += 1
    return Draft(tuple(head), tuple(rows), tuple(comments))


def _rows(file: MazeFile) -> list[str]:
    if file.level:
        return file.level.rows()
    if "legend" in file.header.places and "legend" not in file.header.values:
        raise LevelError(file.problems)  # A faulty `legend` line leaves the walls unknown.
    grid = file.symbols
    own = {ord(s): _NOT_A_TILE for s in symbols_in("".join(grid.rows)) if not s.isprintable()}
    own |= {ord(symbol): role.symbol for symbol, role in file.roles.items()}
    width = max(map(len, grid.rows)) if grid.blank_floor else 1
    return [row.ljust(width).translate(own) for row in grid.rows]
