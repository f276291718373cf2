"""Show me: the best play, played back."""

from mazegame.core.game import Game
from mazegame.core.level import Level
from mazegame.core.verdict import Verdict
from mazegame.render.game_scene import GameScene
from mazegame.ui.lines import Span
from mazegame.ui.play import panel, words
from mazegame.ui.playback import Playback

_SLOWEST_PACE, _LONGEST_SECONDS = 5, 30


class ReplayScreen(Playback):
    def __init__(self, level: Level, verdict: Verdict) -> None:
        super().__init__()
        self._verdict = verdict
        self._actions = verdict.best_play or ""
        self.game = Game(level, verdict if verdict.winnable else verdict.unlimited())
        self._said: Span | None = None
        self.begin(len(self._actions), max(len(self._actions) / _LONGEST_SECONDS, _SLOWEST_PACE))

    def seek(self, frame: int) -> None:
        if frame < len(self.game.actions):
            self.game, self._said = Game(self.game.level, self.game.verdict), None
        for action in self._actions[len(self.game.actions) : frame]:
            doors = self.game.doors
            self._said = words.report(self.game, self.game.act(action), doors) or self._said

    def redraw(self) -> None:
        game = self.game
        lines = [*panel.compass(game), panel.budget(game, None)[0], self.playing_line, []]
        if game.solver and not game.over:
            lines += panel.split_preview(game, game.solver, game.tile, 0)
        intro = "The proof." if self._verdict.winnable else "The best play, with the budget raised."
        message = (words.result(game), "good") if game.won else self._said or (intro, "text")
        status = words.verdict_line(self._verdict)
        title = f"Show me: {game.level.title}"
        self.present(GameScene(game), lines, title, status, message, self.playback_hints())
