"""A level made ready to play, wherever it came from. Making one may take a while."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mazegame.core.game import Game
from mazegame.core.level import Level
from mazegame.core.sanitize import harmless
from mazegame.formats.code import code_named
from mazegame.formats.header import Options
from mazegame.formats.problems import LevelError
from mazegame.formats.reader import load, parse
from mazegame.generation.rng import fresh_seed
from mazegame.play.campaign import built_in, maze_files
from mazegame.rules import judge
from mazegame.rules.endless import EndlessCode, daily_level
from mazegame.storage.progress import Progress, key_of
from mazegame.storage.records import SavedGame

DAILY, ENDLESS = "daily", "endless"


class Session(NamedTuple):
    game: Game
    key: str | None
    """What its progress is kept under; None for a playtest, which keeps none."""
    origin: str = ""
    """DAILY, ENDLESS, the path of its file, or nothing."""
    next: "Callable[[], Session] | None" = None


def session_for(level: Level, actions: str = "", *, helped: bool = False) -> Session:
    verdict = judge(level)
    verdict.think_ahead()
    game = Game(level, verdict, actions, helped=helped)
    game.sight  # noqa: B018 (a long saved walk is looked over here, off the UI thread)
    return Session(game, key_of(level))


def titled(level: Level, path: Path) -> Level:
    name = "Shared level" if code_named(path) else harmless(path.stem)
    return level if level.title else replace(level, title=name)


def from_file(path: Path, options: Options) -> Session:
    origin = "" if code_named(path) else str(path.absolute())
    return session_for(titled(load(path, **options), path))._replace(origin=origin)


def from_campaign(paths: list[Path], options: Options) -> Session:
    """The first of these levels, leading on to the rest."""
    return from_file(paths[0], options)._replace(next=_onward(paths[1:], options))


def _onward(paths: list[Path], options: Options) -> Callable[[], Session] | None:
    def first_that_loads() -> Session:
        for skipped in range(len(paths) - 1):
            with suppress(LevelError):
                return from_campaign(paths[skipped:], options)
        return from_campaign(paths[-1:], options)

    return first_that_loads if paths else None


def daily(day: date) -> Session:
    return session_for(daily_level(day))._replace(origin=DAILY)


def endless(code: EndlessCode) -> Session:
    return session_for(code.level())._replace(origin=ENDLESS, next=partial(another, code))


def another(code: EndlessCode) -> Session:
    return endless(code._replace(seed=fresh_seed()))


def resumed(saved: SavedGame, progress: Progress, folder: Path | None) -> Session:
    level = replace(parse(progress.maze_of(saved).encode()), title=saved.title)
    session = session_for(level, saved.actions, helped=saved.helped)._replace(origin=saved.origin)
    if saved.origin == ENDLESS and (code := EndlessCode.parse(saved.title)):
        return session._replace(next=partial(another, code))
    paths = maze_files((folder or built_in()).absolute())
    if Path(saved.origin) in paths:
        return session._replace(next=_onward(paths[paths.index(Path(saved.origin)) + 1 :], {}))
    return session
