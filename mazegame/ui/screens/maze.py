"""A screen whose body is a maze and, given room, a panel."""

from collections.abc import Iterator, Sequence

from textual.containers import Horizontal
from textual.widget import Widget

from mazegame.render.scene import Scene
from mazegame.ui.keys import COMMANDS, Hint, key_name
from mazegame.ui.screens.framed import FramedScreen
from mazegame.ui.text import Line, Span
from mazegame.ui.widgets.canvas import Lines
from mazegame.ui.widgets.maze_view import MazeView, zoom_to_fit

_ROOM_FOR_PANEL = 60
_PANEL_COLUMNS, _PANEL_ROWS = 25, 18
_MAP = "map", "Map"


class MazeScreen(FramedScreen):
    def __init__(self) -> None:
        super().__init__()
        self.view, self._panel = MazeView(), Lines("panel")

    @property
    def has_panel(self) -> bool:
        return self.app.size.width >= _ROOM_FOR_PANEL

    @property
    def body_rows(self) -> int:
        """The rows that the panel can count on."""
        return self.app.size.height - 4

    def body(self) -> Iterator[Widget]:
        yield Horizontal(self.view, self._panel, id="body")

    def present(
        self,
        scene: Scene,
        panel: Sequence[Line],
        title: str,
        status: Line,
        message: Span,
        hints: Sequence[Hint],
    ) -> None:
        grid, (width, height) = scene.grid, self.app.size
        if self.has_panel:
            width -= _PANEL_COLUMNS
        zoom = zoom_to_fit(grid, width, height - 3)
        # The message gives up its second row when that lets the whole maze show.
        rows = 1 if height - 3 in (grid.rows * zoom, (grid.rows + 1) // 2) else 2
        if _MAP in hints and (2 * grid.cols > width or grid.rows > height - 3):
            hints = list(dict.fromkeys([*hints[:2], _MAP, *hints]))  # Too useful to be dropped.
        self.frame(title, status, message, hints, rows)
        # The panel stays beside the board, and begins at its top.
        self.view.styles.width = min(2 * zoom * (grid.cols + 2), width)
        spare = height - 2 - rows - max(grid.rows * zoom, _PANEL_ROWS)
        above = min(spare // 2, self.body_rows - len(panel))
        self._panel.display = self.has_panel
        self._panel.show([*[[]] * above, *panel])
        self.view.show(scene)

    def action_map(self) -> None:
        self.view.zoomed_out = not self.view.zoomed_out

    def key_table(self, *unused: str) -> list[tuple[str, str]]:
        """Each command of this screen with its keys, for the help."""
        return [
            (" ".join(map(key_name, self.keys_for(name))), COMMANDS[name].label)
            for name in self.command_names
            if name not in ("confirm", "help", *unused)
        ]
