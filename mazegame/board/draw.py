"""From a scene to lines of segments, a tile being two columns wide or a multiple of that."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.segment import Segment
from rich.style import Style

from mazegame.board.looks import Look
from mazegame.board.scene import Scene
from mazegame.core.grid import Tile
from mazegame.core.kinds import Kind

Piece = tuple[str, Style]


def tile_lines(
    scene: Scene, look: Look, row: int, left: int, cols: int, zoom: int = 1
) -> list[list[Segment]]:
    """`cols` tiles of one row, each `zoom` lines high. They may lie outside the maze."""
    pieces = _pieces(scene, look, row, left, cols)
    if zoom == 1:
        return [joined(pieces)]
    waves = look.tile(Kind.LODESTONE.symbol, Kind.LODESTONE.word, "floor")
    tiles = [_enlarged(piece, zoom, waves) for piece in pieces if piece[0]]
    return [joined(piece for tile in tiles for piece in tile[line]) for line in range(zoom)]


def _pieces(scene: Scene, look: Look, row: int, left: int, cols: int) -> list[Piece]:
    grid, blank = scene.grid, look.tile("", "", "void")[1]
    tiles = range(0)
    if -1 <= row <= grid.rows and left <= grid.cols and left + cols >= 0:
        first, stop = max(left, -1), min(left + cols, grid.cols + 1)
        tiles = scene.visible(grid.tile((row, first)), grid.tile((row, stop)))
    if not tiles:
        return [("  " * cols, blank)]
    before = tiles.start - grid.tile((row, left))
    inside = range(grid.tile((row, 0)), grid.tile((row, grid.cols)) if 0 <= row < grid.rows else 0)
    ground_of, marks, paths, piece = scene.ground, scene.marks, scene.all_paths, look.tile
    pieces = [("  " * before, blank)]
    for tile in tiles:
        ground = ground_of(tile) if tile in inside else _edge(scene, tile)
        mark = marks.get(tile)
        if not mark and not ground.startswith(("void", "wall")):
            for path in paths:
                if tile in path.tiles:
                    mark = path.mark_at(tile)
                    break
        pieces.append(piece(mark.glyph, mark.ink, ground) if mark else piece("", "", ground))
    pieces.append(("  " * (cols - before - len(tiles)), blank))
    return pieces


def _edge(scene: Scene, tile: Tile) -> str:
    """Outside is wall, but it is drawn only where the maze has no wall of its own."""
    grid = scene.grid
    nearest = grid.tile(grid.nearest(*grid.position(tile)))
    if "void" in (scene.ground(tile), scene.ground(nearest)) or grid.walls[nearest]:
        return "void"
    return "wall-dim"


@lru_cache(4096)
def _enlarged(piece: Piece, zoom: int, waves: Piece) -> list[list[Piece]]:
    """A pattern, such as a wall, fills the larger tile; any other glyph stands in its middle."""
    glyph, style = piece
    if glyph[0] == glyph[1] and not glyph.isdigit():
        return [[(glyph * zoom, style)]] * zoom
    around, its_style = " ", style + Style(strike=False, underline=False)
    if glyph[1] == waves[0] and style.bgcolor == waves[1].bgcolor:  # A route over lodestone.
        around, its_style = waves
    rows = [[(around * 2 * zoom, its_style)]] * zoom
    side = around * (zoom - 1), its_style
    rows[(zoom - 1) // 2] = [side, piece, side]
    return rows


def joined(pieces: Iterable[Piece]) -> list[Segment]:
    runs = groupby(pieces, itemgetter(1))
    return [Segment("".join(map(itemgetter(0), run)), style) for style, run in runs]
