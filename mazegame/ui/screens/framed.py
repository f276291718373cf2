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
_MAP = "map", "Map"


class FramedScreen(BaseScreen):
    BINDINGS = bind("palette")

    def __init__(self, *body: Widget) -> None:
        self._top, self._message = Lines("top"), Lines("message")
        super().__init__(self._top, *body, self._message, SteadyFooter())

    @property
    def body_rows(self) -> int:
        """The rows that the body can count on."""
        return self.app.size.height - 4

    def frame(
        self,
        title: str,
        status: Line,
        message: Span,
        footer: Sequence[KeyLabel],
        message_rows: int = 2,
    ) -> None:
        """End the footer with help and the way out, which are the last to be dropped."""
        width = self.app.size.width
        while len(status) > 1 and width_of(status) + min(len(title), _TITLE_ROOM) > width - 4:
            status = status[:-1]
        self._top.show([[(" ", "text"), *spread((title, "title"), status, width - 2)]])
        lines = [[(" ", "text"), *line] for line in wrapped(*message, width - 2, message_rows)]
        self._message.styles.height = message_rows
        self._message.show([*[[]] * (message_rows - len(lines)), *lines])
        self.show_footer([*footer, ("palette", "More")])

    def action_palette(self) -> None:
        self.app.open_palette()


class MazeScreen(FramedScreen):
    """Its body is a maze and, given room, a panel."""

    def __init__(self) -> None:
        self.view, self._panel = MazeView(), Lines("panel")
        super().__init__(Horizontal(self.view, self._panel, id="body"))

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
    ) -> None:
        grid, (width, height) = scene.grid, self.app.size
        if self.has_panel:
            width -= _PANEL_COLUMNS
        zoom = zoom_to_fit(grid, width, height - 3)
        # The message gives up its second row when that lets the whole maze show.
        rows = 1 if height - 3 in (grid.rows * zoom, (grid.rows + 1) // 2) else 2
        if _MAP in footer and (2 * grid.cols > width or grid.rows > height - 3):
            footer = list(dict.fromkeys([*footer[:2], _MAP, *footer]))  # Too useful to be dropped.
        self.frame(title, status, message, footer, rows)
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
