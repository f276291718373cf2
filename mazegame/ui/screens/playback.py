"""A screen that plays a sequence of frames, with pause, step and speed."""

from bisect import bisect_right
from collections.abc import Sequence

from mazegame.ui.keys import MOVES, KeyLabel, bind
from mazegame.ui.screens.framed import MazeScreen
from mazegame.ui.text import Line

_TICK = 1 / 30
_SLOWEST, _FASTEST = 1.0, 2.0**22


class PlaybackScreen(MazeScreen):
    BINDINGS = bind(*MOVES, "pause", "restart", "map")

    def __init__(self) -> None:
        super().__init__()
        self.frames = self.frame_number = 0
        self.paused = False
        self.speed = _SLOWEST
        """How many frames are played each second."""
        self.stops: Sequence[int] = ()
        """The frames at which the playback pauses by itself, in order."""
        self._owed = 0.0

    def begin(self, frames: int, speed: float) -> None:
        self.frames, self.speed = frames, speed
        self.action_restart()

    def seek(self, frame: int) -> None:
        """Change what is shown from the present frame, `frame_number`, to this one."""
        raise NotImplementedError

    @property
    def finished(self) -> bool:
        return self.frame_number == self.frames

    @property
    def playing_line(self) -> Line:
        state = "Finished" if self.finished else "Paused" if self.paused else "Playing"
        return [(f" {state}", "accent"), (f" · speed {self.speed:,.0f}", "faint")]

    def playback_footer(self, *more: KeyLabel) -> list[KeyLabel]:
        pause = "Again" if self.finished else "Play" if self.paused else "Pause"
        steps = [("west", "Back"), ("east", "Step"), ("north", "Faster"), ("south", "Slower")]
        return [("pause", pause), *more, *steps, ("map", "Map"), ("back", "Leave")]

    def on_mount(self) -> None:
        self._timer = self.set_interval(_TICK, self._tick)

    def after_action(self) -> None:
        self._timer.resume()
        super().after_action()

    def action_pause(self) -> None:
        if self.finished:
            self.action_restart()
        else:
            self.paused = not self.paused

    def action_restart(self) -> None:
        self._go_to(0)
        self.paused, self._owed = 0 in self.stops, 0.0

    def action_move(self, direction: str) -> None:
        if direction in "EW":
            self.paused = True
            self._go_to(self.frame_number + (1 if direction == "E" else -1))
        else:
            self.speed = min(max(self.speed * (2 if direction == "N" else 0.5), _SLOWEST), _FASTEST)

    def _go_to(self, frame: int) -> None:
        frame = min(max(frame, 0), self.frames)
        self.seek(frame)
        self.frame_number = frame

    def _tick(self) -> None:
        if self.paused or self.finished or not self.is_active:
            self._timer.pause()  # An idle screen uses no CPU.
            return
        due, self._owed = divmod(self._owed + self.speed * _TICK, 1)
        if due:
            ahead = self.stops[bisect_right(self.stops, self.frame_number) :]
            self._go_to(min(self.frame_number + int(due), *ahead[:1], self.frames))
            self.paused = self.frame_number in ahead[:1]
            self.redraw()
