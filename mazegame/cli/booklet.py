"""Many mazes in one PDF, for `generate` and `convert`."""

from dataclasses import replace

import click

from mazegame.cli.output import fail, warnings_shown, working
from mazegame.core.level import Level
from mazegame.core.text import harmless
from mazegame.export.cells import has_cells, moves_in
from mazegame.export.page import draw
from mazegame.export.shapes import Drawing
from mazegame.export.walk import solution_of
from mazegame.rules import judge
from mazegame.rules.request import SeedTitle


def booklet(levels: dict[str, Level], title: str, *, solution: bool) -> bytes:
    """Of levels by their seeds or files. An author's order is kept."""
    from mazegame.export.pdf import to_pdf  # Its libraries are slow to import.

    names = list(levels)
    if all(isinstance(level.title, SeedTitle) for level in levels.values()):
        with working("Sorting"):
            names.sort(key=lambda name: _squares_to_cross(levels[name]))
        click.echo(f"From easy to hard: {harmless(', '.join(names))}", err=True)
    pages, keys = [], []
    with warnings_shown(), working("Drawing"):
        for number, name in enumerate(names, 1):
            level = levels[name]
            pages.append(draw(_headed(level, f"Maze {number}"), for_pencil=True))
            if solution:
                keys.append(_key(name, _headed(level, f"Key to maze {number}")))
        return to_pdf(pages + keys, harmless(title), numbered=True)


def _squares_to_cross(level: Level) -> int:
    steps = judge(level).par or 0
    return moves_in(level, steps) if has_cells(level) else steps


def _headed(level: Level, heading: str) -> Level:
    if level.title and not isinstance(level.title, SeedTitle):
        heading += f": {level.title}"
    return replace(level, title=heading, note="")  # A note speaks to someone at the keyboard.


def _key(name: str, level: Level) -> Drawing:
    try:
        return draw(level, solution_of(level, for_pencil=True), for_pencil=True)
    except ValueError as error:
        fail(f"Cannot convert {name}: {error}.")
