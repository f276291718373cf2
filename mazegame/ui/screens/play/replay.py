"""Show me: the best play, played back."""

from mazegame.core.game import Game
from mazegame.core.level import Level
from mazegame.core.referee import Remark
from mazegame.core.verdict import Verdict
from mazegame.play import narration
from mazegame.play.attempt import Attempt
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
        self.begin(len(self._actions), max(len(self._actions) / _LONGEST_SECONDS, _SLOWEST_PACE))

    def seek(self, frame: int) -> None:
        if frame < len(self.game.actions):
            self.game, self._said = Game(self.game.level, self.game.verdict), None
        for action in self._actions[len(self.game.actions) : frame]:
            self._said = narration.report(self.game, self.game.act(action)) or self._said

    def redraw(self) -> None:
        game = self.game
        lines = [*gauges.compass(game), gauges.budget(game, None)[0], self.playing_line, []]
        panel = panel_for(Attempt(game))
        if not game.over:
            lines += panel.lines(self.body_rows - len(lines))
        intro = "The proof." if self._verdict.winnable else "The best play, with the budget raised."
        message = (
            (narration.result(game), "good")
            if game.won
            else (self._said or Remark(intro, "text"))[:2]
        )
        status = hud.verdict_line(self._verdict)
        title = f"Show me: {game.level.title}"
        self.present(panel.replay_scene(), lines, title, status, message, self.playback_hints())
