"""The page that closes a chapter or a campaign."""

from mazegame.gameplay.session import Epilogue, Score
from mazegame.ui.keys import bind
from mazegame.ui.screens.base import Action, perform
from mazegame.ui.screens.framed import FramedScreen
from mazegame.ui.text import Line, centred, spread, stars, wrapped
from mazegame.ui.widgets.canvas import Lines

_COLUMN, _TEXT = 36, 60
_GATE = (
    "  ▄▄█████████▄▄  ",
    "▄███▀▀     ▀▀███▄",
    "███     ◆     ███",
    "███           ███",
)


class EpilogueScreen(FramedScreen):
    BINDINGS = bind("confirm", "next")

    def __init__(self, epilogue: Epilogue, then: Action) -> None:
        self._epilogue, self._then, self._page = epilogue, then, Lines("body")
        super().__init__(self._page)

    async def action_confirm(self) -> None:
        self.leave()
        await perform(self._then)

    action_next = action_confirm

    def redraw(self) -> None:
        (title, text, scores), width = self._epilogue, self.app.size.width
        heading = [(title, "accent")]
        lines: list[Line] = [heading, [], *wrapped(text, "text", min(_TEXT, width)), []]
        rows = [_row(score, min(_COLUMN, width)) for score in scores]
        if len(lines) + len(rows) > self.body_rows and width > 2 * _COLUMN + 3:
            half = (len(rows) + 1) // 2
            right = [*rows[half:], [(" " * _COLUMN, "text")]]
            rows = [[*a, ("   ", "text"), *b] for a, b in zip(rows[:half], right, strict=False)]
        lines += rows
        if len(lines) + len(_GATE) < self.body_rows:
            gate = [[(c, "good" if c == "◆" else "accent") for c in row] for row in _GATE]
            lines = [*gate, [], *lines]
        above: list[Line] = [[]] * ((self.body_rows - len(lines)) // 2)
        self._page.show([*above, *(centred(line, width) for line in lines)])
        self.frame("", [], ("", "text"), [("confirm", "Go on"), ("back", "Back")])


def _row(score: Score, width: int) -> Line:
    earned = [] if score.stars is None else [("  ", "text"), *stars(score.stars)]
    return spread((score.label, "text"), [(score.detail, "faint"), *earned], width)
