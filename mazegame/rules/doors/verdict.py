"""The verdict on a doors level: whether it can be won with the presses and steps that it gives.

Under this rule the two trade against each other, since each press saves walking to some doors.
"""

from dataclasses import dataclass, field, replace
from typing import Self

from mazegame.core.game import Game
from mazegame.core.level import Level
from mazegame.core.text import counted
from mazegame.core.verdict import Verdict, Wording
from mazegame.rules.doors.chart import Chart
from mazegame.rules.doors.referee import DoorsReferee
from mazegame.rules.doors.solver import DoorSolver

_SMALL_LEVEL = 800
"""A level of up to this many tiles is so quick to solve that nothing is worked out in advance.

Each spare press doubles the solver's work, so it counts as doubling the tiles.
"""


@dataclass(frozen=True)
class DoorsVerdict(Verdict):
    solver: DoorSolver = field(repr=False, compare=False)

    PRESSES_SAVE_STEPS = True

    def referee(self, game: Game) -> DoorsReferee:
        return DoorsReferee(game, self.solver)

    def think_ahead(self) -> None:
        chart = self.solver.chart
        if len(chart.grid.walls) * 2 ** len(chart.spares) > _SMALL_LEVEL:
            self.solver.think_ahead(self.compass or 0)

    def unlimited(self) -> Self:
        return replace(self, steps=None)

    @property
    def needs(self) -> str:
        return f"{super().needs} to start" if self.solver.chart.spares else super().needs

    @property
    def wording(self) -> Wording:
        if self.winnable:
            return super().wording
        par, presses = counted(self.par or 0, "step"), counted(self.compass or 0, "press")
        return Wording("Not winnable", f"needs {par} with {presses}, has {self.steps:,}")


def judge_doors(level: Level) -> DoorsVerdict:
    """Return the verdict on a level. If it leaves out its presses or steps, fill them in."""
    solver = DoorSolver(Chart(level))
    presses, steps = level.compass, level.steps
    if steps is None:
        presses = 1 if presses is None else presses
        steps = solver.total(solver.start(presses))
    # Every useful press rules out a door, so one press fewer than the doors is all that can help.
    budgets = range(len(level.doors))
    needed = next((k for k in budgets if solver.fits(solver.start(k), steps)), None)
    if presses is None:
        presses = budgets[-1] if needed is None else needed
    par = solver.total(solver.start(presses))
    best_play = "".join(action for _, action in solver.best_line(presses))
    return DoorsVerdict(par, needed, presses, steps, best_play, solver)
