"""What a press or a milestone would do, on the player's tile or the pointed one."""

from itertools import cycle

from mazegame.board.scene import HIGHLIGHTS, TRAIL, Mark, Path, Scene, mark_of
from mazegame.core.game import Game
from mazegame.core.kinds import Kind
from mazegame.core.level import DOOR_LETTERS
from mazegame.core.text import counted
from mazegame.rules.doors import LUCK
from mazegame.rules.doors.chart import Doors, members
from mazegame.rules.doors.phrases import letters
from mazegame.rules.doors.referee import DoorsReferee
from mazegame.rules.doors.splits import in_reach, new_splits
from mazegame.rules.doors.terrain import kinds_in
from mazegame.ui.panels.doors.marks import answer_door, arrow, board_with_doors
from mazegame.ui.text import Line, legend, prose

_NEW_SPLIT = HIGHLIGHTS["split"]
_DOORS_A_LINE = 3
_TIE_COLOURS = "SWE"
"""Doors that a milestone cannot part borrow the needle's colours, but not the plain door's."""


class Outlook:
    def __init__(self, game: Game, walk: str) -> None:
        """`walk` leads from the player to the tile."""
        referee = DoorsReferee.of(game)
        solver, chart = referee.solver, referee.chart
        self._game, self._chart, self._away = game, chart, len(walk)
        self._now = there = referee.now
        self._passes_milestone = False
        for tile in game.level.grid.walk(game.tile, walk)[1:]:
            self._passes_milestone |= bool(solver.readings(there))
            there = solver.arrived(there, tile)  # No milestone answers, which would be a free look.
        self._there = there
        self._reads = bool(solver.readings(there))
        can_press = (there.presses > 0 or bool(there.spares)) and self._now.doors.bit_count() > 1
        self._is_dead = can_press and there.tile in chart.lodestone
        self._presses = can_press and not self._is_dead and not self._reads
        self._marks_splits = self._presses and referee.history.is_plain
        self._groups = chart.by_needle(there.doors, there.tile)
        self._by_distance = chart.by_distance(there.doors, there.tile) if self._reads else {}
        ties = (group for group in self._by_distance.values() if group.bit_count() > 1)
        self._tie_colours = dict(zip(ties, cycle(_TIE_COLOURS)))

    def scene(self, *, with_routes: bool) -> Scene:
        marks: dict[int, Mark] = {}
        for way, group in self._groups.items() if self._presses else ():
            marks |= {door: answer_door(door, way) for door in members(group)}
        for group, colour in self._tie_colours.items():
            for door in members(group):
                marks[door] = Mark(DOOR_LETTERS[door] + Kind.MILESTONE.symbol, f"door-{colour}")
        for door in members(self._there.doors):
            if not self._in_reach(door):
                marks[door] = Mark(f"{DOOR_LETTERS[door]}!", "problem")
        routes = self._routes() if with_routes and self._presses else []
        return board_with_doors(self._game, marks, [*routes, Path(self._game.trail_tiles, TRAIL)])

    def lines(self, rows: int, *, teaching: bool) -> list[Line]:
        """The table, and then whichever notes still fit, the most needed first."""
        lines = [*self._heading(), *self._table()]
        kinds = [it for it in kinds_in(self._game.level) if it != Kind.SPARE or self._now.spares]
        notes = [self._tie()] if self._presses else []
        notes += [legend((mark_of(kind), kind.about)) for kind in kinds]
        if self._chart.milestones and not self._away and not self._game.actions:
            notes.append(
                prose(f"Point at {Kind.MILESTONE.glyph} to see how it splits the doors.", "faint")
            )
        if teaching and self._marks_splits:
            notes.append(legend((_NEW_SPLIT, "a place to press")))
        if teaching and self._presses:
            notes.append(prose("Numbers are steps.", "faint"))
        if teaching:
            notes.append([[], *prose(LUCK, "faint")])
        for note in notes:
            if len(lines + note) <= rows:
                lines += note
        return lines

    def _routes(self) -> list[Path]:
        chart, grid, origin, now = self._chart, self._chart.grid, self._there.tile, self._now
        changes = new_splits(chart, now.doors, now.tile) if self._marks_splits else {}
        paths = []
        for way, group in self._groups.items():
            routes = (chart.compasses[door].route(origin) or "" for door in members(group))
            tiles = {tile for route in routes for tile in grid.walk(origin, route)[1:]}
            ink = f"route-{way}"
            paths += [
                Path({origin + grid.offsets[way]} - changes.keys(), Mark(f"{arrow(way)} ", ink)),
                Path(tiles & changes.keys(), _NEW_SPLIT._replace(ink=ink)),
                Path(tiles, Mark("• ", ink)),
            ]
        # Off the routes, a mark is only noise where going there would lose a door.
        near = in_reach(chart, now.doors, changes, self._game.steps_left)
        return [*paths, Path(near, _NEW_SPLIT)]

    def _in_reach(self, door: int) -> bool:
        steps = self._game.steps_left
        return steps is None or self._away + self._chart.distance(door, self._there.tile) <= steps

    def _title(self) -> str:
        place = "there" if self._away else "here"
        if self._reads:
            return "The milestone may say"
        if self._is_dead:
            return f"No press works {place}"
        if not self._presses:
            return f"Steps from {place}"
        return f"If you press {place}" if self._there.presses else "If you had a press"

    def _heading(self) -> list[Line]:
        lines = prose(self._title(), "plan" if self._away else "text")
        if self._away:
            lines += prose(f"({counted(self._away, 'step')} from you)", "faint")
        if tried := self._now.doors & ~self._there.doors:
            lines += prose(f"You try {letters(tried)} first.", "faint")
        if self._passes_milestone:
            lines += prose(f"You pass {Kind.MILESTONE.glyph} first.", "faint")
        return lines

    def _table(self) -> list[Line]:
        if self._reads:
            return self._readings()
        if not self._presses:  # With no answer to come, the ways are not groups.
            return self._rows("", self._there.doors, "info")
        lines: list[Line] = []
        for way, group in self._groups.items():
            lines += self._rows(arrow(way), group, f"answer-{way}")
        if len(self._groups) == 1:
            lines += prose("It would rule out none.", "faint")
        return lines

    def _rows(self, label: str, doors: Doors, ink: str) -> list[Line]:
        cells, lines = [self._cell(door, ink) for door in members(doors)], []
        for first in range(0, len(cells), _DOORS_A_LINE):
            spans = (span for cell in cells[first : first + _DOORS_A_LINE] for span in cell)
            lines.append([(f" {'' if first else label:<3}", ink), *spans])
        return lines

    def _cell(self, door: int, ink: str) -> Line:
        distance = self._chart.distance(door, self._there.tile)
        if self._in_reach(door):
            return [(DOOR_LETTERS[door], ink), (f" {distance:<4}", "faint")]
        return [(DOOR_LETTERS[door], ink), (f" {distance}!".ljust(5), "bad")]

    def _readings(self) -> list[Line]:
        lines = []
        for away, group in self._by_distance.items():
            ink = "faint" if self._in_reach(members(group)[0]) else "bad"
            colour = self._tie_colours.get(group)
            doors = letters(group), f"answer-{colour}" if colour else "text"
            lines.append([(f" {counted(away, 'step'):>8}: ", ink), doors])
        return lines

    def _tie(self) -> list[Line]:
        tile = self._there.tile
        tied = self._chart.tied(self._there.doors, tile)
        if not tied:
            return []
        if tied.bit_count() > 1:
            text = f"{letters(tied)} each have two equal routes. The needle prefers ↑, then → ↓ ←."
            return prose(text, "faint")
        first, second, *_ = map(arrow, self._chart.shortest_ways(members(tied)[0], tile))
        text = f"{letters(tied)} is as near by {second}, but the needle prefers {first}."
        return prose(text, "faint")
