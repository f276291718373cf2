"""The doors rule itself: where each action leads, which answer is given, and what best play is.

A `Situation` is all that matters of a game at one moment. When a press or a milestone could answer
in several ways, the player gets the *worst* answer: the one after which best play takes the most
steps. So a plan that wins against the worst answers wins against any. The heavy counting is done
in `layers.py`.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from mazegame.core.grid import PRESS, Direction, Tile
from mazegame.rules.doors.chart import Chart, Doors
from mazegame.rules.doors.layers import Layers, Spares

MIN_DOORS, MAX_DOORS = 2, 10
MAX_SPARES = 3
MAX_TILES = 5_000
MAX_TILES_WITH_SPARES = 1_500
"""The most tiles in a level with a spare press. Each spare more than doubles the solver's work."""
DEEP_DETOUR = 4
"""A level is *deep* only if winning takes this many more steps than reaching the farthest door."""
_FEW_PRESSES = 2
"""With more presses than this, it saves time to see first whether fewer would do as well."""

Answer = Direction | int
"""The direction that a press gives, or the number of steps that a milestone gives."""
A = TypeVar("A", bound=Answer)


class Situation(NamedTuple):
    """One moment in a game of doors."""

    doors: Doors
    """The doors not yet ruled out. When there are none, the player has escaped."""
    presses: int
    spares: Spares
    """The tiles of the spare presses that have not been picked up."""
    tile: Tile
    taken: int = 0
    """How many steps the player has taken."""


class DoorSolver:
    """Answers questions about any situation in one level, and keeps what it has worked out."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self._solved: dict[bool, Layers] = {}

    def think_ahead(self, presses: int) -> None:
        """Solve every game state now, in new tables so that another thread can use the old ones."""
        with_presses = bool(presses or self.chart.spares)
        layers = Layers(self.chart, with_presses=with_presses)
        layers.finish(presses)
        self._solved = {with_presses: layers, False: layers}

    def _layers(self, now: Situation) -> Layers:
        with_presses = bool(now.presses or now.spares)
        if with_presses not in self._solved:
            self._solved[with_presses] = Layers(self.chart, with_presses=with_presses)
        return self._solved[with_presses]

    # Where actions lead

    def start(self, presses: int) -> Situation:
        return Situation(self.chart.all, presses, self.chart.spares, self.chart.start)

    def arrived(self, now: Situation, tile: Tile) -> Situation:
        """Return the state after a step onto a tile, before a milestone there rules out doors."""
        doors, presses, spares, _, taken = now
        if tile in spares:
            presses, spares = presses + 1, spares - {tile}
        return Situation(doors & ~self.chart.door_at.get(tile, 0), presses, spares, tile, taken + 1)

    def readings(self, now: Situation) -> dict[int, Situation]:
        """Return each distance that a milestone on this tile could name, and the state it leads to.

        The result is empty if there is no milestone here, or if it could rule out no door.
        """
        if now.tile not in self.chart.milestones:
            return {}
        groups = self.chart.by_distance(now.doors, now.tile)
        if len(groups) == 1:
            return {}
        return {away: now._replace(doors=group) for away, group in groups.items()}

    def needles(self, now: Situation) -> dict[Direction, Situation]:
        """Return each way that a press here could point and the state it leads to, if any."""
        if not now.presses or now.tile in self.chart.lodestone:
            return {}
        return {
            way: Situation(group, now.presses - 1, now.spares, now.tile, now.taken)
            for way, group in self.chart.by_needle(now.doors, now.tile).items()
        }

    def walked(self, now: Situation, tile: Tile) -> Situation:
        """Return the situation after a step onto a tile, once a milestone there has spoken.

        If two distances are equally bad for the player, the milestone names the greater.
        """
        there = self.arrived(now, tile)
        readings = self.readings(there)
        return self._worst(reversed(readings.items()))[1] if readings else there

    def pressed(self, now: Situation) -> tuple[Direction, Situation]:
        """Return the way that the compass points, and the situation that this leaves."""
        return self._worst(self.needles(now).items())

    def _worst(self, answers: Iterable[tuple[A, Situation]]) -> tuple[A, Situation]:
        """Return the compass's or milestone's answer after which winning takes the most steps.

        A tie goes to the answer that leaves more doors, and then to the one listed first.
        """
        worst = list(answers)
        limit = max(self._at_least(left) for _, left in worst) - 1
        # Raise the step limit until just one answer is too long. That saves solving it in full.
        while len(worst) > 1:
            too_long = [(answer, left) for answer, left in worst if not self.fits(left, limit)]
            if not too_long:
                break
            worst, limit = too_long, limit + 1
        return max(worst, key=lambda answer: answer[1].doors.bit_count())

    # How many steps a game takes

    def total(self, now: Situation) -> int:
        """Return the steps of the whole game: those taken, and those of best play from here."""
        if self._needs_no_detour(now):
            return self._at_least(now)
        return now.taken + self._layers(now).cost(now.doors, now.presses, now.spares, now.tile)

    def fits(self, now: Situation, limit: int) -> bool:
        """Return whether `total` is at most `limit`. This is often much quicker than `total`."""
        doors, presses, spares, tile, taken = now
        return self._at_least(now) <= limit and (
            self._needs_no_detour(now)
            or self._layers(now).allows(doors, presses, spares, tile, limit - taken)
        )

    def press_fits(self, now: Situation, limit: int) -> bool:
        """Return whether a press here would rule out a door and still win within `limit` steps."""
        answers = self.needles(now).values()
        return len(answers) > 1 and all(self.fits(left, limit) for left in answers)

    def _at_least(self, now: Situation) -> int:
        """Return a lower bound on `total`: the farthest door may be the one that opens."""
        return now.taken + self.chart.farthest(now.doors, now.tile)

    def _needs_no_detour(self, now: Situation) -> bool:
        """Return True if there are plainly presses enough to walk straight to any of the doors."""
        partings = now.doors.bit_count() - 1  # The most places where the doors' routes can part.
        if partings <= 0 or (now.presses >= partings and not self.chart.lodestone):
            return True
        fewer = min(now.presses, partings) - 1
        return fewer >= _FEW_PRESSES and self.fits(now._replace(presses=fewer), self._at_least(now))

    # Best play

    def best_action(self, now: Situation) -> str:
        """Return an action that wastes no step: a move if one will do, or else a press."""
        total = self.total(now)
        for direction, step in self.chart.grid.ways(now.tile).items():
            if self.fits(self.arrived(now, step), total):
                return direction
        return PRESS

    def best_line(self, presses: int) -> Iterator[tuple[Situation, str]]:
        """Yield each situation of a best game from the start, with the action taken in it."""
        now = self.start(presses)
        while now.doors:
            yield now, (action := self.best_action(now))
            if action == PRESS:
                _, now = self.pressed(now)
            else:
                now = self.walked(now, now.tile + self.chart.grid.offsets[action])
