"""The small animations of play. They are for the eye only, and the game never waits for one."""

from collections.abc import Collection
from math import cos, exp, inf, pi, sin
from time import monotonic
from typing import Literal

from mazegame.board.scene import Glow, Scene
from mazegame.core.grid import DIRECTIONS, HEADINGS, Tile
from mazegame.gameplay.attempt import Attempt

Effect = Literal["swing", "spin", "bump", "doors", "spare", "flood", "stars"]

_SECONDS: dict[Effect, float] = {
    "swing": 0.7,
    "spin": 0.9,
    "bump": 0.22,
    "doors": 0.55,
    "spare": 0.5,
    "flood": 1.5,
    "stars": 1.5,
}
_NEEDLE_ANGLES = 32
"""A moving needle is drawn at only this many angles, so that each picture of it can be reused."""
_STAR_SIZES = (0, 0.35, 0.7, 1.1, 1.2, 1.1, 1)
"""The frames of a star that lands. It grows a little too large, and then settles."""


class Effects:
    def __init__(self, attempt: Attempt, *, enabled: bool) -> None:
        self._attempt, self.enabled = attempt, enabled
        self._began = dict.fromkeys(_SECONDS, -inf)
        referee = attempt.game.referee
        self._could_press, self._presses_given = not referee.refusal(), referee.presses_given
        self._goals = referee.goals
        self._changed_doors: Collection[Tile] = ()
        self._bumped = attempt.game.tile

    def start(self, *effects: Effect) -> None:
        if self.enabled:
            self._began |= dict.fromkeys(effects, monotonic())

    def done(self, effect: Effect) -> float:
        """Return the share of an effect that has been played, which is 1 if it is not playing."""
        return min((monotonic() - self._began[effect]) / _SECONDS[effect], 1)

    @property
    def busy(self) -> bool:
        return any(self.done(effect) < 1 for effect in _SECONDS)

    def watch(self) -> None:
        """Start the effects for whatever has happened in the game since the last call."""
        attempt, referee = self._attempt, self._attempt.game.referee
        if attempt.bumped is not None:
            self._bumped, attempt.bumped = attempt.bumped, None
            self.start("bump")
        if self._could_press and referee.refusal():
            self.start("spin")
        if referee.presses_given > self._presses_given:
            self.start("spare")
        if len(referee.goals) < len(self._goals):
            opened = referee.goals if len(referee.goals) == 1 else ()
            self._changed_doors = {*self._goals} - {*referee.goals} | {*opened}
            self.start("doors")
        self._could_press, self._presses_given = not referee.refusal(), referee.presses_given
        self._goals = referee.goals

    @property
    def needle(self) -> float | None:
        """The angle of the needle while it moves, in turns from north."""
        game = self._attempt.game
        way, swung, spun = game.arrow_tiles.get(game.tile), self.done("swing"), self.done("spin")
        if way and swung < 1:
            overshoot = 0.45 * exp(-4.5 * swung) * cos(4 * pi * swung)
            turns = DIRECTIONS.index(way) / 4 - overshoot
        elif game.referee.refusal() and min(swung, spun) < 1:
            turns = 2.125 * sin(min(swung, spun) * pi / 2)
        else:
            return None
        return round(turns * _NEEDLE_ANGLES) % _NEEDLE_ANGLES / _NEEDLE_ANGLES

    @property
    def star_sizes(self) -> list[float]:
        """How large each of the three stars is. They land one after another."""
        frame = int(self.done("stars") * 3 * len(_STAR_SIZES))
        frames = (frame - number * len(_STAR_SIZES) for number in range(3))
        return [_STAR_SIZES[min(max(it, 0), len(_STAR_SIZES) - 1)] for it in frames]

    def add_to(self, board: Scene) -> None:
        """Draw the effects that are playing on a board."""
        game, position = self._attempt.game, board.grid.position
        row, col = game.position
        if (way := game.arrow_tiles.get(game.tile)) and (done := self.done("swing")) < 1:
            (down, right), away = HEADINGS[way], min(2 * done, 1)
            pulse = Glow(row + down * away, col + right * away, 1.6, "arrow", sin(pi * done))
            board.glows.append(pulse)
        if (done := self.done("bump")) < 1:
            board.glows.append(Glow(*position(self._bumped), 1.2, "bad", 1 - done))
        if (done := self.done("spare")) < 1:
            board.glows.append(Glow(row, col, 1 + 2 * done, "spare", 1 - done))
        if (done := self.done("doors")) < 1:
            for tile in (board.marks.keys() & self._changed_doors) - {game.tile}:
                board.marks[tile] = board.marks[tile]._replace(replacing=("door", done))
                ink = "exit" if tile in board.exits else "bad"
                board.glows.append(Glow(*position(tile), 1.8, ink, sin(pi * done)))
