"""Lodestone, spares and milestones: in play, in warnings and from the generator."""

from dataclasses import replace
from hashlib import sha256

import pytest
from support import reference
from support.mazes import doors_level, level_of

from mazegame import LevelError, generate, judge, replay
from mazegame.core.game import Outcome
from mazegame.core.kinds import TERRAIN, Kind
from mazegame.gameplay.attempt import Attempt
from mazegame.rules import weaknesses
from mazegame.rules.doors.difficulty import idle_terrain, is_deep
from mazegame.rules.doors.layers import Layers
from mazegame.rules.generation.recipe import BadRecipe


def doors(rows, compass=1, steps=99):
    return level_of(f"rule: doors\ncompass: {compass}\nsteps: {steps}\n\n{rows}")


def plain_par(level, without=None, more_presses=0):
    level = replace(level, specials=tuple(it for it in level.specials if it[1] != without))
    presses = level.compass + more_presses
    return reference.doors_cost(level)(frozenset(level.doors), presses, level.start)


def bites(level, kind):
    par = plain_par(level)
    if abs(plain_par(level, kind) - par) < 4:
        return False
    return kind != Kind.SPARE or plain_par(level, kind, len(level.tiles_of(kind))) < par


def test_a_press_on_lodestone_changes_nothing_and_costs_nothing():
    game = replay(doors("?..~S...?"), "W")
    assert game.act("C") == Outcome.PRESS_REFUSED
    assert (game.presses_left, game.arrows, game.actions, len(game.doors)) == (1, {}, ["W"], 2)


def test_a_spare_gives_its_press_once_and_undo_puts_it_back():
    game = replay(doors("?..+S...?", compass=0), "WEW")
    assert game.presses_left == 1
    assert game.rewound(0).presses_left == 0
    assert (game.act("C"), game.presses_left, len(game.doors)) == (Outcome.POINTED, 0, 1)


@pytest.mark.parametrize(
    ("row", "left"),
    [
        ("?..=S....?", [9]),  # The dearer.
        ("?....=S.?.?", [0, 10]),  # Two doors at one distance, which cost more than either.
    ],
)
def test_a_milestone_gives_the_worst_true_answer(row, left):
    game = replay(doors(row, compass=0), "W")
    assert [col for _, col in game.doors] == left
    assert f"says {abs(left[0] - game.position[1])} steps." in game.referee.news


def test_of_two_equally_bad_answers_a_milestone_gives_the_greater_distance():
    """Each pair of doors takes 6 steps: 2 and then 4 for the near pair, 4 and 2 for the far."""
    game = replay(doors("#?.?#\n##.##\n##.##\n?.=.?\n##S##", compass=0), "N")
    assert game.doors == ((0, 1), (0, 3))


def test_only_tiles_where_something_can_happen_are_solved():
    """This is what keeps a wide field of lodestone quick to check."""
    field = ["~" * 40] * 20
    chart = judge(
        doors("\n".join(["?~~.~~?".ljust(40, "~"), *field, "S".ljust(40, "~")]))
    ).solver.chart
    stops = Layers(chart, with_presses=True).stops
    assert sorted(map(chart.grid.position, stops)) == [(0, 0), (0, 3), (0, 6)]


@pytest.mark.parametrize("symbol", "+=")
def test_a_run_stops_short_of_a_spare_or_a_milestone(symbol):
    attempt = Attempt(replay(doors(f"?..{symbol}...S.......?"), ""))
    for column in (4, 3):
        attempt.run("W")
        attempt.advance()
        assert attempt.game.position == (0, column)


def test_a_run_stops_on_both_sides_of_lodestone_where_a_press_would_tell():
    attempt = Attempt(replay(doors("?..~~..S......?"), ""))
    for column in (5, 2):
        attempt.run("W")
        attempt.advance()
        assert attempt.game.position == (0, column)


def test_a_walk_ends_where_a_milestone_answers():
    attempt = Attempt(replay(doors("?..=...S.......?"), ""))
    attempt.walk_to(attempt.game.level.grid.tile((0, 0)))
    attempt.advance()
    assert attempt.game.position == (0, 3)


def test_terrain_is_warned_of_just_where_it_does_not_bite():
    seen = set()
    levels = [doors_level(seed, most=7) for seed in range(1, 160, 2)]
    levels += [generate(terrain=[kind.word], size=(11, 9), seed=1) for kind in TERRAIN]
    for level in levels:
        idle = dict(idle_terrain(level, judge(level).solver, level.compass))
        warned = [it for it in weaknesses(level, judge(level)) if it.code == "idle-terrain"]
        assert [level.terrain[it.position] for it in warned] == [kind.word for kind in idle]
        for kind in TERRAIN:
            if level.tiles_of(kind):
                assert (kind not in idle) == bites(level, kind), level
                seen.add((kind, kind in idle))
    assert len(seen) == 2 * len(TERRAIN)


@pytest.mark.parametrize(
    ("rows", "code", "position"),
    [("?++S++?", "spare-count", (0, 5)), ("?+S?" + "." * 1497, "too-large", (0, 1))],
)
def test_the_limits_on_spares(rows, code, position):
    with pytest.raises(LevelError) as error:
        doors(rows)
    assert [(it.code, it.position) for it in error.value.problems] == [(code, position)]


@pytest.mark.parametrize(
    "names", ["lodestone", "spare", "milestone", "spare milestone", "lodestone spare milestone"]
)
def test_generated_terrain_bites_in_a_deep_level_that_needs_every_press(names):
    level = generate(terrain=names.split(), size=(15, 11), seed=4)
    verdict = judge(level)
    assert set(level.terrain.values()) == set(names.split())
    if " " not in names:  # For a mix the recurrence is slow, and the warning stands in for it.
        assert bites(level, Kind[names.upper()])
    assert is_deep(level, verdict) and verdict.needed == level.compass
    assert (weaknesses(level, verdict), replay(level, verdict.proof).stars) == ([], 3)


def test_master_levels_mix_two_kinds_and_their_codes_never_change():
    levels = [generate(f"doors-master-{seed}") for seed in range(6)]
    assert {len(set(level.terrain.values())) for level in levels} == {2}
    text = "".join(f"{level}{level.steps}" for level in levels)
    assert sha256(text.encode()).hexdigest()[:12] == "f0c99854318d"


def test_lodestone_with_no_press_to_stop_is_refused_at_once():
    with pytest.raises(BadRecipe, match="needs a press"):
        generate(terrain=["lodestone"], compass=0)
