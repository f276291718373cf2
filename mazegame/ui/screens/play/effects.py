"""The small animations of play. They are for the eye only: the game never waits for one."""

from math import inf
from time import monotonic

from mazegame.core.game import Game

_SWING = (-4, -3, -2, -1, 0, 1, 1, 0, -1)
_SWING_FRAME = 0.035
_RIPPLE_SECONDS, _RIPPLE_TILES = 1.0, 48
_STAR_SECONDS = 0.25
_SPIN_FRAMES, _SPIN_FRAME = 12, 0.05
_FLIGHT_SECONDS = 0.45


class Effects:
    def __init__(self, *, enabled: bool) -> None:
        self.enabled = enabled
        self._pressed = self._won = self._deadened = self._given = -inf
        self._refused = False
        self._presses_given: int | None = None

    def watch(self, game: Game) -> None:
        """Notice a step onto a tile that refuses presses, and a press gained."""
        refused, given = bool(game.referee.refusal()), game.referee.presses_given
        if refused and not self._refused:
            self._deadened = self._now()
        if self._presses_given is not None and given > self._presses_given:
            self._given = self._now()
        self._refused, self._presses_given = refused, given

    def press(self) -> None:
        self._pressed = self._now()

    def win(self) -> None:
        self._won = self._now()

    def _now(self) -> float:
        """Without animations, each began so long ago that it is over."""
        return monotonic() if self.enabled else -inf

    @property
    def busy(self) -> bool:
        swinging = monotonic() < self._pressed + len(_SWING) * _SWING_FRAME
        return swinging or any(it is not None for it in (self.ripple, self.spin, self.flight))

    @property
    def swing(self) -> int:
        """Eighths of a turn between the needle and its rest."""
        frame = (monotonic() - self._pressed) / _SWING_FRAME
        return _SWING[int(frame)] if frame < len(_SWING) else 0

    @property
    def spin(self) -> int | None:
        """Eighths of a turn made by a needle that cannot settle."""
        frame = (monotonic() - max(self._pressed, self._deadened)) / _SPIN_FRAME
        return int(frame) if frame < _SPIN_FRAMES and self._refused else None

    @property
    def flight(self) -> float | None:
        """The share of its way to the compass that a press just gained has flown."""
        done = (monotonic() - self._given) / _FLIGHT_SECONDS
        return done if done < 1 else None

    @property
    def ripple(self) -> float | None:
        """How many tiles the light of a win has spread."""
        done = (monotonic() - self._won) / _RIPPLE_SECONDS
        return done * _RIPPLE_TILES if done < 1 else None

    @property
    def most_stars(self) -> int:
        """They light one by one."""
        return int(min((monotonic() - self._won) / _STAR_SECONDS + 1, 3))
