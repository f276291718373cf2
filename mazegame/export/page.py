"""Moved to `picture.py`. This goes when api.py imports it from there."""

from mazegame.export.picture import draw

__all__ = ["draw"]
