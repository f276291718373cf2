"""`mazegame play`."""

from pathlib import Path
from typing import Any

import click

from mazegame.cli.options import level_options


@click.command()
@click.argument("path")
@level_options
def play(path: str, **overrides: Any) -> None:
    """Play a maze file, or open a folder as a campaign."""
    from mazegame.cli.screens import open_level, open_menu

    if path == "-":
        raise click.UsageError("play reads keys from standard input, so it needs a file.")
    (open_menu if Path(path).is_dir() else open_level)(Path(path), **overrides)
