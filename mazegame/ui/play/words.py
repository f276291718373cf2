"""What the play screen says."""

from mazegame.core.doors import Doors, members
from mazegame.core.game import Game, Outcome
from mazegame.core.grid import DIRECTION_NAMES, PRESS
from mazegame.core.plural import counted
from mazegame.core.review import Slip
from mazegame.core.verdict import Verdict
from mazegame.render.scene import DOOR_LETTERS
from mazegame.ui.lines import Line, Span

LUCK = "Luck never helps: the exit is whichever door is worst for you."
RULES = {
    "step": "Pitch dark rule: the verdict counts a compass press before every step. Remember a "
    "wall you bumped (bumps are free) or guess well, and you can beat it.",
    "fork": "Lantern rule: the verdict counts a compass press at every fork of the best route. "
    "See through a fork by yourself and you save a press.",
    "doors": "One door is the exit. Step on a door to try it, or press the compass: it shows the "
    "way to the real door, which rules out the doors that lie other ways. " + LUCK + " So the "
    "puzzle is where to press. Point at any tile to see how a press there would split the doors; "
    "a ! marks a door that would then be out of reach.",
}
TRAVEL = "Hold Shift with a move to run to the next fork. Click a seen tile to walk there."


def resume_offer(key: str) -> Span:
    return f"You left a game unfinished here. {key} resumes it; a move starts afresh.", "info"


def opening(game: Game) -> Span:
    """The author's note or, failing that, the point of a doors level."""
    doors = "One door is the exit. Try doors on foot, or press to rule some out."
    return game.level.note or (doors if game.solver else ""), "text"


def stars_rule(game: Game) -> str:
    third = "without undo" if game.solver else "with fewer presses than the verdict needs"
    return f"Stars: one for escaping, two for escaping within par, three for doing that {third}."


def verdict_line(verdict: Verdict) -> Line:
    word, colon, figures = str(verdict).partition(":")
    return [(word, "good" if verdict.winnable else "bad"), (colon + figures, "faint")]


def letters(doors: Doors) -> str:
    return " ".join(DOOR_LETTERS[door] for door in members(doors))


def report(game: Game, outcome: Outcome, doors_before: Doors) -> Span | None:
    """What to say about an action; None leaves the last message up."""
    gone = letters(doors_before & ~game.doors)
    last = f" {letters(game.doors)} is the exit!" if game.doors.bit_count() == 1 else ""
    match outcome:
        case Outcome.POINTED | Outcome.POINTED_FREE:
            text = f"The needle points {DIRECTION_NAMES[game.arrows[game.tile]]}."
            if outcome == Outcome.POINTED_FREE:
                return f"{text} Reading an arrow again is free.", "info"
            if game.solver:
                text += f" That rules out {gone}.{last}" if gone else " That rules out no door."
            return text, "info"
        case Outcome.DOOR_RULED_OUT:
            return f"Door {gone} is not the exit.{last or ' Luck never helps.'}", "info"
        case Outcome.NO_PRESS_LEFT:
            return "No presses left. You are on your own now.", "bad"
        case Outcome.NO_WAY_OUT:
            return "The needle spins: there is no way out.", "bad"
    return None


def result(game: Game) -> str:
    if game.lost:
        return "Out of steps."
    steps, presses = counted(game.steps_taken, "step"), counted(game.presses_used, "press")
    return f"Escaped in {steps} with {presses}."


def advice(game: Game) -> str:
    """How to do better next time."""
    if game.stars == 1:
        return f"Escape in {counted(game.verdict.par or 0, 'step')} for two stars."
    if game.stars == 2:
        fewer = counted(max((game.verdict.needed or 0) - 1, 0), "press")
        return f"Do it {'without undo' if game.solver else f'with {fewer}'} for three stars."
    if game.won:
        return "Perfect."
    return "" if game.verdict.winnable else "This budget was never enough without luck."


def slip_story(slip: Slip) -> str:
    played = "pressed" if slip.played == PRESS else f"went {DIRECTION_NAMES[slip.played]}"
    better = "A press" if slip.better == PRESS else f"Going {DIRECTION_NAMES[slip.better]}"
    when = f"after {counted(slip.steps_before, 'step')}" if slip.steps_before else "at the start"
    return f"The win slipped away {when}, at the !, when you {played}. {better} would have kept it."


def share_line(game: Game) -> str:
    earned = "★" * game.stars + "☆" * (3 - game.stars)
    return f"mazegame {game.level.title} {earned} {result(game)[:-1]}, par {game.verdict.par}"


def second_chance(slip: Slip) -> str:
    better = "pressing" if slip.better == PRESS else f"going {DIRECTION_NAMES[slip.better]}"
    return f"From here you can still win, by {better}."
