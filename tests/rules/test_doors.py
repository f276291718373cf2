from dataclasses import replace
from itertools import count
from threading import Event

import pytest
from support import reference
from support.mazes import THREE_DOORS, doors_level, level_of

from mazegame import Game, judge, replay
from mazegame.core import interrupt
from mazegame.rules import weaknesses
from mazegame.rules.doors.chart import members
from mazegame.rules.doors.difficulty import play_hastily
from mazegame.rules.doors.solver import Situation


def fewest_steps_in_the_real_game(level, verdict):
    """Try every action in every state that the game itself can reach."""
    endless = replace(verdict, steps=None)
    frontier, seen = [""], set()
    for steps in count():
        following = []
        for actions in frontier:
            game = Game(level, endless, actions)
            if game.won:
                return steps
            state = game.tile, game.doors, game.presses_left, game.referee.now.spares
            if state not in seen:
                seen.add(state)
                frontier += [actions + "C"] if game.presses_left else []
                ways = level.grid.ways(game.tile).items()
                following += [actions + way for way, to in ways if (to, *state[1:]) not in seen]
        frontier = following
    return None


def test_par_is_what_an_exhaustive_search_of_the_game_finds():
    for seed in range(400):
        level = doors_level(seed)
        verdict = judge(level)
        game = replay(level, verdict.proof)
        assert verdict.par == fewest_steps_in_the_real_game(level, verdict), seed
        assert (game.won, game.steps_taken) == (True, verdict.par)


def test_every_cost_is_that_of_the_plain_recurrence():
    for seed in range(60):
        level = doors_level(seed, most=7)
        solver, cost = judge(level).solver, reference.doors_cost(level)
        for at in reference.distances(reference.floor_of(level), [level.start]):
            for mask in range(1, solver.chart.all + 1):
                doors = frozenset(level.doors[door] for door in members(mask))
                spares = frozenset(spare for spare in solver.chart.spares if (mask + spare) % 3)
                for presses in range(0 if at in doors else 4):
                    expected = cost(doors, presses, at, frozenset(map(level.grid.position, spares)))
                    now = Situation(mask, presses, spares, level.grid.tile(at))
                    assert not solver.fits(now, expected - 1)
                    assert solver.fits(now, expected)
                    assert solver.total(now) == expected


def test_needed_is_the_smallest_budget_that_is_enough():
    for seed in range(100):
        level = doors_level(seed, most=8, most_doors=7)
        cost, doors = reference.doors_cost(level), frozenset(level.doors)
        pars = [cost(doors, presses, level.start) for presses in range(len(doors))]
        for steps in {*pars, pars[-1] - 1}:
            verdict = judge(replace(level, steps=steps))
            assert verdict.needed == next((k for k, par in enumerate(pars) if par <= steps), None)
            assert verdict.winnable == (pars[min(level.compass, len(pars) - 1)] <= steps)


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("", (1, 5, 5, 1)),
        ("compass: 0\n", (0, 13, 13, 0)),
        ("steps: 13\n", (0, 13, 13, 0)),
        ("steps: 4\n", (2, 4, 5, None)),
        ("compass: 999999999\n", (999999999, 5, 5, 1)),
    ],
)
def test_a_missing_budget_is_filled_in(header, expected):
    verdict = judge(level_of(header + "?.?..S...?"))
    assert (verdict.compass, verdict.steps, verdict.par, verdict.needed) == expected


def test_either_a_press_or_more_steps_cure_a_shortfall():
    verdict = judge(level_of("?.?..S...?", compass=0, steps=5))
    assert verdict.cure == "Set compass: 1 (1 more press) or steps: 13 (8 more steps)."


def test_a_shortfall_is_told_in_steps():
    verdict = judge(level_of(THREE_DOORS, steps=29))
    assert str(verdict) == "Not winnable: needs 30 steps with 1 press, has 29"


@pytest.mark.parametrize(
    ("row", "needle"), [("?.S...?", "E"), ("?...S.?", "W"), ("?.S.?", "E"), ("??.S..?", "W")]
)
def test_the_answer_is_the_dearest_group_then_the_larger_then_the_first(row, needle):
    game = replay(level_of(row), "C")
    assert game.arrows[game.position] == needle


def test_the_slip_is_the_first_action_that_cannot_be_recovered_from():
    checked = 0
    for seed in range(300):
        level = doors_level(seed, most=7)
        lost = play_hastily(level, judge(level))
        if not lost.lost:
            assert "hasty-player-wins" in [weak.code for weak in weaknesses(level, lost.verdict)]
            continue
        slip, checked = lost.referee.slip(), checked + 1
        game = lost.rewound(slip.after)
        solver = lost.verdict.solver
        assert slip.highlights.get("spot", [game.tile]) == [game.tile]
        while not game.over:
            game.act(solver.best_action(game.referee.now))
        after = lost.rewound(slip.after + 1)
        assert game.won
        assert solver.total(after.referee.now) > after.verdict.steps
    assert checked > 20


def test_thinking_can_be_abandoned():
    signal = Event()
    signal.set()
    token = interrupt.stop_signal.set(signal)
    try:
        with pytest.raises(interrupt.Abandoned):
            judge(level_of(THREE_DOORS))
    finally:
        interrupt.stop_signal.reset(token)


def test_every_answer_is_the_worst_by_the_plain_recurrence():
    for seed in range(100):
        level = doors_level(seed, most=7)
        solver, cost = judge(level).solver, reference.doors_cost(level)
        for at in reference.distances(reference.floor_of(level), [level.start]).keys() - {
            *level.doors
        }:
            tile = level.grid.tile(at)
            for presses in (1, 2):
                now = solver.start(presses)._replace(tile=tile, spares=frozenset())

                def rank(left, at=at, cost=cost, level=level):
                    doors = frozenset(level.doors[n] for n in members(left.doors))
                    return cost(doors, left.presses, at, frozenset()), len(doors)

                if readings := solver.readings(now):
                    worst = max(readings, key=lambda away, it=readings: (rank(it[away]), away))
                    assert solver.walked(now, tile).doors == readings[worst].doors
                elif needles := solver.needles(now):
                    assert solver.pressed(now)[1] == max(needles.values(), key=rank)


def test_thinking_ahead_in_mid_game_changes_no_answer():
    for seed in range(30):
        level = doors_level(seed, most=7)
        verdict, expected = judge(level), replay(level, "CNCECSCWC")
        game = Game(level, verdict, "CN")
        verdict.solver.think_ahead(verdict.compass)
        for action in "CECSCWC":
            game.act(action)
        assert (game.arrows, game.doors) == (expected.arrows, expected.doors)
