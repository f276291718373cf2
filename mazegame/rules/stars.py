"""What each of a level's three stars asks, and why a player missed one.

`Game.stars` does the counting. This module only puts it into words for the player.
"""

from typing import NamedTuple

from mazegame.core.game import Game
from mazegame.core.text import counted


class Star(NamedTuple):
    asks: str
    """A short phrase, which gives nothing away and so can be shown before the first step."""
    is_earned: bool
    why_missed: str
    """A short sentence. It is empty if the star is earned, or if the game has not been won."""


def stars_of(game: Game, *, undo_costs_a_star: bool = False) -> list[Star]:
    """Return the three stars of a game, in order. Each can be earned only with those before it."""
    banned_help = "hint or undo" if undo_costs_a_star else "hint"
    par = game.verdict.par
    hides_par = par is None or (game.verdict.PAR_IS_A_CLUE and not game.over)
    asks = [
        "Reach the open door" if game.level.doors else "Reach the exit",
        "Take no extra steps" if hides_par else f"Do it in {counted(par or 0, 'step')}",
        game.referee.third_star(banned_help),
    ]
    reasons = ["", "", ""]
    if game.stars == 1:
        extra = game.steps_taken - (par or 0)
        reasons[1] = f"You took {counted(game.steps_taken, 'step')}, {extra:,} too many."
    if game.stars in (1, 2):
        faults = game.referee.third_star_fault(), f"You used a {banned_help}." * game.helped
        reasons[2] = " ".join(filter(None, faults)) or "You need the second star first."
    return [Star(asks[number], game.stars > number, reasons[number]) for number in range(3)]
