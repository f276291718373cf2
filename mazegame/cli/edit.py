"""`mazegame edit`."""

from pathlib import Path

import click

from mazegame.cli import options


@click.command()
@click.argument("file", type=options.PATH)
@options.LEGEND
@options.PIXELS
@options.INVERT
def edit(file: str, legend: str | None, pixels: bool, invert: bool) -> None:
    """Open the editor on a new or existing maze."""
    from mazegame.cli.screens import open_editor

    if file == "-":
        raise click.UsageError("edit reads keys from standard input, so it needs a file.")
    open_editor(Path(file), {"legend": legend, "pixels": pixels, "invert": invert})
