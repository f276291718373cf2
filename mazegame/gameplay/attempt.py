"""One try at a level: a game, and what its player has around it.

That is the latest message, hints, undo and redo, the pointer, and any run or walk under way.
Nothing here is saved; `controller.py` does that.
"""

from collections.abc import Iterator
from math import inf

from mazegame.core.game import Game, Outcome
from mazegame.core.grid import HEADINGS, Direction, Position, Tile
from mazegame.core.referee import Remark
from mazegame.gameplay import narration, travel
from mazegame.rules import rule_of


class Attempt:
    def __init__(
        self,
        game: Game,
        *,
        one_life: bool = False,
        undo_is_free: bool = True,
        knows_rule: bool = False,
    ) -> None:
        self.game = game
        self.rule = rule_of(game.level)
        self.has_undo = self.rule.has_undo and not one_life
        self.undo_is_free = undo_is_free
        """Whether the player can undo and still earn the third star."""
        self.knows_rule = knows_rule
        """Whether the player knows this rule well enough to do without the text that teaches it."""
        self.message = narration.opening(game)
        self.hint: Remark | None = None
        """The hint being shown. It stays until the game changes."""
        self.bumped: Tile | None = None
        """The wall that the player has just walked into."""
        self.pointer: Tile | None = None
        """The tile that the player points at, with the mouse or with the keys."""
        self.pointing_by_keys = False
        self.travelling: Iterator[Direction] | None = None
        """The steps still to come in a run or a walk."""
        self.unexplained_press: int | None = None
        """How many actions had been played at a wasted press that no hint has explained yet."""
        self._undo_points: list[int] = []
        """How many actions the game had before each key that undo can take back."""
        self._undone: list[str] = []
        """The actions that each undo took back, the latest last."""
        self._hints: list[Remark] = []
        self._authors_hint = [Remark(game.level.hint)] if game.level.hint else []
        self._loss_told_by_hint: Remark | None = None
        # `_plan` and `_hopeless` each cache their latest question with its answer.
        self._plan: tuple[object, str | None] = None, None
        self._hopeless: tuple[object, Remark | None] = None, None

    # Moving and pressing

    def act(self, action: str) -> None:
        """Take one step, or press the compass."""
        self._add_undo_point()
        self._play(action)

    def run(self, direction: Direction) -> None:
        """Take the first step of a run. `advance` takes the rest."""
        self._start_travel(travel.run(self.game, direction))

    def walk_to(self, tile: Tile) -> None:
        """Take the first step toward a tile. `advance` takes the rest."""
        if (route := travel.route_to(self.game, tile)) is None:
            self.message = Remark("You know of no way to that tile.", "bad")
        else:
            self._start_travel(travel.walk(self.game, route))
            self.stop_pointing()

    def advance(self, steps: float = inf) -> None:
        """Go on with a run or a walk, for some steps or to its end."""
        while self.travelling and steps > 0:
            direction = None if self.game.over else next(self.travelling, None)
            if direction:
                self._play(direction)
                steps -= 1
            else:
                self.travelling = None

    def _start_travel(self, steps: Iterator[Direction]) -> None:
        self._add_undo_point()
        self.travelling = steps
        self.advance(1)

    def _play(self, action: str) -> None:
        game = self.game
        outcome = game.act(action)
        if outcome == Outcome.BUMPED:
            self.bumped = game.tile + game.level.grid.offsets[action]
        elif outcome in (Outcome.MOVED, Outcome.POINTED):
            self.hint, self._hints, self._undone = None, [], []
        if outcome == Outcome.POINTED:
            self.unexplained_press = len(game.actions) if game.referee.press_was_wasted() else None
        if said := narration.report(game, outcome):
            self.message = said
        elif outcome == Outcome.MOVED and self.message.tone != "text":
            # A message about one tile would mislead on the next. So might the level's note, once
            # the player has used the compass.
            self.message = Remark("", "text") if game.presses_used else narration.opening(game)

    # Hints

    @property
    def can_ask_why(self) -> bool:
        """Whether a hint would now explain a wasted press, which is free."""
        return self.unexplained_press is not None or self.game.referee.press_was_wasted()

    @property
    def hint_count(self) -> tuple[int, int]:
        """The number of the hint being shown, and how many there are for this moment."""
        return self._hints.index(self.hint) + 1 if self.hint in self._hints else 0, len(self._hints)

    def next_hint(self) -> None:
        """Show the next hint for this moment. After the last comes the first again."""
        referee = self.game.referee
        pressed_at, self.unexplained_press = self.unexplained_press, None
        if pressed_at is not None:  # The message that offered this hint has done its job.
            self.message = narration.opening(self.game)
        if pressed_at is not None and pressed_at < len(self.game.actions):
            self.hint = self._why_wasted(pressed_at)
            return
        if not self._hints:
            self._hints = referee.hints()
            if self._hints and self._hints[0].after is not None:
                self._loss_told_by_hint = self._hints[0]
            elif not referee.gives_authors_hint:
                self._hints, self._authors_hint = self._authors_hint + self._hints, []
        if self._hints:
            shown, count = self.hint_count
            self.hint = self._hints[shown % count]
            self.game.helped |= referee.hints_cost_a_star()
        else:
            self.hint, self.message = None, Remark(referee.no_hint, "faint")

    def _why_wasted(self, pressed_at: int) -> Remark:
        """Return the explanation of a wasted press, for a player who has since walked on."""
        then = self.game.rewound(pressed_at)
        why = then.referee.hints()[0]
        text = f"You pressed at the tile marked !. {why.text}"
        return why._replace(text=text, highlights={**why.highlights, "spot": [then.tile]})

    # Undo and redo

    def undo(self) -> None:
        """Take back all that the latest key did, such as a whole run."""
        if self._refuses_undo():
            return
        if done := len(self.game.actions):
            earlier = (point for point in self._undo_points if point < done)
            self.rewind(max(earlier, default=done - 1))
            cost = "" if self.undo_is_free else " In this puzzle, undo costs the third star."
            self.message = Remark(f"Undone.{cost}", "faint")

    def redo(self) -> None:
        """Play again what the latest undo took back, unless the player has since played on."""
        if self._refuses_undo():
            return
        if not self._undone or self.game.over:
            self.message = Remark("There is nothing to redo.", "faint")
            return
        *earlier, actions = self._undone
        self._add_undo_point()
        for action in actions:
            self._play(action)
        self._undone = earlier

    def rewind(self, count: int) -> None:
        """Take back all but the first `count` actions."""
        self._undone.append("".join(self.game.actions[count:]))
        self._undo_points = [point for point in self._undo_points if point < count]
        self.game = self.game.rewound(count)
        self.game.helped |= not self.undo_is_free
        self.hint, self._hints, self._loss_told_by_hint = None, [], None

    def _refuses_undo(self) -> bool:
        """Return whether this game has no undo, and if so tell the player why."""
        if not self.rule.has_undo:
            self.message = Remark("There is no undo in lantern and beacon levels.", "faint")
        elif not self.has_undo:
            self.message = Remark("There is no undo when you have only one life.", "faint")
        return not self.has_undo

    def _add_undo_point(self) -> None:
        if self.has_undo:
            self._undo_points.append(len(self.game.actions))

    # A game that can no longer be won

    @property
    def hopeless(self) -> Remark | None:
        """Why the game can no longer be won, once the referee or a hint has said so."""
        game, (asked_at, reason) = self.game, self._hopeless
        if game.over:
            return None
        if asked_at != (now := (game, len(game.actions))):
            reason = game.referee.hopeless() if game.verdict.winnable else None
            self._hopeless = now, reason
        return reason or self._loss_told_by_hint

    @property
    def may_go_back(self) -> bool:
        """Whether rewinding is allowed. It is once the player is told that they cannot win."""
        return (
            self.has_undo and self.game.verdict.winnable and bool(self.game.lost or self.hopeless)
        )

    def go_back(self) -> None:
        """Go back to the last moment at which the game could still be won."""
        if mistake := self.game.referee.slip():
            self.rewind(mistake.after or 0)
            further = " To go further back, use undo." if self.game.actions else ""
            self.message = Remark(f"You can still win from here.{further}", "good")

    # Pointing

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
        """The shortest route from the player to the pointer over seen tiles, if there is one."""
        if self.pointer is None:
            return None
        ends, (planned_for, route) = (self.game.tile, self.pointer), self._plan
        if planned_for != ends:
            route = travel.route_to(self.game, self.pointer)
            self._plan = ends, route
        return route
