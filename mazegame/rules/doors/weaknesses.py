"""What makes a winnable doors level poor, and a change that mends it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from mazegame.core.kinds import TERRAIN, Kind
from mazegame.core.level import Level
from mazegame.rules.doors.difficulty import pars, play_hastily
from mazegame.rules.doors.terrain import solver_without, toothless
from mazegame.rules.doors.verdict import DoorsVerdict
from mazegame.rules.protocol import Flaw

USUAL_SLACK = 2
"""Steps above par: enough for one wrong step and back."""
_TERRAIN_CURES = {
    Kind.LODESTONE: "Spread it over the tiles where the best presses are made, or remove it.",
    Kind.SPARE: "Give a press fewer, or move it to a little way off the best route.",
    Kind.MILESTONE: "Give a press fewer, or move it nearer to the best route.",
}


def weaknesses(level: Level, verdict: DoorsVerdict) -> Iterator[Flaw]:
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
    for kind, why in toothless(level, verdict.solver, verdict.compass or 0):
        first = level.grid.position(level.tiles_of(kind)[0])
        message = f"The {kind.word} does not bite: {why}."
        yield Flaw("idle-terrain", message, _TERRAIN_CURES[kind], position=first)


def _wins_on_foot(level: Level, verdict: DoorsVerdict) -> bool:
    """A level that starts with no press is sound if it needs its spares or milestones."""
    if not level.terrain:
        return True
    on_foot = solver_without(TERRAIN, level, verdict.solver)
    return on_foot.fits(on_foot.start(0), verdict.steps or 0)


def _cure(level: Level, verdict: DoorsVerdict) -> tuple[str, str]:
    """One change that leaves no weakness at all, and its key."""
    if len(level.doors) < 3:
        return "Add a door: with two, no budget makes a puzzle.", ""
    budget = None
    for presses, steps in _good_budgets(level, verdict):
        if presses == verdict.compass:
            return f"Set steps: {steps}.", "steps"
        budget = f"Set compass: {presses} and steps: {steps}."
        if presses > (verdict.compass or 0):
            break
    if budget:
        return budget, "compass"
    cure = (
        "No budget makes this a puzzle. Add or move a door, so that the first split is a poor one."
    )
    return cure, ""


def _good_budgets(level: Level, verdict: DoorsVerdict) -> Iterator[tuple[int, int]]:
    """Presses and steps on which every press is needed, and the hasty player loses."""
    for presses, (par_with_fewer, par) in enumerate(pairwise(pars(verdict.solver)), 1):
        hasty = play_hastily(level, replace(verdict, compass=presses, steps=None)).steps_taken
        steps = min(par + USUAL_SLACK, par_with_fewer - 1, hasty - 1)
        if steps >= par:
            yield presses, steps
