"""Small random changes to a beacon level, which the generator tries one at a time.

A carved maze is a lattice of *cells*, with a wall or an open *gap* between each two neighbours.
A change that opens a wall also closes a gap, so the maze stays connected and gains no loop.
"""

from dataclasses import replace

from mazegame.core.compass import Compass
from mazegame.core.grid import OPEN, WALL, Tile
from mazegame.core.level import Level
from mazegame.rules.beacon.verdict import BeaconVerdict
from mazegame.rules.generation.carving import CellGrid
from mazegame.rules.generation.rng import Rng


class Changes:
    """Makes changed copies of one level. A method returns None if its random try does not fit."""

    def __init__(self, level: Level, verdict: BeaconVerdict, maze: CellGrid, rng: Rng) -> None:
        self._level, self._grid, self._maze, self._rng = level, level.grid, maze, rng
        walk = level.grid.walk(level.start_tile, verdict.route or "")
        self._route = set(walk)
        self._cells = [tile for tile in walk if maze.is_cell[tile]]
        self._pressed = [at for at, kind in verdict.forks if kind == "pressed" and maze.is_cell[at]]

    def any(self) -> Level | None:
        """Return the level with one change of a random kind."""
        weighted = [self._move_an_end, self._shut_a_branch, *[self._branch, self._divert] * 2]
        return self._rng.pick(weighted)()

    def _move_an_end(self) -> Level | None:
        """Move the start or the beacon by a few cells, or to a random cell of the route."""
        level, rng, is_start = self._level, self._rng, self._rng.below(2)
        cell = self._cells[0 if is_start else -1]
        cell = self._near(cell, 1 + rng.below(4)) if rng.below(2) else rng.pick(self._cells)
        at = self._grid.position(cell)
        if at in (level.start, *level.exits):
            return None
        return replace(level, start=at) if is_start else replace(level, exits=(at,))

    def _branch(self) -> Level | None:
        """Open a new side way from the route, and leave the route itself open."""
        return self._open_beside(self._rng.pick(self._cells), cut_route=False)

    def _divert(self) -> Level | None:
        """Open a wall near the route and close the route, so that it must go another way."""
        cell = self._near(self._rng.pick(self._cells), self._rng.below(2))
        return self._open_beside(cell, cut_route=True)

    def _shut_a_branch(self) -> Level | None:
        """Close a side way at or near a fork that needs a press, and connect it somewhere else."""
        grid, rng = self._grid, self._rng
        cell, gap = rng.pick(self._pressed or self._cells), 0
        for _ in range(1 + rng.below(3)):
            if gaps := [t for t in grid.ways(cell).values() if t != gap and self._is_gap(t, False)]:
                gap = rng.pick(gaps)
                cell += 2 * (gap - cell)
        if not gap:
            return None
        cut_off = Compass(self._with({gap: WALL}).grid, [cell])
        for _ in range(12):
            other = rng.pick(self._maze.neighbours(cell))
            if cut_off.reaches(other):
                cell = other
            elif grid.walls[wall := (cell + other) // 2] and other not in self._route:
                return self._with({gap: WALL, wall: OPEN})
        return None

    def _open_beside(self, cell: Tile, *, cut_route: bool) -> Level | None:
        """Open a wall next to `cell`, and close one gap of the loop that this makes."""
        grid, other = self._grid, self._near(cell, 1)
        if not grid.walls[wall := (cell + other) // 2]:
            return None
        loop = grid.walk(cell, Compass(grid, [other]).route(cell) or "")
        gaps = [tile for tile in loop if self._is_gap(tile, cut_route)]
        return self._with({wall: OPEN, self._rng.pick(gaps): WALL}) if gaps else None

    def _is_gap(self, tile: Tile, on_route: bool) -> bool:
        """Return whether a tile is a gap outside any room, and is on or off the route as asked."""
        between_cells = (tile in self._route) == on_route and not self._maze.is_cell[tile]
        return between_cells and len(self._grid.ways(tile)) == 2

    def _near(self, cell: Tile, hops: int) -> Tile:
        """Return the cell reached by `hops` random hops between neighbours, ignoring walls."""
        for _ in range(hops):
            cell = self._rng.pick(self._maze.neighbours(cell))
        return cell

    def _with(self, tiles: dict[Tile, int]) -> Level:
        walls = bytearray(self._grid.walls)
        for tile, kind in tiles.items():
            walls[tile] = kind
        return replace(self._level, grid=replace(self._grid, walls=bytes(walls)))
