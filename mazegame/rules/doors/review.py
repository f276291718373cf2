"""What there is to say of a finished game: its mistakes, and why a winning plan holds."""

from collections.abc import Iterator
from itertools import groupby

from mazegame.core.grid import DIRECTION_NAMES, PRESS
from mazegame.core.referee import Remark
from mazegame.core.text import counted
from mazegame.rules.doors.history import History
from mazegame.rules.doors.phrases import in_turn, letters, split, to_spare, when
from mazegame.rules.doors.plan import Branch, next_leg


def review(history: History) -> list[Remark]:
    number = history.slip()
    remarks = list(_mistakes(history, but=number))
    if number is not None:
        why = why_it_slipped(history, number)
        return [
            *remarks,
            why._replace(text=f"{where_it_slipped(history, number, 'here')} {why.text}"),
        ]
    if history.now.doors:  # Given up, or never to be won.
        return [] if history.is_lost(history.now) else remarks
    remarks += [remark for press in history.answers for remark in _answers(history, press)]
    return [*sorted(remarks, key=lambda remark: remark.after or 0), _summing_up(history)]


def slip(history: History, number: int) -> Remark:
    before = history.situations[number]
    better = history.solver.best_action(before.doors, before.presses, before.tile)
    instead = "A press" if better == PRESS else f"Going {DIRECTION_NAMES[better]}"
    text = f"{where_it_slipped(history, number)} {instead} would have kept it."
    return Remark(text, "bad", {"spot": [before.tile]}, "The slip", number)


def where_it_slipped(history: History, number: int, place: str = "at the !") -> str:
    before, after = history.situations[number : number + 2]
    ways = {tile: way for way, tile in history.solver.grid.ways(before.tile).items()}
    did = "pressed" if number in history.answers else f"went {DIRECTION_NAMES[ways[after.tile]]}"
    return f"The win slipped away {when(before.taken)}, {place}, when you {did}."


def why_it_slipped(history: History, number: int) -> Remark:
    before, after = history.situations[number : number + 2]
    short = counted(after.total(history.solver) - (history.limit or 0), "step")
    what = f"press left {letters(after.doors)}, and" if number in history.answers else "step left"
    text = f"That {what} you {short} short. {_better(history, number)}"
    best = next_leg(history.solver, before).route
    return slip(history, number)._replace(text=text, highlights={"route": best})


def _better(history: History, number: int) -> str:
    leg = next_leg(history.solver, history.situations[number])
    if leg.door:
        return f"Best was to make for {letters(leg.door)}, along the dots."
    if len(leg.route) == 1:
        return "Best was to press at once."
    return f"Best was to press {counted(len(leg.route) - 1, 'step')} away, where the dots end."


def _mistakes(history: History, but: int | None) -> Iterator[Remark]:
    """A remark for each press that cost steps, and for each run of steps that did."""
    costs = {number: cost for number, cost in history.costs().items() if number != but}
    runs = groupby(enumerate(costs), lambda it: (it[1] - it[0], it[1] in history.answers))
    for (_, pressed), run in runs:
        numbers = [number for _, number in run]
        first, cost = numbers[0], counted(sum(costs[number] for number in numbers), "step")
        before = history.situations[first]
        what = "Pressing here" if pressed else "Going by the !"
        yield Remark(
            f"{what} cost {cost}. {_better(history, first)}",
            "bad",
            {
                "spot": [history.situations[number + 1].tile for number in numbers],
                "route": next_leg(history.solver, before).route,
            },
            "A costly press" if pressed else "A wrong turn",
            first,
        )


def _answers(history: History, press: int) -> Iterator[Remark]:
    before, count = history.situations[press], sum(number < press for number in history.answers)
    groups = history.solver.groups(before.doors, before.tile).values()
    said = DIRECTION_NAMES[history.answers[press]]
    text = f"This press split the doors into {split(groups)}. It said {said}, the worst for you."
    if len(groups) == 1:
        text = f"Every door lay {said}, so this press ruled out none."
    yield Remark(text, "info", {"spot": [before.tile]}, f"Press {count + 1}", press)
    for branch in history.unplayed(press):
        first, *later = (DIRECTION_NAMES[way] for way in branch.answers[count:])
        again = f", and then {', '.join(later)} at the !" if later else ""
        yield Remark(
            f"Had it said {first}{again}: go to {in_turn(branch.doors)}. {_out(history, branch)}",
            "info",
            {"spot": branch.press_tiles, "route": branch.route},
            f"If {first}",
            press,
        )


def _summing_up(history: History) -> Remark:
    played = history.played()
    why = "No other answer takes longer" if played.answers else "You tried every door"
    text = f"{_out(history, played)} {why}, so the plan holds whichever door it was."
    return Remark(text, "good", {"route": played.route}, "Your way", len(history.situations) - 1)


def _out(history: History, branch: Branch) -> str:
    spare = "" if history.limit is None else f", with {to_spare(history.limit - branch.steps)}"
    return f"Out in {counted(branch.steps, 'step')}{spare}."
