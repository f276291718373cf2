"""Playing through a folder of levels: which level comes next, and how far the player has come.

The built-in campaign has three trails, and each trail has chapters. A pack, which is a folder of
someone's own levels, is played as if it were a single trail with the folder's name.
"""

import os
from collections.abc import Collection, Iterable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from mazegame.core.game import Game
from mazegame.core.level import Level
from mazegame.formats.levelfile.header import Options
from mazegame.formats.loading import parse
from mazegame.formats.problems import LevelError
from mazegame.gameplay.chapters import NO_LEVELS, Chapter, built_in, chapters, pretty_name
from mazegame.gameplay.daily import as_daily
from mazegame.gameplay.session import ENDLESS, Epilogue, Session, another, from_file
from mazegame.gameplay.storage.progress import Progress
from mazegame.gameplay.storage.records import Result, SavedGame
from mazegame.rules import judge
from mazegame.rules.endless import EndlessCode

_TRAIL_SETTING, _PACKS_SETTING = "trail", "packs"
_MOST_RECENT_PACKS = 5
_MOST_TILES_KEPT = 50_000
"""A level with more tiles has no picture, since a folder of them would fill the memory."""


class Trail(NamedTuple):
    name: str
    chapters: list[Chapter]

    @property
    def paths(self) -> list[Path]:
        return [path for chapter in self.chapters for path in chapter.paths]


class Summary(NamedTuple):
    """What the menu shows of one level file."""

    title: str
    key: str = ""
    """The key under which the level's result is stored. A broken file has none."""
    level: Level | None = None
    fault: str = ""
    """What is wrong with the file, in a word or two, if anything is."""
    problem: str = ""
    """A sentence that says what is wrong with the file, if anything is."""


class Campaign:
    """The built-in levels, or the pack in `folder`. Each file is read when it is first needed."""

    def __init__(
        self, progress: Progress, folder: Path | None = None, options: Options | None = None
    ) -> None:
        self.progress, self.folder, self.options = progress, folder, options or {}
        found = chapters(folder or built_in())
        if not found:
            raise LevelError([NO_LEVELS])
        if folder:
            self.trails = [Trail(pretty_name(folder.resolve().name), found)]
        else:
            by_trail = groupby(found, lambda chapter: chapter.paths[0].parent.parent.name)
            self.trails = [Trail(pretty_name(name), list(each)) for name, each in by_trail]
        self.chapters = found
        self.paths = [path for chapter in found for path in chapter.paths]
        self.opening = [] if folder else found[0].paths
        """The levels that a newcomer plays before choosing a trail."""
        self.summaries: dict[Path, Summary] = {}
        """The files that have been read so far."""
        self.bookmark = self.paths[0]
        """The level that the list of all levels points at. It moves on as the player does."""

    # Levels

    def read(self, path: Path) -> Summary:
        """Return a file's summary, reading the file if need be, which may take a while."""
        if path not in self.summaries:
            self.summaries[path] = self._summarise(path)
        return self.summaries[path]

    def summary(self, path: Path) -> Summary:
        """Return a file's summary at once. For a file not yet read, it has only a title."""
        return self.summaries.get(path) or Summary(pretty_name(path.stem))

    def _summarise(self, path: Path) -> Summary:
        try:
            session = from_file(path, self.options)
        except LevelError as error:
            return Summary(path.name, fault="Broken", problem=str(error.problems[0]))
        level = session.level
        kept = level if len(level.grid.walls) <= _MOST_TILES_KEPT else None
        # Only packs are solved here, because the tests show that every built-in level is winnable.
        if self.folder and not (verdict := judge(level)).winnable:
            return Summary(
                level.title, session.key, kept, "Not winnable", "".join(verdict.for_players)
            )
        return Summary(level.title, session.key, kept)

    def trail_of(self, path: Path) -> Trail:
        return next(trail for trail in self.trails if path in trail.paths)

    def chapter_of(self, path: Path) -> Chapter:
        return next(chapter for chapter in self.chapters if path in chapter.paths)

    def place(self, path: Path) -> str:
        """Return where a level lies in its trail, such as "Beacon level 5 of 33"."""
        trail = self.trail_of(path)
        return f"{trail.name} level {trail.paths.index(path) + 1} of {len(trail.paths)}"

    def find(self, saved: SavedGame) -> Path | None:
        """Return the file that a saved game came from, even if it has been renumbered or moved.

        A file of the same name stands in for it if the old file has gone, or if it holds the same
        level, as it does when an earlier release is still installed somewhere else.
        """
        origin = Path(saved.origin)
        for path in self.paths:
            if path.absolute() == origin:
                return path
        namesakes = (it for it in self.paths if pretty_name(it.name) == pretty_name(origin.name))
        has_gone = not os.path.lexists(origin)
        return next((it for it in namesakes if has_gone or self.read(it).key == saved.key), None)

    # Progress

    def best(self, path: Path) -> Result | None:
        return self.progress.results.get(self.summary(path).key)

    def stars(self, *paths: Path) -> int:
        return sum(best.stars for best in map(self.best, paths) if best)

    def won(self, paths: Iterable[Path]) -> int:
        """Return how many of these levels have been won."""
        return sum(1 for path in paths if self.best(path))

    def _latest(self, keys: Collection[str], paths: Sequence[Path]) -> Path | None:
        """Return the file among `paths` whose level's key comes earliest in `keys`."""
        files = {self.read(path).key: path for path in paths} if keys else {}
        return next((files[key] for key in keys if key in files), None)

    def next_in(self, trail: Trail) -> Path:
        """Return the level at which a trail continues. This may read all of its files.

        It is the first level still to win after the trail's latest win. Once all are won, it is
        the first of those with the fewest stars.
        """
        paths = trail.paths
        latest = self._latest(self.progress.results, paths)
        after = paths.index(latest) + 1 if latest else 0
        return min([*paths[after:], *paths[:after]], key=self.stars)

    @property
    def chosen_trail(self) -> Trail | None:
        """The trail last played, unless the player has never gone beyond the opening."""
        stored = self.progress.settings.get(_TRAIL_SETTING)
        return next((it for it in self.trails if it.name == stored and not self.folder), None)

    @property
    def knows_next_level(self) -> bool:
        """Whether `next_level` can answer without reading a file."""
        has_played = self.progress.results or self.progress.unfinished()
        return not has_played or len(self.summaries) == len(self.paths)

    def next_level(self) -> Path | None:
        """Return the next level of the trail last played, or None if it is time to choose a trail.

        That time comes after the opening levels, and when the trail has no level left to win.
        This may read every file.
        """
        chosen = self.chosen_trail
        # Releases before 0.4.0 stored no trail, so it is told from the latest win or game.
        keys = [*self.progress.results, *(game.key for game in self.progress.unfinished())]
        trail = chosen or self.trail_of(self._latest(keys, self.paths) or self.paths[0])
        path = self.next_in(trail)
        if self.folder:
            return path
        is_past_opening = not chosen and path == self.paths[len(self.opening)]
        return None if is_past_opening or self.best(path) else path

    def note_played(self, path: Path) -> None:
        """Store which trail or pack was played last."""
        settings = self.progress.settings
        if self.folder:
            folders = dict.fromkeys([self.folder.resolve(), *recent_packs(self.progress)])
            packs = list(map(str, folders))[:_MOST_RECENT_PACKS]
            if packs != settings.get(_PACKS_SETTING):
                self.progress.set(_PACKS_SETTING, packs)
        elif path not in self.opening or _TRAIL_SETTING in settings:
            name = self.trail_of(path).name
            if name != settings.get(_TRAIL_SETTING):
                self.progress.set(_TRAIL_SETTING, name)

    # Sessions

    def session(self, path: Path, saved_level: Level | None = None) -> "CampaignSession":
        """Return a session for a level, which leads on to the next one in its trail.

        A saved game brings its own copy of the level, as the file may have changed since.
        """
        read = Session(saved_level) if saved_level else from_file(path, self.options)
        paths = self.trail_of(path).paths
        later = paths[paths.index(path) + 1 :]
        self.bookmark = path
        return CampaignSession(
            read.level,
            str(path.absolute()),
            partial(self._first_that_loads, later) if later else None,
            remark=read.remark,
            place=self.place(path),
            campaign=self,
            path=path,
        )

    def _first_that_loads(self, paths: list[Path]) -> Session:
        for path in paths[:-1]:
            with suppress(LevelError):
                return self.session(path)
        return self.session(paths[-1])


@dataclass(kw_only=True)
class CampaignSession(Session):
    campaign: Campaign
    path: Path

    def save(self, progress: Progress, game: Game) -> Future[bool] | None:
        campaign = self.campaign
        campaign.note_played(self.path)
        if game.won and self.path != campaign.paths[-1]:
            campaign.bookmark = campaign.paths[campaign.paths.index(self.path) + 1]
        return super().save(progress, game)

    def epilogue(self, progress: Progress, game: Game) -> Epilogue | None:
        chapter = self.campaign.chapter_of(self.path)
        if not game.won or self.path != chapter.paths[-1]:
            return None
        for path in self.campaign.paths:
            self.campaign.read(path)
        return Epilogue(self.campaign, chapter)


def recent_packs(progress: Progress) -> list[Path]:
    """Return the folders of the packs played lately that still exist, the latest first."""
    stored = progress.settings.get(_PACKS_SETTING)
    names = stored if isinstance(stored, list) else []
    return [Path(it) for it in names if isinstance(it, str) and os.path.isdir(it)]  # noqa: PTH112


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
