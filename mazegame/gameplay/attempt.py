"""A game in the hands of a player: running, pointing, undoing, hints, and what to say of each."""

from collections.abc import Iterator
from math import inf

from mazegame.core.game import Game, Outcome
from mazegame.core.grid import HEADINGS, Direction, Position, Tile
from mazegame.core.referee import Remark
from mazegame.gameplay import narration, travel
from mazegame.rules import rule_of


class Attempt:
    def __init__(self, game: Game, *, one_life: bool = False, is_seasoned: bool = False) -> None:
        self.game = game
        self.rule = rule_of(game.level)
        self.has_undo = self.rule.has_undo and not one_life
        self.is_seasoned = is_seasoned
        """Whether the player knows this rule well enough to do without the text that teaches it."""
        self.message = narration.opening(game)
        self.hint: Remark | None = None
        """The hint on show. It holds until the game changes."""
        self.bumped: Tile | None = None
        """The wall that the latest move ran into."""
        self.pointer: Tile | None = None
        self.pointing_by_keys = False
        self.travelling: Iterator[Direction] | None = None
        self._undo_points: list[int] = []
        self._plan: tuple[tuple[Tile, Tile] | None, str | None] = None, None
        self._hopeless: tuple[object, Remark | None] = None, None
        self._known_loss: Remark | None = None
        self._hints: list[Remark] = []
        self._authors_hint = [Remark(game.level.hint)] if game.level.hint else []

    def act(self, action: str) -> None:
        self._mark_undo_point()
        self._play(action)

    def run(self, direction: Direction) -> None:
        self._set_off(travel.run(self.game, direction))

    def walk_to(self, tile: Tile) -> None:
        if (route := travel.route_to(self.game, tile)) is None:
            self.message = Remark("You know of no way there.", "bad")
        else:
            self._set_off(travel.walk(self.game, route))
            self.stop_pointing()

    def advance(self, steps: float = inf) -> None:
        """Go on with a run or a walk: for some steps, or to its end."""
        while self.travelling and steps > 0:
            direction = None if self.game.over else next(self.travelling, None)
            if direction:
                self._play(direction)
                steps -= 1
            else:
                self.travelling = None

    def next_hint(self) -> None:
        """Show the next of this moment's hints, and after the last the first again."""
        referee = self.game.referee
        if not self._hints:
            self._hints = referee.hints()
            if self._hints and self._hints[0].after is not None:
                self._known_loss = self._hints[0]
            elif not referee.gives_authors_hint:  # It is for a game that can be won.
                self._hints, self._authors_hint = self._authors_hint + self._hints, []
        if not self._hints:
            self.message = Remark(referee.no_hint, "faint")
            return
        number = (self._hints.index(self.hint) + 1) % len(self._hints) if self.hint else 0
        self.hint = self._hints[number]
        self.game.helped |= referee.hints_cost_a_star()

    @property
    def hint_count(self) -> tuple[int, int]:
        """Which hint is on show, and of how many."""
        return self._hints.index(self.hint) + 1 if self.hint else 0, len(self._hints)

    def undo(self) -> None:
        """Take back one key's worth of actions."""
        done = len(self.game.actions)
        if not self.rule.has_undo:
            self.message = Remark("There is no undo in the dark: it would be a free look.", "faint")
        elif not self.has_undo:
            self.message = Remark("There is no undo on one life.", "faint")
        elif done:
            earlier = (point for point in self._undo_points if point < done)
            self.rewind(max(earlier, default=done - 1))
            self.message = Remark("Undone. The third star needs a run without undo.", "faint")

    def rewind(self, count: int) -> None:
        self.game, self.hint, self._hints = self.game.rewound(count), None, []
        self._known_loss = None
        self._undo_points = [point for point in self._undo_points if point < count]

    @property
    def hopeless(self) -> Remark | None:
        """Why a level that could be won no longer can be, if that is plain or a hint said so."""
        game, (asked_at, plain) = self.game, self._hopeless
        if game.over:
            return None
        if asked_at != (now := (game, len(game.actions))):
            plain = game.referee.hopeless() if game.verdict.winnable else None
            self._hopeless = now, plain
        return plain or self._known_loss

    @property
    def may_rewind(self) -> bool:
        """Only once the player has been told that the game is lost."""
        told = self.game.lost or self.hopeless
        return bool(told) and self.has_undo and self.game.verdict.winnable

    def go_back_to_slip(self) -> None:
        if slip := self.game.referee.slip():
            self.rewind(slip.after or 0)
            self.message = self.game.referee.hints()[0]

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
        ends, (planned_for, route) = (self.game.tile, self.pointer), self._plan
        if planned_for != ends:
            route = travel.route_to(self.game, self.pointer)
            self._plan = ends, route
        return route

    def _set_off(self, moves: Iterator[Direction]) -> None:
        self._mark_undo_point()
        self.travelling = moves
        self.advance(1)

    def _mark_undo_point(self) -> None:
        if self.has_undo:
            self._undo_points.append(len(self.game.actions))

    def _play(self, action: str) -> None:
        outcome = self.game.act(action)
        if outcome == Outcome.BUMPED:
            self.bumped = self.game.tile + self.game.level.grid.offsets[action]
        elif outcome in (Outcome.MOVED, Outcome.POINTED):
            self.hint, self._hints = None, []
        if said := narration.report(self.game, outcome):
            self.message = said
        elif outcome == Outcome.MOVED and self.message.tone != "text":
            # A word about one tile would mislead on the next; the author's note holds throughout.
            self.message = narration.opening(self.game)
