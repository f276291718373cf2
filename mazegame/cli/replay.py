"""`mazegame replay`."""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import click
import webencodings

from mazegame.cli.options import level_options
from mazegame.cli.output import read_or_fail, working
from mazegame.core.game import Game, Outcome, actions_in
from mazegame.core.grid import Position
from mazegame.core.level import Level
from mazegame.core.text import counted
from mazegame.export.cells import has_cells, is_cell, moves_in
from mazegame.rules import judge

_MOST_LISTED = 10


@click.command()
@click.argument("file")
@click.argument("actions")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--watch", is_flag=True, help="Animate it.")
@level_options
def replay(file: str, actions: str, as_json: bool, watch: bool, **overrides: Any) -> None:
    """Play ACTIONS (N, E, S, W, and C to press) and grade them."""
    if watch and as_json:
        raise click.UsageError("--watch does not go with --json.")
    if file == actions == "-":
        raise click.UsageError("Only one of the maze and the actions can be standard input.")
    if actions == "-":
        actions = webencodings.decode(sys.stdin.buffer.read(), "utf-8")[0]
    try:
        actions = actions_in(actions)
    except ValueError as error:
        raise click.UsageError(f"{error}.") from None
    level, _ = read_or_fail(file, **overrides)
    with working("Replaying"):
        grade = _fairest_grade(level, actions)
    if watch:
        from mazegame.cli.screens import open_replay

        open_replay(level, Path(file), grade.game.verdict, grade.steps)
    click.echo(json.dumps(grade.as_json()) if as_json else "\n".join(grade.as_text()))
    sys.exit(0 if grade.game.won else 1)


class Misstep(NamedTuple):
    number: int
    """Its place among the actions, from 1."""
    action: str
    position: Position


@dataclass
class Grade:
    game: Game
    in_cells: bool
    """Whether a letter is a move on a printed page, from one cell to the next."""
    steps: str = ""
    """What was played, with a letter for each tile."""
    done: int = 0
    """How many actions were played before the first bump or the end."""
    bumps: list[Misstep] = field(default_factory=list)
    refused_presses: list[Misstep] = field(default_factory=list)
    after_end: int = 0

    @classmethod
    def of(cls, game: Game, actions: str, *, in_cells: bool = False) -> "Grade":
        grade, steps = cls(game, in_cells), []
        for number, action in enumerate(actions, 1):
            outcome = game.act(action)
            steps.append(action)
            if in_cells and outcome == Outcome.MOVED and not (is_cell(game.position) or game.over):
                outcome = game.act(action)
                steps.append(action)
            match outcome:
                case Outcome.BUMPED:
                    grade.bumps.append(Misstep(number, action, game.position))
                    if in_cells:
                        break  # A pencil has gone through the wall, so the rest means nothing.
                case Outcome.PRESS_REFUSED | Outcome.NO_PRESS_LEFT | Outcome.NO_WAY_OUT:
                    grade.refused_presses.append(Misstep(number, action, game.position))
                case Outcome.ALREADY_OVER:
                    grade.after_end += 1
            if not (grade.bumps or grade.after_end):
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
        game = self.game
        spent = f"{counted(game.steps_taken, 'step')} and {counted(game.presses_used, 'press')}"
        if self.in_cells:
            moves = counted(moves_in(game.level, game.steps_taken), "move")
            yield f"Read in cells, as on the printed page: {moves}, at two steps from cell to cell"
        if game.won:
            yield f"Escaped with {spent}; par {game.verdict.par:,}, {counted(game.stars, 'star')}"
        else:
            ending = "Out of steps" if game.lost else "Not out yet"
            yield f"{ending}: at {_place(game.position)} after {spent}"
        missteps = sorted(self.bumps + self.refused_presses)
        for step in missteps[:_MOST_LISTED]:
            fault = "bumps into a wall" if step in self.bumps else "gets no answer from the compass"
            yield f"  action {step.number:,} ({step.action}) {fault} at {_place(step.position)}"
        if len(missteps) > _MOST_LISTED:
            yield f"  and {len(missteps) - _MOST_LISTED:,} more (--json lists them all)"
        if self.after_end:
            yield f"  {counted(self.after_end, 'action')} after the end"


def _fairest_grade(level: Level, actions: str) -> Grade:
    """In cells if the maze prints as cells, and more of the actions make sense that way."""
    verdict = judge(level)
    by_tile = Grade.of(Game(level, verdict), actions)
    if by_tile.game.won or not has_cells(level):
        return by_tile
    by_cell = Grade.of(Game(level, verdict), actions, in_cells=True)
    return max(by_tile, by_cell, key=lambda grade: (grade.done, grade.game.won))


def _place(position: Position) -> str:
    return "row {}, col {}".format(*position)
