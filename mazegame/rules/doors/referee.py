"""One game of doors: which are still possible, and what each action rules out."""

from mazegame.core.game import Game
from mazegame.core.grid import Direction, Tile
from mazegame.core.referee import Referee, Remark
from mazegame.core.sight import Sight
from mazegame.core.text import counted
from mazegame.rules.doors import hints, review
from mazegame.rules.doors.chart import members
from mazegame.rules.doors.history import History
from mazegame.rules.doors.phrases import letters
from mazegame.rules.doors.plan import event
from mazegame.rules.doors.solver import DoorSolver, Situation
from mazegame.rules.doors.splits import tells_more


class DoorsReferee(Referee):
    def __init__(self, game: Game, solver: DoorSolver) -> None:
        super().__init__(game)
        self.solver, self.chart = solver, solver.chart
        self.goals = self.chart.tiles
        self.history = History(solver, solver.start(game.verdict.compass or 0), game.verdict.steps)

    @property
    def now(self) -> Situation:
        return self.history.now

    def new_sight(self) -> Sight:
        return Sight(self.game.level.grid, None)

    def enter(self, tile: Tile) -> bool:
        before = self.now
        self.history.step(tile)
        if not self.now.doors:
            return True
        if tile in before.spares:
            self.presses_given += 1
            self.news = "A spare: you have one more press."
        elif tile in self.chart.milestones:
            away = counted(self.chart.farthest(self.now.doors, tile), "step")
            self.news = f"Milestone: the exit is {away} away. {self._ruled_out(before)}"
        elif self.now.doors != before.doors:
            gone = self._narrow(before)
            self.news = f"Door {gone} is not the exit. {self._last_door() or 'Luck never helps.'}"
        return False

    def refusal(self) -> str:
        if self.game.tile in self.chart.lodestone:
            return "The needle only spins on lodestone. Trying costs nothing."
        return ""

    def press(self) -> Direction:
        before = self.now
        direction = self.history.press()
        self.news = self._ruled_out(before)
        return direction

    def flawless(self) -> bool:
        return True

    def stops_walk(self) -> bool:
        """Where the walk was going may be wrong once a milestone has answered."""
        return len(self.history.situations) - 2 in self.history.answers

    def stops_run(self) -> bool:
        behind = self.chart.split(self.now.doors, self.game.tiles[-2])
        is_new_split = tells_more(self.chart.split(self.now.doors, self.game.tile), behind)
        return super().stops_run() or (is_new_split and self.now.presses > 0)

    def way_on(self, ways: list[Direction]) -> Direction | None:
        """A run stops short of a spare and a milestone, and of leaving a press for lodestone."""
        if not (way := super().way_on(ways)):
            return None
        there = self.solver.arrived(self.now, self.game.tile + self.chart.grid.offsets[way])
        is_last_chance = (
            there.tile in self.chart.lodestone and len(self.solver.needles(self.now)) > 1
        )
        if is_last_chance or event(self.solver, self.now, there) in ("spare", "milestone"):
            return None
        return way

    def hopeless(self) -> Remark | None:
        return hints.hopeless(self.history)

    def hints(self) -> list[Remark]:
        return hints.hints(self.history)

    def slip(self) -> Remark | None:
        number = self.history.slip()
        return None if number is None else review.slip(self.history, number)

    def review(self) -> list[Remark]:
        return review.review(self.history)

    def _narrow(self, before: Situation) -> str:
        """Returns the letters of the doors ruled out."""
        self.goals = [self.chart.tiles[door] for door in members(self.now.doors)]
        return letters(before.doors & ~self.now.doors)

    def _ruled_out(self, before: Situation) -> str:
        gone = self._narrow(before)
        return (
            f"That rules out {gone}. {self._last_door()}".strip()
            if gone
            else "That rules out no door."
        )

    def _last_door(self) -> str:
        return f"{letters(self.now.doors)} is the exit!" if self.now.doors.bit_count() == 1 else ""
