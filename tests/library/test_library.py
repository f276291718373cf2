import copy
import pickle
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from typing import get_args

import numpy
import pytest
from support.mazes import random_level

import mazegame
from mazegame import Algorithm, CarverName, LevelError, RuleName, is_escape_possible, min_steps
from mazegame.rules import RULES
from mazegame.rules.generation.carving import CARVERS
from mazegame.search import ALGORITHMS

MATRIX = [[1, 1, 0, 0], [0, 0, 0, 1], [2, 1, 3, 1]]


@pytest.mark.parametrize(
    "grid",
    [
        MATRIX,
        tuple(map(tuple, MATRIX)),
        ["##..", "...#", "S#E#"],
        [list("WW  "), ["", "", " ", "W"], list("swew")],
        [[float(cell) for cell in row] for row in MATRIX],
        [numpy.array(row) for row in MATRIX],
        *(
            numpy.array(MATRIX, kind)
            for kind in ("u1", "i1", "i8", ">i4", "f4", "U1", "S1", object)
        ),
        numpy.array(MATRIX).T,
        "##..\n...#\nS#E#",
        """
        ##..
        ...#
        S#E#
        """,
        ["##..\n", "...#\r\n", "S#E#\n", "\n"],
        numpy.array(["##..", "...#", "S#E#"]),
    ],
)
def test_every_kind_of_grid_gives_the_same_answer_and_is_left_unchanged(grid):
    before = copy.deepcopy(grid)
    assert min_steps(grid) == 4
    assert numpy.array_equal(grid, before)


@pytest.mark.parametrize(
    ("floor", "legend"), [(0, None), (False, None), (0.0, None), (".", None), (1, "wall=0")]
)
def test_a_masked_cell_is_a_wall(floor, legend):
    grid = numpy.ma.array([[floor] * 3] * 2, mask=[[0, 1, 0], [0, 0, 0]])
    for form in (grid, list(grid)):
        assert min_steps(form, (0, 0), (0, 2), legend=legend) == 4


def test_the_two_questions_take_a_level_and_other_ends():
    level = mazegame.from_grid(MATRIX, rule="fork", steps=4)
    assert [min_steps(level), min_steps(level, (0, 3)), min_steps(level, exit=(1, 0))] == [4, 3, 1]
    assert min_steps(mazegame.from_grid(["..."], start=(0, 0), exit=(0, 0)), (0, 2)) == 2
    assert [is_escape_possible(level, None, uses) for uses in (0, 1)] == [False, True]
    assert not is_escape_possible(level, None, 3, rule="step")
    assert not is_escape_possible(level, None, 9, exit=(0, 3))  # It is over the level's 4 steps.
    assert is_escape_possible([[0, 0]], (0, 0), 1, exit=(0, 1))
    with pytest.raises(LevelError, match="on a wall"):
        min_steps(level, (0, 0))


@pytest.mark.parametrize(
    "change",
    [
        *({"start": at} for at in [(0, -1), (0, 0), (3, 0), (1.0, 0), [1, 0], (1,), None]),
        {"exits": ((1, 4),)},
        {"grid": mazegame.from_grid(["SE"]).grid},
        {"steps": -1},
        {"compass": "3"},
        {"light": 1.5},
    ],
)
def test_a_level_cannot_be_replaced_by_an_impossible_one(change):
    with pytest.raises(ValueError, match=r"not an open tile|whole number"):
        replace(mazegame.from_grid(MATRIX), **change)


@pytest.mark.parametrize(
    ("typed", "words"), [("A*", "'astar'"), ("BFS", "'bfs'"), ("magic", "Use")]
)
def test_an_unknown_algorithm_is_called_unknown(typed, words):
    with pytest.raises(ValueError, match=f"Unknown algorithm.*{words}"):
        min_steps(MATRIX, algorithm=typed)


def test_rows_come_before_columns():
    grid = numpy.zeros((2, 5), bool)
    assert min_steps(grid, (0, 0), numpy.array([1, 4])) == 5
    with pytest.raises(LevelError, match="outside the maze"):
        min_steps(grid, (0, 0), (4, 1))


@pytest.mark.parametrize(
    ("grid", "start", "words"),
    [
        (MATRIX, (0, 0), "on a wall.*wall=0 open=1"),
        (MATRIX, (-1, 0), "outside"),
        (MATRIX, (1.5, 0), "not a position"),
        ([], None, "no maze"),
        ([[]], None, "no maze"),
        ("S.E", None, "not a grid"),
        ([2, 0, 3], None, "not a row"),
        ([[2, 0], [3]], None, "row 1.*1 tile"),
        ([[2, None, 3]], None, "None is not a symbol for one tile"),
        ([[2, [0], 3]], None, "not a symbol for one tile"),
        ([[2, 4, 3]], None, "Unknown symbol '4'"),
        ([["S", "", "ab", "E"]], None, "not a symbol for one tile"),
        (numpy.array([[2, 256, 3]]), None, "256"),
        (numpy.array([[2, -1, 3]]), None, "-1"),
        (numpy.array([[2, 0.5, 3]]), None, "0.5"),
        (numpy.array([[2, numpy.nan, 3]]), None, "nan"),
        (numpy.zeros((2, 2, 3)), None, "not a symbol for one tile"),
        (numpy.array(5), None, "not a row"),
        (numpy.broadcast_to(0, (5000, 5000)), None, "20 million"),
    ],
)
def test_a_bad_grid_is_refused_with_its_cause(grid, start, words):
    with pytest.raises(LevelError, match=words) as caught:
        min_steps(grid, start)
    assert pickle.loads(pickle.dumps(caught.value)).problems == caught.value.problems


@pytest.mark.parametrize("algorithm", ["dfs", "wall"])
def test_min_steps_takes_only_algorithms_that_promise_a_shortest_route(algorithm):
    with pytest.raises(ValueError, match="does not promise"):
        min_steps(MATRIX, algorithm=algorithm)


@pytest.mark.parametrize("rule", ["step", "fork"])
def test_is_escape_possible_is_the_verdict_for_every_algorithm_but_wall(rule):
    for seed in range(80):
        level = random_level(seed, rule=rule)
        needed, rows = mazegame.judge(level).needed, level.rows()
        for uses in {needed or 0, max((needed or 99) - 1, 0)}:
            answers = {
                is_escape_possible(rows, level.start, uses, rule=rule, algorithm=name)
                for name in ALGORITHMS
                if name != "wall"
            }
            assert answers == {needed is not None and uses >= needed}


def test_for_the_wall_follower_it_is_about_that_walk():
    room = ["...", "...", "..E"]
    answers = [is_escape_possible(room, (1, 1), uses, algorithm="wall") for uses in (5, 6)]
    assert answers == [False, True]


@pytest.mark.parametrize(
    "costs",
    [
        [[1, 0, 1]],
        [[1, -1, 1]],
        [[1, 1]],
        [],
        [1, 1, 1],
        1,
        numpy.ones(3),
        numpy.float64(1),
        "111",
        numpy.ones((1, 3, 2)),
        [[1, 10**400, 1]],
    ],
)
def test_bad_costs_are_refused(costs):
    with pytest.raises(LevelError):
        mazegame.solve(["S.E"], "dijkstra", costs=costs)


def test_the_library_and_check_import_nothing_heavy():
    script = (
        "import sys, mazegame, mazegame.cli.commands, mazegame.cli.check\n"
        "mazegame.min_steps(['S.E'])\n"
        "print(*{'textual', 'rich', 'numpy', 'networkx', 'PIL'} & sys.modules.keys())"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b""


def test_every_call_that_takes_a_level_takes_a_grid():
    assert mazegame.judge(MATRIX).par == 4
    assert mazegame.replay(MATRIX, "n e e s").won
    assert mazegame.play(MATRIX, lambda view: view.needle or "C").won
    mazegame.save(MATRIX, "a.maze")
    assert mazegame.load("a.maze") == mazegame.from_grid(MATRIX)


def test_a_level_is_an_array():
    level = mazegame.from_grid(MATRIX)
    numpy.asarray(level)[0, 0] = 0
    assert numpy.asarray(level).tolist() == MATRIX
    assert numpy.array(level, float).dtype == float
    assert numpy.asarray(mazegame.from_grid(["?S?", "#.#"])).tolist() == [[4, 2, 4], [1, 0, 1]]


def test_a_level_shows_itself_in_a_notebook():
    mazegame.save(MATRIX, "a.svg")
    assert mazegame.from_grid(MATRIX)._repr_svg_() == Path("a.svg").read_text()


def test_a_game_and_a_solution_show_their_routes_in_a_notebook():
    level = mazegame.generate(seed="class-1")
    assert "bfs: 70 steps." in mazegame.solve(level)._repr_svg_()
    assert "In play: 3 steps and 1 press." in mazegame.replay(level, "CWWE")._repr_svg_()
    assert "No route" in mazegame.solve(["S#E"])._repr_svg_()


@pytest.mark.parametrize("call", [mazegame.judge, mazegame.solve])
def test_an_answer_is_true_only_with_a_way_out(call):
    assert (bool(call([[2, 0, 3]])), bool(call([[2, 1, 3]]))) == (True, False)


def test_a_question_with_a_part_missing_gets_no_answer():
    with pytest.raises(LevelError, match="no exit"):
        min_steps(["S.?", "?.."])
    with pytest.raises(LevelError):
        min_steps([[2, 0, 4], [4, 0, 0]])
    with pytest.raises(LevelError, match="compass_uses"):
        is_escape_possible(["S.E"], None, None)


def test_the_names_that_a_type_checker_allows_are_the_ones_that_work():
    for names, table in [(RuleName, RULES), (CarverName, CARVERS), (Algorithm, ALGORITHMS)]:
        assert set(get_args(names)) == set(table)
