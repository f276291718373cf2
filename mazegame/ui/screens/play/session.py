"""Opening a session's game, and keeping the one on screen in step with the stored one."""

from functools import partial
from typing import NamedTuple

from textual import events

from mazegame.board.scene import Scene
from mazegame.core.game import Game
from mazegame.gameplay.attempt import Attempt
from mazegame.gameplay.session import CAUGHT_UP, Session
from mazegame.ui.background import off_thread
from mazegame.ui.panels import preview
from mazegame.ui.screens.framed import MazeScreen
from mazegame.ui.text import prose

_JUDGED_ON_THE_SPOT = 800
"""Tiles up to which a verdict takes less time than a second frame would."""


class _Snapshot(NamedTuple):
    game: Game
    actions: int
    presses: int
    helped: bool
    resigned: bool


class SessionScreen(MazeScreen):
    """Shows a level at once, and holds any keys until its verdict is there."""

    attempt: Attempt

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.judging = True
        self.news = ""
        """To be said as the next game begins."""
        self._preview: Scene | None = None
        self._held: list[events.Key] = []

    @property
    def game(self) -> Game:
        return self.attempt.game

    def begin(self, game: Game) -> None:
        session, seasoned = self.session, self.session.is_seasoned(self.app.progress)
        self.attempt = Attempt(game, one_life=session.one_life, is_seasoned=seasoned)
        self._saved = self._state

    def open(self, session: Session) -> None:
        progress = self.app.progress
        if session.stake():
            progress.wait(progress.refresh())
        self.session = session = session.caught_up(progress) or session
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

    def on_key(self, event: events.Key) -> None:
        if self.judging:
            self._held.append(event)
            event.stop()

    def show_preview(self) -> None:
        if self._preview:
            level, status = self.session.level, [("Judging…", "accent")]
            lines = [[], *prose("Working out whether this can be won. Your keys will count.")]
            footer = [("back", "Back")]
            self.present(self._preview, lines, level.title, status, (level.note, "text"), footer)

    # An attempt that counts is saved at every move, and gives way to another window's.

    @property
    def _state(self) -> _Snapshot:
        game = self.game
        return _Snapshot(game, len(game.actions), game.presses_used, game.helped, game.resigned)

    @property
    def unsaved(self) -> bool:
        return not self.judging and self._saved != self._state

    def keep(self) -> None:
        """Call after anything that may have changed the game, and before showing it."""
        if self.game.over or self.session.stake():
            self.save_state()
        elif self.unsaved:
            self.save_soon()

    def save_state(self) -> None:
        if not self.unsaved:
            return
        before, now, counts = self._saved, self._state, bool(self.session.stake())
        self._saved = now
        if not (counts or before.actions or now.actions):
            return  # A hint on a fresh board must not take the place of an unfinished game.
        written = self.session.save(self.app.progress, self.game)
        # No kill may take back a result, or a needle or a hint that counts, once it has shown.
        told_more = (now.presses, now.helped) != (before.presses, before.helped)
        if written and (self.game.over or (counts and told_more)):
            self.app.progress.wait(written)

    def catch_up(self) -> bool:
        """Says whether another window had played on, so that this one's game is void."""
        progress = self.app.progress
        if not self.session.is_behind(progress, self.game):
            return False
        if self.is_active:  # Otherwise it happens as the dialog on top closes.
            if self.session.caught_up(progress):
                self.news = CAUGHT_UP
                self.open(self.session)
                self.redraw()
            else:
                self.notify(CAUGHT_UP)
                self.leave()
        return True
