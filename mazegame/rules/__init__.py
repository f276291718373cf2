"""Finds a level's rule, and uses it to solve, replay or generate the level.

Code outside this package works with any rule through `protocol.Rule`, and never asks which it is.
"""

from dataclasses import replace
from typing import Any

from mazegame.core.game import Game, actions_in
from mazegame.core.level import Level
from mazegame.core.text import sanitize, shortened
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
    """Return the rule for a level that does not name one."""
    return next(rule for rule in _REGISTRY if rule.has_doors == has_doors)


def judge(level: Level) -> Verdict:
    """Return the verdict on whether a level can be won without luck, with its steps and presses."""
    verdict: Verdict = rule_of(level).judge(level)
    return verdict


def weaknesses(level: Level, verdict: Verdict) -> list[Flaw]:
    """Return the rule's warnings that a level is too easy or unfair. An unwinnable one has none."""
    return list(rule_of(level).weaknesses(level, verdict)) if verdict.winnable else []


def replay(level: Level, actions: str) -> Game:
    """Return the game after a string of N, E, S, W and C. Actions after its end are ignored."""
    if actions is None:
        raise ValueError("there are no actions to replay: only a winnable level has a proof")
    return Game(level, judge(level), actions_in(actions))


def check_recipe(recipe: Recipe) -> None:
    """Raise `BadRecipe` if no level could match the recipe."""
    recipe.check()
    rule = rule_named(recipe.rule)
    for other in _REGISTRY:
        for option in other.own_options:
            fits = option in rule.own_options or getattr(recipe, option) is None
            require(fits, f"--{option} goes with --rule {other.name}, not {rule.name}")
    rule.check_recipe(recipe)


def generate(recipe: Recipe) -> Level:
    """Return a winnable level that matches the recipe, or raise `BadRecipe` or `NoLevelFound`."""
    check_recipe(recipe)
    level = rule_named(recipe.rule).generate(recipe, Rng(recipe.seed))
    return replace(level, title=sanitize(f"Seed {recipe.seed}").strip())


def generate_without_fail(recipe: Recipe) -> Level:
    """Generate a level, trying further seeds until one works. An impossible recipe never ends."""
    while True:
        try:
            return generate(recipe)
        except NoLevelFound:
            recipe = recipe._replace(seed=f"{recipe.seed}+")
