"""Explains a fork to the player: why one way is right, or why nothing seen so far can tell.

Each explanation is read off a race (see survey.py). The tiles that the rivals took are ruled out,
and are drawn striped. A *gap* is an open tile at the edge of those, where the rivals were stopped
because some other path reaches it at least as soon. Nothing here looks at what the dark hides.
"""

from collections.abc import Collection, Sequence

from mazegame.core.game import Game
from mazegame.core.grid import DIRECTION_NAMES, OPEN, WALL, Direction, Tile
from mazegame.core.kernels.flags import DARK, OURS
from mazegame.core.referee import Highlight, Remark
from mazegame.core.text import counted
from mazegame.rules.beacon.survey import NO_LIMIT, Race, Survey

# Each of these follows the names of one or more ways. {s} is the verb's ending if there is one way.
_DEAD_END = "lead{s} to a dead end."
_LOOP = "only lead{s} round in a loop."
_WALLED_OFF = "only lead{s} into dark that is walled off from {beacon}."
_REJOINS = "can only lead to the shaded {gap}. {why_no_gain}"
_NO_SHORTER = "might tie with going {best}, but can never beat it."


def name(way: Direction) -> str:
    return DIRECTION_NAMES[way].lower()


def why_sure(survey: Survey, way: Direction, game: Game) -> Remark:
    """Explain why `way` is right, by saying what is wrong with each of the other ways."""
    others = survey.onward()
    step = others.pop(way)
    if not others:
        return Remark(f"The only way forward is {name(way)}.")
    race = survey.race(step)
    if race.order[-1] in survey.level.exit_tiles:
        line = survey.walk_to(race.order[-1], race)
        steps = counted(len(line) - 1, "step")
        text = f"The thick line goes {name(way)} to a beacon in {steps}. No way is shorter."
        return Remark(text, highlights={"line": line})
    ruled_out = {tile for tile in race.order[1:] if not race.flags[tile] & OURS}
    ways_by_reason: dict[str, list[Direction]] = {}
    gaps: set[Tile] = set()
    for other, first in others.items():
        reason, its_gaps = _what_stops(survey, first, ruled_out)
        ways_by_reason.setdefault(reason, []).append(other)
        gaps |= its_gaps
    no_gain = _why_no_gain(survey, race, way, gaps, ruled_out, game)
    words = {
        "beacon": "the beacon" if len(survey.level.exits) == 1 else "the beacons",
        "best": name(way),
        "gap": "gap" if len(gaps) == 1 else "gaps",
        "why_no_gain": no_gain.text,
    }
    sentences = [
        f"{_listed(ways)} {reason}".format(s="s" if len(ways) == 1 else "", **words)
        for reason, ways in ways_by_reason.items()
    ]
    if not ruled_out:
        return Remark(" ".join([*sentences, f"So the way is {name(way)}."]))
    sentences.append(f"That rules out the striped tiles, so the way is {name(way)}.")
    return Remark(" ".join(sentences), highlights={**no_gain.highlights, "striped": ruled_out})


def way_by_counting(survey: Survey, steps_left: int | None) -> Direction | None:
    """Return a way that must be right once routes longer than `steps_left` are ignored, if any."""
    ways, limit = survey.onward(), _limit(survey, steps_left)
    unbeaten = [way for way, step in ways.items() if not survey.race(step, limit).rival_end]
    # If every way is unbeaten, that is only because no route fits in the steps that are left.
    return unbeaten[0] if 0 < len(unbeaten) < len(ways) else None


def why_by_counting(way: Direction, steps_left: int | None) -> Remark:
    left = counted(steps_left or 0, "step")
    return Remark(
        f"The walls alone do not show the way. But with only {left} left, "
        f"no other way can do better than {name(way)}."
    )


def why_unsure(survey: Survey, steps_left: int | None) -> Remark:
    """Return a remark that draws two ways that could each be best, using only what was seen."""

    def rival_of(step: Tile) -> list[Tile]:
        race = survey.race(step, _limit(survey, steps_left))
        race = race if race.rival_end else survey.race(step)
        return survey.walk_to(race.rival_end, race)

    one = rival_of(next(iter(survey.onward().values())))
    short, long = sorted([one, rival_of(one[1])], key=len)
    text = (
        f"The best way could be the thick line going {_heading(survey, short)}, "
        f"or the double line going {_heading(survey, long)}."
    )
    if len(short) < len(long):
        text += " The thick line looks shorter, but a wall may cross it."
    lines: dict[Highlight, list[Tile]] = {"line": short, "double-line": long}
    return Remark(f"{text} Only the compass can tell.", highlights=lines)


def why_a_guess(survey: Survey, way: Direction, limit: int) -> Remark:
    """Explain why a step was a guess: it led nowhere, or another way might have been shorter."""
    step = survey.here + survey.grid.offsets[way]
    if dead_end := survey.walled_off(step):
        text = "The walls that you had seen already ruled out the striped tiles."
        return Remark(text, highlights={"striped": dead_end})
    race = survey.race(step, limit)
    rival = survey.walk_to(race.rival_end, race)
    text = f"The thick line going {_heading(survey, rival)} was a shorter way."
    if any(survey.known[tile] == DARK for tile in rival):
        text = (
            f"You could not rule out going {_heading(survey, rival)}. The dark might have blocked "
            "your way, and left the thick line open."
        )
    return Remark(text, highlights={"line": rival})


def _what_stops(survey: Survey, first: Tile, ruled_out: set[Tile]) -> tuple[str, set[Tile]]:
    """Return what is wrong with the way that starts at `first`, and where it comes out."""
    if first not in ruled_out:
        return _NO_SHORTER, set()
    offsets, known = survey.grid.offsets.values(), survey.known
    region, ring, gaps = {survey.here, first}, {first}, set()
    while ring:
        beside = {tile + by for tile in ring for by in offsets} - region
        ring = beside & ruled_out
        region |= ring
        gaps |= {tile for tile in beside - ring if known[tile] != WALL}
    if any(known[tile] == DARK for tile in region):
        return _REJOINS if gaps else _WALLED_OFF, gaps
    if gaps:  # The way crosses lit floor, as in a room. Shading its edge would only confuse.
        return _NO_SHORTER, set()
    return _LOOP if sum(survey.here + by in region for by in offsets) > 1 else _DEAD_END, gaps


def _why_no_gain(
    survey: Survey, race: Race, way: Direction, gaps: set[Tile], ruled_out: set[Tile], game: Game
) -> Remark:
    """Explain why the other ways gain nothing by coming out at the tiles in `gaps`.

    Those tiles are reached as soon by going `way`, or sooner from an earlier fork.
    """
    if not gaps:
        return Remark("")

    def is_tie(line: list[Tile]) -> bool:
        beside = ruled_out.intersection(line[-1] + by for by in survey.grid.offsets.values())
        return any(len(survey.walk_to(tile, race)) < len(line) for tile in beside)

    ours = {gap for gap in gaps if race.flags[gap] & OURS}
    ahead = [survey.walk_to(gap, race) for gap in sorted(ours)]
    behind = [_way_from_walk(survey, gap, game.visited_tiles) for gap in sorted(gaps - ours)]
    lines = [line for line in (*ahead, *behind) if len(line) > 1]
    drawn: dict[Highlight, Collection[Tile]] = {"shaded": gaps}
    if not lines:
        return Remark("Going round that way would only add steps.", highlights=drawn)
    drawn["line"] = [tile for line in lines for tile in line]
    if not behind:
        ties = set(map(is_tie, ahead))
        when = "as soon or sooner" if len(ties) > 1 else "just as soon" if any(ties) else "sooner"
        text = f"The thick line going {name(way)} gets there {when}."
    elif ahead:
        text = "The thick line reaches each gap at least as soon."
    elif (forks := {line[0] for line in behind if line}) <= game.arrow_tiles.keys():
        text = "If the best way led there, your earlier arrow would have followed the thick line."
        drawn["earlier"] = forks
    else:
        text = "The thick line is a shorter way to it, which you have already turned down."
    return Remark(text, highlights=drawn)


def _way_from_walk(survey: Survey, tile: Tile, walked: Collection[Tile]) -> list[Tile]:
    """Return the shortest seen way to `tile`, from where it leaves the `walked` tiles, if any."""
    way = [tile]
    while way[-1] not in walked:
        nearer = [
            beside
            for by in survey.grid.offsets.values()
            if survey.known[beside := way[-1] + by] == OPEN
            and survey.by_start[beside] < survey.by_start[way[-1]]
        ]
        if not nearer:
            return []
        way.append(nearer[0])
    return way[::-1]


def _limit(survey: Survey, steps_left: int | None) -> int:
    return NO_LIMIT if steps_left is None else survey.taken + steps_left


def _heading(survey: Survey, walk: Sequence[Tile]) -> str:
    """Return the name of the direction in which a walk starts."""
    return next(name(way) for way, by in survey.grid.offsets.items() if walk[0] + by == walk[1])


def _listed(ways: Sequence[Direction]) -> str:
    """Return the names of some ways as the start of a sentence, such as "North and east"."""
    *first, last = map(name, ways)
    return (f"{', '.join(first)} and {last}" if first else last).capitalize()
