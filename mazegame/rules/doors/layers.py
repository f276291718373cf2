"""The fewest steps that guarantee escape, for every set of doors at once.

A set of doors is a bit mask. A *family* is a set of such sets, held as one integer with bit D on
for each member D. Work goes backwards from the doors: for each tile and number of steps it finds
the family of door sets that can be escaped from there, so one integer operation advances all 1,024
sets at once. A *layer* holds these for one number of presses and one set of spares not yet taken.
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
"""The subsets of a group of doors, and those of all the other doors."""


@cache
def _subsets(doors: Doors) -> Family:
    family = 1
    for door in members(doors):
        family |= family << (1 << door)
    return family


def _once_told(family: Family, groups: list[_Group]) -> Family:
    """The sets of doors whose part in each of the groups is in the family."""
    told = -1
    for inside, outside in groups:
        # The product adds each outside part to each member. They share no door, so nothing carries.
        told &= (family & inside) * outside
    return told


class Layers:
    """The layers of one level, each made when it is first needed."""

    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        self._layers: dict[tuple[int, Spares], _Layer] = {}
        self._earliest = {chart.spares: chart.from_start}
        self._alleys: dict[Tile, Tile] = {}
        self.links = self._without_alleys()
        self.everything = _subsets(chart.all)
        self.doors = chart.door_at
        self.told_by_step = {
            tile: self._groups([chart.all & ~door]) for tile, door in chart.door_at.items()
        } | {
            tile: self._groups(chart.by_distance(chart.all, tile).values())
            for tile in chart.milestones & self.links.keys()
        }
        self.told_by_press = {
            tile: self._groups(groups)
            for tile in self.links
            if len(groups := chart.split(chart.all, tile)) > 1
        }

    def cost(self, doors: Doors, presses: int, spares: Spares, tile: Tile) -> int:
        junction, depth = self._way_in(tile)
        return depth + self.layer(presses, spares).cost(doors, junction)

    def allows(self, doors: Doors, presses: int, spares: Spares, tile: Tile, steps: int) -> bool:
        """Whether `cost` is at most `steps`, looking no further than it must."""
        junction, depth = self._way_in(tile)
        return bool(self.layer(presses, spares).family(junction, steps - depth) >> doors & 1)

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
        """The fewest steps in which a player can be on each tile with only these spares left."""
        if spares not in self._earliest:
            by_last_taken = [
                (self._arrivals(spares | {last})[last], Compass(self._chart.grid, [last]).distances)
                for last in self._chart.spares - spares
            ]
            self._earliest[spares] = {
                tile: min([before + away[tile] for before, away in by_last_taken])
                for tile in self.links
            }
        return self._earliest[spares]

    def _without_alleys(self) -> dict[Tile, list[Tile]]:
        """The tiles worth solving: a blind alley with nothing in it only adds its depth."""
        chart, kept = self._chart, set(self._chart.from_start)
        offsets = chart.grid.offsets.values()
        places = {chart.start, *chart.tiles, *chart.spares, *chart.milestones}
        for tile in reversed(chart.from_start):  # So that an alley is cut back from its end.
            links = [tile + by for by in offsets if tile + by in kept]
            if len(links) == 1 and tile not in places:
                self._alleys[tile] = links[0]
                kept.remove(tile)
        return {tile: [tile + by for by in offsets if tile + by in kept] for tile in kept}

    def _groups(self, groups: Iterable[Doors]) -> list[_Group]:
        return [(_subsets(group), _subsets(self._chart.all & ~group)) for group in groups]

    def _way_in(self, tile: Tile) -> tuple[Tile, int]:
        """The nearest tile that is not in a blind alley, and how far it is."""
        depth = 0
        while tile in self._alleys:
            tile, depth = self._alleys[tile], depth + 1
        return tile, depth


class _Layer:
    """Work goes in rounds. Round r settles each tile at r - `earliest[tile]` steps, so a verdict
    never pays for positions that a player on par cannot be in.

    `fewer` is the layer that a press leads to, and `richer` those that each spare leads to.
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
        self._rounds: dict[Tile, list[int]] = {tile: [-1] for tile in maze.links}
        self._families: dict[Tile, list[Family]] = {tile: [0] for tile in maze.links}
        self._unfinished = len(maze.links)
        self._news: dict[int, dict[Tile, Family]] = defaultdict(dict)
        self._split_news: dict[int, dict[Tile, Family]] = defaultdict(dict)
        for door in maze.doors:
            self._news[earliest[door]][door] = 1  # With no door left, the player is out.

    def cost(self, doors: Doors, tile: Tile) -> int:
        families = self._families[tile]
        while not families[-1] >> doors & 1:
            self._advance()
        first = bisect_left(families, 1, key=lambda family: family >> doors & 1)
        return self._rounds[tile][first] - self._earliest[tile]

    def family(self, tile: Tile, steps: int) -> Family:
        last = steps + self._earliest[tile]
        while self._round <= last and self._families[tile][-1] != self._maze.everything:
            self._advance()
        return self._families[tile][bisect_right(self._rounds[tile], last) - 1]

    def finish(self) -> None:
        while self._unfinished:
            self._advance()

    def _advance(self) -> None:
        checkpoint()
        maze, now = self._maze, self._round
        earliest, all_families = self._earliest, self._families
        news, later = self._news.pop(now, {}), self._news[now + 2]
        self._add_presses(news)
        for tile, richer in self._richer.items():
            news[tile] = news.get(tile, 0) | richer.family(tile, max(now - earliest[tile], -1))
        # A step toward the start stays in this round; any other step lands two rounds on.
        while news:
            nearer: dict[Tile, Family] = {}
            for tile, family in news.items():
                families = all_families[tile]
                merged = family | families[-1]
                if merged == families[-1]:
                    continue
                if tile in maze.told_by_step:
                    family = _once_told(merged, maze.told_by_step[tile])
                elif merged != family:  # Otherwise share the neighbour's integer, to save memory.
                    family = merged
                families.append(family)
                self._rounds[tile].append(now)
                if family == maze.everything:
                    self._unfinished -= 1
                if tile in maze.told_by_press:
                    self._split_news[now][tile] = family
                distance = earliest[tile]
                for step in maze.links[tile]:
                    agenda = nearer if earliest[step] < distance else later
                    agenda[step] = agenda[step] | family if step in agenda else family
            news = nearer
        self._round += 1

    def _add_presses(self, news: dict[Tile, Family]) -> None:
        """A press works for the sets whose every group can be escaped with one press fewer."""
        if not (fewer := self._fewer):
            return
        while fewer._round <= self._round:
            fewer._advance()
        for tile, family in fewer._split_news.pop(self._round, {}).items():
            news[tile] = news.get(tile, 0) | _once_told(family, self._maze.told_by_press[tile])
