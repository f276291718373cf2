"""Write a level as the text of a level file."""

from collections.abc import Iterable

from mazegame.core.level import DEFAULT_LIGHT, Level
from mazegame.core.text import sanitize


def grid_lines(level: Level) -> list[str]:
    """Return the rows of a level's grid. Raises ValueError if the start would hide an exit."""
    if level.start in level.exits:
        raise ValueError("a file cannot put the start and an exit on one tile, so move one of them")
    return level.rows()


def header_lines(level: Level) -> list[str]:
    """Return the `key: value` lines of a level. Keys that have no value are left out."""
    keys = "title", "author", "note", "hint", "rule", "compass", "steps"
    header = {key: value for key in keys if (value := getattr(level, key)) not in (None, "")}
    if level.light != DEFAULT_LIGHT:
        header["light"] = "all" if level.light is None else level.light
    return [f"{key}: {sanitize(value)}" for key, value in header.items()]


def to_text(level: Level, comments: Iterable[str] = ()) -> str:
    """Return the text of a level file. `comments` are whole `//` lines to put at its top."""
    return "\n".join([*map(sanitize, comments), *header_lines(level), "", *grid_lines(level), ""])
