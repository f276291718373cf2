"""What there is to say of a finished game: its mistakes, and why a winning plan holds."""

from collections.abc import Iterator

from mazegame.core.grid import DIRECTION_NAMES, PRESS
from mazegame.core.referee import Remark
from mazegame.core.text import counted
from mazegame.rules.doors.history import History
from mazegame.rules.doors.phrases import in_turn, letters, said, split, to_spare, when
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
    remarks += [remark for number in history.answers for remark in _answers(history, number)]
    return [*sorted(remarks, key=lambda remark: remark.after or 0), _summing_up(history)]


def slip(history: History, number: int) -> Remark:
    before = history.situations[number]
    better = history.solver.best_action(before)
    instead = "A press" if better == PRESS else f"Going {DIRECTION_NAMES[better]}"
    text = f"{where_it_slipped(history, number)} {instead} would have kept it."
    return Remark(text, "bad", {"spot": [before.tile]}, "The slip", number)


def where_it_slipped(history: History, number: int, place: str = "at the !") -> str:
    before, after = history.situations[number : number + 2]
    ways = {tile: way for way, tile in history.solver.chart.grid.ways(before.tile).items()}
    did = "pressed" if history.is_press(number) else f"went {DIRECTION_NAMES[ways[after.tile]]}"
    return f"The win slipped away {when(before.taken)}, {place}, when you {did}."


def why_it_slipped(history: History, number: int) -> Remark:
    before, after = history.situations[number : number + 2]
    short = counted(history.solver.total(after) - (history.limit or 0), "step")
    what = f"press left {letters(after.doors)}, and" if history.is_press(number) else "step left"
    text = f"That {what} you {short} short. {_better(history, number)}"
    best = next_leg(history.solver, before).route
    return slip(history, number)._replace(text=text, highlights={"route": best})


def _better(history: History, number: int) -> str:
    leg = next_leg(history.solver, history.situations[number])
    if leg.aim == "door":
        door = letters(history.solver.chart.door_at[leg.end.tile])
        return f"Best was to make for {door}, along the dots."
    if leg.aim != "press":
        return f"Best was to make for the {leg.aim}, along the dots."
    if len(leg.route) == 1:
        return "Best was to press at once."
    return f"Best was to press {counted(len(leg.route) - 1, 'step')} away, where the dots end."


def _mistakes(history: History, but: int | None) -> Iterator[Remark]:
    """A remark for each press that cost steps, and for each run of steps that did."""
    costs = {number: cost for number, cost in history.costs().items() if number != but}
    runs: list[list[int]] = []
    for number in costs:
        if number - 1 in costs and history.is_press(number - 1) == history.is_press(number):
            runs[-1].append(number)
        else:
            runs.append([number])
    for numbers in runs:
        pressed = history.is_press(numbers[0])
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


def _answers(history: History, number: int) -> Iterator[Remark]:
    """What a press or a milestone said, and then what else it might have."""
    earlier = [other for other in history.answers if other < number]
    groups = [left.doors for left in history.possible_answers(number).values()]
    answer, tile = said(history.answers[number]), history.situations[number + 1].tile
    asked, title = "milestone", "Milestone"
    if history.is_press(number):
        asked, title = "press", f"Press {sum(map(history.is_press, earlier)) + 1}"
    text = (
        f"This {asked} split the doors into {split(groups)}. It said {answer}, the worst for you."
    )
    if len(groups) == 1:
        text = f"Every door lay {answer}, so this press ruled out none."
    yield Remark(text, "info", {"spot": [tile]}, title, number)
    for branch in history.unplayed(number):
        first, *later = map(said, branch.answers[len(earlier) :])
        again = f", and then {', '.join(later)} at the !" if later else ""
        yield Remark(
            f"Had it said {first}{again}: go to {in_turn(branch.doors)}. {_out(history, branch)}",
            "info",
            {"spot": branch.asked_at, "route": branch.route},
            f"If {first}",
            number,
        )


def _summing_up(history: History) -> Remark:
    played = history.played()
    why = "No other answer takes longer" if played.answers else "You tried every door"
    text = f"{_out(history, played)} {why}, so the plan holds whichever door it was."
    return Remark(text, "good", {"route": played.route}, "Your way", len(history.situations) - 1)


def _out(history: History, branch: Branch) -> str:
    spare = "" if history.limit is None else f", with {to_spare(history.limit - branch.steps)}"
    return f"Out in {counted(branch.steps, 'step')}{spare}."
