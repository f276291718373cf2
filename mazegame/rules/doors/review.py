"""What there is to say of a finished game: its mistakes, and why a winning plan always holds."""

from collections.abc import Iterator
from itertools import pairwise

from mazegame.core.grid import Tile
from mazegame.core.referee import Highlight, Remark
from mazegame.core.text import counted
from mazegame.rules.doors.history import History
from mazegame.rules.doors.phrases import destination, extra, in_turn, letters, listed, one_of, said
from mazegame.rules.doors.plan import Branch, next_leg


def review(history: History) -> list[Remark]:
    """Return the moments of a game that are worth going through, in order.

    A lost game ends on the action that lost it. A won game also shows every answer, and the plan
    for each answer that was not given.
    """
    number = history.slip()
    remarks = list(_mistakes(history, lost_at=number))
    if number is not None:
        tile = history.situations[number].tile
        return [*remarks, better_way(history, number, slip(history, number, tile), tile)]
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
        text = f"You walked on from {place} without pressing."
    elif number and best[1] == situations[number - 1].tile:
        text = f"You walked too far: {place} was the last place to turn back."
    else:
        ways = {tile: way for way, tile in solver.chart.grid.ways(before.tile).items()}
        text = f"Going {said(ways[after.tile])} from {place} was a wrong turn."
    return Remark(text, "bad", marks, "What went wrong", number)


def better_way(history: History, number: int, remark: Remark, player: Tile) -> Remark:
    """Return `remark` with a sentence added, and drawn, on what was best at action `number`."""
    leg = next_leg(history.solver, history.situations[number])
    place, marks = _place(leg.route[0], player)
    if len(leg.route) == 1:
        text = f"It was better to press on {place}."
    else:
        text = f"From {place}, it was better to follow the line {destination(history.solver, leg)}."
        marks["line"] = leg.route
    text = f"{remark.text} {text}".strip()
    return remark._replace(text=text, highlights={**remark.highlights, **marks})


def _place(tile: Tile, player: Tile) -> tuple[str, dict[Highlight, list[Tile]]]:
    """Return the words for a tile, and the mark that they need. The player would hide a mark."""
    return ("this tile", {}) if tile == player else ("the tile marked !", {"spot": [tile]})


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
            text = f"Walking over the shaded tiles wasted {cost}."
            remark = Remark(text, "bad", {"shaded": tiles}, "A wrong turn", first)
        yield better_way(history, first, remark, history.situations[first].tile)


def _answers(history: History, number: int) -> Iterator[Remark]:
    """Yield a remark on what a press or a milestone said, and one on each other way it could go."""
    earlier = [other for other in history.answers if other < number]
    groups = [left.doors for left in history.possible_answers(number).values()]
    answer = said(history.answers[number])
    place, marks = _place(history.situations[number + 1].tile, history.situations[number].tile)
    asked, verb, title = f"The milestone on {place}", "said", "Milestone"
    if history.is_press(number):
        asked, verb = "This press", "pointed"
        title = f"Press {sum(map(history.is_press, earlier)) + 1}"
    text = f"{asked} could leave {one_of(groups)}. It {verb} {answer}, the hardest answer for you."
    if len(groups) == 1:
        text = f"Every door lay to the {answer}, so this press ruled out none."
    yield Remark(text, "info", marks, title, number)
    for branch in history.unplayed(number):
        first, *later = map(said, branch.answers[len(earlier) :])
        marks, again = {"line": branch.route}, ""
        if later:
            marks["spot"] = branch.asked_at
            again = f", and then {', '.join(later)} at the tile{'s' * (len(later) > 1)} marked !"
        walk = f"you would follow the line to {in_turn(branch.doors)}"
        text = (
            f"Had it {verb} {first}{again}, {walk}. That takes {_steps_in_words(history, branch)}."
        )
        yield Remark(text, "info", marks, f"If {first}", number)


def _summing_up(history: History) -> Remark:
    """Return the last remark on a won game, which draws the player's whole walk."""
    played = history.played()
    text = f"The line is your walk: {_steps_in_words(history, played)}."
    if played.answers:
        text += " No other answer would have taken longer."
    return Remark(text, "good", {"line": played.route}, "Your way", len(history.situations) - 1)


def _steps_in_words(history: History, branch: Branch) -> str:
    left = "" if history.limit is None else f", with {extra(history.limit - branch.steps)}"
    return f"{counted(branch.steps, 'step')} in all{left}"
