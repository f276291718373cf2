"""The rules written the slow and obvious way, sharing no logic with the game."""

from collections import deque
from functools import cache

STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


def floor_of(level):
    grid = level.grid
    everywhere = ((row, col) for row in range(grid.rows) for col in range(grid.cols))
    return {at for at in everywhere if not grid.walls[grid.tile(at)]}


def neighbours(floor, at):
    beside = {way: (at[0] + down, at[1] + right) for way, (down, right) in STEPS.items()}
    return {way: there for way, there in beside.items() if there in floor}


def distances(floor, sources):
    found, queue = dict.fromkeys(sources, 0), deque(sources)
    while queue:
        at = queue.popleft()
        for there in neighbours(floor, at).values():
            if there not in found:
                found[there] = found[at] + 1
                queue.append(there)
    return found


def needle(floor, distance, at):
    ways = neighbours(floor, at).items()
    return next((way for way, there in ways if distance[there] < distance[at]), None)


def proof(level):
    """The proof of a step or fork level, or None if there is no way out."""
    floor = floor_of(level)
    distance = distances(floor, level.exits)
    if level.start not in distance:
        return None
    actions, at, behind = "", level.start, None
    while distance[at]:
        choices = set(neighbours(floor, at).values()) - {behind}
        way = needle(floor, distance, at)
        actions += "C" * (level.rule == "step" or len(choices) > 1) + way
        behind, at = at, neighbours(floor, at)[way]
    return actions


def doors_cost(level):
    """`cost(doors, presses, position, spares)` by the plain recurrence of docs/reference.md."""
    floor, terrain = floor_of(level), level.terrain
    tiles = list(distances(floor, [level.start]))
    distance = {tile: distances(floor, [tile]) for tile in tiles}
    way = {door: {at: needle(floor, distance[door], at) for at in tiles} for door in level.doors}
    milestones = [at for at in tiles if terrain.get(at) == "milestone"]
    all_spares = frozenset(at for at in tiles if terrain.get(at) == "spare")
    live = [at for at in tiles if terrain.get(at) != "lodestone"]

    def splits(doors, places, answers):
        for at in places:
            if at not in doors:
                groups = {}
                for door in doors:
                    groups.setdefault(answers[door][at], set()).add(door)
                if len(groups) > 1:
                    yield at, [frozenset(group) for group in groups.values()]

    @cache
    def by_needle(doors):
        return list(splits(doors, live, way))

    @cache
    def choices(doors, presses, spares):
        """Each place to go next, and the cost from there."""
        found = [(door, cost(doors - {door}, presses, door, spares)) for door in doors]
        found += [(at, cost(doors, presses + 1, at, spares - {at})) for at in spares]
        for at, groups in splits(doors, milestones, distance):
            found.append((at, max(cost(group, presses, at, spares) for group in groups)))
        for at, groups in by_needle(doors) if presses else ():
            found.append((at, max(cost(group, presses - 1, at, spares) for group in groups)))
        return found

    @cache
    def cost(doors, presses, here, spares=all_spares):
        if len(doors) == 1:
            return distance[here][next(iter(doors))]
        if presses >= len(doors):  # Each press that counts rules out a door.
            return cost(doors, len(doors) - 1, here, spares)
        return min(distance[here][at] + rest for at, rest in choices(doors, presses, spares))

    return cost
