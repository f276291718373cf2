"""Paints the ground: stone walls, floor, fog, lodestone and the regions that a hint shades.

A tile's pixels depend on its own ground and on its eight neighbours, since a wall shows a lit ledge
and a darker face only where it borders floor. Few different tiles occur, so each is painted once.
"""

from functools import lru_cache
from itertools import cycle, islice, repeat

from mazegame.board.looks import PIXELS
from mazegame.board.scene import EXPLORED, FOG, FRONTIER, LODESTONE, SHADED, STRIPED, WALL

_VARIANTS = 3
"""Tiles come in this many patterns of bricks, so that a long wall does not look printed."""
_DETAILED = 4
"""From this size in pixels, walls have bricks."""
PAVED_SIZE = 6
"""From this size, walls have a lit ledge, and the floor has flagstones in place of dots."""
_MORTARED = 9
"""From this size, there is room for mortar between the bricks."""

_OPEN, _HIDDEN = 1, 2
_AS_NEIGHBOUR = bytes(_HIDDEN if it & FOG else 0 if it & WALL else _OPEN for it in range(256))


@lru_cache(1024)
def paint_row(
    above: bytes, row: bytes, below: bytes, shift: int, size: int, has_detail: bool
) -> list[bytes]:
    """Return the rows of pixels for one row of tiles.

    The three rows of grounds each have one extra tile at either end, which is not painted. `shift`
    is the row's number plus its first column's. Without detail, each tile is one flat paint.
    """
    north, beside, south = (it.translate(_AS_NEIGHBOUR) for it in (above, row, below))
    variants = islice(cycle(range(_VARIANTS)), shift % _VARIANTS, None)
    around = zip(north, north[1:], north[2:], beside, beside[2:], south, south[1:], south[2:])  # noqa: B905
    tiles = map(_tile, row[1:-1], around, variants, repeat(size), repeat(has_detail))
    return list(map(b"".join, zip(*tiles, strict=True)))


def flat_paint(ground: int) -> str:
    """Return the one paint that stands for a ground where there is no room for detail."""
    if ground & WALL:
        return "shaded-wall" if ground & SHADED else "wall"
    base = "fog" if ground & FOG else "lodestone" if ground & LODESTONE else "floor"
    if ground & SHADED:
        return "shaded" if base == "floor" else f"shaded-{base}"
    striped = "striped-fog" if ground & FOG else "striped"
    regions = {FRONTIER: "frontier", EXPLORED: "explored", STRIPED: striped}
    return next((paint for flag, paint in regions.items() if ground & flag), base)


@lru_cache(8192)
def _tile(
    ground: int, around: tuple[int, ...], variant: int, size: int, has_detail: bool
) -> tuple[bytes, ...]:
    """Return one tile's rows of pixels. `around` has its eight neighbours, in reading order."""
    if ground & WALL and not ground & SHADED and has_detail:
        paints = _wall(around, variant, size)
    else:
        paints = _floor(ground, not around[1], size, has_detail)
    return tuple(bytes(PIXELS[paint] for paint in row) for row in paints)


@lru_cache(256)
def _floor(ground: int, is_under_wall: bool, size: int, has_detail: bool) -> list[list[str]]:
    base, middle = flat_paint(ground), (size - 1) // 2

    def paint(x: int, y: int) -> str:
        if base not in ("floor", "lodestone"):
            return base
        is_paved = has_detail and size >= PAVED_SIZE
        if base == "lodestone":
            return "lodestone-joint" if is_paved and 0 in (x, y) else base
        if x == y == middle and not is_paved:
            return "floor-dot"
        in_shadow = 0 in (x, y) or (is_under_wall and y < size // 4)
        return "shadow" if is_paved and in_shadow else base

    return [[paint(x, y) for x in range(size)] for y in range(size)]


@lru_cache(2048)
def _wall(around: tuple[int, ...], variant: int, size: int) -> list[list[str]]:
    north, west, east, south = (around[n] == _OPEN for n in (1, 3, 4, 6))
    top_ends = size - max((size + 1) // 3, 1) if south else size
    course = max(size // 3, 2)

    def is_deep(x: int, y: int) -> bool:
        """Return whether a pixel is more than half a tile from anything but wall."""
        across, down = 2 * (2 * x >= size), 2 * (2 * y >= size)
        cells = (*around[:4], 0, *around[4:])
        return not (cells[3 + across] or cells[3 * down + 1] or cells[3 * down + across])

    def paint(x: int, y: int) -> str:
        if y >= top_ends:
            is_joint = (
                size >= PAVED_SIZE and (x + (y - top_ends) // 2 * (size // 4)) % (size // 2) == 0
            )
            return "face-mortar" if is_joint else "face"
        if size < _DETAILED:
            return "wall" if any(around) else "rock"
        on_edge = (north and y == 0) or (south and y == top_ends - 1)
        if size >= PAVED_SIZE and (on_edge or (west and x == 0) or (east and x == size - 1)):
            return "ledge"
        if is_deep(x, y):
            return "rock"
        row = (y + 1) // course
        along = x + row % 2 * (size // 2)
        if size >= _MORTARED and ((y + 1) % course == 0 or along % size == 0):
            return "mortar"
        return "brick" if (row + along // size + variant) % _VARIANTS == 0 else "wall"

    return [[paint(x, y) for x in range(size)] for y in range(size)]
