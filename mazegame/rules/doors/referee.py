"""One game of doors: which are still possible, and what each action rules out."""

from mazegame.core.game import Game
from mazegame.core.grid import Direction, Tile
from mazegame.core.referee import Referee, Remark
from mazegame.core.sight import Sight
from mazegame.rules.doors import hints, review
from mazegame.rules.doors.history import History
from mazegame.rules.doors.phrases import letters
from mazegame.rules.doors.plan import Situation
from mazegame.rules.doors.solver import Doors, DoorSolver, members
from mazegame.rules.doors.splits import tells_more


class DoorsReferee(Referee):
    def __init__(self, game: Game, solver: DoorSolver) -> None:
        super().__init__(game)
        self.solver = solver
        self.doors: Doors = solver.all
        """The doors still possible."""
        self.goals = solver.tiles
        start = Situation(solver.all, game.verdict.compass or 0, game.tile)
        self.history = History(solver, start, game.verdict.steps)

    def new_sight(self) -> Sight:
        return Sight(self.game.level.grid, None)

    def enter(self, tile: Tile) -> bool:
        self.history.situations.append(self.history.now.walked(self.solver, tile))
        left = self.history.now.doors
        if left and left != self.doors:
            gone = self._narrow(left)
            self.news = f"Door {gone} is not the exit.{self._last_door() or ' Luck never helps.'}"
        return not left

    def press(self) -> Direction:
        direction, left = self.solver.answer(self.doors, self.game.presses_left, self.game.tile)
        self.history.answers[len(self.history.situations) - 1] = direction
        self.history.situations.append(self.history.now.answers(self.solver)[direction])
        gone = self._narrow(left)
        self.news = (
            f"That rules out {gone}.{self._last_door()}" if gone else "That rules out no door."
        )
        return direction

    def flawless(self) -> bool:
        return True

    def stops_run(self) -> bool:
        here, behind = (self.solver.split(self.doors, tile) for tile in self.game.tiles[:-3:-1])
        return super().stops_run() or bool(self.game.presses_left and tells_more(here, behind))

    def hopeless(self) -> Remark | None:
        return hints.hopeless(self.history)

    def hints(self) -> list[Remark]:
        return hints.hints(self.history)

    def slip(self) -> Remark | None:
        number = self.history.slip()
        return None if number is None else review.slip(self.history, number)

    def review(self) -> list[Remark]:
        return review.review(self.history)

    def _narrow(self, left: Doors) -> str:
        """Returns the letters of the doors ruled out."""
        gone, self.doors = self.doors & ~left, left
        self.goals = [self.solver.tiles[door] for door in members(left)]
        return letters(gone)

    def _last_door(self) -> str:
        return f" {letters(self.doors)} is the exit!" if self.doors.bit_count() == 1 else ""
