"""Laying terrain where it is likely to bite. Scattered at random it seldom does."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import NamedTuple

from mazegame.core.compass import Compass
from mazegame.core.grid import PRESS, Tile
from mazegame.core.kinds import Kind
from mazegame.core.level import Level, specials_of
from mazegame.rules.doors.solver import DEEP_DETOUR, DoorSolver, Situation
from mazegame.rules.doors.terrain import BITE, toothless
from mazegame.rules.generation.rng import Rng

ORDER = Kind.MILESTONE, Kind.LODESTONE, Kind.SPARE
"""Laid in this order, an earlier kind most often goes on biting."""
_TRIES = 3
"""For each kind, before going back to the kind before."""
_MOST_FIELDS = 4
_FIELD_REACH = 2, 3, 3, 4
"""The steps from the middle of a field of lodestone to its edge, one being picked."""


class Landscape(NamedTuple):
    """A level as its terrain is laid."""

    level: Level
    solver: DoorSolver
    presses: int

    @property
    def start(self) -> Situation:
        return self.solver.start(self.presses)

    @property
    def free(self) -> set[Tile]:
        chart = self.solver.chart
        taken = {chart.start, *(chart.grid.tile(at) for at, _ in self.level.specials)}
        return chart.from_start.keys() - taken

    def with_more(self, kind: Kind, tiles: Iterable[Tile]) -> "Landscape":
        positions = map(self.level.grid.position, tiles)
        level = replace(self.level, specials=specials_of(kind, positions, self.level.specials))
        return Landscape(level, DoorSolver(self.solver.chart.with_terrain_of(level)), self.presses)


def landscapes(land: Landscape, kinds: Sequence[Kind], rng: Rng) -> Iterator[Landscape]:
    """Some ways to add these kinds, one after another, so that all the terrain bites."""
    if not kinds:
        yield land
        return
    kind, *later = kinds
    if kind == Kind.LODESTONE:
        tries: Iterator[Landscape] = _with_lodestone(land, rng)
    else:
        places = _places_for(kind, land, stays_deep=Kind.LODESTONE not in later)
        rng.shuffle(places)
        tries = (land.with_more(kind, [tile]) for tile in places)
    for laid in islice(tries, _TRIES):
        if not any(toothless(*laid)):
            yield from landscapes(laid, later, rng)


def _with_lodestone(land: Landscape, rng: Rng) -> Iterator[Landscape]:
    """A field over one of the best play's presses, then over one of the new best play's."""
    par, laid, fields = land.solver.total(land.start), land, 0
    while fields < _MOST_FIELDS:
        line = laid.solver.best_line(land.presses)
        if not (presses := [now.tile for now, action in line if action == PRESS]):
            return
        field = laid.solver.chart.around(rng.pick(presses), rng.pick(_FIELD_REACH))
        laid, fields = laid.with_more(Kind.LODESTONE, field & laid.free), fields + 1
        if not laid.solver.fits(laid.start, par + BITE - 1):
            yield laid
            laid, fields = land, 0


def _places_for(kind: Kind, land: Landscape, *, stays_deep: bool) -> list[Tile]:
    """Where a spare or a milestone would repay a visit from some turn of the best play."""
    solver, chart, free = land.solver, land.solver.chart, sorted(land.free)
    aim = solver.total(land.start) - BITE
    line = [now for now, _ in solver.best_line(land.presses)]
    turns = [land.start, *(now for before, now in pairwise(line) if now.doors != before.doors)]
    pars: dict[Tile, int] = {}
    for now in turns:
        if now.taken + chart.farthest(now.doors, now.tile) > aim:
            break
        away = Compass(chart.grid, [now.tile]).distances
        for tile in free:
            taken = now.taken + away[tile]
            if taken + chart.farthest(now.doors, tile) > aim:
                continue
            if kind == Kind.SPARE:
                outcomes = [Situation(now.doors, now.presses + 1, now.spares, tile, taken)]
            else:
                groups = chart.by_distance(now.doors, tile).values()
                outcomes = [Situation(it, now.presses, now.spares, tile, taken) for it in groups]
            if all(solver.fits(outcome, aim) for outcome in outcomes):
                pars[tile] = min(pars.get(tile, aim), max(map(solver.total, outcomes)))
    least = chart.farthest(chart.all, chart.start) + DEEP_DETOUR
    return [tile for tile, par in pars.items() if par >= least or not stays_deep]
