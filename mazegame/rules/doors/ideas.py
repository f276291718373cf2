"""Finds out what a player has to think of to win a level, and picks out levels that have an idea.

A level can have clever terrain and still be dull, if the cleverness is only needed for an answer
that the compass never gives. So this module plays every winning game against the real answers, and
keeps the ideas that all of those games use.
"""

from enum import Flag, auto
from functools import cache, reduce
from itertools import count
from operator import and_
from typing import NamedTuple

from mazegame.core.level import Level
from mazegame.rules import generate_without_fail
from mazegame.rules.doors.solver import Situation
from mazegame.rules.doors.verdict import DoorsVerdict, judge_doors
from mazegame.rules.generation.recipe import Recipe

_LONGEST_PAR = 28
"""A daily's solution has at most this many steps. A longer one is more counting than thinking."""
_MOST_FIRST_PRESSES = 3
"""If the first press can win on more tiles than this, finding one is no puzzle."""


class Idea(Flag):
    NONE = 0
    DOOR_FIRST = auto()
    """Step on a door while there is still a press to make."""
    OFF_FORK = auto()
    """Press on a tile that is neither a fork nor the start."""
    MILESTONE = auto()
    """Step on a milestone, so that the distance it names rules out a door."""
    EVERY_PRESS = auto()
    """Use every press in the level, which means fetching any spare press."""


def ideas_needed(verdict: DoorsVerdict) -> Idea:
    """Return the tactics that every win of a winnable level uses. It is slow on a large level."""
    solver, chart, limit = verdict.solver, verdict.solver.chart, verdict.steps or 0

    @cache
    def needed(now: Situation) -> Idea:
        has_press = bool(now.presses or now.spares)
        if now.doors.bit_count() == 1:
            return Idea.NONE if has_press else Idea.EVERY_PRESS
        options = []
        if solver.press_fits(now, limit):
            is_obvious = chart.is_fork(now.tile) or now.tile == chart.start
            used = Idea.NONE if is_obvious else Idea.OFF_FORK
            options.append(needed(solver.pressed(now)[1]) | used)
        for tile in chart.neighbours[now.tile]:
            if solver.fits(there := solver.walked(now, tile), limit):
                used = Idea.DOOR_FIRST if has_press else Idea.NONE
                used = Idea.MILESTONE if tile in chart.milestones else used
                options.append(needed(there) | (Idea.NONE if there.doors == now.doors else used))
        return reduce(and_, options)

    return needed(solver.start(verdict.compass or 0))


class Puzzle(NamedTuple):
    """A request for a small level that cannot be won without certain tactics."""

    recipe: Recipe
    ideas: Idea
    """The tactics that every win must use. Every win must also use all the presses."""
    least_luck: float
    """A player who acts at random may win at most one game in 2 ** `least_luck`."""

    def level(self, seed: str) -> Level:
        """Generate levels until one suits, and return it. A seed always gives the same level."""
        recipes = (self.recipe._replace(seed=f"{seed} {number}") for number in count())
        return next(filter(self._suits, map(generate_without_fail, recipes)))

    def _suits(self, level: Level) -> bool:
        from mazegame.rules.doors.difficulty import first_presses, luck  # The menu needs neither.

        verdict = judge_doors(level)
        if (verdict.par or 0) > _LONGEST_PAR:
            return False
        presses, chart = first_presses(verdict)[0].values(), verdict.solver.chart
        return (
            self.ideas | Idea.EVERY_PRESS in ideas_needed(verdict)
            and len(presses) <= _MOST_FIRST_PRESSES
            # A press feels like a trick if it works only because ties go in the order N, E, S, W.
            and not all(chart.tied(press.doors, press.tile) for press in presses)
            and luck(verdict).bits >= self.least_luck
        )
