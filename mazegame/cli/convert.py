"""The `mazegame convert` command."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from mazegame.cli.options import PATH, level_options
from mazegame.cli.output import fail, read_or_fail, warnings_shown, working, write_or_fail
from mazegame.core.level import Level
from mazegame.core.text import sanitize
from mazegame.export.files import FORMS, encoded, form_of
from mazegame.formats.loading import load
from mazegame.formats.problems import LevelError
from mazegame.gameplay.chapters import maze_files
from mazegame.rules.request import origin_of, with_origin


@click.command()
@click.argument("file", type=PATH)
@click.option("-o", "--output", type=PATH, metavar="OUT", help="A .maze, .png, .svg or .pdf file.")
@click.option(
    "--to",
    "form",
    type=click.Choice([*FORMS, "code"], case_sensitive=False),
    help="What to make.  [default: what OUT ends in, or maze]",
)
@click.option("--solution", is_flag=True, help="Show the best route, or add answer keys.")
@click.option("--force", is_flag=True, help="Replace a .maze file that holds a different maze.")
@level_options
def convert(
    file: str, output: str | None, form: str | None, solution: bool, force: bool, **options: Any
) -> None:
    """Turn a maze into a picture, a PDF, a code or a file.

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
        raise click.UsageError(f"A terminal cannot show that. Give -o NAME.{form}.")
    is_folder = file != "-" and os.path.isdir(file)  # noqa: PTH112 (never raises)
    inputs = list(map(str, maze_files(Path(file)))) if is_folder else [file]
    if path and any(_is_input(path, name) for name in inputs):
        fail(f"{path} is the input, which is never overwritten. Give -o another name.")
    if path and os.path.isdir(path):  # noqa: PTH112 (pathlib raises on a name as long as a code)
        fail(f"{path} is a folder. Give -o the name of a file.")

    if is_folder and form != "pdf":
        raise click.UsageError(f"The folder {sanitize(file)} makes a booklet: give -o NAME.pdf.")
    if not inputs:
        fail(f"{file} has no *.maze files.")

    levels = {name: _read(name, options) for name in inputs}
    level, comments = levels[inputs[0]]
    if path and not force and (form == "maze" or path.suffix.lower() == ".maze"):
        # A picture or a booklet under such a name would be no level file at all.
        _refuse_to_replace(path, unless_it_holds=level if form in ("maze", "code") else None)
    try:
        with warnings_shown(), working("Converting"):
            if is_folder:
                data = _booklet(Path(file), levels, solution)
            else:
                data = encoded(level, form, solution=solution, comments=comments)
    except ValueError as error:
        fail(f"Cannot convert{' ' if is_folder else ': '}{error}.")
    if path:
        write_or_fail(path, data)
    else:
        click.echo(data, nl=False)


def _read(file: str, options: dict[str, Any]) -> tuple[Level, list[str]]:
    """Return the level in a file, and the file's comments."""
    level, reading = read_or_fail(file, **options)
    return with_origin(level, reading.comments), reading.comments


def _booklet(folder: Path, levels: dict[str, tuple[Level, list[str]]], solution: bool) -> bytes:
    from mazegame.export.paper import Sheet, booklet  # It is slow to import.

    sheets = []
    for name, (level, comments) in levels.items():
        origins = Path(name).relative_to(folder).as_posix(), origin_of(level, comments)
        sheets.append(Sheet(level, ", from ".join(filter(None, origins))))
    return booklet(sheets, folder.resolve().name, solution=solution)


def _refuse_to_replace(path: Path, unless_it_holds: Level | None) -> None:
    """Fail if the file holds anything but this maze. Its title and budget may differ."""
    if not (os.path.isfile(path) and path.stat().st_size):  # noqa: PTH113 (never raises)
        return
    try:
        is_same = unless_it_holds and load(path).rows() == unless_it_holds.rows()
    except LevelError:  # It may be someone's unfinished draft.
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
