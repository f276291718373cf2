"""Referees one beacon game: notes its guesses and wasted presses, and gives its hints."""

from bisect import insort

from mazegame.core.compass import Compass
from mazegame.core.game import Game
from mazegame.core.grid import Direction, Tile
from mazegame.core.kernels.flags import DARK
from mazegame.core.level import Level
from mazegame.core.referee import Remark
from mazegame.core.sight import Sight
from mazegame.core.text import counted
from mazegame.rules.beacon.careful import decide
from mazegame.rules.beacon.reasons import way_by_counting, why_by_counting, why_sure, why_unsure
from mazegame.rules.beacon.review import (
    SEE_REVIEW,
    WASTED_PRESS,
    guesses_among,
    moments,
    out_of_reach,
)
from mazegame.rules.beacon.survey import NO_LIMIT, Survey, given_tiles
from mazegame.rules.route import RouteReferee

_SHORT_DEAD_END = 6
"""A run (Shift and a direction) passes a fully seen dead end of at most this many tiles."""


def opening_sight(level: Level) -> Sight:
    """Return what the player knows before looking around: the beacons and the outer wall."""
    sight = Sight(level.grid, level.light)
    for tile in given_tiles(level):
        sight.feel(tile)
    return sight


class BeaconReferee(RouteReferee):
    gives_authors_hint = True
    no_hint = "There is nothing to choose here. Ask for a hint at a fork."

    def __init__(self, game: Game, guide: Compass) -> None:
        super().__init__(game, guide)
        self.unsure_steps: list[int] = []
        """The index in `game.actions` of each step that the player could not know to be right."""
        self._wasted: set[Tile] = set()
        self._distance = game.verdict.par or 0
        """The true number of steps from the player to the nearest beacon."""
        self._survey = None if game.verdict.par is None else Survey(game.level, guide)

    def new_sight(self) -> Sight:
        return opening_sight(self.game.level)

    def enter(self, tile: Tile) -> bool:
        game, survey = self.game, self._survey
        if survey:
            # A player may remember the fewest steps, and so rule out any way that is longer.
            limit = game.verdict.par or 0
            if self.unsure_steps:  # After a guess, they can still count the steps that are left.
                left = game.steps_left
                limit = NO_LIMIT if left is None else survey.taken + 1 + left
            followed = game.arrow_tiles.get(survey.here) == game.actions[-1]
            guessed = not followed and not survey.certainty(tile, limit)
            if guessed:
                self.unsure_steps.append(len(game.actions) - 1)
            self._distance += self._guide.slope(survey.here, tile)
            survey.advance(tile, guessed=guessed)
        return super().enter(tile)

    def press(self) -> Direction:
        if self._survey and decide(self._survey):
            self._wasted.add(self.game.tile)
            self.news = "You did not need that press. Press i to see why."
        return super().press()

    def press_was_wasted(self) -> bool:
        return self.game.tile in self._wasted

    def third_star(self, banned_help: str) -> str:
        return f"No guess and no {banned_help}"

    def third_star_fault(self) -> str:
        count = self.guess_count()
        return f"You made {counted(count, 'guess')}." if count else ""

    def flawless(self) -> bool:
        return not self.unsure_steps

    def guess_count(self) -> int:
        return len(guesses_among(self.game, self._guide, self.unsure_steps))

    def tally(self) -> str:
        count = self.guess_count()
        return counted(count, "guess") if count else "no guess"

    def way_on(self, ways: list[Direction]) -> Direction | None:
        """Return the one way that is left when short dead ends are ignored, if there is one."""
        return super().way_on([way for way in ways if not self._is_short_dead_end(way)])

    def hopeless(self) -> Remark | None:
        left = self.game.steps_left
        # If the real route fits in the steps left, there is no need to search for a possible one.
        if not self._survey or self.game.over or left is None or self._distance <= left:
            return None
        if self._survey.shortest_possible() <= left:
            return None
        text = f"You cannot reach the beacon in {counted(left, 'step')}, even in the best case."
        return Remark(text + SEE_REVIEW * bool(self.unsure_steps), "bad")

    def hints(self) -> list[Remark]:
        survey, game = self._survey, self.game
        if not survey or game.over:
            return []
        if game.tile in game.arrow_tiles:
            return [self.why_here()._replace(title=WASTED_PRESS if self.press_was_wasted() else "")]
        if len(set(game.level.grid.ways(game.tile).values()) - set(game.tiles[-2:])) < 2:
            return []
        tips = []
        if decide(survey):
            advice = "You can work this fork out without a press. Where can each way lead?"
            # The level's own hint is about working forks out, and would mislead at any other fork.
            tips = [Remark(game.level.hint)] if game.level.hint else []
        elif way_by_counting(survey, game.steps_left):
            advice = "Count the steps that you have left, and you can work this fork out."
        elif game.presses_left:
            advice = "You have not seen enough to work this fork out. Press the compass."
        else:
            advice = "This fork needs a press and you have none left, so you will have to guess."
            advice += " You used one earlier that you did not need." * bool(self._wasted)
        return [Remark(advice), self.why_here(), *tips]

    def hints_cost_a_star(self) -> bool:
        """Return False on an arrow, and where a hint can only tell the player to guess."""
        game, survey = self.game, self._survey
        if not survey or game.tile in game.arrow_tiles:
            return False
        return bool(game.presses_left or decide(survey) or way_by_counting(survey, game.steps_left))

    def why_here(self) -> Remark:
        """Explain which way is right from the player's tile, or why only the compass can tell."""
        survey, left = self._survey, self.game.steps_left
        assert survey
        if sure := decide(survey):
            return why_sure(survey, sure[0], self.game)
        way = way_by_counting(survey, left)
        return why_by_counting(way, left) if way else why_unsure(survey, left)

    def review(self) -> list[Remark]:
        if not self._survey:
            return []
        remarks = list(moments(self.game, self._guide, self.unsure_steps, self._wasted))
        if loss := out_of_reach(self.game):
            insort(remarks, loss, key=lambda remark: remark.after or 0)
        return remarks

    def _is_short_dead_end(self, way: Direction) -> bool:
        if not self._survey:
            return False
        grid, here, known = self.game.level.grid, self.game.tile, self._survey.known
        branch = [here + grid.offsets[way]]
        for tile in branch:
            beside = [tile + by for by in grid.offsets.values()]
            is_open_ended = tile in self.goals or any(known[step] == DARK for step in beside)
            if is_open_ended or len(branch) > _SHORT_DEAD_END:
                return False
            branch += [step for step in beside if not known[step] and step not in (here, *branch)]
        return True
