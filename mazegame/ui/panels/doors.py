"""The doors rule on screen: the doors, the routes to them, and what a press would do."""

from collections.abc import Mapping

from mazegame.board import scene
from mazegame.board.game_scene import game_scene
from mazegame.board.scene import ARROWS, EXIT, Mark, Scene, door_mark
from mazegame.core.game import Game
from mazegame.core.grid import DIRECTION_NAMES, Direction
from mazegame.core.kinds import Kind
from mazegame.core.level import DOOR_LETTERS, Level
from mazegame.core.sight import Sight
from mazegame.core.text import counted
from mazegame.rules.doors.chart import Doors, members
from mazegame.rules.doors.phrases import letters
from mazegame.rules.doors.plan import Branch
from mazegame.rules.doors.referee import DoorsReferee
from mazegame.ui.panels import Panel
from mazegame.ui.panels.gauges import Room
from mazegame.ui.text import Line

_TERRAIN_KEY = {
    Kind.LODESTONE: (("~~", "lodestone-key"), "the compass fails"),
    Kind.SPARE: (("+1", "spare"), "one more press"),
    Kind.MILESTONE: (("= ", "milestone"), "names a distance"),
}
_SHUT_DOOR = Mark("×", "shut-door", "shut-door")
_DOOR_COLUMNS = 7
"""The width of one door's letter and figure in the table."""


class DoorsPanel(Panel):
    commands = [("undo", "Undo"), ("hint", "Hint (-★)"), ("point", "Look ahead"), ("redo", "Redo")]
    follows_mouse = has_review = True

    @classmethod
    def first_sight(cls, level: Level) -> Sight:
        return Sight(level.grid, None)

    def scene(self) -> Scene:
        attempt = self.attempt
        outlook = _Outlook(self.game, attempt.plan or "")
        signs = outlook.signs()
        if (attempt.hint or attempt.hopeless) and not attempt.pointing_by_keys:
            # Leave out the routes and the ! signs, since a hint draws lines and a ! of its own.
            return _board(self.game, {door: sign.strip("!") for door, sign in signs.items()})
        board = _board(self.game, signs)
        board.lines += outlook.routes()
        return board

    def lines(self, room: Room) -> list[Line]:
        is_teaching = not (self.attempt.knows_rule or self.game.level.terrain)
        return _Outlook(self.game, self.attempt.plan or "").table(room, is_teaching)

    def notes(self, room: Room) -> list[list[Line]]:
        spares = DoorsReferee.of(self.game).now.spares
        key: list[Line] = [
            [(" ", "text"), sign, (f" {name}", "faint")]
            for kind, (sign, name) in _TERRAIN_KEY.items()
            if self.game.level.tiles_of(kind) and (kind != Kind.SPARE or spares)
        ]
        return [room.prose(_Outlook(self.game, self.attempt.plan or "").tie(), "faint"), key]

    def replay_scene(self) -> Scene:
        return _board(self.game, {})

    def ending_pages(self) -> list[tuple[Scene, str]]:
        """After a win, there is a page for each other answer that could have been given."""
        game, history = self.game, DoorsReferee.of(self.game).history
        asked = history.answers if game.won else ()
        others = [branch for number in asked for branch in history.unplayed(number)]
        return [(_board(game, {}), ""), *(_other_plan(game, branch) for branch in others)]


def _board(game: Game, signs: Mapping[int, str]) -> Scene:
    """Return the board with each door shut, open, or marked with its sign."""
    referee, board = DoorsReferee.of(game), game_scene(game)
    chart, now = referee.chart, referee.now
    left = members(now.doors)
    for door, tile in enumerate(chart.tiles):
        if tile == game.tile:
            continue
        if left == (door,) and chart.distance(door, game.tile) <= (game.steps_left or 0):
            board.marks[tile] = _open_door(door)
            board.exits = [tile]
        elif door in left:
            board.marks[tile] = door_mark(door, signs.get(door, ""))
        else:
            board.marks[tile] = _SHUT_DOOR
    for tile in chart.spares - now.spares - {game.tile}:
        del board.marks[tile]
        if way := game.arrow_tiles.get(tile):
            board.marks[tile] = ARROWS[way]
    board.exits = [game.tile] if game.won else board.exits
    return board


def _open_door(door: int) -> Mark:
    return EXIT._replace(label=DOOR_LETTERS[door] + EXIT.label)


def _other_plan(game: Game, branch: Branch) -> tuple[Scene, str]:
    """Return a board and a caption that show how another run of answers would have been met."""
    level, board = game.level, scene.level_scene(game.level)
    board.marks[level.start_tile] = scene.START
    last = members(branch.doors[-1])[0]
    for door, tile in enumerate(level.tiles_of(Kind.DOOR)):
        if door == last:
            board.marks[tile], board.exits = _open_door(door), [tile]
        elif 1 << door not in branch.doors:
            board.marks[tile] = _SHUT_DOOR
    asked_at = DoorsReferee.of(game).history.played().asked_at
    shared = len(branch.answers) - len(branch.asked_at)
    for tile, answer in zip([*asked_at[:shared], *branch.asked_at], branch.answers, strict=True):
        if isinstance(answer, str):
            board.marks[tile] = ARROWS[answer]._replace(ink="player", picture="badge")
    # The line follows the real game as far as the point where this plan parts from it.
    steps_before = branch.steps - len(branch.route) + 1
    board.lines = [scene.Line("route", [*game.tiles[:steps_before], *branch.route])]
    said = ", then ".join(
        DIRECTION_NAMES[it].lower() if isinstance(it, str) else f"{counted(it, 'step')} away"
        for it in branch.answers
    )
    result = (
        f"the thick line would win at door {DOOR_LETTERS[last]} in {counted(branch.steps, 'step')}"
    )
    return board, f"Suppose you had been told {said}. Then {result}."


class _Outlook:
    """What a press or a milestone would do on one tile: the player's, or one they point at."""

    def __init__(self, game: Game, walk: str) -> None:
        """`walk` leads from the player to the tile."""
        referee = DoorsReferee.of(game)
        solver, self._chart = referee.solver, referee.chart
        self._now = there = referee.now
        for tile in game.level.grid.walk(game.tile, walk)[1:]:
            # A milestone on the way gives no answer here, since that would be a free look.
            there = solver.arrived(there, tile)
        self._there, self._is_ahead = there, bool(walk)
        self._steps_left = (game.steps_left or 0) - len(walk)
        self._on_milestone = bool(solver.readings(there))
        has_press = (there.presses or there.spares) and there.doors.bit_count() > 1
        self._on_lodestone = bool(has_press) and there.tile in self._chart.lodestone
        self._groups: dict[Direction, Doors] = {}
        """The doors by the way that the compass would point, if it can be pressed there."""
        if has_press and not (self._on_lodestone or self._on_milestone):
            self._groups = self._chart.by_needle(there.doors, there.tile)

    def signs(self) -> dict[int, str]:
        """Return the sign beside each door's letter: its arrow, or ! if it is out of reach."""
        groups = self._groups.items()
        arrows = {door: ARROWS[way].label for way, group in groups for door in members(group)}
        return arrows | {it: "!" for it in members(self._there.doors) if self._left_at(it) < 0}

    def routes(self) -> list[scene.Line]:
        """Return the shortest route to each door, in the colour of its first step."""
        chart, start = self._chart, self._there.tile

        def walk_to(door: int) -> list[int]:
            return chart.grid.walk(start, chart.compasses[door].route(start) or "")

        return [scene.Line(way, *map(walk_to, members(it))) for way, it in self._groups.items()]

    def table(self, room: Room, is_teaching: bool) -> list[Line]:
        """Return the steps that would be left at each door, with the doors in their groups."""
        there, place = self._there, "there" if self._is_ahead else "here"
        rows: list[tuple[str, str, Doors]] = [("", "text", there.doors)]
        note = f"The compass fails {place}." if self._on_lodestone else ""
        if self._on_milestone:
            note = "The milestone would rule out all but one of these groups."
            groups = self._chart.by_distance(there.doors, there.tile)
            rows = [("=", "info", group) for group in groups.values()]
        elif self._groups:
            note = (
                f"A press {place} would rule out all but one of these groups."
                if is_teaching
                else ""
            )
            if len(self._groups) == 1:
                note = f"A press {place} would rule out no door."
            rows = [(ARROWS[way].label, way, group) for way, group in self._groups.items()]
        if ruled_out := self._now.doors & ~there.doors:
            note = f"Walking there rules out {letters(ruled_out)}. {note}"
        heading = "Steps you would have left at each door:"
        if self._is_ahead:
            heading = "Steps left at each door if you walk there first:"
        lines = room.prose(heading, "plan" if self._is_ahead else "text")
        per_line = (room.width - 3) // _DOOR_COLUMNS
        for label, ink, doors in rows:
            cells = [self._cell(door, ink) for door in members(doors)]
            for first in range(0, len(cells), per_line):
                spans = (span for cell in cells[first : first + per_line] for span in cell)
                lines.append([(f" {'' if first else label:<2}", ink), *spans])
        return lines + room.prose(note.strip(), "faint")

    def tie(self) -> str:
        """Return a sentence on the compass's choice for a door with two shortest routes."""
        tile = self._there.tile
        tied = self._chart.tied(self._there.doors, tile) if self._groups else 0
        if not tied:
            return ""
        if tied.bit_count() > 1:
            return "Of two equally short routes, the compass prefers ↑, then → ↓ ←."
        first, second, *_ = self._chart.shortest_ways(members(tied)[0], tile)
        choice = f"{ARROWS[first].label} to {ARROWS[second].label}"
        return f"Two routes to {letters(tied)} are equally short. The compass prefers {choice}."

    def _left_at(self, door: int) -> int:
        """Return the steps that would be left after walking straight to a door."""
        return self._steps_left - self._chart.distance(door, self._there.tile)

    def _cell(self, door: int, ink: str) -> Line:
        left = self._left_at(door)
        figure = f" {left:+}".ljust(_DOOR_COLUMNS - 1)
        return [(DOOR_LETTERS[door], ink), (figure, "bad" if left < 0 else "faint")]


PANEL = DoorsPanel
