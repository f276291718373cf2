"""The picture behind the menu: a maze that fills the window, lit by the game's title."""

from functools import cache, lru_cache
from math import hypot

from rich.color import blend_rgb
from rich.color_triplet import ColorTriplet
from textual.geometry import Offset, Region

from mazegame.board.looks import Look
from mazegame.rules.generation.carving import carve
from mazegame.rules.generation.rng import Rng
from mazegame.ui.screens.menu.surface import Surface, in_pixels, middle_of, wrap_paragraphs
from mazegame.ui.text import Line, width_of

_TITLE = (
    "##.....##...###...#######.######..######...###...##.....##.######",
    "###...###..#####..#######.######.#######..#####..###...###.######",
    "####.####.###.###.....###.##.....##......###.###.####.####.##....",
    "#########.##...##....###..##.....##......##...##.#########.##....",
    "##.###.##.##...##...###...#####..##.####.##...##.##.###.##.#####.",
    "##..#..##.#######..###....#####..##.####.#######.##..#..##.#####.",
    "##.....##.#######.###.....##.....##...##.#######.##.....##.##....",
    "##.....##.##...##.##......##.....##...##.##...##.##.....##.##....",
    "##.....##.##...##.#######.######.#######.##...##.##.....##.######",
    "##.....##.##...##.#######.######..#####..##...##.##.....##.######",
)
TITLE_WIDTH, TITLE_ROWS = len(_TITLE[0]), len(_TITLE) // 2

_SHADES = 24
"""The light fades outward in this many steps."""
_WALL_OPACITY = 0.13, 0.5
"""How strongly the maze's walls show far from the light, and beside it."""
_FLOOR_OPACITY = 0.0, 0.09
"""How strongly the maze's floor shows far from the light, and beside it."""
_ROWS_FOR_THICK_WALLS = 40
_WIDEST_HEADING = 74


def draw_maze(surface: Surface, light: Region) -> None:
    """Fill a surface with a maze that is amber near `light`, and fades into the dark."""
    if surface.look.has_pixels:
        rows = _maze(surface.look, *surface.region.size, light)
        surface.pixels = [row.copy() for row in rows]


def draw_rock(surface: Surface, light: Region) -> None:
    """Fill a surface with dim stonework, which is a little warmer near `light`."""
    if surface.look.has_pixels:
        surface.pixels = [row.copy() for row in _rock(surface.look, *surface.region.size, light)]


@lru_cache(2)
def _rock(look: Look, width: int, height: int, light: Region) -> list[list[ColorTriplet]]:
    @cache
    def colour(is_mortar: bool, shade: int) -> ColorTriplet:
        opacity = (0.1 + 0.2 * (shade / _SHADES) ** 2) * (0.55 if is_mortar else 1)
        return blend_rgb(look.rgb("void"), _stone(look, shade), opacity)

    def is_mortar(x: int, y: int) -> bool:
        return y % 4 == 3 or (x + y // 4 * 4) % 8 == 0

    glow = _nearness(light, width, height, reach=0.6 * width)
    return [
        [colour(is_mortar(x, y), shade) for x, shade in enumerate(glow[y // 2])]
        for y in range(2 * height)
    ]


@lru_cache(4)
def _maze(look: Look, width: int, height: int, light: Region) -> list[list[ColorTriplet]]:
    """Return the maze's rows of pixels. A window of one size always gets the same maze."""
    wall, corridor = (2, 4) if height >= _ROWS_FOR_THICK_WALLS else (1, 3)

    def tiles_along(pixels: int) -> list[int]:
        """Return the row or the column of the maze in which each pixel lies."""
        places = (divmod(pixel + corridor, wall + corridor) for pixel in range(pixels))
        return [2 * cell + (inside >= wall) for cell, inside in places]

    @cache
    def colour(is_wall: int, shade: int) -> ColorTriplet:
        far, near = _WALL_OPACITY if is_wall else _FLOOR_OPACITY
        lit = _stone(look, shade)
        return blend_rgb(look.rgb("void"), lit, far + (near - far) * (shade / _SHADES) ** 2)

    rows, cols = tiles_along(2 * height), tiles_along(width)
    maze = carve(rows[-1] + 3 | 1, cols[-1] + 3 | 1, "backtracker", 0, 0, Rng("menu"))
    walls = {row: [maze.walls[maze.tile((row, col))] for col in cols] for row in set(rows)}
    glow = _nearness(light, width, height, reach=1.5 * height)
    return [list(map(colour, walls[row], glow[y // 2])) for y, row in enumerate(rows)]


def _stone(look: Look, shade: int) -> ColorTriplet:
    """Return the colour of a wall, which turns from grey to amber as the shade rises."""
    return blend_rgb(look.rgb("wall"), look.rgb("accent"), min(1.3 * shade / _SHADES, 1))


def _nearness(region: Region, width: int, height: int, reach: float) -> list[list[int]]:
    """Return a shade for each cell: the highest inside a region, and 0 from `reach` pixels away."""
    across = [max(region.x - x, x + 1 - region.right, 0) for x in range(width)]

    @cache
    def row(down: int) -> list[int]:
        shades = {it: round(_SHADES * max(1 - hypot(it, down) / reach, 0)) for it in set(across)}
        return [shades[it] for it in across]

    return [row(2 * max(region.y - y, y + 1 - region.bottom, 0)) for y in range(height)]


@lru_cache(2)
def title_page(look: Look, width: int, height: int, title: Region) -> Surface:
    """Return the maze with the game's name over it. The result is shared, so draw on a copy."""
    surface = Surface(look, width, height)
    draw_maze(surface, title)
    _draw_title(surface, title)
    return surface


def _draw_title(surface: Surface, region: Region) -> None:
    """Draw the game's name in large letters, as wide as a region."""
    scale, look = region.width / TITLE_WIDTH, surface.look
    height = round(len(_TITLE) * scale)
    strokes = [
        (region.x + x, y)
        for y in range(height)
        for x in range(region.width)
        if _TITLE[int(y / scale)][int(x / scale)] == "#"
    ]
    if look.ascii_only:  # ASCII has no blocks, but a space in reverse video looks like one.
        for x, y in strokes:
            surface.write(x, region.y + y // 2, [(" " * (1 - y % 2), "reverse")])
        return
    for x, y in strokes:  # A dark rim parts the letters from the maze.
        surface.fill(Region(x - 1, 2 * region.y + y - 1, 3, 4), look.rgb("void"))
    shadow = surface.colour("accent", 0.35)
    top, bottom = (look.rgb(ink) for ink in ("title", "accent")[:: 1 if look.dark else -1])
    for x, y in strokes:  # From the top down, so that each row covers the shadow of the last.
        pixel = Region(x, 2 * region.y + y, 1, 1)
        surface.fill(pixel.translate((0, 1)), shadow)
        surface.fill(pixel, blend_rgb(top, bottom, y / height), "accent")


def draw_sign(surface: Surface, lines: list[Line], top: int) -> Region:
    """Write centred lines on a plain patch of the backdrop, and return the rows that they take."""
    rows = Region(0, top, surface.region.width, len(lines))
    patch = in_pixels(middle_of(rows, max(map(width_of, lines)), len(lines)))
    surface.fill(patch.grow((1, 2, 1, 2)), surface.colour("void"))
    surface.write_lines(rows, lines, centred=True)
    return rows


def draw_heading(surface: Surface, title: str, *sentences: str) -> Region:
    """Draw the maze with a heading at its top, and return the region left for the page."""
    width, height = surface.region.size
    gap = height // 12
    draw_maze(surface, middle_of(Region(0, gap, width, 2), width // 3, 2))
    paragraphs = [(title, "title"), *((it, "text") for it in sentences)]
    lines = wrap_paragraphs(paragraphs, min(width, _WIDEST_HEADING))
    heading = draw_sign(surface, lines, gap)
    surface.cursor = Offset(width // 2, gap)
    below = Region.from_corners(0, heading.bottom + gap, width, height - gap // 2)
    return middle_of(below, max(width * 9 // 10, _WIDEST_HEADING + 4), below.height)
