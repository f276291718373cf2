"""`solve` with costs, against the fastest peer on each input. Reading the costs is included."""

from functools import partial

import numpy
from bench import peers
from bench.measure import best_times, corners, maze, ms

from mazegame import from_grid, solve


def tables(side):
    """Return several kinds of cost table, by name. No cost is below 1, which pyastar2d needs."""
    rng, shape = numpy.random.default_rng(side), (side, side)
    wave = numpy.sin(numpy.arange(side) / 23)
    return {
        "whole 1 to 9": rng.integers(1, 10, shape),
        "real 1 to 10": rng.uniform(1, 10, shape),
        "spread 1 to 8,000": numpy.exp(rng.uniform(0, 9, shape)),
        "hills": 3 + numpy.add.outer(wave, wave),
        "roads and swamp": rng.choice([1.0, 1000.0], shape),
    }


def race(label, walls, costs, start, end):
    level = from_grid(walls, start=start, exit=end)
    ours = {name: partial(solve, level, name, costs=costs) for name in ("dijkstra", "astar")}
    results = best_times(ours | peers.with_costs(costs, start, end))
    peer = min(results.keys() - ours.keys(), key=lambda name: results[name][0])
    theirs, path = results[peer]
    line = f"{label:<40}{peer:<22}{ms(theirs)}"
    for name in ours:
        seconds, solution = results[name]
        # The peers add in single precision, so their route may cost more by a rounding error.
        assert numpy.isclose(solution.cost, numpy.array(costs)[tuple(path[1:].T)].sum(), rtol=1e-4)
        line += f"  {name}{ms(seconds)}{theirs / seconds:5.1f}x"
    print(line + f"  (pyastar2d{ms(results['pyastar2d'][0])})", flush=True)


def across(side, names=None):
    walls = maze("open", side)
    for name, costs in tables(side).items():
        if names is None or name in names:
            race(f"open {side}, {name}", walls, costs, *corners(walls))


def run():
    across(21)
    across(601)
    walls, costs = maze("open", 701), tables(701)["real 1 to 10"]
    race("open 701, exit four steps away", walls, costs, (350, 350), (352, 352))
    race("open 701, lists of lists", walls, costs.tolist(), *corners(walls))
    for kind in ("perfect", "looped", "random walls"):
        walls = maze(kind, 701)
        race(
            f"{kind} 701, inf for walls",
            walls,
            numpy.where(walls, numpy.inf, costs),
            *corners(walls),
        )
