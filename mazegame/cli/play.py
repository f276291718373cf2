"""`mazegame play`."""

import os
from pathlib import Path
from typing import Any

import click

from mazegame.cli.options import PATH, level_options


@click.command()
@click.argument("name", type=PATH)
@level_options
def play(name: str, **overrides: Any) -> None:
    """Play a maze file, a folder of them, a level code, a seed or today's puzzle.

    A seed is a name such as doors-normal-48213 or descent-48213. Today's puzzles are daily-beacon
    and daily-doors. A file of that name comes first.
    """
    from mazegame.cli.screens import open_game, open_menu

    if name == "-":
        raise click.UsageError("play reads keys from standard input, so it needs a file.")
    if os.path.isdir(name):  # noqa: PTH112 (pathlib raises on a name as long as a code)
        open_menu(Path(name), **overrides)
    else:
        open_game(name, **overrides)
