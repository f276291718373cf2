"""`mazegame convert`."""

from typing import Any

import click

from mazegame.cli.options import level_options
from mazegame.cli.output import fail, load_or_fail
from mazegame.formats.code import to_code
from mazegame.formats.writers.text import to_text


@click.command()
@click.argument("file")
@click.option("--to", "form", type=click.Choice(["maze", "code"], case_sensitive=False))
@level_options
def convert(file: str, form: str | None, **overrides: Any) -> None:
    """Print any readable maze as a .maze file."""
    level = load_or_fail(file, **overrides)
    try:
        text = to_code(level) + "\n" if form == "code" else to_text(level)
    except ValueError as error:
        fail(f"Cannot convert: {error}. Move one with --start or --exit.")
    click.echo(text.encode(), nl=False)
