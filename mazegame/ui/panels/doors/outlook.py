"""What a press would do, on the player's tile or the pointed one."""

from mazegame.core.game import Game
from mazegame.core.grid import Direction
from mazegame.core.level import DOOR_LETTERS
from mazegame.core.text import counted
from mazegame.render.scene import Mark, Path, Scene
from mazegame.rules.doors import LUCK
from mazegame.rules.doors.phrases import letters
from mazegame.rules.doors.referee import DoorsReferee
from mazegame.rules.doors.solver import members
from mazegame.rules.doors.splits import new_splits
from mazegame.ui.panels.base import legend
from mazegame.ui.panels.doors.marks import NEW_SPLIT, answer_door, arrow, board_with_doors
from mazegame.ui.panels.parts import prose
from mazegame.ui.text import Line

_DOORS_A_LINE = 3
_TIES_SPELT_OUT = 2


class Outlook:
    def __init__(self, game: Game, walk: str) -> None:
        """`walk` leads from the player to the tile."""
        referee = DoorsReferee.of(game)
        self._game, self._solver, self._away = game, referee.solver, len(walk)
        self._now = self._there = referee.history.now
        for tile in game.level.grid.walk(game.tile, walk)[1:]:
            self._there = self._there.walked(self._solver, tile)
        self._groups = self._solver.groups(self._there.doors, self._there.tile)
        self._can_press = self._now.presses > 0 and self._now.doors.bit_count() > 1

    def scene(self, *, with_routes: bool) -> Scene:
        marks = {}
        for way, group in self._groups.items():
            for door in members(group):
                if not self._in_reach(door):
                    marks[door] = Mark(f"{DOOR_LETTERS[door]}!", "problem")
                elif self._can_press:
                    marks[door] = answer_door(door, way)
        board = board_with_doors(self._game, marks)
        if with_routes and self._can_press:
            board.paths[-1:-1] = self._routes()  # Over the trail alone.
        return board

    def lines(self, rows: int) -> list[Line]:
        lines = [*self._heading(), *self._table()]
        notes = [self._tie(), legend((NEW_SPLIT, "a different split"))] if self._can_press else []
        notes += [prose("Numbers are steps.", "faint")] * self._can_press
        for note in notes:
            lines += note if len(lines + note) <= rows else []
        luck = [[], *prose(LUCK, "faint")]
        return lines + (luck if len(lines + luck) <= rows else prose("Luck never helps.", "faint"))

    def _routes(self) -> list[Path]:
        solver, grid, origin = self._solver, self._solver.grid, self._there.tile
        changes = new_splits(solver, self._now.doors, self._now.tile)
        paths = []
        for way, group in self._groups.items():
            routes = (solver.compasses[door].route(origin) or "" for door in members(group))
            tiles = {tile for route in routes for tile in grid.walk(origin, route)[1:]}
            ink = f"route-{way}"
            paths += [
                Path({origin + grid.offsets[way]} - changes.keys(), Mark(f"{arrow(way)} ", ink)),
                Path(tiles & changes.keys(), NEW_SPLIT._replace(ink=ink)),
                Path(tiles, Mark("• ", ink)),
            ]
        # Off the routes, a mark is only noise where going there would lose a door.
        steps = self._game.steps_left
        near = {
            tile
            for tile, away in changes.items()
            if steps is None or away + solver.farthest(self._now.doors, tile) <= steps
        }
        return [*paths, Path(near, NEW_SPLIT)]

    def _in_reach(self, door: int) -> bool:
        steps = self._game.steps_left
        return steps is None or self._away + self._solver.distance(door, self._there.tile) <= steps

    def _heading(self) -> list[Line]:
        start = "If you press" if self._can_press else "Steps from"
        if not self._away:
            return prose(f"{start} here")
        lines = prose(f"{start} there", "plan")
        lines += prose(f"({counted(self._away, 'step')} away)", "faint")
        if tried := self._now.doors & ~self._there.doors:
            lines += prose(f"You try {letters(tried)} first.", "faint")
        return lines

    def _table(self) -> list[Line]:
        lines: list[Line] = []
        for way, group in self._groups.items():
            cells = [self._cell(door, way) for door in members(group)]
            for first in range(0, len(cells), _DOORS_A_LINE):
                label = "" if first else arrow(way)
                spans = (span for cell in cells[first : first + _DOORS_A_LINE] for span in cell)
                lines.append([(f" {label:<3}", self._ink(way)), *spans])
        if self._can_press and len(self._groups) == 1:
            lines += prose("No split: all one way.", "faint")
        return lines

    def _cell(self, door: int, way: Direction) -> Line:
        distance = self._solver.distance(door, self._there.tile)
        text, ink = (f" {distance}", "faint") if self._in_reach(door) else (f" {distance}!", "bad")
        return [(DOOR_LETTERS[door], self._ink(way)), (f"{text:<5}", ink)]

    def _ink(self, way: Direction) -> str:
        return f"answer-{way}" if self._can_press else "info"

    def _tie(self) -> list[Line]:
        tile = self._there.tile
        tied = self._solver.tied(self._there.doors, tile)
        which = ", ".join(
            DOOR_LETTERS[door] + "".join(map(arrow, self._solver.shortest_ways(door, tile)))
            for door in members(tied)
        )
        if tied.bit_count() > _TIES_SPELT_OUT:
            which = letters(tied)
        return prose(f"Tie for {which}: first of N E S W wins.", "faint") if tied else []
