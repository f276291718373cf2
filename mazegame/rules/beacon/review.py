"""A finished game, fork by fork."""

from collections.abc import Collection, Iterator

from mazegame.core.compass import Compass
from mazegame.core.game import Game
from mazegame.core.grid import DIRECTION_NAMES, PRESS, Direction
from mazegame.core.interrupt import checkpoint
from mazegame.core.referee import Remark, Tone
from mazegame.rules.beacon.careful import Kind, decide, kind_of
from mazegame.rules.beacon.reasons import why_a_guess, why_sure, why_unsure
from mazegame.rules.beacon.survey import NO_LIMIT, Survey

_TITLES: dict[Kind, tuple[str, Tone]] = {
    "plain": ("Plain", "text"),
    "reasoned": ("Reasoned", "good"),
    "trap": ("Trap avoided", "good"),
}


def review(game: Game, compass: Compass, guesses: Collection[int]) -> Iterator[Remark]:
    """`guesses` are the places of the guesses among the game's actions."""
    survey, limit = Survey(game.level, compass), game.verdict.par or 0
    arrows, last_title = {}, ""
    for count, action in enumerate(game.actions):
        checkpoint()
        here, remark = survey.here, None
        at_fork = len(survey.grid.ways(here)) > (1 if here == game.tiles[0] else 2)
        if action == PRESS:
            arrows[here] = game.arrow_tiles[here]
            yield _press(survey)._replace(after=count + 1)
            continue
        if count in guesses:
            # After one guess, so is each step along the same corridor.
            if at_fork or count - 1 not in guesses:
                remark = _guess(survey, action, limit)
            limit = NO_LIMIT
        elif at_fork and arrows.get(here) != action and len(survey.onward()) > 1:
            remark = _sure_step(survey, action)
        # Every tile of a room is a fork, and one plain one speaks for the rest.
        if remark and not remark.title == last_title == "Plain":
            yield remark._replace(after=count)
        last_title = remark.title if remark else ""
        survey.advance(here + survey.grid.offsets[action], guessed=count in guesses)


def _press(survey: Survey) -> Remark:
    if sure := decide(survey):
        return why_sure(survey, sure[0])._replace(title="Press wasted", tone="bad")
    return why_unsure(survey)._replace(title="Pressed")


def _guess(survey: Survey, way: Direction, limit: int) -> Remark:
    remark, sure = why_a_guess(survey, way, limit), decide(survey)
    instead = f"{DIRECTION_NAMES[sure[0]]} was sure." if sure else "Only a press could tell."
    return remark._replace(text=f"{remark.text} {instead}", title="Guess", tone="bad")


def _sure_step(survey: Survey, way: Direction) -> Remark:
    step = survey.here + survey.grid.offsets[way]
    if kind := kind_of(survey, step):
        title, tone = _TITLES[kind]
        return why_sure(survey, way)._replace(title=title, tone=tone)
    text = f"Any way that beat {DIRECTION_NAMES[way]} would take more than par. So it was no guess."
    return Remark(text, "good", {"route": [step]}, "Counted")
