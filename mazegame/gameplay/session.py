"""A level to play: where it came from, what is kept of it, and what follows it."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import ClassVar, NamedTuple

from mazegame.core.game import Game
from mazegame.core.level import Level
from mazegame.core.text import harmless
from mazegame.formats.levelfile.code import code_named
from mazegame.formats.levelfile.header import Options
from mazegame.formats.loading import read
from mazegame.gameplay import narration
from mazegame.gameplay.storage.progress import Progress, key_of
from mazegame.gameplay.storage.records import Result, SavedGame, Win
from mazegame.rules import judge
from mazegame.rules.endless import EndlessCode
from mazegame.rules.generation.rng import fresh_seed

ENDLESS = "endless"
CAUGHT_UP = "Another window has played on. This one has caught up."
_WINS_TO_LEARN_A_RULE = 3


class Score(NamedTuple):
    label: str
    stars: int | None
    detail: str = ""


class Epilogue(NamedTuple):
    """The page that closes a chapter or a campaign."""

    title: str
    text: str
    scores: Sequence[Score]


@dataclass
class Session:
    """A mode of play is a subclass that keeps other records."""

    level: Level
    origin: str = ""
    """The path of its file, the name of its mode, or nothing."""
    next: "Callable[[], Session] | None" = None
    """May take a while."""
    actions: str = ""
    """Where play begins, with `helped`."""
    helped: bool = False
    remark: str = ""
    """Said as play begins: what an import assumed, or that the file has changed."""
    place: str = ""
    """Where the level lies in its trail or mode, such as "Beacon 5 of 33"."""

    one_life: ClassVar[bool] = False
    """Whether restart, hints and the proof are withheld."""
    has_records: ClassVar[bool] = True
    """Whether the level's best result and its unfinished game have a bearing on this one."""

    @cached_property
    def key(self) -> str:
        return key_of(self.level)

    @property
    def counts(self) -> bool:
        """Whether this attempt is the only one that the player gets, as in a daily or a descent.

        It is saved at every step, shared by all windows, and given up only after a question.
        """
        return bool(self.stake())

    @property
    def undo_is_free(self) -> bool:
        """If not, an undo costs the third star."""
        return not self.origin.startswith("daily ")

    def up_to_date(self, progress: Progress) -> "Session":
        """Return this session with whatever other windows have played of it."""
        if self.counts:
            progress.wait(progress.refresh())
        return self.caught_up(progress) or self

    def start(self) -> Game:
        """Judge the level, and play up to where it was left. May take a while."""
        game = Game(self.level, judge(self.level), self.actions, helped=self.helped)
        game.sight, self.key  # noqa: B018 (both are worked out on first use)
        return game

    def best(self, progress: Progress) -> Result | None:
        return progress.results.get(self.key) if self.has_records else None

    def unfinished(self, progress: Progress) -> SavedGame | None:
        """A game of this level that the player may want to resume."""
        games = progress.unfinished() if self.has_records else []
        return next((game for game in games if game.key == self.key), None)

    def greeting(self, progress: Progress) -> str:
        return f"{self.remark} {changed_since_won(progress, self.origin, self.key)}".strip()

    def is_seasoned(self, progress: Progress) -> bool:
        wins = [win for win in progress.wins.values() if win.rule == self.level.rule]
        return len(wins) >= _WINS_TO_LEARN_A_RULE

    def save(self, progress: Progress, game: Game) -> "Future[bool] | None":
        """Keep a game that has changed: as a result if it is over."""
        lacks_note = self.key in progress.results and self.key not in progress.wins  # Format 2.
        if game.won or lacks_note:
            progress.note_win(self.key, Win(self.origin, self.level.rule))
        if game.over:
            return progress.finish(self.key, game)
        return progress.save_game(self.key, self.origin, game)

    def stake(self) -> str:
        """What giving up would cost, as a sentence. Only an attempt that counts has one."""
        return ""

    def is_behind(self, progress: Progress, game: Game) -> bool:
        """Whether another window has taken this attempt elsewhere. The game has been saved."""
        return False

    def caught_up(self, progress: Progress) -> "Session | None":
        """This attempt as it is stored now, or None if it has left this level. Is quick."""
        return self

    def outcome(self, progress: Progress, game: Game) -> str:
        """The line under a finished game."""
        return narration.result(game)

    def share_line(self, progress: Progress, game: Game) -> str:
        """What the player can tell others about a finished game."""
        return narration.share_line(game)

    def epilogue(self, progress: Progress, game: Game) -> Epilogue | None:
        """What is shown between a finished game and `next`. May take a while."""
        return None


class Playtest(Session):
    """Leaves no trace in the player's progress."""

    has_records = False

    def save(self, progress: Progress, game: Game) -> None:
        return None


def changed_since_won(progress: Progress, origin: str, key: str) -> str:
    """A sentence, if the stars that a file earned belong to another version of its level."""
    if key in progress.results or not Path(origin).is_absolute():
        return ""
    versions = [other for other, win in progress.wins.items() if win.origin == origin]
    stars = [progress.results[other].stars for other in versions if other in progress.results]
    if not stars:
        return ""
    return f"This level has changed since you won {narration.star_row(max(stars))} in it."


def titled(level: Level, path: Path) -> Level:
    name = "Shared level" if code_named(path) else harmless(path.stem)
    return level if level.title else replace(level, title=name)


def from_file(path: Path, options: Options) -> Session:
    origin = "" if code_named(path) else str(path.absolute())
    reading = read(path, **options)
    level = reading.level()
    read_as = reading.read_as(level)
    return Session(titled(level, path), origin, remark=f"Read as: {read_as}." if read_as else "")


def endless(code: EndlessCode) -> Session:
    return Session(code.level(), ENDLESS, partial(another, code))


def another(code: EndlessCode) -> Session:
    return endless(code._replace(seed=fresh_seed()))
