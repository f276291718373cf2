"""How hard a doors level is."""

from collections import defaultdict
from collections.abc import Iterator
from heapq import nlargest
from math import inf, log2
from typing import NamedTuple

from mazegame.core.grid import Tile
from mazegame.core.interrupt import checkpoint
from mazegame.core.level import Level
from mazegame.rules.doors.hasty import play_hastily
from mazegame.rules.doors.plan import Situation
from mazegame.rules.doors.solver import DoorSolver
from mazegame.rules.doors.verdict import DoorsVerdict
from mazegame.rules.protocol import Difficulty

DEEP_DETOUR = 4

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
    by_presses = "  ".join(f"{n}:{par}" for n, par in enumerate(pars(level, verdict.solver)))
    facts = [("par by presses", by_presses), ("detour", f"{detour(level, verdict):,}")]
    if not verdict.winnable:
        return Difficulty(facts)
    facts += [
        ("hasty player", "wins" if play_hastily(level, verdict).won else "loses"),
        ("deep", "yes" if is_deep(level, verdict) else "no"),
        ("luck needed", str(luck(level, verdict))),
    ]
    tiles, complete = first_presses(level, verdict)
    label = "first press" if complete else "first press (some)"
    return Difficulty(facts, {label: sorted(map(level.grid.position, tiles))} if tiles else {})


def pars(level: Level, solver: DoorSolver) -> Iterator[int]:
    """Par with no press, with one, and so on until more would not help."""
    for presses in range(len(level.doors)):
        yield (par := solver.cost(solver.all, presses, level.start_tile))
        if par == solver.farthest(solver.all, level.start_tile):
            return


def detour(level: Level, verdict: DoorsVerdict) -> int:
    """How much longer par is than the way to the farthest door."""
    return (verdict.par or 0) - verdict.solver.farthest(verdict.solver.all, level.start_tile)


def is_deep(level: Level, verdict: DoorsVerdict) -> bool:
    return detour(level, verdict) >= DEEP_DETOUR and not play_hastily(level, verdict).won


def luck(level: Level, verdict: DoorsVerdict) -> Luck:
    """The luck that a player needs who picks among the sensible actions at random."""
    solver, limit = verdict.solver, verdict.steps or 0
    walkers: dict[_Walker, float] = {(_start(level, verdict), None): 1}
    width = max(_MOST_SITUATIONS // (verdict.par or 1), 4)
    won, exact, looked_at = 0.0, True, 0
    while walkers and looked_at < 2 * _MOST_SITUATIONS:
        checkpoint()
        following: dict[_Walker, float] = defaultdict(float)
        for walker, chance in walkers.items():
            if walker[0].doors.bit_count() == 1:
                won += chance
                continue
            for option, share in _sensible(solver, *walker):
                if option[0].fits(solver, limit):
                    following[option] += chance * share
        looked_at += len(walkers)
        exact = exact and len(following) <= width
        walkers = dict(nlargest(width, following.items(), key=lambda item: item[1]))
    return Luck(max(0, -log2(won)) if won else inf, exact and not walkers)


def _sensible(
    solver: DoorSolver, now: Situation, behind: Tile | None
) -> list[tuple[_Walker, float]]:
    """A press that splits the doors, or a step toward one; never back with nothing learnt."""
    answers = now.answers(solver)
    options: list[_Walker] = []
    if now.presses and len(answers) > 1:
        options.append((answers[solver.answer(now.doors, now.presses, now.tile)[0]], None))
    steps = [now.tile + solver.grid.offsets[way] for way in answers]
    for step in [step for step in steps if step != behind] or steps:
        there = now.walked(solver, step)
        options.append((there, now.tile if there.doors == now.doors else None))
    return [(option, 1 / len(options)) for option in options]


def first_presses(level: Level, verdict: DoorsVerdict) -> tuple[dict[Tile, Situation], bool]:
    """The tiles where a first press can split the doors and win, and whether these are all."""
    solver, limit = verdict.solver, verdict.steps or 0
    queue = [_start(level, verdict)] if verdict.compass else []
    seen, tiles = {(solver.all, level.start_tile)}, dict[Tile, Situation]()
    for here in queue:
        checkpoint()
        if len(seen) > _MOST_SITUATIONS:
            return tiles, False
        if here.tile not in tiles and here.press_fits(solver, limit):
            tiles[here.tile] = here
        for step in level.grid.ways(here.tile).values():
            there = here.walked(solver, step)
            is_new = there.doors.bit_count() > 1 and (there.doors, step) not in seen
            if is_new and there.fits(solver, limit):
                seen.add((there.doors, step))
                queue.append(there)
    return tiles, True


def _start(level: Level, verdict: DoorsVerdict) -> Situation:
    return Situation(verdict.solver.all, verdict.compass or 0, level.start_tile)
