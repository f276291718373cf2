"""Best play as a person would tell it: "go to A, then press there, and if it points north ...".

The solver knows only which single steps waste nothing. This module joins them into *legs*, each a
walk to the next thing that happens, and joins legs into a *branch* for each series of answers.
"""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from mazegame.core.grid import Tile
from mazegame.rules.doors.chart import Doors
from mazegame.rules.doors.solver import Answer, DoorSolver, Situation

Aim = Literal["door", "spare press", "milestone", "press"]


class Leg(NamedTuple):
    """A walk that ends at a door, a spare press, a milestone, or a tile to press on."""

    aim: Aim
    route: list[Tile]
    """Every tile of the walk, from the one where it starts."""
    end: Situation
    """The state of the game on arrival, before a press or a milestone there rules out doors."""


class Branch(NamedTuple):
    """One way that a game can go, up to the escape."""

    answers: tuple[Answer, ...]
    doors: list[Doors]
    """The doors stepped on after the last press or milestone, in order. The last of them opens."""
    route: list[Tile]
    asked_at: list[Tile]
    """The tiles of the route on which a press or a milestone rules out doors."""
    steps: int
    """The steps of the whole game, with those taken before the route starts."""


def event(solver: DoorSolver, before: Situation, there: Situation) -> Aim | None:
    """Return what the player finds on arriving `there`, or None if the tile changes nothing."""
    if there.doors != before.doors:
        return "door"
    if there.spares != before.spares:
        return "spare press"
    return "milestone" if solver.readings(there) else None


def answers_at(solver: DoorSolver, now: Situation) -> Mapping[Any, Situation]:
    """Return each thing that the player could be told on this tile, and the state it leads to.

    That is a distance if a milestone here can rule out a door, and otherwise a press's direction.
    """
    return solver.readings(now) or solver.needles(now)


def next_leg(solver: DoorSolver, start: Situation) -> Leg:
    """Return the best walk from `start` to the next door, press or other useful tile.

    Of equally good walks, it picks the easiest to explain: a press should not depend on how the
    compass breaks ties, and should be made at a fork. After that, it picks the shortest.
    """
    chart, total, queue = solver.chart, solver.total(start), [start]
    came_from = {start.tile: start.tile}
    ends: list[tuple[tuple[bool, bool], Aim, Situation]] = []
    for here in queue:
        if aim := event(solver, start, here):
            ends.append(((False, False), aim, here))
            break
        if solver.press_fits(here, total):
            drawbacks = bool(chart.tied(here.doors, here.tile)), not chart.is_fork(here.tile)
            ends.append((drawbacks, "press", here))
            if not any(drawbacks):
                break
        for step in chart.neighbours[here.tile]:
            if step not in came_from and solver.fits(there := solver.arrived(here, step), total):
                came_from[step] = here.tile
                queue.append(there)
    _, aim, end = min(ends, key=lambda end: end[0])
    route = [end.tile]
    while route[-1] != start.tile:
        route.append(came_from[route[-1]])
    return Leg(aim, route[::-1], end)


def branches(
    solver: DoorSolver, start: Situation, answers: tuple[Answer, ...] = ()
) -> Iterator[Branch]:
    """Yield a best game from `start` for each series of compass and milestone answers.

    `answers` are those given before `start`. Each branch's own list begins with them.
    """
    here, route, tried = start, [start.tile], []
    while here.doors:
        leg = next_leg(solver, here)
        here, route = leg.end, route + leg.route[1:]
        if leg.aim == "door":
            tried.append(solver.chart.door_at[here.tile])
        elif leg.aim != "spare press":
            for answer, left in answers_at(solver, here).items():
                for rest in branches(solver, left, (*answers, answer)):
                    yield rest._replace(
                        route=route + rest.route[1:], asked_at=[here.tile, *rest.asked_at]
                    )
            return
    yield Branch(answers, tried, route, [], here.taken)
