"""Going through a finished game, a moment at a time."""

from collections.abc import Sequence

from mazegame.core.game import Game
from mazegame.core.referee import Remark
from mazegame.gameplay.attempt import Attempt
from mazegame.ui.keys import MOVES, bind
from mazegame.ui.panels import gauges, panel_for
from mazegame.ui.screens.framed import MazeScreen
from mazegame.ui.text import INSIDE, Line, boxed

_CHIPS = {"good": "●", "bad": "×", "info": "○"}
_CHIPS_SHOWN = INSIDE // 2
_MOST_MEANINGS = 3
"""With more titles than this for one sign, they name moments and no longer make a key."""


def _chip(moment: Remark) -> str:
    return _CHIPS.get(moment.tone, "·")


class ReviewScreen(MazeScreen):
    BINDINGS = bind(*MOVES, "confirm", "review", "map")

    def __init__(self, game: Game, moments: Sequence[Remark]) -> None:
        super().__init__()
        self._game, self._moments = game, moments
        # What went wrong is what the player came to see.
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
        place = f"{self.number + 1:,} of {len(self._moments):,}"
        chips, room = boxed(place, "text", self._chips()), self.room
        lines = gauges.stacked(room, chips, gauges.remark(moment, moment.title, room.width))
        message = (self._key(), "faint") if self.has_panel else (moment.text, "text")
        footer = [("west", "Earlier"), ("east", "Later")] if len(self._moments) > 1 else []
        footer += [("map", "Map"), ("back", "Leave")]
        title, status = f"Review: {game.level.title}", [(moment.title, str(moment.tone))]
        self.present(board, lines, title, status, message, footer)

    def _key(self) -> str:
        """What the signs stand for."""
        titles: dict[str, dict[str, None]] = {}
        for moment in self._moments:
            titles.setdefault(_chip(moment), {})[moment.title.lower()] = None
        if max(map(len, titles.values())) > _MOST_MEANINGS:
            return ""
        return "   ".join(f"{chip} {', '.join(each)}" for chip, each in titles.items())

    def _chips(self) -> list[Line]:
        """A sign for each moment on this page of them, and a caret under the one on show."""
        page, place = divmod(self.number, _CHIPS_SHOWN)
        moments = self._moments[page * _CHIPS_SHOWN :][:_CHIPS_SHOWN]
        chips = [(_chip(moment) + " ", str(moment.tone)) for moment in moments]
        return [chips, [("  " * place + "▲", "accent")]]
