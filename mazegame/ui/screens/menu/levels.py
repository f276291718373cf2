"""The menu's items for the campaign: Continue, Play, Trails and All levels."""

from functools import partial
from pathlib import Path

from textual.geometry import Region

from mazegame.core.text import counted
from mazegame.gameplay.campaign import Campaign, resumed
from mazegame.gameplay.storage.records import Daily, Descent, SavedGame
from mazegame.ui.app import MazeApp
from mazegame.ui.screens.menu.daily import unfinished_daily
from mazegame.ui.screens.menu.items import UNFINISHED, Blurb, Item, Menu, blurb, picture_of, play
from mazegame.ui.screens.menu.modes import stored_descent
from mazegame.ui.screens.menu.sheet import ChaptersScreen, draw_sheet, record_of
from mazegame.ui.screens.menu.surface import Surface
from mazegame.ui.screens.menu.trails import TrailsScreen, draw_progress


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
