"""Putting the marks on a reading, and refusing it if anything in the maze is left unexplained."""

from collections.abc import Iterable, Iterator, Mapping

from PIL import Image, ImageFilter
from PIL.ImageChops import subtract

from mazegame.core.grid import Position
from mazegame.core.kinds import Kind
from mazegame.formats.importers.picture import outline
from mazegame.formats.importers.picture.masks import Mask, above, both, byte_rows, count, either
from mazegame.formats.importers.picture.maze import Maze
from mazegame.formats.importers.picture.patches import ColourPatch, starts_and_exits
from mazegame.formats.importers.picture.redrawing import Leftovers
from mazegame.formats.problems import Place, Report

_SYMBOLS = (Kind.OPEN.symbol + Kind.WALL.symbol * 255).encode()
_NEAR_A_GAP = ImageFilter.BoxBlur(2)
"""So many tiles from a gap, a figure is its arrow or its label."""
_REPAINT = "Paint it in the colour of the walls or of the floor."
_NAME_IT = "If it is the start or the exit, give {row},{col} as --start or --exit."
_PASS_OVER = "Otherwise erase it, or give both --start and --exit to pass over it."


def explained(
    picture: Image.Image,
    maze: Maze,
    given: Mapping[str, Position | None],
    report: Report,
    *,
    top: int,
    by_pixel: bool,
) -> tuple[Image.Image, list[str]]:
    """The symbol of each tile, and what was taken for granted. `top` rows were cut off."""
    tiles, walls = maze.tiles, maze.tiles.walls

    def refuse_any(mask: Mask, what: str, *cures: str, code: str = "unexplained") -> None:
        if mask.getbbox():
            row, col = _first(mask)
            x, y = int(tiles.cols[col].middle), int(tiles.rows[row].middle) + top
            cure = " ".join(cures).format(row=row, col=col)
            report.fail(code, f"At pixel x={x}, y={y}, {what}.", cure, Place(position=(row, col)))

    if tiles.corridor == 1 and picture.getcolors(2):
        return walls.point(_SYMBOLS), []  # The picture is its own reading.
    starts, exits = starts_and_exits(maze.patches)
    patches, named = starts + exits, _mask(walls, given.values())
    large = _mask(walls, (patch.position for patch in patches if patch.hides_walls))
    refuse_any(large, "a patch is so large that it may hide walls", "Shrink it.", code="large-mark")
    drawn, gaps = _mask(walls, (patch.position for patch in patches)), outline.gap_mask(walls)
    doubted = _mask(walls, _maybe_walls(patches, walls, has_gaps=count(gaps) >= 2))
    marks = either(subtract(drawn, doubted), named)
    left = Leftovers(picture, maze.layers, tiles, marks, either(marks, gaps), by_pixel=by_pixel)

    cures = [_REPAINT] if tiles.is_thin else [_REPAINT, _NAME_IT]
    second = either(left.second_colour(), both(left.filled, doubted))
    refuse_any(second, "a second colour fills a tile that may be a wall", *cures)
    hollow = left.hollow_walls()
    refuse_any(subtract(hollow, named), "a tile is part wall and part floor", *cures)
    figures = subtract(left.figures(), drawn)
    if figures.getbbox() and not patches:
        figures = subtract(figures, above(gaps.filter(_NEAR_A_GAP), 0))
    # A figure matters only if it may be the real start or exit, in place of one that was found.
    if (patches or count(gaps)) and None in given.values():
        refuse_any(figures, "a figure or a line is drawn on the floor", _NAME_IT, _PASS_OVER)

    symbols = subtract(walls, both(hollow, named)).point(_SYMBOLS)
    notes = ["passed over a drawn route"] if left.has_route() else []
    if figures.getbbox():
        notes.append("passed over what is drawn at {},{}".format(*_first(figures)))
    for kind, found in ((Kind.START, starts), (Kind.EXIT, exits)):
        for patch in found:
            symbols.putpixel(patch.position[::-1], ord(kind.symbol))
        if len(found) > 1 and given[kind.word] is None:
            notes.append(f"{len(found)} {found[0].colour} patches are {kind.word}s")
        elif found and given[kind.word] is None:
            notes.append(f"{found[0].colour} is the {kind.word}")
        elif found and given[kind.word] != found[0].position:
            notes.append(f"passed over the {found[0].colour} patch")
    return symbols, notes


def _maybe_walls(patches: list[ColourPatch], walls: Mask, *, has_gaps: bool) -> Iterator[Position]:
    """Where there are marks to spare, some may be walls in a second colour."""
    if len(patches) > 2 or (patches and has_gaps):
        are_alike = len({patch.colour for patch in patches}) == 1
        is_carved = not any(255 in row[1:-1:2] for row in byte_rows(walls)[1:-1:2])
        for row, col in (patch.position for patch in patches):
            is_inside = 0 < row < walls.height - 1 and 0 < col < walls.width - 1
            if is_inside and (are_alike or (is_carved and not (row % 2 and col % 2))):
                yield row, col


def _mask(like: Mask, positions: Iterable[Position | None]) -> Mask:
    mask = Image.new("L", like.size)
    for row, col in filter(None, positions):
        if 0 <= row < mask.height and 0 <= col < mask.width:  # Others are reported later.
            mask.putpixel((col, row), 255)
    return mask


def _first(mask: Mask) -> Position:
    return divmod(mask.tobytes().index(255), mask.width)
