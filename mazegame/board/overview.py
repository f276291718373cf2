"""A scene shrunk to a map."""

from math import ceil

from rich.segment import Segment

from mazegame.board.draw import Piece, joined
from mazegame.board.looks import Look
from mazegame.board.scene import Bounds, Mark, Scene
from mazegame.core.grid import Position, Tile

FULL_SIZE = 0
"""The scale at which a tile is two columns. At scale n, half a character is n × n tiles."""

_WALL_HALVES = {(True, False): "▀", (False, True): "▄", (True, True): "█"}


def scale_to_fit(box: Bounds, width: int, height: int) -> int:
    if 2 * box.cols <= width and box.rows <= height:
        return FULL_SIZE
    # Blocks are counted from the maze's corner, so a box elsewhere may straddle one more.
    spare = 1 if box.top or box.left else 0
    across, down = max(width - spare, 1), max(2 * height - spare, 1)
    return max(ceil(box.cols / across), ceil(box.rows / down))


class Overview:
    """A map with two blocks, one above the other, in each character."""

    def __init__(self, scene: Scene, look: Look, scale: int, *, ascii_only: bool) -> None:
        self._scene, self._look, self._scale = scene, look, scale
        self._in_colour = look.solid and not ascii_only
        self._paths = [(path.blocks(scene.grid, scale), path.mark) for path in scene.map_paths()]
        self._marks = {self.block_of(tile): mark for tile, mark in scene.marks.items()}
        if scene.focus in scene.marks:  # Whatever else shares its block, the focus shows.
            self._marks[self.block_of(scene.focus)] = scene.marks[scene.focus]

    def block_of(self, tile: Tile) -> Position:
        row, col = self._scene.grid.position(tile)
        return row // self._scale, col // self._scale

    def line(self, row: int, left: int, cols: int) -> list[Segment]:
        """The blocks of `row` and of the row below it."""
        return joined(self._piece((row, col), (row + 1, col)) for col in range(left, left + cols))

    def _piece(self, upper: Position, lower: Position) -> Piece:
        look = self._look
        paths = self._path_at(upper), self._path_at(lower)
        marks = [mark for mark in (self._marks.get(upper), self._marks.get(lower)) if mark]
        if marks:
            mark = max(marks, key=lambda mark: mark.ink in ("player", "pointer"))
            return look.tile(mark.glyph[0], mark.ink, "floor")
        if way_out := next((path for path in paths if path and path.ink == "exit"), None):
            return look.tile(way_out.glyph[0] if way_out.glyph[1] == " " else "E", "exit", "floor")
        grounds = self._ground(upper), self._ground(lower)
        if self._in_colour:
            roles = (p.ink if p else ground for p, ground in zip(paths, grounds, strict=True))
            return look.pixels(*roles)
        if path := paths[0] or paths[1]:
            return look.tile(path.glyph[0], path.ink, "void")
        if "explored" in grounds or "frontier" in grounds:
            return look.tile(".", "info", "void")
        upper_is_wall, lower_is_wall = (ground.startswith("wall") for ground in grounds)
        no_wall = "░" if "dark" in grounds else " "
        return look.tile(_WALL_HALVES.get((upper_is_wall, lower_is_wall), no_wall), "faint", "void")

    def _path_at(self, block: Position) -> Mark | None:
        for blocks, mark in self._paths:
            if block in blocks:
                return mark
        return None

    def _ground(self, block: Position) -> str:
        scene, grid, scale = self._scene, self._scene.grid, self._scale
        row, col = block[0] * scale, block[1] * scale
        if (row, col) not in grid:
            return "void"
        tile = grid.tile((row, col))
        if scale == 1:
            return scene.ground(tile)
        # One tile of a block would give a moiré. A 2 × 2 patch tells rock, maze and room apart.
        below, beside = grid.stride * _inward(row, grid.rows), _inward(col, grid.cols)
        patch = {scene.ground(tile + by) for by in (0, beside, below, below + beside)}
        if patch == {"floor", "wall"}:
            return "maze"
        return max(sorted(patch), key=_importance)


def _inward(index: int, size: int) -> int:
    """The step to a neighbour along one axis: onward, or back from the far edge."""
    return 1 if index + 1 < size else -min(index, 1)


def _importance(ground: str) -> int:
    """Of the grounds in one block, the most important shows."""
    if ground.startswith("floor"):
        return 1
    return {"frontier": 3, "explored": 2, "void": -1}.get(ground, 0)
