"""The doors solver: where each action leads, what it costs, and the worst true answer."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple, TypeVar

from mazegame.core.grid import PRESS, Direction, Tile
from mazegame.rules.doors.chart import Chart, Doors
from mazegame.rules.doors.layers import Layers, Spares

MIN_DOORS, MAX_DOORS = 2, 10
MAX_SPARES = 3
MAX_TILES, MAX_TILES_WITH_SPARES = 5_000, 1_500
DEEP_DETOUR = 4
"""A deep level's par is at least this much longer than the way to its farthest door."""

Answer = Direction | int
"""What a press says, or what a milestone does."""
A = TypeVar("A", bound=Answer)


class Situation(NamedTuple):
    doors: Doors
    """Those still possible. None at all means escape."""
    presses: int
    spares: Spares
    """Those not yet taken."""
    tile: Tile
    taken: int = 0
    """Steps so far."""


class DoorSolver:
    def __init__(self, chart: Chart) -> None:
        self.chart = chart

    @cached_property
    def _layers(self) -> Layers:
        return Layers(self.chart)

    def think_ahead(self, presses: int) -> None:
        """Solve every position, on layers of its own so that another thread can ask meanwhile."""
        layers = Layers(self.chart)
        layers.finish(presses)
        self._layers = layers

    # Where actions lead

    def start(self, presses: int) -> Situation:
        return Situation(self.chart.all, presses, self.chart.spares, self.chart.start)

    def arrived(self, now: Situation, tile: Tile) -> Situation:
        """After a step to a neighbouring tile, but before any milestone there has answered."""
        doors, presses, spares, _, taken = now
        if tile in spares:
            presses, spares = presses + 1, spares - {tile}
        return Situation(doors & ~self.chart.door_at.get(tile, 0), presses, spares, tile, taken + 1)

    def readings(self, now: Situation) -> dict[int, Situation]:
        """What each answer of a milestone would leave, if one is here and has news."""
        if now.tile not in self.chart.milestones:
            return {}
        groups = self.chart.by_distance(now.doors, now.tile)
        if len(groups) == 1:
            return {}
        return {away: now._replace(doors=group) for away, group in groups.items()}

    def needles(self, now: Situation) -> dict[Direction, Situation]:
        """What each answer to a press would leave, if one can be made here."""
        if not now.presses or now.tile in self.chart.lodestone:
            return {}
        return {
            way: Situation(group, now.presses - 1, now.spares, now.tile, now.taken)
            for way, group in self.chart.by_needle(now.doors, now.tile).items()
        }

    def walked(self, now: Situation, tile: Tile) -> Situation:
        """After a step to a neighbouring tile. Of equal readings, the farther is given."""
        there = self.arrived(now, tile)
        readings = self.readings(there)
        return self._worst(reversed(readings.items()))[1] if readings else there

    def pressed(self, now: Situation) -> tuple[Direction, Situation]:
        return self._worst(self.needles(now).items())

    def _worst(self, answers: Iterable[tuple[A, Situation]]) -> tuple[A, Situation]:
        """The dearest answer; of equals the one that leaves more doors, and then the first."""
        dearest = list(answers)
        limit = max(it.taken + self.chart.farthest(it.doors, it.tile) for _, it in dearest) - 1
        # The dearest is the last one left as the limit grows; its own cost is never needed.
        while len(dearest) > 1:
            left = [(answer, it) for answer, it in dearest if not self.fits(it, limit)]
            if not left:
                break
            dearest, limit = left, limit + 1
        return max(dearest, key=lambda answer: answer[1].doors.bit_count())

    # What they cost

    def total(self, now: Situation) -> int:
        """The steps of the whole game, with best play from here."""
        if not now.doors:
            return now.taken
        if self._can_always_ask(now):
            return now.taken + self.chart.farthest(now.doors, now.tile)
        return now.taken + self._layers.cost(now.doors, now.presses, now.spares, now.tile)

    def fits(self, now: Situation, limit: int) -> bool:
        """Whether `total` is at most `limit`, looking no further than it must."""
        doors, presses, spares, tile, taken = now
        if not doors:
            return taken <= limit
        if taken + self.chart.farthest(doors, tile) > limit:
            return False
        if self._can_always_ask(now):
            return True
        return self._layers.allows(doors, presses, spares, tile, limit - taken)

    def press_fits(self, now: Situation, limit: int) -> bool:
        """Whether a press here splits the doors, and every answer can be met within `limit`."""
        answers = self.needles(now).values()
        return len(answers) > 1 and all(self.fits(left, limit) for left in answers)

    def _can_always_ask(self, now: Situation) -> bool:
        """Whether there is a press for each place where the ways to the doors part."""
        partings = now.doors.bit_count() - 1
        return not partings or (now.presses >= partings and not self.chart.lodestone)

    # Best play

    def best_action(self, now: Situation) -> str:
        """An action that wastes no step: a move if one will do, else a press."""
        total = self.total(now)
        for direction, step in self.chart.grid.ways(now.tile).items():
            if self.fits(self.arrived(now, step), total):
                return direction
        return PRESS

    def best_line(self, presses: int) -> Iterator[tuple[Situation, str]]:
        """Each situation of the best play against the worst answers, with the action taken."""
        now = self.start(presses)
        while now.doors:
            yield now, (action := self.best_action(now))
            if action == PRESS:
                _, now = self.pressed(now)
            else:
                now = self.walked(now, now.tile + self.chart.grid.offsets[action])

    def proof(self, presses: int) -> str:
        return "".join(action for _, action in self.best_line(presses))
