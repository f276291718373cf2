"""One attempt at a level: its history and its budget. The rule's part is left to a referee."""

import re
from enum import Enum, auto

from mazegame.core.grid import DIRECTIONS, PRESS, Direction, Position, Tile
from mazegame.core.level import Level
from mazegame.core.notebook import Pictured
from mazegame.core.sight import Sight
from mazegame.core.text import counted
from mazegame.core.verdict import Verdict


class Outcome(Enum):
    MOVED = auto()
    BUMPED = auto()
    POINTED = auto()
    POINTED_FREE = auto()
    PRESS_REFUSED = auto()
    NO_PRESS_LEFT = auto()
    NO_WAY_OUT = auto()
    ALREADY_OVER = auto()


def actions_in(text: str) -> str:
    """Actions as people write them: in any case, with any spaces or commas. Raises ValueError."""
    letters = re.sub(r"[\s,]+", "", text)
    if bad := re.search(f"(?ai)[^{DIRECTIONS}{PRESS}]", letters):
        raise ValueError(f"action {bad.end():,} is {bad[0]!r}: use N, E, S, W or C")
    return letters.upper()


class Game(Pictured):
    """As in `Level`, a name with `tile` in it holds the grid's own numbers, and not positions."""

    def __init__(
        self, level: Level, verdict: Verdict, actions: str = "", *, helped: bool = False
    ) -> None:
        self.level = level
        self.verdict = verdict
        self.helped = helped
        """Whether the player has used undo or a hint."""
        self.resigned = False
        self.tiles = [level.start_tile]
        """The walk, in order."""
        self.trail_tiles = {level.start_tile}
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
        """The doors still possible."""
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
        return self.referee.guess_count()

    @property
    def lost(self) -> bool:
        return not self.won and (self.steps_left == 0 or self.resigned)

    @property
    def over(self) -> bool:
        return self.won or self.lost

    @property
    def stars(self) -> int:
        if not self.won:
            return 0
        if self.steps_taken > (self.verdict.par or 0):
            return 1
        return 3 if not self.helped and self.referee.flawless() else 2

    @property
    def sight(self) -> Sight:
        """What the player has seen. Worked out on demand, since a replay has no use for it."""
        if not self._sight:
            self._sight = self.referee.new_sight()
        self._sight.look_along(self.tiles[self._tiles_seen_from :])
        self._tiles_seen_from = len(self.tiles)
        return self._sight

    def act(self, action: str) -> Outcome:
        if action not in (*DIRECTIONS, PRESS):
            raise ValueError(f"{action!r} is not an action: use N, E, S, W or C")
        if self.over:
            return Outcome.ALREADY_OVER
        self.referee.news = ""
        return self._press() if action == PRESS else self._move(action)

    def rewound(self, count: int) -> "Game":
        """This game as it stood after its first `count` actions."""
        return Game(self.level, self.verdict, "".join(self.actions[:count]), helped=self.helped)

    def _move(self, direction: Direction) -> Outcome:
        tile = self.tile + self.level.grid.offsets[direction]
        if self.level.grid.walls[tile]:
            if self.level.light == 0 and not self.sight.state[tile]:
                self.sight.feel(tile)
                self.actions.append(direction)
            return Outcome.BUMPED
        self.actions.append(direction)
        self.tiles.append(tile)
        self.trail_tiles.add(tile)
        self.won = self.referee.enter(tile)
        return Outcome.MOVED

    def _press(self) -> Outcome:
        if self.tile in self.arrow_tiles:
            return Outcome.POINTED_FREE
        if self.verdict.par is None:
            return Outcome.NO_WAY_OUT
        if self.referee.refusal():
            return Outcome.PRESS_REFUSED
        if not self.presses_left:
            return Outcome.NO_PRESS_LEFT
        self.arrow_tiles[self.tile] = self.referee.press()
        self.actions.append(PRESS)
        return Outcome.POINTED
