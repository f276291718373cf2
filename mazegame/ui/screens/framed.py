"""Screens with a title bar, a body, a message and a footer."""

from collections.abc import Sequence

from textual.containers import Horizontal
from textual.widget import Widget

from mazegame.board.camera import fit
from mazegame.board.scene import Scene
from mazegame.ui.keys import COMMANDS, KeyLabel, bind, key_name
from mazegame.ui.panels.gauges import ROWS_FOR_LARGE_DIAL, Room
from mazegame.ui.screens.base import BaseScreen, SteadyFooter
from mazegame.ui.text import PANEL_WIDTH, Line, Span, spread, width_of, wrapped
from mazegame.ui.widgets.canvas import Lines
from mazegame.ui.widgets.maze_view import MazeView

_TITLE_ROOM = 40
"""The status drops its last parts to leave room for this many characters of the title."""
_ROOM_FOR_PANEL = 60
_WIDER_PANELS = ((160, 40), (100, 29))
"""The width of the panel in a window of at least so many columns."""
_MOST_PANEL_ROWS = 40
_SMALL_TILE = 4
"""Up to this size in pixels, a larger tile is worth a row of the message."""
_MAP, _MORE = ("map", "Map"), ("palette", "More")
_WHOLE_MESSAGE_ROWS = 4


class TitleBar(Lines):
    def show_title(self, title: str, status: Line, place: str = "") -> None:
        width = self.app.size.width
        while len(status) > 1 and width_of(status) + min(len(title), _TITLE_ROOM) > width - 4:
            status = status[:-1]
        title_span, (gap, _), *status = spread((title, "title"), status, width - 2)
        if len(place) + 4 <= len(gap):
            gap = f"  {place}".ljust(len(gap))
        self.show([[(" ", "text"), title_span, (gap, "faint"), *status]])


class MessageBar(Lines):
    def show_message(self, message: Span, rows: int, most_rows: int = 0) -> int:
        """Show a message in `rows` rows, or in up to `most_rows`. Return the rows taken."""
        lines = wrapped(*message, self.app.size.width - 2, max(rows, most_rows))
        self.styles.height = max(rows, len(lines))
        self.show([*[[]] * (rows - len(lines)), *([(" ", "text"), *line] for line in lines)])
        return max(rows, len(lines))


class FramedScreen(BaseScreen):
    BINDINGS = bind("palette")

    def __init__(self, *body: Widget) -> None:
        self._top, self._message = TitleBar("top"), MessageBar("message")
        super().__init__(self._top, *body, self._message, SteadyFooter())

    def frame(self, title: str, status: Line, message: Span, footer: Sequence[KeyLabel]) -> None:
        """Show the title bar, the message and the footer. A narrow footer keeps its last labels."""
        self._top.show_title(title, status)
        self._message.show_message(message, 2)
        self.show_footer([*footer, _MORE])


class MazeScreen(BaseScreen):
    """A screen that shows a maze, with a panel beside it if the window is wide enough."""

    BINDINGS = bind("palette")

    def __init__(self, *overlays: Widget) -> None:
        self._top, self._message = TitleBar("top"), MessageBar("message")
        self.view, self._panel = MazeView(), Lines("panel")
        body = Horizontal(self.view, self._panel, id="body")
        super().__init__(self._top, body, self._message, SteadyFooter(), *overlays)

    @property
    def has_panel(self) -> bool:
        return self.app.size.width >= _ROOM_FOR_PANEL

    @property
    def room(self) -> Room:
        """The space that the panel has. A larger window gives it more."""
        width, rows = self.app.size.width, self.body_rows
        wider = (columns for least, columns in _WIDER_PANELS if width >= least)
        columns = next(wider, PANEL_WIDTH) if rows >= ROWS_FOR_LARGE_DIAL else PANEL_WIDTH
        return Room(self.app.look, columns, min(rows, _MOST_PANEL_ROWS))

    def present(
        self,
        scene: Scene,
        panel: Sequence[Line],
        title: str,
        status: Line,
        message: Span,
        footer: Sequence[KeyLabel],
        *,
        place: str = "",
        whole_message: bool = False,
    ) -> None:
        """Show everything at once. `place` says where the level is in its trail."""
        room, width, rows = self.room, self.app.size.width, self.body_rows
        if self.has_panel:
            width -= room.width + 2  # One column is a margin on the left.
        camera, taller = (fit(scene, room.look, width, it) for it in (rows, rows + 1))
        # The board takes the message's first row if that makes its tiles larger. A long message
        # then covers the board's last row, so that the tiles keep their size.
        if squeezed := bool(taller and (not camera or camera.size < taller.size <= _SMALL_TILE)):
            camera = taller
        if camera:
            footer = [label for label in footer if label != _MAP]
        elif _MAP in footer:  # It is too useful to be dropped from a narrow footer.
            footer = list(dict.fromkeys([*footer[:2], _MAP, *footer]))
        self._top.show_title(title, status, place)
        most_rows = _WHOLE_MESSAGE_ROWS if whole_message else 2
        message_rows = self._message.show_message(message, 2 - squeezed, most_rows)
        self.view.styles.height = rows + (squeezed if message_rows <= 2 else 2 - message_rows)
        self.show_footer([*footer, _MORE])
        # The panel stays close beside the board.
        drawn = camera.drawn_width(scene.grid) + 2 * camera.size if camera else width
        self.view.styles.width = min(drawn, width)
        self._panel.display, self._panel.styles.width = self.has_panel, room.width + 1
        self._panel.show([*[[]] * ((rows - room.rows) // 2), *panel])
        self.view.show(scene)

    def action_map(self) -> None:
        self.view.zoomed_out = not self.view.zoomed_out

    def open_help(self, parts: Sequence[str | Widget], unused: Sequence[str] = ()) -> None:
        """Show paragraphs or pictures, and under them each command of this screen with its keys."""
        from mazegame.ui.screens.dialogs import HelpDialog

        keys = [
            (", ".join(map(key_name, self.keys_for(name))), COMMANDS[name].label)
            for name in self.command_names
            if name not in ("confirm", "help", *unused)
        ]
        self.app.push_screen(HelpDialog(parts, keys))
