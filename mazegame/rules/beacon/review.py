"""Goes back over a finished beacon game, to count its guesses and explain each fork.

The game is retraced on the assumption that every guess was right, so that one guess is not blamed
again at each later fork. An explanation may have to search all the dark. So each moment of the
review holds only a function, in `Remark.details`, which is called when that moment is shown.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from functools import partial

from mazegame.core.compass import Compass
from mazegame.core.game import Game
from mazegame.core.grid import PRESS, Direction, Tile
from mazegame.core.interrupt import checkpoint
from mazegame.core.referee import Remark
from mazegame.rules.beacon.careful import decide, kind_of
from mazegame.rules.beacon.reasons import (
    name,
    way_by_counting,
    why_a_guess,
    why_by_counting,
    why_sure,
)
from mazegame.rules.beacon.survey import NO_LIMIT, Survey

WASTED_PRESS = "Wasted press"
_WASTED, _PRESSED = Remark("", "bad", title=WASTED_PRESS), Remark("", title="Good press")
_WORKED_OUT = Remark("", "good", title="No press needed")
SEE_REVIEW = " Press e to review the forks where you guessed."
_TRUSTING = " This assumes that your earlier guess was right."


class TrustingSurvey(Survey):
    """A record of what the player saw, which assumes that even their guesses were right."""

    def onward(self) -> dict[Direction, Tile]:
        ways = self.grid.ways(self.here).items()
        return {way: to for way, to in ways if self.by_start[to] > self.taken}

    def advance(self, step: Tile, *, guessed: bool = False) -> None:
        super().advance(step)
        self.taken = self.by_start[step]

    def offers_choice(self, way: Direction) -> bool:
        """Return whether `way` is one of several ways forward from the player's tile."""
        return way in (ways := self.onward()) and len(ways) > 1


def guesses_among(game: Game, compass: Compass, unsure: Sequence[int]) -> set[int]:
    """Return the steps that count as guesses, each as its index in `game.actions`.

    `unsure` lists every step that the player could not know to be right. The first is a guess. A
    later one counts only if it was a choice at a fork, and each fork counts once.
    """
    if len(unsure) < 2:
        return set(unsure)
    by_fork: dict[Tile, int] = {}
    doubted = set(unsure)
    for count, way, survey in _retraced(game, compass):
        if count not in doubted or survey.here in by_fork:
            continue
        step = survey.here + survey.grid.offsets[way]
        if not by_fork or (survey.offers_choice(way) and survey.race(step).rival_end):
            by_fork[survey.here] = count
    return set(by_fork.values())


def moments(
    game: Game, compass: Compass, unsure: Sequence[int], wasted: Collection[Tile]
) -> Iterator[Remark]:
    """Yield a remark for each press and each guess, and for the first visit to any other fork."""
    guesses, told, last_plain = guesses_among(game, compass, unsure), set(), None
    for count, action, survey in _retraced(game, compass):
        here, has_guessed = survey.here, bool(unsure) and unsure[0] < count
        if action == PRESS:
            moment = _WASTED if here in wasted else _PRESSED
            yield moment._replace(after=count + 1, details=lambda then: then.referee.hints()[-1])
        elif count in guesses:
            why = partial(_why_a_guess, game, compass, action, has_guessed)
            yield Remark("", "bad", title="Guess", after=count, details=why)
        elif here in told or not survey.offers_choice(action):
            continue
        elif kind := kind_of(survey, here + survey.grid.offsets[action]):
            # Every tile of a room is a fork, so several obvious forks in a row share one remark.
            if not (kind == "plain" and last_plain == count - 1):
                why = partial(_why_sure, compass, action, has_guessed)
                yield _WORKED_OUT._replace(after=count, details=why)
            last_plain = count if kind == "plain" else None
        elif not has_guessed:
            why = partial(_why_counted, compass, action)
            yield Remark("", "good", title="Not a guess", after=count, details=why)
        told.add(here)


def out_of_reach(game: Game) -> Remark | None:
    """Return the first moment of a lost game at which the player could see that it was lost."""
    if not game.lost or not game.verdict.winnable:
        return None

    def told(count: int) -> Remark | None:
        checkpoint()
        return game.rewound(count).referee.hopeless()

    count = bisect_left(range(len(game.actions)), True, key=lambda count: bool(told(count)))
    loss = told(count)
    return loss and Remark(
        loss.text.removesuffix(SEE_REVIEW), "bad", {}, "Too few steps left", count
    )


def _retraced(game: Game, compass: Compass) -> Iterator[tuple[int, str, TrustingSurvey]]:
    """Yield the index of each action, the action, and what the player had seen just before it."""
    survey = TrustingSurvey(game.level, compass)
    for count, action in enumerate(game.actions):
        checkpoint()
        yield count, action, survey
        if action != PRESS:
            survey.advance(survey.here + survey.grid.offsets[action])


def _survey_of(then: Game, compass: Compass) -> TrustingSurvey:
    survey = TrustingSurvey(then.level, compass)
    for tile in then.tiles[1:]:
        survey.advance(tile)
    return survey


def _why_sure(compass: Compass, way: Direction, has_guessed: bool, then: Game) -> Remark:
    why = why_sure(_survey_of(then, compass), way, then)
    return why._replace(text=why.text + _TRUSTING * has_guessed)


def _why_counted(compass: Compass, way: Direction, then: Game) -> Remark:
    """Explain a step that was no guess only because every other way would take too many steps."""
    if way == way_by_counting(_survey_of(then, compass), then.steps_left):
        return why_by_counting(way, then.steps_left)
    return Remark(
        f"The walls alone do not show that the way is {name(way)}. But you might have remembered "
        "this level's fewest steps from an earlier try, and they do. So this is not a guess."
    )


def _why_a_guess(
    game: Game, compass: Compass, way: Direction, has_guessed: bool, then: Game
) -> Remark:
    survey = _survey_of(then, compass)
    why = why_a_guess(survey, way, NO_LIMIT if has_guessed else game.verdict.par or 0)
    sure = decide(survey)
    if not sure:
        text = f"{why.text} Only the compass could tell the best way."
    elif sure[1] == "plain" and "line" in why.highlights:
        text = f"{why.text} You had seen enough to know that {name(sure[0])} was best."
    else:
        why = why_sure(survey, sure[0], then)
        text = why.text + _TRUSTING * has_guessed
    # Say only what the walk itself shows, because a lost game must not give the map away.
    if then.tile in (later := game.tiles[then.steps_taken + 1 :]):
        text += f" You came back to this tile {later.index(then.tile) + 1:,} steps later."
    return why._replace(text=f"You went {name(way)}. {text}")
