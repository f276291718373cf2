"""How hard a doors level is."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from math import inf, log2
from typing import NamedTuple

from mazegame.core.compass import Compass
from mazegame.core.game import Game
from mazegame.core.grid import PRESS, Tile
from mazegame.core.interrupt import checkpoint
from mazegame.core.level import Level
from mazegame.rules.doors.chart import members
from mazegame.rules.doors.referee import DoorsReferee
from mazegame.rules.doors.solver import DEEP_DETOUR, DoorSolver, Situation
from mazegame.rules.doors.terrain import kinds_in, toothless
from mazegame.rules.doors.verdict import DoorsVerdict
from mazegame.rules.protocol import Difficulty

_MOST_SITUATIONS = 12_000
"""What one measure may look at. No level of the campaign has as many."""

_Walker = tuple[Situation, Tile | None]
"""With the tile that it will not turn back to."""


class Luck(NamedTuple):
    bits: float
    exact: bool
    """If not, there were too many ways to win to count, and the truth is fewer bits."""

    def __str__(self) -> str:
        if self.bits == inf:
            return "no luck would do" if self.exact else "too much to count"
        return f"{'' if self.exact else 'at most '}{self.bits:.1f} bits"


def explain(level: Level, verdict: DoorsVerdict) -> Difficulty:
    by_presses = "  ".join(f"{n}:{par}" for n, par in enumerate(pars(verdict.solver)))
    facts = [("par by presses", by_presses), ("detour", f"{detour(verdict):,}")]
    if not verdict.winnable:
        return Difficulty(facts)
    facts += [
        ("hasty player", "wins" if play_hastily(level, verdict).won else "loses"),
        ("deep", "yes" if is_deep(level, verdict) else "no"),
        *_lacks(level, verdict),
        *_bites(level, verdict),
        ("luck needed", str(luck(verdict))),
    ]
    tiles, complete = first_presses(verdict)
    label = "first press" if complete else "first press (some)"
    return Difficulty(facts, {label: sorted(map(level.grid.position, tiles))} if tiles else {})


def _lacks(level: Level, verdict: DoorsVerdict) -> Iterator[tuple[str, str]]:
    if detour(verdict) < DEEP_DETOUR:
        yield "to be deep", f"a detour of {DEEP_DETOUR}: try a press fewer, or a door more"
    elif play_hastily(level, verdict).won:
        yield "to be deep", "the hasty player must lose"


def _bites(level: Level, verdict: DoorsVerdict) -> list[tuple[str, str]]:
    idle = dict(toothless(level, verdict.solver, verdict.compass or 0))
    return [(f"{kind.word} bites", "no" if kind in idle else "yes") for kind in kinds_in(level)]


def pars(solver: DoorSolver) -> list[int]:
    """Par with no press, with one, and so on until more would not help."""
    chart, found = solver.chart, list[int]()
    for presses in range(len(chart.tiles)):
        found.append(solver.total(solver.start(presses)))
        if found[-1] == chart.farthest(chart.all, chart.start):
            break
    return found[: found.index(found[-1]) + 1]


def detour(verdict: DoorsVerdict) -> int:
    """How much longer par is than the way to the farthest door."""
    chart = verdict.solver.chart
    return (verdict.par or 0) - chart.farthest(chart.all, chart.start)


def play_hastily(level: Level, verdict: DoorsVerdict) -> Game:
    """The player that a good level defeats: press at the first chance, and try the nearest door."""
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
    return detour(verdict) >= DEEP_DETOUR and not play_hastily(level, verdict).won


def luck(verdict: DoorsVerdict) -> Luck:
    """The luck that a player needs who picks among the sensible actions at random."""
    solver, chart, limit = verdict.solver, verdict.solver.chart, verdict.steps or 0
    walkers: dict[_Walker, float] = {(solver.start(verdict.compass or 0), None): 1}
    guides = {tile: Compass(chart.grid, [tile]) for tile in chart.spares | chart.milestones}
    width = max(_MOST_SITUATIONS // (verdict.par or 1), 4)
    won, exact, looked_at = 0.0, True, 0
    while walkers and looked_at < 2 * _MOST_SITUATIONS:
        checkpoint()
        following: dict[_Walker, float] = defaultdict(float)
        for walker, chance in walkers.items():
            if walker[0].doors.bit_count() == 1:
                won += chance
                continue
            for option, share in _sensible(solver, guides, *walker):
                if solver.fits(option[0], limit):
                    following[option] += chance * share
        looked_at += len(walkers)
        exact = exact and len(following) <= width
        walkers = dict(nlargest(width, following.items(), key=lambda item: item[1]))
    return Luck(max(0, -log2(won)) if won else inf, exact and not walkers)


def _sensible(
    solver: DoorSolver, guides: dict[Tile, Compass], now: Situation, behind: Tile | None
) -> list[tuple[_Walker, float]]:
    """A press that splits the doors, or a step toward a door, a spare or a milestone with news.

    It never turns back with nothing gained.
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
    """The tiles where a first press can split the doors and win, and whether these are all."""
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
        for step in solver.chart.grid.ways(here.tile).values():
            there = solver.walked(here, step)
            at_any_time = there._replace(taken=0)
            if (
                there.doors.bit_count() > 1
                and at_any_time not in seen
                and solver.fits(there, limit)
            ):
                seen.add(at_any_time)
                queue.append(there)
    return tiles, True
