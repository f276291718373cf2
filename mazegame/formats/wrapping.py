"""Gone once `costs.py` imports from `source.py`."""

from mazegame.formats.source import read_lines as read_lines
