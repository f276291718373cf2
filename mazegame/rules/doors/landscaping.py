"""Adds terrain to a generated level, in places where it will change the solution.

Terrain scattered at random seldom matters, so the solver is asked where to put it. Lodestone goes
over the tiles where best play presses. A spare or a milestone goes where a visit would save steps.
The kinds are added one after another, going back to try again if an earlier kind stops mattering.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import NamedTuple

from mazegame.core.compass import Compass
from mazegame.core.grid import PRESS, Tile
from mazegame.core.kinds import Kind
from mazegame.core.level import Level, specials_of
from mazegame.rules.doors.difficulty import BITE, idle_terrain
from mazegame.rules.doors.solver import DEEP_DETOUR, DoorSolver, Situation
from mazegame.rules.generation.rng import Rng

ORDER = Kind.MILESTONE, Kind.LODESTONE, Kind.SPARE
"""The order in which terrain is added. In this order, a later kind least often spoils another."""
_TRIES_PER_KIND = 3
"""How many places are tried for one kind of terrain before the previous kind is moved."""
_MOST_FIELDS = 4
"""If this many patches of lodestone have not made the solution longer, the level is given up."""
_FIELD_RADII = 2, 3, 3, 4
"""A field of lodestone reaches this many steps from its middle. One is picked at random."""


class Landscape(NamedTuple):
    """A level with the terrain added so far, its solver, and the presses that it starts with."""

    level: Level
    solver: DoorSolver
    presses: int

    @property
    def start(self) -> Situation:
        return self.solver.start(self.presses)

    @property
    def plain_tiles(self) -> set[Tile]:
        """The tiles that can be reached and have nothing on them."""
        chart = self.solver.chart
        taken = {chart.start, *(chart.grid.tile(at) for at, _ in self.level.specials)}
        return chart.from_start.keys() - taken

    def with_more(self, kind: Kind, tiles: Iterable[Tile]) -> "Landscape":
        positions = map(self.level.grid.position, tiles)
        level = replace(self.level, specials=specials_of(kind, positions, self.level.specials))
        return Landscape(level, DoorSolver(self.solver.chart.with_terrain_of(level)), self.presses)


def landscapes(land: Landscape, kinds: Sequence[Kind], rng: Rng) -> Iterator[Landscape]:
    """Yield some ways to add all these kinds of terrain to a level, so that each one matters."""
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
    for laid in islice(tries, _TRIES_PER_KIND):
        if not any(idle_terrain(*laid)):
            yield from landscapes(laid, later, rng)


def _with_lodestone(land: Landscape, rng: Rng) -> Iterator[Landscape]:
    """Yield ways to add lodestone, on which the compass fails, that make the solution longer.

    Each covers a tile where the solution presses, solves the level again, and repeats.
    """
    par, laid, fields = land.solver.total(land.start), land, 0
    while fields < _MOST_FIELDS:
        line = laid.solver.best_line(land.presses)
        if not (presses := [now.tile for now, action in line if action == PRESS]):
            return
        field = laid.solver.chart.around(rng.pick(presses), rng.pick(_FIELD_RADII))
        laid, fields = laid.with_more(Kind.LODESTONE, field & laid.plain_tiles), fields + 1
        if not laid.solver.fits(laid.start, par + BITE - 1):
            yield laid
            laid, fields = land, 0


def _places_for(kind: Kind, land: Landscape, *, stays_deep: bool) -> list[Tile]:
    """Return the tiles where a spare or a milestone would save at least `BITE` steps.

    It tries a walk to each tile from the start, and from each moment at which best play has just
    ruled out a door. With `stays_deep`, tiles that would make the level too easy are left out.
    """
    solver, chart, free = land.solver, land.solver.chart, sorted(land.plain_tiles)
    wanted_par = solver.total(land.start) - BITE
    line = [now for now, _ in solver.best_line(land.presses)]
    moments = [land.start, *(now for before, now in pairwise(line) if now.doors != before.doors)]
    pars: dict[Tile, int] = {}
    for now in moments:
        if now.taken + chart.farthest(now.doors, now.tile) > wanted_par:
            break
        away = Compass(chart.grid, [now.tile]).distances
        for tile in free:
            taken = now.taken + away[tile]
            if taken + chart.farthest(now.doors, tile) > wanted_par:
                continue
            if kind == Kind.SPARE:
                outcomes = [Situation(now.doors, now.presses + 1, now.spares, tile, taken)]
            else:
                groups = chart.by_distance(now.doors, tile).values()
                outcomes = [Situation(it, now.presses, now.spares, tile, taken) for it in groups]
            if all(solver.fits(outcome, wanted_par) for outcome in outcomes):
                pars[tile] = min(pars.get(tile, wanted_par), max(map(solver.total, outcomes)))
    least = chart.farthest(chart.all, chart.start) + DEEP_DETOUR
    return [tile for tile, par in pars.items() if par >= least or not stays_deep]
