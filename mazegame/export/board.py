"""The maze in a picture: walls, marks and a walk.

The picture reader relies on the colours: only walls are dark, and a mark has its kind's colour.
Marks also differ by their signs, for paper without colour.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from mazegame.core.grid import HEADINGS, OPEN, Position
from mazegame.core.kinds import TERRAIN, Kind
from mazegame.core.level import DOOR_LETTERS, Level
from mazegame.export.cells import has_cells, is_bitmap, is_cell, is_long
from mazegame.export.shapes import Bitmap, Blocks, Point, Rectangle, Shape, Strokes
from mazegame.export.signs import sign
from mazegame.export.walk import Walk

if TYPE_CHECKING:
    from PIL.Image import Image

PAPER, WALL = "#ffffff", Kind.WALL.colour
_FLOOR, _SEAM, _ROUTE, _TERRAIN_INK = Kind.OPEN.colour, "#d9d8d4", "#4aa3ff", "#6b7488"
_HALOS = {Kind.START: "#b9eccb", Kind.EXIT: "#ffcbc7", Kind.DOOR: "#e2d0fc"}
# In pixels. Below the last, signs and the lines between squares would only be smudges.
_SIDE, _LARGEST_TILE, _SMALLEST_DETAILED = 1100, 48, 10
# In tiles. Where most steps have a press, large faces would hide the route.
_LARGE_FACE, _SMALL_FACE = 0.86, 0.52


class Board:
    def __init__(self, level: Level, walk: Walk | None) -> None:
        self._level, self._walk = level, walk
        grid = level.grid
        fitting = min(_SIDE // max(grid.rows, grid.cols), _LARGEST_TILE)
        # An even number of pixels keeps a line down the middle of a tile crisp.
        self.tile = 2 if is_long(level) else max(fitting // 2 * 2, 4)
        self.width, self.height = grid.cols * self.tile, grid.rows * self.tile
        self.in_cells = has_cells(level) and not (walk and walk.in_tiles)
        self._wall_width = max(round(self.tile / 6), 1) * 2 if self.in_cells else self.tile
        self.inset = (self.tile - self._wall_width) / 2
        """From the board's edge to its outer wall."""

    def shapes(self) -> Iterator[Shape]:
        level, walk = self._level, self._walk
        if is_bitmap(level):
            yield Rectangle(0, 0, self.width, self.height, _FLOOR)
            yield from self._halos()
            yield Bitmap(self.bitmap(), self.tile)
            yield from self._frame()
            return
        yield from (self._thin_walls if self.in_cells else self._square_walls)(level.rows())
        marks = self._marks()
        # Thin walls leave room for larger marks, unless one of them is in a wall's place.
        size = self.tile * (1.25 if self.in_cells and all(map(is_cell, marks)) else 1)
        if walk and walk.route:
            yield self._route(walk.route)
        for position, (symbol, kind) in marks.items():
            centre = self._middle(position)
            if kind not in TERRAIN:  # Terrain lies under the route.
                rounding = 0.5 if kind == Kind.START else 0.2
                yield _spot(centre, size, kind.colour, rounding if self.in_cells else 0)
            if size >= _SMALLEST_DETAILED:
                yield sign(symbol, centre, size, _TERRAIN_INK if kind in TERRAIN else PAPER)
        if walk:
            is_crowded = 2 * len(walk.arrows) > len(walk.route)
            face = _SMALL_FACE if is_crowded else _LARGE_FACE
            for (row, col), way in walk.arrows.items():
                if (row, col) not in marks:
                    yield from self._press((row, col), way, face)
                elif size >= _SMALLEST_DETAILED:
                    # So as not to hide the mark, it moves to the edge that it points at.
                    (down, right), aside = HEADINGS[way], _SMALL_FACE * size / self.tile
                    edge = row + aside * down, col + aside * right
                    yield from self._press(edge, way, _SMALL_FACE)

    def bitmap(self) -> "Image":
        """A pixel for each tile, in the colour of its kind or of the route."""
        from PIL import Image

        grid, cells = self._level.grid, self._level.cells()
        if self._walk:
            steps, on_route = map(grid.offsets.__getitem__, self._walk.route), len(Kind)
            for tile in accumulate(steps, initial=self._level.start_tile):
                cells[tile] = cells[tile] or on_route
        inside = memoryview(cells)[grid.tile((0, 0)) :]
        image = Image.frombytes("P", (grid.cols, grid.rows), inside, "raw", "P", grid.stride)
        colours = [*(kind.colour for kind in Kind), _ROUTE]
        image.putpalette(bytes.fromhex("".join(colours).replace("#", "")))
        return image

    def _marks(self) -> dict[Position, tuple[str, Kind]]:
        level = self._level
        return {
            **dict.fromkeys(level.exits, (Kind.EXIT.symbol, Kind.EXIT)),
            **{at: (kind.symbol, kind) for at, kind in level.specials},
            **{at: (DOOR_LETTERS[number], Kind.DOOR) for number, at in enumerate(level.doors)},
            level.start: (Kind.START.symbol, Kind.START),
        }

    def _halos(self) -> Iterator[Shape]:
        """A pale glow under the walls leads the eye to marks too small to be found without."""
        if self.tile < _SMALLEST_DETAILED and len(self._level.exits) <= len(DOOR_LETTERS):
            size = max(self.width, self.height) / 28
            for position, (_, kind) in self._marks().items():
                if kind in _HALOS:
                    yield _spot(self._middle(position), size, _HALOS[kind], 0.5)

    def _thin_walls(self, rows: list[str]) -> Iterator[Shape]:
        tile, middle = self.tile, self._middle
        yield Rectangle(tile / 2, tile / 2, self.width - tile, self.height - tile, _FLOOR)
        yield from self._halos()
        if tile >= _SMALLEST_DETAILED:
            # Dashes, since whole lines would cross in a room and read back as corners.
            xs, ys = (range(tile, side - tile, 2 * tile) for side in (self.width, self.height))
            to_edge = 3 * tile // 2
            dashes = [(x, y + to_edge, tile, 1) for x in xs for y in ys[:-1]]
            yield Blocks(dashes + [(x + to_edge, y, 1, tile) for x in xs[:-1] for y in ys], _SEAM)
        cols = ["".join(col) for col in zip(*rows, strict=True)]
        across = [(middle((n, a)), middle((n, b - 1))) for n, a, b in _runs(rows) if n % 2 == 0]
        down = [(middle((a, n)), middle((b - 1, n))) for n, a, b in _runs(cols) if b - a > 1]
        yield Strokes(across + down, self._wall_width, WALL)

    def _square_walls(self, rows: list[str]) -> Iterator[Shape]:
        tile, width, height = self.tile, self.width, self.height
        yield Rectangle(0, 0, width, height, _FLOOR)
        yield from self._halos()
        for at, kind in self._level.specials:
            if kind in TERRAIN:
                yield _spot(self._middle(at), tile, kind.colour)
        if tile >= _SMALLEST_DETAILED:
            across = [(0, min(y, height - 1), width, 1) for y in range(0, height + 1, tile)]
            down = [(min(x, width - 1), 0, 1, height) for x in range(0, width + 1, tile)]
            yield Blocks([*across, *down], _SEAM)
        yield Blocks([(a * tile, n * tile, (b - a) * tile, tile) for n, a, b in _runs(rows)], WALL)
        yield from self._frame()

    def _frame(self) -> Iterator[Shape]:
        """With no outer wall, a frame shows where the maze ends."""
        grid, width, height = self._level.grid, self.width, self.height
        stride, rim = grid.stride, max(self.tile // 16, 1)
        rows = grid.walls[stride:-stride]
        if OPEN in rows[:stride] + rows[-stride:] + rows[1::stride] + rows[stride - 2 :: stride]:
            across = [(-rim, y, width + 2 * rim, rim) for y in (-rim, height)]
            yield Blocks([*across, *((x, 0, rim, height) for x in (-rim, width))], WALL)

    def _route(self, route: str) -> Strokes:
        """A route that doubles back keeps to the right, so that both ways show."""
        grid = self._level.grid
        path = list(map(grid.position, grid.walk(self._level.start_tile, route)))
        lane = 0.17 * self.tile if len(set(path)) < len(path) else 0
        steps = [HEADINGS[way] for way in route]
        points: list[Point] = []
        for position, (before, after) in zip(path, pairwise([(0, 0), *steps, (0, 0)]), strict=True):
            x, y = self._middle(position)
            down, right = before[0] + after[0], before[1] + after[1]
            if before != after:
                sides = [(down, right)] if down or right else [before, after]
                points += [(x - down * lane, y + right * lane) for down, right in sides]
        return Strokes([points], max(self.tile * (0.19 if lane else 0.26), 2), _ROUTE)

    def _press(self, at: Point, way: str, tiles: float) -> Iterator[Shape]:
        """A compass face with its needle."""
        (down, right), size = HEADINGS[way], tiles * self.tile
        yield _spot(self._middle(at), size, _ROUTE, 0.5)
        (x, y), reach = self._middle(at), size * 0.19
        arms = [(-0.45, -1.1), (0.8, 0), (-0.45, 1.1)]
        needle = [
            (x + (ahead * right + side * down) * reach, y + (ahead * down + side * right) * reach)
            for ahead, side in arms
        ]
        yield Strokes([needle], size * 0.13, PAPER)

    def _middle(self, position: Point) -> Point:
        return (position[1] + 0.5) * self.tile, (position[0] + 0.5) * self.tile


def terrain_sample(kind: Kind, centre: Point, size: float) -> list[Shape]:
    """One tile of it, for a key."""
    return [_spot(centre, size, kind.colour, 0.1), sign(kind.symbol, centre, size, _TERRAIN_INK)]


def _spot(centre: Point, size: float, colour: str, rounding: float = 0) -> Rectangle:
    x, y = centre
    return Rectangle(x - size / 2, y - size / 2, size, size, colour, size * rounding)


def _runs(lines: list[str]) -> Iterator[tuple[int, int, int]]:
    """Each run of wall: its line, its first tile and the one after its last."""
    return ((n, *run.span()) for n, line in enumerate(lines) for run in re.finditer("#+", line))
