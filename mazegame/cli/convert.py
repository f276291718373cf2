"""`mazegame convert`."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from mazegame.cli.options import level_options
from mazegame.cli.output import (
    fail,
    problems_are_fatal,
    source_of,
    warnings_shown,
    working,
    write_or_fail,
)
from mazegame.core.text import harmless
from mazegame.export.files import FORMS, encoded, form_of
from mazegame.loading import read


@click.command()
@click.argument("file")
@click.option("-o", "--output", metavar="OUT", help="Write a .maze, .png, .svg or .pdf file.")
@click.option(
    "--to",
    "form",
    type=click.Choice([*FORMS, "code"], case_sensitive=False),
    help="[default: by the name of OUT, or maze]",
)
@click.option("--solution", is_flag=True, help="Show the best route and its presses.")
@level_options
def convert(file: str, output: str | None, form: str | None, solution: bool, **rest: Any) -> None:
    """Make a .maze file, a picture, a page or a code."""
    path = None if output in (None, "-") else Path(output or "")
    try:
        form = form or (form_of(path) if path else "maze")
    except ValueError as error:
        raise click.UsageError(f"{harmless(error)}.") from None
    if solution and form == "code":
        raise click.UsageError("--solution does not go with --to code.")
    if not path and form in ("png", "pdf") and sys.stdout.isatty():
        raise click.UsageError(f"A terminal cannot show that. Give -o NAME.{form}.")
    if path and _is_input(path, file):
        fail(f"{path} is the input, which is never overwritten. Give -o another name.")

    with problems_are_fatal(file), working(f"Reading {file}"):
        reading = read(source_of(file), **rest)
        level = reading.level()
    try:
        with warnings_shown(), working("Converting"):
            data = encoded(level, form, solution=solution, comments=reading.comments)
    except ValueError as error:
        fail(f"Cannot convert: {error}.")
    if path:
        write_or_fail(path, data)
    else:
        click.echo(data, nl=False)


def _is_input(path: Path, file: str) -> bool:
    """Under any name: through a link, or redirected to standard input."""
    try:
        source = os.fstat(sys.stdin.fileno()) if file == "-" else Path(file).stat()
        return os.path.samestat(source, path.stat())
    except (OSError, ValueError):
        return False
