"""Each rule's part of the screen: what it adds to the board, and its lines in the side panel."""

from collections.abc import Sequence
from importlib import import_module

from mazegame.board import scene
from mazegame.board.game_scene import game_scene, lantern_scene
from mazegame.board.scene import Scene
from mazegame.core.game import Game
from mazegame.core.level import Level
from mazegame.core.sight import Sight
from mazegame.core.text import counted
from mazegame.gameplay.attempt import Attempt
from mazegame.rules import rule_of
from mazegame.ui.keys import KeyLabel
from mazegame.ui.panels.gauges import Room
from mazegame.ui.text import Line


class Panel:
    """This base class suits the lantern levels, whose rule has nothing of its own to show."""

    commands: Sequence[KeyLabel] = [("run", "Run"), ("map", "Map")]
    """What the footer offers in play, after moving and the compass."""
    follows_mouse = False
    """Whether the mouse points at a tile without a click."""
    has_review = False
    explains_solution = False
    """Whether showing the solution stops to give the reason at each fork."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt

    @property
    def game(self) -> Game:
        return self.attempt.game

    @classmethod
    def first_sight(cls, level: Level) -> Sight:
        """Return what the player knows before looking around."""
        return Sight(level.grid, level.light)

    @classmethod
    def preview(cls, level: Level) -> Scene:
        """Return the board before the first step. It needs no verdict, so it is quick."""
        sight = cls.first_sight(level)
        sight.look_along([level.start_tile])
        board = lantern_scene(level, sight, level.start_tile)
        board.exits = frozenset(level.exit_tiles)
        return board

    def scene(self) -> Scene:
        """Return the board in play."""
        game = self.game
        board = game_scene(game)
        if game.sight.light is not None:
            board.explored = game.tiles, game.sight.light + 1
        return board

    def lines(self, room: Room) -> list[Line]:
        """Return what goes under the compass."""
        plan = self.attempt.plan
        return room.prose(f"{counted(len(plan), 'step')} away", "plan") if plan else []

    def notes(self, room: Room) -> list[list[Line]]:
        """Return notes to show if there is room, the most useful first."""
        return []

    def replay_scene(self) -> Scene:
        """Return the board for a solution that is being played, or for a review."""
        return game_scene(self.game, in_full_view=True)

    def ending_pages(self) -> list[tuple[Scene, str]]:
        """Return the boards that can be shown once the game is over, each with a caption."""
        game, board = self.game, game_scene(self.game, in_full_view=True)
        best = game.referee.best_walk()
        if len(best) < 2 or (game.won and len(best) >= len(game.tiles)):
            return [(board, "")]
        board.lines.append(scene.Line("route", best, stroke="double"))
        return [(board, "The double line is the shortest route.")]


def _panel_class(level: Level) -> type[Panel]:
    panel: type[Panel] = import_module(f"{__name__}.{rule_of(level).panel}").PANEL
    return panel


def panel_for(attempt: Attempt) -> Panel:
    return _panel_class(attempt.game.level)(attempt)


def preview(level: Level) -> Scene:
    """Return what a player sees of a level before the first step."""
    return _panel_class(level).preview(level)
