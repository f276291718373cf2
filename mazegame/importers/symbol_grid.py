"""What the picture reader makes of its input."""

from mazegame.levelfile.grid import SymbolGrid

__all__ = ["SymbolGrid"]
