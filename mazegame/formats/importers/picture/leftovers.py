"""Compare the maze that was read with its picture, and refuse what the maze does not explain.

The maze says that the picture is plain walls on a plain floor. Wherever a tile differs from that,
the difference must be the start, an exit or a drawn route. Anything else could change the answer,
so it is refused, with its place. There are three kinds of such leftovers:

- a floor tile that is filled with a second colour, and so may be a wall;
- a wall tile that is partly floor, such as a black dot that marks the start;
- a *figure* on the floor, such as a flag, which may be the real start or exit.

The masks here have one pixel for each tile. A tile's *tint* is how much of it is not the floor's
colour.
"""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce

from PIL import Image, ImageFilter, ImageOps, ImageStat
from PIL.ImageChops import difference, invert, subtract

from mazegame.core.grid import Position
from mazegame.core.kinds import Kind
from mazegame.formats.importers.picture import masks
from mazegame.formats.importers.picture.colours import ROUNDING, differences
from mazegame.formats.importers.picture.lattice import Band, evenly_spaced
from mazegame.formats.importers.picture.masks import Mask, above, both, count, either
from mazegame.formats.importers.picture.maze import Maze
from mazegame.formats.importers.picture.patches import ColourPatch, starts_and_exits
from mazegame.formats.importers.picture.tiles import MIDDLE, SHARP, crossings, sampled
from mazegame.formats.levelfile.header import Header
from mazegame.formats.problems import Place

_TINT = 40
"""A pixel that differs from the floor by more than this, in any channel, is a second colour."""
_FEW_COLOURS = 32
"""A picture with no more colours than this has no noise, so even a faint tint counts there."""
_DULL = 55
"""A colour that differs from the floor by more than this in every channel is dull, like a wall."""
_FULL_DARKNESS = 200
"""A pixel that is darker than this has the walls' own colour, and is not blur or a faded line."""
_DARKEST_GRID_LINE = 110
"""Grid lines and blur never differ from the floor's colour by more than this, out of 255."""
_FILLED = 0.85
"""A colour that covers more than this share of a tile's middle fills it, as a wall would."""
_MOSTLY = 0.6
"""A broad route covers more than this share of a tile's middle."""
_PARTLY = 0.2
"""A small drawing, such as a flag, covers more than this share of a tile's middle."""
_TRACE = 0.03
"""Even the thinnest line covers more than this share of a tile's middle."""
_PLAIN_CELLS = 0.35
"""This share of the cells, the lightest ones, is taken to be plain floor with no route on it."""
_PLAIN_GATES = 0.1
"""This share of the openings between cells, the lightest, is taken to show just a grid line."""
_TO_THE_EDGES, _NEAR_THE_EDGES = 1 / 3, 1 / 4
"""A tile is widened by these shares on each side so that its "middle" is all, or most, of it."""
_TYPICAL_WALL = 0.25
"""The walls' darkness is measured at this quantile, so that pale walls are allowed for."""
_DEAD_END_BLUR = 3
"""Blur darkens the floor of a dead end by up to this many times as much as other floor."""
_DOTTED = 2.5 / 25
"""A tile is in a dotted line if more than this share of the 5 by 5 tiles round it have dots."""
_SPECK = 4
"""Up to this many stray pixels in a tile are dirt. More are something that was drawn."""
_WHOLE_WALLS = 0.95
"""This share of the wall tiles is taken to be whole, and shows how pale noise can make a wall."""
_LEAST_PALENESS = 5
"""A wall tile is a dot if it lacks this much darkness, on top of twice what noise takes away."""
_SMALLEST_DOT = 3
"""In pure wall and floor colours, no round dot fits in a tile of fewer pixels than this."""
_BLURS = 0, 0.3, 0.45, 0.7
"""The walls are redrawn with each of these blurs, in pixels, to see which fits the picture."""
_SHORTEST_ROUTE = 8
"""A chain of at least this many coloured tiles can be a route. A shorter one may be walls."""
_SYMBOLS = (Kind.OPEN.symbol + Kind.WALL.symbol * 255).encode()
_ONE_TILE_ROUND = ImageFilter.MaxFilter(3)
_NEAR_A_GAP = ImageFilter.BoxBlur(2)
"""Anything drawn within two tiles of a gap in the outer wall is taken for its arrow or label."""
_REPAINT = "Paint that tile in the colour of the walls or of the floor."
_NAME_IT = "If the tile is the start or the exit, give {row},{col} as --start or --exit."
_PASS_OVER = "Otherwise erase the drawing, or give both --start and --exit to have it ignored."


def checked_rows(
    picture: Image.Image, maze: Maze, header: Header, top: int
) -> tuple[list[str], list[str]]:
    """Return the maze's rows of symbols, and notes on what was assumed. Raises `LevelError`.

    `top` is the number of rows of pixels that were cut off the picture, so that a message can give
    a place in the original.
    """
    tiles, walls, given, report = maze.tiles, maze.tiles.walls, header.endpoints, header.report

    def refuse_any(mask: Mask, what: str, *cures: str, code: str = "unexplained") -> None:
        if mask.getbbox():
            row, col = _first_tile(mask)
            x, y = int(tiles.cols[col].middle), int(tiles.rows[row].middle) + top
            cure = " ".join(cures).format(row=row, col=col)
            report.fail(code, f"At pixel x={x}, y={y}, {what}.", cure, Place(position=(row, col)))

    if tiles.corridor == 1 and picture.getcolors(2):
        return masks.text_rows(walls.point(_SYMBOLS)), []  # No pixel can be left unexplained.
    starts, exits = starts_and_exits(maze.patches)
    patches, named = starts + exits, _mask_of(walls, given.values())
    large = _mask_of(walls, (patch.position for patch in patches if patch.hides_walls))
    refuse_any(large, "a patch is so large that it may hide walls", "Shrink it.", code="large-mark")
    drawn, gaps = _mask_of(walls, (patch.position for patch in patches)), masks.gap_mask(walls)
    doubted = _mask_of(walls, _maybe_walls(patches, walls, has_gaps=count(gaps) >= 2))
    marks = either(subtract(drawn, doubted), named)
    leftovers = _Leftovers(picture, maze, marks, by_pixel=header.options.get("pixels", False))

    cures = [_REPAINT] if tiles.is_thin else [_REPAINT, _NAME_IT]
    second = either(leftovers.second_colour(), both(leftovers.filled, doubted))
    refuse_any(second, "a second colour fills a tile that may be a wall", *cures)
    hollow = leftovers.hollow_walls()
    refuse_any(subtract(hollow, named), "a tile is part wall and part floor", *cures)
    figures = subtract(leftovers.figures(), drawn)
    if figures.getbbox() and not patches:
        figures = subtract(figures, above(gaps.filter(_NEAR_A_GAP), 0))
    # A drawing on the floor matters only if it may be the real start or exit.
    if (patches or count(gaps)) and len(given) < 2:
        refuse_any(figures, "a figure or a line is drawn on the floor", _NAME_IT, _PASS_OVER)

    symbols = subtract(walls, both(hollow, named)).point(_SYMBOLS)
    notes = ["passed over a drawn route"] if leftovers.has_route() else []
    if figures.getbbox():
        notes.append("passed over what is drawn at {},{}".format(*_first_tile(figures)))
    for kind, found in ((Kind.START, starts), (Kind.EXIT, exits)):
        for patch in found:
            symbols.putpixel(patch.position[::-1], ord(kind.symbol))
        if len(found) > 1 and kind.word not in given:
            notes.append(f"{len(found)} {found[0].colour} patches are {kind.word}s")
        elif found and kind.word not in given:
            notes.append(f"{found[0].colour} is the {kind.word}")
        elif found and given[kind.word] != found[0].position:
            notes.append(f"passed over the {found[0].colour} patch")
    return masks.text_rows(symbols), notes


def _maybe_walls(patches: list[ColourPatch], walls: Mask, *, has_gaps: bool) -> Iterator[Position]:
    """Yield the coloured spots that may really be walls in a second colour.

    That is only suspected when the picture shows more starts and exits than a maze needs.
    """
    if len(patches) > 2 or (patches and has_gaps):
        are_alike = len({patch.colour for patch in patches}) == 1
        is_carved = not any(255 in row[1:-1:2] for row in masks.byte_rows(walls)[1:-1:2])
        for row, col in (patch.position for patch in patches):
            is_inside = 0 < row < walls.height - 1 and 0 < col < walls.width - 1
            if is_inside and (are_alike or (is_carved and not (row % 2 and col % 2))):
                yield row, col


def _mask_of(like: Mask, positions: Iterable[Position]) -> Mask:
    """Return a mask of the same size as `like`, with only these positions set."""
    mask = Image.new("L", like.size)
    for row, col in positions:
        if 0 <= row < mask.height and 0 <= col < mask.width:  # A bad position is reported later.
            mask.putpixel((col, row), 255)
    return mask


def _first_tile(mask: Mask) -> Position:
    return divmod(mask.tobytes().index(255), mask.width)


class _Leftovers:
    """Finds the tiles of a picture that are neither plain wall, plain floor nor a drawn route.

    `marks` are the tiles that are known to be a start or an exit.
    """

    def __init__(self, picture: Image.Image, maze: Maze, marks: Mask, *, by_pixel: bool) -> None:
        tiles, layers = maze.tiles, maze.layers
        self._darkness, self._paint = layers.darkness, layers.paint
        self._tiles, self._marks = tiles, marks
        self._ends = either(marks, masks.gap_mask(tiles.walls))
        """The tiles at which a drawn route may stop: the start, the exits and any gaps."""
        self._is_sharp, self._by_pixel = tiles.corridor >= SHARP, by_pixel
        self._middle = MIDDLE * tiles.corridor
        self._nothing = Image.new("L", tiles.walls.size)
        self._channels = differences(picture, layers)
        if by_pixel:  # With --pixels, a grey is wall or floor by its shade alone.
            self._channels = [both(c, layers.paint) for c in self._channels] if layers.paint else []
        floor = invert(tiles.walls)
        self._parts = [floor]
        """The floor tiles. With thin walls, there is a mask each for cells, sides and corners."""
        if tiles.is_thin:
            cells, posts = (crossings(tiles.rows, tiles.cols, is_dark=it) for it in (False, True))
            gates = invert(either(cells, posts))
            self._parts = [both(floor, part) for part in (cells, gates, posts)]
        noise = _TINT / 2 if picture.getcolors(_FEW_COLOURS) else _TINT
        self._noise = noise if self._is_sharp or masks.is_crisp(layers.darkness) else 2 * _TINT
        self._tint = self._tinted() if self._channels else self._nothing
        self.filled = _covered(self._tint, _FILLED)
        """The floor tiles that a second colour fills."""

    def second_colour(self) -> Mask:
        """Return the tiles that a second colour fills, and that are not part of a drawn route."""
        if not (filled := self.filled).getbbox():
            return filled
        if self._tiles.is_thin:
            return both(filled, self._coloured_gates())
        links = _covered(self._tint, _TRACE)
        broad = _covered(self._tint, _MOSTLY) if self._is_sharp else links
        if count(filled) >= _SHORTEST_ROUTE:  # A route may stop just short of the start or exit.
            broad = either(broad, self._marks)
        dullness = reduce(both, self._colours)
        dull = both(filled, above(dullness, _DULL))
        strays = (
            subtract(filled, masks.beside(broad)),
            _off_route(filled, links, self._ends, least_ends=1),
            _off_route(dull, both(links, above(dullness, _DULL / 2)), self._ends, least_ends=2),
            _opening_rooms(filled, self._tiles.walls),
        )
        return reduce(either, strays)

    def hollow_walls(self) -> Mask:
        """Return the wall tiles that are partly floor, as a black dot is."""
        tiles, walls = self._tiles, self._tiles.walls
        hollow, shades = self._pale_walls(), self._sampled(self._darkness)
        if tiles.corridor == 1 and not self._by_pixel:
            return either(hollow, subtract(walls, above(shades, masks.HALF_TONES.stop)))
        if not self._is_sharp:
            return hollow
        if tiles.is_thin:  # Smoothing can nearly erase the corners of cells, so they are skipped.
            walls = subtract(walls, crossings(tiles.rows, tiles.cols, is_dark=True))
        dark = above(self._darkness, masks.quantile(shades.histogram(walls), _TYPICAL_WALL) / 2)
        least = 1 - max(_PARTLY, _SPECK**0.5 / self._middle)
        return either(hollow, subtract(walls, _covered(self._sampled(dark), least)))

    def _pale_walls(self) -> Mask:
        """Return the wall tiles that are clearly paler than a whole tile would be.

        The picture is compared with a drawing of the walls that were read, because a resized wall
        is pale wherever it fills only part of a pixel. The drawing that fits best is used.
        """
        tiles, walls, darkness = self._tiles, self._tiles.walls, self._darkness
        is_pure = darkness.getcolors(2)
        has_no_room = min(walls.size) <= 2 or (is_pure and tiles.corridor < _SMALLEST_DOT)
        if has_no_room or tiles.is_thin or self._by_pixel:
            return self._nothing
        if self._paint:  # A coloured spot bleeds into the walls round it.
            walls = subtract(walls, above(self._sampled(self._paint).filter(_ONE_TILE_ROUND), 0))
        fits = self._redrawn((0,) if is_pure or tiles.corridor > 2 * SHARP else _BLURS)
        drawn, seen = min(fits, key=lambda fit: ImageStat.Stat(masks.inner(difference(*fit))).sum)
        lack = both(subtract(drawn, seen), walls)
        noise = masks.quantile(lack.histogram(walls), _WHOLE_WALLS)
        may_be_specked = is_pure and tiles.corridor > _SMALLEST_DOT
        stray_pixel = 255 / max(tiles.wall_width, _SMALLEST_DOT) ** 2 if may_be_specked else 0
        beside_paler = above(subtract(lack.filter(_ONE_TILE_ROUND), lack), 0)
        return subtract(above(lack, 2 * noise + stray_pixel + _LEAST_PALENESS), beside_paler)

    def _redrawn(self, blurs: Sequence[float]) -> Iterator[tuple[Image.Image, Image.Image]]:
        """Yield, for each way to redraw the walls, the tiles' darkness in it and in the picture."""
        (walls, *measured), darkness = self._tiles[:3], self._darkness
        # Equal rows and columns fit best, unless the walls and corridors really differ in width.
        for rows, cols in (measured, map(evenly_spaced, measured)):
            whole = _stretched(_stretched(walls, rows, darkness.height), cols, darkness.width)
            down, across = ([b.grown(b.width * _TO_THE_EDGES) for b in it] for it in (rows, cols))
            seen = sampled(darkness, down, across)
            for blur in blurs:
                yield sampled(whole.filter(ImageFilter.GaussianBlur(blur)), down, across), seen

    def figures(self) -> Mask:
        """Return the floor tiles with a figure drawn on them, such as a flag or a dark line."""
        if not self._is_sharp:
            return self._nothing
        dotted = _in_dotted_line(either(_covered(self._tint, _PARTLY / 2), self._ends))
        found = subtract(_covered(self._tint, _PARTLY), dotted)
        if not self._tiles.has_grid_lines:
            dark = self._sampled(above(self._darkness, _FULL_DARKNESS))
            found = either(found, _covered(dark, max(_SPECK / self._middle**2, _TRACE)))
        return subtract(both(found, self._parts[0]), self._marks)

    def has_route(self) -> bool:
        """Return whether enough tiles are tinted for a route to have been drawn."""
        return count(_covered(self._tint, _TRACE if self._is_sharp else _FILLED)) >= _SHORTEST_ROUTE

    def _sampled(self, image: Image.Image) -> Image.Image:
        return sampled(image, self._tiles.rows, self._tiles.cols, lines=self._tiles.is_thin)

    def _tinted(self) -> Image.Image:
        """Return how much of the middle of each floor tile is not the floor's colour."""
        tiles, strongest = self._tiles, reduce(either, self._channels)
        shades, (cells, *on_lines) = self._sampled(strongest), self._parts
        usual = masks.quantile(shades.histogram(cells), _PLAIN_CELLS)
        blur = _DEAD_END_BLUR * usual if usual > ROUNDING else usual
        tinted = above(strongest, min(blur, _DARKEST_GRID_LINE) + self._noise)
        tint = both(self._sampled(tinted), cells)
        for part in filter(Image.Image.getbbox, on_lines):
            plain = masks.quantile(shades.histogram(part), _PLAIN_GATES)
            tinted = above(strongest, min(plain, _DARKEST_GRID_LINE) + self._noise)
            rows, cols = _post_to_post(tiles.rows), _post_to_post(tiles.cols)
            tint.paste(sampled(tinted, rows, cols, lines=True), mask=part)
        return subtract(tint, self._marks)

    @cached_property
    def _colours(self) -> list[Image.Image]:
        return [self._sampled(channel) for channel in self._channels]

    def _coloured_gates(self) -> Mask:
        """Return the sides and corners of cells that have a colour which their neighbours lack.

        A route colours the cells on both sides of an opening, so colour in the opening alone is a
        wall. A corner is compared with the openings beside it in the same way.
        """
        cells, gates, posts = self._parts
        broad = both(cells, _covered(self._tint, _MOSTLY if self._is_sharp else _TRACE))
        excess = self._nothing
        for colour in self._colours:
            in_cells = both(colour, broad)
            # The start or the exit may hide a cell of the route, so it counts as that colour too.
            route = Image.new("L", colour.size, max(in_cells.tobytes()))
            in_cells = either(in_cells, both(self._marks, either(colour, route)))
            for part, wider in ((gates, in_cells), (posts, both(colour, gates))):
                excess = either(excess, both(subtract(colour, masks.beside(wider)), part))
        return above(excess, self._noise)


def _stretched(tiles: Image.Image, bands: list[Band], size: int) -> Image.Image:
    """Draw each row of tiles at its height in the picture, and return the result transposed."""
    page = Image.new("L", (tiles.width, size))
    for y in range(max(int(bands[0].first), 0), min(int(bands[-1].stop), size)):
        n = bisect(bands, float(y), key=lambda band: band.stop)
        this, below = (tiles.crop((0, row, tiles.width, row + 1)) for row in (n, n + 1))
        page.paste(Image.blend(this, below, max(y + 1 - bands[n].stop, 0)), (0, y))
    return masks.transposed(page)


def _covered(cover: Image.Image, part: float) -> Mask:
    """Return a mask of the tiles of which more than the share `part` is covered."""
    return above(cover, 255 * part)


def _in_dotted_line(mask: Mask) -> Mask:
    """Return the tiles with at least three set tiles within two rows and columns of them."""
    around = ImageOps.expand(mask, 2).filter(ImageFilter.BoxBlur(2))
    return _covered(ImageOps.crop(around, 2), _DOTTED)


def _off_route(filled: Mask, links: Mask, ends: Mask, *, least_ends: int) -> Mask:
    """Return the tiles of the first chain of coloured tiles that cannot be a drawn route.

    A chain is a route if it joins two `ends`, or if it is long and touches `least_ends` of them.
    """
    framed = [ImageOps.expand(mask, 1) for mask in (either(links, ends), filled, ends)]
    unseen, seeds, is_end = (bytearray(mask.tobytes()) for mask in framed)
    if count(ends) < 2:
        least_ends = 0
    stray = bytearray(len(seeds))
    for chain in _chains(unseen, seeds, framed[0].width):
        reached = sum(1 for tile in chain if is_end[tile])
        if not (reached >= 2 or (reached >= least_ends and len(chain) >= _SHORTEST_ROUTE)):
            for tile in chain:
                stray[tile] = seeds[tile]
            break
    return ImageOps.crop(Image.frombytes("L", framed[0].size, bytes(stray)), 1)


def _chains(unseen: bytearray, seeds: bytearray, stride: int) -> Iterator[list[int]]:
    """Yield each connected part of the mask `unseen` that holds one of the `seeds`.

    The mask must have a blank border. Its tiles are cleared as they are visited.
    """
    first = -1
    while (first := seeds.find(255, first + 1)) >= 0:
        if unseen[first]:
            chain, unseen[first] = [first], 0
            for tile in chain:
                for near in (tile - 1, tile + 1, tile - stride, tile + stride):
                    if unseen[near]:
                        unseen[near] = 0
                        chain.append(near)
            yield chain


def _opening_rooms(filled: Mask, walls: Mask) -> Mask:
    """Return the coloured tiles that must be walls, judging by the shape of the maze.

    They are walls if they form its outer ring, or if as floor they would open up rooms in a maze
    that otherwise has only corridors.
    """
    if masks.ring_share(filled.crop(either(filled, walls).getbbox())) > _MOSTLY:
        return filled
    floor = invert(walls)
    plain = subtract(floor, filled)
    is_corridors = count(plain) > count(filled) and masks.narrow(plain) == plain
    return subtract(filled, masks.narrow(floor)) if is_corridors else Image.new("L", walls.size)


def _post_to_post(bands: list[Band]) -> list[Band]:
    """Return rows or columns with the cells widened, so that a sample spans nearly a whole side."""
    return [band if band.is_dark else band.grown(band.width * _NEAR_THE_EDGES) for band in bands]
