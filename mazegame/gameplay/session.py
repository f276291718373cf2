"""A session: a level to play, with where it came from, how it is saved, and what follows it."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from mazegame.core.game import Game
from mazegame.core.level import Level
from mazegame.core.text import sanitize
from mazegame.formats.levelfile.code import code_named
from mazegame.formats.levelfile.header import Options
from mazegame.formats.loading import read_maze
from mazegame.gameplay import narration
from mazegame.gameplay.chapters import Chapter
from mazegame.gameplay.storage.progress import Progress, key_of
from mazegame.gameplay.storage.records import Result, SavedGame, Win
from mazegame.rules import judge
from mazegame.rules.endless import EndlessCode
from mazegame.rules.generation.rng import fresh_seed

if TYPE_CHECKING:
    from mazegame.gameplay.campaign import Campaign

ENDLESS = "endless"
CAUGHT_UP = "You have played further in another window, so this one has caught up."
_WINS_TO_LEARN_A_RULE = 3
"""After this many wins under a rule, the text that teaches it is no longer shown."""


class Epilogue(NamedTuple):
    """The chapter that a player has just finished, for the page that closes it."""

    campaign: "Campaign"
    chapter: Chapter


@dataclass
class Session:
    """An ordinary level, as from a file or from endless play.

    The campaign, the daily and the Descent are subclasses, which override how a game is saved and
    what is said of it. Only `controller.py` saves a session's game, or catches up with it.
    """

    level: Level
    origin: str = ""
    """Where the level came from: the path of its file, the name of its mode, or nothing."""
    next: "Callable[[], Session] | None" = None
    """Returns the session that follows this one. It may be slow, so call it on a thread."""
    actions: str = ""
    """The actions already played, when a game is being resumed."""
    helped: bool = False
    """Whether the player had help in the game that is being resumed."""
    remark: str = ""
    """A message to show as play begins, such as how an imported file was read."""
    place: str = ""
    """Where the level lies in its trail or mode, such as "Beacon level 5 of 33"."""

    one_life: ClassVar[bool] = False
    """Whether the player must do without undo, restart, hints and the solution."""
    has_records: ClassVar[bool] = True
    """Whether to show the level's best result, and to offer its unfinished game."""

    @cached_property
    def key(self) -> str:
        """The hash under which this level's result and unfinished game are stored."""
        return key_of(self.level)

    @property
    def counts(self) -> bool:
        """Whether this attempt is the only one that the player gets, as in a daily or a descent.

        It is saved at every step, shared by all windows, and given up only after a question.
        """
        return False

    @property
    def undo_is_free(self) -> bool:
        """Whether the player can undo and still earn the third star."""
        return True

    def up_to_date(self, progress: Progress) -> "Session":
        """Return this session with whatever other windows have played of it."""
        if self.counts:
            progress.wait(progress.refresh())
        return self.caught_up(progress) or self

    def start(self) -> Game:
        """Solve the level, and return a game with `actions` already played. This may be slow."""
        game = Game(self.level, judge(self.level), self.actions, helped=self.helped)
        game.sight, self.key  # noqa: B018 (work these out now, while off the UI thread)
        return game

    def best(self, progress: Progress) -> Result | None:
        """Return the player's best result in this level, if they have won it."""
        return progress.results.get(self.key) if self.has_records else None

    def unfinished(self, progress: Progress) -> SavedGame | None:
        """Return the saved game of this level, if there is one to resume."""
        games = progress.unfinished() if self.has_records else []
        return next((game for game in games if game.key == self.key), None)

    def greeting(self, progress: Progress) -> str:
        """Return what to tell the player as a game begins, which may be nothing."""
        return f"{self.remark} {changed_since_won(progress, self.origin, self.key)}".strip()

    def knows_rule(self, progress: Progress) -> bool:
        """Return whether the player has won enough levels to know this level's rule."""
        wins = [win for win in progress.wins.values() if win.rule == self.level.rule]
        return len(wins) >= _WINS_TO_LEARN_A_RULE

    def save(self, progress: Progress, game: Game) -> "Future[bool] | None":
        """Store a game: its result if it is over, or else its actions so that it can resume."""
        if game.won or self.key in progress.results:  # Releases before 0.3.0 stored no `Win`.
            progress.note_win(self.key, Win(self.origin, self.level.rule))
        if game.over:
            return progress.finish(self.key, game)
        return progress.save_game(self.key, self.origin, game)

    def give_up_warning(self) -> str:
        """Return the warning to show before the player gives up a daily puzzle or a descent."""
        return ""

    def is_behind(self, progress: Progress, game: Game) -> bool:
        """Return whether the stored attempt differs from `game`, which has just been saved."""
        return False

    def caught_up(self, progress: Progress) -> "Session | None":
        """Return this session as it is stored now, or None if play has left this level."""
        return self

    def outcome(self, progress: Progress, game: Game) -> str:
        """Return the message to show under a finished game."""
        return narration.result(game)

    def share_line(self, progress: Progress, game: Game) -> str:
        """Return the result of a finished game, as a line to paste into a chat."""
        return narration.share_line(game)

    def epilogue(self, progress: Progress, game: Game) -> Epilogue | None:
        """Return the page to show between a finished game and `next`, if any. This may be slow."""
        return None


class Playtest(Session):
    """A level being tried from the editor. Nothing of it is saved."""

    has_records = False

    def save(self, progress: Progress, game: Game) -> None:
        return None


def changed_since_won(progress: Progress, origin: str, key: str) -> str:
    """Return a sentence if the player won only an earlier version of this file's level."""
    if key in progress.results or not Path(origin).is_absolute():
        return ""
    versions = [other for other, win in progress.wins.items() if win.origin == origin]
    stars = [progress.results[other].stars for other in versions if other in progress.results]
    if not stars:
        return ""
    return f"This level has changed since you won {narration.star_row(max(stars))} in it."


def titled(level: Level, path: Path) -> Level:
    """Return the level, named after its file if it has no title of its own."""
    name = "Shared level" if code_named(path) else sanitize(path.stem)
    return level if level.title else replace(level, title=name)


def from_file(path: Path, options: Options) -> Session:
    origin = "" if code_named(path) else str(path.absolute())
    file = read_maze(path, **options)
    remark = f"The file was read as: {file.read_as}." if file.read_as else ""
    return Session(titled(file.valid_level(), path), origin, remark=remark)


def endless(code: EndlessCode) -> Session:
    return Session(code.level(), ENDLESS, partial(another, code))


def another(code: EndlessCode) -> Session:
    """Return an endless level of the same kind and difficulty, with a new seed."""
    return endless(code._replace(seed=fresh_seed()))
