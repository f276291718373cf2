"""A level as a `.maze` file."""

from collections.abc import Iterable

from mazegame.core.level import DEFAULT_LIGHT, Level
from mazegame.core.text import harmless


def marked_rows(level: Level) -> list[str]:
    """The rows of a file, which must show every mark. Raises ValueError."""
    if level.start in level.exits:
        raise ValueError("a file cannot put the start and an exit on one tile, so move one of them")
    return level.rows()


def header_lines(level: Level) -> list[str]:
    light = "all" if level.light is None else level.light
    header = {
        "title": level.title or None,
        "author": level.author or None,
        "note": level.note or None,
        "hint": level.hint or None,
        "rule": level.rule,
        "compass": level.compass,
        "steps": level.steps,
        "light": None if light == DEFAULT_LIGHT else light,
    }
    return [f"{key}: {harmless(value)}" for key, value in header.items() if value is not None]


def to_text(level: Level, comments: Iterable[str] = ()) -> str:
    """`comments` are whole lines, which go at the top."""
    return "\n".join([*map(harmless, comments), *header_lines(level), "", *marked_rows(level), ""])
