"""A rule's side of one game: what moves and presses reveal, and what can be said about them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

from mazegame.core.grid import Direction, Tile
from mazegame.core.sight import Sight

if TYPE_CHECKING:
    from mazegame.core.game import Game

Tone = Literal["text", "faint", "info", "good", "bad"]
Highlight = Literal[
    "spot",
    "route",
    "rival",
    "other-rival",
    "ruled-out",
    "rejoin",
    "quicker",
    "earlier",
    "area",
    "split",
    "line",
    "double-line",
    "shaded",
    "striped",
    "diamond",
]


class Remark(NamedTuple):
    """Something said to the player, with the tiles that it speaks of."""

    text: str
    tone: Tone = "info"
    highlights: Mapping[Highlight, Collection[Tile]] = {}
    title: str = ""
    """A word or two, such as the kind of a fork."""
    after: int | None = None
    """For a remark on an earlier moment, how many actions had been played by then."""
    details: "Callable[[Game], Remark] | None" = None
    """Gives the text and highlights, where they are too costly to work out for every moment."""

    def in_full(self, then: "Game") -> "Remark":
        """`then` is the game as it stood at this moment."""
        if not self.details:
            return self
        details = self.details(then)
        return self._replace(text=details.text, highlights=details.highlights, details=None)


class Referee(ABC):
    gives_authors_hint = False
    """Whether `hints` finds the place for a level's own hint. Else that comes once, before them."""
    no_hint = "Here the compass is your only hint."

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.goals: Collection[Tile] = frozenset(game.level.exit_tiles)
        """Where the way out may still be."""
        self.news = ""
        """What the latest action revealed, besides the needle. The game clears it before each."""
        self.presses_given = 0
        """How many presses the player has gained on the way."""

    @classmethod
    def of(cls, game: "Game") -> Self:
        """The referee of a game that is known to be under this rule."""
        assert isinstance(game.referee, cls)
        return game.referee

    def new_sight(self) -> Sight:
        """What the player knows before looking around."""
        return Sight(self.game.level.grid, self.game.level.light)

    def enter(self, tile: Tile) -> bool:
        """The player has just stepped on a tile. Returns whether that wins."""
        return tile in self.goals

    def refusal(self) -> str:
        """Why a press here would go unanswered, and so cost nothing, if it would."""
        return ""

    @abstractmethod
    def press(self) -> Direction:
        """Answer a press that is about to be paid for."""

    def press_was_wasted(self) -> bool:
        """Whether the player had seen enough to do without the press made on this tile."""
        return False

    def third_star(self, banned_help: str) -> str:
        """Return what the third star asks, in a few words. `banned_help` is "hint", or more."""
        return f"Use no {banned_help}"

    def third_star_fault(self) -> str:
        """Return a sentence on what the player did that costs the third star, apart from help."""
        return ""

    def flawless(self) -> bool:
        """Return whether the player has done all that the rule asks for the third star."""
        return not self.third_star_fault()

    def best_walk(self) -> list[Tile]:
        """The way out to compare a finished game with."""
        level = self.game.level
        return level.grid.walk(level.start_tile, self.game.verdict.route or "")

    def guess_count(self) -> int | None:
        """How often the player trusted to luck, under a rule that can tell."""
        return None

    def tally(self) -> str:
        """A few words on how a finished game was played, that give nothing of the level away."""
        return ""

    def stops_run(self) -> bool:
        """Whether a run must stop here, even in a corridor."""
        return bool(self.news)

    def stops_walk(self) -> bool:
        """Whether the latest step must end a walk to a chosen tile."""
        return False

    def way_on(self, ways: list[Direction]) -> Direction | None:
        """Where a run goes on, given the onward ways not known to be wall. None stops it."""
        return ways[0] if len(ways) == 1 else None

    def hopeless(self) -> Remark | None:
        """Why the game cannot be won, if the player can plainly see it. Asked at every move."""
        return None

    def hints(self) -> list[Remark]:
        """Help for this moment, each telling more than the one before."""
        return []

    def hints_cost_a_star(self) -> bool:
        return True

    def slip(self) -> Remark | None:
        """The moment to go back to, in a game that has undo and can no longer be won."""
        return None

    def review(self) -> list[Remark]:
        """The moments of a finished game that are worth going through, in order."""
        return []
