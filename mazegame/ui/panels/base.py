"""What a rule's panel provides. As it stands, it suits a rule with nothing of its own to show."""

from mazegame.core.game import Game
from mazegame.core.plural import counted
from mazegame.play.attempt import Attempt
from mazegame.render import scene
from mazegame.render.game_scene import GameScene, ending_paths, playing_scene
from mazegame.render.scene import Mark, Scene
from mazegame.ui.panels.parts import prose
from mazegame.ui.text import Line


class Panel:
    follows_mouse = False
    """Whether the mouse points without a click."""

    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt

    @property
    def game(self) -> Game:
        return self.attempt.game

    def scene(self) -> Scene:
        """The board in play."""
        return playing_scene(self.game)

    def lines(self, rows: int) -> list[Line]:
        """What goes under the compass and the budget, in at most `rows` rows."""
        plan = self.attempt.plan
        return prose(f"{counted(len(plan), 'step')} away", "plan") if plan else []

    def replay_scene(self) -> Scene:
        """The board while the proof plays, and in a review."""
        return GameScene(self.game)

    def ending_scene(self) -> Scene:
        result = GameScene(self.game)
        result.paths = ending_paths(self.game)
        result.marks.setdefault(self.game.level.start_tile, scene.START)
        return result

    def ending_lines(self) -> list[Line]:
        """What goes under the result."""
        return legend(
            (scene.ROUTE, "best route, walked"),
            (scene.WALK, "your detours"),
            (scene.MISSED, "best route, missed"),
        )


def legend(*entries: tuple[Mark, str]) -> list[Line]:
    return [
        [(" ", "text"), (mark.glyph, mark.ink), (f" {text}", "faint")] for mark, text in entries
    ]
