"""`min_steps`, by the faster of BFS and A*, against the fastest peer on each input."""

from functools import partial
from statistics import geometric_mean

from bench import peers
from bench.measure import KINDS, as_array, best_time, corners, maze, ms, random_ends

from mazegame import LevelError, load, min_steps
from mazegame.core.grid import Grid
from mazegame.loading import Reading

OURS = {name: partial(min_steps, algorithm=name) for name in ("bfs", "astar")}


def race(label, grid, start, end, rivals):
    results = {
        name: best_time(partial(solver, grid, start, end), budget=0.15)
        for name, solver in (OURS | rivals).items()
    }
    assert len({answer for _, answer in results.values()}) == 1, (label, results)
    ours, theirs = (min(names, key=lambda name: results[name][0]) for names in (OURS, rivals))
    ratio = results[theirs][0] / results[ours][0]
    times = f"{ours:<6}{ms(results[ours][0])}  {theirs:<12}{ms(results[theirs][0])}"
    print(f"{label:<44}{times}{ratio:8.1f}x", flush=True)
    return ratio


def summary(label, ratios):
    print(f"{label}: least {min(ratios):.1f}x, geometric mean {geometric_mean(ratios):.1f}x")


def table(sides, random_pairs, convert, rivals):
    ratios = {kind: [] for kind in KINDS}
    for kind in KINDS:
        for side in sides:
            walls = maze(kind, side)
            grid = convert(walls)
            for number, ends in enumerate([corners(walls), *random_ends(walls, random_pairs)]):
                label = f"{kind} {side}, {'random ends' if number else 'corners'}"
                ratios[kind].append(race(label, grid, *ends, rivals))
    for kind in KINDS:
        summary(kind, ratios[kind])
    summary("all", [ratio for kind in KINDS for ratio in ratios[kind]])


def arrays():
    table((501, 1001, 2001), 3, lambda walls: walls, peers.ON_ARRAYS)


def lists():
    table((41, 201, 1001, 2001), 1, lambda walls: walls.tolist(), peers.ON_LISTS)


def folder(root):
    """A maze without marks is crossed between its first and last open tiles."""
    ratios = {"large arrays": [], "lists": []}
    for path in sorted(path for path in root.rglob("*") if path.is_file()):
        try:
            level = load(path)
            walls, ends = as_array(level.grid), (level.start, (level.exits or level.doors)[0])
        except LevelError:
            try:
                symbols = Reading({}).from_bytes(path.read_bytes()).symbols()
            except LevelError:
                continue
            cells, cols = symbols.cells(), symbols.cols
            walls = as_array(Grid(len(cells) // (cols + 2) - 2, cols, bytes(cells)))
            walls, ends = walls * (walls == 1), corners(walls != 0)
        if walls.size >= 250_000:
            ratios["large arrays"].append(
                race(f"{path.name}, array", walls, *ends, peers.ON_ARRAYS)
            )
        ratios["lists"].append(race(f"{path.name}, lists", walls.tolist(), *ends, peers.ON_LISTS))
    for label, found in ratios.items():
        if found:
            summary(label, found)
