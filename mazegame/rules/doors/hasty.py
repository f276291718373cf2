"""The player that a good doors level defeats."""

from mazegame.core.game import Game
from mazegame.core.grid import PRESS
from mazegame.core.level import Level
from mazegame.rules.doors.referee import DoorsReferee
from mazegame.rules.doors.solver import members
from mazegame.rules.doors.verdict import DoorsVerdict


def play_hastily(level: Level, verdict: DoorsVerdict) -> Game:
    """Press at the first chance, and head for the nearest door."""
    game, solver = Game(level, verdict), verdict.solver
    referee = DoorsReferee.of(game)
    while not game.over:
        if game.presses_left and len(solver.groups(referee.doors, game.tile)) > 1:
            game.act(PRESS)
        nearest = min(members(referee.doors), key=lambda door: solver.distance(door, game.tile))
        direction = solver.compasses[nearest].needle(game.tile)
        assert direction
        game.act(direction)
    return game
