"""Many mazes in one PDF, for `generate` and `convert`."""

from dataclasses import replace
from typing import NamedTuple

import click

from mazegame.cli.output import fail, warnings_shown, working
from mazegame.core.level import Level
from mazegame.core.text import harmless
from mazegame.export.page import draw
from mazegame.export.pdf import to_pdf
from mazegame.export.shapes import Drawing
from mazegame.export.walk import solution_of
from mazegame.rules import judge


class Puzzle(NamedTuple):
    name: str
    """Its seed or its file."""
    level: Level
    is_generated: bool
    """Whether its title is only a seed."""


def booklet(puzzles: list[Puzzle], title: str, *, solution: bool) -> bytes:
    """Generated mazes go from the shortest route to the longest; an author's order is kept."""
    if all(puzzle.is_generated for puzzle in puzzles):
        with working("Sorting"):
            puzzles = sorted(puzzles, key=lambda puzzle: judge(puzzle.level).par or 0)
        order = ", ".join(puzzle.name for puzzle in puzzles)
        click.echo(f"From easy to hard: {harmless(order)}", err=True)
    numbered = list(enumerate(puzzles, 1))
    with warnings_shown(), working("Drawing"):
        pages = [_page(puzzle, f"Maze {number}", is_key=False) for number, puzzle in numbered]
        if solution:
            pages += [_page(puzzle, f"Key to maze {n}", is_key=True) for n, puzzle in numbered]
        return to_pdf(pages, harmless(title), numbered=True)


def _page(puzzle: Puzzle, heading: str, *, is_key: bool) -> Drawing:
    title = "" if puzzle.is_generated else puzzle.level.title
    # A note speaks to someone at the keyboard.
    level = replace(puzzle.level, title=f"{heading}: {title}" if title else heading, note="")
    try:
        walk = solution_of(level, for_pencil=True) if is_key else None
    except ValueError as error:
        fail(f"Cannot convert {puzzle.name}: {error}.")
    return draw(level, walk, for_pencil=True)
