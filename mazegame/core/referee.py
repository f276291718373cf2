"""The referee, which applies one rule to one game.

`Game` keeps what all rules share: the walk, the arrows and the counts. It asks its referee about
the rest, such as whether a step wins, where the compass points, and what a hint should say.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

from mazegame.core.grid import Direction, Tile
from mazegame.core.sight import Sight

if TYPE_CHECKING:
    from mazegame.core.game import Game

Tone = Literal["text", "faint", "info", "good", "bad"]
Highlight = Literal["spot", "line", "double-line", "shaded", "striped", "earlier", "diamond"]
"""The ways in which a remark can draw on the board.

A line's tiles are in walking order, and a jump to a tile that is not a neighbour starts a new line.
Text calls these "the tile marked !", "the thick line", "the double line", "the shaded tiles", "the
striped tiles", "your earlier arrow" and "◇". A remark must name exactly those that it draws.
"""


class Remark(NamedTuple):
    """Something said to the player, together with what to draw on the board to explain it."""

    text: str
    tone: Tone = "info"
    highlights: Mapping[Highlight, Collection[Tile]] = {}
    title: str = ""
    """A short heading to show above the text."""
    after: int | None = None
    """If the remark is about an earlier moment, the number of actions played up to then."""
    details: "Callable[[Game], Remark] | None" = None
    """If the text and highlights are slow to work out, a function that `in_full` calls for them."""

    def in_full(self, then: "Game") -> "Remark":
        """Return this remark with its details filled in. `then` is the game at its moment."""
        if not self.details:
            return self
        details = self.details(then)
        return self._replace(text=details.text, highlights=details.highlights, details=None)


class Referee(ABC):
    """The base of each rule's referee. A rule must answer `press`, and may override the rest."""

    gives_authors_hint = False
    """Whether `hints` includes the level's own hint. If not, the game shows it first."""
    no_hint = "There is no hint here. At a fork, look for dead ends or press the compass."
    """The message for a player who asks for a hint when `hints` has none."""

    def __init__(self, game: "Game") -> None:
        self.game = game
        self.goals: Collection[Tile] = frozenset(game.level.exit_tiles)
        """The exits, or under the doors rule the doors that have not been ruled out."""
        self.news = ""
        """A message about the latest action, if any. The game clears it before each action."""
        self.presses_given = 0
        """How many spare presses the player has picked up."""

    @classmethod
    def of(cls, game: "Game") -> Self:
        """Return a game's referee, typed as this class. The game must be under this rule."""
        assert isinstance(game.referee, cls)
        return game.referee

    def new_sight(self) -> Sight:
        """Return what the player can see of the level before looking around."""
        return Sight(self.game.level.grid, self.game.level.light)

    def enter(self, tile: Tile) -> bool:
        """Take note that the player has stepped on `tile`, and return whether that wins."""
        return tile in self.goals

    def refusal(self) -> str:
        """Return why the compass does not work on the player's tile, or "" if it does."""
        return ""

    @abstractmethod
    def press(self) -> Direction:
        """Take note of a press on the player's tile, and return where the compass points."""

    def press_was_wasted(self) -> bool:
        """Return whether the player pressed on this tile, but had seen enough not to need to."""
        return False

    def third_star(self, banned_help: str) -> str:
        """Return what the third star asks. `banned_help` is "hint" or "hint or undo"."""
        return f"Use no {banned_help}"

    def third_star_fault(self) -> str:
        """Return a sentence on how the player's own play missed the third star, or "" if not."""
        return ""

    def flawless(self) -> bool:
        """Return whether the player has done all that the rule asks for the third star."""
        return not self.third_star_fault()

    def best_walk(self) -> list[Tile]:
        """Return the tiles of a shortest route, to draw beside the player's own at the end."""
        level = self.game.level
        return level.grid.walk(level.start_tile, self.game.verdict.route or "")

    def guess_count(self) -> int | None:
        """Return how many guesses the player has made, or None if the rule does not count them."""
        return None

    def tally(self) -> str:
        """Return a few words for a shared result, such as "2 guesses". They must spoil nothing."""
        return ""

    def stops_run(self) -> bool:
        """Return whether a run (Shift and a direction) must stop here, even in a corridor."""
        return bool(self.news)

    def stops_walk(self) -> bool:
        """Return whether a walk to a tile that the player clicked must stop here, unfinished."""
        return False

    def way_on(self, ways: list[Direction]) -> Direction | None:
        """Return which of the open `ways` a run should take next, or None to stop the run."""
        return ways[0] if len(ways) == 1 else None

    def hopeless(self) -> Remark | None:
        """Return why the game is lost, once the player could see that. It is asked every step."""
        return None

    def hints(self) -> list[Remark]:
        """Return the hints for this moment, from the gentlest to the most revealing."""
        return []

    def hints_cost_a_star(self) -> bool:
        """Return whether a hint shown at this moment would cost the third star."""
        return True

    def slip(self) -> Remark | None:
        """Return the mistake that lost the game, if the rule has undo. `after` says when it was."""
        return None

    def review(self) -> list[Remark]:
        """Return a remark on each notable moment of a finished game, in order."""
        return []
