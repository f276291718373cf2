"""Finds the fewest steps that guarantee escape, for every set of doors at once.

A set of doors is a bit mask. A *family* is a set of such sets, held as one integer with bit D on
for each member D. Work goes backwards from the doors: for each tile and number of steps it finds
the family of door sets that can be escaped from there, so one integer operation advances all 1,024
sets at once. A *layer* holds these for one number of presses and one set of spares not yet taken.

Only *stops* are solved. A stop is a tile where something can happen: a door, a spare, a milestone,
or a tile where a press tells doors apart. From any other tile the player must first walk to a stop,
so blind alleys and fields of lodestone add almost nothing to the work.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from mazegame.core.compass import Compass
from mazegame.core.grid import Tile
from mazegame.core.interrupt import checkpoint
from mazegame.rules.doors.chart import Chart, Doors, members

Spares = frozenset[Tile]
Family = int
_Group = tuple[Family, Family]
"""The subsets of a group of doors, and the subsets of all the other doors."""


@cache
def _subsets(doors: Doors) -> Family:
    family = 1
    for door in members(doors):
        family |= family << (1 << door)
    return family


def _before_answer(family: Family, groups: list[_Group]) -> Family:
    """Return the sets of doors that are in `family` once cut down to any one of the groups.

    These are the sets that can be escaped whichever group a press or a milestone keeps.
    """
    before = -1
    for inside, outside in groups:
        # Multiplying joins each set inside the group to each set outside it. No bits carry.
        before &= (family & inside) * outside
    return before


def _next_stops(chart: Chart, stops: set[Tile]) -> dict[Tile, list[tuple[Tile, int]]]:
    """Return, for each tile, the `stops` that a walk from it may reach first, with their distances.

    A stop is left out if a walk through another stop gets there as soon.
    """
    found: dict[Tile, list[tuple[Tile, int]]] = defaultdict(list)
    neighbours = chart.neighbours
    for stop in stops:
        seen, wave, steps = {stop}, [stop], 0
        shadow: list[Tile] = []  # The tiles just reached that are on or behind another of `stops`.
        while wave:
            behind = {step for tile in shadow for step in neighbours[tile]}
            reached = [step for tile in wave for step in neighbours[tile]]
            wave, shadow, steps = [], [], steps + 1
            for tile in reached:
                if tile not in seen:
                    seen.add(tile)
                    if tile not in behind:
                        found[tile].append((stop, steps))
                    (shadow if tile in behind or tile in stops else wave).append(tile)
    return found


class Layers:
    """A level's tables of steps to escape: a *layer* for each count of presses and spares left."""

    def __init__(self, chart: Chart, *, with_presses: bool) -> None:
        """If `with_presses` is false, these layers can answer only for a player who has no press.

        They are then much quicker, since the tiles to press on need not be solved.
        """
        self._chart = chart
        self._layers: dict[tuple[int, Spares], _Layer] = {}
        self._earliest = {chart.spares: chart.from_start}
        self.everything = _subsets(chart.all)
        """Every possible set of doors, as an integer with one bit on for each set."""
        self.doors = chart.door_at
        # The groups into which a step onto a tile, or a press on it, splits all the doors.
        self.split_by_step = {
            tile: self._groups([chart.all & ~door]) for tile, door in chart.door_at.items()
        } | {
            tile: self._groups(chart.by_distance(chart.all, tile).values())
            for tile in chart.milestones
        }
        self.split_by_press = {
            tile: self._groups(groups)
            for tile in (chart.from_start if with_presses else ())
            if len(groups := chart.split(chart.all, tile)) > 1
        }
        self.stops = {*self.split_by_step, *self.split_by_press, *chart.spares}
        self.next_stops = _next_stops(chart, self.stops)

    def cost(self, doors: Doors, presses: int, spares: Spares, tile: Tile) -> int:
        """Return the fewest steps that guarantee escape from a tile."""
        layer = self.layer(presses, spares)
        (stop, away), *others = self._first_stops(tile)
        best = away + layer.cost(doors, stop)
        for stop, away in others:
            if layer.family(stop, best - 1 - away) >> doors & 1:
                best = away + layer.cost(doors, stop)
        return best

    def allows(self, doors: Doors, presses: int, spares: Spares, tile: Tile, steps: int) -> bool:
        """Return whether `cost` is at most `steps`, and solve for no more steps than that."""
        layer = self.layer(presses, spares)
        return any(
            layer.family(stop, steps - away) >> doors & 1 for stop, away in self._first_stops(tile)
        )

    def finish(self, presses: int) -> None:
        """Solve every position of a game that starts with that many presses."""
        self.layer(presses, self._chart.spares)
        for layer in self._layers.values():
            layer.finish()

    def layer(self, presses: int, spares: Spares) -> "_Layer":
        # Every useful press rules out a door, so any more than these would go unused.
        presses = min(presses, len(self.doors) - 1)
        if (presses, spares) not in self._layers:
            fewer = self.layer(presses - 1, spares) if presses else None
            richer = {tile: self.layer(presses + 1, spares - {tile}) for tile in spares}
            self._layers[presses, spares] = _Layer(self, self._arrivals(spares), fewer, richer)
        return self._layers[presses, spares]

    def _arrivals(self, spares: Spares) -> dict[Tile, int]:
        """Return the fewest steps in which each useful tile is reached with these spares left."""
        if spares not in self._earliest:
            by_last_taken = [
                (self._arrivals(spares | {last})[last], Compass(self._chart.grid, [last]).distances)
                for last in self._chart.spares - spares
            ]
            self._earliest[spares] = {
                tile: min([before + away[tile] for before, away in by_last_taken])
                for tile in self.stops
            }
        return self._earliest[spares]

    def _groups(self, groups: Iterable[Doors]) -> list[_Group]:
        return [(_subsets(group), _subsets(self._chart.all & ~group)) for group in groups]

    def _first_stops(self, tile: Tile) -> list[tuple[Tile, int]]:
        return [(tile, 0)] if tile in self.stops else self.next_stops[tile]


class _Layer:
    """Which sets of doors can be escaped, by tile and steps, for one count of presses and spares.

    Work goes in rounds. Round r solves each tile for r - `earliest[tile]` steps left, so no time
    is spent on positions that a player who takes the fewest steps cannot be in.

    `fewer` is the layer that a press leads to, and `richer` has the layer that each spare leads to.
    """

    def __init__(
        self,
        maze: Layers,
        earliest: dict[Tile, int],
        fewer: "_Layer | None",
        richer: dict[Tile, "_Layer"],
    ) -> None:
        self._maze, self._earliest, self._fewer, self._richer = maze, earliest, fewer, richer
        self._round = 0
        # A tile's escapable door sets only grow. These list each value, and the round that gave it.
        self._families: dict[Tile, list[Family]] = {tile: [0] for tile in maze.stops}
        self._rounds: dict[Tile, list[int]] = {tile: [-1] for tile in maze.stops}
        self._unfinished = len(maze.stops)
        # By round: the door sets to add to each tile, and those for the layer with one more press.
        self._agenda: dict[int, dict[Tile, Family]] = defaultdict(dict)
        self._after_press: dict[int, dict[Tile, Family]] = defaultdict(dict)
        for door in maze.doors:
            self._agenda[earliest[door]][door] = 1  # With no door left, the player is out.

    def cost(self, doors: Doors, tile: Tile) -> int:
        families = self._families[tile]
        while not families[-1] >> doors & 1:
            self._advance()
        first = bisect_left(families, 1, key=lambda family: family >> doors & 1)
        return self._rounds[tile][first] - self._earliest[tile]

    def family(self, tile: Tile, steps: int) -> Family:
        """Return the sets of doors that can be escaped from a tile within that many steps."""
        last = max(steps + self._earliest[tile], -1)
        while self._round <= last and self._families[tile][-1] != self._maze.everything:
            self._advance()
        return self._families[tile][bisect_right(self._rounds[tile], last) - 1]

    def finish(self) -> None:
        while self._unfinished:
            self._advance()

    def _advance(self) -> None:
        """Solve for one more step: record the newly escapable door sets, and tell nearby tiles."""
        checkpoint()
        maze, now, agenda = self._maze, self._round, self._agenda
        earliest, all_families = self._earliest, self._families
        self._add_presses_and_spares(agenda[now])
        # A walk straight toward the start stays in this round, so the round may refill itself.
        while news := agenda.pop(now, None):
            for tile, family in news.items():
                families = all_families[tile]
                merged = family | families[-1]
                if merged == families[-1]:
                    continue
                if tile in maze.split_by_step:
                    family = _before_answer(merged, maze.split_by_step[tile])
                elif merged != family:  # Otherwise share the neighbour's integer, to save memory.
                    family = merged
                families.append(family)
                self._rounds[tile].append(now)
                if family == maze.everything:
                    self._unfinished -= 1
                if tile in maze.split_by_press:
                    self._after_press[now][tile] = family
                steps = now - earliest[tile]
                for stop, away in maze.next_stops[tile]:
                    later = agenda[steps + away + earliest[stop]]
                    later[stop] = later[stop] | family if stop in later else family
        self._round += 1

    def _add_presses_and_spares(self, news: dict[Tile, Family]) -> None:
        """Add to `news` the door sets that can be escaped by pressing, or by taking a spare."""
        now = self._round
        for tile, richer in self._richer.items():
            news[tile] = news.get(tile, 0) | richer.family(tile, now - self._earliest[tile])
        if fewer := self._fewer:
            while fewer._round <= now:
                fewer._advance()
            for tile, family in fewer._after_press.pop(now, {}).items():
                groups = self._maze.split_by_press[tile]
                news[tile] = news.get(tile, 0) | _before_answer(family, groups)
