"""Each rule's part of the screen: its marks on the board, and its lines beside it."""

from importlib import import_module

from mazegame.play.attempt import Attempt
from mazegame.ui.panels.base import Panel


def panel_for(attempt: Attempt) -> Panel:
    kind: type[Panel] = import_module(f"{__name__}.{attempt.rule.panel}").PANEL
    return kind(attempt)
