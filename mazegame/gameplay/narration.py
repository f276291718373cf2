"""What is said to the player under any rule."""

from mazegame.core.game import Game, Outcome
from mazegame.core.grid import DIRECTION_NAMES
from mazegame.core.referee import Remark, Tone
from mazegame.core.text import counted
from mazegame.rules import rule_of

TRAVEL = (
    "Hold Shift with a move to run to the next fork; if Shift+↑ and Shift+↓ only step, use "
    "Shift+W and Shift+S. Click a seen tile to walk there."
)


def opening(game: Game) -> Remark:
    return Remark(game.level.note or rule_of(game.level).words.opening, "text")


def stars_rule(game: Game) -> str:
    third = rule_of(game.level).words.third_star
    return f"Stars: one for escaping, two for escaping within par, three for doing that {third}."


def report(game: Game, outcome: Outcome) -> Remark | None:
    """What to say about an action; None leaves the last message up."""
    news = game.referee.news
    match outcome:
        case Outcome.POINTED | Outcome.POINTED_FREE:
            more = news if outcome == Outcome.POINTED else "Reading an arrow again is free."
            way = DIRECTION_NAMES[game.arrow_tiles[game.tile]]
            tone: Tone = "bad" if news and game.referee.press_was_wasted() else "info"
            return Remark(f"The needle points {way}. {more}".strip(), tone)
        case Outcome.PRESS_REFUSED:
            return Remark(game.referee.refusal())
        case Outcome.NO_PRESS_LEFT:
            return Remark("You have no press in hand.", "bad")
        case Outcome.NO_WAY_OUT:
            return Remark("The needle spins: there is no way out.", "bad")
    return Remark(news) if news else None


def result(game: Game) -> str:
    if game.lost:
        return "Given up." if game.resigned else "Out of steps."
    steps, presses = counted(game.steps_taken, "step"), counted(game.presses_used, "press")
    return f"Escaped in {steps} with {presses}."


def advice(game: Game) -> str:
    """How to do better next time."""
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
