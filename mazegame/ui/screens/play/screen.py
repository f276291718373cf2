"""The play screen: it passes keys to a `Controller`, and draws the controller's attempt.

The screens that it leads to are imported only as they open, so that the game starts sooner.
"""

import asyncio
from functools import partial

from textual import events
from textual.widget import Widget

from mazegame.core.game import Game
from mazegame.core.referee import Remark
from mazegame.formats.levelfile.code import to_code
from mazegame.gameplay import narration
from mazegame.gameplay.attempt import Attempt
from mazegame.gameplay.controller import Controller
from mazegame.gameplay.introductions import ideas_in, mark_seen, new_ideas
from mazegame.gameplay.names import DescentSeed
from mazegame.gameplay.session import CAUGHT_UP, Epilogue, Session
from mazegame.ui.background import off_thread
from mazegame.ui.keys import MOVES, NUMPAD, bind
from mazegame.ui.panels import panel_for, preview
from mazegame.ui.screens.base import Action, BaseScreen, perform
from mazegame.ui.screens.framed import MazeScreen
from mazegame.ui.screens.play import hud
from mazegame.ui.screens.play.effects import Effects
from mazegame.ui.text import centred, prose
from mazegame.ui.widgets.canvas import Lines

_TICK = 1 / 60
"""Seconds between the frames of an animation."""
_TICKS_TO_SPEED_UP = 20
"""After each this many frames, a run takes one more step in a frame."""


class PlayScreen(MazeScreen):
    """A level that is slow to judge is shown before its verdict. Keys wait for the verdict."""

    BINDINGS = NUMPAD + bind(
        *MOVES,
        *("compass", "hint", "point", "undo", "redo", "map", "restart", "show", "review", "next"),
        *("rewind", "copy", "share", "help", "confirm"),
    )

    seconds_before_preview = 0.12
    """A level that is judged sooner than this is drawn only once, with its verdict."""
    controller: Controller
    """It may be used only when `judging` is false."""

    def __init__(self, session: Session) -> None:
        self._card = Lines("card")
        super().__init__(self._card)
        self.judging = True
        self._new_ideas: list[str] = []
        """The ideas still to be introduced. The card of the first covers the board."""
        self._closed_card = False
        self._opening = session
        self._waiting_keys: list[events.Key] = []

    @property
    def session(self) -> Session:
        return self._opening if self.judging else self.controller.session

    @property
    def attempt(self) -> Attempt:
        return self.controller.attempt

    @property
    def game(self) -> Game:
        return self.controller.game

    # Opening a level

    async def on_mount(self) -> None:
        self._timer = self.set_interval(_TICK, self._tick, pause=True)
        await self.open(self._opening)

    async def open(self, session: Session) -> None:
        self._opening = session = session.up_to_date(self.app.progress)
        job = asyncio.create_task(off_thread(session.start))
        await asyncio.wait([job], timeout=self.seconds_before_preview)
        if job.done():
            self._begin(job.result())
        else:
            self.judging, self._preview = True, preview(session.level)
            self.view.reset()
        self.start_work(partial(self._finish_judging, job))

    async def _finish_judging(self, job: "asyncio.Task[Game]") -> None:
        game = await job
        if self.judging:
            self.app.call_later(self._begin_with_waiting_keys, game)
        await off_thread(game.verdict.think_ahead)

    async def _begin_with_waiting_keys(self, game: Game) -> None:
        """This runs in the app's own queue, so that no newer key gets in first."""
        if self.is_attached:
            keys, self._waiting_keys = self._waiting_keys, []
            self._begin(game)
            self.after_action()
            for key in keys:
                await self.app.on_event(events.Key(key.key, key.character))

    def _begin(self, game: Game) -> None:
        self.controller = Controller(self._opening, self.app.progress, game, self.key_for)
        self.judging = False
        self._new_ideas = new_ideas(game.level, self.app.progress)
        self._reset_view()

    def on_key(self, event: events.Key) -> None:
        if self.judging:
            self._waiting_keys.append(event)
            event.stop()

    # Around every action

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if self.judging or not super().check_action(action, parameters):
            return action == "back"
        if action == "review" and not panel_for(self.attempt).has_review:
            return False
        return self.controller.allows(action)

    def before_action(self) -> None:
        # Any key closes a card. Enter, Space, Esc and a click then do nothing more.
        self._closed_card = bool(self._new_ideas)
        if self._new_ideas:
            mark_seen(self._new_ideas.pop(0), self.app.progress)
        if not self.judging:
            self.controller.finish_travel()

    def after_action(self) -> None:
        if not self.judging:
            if not self._effects.enabled:
                self.controller.finish_travel()
            if self.is_active:  # Under a dialog, the game stays the one that the dialog asks about.
                self.controller.catch_up()
                if self.controller.is_abandoned:
                    self.notify(CAUGHT_UP)
                    self.leave()
                    return
            if self.controller.unsaved:
                self.save_soon()
            self._follow_game()
        self.redraw()

    def save_state(self) -> None:
        if not self.judging:
            self.controller.save()

    def _tick(self) -> None:
        if not self.judging:
            self._ticks_travelled += 1
            if self.attempt.travelling:
                self.controller.advance(1 + self._ticks_travelled // _TICKS_TO_SPEED_UP)
            self.after_action()

    def _reset_view(self) -> None:
        self.view.reset()
        self._effects = Effects(self.attempt, enabled=self.app.animation_level != "none")
        self._ending: hud.Ending | None = None
        self._ticks_travelled = 0
        self._attempt_shown, self._game_shown = self.attempt, self.controller.snapshot

    def _follow_game(self) -> None:
        """Move the camera and start animations to suit what has happened in the game."""
        if self.attempt is not self._attempt_shown:
            self._reset_view()
        attempt, game = self.attempt, self.game
        if self._game_shown != self.controller.snapshot:
            self._game_shown = self.controller.snapshot
            self._ending, self.view.following = None, True
        if game.over and not self._ending:
            self._ending = hud.Ending(attempt)
            self.view.zoomed_out = game.won and not self.view.fits(self._ending.board)
            if game.won:
                self._effects.start("flood", "stars")
        self._effects.watch()
        if not attempt.travelling:
            self._ticks_travelled = 0
        if attempt.travelling or self._effects.busy:
            self._timer.resume()
        else:
            self._timer.pause()

    # Playing

    def action_move(self, direction: str, *, shifted: bool = False) -> None:
        if self.game.over:
            self.view.pan(direction)
        else:
            self.controller.move(direction, shifted=shifted)

    def action_run(self, direction: str) -> None:
        self.action_move(direction, shifted=True)

    def action_compass(self) -> None:
        if not self._closed_card and self.controller.press():
            self._effects.start("swing")

    def action_hint(self) -> None:
        self.controller.hint()

    def action_point(self) -> None:
        if self._ending:
            self._ending.turn_page()
        else:
            self.controller.toggle_pointing()

    def action_undo(self) -> None:
        self.controller.undo()

    def action_redo(self) -> None:
        self.controller.redo()

    def action_rewind(self) -> None:
        self.controller.go_back()

    async def action_confirm(self) -> None:
        if self._closed_card:
            return
        if self.controller.is_finished:
            await self.action_next()
        elif not self.controller.confirm() and self.game.lost:
            self.action_restart()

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
            if not self._closed_card:
                self.controller.walk_to(self.game.level.grid.tile(position))
            self.after_action()

    # Giving up

    def _ask_to_give_up(self, label: str, then: Action, *, shows_solution: bool = False) -> None:
        async def give_up() -> None:
            if self.controller.give_up(helped=shows_solution):
                await perform(then)

        effect = "That shows the solution, and ends this game." if shows_solution else ""
        stake = self.session.give_up_warning() if self.session.counts else ""
        self.app.ask(label, f"{effect} {stake}".strip(), {"Keep playing": None, label: give_up})

    def action_restart(self) -> None:
        if not self.session.counts:
            self.controller.restart()
        elif self.game.actions:
            self._ask_to_give_up("Restart", self.controller.restart)

    def action_show(self) -> None:
        from mazegame.ui.screens.replay import ProofScreen

        def show() -> None:
            self.app.push_screen(ProofScreen(self.game.level, self.game.verdict))

        def restart_and_show() -> None:
            self.controller.restart()
            show()

        if self.game.verdict.par is None:
            self.attempt.message = Remark("No exit can be reached, so there is no solution.", "bad")
        elif self.game.over:
            show()
        else:
            self._ask_to_give_up("Solution", restart_and_show, shows_solution=True)

    async def action_review(self) -> None:
        from mazegame.ui.screens.play.review import ReviewScreen

        def show(moments: list[Remark]) -> None:
            if moments:
                self.app.push_screen(ReviewScreen(self.game, moments))
            else:
                self.notify("There is nothing to review in this game.")

        review = partial(self.app.when_ready, "Review", self.game.referee.review, show)
        if self.session.counts and not self.game.over:
            self._ask_to_give_up("End and review", review)
        elif self.game.over or self.controller.give_up():
            await review()

    # Going on to other screens

    async def action_next(self) -> None:
        from mazegame.ui.screens.epilogue import EpilogueScreen

        async def go_on(epilogue: Epilogue | None) -> None:
            if epilogue:
                self.app.push_screen(EpilogueScreen(epilogue, self._next_level))
            else:
                await self._next_level()

        if self.controller.is_finished:
            work = partial(self.session.epilogue, self.app.progress, self.game)
            await self.app.when_ready("Next", work, go_on)
        else:
            await self._next_level()

    async def _next_level(self) -> None:
        if self.session.next:
            await self.app.when_ready("Next level", self.session.next, self.open)
        else:
            self.leave()

    def action_copy(self) -> None:
        self.app.share(self.session.share_line(self.app.progress, self.game))

    async def action_share(self) -> None:
        level = self.game.level
        if level.start not in level.exits:
            await self.app.when_ready("Share", lambda: to_code(level), self.app.share)

    def action_help(self) -> None:
        from mazegame.ui.screens.play.cards import Illustration, card_lines, key_lines

        level = self.game.level
        credit = f"{level.title}, by {level.author}." if level.author else ""
        parts: list[str | Widget] = [
            Illustration(partial(card_lines, it)) for it in ideas_in(level)
        ]
        if self.view.scene:
            parts.append(Illustration(partial(key_lines, self.view.scene, self.view.tile_size)))
        about = f"{credit} {level.note}".strip(), self.session.greeting(self.app.progress)
        parts += [*filter(None, about), narration.TRAVEL]
        unused = [] if self.attempt.has_undo else ["undo", "redo", "rewind"]
        if not panel_for(self.attempt).has_review:
            unused.append("review")
        if self.session.one_life:
            unused += ["hint", "restart"]
        self.open_help(parts, unused)

    def action_back(self) -> None:
        in_play = not (self.judging or self.game.over)
        if in_play and (self.attempt.pointing_by_keys or self.attempt.hint or self.view.zoomed_out):
            self.attempt.stop_pointing()
            self.attempt.hint, self.view.zoomed_out = None, False
        elif not self._closed_card:
            self.leave()

    # Drawing

    def redraw(self) -> None:
        level = self.session.level
        self._show_card()
        if self.judging:
            lines = [[], *prose("Working out whether this can be won. Your keys will count.")]
            status, note = [("Thinking…", "accent")], (level.note, "text")
            self.present(self._preview, lines, level.title, status, note, [("back", "Back")])
            return
        attempt, effects, best = self.attempt, self._effects, self.session.best(self.app.progress)
        room = self.room if self.has_panel else None
        if self._ending:
            outcome = self.session.outcome(self.app.progress, self.game)
            shown = self._ending.hud(outcome, best, effects, room)
            shown.footer.insert(0, ("confirm" if self.controller.is_finished else "next", "Next"))
        else:
            shown = hud.playing(attempt, best, effects, room)
        board, lines, status, message, footer = shown
        footer += [("help", "Help"), ("back", "Back")]
        if self._new_ideas:
            message = "", "text"
        is_greeting = message[0] == self.controller.greeting.text  # Cut short, it would mislead.
        title, place = level.title, self.session.place
        self.present(
            board, lines, title, status, message, footer, place=place, whole_message=is_greeting
        )

    def _show_card(self) -> None:
        self._card.display = bool(self._new_ideas) and not self.too_small
        if self._card.display:
            from mazegame.ui.screens.play.cards import introduction

            width, rows = self.app.size.width, self.body_rows
            lines = introduction(self._new_ideas[0], self.app.look, width, self.key_for("confirm"))
            self._card.styles.height = rows + 1
            self._card.show(
                [*[[]] * ((rows - len(lines)) // 2), *(centred(it, width) for it in lines)]
            )


def screen_for(game: Session | DescentSeed) -> BaseScreen:
    if isinstance(game, Session):
        return PlayScreen(game)
    from mazegame.ui.screens.descent import DescentScreen

    return DescentScreen(game.seed)
