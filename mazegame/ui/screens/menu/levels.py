"""The menu's sections for the campaign: the next level, the chapters, and unfinished games."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from mazegame.core.level import Level
from mazegame.core.text import counted
from mazegame.gameplay.campaign import from_campaign
from mazegame.gameplay.chapters import Chapter, order_of_play, pretty_name
from mazegame.gameplay.narration import star_row
from mazegame.gameplay.resuming import place_in, resumed
from mazegame.gameplay.session import Session, changed_since_won, from_file
from mazegame.levelfile.header import Options
from mazegame.levelfile.problems import LevelError
from mazegame.rules import RULES, judge
from mazegame.storage.progress import Progress
from mazegame.storage.records import Daily, Descent, Result, SavedGame
from mazegame.ui.screens.base import BaseScreen
from mazegame.ui.screens.menu.daily import unfinished_daily
from mazegame.ui.screens.menu.items import Card, Group, Item, Section
from mazegame.ui.screens.menu.modes import run_item
from mazegame.ui.text import Line, stars

_MOST_TILES_KEPT = 50_000
"""A folder of larger levels would fill the memory with previews."""


class Summary(NamedTuple):
    title: str
    key: str = ""
    rule: str = ""
    note: str = ""
    level: Level | None = None
    trouble: tuple[str, str] | None = None
    """Bad news, in a word and in full."""


class Shelf:
    """The levels that the menu offers, and what is known of them so far."""

    def __init__(
        self, chapters: list[Chapter], options: Options, progress: Progress, *, built_in: bool
    ) -> None:
        self.options, self.built_in, self._progress = options, built_in, progress
        self.paths = [path for chapter in chapters for path in chapter.paths]
        self.order = order_of_play(chapters) if built_in else self.paths
        self.summaries: dict[Path, Summary] = {}

    def read(self, path: Path) -> Summary:
        """May take a while."""
        if path not in self.summaries:
            self.summaries[path] = self._summarise(path)
        return self.summaries[path]

    def best(self, path: Path) -> Result | None:
        summary = self.summaries.get(path)
        return self._progress.results.get(summary.key) if summary else None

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

    def title(self, path: Path) -> str:
        return self.summaries[path].title if path in self.summaries else pretty_name(path.stem)

    def card(self, path: Path) -> Card:
        summary, best = self.summaries.get(path, Summary(self.title(path))), self.best(path)
        origin, record = str(path.absolute()), ("Not escaped yet.", "faint")
        if best:
            figures = f"{counted(best.steps, 'step')}, {counted(best.presses, 'press')}"
            record = f"{star_row(best.stars)} {figures}", "accent"
        elif summary.key and (news := changed_since_won(self._progress, origin, summary.key)):
            record = news, "info"
        _, trouble = summary.trouble or ("", "")
        paragraphs = [(summary.title, "title"), (summary.note, "text"), (trouble, "bad"), record]
        return Card(paragraphs, summary.level)

    def _summarise(self, path: Path) -> Summary:
        try:
            session = from_file(path, self.options)
        except LevelError as error:
            return Summary(path.name, trouble=("Broken", str(error.problems[0])))
        level, trouble = session.level, None
        # The tests hold every built-in level to be winnable.
        if not self.built_in and not (verdict := judge(level)).winnable:
            trouble = "Not winnable", f"{verdict}."
        kept = level if len(level.grid.walls) <= _MOST_TILES_KEPT else None
        return Summary(level.title, session.key, level.rule, level.note, kept, trouble)


class Continue(Section):
    name = "Continue"
    about = "Pick up a game just where you left it."
    opens_at_once = True

    def __init__(self, screen: BaseScreen, shelf: Shelf) -> None:
        super().__init__(screen)
        self._shelf = shelf

    def items(self) -> list[Item]:
        progress, shelf = self.app.progress, self._shelf
        if shelf.built_in:
            return list(map(self._item, progress.in_play()))
        games = progress.unfinished()
        return [
            self._item(game) for game in games if place_in(shelf.paths, game.origin) is not None
        ]

    def _item(self, game: SavedGame | Daily | Descent) -> Item:
        if isinstance(game, Daily):
            return unfinished_daily(self, game)
        if isinstance(game, Descent):
            return run_item(self, game, f"Descent, floor {game.floor}")
        resume = partial(resumed, game, self.app.progress, self._shelf.order, self._shelf.options)
        return Item(
            game.title,
            partial(self.play, game.title, resume),
            [(f"{counted(len(game.actions), 'action')} in", "faint")],
            (game.origin if Path(game.origin).is_absolute() else "", "faint"),
        )


class NextLevel(Section):
    name = "Play"
    about = "The next level to win. Each leads on to another."
    opens_at_once = True

    def __init__(self, screen: BaseScreen, shelf: Shelf) -> None:
        super().__init__(screen)
        self._shelf = shelf

    def items(self) -> list[Item]:
        shelf, play = self._shelf, partial(self.play, self.name, self._session)
        if not shelf.knows_next:
            return [Item("The next level", play)]
        path = shelf.next_level()
        chapter = [(pretty_name(path.parent.name), "faint")]
        return [Item(shelf.title(path), play, chapter, card=shelf.card(path))]

    def _session(self) -> Session:
        shelf = self._shelf
        return from_campaign(shelf.order, shelf.order.index(shelf.next_level()), shelf.options)


class Levels(Section):
    """One chapter."""

    def __init__(self, screen: BaseScreen, chapter: Chapter, shelf: Shelf) -> None:
        super().__init__(screen)
        self.name, self.paths, self._shelf = chapter.name, chapter.paths, shelf

    @property
    def about(self) -> str:  # type: ignore[override]
        known = self._shelf.summaries
        rules = dict.fromkeys(known[path].rule for path in self.paths if path in known)
        return " ".join(RULES[name].words.summary for name in rules if name)

    @property
    def detail(self) -> Line:
        won = sum(1 for path in self.paths if self._shelf.best(path))
        return [(f"{won}/{len(self.paths)}", "good" if won == len(self.paths) else "faint")]

    @property
    def is_won(self) -> bool:
        return all(map(self._shelf.best, self.paths))

    def first_choice(self) -> int:
        return next((n for n, path in enumerate(self.paths) if not self._shelf.best(path)), 0)

    def items(self) -> list[Item]:
        return [self._item(number, path) for number, path in enumerate(self.paths, 1)]

    def _item(self, number: int, path: Path) -> Item:
        shelf, title = self._shelf, self._shelf.title(path)
        summary = shelf.summaries.get(path)
        trouble = summary.trouble if summary else None
        detail = [(trouble[0], "bad")] if trouble else stars(shelf.stars(path))
        play = partial(self._play, path)
        return Item(f"{number:>2} {title}", play, detail, card=shelf.card(path))

    async def _play(self, path: Path) -> None:
        shelf = self._shelf
        session = partial(from_campaign, shelf.paths, shelf.paths.index(path), shelf.options)
        await self.play(shelf.title(path), session)


class Chapters(Group):
    def __init__(self, screen: BaseScreen, chapters: list[Levels]) -> None:
        super().__init__(screen, "Chapters", "Every level, all open from the start.", chapters)
        self._chapters = chapters

    def first_choice(self) -> int:
        return next((n for n, chapter in enumerate(self._chapters) if not chapter.is_won), 0)
