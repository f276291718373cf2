"""Opening what a name stands for, from the menu and from the command line."""

from mazegame.gameplay.names import DescentSeed, meaning_of
from mazegame.gameplay.session import Session
from mazegame.ui.screens.base import BaseScreen
from mazegame.ui.screens.descent import DescentScreen
from mazegame.ui.screens.play.screen import PlayScreen
from mazegame.ui.screens.waiting import when_ready


def screen_for(game: Session | DescentSeed) -> BaseScreen:
    if isinstance(game, Session):
        return PlayScreen(game)
    return DescentScreen(game.seed)


def is_name(text: str) -> bool:
    return meaning_of(text) is not None


async def open_named(screen: BaseScreen, text: str) -> bool:
    """Says whether the text was a name."""
    if make := meaning_of(text):
        push = screen.app.push_screen
        await when_ready(screen, text.strip(), make, lambda game: push(screen_for(game)))
    return make is not None
