"""The menu's sections for the Descent and for endless play."""

from datetime import date, timedelta
from functools import partial

from mazegame.core.text import counted
from mazegame.gameplay import daily, descent, session
from mazegame.gameplay.descent_map import DEPTH
from mazegame.generation.rng import fresh_seed
from mazegame.rules import RULES
from mazegame.rules.endless import MODES, EndlessCode
from mazegame.storage import records
from mazegame.storage.records import Descent
from mazegame.ui.screens.base import BaseScreen
from mazegame.ui.screens.descent import DescentScreen
from mazegame.ui.screens.dialogs import Action
from mazegame.ui.screens.form import Form
from mazegame.ui.screens.menu.calendar import CalendarScreen, result_mark
from mazegame.ui.screens.menu.items import Card, Group, Item, Section
from mazegame.ui.text import Line

_RUNS_LISTED = 10
_DESCENT_IN_BRIEF = (
    "Two stairs at each landing. Dark floors earn presses, and vaults turn presses into gems. "
    "You cannot pay for every vault, and the whole map shows from the start. "
    "Play the first levels of Beacon and of Doors before this."
)


class DailySection(Section):
    name = "Daily"
    about = "Two puzzles a day, the same for everyone: easy on Monday, hard by Sunday."

    @property
    def detail(self) -> Line:
        results = [self._result(rule) for rule in daily.WEEK]
        first, second = map(result_mark, results)
        return [first, (" ", "text"), second] if any(results) else [("new", "accent")]

    def first_choice(self) -> int:
        return next((n for n, rule in enumerate(daily.WEEK) if not self._result(rule)), 0)

    def items(self) -> list[Item]:
        today, results = date.today(), self.app.progress.dailies
        days = daily.streak(results, today)
        streak = f"Streak: {counted(days, 'day')}", "accent"
        week = [today - timedelta(back) for back in range(7)]
        lately = [
            (f"{day:%a}  " + "  ".join(result_mark(results.get((day, r)))[0] for r in daily.WEEK))
            for day in week
        ]
        card = Card(
            [
                streak,
                ("Win a puzzle on its day to keep it going.", "text"),
                *((row, "faint") for row in lately),
            ]
        )
        calendar = Item("Past days…", self._open_calendar, card=card)
        return [*(self._item(today, rule, streak) for rule in daily.WEEK), calendar]

    def _item(self, today: date, rule: str, streak: tuple[str, str]) -> Item:
        result = self._result(rule)
        how = "The first attempt is the one that counts.", "text"
        if result:
            how = f"Today: {daily.how_it_went(result)}. Play again for practice.", "good"
        heading = f"{today:%A} {today}, {daily.GRADES[today.weekday()]}", "title"
        card = Card([heading, (RULES[rule].words.summary, "faint"), how, streak])
        about = daily.share_line(result, self.app.progress.dailies) if result else ""
        play = partial(self._play, today, rule)
        return Item(f"Today's {rule}", play, [result_mark(result)], (about, "text"), card)

    def _result(self, rule: str) -> records.Daily | None:
        return self.app.progress.dailies.get((date.today(), rule))

    async def _play(self, day: date, rule: str) -> None:
        await self.play(self.name, partial(daily.daily_session, day, rule, self.app.progress))

    def _open_calendar(self) -> None:
        self.app.push_screen(CalendarScreen(self._play))


def is_name(text: str) -> bool:
    return bool(EndlessCode.parse(text) or descent.seed_in(text))


async def open_named(screen: BaseScreen, text: str) -> bool:
    if code := EndlessCode.parse(text):
        await Section(screen).play(str(code), partial(session.endless, code))
    elif seed := descent.seed_in(text):
        screen.app.push_screen(DescentScreen(seed))
    return is_name(text)


class DescentSection(Section):
    name = "The Descent"
    about = "Ten floors on one life. Plan your way down, and carry out the most gems."

    @property
    def detail(self) -> Line:
        depth = self.app.progress.best_depth
        return [(f"▼{min(depth, DEPTH)}", "good" if depth > DEPTH else "faint")] if depth else []

    def items(self) -> list[Item]:
        runs, depth = self.app.progress.descents(), self.app.progress.best_depth
        paragraphs = [(self.name, "title"), (_DESCENT_IN_BRIEF, "text")]
        if runs:
            paragraphs += [
                (f"Most gems: {max(map(descent.gems_of, runs))}", "accent"),
                (f"Deepest: {descent.depth_in_words(depth)}", "accent"),
            ]
        ended = [run for run in runs if run.over][:_RUNS_LISTED]
        items = [
            *(run_item(self, run, f"Go on: floor {run.floor}") for run in runs if not run.over),
            Item("New run", lambda: self.app.push_screen(DescentScreen(fresh_seed()))),
            _seed_item(self, "descent-48213"),
            *(run_item(self, run, descent.name_of(run)) for run in ended),
        ]
        return [item._replace(card=Card(paragraphs)) for item in items]


def run_item(section: Section, run: Descent, label: str) -> Item:
    detail = f"▼{min(run.floor, DEPTH)} ♦{descent.gems_of(run)}" if run.over else run.seed
    return Item(
        label, lambda: section.app.push_screen(DescentScreen(run.seed, run)), [(detail, "faint")]
    )


class EndlessMode(Section):
    def __init__(self, screen: BaseScreen, mode: str) -> None:
        super().__init__(screen)
        self.name, self.about, self._mode = mode.capitalize(), MODES[mode].words.summary, mode

    def items(self) -> list[Item]:
        rule = MODES[self._mode]
        card = Card([(self.name, "title"), (rule.words.help, "text")])
        levels = [
            Item(difficulty.capitalize(), partial(self._play, difficulty), card=card)
            for difficulty in rule.endless
        ]
        return [*levels, _seed_item(self, f"{self._mode}-normal-48213")._replace(card=card)]

    async def _play(self, difficulty: str) -> None:
        await self.play(
            "Endless", partial(session.another, EndlessCode(self._mode, difficulty, ""))
        )


def endless_group(screen: BaseScreen) -> Group:
    about = "A new fair level each time. Its title is a seed that a friend can type in."
    return Group(screen, "Endless", about, [EndlessMode(screen, mode) for mode in MODES])


def _seed_item(section: Section, example: str) -> Item:
    def accept(answers: dict[str, str]) -> Action:
        if not is_name(answers["seed"]):
            raise ValueError(f"A seed is the whole name, such as {example}.")
        return partial(open_named, section.screen, answers["seed"])

    def ask() -> None:
        form = Form("A friend's seed", "", {"seed": ""}, accept, {"seed": example})
        section.app.push_screen(form)

    return Item("Type a friend's seed…", ask)
