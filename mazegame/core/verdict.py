"""The verdict on a level: whether it can be won without luck, and how."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from mazegame.core.grid import PRESS
from mazegame.core.text import counted

if TYPE_CHECKING:
    from mazegame.core.game import Game
    from mazegame.core.referee import Referee


class Wording(NamedTuple):
    """The line in which `check` says if a level is winnable, in parts that can be coloured."""

    headline: str
    reason: str
    more: str = ""

    @property
    def tail(self) -> str:
        """The rest of the sentence, after the headline."""
        return f": {self.reason}; {self.more}" if self.more else f": {self.reason}"


@dataclass(frozen=True)
class Verdict(ABC):
    """Whether a level can be won without luck, and how. It is true in an `if` when it can.

    Each rule has its own subclass, which keeps the solver so that a game can consult it.
    """

    par: int | None
    """The fewest steps that are sure to win, or None if no exit can be reached."""
    needed: int | None
    """How many presses the rule says that a player needs, or None if no number is enough."""
    compass: int | None
    """How many presses the player gets. If the level does not say, the rule chooses."""
    steps: int | None
    """The step limit, or None if there is none."""
    best_play: str | None = field(repr=False)
    """Actions that win in the fewest steps, even if the level allows too few steps or presses."""

    TOO_FEW_PRESSES: ClassVar[str] = "Not winnable by compass alone"
    """The headline for a level that has enough steps but too few presses."""
    PRESSES_SAVE_STEPS: ClassVar[bool] = False
    """Whether more presses can shorten the solution, as they can under the doors rule."""
    PAR_IS_A_CLUE: ClassVar[bool] = False
    """Whether knowing the fewest steps would help to find the way, so that play hides them."""

    @abstractmethod
    def referee(self, game: "Game") -> "Referee":
        """Return a referee for a new game of this level."""

    def think_ahead(self) -> None:  # noqa: B027 (most rules have nothing to do)
        """Do slow solving now, so that no later key waits for it. It may run during a game."""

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
        """Actions that win within the level's limits, or None if it is not winnable."""
        return self.best_play if self.winnable else None

    @property
    def route(self) -> str | None:
        """The steps of `best_play`, without its presses."""
        return self.best_play and self.best_play.replace(PRESS, "")

    @property
    def cure(self) -> str | None:
        """A sentence that tells the author how to make the level winnable, or None if it is."""
        if self.par is None:
            return "More steps or presses will not help: open a way from the start to an exit."
        joint = " or " if self.PRESSES_SAVE_STEPS else " and "
        return None if self.winnable else f"Set {joint.join(self._raises())}."

    def unlimited(self) -> Self:
        """Return a copy with enough steps and presses to play all of `best_play`."""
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
            return "You may have to guess", ": too few presses."
        return "You can win this", " without any luck."

    def __str__(self) -> str:
        return self.wording.headline + self.wording.tail

    def __bool__(self) -> bool:
        return self.winnable

    def _raises(self) -> list[str]:
        """Return a phrase for each limit that must be raised, such as "steps: 9 (1 more step)"."""
        raises = []
        if self.short_of_presses:
            more = counted((self.needed or 0) - (self.compass or 0), "more press")
            raises.append(f"compass: {self.needed} ({more})")
        if self.short_of_steps:
            more = counted((self.par or 0) - (self.steps or 0), "more step")
            raises.append(f"steps: {self.par} ({more})")
        return raises
