"""A finished game, fork by fork."""

from collections.abc import Collection, Iterator

from mazegame.core.compass import Compass
from mazegame.core.game import Game
from mazegame.core.grid import DIRECTION_NAMES, PRESS, Direction, Tile
from mazegame.core.interrupt import checkpoint
from mazegame.core.referee import Remark, Tone
from mazegame.rules.beacon.careful import Kind, decide, kind_of
from mazegame.rules.beacon.reasons import why_a_guess, why_hopeless, why_sure, why_unsure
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


def review(game: Game, compass: Compass, guesses: Collection[int]) -> Iterator[Remark]:
    """`guesses` are the places of the guesses among the game's actions."""
    survey, limit = Survey(game.level, compass), game.verdict.par or 0
    guesses, choices = set(guesses), choices_among(game, guesses)
    arrows, last_title = {}, ""
    steps_left = game.verdict.steps if game.lost and game.verdict.winnable else None
    for count, action in enumerate(game.actions):
        checkpoint()
        here, remark = survey.here, None
        if action == PRESS:
            arrows[here] = game.arrow_tiles[here]
            yield _press(survey)._replace(after=count + 1)
            continue
        if count in choices:
            remark = _guess(survey, action, limit, _cost(game, choices[count]))
        if count in guesses:
            limit = NO_LIMIT
        elif _is_fork(game, here) and arrows.get(here) != action and len(survey.onward()) > 1:
            remark = _sure_step(survey, action)
        # Every tile of a room is a fork, and one plain one speaks for the rest.
        if remark and not remark.title == last_title == _TITLES["plain"][0]:
            yield remark._replace(after=count)
        last_title = remark.title if remark else ""
        survey.advance(here + survey.grid.offsets[action], guessed=count in guesses)
        if steps_left:
            steps_left -= 1
            if loss := why_hopeless(survey, steps_left):
                yield loss._replace(title="Out of reach", after=count + 1)
                steps_left = None


def _is_fork(game: Game, tile: Tile) -> bool:
    return len(game.level.grid.ways(tile)) > (1 if tile == game.tiles[0] else 2)


def _cost(game: Game, taken: int) -> str:
    """What the walk itself shows of a guess, since a loss must not reveal the map."""
    try:
        back = game.tiles.index(game.tiles[taken], taken + 1)
    except ValueError:
        return ""
    return f"You were back here {back - taken:,} steps later."


def _press(survey: Survey) -> Remark:
    if sure := decide(survey):
        return why_sure(survey, sure[0])._replace(title="Press wasted", tone="bad")
    return why_unsure(survey)._replace(title="Pressed")


def _guess(survey: Survey, way: Direction, limit: int, cost: str) -> Remark:
    guess = why_a_guess(survey, way, limit)
    text, highlights = f"{guess.text} Only a press could tell the best way.", guess.highlights
    if sure := decide(survey):
        why = why_sure(survey, sure[0])
        text, highlights = why.text, {**why.highlights, **highlights}
    return Remark(
        f"You went {DIRECTION_NAMES[way]}. {text} {cost}".strip(), "bad", highlights, "Guess"
    )


def _sure_step(survey: Survey, way: Direction) -> Remark:
    step = survey.here + survey.grid.offsets[way]
    if kind := kind_of(survey, step):
        title, tone = _TITLES[kind]
        return why_sure(survey, way)._replace(title=title, tone=tone)
    text = f"Any way that beat {DIRECTION_NAMES[way]} would take more than par. So it was no guess."
    return Remark(text, "good", {"route": [step]}, "Counted")
