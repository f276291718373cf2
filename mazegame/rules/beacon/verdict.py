"""Works out whether a beacon level can be won without guessing, and whether it is a good puzzle."""

from dataclasses import dataclass, field

from mazegame.core.compass import Compass
from mazegame.core.game import Game
from mazegame.core.grid import PRESS
from mazegame.core.level import Level
from mazegame.core.text import counted
from mazegame.rules.beacon.careful import LEAST_REASONED, Fork, Tally, walk_carefully
from mazegame.rules.beacon.referee import BeaconReferee
from mazegame.rules.route import RouteVerdict


@dataclass(frozen=True)
class BeaconVerdict(RouteVerdict):
    forks: tuple[Fork, ...] = field(default=(), repr=False)
    """The forks that the solution passes, in order, each with its kind."""

    TOO_FEW_PRESSES = "Not winnable without guessing"
    PAR_IS_A_CLUE = True

    def referee(self, game: Game) -> BeaconReferee:
        return BeaconReferee(game, self.guide)

    @property
    def tally(self) -> Tally:
        return Tally.of(self.forks)

    @property
    def good(self) -> bool:
        return not self.lacks

    @property
    def lacks(self) -> list[str]:
        """A phrase for each thing that the level still needs in order to be a good puzzle."""
        pressed, _, reasoned, traps = self.tally
        wants = {
            "a way out within the steps": self.par is None or self.short_of_steps,
            "a fork that takes a press": not pressed,
            f"exactly {counted(pressed, 'press')}": pressed and self.compass != pressed,
            counted(LEAST_REASONED - reasoned, "more reasoned fork"): reasoned < LEAST_REASONED,
            "a trap (a dead way that looks nearer)": not traps,
        }
        return [want for want, is_missing in wants.items() if is_missing]


def judge_beacon(level: Level) -> BeaconVerdict:
    compass = Compass(level.grid, level.exit_tiles)
    if not compass.reaches(level.start_tile):
        return BeaconVerdict(None, None, level.compass, level.steps, None, compass)
    proof, forks = walk_carefully(level, compass)
    needed = proof.count(PRESS)
    presses = needed if level.compass is None else level.compass
    return BeaconVerdict(len(proof) - needed, needed, presses, level.steps, proof, compass, forks)
