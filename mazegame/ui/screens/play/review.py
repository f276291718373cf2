"""The review screen, which goes through a finished game one decision at a time."""

from collections.abc import Sequence

from mazegame.core.game import Game
from mazegame.core.referee import Remark
from mazegame.gameplay.attempt import Attempt
from mazegame.ui.keys import MOVES, bind
from mazegame.ui.panels import gauges, panel_for
from mazegame.ui.screens.framed import MazeScreen
from mazegame.ui.text import INSIDE, Line, boxed

_SIGNS = {"good": "●", "bad": "×", "info": "○"}
_SIGNS_SHOWN = INSIDE // 2
_MOST_MEANINGS = 3
"""If one sign stands for more titles than this, no key to the signs is shown."""


def _sign(moment: Remark) -> str:
    return _SIGNS.get(moment.tone, "·")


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
        place = f"{self.number + 1:,} of {len(self._moments):,}"
        signs, room = boxed(place, "text", self._signs()), self.room
        lines = gauges.stacked(room, signs, gauges.remark(moment, moment.title, room.width))
        message = (self._key(), "faint") if self.has_panel else (moment.text, "text")
        footer = [("west", "Earlier"), ("east", "Later")] if len(self._moments) > 1 else []
        footer += [("map", "Map"), ("back", "Leave")]
        title, status = f"Review: {game.level.title}", [(moment.title, str(moment.tone))]
        self.present(board, lines, title, status, message, footer)

    def _key(self) -> str:
        """Return a line that says what each sign in the row of moments stands for."""
        titles: dict[str, dict[str, None]] = {}
        for moment in self._moments:
            titles.setdefault(_sign(moment), {})[moment.title.lower()] = None
        if max(map(len, titles.values())) > _MOST_MEANINGS:
            return ""
        return "   ".join(f"{sign} {', '.join(each)}" for sign, each in titles.items())

    def _signs(self) -> list[Line]:
        """Return a row with a sign for each moment, and under it a caret at the one being shown."""
        page, place = divmod(self.number, _SIGNS_SHOWN)
        moments = self._moments[page * _SIGNS_SHOWN :][:_SIGNS_SHOWN]
        signs = [(_sign(moment) + " ", str(moment.tone)) for moment in moments]
        return [signs, [("  " * place + "▲", "accent")]]
