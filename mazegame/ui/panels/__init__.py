"""Each rule's part of the screen: its marks on the board, and its lines beside it."""

from importlib import import_module

from mazegame.core.level import Level
from mazegame.gameplay.attempt import Attempt
from mazegame.render.scene import Scene
from mazegame.rules import rule_of
from mazegame.ui.panels.base import Panel


def _kind(level: Level) -> type[Panel]:
    kind: type[Panel] = import_module(f"{__name__}.{rule_of(level).panel}").PANEL
    return kind


def panel_for(attempt: Attempt) -> Panel:
    return _kind(attempt.game.level)(attempt)


def preview(level: Level) -> Scene:
    """What a player sees before the first move."""
    return _kind(level).preview(level)
