"""Measures how hard a doors level is, and warns its author if it is too easy.

The measures come from two imaginary players. The *hasty player* presses at the first chance and
walks to the nearest door, and a good level defeats them. The *random player* picks any sensible
action, and the *luck* of a level is how unlikely they are to win. docs/reference.md has examples.
"""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import replace
from heapq import nlargest
from itertools import pairwise
from math import inf, log2
from typing import NamedTuple

from mazegame.core.compass import Compass
from mazegame.core.game import Game
from mazegame.core.grid import PRESS, Tile
from mazegame.core.interrupt import checkpoint
from mazegame.core.kinds import TERRAIN, Kind
from mazegame.core.level import Level
from mazegame.rules.doors.chart import members
from mazegame.rules.doors.referee import DoorsReferee
from mazegame.rules.doors.solver import DEEP_DETOUR, DoorSolver, Situation
from mazegame.rules.doors.verdict import DoorsVerdict
from mazegame.rules.protocol import Difficulty, Flaw

BITE = 4
"""Terrain *bites*, or matters, if removing it changes the fewest steps by at least this many."""
_MOST_SITUATIONS = 12_000
"""A measure of difficulty stops being exact after it has looked at this many game states."""

_Walker = tuple[Situation, Tile | None]
"""The state of a game played at random, and the tile just left, which that player avoids."""
USUAL_EXTRA_STEPS = 2
"""A level usually allows this many steps more than the fewest, for one wrong step and back."""
_TERRAIN_CURES = {
    Kind.LODESTONE: "Spread the lodestone over the best tiles to press on, or remove it.",
    Kind.SPARE: "Give one press fewer, or move the spare press off the best route.",
    Kind.MILESTONE: "Give one press fewer, or move the milestone (=) nearer to the best route.",
}


class Luck(NamedTuple):
    """How seldom a player who acts at random wins: at n bits, they win one game in 2 ** n."""

    bits: float
    exact: bool
    """False if there were too many ways to win to count them all. Then `bits` is too high."""

    def __str__(self) -> str:
        if self.bits == inf:
            return "no luck would do" if self.exact else "too much to count"
        return f"{'' if self.exact else 'at most '}{self.bits:.1f} bits"


def explain(level: Level, verdict: DoorsVerdict) -> Difficulty:
    """Return the figures that `check --explain` and the editor show for a level."""
    by_presses = "  ".join(f"{n}:{par}" for n, par in enumerate(pars(verdict.solver)))
    facts = [("par by presses", by_presses), ("detour", f"{detour(verdict):,}")]
    if not verdict.winnable:
        return Difficulty(facts)
    hasty_wins = play_hastily(level, verdict).won
    facts.append(("hasty player", "wins" if hasty_wins else "loses"))
    facts.append(("deep", "yes" if is_deep(level, verdict) else "no"))
    if detour(verdict) < DEEP_DETOUR:
        facts.append(
            ("to be deep", f"a detour of {DEEP_DETOUR}: try a press fewer, or a door more")
        )
    elif hasty_wins:
        facts.append(("to be deep", "the hasty player must lose"))
    idle = dict(idle_terrain(level, verdict.solver, verdict.compass or 0))
    facts += [(f"{kind.word} bites", "no" if kind in idle else "yes") for kind in kinds_in(level)]
    facts.append(("luck needed", str(luck(verdict))))
    tiles, complete = first_presses(verdict)
    label = "first press" if complete else "first press (some)"
    return Difficulty(facts, {label: sorted(map(level.grid.position, tiles))} if tiles else {})


def kinds_in(level: Level) -> list[Kind]:
    """Return the kinds of terrain that a level has."""
    return [kind for kind in TERRAIN if level.tiles_of(kind)]


def solver_without(kinds: Container[Kind], level: Level, solver: DoorSolver) -> DoorSolver:
    """Return a solver for the level with plain floor in place of some kinds of terrain."""
    specials = tuple((at, kind) for at, kind in level.specials if kind not in kinds)
    return DoorSolver(solver.chart.with_terrain_of(replace(level, specials=specials)))


def idle_terrain(level: Level, solver: DoorSolver, presses: int) -> Iterator[tuple[Kind, str]]:
    """Yield each kind of terrain that hardly changes a level's fewest steps, with the reason.

    Spare presses are also yielded if they can be fetched with no extra walking.
    """
    par = solver.total(solver.start(presses))
    for kind in kinds_in(level):
        plain = solver_without([kind], level, solver)
        start, all_in_hand = plain.start(presses), plain.start(presses + len(solver.chart.spares))
        # Lodestone blocks presses, so it can only add steps. Other terrain can only save them.
        if kind == Kind.LODESTONE:
            bites = plain.fits(start, par - BITE)
        else:
            bites = not plain.fits(start, par + BITE - 1)
        if not bites:
            plain_par = plain.total(start)
            yield kind, f"with plain floor there, par would be {plain_par:,} against {par:,}"
        elif kind == Kind.SPARE and not plain.fits(all_in_hand, par - 1):
            yield kind, "it lies on the way, so fetching it costs nothing"


def pars(solver: DoorSolver) -> list[int]:
    """Return the fewest steps that win with no press, with one, and so on while presses help."""
    chart, found = solver.chart, list[int]()
    for presses in range(len(chart.tiles)):
        found.append(solver.total(solver.start(presses)))
        if found[-1] == chart.farthest(chart.all, chart.start):
            break
    return found[: found.index(found[-1]) + 1]


def detour(verdict: DoorsVerdict) -> int:
    """Return how many steps longer the best plan is than a straight walk to the farthest door."""
    chart = verdict.solver.chart
    return (verdict.par or 0) - chart.farthest(chart.all, chart.start)


def play_hastily(level: Level, verdict: DoorsVerdict) -> Game:
    """Play a whole game as the hasty player, and return it.

    They press whenever that would rule out a door, and otherwise step toward the nearest door.
    """
    game, chart = Game(level, verdict), verdict.solver.chart
    referee = DoorsReferee.of(game)
    while not game.over:
        if len(verdict.solver.needles(referee.now)) > 1:
            game.act(PRESS)
        nearest = min(members(referee.now.doors), key=lambda door: chart.distance(door, game.tile))
        direction = chart.compasses[nearest].needle(game.tile)
        assert direction
        game.act(direction)
    return game


def is_deep(level: Level, verdict: DoorsVerdict) -> bool:
    """Return whether the level needs a real detour, and is lost by pressing at the first chance."""
    return detour(verdict) >= DEEP_DETOUR and not play_hastily(level, verdict).won


def luck(verdict: DoorsVerdict) -> Luck:
    """Return how unlikely it is that a player who picks sensible actions at random will win.

    It follows all their games at once, one action at a time, with the chance of each. Games that
    are lost are dropped. If too many remain, only the likeliest are followed.
    """
    solver, chart, limit = verdict.solver, verdict.solver.chart, verdict.steps or 0
    walkers: dict[_Walker, float] = {(solver.start(verdict.compass or 0), None): 1}
    guides = {tile: Compass(chart.grid, [tile]) for tile in chart.spares | chart.milestones}
    most_at_once = max(_MOST_SITUATIONS // (verdict.par or 1), 4)
    won, exact, looked_at = 0.0, True, 0
    while walkers and looked_at < 2 * _MOST_SITUATIONS:
        checkpoint()
        following: dict[_Walker, float] = defaultdict(float)
        for walker, chance in walkers.items():
            if walker[0].doors.bit_count() == 1:
                won += chance
                continue
            for option, share in _sensible_actions(solver, guides, *walker):
                if solver.fits(option[0], limit):
                    following[option] += chance * share
        looked_at += len(walkers)
        exact = exact and len(following) <= most_at_once
        walkers = dict(nlargest(most_at_once, following.items(), key=lambda item: item[1]))
    return Luck(max(0, -log2(won)) if won else inf, exact and not walkers)


def _sensible_actions(
    solver: DoorSolver, guides: dict[Tile, Compass], now: Situation, behind: Tile | None
) -> list[tuple[_Walker, float]]:
    """Return where each of the random player's choices leads, with the chance of that choice.

    They may press if that would rule out a door. They may step toward a door, a spare, or a
    milestone that would rule out a door; `guides` has a compass for each spare and milestone. They
    do not turn straight back unless they have just gained something, or have no other step.
    """
    options: list[_Walker] = []
    if len(solver.needles(now)) > 1:
        options.append((solver.pressed(now)[1], None))
    ways = set(solver.chart.by_needle(now.doors, now.tile))
    for tile, guide in guides.items():
        is_of_use = tile in now.spares or solver.readings(now._replace(tile=tile))
        if is_of_use and (way := guide.needle(now.tile)):
            ways.add(way)
    steps = [step for way, step in solver.chart.grid.ways(now.tile).items() if way in ways]
    for step in [step for step in steps if step != behind] or steps:
        there = solver.walked(now, step)
        gained = there.doors != now.doors or there.spares != now.spares
        options.append((there, None if gained else now.tile))
    return [(option, 1 / len(options)) for option in options]


def first_presses(verdict: DoorsVerdict) -> tuple[dict[Tile, Situation], bool]:
    """Return the tiles where a winning game can make its first useful press.

    Each maps to the earliest game state there. The second result is False if some may be missing.
    """
    solver, limit = verdict.solver, verdict.steps or 0
    start = solver.start(verdict.compass or 0)
    queue = [start] if start.presses or start.spares else []
    seen, tiles = {start}, dict[Tile, Situation]()
    for here in queue:
        checkpoint()
        if len(seen) > _MOST_SITUATIONS:
            return tiles, False
        if here.tile not in tiles and solver.press_fits(here, limit):
            tiles[here.tile] = here
        for step in solver.chart.neighbours[here.tile]:
            there = solver.walked(here, step)
            state = there._replace(taken=0)  # Coming back to the same state later gains nothing.
            if there.doors.bit_count() > 1 and state not in seen and solver.fits(there, limit):
                seen.add(state)
                queue.append(there)
    return tiles, True


def weaknesses(level: Level, verdict: DoorsVerdict) -> Iterator[Flaw]:
    """Yield a warning, with its cure, for each way in which a winnable level is too easy."""
    faults = {}
    if verdict.needed == 0 and _wins_on_foot(level, verdict):
        faults["compass-not-needed"] = "This level can be won without the compass."
    if play_hastily(level, verdict).won:
        faults["hasty-player-wins"] = (
            "The level is too easy: a hasty player, who presses at the first chance, wins it."
        )
    if faults:
        cure, key = _cure(level, verdict)
        yield from (Flaw(code, message, cure, key) for code, message in faults.items())
    for kind, why in idle_terrain(level, verdict.solver, verdict.compass or 0):
        first = level.grid.position(level.tiles_of(kind)[0])
        message = f"The {kind.word} makes too little difference: {why}."
        yield Flaw("idle-terrain", message, _TERRAIN_CURES[kind], position=first)


def _wins_on_foot(level: Level, verdict: DoorsVerdict) -> bool:
    """Return whether the level can be won only by stepping on doors, with no other help."""
    on_foot = solver_without(TERRAIN, level, verdict.solver)
    return on_foot.fits(on_foot.start(0), verdict.steps or 0)


def _cure(level: Level, verdict: DoorsVerdict) -> tuple[str, str]:
    """Return the cure for a level that is too easy, and the header key that it changes, if any.

    It changes only the steps if that is enough. If not, it prefers more presses to fewer.
    """
    if len(level.doors) < 3:
        return "Add a door: a level with only two is never a puzzle.", ""
    budget = None
    for presses, steps in _good_budgets(level, verdict):
        if presses == verdict.compass:
            return f"Set steps: {steps}.", "steps"
        budget = f"Set compass: {presses} and steps: {steps}."
        if presses > (verdict.compass or 0):
            break
    move_a_door = (
        "No number of presses and steps makes this level a puzzle. "
        "Add or move a door, so that a player who presses at the first chance loses."
    )
    return (budget, "compass") if budget else (move_a_door, "")


def _good_budgets(level: Level, verdict: DoorsVerdict) -> Iterator[tuple[int, int]]:
    """Yield each (presses, steps) with which every press is needed and pressing early loses."""
    for presses, (par_with_fewer, par) in enumerate(pairwise(pars(verdict.solver)), 1):
        hasty = play_hastily(level, replace(verdict, compass=presses, steps=None)).steps_taken
        steps = min(par + USUAL_EXTRA_STEPS, par_with_fewer - 1, hasty - 1)
        if steps >= par:
            yield presses, steps
