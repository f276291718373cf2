"""The maze in a picture: walls, marks and a solution.

The colours are ones that the picture reader knows: only walls are dark, the start is green, exits
are red, and all else is floor to it. Marks also differ by letter, for paper without colour.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from mazegame.core.game import Game
from mazegame.core.grid import HEADINGS, OPEN, Position
from mazegame.core.level import DOOR_LETTERS, Level
from mazegame.core.verdict import Verdict
from mazegame.export.shapes import Bitmap, Blocks, Box, Lines, Point, Shape, Text

if TYPE_CHECKING:
    from PIL.Image import Image

PAPER, WALL = "#ffffff", "#1f2a44"
_FLOOR, _SEAM, _ROUTE = "#fdf9f0", "#d9d8d4", "#4aa3ff"
START, EXIT, DOOR = "#23b35a", "#f5483f", "#a873f5"
_HALOS = {START: "#b9eccb", EXIT: "#ffcbc7", DOOR: "#e2d0fc"}
_SIDE, _LARGEST_TILE, _SMALLEST_LETTERED = 1100, 48, 10
# Past these, shapes make files that viewers choke on.
_MOST_SHAPED_TILES, _LONGEST_SHAPED_SIDE = 100_000, 1000


class Board:
    def __init__(self, level: Level, solution: Verdict | None) -> None:
        self._level, self._solution = level, solution
        grid = level.grid
        side = max(grid.rows, grid.cols)
        is_long = side > _LONGEST_SHAPED_SIDE
        self.is_bitmap = is_long or grid.rows * grid.cols > _MOST_SHAPED_TILES
        # An even number of pixels keeps a line down the middle of a tile crisp.
        self.tile = 2 if is_long else max(min(_SIDE // side, _LARGEST_TILE) // 2 * 2, 4)
        self.width, self.height = grid.cols * self.tile, grid.rows * self.tile
        self._rows = [] if self.is_bitmap else level.rows()
        # Many exits are sure to read back only from square tiles.
        self._is_carved = not self.is_bitmap and len(level.exits) < 2 and _is_carved(self._rows)
        self._wall_width = max(round(self.tile / 6), 1) * 2 if self._is_carved else self.tile
        self.inset = (self.tile - self._wall_width) / 2
        """From the board's edge to its outer wall."""

    def shapes(self) -> Iterator[Shape]:
        if self.is_bitmap:
            yield Box(0, 0, self.width, self.height, _FLOOR)
            yield from self._halos()
            yield Bitmap(self.bitmap(), self.tile)
            yield from self._frame()
            return
        rows, is_carved = self._rows, self._is_carved
        yield from self._thin_walls(rows) if is_carved else self._square_walls(rows)
        game = None if self._solution is None else _best_game(self._level, self._solution)
        marks = self._marks()
        # Thin walls leave room for larger marks, unless two of them could be neighbours.
        is_roomy = is_carved and all(row % 2 and col % 2 for row, col in marks)
        size = self.tile * (1.25 if is_roomy else 1)
        if game:
            yield from self._route(game.path)
        for position, (letter, colour) in marks.items():
            rounding = 0 if not is_carved else 0.5 if colour == START else 0.2
            yield self._spot(position, size, colour, rounding)
            if size >= _SMALLEST_LETTERED:
                x, y = self._middle(position)
                yield Text(x, y + size * 0.24, letter, size * 0.66, PAPER, bold=True, centred=True)
        if game:
            is_crowded = 2 * game.presses_used > game.steps_taken
            for (row, col), way in game.arrows.items():
                if (row, col) in marks and size < _SMALLEST_LETTERED:
                    continue  # It would hide the mark.
                # A press made on a mark moves over to its edge, the way that it points.
                aside = 0.52 * size / self.tile * ((row, col) in marks)
                at = row + aside * HEADINGS[way][0], col + aside * HEADINGS[way][1]
                yield from self._press(at, way, 0.52 if aside or is_crowded else 0.86)

    def bitmap(self) -> "Image":
        """A pixel for each tile."""
        from PIL import Image

        level, grid = self._level, self._level.grid
        moves = None if self._solution is None else self._solution.route
        route = grid.walk(level.start_tile, moves or "")
        colours = {".": _FLOOR, "#": WALL, "S": START, "E": EXIT, "?": DOOR, "*": _ROUTE}
        numbers = bytes.maketrans("".join(colours).encode(), bytes(range(len(colours))))
        tiles = "".join(level.rows(route)).encode().translate(numbers)
        image = Image.frombytes("P", (grid.cols, grid.rows), tiles)
        image.putpalette(bytes.fromhex("".join(colours.values()).replace("#", "")))
        return image

    def _marks(self) -> dict[Position, tuple[str, str]]:
        level = self._level
        return {
            **dict.fromkeys(level.exits, ("E", EXIT)),
            **{at: (DOOR_LETTERS[number], DOOR) for number, at in enumerate(level.doors)},
            level.start: ("S", START),
        }

    def _halos(self) -> Iterator[Shape]:
        """A pale glow under the walls leads the eye to marks too small to be found without."""
        if self.tile < _SMALLEST_LETTERED and len(self._level.exits) <= len(DOOR_LETTERS):
            size = max(self.width, self.height) / 28
            for position, (_, colour) in self._marks().items():
                yield self._spot(position, size, _HALOS[colour], 0.5)

    def _thin_walls(self, rows: list[str]) -> Iterator[Shape]:
        tile, middle = self.tile, self._middle
        yield Box(tile / 2, tile / 2, self.width - tile, self.height - tile, _FLOOR)
        yield from self._halos()
        cols = ["".join(col) for col in zip(*rows, strict=True)]
        across = [(middle((n, a)), middle((n, b - 1))) for n, a, b in _runs(rows) if not n % 2]
        down = [(middle((a, n)), middle((b - 1, n))) for n, a, b in _runs(cols) if b - a > 1]
        yield Lines(across + down, self._wall_width, WALL)

    def _square_walls(self, rows: list[str]) -> Iterator[Shape]:
        tile, width, height = self.tile, self.width, self.height
        yield Box(0, 0, width, height, _FLOOR)
        yield from self._halos()
        if tile >= _SMALLEST_LETTERED:
            across = [(0, min(y, height - 1), width, 1) for y in range(0, height + 1, tile)]
            down = [(min(x, width - 1), 0, 1, height) for x in range(0, width + 1, tile)]
            yield Blocks([*across, *down], _SEAM)
        yield Blocks([(a * tile, n * tile, (b - a) * tile, tile) for n, a, b in _runs(rows)], WALL)
        yield from self._frame()

    def _frame(self) -> Iterator[Shape]:
        """With no outer wall, a frame shows where the maze ends."""
        grid, width, height = self._level.grid, self.width, self.height
        rows, stride, rim = (
            grid.walls[grid.stride : -grid.stride],
            grid.stride,
            frame_width(self.tile),
        )
        if OPEN in rows[:stride] + rows[-stride:] + rows[1::stride] + rows[stride - 2 :: stride]:
            across = [(-rim, y, width + 2 * rim, rim) for y in (-rim, height)]
            yield Blocks([*across, *((x, 0, rim, height) for x in (-rim, width))], WALL)

    def _route(self, path: list[Position]) -> Iterator[Shape]:
        """A route that doubles back keeps to the right, so that both ways show."""
        lane = 0.17 * self.tile * (len(set(path)) < len(path))
        steps = [(to[0] - at[0], to[1] - at[1]) for at, to in pairwise(path)]
        points: list[Point] = []
        for position, (before, after) in zip(path, pairwise([(0, 0), *steps, (0, 0)]), strict=True):
            x, y = self._middle(position)
            down, right = before[0] + after[0], before[1] + after[1]
            if before != after:
                sides = [(down, right)] if down or right else [before, after]
                points += [(x - down * lane, y + right * lane) for down, right in sides]
        yield Lines([points], max(self.tile * (0.19 if lane else 0.26), 2), _ROUTE)

    def _press(self, at: Point, way: str, tiles: float) -> Iterator[Shape]:
        """A compass face with its needle."""
        (down, right), size = HEADINGS[way], tiles * self.tile
        yield self._spot(at, size, _ROUTE, 0.5)
        (x, y), reach = self._middle(at), size * 0.19
        arms = [(-0.45, -1.1), (0.8, 0), (-0.45, 1.1)]
        needle = [
            (x + (ahead * right + side * down) * reach, y + (ahead * down + side * right) * reach)
            for ahead, side in arms
        ]
        yield Lines([needle], size * 0.13, PAPER)

    def _spot(self, position: Point, size: float, colour: str, rounding: float) -> Box:
        x, y = self._middle(position)
        return Box(x - size / 2, y - size / 2, size, size, colour, size * rounding)

    def _middle(self, position: Point) -> Point:
        return (position[1] + 0.5) * self.tile, (position[0] + 0.5) * self.tile


def frame_width(tile: int) -> int:
    return max(tile // 16, 1)


def _best_game(level: Level, verdict: Verdict) -> Game:
    return Game(
        level, verdict if verdict.winnable else verdict.unlimited(), verdict.best_play or ""
    )


def _runs(lines: list[str]) -> Iterator[tuple[int, int, int]]:
    """Each run of wall: its line, its first tile and the one after its last."""
    return ((n, *run.span()) for n, line in enumerate(lines) for run in re.finditer("#+", line))


def _is_carved(rows: list[str]) -> bool:
    """Whether the maze is cells with walls between posts, so that thin walls show all of it."""
    height, width = len(rows), len(rows[0])
    if min(height, width) < 5 or not height % 2 or not width % 2:
        return False
    if any("#" in row[1::2] for row in rows[1::2]):
        return False
    between = "".join(row[1 + n % 2 : -1 : 2] for n, row in enumerate(rows) if 0 < n < height - 1)
    if between.count("#") < max(len(between) / 4, 6):
        return False  # So few thin walls would not show where the cells are.
    posts = [(row, col) for row in range(0, height, 2) for col in range(0, width, 2)]
    missing = [(row, col) for row, col in posts if rows[row][col] != "#"]
    return 5 * len(missing) <= len(posts) and all(
        0 < row < height - 1
        and 0 < col < width - 1
        and rows[row][col] == "."
        and all(rows[row + down][col + right] != "#" for down, right in HEADINGS.values())
        for row, col in missing
    )
