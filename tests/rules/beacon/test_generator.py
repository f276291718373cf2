from dataclasses import replace
from hashlib import sha256

import pytest

from mazegame import judge, replay
from mazegame.core.compass import Compass
from mazegame.rules import generate, weaknesses
from mazegame.rules.endless import EndlessCode
from mazegame.rules.generation.carving import CARVERS
from mazegame.rules.generation.recipe import BadRecipe, Recipe


def made(seed, cols=19, rows=13, **options):
    level = generate(Recipe(str(seed), "beacon", cols, rows, **options))
    return level, judge(level)


@pytest.mark.parametrize("algorithm", CARVERS)
def test_levels_are_good_and_fair_and_their_proof_has_three_stars(algorithm):
    for seed in range(4):
        level, verdict = made(seed, algorithm=algorithm, rooms=seed % 2, light=2 + seed)
        assert verdict.good and not weaknesses(level, verdict)
        assert not replace(verdict, compass=verdict.compass + 1).good
        assert replay(level, verdict.proof).stars == 3
        assert 8 <= level.steps - verdict.par <= 16
        assert all(map(Compass(level.grid, level.exit_tiles).reaches, level.grid.open_tiles()))


def test_the_recipe_is_met():
    level, verdict = made("a", 20, 14, compass=2, spare=3, reasoned=4, light=3, loops=0)
    assert (level.grid.cols, level.grid.rows, level.light, level.compass) == (20, 14, 3, 5)
    assert (verdict.needed, verdict.tally.reasoned) == (2, 4)
    assert len(list(level.grid.open_tiles())) == 2 * 9 * 6 - 1, "a maze without loops is a tree"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"cols": 7, "rows": 7}, "9x9"),
        ({"cols": 225, "rows": 225}, "50,000"),
        ({"light": 0}, "--light"),
        ({"compass": 0}, "needs a press"),
        ({"reasoned": 1}, "2 or more"),
        ({"reasoned": 99}, "too few cells"),
        ({"doors": 3}, "--doors goes with --rule doors"),
        ({"rule": "fork", "light": 2}, "--light goes with --rule beacon"),
    ],
)
def test_what_cannot_be_made_is_refused(options, words):
    with pytest.raises(BadRecipe, match=words):
        generate(Recipe("", "beacon")._replace(**options))


@pytest.mark.parametrize(
    ("code", "digest"),
    [
        ("beacon-easy-1", "3ffcbcdfb82a"),
        ("beacon-normal-1", "fc314f48cb1a"),
        ("beacon-hard-2", "2cd6be946a35"),
        ("beacon-expert-2", "e1729a7ea7f0"),
    ],
)
def test_shared_seeds_never_change(code, digest):
    level = EndlessCode.parse(code).level()
    facts = repr((level.start, level.exits, level.compass, level.steps, level.light))
    assert sha256(level.grid.walls + facts.encode()).hexdigest()[:12] == digest
