import pytest

from mazegame import LevelError, is_escape_possible
from mazegame.gameplay.attempt import Attempt
from mazegame.rules import RULES, generate, judge, replay
from mazegame.rules.generation.recipe import Recipe
from mazegame.ui.panels import panel_for, preview


@pytest.mark.parametrize("name", ["step", "Step", " STEP "])
def test_a_name_means_one_rule_however_it_is_typed(name):
    assert not is_escape_possible(["S.E"], None, 0, rule=name)


def test_an_unknown_rule_is_refused_with_the_known_ones():
    with pytest.raises(LevelError, match=", ".join(RULES)):
        is_escape_possible(["S.E"], None, 0, rule="steps")


@pytest.mark.parametrize("name", RULES)
def test_every_rule_makes_judges_explains_and_draws_a_level(name):
    level = generate(Recipe("1", name))
    verdict = judge(level)
    assert replay(level, verdict.proof).won
    assert RULES[name].explain(level, verdict).facts
    shown, first = preview(level), panel_for(Attempt(replay(level, ""))).scene()
    assert shown.grounds(slice(None)) == first.grounds(slice(None))
