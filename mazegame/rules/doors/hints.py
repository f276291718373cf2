"""Help with a game in progress, a little more at each asking."""

from itertools import combinations

from mazegame.core.grid import Tile
from mazegame.core.referee import Remark
from mazegame.core.text import counted
from mazegame.rules.doors import review
from mazegame.rules.doors.chart import Chart, members
from mazegame.rules.doors.history import History
from mazegame.rules.doors.phrases import in_turn, letters, said, split, to_spare
from mazegame.rules.doors.plan import Leg, answers_at, branches, next_leg
from mazegame.rules.doors.solver import DoorSolver, Situation
from mazegame.rules.doors.splits import in_reach, new_splits

_AREA_REACH = 4
_OFF_CENTRE = 2
"""An area centred on the tile that it hints at would give that tile away."""


def hopeless(history: History) -> Remark | None:
    """Only what a player could read off the board: the rest is left to the hints."""
    if history.limit is None or not history.now.doors:
        return None
    why = _out_of_reach(history.solver.chart, history.now, history.limit - history.now.taken)
    return Remark(why, "bad", title="Out of reach", after=history.slip()) if why else None


def _out_of_reach(chart: Chart, now: Situation, steps: int) -> str:
    away = {door: chart.distance(door, now.tile) for door in members(now.doors)}
    far = max(away, key=away.__getitem__)
    if away[far] > steps:
        distance = counted(away[far], "step")
        return f"Door {letters(1 << far)} is {distance} away, and you have {steps:,}."
    if now.presses or now.spares or chart.milestones:
        return ""
    for one, other in combinations(away, 2):
        both = min(away[one], away[other]) + chart.distance(one, chart.tiles[other])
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
    total = solver.total(now)
    limit = history.limit or total
    standing = Remark(f"You can still win, with {to_spare(limit - total)}.", "good")
    leg = next_leg(solver, now)
    if now.doors.bit_count() == 1:
        route = solver.chart.compasses[members(now.doors)[0]].route(now.tile) or ""
        text = f"{letters(now.doors)} is the exit, {counted(len(route), 'step')} away."
        return [
            standing,
            Remark(text, highlights={"route": solver.chart.grid.walk(now.tile, route)}),
        ]
    if (now.presses or now.spares) and not history.is_plain:
        splits = new_splits(solver.chart, now.doors, now.tile)
        if tiles := in_reach(solver.chart, now.doors, splits, limit - now.taken):
            text = f"{standing.text} Each ◇ is a tile where a press tells more."
            standing = Remark(text, "good", {"split": tiles})
    match leg.aim:
        case "door":
            vague, exact = _why_try(solver, now, leg), _try(solver, leg)
        case "press":
            vague, exact = _why_press(solver, now, leg, limit), _press(solver, leg, limit)
        case "spare":
            vague = "Pick up a spare before you press or try a door. Look in the marked area."
            exact = f"Follow the dots to the spare, {_away(leg)}."
        case "milestone":
            vague = "Read a milestone before you press or try a door. Look in the marked area."
            exact = f"Follow the dots to the milestone, {_away(leg)}. "
            exact += f"It splits the doors into {_split(solver, leg)}."
    return [
        standing,
        Remark(vague, highlights={"area": _area(solver.chart, leg)}),
        Remark(exact, highlights={"spot": [leg.end.tile], "route": leg.route}),
    ]


def _lost(history: History) -> list[Remark]:
    number = history.slip()
    if number is None:
        par = counted(history.solver.total(history.situations[0]), "step")
        return [Remark(f"Nobody can win this level: it needs {par}, and gives fewer.", "bad")]
    slip = review.slip(history, number)
    place = "here" if history.situations[number].tile == history.now.tile else "at the !"
    first = f"You can no longer win. {review.where_it_slipped(history, number, place)}"
    return [slip._replace(text=first), review.why_it_slipped(history, number)]


def _why_try(solver: DoorSolver, now: Situation, leg: Leg) -> str:
    if any(branch.answers for branch in branches(solver, leg.end)):
        return (
            "Try a door on foot before you ask, so that there are fewer to tell apart. "
            "Look in the marked area."
        )
    if not now.presses:
        return "No press is left, so try the doors in turn. Begin with one in the marked area."
    return "From here, walking is as quick as asking. Try a door in the marked area."


def _try(solver: DoorSolver, leg: Leg) -> str:
    door_at = solver.chart.door_at
    text = f"Try door {letters(door_at[leg.end.tile])}, {_away(leg)}."
    tried = []
    while leg.end.doors and (leg := next_leg(solver, leg.end)).aim == "door":
        tried.append(door_at[leg.end.tile])
    if tried:
        text += f" Next go to {in_turn(tried)}."
    if leg.aim == "spare" and leg.end.doors.bit_count() > 1:
        text += " Then fetch a spare."
    elif leg.aim in ("press", "milestone"):
        text += f" Then one {leg.aim} can split the rest into {_split(solver, leg)}."
    return text


def _why_press(solver: DoorSolver, now: Situation, leg: Leg, limit: int) -> str:
    groups = _split(solver, leg)
    where = f"In the marked area, find a tile where a press splits the doors into {groups}."
    answers = solver.needles(now).values()
    if len(answers) > 1 and not solver.press_fits(now, limit):
        worst = max(answers, key=solver.total)
        over = counted(solver.total(worst) - limit, "step")
        return f"A press here would leave {letters(worst.doors)}, and you {over} short. {where}"
    return where


def _press(solver: DoorSolver, leg: Leg, limit: int) -> str:
    where = f"at the !, {_away(leg)}" if len(leg.route) > 1 else "here"
    slack = ", ".join(
        f"{limit - solver.total(left):,} if {said(way)}"
        for way, left in solver.needles(leg.end).items()
    )
    return f"Press {where}. Any answer will do. Steps to spare: {slack}."


def _split(solver: DoorSolver, leg: Leg) -> str:
    return split(left.doors for left in answers_at(solver, leg.end).values())


def _away(leg: Leg) -> str:
    return f"{counted(len(leg.route) - 1, 'step')} away"


def _area(chart: Chart, leg: Leg) -> set[Tile]:
    return chart.around(leg.route[max(len(leg.route) - 1 - _OFF_CENTRE, 0)], _AREA_REACH)
