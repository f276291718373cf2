"""Show me: the best play, played back."""

from mazegame.core.game import Game
from mazegame.core.level import Level
from mazegame.core.referee import Remark
from mazegame.core.verdict import Verdict
from mazegame.gameplay import narration
from mazegame.gameplay.attempt import Attempt
from mazegame.ui.background import off_thread
from mazegame.ui.panels import gauges, panel_for
from mazegame.ui.screens.play import hud
from mazegame.ui.screens.playback import PlaybackScreen

_SLOWEST_PACE, _LONGEST_SECONDS = 5, 30


class ReplayScreen(PlaybackScreen):
    def __init__(self, level: Level, verdict: Verdict) -> None:
        super().__init__()
        self._verdict = verdict
        self._actions = verdict.best_play or ""
        self.game = Game(level, verdict if verdict.winnable else verdict.unlimited())
        self._said: Remark | None = None
        self._reasons: dict[int, Remark] = {}
        self.begin(len(self._actions), max(len(self._actions) / _LONGEST_SECONDS, _SLOWEST_PACE))

    def on_mount(self) -> None:
        if panel_for(Attempt(self.game)).narrates_proof:
            self.paused = True
            self.start_work(self._find_reasons)

    async def _find_reasons(self) -> None:
        level, verdict = self.game.level, self.game.verdict
        moments = await off_thread(lambda: Game(level, verdict, self._actions).referee.review())
        self._reasons = {moment.after or 0: moment for moment in moments}
        self.stops = sorted(self._reasons)
        self.paused = self.frame_number in self._reasons
        self.redraw()

    def seek(self, frame: int) -> None:
        if frame < len(self.game.actions):
            self.game, self._said = Game(self.game.level, self.game.verdict), None
        for action in self._actions[len(self.game.actions) : frame]:
            self._said = narration.report(self.game, self.game.act(action)) or self._said

    def redraw(self) -> None:
        game, reason = self.game, self._reasons.get(self.frame_number)
        panel = panel_for(Attempt(game))
        board = panel.replay_scene()
        lines = gauges.compass(game, with_rose=not self._reasons)
        lines += [gauges.steps(game), self.playing_line, []]
        intro = "The proof." if self._verdict.winnable else "The best play, with the budget raised."
        said = Remark(narration.result(game), "good") if game.won else self._said
        if reason:
            reason = reason.in_full(game)
            board.highlight(reason.highlights)
            lines += gauges.remark(reason, reason.title)
            said = (
                Remark(f"{self.key_for('pause')} goes on.", "faint") if self.has_panel else reason
            )
        elif not game.over and not self._reasons:
            lines += panel.lines(self.body_rows - len(lines))
        message = (said.text, said.tone) if said else (intro, "text")
        title, status = f"Show me: {game.level.title}", hud.verdict_line(self._verdict)
        self.present(board, lines, title, status, message, self.playback_hints())
