"""The beacon rule the slow and obvious way. It shares only the line of sight with the game."""

from collections import deque
from itertools import product
from math import dist, inf

from support.reference import distances, floor_of, needle, neighbours

from mazegame.core.sight import spans_in_sight


class Walker:
    def __init__(self, level):
        self.level, self.floor, self.walk = level, floor_of(level), [level.start]
        rows, cols = level.grid.rows, level.grid.cols
        self.dark = set(product(range(1, rows - 1), range(1, cols - 1))) - set(level.exits)
        self.look()

    def look(self):
        grid, light = self.level.grid, self.level.light
        if light is None:
            self.dark = set()
            return
        spans = spans_in_sight(grid, grid.tile(self.walk[-1]), light)
        for first, stop in zip(spans[::2], spans[1::2], strict=True):
            self.dark -= set(map(grid.position, range(first, stop)))

    def go(self, to, guessed=False):
        self.walk = [to] if guessed else [*self.walk, to]
        self.look()

    def ways(self):
        return neighbours(self.floor, self.walk[-1])

    def flood(self, step):
        """The cost of each tile in the third flood, and the cost of the first beacon by `step`."""
        seen, taken, exits = self.floor - self.dark, len(self.walk) - 1, self.level.exits

        def over_seen_floor(source, cost):
            found = {at: cost + far for at, far in distances(seen, [source]).items()}
            for at, far in list(found.items()):
                for there in neighbours(self.dark, at).values():
                    found.setdefault(there, far + 1)
            nearest = min(found.get(at, inf) for at in exits)
            return found | dict.fromkeys(exits, nearest)

        by_next, by_start = over_seen_floor(step, taken + 1), over_seen_floor(self.walk[0], 0)
        costs, queue, passable = {self.walk[-1]: taken}, deque(self.walk[-1:]), seen | self.dark
        while queue:
            at = queue.popleft()
            cost = costs[at] + 1
            for there in neighbours(passable, at).values():
                in_time = cost < by_next.get(there, inf) and cost <= by_start.get(there, inf)
                if in_time and there not in costs:
                    costs[there] = cost
                    queue.append(there)
        return costs, by_next[exits[0]]

    def is_sure(self, step, limit=10**9):
        costs, _ = self.flood(step)
        return all(costs.get(at, inf) > limit for at in self.level.exits)

    def kind(self, step):
        costs, arrival = self.flood(step)
        if not any(cost < arrival for at, cost in costs.items() if at in self.dark):
            return "plain"
        crow = {at: min(dist(at, e) for e in self.level.exits) for at in self.onward()}
        return "trap" if min(crow.values()) < crow[step] else "reasoned"

    def onward(self):
        return [at for at in self.ways().values() if at not in self.walk[-2:-1]]

    def sure_in_every_filling(self):
        """The definition itself: the steps that no filling of the dark refutes."""
        sure, dark, exits = set(self.ways().values()), sorted(self.dark), self.level.exits
        for filling in product((False, True), repeat=len(dark)):
            opened = {at for at, is_open in zip(dark, filling, strict=True) if is_open}
            far = distances(self.floor - self.dark | opened, exits)
            here = far.get(self.walk[-1])
            if here is not None and far[self.walk[0]] == here + len(self.walk) - 1:
                sure = {at for at in sure if far[at] < here}
        return sure


def careful(level):
    """The proof and the kinds of its forks, or None if there is no way out."""
    walker = Walker(level)
    far = distances(walker.floor, level.exits)
    if level.start not in far:
        return None
    actions, kinds = "", []
    while far[walker.walk[-1]]:
        ways = walker.ways()
        sure = next((way for way, step in ways.items() if walker.is_sure(step)), None)
        if len(walker.onward()) > 1:
            kinds.append(walker.kind(ways[sure]) if sure else "pressed")
        actions += sure or "C" + needle(walker.floor, far, walker.walk[-1])
        walker.go(ways[actions[-1]])
    return actions, kinds
