"""Showing a level at once, while its verdict is worked out behind it."""

from functools import partial

from textual import events

from mazegame.core.game import Game
from mazegame.gameplay.session import Session
from mazegame.render.scene import Scene
from mazegame.ui.background import off_thread
from mazegame.ui.panels import preview
from mazegame.ui.panels.parts import prose
from mazegame.ui.screens.maze import MazeScreen

_JUDGED_ON_THE_SPOT = 800
"""Tiles up to which a verdict takes less time than a second frame would."""


class JudgingScreen(MazeScreen):
    """Keys that come before the verdict are held, and played in order once it is there."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._preview: Scene | None = None
        self._held: list[events.Key] = []
        self.judging = True

    def begin(self, game: Game) -> None:
        raise NotImplementedError

    def open(self, session: Session) -> None:
        self.session = session
        self.view.reset()
        if len(session.level.grid.walls) <= _JUDGED_ON_THE_SPOT:
            game = session.start()
            self.begin(game)
            self.judging = False
            self.start_work(partial(off_thread, game.verdict.think_ahead))
        else:
            self.judging, self._preview = True, preview(session.level)
            # Only then, or the first frame would share the interpreter with the solver.
            self.call_after_refresh(self.start_work, self._judge)

    async def _judge(self) -> None:
        game = await off_thread(self.session.start)
        self.app.call_later(self._release, game)
        await off_thread(game.verdict.think_ahead)

    async def _release(self, game: Game) -> None:
        """Runs in the app's own queue, so that no newer key gets in first."""
        if self.is_attached:
            held, self._held, self.judging = self._held, [], False
            self.begin(game)
            self.redraw()
            for key in held:
                await self.app.on_event(events.Key(key.key, key.character))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action == "back" if self.judging else super().check_action(action, parameters)

    def on_key(self, event: events.Key) -> None:
        if self.judging:
            self._held.append(event)
            event.stop()

    def redraw(self) -> None:
        if self._preview:
            level, status = self.session.level, [("Judging…", "accent")]
            lines = [[], *prose("Working out whether this can be won. Your keys will count.")]
            hints = [("back", "Back")]
            self.present(self._preview, lines, level.title, status, (level.note, "text"), hints)
