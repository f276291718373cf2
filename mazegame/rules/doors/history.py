"""A game of doors looked back on: what each action cost, and what else the compass could say."""

from bisect import bisect_left
from itertools import pairwise

from mazegame.core.grid import DIRECTIONS
from mazegame.rules.doors.plan import Branch, Situation, branches
from mazegame.rules.doors.solver import DoorSolver


class History:
    """Actions are numbered from 0. Action n leads from `situations[n]` to the next."""

    def __init__(self, solver: DoorSolver, start: Situation, limit: int | None) -> None:
        self.solver, self.limit = solver, limit
        self.situations = [start]
        self.answers: dict[int, str] = {}
        """What the compass said, by the number of the press."""
        self._unplayed: dict[int, list[Branch]] = {}

    @property
    def now(self) -> Situation:
        return self.situations[-1]

    def is_lost(self, situation: Situation) -> bool:
        return self.limit is not None and not situation.fits(self.solver, self.limit)

    def slip(self) -> int | None:
        """The action that made a game that could be won into one that cannot."""
        first_lost = bisect_left(self.situations, True, key=self.is_lost)
        return first_lost - 1 if 0 < first_lost < len(self.situations) else None

    def costs(self) -> dict[int, int]:
        """The steps that each mistake added to the best that could still be done, up to a slip."""
        slip = self.slip()
        situations = self.situations if slip is None else self.situations[: slip + 2]
        totals = pairwise(situation.total(self.solver) for situation in situations)
        return {number: new - old for number, (old, new) in enumerate(totals) if new > old}

    def played(self) -> Branch:
        """The game so far."""
        pairs = list(pairwise(self.situations))
        since_press = pairs[max(self.answers, default=-1) + 1 :]
        return Branch(
            "".join(self.answers.values()),
            [old.doors & ~new.doors for old, new in since_press if old.doors != new.doors],
            [self.situations[0].tile, *(new.tile for old, new in pairs if new.tile != old.tile)],
            [self.situations[number].tile for number in self.answers],
            self.now.taken,
        )

    def unplayed(self, press: int) -> list[Branch]:
        """Best play from a press, had it been answered in any other way."""
        if press not in self._unplayed:
            before = "".join(way for number, way in self.answers.items() if number < press)
            self._unplayed[press] = [
                branch
                for way, left in self.situations[press].answers(self.solver).items()
                if way != self.answers[press]
                for branch in branches(self.solver, left, before + way)
            ]
        return self._unplayed[press]

    def tree(self) -> list[Branch]:
        """The game that was played among those that might have been, in compass order."""
        tree = [self.played(), *(it for press in self.answers for it in self.unplayed(press))]
        return sorted(tree, key=lambda branch: [DIRECTIONS.index(way) for way in branch.answers])
