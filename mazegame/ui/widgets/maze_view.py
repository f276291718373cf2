"""The one widget that shows a maze: in play, in replays, in searches and in the editor."""

from rich.segment import Segment
from textual import events
from textual.geometry import Size
from textual.strip import Strip

from mazegame.core.grid import HEADINGS, Direction, Position
from mazegame.render.draw import FULL_SIZE, Overview, full_size_line, scale_to_fit
from mazegame.render.scene import Scene
from mazegame.ui.widgets.canvas import Canvas

_PAN = 4


def follow(origin: int | None, focus: int, span: int, size: int) -> int:
    """Where one axis of the camera goes. It moves only when the focus nears an edge."""
    if size <= span:
        return (size - span) // 2 + (size - span) % 2
    margin = span // 3
    if origin is None:
        origin = focus - span // 2
    origin = min(max(origin, focus + margin + 1 - span), focus - margin)
    return min(max(origin, -1), size + 1 - span)


class MazeView(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.zoomed_out = False
        self.following = True
        """False holds the camera still, as under a mouse that is drawing."""
        self._origin: Position | None = None
        self._drawn_size = Size()

    def show(self, scene: Scene) -> None:
        self.scene = scene
        self.paint(self._draw())

    def reset(self) -> None:
        self.zoomed_out, self.following, self._origin = False, True, None

    def fits(self, scene: Scene) -> bool:
        return scale_to_fit(scene.bounds, *self.size) == FULL_SIZE

    def pan(self, direction: Direction) -> None:
        """Look around a maze that is larger than the view."""
        self.zoomed_out = False
        if self.scene and self._origin:
            (down, right), (top, left) = HEADINGS[direction], self._origin
            self._origin = top + down * _PAN, left + right * _PAN
            self.following = False

    def position_at(self, event: events.MouseEvent) -> Position | None:
        """The tile under the mouse, at full size."""
        x, y = event.screen_x - self.region.x, event.screen_y - self.region.y
        if not (self.scene and self._origin and self.size.contains(x, y)) or self.zoomed_out:
            return None
        position = self._origin[0] + y, self._origin[1] + x // 2
        return position if position in self.scene.grid else None

    def render_line(self, y: int) -> Strip:
        if self._drawn_size != self.size:  # The Resize event comes a frame too late.
            self._rows = self._draw()
        return super().render_line(y)

    def _draw(self) -> list[list[Segment]]:
        scene, look, (width, height) = self.scene, self.app.look, self.size
        self._drawn_size = self.size
        if not scene or not width or not height:
            return []
        if self.zoomed_out:
            box = scene.bounds
            scale = max(scale_to_fit(box, width, height), 1)
            overview = Overview(scene, look, scale, ascii_only=self.app.ascii_only)
            top = _centred(box.top, box.rows, scale, 2 * height)
            left = _centred(box.left, box.cols, scale, width)
            return [overview.line(top + 2 * y, left, width) for y in range(height)]
        grid, cols = scene.grid, width // 2
        was = self._origin or (None, None)
        row, col = grid.position(scene.focus)
        if self._origin and not self.following:
            row, col = self._origin[0] + height // 2, self._origin[1] + cols // 2
        self._origin = follow(was[0], row, height, grid.rows), follow(was[1], col, cols, grid.cols)
        top, left = self._origin
        return [full_size_line(scene, look, top + y, left, cols) for y in range(height)]


def _centred(first: int, length: int, scale: int, span: int) -> int:
    blocks = (first + length - 1) // scale + 1 - first // scale
    return first // scale - (span - blocks) // 2
