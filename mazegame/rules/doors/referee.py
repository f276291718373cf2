"""Referees one game of doors: it carries out each action, and says what was ruled out."""

from mazegame.core.game import Game
from mazegame.core.grid import Direction, Tile
from mazegame.core.referee import Referee, Remark
from mazegame.core.sight import Sight
from mazegame.core.text import counted
from mazegame.rules.doors import advice
from mazegame.rules.doors.chart import members
from mazegame.rules.doors.history import History
from mazegame.rules.doors.phrases import doors_are, letters, listed
from mazegame.rules.doors.plan import event
from mazegame.rules.doors.solver import DoorSolver, Situation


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
            self.news = "You pick up a spare press."
        elif tile in self.chart.milestones:
            away = counted(self.chart.farthest(self.now.doors, tile), "step")
            self.news = f"The milestone says {away}. {self._rule_out(before)}"
        elif self.now.doors != before.doors:
            self.news = self._rule_out(before)
        return False

    def refusal(self) -> str:
        if self.game.tile in self.chart.lodestone:
            return "The compass does not work on lodestone. No press was used."
        return ""

    def press(self) -> Direction:
        before = self.now
        direction = self.history.press()
        self.news = self._rule_out(before)
        is_draw = len(self.chart.by_distance(before.doors, before.tile)) == 1
        if is_draw and len(self.solver.needles(before)) == before.doors.bit_count() > 1:
            self.news = f"The doors were equally far, so the compass just picked one. {self.news}"
        return direction

    def stops_walk(self) -> bool:
        """Stop when a milestone has just ruled out doors, since the player may want a new goal."""
        return len(self.history.situations) - 2 in self.history.answers

    def stops_run(self) -> bool:
        """Also stop a run where a press would tell apart doors that it could not a step earlier."""
        is_new_split = self.chart.tells_more(self.now.doors, self.game.tile, self.game.tiles[-2])
        return super().stops_run() or (is_new_split and self.now.presses > 0)

    def way_on(self, ways: list[Direction]) -> Direction | None:
        """Stop a run one tile short of a spare press or a milestone.

        Stop it short of lodestone too, if a press here would rule out a door.
        """
        if not (way := super().way_on(ways)):
            return None
        there = self.solver.arrived(self.now, self.game.tile + self.chart.grid.offsets[way])
        is_last_chance = (
            there.tile in self.chart.lodestone and len(self.solver.needles(self.now)) > 1
        )
        if is_last_chance or event(self.solver, self.now, there) in ("spare press", "milestone"):
            return None
        return way

    def hopeless(self) -> Remark | None:
        return advice.hopeless(self.history)

    def hints(self) -> list[Remark]:
        return advice.hints(self.history)

    def slip(self) -> Remark | None:
        number = self.history.slip()
        return None if number is None else advice.slip(self.history, number, self.now.tile)

    def review(self) -> list[Remark]:
        return advice.review(self.history)

    def _rule_out(self, before: Situation) -> str:
        """Bring `goals` up to date, and return what to say of the doors that are gone and left."""
        left = self.now.doors
        self.goals = [self.chart.tiles[door] for door in members(left)]
        if left == before.doors:
            return "That rules out no door."
        gone = f"{doors_are(before.doors & ~left)} ruled out."
        if left.bit_count() > 1:
            return f"{gone} {listed(left)} are left."
        if self.history.is_lost(self.now):
            return f"{gone} Only {letters(left)} is left, but it is out of reach."
        return f"{gone} Only {letters(left)} is left, so it opens!"
