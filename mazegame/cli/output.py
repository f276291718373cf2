"""What the commands share: reading and writing files, and showing problems and progress."""

import os
import sys
import threading
import time
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from typing import NoReturn, Unpack

import click

from mazegame.core.level import Level
from mazegame.core.text import sanitize, shortened
from mazegame.formats.levelfile.header import Options
from mazegame.formats.loading import MazeFile, read_maze
from mazegame.formats.problems import LevelError, Problem, columns_of
from mazegame.formats.source import Source

_EXCERPT = 72
"""An error message quotes at most this many characters of the faulty line."""


def source_of(argument: str) -> Source:
    """Return what to read for a FILE argument. Raises `LevelError`.

    A file that exists always comes first. `-` gives standard input, and a name such as
    doors-normal-48213 or daily-beacon gives the text of that level. Any other argument is returned
    as it is, to be read as a path or as a pasted level code.
    """
    if argument == "-" and sys.stdin:
        return sys.stdin.buffer
    if os.path.lexists(argument):
        return argument
    from mazegame.cli.names import level_file_for  # Slow to import, and a file does not need it.

    return level_file_for(argument) or argument


def is_folder(argument: str) -> bool:
    # Path.is_dir would raise an error on a name as long as a level code.
    return argument != "-" and os.path.isdir(argument)  # noqa: PTH112


def terminal_is_dumb() -> bool:
    return os.environ.get("TERM") == "dumb"


def styled(text: str, colour: str) -> str:
    plain = os.environ.get("NO_COLOR") or terminal_is_dumb()
    return text if plain else click.style(text, fg=colour, bold=True)


def fail(message: str) -> NoReturn:
    click.echo(f"{styled('error', 'red')}: {sanitize(message)}", err=True)
    sys.exit(1)


def describe(path: object, problems: Iterable[Problem]) -> Iterator[str]:
    """Yield the lines that report each problem: what and where it is, and how to fix it."""
    for problem in problems:
        place = f":{problem.line}:{problem.column}" if problem.line else ""
        colour = "red" if problem.severity == "error" else "yellow"
        label = styled(f"{problem.severity}[{problem.code}]", colour)
        where = " (row {}, col {})".format(*problem.position) if problem.position else ""
        message = sanitize(problem.message) + ("" if problem.line else where)
        yield f"{sanitize(path)}{place}: {label}: {message}"
        if problem.column and problem.excerpt:
            yield from _excerpt(problem.excerpt, problem.line or 0, problem.column - 1, colour)
        yield from (f"  {line}" for line in problem.sketch)
        if problem.cure:
            yield f"  cure: {sanitize(problem.cure)}"


def _excerpt(line: str, number: int, offset: int, colour: str) -> Iterator[str]:
    """Yield the part of a line around `offset`, and then a line with a caret under that place."""
    first = max(min(offset - _EXCERPT // 2, len(line) - _EXCERPT), 0)
    lead = "..." if first > 0 else ""
    tail = "..." if first + _EXCERPT < len(line) else ""
    shown = sanitize(line[first : first + _EXCERPT])
    indent = " " * columns_of(lead + shown[: offset - first].ljust(offset - first))
    yield f"  {number} | {lead}{shown}{tail}"
    yield f"  {' ' * len(str(number))} | {indent}{styled('^', colour)}"


@contextmanager
def problems_are_fatal(path: object) -> Iterator[None]:
    """If the block raises `LevelError`, print its problems and exit with status 1."""
    try:
        yield
    except LevelError as error:
        click.echo("\n".join(describe(path, error.problems)), err=True)
        sys.exit(1)


def read_or_fail(path: str, **options: Unpack[Options]) -> tuple[Level, MazeFile]:
    with problems_are_fatal(path), working(f"Reading {path}"):
        file = read_maze(source_of(path), **options)
        return file.valid_level(), file


def write_or_fail(path: Path, data: bytes, *, make_folder: bool = False) -> None:
    from mazegame.formats.atomic_write import write_atomically  # Most commands write nothing.

    try:
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, data)
    except OSError as error:
        fail(f"Cannot write {path}: {error.strerror}.")


@contextmanager
def exporting(task: str) -> Iterator[None]:
    """Show a spinner while the block runs, then print its Python warnings as plain lines."""
    with warnings.catch_warnings(record=True) as cautions, working(task):
        yield
    for caution in cautions:
        click.echo(f"{styled('warning', 'yellow')}: {sanitize(caution.message)}", err=True)


@contextmanager
def working(task: str) -> Iterator[None]:
    """Show a spinner and the elapsed time while the block runs, if it takes more than a moment."""
    if terminal_is_dumb() or not (sys.stderr and sys.stderr.isatty()):
        yield
        return
    done, began = threading.Event(), time.monotonic()

    def spin() -> None:
        if done.wait(0.4):
            return
        for frame in cycle("|/-\\"):
            status = f"{frame} {shortened(task)}, {time.monotonic() - began:.0f} s (Ctrl+C stops)"
            click.echo(f"\r{status}", err=True, nl=False)
            if done.wait(0.1):
                click.echo("\r\x1b[K", err=True, nl=False)
                return

    spinner = threading.Thread(target=spin, daemon=True)
    spinner.start()
    try:
        yield
    finally:
        done.set()
        spinner.join()
