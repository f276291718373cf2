"""Import other people's mazes, from text or pictures. This is the only package that guesses.

An import has up to three steps, and each guess is told to the user in the grid's notes:

1. `text.py` or `picture/` finds the maze, and turns it into rows of symbols.
2. `dialects.py` decides what the symbols mean, and `swapped.py` checks that 1 really is wall.
3. `gaps.py` takes two gaps in the outer wall as the start and exit, if the maze has none.
"""

from mazegame.formats.importers.dialects import interpret
from mazegame.formats.importers.gaps import take_gaps_as_endpoints
from mazegame.formats.importers.swapped import refuse_if_swapped
from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.grid import SymbolGrid, Tiles
from mazegame.formats.levelfile.header import Header


def import_maze(maze: bytes | Block | SymbolGrid | Tiles, header: Header) -> Tiles:
    """Return the tiles of a maze, by doing whichever steps it still needs. Raises `LevelError`.

    `maze` is the bytes of a picture, lines of text, rows of symbols, or tiles with no endpoints.
    """
    # These two modules are slow to import, and a level file needs neither.
    if isinstance(maze, bytes):
        from mazegame.formats.importers.picture import read_image

        pixels, invert = header.options.get("pixels", False), header.options.get("invert", False)
        maze = read_image(maze, header.report, pixels=pixels, invert=invert, **header.endpoints)
        maze = maze._replace(can_hold_endpoints=False)
    elif isinstance(maze, Block):
        from mazegame.formats.importers.text import import_text

        maze = import_text(maze, header)
    if isinstance(maze, SymbolGrid):
        maze = interpret(maze, header)
        refuse_if_swapped(maze, header.report)
    if not maze.has_endpoints:
        take_gaps_as_endpoints(maze, header)
    return maze
