"""The `mazegame replay` command, which plays a string of actions and grades it.

A route can be written in two ways. In the game, a letter is a step to the next tile. On a page with
thin walls, a letter is a step to the next square, which is two tiles away (see `export/cells.py`).
The command works out which way was meant, and answers in the same terms.
"""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import click
import webencodings

from mazegame.cli.options import (
    PATH,
    flag,
    level_options,
)
from mazegame.cli.output import problems_are_fatal, read_or_fail, working
from mazegame.core.game import Game, Outcome, actions_in
from mazegame.core.grid import PRESS, Position
from mazegame.core.level import Level
from mazegame.core.text import counted
from mazegame.export.cells import WAYS_ON_A_PAGE, has_cells, is_cell, steps_in_cells
from mazegame.formats.source import read_bytes
from mazegame.rules import judge

_MOST_LISTED = 10
_MOST_BYTES = 64 * 2**20
"""The size limit for a route on standard input, which is enough for the largest maze."""
_TO_COMPASS_LETTERS = str.maketrans("URDLurdl", "NESWNESW")
_MOST_ODD_STRETCHES = 2
"""A route with more than this many straight stretches of odd length was read off a printed page.

In the game's own steps, corridors have even lengths, and one mistake makes at most two odd ones.
"""


@click.command()
@click.argument("file", type=PATH)
@click.argument("actions")
@flag("--json", "as_json", help="Print JSON.")
@flag("--watch", help="Show the route as an animation.")
@level_options
def replay(file: str, actions: str, as_json: bool, watch: bool, **overrides: Any) -> None:
    """Play a route through a maze, and grade it.

    ACTIONS has a letter for each step: N, E, S and W, or U, D, L and R. C presses the compass.
    Give - to read the letters from standard input.
    """
    if watch and as_json:
        raise click.UsageError("--watch does not go with --json.")
    if file == actions == "-":
        raise click.UsageError("The maze and the route cannot both be read from standard input.")
    if actions == "-":
        with problems_are_fatal("-"):
            data = read_bytes(sys.stdin.buffer, limit=_MOST_BYTES)
        actions, _ = webencodings.decode(data, "utf-8")
    in_compass_letters = actions.translate(_TO_COMPASS_LETTERS)
    uses_page_letters = in_compass_letters != actions
    try:
        actions = actions_in(in_compass_letters)
    except ValueError as error:
        raise click.UsageError(f"{error}. U, D, L and R work too.") from None
    level, _ = read_or_fail(file, **overrides)
    with working("Replaying"):
        grade = _likeliest_grade(level, actions, uses_page_letters)
    if watch:
        from mazegame.cli.screens import open_replay

        open_replay(level, Path(file), grade.game.verdict, grade.steps)
    click.echo(json.dumps(grade.as_json()) if as_json else "\n".join(grade.as_text()))
    sys.exit(0 if grade.game.won else 1)


class Misstep(NamedTuple):
    """A step into a wall, or a press of the compass that the game refused."""

    number: int
    """Which letter of the route caused the mistake, counting from 1."""
    action: str
    position: Position


@dataclass
class Grade:
    """The result of playing a string of actions."""

    game: Game
    in_cells: bool
    """Whether each letter was taken as a step from one square of a printed page to the next."""
    steps: str = ""
    """The route with one letter for each tile, even if it was given in a page's larger squares."""
    done: int = 0
    """How many actions were played before the first step into a wall, or before the game ended."""
    bumps: list[Misstep] = field(default_factory=list)
    refused_presses: list[Misstep] = field(default_factory=list)
    after_end: int = 0
    """How many actions were left over when the game ended."""

    @classmethod
    def of(cls, game: Game, actions: str, *, in_cells: bool = False) -> "Grade":
        grade, steps = cls(game, in_cells), []
        for number, action in enumerate(actions, 1):
            if game.over:
                grade.after_end = len(actions) - number + 1
                break
            outcome = game.act(action)
            steps.append(action)
            if in_cells and outcome == Outcome.MOVED and not (is_cell(game.position) or game.over):
                outcome = game.act(action)
                steps.append(action)
            match outcome:
                case Outcome.BUMPED:
                    grade.bumps.append(Misstep(number, action, game.position))
                    if in_cells:
                        break  # On paper the route went on through the wall, so stop grading.
                case Outcome.PRESS_REFUSED | Outcome.NO_PRESS_LEFT | Outcome.NO_EXIT_IN_REACH:
                    grade.refused_presses.append(Misstep(number, action, game.position))
            if not grade.bumps:
                grade.done = number
        grade.steps = "".join(steps)
        return grade

    def as_json(self) -> dict[str, object]:
        game = self.game
        names = ("won", "lost", "stars", "position", "steps_taken", "presses_used", "guesses")
        return {
            **{name: getattr(game, name) for name in names},
            "par": game.verdict.par,
            "bumps": [bump._asdict() for bump in self.bumps],
            "refused_presses": [press._asdict() for press in self.refused_presses],
            "after_end": self.after_end,
            **({"in_cells": True} if self.in_cells else {}),
        }

    def as_text(self) -> Iterator[str]:
        if self.in_cells:
            yield "Each letter is a square of the printed maze. Row 1, column 1 is at the top left."
        yield self._summary()
        missteps = sorted(self.bumps + self.refused_presses)
        for step in missteps[:_MOST_LISTED]:
            fault = "bumps into a wall" if step in self.bumps else "gets no answer from the compass"
            way = WAYS_ON_A_PAGE.get(step.action, PRESS) if self.in_cells else step.action
            yield f"  action {step.number:,} ({way}) {fault} at {self._place(step.position)}"
        if len(missteps) > _MOST_LISTED:
            yield f"  and {len(missteps) - _MOST_LISTED:,} more (--json lists them all)"
        if self.after_end:
            yield f"  {counted(self.after_end, 'action')} after the end"

    def _summary(self) -> str:
        game, par = self.game, self.game.verdict.par or 0
        if self.in_cells and game.won:
            steps, best = (steps_in_cells(game.level, n) for n in (game.steps_taken, par))
            return f"Reached the exit in {counted(steps, 'step')}; the shortest route has {best:,}"
        spent = f"{counted(game.steps_taken, 'step')} and {counted(game.presses_used, 'press')}"
        if game.won:
            return f"Escaped with {spent}; par {par:,}, {counted(game.stars, 'star')}"
        if self.in_cells:
            spent = counted(sum(map(is_cell, game.path[1:])), "step")
        ending = "Out of steps" if game.lost else "Not out yet"
        return f"{ending}: at {self._place(game.position)} after {spent}"

    def _place(self, position: Position) -> str:
        if not self.in_cells:
            return "row {}, col {}".format(*position)
        # An opening in the outer wall has no printed square, so report the square beside it.
        sides = self.game.level.grid.rows, self.game.level.grid.cols
        square = (
            min(at // 2 + 1, (side - 1) // 2) for at, side in zip(position, sides, strict=True)
        )
        return "row {}, column {}".format(*square)


def _likeliest_grade(level: Level, actions: str, uses_page_letters: bool) -> Grade:
    """Grade the actions as steps between tiles, or between the squares of a printed page.

    If the route wins in either way, that grade is returned. Otherwise squares are assumed if the
    route gets further in them, or uses U, D, L and R, or has many straight stretches of odd length.
    """
    verdict = judge(level)
    by_tile = Grade.of(Game(level, verdict), actions)
    if by_tile.game.won or not has_cells(level):
        return by_tile
    by_cell = Grade.of(Game(level, verdict), actions, in_cells=True)
    stretches = re.finditer("N+|E+|S+|W+", actions.replace(PRESS, ""))
    odd = sum(len(stretch[0]) % 2 for stretch in stretches)
    looks_printed = uses_page_letters or odd > _MOST_ODD_STRETCHES
    return by_cell if by_cell.game.won or by_cell.done > by_tile.done or looks_printed else by_tile
