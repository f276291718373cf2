"""Draws a scene as rows of text.

The picture is built in layers. The ground and the marks' pictures are rows of bytes, one byte for
each pixel. `light.py` makes rows of bytes too, with one byte for each character cell. Lines and
labels are characters laid over these. Joining, slicing and caching whole rows keeps the work in C,
and a row that has not changed since the last frame costs almost nothing.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from heapq import nsmallest
from itertools import compress, count, pairwise
from math import dist
from operator import is_not

from rich.segment import Segment

from mazegame.board.camera import Camera
from mazegame.board.ground import PAVED_SIZE, paint_row
from mazegame.board.light import glow_plane, light_plane
from mazegame.board.looks import PIXELS, Cell, Look, is_picture
from mazegame.board.scene import EXIT, WALL, Glow, Line, Mark, Scene
from mazegame.board.sprites import needs_label, sprite
from mazegame.core.grid import Tile

Letters = dict[int, tuple[str, str, bool]]
"""The characters on one row, by column: each with its ink, and whether it is dimmed."""

_STROKES = {
    "light": " ╵╶╰╷│╭├╴╯─┴╮┤┬┼",
    "heavy": " ╹╺┗╻┃┏┣╸┛━┻┓┫┳╋",
    "double": " ║═╚║║╔╠═╝═╩╗╣╦╬",
}
"""For each kind of line, the character to draw for each value in `Line.arms`."""
_NORTH, _EAST, _SOUTH, _WEST = 1, 2, 4, 8
_EXIT_GLOW_TILES = 3.2
_MOST_GLOWING_EXITS = 6
_MOST_EDGE_POINTERS = 4
_EDGE_POINTERS = ("↖↑↗", "←·→", "↙↓↘")
_VOID = bytes([PIXELS["void"]])


def draw(scene: Scene, look: Look, camera: Camera) -> list[list[Segment]]:
    """Return the part of a scene that the camera sees, as one list of segments for each row."""
    return _Frame(scene, look, camera).rows()


class _Frame:
    def __init__(self, scene: Scene, look: Look, camera: Camera) -> None:
        self._scene, self._look, self._camera = scene, look, camera
        self._rows, self._cols = camera.rows_and_cols(scene.grid)
        self._in_view = _tiles_in(self._rows, self._cols, scene.grid.stride)
        self._pixels = self._ground()
        self._letters: list[Letters] = [{} for _ in range(camera.height)]

    def rows(self) -> list[list[Segment]]:
        scene = self._scene
        exits = sorted(filter(scene.is_seen, self._visible(scene.exits)))
        marks = scene.figures(self._in_view) | dict.fromkeys(exits, EXIT) | self._edge_pointers()
        marks |= {tile: scene.marks[tile] for tile in self._visible(scene.marks.keys())}
        for line in scene.lines:
            self._draw_line(line)
        for tile, mark in marks.items():
            if mark.picture and self._look.has_pixels:
                self._paint_picture(tile, mark)
            self._write_label(tile, mark)
        glows = [
            Glow(*scene.grid.position(tile), _EXIT_GLOW_TILES, "exit", 0.8)
            for tile in exits[:_MOST_GLOWING_EXITS]
        ]
        light = light_plane(scene, self._camera)
        glow = glow_plane([*glows, *scene.glows], self._camera)
        layers = zip(self._pixels[::2], self._pixels[1::2], light, glow, self._letters, strict=True)
        return [
            text_row(self._look, *map(bytes, planes), tuple(letters.items()))
            for *planes, letters in layers
        ]

    def _visible(self, tiles: Collection[Tile]) -> Iterable[Tile]:
        """Return those of the tiles that are in view, looking through whichever set is smaller."""
        if len(tiles) < len(self._in_view):
            return filter(self._in_view.__contains__, tiles)
        return filter(tiles.__contains__, self._in_view)

    def _ground(self) -> list[bytearray]:
        """Return the view's rows of pixels, with only the ground painted."""
        scene, camera, cols = self._scene, self._camera, self._cols
        grid, size, inset = scene.grid, camera.size, camera.inset
        around = range(self._rows.start - 1, self._rows.stop + 1)
        grounds = {row: self._grounds(row) for row in around}
        for flag, tiles in scene.regions.items():
            for row, col in map(grid.position, self._visible(tiles)):
                grounds[row][col - cols.start + 1] |= flag

        pixels = [bytearray(_VOID * camera.width) for _ in range(2 * camera.height)]
        left = max(camera.left, inset)
        right = min(camera.left + camera.width, grid.cols * size - inset)
        source = slice(left - cols.start * size, right - cols.start * size)
        target = slice(left - camera.left, right - camera.left)
        top = inset - size // 3 if inset > 0 else inset  # The north wall shows its face too.
        bottom = min(camera.top + 2 * camera.height, grid.rows * size - inset)
        shown = range(max(camera.top, top, min(inset, 0)), bottom)
        for row in self._rows:
            three = (bytes(grounds[it]) for it in (row - 1, row, row + 1))
            painted = paint_row(*three, row + cols.start, size, self._look.has_pixels)
            for y, line in enumerate(painted, row * size):
                if y in shown:
                    pixels[y - camera.top][target] = line[source]
        return pixels

    def _grounds(self, row: int) -> bytearray:
        """Return the grounds of one row in view, with one more tile at either end."""
        grid, cols = self._scene.grid, self._cols
        if not -1 <= row <= grid.rows:
            return bytearray([WALL]) * (len(cols) + 2)
        first, stop = max(cols.start - 1, -1), min(cols.stop + 1, grid.cols + 1)
        known = self._scene.grounds(slice(grid.tile((row, first)), grid.tile((row, stop))))
        before = bytearray([WALL]) * (first - cols.start + 1)
        return (before + known).ljust(len(cols) + 2, bytes([WALL]))

    def _paint_picture(self, tile: Tile, mark: Mark) -> None:
        """Paint a mark's picture over the ground and the lines.

        A line stays in a cell that a door only half covers, so that it is seen to reach the door.
        """
        camera, (row, col) = self._camera, self._scene.grid.position(tile)
        left, top = col * camera.size - camera.left, row * camera.size - camera.top
        size, hides_lines = camera.size, not needs_label(mark.picture, camera.size)
        stretches = sprite(mark.picture, mark.ink, size)
        if mark.replacing:  # The new picture comes down from the top, like a shutter.
            old, gone = mark.replacing
            stretches = [it for it in stretches if it.y < gone * size]
            stretches += [it for it in sprite(old, old, size) if it.y >= gone * size]
        for x, y, pixels in stretches:
            x, y = x + left, y + top
            if 0 <= y < len(self._pixels) and 0 <= x <= camera.width - len(pixels):
                self._pixels[y][x : x + len(pixels)] = pixels
                letters, other_half = self._letters[y // 2], self._pixels[y ^ 1]
                for covered in letters.keys() & range(x, x + len(pixels)):
                    if hides_lines or is_picture(other_half[covered]):
                        del letters[covered]

    def _draw_line(self, line: Line) -> None:
        """Draw a line.

        On a floor with no flagstones, every second tile is dimmer so that steps can be counted.
        """
        grid, camera, letters = self._scene.grid, self._camera, self._letters
        arms, width, height = line.joined(grid), camera.width, camera.height
        is_paved = self._look.has_pixels and camera.size >= PAVED_SIZE
        is_counted = line.stroke == "heavy" and not is_paved
        for tile in self._visible(arms.keys()):
            row, col = grid.position(tile)
            left, top = col * camera.size - camera.left, row * camera.size - camera.top
            cells = _line_cells(arms[tile], line.stroke, camera.size, top % 2)
            style = line.ink, is_counted and (row + col) % 2 == 1
            for x, y, character in cells:
                x, y = x + left, y + top // 2
                if 0 <= x < width and 0 <= y < height:
                    letters[y][x] = (character, *style)

    def _write_label(self, tile: Tile, mark: Mark) -> None:
        camera, label, ink = self._camera, mark.label, mark.ink
        x, y = camera.cell_of(self._scene.grid.position(tile))
        if not self._look.has_pixels:
            label = label if ink == "arrow" or not mark.picture else label.ljust(2)
        elif not needs_label(mark.picture, camera.size):
            # The picture stands for the label's first character, but a sign after it must show.
            label, ink = label[1:], "problem" if label.endswith("!") else ink
        for column, character in enumerate(label, x):
            if 0 <= column < camera.width and 0 <= y < camera.height:
                self._letters[y][column] = character, ink, False

    def _edge_pointers(self) -> dict[Tile, Mark]:
        """Return an arrow on the edge of the view for each of the nearest beacons beyond it."""
        scene, grid, rows, cols = self._scene, self._scene.grid, self._rows, self._cols
        if not scene.has_beacons:
            return {}
        here, pointers = grid.position(scene.focus), {}
        places = map(grid.position, scene.exits)
        last_col = min(cols[-1], (self._camera.left + self._camera.width) // self._camera.size - 1)
        for row, col in nsmallest(_MOST_EDGE_POINTERS, places, lambda at: dist(at, here)):
            edge = min(max(row, rows[0]), rows[-1]), min(max(col, cols[0]), last_col)
            if edge != (row, col):
                down, right = ((a > b) - (a < b) for a, b in zip((row, col), edge, strict=True))
                label = EXIT.label + _EDGE_POINTERS[down + 1][right + 1]
                pointers[grid.tile(edge)] = Mark(label, "good")
        return pointers


@lru_cache(512)
def _line_cells(arms: int, stroke: str, size: int, top: int) -> list[tuple[int, int, str]]:
    """Return the x, y and character of each cell of a line on one tile.

    `top` is 1 if the tile begins in the lower half of a cell.
    """
    characters, middle = _STROKES[stroke], (size - 1) // 2
    row = (top + middle) // 2

    def along(xs: range, ys: range, both_arms: int) -> Iterator[tuple[int, int, str]]:
        return ((x, y, characters[both_arms]) for x in xs for y in ys)

    column, middle_row = range(middle, middle + 1), range(row, row + 1)
    reaches = {
        _NORTH: along(column, range(row), _NORTH | _SOUTH),
        _SOUTH: along(column, range(row + 1, (top + size + 1) // 2), _NORTH | _SOUTH),
        _WEST: along(range(middle), middle_row, _EAST | _WEST),
        _EAST: along(range(middle + 1, size), middle_row, _EAST | _WEST),
    }
    cells = [cell for side, reach in reaches.items() if arms & side for cell in reach]
    return [*cells, (middle, row, characters[arms])]


@lru_cache(4)
def _tiles_in(rows: range, cols: range, stride: int) -> frozenset[Tile]:
    firsts = ((row + 1) * stride + cols.start + 1 for row in rows)
    return frozenset().union(*(range(first, first + len(cols)) for first in firsts))


@lru_cache(1024)
def text_row(
    look: Look,
    upper: bytes,
    lower: bytes,
    light: bytes,
    glow: bytes,
    letters: tuple[tuple[int, tuple[str, str, bool]], ...],
) -> list[Segment]:
    """Return one row of text from its two rows of pixels, its light, its glow and its letters."""
    packed = bytearray(4 * len(upper))
    packed[0::4], packed[1::4], packed[2::4], packed[3::4] = upper, lower, light, glow
    keys = memoryview(packed).cast("I")
    cells = list(map(look.cell, keys))
    for x, (character, ink, is_dim) in letters:
        cells[x] = look.letter(character, ink, keys[x], is_dim)
    return segments_of(cells)


def segments_of(cells: Iterable[Cell]) -> list[Segment]:
    """Join neighbouring cells that have the same style."""
    characters, styles = zip(*cells, strict=True)
    # A look makes each of its styles once, and `is` is far quicker than comparing them.
    starts = compress(count(1), map(is_not, styles, styles[1:]))
    runs = pairwise([0, *starts, len(styles)])
    return [Segment("".join(characters[first:stop]), styles[first]) for first, stop in runs]
