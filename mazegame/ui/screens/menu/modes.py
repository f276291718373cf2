"""The menu's sections whose levels are generated: the daily, the Descent and endless play."""

from datetime import date, timedelta
from functools import partial

from mazegame.core.text import counted
from mazegame.gameplay import daily, descent, session
from mazegame.generation.rng import fresh_seed
from mazegame.rules import RULES
from mazegame.rules.endless import MODES, EndlessCode
from mazegame.storage import records
from mazegame.ui.screens.dialogs import Action
from mazegame.ui.screens.epilogue import EpilogueScreen
from mazegame.ui.screens.form import Form
from mazegame.ui.screens.menu.calendar import CalendarScreen, result_mark
from mazegame.ui.screens.menu.items import Card, Item, Section
from mazegame.ui.text import Line

_RUNS_LISTED = 10


class Daily(Section):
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


class Descent(Section):
    name = "The Descent"
    about = "Ten beacon floors on one life, with no restart and no hint."

    @property
    def detail(self) -> Line:
        depth, floors = self.app.progress.best_depth, len(descent.FLOORS)
        return [(f"▼{min(depth, floors)}", "good" if depth > floors else "faint")] * bool(depth)

    def items(self) -> list[Item]:
        runs, depth = self.app.progress.descents(), self.app.progress.best_depth
        rules = (
            "Each floor is larger or dimmer than the last, and gives the presses that it needs. "
            f"You start with {descent.SPARE_PRESSES} more, and carry down what is left. "
            "The first nine Beacon levels teach all that it takes."
        )
        best = f"Your best: {descent.depth_in_words(depth)}" if depth else ""
        card = Card([(self.name, "title"), (rules, "text"), (best, "accent")])
        going = unfinished_descents(self, "Go on:")
        ended = [
            Item(
                descent.name_of(run),
                partial(self._recall, run),
                [(descent.depth_in_words(run.floor), "faint")],
            )
            for run in runs
            if run.over
        ]
        new = [
            Item("New run", lambda: _descend(self, descent.new_run(fresh_seed()))),
            Item(_TYPE_A_SEED, partial(ask_for_seed, self, "descent-48213")),
        ]
        return [item._replace(card=card) for item in (*going, *new, *ended[:_RUNS_LISTED])]

    def _recall(self, run: records.Descent) -> None:
        self.app.push_screen(EpilogueScreen(descent.summary(run, self.app.progress.best_depth)))


def unfinished_descents(section: Section, label: str) -> list[Item]:
    return [
        Item(f"{label} floor {run.floor}", partial(_descend, section, run), [(run.seed, "faint")])
        for run in section.app.progress.descents()
        if not run.over
    ]


async def _descend(section: Section, run: records.Descent) -> None:
    await section.play(Descent.name, partial(descent.descent_session, run))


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
                card=Card([(mode.capitalize(), "title"), (rule.words.help, "text")]),
            )
            for mode, rule in MODES.items()
            for difficulty in rule.endless
        ]
        return [*levels, Item(_TYPE_A_SEED, partial(ask_for_seed, self, "doors-normal-48213"))]


_TYPE_A_SEED = "Type a friend's seed…"


def opener_of_seed(section: Section, text: str) -> Action | None:
    """What opens an endless level or a descent by its name, if the text is one."""
    if code := EndlessCode.parse(text):
        return partial(section.play, str(code), partial(session.endless, code))
    if seed := descent.seed_in(text):
        return partial(
            section.play, "The Descent", partial(descent.descent_session, descent.new_run(seed))
        )
    return None


def ask_for_seed(section: Section, example: str) -> None:
    def accept(answers: dict[str, str]) -> Action:
        if opener := opener_of_seed(section, answers["seed"]):
            return opener
        raise ValueError(f"A seed is the whole name, such as {example}.")

    section.app.push_screen(Form("A friend's seed", "", {"seed": ""}, accept, {"seed": example}))
