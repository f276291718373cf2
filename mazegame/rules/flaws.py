"""Finds the errors and warnings that `check` reports for a valid level, under any rule."""

from array import array
from collections.abc import Iterator
from itertools import filterfalse

from mazegame.core.compass import Compass
from mazegame.core.level import Level
from mazegame.core.text import counted
from mazegame.core.verdict import Verdict
from mazegame.rules import weaknesses
from mazegame.rules.protocol import Flaw
from mazegame.rules.route import usual_limit

_MOST_SEALED = 10
"""At most this many unreachable exits get a warning each. The rest are only counted."""


def shortfall(verdict: Verdict) -> Flaw | None:
    """Return the flaw that makes a level unwinnable, or None if it is winnable."""
    if not (cure := verdict.cure):
        return None
    if verdict.par is None:
        return Flaw("no-way-out", "There is no way out from the start.", cure)
    if verdict.short_of_steps:
        message = f"The level needs {counted(verdict.par, 'step')}, and has {verdict.steps:,}."
        return Flaw("too-few-steps", message, cure, "steps")
    message = (
        f"The level needs {counted(verdict.needed or 0, 'press')}, and has {verdict.compass:,}."
    )
    return Flaw("too-few-presses", message, cure, "compass")


def faults_of_design(level: Level, verdict: Verdict) -> Iterator[Flaw]:
    """Yield the warnings for a level: first those of its own rule, then those of every rule."""
    yield from (own := weaknesses(level, verdict))
    # If the rule has already suggested a number of steps or presses, do not suggest another.
    if verdict.winnable and not any(flaw.key in ("compass", "steps") for flaw in own):
        yield from _loose_budget(level, verdict)
    if verdict.par is not None and len(level.exits) > 1:
        yield from _sealed_exits(level)


def _loose_budget(level: Level, verdict: Verdict) -> Iterator[Flaw]:
    """Yield a warning if the level allows more than about twice the steps or presses needed."""
    par, needed = verdict.par or 0, verdict.needed or 0
    if level.steps and level.steps > 2 * par + 10:
        message = f"The limit of {level.steps:,} steps is far above the {par:,} needed."
        yield Flaw("too-many-steps", message, f"Set steps: {usual_limit(par)}.", "steps")
        if verdict.PRESSES_SAVE_STEPS:
            return  # Once the step limit is lowered, the extra presses may be needed.
    if needed and level.compass and level.compass > 2 * needed + 2:
        message = f"The level gives {level.compass:,} presses, far above the {needed:,} needed."
        yield Flaw("too-many-presses", message, f"Set compass: {needed}.", "compass")


def _sealed_exits(level: Level) -> Iterator[Flaw]:
    from_start = Compass(level.grid, [level.start_tile])
    sealed = array("i", filterfalse(from_start.reaches, level.exit_tiles))
    for number, at in enumerate(map(level.grid.position, sealed[:_MOST_SEALED]), 1):
        message = "This exit cannot be reached from the start."
        if number == _MOST_SEALED < len(sealed):
            message += f" Nor can {len(sealed) - number:,} more."
        yield Flaw("sealed-exit", message, "Open a way to the exit, or remove it.", position=at)
