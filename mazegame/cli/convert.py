"""The `mazegame convert` command."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from mazegame.cli.options import (
    PATH,
    SOLUTION,
    flag,
    level_options,
    one_of,
    output_path,
)
from mazegame.cli.output import exporting, fail, is_folder, read_or_fail, write_or_fail
from mazegame.core.level import Level
from mazegame.core.text import sanitize
from mazegame.export.files import FORMS, encoded, form_of
from mazegame.formats.loading import load
from mazegame.formats.problems import LevelError
from mazegame.gameplay.chapters import maze_files
from mazegame.rules.request import origin_of, with_origin


@click.command()
@click.argument("file", type=PATH)
@output_path(help="The .maze, .png, .svg or .pdf file to write.")
@click.option(
    "--to",
    "form",
    type=one_of([*FORMS, "code"]),
    help="The format to write.  [default: OUT's extension, or maze]",
)
@SOLUTION
@flag("--force", help="Overwrite a .maze file that holds a different maze.")
@level_options
def convert(
    file: str, output: str | None, form: str | None, solution: bool, force: bool, **options: Any
) -> None:
    """Turn a maze into a picture, a PDF, a level file, or a code to paste into a chat.

    If FILE is a folder, its *.maze files become one PDF booklet, in the order of their names.
    """
    path = None if output is None or output == "-" else Path(output)
    try:
        form = form or (form_of(path) if path else "maze")
    except ValueError as error:
        raise click.UsageError(f"{sanitize(error)}.") from None
    if solution and form == "code":
        raise click.UsageError("--solution does not go with --to code.")
    if not path and form in ("png", "pdf") and sys.stdout.isatty():
        raise click.UsageError(f"A terminal cannot show a .{form} file. Give -o NAME.{form}.")
    is_booklet = is_folder(file)
    inputs = list(map(str, maze_files(Path(file)))) if is_booklet else [file]
    if path and any(_is_input(path, name) for name in inputs):
        fail(f"{path} is the input, which is never overwritten. Give -o another name.")
    if path and is_folder(str(path)):
        fail(f"{path} is a folder. Give -o the name of a file.")

    if is_booklet and form != "pdf":
        raise click.UsageError("A folder can only become a PDF booklet: give -o NAME.pdf.")
    if not inputs:
        fail(f"{file} has no *.maze files.")

    levels = {name: _read(name, options) for name in inputs}
    level, comments = levels[inputs[0]]
    if path and not force and (form == "maze" or path.suffix.lower() == ".maze"):
        # A picture or a PDF written over a .maze file would lose the level, even the same one.
        _refuse_to_replace(path, unless_it_holds=level if form in ("maze", "code") else None)
    try:
        with exporting("Converting"):
            if is_booklet:
                data = _booklet(Path(file), levels, solution)
            else:
                data = encoded(level, form, solution=solution, comments=comments)
    except ValueError as error:
        fail(f"Cannot convert {error}." if is_booklet else f"Cannot convert the maze: {error}.")
    if path:
        write_or_fail(path, data)
    else:
        click.echo(data, nl=False)


def _read(file: str, options: dict[str, Any]) -> tuple[Level, list[str]]:
    """Return the level in a file, and the file's comments."""
    level, reading = read_or_fail(file, **options)
    return with_origin(level, reading.comments), reading.comments


def _booklet(folder: Path, levels: dict[str, tuple[Level, list[str]]], solution: bool) -> bytes:
    from mazegame.export.paper import Sheet, booklet  # Slow to import, so it is done late.

    sheets = []
    for name, (level, comments) in levels.items():
        origins = Path(name).relative_to(folder).as_posix(), origin_of(level, comments)
        sheets.append(Sheet(level, ", from ".join(filter(None, origins))))
    return booklet(sheets, folder.resolve().name, solution=solution)


def _refuse_to_replace(path: Path, unless_it_holds: Level | None) -> None:
    """Exit with an error if the file exists and holds anything but the given level's tiles."""
    if not (os.path.isfile(path) and path.stat().st_size):  # noqa: PTH113 (never raises)
        return
    try:
        is_same = unless_it_holds and load(path).rows() == unless_it_holds.rows()
    except LevelError:  # A file that is not a valid level may be someone's unfinished draft.
        is_same = False
    if not is_same:
        fail(f"{path} holds a different maze. Give -o another name, or --force to replace it.")


def _is_input(path: Path, file: str) -> bool:
    """Return whether `path` is the input file, even through a link or as standard input."""
    try:
        source = os.fstat(sys.stdin.fileno()) if file == "-" else Path(file).stat()
        return os.path.samestat(source, path.stat())
    except (OSError, ValueError):
        return False
