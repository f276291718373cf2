"""A picture of a maze, read in steps: colours, place on the page, lattice, tiles, marks."""

from collections.abc import Iterator
from typing import NoReturn

from mazegame.importers.picture.bars import without_shaded_bars
from mazegame.importers.picture.decoding import ONE_FRAME, decode
from mazegame.importers.picture.finding import Cause, Maze, find_maze, looks_swapped
from mazegame.importers.picture.own import own_rows
from mazegame.importers.picture.patches import starts_and_exits
from mazegame.importers.symbol_grid import SymbolGrid, on_grid
from mazegame.levelfile.problems import Report

_SYMBOLS = b"." + b"#" * 255


def read_image(data: bytes, report: Report, *, pixels: bool, invert: bool) -> SymbolGrid:
    picture, *later = decode(data, report)
    if not (pixels or invert) and (rows := own_rows(picture)):
        return SymbolGrid("image", rows, notes=("green is the start",))
    whole, picture = picture, picture if pixels else without_shaded_bars(picture)
    maze = find_maze(picture, invert=invert, by_pixel=pixels)
    if isinstance(maze, Maze):
        report.limit_tiles(*maze.tiles.walls.size)
    for frame in later:
        last = find_maze(frame, invert=invert, by_pixel=pixels)
        if isinstance(last, Maze) and (isinstance(maze, Cause) or _walls(maze) != _walls(last)):
            message = "The first and last frames of this animation show different walls."
            report.fail("two-mazes", message, ONE_FRAME)
    is_in_doubt = isinstance(maze, Cause) or maze.has_surroundings or maze.oddness
    if is_in_doubt and looks_swapped(maze, find_maze(picture, invert=not invert, by_pixel=pixels)):
        walls, cure = ("dark", "Leave out --invert.") if invert else ("light", "Give --invert.")
        report.fail("swapped", f"Dark and light look swapped: the walls seem to be {walls}.", cure)
    if isinstance(maze, Cause):
        _refuse(maze, report)
    for patch in maze.patches:
        if patch.hides_walls:
            message = f"The {patch.colour} patch is so large that it may hide walls."
            report.fail(
                "large-mark", message, "Draw it clear of the walls.", on_grid(patch.position)
            )
    maze.has_surroundings |= picture is not whole
    return SymbolGrid("image", _rows(maze), notes=tuple(_notes(maze)))


def _refuse(cause: Cause, report: Report) -> NoReturn:
    if cause == "empty":
        report.fail("empty", "The image is blank.", "Draw dark walls on a light ground.")
    if cause == "two-mazes":
        report.fail("two-mazes", "The image shows more than one maze.", "Crop it to one.")
    if cause == "too-small":
        message = "The tiles cannot be told apart: the image was resized, and they are too small."
        report.fail("tiles-too-small", message, "Use the original, or enlarge that by 2 or more.")
    message = "The image shows no square lattice of walls and corridors."
    if cause == "map":
        report.fail("no-lattice", message, "If it was saved with one pixel a tile, give --pixels.")
    message += " Round, slanted, photographed and scribbled-on mazes cannot be read."
    cure = "Use a clean picture with straight, evenly spaced walls, or write the maze as text."
    cure += " Crop a map with no outer wall to its edges."
    report.fail("no-lattice", message, cure)


def _notes(maze: Maze) -> Iterator[str]:
    if maze.has_surroundings:
        yield "passed over what is around the maze"
    for role, patches in zip(("start", "exit"), starts_and_exits(maze.patches), strict=True):
        if patches:
            yield f"{patches[0].colour} is the {role}"


def _walls(maze: Maze) -> tuple[int, bytes]:
    return maze.tiles.walls.width, maze.tiles.walls.tobytes()


def _rows(maze: Maze) -> list[str]:
    cols = maze.tiles.walls.width
    symbols = bytearray(maze.tiles.walls.tobytes().translate(_SYMBOLS))
    for symbol, patches in zip(b"SE", starts_and_exits(maze.patches), strict=True):
        for (row, col), _, _ in patches:
            symbols[row * cols + col] = symbol
    text = symbols.decode()
    return [text[first : first + cols] for first in range(0, len(text), cols)]
