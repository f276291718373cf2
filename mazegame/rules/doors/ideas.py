"""Finds out what a player has to think of in order to win a level.

A level can have clever terrain and still be dull, if the cleverness is only needed for an answer
that the compass never gives. So this module plays every winning game against the real answers, and
keeps the ideas that all of those games use.
"""

from enum import Flag, auto
from functools import cache, reduce
from operator import and_

from mazegame.rules.doors.solver import Situation
from mazegame.rules.doors.verdict import DoorsVerdict


class Idea(Flag):
    NONE = 0
    DOOR_FIRST = auto()
    """Step on a door while there is still a press to make."""
    OFF_FORK = auto()
    """Press on a tile that is neither a fork nor the start."""
    MILESTONE = auto()
    """Let a milestone rule out a door."""
    EVERY_PRESS = auto()
    """Use every press in the level, which means fetching any spare press."""


def ideas_needed(verdict: DoorsVerdict) -> Idea:
    """Return the ideas without which a winnable level cannot be won. It suits small levels."""
    solver, chart, limit = verdict.solver, verdict.solver.chart, verdict.steps or 0

    @cache
    def needed(now: Situation) -> Idea:
        has_press = bool(now.presses or now.spares)
        if now.doors.bit_count() == 1:
            return Idea.NONE if has_press else Idea.EVERY_PRESS
        options = []
        if solver.press_fits(now, limit):
            is_obvious = chart.is_fork(now.tile) or now.tile == chart.start
            options.append(
                needed(solver.pressed(now)[1]) | (Idea.NONE if is_obvious else Idea.OFF_FORK)
            )
        for tile in chart.neighbours[now.tile]:
            if solver.fits(there := solver.walked(now, tile), limit):
                used = Idea.NONE
                if there.doors != now.doors and tile in chart.milestones:
                    used = Idea.MILESTONE
                elif there.doors != now.doors and has_press:
                    used = Idea.DOOR_FIRST
                options.append(needed(there) | used)
        return reduce(and_, options)

    return needed(solver.start(verdict.compass or 0))
