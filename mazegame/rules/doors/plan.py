"""Best play as a person would tell it: doors to try, places to press, and a branch an answer."""

from collections.abc import Iterator
from typing import NamedTuple

from mazegame.core.grid import Direction, Tile
from mazegame.rules.doors.solver import Doors, DoorSolver


class Situation(NamedTuple):
    doors: Doors
    presses: int
    tile: Tile
    taken: int = 0
    """Steps so far."""

    def total(self, solver: DoorSolver) -> int:
        """The steps of the whole game, with best play from here."""
        if not self.doors:
            return self.taken
        return self.taken + solver.cost(self.doors, self.presses, self.tile)

    def fits(self, solver: DoorSolver, limit: int) -> bool:
        """Whether `total` is at most `limit`."""
        return solver.can_escape(self.doors, self.presses, self.tile, limit - self.taken)

    def walked(self, solver: DoorSolver, tile: Tile) -> "Situation":
        """After a step to a neighbouring tile."""
        return Situation(solver.after_step(self.doors, tile), self.presses, tile, self.taken + 1)

    def answers(self, solver: DoorSolver) -> dict[Direction, "Situation"]:
        """What each answer to a press here would leave."""
        return {
            way: Situation(group, self.presses - 1, self.tile, self.taken)
            for way, group in solver.groups(self.doors, self.tile).items()
        }

    def press_fits(self, solver: DoorSolver, limit: int) -> bool:
        """Whether a press here splits the doors, and every answer can be met within `limit`."""
        answers = self.answers(solver).values() if self.presses else ()
        return len(answers) > 1 and all(left.fits(solver, limit) for left in answers)


class Leg(NamedTuple):
    """A walk to a door, or to a press."""

    route: list[Tile]
    end: Situation
    """On arrival, before any press."""
    door: Doors
    """The door that it tries. With none, it ends in a press."""


class Branch(NamedTuple):
    """One way that a game can go, to its end."""

    answers: str
    doors: list[Doors]
    """Those tried after the last answer, in order."""
    route: list[Tile]
    press_tiles: list[Tile]
    steps: int
    """In the whole game."""


def next_leg(solver: DoorSolver, start: Situation) -> Leg:
    """The plainest way on that wastes no step: to a door or a fork, clear of ties, and near."""
    total, queue = start.total(solver), [start]
    came_from = {start.tile: start.tile}
    stops: list[tuple[tuple[bool, bool], Situation]] = []
    for here in queue:
        ways = solver.grid.ways(here.tile).values()
        if here.doors != start.doors:
            stops.append(((False, False), here))
        elif here.press_fits(solver, total):
            stops.append(((bool(solver.tied(here.doors, here.tile)), len(ways) < 3), here))
        if stops and not any(stops[-1][0]):
            break
        for step in ways:
            if step not in came_from and (there := here.walked(solver, step)).fits(solver, total):
                came_from[step] = here.tile
                queue.append(there)
    _, end = min(stops, key=lambda stop: stop[0])
    route = [end.tile]
    while route[-1] != start.tile:
        route.append(came_from[route[-1]])
    return Leg(route[::-1], end, start.doors & ~end.doors)


def branches(solver: DoorSolver, start: Situation, answers: str = "") -> Iterator[Branch]:
    """Best play against every run of answers, in compass order."""
    here, route, tried = start, [start.tile], []
    while here.doors:
        leg = next_leg(solver, here)
        here, route = leg.end, route + leg.route[1:]
        if not leg.door:
            for way, left in here.answers(solver).items():
                for rest in branches(solver, left, answers + way):
                    yield rest._replace(
                        route=route + rest.route[1:], press_tiles=[here.tile, *rest.press_tiles]
                    )
            return
        tried.append(leg.door)
    yield Branch(answers, tried, route, [], here.taken)
