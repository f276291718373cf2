"""The small pieces of text that messages, hints and reviews have in common."""

from collections.abc import Iterable

from mazegame.core.grid import DIRECTION_NAMES
from mazegame.core.level import DOOR_LETTERS
from mazegame.core.text import counted
from mazegame.rules.doors.chart import Doors, members
from mazegame.rules.doors.plan import Leg
from mazegame.rules.doors.solver import Answer, DoorSolver


def letters(doors: Doors, between: str = " ") -> str:
    """Return the doors' letters, as in "A B C"."""
    return between.join(DOOR_LETTERS[door] for door in members(doors))


def listed(doors: Doors) -> str:
    """Return the doors' letters for use in a sentence, as in "A, B and C"."""
    return " and ".join(letters(doors, ", ").rsplit(", ", 1))


def doors_are(doors: Doors) -> str:
    """Return the start of a sentence: "Door A is", or "Doors A and B are"."""
    return f"Door {listed(doors)} is" if doors.bit_count() == 1 else f"Doors {listed(doors)} are"


def one_of(groups: Iterable[Doors]) -> str:
    """Return sets of doors as a choice, as in "only A and B, or only C"."""
    return ", or ".join(f"only {listed(group)}" for group in groups)


def in_turn(doors: list[Doors]) -> str:
    """Return doors in the order of a walk, as in "A, C, then B"."""
    *first, last = map(letters, doors)
    return ", ".join([*first, f"then {last}"]) if first else last


def destination(solver: DoorSolver, leg: Leg) -> str:
    """Return the words that finish "Follow the thick line", such as "to door B"."""
    if leg.aim == "door":
        return f"to door {letters(solver.chart.door_at[leg.end.tile])}"
    return (
        "and use the compass at its end" if leg.aim == "press" else f"to the {leg.aim} at its end"
    )


def said(answer: Answer) -> str:
    """Return what the compass or a milestone said in words, as in "north" or "5 steps"."""
    return counted(answer, "step") if isinstance(answer, int) else DIRECTION_NAMES[answer].lower()


def to_spare(steps: int) -> str:
    """Return "2 steps to spare", or "no steps to spare"."""
    return f"{counted(steps, 'step') if steps else 'no steps'} to spare"
