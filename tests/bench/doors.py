"""The doors verdict against the plain recurrence, and at the largest size allowed."""

import random
from functools import partial

from bench.measure import best_time, ms
from support.reference import doors_cost

from mazegame import judge
from mazegame.core.level import Level
from mazegame.generation.carving import CARVERS, carve
from mazegame.generation.rng import Rng


def ten_doors(algorithm, rows, cols, loops, presses):
    maze = carve(rows, cols, algorithm, loops, 0, Rng(algorithm))
    grid = maze.grid()
    start, *doors = map(grid.position, random.Random(algorithm).sample(maze.cells, 11))
    return Level(grid, start, doors=tuple(sorted(doors)), rule="doors", compass=presses)


def plain_par(level):
    return doors_cost(level)(frozenset(level.doors), level.compass, level.start)


def run():
    for algorithm in CARVERS:
        level = ten_doors(algorithm, 21, 27, 0.15, 3)
        ours, verdict = best_time(partial(judge, level))
        theirs, par = best_time(partial(plain_par, level), least=1)
        assert verdict.par == par
        print(f"27x21 {algorithm:<12}{ms(ours)}  plain recurrence{ms(theirs)}{theirs / ours:8.0f}x")
