"""Keeping the game on screen and the stored one in step."""

from typing import NamedTuple

from mazegame.core.game import Game
from mazegame.gameplay.attempt import Attempt
from mazegame.gameplay.session import CAUGHT_UP, Session
from mazegame.ui.screens.play.judging import JudgingScreen


class _Snapshot(NamedTuple):
    game: Game
    actions: int
    presses: int
    helped: bool
    resigned: bool


class KeepingScreen(JudgingScreen):
    """An attempt that counts is saved at every move, and gives way to another window's."""

    attempt: Attempt
    news = ""
    """To be said as the next game begins."""

    @property
    def game(self) -> Game:
        return self.attempt.game

    def open(self, session: Session) -> None:
        progress = self.app.progress
        if session.stake():
            progress.wait(progress.refresh())
        super().open(session.caught_up(progress) or session)

    def begin(self, game: Game) -> None:
        self._saved = self._state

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
                self.app.say_caught_up()
                self.leave()
        return True
