"""The page that closes a chapter, a campaign or a run."""

from collections.abc import Iterator

from textual.widget import Widget

from mazegame.gameplay.session import Epilogue, Score
from mazegame.ui.keys import bind
from mazegame.ui.screens.dialogs import Action, perform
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
    BINDINGS = bind("confirm", "next", "copy")

    def __init__(self, epilogue: Epilogue, then: Action | None = None) -> None:
        super().__init__()
        self._epilogue, self._then, self._page = epilogue, then, Lines("body")

    def body(self) -> Iterator[Widget]:
        yield self._page

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        applies = action != "copy" or bool(self._epilogue.share_line)
        return applies and super().check_action(action, parameters)

    async def action_confirm(self) -> None:
        self.leave()
        if self._then:
            await perform(self._then)

    action_next = action_confirm

    def action_copy(self) -> None:
        self.app.share(self._epilogue.share_line)

    def redraw(self) -> None:
        (title, text, scores, share_line, triumph), (width, height) = self._epilogue, self.app.size
        heading = [(title, "accent" if triumph else "bad")]
        lines: list[Line] = [heading, [], *wrapped(text, "text", min(_TEXT, width)), []]
        rows = [_row(score, min(_COLUMN, width)) for score in scores]
        if len(lines) + len(rows) > height - 4 and width > 2 * _COLUMN + 3:
            half = (len(rows) + 1) // 2
            right = [*rows[half:], [(" " * _COLUMN, "text")]]
            rows = [[*a, ("   ", "text"), *b] for a, b in zip(rows[:half], right, strict=False)]
        lines += rows
        if triumph and len(lines) + len(_GATE) < height - 4:
            gate = [[(c, "good" if c == "◆" else "accent") for c in row] for row in _GATE]
            lines = [*gate, [], *lines]
        above: list[Line] = [[]] * ((height - 4 - len(lines)) // 2)
        self._page.show([*above, *(centred(line, width) for line in lines)])
        hints = [("confirm", "Go on"), ("copy", "Copy"), ("back", "Back")]
        self.frame("", [], (share_line, "faint"), hints)


def _row(score: Score, width: int) -> Line:
    earned = [] if score.stars is None else [("  ", "text"), *stars(score.stars)]
    return spread((score.label, "text"), [(score.detail, "faint"), *earned], width)
