"""Our own pictures of square tiles, which may have no wall to find a lattice by.

Each mark fills its tile in the colour of its kind, and the board ends where the white page begins.
"""

from collections.abc import Callable
from math import dist

from PIL import Image, ImageColor
from PIL.ImageChops import subtract

from mazegame.core.kinds import SPECIAL, Kind
from mazegame.formats.importers.picture.colours import NOISE, Separation
from mazegame.formats.importers.picture.masks import (
    Mask,
    above,
    between,
    count,
    either,
    grown,
    sides,
)

_PAGE = "#ffffff"
_DARK = 105
"""A lightness under which any colour is a wall."""
_DULL = 200
"""A colour that is under this in every channel is a wall that someone has painted in."""
_RED, _EXIT_COVER = (range(181, 256), range(100), range(100)), 0.3
"""Any red is an exit, as someone may paint one in, if it covers this part of a tile."""
_CLEAR_OF_LETTERS = 0.17
"""How far into a tile a line of pixels meets no white letter or needle."""
_FRINGE = 0.07
"""The part of a tile that a stroke beside it may cover. Letters and routes leave more of a mark."""


def symbols_in(picture: Image.Image) -> Image.Image | None:
    """None for any other picture, and for one of ours that an edit has left in doubt."""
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
    area = grown((across.start, down.start, across.stop, down.stop), -frame)
    if (top - area[1]) % tile:
        return None
    ink = picture.convert("L").point([255] * _DARK + [0] * (256 - _DARK))
    # White paint can pass for the page, but then walls run on past the board.
    if any(ink.crop(side).getbbox() for side in sides(grown(area, frame + 1))):
        return None
    board = picture.crop(area)
    dark = either(ink.crop(area), _where(board, lambda _, value: value < _DULL)).reduce(tile)
    symbols = dark.point([ord(Kind(int(cover > 127)).symbol) for cover in range(256)])
    red = _where(board, lambda channel, value: value in _RED[channel])
    marks = {Kind.EXIT: above(red.reduce(tile), 255 * _EXIT_COVER)}
    for kind in (Kind.START, *SPECIAL):
        marks[kind] = above(_coloured(board, kind.colour).reduce(tile), 255 * _FRINGE)
    unclear = between(dark, _FRINGE)
    for kind, mask in marks.items():
        symbols.paste(ord(kind.symbol), mask=mask)
        unclear = subtract(unclear, mask)
    return None if unclear.getbbox() else symbols


def shows_doors(picture: Image.Image, layers: Separation) -> bool:
    """Whether walls and doors are near our colours. Doors and terrain need the exact ones."""
    if picture.mode != "RGB" or dist(layers.wall, ImageColor.getrgb(Kind.WALL.colour)) > NOISE / 2:
        return False
    return count(_coloured(picture, Kind.DOOR.colour, NOISE // 2)) > 1


def _extent(line: Image.Image, start: int, tile: int) -> range | None:
    """The pixels of the board and its frame, along a line through the start."""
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
    values = ImageColor.getrgb(colour)
    return _where(picture, lambda channel, value: abs(value - values[channel]) <= within)


def _where(picture: Image.Image, test: Callable[[int, int], bool]) -> Mask:
    """The pixels of which every channel passes a test."""
    table = [255 if test(channel, value) else 0 for channel in range(3) for value in range(256)]
    return above(picture.point(table).convert("L"), 254)
