"""What a form of text has to provide."""

from collections.abc import Callable
from typing import NamedTuple

from mazegame.formats.levelfile.block import Block
from mazegame.formats.levelfile.grid import SymbolGrid
from mazegame.formats.levelfile.header import Header
from mazegame.formats.levelfile.symbols import Legend

GLANCE = 60
"""A form with a look of its own shows it within so many lines."""


class TextForm(NamedTuple):
    """A maze that shows where in a text it begins and ends."""

    find: Callable[[Block, Header], Block | None]
    """Its lines, or None. For a text of another form this must be quick."""
    read: Callable[[Block, Header], SymbolGrid]


class Layout(NamedTuple):
    """A way to set out tiles on lines that are known to be the maze."""

    matches: Callable[[list[str], Legend], bool]
    read: Callable[[Block, Header], SymbolGrid]


def glance(block: Block) -> str:
    """The beginnings of the first lines, and of the middle one."""
    lines = [*block.lines[:GLANCE], block.lines[len(block.lines) // 2]]
    return "\n".join(line[:400] for line in lines)
