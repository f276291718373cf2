"""What can be said about a level, or a lost game, beyond the verdict."""

from typing import NamedTuple

from mazegame.core.doors import DoorSolver, members
from mazegame.core.game import Game
from mazegame.core.grid import PRESS, Tile
from mazegame.core.level import Level
from mazegame.core.plural import counted
from mazegame.core.verdict import Verdict


def play_hastily(level: Level, verdict: Verdict) -> Game:
    """Play a doors level by pressing at the first chance and heading for the nearest door."""
    game = Game(level, verdict)
    solver = game.solver
    assert solver
    while not game.over:
        if game.presses_left and len(solver.groups(game.doors, game.tile)) > 1:
            game.act(PRESS)
        nearest = min(members(game.doors), key=lambda door: solver.distance(door, game.tile))
        direction = solver.compasses[nearest].needle(game.tile)
        assert direction
        game.act(direction)
    return game


class Slip(NamedTuple):
    """The action after which a doors level could no longer be won."""

    actions_before: int
    steps_before: int
    tile: Tile
    played: str
    better: str


def find_slip(lost: Game) -> Slip | None:
    solver = lost.solver
    if not solver or not lost.verdict.winnable:
        return None
    game = Game(lost.level, lost.verdict)
    for count, action in enumerate(lost.actions):
        doors, presses, tile, steps = game.doors, game.presses_left, game.tile, game.steps_taken
        game.act(action)
        left = game.steps_left or 0
        if not solver.can_escape(game.doors, game.presses_left, game.tile, left):
            return Slip(count, steps, tile, action, solver.best_action(doors, presses, tile))
    return None


class Weakness(NamedTuple):
    code: str
    message: str
    cure: str


def weaknesses(level: Level, verdict: Verdict) -> list[Weakness]:
    """What makes a winnable level poor."""
    found = []
    if verdict.winnable and verdict.needed == 0:
        cure = (
            "Lower steps, or spread the doors out." if level.doors else "Add a fork to the route."
        )
        found.append(Weakness("compass-not-needed", "The compass is not needed.", cure))
    if verdict.winnable and level.doors and play_hastily(level, verdict).won:
        message = "The hasty player wins: pressing at the first chance is good enough."
        cure = "Lower steps, or move the doors so that the first split is a poor one."
        if (verdict.compass or 0) > len(level.doors) - 2:
            cure = "Have at least two more doors than presses."
        found.append(Weakness("hasty-player-wins", message, cure))
    return found


def budget_cure(verdict: Verdict) -> str | None:
    """The smallest change that makes an unwinnable level winnable."""
    if verdict.winnable:
        return None
    if verdict.par is None:
        return "No budget is enough: open a way from the start to an exit."
    changes = []
    if verdict.short_of_presses:
        more = counted((verdict.needed or 0) - (verdict.compass or 0), "more press")
        changes.append(f"compass: {verdict.needed} ({more})")
    if verdict.short_of_steps:
        more = counted(verdict.par - (verdict.steps or 0), "more step")
        changes.append(f"steps: {verdict.par} ({more})")
    return (
        "Set " + (" or " if isinstance(verdict.guide, DoorSolver) else " and ").join(changes) + "."
    )
