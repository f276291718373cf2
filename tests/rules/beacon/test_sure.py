"""Which steps are sure: the game against three plain floods, and those against the definition."""

import os
import random
from dataclasses import replace

import pytest
from support.beacon_reference import Walker, careful
from support.marks import assert_names_what_it_draws
from support.mazes import level_of, random_level, reviewed

from mazegame import from_grid, judge, replay
from mazegame.core.level import Level
from mazegame.rules.beacon import survey
from mazegame.rules.beacon.review import TrustingSurvey
from mazegame.rules.generation.carving import CARVERS, carve
from mazegame.rules.generation.rng import Rng
from mazegame.ui.panels import gauges

ROUNDS = int(os.environ.get("BEACON_ROUNDS", 1))


def scattered(seed, most):
    light = random.Random(seed).choice([1, 1, 2, 3, 5, None])
    return replace(random_level(seed, most), rule="beacon", light=light)


def carved(seed):
    rng = Rng(str(seed))
    maze = carve(11, 15, rng.pick(list(CARVERS)), rng.pick([0, 0.1, 0.3]), rng.below(2), rng)
    rng.shuffle(maze.cells)
    start, *exits = map(maze.grid().position, maze.cells[: rng.pick([2, 2, 3])])
    return Level(maze.grid(), start, tuple(exits), rule="beacon", light=1 + rng.below(5))


def levels(count):
    for seed in range(count * ROUNDS):
        for level in (scattered(seed, 11), carved(seed)):
            yield seed, level


def wander(level, rng, moves):
    """Yields the game and the reference walker before each move, and checks the move after it."""
    game, walker = replay(replace(level, compass=99), ""), Walker(level)
    while game.verdict.par and not game.over and game.steps_taken < moves:
        yield game, walker
        ways, guesses = walker.ways(), game.referee.unsure_steps
        if rng.random() < 0.15:
            game.act("C")
        way = game.verdict.guide.needle(game.tile) if rng.random() < 0.8 else rng.choice([*ways])
        limit = 10**9 if guesses else game.verdict.par
        guessed = game.arrows.get(game.position) != way and not walker.is_sure(ways[way], limit)
        game.act(way)
        assert (len(game.actions) - 1 in guesses) == guessed, game.actions
        walker.go(ways[way], guessed)


def test_the_floods_agree_with_trying_every_filling_of_the_dark():
    beacons = []
    for seed in range(400 * ROUNDS):
        for _, walker in wander(scattered(seed, 6), random.Random(seed), 8):
            if 0 < len(walker.dark) <= 7:
                by_floods = {step for step in walker.ways().values() if walker.is_sure(step)}
                assert by_floods == walker.sure_in_every_filling(), seed
                beacons.append(len(walker.level.exits))
    assert beacons.count(1) > 40 and len(beacons) - beacons.count(1) > 20


def test_the_proof_and_its_forks_are_the_careful_players():
    kinds = set()
    for seed, level in levels(50):
        verdict = judge(level)
        found = verdict.proof, [fork.kind for fork in verdict.forks]
        assert found == (careful(level) or (None, [])), seed
        assert verdict.proof is None or replay(level, verdict.proof).stars == 3
        kinds.update(found[1])
    assert kinds == {"pressed", "plain", "reasoned", "trap"}


def test_guesses_are_as_defined_and_every_remark_fits_the_panel():
    titles = set()
    for seed, level in levels(30):
        game = None
        for game, walker in wander(level, random.Random(seed), 30):
            why = game.referee.why_here()
            can_tell = any(map(walker.is_sure, walker.ways().values()))
            is_open = "double-line" in why.highlights or "walls alone" in why.text
            assert is_open != can_tell, seed
            assert len(gauges.remark(why, "Hint")) <= 14
            assert_names_what_it_draws(why, level.grid)
        for remark in reviewed(game) if game else ():
            assert len(gauges.remark(remark, remark.title)) <= 20
            assert_names_what_it_draws(remark, level.grid)
            titles.add(remark.title)
    assert titles >= {"No press needed", "Good press", "Wasted press", "Guess"}


def test_a_longer_way_to_another_beacon_is_no_rival():
    level = level_of("rule: beacon\nlight: 1\n#########\n#ES....E#\n#########")
    assert judge(level).proof == "W"


def test_a_way_already_seen_to_one_beacon_rules_out_longer_ways_to_another():
    level = level_of("rule: beacon\nlight: 1\n.S....\n#..#..\n#..##.\n#..#.E\n..E...")
    assert judge(level).proof == careful(level)[0] == "CECSSSS"


def strip(seed):
    """Long and thin, so that the ring that shows from the start is often a way out."""
    rng = random.Random(seed)
    rows, cols, share = rng.randint(3, 7), rng.randint(8, 30), rng.choice([0, 0.1, 0.25])
    grid = [[int(rng.random() < share) for _ in range(cols)] for _ in range(rows)]
    for mark, col in zip((2, 3, 3), rng.sample(range(cols), rng.choice([2, 3])), strict=False):
        rng.choice(grid)[col] = mark
    return replace(from_grid(grid), rule="beacon", light=rng.randint(1, 3))


@pytest.mark.parametrize("kind", [survey.Survey, TrustingSurvey])
def test_a_race_called_early_ends_as_the_whole_race_would(kind, monkeypatch):
    answers = set()
    for seed in range(250 * ROUNDS):
        level, rng = strip(seed), random.Random(seed)
        monkeypatch.setattr(survey, "_RACED_GRIDS_PER_REFRESH", rng.choice([0, 4]))
        monkeypatch.setattr(survey, "_SIGHT_MARGIN", rng.choice([1, 32]))
        guide = judge(level).guide
        seen = kind(level, guide)
        for _ in range(40):
            if not (needle := guide.needle(seen.here)):
                break
            ways = level.grid.ways(seen.here)
            if len(seen.onward()) > 1:
                whole = seen.race(ways[needle])
                expected = None if whole.rival_end else "reasoned" if whole.dark_taken else "plain"
                assert seen.certainty(ways[needle]) == expected, seed
                answers.add(expected)
            step = ways[needle if rng.random() < 0.8 else rng.choice([*ways])]
            seen.advance(step, guessed=guide.slope(seen.here, step) >= 0)
    assert answers == {None, "plain", "reasoned"}
