"""Each rule's part of the screen: its marks on the board, and its lines beside it."""

from collections.abc import Sequence
from importlib import import_module

from mazegame.board import scene
from mazegame.board.game_scene import GameScene, LanternScene, ending_paths, mark_game
from mazegame.board.scene import Scene
from mazegame.core.game import Game
from mazegame.core.level import Level
from mazegame.core.sight import Sight
from mazegame.core.text import counted
from mazegame.gameplay.attempt import Attempt
from mazegame.rules import rule_of
from mazegame.ui.keys import KeyLabel
from mazegame.ui.text import Line, legend, prose


class Panel:
    """As it stands, it suits a rule with nothing of its own to show."""

    commands: Sequence[KeyLabel] = [("run", "Run"), ("map", "Map")]
    """What the footer offers in play, after moving and the compass."""
    follows_mouse = False
    """Whether the mouse points without a click."""
    has_review = False
    narrates_proof = False
    """Whether "Show me" stops at each remark of the review."""
    in_the_dark = LanternScene

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt

    @property
    def game(self) -> Game:
        return self.attempt.game

    @classmethod
    def first_sight(cls, level: Level) -> Sight:
        return Sight(level.grid, level.light)

    @classmethod
    def preview(cls, level: Level) -> Scene:
        """The board before the first move, for which no verdict is needed."""
        sight, start = cls.first_sight(level), level.start_tile
        sight.look_along([start])
        board = Scene(level.grid, start)
        if sight.light is not None:
            board = cls.in_the_dark(level.grid, sight, [start], start)
        board.mark_level(level)
        board.marks[start] = scene.PLAYER
        return board

    def scene(self) -> Scene:
        """The board in play."""
        game = self.game
        if game.sight.light is None:
            return GameScene(game)
        board = self.in_the_dark(game.level.grid, game.sight, game.trail_tiles, game.tile)
        return mark_game(board, game)

    def lines(self, rows: int) -> list[Line]:
        """What goes under the compass and the budget, in at most `rows` rows."""
        plan = self.attempt.plan
        return prose(f"{counted(len(plan), 'step')} away", "plan") if plan else []

    def replay_scene(self) -> Scene:
        """The board while the proof plays, and in a review."""
        return GameScene(self.game)

    def ending_scene(self) -> Scene:
        board = GameScene(self.game)
        board.paths = ending_paths(self.game)
        board.marks.setdefault(self.game.level.start_tile, scene.START)
        return board

    def ending_lines(self) -> list[Line]:
        """What goes under the result."""
        return legend(
            (scene.ROUTE, "best route, walked"),
            (scene.WALK, "your detours"),
            (scene.MISSED, "best route, missed"),
        )


def _kind(level: Level) -> type[Panel]:
    kind: type[Panel] = import_module(f"{__name__}.{rule_of(level).panel}").PANEL
    return kind


def panel_for(attempt: Attempt) -> Panel:
    return _kind(attempt.game.level)(attempt)


def preview(level: Level) -> Scene:
    """What a player sees before the first move."""
    return _kind(level).preview(level)
