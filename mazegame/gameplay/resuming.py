"""Turning a saved game back into the session that it was played in."""

import os
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from mazegame.formats.levelfile.header import Options
from mazegame.formats.loading import parse
from mazegame.formats.problems import LevelError
from mazegame.gameplay.campaign import from_campaign
from mazegame.gameplay.chapters import pretty_name
from mazegame.gameplay.daily import as_daily
from mazegame.gameplay.session import ENDLESS, Session, another, from_file
from mazegame.gameplay.storage.progress import Progress
from mazegame.gameplay.storage.records import SavedGame
from mazegame.rules.endless import EndlessCode


def resumed(saved: SavedGame, progress: Progress, paths: list[Path], options: Options) -> Session:
    """Return the session that continues a saved game. `paths` are the open campaign's levels."""
    level = replace(parse(progress.maze_of(saved).encode()), title=saved.title)
    session = as_daily(Session(level, saved.origin))
    if saved.origin == ENDLESS and (code := EndlessCode.parse(saved.title)):
        session.next = partial(another, code)
    elif (number := place_in(paths, saved.origin)) is not None:
        session = from_campaign(paths, number, options, level)
    if _has_changed(session, options):
        session.remark = "This level has changed since you left. You are playing the old version."
    return replace(session, actions=saved.actions, helped=saved.helped)


def _has_changed(session: Session, options: Options) -> bool:
    """Return whether the file that a saved game came from now holds a different level."""
    path = Path(session.origin)
    with suppress(LevelError):  # If the file cannot be read now, there is no telling.
        return path.is_absolute() and from_file(path, options).key != session.key
    return False


def place_in(paths: list[Path], origin: str) -> int | None:
    """Return the index of the file that a game came from, even if it has since been moved."""
    if os.path.lexists(origin):
        return next((n for n, path in enumerate(paths) if path.absolute() == Path(origin)), None)
    name = pretty_name(Path(origin).name)
    return next((n for n, path in enumerate(paths) if pretty_name(path.name) == name), None)
