"""The editor's forms. Each hands on a changed draft."""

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

_YES_OR_NO = "yes or no"
_EXAMPLES = {
    "note": "one line for the player",
    "hint": "one line for the player who asks",
    "rule": ", ".join(RULES),
    "compass": "presses; empty for as many as needed",
    "steps": "the limit; empty for none",
    "light": "tiles, or all; 5 if empty",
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
        return partial(apply, draft.resized(rows, cols))

    text = "Width x height, in tiles. The bottom and right edges move."
    return FormDialog("Resize", text, {"size": f"{draft.cols}x{len(draft.rows)}"}, accept)


def generator(app: MazeApp, draft: Draft, apply: Apply) -> FormDialog:
    owners = {option: rule.name for rule in RULES.values() for option in rule.own_options}

    def accept(answers: dict[str, str]) -> Action:
        rule = rule_named(answers["rule"]).name
        algorithm = answers["carving"].lower() or None
        if algorithm not in (None, *CARVERS):
            raise ValueError(f"The carvings are {', '.join(CARVERS)}.")
        cols, rows = parse_size(answers["size"])
        extras = {key: _option(key, answers[key]) for key in ("compass", *owners) if answers[key]}
        recipe = Recipe(answers["seed"] or fresh_seed(), rule, cols, rows, algorithm, **extras)
        try:
            check_recipe(recipe)
        except BadRecipe as error:  # It names the command's options, which are fields here.
            raise ValueError(str(error).replace("--", "")) from None
        return partial(app.when_ready, "Generate", partial(_generated, draft, recipe), apply)

    examples = {
        "rule": _EXAMPLES["rule"],
        "size": "width x height",
        "carving": "any",
        "seed": "a new one",
        "compass": "any number of presses",
        **{option: f"{_kind_of(option)}, with rule {owner}" for option, owner in owners.items()},
    }
    rule = draft.field("rule").lower()
    fields = dict.fromkeys(examples, "") | {"rule": rule or "fork", "size": "27x19"}
    text = f"Replaces the grid and the budget. Undo brings them back. Rules: {examples['rule']}."
    return FormDialog("Generate", text, fields, accept, examples)


def _kind_of(option: str) -> str:
    if option == "terrain":
        return " ".join(kind.word for kind in TERRAIN)
    return _YES_OR_NO if bool in get_args(Recipe.__annotations__[option]) else "a number"


def _option(option: str, answer: str) -> Any:
    if option == "terrain":
        return tuple(dict.fromkeys(answer.lower().replace(",", " ").split())) or None
    if _kind_of(option) != _YES_OR_NO:
        return whole_number(answer)
    if answer.lower() not in ("yes", "no"):
        raise ValueError(f"{option} is {_YES_OR_NO}")
    return True if answer.lower() == "yes" else None


def _generated(draft: Draft, recipe: Recipe) -> Draft:
    new = draft_from_text(to_text(generate(recipe)))
    budget = {key: new.field(key) for key in ("rule", "compass", "steps", "light")}
    return replace(draft, rows=new.rows).with_fields(budget)
