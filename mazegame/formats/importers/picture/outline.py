"""Judging a reading by its outer wall: where the maze ends, and how much it looks like a maze."""

from PIL import Image, ImageChops

from mazegame.core.grid import Position
from mazegame.formats.importers.picture import masks
from mazegame.formats.importers.picture.masks import Mask, above, both, count, either
from mazegame.formats.importers.picture.tiles import WALLED, Tiling, sampled

MOST_GAPS = 4
"""With more open tiles than this in its outermost ring, a maze is not taken to be walled in."""
DOUBTFUL = 1
"""A reading with this much `oddness` is doubtful, so a better one is looked for."""
NO_MAZE = 3
"""A reading with this much `oddness` cannot be a maze."""
_THICKEST_WALL = 0.72
"""Walls that take up more than this share of a period are really corridors, with colours
swapped."""
_TILES_A_PIECE = 25
"""If the floor has more than one separate piece for every this many tiles, it is really the
walls."""
_DARKEST_CLEAR_FLOOR = 64
"""On a dark page, an open tile that is darker than this may be lettering and not floor."""
_SMALL_MAZE = 11
"""In a maze of up to this many tiles on a side, often just one wall touches the outer wall."""


def trimmed(tiles: Tiling, darkness: Image.Image) -> Tiling | None:
    """Return the tiles without the page around the maze, or None if its edge cannot be told."""
    walls = tiles.walls
    drawn, ground = walls.getbbox(), ImageChops.invert(walls).getbbox()
    if not drawn or not ground:
        return None
    if masks.ring_share(walls) == 1:
        has_posts = not all(band.is_dark for band in tiles.rows)
        if tiles.fills_picture and not (has_posts and min(ground[:2]) > 1):
            return tiles
        # The page has the walls' colour, so the maze is found by its floor. A title is not floor.
        shaded = above(sampled(darkness, tiles.rows, tiles.cols), _DARKEST_CLEAR_FLOOR)
        ground = ImageChops.invert(either(walls, shaded)).getbbox() or ground
        if not walls.crop(ground).getbbox():
            return None  # The lattice fits the floor's outline, and misses the fine walls in it.
        # Keep a ring of the page as the outer wall, except on a side whose wall is already in.
        left, top, right, bottom = (
            1 if masks.share(walls.crop(side)) < WALLED else 0 for side in masks.sides(ground)
        )
        x, y, x_stop, y_stop = ground
        return tiles.crop((x - left, y - top, x_stop + right, y_stop + bottom))
    least = min(masks.share(walls.crop(side)) for side in masks.sides(drawn))
    if least >= 0.5:
        return tiles.crop(drawn)
    # With no outer wall, a blank row at the edge may be floor as well as page.
    return tiles if tiles.fills_picture or drawn == (0, 0, *walls.size) else None


def gaps(walls: Mask) -> int:
    """Return how many tiles of the outermost ring are open, not counting its corners."""
    strips = (walls.crop(side).tobytes()[1:-1] for side in masks.sides((0, 0, *walls.size)))
    return sum(strip.count(0) for strip in strips)


def has_few_gaps(walls: Mask) -> bool:
    return gaps(walls) <= MOST_GAPS


def gap_mask(walls: Mask) -> Mask:
    """Return a mask of the gaps in the outer wall. It is empty if there is no outer wall."""
    if not has_few_gaps(walls):
        return Image.new("L", walls.size)
    mask = ImageChops.invert(walls)
    mask.paste(0, (1, 1, walls.width - 1, walls.height - 1))
    return mask


def is_walled(walls: Mask) -> bool:
    return masks.ring_share(walls) >= WALLED


def has_ring_corridor(walls: Mask) -> bool:
    """Return whether a closed outer wall has a corridor all the way round inside it.

    Real mazes seldom do. It suggests a frame around the maze, or that dark and light are swapped.
    """
    if gaps(walls):
        return False
    ground = ImageChops.invert(walls)
    crossings = gaps(ground.crop(ground.getbbox()))
    # If the colours are swapped, these crossings are the gaps, and the route between two of them
    # is a wall that cuts the floor in two.
    if crossings == 2:
        return _pieces_less_loops(walls) > 1
    return crossings == 0 or (crossings == 1 and max(walls.size) > _SMALL_MAZE)


def oddness(tiles: Tiling, marks: list[Position]) -> float:
    """Return a score for how unlike a maze this reading is, by adding up its suspicious signs.

    A walled maze with two gaps, or with its marks on cells, scores 0.
    """
    walls = tiles.walls
    openings, is_open = gaps(walls), not is_walled(walls)
    # With dark and light swapped, the outer wall is a corridor, and the marks stand on posts.
    off_cells = not openings and not _are_on_cells(marks, walls)
    sample = masks.middle(walls)
    signs = (
        (openings > 2, 0.5),
        (openings > 3, 0.5),
        (is_open, 1),
        (off_cells, 0.5),
        ((off_cells or not marks) and has_ring_corridor(walls), 1),
        (_is_in_pieces(sample) or masks.share(sample) > WALLED, NO_MAZE if is_open else 1),
        (not masks.has_corridors(sample), 1),
        (tiles.wall_part > _THICKEST_WALL, NO_MAZE),
    )
    return sum(weight for is_seen, weight in signs if is_seen)


def _are_on_cells(marks: list[Position], walls: Mask) -> bool:
    """Return whether every mark is an even number of rows and columns from the floor's corner."""
    left, top, _, _ = ImageChops.invert(walls).getbbox() or (0, 0, 0, 0)
    return not any((row - top) % 2 or (col - left) % 2 for row, col in marks)


def _is_in_pieces(walls: Mask) -> bool:
    """Return whether the floor falls into far more separate pieces than a maze's floor does."""
    return _pieces_less_loops(walls) > 2 + walls.width * walls.height / _TILES_A_PIECE


def _pieces_less_loops(walls: Mask) -> int:
    """Return the number of separate pieces of floor, minus the number of loops in them.

    By Euler's formula this is the open tiles, minus the pairs of open neighbours, plus the open
    blocks of 2 by 2.
    """
    floor = ImageChops.invert(walls)
    across, down = (both(floor, masks.shifted(floor, *by)) for by in ((1, 0), (0, 1)))
    squares = both(across, masks.shifted(across, 0, 1))
    return count(floor) - count(across) - count(down) + count(squares)
