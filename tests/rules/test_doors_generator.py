import pytest
from support.commands import run
from support.mazes import level_of, random_doors_level

from mazegame import generate, judge
from mazegame.rules import weaknesses
from mazegame.rules.doors import generator
from mazegame.rules.doors.difficulty import is_deep
from mazegame.rules.endless import EndlessCode
from mazegame.rules.generation.recipe import BadRecipe


def test_an_expert_level_is_always_deep():
    for seed in range(20):
        level = EndlessCode("doors", "expert", str(seed)).level()
        verdict = judge(level)
        assert is_deep(level, verdict)
        assert verdict.needed == level.compass


@pytest.mark.parametrize(
    "request_",
    [
        {"compass": 8},
        {"compass": 5, "doors": 10, "spare": 1, "rooms": 3, "loops": 0.5},
        {"compass": 5, "deep": True},
    ],
)
def test_many_presses_are_all_needed(request_):
    level = generate(rule="doors", seed="many", **request_)
    verdict = judge(level)
    assert verdict.needed == request_["compass"] == level.compass - request_.get("spare", 0)
    assert len(level.doors) == request_.get("doors", verdict.needed + 2)
    assert not weaknesses(level, verdict)
    assert is_deep(level, verdict) or "deep" not in request_


def test_the_quick_test_never_passes_over_a_level_that_the_solver_would_keep():
    """Or a seed would stand for another level than it did."""
    spared = 0
    for seed in range(150):
        level = random_doors_level(seed, most=8, most_doors=7)
        solver = judge(level).solver
        for presses in range(3):
            question = solver.chart, solver.chart.all, presses, level.start_tile
            par = solver.total(solver.start(presses))
            assert not generator._simple_plan_wins(*question, par - 1)
            spared += generator._simple_plan_wins(*question, par)
    assert spared > 300


@pytest.mark.parametrize(
    "request_",
    [{"rule": "fork", "deep": True}, {"doors": 5, "light": 3}, {"doors": 5, "reasoned": 2}],
)
def test_an_option_of_another_rule_is_refused(request_):
    with pytest.raises(BadRecipe, match="goes with rule="):
        generate(**request_)


def test_the_printed_command_makes_a_deep_level_again():
    text = run("generate --deep --seed q").stdout
    assert is_deep(level_of(text), judge(level_of(text)))
    assert run(text.splitlines()[0].removeprefix("// mazegame ")).stdout == text
