"""What is said to the player under any rule."""

from typing import TYPE_CHECKING, NamedTuple

from mazegame.core.game import Game, Outcome
from mazegame.core.grid import DIRECTION_NAMES
from mazegame.core.referee import Remark, Tone
from mazegame.core.text import counted
from mazegame.core.verdict import Verdict
from mazegame.rules import rule_of

if TYPE_CHECKING:
    from mazegame.gameplay.attempt import Attempt

TRAVEL = (
    "Hold Shift with a move to run to the next fork; if Shift+↑ and Shift+↓ only step, use "
    "Shift+W and Shift+S. Click a seen tile to walk there."
)


def opening(game: Game) -> Remark:
    return Remark(game.level.note or rule_of(game.level).words.opening, "text")


class Star(NamedTuple):
    asks: str
    is_earned: bool


def stars(attempt: "Attempt") -> list[Star]:
    game = attempt.game
    asks = "Reach the exit", "Take no extra step", rule_of(game.level).words.third_star
    return [Star(text, game.stars > number) for number, text in enumerate(asks)]


def verdict(verdict: Verdict) -> tuple[str, str]:
    return verdict.wording.headline, verdict.wording.tail


def report(game: Game, outcome: Outcome) -> Remark | None:
    """What to say about an action; None leaves the last message up."""
    news = game.referee.news
    match outcome:
        case Outcome.POINTED | Outcome.POINTED_FREE:
            more = news if outcome == Outcome.POINTED else "Pressing on an arrow is free."
            way = DIRECTION_NAMES[game.arrow_tiles[game.tile]]
            tone: Tone = "bad" if news and game.referee.press_was_wasted() else "info"
            return Remark(f"The compass points {way.lower()}. {more}".strip(), tone)
        case Outcome.PRESS_REFUSED:
            return Remark(game.referee.refusal())
        case Outcome.NO_PRESS_LEFT:
            return Remark("You have no presses left.", "bad")
        case Outcome.NO_WAY_OUT:
            return Remark("The compass only spins, because no exit can be reached.", "bad")
    return Remark(news) if news else None


def result(game: Game) -> str:
    if game.lost:
        return "Given up." if game.resigned else "Out of steps."
    steps, presses = counted(game.steps_taken, "step"), counted(game.presses_used, "press")
    return f"Escaped in {steps} with {presses}."


def advice(attempt: "Attempt") -> str:
    """Return a sentence on how to do better next time."""
    game = attempt.game
    if game.stars == 1:
        return f"Escape in {counted(game.verdict.par or 0, 'step')} for two stars."
    if game.stars == 2:
        return f"For three stars, do it {rule_of(game.level).words.third_star}."
    if game.won:
        extra = game.presses_used - game.referee.presses_given - (game.verdict.needed or 0)
        return f"It can be done with {counted(extra, 'press')} fewer." if extra > 0 else "Perfect."
    return "" if game.verdict.winnable else "This budget was never enough without luck."


def star_row(count: int) -> str:
    return "★" * count + "☆" * (3 - count)


def share_line(game: Game) -> str:
    line = f"mazegame {game.level.title} {star_row(game.stars)} {result(game).removesuffix('.')}"
    return line if game.verdict.par is None else f"{line}, par {game.verdict.par}"
