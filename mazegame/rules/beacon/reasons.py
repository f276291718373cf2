"""Why a step is sure or is not, in words and tiles, from seen facts alone."""

from collections.abc import Sequence

from mazegame.core.grid import DIRECTION_NAMES, WALL, Direction, Tile
from mazegame.core.kernels import DARK, OURS
from mazegame.core.referee import Remark
from mazegame.rules.beacon.survey import NO_LIMIT, Race, Survey

# {s} ends a verb whose subject may be one way or several.
_DEAD_END = "end{s} in sight"
_LOOP = "only loop{s} back here"
_POCKET = "only lead{s} into dark that is walled off from {beacon}"
_BACK = "only come{s} round to a way you have passed"
_REJOIN = "only come{s} round to where {sure} leads"
_HEMMED_IN = "only come{s} round to ways you have seen"
_NO_SHORTER = "cannot be shorter"


def why_sure(survey: Survey, way: Direction) -> Remark:
    """What is wrong with each other way, with the dark that is ruled out."""
    others, name = survey.onward(), DIRECTION_NAMES[way]
    step = others.pop(way)
    if not others:
        return Remark(f"Only {name} leads on.", highlights={"route": [step]})
    race = survey.race(step)
    theirs = {tile for tile in race.order[1:] if not race.marks[tile] & OURS}
    by_reason: dict[str, list[Direction]] = {}
    for other, first in others.items():
        by_reason.setdefault(_reason(survey, race, theirs, first), []).append(other)
    beacon = "the beacon" if len(survey.level.exits) == 1 else "the beacons"
    sentences = [
        f"{_listed(ways)} {reason}.".format(s="s" * (len(ways) == 1), beacon=beacon, sure=name)
        for reason, ways in by_reason.items()
    ]
    text = " ".join([*sentences, f"{name} is sure."])
    return Remark(text, highlights={"route": [step], "ruled-out": theirs})


def why_unsure(survey: Survey) -> Remark:
    """Two ways that could each be the shortest. Which two says nothing of the real maze."""
    ways = survey.onward()
    one = survey.rival(survey.race(next(iter(ways.values()))))
    other = survey.rival(survey.race(ways[one[0]]))
    names = _listed([way for way in ways if way in (one[0], other[0])])
    text = f"{names} could each be the shorter way, as marked. Nothing in sight tells which."
    return Remark(text, highlights={"rival": {*_tiles(survey, one), *_tiles(survey, other)}})


def why_a_guess(survey: Survey, way: Direction, limit: int = NO_LIMIT) -> Remark:
    step = survey.here + survey.grid.offsets[way]
    rival = survey.rival(survey.race(step, limit))
    tiles = _tiles(survey, rival)
    if pocket := survey.cut_off(step):
        text = "The walls that you had seen left no way out there."
        return Remark(text, highlights={"rival": tiles, "spot": [step], "ruled-out": pocket})
    verb = "might have been" if any(survey.known[tile] == DARK for tile in tiles) else "was"
    text = f"The marked way {DIRECTION_NAMES[rival[0]]} {verb} shorter."
    return Remark(text, highlights={"rival": tiles, "spot": [step]})


def _reason(survey: Survey, race: Race, theirs: set[Tile], first: Tile) -> str:
    """What hemmed in the rivals that began with one tile."""
    if first not in theirs:
        return _NO_SHORTER
    offsets, known = survey.grid.offsets.values(), survey.known
    region, ring, edge = {survey.here, first}, {first}, set()
    while ring:
        beside = {tile + by for tile in ring for by in offsets} - region
        ring = beside & theirs
        region |= ring
        edge |= {tile for tile in beside - ring if known[tile] != WALL}
    if not edge:
        if any(known[tile] == DARK for tile in region):
            return _POCKET
        return _LOOP if sum(survey.here + by in region for by in offsets) > 1 else _DEAD_END
    if survey.grid.position(race.order[-1]) in survey.level.exits:
        return _NO_SHORTER
    ours = [race.marks[tile] & OURS for tile in edge]
    return _REJOIN if all(ours) else _HEMMED_IN if any(ours) else _BACK


def _tiles(survey: Survey, route: str) -> list[Tile]:
    return survey.grid.walk(survey.here, route)[1:]


def _listed(ways: Sequence[Direction]) -> str:
    *first, last = (DIRECTION_NAMES[way] for way in ways)
    return f"{', '.join(first)} and {last}" if first else last
