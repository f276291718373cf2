"""Whether a level's terrain matters: it *bites* if plain floor in its place would move par."""

from collections.abc import Container, Iterator
from dataclasses import replace

from mazegame.core.kinds import TERRAIN, Kind
from mazegame.core.level import Level
from mazegame.rules.doors.solver import DoorSolver

BITE = 4
"""The steps by which par must move."""


def kinds_in(level: Level) -> list[Kind]:
    return [kind for kind in TERRAIN if level.tiles_of(kind)]


def solver_without(kinds: Container[Kind], level: Level, solver: DoorSolver) -> DoorSolver:
    specials = tuple((at, kind) for at, kind in level.specials if kind not in kinds)
    return DoorSolver(solver.chart.with_terrain_of(replace(level, specials=specials)))


def toothless(level: Level, solver: DoorSolver, presses: int) -> Iterator[tuple[Kind, str]]:
    """Each kind that does not bite, and why not."""
    par = solver.total(solver.start(presses))
    for kind in kinds_in(level):
        plain = solver_without([kind], level, solver)
        start = plain.start(presses)
        # Lodestone can only raise par, and the others only lower it.
        if kind == Kind.LODESTONE:
            moves_par = plain.fits(start, par - BITE)
        else:
            moves_par = not plain.fits(start, par + BITE - 1)
        if not moves_par:
            yield (
                kind,
                f"with plain floor there, par would be {plain.total(start):,} against {par:,}",
            )
        elif kind == Kind.SPARE:
            in_hand = plain.start(presses + len(solver.chart.spares))
            if not plain.fits(in_hand, par - 1):
                yield kind, "it lies on the way, so fetching it costs nothing"
