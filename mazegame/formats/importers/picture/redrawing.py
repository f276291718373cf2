"""The last check: the reading is held against the picture, tile by tile.

Drawn again, a reading is plain walls on a plain floor. Wherever the picture differs from that, the
difference must be a mark or a route. Anything else may change the answer, and is left over.
Masks here have a pixel for each tile. A gate is the place for a thin wall between two cells.
"""

from collections.abc import Iterator
from functools import cached_property, reduce

from PIL import Image, ImageFilter, ImageOps
from PIL.ImageChops import invert, subtract

from mazegame.formats.importers.picture.colours import ROUNDING, Separation, differences
from mazegame.formats.importers.picture.lattice import Band
from mazegame.formats.importers.picture.masks import (
    HALF_TONES,
    Mask,
    above,
    beside,
    both,
    count,
    either,
    is_crisp,
    narrow,
    quantile,
    ring_share,
)
from mazegame.formats.importers.picture.sampling import MIDDLE, SHARP, crossings, sampled
from mazegame.formats.importers.picture.tiles import Tiling

_TINT = 40
"""A difference from the floor, in any channel, that is a second colour and not noise."""
_CLEAN = 32
"""A picture of so few colours has no noise, so half that difference counts."""
_DULL = 55
"""A difference in every channel that is a grey or dark colour, as of a wall, not a bright one."""
_INK = 200
"""Darkness that is the walls' own colour, and not a blur or a faded line."""
_PALEST_LINE = 110
"""A difference that grid lines and blur stay under, however much of the floor they cover."""
_FILLED, _MOSTLY, _PARTLY, _TRACE = 0.85, 0.6, 0.2, 0.03
"""How much of a tile's middle a wall, a broad route, a small figure and a hairline cover."""
_PLAIN_CELLS, _PLAIN_GATES = 0.35, 0.1
"""The lightest part of each, which a route is unlikely to reach."""
_SPECK = 4
"""So many pixels are dirt; more are a drawing."""
_SMALLEST_DOT = 2.5
"""In a tile that is fewer pixels wide than this, a round dot looks the same as a square wall."""
_BARE_CORNER = 0.575
"""A small tile's corner shows floor if it has less than this share of the walls' darkness."""
_LONG = 8
"""So many coloured tiles in a chain are a route; fewer may be walls."""


class Leftovers:
    """`marks` are explained already. A route may stop at `ends`, such as marks and gaps."""

    def __init__(
        self,
        picture: Image.Image,
        layers: Separation,
        tiles: Tiling,
        marks: Mask,
        ends: Mask,
        *,
        by_pixel: bool,
    ) -> None:
        self._darkness, self._tiles, self._marks, self._ends = layers.darkness, tiles, marks, ends
        self._is_sharp, self._by_pixel = tiles.corridor >= SHARP, by_pixel
        self._middle = MIDDLE * tiles.corridor
        self._nothing = Image.new("L", tiles.walls.size)
        self._channels = differences(picture, layers)
        if by_pixel:  # With --pixels, a grey is wall or floor by its shade alone.
            self._channels = [both(c, layers.paint) for c in self._channels] if layers.paint else []
        floor = invert(tiles.walls)
        self._parts = [floor]
        """The floor: all of it, or between thin walls its cells, gates and missing posts."""
        if tiles.is_thin:
            cells, posts = (
                crossings(tiles.rows, tiles.cols, is_dark=kind) for kind in (False, True)
            )
            gates = invert(either(cells, posts))
            self._parts = [both(floor, part) for part in (cells, gates, posts)]
        noise = _TINT / 2 if picture.getcolors(_CLEAN) else _TINT
        self._noise = noise if self._is_sharp or is_crisp(layers.darkness) else 2 * _TINT
        self._tint = self._tinted() if self._channels else self._nothing
        self.filled = _over(self._tint, _FILLED)
        """Floor that a colour fills, as it would a wall."""

    def second_colour(self) -> Mask:
        """The filled tiles that are part of no route."""
        if not (filled := self.filled).getbbox():
            return filled
        if self._tiles.is_thin:
            return both(filled, self._unlike_neighbours())
        links = _over(self._tint, _TRACE)
        broad = _over(self._tint, _MOSTLY) if self._is_sharp else links
        if count(filled) >= _LONG:  # A search may have stopped one tile from a mark.
            broad = either(broad, self._marks)
        dullness = reduce(both, self._colours)
        dull = both(filled, above(dullness, _DULL))
        strays = (
            subtract(filled, beside(broad)),
            _off_route(filled, links, self._ends, least_ends=1),
            _off_route(dull, both(links, above(dullness, _DULL / 2)), self._ends, least_ends=2),
            _opening_rooms(filled, self._tiles.walls),
        )
        return reduce(either, strays)

    def hollow_walls(self) -> Mask:
        """Walls that floor shows through, or shows at all the corners of, as around a dot."""
        tiles, walls = self._tiles, self._tiles.walls
        if tiles.corridor == 1 and not self._by_pixel:
            return subtract(walls, above(self._sampled(self._darkness), HALF_TONES.stop))
        if tiles.is_thin:  # Smoothing all but fades a post.
            walls = subtract(walls, crossings(tiles.rows, tiles.cols, is_dark=True))
        wall_darkness = quantile(self._sampled(self._darkness).histogram(walls), 0.25)
        dark = above(self._darkness, wall_darkness * (0.5 if self._is_sharp else _BARE_CORNER))
        hollow = self._nothing
        if self._is_sharp:
            least = 1 - max(_PARTLY, _SPECK**0.5 / self._middle)
            hollow = subtract(walls, _over(self._sampled(dark), least))
        if tiles.is_thin or tiles.corridor < _SMALLEST_DOT:
            return hollow
        bare = both(invert(sampled(dark, _tips(tiles.rows), _tips(tiles.cols))).reduce(2), walls)
        dots = above(bare, 254)
        # Where walls are rounded, blurred or all drawn as dots, many of them lack corners.
        is_style = count(above(bare, 0)) > min(2 * count(dots), count(walls) / 4)
        return hollow if is_style else either(hollow, dots)

    def figures(self) -> Mask:
        """Floor on which something stands that hides no wall, such as a flag or a dark line."""
        if not self._is_sharp:
            return self._nothing
        company = _in_company(either(_over(self._tint, _PARTLY / 2), self._ends))
        found = subtract(_over(self._tint, _PARTLY), company)
        if not self._tiles.has_grid_lines:
            ink = self._sampled(above(self._darkness, _INK))
            found = either(found, _over(ink, max(_SPECK / self._middle**2, _TRACE)))
        return subtract(both(found, self._parts[0]), self._marks)

    def has_route(self) -> bool:
        return count(_over(self._tint, _TRACE if self._is_sharp else _FILLED)) >= _LONG

    def _sampled(self, image: Image.Image) -> Image.Image:
        return sampled(image, self._tiles.rows, self._tiles.cols, lines=self._tiles.is_thin)

    def _tinted(self) -> Image.Image:
        """How much of the middle of each floor tile is not the floor's colour."""
        tiles, strongest = self._tiles, reduce(either, self._channels)
        shades, (cells, *on_lines) = self._sampled(strongest), self._parts
        # Blur shades plain floor, and three times as much where there is most wall around it.
        usual = quantile(shades.histogram(cells), _PLAIN_CELLS)
        blur = 3 * usual if usual > ROUNDING else usual
        tint = both(self._sampled(above(strongest, min(blur, _PALEST_LINE) + self._noise)), cells)
        for part in filter(Image.Image.getbbox, on_lines):
            grid_line = min(quantile(shades.histogram(part), _PLAIN_GATES), _PALEST_LINE)
            rows, cols = _post_to_post(tiles.rows), _post_to_post(tiles.cols)
            cover = sampled(above(strongest, grid_line + self._noise), rows, cols, lines=True)
            tint.paste(cover, mask=part)
        return subtract(tint, self._marks)

    @cached_property
    def _colours(self) -> list[Image.Image]:
        return [self._sampled(channel) for channel in self._channels]

    def _unlike_neighbours(self) -> Mask:
        """A route gives a gate no colour that it does not give a cell, nor a post than a gate."""
        cells, gates, posts = self._parts
        broad = both(cells, _over(self._tint, _MOSTLY if self._is_sharp else _TRACE))
        excess = self._nothing
        for colour in self._colours:
            in_cells = both(colour, broad)
            # A mark may be drawn over a cell of the route, and so stands for its colour too.
            route = Image.new("L", colour.size, max(in_cells.tobytes()))
            in_cells = either(in_cells, both(self._marks, either(colour, route)))
            for part, wider in ((gates, in_cells), (posts, both(colour, gates))):
                excess = either(excess, both(subtract(colour, beside(wider)), part))
        return above(excess, self._noise)


def _over(cover: Image.Image, part: float) -> Mask:
    return above(cover, 255 * part)


def _in_company(mask: Mask) -> Mask:
    """The tiles that have three of the mask within two steps, as those of a dotted route do."""
    around = ImageOps.expand(mask, 2).filter(ImageFilter.BoxBlur(2))
    return _over(ImageOps.crop(around, 2), 2.5 / 25)


def _off_route(filled: Mask, links: Mask, ends: Mask, *, least_ends: int) -> Mask:
    """The first chain of links with a filled tile that neither joins two ends nor is long."""
    framed = [ImageOps.expand(mask, 1) for mask in (either(links, ends), filled, ends)]
    unseen, seeds, is_end = (bytearray(mask.tobytes()) for mask in framed)
    if count(ends) < 2:
        least_ends = 0
    stray = bytearray(len(seeds))
    for chain in _chains(unseen, seeds, framed[0].width):
        reached = sum(1 for tile in chain if is_end[tile])
        if not (reached >= 2 or (reached >= least_ends and len(chain) >= _LONG)):
            for tile in chain:
                stray[tile] = seeds[tile]
            break
    return ImageOps.crop(Image.frombytes("L", framed[0].size, bytes(stray)), 1)


def _chains(unseen: bytearray, seeds: bytearray, stride: int) -> Iterator[list[int]]:
    """The connected parts of a framed mask that hold a seed. Empties `unseen` as it goes."""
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
    """The filled tiles that would be an outer wall, or that make rooms in a maze of corridors."""
    if ring_share(filled.crop(either(filled, walls).getbbox())) > _MOSTLY:
        return filled
    floor = invert(walls)
    plain = subtract(floor, filled)
    is_corridors = count(plain) > count(filled) and narrow(plain) == plain
    return subtract(filled, narrow(floor)) if is_corridors else Image.new("L", walls.size)


def _post_to_post(bands: list[Band]) -> list[Band]:
    """With the cells so widened that their middles take in nearly all of a gate."""
    return [band if band.is_dark else band.grown(band.width / 4) for band in bands]


def _tips(bands: list[Band]) -> list[Band]:
    """A pixel near each end of each band, just outside a circle that fills the tile."""
    places = (band.first + band.width * part for band in bands for part in (0.07, 0.93))
    return [Band(int(at), int(at) + 1) for at in places]
