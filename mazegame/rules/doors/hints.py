"""Help during a game: hints that tell a little more each time, and the news that a game is lost."""

from functools import partial

from mazegame.core.compass import Compass
from mazegame.core.grid import Tile
from mazegame.core.referee import Remark
from mazegame.core.text import counted
from mazegame.rules.doors import review
from mazegame.rules.doors.chart import Chart, members
from mazegame.rules.doors.history import History
from mazegame.rules.doors.phrases import destination, extra, letters, listed, one_of
from mazegame.rules.doors.plan import Leg, answers_at, branches, next_leg
from mazegame.rules.doors.solver import DoorSolver, Situation

_SHADING_RADIUS = 4
"""A vague hint shades the tiles within this many steps of its centre."""
_SHADING_OFFSET = 2
"""That centre is this many steps short of the tile hinted at, so as not to give the tile away."""


def hopeless(history: History) -> Remark | None:
    """Return what went wrong in a game that can no longer be won, if counting steps shows it.

    Other losses are left to the hints. Announcing them too would let the player find the solution
    by trying each step in turn, with no thought.
    """
    sign = history.limit is not None and _sign_of_loss(history, history.limit)
    if not sign or (number := history.slip()) is None:
        return None
    cause = review.slip(history, number, history.now.tile)
    return cause._replace(text=f"{cause.text} {sign}", title="Not enough steps")


def _sign_of_loss(history: History, limit: int) -> str:
    """Return a sentence that shows the game to be lost, or "" if there is no simple one.

    There is one if a door is out of reach, or if nothing but walking can rule out any more doors.
    """
    solver, chart, now = history.solver, history.solver.chart, history.now
    steps, away = limit - now.taken, chart.farthest(now.doors, now.tile)
    if away > steps:
        door = letters(1 << max(members(now.doors), key=partial(chart.distance, tile=now.tile)))
        which = "is" if now.doors.bit_count() == 1 else "could be the last one left, but it is"
        return f"Door {door} {which} {counted(away, 'step')} away, and you have {steps:,}."
    can_read = any(solver.readings(now._replace(tile=tile)) for tile in chart.milestones)
    if now.presses or now.spares or can_read or not history.is_lost(now):
        return ""
    walk = f"walking to {listed(now.doors)} takes {solver.total(now) - now.taken:,} steps"
    return f"With no press left, {walk}, and you have {steps:,}."


def hints(history: History) -> list[Remark]:
    """Return the hints for this moment: whether it can be won, what to do next, and just where."""
    solver, chart, now = history.solver, history.solver.chart, history.now
    if not now.doors:
        return []
    if history.is_lost(now):
        return _hints_when_lost(history)
    total = solver.total(now)
    limit = history.limit or total
    standing = Remark(f"You can still win, with {extra(limit - total)}.", "good")
    leg = next_leg(solver, now)
    if now.doors.bit_count() == 1:
        door = chart.compasses[members(now.doors)[0]]
        line = chart.grid.walk(now.tile, door.route(now.tile) or "")
        text = f"Door {letters(now.doors)} is open. Follow the line to it."
        return [standing, Remark(text, highlights={"line": line})]
    if (now.presses or now.spares) and (tiles := _places_to_press(chart, now, limit)):
        text = f"{standing.text} Each ◇ shows where a press starts to tell more doors apart."
        standing = Remark(text, "good", {"diamond": tiles})
    return [
        standing,
        Remark(_vague(solver, now, leg, limit), highlights={"shaded": _shading(chart, leg)}),
        _exact(solver, leg),
    ]


def _hints_when_lost(history: History) -> list[Remark]:
    number = history.slip()
    if number is None:
        par = counted(history.solver.total(history.situations[0]), "step")
        return [Remark(f"Nobody can win this level: it takes {par}, and gives you fewer.", "bad")]
    slip = review.slip(history, number, history.now.tile)
    return [
        slip._replace(text=f"You can no longer win. {slip.text}"),
        review.better_way(history, number, slip._replace(text=""), history.now.tile),
    ]


def _places_to_press(chart: Chart, now: Situation, limit: int) -> set[Tile]:
    """Return the tiles where a press tells more than it would one step nearer to the player.

    So a corridor in which every press tells the same has just one. Tiles from which a door would
    be out of reach are left out.
    """
    away = Compass(chart.grid, [now.tile]).distances
    return {
        tile
        for tile, steps in away.items()
        if steps
        and now.taken + steps + chart.farthest(now.doors, tile) <= limit
        and all(
            chart.tells_more(now.doors, tile, other)
            for other in chart.neighbours[tile]
            if away[other] < steps
        )
    }


def _vague(solver: DoorSolver, now: Situation, leg: Leg, limit: int) -> str:
    """Return a hint that says what to do next, but only roughly where."""
    if leg.aim == "press":
        where = f"Among the shaded tiles, find one where a press leaves {_leaves(solver, leg)}."
        if len(solver.needles(now)) > 1 and not solver.press_fits(now, limit):
            worst = listed(solver.pressed(now)[1].doors)
            return f"A press here would leave {worst}, which are too far apart. {where}"
        return where
    if leg.aim != "door":
        return f"Go to the {leg.aim} among the shaded tiles before you do anything else."
    if any(branch.answers for branch in branches(solver, leg.end)):
        why = "Rule out a door on foot first, so that there are fewer to tell apart."
    elif now.presses:
        why = "From here, a press would save no steps."
    else:
        why = "You have no press, so walk to each door in turn."
    return f"{why} Start with one among the shaded tiles."


def _exact(solver: DoorSolver, leg: Leg) -> Remark:
    """Return a hint that draws the next leg of best play."""
    if len(leg.route) == 1:
        return Remark(f"Press the compass here. That leaves {_leaves(solver, leg)}.")
    if leg.aim == "press":
        text = f"Follow the line to the tile marked ! and press, to leave {_leaves(solver, leg)}."
        return Remark(text, highlights={"line": leg.route, "spot": [leg.end.tile]})
    return Remark(f"Follow the line {destination(solver, leg)}.", highlights={"line": leg.route})


def _leaves(solver: DoorSolver, leg: Leg) -> str:
    """Return, in words, the doors that each answer at the end of a leg would leave."""
    return one_of(left.doors for left in answers_at(solver, leg.end).values())


def _shading(chart: Chart, leg: Leg) -> set[Tile]:
    """Return an area that holds the end of a leg, and no other spare press or milestone."""
    centre = leg.route[max(len(leg.route) - 1 - _SHADING_OFFSET, 0)]
    return chart.around(centre, _SHADING_RADIUS) - chart.spares - chart.milestones | {leg.end.tile}
