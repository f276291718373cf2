"""The play screen. Those that it leads to are imported as they open, for a quicker start."""

from collections.abc import Sequence
from functools import partial

from textual import events

from mazegame.core.game import Game
from mazegame.core.grid import PRESS
from mazegame.core.referee import Remark
from mazegame.formats.levelfile.code import to_code
from mazegame.gameplay import narration
from mazegame.gameplay.names import DescentSeed
from mazegame.gameplay.session import Epilogue, Session
from mazegame.ui.keys import MOVES, NUMPAD, KeyLabel, bind
from mazegame.ui.panels import panel_for
from mazegame.ui.screens.base import Action, BaseScreen, perform
from mazegame.ui.screens.play import hud
from mazegame.ui.screens.play.effects import Effects
from mazegame.ui.screens.play.session import SessionScreen
from mazegame.ui.text import Line, Span, wrapped

_TICK = 1 / 60
_TICKS_TO_SPEED_UP = 20
_POINTER_LEAP = 4
_MOST_GREETING_ROWS = 4


class PlayScreen(SessionScreen):
    BINDINGS = NUMPAD + bind(
        *MOVES,
        *("compass", "hint", "point", "undo", "map", "restart", "show", "review", "next"),
        *("rewind", "copy", "share", "help", "confirm"),
    )

    def on_mount(self) -> None:
        self._timer = self.set_interval(_TICK, self._tick, pause=True)
        self.open(self.session)

    def begin(self, game: Game) -> None:
        session, progress = self.session, self.app.progress
        super().begin(game)
        self._effects = Effects(enabled=self.app.animation_level != "none")
        self._travelled = 0
        self._ending: hud.Ending | None = None
        self._set_aside: tuple[str, bool] | None = None
        """The actions and the help of another game of this level, which Enter goes back to."""
        self._greeting = Remark(f"{self.news} {session.greeting(progress)}".strip())
        self.news = ""
        saved = None if game.actions or session.stake() else session.unfinished(progress)
        if saved and saved.actions:
            offer = f"{self.key_for('confirm')} resumes it; a move starts afresh."
            words = f"You left a game unfinished here. {offer} {self._greeting.text}"
            self._set_aside, self._greeting = (saved.actions, saved.helped), Remark(words)
        if self._greeting.text:
            self.attempt.message = self._greeting

    def _switch_to(self, actions: str, helped: bool, words: str) -> None:
        """Play another game of this level, and keep the way back to this one."""
        left = self.game
        self.save_state()
        self.begin(Game(left.level, left.verdict, actions, helped=helped))
        self.view.reset()
        if actions:
            self.session.save(self.app.progress, self.game)
        if left.actions and not left.over:
            self._set_aside = "".join(left.actions), left.helped
            # In this tone it outlasts the moves that were typed before a slip was noticed.
            self.attempt.message = Remark(words, "text")

    def _settle(self) -> None:
        """Call after anything that may have changed the game."""
        changed = self.unsaved
        self.keep()
        if self.game.over and not self._ending:
            self.attempt.stop_pointing()
            self._ending = hud.Ending(self.attempt)
            self.view.zoomed_out = self.game.won and not self.view.fits(self._ending.board)
            if self.game.won:
                self._effects.win()
        elif changed and not self.game.over:
            self._ending, self.view.following = None, True

    # Input

    def before_action(self) -> None:
        # A run is animated for the eye only: a key never waits for it, nor cuts it short.
        if not self.judging:
            self.attempt.advance()
            self.attempt.bumped = None
            self._settle()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if self.judging or not super().check_action(action, parameters):
            return action == "back"
        game, attempt, one_life = self.game, self.attempt, self.session.one_life
        return {
            "next": game.over and bool(self.session.next),
            "rewind": attempt.may_rewind,
            "copy": game.over,
            "hint": not (game.over or (one_life and game.referee.hints_cost_a_star())),
            "undo": not one_life,
            "restart": not one_life,
            "show": game.over or not one_life,
            "review": panel_for(attempt).has_review and (game.over or bool(attempt.hopeless)),
        }.get(action, True)

    def _tick(self) -> None:
        if not self.judging:
            self._travelled += 1
            self.attempt.advance(1 + self._travelled // _TICKS_TO_SPEED_UP)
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
            self._effects.press()

    def action_hint(self) -> None:
        self.attempt.stop_pointing()
        self.attempt.next_hint()

    def action_point(self) -> None:
        if self.attempt.pointing_by_keys or self.game.over:
            self.attempt.stop_pointing()
        else:
            self.attempt.pointer, self.attempt.pointing_by_keys = self.game.tile, True

    async def action_confirm(self) -> None:
        if self.attempt.pointing_by_keys and self.attempt.pointer:
            self.attempt.walk_to(self.attempt.pointer)
        elif self._set_aside and not self.game.over:
            self._go_back(*self._set_aside)
        elif self._goes_on:
            work = partial(self.session.epilogue, self.app.progress, self.game)
            await self.app.when_ready("Next", work, self._close_with)
        elif self.game.lost:
            self.action_restart()

    def _go_back(self, actions: str, helped: bool) -> None:
        words = f"{self.key_for('confirm')} switches between your two games of this level."
        self._switch_to(actions, helped or self.game.helped, words)

    @property
    def _goes_on(self) -> bool:
        return self.game.won or (self.game.lost and self.session.one_life)

    async def _close_with(self, epilogue: Epilogue | None) -> None:
        from mazegame.ui.screens.epilogue import EpilogueScreen

        if epilogue:
            self.app.push_screen(EpilogueScreen(epilogue, self._next_level))
        else:
            await self._next_level()

    async def _next_level(self) -> None:
        if self.session.next:
            await self.app.when_ready("Next level", self.session.next, self.open)
        else:
            self.leave()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.judging or self.game.over or self.attempt.pointing_by_keys:
            return
        if panel_for(self.attempt).follows_mouse:
            before = self.attempt.pointer
            self.attempt.point_at(self.view.position_at(event))
            if self.attempt.pointer != before:
                self.redraw()

    def on_click(self, event: events.Click) -> None:
        position = self.view.position_at(event)
        if position and self.is_active and not (self.too_small or self.judging):
            self.before_action()
            if not self.game.over:
                self.attempt.walk_to(self.game.level.grid.tile(position))
            self.redraw()

    def action_undo(self) -> None:
        if self._set_aside and not self.game.actions:
            self._go_back(*self._set_aside)
        elif not self.game.won:
            self.attempt.undo()

    def action_rewind(self) -> None:
        self.attempt.go_back_to_slip()

    def action_restart(self) -> None:
        if not self.session.stake():
            self._restart()
        elif self.game.actions:
            self._ask_to_give_up("Restart", self.session.stake(), self._restart)

    def _restart(self) -> None:
        self._switch_to("", False, f"Restarted. {self.key_for('confirm')} takes that back.")

    def _ask_to_give_up(self, label: str, text: str, then: Action, *, helped: bool = False) -> None:
        async def give_up() -> None:
            self.game.helped |= helped
            self.game.resigned = True
            self._settle()
            if not self.catch_up():
                await perform(then)

        self.app.ask(label, text, {"Keep playing": None, label: give_up})

    async def action_next(self) -> None:
        await (self.action_confirm() if self._goes_on else self._next_level())

    def action_show(self) -> None:
        from mazegame.ui.screens.replay import ProofScreen

        def show() -> None:
            self.app.push_screen(ProofScreen(self.game.level, self.game.verdict))

        def restart_and_show() -> None:
            self._restart()
            show()

        if self.game.verdict.par is None:
            self.attempt.message = Remark("There is no way out to show.", "bad")
        elif self.game.over:
            show()
        else:
            text = f"That shows the way out, and ends this attempt. {self.session.stake()}"
            self._ask_to_give_up("Show me", text, restart_and_show, helped=True)

    async def action_review(self) -> None:
        from mazegame.ui.screens.play.review import ReviewScreen

        def show(moments: list[Remark]) -> None:
            if moments:
                self.app.push_screen(ReviewScreen(self.game, moments))
            else:
                self.notify("There is nothing to go through in this game.")

        review = partial(self.app.when_ready, "Review", self.game.referee.review, show)
        if self.session.stake() and not self.game.over:
            self._ask_to_give_up("End and review", self.session.stake(), review)
        else:
            self.game.resigned |= not self.game.over
            self._settle()
            await review()

    def action_copy(self) -> None:
        self.app.share(self.session.share_line(self.app.progress, self.game))

    async def action_share(self) -> None:
        level = self.game.level
        if level.start not in level.exits:
            await self.app.when_ready("Share", lambda: to_code(level), self.app.share)

    def action_help(self) -> None:
        game, level = self.game, self.game.level
        credit = f"{level.title}, by {level.author}." if level.author else ""
        about = [f"{credit} {level.note}".strip(), self.attempt.rule.words.help]
        about.append(self.session.greeting(self.app.progress))
        paragraphs = [*filter(None, about), f"{narration.stars_rule(game)} {narration.TRAVEL}"]
        unused = [] if self.attempt.has_undo else ["undo", "rewind"]
        if self.session.one_life:
            unused += ["hint", "restart"]
        self.open_help(paragraphs, unused)

    def action_back(self) -> None:
        in_play = not (self.judging or self.game.over)
        if in_play and (self.attempt.pointing_by_keys or self.attempt.hint or self.view.zoomed_out):
            self.attempt.stop_pointing()
            self.attempt.hint, self.view.zoomed_out = None, False
        else:
            self.leave()

    # Drawing

    def redraw(self) -> None:
        if self.judging:
            self.show_preview()
            return
        attempt, effects = self.attempt, self._effects
        if not effects.enabled:
            attempt.advance()
        self._settle()
        if self.catch_up():
            return
        effects.watch(self.game)
        if attempt.travelling or effects.busy:
            self._timer.resume()
        else:
            self._timer.pause()
        if not attempt.travelling:
            self._travelled = 0
        best = self.session.best(self.app.progress)
        if self._ending:
            outcome = self.session.outcome(self.app.progress, self.game)
            shown = self._ending.hud(outcome, best, effects, self.has_panel)
            shown.footer.insert(0, ("confirm" if self._goes_on else "next", "Next"))
        else:
            shown = hud.playing(attempt, best, effects, self.body_rows if self.has_panel else None)
        board, lines, status, message, footer = shown
        footer += [("help", "Help"), ("back", "Back")]
        self.present(board, lines, self.game.level.title, status, message, footer)

    def frame(
        self,
        title: str,
        status: Line,
        message: Span,
        footer: Sequence[KeyLabel],
        message_rows: int = 2,
    ) -> None:
        text, ink = message
        if not self.judging and text == self._greeting.text:  # Cut short, it would mislead.
            lines = wrapped(text, ink, self.app.size.width - 2, _MOST_GREETING_ROWS)
            message_rows = max(message_rows, len(lines))
        super().frame(title, status, message, footer, message_rows)


def screen_for(game: Session | DescentSeed) -> BaseScreen:
    if isinstance(game, Session):
        return PlayScreen(game)
    from mazegame.ui.screens.descent import DescentScreen

    return DescentScreen(game.seed)
