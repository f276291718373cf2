"""One attempt at a level."""

from enum import Enum, auto

from mazegame.core.doors import Doors, DoorSolver
from mazegame.core.grid import DIRECTIONS, PRESS, Direction, Position, Tile
from mazegame.core.level import Level
from mazegame.core.sight import Sight
from mazegame.core.verdict import Verdict, judge


class Outcome(Enum):
    MOVED = auto()
    BUMPED = auto()
    DOOR_RULED_OUT = auto()
    POINTED = auto()
    POINTED_FREE = auto()
    NO_PRESS_LEFT = auto()
    NO_WAY_OUT = auto()
    ALREADY_OVER = auto()


class Game:
    def __init__(
        self, level: Level, verdict: Verdict, actions: str = "", *, undone: bool = False
    ) -> None:
        self.level = level
        self.verdict = verdict
        self.undone = undone
        self.solver = verdict.guide if isinstance(verdict.guide, DoorSolver) else None
        self.doors: Doors = self.solver.all if self.solver else 0
        """The doors still possible."""
        self.exits = frozenset(level.exit_tiles)
        self.walk = [level.start_tile]
        self.trail = {level.start_tile}
        self.arrows: dict[Tile, Direction] = {}
        self.actions: list[str] = []
        """The actions that changed something; playing them again gives this same game."""
        self.won = level.start_tile in self.exits
        self._bumped: set[Tile] = set()
        self._sight: Sight | None = None
        self._tiles_seen_from = 0
        for action in actions:
            self.act(action)

    @property
    def tile(self) -> Tile:
        return self.walk[-1]

    @property
    def position(self) -> Position:
        return self.level.grid.position(self.tile)

    @property
    def steps_taken(self) -> int:
        return len(self.walk) - 1

    @property
    def steps_left(self) -> int | None:
        return None if self.verdict.steps is None else self.verdict.steps - self.steps_taken

    @property
    def presses_used(self) -> int:
        return len(self.arrows)

    @property
    def presses_left(self) -> int:
        return (self.verdict.compass or 0) - self.presses_used

    @property
    def lost(self) -> bool:
        return not self.won and self.steps_left == 0

    @property
    def over(self) -> bool:
        return self.won or self.lost

    @property
    def stars(self) -> int:
        if not self.won:
            return 0
        if self.steps_taken > (self.verdict.par or 0):
            return 1
        if self.solver:
            return 2 if self.undone else 3
        return 3 if self.presses_used < max(self.verdict.needed or 0, 1) else 2

    @property
    def sight(self) -> Sight:
        """What the player has seen. Worked out on demand, since a replay has no use for it."""
        if not self._sight:
            self._sight = Sight(self.level.grid, None if self.solver else self.level.light)
            for wall in self._bumped:
                self._sight.feel(wall)
        for tile in self.walk[self._tiles_seen_from :]:
            self._sight.look_from(tile)
        self._tiles_seen_from = len(self.walk)
        return self._sight

    def act(self, action: str) -> Outcome:
        if action not in (*DIRECTIONS, PRESS):
            raise ValueError(f"{action!r} is not an action: use N, E, S, W or C")
        if self.over:
            return Outcome.ALREADY_OVER
        return self._press() if action == PRESS else self._move(action)

    def rewound(self, count: int) -> "Game":
        """This game as it stood after its first `count` actions."""
        return Game(self.level, self.verdict, "".join(self.actions[:count]), undone=True)

    def _move(self, direction: Direction) -> Outcome:
        tile = self.tile + self.level.grid.offsets[direction]
        if self.level.grid.walls[tile]:
            if self.level.light == 0 and not self.solver and tile not in self._bumped:
                self._bumped.add(tile)
                self.actions.append(direction)
                if self._sight:
                    self._sight.feel(tile)
            return Outcome.BUMPED
        self.actions.append(direction)
        self.walk.append(tile)
        self.trail.add(tile)
        self.won = tile in self.exits
        if self.solver and (left := self.solver.after_step(self.doors, tile)) != self.doors:
            if left:
                self.doors = left
                return Outcome.DOOR_RULED_OUT
            self.won = True
        return Outcome.MOVED

    def _press(self) -> Outcome:
        if self.tile in self.arrows:
            return Outcome.POINTED_FREE
        if self.verdict.par is None:
            return Outcome.NO_WAY_OUT
        if not self.presses_left:
            return Outcome.NO_PRESS_LEFT
        guide = self.verdict.guide
        direction: Direction | None
        if isinstance(guide, DoorSolver):
            direction, self.doors = guide.answer(self.doors, self.presses_left, self.tile)
        else:
            direction = guide.needle(self.tile)
        assert direction, "a player who can reach an exit can do so from every tile walked to"
        self.arrows[self.tile] = direction
        self.actions.append(PRESS)
        return Outcome.POINTED


def replay(level: Level, actions: str) -> Game:
    """Play a string of N, E, S, W and C. Actions after the end of the game change nothing."""
    if actions is None:
        raise ValueError("there are no actions to replay: only a winnable level has a proof")
    return Game(level, judge(level), actions)
