"""Help with a game in progress, a little more at each asking."""

from itertools import combinations

from mazegame.core.grid import DIRECTION_NAMES, Tile
from mazegame.core.referee import Remark
from mazegame.core.text import counted
from mazegame.rules.doors import review
from mazegame.rules.doors.history import History
from mazegame.rules.doors.phrases import in_turn, letters, split, to_spare
from mazegame.rules.doors.plan import Leg, Situation, branches, next_leg
from mazegame.rules.doors.solver import DoorSolver, members

_AREA_REACH = 4
_OFF_CENTRE = 2
"""An area centred on the tile that it hints at would give that tile away."""


def hopeless(history: History) -> Remark | None:
    """Only what a player could read off the board: the rest is left to the hints."""
    if history.limit is None or not history.now.doors:
        return None
    why = _out_of_reach(history.solver, history.now, history.limit - history.now.taken)
    return Remark(why, "bad", title="Out of reach", after=history.slip()) if why else None


def _out_of_reach(solver: DoorSolver, now: Situation, steps: int) -> str:
    away = {door: solver.distance(door, now.tile) for door in members(now.doors)}
    far = max(away, key=away.__getitem__)
    if away[far] > steps:
        distance = counted(away[far], "step")
        return f"Door {letters(1 << far)} is {distance} away, and you have {steps:,}."
    for one, other in () if now.presses else combinations(away, 2):
        both = min(away[one], away[other]) + solver.distance(one, solver.tiles[other])
        if both > steps:
            doors = f"{letters(1 << one)} and {letters(1 << other)}"
            return f"No press is left. Trying {doors} takes {both:,} steps, and you have {steps:,}."
    return ""


def hints(history: History) -> list[Remark]:
    solver, now = history.solver, history.now
    if not now.doors:
        return []
    if history.is_lost(now):
        return _lost(history)
    total = now.total(solver)
    limit = history.limit or total
    standing = Remark(f"You can still win, with {to_spare(limit - total)}.", "good")
    leg = next_leg(solver, now)
    if now.doors.bit_count() == 1:
        text = f"{letters(now.doors)} is the exit, {_away(leg)}."
        return [standing, Remark(text, highlights={"route": leg.route})]
    if leg.door:
        kind, exact = _why_try(solver, now, leg), _try(solver, leg)
    else:
        kind, exact = _why_press(solver, now, leg, limit), _press(solver, leg, limit)
    return [
        standing,
        Remark(kind, highlights={"area": _area(solver, leg)}),
        Remark(exact, highlights={"spot": [leg.end.tile], "route": leg.route}),
    ]


def _lost(history: History) -> list[Remark]:
    number = history.slip()
    if number is None:
        par = counted(history.situations[0].total(history.solver), "step")
        return [Remark(f"Nobody can win this level: it needs {par}, and gives fewer.", "bad")]
    slip = review.slip(history, number)
    place = "here" if history.situations[number].tile == history.now.tile else "at the !"
    first = f"You can no longer win. {review.where_it_slipped(history, number, place)}"
    return [slip._replace(text=first), review.why_it_slipped(history, number)]


def _why_try(solver: DoorSolver, now: Situation, leg: Leg) -> str:
    if not now.presses:
        return "No press is left, so try the doors in turn. Begin with one in the marked area."
    if all(branch.answers == "" for branch in branches(solver, leg.end)):
        return "From here, walking is as quick as asking. Try a door in the marked area."
    return (
        "Try a door on foot before you press, so that the compass has fewer to tell apart. "
        "Look in the marked area."
    )


def _try(solver: DoorSolver, leg: Leg) -> str:
    first = f"Try door {letters(leg.door)}, {_away(leg)}."
    here, tried = leg.end, []
    while here.doors and (following := next_leg(solver, here)).door:
        here = following.end
        tried.append(following.door)
    then = f" Next go to {in_turn(tried)}." if tried else ""
    if here.doors:
        groups = solver.groups(here.doors, following.end.tile).values()
        then += f" Then one press can split the rest into {split(groups)}."
    return first + then


def _why_press(solver: DoorSolver, now: Situation, leg: Leg, limit: int) -> str:
    groups = solver.groups(now.doors, leg.end.tile).values()
    where = f"In the marked area, find a tile where a press splits the doors into {split(groups)}."
    answers = now.answers(solver).values()
    worst = max(answers, key=lambda left: left.total(solver))
    if len(answers) > 1 and not worst.fits(solver, limit):
        over = counted(worst.total(solver) - limit, "step")
        return f"A press here would leave {letters(worst.doors)}, and you {over} short. {where}"
    return where


def _press(solver: DoorSolver, leg: Leg, limit: int) -> str:
    where = f"at the !, {_away(leg)}" if len(leg.route) > 1 else "here"
    spare = ", ".join(
        f"{limit - left.total(solver):,} if {DIRECTION_NAMES[way]}"
        for way, left in leg.end.answers(solver).items()
    )
    return f"Press {where}. Any answer will do. Steps to spare: {spare}."


def _away(leg: Leg) -> str:
    return f"{counted(len(leg.route) - 1, 'step')} away"


def _area(solver: DoorSolver, leg: Leg) -> set[Tile]:
    area = {leg.route[-1 - _OFF_CENTRE :][0]}
    for _ in range(_AREA_REACH):
        area |= {step for tile in area for step in solver.grid.ways(tile).values()}
    return area
