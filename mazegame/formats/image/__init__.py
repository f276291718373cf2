"""A picture of a maze, read in steps: colours, place on the page, lattice, tiles, marks."""

from collections.abc import Iterator

from mazegame.formats.image.decoding import decode
from mazegame.formats.image.finding import Cause, Maze, find_maze, looks_swapped
from mazegame.formats.image.patches import starts_and_exits
from mazegame.formats.problems import Report
from mazegame.formats.symbol_grid import SymbolGrid, on_grid

_SYMBOLS = b"." + b"#" * 255
_NO_LATTICE = "The image shows no square lattice of walls and corridors."
_REFUSALS = {
    "empty": ("empty", "The image is blank.", "Draw dark walls on a light ground."),
    "no-lattice": (
        "no-lattice",
        f"{_NO_LATTICE} Round, slanted, photographed and scribbled-on mazes cannot be read.",
        "Use a clean picture with straight, evenly spaced walls, or write the maze as text.",
    ),
    "map": ("no-lattice", _NO_LATTICE, "If it was saved with one pixel a tile, give --pixels."),
    "too-small": (
        "tiles-too-small",
        "The tiles cannot be told apart: the image was resized to under 2 pixels a tile.",
        "Use the original, or enlarge the original by 2 or more.",
    ),
    "several-mazes": (
        "several-mazes",
        "The image shows more than one large drawing.",
        "Crop it to one maze.",
    ),
}


def read_image(data: bytes, report: Report, *, pixels: bool, invert: bool) -> SymbolGrid:
    picture = decode(data, report)
    maze = find_maze(picture, invert=invert, by_pixel=pixels)
    if isinstance(maze, Maze):
        report.limit_tiles(*maze.tiles.walls.size)
    is_in_doubt = isinstance(maze, Cause) or maze.has_surroundings or maze.oddness
    if is_in_doubt and looks_swapped(maze, find_maze(picture, invert=not invert, by_pixel=pixels)):
        walls, cure = ("dark", "Leave out --invert.") if invert else ("light", "Give --invert.")
        report.fail("swapped", f"Dark and light look swapped: the walls seem to be {walls}.", cure)
    if isinstance(maze, Cause):
        report.fail(*_REFUSALS[maze])
    for patch in maze.patches:
        if patch.hides_walls:
            message = f"The {patch.colour} patch is so large that it may hide walls."
            report.fail("large-mark", message, "Draw it within its cell.", on_grid(patch.position))
    return SymbolGrid("image", _rows(maze), notes=tuple(_notes(maze)))


def _notes(maze: Maze) -> Iterator[str]:
    if maze.has_surroundings:
        yield "passed over what is around the maze"
    for role, patches in zip(("start", "exit"), starts_and_exits(maze.patches), strict=True):
        if patches:
            yield f"{patches[0].colour} is the {role}"


def _rows(maze: Maze) -> list[str]:
    cols = maze.tiles.walls.width
    symbols = bytearray(maze.tiles.walls.tobytes().translate(_SYMBOLS))
    for symbol, patches in zip(b"SE", starts_and_exits(maze.patches), strict=True):
        for (row, col), _, _ in patches:
            symbols[row * cols + col] = symbol
    text = symbols.decode()
    return [text[first : first + cols] for first in range(0, len(text), cols)]
