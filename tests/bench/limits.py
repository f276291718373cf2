"""Dijkstra's search and the generators, up to the largest grid that is allowed."""

from functools import partial

from bench import costs
from bench.measure import best_time, maze, ms

from mazegame import from_grid, generate, solve
from mazegame.rules.generation.carving import CARVERS

SIDE = 4471
"""The largest odd square within 20 million tiles."""


def without_costs():
    level = from_grid(maze("open", SIDE), start=(0, 0), exit=(SIDE - 1, SIDE - 1))
    bfs, dijkstra = (best_time(partial(solve, level, name))[0] for name in ("bfs", "dijkstra"))
    print(f"open {SIDE}: bfs{ms(bfs)}  dijkstra{ms(dijkstra)}{dijkstra / bfs:6.1f}x its time")


def run():
    without_costs()
    for side in (2001, SIDE):
        costs.across(side, ("whole 1 to 9", "real 1 to 10"))
    for name in CARVERS:
        seconds, _ = best_time(partial(generate, seed="1", size=(SIDE, SIDE), algorithm=name))
        print(f"generate {SIDE}x{SIDE}, {name:<12}{ms(seconds)}", flush=True)
