"""Turning a saved game back into the session that it was played in."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from mazegame.formats.levelfile.header import Options
from mazegame.formats.loading import parse
from mazegame.formats.problems import LevelError
from mazegame.gameplay.campaign import Campaign
from mazegame.gameplay.daily import as_daily
from mazegame.gameplay.session import ENDLESS, Session, another, from_file
from mazegame.gameplay.storage.records import SavedGame
from mazegame.rules.endless import EndlessCode


def resumed(saved: SavedGame, campaign: Campaign) -> Session:
    """Return the session that continues a saved game. A campaign's level rejoins its trail."""
    level = replace(parse(campaign.progress.maze_of(saved).encode()), title=saved.title)
    session = as_daily(Session(level, saved.origin))
    if saved.origin == ENDLESS and (code := EndlessCode.parse(saved.title)):
        session.next = partial(another, code)
    elif path := campaign.find(saved):
        session = campaign.session(path, level)
    if _has_changed(session, campaign.options):
        session.remark = "This level has changed since you left. You are playing the old version."
    return replace(session, actions=saved.actions, helped=saved.helped)


def _has_changed(session: Session, options: Options) -> bool:
    """Return whether the file that a saved game came from now holds a different level."""
    path = Path(session.origin)
    with suppress(LevelError):  # If the file cannot be read now, there is no telling.
        return path.is_absolute() and from_file(path, options).key != session.key
    return False
