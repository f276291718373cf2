"""The compiled flood is compared with a simple one, also on grids that outgrow its queue."""

import random
from collections import deque

import pytest

from mazegame.core.compass import Compass
from mazegame.core.grid import Grid, framed
from mazegame.core.kernels import search as kernels


def scattered(rng, rows, cols):
    share = rng.choice([0, 0.2, 0.35])
    lines = (bytes(rng.random() < share for _ in range(cols)) for _ in range(rows))
    return Grid(rows, cols, bytes(framed(lines, cols)))


def plain_distances(grid, sources):
    found, queue = dict.fromkeys(sources, 0), deque(sources)
    while queue:
        tile = queue.popleft()
        for step in grid.ways(tile).values():
            if step not in found:
                found[step] = found[tile] + 1
                queue.append(step)
    return found


def check(grid, rng):
    floor = list(grid.open_tiles())
    if not floor:
        return
    goals = rng.sample(floor, min(rng.choice([1, 1, 3]), len(floor)))
    expected, compass = plain_distances(grid, goals), Compass(grid, goals)
    assert list(compass.distances.items()) == list(expected.items())
    for start in [*rng.choices(floor, k=3), [*expected][-1]]:
        steps = kernels.steps_between(grid.walls, grid.stride, start, goals)
        assert steps == expected.get(start, -1)
        assert len(compass.route(start) or "") == max(steps, 0)


def test_one_flood_gives_the_order_the_needle_and_the_distance_from_both_ends():
    for seed in range(400):
        rng = random.Random(seed)
        check(scattered(rng, rng.randint(1, 9), rng.randint(1, 9)), rng)


@pytest.mark.parametrize(("seed", "rows", "cols"), [(1, 330, 330), (2, 200, 200), (2, 1, 40_000)])
def test_a_flood_that_outgrows_its_queue(seed, rows, cols):
    rng = random.Random(seed)
    check(scattered(rng, rows, cols), rng)


@pytest.mark.parametrize("start", [3, 9, 10**6, -(10**6)])
def test_a_grid_without_its_frame_is_an_error_and_no_memory_fault(start):
    with pytest.raises((IndexError, OverflowError)):
        kernels.flood(bytes(9), 3, [start], ())


def test_no_search_can_leave_its_field_whatever_it_is_given():
    """Flags are read with no bounds check, so a search either stays inside or is refused."""
    rng, outcomes = random.Random(0), set()
    for _ in range(3000):
        stride, size = rng.randint(-1, 6), rng.randint(1, 40)
        walls = bytes(rng.choice([0, 0, 1, 1, 1, 2]) for _ in range(size))
        start, goal = rng.randint(-2, size + 1), rng.randrange(size)
        try:
            flooded = kernels.flood(walls, stride, [start], [goal])[1]
            guided = kernels.astar(walls, stride, start, [goal])[1]
        except IndexError:
            outcomes.add("refused")
            continue
        outcomes.add("searched")
        stepped_from = {start, *flooded[:-1], *guided[:-1]}
        assert all(stride <= tile < size - stride for tile in stepped_from)
    assert outcomes == {"refused", "searched"}


def test_a_flood_from_both_ends_refuses_a_goal_in_the_frame():
    with pytest.raises(IndexError):
        kernels.steps_between(bytes(framed([b"\0\0"], 2)), 4, 5, [11])
