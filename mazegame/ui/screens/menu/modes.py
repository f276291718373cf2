"""The menu's items that start or resume a game: the campaign's, the Descent and endless play."""

from functools import partial
from pathlib import Path

from textual.geometry import Region

from mazegame.core.text import counted
from mazegame.gameplay.campaign import Campaign, resumed
from mazegame.gameplay.descent import gems_of, how_far, name_of
from mazegame.gameplay.names import meaning_of
from mazegame.gameplay.session import another
from mazegame.gameplay.storage.records import Daily, Descent, SavedGame
from mazegame.rules.endless import MODES, EndlessCode
from mazegame.rules.generation.rng import fresh_seed
from mazegame.ui.app import MazeApp
from mazegame.ui.screens.base import Action
from mazegame.ui.screens.descent import DescentScreen
from mazegame.ui.screens.descent_shaft import draw_emblem
from mazegame.ui.screens.menu.daily import unfinished_daily
from mazegame.ui.screens.menu.items import (
    UNFINISHED,
    Blurb,
    Item,
    Menu,
    blurb,
    open_named,
    picture_of,
    play,
    sample_picture,
    submenu,
)
from mazegame.ui.screens.menu.sheet import ChaptersScreen, draw_sheet, record_of
from mazegame.ui.screens.menu.surface import Surface
from mazegame.ui.screens.menu.trails import TrailsScreen, draw_progress

_ENDED_DESCENTS_LISTED = 10


def campaign_items(app: MazeApp, campaign: Campaign) -> list[Item]:
    items = [_play_item(app, campaign)]
    if games := _unfinished(app, campaign):
        latest, others = games[0], len(games) - 1
        menu = Menu("Continue", partial(_unfinished, app, campaign)) if others else None
        more = f"Press → for {counted(others, 'other unfinished game')}." if others else ""
        about = latest.blurb._replace(paragraphs=[*latest.blurb.paragraphs, (more, "faint")])
        items.insert(0, Item("Continue", latest.action, about, menu=menu))
    if not campaign.folder:
        text = "A trail is a series of levels with one kind of maze. Change trails at any time."
        about = blurb("Choose a trail", text, partial(draw_progress, campaign))
        current = [(trail.name, "faint")] if (trail := campaign.chosen_trail) else []
        items.append(
            Item("Trails", lambda: app.push_screen(TrailsScreen(campaign)), about, current)
        )
    won = [(f"{campaign.won(campaign.paths)}/{len(campaign.paths)}", "faint")]
    text = "Pick any level from its picture. No level is locked."
    about = blurb("All levels", text, partial(_draw_some_levels, campaign))
    return [
        *items,
        Item("All levels", lambda: app.push_screen(ChaptersScreen(campaign)), about, won),
    ]


def _draw_some_levels(campaign: Campaign, surface: Surface, region: Region) -> None:
    """Draw a few levels, spread evenly over the campaign."""
    count = 6 if region.width >= 60 else 4
    paths = campaign.paths[:: max(len(campaign.paths) // count, 1)][:count]
    draw_sheet(surface, region, campaign, paths)


def _play_item(app: MazeApp, campaign: Campaign) -> Item:
    async def go_to(path: Path | None) -> None:
        if path:
            await play(app, "Play", partial(campaign.session, path))
        else:
            app.push_screen(TrailsScreen(campaign))

    action = partial(app.when_ready, "Play", campaign.next_level, go_to)
    if not campaign.knows_next_level:
        return Item("Play", action, blurb("Play", "Go on to your next level."))
    path = campaign.next_level()
    if not path:
        text = "Choose which kind of maze to play next."
        return Item("Play", action, blurb("Choose a trail", text, partial(draw_progress, campaign)))
    summary = campaign.summary(path)
    paragraphs = [
        (summary.title, "title"),
        (campaign.place(path), "faint"),
        record_of(campaign, path),
    ]
    return Item("Play", action, Blurb(paragraphs, picture_of(campaign, path)))


def _unfinished(app: MazeApp, campaign: Campaign) -> list[Item]:
    """Return an item for each unfinished game, the latest first. A pack lists only its own."""
    if campaign.folder:
        return [
            _saved_game(app, campaign, it) for it in app.progress.unfinished() if campaign.find(it)
        ]

    def item(game: SavedGame | Daily | Descent) -> Item:
        if isinstance(game, SavedGame):
            return _saved_game(app, campaign, game)
        return unfinished_daily(app, game) if isinstance(game, Daily) else stored_descent(app, game)

    return list(map(item, app.progress.in_play()))


def _saved_game(app: MazeApp, campaign: Campaign, game: SavedGame) -> Item:
    path = next((it for it in campaign.paths if campaign.summary(it).key == game.key), None)
    place = campaign.place(path) if path else game.origin if Path(game.origin).is_absolute() else ""
    picture = picture_of(campaign, path) if path else None
    about = blurb(game.title, UNFINISHED, picture, (place, "faint"))
    resume = partial(resumed, game, campaign)
    return Item(game.title, partial(play, app, game.title, resume), about)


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
