"""The names that commands take in place of a file, such as doors-normal-48213 or daily-beacon."""

import io
import os
import re

from mazegame.formats.levelfile.writing import to_text
from mazegame.formats.problems import LevelError, Problem
from mazegame.gameplay.names import DescentSeed, meaning_of
from mazegame.gameplay.session import Session
from mazegame.rules.endless import EndlessCode
from mazegame.rules.generation.trials import NoLevelFound
from mazegame.rules.request import GENERATED


def game_named(name: str) -> Session | DescentSeed | None:
    """Return the game for a name like daily-doors, or None for a file. Raises `LevelError`."""
    if make := meaning_of(name):
        try:
            return make()
        except NoLevelFound:
            message = "No level could be generated from the number in this name."
            raise _no_level(message, "Put another number at the end of the name.") from None
    if re.fullmatch(r"daily[\w-]*", name) and not os.path.lexists(name):
        cure = "Today's puzzles are daily-beacon and daily-doors."
        raise _no_level(f"There is no file {name}.", cure)
    return None


def level_file_for(name: str) -> io.StringIO | None:
    """Return the text of the level that a name like daily-doors stands for, or None for a file."""
    game = game_named(name)
    if isinstance(game, DescentSeed):
        message = "This name stands for a whole descent, which is a series of levels, not one."
        raise _no_level(message, "Open the descent with mazegame play.")
    if not game:
        return None
    code = EndlessCode.parse(name)
    return io.StringIO(to_text(game.level, [f"{GENERATED}{code}"] if code else []))


def _no_level(message: str, cure: str) -> LevelError:
    return LevelError([Problem("unreadable", message, cure)])
