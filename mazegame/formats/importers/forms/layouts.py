"""The layouts of a maze's lines. The first that matches is used."""

from mazegame.formats.importers.forms import (
    box_drawing,
    drawing,
    frame,
    table,
    text_grid,
    underscores,
)
from mazegame.formats.importers.forms.form import Layout
from mazegame.formats.levelfile.symbols import Legend

_LAYOUTS = (
    text_grid.HALF_BLOCKS,
    frame.LAYOUT,
    underscores.LAYOUT,
    box_drawing.LAYOUT,
    drawing.LAYOUT,
    table.LAYOUT,
)


def layout_of(lines: list[str], legend: Legend) -> Layout:
    return next((it for it in _LAYOUTS if it.matches(lines, legend)), text_grid.LAYOUT)
