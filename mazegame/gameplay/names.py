"""The names that stand for something to play: a daily, a descent's seed or an endless code."""

import os
import re
from collections.abc import Callable
from datetime import date
from functools import partial
from typing import NamedTuple

from mazegame.gameplay.daily import WEEK, daily_session
from mazegame.gameplay.descent import seed_in
from mazegame.gameplay.session import Session, endless
from mazegame.rules.endless import EndlessCode

_FOLDER_OR_SUFFIX = re.compile(r"[/\\]|\.[a-z]")
"""Text with a slash or a file's suffix in it is taken for a path, even if no such file exists."""


class DescentSeed(NamedTuple):
    seed: str


def meaning_of(text: str) -> Callable[[], Session | DescentSeed] | None:
    """Return a function that makes the game of this name, or None if it names no game.

    The function may take a while. If a file has this name, the file is meant and not the game.
    """
    name = text.strip().lower()
    if os.path.lexists(text.strip()) or _FOLDER_OR_SUFFIX.search(name):
        return None
    if code := EndlessCode.parse(name):
        return partial(endless, code)
    if seed := seed_in(name):
        return partial(DescentSeed, seed)
    if (match := re.fullmatch(r"daily\W++(\w++)", name)) and match[1] in WEEK:
        return partial(daily_session, date.today(), match[1])
    return None
