"""Why a step is sure or is not, in words and tiles, from seen facts alone."""

from collections.abc import Collection, Sequence

from mazegame.core import kernels
from mazegame.core.game import Game
from mazegame.core.grid import DIRECTION_NAMES, OPEN, WALL, Direction, Tile
from mazegame.core.kernels import DARK, OURS
from mazegame.core.referee import Highlight, Remark
from mazegame.core.text import counted
from mazegame.rules.beacon.survey import NO_LIMIT, Race, Survey

# {s} ends a verb whose subject may be one way or several. () and * are marks on the board.
_DEAD_END = "end{s} in sight"
_LOOP = "only loop{s} back here"
_POCKET = "only lead{s} into dark that is walled off from {beacon}"
_REJOIN = "can only come out at a gap marked (). {no_gain}"
_NO_SHORTER = "cannot be shorter"


def why_sure(survey: Survey, way: Direction, game: Game) -> Remark:
    """What is wrong with each other way, with the dark that is ruled out."""
    others, name = survey.onward(), DIRECTION_NAMES[way]
    step = others.pop(way)
    if not others:
        return Remark(f"Only {name} leads on.", highlights={"route": [step]})
    race = survey.race(step)
    if race.order[-1] in survey.level.exit_tiles:
        route = _our_way(survey, race, step, race.order[-1])
        text = f"{name} reaches a beacon in {counted(len(route), 'step')}. No way can be shorter."
        return Remark(text, highlights={"route": route})
    theirs = {tile for tile in race.order[1:] if not race.marks[tile] & OURS}
    by_reason: dict[str, list[Direction]] = {}
    rejoins: set[Tile] = set()
    for other, first in others.items():
        reason, gaps = _fate(survey, race, theirs, first)
        by_reason.setdefault(reason, []).append(other)
        rejoins |= gaps
    highlights = _quicker_ways(survey, race, step, rejoins, game.trail_tiles)
    words = {
        "beacon": "the beacon" if len(survey.level.exits) == 1 else "the beacons",
        "no_gain": _why_no_gain(race, name, highlights, game.arrow_tiles),
    }
    sentences = [
        f"{_listed(ways)} {reason}.".format(s="s" if len(ways) == 1 else "", **words)
        for reason, ways in by_reason.items()
    ]
    text = " ".join([*sentences, f"{name} is sure."])
    return Remark(text, highlights={**highlights, "route": [step], "ruled-out": theirs})


def why_by_counting(survey: Survey, steps_left: int | None) -> Remark | None:
    """The way that the step limit leaves, where the walls leave several."""
    ways, limit = survey.onward(), _limit(survey, steps_left)
    unbeaten = [way for way, step in ways.items() if not survey.race(step, limit).rival_home]
    if len(unbeaten) in (0, len(ways)):  # Where none can be beaten, none fits.
        return None
    text = (
        f"The walls alone cannot tell. But no way that beats {DIRECTION_NAMES[unbeaten[0]]} "
        f"fits in the {counted(steps_left or 0, 'step')} left."
    )
    return Remark(text, highlights={"route": [ways[unbeaten[0]]]})


def why_unsure(survey: Survey, steps_left: int | None) -> Remark:
    """Two ways that could each be the shortest. Which two says nothing of the real maze."""
    ways = survey.onward()

    def rival_of(step: Tile) -> str:
        race = survey.race(step, _limit(survey, steps_left))
        return survey.rival(race if race.rival_home else survey.race(step))

    one = rival_of(next(iter(ways.values())))
    short, long = sorted([one, rival_of(ways[one[0]])], key=len)
    text = f"{_listed([short[0], long[0]])} could each be the way, as marked."
    if len(short) < len(long):
        text += (
            f" {DIRECTION_NAMES[short[0]]} looks shorter, but the dark may hide a wall across it."
        )
    drawn: dict[Highlight, set[Tile]] = {
        "rival": set(_tiles(survey, short)),
        "other-rival": set(_tiles(survey, long)),
    }
    return Remark(f"{text} Nothing in sight tells which.", highlights=drawn)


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


def _fate(survey: Survey, race: Race, theirs: set[Tile], first: Tile) -> tuple[str, set[Tile]]:
    """What hemmed in the rivals that began with one tile, and the gaps in the walls round them."""
    if first not in theirs:
        return _NO_SHORTER, set()
    offsets, known = survey.grid.offsets.values(), survey.known
    region, ring, gaps = {survey.here, first}, {first}, set()
    while ring:
        beside = {tile + by for tile in ring for by in offsets} - region
        ring = beside & theirs
        region |= ring
        gaps |= {tile for tile in beside - ring if known[tile] != WALL}
    if any(known[tile] == DARK for tile in region):
        return _REJOIN if gaps else _POCKET, gaps
    if gaps:  # As across a lit room, where marking them would only confuse.
        return _NO_SHORTER, set()
    return _LOOP if sum(survey.here + by in region for by in offsets) > 1 else _DEAD_END, gaps


def _quicker_ways(
    survey: Survey, race: Race, step: Tile, rejoins: set[Tile], trail: Collection[Tile]
) -> dict[Highlight, set[Tile]]:
    """How each of some tiles is reached first: by the sure step, or from an earlier fork."""
    quicker, earlier = set(), set()
    for tile in rejoins:
        if race.marks[tile] & OURS:
            quicker.update(_our_way(survey, race, step, tile))
        elif back := _way_back(survey, tile, trail):
            quicker.update(back[:-1])
            earlier.add(back[-1])
    return {"rejoin": rejoins, "quicker": quicker - rejoins - {step}, "earlier": earlier}


def _why_no_gain(
    race: Race, sure: str, drawn: dict[Highlight, set[Tile]], arrows: Collection[Tile]
) -> str:
    """Why the tiles where a way rejoins are not worth reaching by it."""
    by_sure_step = [race.marks[tile] & OURS for tile in drawn["rejoin"]]
    if all(by_sure_step):
        return f"{sure} gets there as soon or sooner"
    if any(by_sure_step):
        return f"Each is as near by {sure}, or was nearer from the fork at *"
    if all(fork in arrows for fork in drawn["earlier"]):
        return "It was nearer from *. The needle takes the shortest way, and did not send you there"
    return "It was nearer from the fork at *, and you ruled it out then"


def _our_way(survey: Survey, race: Race, step: Tile, tile: Tile) -> list[Tile]:
    return survey.grid.walk(step, kernels.trace_back(race.marks, survey.grid.stride, step, tile))


def _way_back(survey: Survey, tile: Tile, trail: Collection[Tile]) -> list[Tile]:
    """The end of the shortest seen way to a tile, backwards as far as the trail. Empty if none."""
    way = [tile]
    while way[-1] not in trail:
        floor = [
            beside
            for by in survey.grid.offsets.values()
            if survey.known[beside := way[-1] + by] == OPEN
            and survey.by_start[beside] < survey.by_start[way[-1]]
        ]
        if not floor:
            return []
        way.append(floor[0])
    return way


def _limit(survey: Survey, steps_left: int | None) -> int:
    return NO_LIMIT if steps_left is None else survey.taken + steps_left


def _tiles(survey: Survey, route: str) -> list[Tile]:
    return survey.grid.walk(survey.here, route)[1:]


def _listed(ways: Sequence[Direction]) -> str:
    *first, last = (DIRECTION_NAMES[way] for way in ways)
    return f"{', '.join(first)} and {last}" if first else last
