"""A game played by a program, which is told only what a player would see."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from mazegame.core.game import Game, Outcome
from mazegame.core.grid import HEADINGS, Direction, Position, Tile
from mazegame.core.kinds import SYMBOLS, Kind

PATIENCE = 10_000
"""A bot loses after about this many actions in a row without reaching a new tile."""
_SYMBOLS = SYMBOLS.replace(Kind.START.symbol, Kind.OPEN.symbol).encode().ljust(256)
_IF_SEEN = b"\0".ljust(256, b"\xff")
"""A table for `translate` that turns an unseen tile into no bits, and any other into all eight."""


class Seen(Mapping[Position, str]):
    """Maps each position seen so far to its symbol in a level file. The start shows as floor."""

    def __init__(self, symbols: bytearray, stride: int) -> None:
        self._symbols, self._stride = symbols, stride

    def __getitem__(self, position: Position) -> str:
        row, col = position[0] + 1, position[1] + 1
        inside = 0 <= row < len(self._symbols) // self._stride and 0 <= col < self._stride
        if inside and (symbol := self._symbols[row * self._stride + col]):
            return chr(symbol)
        raise KeyError(position)

    def __iter__(self) -> Iterator[Position]:
        return self.matching(rb"[^\0]")

    def __len__(self) -> int:
        return len(self._symbols) - self._symbols.count(0)

    def matching(self, pattern: bytes) -> Iterator[Position]:
        """Return the positions whose symbols match a regular expression."""
        tiles = (divmod(hit.start(), self._stride) for hit in re.finditer(pattern, self._symbols))
        return ((row - 1, col - 1) for row, col in tiles)


@dataclass(frozen=True)
class View:
    """What a bot is told before each action. It holds only copies, so a bot cannot cheat."""

    rule: str
    position: Position
    seen: Seen
    arrows: Mapping[Position, Direction]
    doors: tuple[Position, ...]
    """The doors that have not been ruled out."""
    steps_taken: int
    steps_left: int | None
    presses_left: int
    bumped: bool
    """Whether the last action walked into a wall."""

    @property
    def needle(self) -> Direction | None:
        """The way that the compass pointed on this tile, or None if it was not pressed here."""
        return self.arrows.get(self.position)

    @property
    def ways(self) -> dict[Direction, Position]:
        """The directions that are not known to hit a wall, each with the position it leads to."""
        row, col = self.position
        steps = {way: (row + down, col + right) for way, (down, right) in HEADINGS.items()}
        return {way: step for way, step in steps.items() if self.seen.get(step) != "#"}

    @property
    def exits(self) -> tuple[Position, ...]:
        """The exits seen so far."""
        return tuple(self.seen.matching(b"E"))


Bot = Callable[[View], str]


def play_out(game: Game, bot: Bot, patience: int = PATIENCE) -> Game:
    """Let a bot play until the game is over, and return the game.

    A bot that is going in circles is made to resign. That happens after `patience` actions in a row
    without a new tile, plus ten for each tile it has visited, so that it has time to backtrack.
    """
    views, outcome, idle = _ViewMaker(game), None, 0
    while not game.over:
        known = len(game.visited_tiles)
        outcome = game.act(bot(views.view(outcome)))
        idle = idle + 1 if len(game.visited_tiles) == known else 0
        game.resigned = not game.over and idle >= patience + 10 * known
    return game


class _ViewMaker:
    """Makes a `View` for each action. It copies only the tiles near the player, to stay quick."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._truth = game.level.cells().translate(_SYMBOLS)
        self._known = bytearray(len(self._truth))
        self._arrows: dict[Position, Direction] = {}
        self._copy(0, len(self._truth))

    def view(self, last: Outcome | None) -> View:
        game, stride = self._game, self._game.level.grid.stride
        if last == Outcome.POINTED:
            self._arrows[game.position] = game.arrow_tiles[game.tile]
        elif game.sight.light is not None:
            reach = game.sight.light + 1  # Even with no light, a bump reveals the wall ahead.
            for middle in range(game.tile - reach * stride, game.tile + reach * stride + 1, stride):
                if middle >= 0:
                    self._copy(max(middle - reach, 0), middle + reach + 1)
        return View(
            game.level.rule,
            game.position,
            Seen(self._known, stride),
            MappingProxyType(self._arrows),
            game.doors,
            game.steps_taken,
            game.steps_left,
            game.presses_left,
            last == Outcome.BUMPED,
        )

    def _copy(self, first: Tile, stop: Tile) -> None:
        """Copy the symbols of those tiles in a range that the player has seen."""
        mask = self._game.sight.state[first:stop].translate(_IF_SEEN)
        shown = int.from_bytes(self._truth[first:stop]) & int.from_bytes(mask)
        self._known[first:stop] = shown.to_bytes(len(mask))
