"""`mazegame play`."""

import os
from pathlib import Path
from typing import Any

import click

from mazegame.cli.options import level_options


@click.command()
@click.argument("path")
@level_options
def play(path: str, **overrides: Any) -> None:
    """Play a maze file or a level code, or open a folder as a campaign."""
    from mazegame.cli.screens import open_level, open_menu

    if path == "-":
        raise click.UsageError("play reads keys from standard input, so it needs a file.")
    is_folder = os.path.isdir(path)  # noqa: PTH112 (pathlib raises on a name as long as a code)
    (open_menu if is_folder else open_level)(Path(path), **overrides)
