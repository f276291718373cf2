import hashlib
import random
from dataclasses import replace

import pytest
from support import reference

from mazegame import judge, replay
from mazegame.formats.levelfile.writing import to_text
from mazegame.rules import generate
from mazegame.rules.doors.difficulty import play_hastily
from mazegame.rules.endless import EndlessCode
from mazegame.rules.generation.carving import CARVERS, carve
from mazegame.rules.generation.recipe import BadRecipe, Recipe
from mazegame.rules.generation.rng import Rng
from mazegame.rules.generation.trials import NoLevelFound


def test_a_thousand_levels_are_fair():
    for seed in range(1000):
        rng = random.Random(seed)
        rule = ("step", "fork", "doors")[seed % 3]
        least = 13 if rule == "doors" else 7
        recipe = Recipe(
            str(seed),
            rule,
            rng.randint(least, 24),
            rng.randint(least, 20),
            rng.choice(list(CARVERS)),
            loops=rng.choice([None, 0, 0.2]),
            rooms=rng.choice([0, 0, 2]),
            doors=rng.randint(4, 6) if rule == "doors" else None,
        )
        level = generate(recipe)
        verdict = judge(level)
        assert (level.grid.cols, level.grid.rows) == (recipe.cols, recipe.rows)
        assert replay(level, verdict.proof).won
        assert verdict.needed == level.compass > 0
        if rule == "doors":
            assert play_hastily(level, verdict).lost
            assert level.steps > verdict.par


@pytest.mark.parametrize("algorithm", CARVERS)
@pytest.mark.parametrize(("rows", "cols"), [(5, 5), (9, 21), (14, 8)])
def test_each_carver_makes_a_perfect_maze(algorithm, rows, cols):
    maze = carve(rows, cols, algorithm, 0, 0, Rng("x"))
    grid = maze.grid()
    floor = set(map(grid.position, grid.open_tiles()))
    assert len(floor) == 2 * len(maze.cells) - 1
    assert reference.distances(floor, [(1, 1)]).keys() == floor


@pytest.mark.parametrize("rule", ["step", "fork", "doors"])
def test_presses_as_asked(rule):
    level = generate(Recipe("x", rule, compass=2, spare=1, doors=7 if rule == "doors" else None))
    assert (judge(level).needed, level.compass) == (2, 3)


def test_one_seed_gives_one_level_everywhere():
    levels = [generate(Recipe("42", algorithm=name, rooms=1)) for name in CARVERS]
    levels += [
        EndlessCode(mode, level, "1").level()
        for mode in ("doors", "lantern", "dark")
        for level in ("easy", "normal", "hard")
    ]
    dated = replace(EndlessCode("doors", "normal", "2027-01-01").level(), title="Daily 2027-01-01")
    text = "".join(map(to_text, [*levels, dated]))
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "51be6b4f8a1918dc"


@pytest.mark.parametrize(
    "request_",
    [
        {"cols": 3},
        {"doors": 4},
        {"loops": float("nan")},
        {"rule": "step", "compass": 0},
        {"rule": "doors", "doors": 2},
        {"rule": "doors", "doors": 0},
        {"rule": "doors", "doors": 11},
        {"rule": "doors", "doors": 4, "compass": 3},
        {"rule": "doors", "cols": 101, "rows": 101},
        {"rule": "doors", "cols": 5, "rows": 5},
    ],
)
def test_an_impossible_request_is_refused(request_):
    with pytest.raises(BadRecipe):
        generate(Recipe("x", **request_))


def test_a_hopeless_search_ends():
    with pytest.raises(NoLevelFound, match="larger --size"):
        generate(Recipe("x", cols=5, rows=5, compass=50))


def test_a_code_is_read_as_a_friend_would_type_it():
    assert str(EndlessCode.parse(" Doors normal 48213 ")) == "doors-normal-48213"
    assert EndlessCode.parse("48213") is None
