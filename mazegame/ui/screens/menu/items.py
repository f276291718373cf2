"""What a menu is made of: a list of items, each with a blurb that describes it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual.geometry import Region

from mazegame.gameplay.campaign import Campaign
from mazegame.gameplay.names import meaning_of
from mazegame.gameplay.session import Session
from mazegame.rules import rule_of
from mazegame.ui.app import MazeApp
from mazegame.ui.screens.base import Action
from mazegame.ui.screens.menu.pictures import level_scene_in, sample
from mazegame.ui.screens.menu.surface import Surface
from mazegame.ui.screens.play.screen import PlayScreen, screen_for
from mazegame.ui.text import Line, Span

UNFINISHED = "Go on with this game from where you left off."

Picture = Callable[[Surface, Region], None]
"""A function that draws something to fit a region."""


class Blurb(NamedTuple):
    """The words and the picture that describe an item while it is chosen."""

    paragraphs: Sequence[Span] = ()
    picture: Picture | None = None


class Item(NamedTuple):
    label: str
    action: Action | None = None
    """What Enter does. Without an action, Enter opens `menu`."""
    blurb: Blurb = Blurb()
    detail: Line = []
    """The text at the right end of the item's row, such as a setting's value."""
    menu: "Menu | None" = None
    """The menu that the right arrow opens."""


@dataclass
class Menu:
    name: str
    items: Callable[[], list[Item]]
    """Lists the items. It is called after every key, as the progress or the files may change."""
    chosen: int = 0


def blurb(heading: str, text: str, picture: Picture | None = None, *facts: Span) -> Blurb:
    """Return a blurb with a heading, a paragraph, and then any facts in their own inks."""
    return Blurb([(heading, "title"), (text, "text"), *facts], picture)


def submenu(
    name: str,
    items: Callable[[], list[Item]],
    about: Blurb,
) -> Item:
    return Item(name, blurb=about, menu=Menu(name, items))


def picture_of(campaign: Campaign, path: Path) -> Picture | None:
    """Return a level's picture. One that is still dark shows a sample of its kind instead."""
    scene, level = level_scene_in(campaign, path), campaign.summary(path).level
    if scene and level and scene.sight is not None:
        return sample_picture(rule_of(level).words.mode)
    return partial(Surface.scene, scene=scene) if scene else None


def sample_picture(kind: str) -> Picture:
    """Return a picture of a small game of this kind. The game is made only if it is drawn."""
    return lambda surface, region: surface.scene(region, sample(kind))


async def play(app: MazeApp, title: str, prepare: Callable[[], Session]) -> None:
    """Prepare a session, which may take a while or fail, and open the play screen on it."""
    await app.when_ready(title, prepare, lambda session: app.push_screen(PlayScreen(session)))


async def open_named(app: MazeApp, text: str) -> None:
    """Open the daily, the descent or the endless level that the text names, if it names one."""
    if make := meaning_of(text):
        await app.when_ready(text.strip(), make, lambda game: app.push_screen(screen_for(game)))
