"""The menu's items for the Descent and for endless play."""

from functools import partial

from mazegame.gameplay.descent import gems_of, how_far, name_of
from mazegame.gameplay.names import meaning_of
from mazegame.gameplay.session import another
from mazegame.gameplay.storage.records import Descent
from mazegame.rules.endless import MODES, EndlessCode
from mazegame.rules.generation.rng import fresh_seed
from mazegame.ui.app import MazeApp
from mazegame.ui.screens.base import Action
from mazegame.ui.screens.descent import DescentScreen
from mazegame.ui.screens.descent_shaft import draw_emblem
from mazegame.ui.screens.menu.items import (
    UNFINISHED,
    Blurb,
    Item,
    blurb,
    open_named,
    play,
    sample_picture,
    submenu,
)

_ENDED_DESCENTS_LISTED = 10


def descent_item(app: MazeApp) -> Item:
    descents, records = app.progress.descents(), ""
    if descents:
        gems, floor = max(map(gems_of, descents)), app.progress.best_depth
        records = f"Your best: {gems} gems, {how_far(floor)}"
    text = "Go down ten floors on one life. Earn compass presses, and spend them to win gems."
    about = blurb("The Descent", text, draw_emblem, (records, "gem"))
    return submenu("The Descent", partial(_descent_items, app), about)


def _descent_items(app: MazeApp) -> list[Item]:
    descents = app.progress.descents()
    text = "Play a few levels of the Beacon and Doors trails first. The Descent uses their rules."
    about = blurb("A new descent", text, draw_emblem)
    ended = [it for it in descents if it.over][:_ENDED_DESCENTS_LISTED]
    return [
        *(stored_descent(app, it) for it in descents if not it.over),
        Item("New descent", lambda: app.push_screen(DescentScreen(fresh_seed())), about),
        _seed_item(app, "descent-48213", about),
        *(stored_descent(app, it) for it in ended),
    ]


def stored_descent(app: MazeApp, descent: Descent) -> Item:
    label, text = f"Descent, floor {descent.floor}", UNFINISHED
    if descent.over:
        label, text = (
            name_of(descent),
            f"This descent is over. You reached {how_far(descent.floor)}.",
        )
    about = blurb(name_of(descent), text, draw_emblem)
    gems = [(f"♦ {gems_of(descent)}", "gem")]
    return Item(label, lambda: app.push_screen(DescentScreen(descent.seed, descent)), about, gems)


def endless_item(app: MazeApp) -> Item:
    def kinds() -> list[Item]:
        blurbs = {
            it: blurb(it.capitalize(), MODES[it].words.summary, sample_picture(it)) for it in MODES
        }
        return [
            submenu(mode.capitalize(), partial(_difficulties, app, mode, about), about)
            for mode, about in blurbs.items()
        ]

    text = "A new level every time, of any kind, and as hard as you like."
    return submenu("Endless", kinds, blurb("Endless", text, sample_picture("lantern")))


def _difficulties(app: MazeApp, mode: str, about: Blurb) -> list[Item]:
    def item(difficulty: str) -> Item:
        prepare = partial(another, EndlessCode(mode, difficulty, ""))
        return Item(difficulty.capitalize(), partial(play, app, "Endless", prepare), about)

    return [*map(item, MODES[mode].endless), _seed_item(app, f"{mode}-normal-48213", about)]


def _seed_item(app: MazeApp, example: str, neighbour: Blurb) -> Item:
    """Return the item that asks for a seed. It borrows its picture from a neighbour's blurb."""

    def accept(answers: dict[str, str]) -> Action:
        if not meaning_of(answers["seed"]):
            raise ValueError(f"Type the game's whole name, such as {example}.")
        return partial(open_named, app, answers["seed"])

    def ask() -> None:
        from mazegame.ui.screens.form import FormDialog

        app.push_screen(FormDialog("A friend's seed", "", {"seed": ""}, accept, {"seed": example}))

    text = f"A seed is a name such as {example}. Everyone who types it gets the same game."
    return Item("Type a seed…", ask, blurb("A friend's seed", text, neighbour.picture))
