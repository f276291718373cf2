"""What a rule is.

A rule speaks at three scales. `Rule` knows levels in general, the `Verdict` that it gives knows one
level, and that verdict's `Referee` knows one game: moves, presses, stars, hints and the review.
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
    """What makes a level invalid, or poor."""

    code: str
    message: str
    cure: str
    key: str = ""
    """The header key to change, if any."""
    position: Position | None = None


class Difficulty(NamedTuple):
    """How hard a level is, and why."""

    facts: Sequence[tuple[str, str]] = ()
    """Short labels and their figures."""
    places: Mapping[str, Sequence[Position]] = {}
    """The tiles that matter, by a short label. A fixed order of labels keeps their marks fixed."""
    reasons: Mapping[Position, Remark] = {}
    """Why some of those tiles are what they are, for an author who asks."""


class Words(NamedTuple):
    mode: str
    """Its name in endless play, and in the codes of endless levels."""
    summary: str
    help: str
    third_star: str = ""
    opening: str = ""
    """Said at the start of a level that has no note."""


class Rule(ABC, Generic[V]):
    name: ClassVar[str]
    words: ClassVar[Words]
    panel: ClassVar[str]
    """The module of `ui.panels` that draws it."""
    endless: ClassVar[Mapping[str, Recipe]]
    """A recipe for each difficulty. Players share their seeds, so these never change."""
    weakness_codes: ClassVar[tuple[str, ...]]
    """The codes that `weaknesses` can give."""
    own_options: ClassVar[tuple[str, ...]] = ()
    """The fields of a recipe that mean nothing under other rules."""
    has_doors: ClassVar[bool] = False
    """Whether its levels mark doors in place of exits."""
    has_undo: ClassVar[bool] = False

    def validate(self, level: Level) -> Iterable[Flaw]:
        """Why a level cannot be played under this rule."""
        return ()

    @abstractmethod
    def judge(self, level: Level) -> V: ...

    @abstractmethod
    def weaknesses(self, level: Level, verdict: V) -> Iterable[Flaw]:
        """What makes a winnable level poor."""

    @abstractmethod
    def explain(self, level: Level, verdict: V) -> Difficulty:
        """How hard a level with a way out is."""

    def check_recipe(self, recipe: Recipe) -> None:
        """Raises `BadRecipe` if no level could match."""

    @abstractmethod
    def generate(self, recipe: Recipe, rng: Rng) -> Level:
        """Raises `NoLevelFound`."""

    def most_moves(self, level: Level) -> int | None:
        """The longest route that the budget pays for."""
        return level.steps

    def presses_along(self, level: Level, route: str) -> int:
        """The presses that it takes to follow a given walk by compass alone."""
        return with_presses(level.grid, level.start_tile, route, every_step=False).count(PRESS)
