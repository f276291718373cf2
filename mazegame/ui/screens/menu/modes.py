"""The menu's sections for the Descent and for endless play."""

from functools import partial

from mazegame.gameplay import descent, session
from mazegame.gameplay.descent_map import DEPTH
from mazegame.gameplay.names import meaning_of
from mazegame.gameplay.storage.records import Descent
from mazegame.rules.endless import MODES, EndlessCode
from mazegame.rules.generation.rng import fresh_seed
from mazegame.ui.app import MazeApp
from mazegame.ui.screens.base import Action
from mazegame.ui.screens.descent import DescentScreen
from mazegame.ui.screens.form import FormDialog
from mazegame.ui.screens.menu.items import Card, Group, Item, Section, open_named
from mazegame.ui.text import Line

_RUNS_LISTED = 10
_DESCENT_IN_BRIEF = (
    "Two stairs at each landing. Dark floors earn presses, and vaults turn presses into gems. "
    "You cannot pay for every vault, and the whole map shows from the start. "
    "Play the first levels of Beacon and of Doors before this."
)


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
            *(run_item(self.app, run, f"Go on: floor {run.floor}") for run in runs if not run.over),
            Item("New run", lambda: self.app.push_screen(DescentScreen(fresh_seed()))),
            _seed_item(self.app, "descent-48213"),
            *(run_item(self.app, run, descent.name_of(run)) for run in ended),
        ]
        return [item._replace(card=Card(paragraphs)) for item in items]


def run_item(app: MazeApp, run: Descent, label: str) -> Item:
    detail = f"▼{min(run.floor, DEPTH)} ♦{descent.gems_of(run)}" if run.over else run.seed
    return Item(label, lambda: app.push_screen(DescentScreen(run.seed, run)), [(detail, "faint")])


class EndlessMode(Section):
    def __init__(self, app: MazeApp, mode: str) -> None:
        super().__init__(app)
        self.name, self.about, self._mode = mode.capitalize(), MODES[mode].words.summary, mode

    def items(self) -> list[Item]:
        levels = [
            Item(difficulty.capitalize(), partial(self._play, difficulty))
            for difficulty in MODES[self._mode].endless
        ]
        return [*levels, _seed_item(self.app, f"{self._mode}-normal-48213")]

    async def _play(self, difficulty: str) -> None:
        code = EndlessCode(self._mode, difficulty, "")
        await self.play("Endless", partial(session.another, code))


def endless_group(app: MazeApp) -> Group:
    about = "A new fair level each time. Its title is a seed that a friend can type in."
    return Group(app, "Endless", about, [EndlessMode(app, mode) for mode in MODES])


def _seed_item(app: MazeApp, example: str) -> Item:
    def accept(answers: dict[str, str]) -> Action:
        if not meaning_of(answers["seed"]):
            raise ValueError(f"A seed is the whole name, such as {example}.")
        return partial(open_named, app, answers["seed"])

    def ask() -> None:
        app.push_screen(FormDialog("A friend's seed", "", {"seed": ""}, accept, {"seed": example}))

    return Item("Type a friend's seed…", ask)
