"""The messages about steps, presses, wins and losses that all kinds of level share."""

from mazegame.core.game import Game, Outcome
from mazegame.core.grid import DIRECTION_NAMES
from mazegame.core.referee import Remark, Tone
from mazegame.core.text import counted
from mazegame.rules import rule_of

TRAVEL = (
    "Hold Shift with an arrow key to run to the next fork. If your terminal ignores Shift+↑ and "
    "Shift+↓, use Shift+W and Shift+S. You can also click a tile that you have seen to walk there."
)


def opening(game: Game) -> Remark:
    return Remark(game.level.note or rule_of(game.level).words.opening, "text")


def report(game: Game, outcome: Outcome) -> Remark | None:
    """Return what to say about an action, or None to leave the last message up."""
    news = game.referee.news
    match outcome:
        case Outcome.POINTED | Outcome.POINTED_FREE:
            more = (
                news
                if outcome == Outcome.POINTED
                else "The compass has already left an arrow on this tile, so you keep your press."
            )
            way = DIRECTION_NAMES[game.arrow_tiles[game.tile]]
            tone: Tone = "bad" if news and game.referee.press_was_wasted() else "info"
            return Remark(f"The compass points {way.lower()}. {more}".strip(), tone)
        case Outcome.PRESS_REFUSED:
            return Remark(game.referee.refusal())
        case Outcome.NO_PRESS_LEFT:
            return Remark("You have no presses left.", "bad")
        case Outcome.NO_EXIT_IN_REACH:
            return Remark("The compass only spins, because no exit can be reached.", "bad")
    return Remark(news) if news else None


def result(game: Game) -> str:
    if game.lost:
        return "Game over." if game.resigned else "Out of steps."
    steps, presses = counted(game.steps_taken, "step"), counted(game.presses_used, "press")
    return f"Escaped in {steps} with {presses}."


def star_row(count: int) -> str:
    return "★" * count + "☆" * (3 - count)


def share_line(game: Game) -> str:
    return f"mazegame {game.level.title} {star_row(game.stars)} {result(game).removesuffix('.')}"
