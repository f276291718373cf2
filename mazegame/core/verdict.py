"""Whether a level can be won without luck, and how."""

from dataclasses import dataclass, field, replace

from mazegame.core.compass import Compass, with_presses
from mazegame.core.doors import DoorSolver
from mazegame.core.grid import PRESS
from mazegame.core.level import Level
from mazegame.core.plural import counted


@dataclass(frozen=True)
class Verdict:
    par: int | None
    needed: int | None
    compass: int | None
    """The presses in force: the level's own number, or what the rule fills in."""
    steps: int | None
    best_play: str | None = field(repr=False)
    """Actions that escape in `par` steps, whether or not the budget allows them."""
    guide: Compass | DoorSolver = field(repr=False, compare=False)
    """What answers the presses. The game reads the one that gave the verdict."""

    @property
    def short_of_steps(self) -> bool:
        return self.par is not None and self.steps is not None and self.par > self.steps

    @property
    def short_of_presses(self) -> bool:
        return self.needed is not None and self.needed > (self.compass or 0)

    @property
    def winnable(self) -> bool:
        return self.par is not None and not self.short_of_steps and not self.short_of_presses

    @property
    def proof(self) -> str | None:
        return self.best_play if self.winnable else None

    @property
    def route(self) -> str | None:
        """The moves of the best play."""
        return self.best_play and self.best_play.replace(PRESS, "")

    def unlimited(self) -> "Verdict":
        """This verdict with the budget raised until `best_play` can be played out."""
        has_doors = isinstance(self.guide, DoorSolver)
        return replace(self, steps=None, compass=self.compass if has_doors else self.needed)

    def __str__(self) -> str:
        if self.par is None:
            return "Not winnable: there is no way out"
        par = counted(self.par, "step")
        needs = f"needs {counted(self.needed or 0, 'press')}, has {self.compass or 0:,}"
        if self.winnable:
            limit = "" if self.steps is None else f", limit {self.steps:,}"
            return f"Winnable: {needs}; par {par}{limit}"
        if isinstance(self.guide, DoorSolver):
            presses = counted(self.compass or 0, "press")
            return f"Not winnable: needs {par} with {presses}, has {self.steps:,}"
        if not self.short_of_steps:
            return f"Not winnable by compass alone: {needs}"
        also = f"; {needs}" if self.short_of_presses else ""
        return f"Not winnable: needs {par}, has {self.steps:,}{also}"


def judge(level: Level) -> Verdict:
    """Say whether a level can be won without luck on its budget."""
    return _judge_doors(level) if level.doors else _judge_route(level)


def _judge_route(level: Level) -> Verdict:
    compass = Compass(level.grid, level.exit_tiles)
    route = compass.route(level.start_tile)
    if route is None:
        return Verdict(None, None, level.compass, level.steps, None, compass)
    actions = with_presses(level.grid, level.start_tile, route, level.rule)
    needed = len(actions) - len(route)
    presses = needed if level.compass is None else level.compass
    return Verdict(len(route), needed, presses, level.steps, actions, compass)


def _judge_doors(level: Level) -> Verdict:
    solver, start = DoorSolver(level), level.start_tile
    presses, steps = level.compass, level.steps
    if steps is None:
        presses = 1 if presses is None else presses
        steps = solver.cost(solver.all, presses, start)
    # Every useful press rules out a door, so one press fewer than the doors is all that can help.
    budgets = range(len(level.doors))
    needed = next((k for k in budgets if solver.can_escape(solver.all, k, start, steps)), None)
    if presses is None:
        presses = budgets[-1] if needed is None else needed
    par = solver.cost(solver.all, presses, start)
    return Verdict(par, needed, presses, steps, solver.proof(presses), solver)
