"""Whether a level can be won without luck, and how."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from mazegame.core.grid import PRESS
from mazegame.core.text import counted

if TYPE_CHECKING:
    from mazegame.core.game import Game
    from mazegame.core.referee import Referee


class Wording(NamedTuple):
    """A verdict's sentence, in parts that a screen can colour or drop."""

    headline: str
    reason: str
    more: str = ""

    @property
    def tail(self) -> str:
        """All that follows the headline."""
        return f": {self.reason}; {self.more}" if self.more else f": {self.reason}"


@dataclass(frozen=True)
class Verdict(ABC):
    """Each rule has its own kind, which keeps the solver that made it for the game to ask."""

    par: int | None
    needed: int | None
    compass: int | None
    """The presses in force: the level's own number, or what the rule fills in."""
    steps: int | None
    best_play: str | None = field(repr=False)
    """Actions that escape in `par` steps, whether or not the budget allows them."""

    TOO_FEW_PRESSES: ClassVar[str] = "Not winnable by compass alone"
    PRESSES_SAVE_STEPS: ClassVar[bool] = False
    PAR_IS_A_CLUE: ClassVar[bool] = False
    """Whether par would give the way away, and so is not shown until the game is over."""

    @abstractmethod
    def referee(self, game: "Game") -> "Referee":
        """The rule's side of one new game."""

    def think_ahead(self) -> None:  # noqa: B027 (most rules have nothing to do)
        """Do the long work that could hold up a later key. A game may go on meanwhile."""

    @property
    def short_of_steps(self) -> bool:
        return self.par is not None and self.steps is not None and self.par > self.steps

    @property
    def short_of_presses(self) -> bool:
        return self.needed is not None and self.needed > (self.compass or 0)

    @property
    def winnable(self) -> bool:
        return self.par is not None and not self.short_of_steps and not self.short_of_presses

    @property
    def proof(self) -> str | None:
        return self.best_play if self.winnable else None

    @property
    def route(self) -> str | None:
        """The moves of the best play."""
        return self.best_play and self.best_play.replace(PRESS, "")

    @property
    def cure(self) -> str | None:
        """The smallest change that makes an unwinnable level winnable."""
        if self.par is None:
            return "No budget is enough: open a way from the start to an exit."
        joint = " or " if self.PRESSES_SAVE_STEPS else " and "
        return None if self.winnable else f"Set {joint.join(self._raises())}."

    def unlimited(self) -> Self:
        """This verdict with the budget raised until `best_play` can be played out."""
        return replace(self, steps=None, compass=self.needed)

    @property
    def needs(self) -> str:
        return f"needs {counted(self.needed or 0, 'press')}"

    @property
    def wording(self) -> Wording:
        if self.par is None:
            return Wording("Not winnable", "there is no way out")
        par = counted(self.par, "step")
        needs = f"{self.needs}, has {self.compass or 0:,}"
        if self.winnable:
            limit = "" if self.steps is None else f", limit {self.steps:,}"
            return Wording("Winnable", needs, f"par {par}{limit}")
        if not self.short_of_steps:
            return Wording(self.TOO_FEW_PRESSES, needs)
        also = needs if self.short_of_presses else ""
        return Wording("Not winnable", f"needs {par}, has {self.steps:,}", also)

    @property
    def for_players(self) -> tuple[str, str]:
        """The verdict as one plain sentence, in two parts. The first part can stand alone.

        It holds no figure, so it stays true as steps and presses are spent, and gives nothing away.
        """
        if self.par is None:
            return "You cannot win", ": no exit can be reached."
        if self.short_of_steps:
            return "You cannot win", ": there are too few steps."
        if self.short_of_presses:
            return "You may have to guess", ": presses are short."
        return "You can win this", " without any luck."

    def __str__(self) -> str:
        return self.wording.headline + self.wording.tail

    def __bool__(self) -> bool:
        return self.winnable

    def _raises(self) -> list[str]:
        raises = []
        if self.short_of_presses:
            more = counted((self.needed or 0) - (self.compass or 0), "more press")
            raises.append(f"compass: {self.needed} ({more})")
        if self.short_of_steps:
            more = counted((self.par or 0) - (self.steps or 0), "more step")
            raises.append(f"steps: {self.par} ({more})")
        return raises
