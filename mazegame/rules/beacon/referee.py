"""One game under the beacon rule: its guesses, its hints, and where a run stops."""

from bisect import insort

from mazegame.core.compass import Compass
from mazegame.core.game import Game
from mazegame.core.grid import Direction, Tile
from mazegame.core.kernels import DARK
from mazegame.core.level import Level
from mazegame.core.referee import Remark
from mazegame.core.sight import Sight
from mazegame.core.text import counted
from mazegame.rules.beacon.careful import decide
from mazegame.rules.beacon.reasons import why_by_counting, why_sure, why_unsure
from mazegame.rules.beacon.review import guesses_among, moments, out_of_reach
from mazegame.rules.beacon.survey import NO_LIMIT, Survey, given_tiles
from mazegame.rules.route import RouteReferee

_AT_A_GLANCE = 6
"""The most tiles in a dead end that a run passes by."""


def opening_sight(level: Level) -> Sight:
    """What shows before the lantern is lit."""
    sight = Sight(level.grid, level.light)
    for tile in given_tiles(level):
        sight.feel(tile)
    return sight


class BeaconReferee(RouteReferee):
    gives_authors_hint = True
    no_hint = "There is nothing to choose here. Ask at a fork."

    def __init__(self, game: Game, guide: Compass) -> None:
        super().__init__(game, guide)
        self.unsure_moves: list[int] = []
        """The places among the actions of all moves that were not sure. Not told during play."""
        self._wasted: set[Tile] = set()
        self._distance = game.verdict.par or 0
        self._survey = None if game.verdict.par is None else Survey(game.level, guide)

    def new_sight(self) -> Sight:
        return opening_sight(self.game.level)

    def enter(self, tile: Tile) -> bool:
        game, survey = self.game, self._survey
        if survey:
            limit = NO_LIMIT if self.unsure_moves else game.verdict.par or 0
            followed = game.arrow_tiles.get(survey.here) == game.actions[-1]
            guessed = not followed and not survey.certainty(tile, limit)
            if guessed:
                self.unsure_moves.append(len(game.actions) - 1)
            self._distance += self._guide.slope(survey.here, tile)
            survey.advance(tile, guessed=guessed)
        return super().enter(tile)

    def press(self) -> Direction:
        if self._survey and decide(self._survey):
            self._wasted.add(self.game.tile)
            self.news = "That press was not needed: a hint shows why, free."
        return super().press()

    def press_was_wasted(self) -> bool:
        return self.game.tile in self._wasted

    def third_star(self, banned_help: str) -> str:
        return f"Use no guess or {banned_help}"

    def third_star_fault(self) -> str:
        count = self.guess_count()
        return f"You guessed at {counted(count, 'fork')}." if count else ""

    def flawless(self) -> bool:
        return not self.unsure_moves

    def guess_count(self) -> int:
        return len(guesses_among(self.game, self._guide, self.unsure_moves))

    def tally(self) -> str:
        count = self.guess_count()
        return counted(count, "guess") if count else "no guess"

    def way_on(self, ways: list[Direction]) -> Direction | None:
        """A run keeps out of short dead ends, and passes a fork only if that leaves one way."""
        return super().way_on([way for way in ways if not self._ends_at_a_glance(way)])

    def hopeless(self) -> Remark | None:
        left = self.game.steps_left
        # No possible way is longer than the real one, so most keys need no flood.
        if not self._survey or self.game.over or left is None or self._distance <= left:
            return None
        if self._survey.shortest_possible() <= left:
            return None
        steps = counted(left, "step")
        return Remark(f"Even a straight way through the dark is too long for {steps}.", "bad")

    def hints(self) -> list[Remark]:
        survey, game = self._survey, self.game
        if not survey or game.over:
            return []
        if game.tile in game.arrow_tiles:
            why = self.why_here()
            return [why._replace(title="Not needed") if self.press_was_wasted() else why]
        if len(set(game.level.grid.ways(game.tile).values()) - set(game.tiles[-2:])) < 2:
            return []
        if decide(survey):
            hints = [Remark("This fork can be reasoned out. Save your press."), self.why_here()]
            # An author's hint is about reasoning, and would mislead where only a press can tell.
            if game.level.hint:
                hints.append(Remark(f"The author adds: {game.level.hint}"))
            return hints
        if why_by_counting(survey, game.steps_left):
            return [Remark("Press here, or count the steps that are left."), self.why_here()]
        advice = "Press here." if game.presses_left else "You will have to guess."
        return [Remark(f"This fork cannot be reasoned out. {advice}"), self.why_here()]

    def hints_cost_a_star(self) -> bool:
        """Not where an arrow has already told the way."""
        return self.game.tile not in self.game.arrow_tiles

    def why_here(self) -> Remark:
        """Why a step from here is sure, or why none is."""
        survey, left = self._survey, self.game.steps_left
        assert survey
        if sure := decide(survey):
            return why_sure(survey, sure[0], self.game)
        return why_by_counting(survey, left) or why_unsure(survey, left)

    def review(self) -> list[Remark]:
        if not self._survey:
            return []
        remarks = list(moments(self.game, self._guide, self.unsure_moves, self._wasted))
        if loss := out_of_reach(self.game):
            insort(remarks, loss, key=lambda remark: remark.after or 0)
        return remarks

    def _ends_at_a_glance(self, way: Direction) -> bool:
        if not self._survey:
            return False
        grid, here, known = self.game.level.grid, self.game.tile, self._survey.known
        branch = [here + grid.offsets[way]]
        for tile in branch:
            beside = [tile + by for by in grid.offsets.values()]
            if tile in self.goals or len(branch) > _AT_A_GLANCE:
                return False
            if any(known[step] == DARK for step in beside):
                return False
            branch += [step for step in beside if not known[step] and step not in (here, *branch)]
        return True
