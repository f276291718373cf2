"""A picture of a maze, read in steps: colours, place on the page, lattice, tiles, marks.

Last, the reading is held against the picture, and what it does not explain is refused.
"""

from collections.abc import Iterator

from PIL import Image

from mazegame.core.grid import Position
from mazegame.core.kinds import Kind
from mazegame.formats.importers.picture import own
from mazegame.formats.importers.picture.bars import between_shaded_bars
from mazegame.formats.importers.picture.decoding import ONE_FRAME, decode
from mazegame.formats.importers.picture.explaining import explained
from mazegame.formats.importers.picture.masks import byte_rows, cropped
from mazegame.formats.importers.picture.maze import Maze, find_maze, looks_swapped
from mazegame.formats.levelfile.grid import SymbolGrid
from mazegame.formats.problems import Problem, Report


def read_image(
    data: bytes,
    report: Report,
    *,
    pixels: bool,
    invert: bool,
    start: Position | None = None,
    exit: Position | None = None,
) -> SymbolGrid:
    whole, *later = decode(data, report)
    if not (pixels or invert) and (symbols := own.symbols_in(whole)):
        kinds = {kind.symbol: kind for kind in Kind}
        return SymbolGrid("image", _rows(symbols), notes=("green is the start",), dialect=kinds)
    box = (0, 0, *whole.size) if pixels else between_shaded_bars(whole)
    picture = cropped(whole, box)
    maze = find_maze(picture, invert=invert, by_pixel=pixels)
    if isinstance(maze, Maze):
        report.limit_tiles(*maze.tiles.walls.size)
        if own.shows_doors(picture, maze.layers):
            message = "This picture of a doors level has been resized or compressed."
            report.fail("unexplained", message, "Use the PNG as it was written, or the level file.")
    for frame in later:
        last = find_maze(cropped(frame, box), invert=invert, by_pixel=pixels)
        walls_before = maze.tiles.walls if isinstance(maze, Maze) else None
        if isinstance(last, Maze) and last.tiles.walls != walls_before:
            message = "The first and last frames of this animation show different walls."
            report.fail("two-mazes", message, ONE_FRAME)
    is_in_doubt = isinstance(maze, Problem) or maze.has_surroundings or maze.oddness
    if is_in_doubt and looks_swapped(maze, find_maze(picture, invert=not invert, by_pixel=pixels)):
        walls, cure = ("dark", "Leave out --invert.") if invert else ("light", "Give --invert.")
        report.fail("swapped", f"Dark and light look swapped: the walls seem to be {walls}.", cure)
    if isinstance(maze, Problem):
        report.fail(maze.code, maze.message, maze.cure)
    maze.has_surroundings |= picture is not whole
    given = {"start": start, "exit": exit}
    symbols, notes = explained(picture, maze, given, report, top=box[1], by_pixel=pixels)
    notes = [*_how_read(maze, is_animation=bool(later)), *notes]
    return SymbolGrid("image", _rows(symbols), notes=tuple(notes))


def _rows(symbols: Image.Image) -> list[str]:
    return [row.decode() for row in byte_rows(symbols)]


def _how_read(maze: Maze, *, is_animation: bool) -> Iterator[str]:
    tiles = maze.tiles
    if is_animation:
        yield "the first frame"
    wall, cell = round(tiles.wall_width), round(tiles.corridor)
    if wall != cell:
        yield f"walls {wall} and corridors {cell} pixels wide"
    else:
        yield f"{cell} pixels a tile" if cell > 1 else "a pixel a tile"
    if maze.has_surroundings:
        yield "passed over what is around the maze"
    if tiles.has_grid_lines:
        yield "passed over grid lines"
