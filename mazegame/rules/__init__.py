"""The rules, by name. Nothing outside this package asks which one a level has."""

from dataclasses import replace
from typing import Any

from mazegame.core.game import Game, actions_in
from mazegame.core.level import Level
from mazegame.core.text import harmless, shortened
from mazegame.core.verdict import Verdict
from mazegame.rules import beacon, doors, route
from mazegame.rules.generation.recipe import Recipe, require
from mazegame.rules.generation.rng import Rng
from mazegame.rules.generation.trials import NoLevelFound
from mazegame.rules.protocol import Flaw, Rule

_REGISTRY: list[Rule[Any]] = [
    route.StepRule(),
    route.ForkRule(),
    doors.DoorsRule(),
    beacon.BeaconRule(),
]
RULES = {rule.name: rule for rule in _REGISTRY}


def rule_named(name: str) -> Rule[Any]:
    try:
        return RULES[name.strip().lower()]
    except KeyError:
        raise ValueError(f"{shortened(name)!r} is not one of {', '.join(RULES)}") from None


def rule_of(level: Level) -> Rule[Any]:
    return rule_named(level.rule)


def default_rule(*, has_doors: bool) -> Rule[Any]:
    return next(rule for rule in _REGISTRY if rule.has_doors == has_doors)


def judge(level: Level) -> Verdict:
    """Say whether a level can be won without luck on its budget."""
    verdict: Verdict = rule_of(level).judge(level)
    return verdict


def weaknesses(level: Level, verdict: Verdict) -> list[Flaw]:
    return list(rule_of(level).weaknesses(level, verdict)) if verdict.winnable else []


def replay(level: Level, actions: str) -> Game:
    """Play a string of N, E, S, W and C. Actions after the end of the game change nothing."""
    if actions is None:
        raise ValueError("there are no actions to replay: only a winnable level has a proof")
    return Game(level, judge(level), actions_in(actions))


def check_recipe(recipe: Recipe) -> None:
    """Raises `BadRecipe` if no level could match."""
    recipe.check()
    rule = rule_named(recipe.rule)
    for other in _REGISTRY:
        for option in other.own_options:
            fits = option in rule.own_options or getattr(recipe, option) is None
            require(fits, f"--{option} goes with --rule {other.name}, not {rule.name}")
    rule.check_recipe(recipe)


def generate(recipe: Recipe) -> Level:
    """A winnable level, with no press to spare unless asked. Raises `BadRecipe`, `NoLevelFound`."""
    check_recipe(recipe)
    level = rule_named(recipe.rule).generate(recipe, Rng(recipe.seed))
    return replace(level, title=harmless(f"Seed {recipe.seed}").strip())


def generate_without_fail(recipe: Recipe) -> Level:
    """For a recipe that most seeds can meet: one that cannot leads on to another."""
    while True:
        try:
            return generate(recipe)
        except NoLevelFound:
            recipe = recipe._replace(seed=f"{recipe.seed}+")
