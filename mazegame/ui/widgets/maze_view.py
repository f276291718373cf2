"""The one widget that shows a maze: in play, in replays, in searches and in the editor."""

from rich.segment import Segment
from textual import events
from textual.geometry import Offset, Region, Size
from textual.strip import Strip

from mazegame.board.camera import SMALLEST_TILE, Camera, fit, follow
from mazegame.board.draw import draw
from mazegame.board.overview import Overview
from mazegame.board.scene import Scene
from mazegame.core.grid import HEADINGS, Direction, Position
from mazegame.ui.widgets.canvas import Canvas

_PAN_TILES = 4


class MazeView(Canvas):
    def __init__(self, *, has_cursor: bool = True) -> None:
        super().__init__()
        self._has_cursor = has_cursor
        self.scene: Scene | None = None
        self.zoomed_out = False
        """Whether the view shows the overview map, when the maze is too large to fit."""
        self.following = True
        """Whether the camera follows the focus. It holds still under a mouse that is drawing."""
        self._camera: Camera | None = None
        self._cursor = Offset()
        self._drawn_size = Size()

    def show(self, scene: Scene) -> None:
        self.scene = scene
        self.paint(self._draw())

    def reset(self) -> None:
        self.zoomed_out, self.following, self._camera = False, True, None

    @property
    def tile_size(self) -> int:
        """The width of a tile, in pixels."""
        return self._camera.size if self._camera else SMALLEST_TILE

    def fits(self, scene: Scene) -> bool:
        return fit(scene, self.app.look, *self.size) is not None

    def pan(self, direction: Direction) -> None:
        """Look around a maze that is larger than the view."""
        self.zoomed_out = False
        if camera := self._camera:
            down, right = (it * _PAN_TILES * camera.size for it in HEADINGS[direction])
            self._camera = camera._replace(left=camera.left + right, top=camera.top + down)
            self.following = False

    def position_at(self, event: events.MouseEvent) -> Position | None:
        """Return the tile under the mouse. The overview map has none."""
        x, y = event.screen_x - self.region.x, event.screen_y - self.region.y
        if not (self.scene and self._camera and self.size.contains(x, y)) or self._shows_overview:
            return None
        position = self._camera.position_at(x, y)
        return position if position in self.scene.grid else None

    def offset_of(self, position: Position) -> Offset:
        """Return where in the view the middle of a tile is."""
        return Offset(*self._camera.cell_of(position)) if self._camera else Offset()

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_size != self.size:  # The Resize event comes a frame too late.
            self._rows = self._draw()
        if self._has_cursor and self.screen.is_active:  # Magnifiers and screen readers follow it.
            self.app.cursor_position = self.region.offset + self._cursor
        return super().render_lines(crop)

    @property
    def _shows_overview(self) -> bool:
        return self.zoomed_out and not (self.scene and self.fits(self.scene))

    def _draw(self) -> list[list[Segment]]:
        scene, look, (width, height) = self.scene, self.app.look, self.size
        self._drawn_size = self.size
        if not scene or not width or not height:
            return []
        if self._shows_overview:
            overview = Overview(scene, width, height)
            self._cursor = Offset(*overview.cell_of(scene.focus))
            return overview.draw(look)
        focus = followed = scene.grid.position(scene.focus)
        if self._camera and not self.following:
            followed = self._camera.position_at(width // 2, height // 2)
        self._camera = fit(scene, look, width, height) or follow(
            scene.grid, followed, width, height, self._camera
        )
        self._cursor = self.offset_of(focus)
        return draw(scene, look, self._camera)
