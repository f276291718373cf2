"""The menu's sections that lead to a game."""

from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from mazegame.core.plural import counted
from mazegame.formats.header import Options
from mazegame.formats.problems import LevelError
from mazegame.formats.reader import load
from mazegame.play import session
from mazegame.play.campaign import Chapter, pretty_name
from mazegame.rules import RULES, judge
from mazegame.rules.endless import MODES, EndlessCode
from mazegame.storage.progress import key_of
from mazegame.storage.records import SavedGame
from mazegame.ui.screens.base import BaseScreen
from mazegame.ui.screens.dialogs import Action
from mazegame.ui.screens.form import Form
from mazegame.ui.screens.menu.items import Item, Section
from mazegame.ui.text import Line, Span, stars, verdict_word


class Summary(NamedTuple):
    title: str
    verdict: Span
    about: Span
    key: str = ""
    rule: str = ""


def summarise(path: Path, options: Options) -> Summary:
    try:
        level = session.titled(load(path, **options), path)
    except LevelError as error:
        return Summary(path.name, ("Broken", "bad"), (f"{path.name}: {error.problems[0]}", "bad"))
    verdict = judge(level)
    about = f"{verdict}.", "text"
    return Summary(level.title, verdict_word(verdict), about, key_of(level), level.rule)


class Continue(Section):
    name = "Continue"
    about = "Pick up a game just where you left it."

    def __init__(self, screen: BaseScreen, folder: Path | None, games: list[SavedGame]) -> None:
        super().__init__(screen)
        self._folder, self._games = folder, games

    def items(self) -> list[Item]:
        return [
            Item(
                game.title,
                partial(self.play, game.title, partial(self._resume, game)),
                [(f"{counted(len(game.actions), 'action')} in", "faint")],
                (
                    game.origin if game.origin not in (session.DAILY, session.ENDLESS) else "",
                    "faint",
                ),
            )
            for game in self._games
        ]

    def _resume(self, game: SavedGame) -> session.Session:
        return session.resumed(game, self.app.progress, self._folder)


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
        rules = {summary.rule for summary in self.summaries.values()}
        rule = RULES.get(rules.pop()) if len(rules) == 1 else None
        return rule.words.summary if rule else ""

    def stars_of(self, path: Path) -> int:
        summary = self.summaries.get(path)
        result = summary and self.app.progress.results.get(summary.key)
        return result.stars if result else 0

    @property
    def detail(self) -> Line:
        won = sum(bool(self.stars_of(path)) for path in self.paths)
        return [(f"{won}/{len(self.paths)}", "faint")]

    def first_choice(self) -> int:
        return next((n for n, path in enumerate(self.paths) if not self.stars_of(path)), 0)

    def items(self) -> list[Item]:
        return [self._item(index, path) for index, path in enumerate(self.paths)]

    def _item(self, index: int, path: Path) -> Item:
        waiting = Summary(pretty_name(path.stem), ("…", "faint"), ("", "text"))
        summary = self.summaries.get(path, waiting)
        return Item(
            f"{index + 1:>2}  {summary.title}",
            partial(self.play, summary.title, partial(self._prepare, path)),
            [summary.verdict, ("  ", "text"), *stars(self.stars_of(path))],
            summary.about,
        )

    def _prepare(self, path: Path) -> session.Session:
        return session.from_campaign(self._campaign[self._campaign.index(path) :], self.options)


class Daily(Section):
    name = "Daily maze"
    about = "One doors puzzle a day, the same for everyone, with a result to share."

    def items(self) -> list[Item]:
        today = date.today()
        return [Item(f"Play {today}", partial(self.play, self.name, partial(session.daily, today)))]


class Endless(Section):
    name = "Endless"
    about = "A new fair level each time. Its title is a seed that a friend can type in."

    def items(self) -> list[Item]:
        levels = [
            Item(
                f"{mode.capitalize()}, {difficulty}",
                partial(
                    self.play,
                    self.name,
                    partial(session.another, EndlessCode(mode, difficulty, "")),
                ),
                about=(rule.words.summary, "text"),
            )
            for mode, rule in MODES.items()
            for difficulty in rule.endless
        ]
        return [*levels, Item("Type a friend's seed…", self._ask)]

    def _ask(self) -> None:
        example = "doors-normal-48213"

        def accept(answers: dict[str, str]) -> Action:
            code = EndlessCode.parse(answers["seed"])
            if not code:
                raise ValueError(f"A seed is the whole title of a level, such as {example}.")
            return partial(self.play, self.name, partial(session.endless, code))

        self.app.push_screen(Form("A friend's seed", "", {"seed": ""}, accept, {"seed": example}))
