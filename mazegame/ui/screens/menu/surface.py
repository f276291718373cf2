"""Screens whose body is a single picture, made of pixels, text and thumbnails of levels."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import lru_cache

from rich.cells import cell_len
from rich.color import blend_rgb
from rich.color_triplet import ColorTriplet
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Offset, Region

from mazegame.board.camera import Camera
from mazegame.board.draw import draw, segments_of
from mazegame.board.looks import Cell, Look
from mazegame.board.previews import thumbnail
from mazegame.board.scene import Scene
from mazegame.core.text import sanitize
from mazegame.ui.keys import LIST_KEYS, MOVES, KeyLabel, bind
from mazegame.ui.screens.framed import FramedScreen
from mazegame.ui.text import Line, Span, clipped, width_of, wrapped
from mazegame.ui.widgets.canvas import Canvas

_THIN_BORDER, _THICK_BORDER = tuple("╭╮╰╯─│"), tuple("┏┓┗┛━┃")
_TILES_IN_CLOSE_UP = 3.5
"""A close-up shows at least this many tiles from side to side, and from top to bottom."""
_MOST_CROPPED = 12
"""A maze with more than this many times the area of its picture is shrunk, and not cropped."""

Choice = tuple[Line, Callable[[], object] | None]
"""One row of a list: its text, and the function that chooses it. A heading has no function."""


class Surface:
    """A rectangle of character cells. Each shows a character, or two pixels one above the other.

    Whatever is drawn beyond its edges is dropped.
    """

    def __init__(self, look: Look, width: int, height: int) -> None:
        self.look, self.region = look, Region(0, 0, width, height)
        self.pixels = [[look.rgb("void")] * width for _ in range(2 * height)]
        self._characters: list[dict[int, Cell]] = [{} for _ in range(height)]
        self.cursor = Offset(0, 0)
        """Where the terminal's cursor goes, so that a screen magnifier can follow it."""
        self.buttons: list[tuple[Region, Callable[[], object]]] = []
        """The places that can be clicked, each with the function that moves the choice there."""

    def colour(self, paint: str, opacity: float = 1) -> ColorTriplet:
        """Return the colour of a paint or an ink, mixed with the background by `opacity`."""
        return blend_rgb(self.look.rgb("void"), self.look.rgb(paint), opacity)

    def fill(self, pixels: Region, colour: ColorTriplet, ink: str = "") -> None:
        """Colour a rectangle of pixels. A look without pixels draws blocks in `ink`, if given."""
        left, top, width, height = pixels.intersection(in_pixels(self.region))
        for y in range(top, top + height):
            if self.look.has_pixels:
                self.pixels[y][left : left + width] = [colour] * width
            elif ink:
                row, half = self._characters[y // 2], "▀▄"[y % 2]
                for x in range(left, left + width):
                    block = half if row.get(x, half)[0] in (half, " ") else "█"
                    row[x] = block, self.look.text(ink)

    def write(self, x: int, y: int, line: Line) -> None:
        """Write a line of text, keeping the colour of the pixels behind it."""
        for text, ink in line:
            x = self._put(x, y, sanitize(text), self.look.text(ink))

    def _put(self, x: int, y: int, text: str, style: Style) -> int:
        """Write text in one style, and return the column after it."""
        if not 0 <= y < self.region.height:
            return x
        row, behind = self._characters[y], self.pixels[2 * y]
        for character in text:
            width = cell_len(character)
            if not width and x - 1 in row:  # An accent joins the letter before it.
                row[x - 1] = row[x - 1][0] + character, row[x - 1][1]
            elif width and 0 <= x <= len(behind) - width:
                ground = self.look.pixels(behind[x], behind[x])[1] if self.look.solid else Style()
                row[x + width - 1] = "", ground + style
                row[x] = character, ground + style
            x += width
        return x

    def centre(self, region: Region, line: Line) -> None:
        """Write a line in the middle of the first row of a region."""
        self.write_lines(region, [line], centred=True)

    def write_lines(self, region: Region, lines: Iterable[Line], *, centred: bool = False) -> None:
        for y, line in zip(region.line_range, lines, strict=False):
            self.write(region.x + centred * (region.width - width_of(line)) // 2, y, line)

    def box(
        self, region: Region, label: str = "", ink: str = "rule", *, thick: bool = False
    ) -> Region:
        """Draw an empty box with a label in its top edge, and return the region inside it."""
        x, y, width, height = region
        top_left, top_right, bottom_left, bottom_right, across, down = (
            _THICK_BORDER if thick else _THIN_BORDER
        )
        self.fill(in_pixels(region), self.colour("void"))
        self.write(x, y, [(top_left + across * (width - 2) + top_right, ink)])
        for row in region.shrink((1, 0, 1, 0)).intersection(self.region).line_range:
            self.write(x, row, [(down, ink)])
            self.write(x + width - 1, row, [(down, ink)])
            for column in self._characters[row].keys() & range(x + 1, x + width - 1):
                del self._characters[row][column]
        self.write(x, y + height - 1, [(bottom_left + across * (width - 2) + bottom_right, ink)])
        if label:
            self.write(x + 2, y, [(f" {clipped(label, width - 6)} ", "title")])
        return region.shrink((1, 1, 1, 1))

    def choices(
        self, region: Region, rows: Sequence[Choice], chosen: int | None, first: int
    ) -> None:
        """Draw a list from its row number `first` on, and highlight the `chosen` row."""
        for index, (line, choose) in enumerate(rows[first : first + region.height], first):
            row = Region(region.x, region.y + index - first, region.width, 1)
            emphasis, x = Style(), row.x
            if index == chosen:
                emphasis, self.cursor = (
                    Style(bold=True, reverse=not self.look.has_pixels),
                    row.offset,
                )
                self.fill(in_pixels(row), self.colour("highlight"))
            for text, ink in [("›" if index == chosen else " ", "accent"), *line]:
                x = self._put(x, row.y, sanitize(text), self.look.text(ink) + emphasis)
            if choose:
                self.buttons.append((row, choose))
        self.scroll_arrows(region, above=first > 0, below=first + region.height < len(rows))

    def scroll_arrows(self, region: Region, *, above: bool, below: bool) -> None:
        """Show, just right of a region that scrolls, whether it has more above or below."""
        self.write(region.right, region.y, [("▲" * above, "faint")])
        self.write(region.right, region.bottom - 1, [("▼" * below, "faint")])

    def scene(self, region: Region, scene: Scene, *, close_up: bool = False) -> None:
        """Draw a whole maze as large as it fits, or a close-up of the tiles around its player."""
        if region.width > 1 and region.height > 0:
            rows = _scene_cells(scene, self.look, *region.size, close_up)
            for characters, cells in zip(self._characters[region.y :], rows, strict=False):
                characters.update(zip(region.column_range, cells, strict=False))

    def copy(self, other: "Surface") -> None:
        """Replace the picture with that of another surface of the same size."""
        self.pixels = [row.copy() for row in other.pixels]
        self._characters = [row.copy() for row in other._characters]

    def rows(self, made: dict[int, tuple[object, list[Segment]]]) -> list[list[Segment]]:
        """Return the finished picture, as a canvas paints it.

        `made` keeps each row from one frame to the next, so that only changed rows are made again.
        """
        width = self.region.width
        for y, characters in enumerate(self._characters):
            pixels = self.pixels[2 * y : 2 * y + 2]
            source = self.look, pixels, characters
            if y not in made or made[y][0] != source:
                cells = [(" ", Style())] * width
                if self.look.solid:
                    cells = list(map(self.look.pixels, *pixels))
                made[y] = source, segments_of(map(characters.get, range(width), cells))
        return [made[y][1] for y in self.region.line_range]


@lru_cache(128)
def _scene_cells(
    scene: Scene, look: Look, width: int, height: int, close_up: bool
) -> list[list[Cell]]:
    """Return a scene's picture, cut down to the part around the player where that shows more.

    A maze that is a little too large for one pixel a tile is cropped, since shrinking it would blur
    its walls away.
    """
    grid, (row, col) = scene.grid, scene.grid.position(scene.focus)
    left = top = 0
    if close_up:
        scene = copy(scene)
        scene.has_beacons = False  # Arrows toward a beacon out of view would only be clutter.
        size = 2 * max(int(min(width / 2, height) / _TILES_IN_CLOSE_UP), 1)
        x = _start_of_view(col * size + size // 2, width, grid.cols * size)
        y = _start_of_view(row * size // 2 + size // 4, height, grid.rows * size // 2)
        rows = draw(scene, look, Camera(size, x, 2 * y, width, height))
    else:
        whole = max(width, grid.cols), max(height, (grid.rows + 1) // 2)
        if whole[0] * whole[1] > _MOST_CROPPED * width * height:
            whole = width, height
        left, top = _start_of_view(col, width, whole[0]), _start_of_view(row // 2, height, whole[1])
        rows = thumbnail(scene, look, *whole)[top : top + height]
    cells = ([(it, style or Style()) for text, style, _ in row for it in text] for row in rows)
    return [row[left : left + width] for row in cells]


def _start_of_view(focus: int, view: int, length: int) -> int:
    """Return where a view begins along one axis: around `focus`, but not past either end."""
    if length <= view:
        return (length - view) // 2
    return min(max(focus - view // 2, 0), length - view)


def in_pixels(cells: Region) -> Region:
    """Return the pixels that a region of cells covers."""
    return Region(cells.x, 2 * cells.y, cells.width, 2 * cells.height)


def middle_of(region: Region, width: int, height: int) -> Region:
    """Return a region of at most this size, in the middle of another."""
    width, height = min(width, region.width), min(height, region.height)
    x, y = region.x + (region.width - width) // 2, region.y + (region.height - height) // 2
    return Region(x, y, width, height)


def wrap_paragraphs(paragraphs: Iterable[Span], width: int, height: int = 0) -> list[Line]:
    """Return wrapped paragraphs, with empty lines between them if that fits in `height` rows."""
    blocks = [wrapped(text, ink, width) for text, ink in paragraphs if text]
    spaced = [line for block in blocks for line in [[], *block]][1:]
    return spaced if len(spaced) <= height else [line for line in spaced if line]


def first_in_view(chosen: int, count: int, room: int, before: int = 0) -> int:
    """Return the first row to show of a list of `count` rows, when `room` rows fit.

    The list scrolls as little as it can from `before`, its last first row, to show row `chosen`.
    """
    return max(min(max(before, chosen + 1 - room), chosen, count - room), 0)


class PaintedScreen(FramedScreen):
    """A screen on which the player chooses something, with the keys or the mouse.

    A subclass draws its body in `draw`, and defines `action_confirm`.
    """

    BINDINGS = [*bind(*MOVES, "confirm"), *LIST_KEYS]

    def __init__(self, *, has_bars: bool = True) -> None:
        """If `has_bars` is false, the body takes the rows of the title bar and the message too."""
        self._canvas, self._has_bars = Canvas("body"), has_bars
        self._buttons: list[tuple[Region, Callable[[], object]]] = []
        self._painted_rows: dict[int, tuple[object, list[Segment]]] = {}
        super().__init__(self._canvas)
        self._top.display = self._message.display = has_bars

    def draw(self, surface: Surface) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        if self.too_small:
            return
        width, height = self.app.size
        surface = Surface(self.app.look, width, self.body_rows if self._has_bars else height - 1)
        self.draw(surface)
        self._canvas.paint(surface.rows(self._painted_rows))
        origin = Offset(0, self._has_bars)
        self._buttons = [(region + origin, choose) for region, choose in surface.buttons]
        if self.is_active:
            self.app.cursor_position = surface.cursor + origin

    def action_move(self, direction: str) -> None:
        """Move the choice "N", "E", "S" or "W". A screen with nothing to choose ignores this."""

    def action_jump(self, where: str) -> None:
        """Act on Home, End, Page Up or Page Down: "first", "last", "page_up" or "page_down"."""

    def on_click(self, event: events.Click) -> None:
        for region, choose in self._buttons:
            if region.contains_point(event.screen_offset) and self.is_active and not self.too_small:
                choose()
                self.confirm_by_click()
                return

    async def on_mouse_scroll_up(self) -> None:
        await self.app.run_action("move('N')", self)

    async def on_mouse_scroll_down(self) -> None:
        await self.app.run_action("move('S')", self)


def footer_for(enter: str, escape: str = "Back") -> list[KeyLabel]:
    """Return the usual footer, with these labels for Enter and Escape."""
    return [("move", "Move"), ("confirm", enter), ("back", escape)]


def after_jump(where: str, index: int, count: int, page: int) -> int:
    """Return the index in a list of `count` items that Home, End, Page Up or Page Down leads to."""
    places = {"first": 0, "page_up": index - page, "page_down": index + page}
    return min(max(places.get(where, count), 0), count - 1)
