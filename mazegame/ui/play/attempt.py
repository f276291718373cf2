"""A game in the hands of a player: running, pointing, undoing, and what to say about each."""

from collections.abc import Iterator
from functools import cached_property

from mazegame.core import travel
from mazegame.core.game import Game, Outcome
from mazegame.core.grid import HEADINGS, Direction, Position, Tile
from mazegame.core.review import Slip, find_slip
from mazegame.render.game_scene import GameScene, ending_paths, playing_scene
from mazegame.render.scene import START, Mark, Path, Scene
from mazegame.ui.lines import Span
from mazegame.ui.play import words

SLIP = Mark("! ", "problem")
_PLAN = Mark("◦ ", "plan")


class Attempt:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.message: Span = words.opening(game)
        self.pointer: Tile | None = None
        self.pointing_by_keys = False
        self.travelling: Iterator[Direction] | None = None
        self._undo_points: list[int] = []
        self._plan: tuple[tuple[Tile, Tile], str | None] | None = None
        self._ending: Ending | None = None

    @property
    def ending(self) -> "Ending | None":
        if self.game.over and not self._ending:
            self._ending = Ending(self.game)
        return self._ending

    def act(self, action: str) -> None:
        self._mark_undo_point()
        self._play(action)

    def run(self, direction: Direction) -> None:
        self._set_off(travel.run(self.game, direction))

    def walk_to(self, tile: Tile) -> None:
        if (route := travel.route_to(self.game, tile)) is None:
            self.message = "You know of no way there.", "bad"
        else:
            self._set_off(iter(route))
            self.stop_pointing()

    def advance(self, steps: int | None = None) -> None:
        """Go on with a run or a walk: for some steps, or to its end."""
        while self.travelling and steps != 0:
            direction = None if self.game.over else next(self.travelling, None)
            if direction:
                self._play(direction)
                steps = steps and steps - 1
            else:
                self.travelling = None

    def undo(self) -> None:
        """Take back one key's worth of actions."""
        done = len(self.game.actions)
        if not self.game.solver:
            self.message = "Only doors levels have undo: here it would be a free look.", "faint"
        elif done:
            self.rewind(
                max((point for point in self._undo_points if point < done), default=done - 1)
            )
            self.message = "Undone. The third star needs a run without undo.", "faint"

    def rewind(self, count: int) -> None:
        self.game, self._ending = self.game.rewound(count), None
        self._undo_points = [point for point in self._undo_points if point < count]

    def point_at(self, position: Position | None) -> None:
        self.pointer = None if position is None else self.game.level.grid.tile(position)

    def move_pointer(self, direction: Direction, tiles: int) -> None:
        grid, (down, right) = self.game.level.grid, HEADINGS[direction]
        row, col = grid.position(self.pointer or self.game.tile)
        self.point_at(grid.nearest(row + down * tiles, col + right * tiles))

    def stop_pointing(self) -> None:
        self.pointer, self.pointing_by_keys = None, False

    @property
    def plan(self) -> str | None:
        """The way to the pointer, if there is a known one."""
        if self.pointer is None:
            return None
        ends = self.game.tile, self.pointer
        if not self._plan or self._plan[0] != ends:
            self._plan = ends, travel.route_to(self.game, self.pointer)
        return self._plan[1]

    def scene(self) -> Scene:
        if self.ending:
            return self.ending.scene
        game, scene = self.game, playing_scene(self.game)
        if self.pointer is not None and (self.pointing_by_keys or self.plan):
            scene.paths.insert(2, Path(set(scene.grid.walk(game.tile, self.plan or "")), _PLAN))
            scene.mark_pointer(self.pointer)
            if self.pointing_by_keys:
                scene.focus = self.pointer
        return scene

    def _set_off(self, moves: Iterator[Direction]) -> None:
        self._mark_undo_point()
        self.travelling = moves
        self.advance(1)

    def _mark_undo_point(self) -> None:
        if self.game.solver:
            self._undo_points.append(len(self.game.actions))

    def _play(self, action: str) -> None:
        doors = self.game.doors
        outcome = self.game.act(action)
        if said := words.report(self.game, outcome, doors):
            self.message = said
        elif outcome == Outcome.MOVED and self.message[1] != "text":
            # A word about one tile would mislead on the next; the author's note holds throughout.
            self.message = words.opening(self.game)


class Ending:
    """What is shown of a finished game, worked out once."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.slip: Slip | None = find_slip(game) if game.lost else None

    @cached_property
    def scene(self) -> Scene:
        scene = GameScene(self._game)
        scene.paths = ending_paths(self._game)
        scene.marks.setdefault(self._game.level.start_tile, START)
        if self.slip:
            scene.marks[self.slip.tile] = SLIP
        return scene
