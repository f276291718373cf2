"""Gone once `costs.py` imports from `grid.py`."""

from mazegame.formats.levelfile.grid import Block as Block
