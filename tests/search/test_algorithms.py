import random
import sys
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import inf

import networkx
import numpy
import pytest
from support.mazes import THREE_DOORS, level_of, random_level

from mazegame import LevelError, from_grid, judge, min_steps, replay, solve, to_networkx
from mazegame.core.grid import HEADINGS
from mazegame.search import ALGORITHMS, SHORTEST


def best_by_networkx(level, costs=None):
    weight = (lambda _, to, __: costs[to[0]][to[1]]) if costs else None
    found = networkx.shortest_path_length(to_networkx(level), level.start, weight=weight)
    return min((found[at] for at in level.exits if at in found), default=None)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_each_algorithm_keeps_its_promise(algorithm):
    for seed in range(400):
        level = random_level(seed, most=12)
        solution, shortest = solve(level, algorithm), best_by_networkx(level)
        if solution.found:
            game = replay(level, solution.route)
            assert (game.won, game.steps_taken) == (True, solution.moves)
            assert game.path == solution.path
        assert len(set(solution.visited)) == solution.explored
        if algorithm in SHORTEST:
            assert solution.moves == shortest
        elif algorithm == "dfs":
            assert solution.found == (shortest is not None)
        else:
            assert solution.found != solution.gave_up


def test_bfs_finds_the_route_that_the_compass_follows():
    for seed in range(400):
        level = random_level(seed, most=12)
        assert solve(level).route == judge(level).route


@pytest.mark.parametrize("algorithm", ["astar", "dijkstra"])
def test_costs_give_a_cheapest_route_even_below_one_and_with_several_exits(algorithm):
    for seed in range(300):
        level, rng = random_level(seed), random.Random(seed)
        grid, prices = level.grid, [0.01, 0.3, 1, 7, 50]
        costs = [rng.choices(prices, k=grid.cols) for _ in range(grid.rows)]
        expected = best_by_networkx(level, costs)
        assert solve(level, algorithm, costs=costs).cost == pytest.approx(expected)


def exact_distances(level, costs):
    """Return the cost of reaching each position, added up in fractions with no rounding."""
    weight = (lambda _, to, __: Fraction(costs[to[0]][to[1]])) if costs else None
    return networkx.shortest_path_length(to_networkx(level), level.start, weight=weight)


@pytest.mark.parametrize(
    "prices", [(), (1, 2, 3), (0.1, 0.2, 0.3), (0.001, 1, 5, 1e9), (1e-300, 1, 1e17, 1e299)]
)
def test_the_cheapest_route_is_found_in_order_whatever_the_spread_of_costs(prices):
    rounding = 1 + Fraction(1, 10**12)
    for seed in range(60):
        level, rng = random_level(seed, most=9 if seed % 10 else 50), random.Random(seed)
        grid = level.grid
        costs = [rng.choices(prices, k=grid.cols) for _ in range(grid.rows)] if prices else None
        table = numpy.array(costs) if costs and seed % 2 else costs
        exact = exact_distances(level, costs)
        best = min((exact[at] for at in level.exits if at in exact), default=None)
        guided, found = (solve(level, name, costs=table) for name in ("astar", "dijkstra"))
        for cost in (guided.cost, found.cost):
            assert cost is None if best is None else best / rounding <= cost <= best * rounding
        assert found.explored == len(set(found.visited))
        assert all(exact[a] <= exact[b] * rounding for a, b in pairwise(found.visited))
        nearer = {at for at in exact if best is None or exact[at] * rounding < best}
        assert nearer <= set(found.visited)


@pytest.mark.parametrize("algorithm", ["astar", "dijkstra"])
def test_a_cheap_winding_road_through_dear_ground_has_no_tile_explored_twice(algorithm):
    side, depth = 81, 9
    costs = [[1e3 if row < depth else 1e9] * side for row in range(side)]
    for col in range(0, side, 2):
        for row in range(depth):
            costs[row][col] = 1
        costs[0 if col % 4 else depth - 1][min(col + 1, side - 1)] = 1
    level = from_grid([[0] * side] * side, start=(0, 0), exit=(0, side - 1))
    solution = solve(level, algorithm, costs=costs)
    assert solution.cost == solution.moves == solution.explored - 1 == 400


def test_astar_heads_straight_across_even_ground():
    level = from_grid(numpy.zeros((40, 40)), start=(0, 0), exit=(39, 39))
    assert solve(level, "astar", costs=numpy.full((40, 40), 0.1)).explored == 79


@pytest.mark.parametrize("form", [numpy.array, list])
@pytest.mark.parametrize("bad", [0, -1, numpy.nan, -numpy.inf, 1e300, None, "x"])
def test_costs_may_hold_anything_for_a_wall_but_not_for_floor(bad, form):
    assert solve(["S#E", "..."], costs=form([[1, bad, 1], [1, 2, 1]])).cost == 5
    with pytest.raises(LevelError, match=r"row 1, col 1: .* not a positive number"):
        solve(["S#E", "..."], costs=form([[1, 1, 1], [1, bad, 1]]))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_an_infinite_or_masked_cost_is_a_wall(algorithm):
    rows = [[1, inf, 1], [1, 2, 1]]
    for costs in (rows, numpy.array(rows), numpy.ma.masked_equal([[1, 7, 1], [1, 2, 1]], 7)):
        solution = solve(["S.E", "..."], algorithm, costs=costs)
        assert (solution.route, solution.cost) == ("SEEN", 5)
    for costs in ([[1, inf, 1]], [[1, 1, inf]]):
        assert not solve(["S.E"], algorithm, costs=costs).found
    with pytest.raises(LevelError, match="start has a cost of infinity"):
        solve(["S.E"], algorithm, costs=[[inf, 1, 1]])


@pytest.mark.parametrize("bad", [-1, 256, 0.5, numpy.nan])
def test_a_large_array_is_checked_to_its_last_row(bad):
    walls = numpy.zeros((400, 400), type(bad))
    assert min_steps(walls, (0, 0), (399, 399)) == 798
    walls[-1, 7] = bad
    with pytest.raises(LevelError):
        min_steps(walls, (0, 0), (399, 399))


def test_dfs_finds_a_route_within_any_limit_that_allows_one():
    for seed in range(400):
        level = random_level(seed, most=12)
        if shortest := best_by_networkx(level):
            for limit in (shortest, shortest + 1, shortest + 4):
                assert solve(level, "dfs", limit=limit).moves <= limit
            assert solve(level, "dfs", limit=shortest - 1).found


def textbook_walk(level):
    graph, order = to_networkx(level), []

    def visit(at):
        order.append(at)
        steps = [(at[0] + down, at[1] + right) for down, right in HEADINGS.values()]
        return at in level.exits or any(visit(s) for s in steps if s in graph and s not in order)

    visit(level.start)
    return order


def test_dfs_is_the_textbook_walk_and_counts_any_second_search():
    for seed in range(200):
        level = random_level(seed)
        free, walk = solve(level, "dfs"), textbook_walk(level)
        assert (free.visited, free.searched_again) == (walk, False)
        assert solve(replace(level, steps=1, compass=1), "dfs").visited == walk
        if free.found:
            assert solve(level, "dfs", limit=free.moves).visited == walk
            again = solve(level, "dfs", limit=free.moves - 1)
            assert again.visited == walk + solve(level, "bfs").visited
            assert again.searched_again
            assert (again.explored, "two searches" in str(again)) == (len(again.visited), True)


def test_costs_with_no_algorithm_named_give_a_cheapest_route():
    solution = solve(["S.E", "..."], costs=[[1, 9, 1], [1, 1, 1]])
    assert (solution.algorithm, solution.cost) == ("dijkstra", 4)
    assert solution.path == [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_corridor_deeper_than_the_recursion_limit(algorithm):
    assert solve(["S" + "." * 5000 + "E"], algorithm).moves == 5001


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_starting_on_the_exit(algorithm):
    assert solve(from_grid(["..."], start=(0, 1), exit=(0, 1)), algorithm).route == ""


def test_a_search_that_outgrows_its_first_buffers():
    rng = random.Random(1)
    grid = [[int(rng.random() < 0.3) for _ in range(160)] for _ in range(120)]
    grid[0][:3], grid[119][-3:], grid[1][:3] = [2, 0, 0], [0, 0, 3], [0, 0, 0]
    level = from_grid(grid)
    assert {solve(level, name).moves for name in SHORTEST} == {best_by_networkx(level)}


def test_the_wall_follower_goes_north_then_keeps_its_right_hand_on_the_wall():
    assert solve(["...", ".S.", "..E"], "wall").route == "NWSSEE"


def test_the_wall_follower_gives_up_on_an_exit_in_the_open():
    solution = solve(["S....", ".....", "..E..", ".....", "....."], "wall")
    assert (solution.found, solution.gave_up) == (False, True)
    assert "gave up" in str(solution)


def test_a_doors_level_gets_the_route_of_its_proof():
    assert solve(level_of(THREE_DOORS)).moves == 30
    assert not solve(level_of(THREE_DOORS, steps=29)).found


def test_without_networkx_the_message_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "networkx", None)
    with pytest.raises(ImportError, match="pip install networkx"):
        solve(["S.E"], "networkx")
