"""`mazegame convert`."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from mazegame.cli.booklet import booklet
from mazegame.cli.options import level_options
from mazegame.cli.output import fail, read_or_fail, warnings_shown, working, write_or_fail
from mazegame.core.level import Level
from mazegame.core.text import harmless
from mazegame.export.files import FORMS, encoded, form_of
from mazegame.gameplay.chapters import maze_files
from mazegame.rules.request import with_origin


@click.command()
@click.argument("file")
@click.option("-o", "--output", metavar="OUT", help="Write a .maze, .png, .svg or .pdf file.")
@click.option(
    "--to",
    "form",
    type=click.Choice([*FORMS, "code"], case_sensitive=False),
    help="[default: by the name of OUT, or maze]",
)
@click.option("--solution", is_flag=True, help="Show the best route; in a booklet, add the keys.")
@level_options
def convert(file: str, output: str | None, form: str | None, solution: bool, **rest: Any) -> None:
    """Make a .maze file, a picture, a page or a code; of a folder, a PDF booklet."""
    path = None if output is None or output == "-" else Path(output)
    try:
        form = form or (form_of(path) if path else "maze")
    except ValueError as error:
        raise click.UsageError(f"{harmless(error)}.") from None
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

    if not is_folder:
        data = _converted(file, form, solution, rest)
    elif form != "pdf":
        raise click.UsageError(f"The folder {harmless(file)} makes a booklet: give -o NAME.pdf.")
    elif not inputs:
        fail(f"{file} has no *.maze files.")
    else:
        levels = {name: _read(name, rest)[0] for name in inputs}
        data = booklet(levels, Path(file).resolve().name, solution=solution)
    if path:
        write_or_fail(path, data)
    else:
        click.echo(data, nl=False)


def _read(file: str, options: dict[str, Any]) -> tuple[Level, list[str]]:
    """The level and its comments."""
    level, reading = read_or_fail(file, **options)
    comments = reading.comments
    return with_origin(level, comments), comments


def _converted(file: str, form: str, solution: bool, options: dict[str, Any]) -> bytes:
    level, comments = _read(file, options)
    try:
        with warnings_shown(), working("Converting"):
            return encoded(level, form, solution=solution, comments=comments)
    except ValueError as error:
        fail(f"Cannot convert: {error}.")


def _is_input(path: Path, file: str) -> bool:
    """Under any name: through a link, or redirected to standard input."""
    try:
        source = os.fstat(sys.stdin.fileno()) if file == "-" else Path(file).stat()
        return os.path.samestat(source, path.stat())
    except (OSError, ValueError):
        return False
