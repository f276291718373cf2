"""Timing, and the inputs that the benchmarks share."""

import gc
import time
from functools import cache

import numpy

from mazegame.rules.generation.carving import carve
from mazegame.rules.generation.rng import Rng

KINDS = ("perfect", "looped", "random walls", "open")


def best_time(work, budget=0.6, least=3, clock=time.thread_time):
    """Return the shortest time that `work` takes in several tries, and its result.

    Slow work is tried only once. The usual clock counts only this thread's work, so other programs
    disturb it little.
    """
    times = []
    gc.collect()
    clock_time = min(-clock() + clock() for _ in range(20))  # It matters for small grids.
    while len(times) < least or (sum(times) < budget and len(times) < 200):
        began = clock()
        result = work()
        times.append(clock() - began - clock_time)
        if times[0] > 3 * budget:
            break
    return min(times), result


def best_times(jobs, rounds=3):
    """Return `best_time` for each job by name. They take turns, so a busy spell slows all alike."""
    results = {name: best_time(job, budget=0.05, least=1) for name, job in jobs.items()}
    for _ in range(rounds - 1):
        for name, job in jobs.items():
            seconds, result = results[name]
            if seconds < 0.5:
                results[name] = min(seconds, best_time(job, budget=0.05, least=1)[0]), result
    return results


def ms(seconds):
    return f"{seconds * 1e3:10.3f} ms"


def as_array(grid):
    """Return a grid as an array of NumPy's default integers, with 1 for wall."""
    padded = numpy.frombuffer(grid.walls, "u1").reshape(grid.rows + 2, grid.stride)
    return padded[1:-1, 1:-1].astype(int)


@cache
def maze(kind, side):
    if kind == "open":
        return numpy.full((side, side), 0)  # Untouched zeros would all share one page of memory.
    if kind == "random walls":
        walls = (numpy.random.default_rng(side).random((side, side)) < 0.25).astype(int)
        walls[:4, :4] = walls[-4:, -4:] = 0
        return walls
    algorithm, loops = ("backtracker", 0) if kind == "perfect" else ("kruskal", 0.1)
    return as_array(carve(side, side, algorithm, loops, 0, Rng(kind)).grid())


def corners(walls):
    floor = numpy.argwhere(walls == 0)
    return tuple(floor[0].tolist()), tuple(floor[-1].tolist())


def random_ends(walls, count):
    floor, rng = numpy.argwhere(walls == 0), numpy.random.default_rng(len(walls) + 1)
    return [tuple(map(tuple, rng.choice(floor, 2, replace=False).tolist())) for _ in range(count)]
