"""The doors solver: how a press splits the doors, and the fewest steps that guarantee escape.

A set of doors is a bit mask. A *family* is a set of such sets, held as one integer with bit D on
for each member D. The solver works backwards from the doors: for each tile and number of steps it
finds the family of door sets that can be escaped from there, so one integer operation advances all
1,024 sets at once.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from functools import cache, cached_property, lru_cache

from mazegame.core.compass import Compass
from mazegame.core.grid import DIRECTIONS, PRESS, Direction, Tile
from mazegame.core.interrupt import checkpoint
from mazegame.core.kinds import Kind
from mazegame.core.level import Level

MIN_DOORS, MAX_DOORS = 2, 10
MAX_TILES = 5_000

Doors = int
Family = int


@cache
def members(doors: Doors) -> tuple[int, ...]:
    """The numbers of the doors in a set, in reading order."""
    return tuple(door for door in range(doors.bit_length()) if doors >> door & 1)


@cache
def _subsets(doors: Doors) -> Family:
    family = 1
    for door in members(doors):
        family |= family << (1 << door)
    return family


@lru_cache(4096)
def _sides(needles: tuple[Direction | None, ...]) -> list[tuple[Direction, Doors]]:
    """All the doors by direction. Neighbouring tiles mostly share the answer."""
    return [
        (direction, sum(1 << door for door, needle in enumerate(needles) if needle == direction))
        for direction in DIRECTIONS
    ]


class DoorSolver:
    def __init__(self, level: Level) -> None:
        self.grid = level.grid
        self.tiles = level.tiles_of(Kind.DOOR)
        self.all: Doors = (1 << len(self.tiles)) - 1
        self.compasses = [Compass(self.grid, [tile]) for tile in self.tiles]
        self.door_at: dict[Tile, Doors] = {tile: 1 << n for n, tile in enumerate(self.tiles)}
        self._start = level.start_tile
        self._sides: dict[Tile, list[tuple[Direction, Doors]]] = {}
        self._layers: list[_Layer] = []

    @cached_property
    def _map(self) -> "_Map":
        return _Map(self, self._start)

    def distance(self, door: int, tile: Tile) -> int:
        return self.compasses[door].distances[tile]

    def farthest(self, doors: Doors, tile: Tile) -> int:
        """The cost when presses are plentiful, and so a floor under every cost."""
        return max([self.compasses[door].distances[tile] for door in members(doors)])

    def after_step(self, doors: Doors, tile: Tile) -> Doors:
        """The doors still possible after stepping on a tile; none at all means escape."""
        return doors & ~self.door_at.get(tile, 0)

    def groups(self, doors: Doors, tile: Tile) -> dict[Direction, Doors]:
        """Doors by the direction that the compass would show for each, in compass order."""
        if not (sides := self._sides.get(tile)):
            needles = tuple([compass.needle(tile) for compass in self.compasses])
            sides = self._sides[tile] = _sides(needles)
        return {direction: side & doors for direction, side in sides if side & doors}

    def split(self, doors: Doors, tile: Tile) -> set[Doors]:
        """The groups, whichever way each lies."""
        return set(self.groups(doors, tile).values())

    def shortest_ways(self, door: int, tile: Tile) -> list[Direction]:
        """Every step toward a door. The needle shows the first."""
        away = self.compasses[door].distances
        return [way for way, step in self.grid.ways(tile).items() if away[step] < away[tile]]

    def tied(self, doors: Doors, tile: Tile) -> Doors:
        """The doors whose group is settled only by the order N, E, S, W."""
        return sum(1 << door for door in members(doors) if len(self.shortest_ways(door, tile)) > 1)

    def answer(self, doors: Doors, presses: int, tile: Tile) -> tuple[Direction, Doors]:
        """The worst true answer to a press made with `presses` in hand."""
        dearest, steps = list(self.groups(doors, tile).items()), self.farthest(doors, tile) - 1
        # The dearest group is the last one left as the steps grow; its own cost is never needed.
        while len(dearest) > 1:
            left = [it for it in dearest if not self.can_escape(it[1], presses - 1, tile, steps)]
            if not left:
                break
            dearest, steps = left, steps + 1
        return max(dearest, key=lambda item: item[1].bit_count())

    def cost(self, doors: Doors, presses: int, tile: Tile) -> int:
        """The fewest steps that guarantee escape."""
        if presses >= doors.bit_count() - 1:
            return self.farthest(doors, tile)
        junction, depth = self._map.way_in(tile)
        return depth + self._layer(presses).cost(doors, junction)

    def can_escape(self, doors: Doors, presses: int, tile: Tile, steps: int) -> bool:
        """Whether `cost` is at most `steps`, looking no further than it must."""
        if not doors:
            return steps >= 0
        if self.farthest(doors, tile) > steps:
            return False
        if presses >= doors.bit_count() - 1:
            return True
        junction, depth = self._map.way_in(tile)
        return bool(self._layer(presses).family(junction, steps - depth) >> doors & 1)

    def best_action(self, doors: Doors, presses: int, tile: Tile) -> str:
        """An action that wastes no step: a move if one will do, else a press."""
        steps = self.cost(doors, presses, tile) - 1
        for direction, step in self.grid.ways(tile).items():
            if self.can_escape(self.after_step(doors, step), presses, step, steps):
                return direction
        return PRESS

    def proof(self, presses: int) -> str:
        doors, tile, actions = self.all, self._start, []
        while doors:
            action = self.best_action(doors, presses, tile)
            actions.append(action)
            if action == PRESS:
                _, doors = self.answer(doors, presses, tile)
                presses -= 1
            else:
                tile += self.grid.offsets[action]
                doors = self.after_step(doors, tile)
        return "".join(actions)

    def think_ahead(self, presses: int) -> None:
        """Solve every position, on layers of its own so that another thread can ask meanwhile."""
        layers: list[_Layer] = []
        for _ in range(min(presses, len(self.tiles) - 2) + 1):
            layers.append(_Layer(self._map, layers[-1] if layers else None))
            layers[-1].finish()
        self._layers = layers

    def _layer(self, presses: int) -> "_Layer":
        while len(self._layers) <= presses:
            self._layers.append(_Layer(self._map, self._layers[-1] if self._layers else None))
        return self._layers[presses]


class _Map:
    """The tiles worth solving: blind alleys without a door only add their depth to a cost."""

    def __init__(self, solver: DoorSolver, start: Tile) -> None:
        self.from_start = Compass(solver.grid, [start]).distances
        self._alleys: dict[Tile, Tile] = {}
        offsets = solver.grid.offsets.values()
        # Farthest first, so that an alley is cut back from its end.
        kept = set(self.from_start)
        for tile in reversed(self.from_start):
            links = [tile + by for by in offsets if tile + by in kept]
            if len(links) == 1 and tile != start and tile not in solver.door_at:
                self._alleys[tile] = links[0]
                kept.remove(tile)
        self.links = {tile: [tile + by for by in offsets if tile + by in kept] for tile in kept}

        def narrowing(group: Doors) -> tuple[Family, Family]:
            return _subsets(group), _subsets(solver.all & ~group)

        self.doors = {tile: narrowing(solver.all & ~door) for tile, door in solver.door_at.items()}
        self.splits = {
            tile: [narrowing(group) for group in groups.values()]
            for tile in kept
            if len(groups := solver.groups(solver.all, tile)) > 1
        }
        self.everything = _subsets(solver.all)

    def way_in(self, tile: Tile) -> tuple[Tile, int]:
        """The nearest tile that is not in a blind alley, and how far it is."""
        depth = 0
        while tile in self._alleys:
            tile, depth = self._alleys[tile], depth + 1
        return tile, depth


def _narrowed_into(family: Family, inside: Family, outside: Family) -> Family:
    """The sets D such that D & group is in the family, given the subsets in and out of the group.

    The product adds each outside part to each member; the parts share no door, so nothing carries.
    """
    return (family & inside) * outside


class _Layer:
    """The families for one number of presses, worked out on demand.

    Work goes in rounds. Round r settles each tile at r - distance(start, tile) steps, so a verdict
    never pays for positions that a player on par cannot be in.
    """

    def __init__(self, area: _Map, fewer: "_Layer | None") -> None:
        self._map = area
        self._fewer = fewer
        self._round = 0
        self._rounds: dict[Tile, list[int]] = {tile: [-1] for tile in area.links}
        self._families: dict[Tile, list[Family]] = {tile: [0] for tile in area.links}
        self._unfinished = len(area.links)
        self._news: dict[int, dict[Tile, Family]] = defaultdict(dict)
        self._split_news: dict[int, dict[Tile, Family]] = defaultdict(dict)
        for door in area.doors:
            self._news[area.from_start[door]][door] = 1  # With no door left, the player is out.

    def cost(self, doors: Doors, tile: Tile) -> int:
        families = self._families[tile]
        while not families[-1] >> doors & 1:
            self._advance()
        first = bisect_left(families, 1, key=lambda family: family >> doors & 1)
        return self._rounds[tile][first] - self._map.from_start[tile]

    def family(self, tile: Tile, steps: int) -> Family:
        last = steps + self._map.from_start[tile]
        while self._round <= last and self._families[tile][-1] != self._map.everything:
            self._advance()
        return self._families[tile][bisect_right(self._rounds[tile], last) - 1]

    def finish(self) -> None:
        while self._unfinished:
            self._advance()

    def _advance(self) -> None:
        checkpoint()
        area, now = self._map, self._round
        from_start, all_families = area.from_start, self._families
        self._add_presses(now)
        news, later = self._news.pop(now, {}), self._news[now + 2]
        # A step toward the start stays in this round; any other step lands two rounds on.
        while news:
            nearer: dict[Tile, Family] = {}
            for tile, family in news.items():
                families = all_families[tile]
                if tile in area.doors:
                    family = _narrowed_into(family, *area.doors[tile])
                merged = family | families[-1]
                if merged == families[-1]:
                    continue
                if merged != family:  # Otherwise share the neighbour's integer, to save memory.
                    family = merged
                families.append(family)
                self._rounds[tile].append(now)
                self._unfinished -= family == area.everything
                if tile in area.splits:
                    self._split_news[now][tile] = family
                distance = from_start[tile]
                for step in area.links[tile]:
                    agenda = nearer if from_start[step] < distance else later
                    agenda[step] = agenda[step] | family if step in agenda else family
            news = nearer
        self._round += 1

    def _add_presses(self, now: int) -> None:
        """A press works for the sets whose every group can be escaped with one press fewer."""
        fewer = self._fewer
        if not fewer:
            return
        while fewer._round <= now:
            fewer._advance()
        news = self._news[now]
        for tile, family in fewer._split_news.pop(now, {}).items():
            pressed = -1
            for group in self._map.splits[tile]:
                pressed &= _narrowed_into(family, *group)
            news[tile] = news.get(tile, 0) | pressed
