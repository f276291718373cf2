"""`mazegame replay`."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import click
import webencodings

from mazegame.cli.options import level_options
from mazegame.cli.output import load_or_fail, working
from mazegame.core.game import Game, Outcome, actions_in
from mazegame.core.grid import Position
from mazegame.core.text import counted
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
    level = load_or_fail(file, **overrides)
    with working("Replaying"):
        grade = Grade.of(Game(level, judge(level)), actions)
    if watch:
        from mazegame.cli.screens import open_replay

        open_replay(level, Path(file), grade.game.verdict, actions)
    click.echo(json.dumps(grade.as_json()) if as_json else "\n".join(grade.as_text()))
    sys.exit(0 if grade.game.won else 1)


class Misstep(NamedTuple):
    number: int
    """Its place among the actions, from 1."""
    action: str
    position: Position


class Grade(NamedTuple):
    game: Game
    bumps: list[Misstep]
    refused_presses: list[Misstep]
    after_end: int

    @classmethod
    def of(cls, game: Game, actions: str) -> "Grade":
        bumps, refused, after_end = [], [], 0
        for number, action in enumerate(actions, 1):
            match game.act(action):
                case Outcome.BUMPED:
                    bumps.append(Misstep(number, action, game.position))
                case Outcome.PRESS_REFUSED | Outcome.NO_PRESS_LEFT | Outcome.NO_WAY_OUT:
                    refused.append(Misstep(number, action, game.position))
                case Outcome.ALREADY_OVER:
                    after_end += 1
        return cls(game, bumps, refused, after_end)

    def as_json(self) -> dict[str, object]:
        game = self.game
        names = ("won", "lost", "stars", "position", "steps_taken", "presses_used")
        return {
            **{name: getattr(game, name) for name in names},
            "par": game.verdict.par,
            "bumps": [bump._asdict() for bump in self.bumps],
            "refused_presses": [press._asdict() for press in self.refused_presses],
            "after_end": self.after_end,
        }

    def as_text(self) -> Iterator[str]:
        game = self.game
        spent = f"{counted(game.steps_taken, 'step')} and {counted(game.presses_used, 'press')}"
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


def _place(position: Position) -> str:
    return "row {}, col {}".format(*position)
