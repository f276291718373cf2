"""The menu's sections for the campaign: the next level, the chapters, and unfinished games."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mazegame.core.kinds import TERRAIN
from mazegame.core.level import Level
from mazegame.core.text import counted
from mazegame.formats.levelfile.header import Options
from mazegame.formats.problems import LevelError
from mazegame.gameplay.campaign import from_campaign
from mazegame.gameplay.chapters import Chapter, pretty_name
from mazegame.gameplay.narration import star_row
from mazegame.gameplay.resuming import place_in, resumed
from mazegame.gameplay.session import Session, changed_since_won, from_file
from mazegame.gameplay.storage.progress import Progress
from mazegame.gameplay.storage.records import Daily, Descent, Result, SavedGame
from mazegame.rules import judge, rule_of
from mazegame.ui.app import MazeApp
from mazegame.ui.screens.menu.daily import unfinished_daily
from mazegame.ui.screens.menu.items import Card, Group, Item, Section
from mazegame.ui.screens.menu.modes import run_item
from mazegame.ui.text import Line, stars

_MOST_TILES_KEPT = 50_000
"""A folder of larger levels would fill the memory with previews."""


class Summary(NamedTuple):
    title: str
    key: str = ""
    teaches: Sequence[str] = ()
    """A sentence for each of its kinds of terrain, or else for its rule."""
    note: str = ""
    level: Level | None = None
    flaw: str = ""
    """Bad news in a word, as `trouble` is in full."""
    trouble: str = ""


class Shelf:
    """The levels that the menu offers, and what is known of them so far."""

    def __init__(
        self, chapters: list[Chapter], options: Options, progress: Progress, *, built_in: bool
    ) -> None:
        self.options, self.built_in, self._progress = options, built_in, progress
        self.paths = [path for chapter in chapters for path in chapter.paths]
        self.order = self.paths
        self.summaries: dict[Path, Summary] = {}

    def read(self, path: Path) -> Summary:
        """May take a while."""
        if path not in self.summaries:
            self.summaries[path] = self._summarise(path)
        return self.summaries[path]

    def summary(self, path: Path) -> Summary:
        """Until the file has been read, its name is all that is known."""
        return self.summaries.get(path) or Summary(pretty_name(path.stem))

    def best(self, path: Path) -> Result | None:
        return self._progress.results.get(self.summary(path).key)

    def stars(self, path: Path) -> int:
        best = self.best(path)
        return best.stars if best else 0

    @property
    def knows_next(self) -> bool:
        return not self._progress.results or len(self.summaries) == len(self.paths)

    def next_level(self) -> Path:
        """The first still to win after the latest win. Takes a while unless `knows_next`."""
        if not self._progress.results:
            return self.order[0]
        places = {self.read(path).key: place for place, path in enumerate(self.order)}
        after = next((places[key] + 1 for key in self._progress.results if key in places), 0)
        # Once all are won, the one with the most stars still to earn.
        return min([*self.order[after:], *self.order[:after]], key=self.stars)

    def session(self, order: list[Path], path: Path) -> Session:
        return from_campaign(order, order.index(path), self.options)

    def card(self, path: Path) -> Card:
        summary, best = self.summary(path), self.best(path)
        origin, record = str(path.absolute()), ("Not escaped yet.", "faint")
        if best:
            figures = f"{counted(best.steps, 'step')}, {counted(best.presses, 'press')}"
            record = f"{star_row(best.stars)} {figures}", "accent"
        elif summary.key and (news := changed_since_won(self._progress, origin, summary.key)):
            record = news, "info"
        paragraphs = [(summary.title, "title"), (summary.note, "text"), (summary.trouble, "bad")]
        return Card([*paragraphs, record], summary.level)

    def _summarise(self, path: Path) -> Summary:
        try:
            session = from_file(path, self.options)
        except LevelError as error:
            return Summary(path.name, flaw="Broken", trouble=str(error.problems[0]))
        level, flaw, trouble = session.level, "", ""
        # The tests hold every built-in level to be winnable.
        if not self.built_in and not (verdict := judge(level)).winnable:
            flaw, trouble = "Not winnable", f"{verdict}."
        kept = level if len(level.grid.walls) <= _MOST_TILES_KEPT else None
        kinds = filter(level.tiles_of, TERRAIN)
        terrain = [f"{kind.glyph} {kind.word.capitalize()}: {kind.about}." for kind in kinds]
        teaches = terrain or [rule_of(level).words.summary]
        return Summary(level.title, session.key, teaches, level.note, kept, flaw, trouble)


class _Shortcut(Section):
    """Leads straight to one of the shelf's levels."""

    opens_at_once = True

    def __init__(self, app: MazeApp, shelf: Shelf) -> None:
        super().__init__(app)
        self._shelf = shelf


class Continue(_Shortcut):
    name = "Continue"
    about = "Pick up a game just where you left it."

    def items(self) -> list[Item]:
        progress, shelf = self.app.progress, self._shelf
        if shelf.built_in:
            return list(map(self._item, progress.in_play()))
        games = (it for it in progress.unfinished() if place_in(shelf.paths, it.origin) is not None)
        return list(map(self._item, games))

    def _item(self, game: SavedGame | Daily | Descent) -> Item:
        if isinstance(game, Daily):
            return unfinished_daily(self, game)
        if isinstance(game, Descent):
            return run_item(self.app, game, f"Descent, floor {game.floor}")
        resume = partial(resumed, game, self.app.progress, self._shelf.order, self._shelf.options)
        return Item(
            game.title,
            partial(self.play, game.title, resume),
            [(f"{counted(len(game.actions), 'action')} in", "faint")],
            (game.origin, "faint") if Path(game.origin).is_absolute() else None,
        )


class NextLevel(_Shortcut):
    name = "Play"
    about = "The next level to win. Each leads on to another."

    def items(self) -> list[Item]:
        shelf = self._shelf
        play = partial(self.play, self.name, lambda: shelf.session(shelf.order, shelf.next_level()))
        if not shelf.knows_next:
            return [Item("The next level", play)]
        path = shelf.next_level()
        chapter = [(pretty_name(path.parent.name), "faint")]
        return [Item(shelf.summary(path).title, play, chapter, card=shelf.card(path))]


class Levels(Section):
    """One chapter."""

    def __init__(self, app: MazeApp, chapter: Chapter, shelf: Shelf) -> None:
        super().__init__(app)
        self.name, self.paths, self._shelf = chapter.name, chapter.paths, shelf

    @property
    def about(self) -> str:  # type: ignore[override]
        sentences = (it for path in self.paths for it in self._shelf.summary(path).teaches)
        return " ".join(dict.fromkeys(sentences))

    @property
    def detail(self) -> Line:
        won = sum(1 for path in self.paths if self._shelf.best(path))
        return [(f"{won}/{len(self.paths)}", "good" if self.is_won else "faint")]

    @property
    def is_won(self) -> bool:
        return all(map(self._shelf.best, self.paths))

    def first_choice(self) -> int:
        return next((n for n, path in enumerate(self.paths) if not self._shelf.best(path)), 0)

    def items(self) -> list[Item]:
        return [self._item(number, path) for number, path in enumerate(self.paths, 1)]

    def _item(self, number: int, path: Path) -> Item:
        shelf, summary = self._shelf, self._shelf.summary(path)
        detail = [(summary.flaw, "bad")] if summary.flaw else stars(shelf.stars(path))
        play = partial(self.play, summary.title, partial(shelf.session, shelf.paths, path))
        return Item(f"{number:>2} {summary.title}", play, detail, card=shelf.card(path))


class Chapters(Group):
    def __init__(self, app: MazeApp, chapters: list[Levels]) -> None:
        super().__init__(app, "Chapters", "Every level, all open from the start.", chapters)
        self._chapters = chapters

    def first_choice(self) -> int:
        return next((n for n, chapter in enumerate(self._chapters) if not chapter.is_won), 0)
