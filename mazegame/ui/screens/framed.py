"""Screens with a title bar, a body, a message and a footer."""

from collections.abc import Sequence

from textual.containers import Horizontal
from textual.widget import Widget

from mazegame.board.scene import Scene
from mazegame.ui.keys import COMMANDS, KeyLabel, bind, key_name
from mazegame.ui.screens.base import BaseScreen, SteadyFooter
from mazegame.ui.text import Line, Span, spread, width_of, wrapped
from mazegame.ui.widgets.canvas import Lines
from mazegame.ui.widgets.maze_view import MazeView, zoom_to_fit

_TITLE_ROOM = 40
"""The status gives way, from its end, to this much of a title."""
_ROOM_FOR_PANEL = 60
_PANEL_COLUMNS, _PANEL_ROWS = 25, 18
_MAP, _MORE = ("map", "Map"), ("palette", "More")
_WHOLE_MESSAGE_ROWS = 4


class TitleBar(Lines):
    def show_title(self, title: str, status: Line) -> None:
        width = self.app.size.width
        while len(status) > 1 and width_of(status) + min(len(title), _TITLE_ROOM) > width - 4:
            status = status[:-1]
        self.show([[(" ", "text"), *spread((title, "title"), status, width - 2)]])


class MessageBar(Lines):
    def show_message(self, message: Span, rows: int, most_rows: int = 0) -> None:
        """Take `rows` rows, or up to `most_rows` for a message that needs them."""
        lines = wrapped(*message, self.app.size.width - 2, max(rows, most_rows))
        self.styles.height = max(rows, len(lines))
        self.show([*[[]] * (rows - len(lines)), *([(" ", "text"), *line] for line in lines)])


class FramedScreen(BaseScreen):
    BINDINGS = bind("palette")

    def __init__(self, *body: Widget) -> None:
        self._top, self._message = TitleBar("top"), MessageBar("message")
        super().__init__(self._top, *body, self._message, SteadyFooter())

    def frame(self, title: str, status: Line, message: Span, footer: Sequence[KeyLabel]) -> None:
        """End the footer with help and the way out, which are the last to be dropped."""
        self._top.show_title(title, status)
        self._message.show_message(message, 2)
        self.show_footer([*footer, _MORE])


class MazeScreen(BaseScreen):
    """Its body is a maze and, given room, a panel."""

    BINDINGS = bind("palette")

    def __init__(self) -> None:
        self._top, self._message = TitleBar("top"), MessageBar("message")
        self.view, self._panel = MazeView(), Lines("panel")
        body = Horizontal(self.view, self._panel, id="body")
        super().__init__(self._top, body, self._message, SteadyFooter())

    @property
    def has_panel(self) -> bool:
        return self.app.size.width >= _ROOM_FOR_PANEL

    def present(
        self,
        scene: Scene,
        panel: Sequence[Line],
        title: str,
        status: Line,
        message: Span,
        footer: Sequence[KeyLabel],
        *,
        whole_message: bool = False,
    ) -> None:
        grid, (width, height) = scene.grid, self.app.size
        if self.has_panel:
            width -= _PANEL_COLUMNS
        zoom = zoom_to_fit(grid, width, height - 3)
        # The message gives up its second row when that lets the whole maze show.
        rows = 1 if height - 3 in (grid.rows * zoom, (grid.rows + 1) // 2) else 2
        if _MAP in footer and (2 * grid.cols > width or grid.rows > height - 3):
            footer = list(dict.fromkeys([*footer[:2], _MAP, *footer]))  # Too useful to be dropped.
        self._top.show_title(title, status)
        self._message.show_message(message, rows, _WHOLE_MESSAGE_ROWS if whole_message else 0)
        self.show_footer([*footer, _MORE])
        # The panel stays beside the board, and begins at its top.
        self.view.styles.width = min(2 * zoom * (grid.cols + 2), width)
        spare = height - 2 - rows - max(grid.rows * zoom, _PANEL_ROWS)
        above = min(spare // 2, self.body_rows - len(panel))
        self._panel.display = self.has_panel
        self._panel.show([*[[]] * above, *panel])
        self.view.show(scene)

    def action_map(self) -> None:
        self.view.zoomed_out = not self.view.zoomed_out

    def open_help(self, paragraphs: Sequence[str], unused: Sequence[str] = ()) -> None:
        """Under the paragraphs comes each command of this screen, with its keys."""
        from mazegame.ui.screens.dialogs import HelpDialog

        keys = [
            (" ".join(map(key_name, self.keys_for(name))), COMMANDS[name].label)
            for name in self.command_names
            if name not in ("confirm", "help", *unused)
        ]
        self.app.push_screen(HelpDialog(paragraphs, keys))
