import pytest
from support import reference
from support.mazes import FIRST_LIGHT, FIRST_LIGHT_PROOF, level_of, random_level

from mazegame import generate, judge, replay
from mazegame.rules import rule_of


@pytest.mark.parametrize("rule", ["step", "fork"])
def test_proofs_match_the_reference_and_win_in_par(rule):
    for seed in range(400):
        level = random_level(seed, rule=rule)
        verdict = judge(level)
        assert verdict.proof == reference.proof(level)
        if verdict.proof:
            game = replay(level, verdict.proof)
            assert (game.won, game.steps_taken, game.presses_left) == (True, verdict.par, 0)


def test_the_needle_matches_the_reference_on_every_tile():
    for seed in range(100):
        level = random_level(seed)
        floor, compass = reference.floor_of(level), judge(level).guide
        distance = reference.distances(floor, level.exits)
        for at in floor:
            expected = reference.needle(floor, distance, at) if at in distance else None
            assert compass.needle(level.grid.tile(at)) == expected


@pytest.mark.parametrize(
    ("options", "words", "cure"),
    [
        ({}, "Winnable: needs 2 presses, has 2; par 10 steps, limit 20", None),
        ({"steps": 10}, "Winnable: needs 2 presses, has 2; par 10 steps, limit 10", None),
        ({"steps": 9}, "Not winnable: needs 10 steps, has 9", "Set steps: 10 (1 more step)."),
        (
            {"compass": 1},
            "Not winnable by compass alone: needs 2 presses, has 1",
            "Set compass: 2 (1 more press).",
        ),
        (
            {"compass": 0, "steps": 8},
            "Not winnable: needs 10 steps, has 8; needs 2 presses, has 0",
            "Set compass: 2 (2 more presses) and steps: 10 (2 more steps).",
        ),
    ],
)
def test_the_verdict_in_words(options, words, cure):
    verdict = judge(level_of(FIRST_LIGHT, **options))
    assert (str(verdict), verdict.cure) == (words, cure)
    assert verdict.proof == (None if cure else FIRST_LIGHT_PROOF)


@pytest.mark.parametrize("text", ["S#E", "#.S\nE##"])
def test_no_way_out_has_no_figures(text):
    verdict = judge(level_of(text, compass=99))
    assert (verdict.winnable, verdict.par, verdict.needed, verdict.proof) == (False, *[None] * 3)


def test_starting_on_the_exit_wins_at_once():
    level = level_of(FIRST_LIGHT, start=(1, 7))
    assert (judge(level).par, judge(level).proof, replay(level, "").stars) == (0, "", 3)


def wrong_turns(level):
    """Each step off the best route with its cost, by trying every walk that follows it."""
    floor = reference.floor_of(level)
    distance, at, behind = reference.distances(floor, level.exits), level.start, None
    while way := reference.needle(floor, distance, at):
        ways = reference.neighbours(floor, at)
        for turn in (to for to in ways.values() if to != behind and distance[to] >= distance[at]):
            walkers, steps = {(at, turn)}, 1
            while not any(here in level.exits for _, here in walkers):
                walkers, steps = {
                    (here, there)
                    for last, here in walkers
                    for there in {*reference.neighbours(floor, here).values()} - {last} or [last]
                }, steps + 1  # fmt: skip
            yield steps - distance[at], turn
        behind, at = at, ways[way]


def test_the_cheapest_wrong_turn_matches_brute_force():
    costs = set()
    carved = [generate(seed=seed, size=(15, 11), loops=0.1) for seed in range(40)]
    for level in [*map(random_level, range(500)), *carved]:
        if (verdict := judge(level)).par is not None:
            difficulty = rule_of(level).explain(level, verdict)
            facts, places = difficulty.facts, difficulty.places
            turns = sorted(set(wrong_turns(level)))
            least = turns[0][0] if turns else "none"
            assert dict(facts)["cheapest wrong turn"].split()[0] == str(least)
            assert places.get("cheapest turn", []) == [at for cost, at in turns if cost == least]
            costs.add(least)
    assert costs >= {"none", 1, 2, 3, 4, 8}
