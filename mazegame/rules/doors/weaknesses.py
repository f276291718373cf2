"""The warnings that `check` gives for a doors level that can be won but is a poor puzzle."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from mazegame.core.kinds import TERRAIN, Kind
from mazegame.core.level import Level
from mazegame.rules.doors.difficulty import idle_terrain, pars, play_hastily, solver_without
from mazegame.rules.doors.verdict import DoorsVerdict
from mazegame.rules.protocol import Flaw

USUAL_EXTRA_STEPS = 2
"""A level usually allows this many steps more than par: enough for one wrong step and back."""
_TERRAIN_CURES = {
    Kind.LODESTONE: "Spread it over the tiles where the best presses are made, or remove it.",
    Kind.SPARE: "Give a press fewer, or move it to a little way off the best route.",
    Kind.MILESTONE: "Give a press fewer, or move it nearer to the best route.",
}


def weaknesses(level: Level, verdict: DoorsVerdict) -> Iterator[Flaw]:
    """Yield a warning, with its cure, for each way in which a winnable level is too easy."""
    faults = {}
    if verdict.needed == 0 and _wins_on_foot(level, verdict):
        faults["compass-not-needed"] = "The compass is not needed."
    if play_hastily(level, verdict).won:
        faults["hasty-player-wins"] = (
            "The hasty player wins: pressing at the first chance is good enough."
        )
    if faults:
        cure, key = _cure(level, verdict)
        yield from (Flaw(code, message, cure, key) for code, message in faults.items())
    for kind, why in idle_terrain(level, verdict.solver, verdict.compass or 0):
        first = level.grid.position(level.tiles_of(kind)[0])
        message = f"The {kind.word} does not bite: {why}."
        yield Flaw("idle-terrain", message, _TERRAIN_CURES[kind], position=first)


def _wins_on_foot(level: Level, verdict: DoorsVerdict) -> bool:
    """Return whether the level can be won with no press, no spare and no milestone."""
    on_foot = solver_without(TERRAIN, level, verdict.solver)
    return on_foot.fits(on_foot.start(0), verdict.steps or 0)


def _cure(level: Level, verdict: DoorsVerdict) -> tuple[str, str]:
    """Return the cure for a level that is too easy, and the header key that it changes, if any.

    It changes only the steps if that is enough. If not, it prefers more presses to fewer.
    """
    if len(level.doors) < 3:
        return "Add a door: with two, no budget makes a puzzle.", ""
    budget = None
    for presses, steps in _good_budgets(level, verdict):
        if presses == verdict.compass:
            return f"Set steps: {steps}.", "steps"
        budget = f"Set compass: {presses} and steps: {steps}."
        if presses > (verdict.compass or 0):
            break
    move_a_door = "Add or move a door, so that the first split is a poor one."
    return (budget, "compass") if budget else (f"No budget makes this a puzzle. {move_a_door}", "")


def _good_budgets(level: Level, verdict: DoorsVerdict) -> Iterator[tuple[int, int]]:
    """Yield each (presses, steps) with which every press is needed and the hasty player loses."""
    for presses, (par_with_fewer, par) in enumerate(pairwise(pars(verdict.solver)), 1):
        hasty = play_hastily(level, replace(verdict, compass=presses, steps=None)).steps_taken
        steps = min(par + USUAL_EXTRA_STEPS, par_with_fewer - 1, hasty - 1)
        if steps >= par:
            yield presses, steps
