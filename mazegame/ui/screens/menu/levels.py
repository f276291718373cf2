"""The menu's sections for the campaign: its chapters, and the games left unfinished."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from mazegame.core.level import Level
from mazegame.core.text import counted
from mazegame.gameplay.campaign import from_campaign
from mazegame.gameplay.chapters import Chapter, pretty_name
from mazegame.gameplay.narration import star_row
from mazegame.gameplay.resuming import place_in, resumed
from mazegame.gameplay.session import from_file
from mazegame.levelfile.header import Options
from mazegame.levelfile.problems import LevelError
from mazegame.rules import RULES, judge
from mazegame.storage.records import Result, SavedGame
from mazegame.ui.screens.base import BaseScreen
from mazegame.ui.screens.menu.items import Card, Item, Section
from mazegame.ui.screens.menu.modes import unfinished_descents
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


def summarise(path: Path, options: Options) -> Summary:
    try:
        session = from_file(path, options)
    except LevelError as error:
        return Summary(path.name, trouble=("Broken", str(error.problems[0])))
    level, verdict = session.level, judge(session.level)
    kept = level if len(level.grid.walls) <= _MOST_TILES_KEPT else None
    trouble = None if verdict.winnable else ("Not winnable", f"{verdict}.")
    return Summary(level.title, session.key, level.rule, level.note, kept, trouble)


class Continue(Section):
    name = "Continue"
    about = "Pick up a game just where you left it."
    opens_at_once = True

    def __init__(
        self, screen: BaseScreen, campaign: list[Path], options: Options, *, campaign_only: bool
    ) -> None:
        super().__init__(screen)
        self._campaign, self._options, self._campaign_only = campaign, options, campaign_only

    def items(self) -> list[Item]:
        descents = [] if self._campaign_only else unfinished_descents(self, "Descent,")
        return self._games() + descents

    def _games(self) -> list[Item]:
        return [
            Item(
                game.title,
                partial(self._resume, game),
                [(f"{counted(len(game.actions), 'action')} in", "faint")],
                (game.origin if Path(game.origin).is_absolute() else "", "faint"),
            )
            for game in self.app.progress.unfinished()
            if not self._campaign_only or place_in(self._campaign, game.origin) is not None
        ]

    async def _resume(self, game: SavedGame) -> None:
        progress = self.app.progress
        await self.play(game.title, lambda: resumed(game, progress, self._campaign, self._options))


class Levels(Section):
    def __init__(
        self, screen: BaseScreen, chapter: Chapter, campaign: list[Path], options: Options
    ) -> None:
        super().__init__(screen)
        self.name, self.paths, self.options = chapter.name, chapter.paths, options
        self._campaign = campaign
        self.summaries: dict[Path, Summary] = {}

    @property
    def about(self) -> str:  # type: ignore[override]
        rules = dict.fromkeys(summary.rule for summary in self.summaries.values())
        return " ".join(RULES[name].words.summary for name in rules if name)

    def stars_of(self, path: Path) -> int:
        best = self._best(path)
        return best.stars if best else 0

    @property
    def detail(self) -> Line:
        won = sum(bool(self.stars_of(path)) for path in self.paths)
        return [(f"{won}/{len(self.paths)}", "good" if won == len(self.paths) else "faint")]

    def first_choice(self) -> int:
        return next((n for n, path in enumerate(self.paths) if not self.stars_of(path)), 0)

    def items(self) -> list[Item]:
        return [self._item(index, path) for index, path in enumerate(self.paths)]

    def _best(self, path: Path) -> Result | None:
        summary = self.summaries.get(path)
        return self.app.progress.results.get(summary.key) if summary else None

    def _item(self, index: int, path: Path) -> Item:
        summary, best = self.summaries.get(path, Summary(pretty_name(path.stem))), self._best(path)
        record = "Not escaped yet.", "faint"
        if best:
            figures = f"{counted(best.steps, 'step')}, {counted(best.presses, 'press')}"
            record = f"{star_row(best.stars)} {figures}", "accent"
        word, trouble = summary.trouble or ("", "")
        paragraphs = [(summary.title, "title"), (summary.note, "text"), (trouble, "bad"), record]
        return Item(
            f"{index + 1:>2} {summary.title}",
            partial(self._play, summary.title, path),
            [(word, "bad")] if word else stars(best.stars if best else 0),
            card=Card(paragraphs, summary.level),
        )

    async def _play(self, title: str, path: Path) -> None:
        number = self._campaign.index(path)
        await self.play(title, partial(from_campaign, self._campaign, number, self.options))
