"""The interface that every rule implements.

A rule is made of three classes. Its `Rule` deals with levels in general: it checks, judges and
generates them. Judging a level gives a `Verdict`, which knows that one level. The verdict makes a
`Referee` for each game, which deals with steps, presses, hints and the review.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from mazegame.core.compass import with_presses
from mazegame.core.grid import PRESS, Position
from mazegame.core.level import Level
from mazegame.core.referee import Remark
from mazegame.core.verdict import Verdict
from mazegame.rules.generation.recipe import Recipe
from mazegame.rules.generation.rng import Rng

V = TypeVar("V", bound=Verdict)


class Flaw(NamedTuple):
    """One thing that makes a level invalid or a poor puzzle, and how its author can cure it."""

    code: str
    message: str
    cure: str
    key: str = ""
    """The setting in the level file that the author should change, such as "steps", if any."""
    position: Position | None = None


class Difficulty(NamedTuple):
    """Facts about how hard a level is, for `check --explain` and the editor."""

    facts: Sequence[tuple[str, str]] = ()
    """What `check --explain` prints, as pairs of a label and a value, such as ("forks", "12")."""
    places: Mapping[str, Sequence[Position]] = {}
    """Tiles worth marking on the board, by label. The order of the labels decides their marks."""
    reasons: Mapping[Position, Remark] = {}
    """An explanation for some tiles of `places`, shown when the editor's cursor is on one."""


class Words(NamedTuple):
    """What the game tells a player about a rule."""

    mode: str
    """The rule's name in the menu of endless play, and in the codes of endless levels."""
    summary: str
    """A line about the rule, for the menus."""
    help: str
    """The text of the card that teaches the rule, in at most three sentences."""
    opening: str = ""
    """The message at the start of a level that has no note of its own."""


class Rule(ABC, Generic[V]):
    name: ClassVar[str]
    words: ClassVar[Words]
    panel: ClassVar[str]
    """The name of the module in `ui.panels` that shows this rule on screen."""
    endless: ClassVar[Mapping[str, Recipe]]
    """The recipe for each difficulty of endless play. Players share codes, so never change one."""
    weakness_codes: ClassVar[tuple[str, ...]]
    """The code of every warning that `weaknesses` can give, such as "compass-not-needed"."""
    own_options: ClassVar[tuple[str, ...]] = ()
    """The fields of `Recipe` that only this rule uses. Other rules refuse them."""
    has_doors: ClassVar[bool] = False
    """Whether this rule's levels have doors instead of exits."""
    has_undo: ClassVar[bool] = False

    def validate(self, level: Level) -> Iterable[Flaw]:
        """Return the flaws, if any, that make a level impossible to play under this rule."""
        return ()

    @abstractmethod
    def judge(self, level: Level) -> V:
        """Solve a valid level, and return the verdict on whether it can be won without luck."""

    @abstractmethod
    def weaknesses(self, level: Level, verdict: V) -> Iterable[Flaw]:
        """Return warnings about a winnable level that is too easy or unfair."""

    @abstractmethod
    def explain(self, level: Level, verdict: V) -> Difficulty:
        """Return how hard a level is. Its exit must be reachable."""

    def check_recipe(self, recipe: Recipe) -> None:
        """Raise `BadRecipe` if no level of this rule could match the recipe."""

    @abstractmethod
    def generate(self, recipe: Recipe, rng: Rng) -> Level:
        """Return a level that matches the recipe, or raise `NoLevelFound`."""

    def most_steps(self, level: Level) -> int | None:
        """Return the length of the longest route that the level allows, or None if any will do."""
        return level.steps

    def presses_along(self, level: Level, route: str) -> int:
        """Return how many presses it takes to follow `route` with only the compass as a guide."""
        return with_presses(level.grid, level.start_tile, route, every_step=False).count(PRESS)
