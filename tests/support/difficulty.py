"""The measure by which the doors chapter is ordered."""

from functools import cache
from math import log2

from mazegame import judge


def difficulty(level):
    """Bits of luck that a player needs who picks among the sensible actions at random.

    Sensible is a press that splits the doors, or a step toward a possible door that does not turn
    back without having learnt anything.
    """
    verdict = judge(level)
    solver, offsets = verdict.solver, level.grid.offsets

    @cache
    def chance(doors, presses, tile, behind, steps):
        if not solver.can_escape(doors, presses, tile, steps):
            return 0
        if doors.bit_count() <= 1:
            return 1
        groups = solver.groups(doors, tile)
        chances = []
        if presses and len(groups) > 1:
            _, left = solver.answer(doors, presses, tile)
            chances.append(chance(left, presses - 1, tile, None, steps))
        ways = [tile + offsets[way] for way in groups]
        for step in [step for step in ways if step != behind] or ways:
            left = solver.after_step(doors, step)
            chances.append(chance(left, presses, step, tile if left == doors else None, steps - 1))
        return sum(chances) / len(chances)

    luck = chance(solver.all, verdict.compass, level.start_tile, None, verdict.steps)
    return -log2(luck) if luck else float("inf")
