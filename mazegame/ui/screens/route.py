"""Somebody's actions, played back on the whole map, missteps and all."""

from mazegame.core.game import Game, Outcome
from mazegame.core.grid import DIRECTION_NAMES
from mazegame.core.level import Level
from mazegame.core.referee import Remark
from mazegame.core.verdict import Verdict
from mazegame.gameplay import narration
from mazegame.render.game_scene import GameScene
from mazegame.ui.panels import gauges
from mazegame.ui.screens.playback import PlaybackScreen

_SLOWEST_PACE, _LONGEST_SECONDS = 5, 30


class RouteScreen(PlaybackScreen):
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
                text = f"Action {number:,} bumps into a wall to the {DIRECTION_NAMES[action]}."
                self._said = Remark(text, "bad")
            elif outcome != Outcome.ALREADY_OVER:
                self._said = narration.report(self.game, outcome) or self._said

    def redraw(self) -> None:
        game, said = self.game, self._said or Remark("")
        if game.over:
            said = Remark(narration.result(game), "good" if game.won else "bad")
        elif self.finished:
            said = Remark("The actions end here, short of the way out.", "bad")
        lines = [
            *gauges.compass(game),
            gauges.steps(game),
            gauges.record(game, None),
            [],
            self.playing_line,
        ]
        status = f"Action {self.frame_number:,} of {self.frames:,}"
        title, hints = f"Replay: {game.level.title}", self.playback_hints()
        self.present(GameScene(game), lines, title, [(status, "text")], said[:2], hints)
