"""Tells a doors player how they are doing: hints, the news of a lost game, and the review."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from mazegame.core.compass import Compass
from mazegame.core.grid import Tile
from mazegame.core.referee import Highlight, Remark
from mazegame.core.text import counted
from mazegame.rules.doors.chart import Chart, members
from mazegame.rules.doors.history import History
from mazegame.rules.doors.phrases import (
    destination,
    in_turn,
    letters,
    listed,
    one_of,
    said,
    to_spare,
)
from mazegame.rules.doors.plan import Branch, Leg, answers_at, branches, next_leg
from mazegame.rules.doors.solver import DoorSolver, Situation

_SHADING_RADIUS = 4
"""A hint that says only roughly where to go shades an area with a radius of this many steps."""
_SHADING_OFFSET = 2
"""A shaded area is centred this many steps short of the right tile, so as not to give it away."""
_ORDINALS = "first", "second", "third", "next"


def hopeless(history: History) -> Remark | None:
    """Return what went wrong in a game that can no longer be won, if counting steps shows it.

    Other losses are left to the hints. Announcing them too would let the player find the solution
    by trying each step in turn, with no thought.
    """
    sign = history.limit is not None and _sign_of_loss(history, history.limit)
    if not sign or (number := history.slip()) is None:
        return None
    cause = slip(history, number, history.now.tile)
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
    standing = Remark(f"You can still win, with {to_spare(limit - total)}.", "good")
    leg = next_leg(solver, now)
    if now.doors.bit_count() == 1:
        door = chart.compasses[members(now.doors)[0]]
        line = chart.grid.walk(now.tile, door.route(now.tile) or "")
        text = f"Door {letters(now.doors)} is open. Follow the thick line to it."
        return [standing, Remark(text, highlights={"line": line})]
    if (now.presses or now.spares) and (tiles := _places_to_press(chart, now, limit)):
        text = f"{standing.text} The tiles marked ◇ are worth a look as places to press."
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
    mistake = slip(history, number, history.now.tile)
    return [
        mistake._replace(text=f"You can no longer win. {mistake.text}"),
        _better_way(history, number, mistake._replace(text=""), history.now.tile),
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
        where = f"Among the shaded tiles, press where the compass must keep {_leaves(solver, leg)}."
        if len(solver.needles(now)) > 1 and not solver.press_fits(now, limit):
            worst = listed(solver.pressed(now)[1].doors)
            return f"A press here would leave {worst}, which are too far apart. {where}"
        return where
    if leg.aim != "door":
        return f"Go to the {leg.aim} among the shaded tiles before you do anything else."
    if any(branch.answers for branch in branches(solver, leg.end)):
        why = "Step on a door first, so that there are fewer doors to tell apart."
    elif now.presses:
        why = "From here, a press would save no steps."
    else:
        why = "You have no press, so walk to each door in turn."
    return f"{why} Start with a door among the shaded tiles."


def _exact(solver: DoorSolver, leg: Leg) -> Remark:
    """Return a hint that draws the best walk to the next door, press or other useful tile."""
    if len(leg.route) == 1:
        return Remark(f"Press the compass here. It must keep {_leaves(solver, leg)}.")
    if leg.aim == "press":
        text = "Follow the thick line to the tile marked !, and press the compass there."
        return Remark(text, highlights={"line": leg.route, "spot": [leg.end.tile]})
    return Remark(
        f"Follow the thick line {destination(solver, leg)}.", highlights={"line": leg.route}
    )


def _leaves(solver: DoorSolver, leg: Leg) -> str:
    """Return, in words, each set of doors that a press at the end of this walk might leave."""
    return one_of(left.doors for left in answers_at(solver, leg.end).values())


def _shading(chart: Chart, leg: Leg) -> set[Tile]:
    """Return an area that holds the end of this walk, and no other spare press or milestone."""
    centre = leg.route[max(len(leg.route) - 1 - _SHADING_OFFSET, 0)]
    return chart.around(centre, _SHADING_RADIUS) - chart.spares - chart.milestones | {leg.end.tile}


def review(history: History) -> list[Remark]:
    """Return the moments of a game that are worth going through, in order.

    A lost game ends on the action that lost it. A won game also shows what each press and milestone
    said, and the plan for each thing that it might have said instead.
    """
    number = history.slip()
    remarks = list(_mistakes(history, lost_at=number))
    if number is not None:
        tile = history.situations[number].tile
        return [*remarks, _better_way(history, number, slip(history, number, tile), tile)]
    if history.now.doors:  # The player gave up, or the level could never be won.
        return [] if history.is_lost(history.now) else remarks
    remarks += [remark for number in history.answers for remark in _answers(history, number)]
    return [*sorted(remarks, key=lambda remark: remark.after or 0), _summing_up(history)]


def slip(history: History, number: int, player: Tile) -> Remark:
    """Return one sentence on what went wrong at action `number`, which lost the game.

    `player` is where the player is drawn while the sentence is shown.
    """
    solver, situations = history.solver, history.situations
    before, after = situations[number : number + 2]
    place, marks = _place(before.tile, player)
    best = next_leg(solver, before).route
    if history.is_press(number):
        text = f"Your press on {place} left {listed(after.doors)}, which are too far apart."
        if after.doors == before.doors:
            text = f"Your press on {place} ruled out no door."
    elif (door := _door_walked_to(history, number)) and door != best[-1]:
        text = f"Walking to door {letters(solver.chart.door_at[door])} used too many steps."
        marks = {}
    elif len(best) == 1:
        text = f"You walked past {place} without using the compass."
    elif number and best[1] == situations[number - 1].tile:
        text = f"You walked too far: {place} was the last place to turn back."
    else:
        ways = {tile: way for way, tile in solver.chart.grid.ways(before.tile).items()}
        text = f"Going {said(ways[after.tile])} from {place} was a wrong turn."
    return Remark(text, "bad", marks, "What went wrong", number)


def _better_way(history: History, number: int, remark: Remark, player: Tile) -> Remark:
    """Return `remark` with a sentence added, and drawn, on what was best at action `number`."""
    leg = next_leg(history.solver, history.situations[number])
    place, marks = _place(leg.route[0], player)
    if len(leg.route) == 1:
        text = f"It was better to use the compass on {place}."
    else:
        goal = destination(history.solver, leg)
        text = f"From {place}, it was better to follow the thick line {goal}."
        marks["line"] = leg.route
    text = f"{remark.text} {text}".strip()
    return remark._replace(text=text, highlights={**remark.highlights, **marks})


def _place(tile: Tile, player: Tile) -> tuple[str, dict[Highlight, list[Tile]]]:
    """Return the words for a tile and what to draw on it. The player's own tile needs no mark."""
    return (
        ("the tile where you stand", {})
        if tile == player
        else ("the tile marked !", {"spot": [tile]})
    )


def _door_walked_to(history: History, number: int) -> Tile | None:
    """Return the tile of the first door ruled out from action `number` on, if that was on foot."""
    for before, after in pairwise(history.situations[number:]):
        if after.doors != before.doors:
            stepped_on = before.doors & history.solver.chart.door_at.get(after.tile, 0)
            return after.tile if stepped_on else None
    return None


def _mistakes(history: History, lost_at: int | None) -> Iterator[Remark]:
    """Yield a remark for each press that wasted steps, and for each stretch of walking that did.

    `lost_at` is the number of the action that lost the game, if any did. It has its own remark.
    """
    costs = {number: cost for number, cost in history.costs().items() if number != lost_at}
    stretches: list[list[int]] = []
    for number in costs:
        if number - 1 in costs and history.is_press(number - 1) == history.is_press(number):
            stretches[-1].append(number)
        else:
            stretches.append([number])
    for numbers in stretches:
        first, cost = numbers[0], counted(sum(costs[number] for number in numbers), "step")
        remark = Remark(f"This press wasted {cost}.", "bad", {}, "A poor press", first)
        if not history.is_press(first):
            tiles = [history.situations[number + 1].tile for number in numbers]
            text = f"Walking over the striped tiles wasted {cost}."
            remark = Remark(text, "bad", {"striped": tiles}, "A wrong turn", first)
        yield _better_way(history, first, remark, history.situations[first].tile)


def _answers(history: History, number: int) -> Iterator[Remark]:
    """Yield a remark on what a press or a milestone said, and one on each other way it could go."""
    earlier = [other for other in history.answers if other < number]
    groups = [left.doors for left in history.possible_answers(number).values()]
    answer = said(history.answers[number])
    place, marks = _place(history.situations[number + 1].tile, history.situations[number].tile)
    asked, verb, title = f"The milestone on {place}", "said", "Milestone"
    if history.is_press(number):
        asked, verb = "The compass", "pointed"
        title = f"Your {_ORDINALS[min(sum(map(history.is_press, earlier)), 3)]} press"
    text = f"{asked} could keep {one_of(groups)}. It {verb} {answer}, for the most walking."
    if len(groups) == 1:
        text = f"Every door lay to the {answer}, so this press ruled out none."
    yield Remark(text, "info", marks, title, number)
    for branch in history.unplayed(number):
        first, *later = map(said, branch.answers[len(earlier) :])
        marks, again = {"line": branch.route}, ""
        if later:
            marks["spot"] = branch.asked_at
            again = f", and then {', '.join(later)} at the tile{'s' * (len(later) > 1)} marked !"
        walk = f"you would follow the thick line to {in_turn(branch.doors)}"
        text = f"Had it {verb} {first}{again}, {walk}. You would {_win_in_words(history, branch)}."
        yield Remark(text, "info", marks, f"If it had {verb} {first}", number)


def _summing_up(history: History) -> Remark:
    """Return the last remark on a won game, which draws the player's whole walk."""
    played = history.played()
    text = f"The thick line is your walk. It took {counted(played.steps, 'step')}."
    if played.answers:
        text += " No other door would have taken you longer."
    return Remark(text, "good", {"line": played.route}, "Your way", len(history.situations) - 1)


def _win_in_words(history: History, branch: Branch) -> str:
    limit = "" if history.limit is None else f" of your {history.limit:,}"
    return f"win in {branch.steps:,}{limit} steps"
