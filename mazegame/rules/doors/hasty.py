"""The player that a good doors level defeats."""

from mazegame.core.game import Game
from mazegame.core.grid import PRESS
from mazegame.core.level import Level
from mazegame.rules.doors.chart import members
from mazegame.rules.doors.referee import DoorsReferee
from mazegame.rules.doors.verdict import DoorsVerdict


def play_hastily(level: Level, verdict: DoorsVerdict) -> Game:
    """Press at the first chance, and head for the nearest door."""
    game, chart = Game(level, verdict), verdict.solver.chart
    referee = DoorsReferee.of(game)
    while not game.over:
        if len(verdict.solver.needles(referee.now)) > 1:
            game.act(PRESS)
        nearest = min(members(referee.now.doors), key=lambda door: chart.distance(door, game.tile))
        direction = chart.compasses[nearest].needle(game.tile)
        assert direction
        game.act(direction)
    return game
