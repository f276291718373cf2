"""Choose the reader for lines that are known to be the rows of a maze."""

from collections.abc import Callable

from mazegame.formats.importers.forms import drawings, table, text_grid
from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.grid import SymbolGrid
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.symbols import Legend

Reader = Callable[[Block, Header], SymbolGrid]

_LAYOUTS = (
    (text_grid.is_half_blocks, text_grid.read_half_blocks),
    (text_grid.is_framed_grid, text_grid.read_framed_grid),
    (drawings.is_underscore_drawing, drawings.read_underscore_drawing),
    (drawings.is_box_drawing, drawings.read_box_drawing),
    (drawings.is_post_drawing, drawings.read_post_drawing),
    (table.is_table, table.read_table),
)


def reader_for(lines: list[str], legend: Legend) -> Reader:
    """Return the reader of the first layout that the lines fit, or else that of a text grid."""
    return next((read for fits, read in _LAYOUTS if fits(lines, legend)), text_grid.read_text_grid)
