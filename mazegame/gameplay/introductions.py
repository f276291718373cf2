"""Remembers which rules and kinds of terrain the player has been introduced to."""

from mazegame.core.level import Level
from mazegame.gameplay.storage.progress import Progress

_SETTING = "cards"


def ideas_in(level: Level) -> list[str]:
    """Return the name of a level's rule, and then the name of each kind of terrain in it."""
    return [level.rule, *dict.fromkeys(level.terrain.values())]


def new_ideas(level: Level, progress: Progress) -> list[str]:
    """Return the ideas in a level whose cards the player has not seen yet."""
    return [idea for idea in ideas_in(level) if idea not in _seen(progress)]


def mark_seen(idea: str, progress: Progress) -> None:
    progress.set(_SETTING, [*_seen(progress), idea])


def _seen(progress: Progress) -> list[str]:
    stored = progress.settings.get(_SETTING)
    return stored if isinstance(stored, list) else []
