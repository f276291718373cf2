"""Screens that play back a string of actions: a user's own, or a level's solution."""

from mazegame.board.game_scene import game_scene
from mazegame.core.game import Game, Outcome
from mazegame.core.grid import DIRECTION_NAMES
from mazegame.core.level import Level
from mazegame.core.referee import Remark
from mazegame.core.verdict import Verdict
from mazegame.gameplay import narration
from mazegame.gameplay.attempt import Attempt
from mazegame.ui.background import off_thread
from mazegame.ui.panels import gauges, panel_for
from mazegame.ui.screens.play.hud import verdict_line
from mazegame.ui.screens.playback import PlaybackScreen

_SLOWEST_PACE = 5
"""A replay begins at no fewer actions a second than this."""
_LONGEST_SECONDS = 30
"""A long replay begins fast enough to finish in this time."""


class RouteScreen(PlaybackScreen):
    """Plays any actions with the whole maze in view, and points out each that walks into a wall."""

    def __init__(self, level: Level, verdict: Verdict, actions: str) -> None:
        super().__init__()
        self.game, self._actions = Game(level, verdict), actions
        self._said: Remark | None = None
        self.begin(len(actions), max(len(actions) / _LONGEST_SECONDS, _SLOWEST_PACE))

    def seek(self, frame: int) -> None:
        played = self.frame_number
        if frame < played:
            self.game, self._said, played = Game(self.game.level, self.game.verdict), None, 0
        for number, action in enumerate(self._actions[played:frame], played + 1):
            outcome = self.game.act(action)
            if outcome == Outcome.BUMPED:
                text = (
                    f"Action {number:,} bumps into a wall to the {DIRECTION_NAMES[action].lower()}."
                )
                self._said = Remark(text, "bad")
            elif outcome != Outcome.ALREADY_OVER:
                self._said = narration.report(self.game, outcome) or self._said

    def redraw(self) -> None:
        game, said = self.game, self._said or Remark("")
        if game.over:
            said = Remark(narration.result(game), "good" if game.won else "bad")
        elif self.finished:
            said = Remark("The actions end here, before the exit.", "bad")
        lines = [*gauges.compass_and_steps(game, self.room), self.playing_line]
        board = game_scene(game, in_full_view=True)
        status = f"Action {self.frame_number:,} of {self.frames:,}"
        title, footer = f"Replay: {game.level.title}", self.playback_footer()
        self.present(board, lines, title, [(status, "text")], (said.text, said.tone), footer)


class ProofScreen(RouteScreen):
    """Plays a level's solution. In a beacon level, it stops at each fork to give the reason."""

    def __init__(self, level: Level, verdict: Verdict) -> None:
        budget = verdict if verdict.winnable else verdict.unlimited()
        super().__init__(level, budget, verdict.best_play or "")
        self._verdict = verdict
        self._reasons: dict[int, Remark] = {}

    def on_mount(self) -> None:
        if panel_for(Attempt(self.game)).explains_solution:
            self.paused = True
            self.start_work(self._find_reasons)

    async def _find_reasons(self) -> None:
        level, verdict = self.game.level, self.game.verdict
        moments = await off_thread(lambda: Game(level, verdict, self._actions).referee.review())
        self._reasons = {moment.after or 0: moment for moment in moments}
        self.stops = sorted(self._reasons)
        self.paused = self.frame_number in self._reasons
        self.after_action()

    def redraw(self) -> None:
        game, reason = self.game, self._reasons.get(self.frame_number)
        panel = panel_for(Attempt(game))
        board = panel.replay_scene()
        lines, room = [self.playing_line, []], self.room
        intro = "This is the solution."
        if not self._verdict.winnable:
            intro = "This is how it could be won with more presses or steps."
        said = Remark(narration.result(game), "good") if game.won else self._said
        if reason:
            reason = reason.in_full(game)
            board.highlight(reason.highlights)
            lines += gauges.remark(reason, reason.title, room.width)
            go_on = Remark(f"Press {self.key_for('pause')} to go on.", "faint")
            said = go_on if self.has_panel else reason
        elif not game.over and not self._reasons:
            lines += panel.lines(room)
        lines = gauges.stacked(room, gauges.compass_and_steps(game, room), lines)
        message = (said.text, said.tone) if said else (intro, "text")
        title, status = f"Solution: {game.level.title}", verdict_line(self._verdict)
        self.present(board, lines, title, status, message, self.playback_footer())
