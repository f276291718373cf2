"""The editor's forms, and its questions about saving.

When a form is accepted, it calls `apply` with the changed level.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from mazegame.core.kinds import TERRAIN
from mazegame.editor.document import Document, DraftKeeper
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
from mazegame.ui.screens.base import Action, BaseScreen
from mazegame.ui.screens.form import FormDialog, typed_path

Apply = Callable[[Draft], object]

_SIDES = ("top", "bottom", "left", "right")
_OPTIONS = {
    "compass": "how many presses it should take to win",
    "doors": "how many doors a doors level has",
    "deep": "yes for a harder doors level",
    "terrain": f"for doors: {' '.join(kind.word for kind in TERRAIN)}",
    "light": "how far a beacon level's lantern shines",
    "reasoned": "how many beacon forks need no compass",
}
"""The optional fields of the form that generates a maze, each with the hint shown in it."""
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
            raise ValueError(f"Name the side to grow or shrink: {', '.join(_SIDES)} or all.")
        down = _shift(rows - len(draft.rows), "top" in sides, "bottom" in sides)
        right = _shift(cols - draft.cols, "left" in sides, "right" in sides)
        return partial(apply, draft.resized(rows, cols, (down, right)))

    text = "Type the maze's new width x height, and which sides move: top, bottom, left or right."
    fields = {"size": f"{draft.cols}x{len(draft.rows)}", "sides": "bottom right"}
    return FormDialog("Resize", text, fields, accept)


def _shift(growth: int, near_side_moves: bool, far_side_moves: bool) -> int:
    """Return how many of the new rows go on top, or how many new columns go on the left."""
    if not near_side_moves:
        return 0
    return growth // 2 if far_side_moves else growth


def generator(app: MazeApp, draft: Draft, apply: Apply) -> FormDialog:
    def accept(answers: dict[str, str]) -> Action:
        rule = rule_named(answers["rule"]).name
        algorithm = answers["algorithm"].lower() or None
        if algorithm not in (None, *CARVERS):
            raise ValueError(f"The maze algorithms are {', '.join(CARVERS)}.")
        cols, rows = parse_size(answers["size"])
        extras = {key: _parsed_option(key, answers[key]) for key in _OPTIONS if answers[key]}
        recipe = Recipe(answers["seed"] or fresh_seed(), rule, cols, rows, algorithm, **extras)
        try:
            check_recipe(recipe)
        except BadRecipe as error:  # Drop the dashes, as the form's fields are not --options.
            raise ValueError(str(error).replace("--", "")) from None
        return partial(app.when_ready, "Generate", partial(_generated, draft, recipe), apply)

    examples = {
        "rule": _EXAMPLES["rule"],
        "size": "width x height",
        "algorithm": "any, or one such as prim",
        "seed": "any text; leave empty for a random maze",
        **_OPTIONS,
    }
    rule = draft.field("rule").lower()
    fields = dict.fromkeys(examples, "") | {"rule": rule or "fork", "size": "27x19"}
    text = f"A new maze will replace yours, and you can undo that. Rules: {examples['rule']}."
    return FormDialog("Generate", text, fields, accept, examples)


def _parsed_option(option: str, answer: str) -> Any:
    if option == "terrain":
        return tuple(dict.fromkeys(answer.lower().replace(",", " ").split())) or None
    if option != "deep":
        return whole_number(answer)
    if answer.lower() not in ("yes", "no"):
        raise ValueError("Deep is yes or no.")
    return True if answer.lower() == "yes" else None


def _generated(draft: Draft, recipe: Recipe) -> Draft:
    new = draft_from_text(to_text(generate(recipe)))
    budget = {key: new.field(key) for key in ("rule", "compass", "steps", "light")}
    return replace(draft, rows=new.rows).with_fields(budget)


class Saver:
    """Saves the editor's file, and asks before anything is overwritten or discarded.

    The first choice of each question is a safe one, so a stray Enter loses nothing. Each way to
    save takes an action, `then`, which is called once the file has been written.
    """

    def __init__(self, app: MazeApp, document: Document) -> None:
        self._app, self._document = app, document
        self.drafts = DraftKeeper(app.progress, document)
        self._question: BaseScreen | None = None

    def save(self, then: Action) -> None:
        if self._document.imported:
            self.save_as(then)
        else:
            self._save_to(self._document.path, then)

    def save_as(self, then: Action) -> None:
        path = self._document.path

        def accept(answers: dict[str, str]) -> Action:
            chosen = typed_path(answers["name"], path.parent)
            return partial(self._save_to, chosen if chosen.suffix else Path(f"{chosen}.maze"), then)

        self._app.push_screen(
            FormDialog("Save as", f"In {path.parent}", {"name": f"{path.stem}.maze"}, accept)
        )

    def may_leave(self, leave: Action) -> bool:
        """Return whether the editor can close now.

        If there is unsaved work, ask the author, and call `leave` once it is saved or discarded.
        """
        if not self._document.changed:
            return True

        def discard() -> None:
            self.drafts.forget()
            leave()

        if self._question in self._app.screen_stack:
            return True  # A second Ctrl+C quits anyway. The unsaved work is backed up.
        choices = {"Save": partial(self.save, leave), "Keep editing": None, "Discard them": discard}
        text = f"{self._document.path.name} has changes that are not saved."
        self._question = self._app.ask("Unsaved changes", text, choices)
        return False

    def _save_to(self, path: Path, then: Action) -> None:
        if warning := self._document.overwrite_warning(path):
            choices = {
                "Save under another name": partial(self.save_as, then),
                "Overwrite it": partial(self._write, path, then),
                "Cancel": None,
            }
            self._app.ask("Overwrite?", warning, choices)
        else:
            self._write(path, then)

    def _write(self, path: Path, then: Action) -> None:
        try:
            self._document.save(path)
        except OSError as error:
            text = f"{path}: {error.strerror}. Your work is still here, and the file is untouched."
            choices = {"Save somewhere else": partial(self.save_as, then), "Keep editing": None}
            self._app.ask("Not saved", text, choices)
        else:
            self.drafts.forget()
            then()
