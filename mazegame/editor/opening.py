"""Turns a maze of any form into a draft, even if it has problems."""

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
"""Stands in the draft for a table cell that held more than one character, or none."""
_WORD = re.compile(r"^\s*+[^\W\d_]*[ac-df-np-rt-v]")
"""Matches a line that begins with a word. A row may begin with letters too, such as x or o."""
_MOST_SET_ASIDE = 200
"""Opening gives up after this many labels or extra mazes, since each means reading again."""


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
    """Take a label off its row, and keep the whole line as a comment at the end of the file."""
    index, column, line = (problem.line or 1) - 1, (problem.column or 1) - 1, problem.excerpt
    bare = line[:column]
    if _WORD.search(bare):  # The whole line is text.
        return [*lines[:index], f"// {line}", *lines[index + 1 :]]
    if not bare.strip():  # The label is left of the row, which has to stay in its columns.
        bare += re.sub(r"^(?:[\w<>←→=: -]++|.)", lambda it: " " * len(it[0]), line[column:])
    return [*lines[:index], bare.rstrip(), *lines[index + 1 :], f"// {line}"]


def _without_second_maze(lines: list[str], problem: Problem, options: Options) -> list[str]:
    """Turn the second maze into comments.

    If the two parts make one valid level, they were a single maze with some text among its rows.
    Then only that text becomes a comment.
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
    """Return the maze as a draft, in the game's own symbols.

    Symbols of unknown meaning stay as they are, for the author to mend. Any line that is neither
    a setting nor a row becomes a comment. So does the legend, which would misread the new symbols.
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
        raise LevelError(file.problems)  # With a broken legend, nobody can say what the grid means.
    grid = file.symbols
    own = {ord(s): _NOT_A_TILE for s in symbols_in("".join(grid.rows)) if not s.isprintable()}
    own |= {ord(symbol): role.symbol for symbol, role in file.roles.items()}
    width = max(map(len, grid.rows)) if grid.blank_floor else 1
    return [row.ljust(width).translate(own) for row in grid.rows]
