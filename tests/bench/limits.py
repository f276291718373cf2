"""Dijkstra's search and the generators, up to the largest grid that is allowed."""

from functools import partial

import numpy
from bench import peers
from bench.measure import best_time, best_times, maze, ms

from mazegame import from_grid, generate, solve
from mazegame.rules.generation.carving import CARVERS

SIDE = 4471
"""The largest odd square within 20 million tiles."""


def open_field(side):
    ends = (0, 0), (side - 1, side - 1)
    return from_grid(maze("open", side), start=ends[0], exit=ends[1]), ends


def without_costs():
    level, _ = open_field(SIDE)
    bfs, dijkstra = (best_time(partial(solve, level, name))[0] for name in ("bfs", "dijkstra"))
    print(f"open {SIDE}: bfs{ms(bfs)}  dijkstra{ms(dijkstra)}{dijkstra / bfs:6.1f}x its time")


def with_costs(side):
    (level, ends), rng = open_field(side), numpy.random.default_rng(side)
    for label, costs in {
        "whole costs 1 to 9": rng.integers(1, 10, (side, side)),
        "real costs 1 to 10": rng.uniform(1, 10, (side, side)),
    }.items():
        jobs = {"ours": partial(solve, level, costs=costs), **peers.with_costs(costs, *ends)}
        results = best_times(jobs)
        ours, solution = results.pop("ours")
        name = min(results, key=lambda name: results[name][0])
        theirs, path = results[name]
        # The peers add in single precision, so their path may be dearer by a rounding.
        assert numpy.isclose(solution.cost, costs[tuple(path[1:].T)].sum(), rtol=1e-4)
        times = f"dijkstra{ms(ours)}  {name}{ms(theirs)}{theirs / ours:6.1f}x"
        print(f"open {side}, {label}: {times}", flush=True)


def run():
    without_costs()
    with_costs(2001)
    with_costs(SIDE)
    for name in CARVERS:
        seconds, _ = best_time(partial(generate, seed="1", size=(SIDE, SIDE), algorithm=name))
        print(f"generate {SIDE}x{SIDE}, {name:<12}{ms(seconds)}", flush=True)
