"""The record of one game of doors, and what can be learnt by looking back over it."""

from bisect import bisect_left
from collections.abc import Mapping
from itertools import pairwise

from mazegame.core.grid import Direction, Tile
from mazegame.rules.doors.plan import Branch, answers_at, branches
from mazegame.rules.doors.solver import Answer, DoorSolver, Situation


class History:
    """Every state of a game so far, and all that the compass and the milestones have said.

    Actions are numbered from 0. Action n leads from `situations[n]` to `situations[n + 1]`.
    `limit` is the number of steps that the level allows.
    """

    def __init__(self, solver: DoorSolver, start: Situation, limit: int | None) -> None:
        self.solver, self.limit = solver, limit
        self.situations = [start]
        self.answers: dict[int, Answer] = {}
        """What the compass or a milestone said, by the number of the action."""
        self._unplayed: dict[int, list[Branch]] = {}

    @property
    def now(self) -> Situation:
        return self.situations[-1]

    def step(self, tile: Tile) -> None:
        """Record a step onto a neighbouring tile, and the distance named by any milestone there."""
        there = self.solver.walked(self.now, tile)
        if self.solver.readings(self.solver.arrived(self.now, tile)):
            self.answers[len(self.situations) - 1] = self.solver.chart.farthest(there.doors, tile)
        self.situations.append(there)

    def press(self) -> Direction:
        """Record a press, and return the way that the compass points."""
        way, left = self.solver.pressed(self.now)
        self.answers[len(self.situations) - 1] = way
        self.situations.append(left)
        return way

    def is_press(self, number: int) -> bool:
        return self.situations[number].tile == self.situations[number + 1].tile

    def possible_answers(self, number: int) -> Mapping[Answer, Situation]:
        """Return each thing that a press or milestone could have said, and where it leads."""
        asked = self.situations[number]
        if not self.is_press(number):
            asked = self.solver.arrived(asked, self.situations[number + 1].tile)
        return answers_at(self.solver, asked)

    def is_lost(self, situation: Situation) -> bool:
        return self.limit is not None and not self.solver.fits(situation, self.limit)

    def slip(self) -> int | None:
        """Return the number of the action that lost the game.

        It is None if the game can still be won, or never could be.
        """
        first_lost = bisect_left(self.situations, True, key=self.is_lost)
        return first_lost - 1 if 0 < first_lost < len(self.situations) else None

    def costs(self) -> dict[int, int]:
        """Return the steps that each mistake wasted, by its number, up to the one that lost."""
        slip = self.slip()
        situations = self.situations if slip is None else self.situations[: slip + 2]
        totals = pairwise(map(self.solver.total, situations))
        return {number: new - old for number, (old, new) in enumerate(totals) if new > old}

    def played(self) -> Branch:
        """Return the game so far, in the same form as the plans that were not played."""
        pairs = list(pairwise(self.situations))
        since_answer = pairs[max(self.answers, default=-1) + 1 :]
        return Branch(
            tuple(self.answers.values()),
            [old.doors & ~new.doors for old, new in since_answer if old.doors != new.doors],
            [self.situations[0].tile, *(new.tile for old, new in pairs if new.tile != old.tile)],
            [self.situations[number + 1].tile for number in self.answers],
            self.now.taken,
        )

    def unplayed(self, number: int) -> list[Branch]:
        """Return the best games that would have followed, had the compass or milestone differed."""
        if number not in self._unplayed:
            before = [answer for earlier, answer in self.answers.items() if earlier < number]
            self._unplayed[number] = [
                branch
                for answer, left in self.possible_answers(number).items()
                if answer != self.answers[number]
                for branch in branches(self.solver, left, (*before, answer))
            ]
        return self._unplayed[number]
