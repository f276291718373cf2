"""Read back a picture of square tiles that this program wrote.

Such a maze may have doors and terrain, and may have too few walls to find a lattice by. But its
colours are known exactly. The start is a square of one green, which gives the size of a tile and
where the tiles lie. The board ends where the white page begins. Each tile is then read by its
colour, allowing for walls and exits that someone has painted in since.
"""

from collections.abc import Callable
from math import dist

from PIL import Image, ImageColor
from PIL.ImageChops import subtract

from mazegame.core.kinds import SPECIAL, Kind
from mazegame.formats.importers.picture import masks
from mazegame.formats.importers.picture.colours import NOISE, Separation
from mazegame.formats.importers.picture.masks import Mask, above, count, either

_PAGE = "#ffffff"
_DARK = 105
"""A pixel whose grey is below this is part of a wall, whatever its hue."""
_DULL = 200
"""A pixel with every channel below this is wall too, since someone may have painted one in grey."""
_RED = range(181, 256), range(100), range(100)
"""A pixel with its channels in these ranges is red, which is the colour of an exit."""
_LEAST_EXIT_COVER = 0.3
"""A tile is an exit if red covers more than this share of it."""
_CLEAR_OF_LETTERS = 0.17
"""A line of pixels this share of the way into a tile misses any white letter drawn on the tile."""
_FRINGE = 0.07
"""Up to this share of a tile may be covered by colour that spills from the tiles beside it."""


def symbol_rows(picture: Image.Image) -> list[str] | None:
    """Return the rows of the maze in a picture that this program wrote.

    It returns None for any other picture, and for one of ours that an edit has made unclear.
    """
    box = picture.mode == "RGB" and _coloured(picture, Kind.START.colour).getbbox()
    if not box or (tile := box[2] - box[0]) != box[3] - box[1]:
        return None
    left, top = box[:2]
    x, y = (edge + int(tile * _CLEAR_OF_LETTERS) for edge in (left, top))
    across = _extent(picture.crop((0, y, picture.width, y + 1)), left, tile)
    down = _extent(picture.crop((x, 0, x + 1, picture.height)), top, tile)
    if not (across and down) or picture.getpixel(box[:2]) != ImageColor.getrgb(Kind.START.colour):
        return None
    frame = (left - across.start) % tile
    area = masks.grown((across.start, down.start, across.stop, down.stop), -frame)
    if (top - area[1]) % tile:
        return None
    dark_pixels = picture.convert("L").point([255] * _DARK + [0] * (256 - _DARK))
    # If walls show beyond the board's edge, white paint on the board was mistaken for the page.
    if any(dark_pixels.crop(side).getbbox() for side in masks.sides(masks.grown(area, frame + 1))):
        return None
    board = picture.crop(area)
    dull = _where(board, lambda _, value: value < _DULL)
    dark = either(dark_pixels.crop(area), dull).reduce(tile)
    symbols = dark.point([ord(Kind(int(cover > masks.MID_GREY)).symbol) for cover in range(256)])
    red = _where(board, lambda channel, value: value in _RED[channel])
    marks = {Kind.EXIT: above(red.reduce(tile), 255 * _LEAST_EXIT_COVER)}
    for kind in (Kind.START, *SPECIAL):
        marks[kind] = above(_coloured(board, kind.colour).reduce(tile), 255 * _FRINGE)
    unclear = masks.between(dark, _FRINGE)
    for kind, mask in marks.items():
        symbols.paste(ord(kind.symbol), mask=mask)
        unclear = subtract(unclear, mask)
    return None if unclear.getbbox() else masks.text_rows(symbols)


def shows_doors(picture: Image.Image, layers: Separation) -> bool:
    """Return whether this looks like our picture of a doors level, resized or compressed.

    Doors and terrain can only be read in their exact colours, so such a picture must be refused.
    """
    if picture.mode != "RGB" or dist(layers.wall, ImageColor.getrgb(Kind.WALL.colour)) > NOISE / 2:
        return False
    return count(_coloured(picture, Kind.DOOR.colour, NOISE // 2)) > 1


def _extent(line: Image.Image, start: int, tile: int) -> range | None:
    """Return the pixels that the board and its frame take up, on a line through the start."""
    page, wall = (_coloured(line, colour).tobytes() for colour in (_PAGE, Kind.WALL.colour))
    before, after = page.rfind(255, 0, start), page.find(255, start)
    if before < 0 and after < 0:  # A huge maze is drawn with no page.
        first, stop = 0, len(page)
    else:
        first, stop = wall.find(255, before + 1, start), wall.rfind(255, start, after) + 1
    frame = (start - first) % tile
    fits = 0 <= first <= start < stop and frame == (stop - start) % tile and 2 * frame <= tile
    return range(first, stop) if fits else None


def _coloured(picture: Image.Image, colour: str, within: int = 0) -> Mask:
    """Return a mask of the pixels that are no further than `within` from a colour."""
    values = ImageColor.getrgb(colour)
    return _where(picture, lambda channel, value: abs(value - values[channel]) <= within)


def _where(picture: Image.Image, test: Callable[[int, int], bool]) -> Mask:
    """Return a mask of the pixels whose every channel passes `test(channel, value)`."""
    table = [255 if test(channel, value) else 0 for channel in range(3) for value in range(256)]
    return above(picture.point(table).convert("L"), 254)
