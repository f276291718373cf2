"""`min_steps`, by the faster of BFS and A*, against the fastest peer on each input."""

from functools import partial
from statistics import geometric_mean

import numpy
from bench import peers
from bench.measure import KINDS, as_array, best_times, corners, maze, ms, random_ends

from mazegame import LevelError, min_steps
from mazegame.core.kinds import Kind
from mazegame.formats.loading import read_maze

OURS = {name: partial(min_steps, algorithm=name) for name in ("bfs", "astar")}


def race(label, grid, start, end, others):
    """Print and return our time and the fastest peer's."""
    solvers = OURS | others
    results = best_times({name: partial(by, grid, start, end) for name, by in solvers.items()})
    assert len({answer for _, answer in results.values()}) == 1, (label, results)
    names = [min(side, key=lambda name: results[name][0]) for side in (OURS, others)]
    ours, theirs = (results[name][0] for name in names)
    times = f"{names[0]:<6}{ms(ours)}  {names[1]:<12}{ms(theirs)}"
    print(f"{label:<44}{times}{theirs / ours:8.1f}x", flush=True)
    return ours, theirs


def summary(label, races):
    ratios = [theirs / ours for ours, theirs in races]
    ours, theirs = map(sum, zip(*races, strict=True))
    mean, in_all = geometric_mean(ratios), theirs / ours
    print(f"{label}: least {min(ratios):.1f}x, geometric mean {mean:.1f}x, in all {in_all:.1f}x")


def table(sides, random_pairs, convert, others):
    races = {kind: [] for kind in KINDS}
    for kind in KINDS:
        for side in sides:
            walls = maze(kind, side)
            grid = convert(walls)
            for number, ends in enumerate([corners(walls), *random_ends(walls, random_pairs)]):
                label = f"{kind} {side}, {'random ends' if number else 'corners'}"
                races[kind].append(race(label, grid, *ends, others))
    for kind in KINDS:
        summary(kind, races[kind])
    summary("all", [each for kind in KINDS for each in races[kind]])


def five_routes():
    table((701,), 4, lambda walls: walls, peers.ON_ARRAYS)


def arrays():
    table((501, 1001, 2001), 3, lambda walls: walls, peers.ON_ARRAYS)


def small():
    for side in (11, 21, 51):
        table((side,), 2, lambda walls: walls, peers.ON_ARRAYS)


def lists():
    table((11, 51, 201, 1001), 1, lambda walls: walls.tolist(), peers.ON_LISTS)


def lists_in_python():
    table((41, 201), 1, lambda walls: walls.tolist(), peers.IN_PYTHON)


def folder(root):
    """Race on every maze under a folder. One with no start or exit is crossed corner to corner."""
    races = {"large arrays": [], "lists": []}
    for path in sorted(path for path in root.rglob("*") if path.is_file()):
        try:
            file = read_maze(path)
        except LevelError:
            continue
        if level := file.level:
            walls, ends = as_array(level.grid), (level.start, (level.exits or level.doors)[0])
        elif all(problem.code in ("no-start", "no-exit") for problem in file.problems):
            width = max(map(len, file.symbols.rows))
            rows = (row.ljust(width) for row in file.symbols.rows)
            walls = numpy.array(
                [[file.roles.get(s) == Kind.WALL for s in row] for row in rows], int
            )
            ends = corners(walls)
        else:
            continue
        if walls.size >= 250_000:
            races["large arrays"].append(race(f"{path.name}, array", walls, *ends, peers.ON_ARRAYS))
        races["lists"].append(race(f"{path.name}, lists", walls.tolist(), *ends, peers.ON_LISTS))
    for label, found in races.items():
        if found:
            summary(label, found)
