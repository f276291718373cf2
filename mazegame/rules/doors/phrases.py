"""How hints and reviews speak of doors and steps."""

from collections.abc import Iterable

from mazegame.core.grid import DIRECTION_NAMES
from mazegame.core.level import DOOR_LETTERS
from mazegame.core.text import counted
from mazegame.rules.doors.chart import Doors, members
from mazegame.rules.doors.solver import Answer


def letters(doors: Doors) -> str:
    return " ".join(DOOR_LETTERS[door] for door in members(doors))


def split(groups: Iterable[Doors]) -> str:
    """As in "AB / C": no group is broken across lines."""
    return " / ".join(letters(group).replace(" ", "") for group in groups)


def said(answer: Answer) -> str:
    return counted(answer, "step") if isinstance(answer, int) else DIRECTION_NAMES[answer]


def in_turn(doors: list[Doors]) -> str:
    """As in "A, C, then B"."""
    *first, last = map(letters, doors)
    return ", ".join([*first, f"then {last}"]) if first else last


def to_spare(steps: int) -> str:
    return f"{counted(steps, 'step') if steps else 'no step'} to spare"


def when(steps: int) -> str:
    return f"after {counted(steps, 'step')}" if steps else "at the start"
