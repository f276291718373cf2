"""The small animations of play. They are for the eye only: the game never waits for one."""

from time import monotonic

_SWING = (-4, -3, -2, -1, 0, 1, 1, 0, -1)
_SWING_FRAME = 0.035
_RIPPLE_SECONDS, _RIPPLE_TILES = 1.0, 48
_STAR_SECONDS = 0.25


class Effects:
    def __init__(self, *, enabled: bool) -> None:
        self.enabled = enabled
        self._pressed = self._won = float("-inf")

    def press(self) -> None:
        if self.enabled:
            self._pressed = monotonic()

    def win(self) -> None:
        if self.enabled:
            self._won = monotonic()

    @property
    def busy(self) -> bool:
        return self._swinging or self.ripple is not None

    @property
    def swing(self) -> int:
        """Eighths of a turn between the needle and its rest."""
        frame = (monotonic() - self._pressed) / _SWING_FRAME
        return _SWING[int(frame)] if frame < len(_SWING) else 0

    @property
    def ripple(self) -> float | None:
        """How many tiles the light of a win has spread."""
        done = (monotonic() - self._won) / _RIPPLE_SECONDS
        return done * _RIPPLE_TILES if done < 1 else None

    @property
    def most_stars(self) -> int:
        """They light one by one."""
        return int(min((monotonic() - self._won) / _STAR_SECONDS + 1, 3))

    @property
    def _swinging(self) -> bool:
        return monotonic() < self._pressed + len(_SWING) * _SWING_FRAME
