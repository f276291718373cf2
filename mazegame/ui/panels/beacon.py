"""The beacon rule on screen: a dark maze whose outer wall and exits can be seen from the start."""

from mazegame.board.game_scene import game_scene
from mazegame.board.scene import Scene
from mazegame.core.level import Level
from mazegame.core.sight import Sight
from mazegame.gameplay.attempt import Attempt
from mazegame.rules.beacon.referee import opening_sight
from mazegame.ui.panels import Panel
from mazegame.ui.panels.gauges import Room
from mazegame.ui.text import Line


class BeaconPanel(Panel):
    has_review = explains_solution = True

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        label = "Why?" if attempt.can_ask_why else "Hint (-★)"
        self.commands = [("hint", label), *Panel.commands]

    @classmethod
    def first_sight(cls, level: Level) -> Sight:
        return opening_sight(level)

    @classmethod
    def preview(cls, level: Level) -> Scene:
        board = super().preview(level)
        board.has_beacons = True
        return board

    def scene(self) -> Scene:
        board = game_scene(self.game)
        board.has_beacons = True
        return board

    replay_scene = scene

    def notes(self, room: Room) -> list[list[Line]]:
        advice = "Press the compass at a fork only if you cannot work out the way."
        is_useful = self.game.verdict.compass and not self.attempt.knows_rule
        return [room.prose(advice, "faint")] if is_useful else []

    def ending_pages(self) -> list[tuple[Scene, str]]:
        """A loss reveals nothing, or the next try would only be a test of memory."""
        return super().ending_pages() if self.game.won else [(self.scene(), "")]


PANEL = BeaconPanel
