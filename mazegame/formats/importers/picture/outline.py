"""What the outer wall tells: where the maze ends, and whether dark and light are swapped."""

from PIL import Image, ImageChops

from mazegame.core.grid import Position
from mazegame.formats.importers.picture.masks import (
    Mask,
    above,
    both,
    count,
    either,
    has_corridors,
    middle,
    ring_share,
    share,
    shifted,
    sides,
)
from mazegame.formats.importers.picture.sampling import WALLED, sampled
from mazegame.formats.importers.picture.tiles import Tiling

MOST_GAPS = 4
"""More open tiles than this in the outermost ring are no way in and way out."""
NO_MAZE = 3
"""The oddness of what cannot be a maze. From 1, another reading is looked for."""
_THICKEST_WALL = 0.72
"""Walls that take more of each period than this are corridors, read the wrong way round."""
_TILES_A_PIECE = 25
"""Floor that falls into more pieces than one in so many tiles is a maze's walls."""
_CLEAR = 64
"""An open tile that is darker than this may be page or lettering, and not floor."""
_SMALL = 11
"""Up to this size, a maze often has just one wall that meets the outer one."""


def trimmed(tiles: Tiling, darkness: Image.Image) -> Tiling | None:
    """Without the page around the maze. None if there is no telling where the maze ends."""
    walls = tiles.walls
    drawn, ground = walls.getbbox(), ImageChops.invert(walls).getbbox()
    if not drawn or not ground:
        return None
    if ring_share(walls) == 1:
        has_posts = not all(band.is_dark for band in tiles.rows)
        if tiles.is_exact and not (has_posts and min(ground[:2]) > 1):
            return tiles
        # The page has the colour of the walls. It counts as open beyond a gap and under a title.
        shaded = above(sampled(darkness, tiles.rows, tiles.cols), _CLEAR)
        ground = ImageChops.invert(either(walls, shaded)).getbbox() or ground
        if not walls.crop(ground).getbbox():
            return None  # The lattice fits the floor's outline, and misses the fine walls in it.
        # Keep one ring of the page, except where a gap is in it.
        left, top, right, bottom = (
            1 if share(walls.crop(side)) < WALLED else 0 for side in sides(ground)
        )
        x, y, x_stop, y_stop = ground
        return tiles.crop((x - left, y - top, x_stop + right, y_stop + bottom))
    least = min(share(walls.crop(side)) for side in sides(drawn))
    if least >= 0.5:
        return tiles.crop(drawn)
    # With no outer wall, a blank row at the edge may be floor as well as page.
    return tiles if tiles.is_exact or drawn == (0, 0, *walls.size) else None


def gaps(walls: Mask) -> int:
    """How many tiles of the outermost ring are open, not counting corners."""
    strips = (walls.crop(side).tobytes()[1:-1] for side in sides((0, 0, *walls.size)))
    return sum(strip.count(0) for strip in strips)


def has_few_gaps(walls: Mask) -> bool:
    return gaps(walls) <= MOST_GAPS


def gap_mask(walls: Mask) -> Mask:
    """The open tiles of the outermost ring, if they are few enough to be gaps in a wall."""
    if not has_few_gaps(walls):
        return Image.new("L", walls.size)
    mask = ImageChops.invert(walls)
    mask.paste(0, (1, 1, walls.width - 1, walls.height - 1))
    return mask


def is_walled(walls: Mask) -> bool:
    return ring_share(walls) >= WALLED


def is_moated(walls: Mask) -> bool:
    """Whether a closed wall has a corridor all the way round inside it."""
    if gaps(walls):
        return False
    ground = ImageChops.invert(walls)
    crossings = gaps(ground.crop(ground.getbbox()))
    # Swapped, these would be gaps, and the way between two would cut the floor in two.
    if crossings == 2:
        return _pieces_less_loops(walls) > 1
    return crossings == 0 or (crossings == 1 and max(walls.size) > _SMALL)


def oddness(tiles: Tiling, marks: list[Position]) -> float:
    """How unlike a maze this is: 0 if it is walled in, with two gaps or marks on its cells."""
    walls = tiles.walls
    openings, is_open = gaps(walls), not is_walled(walls)
    # With dark and light swapped, the outer wall is a corridor, and the marks stand on posts.
    off_cells = not openings and not _are_on_cells(marks, walls)
    sample = middle(walls)
    signs = (
        (openings > 2, 0.5),
        (openings > 3, 0.5),
        (is_open, 1),
        (off_cells, 0.5),
        ((off_cells or not marks) and is_moated(walls), 1),
        (_is_in_pieces(sample) or share(sample) > WALLED, NO_MAZE if is_open else 1),
        (not has_corridors(sample), 1),
        (tiles.wall_part > _THICKEST_WALL, NO_MAZE),
    )
    return sum(weight for is_seen, weight in signs if is_seen)


def _are_on_cells(marks: list[Position], walls: Mask) -> bool:
    left, top, _, _ = ImageChops.invert(walls).getbbox() or (0, 0, 0, 0)
    return not any((row - top) % 2 or (col - left) % 2 for row, col in marks)


def _is_in_pieces(walls: Mask) -> bool:
    return _pieces_less_loops(walls) > 2 + walls.width * walls.height / _TILES_A_PIECE


def _pieces_less_loops(walls: Mask) -> int:
    """Of the floor. By Euler's formula, this is tiles less joins plus squares."""
    floor = ImageChops.invert(walls)
    across, down = (both(floor, shifted(floor, *by)) for by in ((1, 0), (0, 1)))
    squares = both(across, shifted(across, 0, 1))
    return count(floor) - count(across) - count(down) + count(squares)
