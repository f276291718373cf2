"""A finished game, fork by fork."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import NamedTuple

from mazegame.core.compass import Compass
from mazegame.core.game import Game
from mazegame.core.grid import DIRECTION_NAMES, PRESS, Direction, Tile
from mazegame.core.interrupt import checkpoint
from mazegame.core.referee import Remark, Tone
from mazegame.rules.beacon.careful import Kind, decide, kind_of
from mazegame.rules.beacon.reasons import why_a_guess, why_sure, why_unsure
from mazegame.rules.beacon.survey import NO_LIMIT, Survey

_TITLES: dict[Kind, tuple[str, Tone]] = {
    "plain": ("In plain sight", "text"),
    "reasoned": ("Reasoned", "good"),
    "trap": ("Trap avoided", "good"),
}


def choices_among(game: Game, guesses: Collection[int]) -> dict[int, int]:
    """The guesses worth telling: the place of each among the actions, and the steps before it.

    After one guess, so is each step along the same corridor; and a guess made again is no news.
    """
    guesses, first_times = set(guesses), dict[tuple[Tile, str], tuple[int, int]]()
    moves = ((count, action) for count, action in enumerate(game.actions) if action != PRESS)
    for taken, (count, action) in enumerate(moves):
        here = game.tiles[taken]
        if count in guesses and (count - 1 not in guesses or _is_fork(game, here)):
            first_times.setdefault((here, action), (count, taken))
    return dict(first_times.values())


class Moment(NamedTuple):
    after: int
    title: str
    tone: Tone
    why: Callable[[Survey], Remark]
    """Takes the survey as it stood. A reason may flood all the dark, so it waits until asked."""


def moments(game: Game, compass: Compass, guesses: Collection[int]) -> Iterator[Moment]:
    """`guesses` are the places of the guesses among the game's actions."""
    survey, limit = Survey(game.level, compass), game.verdict.par or 0
    guesses, choices = set(guesses), choices_among(game, guesses)
    arrows, last_title = {}, ""
    for count, action in enumerate(game.actions):
        checkpoint()
        here, moment = survey.here, None
        if action == PRESS:
            arrows[here] = game.arrow_tiles[here]
            yield _press(survey, count + 1)
            continue
        if count in choices:
            why = partial(_why_a_guess, game, choices[count], action, limit)
            moment = Moment(count, "Guess", "bad", why)
        if count in guesses:
            limit = NO_LIMIT
        elif _is_fork(game, here) and arrows.get(here) != action and len(survey.onward()) > 1:
            moment = _sure_step(survey, count, action)
        # Every tile of a room is a fork, and one plain one speaks for the rest.
        if moment and not moment.title == last_title == _TITLES["plain"][0]:
            yield moment
        last_title = moment.title if moment else ""
        survey.advance(here + survey.grid.offsets[action], guessed=count in guesses)


def out_of_reach(game: Game) -> Remark | None:
    """When a lost game first became plainly hopeless. It then stays so."""
    if not game.lost or not game.verdict.winnable:
        return None

    def told(count: int) -> Remark | None:
        checkpoint()
        return game.rewound(count).referee.hopeless()

    count = bisect_left(range(len(game.actions)), True, key=lambda count: bool(told(count)))
    loss = told(count)
    return loss and loss._replace(title="Out of reach", after=count)


def _is_fork(game: Game, tile: Tile) -> bool:
    return len(game.level.grid.ways(tile)) > (1 if tile == game.tiles[0] else 2)


def _cost(game: Game, taken: int) -> str:
    """What the walk itself shows of a guess, since a loss must not reveal the map."""
    try:
        back = game.tiles.index(game.tiles[taken], taken + 1)
    except ValueError:
        return ""
    return f"You were back here {back - taken:,} steps later."


def _press(survey: Survey, after: int) -> Moment:
    if sure := decide(survey):
        return Moment(after, "Press wasted", "bad", partial(why_sure, way=sure[0]))
    return Moment(after, "Pressed", "info", why_unsure)


def _why_a_guess(game: Game, taken: int, way: Direction, limit: int, survey: Survey) -> Remark:
    guess = why_a_guess(survey, way, limit)
    text, highlights = f"{guess.text} Only a press could tell the best way.", guess.highlights
    if sure := decide(survey):
        why = why_sure(survey, sure[0])
        text, highlights = why.text, {**why.highlights, **highlights}
    text = f"You went {DIRECTION_NAMES[way]}. {text} {_cost(game, taken)}"
    return Remark(text.strip(), highlights=highlights)


def _sure_step(survey: Survey, after: int, way: Direction) -> Moment:
    step = survey.here + survey.grid.offsets[way]
    if kind := kind_of(survey, step):
        return Moment(after, *_TITLES[kind], partial(why_sure, way=way))
    text = f"Any way that beat {DIRECTION_NAMES[way]} would take more than par. So it was no guess."
    return Moment(after, "Counted", "good", lambda _: Remark(text, highlights={"route": [step]}))
