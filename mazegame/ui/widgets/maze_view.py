"""The one widget that shows a maze: in play, in replays, in searches and in the editor."""

from copy import copy
from heapq import nsmallest
from math import dist

from rich.segment import Segment
from textual import events
from textual.geometry import Offset, Region, Size
from textual.strip import Strip

from mazegame.board.draw import tile_lines
from mazegame.board.overview import FULL_SIZE, Overview, scale_to_fit
from mazegame.board.scene import Bounds, Mark, Scene
from mazegame.core.grid import HEADINGS, Direction, Grid, Position
from mazegame.ui.widgets.canvas import Canvas

_PAN = 4
_MOST_ZOOM = 4
_MOST_POINTERS = 4
_POINTERS = ("↖↑↗", "←·→", "↙↓↘")


def zoom_to_fit(grid: Grid, width: int, height: int) -> int:
    """How many rows high a tile can be with the whole maze in view; at least 1."""
    return max(min(width // (2 * grid.cols), height // grid.rows, _MOST_ZOOM), 1)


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
    def __init__(self, *, has_cursor: bool = True) -> None:
        super().__init__()
        self._has_cursor = has_cursor
        self._focus_offset = Offset()
        self.scene: Scene | None = None
        self.zoomed_out = False
        self.following = True
        """False holds the camera still, as under a mouse that is drawing."""
        self._origin: Position | None = None
        self._zoom = 1
        self._margin = Offset()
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
        """The tile under the mouse, unless this is the map."""
        x, y = event.screen_x - self.region.x, event.screen_y - self.region.y
        if not (self.scene and self._origin and self.size.contains(x, y)) or self.zoomed_out:
            return None
        row, col = (y - self._margin.y) // self._zoom, (x - self._margin.x) // (2 * self._zoom)
        position = self._origin[0] + row, self._origin[1] + col
        return position if position in self.scene.grid else None

    def offset_of(self, position: Position) -> Offset:
        """Where in the view a tile begins."""
        top, left = self._origin or (0, 0)
        return self._margin + Offset(2 * (position[1] - left), position[0] - top) * self._zoom

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_size != self.size:  # The Resize event comes a frame too late.
            self._rows = self._draw()
        if self._has_cursor and self.screen.is_active:  # Magnifiers and screen readers follow it.
            self.app.cursor_position = self.region.offset + self._focus_offset
        return super().render_lines(crop)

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
            row, col = overview.block_of(scene.focus)
            self._focus_offset = Offset(col - left, (row - top) // 2)
            return [overview.line(top + 2 * y, left, width) for y in range(height)]
        grid, zoom = scene.grid, zoom_to_fit(scene.grid, width, height)
        rows, cols = height // zoom, width // (2 * zoom)
        if zoom > 1:  # Whole tiles are too coarse to centre by, so the rest is a margin.
            rows, cols = rows - (rows - grid.rows) % 2, cols - (cols - grid.cols) % 2
        self._zoom = zoom
        self._margin = Offset((width + 1) // 2 - zoom * cols, (height - zoom * rows) // 2)
        was = self._origin or (None, None)
        row, col = grid.position(scene.focus)
        if self._origin and not self.following:
            row, col = self._origin[0] + rows // 2, self._origin[1] + cols // 2
        self._origin = follow(was[0], row, rows, grid.rows), follow(was[1], col, cols, grid.cols)
        top, left = self._origin
        glyph_in_tile = Offset(zoom - 1, (zoom - 1) // 2)
        self._focus_offset = self.offset_of(grid.position(scene.focus)) + glyph_in_tile
        scene = _with_pointers(scene, Bounds(top, left, rows, cols))
        indent = Segment(" " * self._margin.x, look.tile("", "", "void")[1])
        lines = (
            line for y in range(rows) for line in tile_lines(scene, look, top + y, left, cols, zoom)
        )
        return [*[[]] * self._margin.y, *([indent, *line] for line in lines)]


def _with_pointers(scene: Scene, view: Bounds) -> Scene:
    """The scene with an arrow on the edge of the view for each near landmark beyond it."""
    if not scene.landmarks:
        return scene
    grid, scene = scene.grid, copy(scene)
    scene.marks, here = dict(scene.marks), grid.position(scene.focus)
    places = map(grid.position, scene.landmarks)
    for row, col in nsmallest(_MOST_POINTERS, places, lambda at: dist(at, here)):
        edge_row = min(max(row, view.top), view.top + view.rows - 1)
        edge_col = min(max(col, view.left), view.left + view.cols - 1)
        if (edge_row, edge_col) != (row, col):
            down, right = _sign(row - edge_row), _sign(col - edge_col)
            mark = Mark("◆" + _POINTERS[down + 1][right + 1], "good")
            scene.marks.setdefault(grid.tile((edge_row, edge_col)), mark)
    return scene


def _sign(number: int) -> int:
    return min(max(number, -1), 1)


def _centred(first: int, length: int, scale: int, span: int) -> int:
    blocks = (first + length - 1) // scale + 1 - first // scale
    return first // scale - (span - blocks) // 2
