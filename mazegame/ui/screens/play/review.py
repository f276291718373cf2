"""The review screen, which goes through a finished game one decision at a time."""

from collections.abc import Sequence

from mazegame.core.game import Game
from mazegame.core.referee import Remark
from mazegame.gameplay.attempt import Attempt
from mazegame.ui.keys import MOVES, bind
from mazegame.ui.panels import gauges, panel_for
from mazegame.ui.screens.framed import MazeScreen


class ReviewScreen(MazeScreen):
    BINDINGS = bind(*MOVES, "confirm", "review", "map")

    def __init__(self, game: Game, moments: Sequence[Remark]) -> None:
        super().__init__()
        self._game, self._moments = game, moments
        # Open at the first mistake, since that is what the player came to see.
        self.number = next((n for n, moment in enumerate(moments) if moment.tone == "bad"), 0)

    def action_move(self, direction: str) -> None:
        by = 1 if direction in "ES" else -1
        self.number = min(max(self.number + by, 0), len(self._moments) - 1)

    def action_confirm(self) -> None:
        if self.number == len(self._moments) - 1:
            self.leave()
        self.action_move("E")

    action_review = action_confirm

    def redraw(self) -> None:
        moment = self._moments[self.number]
        game = self._game if moment.after is None else self._game.rewound(moment.after)
        moment, board = moment.in_full(game), panel_for(Attempt(game)).replay_scene()
        board.highlight(moment.highlights)
        heading = f"{self.number + 1:,} of {len(self._moments):,}: {moment.title}"
        lines = [[], *gauges.remark(moment, heading, self.room.width)]
        advice = "Press → and ← to go through your game." if len(self._moments) > 1 else ""
        message = (advice, "faint") if self.has_panel else (moment.text, "text")
        footer = [("west", "Earlier"), ("east", "Later")] if len(self._moments) > 1 else []
        footer += [("map", "Map"), ("back", "Leave")]
        status = [] if self.has_panel else [(heading, str(moment.tone))]
        self.present(board, lines, f"Review: {game.level.title}", status, message, footer)
