"""Lines that are alike, among any others, in whichever layout they have."""

from mazegame.core.kinds import TERRAIN
from mazegame.importers.forms import lists, margins
from mazegame.importers.forms.form import Context, Form
from mazegame.importers.forms.layouts import layout_of
from mazegame.importers.locating import find_rows
from mazegame.levelfile.block import Block
from mazegame.levelfile.grid import SymbolGrid


def _find(block: Block, context: Context) -> Block:
    terrain = {kind.symbol: kind for kind in TERRAIN if kind.rule == context.header.rule}
    return block.part(find_rows(block, {**terrain, **context.legend}, context.report))


def _read(block: Block, context: Context) -> SymbolGrid:
    block, notes = margins.without_margins(block, context.legend)
    margins.refuse_text_beside(block, context.report)
    first = block.lines[0].lstrip()
    if first[:1] in "[({" and first[:1] not in context.legend and first[:2] != "[]":
        grid = lists.LIST.read(block, context)  # Its rows were printed one by one.
    else:
        grid = layout_of(block.lines, context.legend).read(block, context)
    return grid._replace(notes=(*notes, *grid.notes))


FORM = Form(_find, _read)
