"""A screen with a title bar, a body, a message and a footer."""

from collections.abc import Iterator, Sequence

from textual.widget import Widget

from mazegame.ui.keys import Hint, bind
from mazegame.ui.screens.base import BaseScreen
from mazegame.ui.screens.palette import Palette
from mazegame.ui.text import Line, Span, spread, width_of, wrapped
from mazegame.ui.widgets.canvas import Lines
from mazegame.ui.widgets.footer import KeyHints

_TITLE_ROOM = 40
"""The status gives way, from its end, to this much of a title."""


class FramedScreen(BaseScreen):
    BINDINGS = bind("palette")

    def __init__(self) -> None:
        super().__init__()
        self._top, self._message = Lines("top"), Lines("message")

    def parts(self) -> Iterator[Widget]:
        yield self._top
        yield from self.body()
        yield self._message
        yield KeyHints()

    def body(self) -> Iterator[Widget]:
        raise NotImplementedError

    def frame(
        self, title: str, status: Line, message: Span, hints: Sequence[Hint], message_rows: int = 2
    ) -> None:
        """End the hints with help and the way out, which are the last to be dropped."""
        width = self.app.size.width
        while len(status) > 1 and width_of(status) + min(len(title), _TITLE_ROOM) > width - 4:
            status = status[:-1]
        self._top.show([[(" ", "text"), *spread((title, "title"), status, width - 2)]])
        lines = [[(" ", "text"), *line] for line in wrapped(*message, width - 2, message_rows)]
        self._message.styles.height = message_rows
        self._message.show([*[[]] * (message_rows - len(lines)), *lines])
        self.show_hints([*hints, ("palette", "More")])

    def action_palette(self) -> None:
        self.app.push_screen(Palette())
