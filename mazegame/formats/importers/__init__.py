"""Other people's mazes, as text or as pictures. Nothing else guesses."""

from mazegame.formats.importers.dialects import interpret
from mazegame.formats.importers.marks import mark_gaps, refuse_if_swapped
from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.grid import SymbolGrid, Tiles
from mazegame.formats.levelfile.header import Header


def import_maze(maze: bytes | Block | SymbolGrid | Tiles, header: Header) -> Tiles:
    """From a picture or a text, or part of the way from rows of symbols or unmarked tiles.

    All that it assumes is in the notes of the result's grid. Raises `LevelError`.
    """
    if isinstance(maze, bytes):
        from mazegame.formats.importers.picture import read_image  # Pillow is slow to import.

        pixels, invert = header.options.get("pixels", False), header.options.get("invert", False)
        maze = read_image(maze, header.report, pixels=pixels, invert=invert, **header.marks)
        maze = maze._replace(can_be_marked=False)
    elif isinstance(maze, Block):
        from mazegame.formats.importers.text import (
            import_text,  # A level file needs none of the forms.
        )

        maze = import_text(maze, header)
    if isinstance(maze, SymbolGrid):
        maze = interpret(maze, header)
        refuse_if_swapped(maze, header.report)
    if not maze.has_marks:
        mark_gaps(maze, header)
    return maze
