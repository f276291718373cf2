"""Read a maze from a picture.

1. `decoding` turns the file into pixels.
2. `colours` works out the colours of wall and floor, and gives each pixel a *darkness* between the
   two. Any other strong colour is *paint*.
3. `page` lists the boxes in which the maze may lie, among titles, axes and frames.
4. `lattice` finds the evenly spaced edges in a box, which cut it into *bands*: the rows and
   columns of tiles.
5. `tiles` decides whether each tile is wall or floor. `maze` repeats steps 3 to 5 until the result,
   a *reading*, looks like a maze.
6. `patches` finds the spots of paint that are the start and the exit.
7. `leftovers` compares the result with the picture, and refuses it if anything that could change
   the answer is left unexplained.

A PNG that this program wrote is read by `own`, which knows its exact colours.

Where walls and corridors differ in width, a tile in two corridor bands is a *cell*, a tile in two
wall bands is a *post*, and a tile between two cells is a *gate*. A *gap* is an open tile in the
outer wall. All the work is done with Pillow's operations on whole images, mostly on the masks that
`masks` describes.
"""

from mazegame.core.kinds import Kind
from mazegame.formats.importers.picture import own
from mazegame.formats.importers.picture.decoding import ONE_FRAME, decode
from mazegame.formats.importers.picture.leftovers import checked_rows
from mazegame.formats.importers.picture.masks import cropped
from mazegame.formats.importers.picture.maze import Maze, find_maze, if_certain, looks_swapped
from mazegame.formats.importers.picture.page import between_shaded_bars
from mazegame.formats.levelfile.grid import SymbolGrid
from mazegame.formats.levelfile.header import Header
from mazegame.formats.problems import Problem


def read_image(data: bytes, header: Header) -> SymbolGrid:
    """Return the grid of symbols that an image file shows. Raises `LevelError`.

    The option `pixels` takes each pixel as a tile, and `invert` takes the walls to be light.
    """
    pixels, invert = header.options.get("pixels", False), header.options.get("invert", False)
    whole, *later = decode(data, report := header.report)
    if not (pixels or invert) and (rows := own.symbol_rows(whole)):
        kinds = {kind.symbol: kind for kind in Kind}
        return SymbolGrid("image", rows, notes=("green is the start",), dialect=kinds)
    box = (0, 0, *whole.size) if pixels else between_shaded_bars(whole)
    picture = cropped(whole, box)
    maze = find_maze(picture, invert=invert, by_pixel=pixels)
    if isinstance(maze, Maze):
        report.limit_tiles(*maze.tiles.walls.size)
        if own.shows_doors(picture, maze.layers):
            message = "This picture of a doors level has been resized or compressed."
            report.fail("unexplained", message, "Use the original PNG, or the level file.")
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
    if isinstance(maze, Maze) and not pixels:
        maze = if_certain(maze)
    if isinstance(maze, Problem):
        report.fail(maze.code, maze.message, maze.cure)
    wall, cell = round(maze.tiles.wall_width), round(maze.tiles.corridor)
    squares = f"{cell} pixels a tile" if cell > 1 else "a pixel a tile"
    assumed = {
        "the first frame": later,
        squares if wall == cell else f"walls {wall} and corridors {cell} pixels wide": True,
        "passed over what is around the maze": maze.has_surroundings or picture is not whole,
        "passed over grid lines": maze.tiles.has_grid_lines,
    }
    rows, notes = checked_rows(picture, maze, header, top=box[1])
    return SymbolGrid("image", rows, notes=(*filter(assumed.get, assumed), *notes))
