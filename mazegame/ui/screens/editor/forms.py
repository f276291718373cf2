"""The editor's forms. When one is accepted, it calls `apply` with the changed draft."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from mazegame.core.kinds import TERRAIN
from mazegame.editor.draft import FIELDS, Draft
from mazegame.editor.opening import draft_from_text
from mazegame.formats.levelfile.header import Header, whole_number
from mazegame.formats.levelfile.writing import to_text
from mazegame.formats.problems import Report
from mazegame.rules import RULES, check_recipe, generate, rule_named
from mazegame.rules.generation.carving import CARVERS
from mazegame.rules.generation.recipe import BadRecipe, Recipe, parse_size
from mazegame.rules.generation.rng import fresh_seed
from mazegame.ui.app import MazeApp
from mazegame.ui.screens.base import Action
from mazegame.ui.screens.form import FormDialog

Apply = Callable[[Draft], object]

_SIDES = ("top", "bottom", "left", "right")
_YES_OR_NO = "yes or no"
_EXAMPLES = {
    "note": "one line for the player",
    "hint": "one line for the player who asks",
    "rule": ", ".join(RULES),
    "compass": "presses; leave empty for as many as needed",
    "steps": "the most steps; leave empty for no limit",
    "light": "how many tiles the lantern shows, or all",
}


def details(draft: Draft, apply: Apply) -> FormDialog:
    def accept(answers: dict[str, str]) -> Action:
        header = Header(report := Report())
        for key, value in answers.items():
            if value:
                header.read(f"{key}: {value}", 1)
        if report:
            raise ValueError(report.error().problems[0].explanation)
        return partial(apply, draft.without_unknown_keys().with_fields(answers))

    return FormDialog("Details", "", {key: draft.field(key) for key in FIELDS}, accept, _EXAMPLES)


def resize(draft: Draft, apply: Apply) -> FormDialog:
    def accept(answers: dict[str, str]) -> Action:
        cols, rows = parse_size(answers["size"])
        sides = set(re.findall(r"\w+", answers["sides"].lower())) - {"and"}
        if sides == {"all"}:
            sides = set(_SIDES)
        if not sides.issubset(_SIDES):
            raise ValueError(f"The sides are {', '.join(_SIDES)} and all.")
        down = _shift(rows - len(draft.rows), "top" in sides, "bottom" in sides)
        right = _shift(cols - draft.cols, "left" in sides, "right" in sides)
        return partial(apply, draft.resized(rows, cols, (down, right)))

    text = "Give the width x height in tiles, and the sides that move: top, bottom, left or right."
    fields = {"size": f"{draft.cols}x{len(draft.rows)}", "sides": "bottom right"}
    return FormDialog("Resize", text, fields, accept)


def _shift(growth: int, near_side_moves: bool, far_side_moves: bool) -> int:
    """Return how much of the growth goes on the top or left. Two moving sides share it."""
    if not near_side_moves:
        return 0
    return growth // 2 if far_side_moves else growth


def generator(app: MazeApp, draft: Draft, apply: Apply) -> FormDialog:
    owners = {option: rule.name for rule in RULES.values() for option in rule.own_options}

    def accept(answers: dict[str, str]) -> Action:
        rule = rule_named(answers["rule"]).name
        algorithm = answers["carving"].lower() or None
        if algorithm not in (None, *CARVERS):
            raise ValueError(f"The carvings are {', '.join(CARVERS)}.")
        cols, rows = parse_size(answers["size"])
        extras = {
            key: _parsed_option(key, answers[key]) for key in ("compass", *owners) if answers[key]
        }
        recipe = Recipe(answers["seed"] or fresh_seed(), rule, cols, rows, algorithm, **extras)
        try:
            check_recipe(recipe)
        except BadRecipe as error:  # Its text says --doors where the form says doors.
            raise ValueError(str(error).replace("--", "")) from None
        return partial(app.when_ready, "Generate", partial(_generated, draft, recipe), apply)

    examples = {
        "rule": _EXAMPLES["rule"],
        "size": "width x height",
        "carving": "any",
        "seed": "a new one",
        "compass": "any number of presses",
        **{
            option: f"{_expected_answer(option)}, with rule {owner}"
            for option, owner in owners.items()
        },
    }
    rule = draft.field("rule").lower()
    fields = dict.fromkeys(examples, "") | {"rule": rule or "fork", "size": "27x19"}
    text = f"This replaces the grid and the budget, and can be undone. Rules: {examples['rule']}."
    return FormDialog("Generate", text, fields, accept, examples)


def _expected_answer(option: str) -> str:
    if option == "terrain":
        return " ".join(kind.word for kind in TERRAIN)
    return _YES_OR_NO if bool in get_args(Recipe.__annotations__[option]) else "a number"


def _parsed_option(option: str, answer: str) -> Any:
    if option == "terrain":
        return tuple(dict.fromkeys(answer.lower().replace(",", " ").split())) or None
    if _expected_answer(option) != _YES_OR_NO:
        return whole_number(answer)
    if answer.lower() not in ("yes", "no"):
        raise ValueError(f"{option} is {_YES_OR_NO}")
    return True if answer.lower() == "yes" else None


def _generated(draft: Draft, recipe: Recipe) -> Draft:
    new = draft_from_text(to_text(generate(recipe)))
    budget = {key: new.field(key) for key in ("rule", "compass", "steps", "light")}
    return replace(draft, rows=new.rows).with_fields(budget)
