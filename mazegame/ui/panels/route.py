"""The `step` and `fork` rules need nothing beyond the compass."""

from mazegame.ui.panels import Panel

PANEL = Panel
