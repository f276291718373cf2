"""The play screen."""

from functools import partial

from textual import events

from mazegame.core.game import Game
from mazegame.core.grid import PRESS
from mazegame.core.referee import Remark
from mazegame.play import narration
from mazegame.play.attempt import Attempt
from mazegame.play.session import Session, session_for
from mazegame.ui.keys import MOVES, bind
from mazegame.ui.panels import panel_for
from mazegame.ui.screens.dialogs import Choice, Help
from mazegame.ui.screens.maze import MazeScreen
from mazegame.ui.screens.play import hud
from mazegame.ui.screens.play.replay import ReplayScreen
from mazegame.ui.screens.waiting import when_ready

_TRAVEL_TICK = 1 / 60
_POINTER_LEAP = 4


class PlayScreen(MazeScreen):
    BINDINGS = bind(
        *MOVES,
        *("compass", "point", "undo", "map", "restart", "show", "next", "rewind", "copy"),
        *("help", "confirm"),
    )

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._open(session)

    @property
    def game(self) -> Game:
        return self.attempt.game

    def _open(self, session: Session) -> None:
        self.session, self.attempt = session, Attempt(session.game)
        self._saved = session.game, len(session.game.actions)
        self._travelled = 0
        self._slip: Remark | None = None
        self.view.reset()
        games = self.app.progress.unfinished() if session.key and not session.game.actions else []
        self._unfinished = next((game for game in games if game.key == session.key), None)
        if self._unfinished:
            offer = f"{self.key_for('confirm')} resumes it; a move starts afresh."
            self.attempt.message = Remark(f"You left a game unfinished here. {offer}")

    # Keeping progress

    def _settle(self) -> None:
        """Call after anything that may have changed the game."""
        game = self.game
        if self._saved == (game, len(game.actions)):
            return
        self._unfinished = None
        if game.over:
            self.save_state()
            self.attempt.stop_pointing()
            self.view.zoomed_out = not self.view.fits(panel_for(self.attempt).ending_scene())
            self._slip = game.referee.slip() if game.lost else None
        else:
            self.view.following = True
            self.save_soon()

    def save_state(self) -> None:
        game, key = self.game, self.session.key
        if self._saved == (game, len(game.actions)):
            return
        self._saved = game, len(game.actions)
        if key and game.over:
            self.app.progress.finish(key, game)
        elif key:
            self.app.progress.save_game(key, self.session.origin, game)

    # Input

    def on_mount(self) -> None:
        self._travel_timer = self.set_interval(_TRAVEL_TICK, self._travel, pause=True)

    def before_action(self) -> None:
        # A run is animated for the eye only: a key never waits for it, nor cuts it short.
        self.attempt.advance()
        self._settle()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        game = self.game
        applies = {
            "next": game.over and bool(self.session.next),
            "rewind": game.lost and bool(self._slip),
            "copy": game.over,
        }
        return applies.get(action, True) and super().check_action(action, parameters)

    def _travel(self) -> None:
        self._travelled += 1
        self.attempt.advance(1 + self._travelled // 20)
        self.redraw()

    def action_move(self, direction: str, *, shifted: bool = False) -> None:
        attempt = self.attempt
        if self.game.over:
            self.view.pan(direction)
        elif attempt.pointing_by_keys:
            attempt.move_pointer(direction, _POINTER_LEAP if shifted else 1)
        else:
            attempt.stop_pointing()
            (attempt.run if shifted else attempt.act)(direction)

    def action_run(self, direction: str) -> None:
        self.action_move(direction, shifted=True)

    def action_compass(self) -> None:
        if self.attempt.pointing_by_keys:
            # It would press under the player, which is not where they are looking.
            self.attempt.message = Remark(f"Walk there first: {self.key_for('confirm')}.")
        else:
            self.attempt.stop_pointing()
            self.attempt.act(PRESS)

    def action_point(self) -> None:
        if self.attempt.pointing_by_keys or self.game.over:
            self.attempt.stop_pointing()
        else:
            self.attempt.pointer, self.attempt.pointing_by_keys = self.game.tile, True

    async def action_confirm(self) -> None:
        if self.attempt.pointing_by_keys and self.attempt.pointer:
            self.attempt.walk_to(self.attempt.pointer)
        elif self._unfinished and not self.game.actions:
            saved = self._unfinished
            work = partial(session_for, self.game.level, saved.actions, helped=saved.helped)
            await when_ready(self, "Resume", work, self._resume)
        elif self.game.lost:
            self.action_restart()
        elif self.game.won:
            await self.action_next() if self.session.next else self.leave()

    def _resume(self, resumed: Session) -> None:
        self._open(self.session._replace(game=resumed.game))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        attempt, before = self.attempt, self.attempt.pointer
        if panel_for(attempt).follows_mouse and not (self.game.over or attempt.pointing_by_keys):
            attempt.point_at(self.view.position_at(event))
            if attempt.pointer != before:
                self.redraw()

    def on_click(self, event: events.Click) -> None:
        position = self.view.position_at(event)
        if position and self.is_active and not self.too_small:
            self.attempt.advance()
            if not self.game.over:
                self.attempt.walk_to(self.game.level.grid.tile(position))
            self.redraw()

    def action_undo(self) -> None:
        if not self.game.won:
            self.attempt.undo()
            self.view.zoomed_out = False

    def action_rewind(self) -> None:
        if self.game.lost and (slip := self._slip):
            self.attempt.rewind(slip.after or 0)
            self.attempt.message = Remark("From here you can still win.")
            self.view.zoomed_out = False

    def action_restart(self) -> None:
        self.attempt = Attempt(Game(self.game.level, self.game.verdict))
        self.view.reset()

    async def action_next(self) -> None:
        if self.game.over and self.session.next:
            await when_ready(self, "Next level", self.session.next, self._open)

    def action_show(self) -> None:
        def show() -> None:
            if not self.game.over:
                self.action_restart()
            self.app.push_screen(ReplayScreen(self.game.level, self.game.verdict))

        if self.game.verdict.par is None:
            self.attempt.message = Remark("There is no way out to show.", "bad")
        elif self.game.over:
            show()
        else:
            text = "That reveals the map and the way out, and ends this attempt."
            self.app.push_screen(Choice("Show me", text, {"Keep playing": None, "Show me": show}))

    def action_copy(self) -> None:
        if self.game.over:
            self.app.parting_words = narration.share_line(self.game)
            self.app.copy_to_clipboard(self.app.parting_words)
            self.notify("Copied, if your terminal allows it. It is also printed when you quit.")

    def action_help(self) -> None:
        game, level = self.game, self.game.level
        credit = f"{level.title}, by {level.author}." if level.author else ""
        about = [f"{credit} {level.note}".strip(), self.attempt.rule.words.help]
        paragraphs = [*filter(None, about), f"{narration.stars_rule(game)} {narration.TRAVEL}"]
        unused = () if self.attempt.rule.has_undo else ("undo", "rewind")
        self.app.push_screen(Help(paragraphs, self.key_table(*unused)))

    def action_back(self) -> None:
        if self.attempt.pointing_by_keys:
            self.attempt.stop_pointing()
        elif self.view.zoomed_out and not self.game.over:
            self.view.zoomed_out = False
        else:
            self.leave()

    # Drawing

    def redraw(self) -> None:
        self._settle()
        attempt, game = self.attempt, self.game
        if attempt.travelling:
            self._travel_timer.resume()
        else:
            self._travel_timer.pause()
            self._travelled = 0
        best = self.app.progress.results.get(self.session.key or "")
        if game.over:
            shown = hud.ending(self.session, attempt, self._slip, best, self.has_panel)
            scene, lines, message, hints = shown
        else:
            scene, lines, message, hints = hud.playing(attempt, best, self.body_rows)
        status = hud.verdict_line(game.verdict)
        if not self.has_panel and game.actions:
            status = hud.brief_status(game)
        self.present(scene, lines, game.level.title, status, message, hints)
