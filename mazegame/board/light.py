"""Works out the light on a board: the lantern's, the light of a win, and coloured glows.

A *plane* has one row of bytes for each row of text, and one byte in it for each character cell.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from math import hypot

from mazegame.board.camera import Camera
from mazegame.board.looks import FULL_GLOW, FULL_LIGHT, GLOW_BYTES
from mazegame.board.scene import Glow, Scene
from mazegame.core.grid import Grid, Tile

Plane = list[bytearray]


def light_plane(scene: Scene, camera: Camera) -> Plane:
    """Return the level of warm light in each cell, from 0 to `FULL_LIGHT`."""
    if scene.brightness:
        return _by_tile(scene.brightness, scene.grid, camera)
    plane = _dark(camera)
    if scene.lantern:
        tile, radius = scene.lantern
        _shine(plane, camera, Glow(*scene.grid.position(tile), radius, ""))
    return plane


def glow_plane(glows: Iterable[Glow], camera: Camera) -> Plane:
    """Return the colour and the level of the glow in each cell, packed as `GLOW_BYTES` says."""
    plane = _dark(camera)
    for glow in glows:
        _shine(plane, camera, glow)
    return plane


def _dark(camera: Camera) -> Plane:
    return [bytearray(camera.width) for _ in range(camera.height)]


def _by_tile(brightness: Callable[[Tile], float], grid: Grid, camera: Camera) -> Plane:
    """Return a plane in which each tile is lit evenly."""
    (rows, cols), plane = camera.rows_and_cols(grid), _dark(camera)
    left = cols.start * camera.size - camera.left

    @lru_cache(1)  # Several rows of text lie on each row of tiles.
    def cells_of(row: int) -> bytes:
        first = grid.tile((row, cols.start))
        levels = (round(FULL_LIGHT * brightness(first + number)) for number in range(len(cols)))
        return b"".join(bytes([level]) * camera.size for level in levels)

    for y, cells in enumerate(plane):
        if (row := camera.position_at(0, y)[0]) in rows:
            _lay(cells, left, cells_of(row))
    return plane


def _shine(plane: Plane, camera: Camera, glow: Glow) -> None:
    """Add a round patch of light to a plane. A glow with no ink is the lantern's light."""
    x, y = (glow.col + 0.5) * camera.size - camera.left, (glow.row + 0.5) * camera.size - camera.top
    peak = round(glow.strength * (FULL_GLOW if glow.ink else FULL_LIGHT))
    for left, down, levels in _patch(x % 1, y % 2, glow.radius * camera.size, peak, glow.ink):
        if 0 <= (row := down + int(y // 2)) < camera.height:
            _lay(plane[row], left + int(x // 1), levels)


def _lay(cells: bytearray, left: int, levels: bytes) -> None:
    """Lay levels on a row from column `left`. Where it is lit already, the higher byte wins."""
    levels, left = levels[max(-left, 0) : max(len(cells) - left, 0)], max(left, 0)
    under = cells[left : left + len(levels)]
    cells[left : left + len(levels)] = map(max, under, levels) if any(under) else levels


@lru_cache(64)
def _patch(x: float, y: float, radius: float, peak: int, ink: str) -> list[tuple[int, int, bytes]]:
    """Return light that fades outward from a pixel, as a first column and levels for each row.

    A glow fades fast. The lantern's light, which has no ink, stays bright further out.
    """
    reach, rows = int(radius) + 1, []
    for row in range(-reach // 2, reach // 2 + 2):
        nearness = (
            max(1 - hypot(col + 0.5 - x, 2 * row + 1 - y) / radius, 0)
            for col in range(-reach, reach + 1)
        )
        shares = (it * it if ink else it * it * (3 - 2 * it) for it in nearness)
        levels = (round(peak * share) for share in shares)
        cells = bytes(level + GLOW_BYTES.get(ink, 0) if level else 0 for level in levels)
        if lit := cells.strip(b"\0"):
            rows.append((cells.index(lit) - reach, row, lit))
    return rows
