"""Our own pictures of square tiles, which may have no wall to find a lattice by.

The start fills one tile in a colour of its own, and the board ends where the white page begins.
"""

from collections.abc import Callable

from PIL import Image

from mazegame.export.board import DOOR, PAPER, START, WALL, frame_width
from mazegame.importers.picture.masks import Mask, sides

_DARK = 105
_CLEAR_OF_LETTERS = 0.17
"""How far into a tile a line of pixels meets no white letter or needle."""


def own_rows(picture: Image.Image) -> list[str] | None:
    """None for any other picture, and for one of ours that an edit has left in doubt."""
    box = picture.mode == "RGB" and _exactly(picture, START).getbbox()
    if not box or (tile := box[2] - box[0]) != box[3] - box[1]:
        return None
    x, y = (edge + int(tile * _CLEAR_OF_LETTERS) for edge in box[:2])
    across = _extent(picture.crop((0, y, picture.width, y + 1)), box[0], tile)
    down = _extent(picture.crop((x, 0, x + 1, picture.height)), box[1], tile)
    if not (across and down) or not _exactly(picture.crop(box), START).getpixel((0, 0)):
        return None
    area, out = (across[0], down[0], across[1], down[1]), frame_width(tile) + 1
    ink = picture.convert("L").point([255] * _DARK + [0] * (256 - _DARK))
    board, dark = picture.crop(area), ink.crop(area).reduce(tile)
    around = sides((area[0] - out, area[1] - out, area[2] + out, area[3] + out))
    # White paint can pass for the page, but then walls run on past the board.
    if any(dark.histogram()[16:224]) or any(ink.crop(side).getbbox() for side in around):
        return None
    symbols = dark.point([ord("#" if share > 127 else ".") for share in range(256)])
    red = _where(board, lambda channel, value: value < 100 if channel else value > 180)
    for symbol, mask in (("E", red), ("?", _exactly(board, DOOR))):
        symbols.paste(ord(symbol), mask=mask.reduce(tile).point([0] * 80 + [255] * 176))
    symbols.putpixel(((box[0] - across[0]) // tile, (box[1] - down[0]) // tile), ord("S"))
    text, cols = symbols.tobytes().decode(), symbols.width
    return [text[first : first + cols] for first in range(0, len(text), cols)]


def _extent(line: Image.Image, start: int, tile: int) -> tuple[int, int] | None:
    """Where the tiles begin and end along a line of pixels through the start."""
    paper, wall = (_exactly(line, colour).tobytes() for colour in (PAPER, WALL))
    before, after = paper.rfind(255, 0, start), paper.find(255, start)
    if before < 0 and after < 0:  # A huge maze is drawn with no page.
        first, stop = 0, len(paper)
    else:
        first, stop = wall.find(255, before + 1, start), wall.rfind(255, start, after) + 1
    rim = (start - first) % tile
    fits = 0 <= first <= start < stop and rim == (stop - start) % tile
    return (first + rim, stop - rim) if fits and rim in (0, frame_width(tile)) else None


def _exactly(picture: Image.Image, colour: str) -> Mask:
    values = bytes.fromhex(colour[1:])
    return _where(picture, lambda channel, value: value == values[channel])


def _where(picture: Image.Image, test: Callable[[int, int], bool]) -> Mask:
    """The pixels of which every channel passes a test."""
    passed = picture.point([255 * test(*divmod(entry, 256)) for entry in range(3 * 256)])
    return passed.convert("L").point([0] * 255 + [255])
