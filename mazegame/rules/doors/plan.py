"""Best play as a person would tell it: places to make for, and a branch for each answer."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from mazegame.core.grid import Tile
from mazegame.rules.doors.chart import Doors
from mazegame.rules.doors.solver import Answer, DoorSolver, Situation

Aim = Literal["door", "spare", "milestone", "press"]


class Leg(NamedTuple):
    """A walk to the next thing that changes the game."""

    aim: Aim
    route: list[Tile]
    end: Situation
    """On arrival, before any answer."""


class Branch(NamedTuple):
    """One way that a game can go, to its end."""

    answers: tuple[Answer, ...]
    doors: list[Doors]
    """Those tried after the last answer, in order."""
    route: list[Tile]
    asked_at: list[Tile]
    steps: int
    """In the whole game."""


def event(solver: DoorSolver, before: Situation, there: Situation) -> Aim | None:
    """What changes the game on arriving somewhere, if anything does."""
    if there.doors != before.doors:
        return "door"
    if there.spares != before.spares:
        return "spare"
    return "milestone" if solver.readings(there) else None


def answers_at(solver: DoorSolver, now: Situation) -> Mapping[Any, Situation]:
    """What each answer would leave: a milestone's if one has news, or else a press's."""
    return solver.readings(now) or solver.needles(now)


def next_leg(solver: DoorSolver, start: Situation) -> Leg:
    """The plainest way on that wastes no step. A press is best at a fork, and clear of ties."""
    chart, total, queue = solver.chart, solver.total(start), [start]
    came_from = {start.tile: start.tile}
    stops: list[tuple[tuple[bool, bool], Aim, Situation]] = []
    for here in queue:
        ways = chart.grid.ways(here.tile).values()
        if aim := event(solver, start, here):
            stops.append(((False, False), aim, here))
            break
        if solver.press_fits(here, total):
            drawbacks = bool(chart.tied(here.doors, here.tile)), len(ways) < 3
            stops.append((drawbacks, "press", here))
            if not any(drawbacks):
                break
        for step in ways:
            if step not in came_from and solver.fits(there := solver.arrived(here, step), total):
                came_from[step] = here.tile
                queue.append(there)
    _, aim, end = min(stops, key=lambda stop: stop[0])
    route = [end.tile]
    while route[-1] != start.tile:
        route.append(came_from[route[-1]])
    return Leg(aim, route[::-1], end)


def branches(
    solver: DoorSolver, start: Situation, answers: tuple[Answer, ...] = ()
) -> Iterator[Branch]:
    """Best play against every run of answers."""
    here, route, tried = start, [start.tile], []
    while here.doors:
        leg = next_leg(solver, here)
        here, route = leg.end, route + leg.route[1:]
        if leg.aim == "door":
            tried.append(solver.chart.door_at[here.tile])
        elif leg.aim != "spare":
            for answer, left in answers_at(solver, here).items():
                for rest in branches(solver, left, (*answers, answer)):
                    yield rest._replace(
                        route=route + rest.route[1:], asked_at=[here.tile, *rest.asked_at]
                    )
            return
    yield Branch(answers, tried, route, [], here.taken)
