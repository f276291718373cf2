"""One game of doors: which are still possible, and what each action rules out."""

from mazegame.core.game import Game
from mazegame.core.grid import DIRECTION_NAMES, PRESS, Direction, Tile
from mazegame.core.level import DOOR_LETTERS
from mazegame.core.plural import counted
from mazegame.core.referee import Referee, Remark
from mazegame.core.sight import Sight
from mazegame.rules.doors.solver import Doors, DoorSolver, members


def letters(doors: Doors) -> str:
    return " ".join(DOOR_LETTERS[door] for door in members(doors))


class DoorsReferee(Referee):
    def __init__(self, game: Game, solver: DoorSolver) -> None:
        super().__init__(game)
        self.solver = solver
        self.doors: Doors = solver.all
        """The doors still possible."""
        self.goals = solver.tiles

    def new_sight(self) -> Sight:
        return Sight(self.game.level.grid, None)

    def enter(self, tile: Tile) -> bool:
        left = self.solver.after_step(self.doors, tile)
        if left and left != self.doors:
            gone = self._narrow(left)
            self.news = f"Door {gone} is not the exit.{self._last_door() or ' Luck never helps.'}"
        return not left

    def press(self) -> Direction:
        direction, left = self.solver.answer(self.doors, self.game.presses_left, self.game.tile)
        gone = self._narrow(left)
        self.news = (
            f"That rules out {gone}.{self._last_door()}" if gone else "That rules out no door."
        )
        return direction

    def flawless(self) -> bool:
        return True

    def stops_run(self) -> bool:
        here, behind = (self._split(tile) for tile in self.game.tiles[:-3:-1])
        return super().stops_run() or bool(
            self.game.presses_left and len(here) > 1 and here != behind
        )

    def can_still_win(self) -> bool:
        game = self.game
        steps = game.steps_left
        return steps is None or self.solver.can_escape(
            self.doors, game.presses_left, game.tile, steps
        )

    def slip(self) -> Remark | None:
        if not self.game.verdict.winnable:
            return None
        game = Game(self.game.level, self.game.verdict)
        referee = self.of(game)
        for count, action in enumerate(self.game.actions):
            doors, presses, tile, steps = (
                referee.doors,
                game.presses_left,
                game.tile,
                game.steps_taken,
            )
            game.act(action)
            if not referee.can_still_win():
                text = _slip_story(steps, action, self.solver.best_action(doors, presses, tile))
                return Remark(text, "bad", {"spot": [tile]}, "The slip", count)
        return None

    def _split(self, tile: Tile) -> set[Doors]:
        return set(self.solver.groups(self.doors, tile).values())

    def _narrow(self, left: Doors) -> str:
        """Returns the letters of the doors ruled out."""
        gone, self.doors = self.doors & ~left, left
        self.goals = [self.solver.tiles[door] for door in members(left)]
        return letters(gone)

    def _last_door(self) -> str:
        return f" {letters(self.doors)} is the exit!" if self.doors.bit_count() == 1 else ""


def _slip_story(steps: int, played: str, better: str) -> str:
    did = "pressed" if played == PRESS else f"went {DIRECTION_NAMES[played]}"
    instead = "A press" if better == PRESS else f"Going {DIRECTION_NAMES[better]}"
    when = f"after {counted(steps, 'step')}" if steps else "at the start"
    return f"The win slipped away {when}, at the !, when you {did}. {instead} would have kept it."
