"""The dark within its frame, and the beacons that shine through it."""

from mazegame.board.game_scene import DarkScene
from mazegame.board.scene import Mark, Path, Scene
from mazegame.core.level import Level
from mazegame.core.sight import Sight
from mazegame.gameplay.attempt import Attempt
from mazegame.rules.beacon.referee import opening_sight
from mazegame.ui.panels import Panel
from mazegame.ui.text import Line, legend, prose

BEACON = Mark("◆ ", "exit")


def _with_beacons(board: Scene) -> Scene:
    board.landmarks = exits = board.top.tiles
    board.top = Path(exits, BEACON)
    return board


class BeaconPanel(Panel):
    has_review = narrates_proof = True
    in_the_dark = DarkScene

    def __init__(self, attempt: Attempt) -> None:
        super().__init__(attempt)
        label = (
            "Why?"
            if attempt.unexplained_press or self.game.referee.press_was_wasted()
            else "Hint -★"
        )
        self.commands = [("hint", label), *Panel.commands]

    @classmethod
    def first_sight(cls, level: Level) -> Sight:
        return opening_sight(level)

    @classmethod
    def preview(cls, level: Level) -> Scene:
        return _with_beacons(super().preview(level))

    def scene(self) -> Scene:
        return _with_beacons(super().scene())

    def lines(self, rows: int) -> list[Line]:
        if (plan := super().lines(rows)) or self.attempt.is_seasoned:
            return plan
        question = "At each fork: can you tell the way, or must you press?"
        return [*prose(question, "faint"), [], *legend((BEACON, "the way out"))]

    def replay_scene(self) -> Scene:
        return self.scene()

    def ending_scene(self) -> Scene:
        """A loss reveals nothing, or the next try would be a test of memory."""
        return _with_beacons(super().ending_scene()) if self.game.won else self.scene()

    def ending_lines(self) -> list[Line]:
        referee = self.game.referee
        tally = referee.tally().capitalize(), "good" if referee.flawless() else "bad"
        lines = [*prose(*tally), *prose("The review goes through every fork.", "faint")]
        return [*lines, [], *super().ending_lines()] if self.game.stars == 1 else lines


PANEL = BeaconPanel
