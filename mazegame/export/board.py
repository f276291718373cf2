"""Drawing the maze itself: its walls, its marks and any route through it.

The marks are the start, the exits, the doors and the terrain. Each has its own letter or sign as
well as its own colour, so that a page can be printed in black and white.

The game can read an exported PNG back in, and relies on its colours to do so: only walls are dark,
and each mark has exactly the colour of its `Kind`.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from mazegame.core.grid import HEADINGS, OPEN, Position
from mazegame.core.kinds import TERRAIN, Kind
from mazegame.core.level import DOOR_LETTERS, Level
from mazegame.export.cells import has_cells, is_cell, is_long, needs_bitmap, without_doubled_wall
from mazegame.export.shapes import Bitmap, Blocks, Point, Rectangle, Shape, Strokes, Text, width_of
from mazegame.export.walk import Walk

if TYPE_CHECKING:
    from PIL.Image import Image

WHITE, WALL = "#ffffff", Kind.WALL.colour
_GRID_LINE, _ROUTE, _TERRAIN_SIGN = "#d9d8d4", "#4aa3ff", "#6b7488"
_PRINTED_WALL = "#c9cdd6"
"""On paper, a wall that fills its tile is this pale grey inside a dark outline, to save toner."""
_PRINTED_GRID_LINE = "#9aa0ad"
_HALOS = {Kind.START: "#b9eccb", Kind.EXIT: "#ffcbc7", Kind.DOOR: "#e2d0fc"}
_LONGEST_SIDE = 1100
"""Tiles are sized so that the maze's longer side comes to about this many pixels."""
_LARGEST_TILE = 48
_SMALLEST_DETAILED_TILE = 10
"""On a tile of fewer pixels than this, letters and grid lines are left out, as they would blur."""
_LARGE_COMPASS = 0.86
"""The width, in tiles, of the circle that shows where the route presses the compass."""
_SMALL_COMPASS = 0.52
"""The width of a press's circle, in tiles, where a large one would hide a door or the route."""
# Letters are drawn as pen strokes, so they need no font. Each pair of digits is a point, x then y,
# on a grid from 0 to 8. A comma lifts the pen. A stroke in brackets has its bends rounded.
_SIGNS = {
    "A": "18 40 78, 25 65",
    "B": "20 28, (20 70 74 24), (24 74 78 28)",
    "C": "(71 50 10 18 58 77)",
    "D": "10 18, (10 70 78 18)",
    "E": "60 20 28 68, 24 54",
    "F": "60 20 28, 24 54",
    "G": "(71 50 10 18 58 77), 77 74 54",
    "H": "10 18, 70 78, 14 74",
    "I": "40 48, 20 60, 28 68",
    "J": "(60 65 68 28 26)",
    "S": "(61 50 10 13 75 78 38 17)",
    "~": "(05 21 67 83)",
    "+": "41 47, 14 74",
    "=": "12 72, 16 76",
}
_MIDDLE = 4
_MARK_WIDTH = 17
"""The width of the coloured square behind a letter, where the letter itself is 8 wide."""
_PEN_WIDTH = 1.7


class Board:
    """The drawing of one maze. `tile`, `width` and `height` are its sizes in pixels."""

    def __init__(self, level: Level, walk: Walk | None, *, on_paper: bool = False) -> None:
        if walk and needs_bitmap(level):
            walk = walk._replace(arrows={})  # A huge maze's tiles are too small to show a press.
        self.in_cells = has_cells(level) and not (walk and walk.in_tiles)
        """Whether walls are drawn as thin lines between squares, and not as whole tiles."""
        self.level = without_doubled_wall(level) if self.in_cells or on_paper else level
        self.walk, self.on_paper = walk, on_paper
        grid = self.level.grid
        fitting = min(_LONGEST_SIDE // max(grid.rows, grid.cols), _LARGEST_TILE)
        # An even number of pixels keeps a line down the middle of a tile crisp.
        self.tile = 2 if is_long(level) else max(fitting // 2 * 2, 4)
        self.width, self.height = grid.cols * self.tile, grid.rows * self.tile
        self._longer_side = max(self.width, self.height)
        thin: float = max(round(self.tile / 6), 1) * 2
        if on_paper:  # A small maze is scaled up to fill the page, so start with thinner walls.
            thin = min(self.tile / 4, self._longer_side / 150)
        self._wall_width = thin
        self._outline = max(self.tile // 16, 1)
        self._marks_are_on_cells = self.in_cells and all(map(is_cell, self._marks()))
        self.inset = (self.tile - thin) / 2 if self._marks_are_on_cells else -self._outline
        """The blank margin around the outer wall, in pixels. Negative if an outline juts out."""
        self._floor = WHITE if on_paper else Kind.OPEN.colour

    def shapes(self) -> Iterator[Shape]:
        """Yield the shapes in the order in which they are painted."""
        level, walk = self.level, self.walk
        edge = self.tile / 2 if self.in_cells else 0
        yield Rectangle(edge, edge, self.width - 2 * edge, self.height - 2 * edge, self._floor)
        yield from self._halos()
        if needs_bitmap(level):
            yield Bitmap(self.bitmap(), self.tile)
            yield from self._frame()
            return
        yield from (self._thin_walls if self.in_cells else self._square_walls)(level.rows())
        marks = self._marks()
        # Thin walls leave room for a larger start and exit, unless either is in the outer wall.
        size = self.tile * (1.25 if self._marks_are_on_cells else 1)
        if walk and walk.route:
            yield self._route(walk.route)
        for position, (symbol, kind) in marks.items():
            centre = self._middle(position)
            if kind not in TERRAIN:  # Terrain's square is painted earlier, under the route.
                rounding = 0.5 if kind == Kind.START else 0.2
                yield _square(centre, size, kind.colour, rounding if self.in_cells else 0)
            if size >= _SMALLEST_DETAILED_TILE:
                yield sign(symbol, centre, size, _TERRAIN_SIGN if kind in TERRAIN else WHITE)
        if walk:
            is_crowded = 2 * len(walk.arrows) > len(walk.route)
            width = _SMALL_COMPASS if is_crowded else _LARGE_COMPASS
            for (row, col), way in walk.arrows.items():
                if (row, col) not in marks:
                    yield from self._press((row, col), way, width)
                elif size >= _SMALLEST_DETAILED_TILE:
                    # Shift a press's circle off the start or door under it, so that both show.
                    (down, right), aside = HEADINGS[way], _SMALL_COMPASS * size / self.tile
                    at = row + aside * down, col + aside * right
                    yield from self._press(at, way, _SMALL_COMPASS)
            yield from self._numbers([stop.position for stop in walk.stops])

    def bitmap(self) -> "Image":
        """Return an image with one pixel for each tile, in the colour of its kind or the route."""
        from PIL import Image

        grid, kinds = self.level.grid, self.level.cells()
        if self.walk:
            steps, on_route = map(grid.offsets.__getitem__, self.walk.route), len(Kind)
            for tile in accumulate(steps, initial=self.level.start_tile):
                kinds[tile] = kinds[tile] or on_route
        inside = memoryview(kinds)[grid.tile((0, 0)) :]
        image = Image.frombytes("P", (grid.cols, grid.rows), inside, "raw", "P", grid.stride)
        colours = [*(kind.colour for kind in Kind), _ROUTE]
        image.putpalette(bytes.fromhex("".join(colours).replace("#", "")))
        return image

    def _marks(self) -> dict[Position, tuple[str, Kind]]:
        """Return the symbol and kind of the start and of each exit, door and tile of terrain."""
        level = self.level
        return {
            **dict.fromkeys(level.exits, (Kind.EXIT.symbol, Kind.EXIT)),
            **{at: (kind.symbol, kind) for at, kind in level.specials},
            **{at: (DOOR_LETTERS[number], Kind.DOOR) for number, at in enumerate(level.doors)},
            level.start: (Kind.START.symbol, Kind.START),
        }

    def _halos(self) -> Iterator[Shape]:
        """Yield a large pale circle around the start, exits and doors if they are tiny."""
        if self.tile < _SMALLEST_DETAILED_TILE and len(self.level.exits) <= len(DOOR_LETTERS):
            size = self._longer_side / 28
            for position, (_, kind) in self._marks().items():
                if kind in _HALOS:
                    yield _square(self._middle(position), size, _HALOS[kind], 0.5)

    def _thin_walls(self, rows: list[str]) -> Iterator[Shape]:
        tile, middle = self.tile, self._middle
        if tile >= _SMALLEST_DETAILED_TILE:
            # Draw the grid as dashes. When a PNG is read back, crossing lines would look like wall.
            xs, ys = (range(tile, side - tile, 2 * tile) for side in (self.width, self.height))
            to_edge = 3 * tile // 2
            dashes = [(x, y + to_edge, tile, 1) for x in xs for y in ys[:-1]]
            dashes += [(x + to_edge, y, 1, tile) for x in xs[:-1] for y in ys]
            yield Blocks(dashes, _GRID_LINE)
        cols = ["".join(col) for col in zip(*rows, strict=True)]
        down = [(middle((a, n)), middle((b - 1, n))) for n, a, b in _stretches(cols) if b - a > 1]
        # A lone wall tile is drawn as a dot, except on paper, where it would look like dirt.
        across = [
            (middle((n, a)), middle((n, b - 1)))
            for n, a, b in _stretches(rows)
            if b - a > 1 or (n % 2 == 0 and not self.on_paper)
        ]
        yield Strokes(across + down, self._wall_width, WALL)

    def _square_walls(self, rows: list[str]) -> Iterator[Shape]:
        tile, width, height = self.tile, self.width, self.height
        for at, kind in self.level.specials:
            if kind in TERRAIN:
                yield _square(self._middle(at), tile, kind.colour)
        walls = [(a * tile, n * tile, (b - a) * tile, tile) for n, a, b in _stretches(rows)]
        if tile >= _SMALLEST_DETAILED_TILE:
            across = [(0, min(y, height - 1), width, 1) for y in range(0, height + 1, tile)]
            down = [(min(x, width - 1), 0, 1, height) for x in range(0, width + 1, tile)]
            yield Blocks([*across, *down], _PRINTED_GRID_LINE if self.on_paper else _GRID_LINE)
        if self.on_paper and tile >= _SMALLEST_DETAILED_TILE:
            rim = self._outline
            yield Blocks(
                [(x - rim, y - rim, w + 2 * rim, h + 2 * rim) for x, y, w, h in walls], WALL
            )
            yield Blocks(walls, _PRINTED_WALL)
        else:
            yield Blocks(walls, WALL)
        yield from self._frame()

    def _frame(self) -> Iterator[Shape]:
        """Yield a thin frame that shows where the maze ends, if its outer wall has any gap."""
        grid, width, height = self.level.grid, self.width, self.height
        stride, rim = grid.stride, self._outline
        rows = grid.walls[stride:-stride]
        if OPEN in rows[:stride] + rows[-stride:] + rows[1::stride] + rows[stride - 2 :: stride]:
            across = [(-rim, y, width + 2 * rim, rim) for y in (-rim, height)]
            yield Blocks([*across, *((x, 0, rim, height) for x in (-rim, width))], WALL)

    def _route(self, route: str) -> Strokes:
        """Return the route as a line. If it doubles back it keeps right, so both passes show."""
        grid = self.level.grid
        path = list(map(grid.position, grid.walk(self.level.start_tile, route)))
        lane = 0.17 * self.tile if len(set(path)) < len(path) else 0
        steps = [HEADINGS[way] for way in route]
        points: list[Point] = []
        for position, (before, after) in zip(path, pairwise([(0, 0), *steps, (0, 0)]), strict=True):
            x, y = self._middle(position)
            down, right = before[0] + after[0], before[1] + after[1]
            if before != after:
                sides = [(down, right)] if down or right else [before, after]
                points += [(x - down * lane, y + right * lane) for down, right in sides]
        width = self.tile * (0.19 if lane else 0.26)
        if self.on_paper and not lane:  # An answer key is printed small, so its line is bolder.
            width = min(0.45 * self.tile, self._longer_side / 45)
        return Strokes([points], max(width, 2), _ROUTE)

    def _press(self, at: Point, way: str, tiles_wide: float) -> Iterator[Shape]:
        """Yield a circle with an arrowhead in it, which points the way that the compass does."""
        (down, right), size = HEADINGS[way], tiles_wide * self.tile
        yield _square(self._middle(at), size, _ROUTE, 0.5)
        (x, y), reach = self._middle(at), size * 0.19
        arrowhead = [
            (x + (ahead * right + side * down) * reach, y + (ahead * down + side * right) * reach)
            for ahead, side in [(-0.45, -1.1), (0.8, 0), (-0.45, 1.1)]
        ]
        yield Strokes([arrowhead], size * 0.13, WHITE)

    def _numbers(self, positions: list[Position]) -> Iterator[Shape]:
        """Yield 1, 2, 3 and so on, each in a dark circle at a corner of its tile."""
        size = max(0.8 * self.tile, self._longer_side / 26)
        corners = [(1, -1), (-1, -1), (1, 1), (-1, 1)]
        for index, position in enumerate(positions):
            right, down = corners[positions[:index].count(position) % 4]
            (x, y), reach = self._middle(position), 0.35 * self.tile + 0.3 * size
            x, y, label, font = x + right * reach, y + down * reach, str(index + 1), 0.75 * size
            yield _square((x, y), size, WALL, 0.5)
            yield Text(
                x - width_of(label, font) / 2, y + 0.36 * font, label, font, WHITE, bold=True
            )

    def _middle(self, position: Point) -> Point:
        """Return the x and y of the middle of the tile at a row and column."""
        return (position[1] + 0.5) * self.tile, (position[0] + 0.5) * self.tile


def terrain_sample(kind: Kind, centre: Point, size: float) -> list[Shape]:
    """Return a picture of one special tile, such as a spare press, for the page's legend."""
    return [_square(centre, size, kind.colour, 0.1), sign(kind.symbol, centre, size, _TERRAIN_SIGN)]


def _square(centre: Point, size: float, colour: str, rounding: float = 0) -> Rectangle:
    """Return a filled square. A `rounding` of 0.5 makes it a circle."""
    x, y = centre
    return Rectangle(x - size / 2, y - size / 2, size, size, colour, size * rounding)


def _stretches(lines: list[str]) -> Iterator[tuple[int, int, int]]:
    """Yield each unbroken stretch of wall, as (index of its line, start, end)."""
    return ((n, *wall.span()) for n, line in enumerate(lines) for wall in re.finditer("#+", line))


def sign(symbol: str, centre: Point, size: float, colour: str) -> Strokes:
    """Return the strokes of a letter or sign, to go in the middle of a square `size` wide."""
    (x, y), unit = centre, size / _MARK_WIDTH
    paths = []
    for stroke in _SIGNS[symbol].split(", "):
        points = [
            (x + (int(pair[0]) - _MIDDLE) * unit, y + (int(pair[1]) - _MIDDLE) * unit)
            for pair in stroke.strip("()").split()
        ]
        paths.append(_rounded(points) if stroke.startswith("(") else points)
    return Strokes(paths, _PEN_WIDTH * unit, colour)


def _rounded(points: list[Point]) -> list[Point]:
    """Round the bends of a line by cutting off every corner, three times (Chaikin's method)."""
    for _ in range(3):
        cuts = [
            (x0 + (x1 - x0) * share, y0 + (y1 - y0) * share)
            for (x0, y0), (x1, y1) in pairwise(points)
            for share in (0.25, 0.75)
        ]
        points = [points[0], *cuts, points[-1]]
    return points
