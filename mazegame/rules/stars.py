"""What each of a level's three stars asks, and why a player missed one.

`Game.stars` does the counting. This module only puts it into words for the player.
"""

from typing import NamedTuple

from mazegame.core.game import Game
from mazegame.core.text import counted

_IN_ORDER = "The third star counts only together with the second."


class Star(NamedTuple):
    asks: str
    """What the player must do for this star, such as "Reach the exit". It gives no clue."""
    is_earned: bool
    why_missed: str
    """A sentence on why a won game missed this star. It is empty in every other case."""
    is_lost: bool
    """Whether the player can already tell that this game has failed what the star asks."""


def stars_of(game: Game, *, undo_costs_a_star: bool = False) -> list[Star]:
    """Return the three stars of a game, in order. Each can be earned only with those before it."""
    banned_help = "hint or undo" if undo_costs_a_star else "hint"
    par = game.verdict.par
    # Until a beacon game is over, its fewest steps and the player's guesses are secret.
    keeps_secrets = game.verdict.PAR_IS_A_CLUE and not game.over
    hides_par = par is None or keeps_secrets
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
        reasons[2] = " ".join(filter(None, faults)) or _IN_ORDER
    is_lost = [
        False,
        not hides_par and game.steps_taken > (par or 0),
        game.helped or not (keeps_secrets or game.referee.flawless()),
    ]
    return [Star(asks[n], game.stars > n, reasons[n], is_lost[n]) for n in range(3)]
