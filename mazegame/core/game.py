"""A game of one level: where the player has walked, and what steps and presses are left.

A game is fully described by its *actions*, a string with N, E, S or W for each step and C for each
press of the compass. All that differs between the rules is left to the game's referee.
"""

import re
from enum import Enum, auto

from mazegame.core.grid import DIRECTIONS, PRESS, Direction, Position, Tile
from mazegame.core.level import Level
from mazegame.core.notebook import Pictured
from mazegame.core.sight import Sight
from mazegame.core.text import counted
from mazegame.core.verdict import Verdict


class Outcome(Enum):
    """What came of one action."""

    MOVED = auto()
    BUMPED = auto()
    POINTED = auto()
    POINTED_FREE = auto()
    """The compass was pressed on a tile that already has an arrow, which costs nothing."""
    PRESS_REFUSED = auto()
    """The compass does not work on this tile. The press is not spent."""
    NO_PRESS_LEFT = auto()
    NO_EXIT_IN_REACH = auto()
    ALREADY_OVER = auto()


def actions_in(text: str) -> str:
    """Return typed actions in capitals, without spaces or commas. Raise ValueError for a typo."""
    letters = re.sub(r"[\s,]+", "", text)
    if bad := re.search(f"(?ai)[^{DIRECTIONS}{PRESS}]", letters):
        raise ValueError(f"action {bad.end():,} is {bad[0]!r}: use N, E, S, W or C")
    return letters.upper()


class Game(Pictured):
    """A game in progress or over. Play it with `act`.

    As in `Level`, a name with `tile` in it holds indexes into the grid. The other names, such as
    `position` and `path`, hold `(row, col)` pairs.
    """

    def __init__(
        self, level: Level, verdict: Verdict, actions: str = "", *, helped: bool = False
    ) -> None:
        self.level = level
        self.verdict = verdict
        self.helped = helped
        """Whether the player has had help that costs the third star, such as a hint."""
        self.resigned = False
        self.tiles = [level.start_tile]
        """Every tile that the player has stood on, in order, from the start."""
        self.visited_tiles = {level.start_tile}
        self.arrow_tiles: dict[Tile, Direction] = {}
        self.actions: list[str] = []
        """The actions that changed something; playing them again gives this same game."""
        self.won = level.start in level.exits
        self._sight: Sight | None = None
        self._tiles_seen_from = 0
        self.referee = verdict.referee(self)
        for action in actions:
            self.act(action)

    def __repr__(self) -> str:
        state = "won" if self.won else "lost" if self.lost else "in play"
        return f"<Game {state} at {self.position} after {counted(self.steps_taken, 'step')}>"

    @property
    def tile(self) -> Tile:
        return self.tiles[-1]

    @property
    def position(self) -> Position:
        return self.level.grid.position(self.tile)

    @property
    def path(self) -> list[Position]:
        return list(map(self.level.grid.position, self.tiles))

    @property
    def arrows(self) -> dict[Position, Direction]:
        return {self.level.grid.position(tile): way for tile, way in self.arrow_tiles.items()}

    @property
    def doors(self) -> tuple[Position, ...]:
        """The doors that have not been ruled out."""
        return tuple(
            at for at in self.level.doors if self.level.grid.tile(at) in self.referee.goals
        )

    @property
    def steps_taken(self) -> int:
        return len(self.tiles) - 1

    @property
    def steps_left(self) -> int | None:
        return None if self.verdict.steps is None else self.verdict.steps - self.steps_taken

    @property
    def presses_used(self) -> int:
        return len(self.arrow_tiles)

    @property
    def presses_left(self) -> int:
        return (self.verdict.compass or 0) + self.referee.presses_given - self.presses_used

    @property
    def guesses(self) -> int | None:
        """How many guesses the player has made, or None under a rule that cannot tell."""
        return self.referee.guess_count()

    @property
    def lost(self) -> bool:
        return not self.won and (self.steps_left == 0 or self.resigned)

    @property
    def over(self) -> bool:
        return self.won or self.lost

    @property
    def stars(self) -> int:
        """One for a win, two in the fewest steps, three if the rule's own goal is met unaided."""
        if not self.won:
            return 0
        if self.steps_taken > (self.verdict.par or 0):
            return 1
        return 3 if not self.helped and self.referee.flawless() else 2

    @property
    def sight(self) -> Sight:
        """What the player has seen. It is worked out only when asked for, as replays need none."""
        if not self._sight:
            self._sight = self.referee.new_sight()
        self._sight.look_along(self.tiles[self._tiles_seen_from :])
        self._tiles_seen_from = len(self.tiles)
        return self._sight

    def act(self, action: str) -> Outcome:
        """Play one action: N, E, S or W for a step, or C for a press."""
        if action not in (*DIRECTIONS, PRESS):
            raise ValueError(f"{action!r} is not an action: use N, E, S, W or C")
        if self.over:
            return Outcome.ALREADY_OVER
        self.referee.news = ""
        return self._press() if action == PRESS else self._move(action)

    def rewound(self, count: int) -> "Game":
        """Return a new game that has played only the first `count` actions of this one."""
        return Game(self.level, self.verdict, "".join(self.actions[:count]), helped=self.helped)

    def _move(self, direction: Direction) -> Outcome:
        tile = self.tile + self.level.grid.offsets[direction]
        if self.level.grid.walls[tile]:
            # With no light, a bump reveals a wall, so a replay has to repeat it.
            if self.level.light == 0 and not self.sight.state[tile]:
                self.sight.feel(tile)
                self.actions.append(direction)
            return Outcome.BUMPED
        self.actions.append(direction)
        self.tiles.append(tile)
        self.visited_tiles.add(tile)
        self.won = self.referee.enter(tile)
        return Outcome.MOVED

    def _press(self) -> Outcome:
        if self.tile in self.arrow_tiles:
            return Outcome.POINTED_FREE
        if self.verdict.par is None:
            return Outcome.NO_EXIT_IN_REACH
        if self.referee.refusal():
            return Outcome.PRESS_REFUSED
        if not self.presses_left:
            return Outcome.NO_PRESS_LEFT
        self.arrow_tiles[self.tile] = self.referee.press()
        self.actions.append(PRESS)
        return Outcome.POINTED
