"""A finished game, fork by fork.

A reason may flood all the dark, so each waits in its remark's `details` until it is on show.
"""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from functools import partial

from mazegame.core.compass import Compass
from mazegame.core.game import Game
from mazegame.core.grid import DIRECTION_NAMES, PRESS, Direction, Tile
from mazegame.core.interrupt import checkpoint
from mazegame.core.referee import Remark, Tone
from mazegame.rules.beacon.careful import ForkKind, decide, kind_of
from mazegame.rules.beacon.reasons import why_a_guess, why_by_counting, why_sure
from mazegame.rules.beacon.survey import NO_LIMIT, Survey

_TITLES: dict[ForkKind, tuple[Tone, str]] = {
    "plain": ("text", "In plain sight"),
    "reasoned": ("good", "Reasoned"),
    "trap": ("good", "Trap avoided"),
}
_TRUSTING = "If you guessed right before: "


class TrustingSurvey(Survey):
    """Takes the player's guesses to be right, so that no later fork is blamed for them.

    Wherever the player stands is held to lie on a shortest way out from the start.
    """

    def onward(self) -> dict[Direction, Tile]:
        ways = self.grid.ways(self.here).items()
        return {way: to for way, to in ways if self.by_start[to] > self.taken}

    def advance(self, step: Tile, *, guessed: bool = False) -> None:
        super().advance(step)
        self.taken = self.by_start[step]

    def offers_choice(self, way: Direction) -> bool:
        """Whether this is one of several ways on, as against a corridor or a turn back."""
        return way in (ways := self.onward()) and len(ways) > 1


def guesses_among(game: Game, compass: Compass, unsure: Sequence[int]) -> set[int]:
    """The moves that were a new guess: the first unsure one, then at most one at each fork.

    Moves go by their places among the game's actions.
    """
    if len(unsure) < 2:
        return set(unsure)
    by_fork: dict[Tile, int] = {}
    doubted = set(unsure)
    for count, way, survey in _retraced(game, compass):
        if count not in doubted or survey.here in by_fork:
            continue
        step = survey.here + survey.grid.offsets[way]
        if not by_fork or (survey.offers_choice(way) and survey.race(step).rival_home):
            by_fork[survey.here] = count
    return set(by_fork.values())


def moments(
    game: Game, compass: Compass, unsure: Sequence[int], wasted: Collection[Tile]
) -> Iterator[Remark]:
    """Each press and guess, and each other fork when it was first passed."""
    guesses, told, last_plain = guesses_among(game, compass, unsure), set(), None
    for count, action, survey in _retraced(game, compass):
        here, has_guessed = survey.here, bool(unsure) and unsure[0] < count
        if action == PRESS:
            tone: Tone = "bad" if here in wasted else "info"
            title = "Press wasted" if here in wasted else "Pressed"
            yield Remark("", tone, title=title, after=count + 1, details=_why_at_a_press)
        elif count in guesses:
            why = partial(_why_a_guess, game, compass, action, has_guessed)
            yield Remark("", "bad", title="Guess", after=count, details=why)
        elif here in told or not survey.offers_choice(action):
            continue
        elif kind := kind_of(survey, here + survey.grid.offsets[action]):
            # Every tile of a room is a fork, and one plain one speaks for the rest.
            if not (kind == "plain" and last_plain == count - 1):
                tone, title = _TITLES[kind]
                why = partial(_why_sure, compass, action, has_guessed)
                yield Remark("", tone, title=title, after=count, details=why)
            last_plain = count if kind == "plain" else None
        elif not has_guessed:
            why = partial(_why_counted, compass, action)
            yield Remark("", "good", title="Counted", after=count, details=why)
        told.add(here)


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


def _retraced(game: Game, compass: Compass) -> Iterator[tuple[int, str, TrustingSurvey]]:
    """Each action with its place, and the survey as it stood before it."""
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


def _why_at_a_press(then: Game) -> Remark:
    return then.referee.hints()[-1]


def _why_sure(compass: Compass, way: Direction, has_guessed: bool, then: Game) -> Remark:
    why = why_sure(_survey_of(then, compass), way, then)
    return why._replace(text=_TRUSTING + why.text) if has_guessed else why


def _why_counted(compass: Compass, way: Direction, then: Game) -> Remark:
    step = then.tile + then.level.grid.offsets[way]
    why = why_by_counting(_survey_of(then, compass), then.steps_left)
    if why and step in why.highlights["route"]:
        return why
    text = (
        f"The walls alone cannot tell. But no way that beats {DIRECTION_NAMES[way]} fits in par, "
        "which you may know from an earlier game. So it passes for no guess."
    )
    return Remark(text, highlights={"route": [step]})


def _why_a_guess(
    game: Game, compass: Compass, way: Direction, has_guessed: bool, then: Game
) -> Remark:
    survey = _survey_of(then, compass)
    guess = why_a_guess(survey, way, NO_LIMIT if has_guessed else game.verdict.par or 0)
    text, highlights = f"{guess.text} Only a press could tell the best way.", guess.highlights
    if (sure := decide(survey)) and sure[1] == "plain" and "ruled-out" not in highlights:
        text = f"{guess.text} No way could beat {DIRECTION_NAMES[sure[0]]}."
    elif sure:
        why = why_sure(survey, sure[0], then)
        text = _TRUSTING + why.text if has_guessed else why.text
        highlights = {**why.highlights, "spot": highlights["spot"]}
    text = f"You went {DIRECTION_NAMES[way]}. {text} {_cost(game, then.steps_taken)}"
    return Remark(text.strip(), highlights=highlights)


def _cost(game: Game, taken: int) -> str:
    """What the walk itself shows of a guess, since a loss must not reveal the map."""
    try:
        back = game.tiles.index(game.tiles[taken], taken + 1)
    except ValueError:
        return ""
    return f"You were back here {back - taken:,} steps later."
