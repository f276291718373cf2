"""The verdict of a beacon level."""

from dataclasses import dataclass, field

from mazegame.core.compass import Compass
from mazegame.core.game import Game
from mazegame.core.grid import PRESS
from mazegame.core.level import Level
from mazegame.rules.beacon.careful import LEAST_REASONED, Fork, Tally, walk_carefully
from mazegame.rules.beacon.referee import BeaconReferee
from mazegame.rules.route import RouteVerdict


@dataclass(frozen=True)
class BeaconVerdict(RouteVerdict):
    forks: tuple[Fork, ...] = field(default=(), repr=False)
    """The forks of the proof, in order."""

    TOO_FEW_PRESSES = "Not winnable without guessing"
    PAR_IS_A_CLUE = True

    def referee(self, game: Game) -> BeaconReferee:
        return BeaconReferee(game, self.guide)

    @property
    def tally(self) -> Tally:
        return Tally.of(self.forks)

    @property
    def good(self) -> bool:
        """No press to spare, a pressed fork, and two reasoned forks, one of them a trap."""
        pressed, _, reasoned, traps = self.tally
        tight = self.winnable and self.compass == pressed
        return tight and pressed > 0 and reasoned >= LEAST_REASONED and traps > 0


def judge_beacon(level: Level) -> BeaconVerdict:
    compass = Compass(level.grid, level.exit_tiles)
    if not compass.reaches(level.start_tile):
        return BeaconVerdict(None, None, level.compass, level.steps, None, compass)
    proof, forks = walk_carefully(level, compass)
    needed = proof.count(PRESS)
    presses = needed if level.compass is None else level.compass
    return BeaconVerdict(len(proof) - needed, needed, presses, level.steps, proof, compass, forks)
