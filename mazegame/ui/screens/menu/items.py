"""What a menu is made of: a list of items, each with words and a picture to describe it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from textual.geometry import Region

from mazegame.board.scene import Scene, level_scene
from mazegame.formats.loading import parse
from mazegame.gameplay.attempt import Attempt
from mazegame.gameplay.campaign import Campaign
from mazegame.gameplay.names import meaning_of
from mazegame.gameplay.session import Session
from mazegame.rules import replay
from mazegame.ui.app import MazeApp
from mazegame.ui.panels import panel_for, preview
from mazegame.ui.screens.base import Action
from mazegame.ui.screens.menu.surface import Surface
from mazegame.ui.screens.play.screen import PlayScreen, screen_for
from mazegame.ui.text import Line, Span

UNFINISHED = "Go on with this game from where you left off."

_SAMPLE_ROWS = """
###########  ###########  ###########  ###########
#S..#.....#  #...#....E#  #?..#...#?#  #.#.....#.#
###.#.###.#  #.#.#.#####  ###.#.#.#.#  #S..#.....#
#...#...#.#  #.#...#...#  #....S#...#  #.#...#..E#
#.#####.#.#  #.#####.#.#  #.###.###.#  #.....#...#
#.......#E#  #S......#.#  #?#......?#  #..#......#
###########  ###########  ###########  ###########
"""
"""The four sample mazes, side by side in the order of `_SAMPLES`."""
_SAMPLES = {
    "lantern": ("rule: fork\nlight: 4", "EESSWWSSEEEEC"),
    "beacon": ("rule: beacon\nlight: 3", "NNNNEES"),
    "doors": ("rule: doors", ""),
    "dark": ("rule: step\nlight: 0", "WNEWSCENSCEECSWCENCEECNCECE"),
}
"""The header of each sample level, and the actions that have been played in it."""

_scenes: WeakKeyDictionary[Campaign, dict[tuple[Path, bool], Scene]] = WeakKeyDictionary()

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
    left_on: str | None = None
    """The label of the item that was chosen when a submenu was opened."""


def blurb(heading: str, text: str, picture: Picture | None = None, *facts: Span) -> Blurb:
    """Return a blurb with a heading, a paragraph, and then any facts in their own inks."""
    return Blurb([(heading, "title"), (text, "text"), *facts], picture)


def submenu(
    name: str,
    items: Callable[[], list[Item]],
    about: Blurb,
) -> Item:
    return Item(name, blurb=about, menu=Menu(name, items))


@cache
def sample(kind: str) -> Scene:
    """Return a small game in progress, for "lantern", "beacon", "doors" or "dark"."""
    header, actions = _SAMPLES[kind]
    rows = _SAMPLE_ROWS.split()[list(_SAMPLES).index(kind) :: len(_SAMPLES)]
    level = parse("\n".join([header, "steps: 99", "", *rows]).encode())
    return panel_for(Attempt(replay(level, actions))).scene()


def _level_scene(campaign: Campaign, path: Path) -> Scene | None:
    """Return the picture of a level, if its file has been read.

    Until a level is won, its picture shows no more than the player sees before the first step.
    Once it is won, the whole maze is lit.
    """
    level, is_won = campaign.summary(path).level, bool(campaign.best(path))
    scenes = _scenes.setdefault(campaign, {})
    if level and (path, is_won) not in scenes:
        scenes[path, is_won] = scene = level_scene(level) if is_won else preview(level)
        if is_won:
            scene.brightness = lambda _: 0.8
        else:  # The lantern is turned down, so that only won levels look amber.
            scene.lantern = level.start_tile, 2
    return scenes.get((path, is_won))


def picture_of(campaign: Campaign, path: Path) -> Picture | None:
    """Return a level's picture. A level that is still dark shows a close-up of its start."""
    scene = _level_scene(campaign, path)
    return partial(Surface.scene, scene=scene, close_up=scene.sight is not None) if scene else None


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
