"""The doors on the board, and how a press would split them."""

from mazegame.core.grid import DIRECTION_NAMES
from mazegame.core.level import DOOR_LETTERS, Level
from mazegame.core.plural import counted
from mazegame.core.sight import Sight
from mazegame.rules.doors import LUCK
from mazegame.rules.doors.referee import DoorsReferee
from mazegame.rules.doors.solver import members
from mazegame.ui.panels.base import Panel
from mazegame.ui.panels.parts import prose
from mazegame.ui.text import Line

_DOORS_A_LINE = 3


class DoorsPanel(Panel):
    commands = [("hint", "Hint"), ("point", "Point"), ("undo", "Undo"), ("run", "Run")]
    follows_mouse = has_review = True

    @classmethod
    def first_sight(cls, level: Level) -> Sight:
        return Sight(level.grid, None)

    def lines(self, rows: int) -> list[Line]:
        lines, luck = self._split(), [[], *prose(LUCK, "faint")]
        return lines + (luck if len(lines + luck) <= rows else prose("Luck never helps.", "faint"))

    def _split(self) -> list[Line]:
        """How a press on a tile would split the doors, with each door's distance from that tile."""
        game, referee, plan = self.game, DoorsReferee.of(self.game), self.attempt.plan
        tile = self.attempt.pointer if self.attempt.pointer and plan else game.tile
        solver, away = referee.solver, len(plan or "")

        def door_cell(door: int) -> Line:
            distance = solver.distance(door, tile)
            in_reach = game.steps_left is None or away + distance <= game.steps_left
            text, ink = (f" {distance}", "faint") if in_reach else (f" {distance}!", "bad")
            return [(DOOR_LETTERS[door], "info"), (f"{text:<5}", ink)]

        groups = solver.groups(referee.doors, tile)
        can_split = referee.doors.bit_count() > 1 and game.presses_left
        heading = ("If you press " if can_split else "From ") + ("there" if away else "here")
        lines = prose(heading, "plan" if away else "text")
        lines += prose(
            f"({counted(away, 'step')} away)" if away else "(steps to each door)", "faint"
        )
        for direction, group in groups.items():
            cells = [door_cell(door) for door in members(group)]
            for first in range(0, len(cells), _DOORS_A_LINE):
                label = "" if first else DIRECTION_NAMES[direction]
                doors = (span for cell in cells[first : first + _DOORS_A_LINE] for span in cell)
                lines.append([(f" {label:<6}", "text"), *doors])
        if can_split and len(groups) == 1:
            lines += prose("No split: all one way.", "faint")
        return lines


PANEL = DoorsPanel
