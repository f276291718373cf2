"""The doors on the board, and how a press would split them."""

from mazegame.board.scene import Scene
from mazegame.core.level import Level
from mazegame.core.sight import Sight
from mazegame.ui.panels import Panel
from mazegame.ui.panels.doors import ending, outlook
from mazegame.ui.text import Line


class DoorsPanel(Panel):
    commands = [("hint", "Hint -★"), ("point", "Point"), ("undo", "Undo"), ("run", "Run")]
    follows_mouse = has_review = True

    @classmethod
    def first_sight(cls, level: Level) -> Sight:
        return Sight(level.grid, None)

    def scene(self) -> Scene:
        attempt = self.attempt
        # A remark draws on the board too, and takes the place of the table.
        has_remark = (attempt.hint or attempt.hopeless) and not attempt.pointing_by_keys
        return outlook.Outlook(self.game, attempt.plan or "").scene(with_routes=not has_remark)

    def lines(self, rows: int) -> list[Line]:
        teaching = not self.attempt.is_seasoned
        return outlook.Outlook(self.game, self.attempt.plan or "").lines(rows, teaching=teaching)

    def replay_scene(self) -> Scene:
        return outlook.Outlook(self.game, "").scene(with_routes=False)

    def ending_scene(self) -> Scene:
        return ending.scene(self.game)

    def ending_lines(self) -> list[Line]:
        return ending.lines(self.game)


PANEL = DoorsPanel
