"""Lines that are alike, among any others, in whichever layout they have."""

from mazegame.core.kinds import TERRAIN
from mazegame.importers.forms import lists, margins
from mazegame.importers.forms.form import TextForm
from mazegame.importers.forms.layouts import layout_of
from mazegame.importers.locating import find_rows
from mazegame.levelfile.block import Block
from mazegame.levelfile.grid import SymbolGrid
from mazegame.levelfile.header import Header


def _find(block: Block, header: Header) -> Block:
    terrain = {kind.symbol: kind for kind in TERRAIN if kind.rule == header.rule}
    return block.part(find_rows(block, {**terrain, **header.legend}, header.report))


def _read(block: Block, header: Header) -> SymbolGrid:
    block, notes = margins.without_margins(block, header.legend)
    margins.refuse_text_beside(block, header.report)
    first = block.lines[0].lstrip()
    if first[:1] in "[({" and first[:1] not in header.legend and first[:2] != "[]":
        grid = lists.LIST.read(block, header)  # Its rows were printed one by one.
    else:
        grid = layout_of(block.lines, header.legend).read(block, header)
    return grid._replace(notes=(*notes, *grid.notes))


FORM = TextForm(_find, _read)
