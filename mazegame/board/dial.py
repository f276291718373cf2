"""Draws the compass dial and the stars of a win, as smooth pictures of any size."""

from collections.abc import Callable
from math import atan2, cos, hypot, pi, sin, tau

from rich.color import blend_rgb
from rich.color_triplet import ColorTriplet

from mazegame.board.looks import Cell, Look

Shape = Callable[[float, float], ColorTriplet]
"""Gives the colour at a point. Both x and y run from -1 to 1, and y grows southward."""

_SAMPLES = (0.25, 0.75)
"""Each pixel averages the colours at these offsets across and down, which smooths its edges."""
_BEZEL_PIXELS, _BEZEL_SHARE = 1.1, 0.13
_NEEDLE_HALF_WIDTH = 0.2
_PLAIN_NEEDLES = "↑↗→↘↓↙←↖"
_PLAIN_DIAL = (" ╭── N ──╮ ", "╭╯       ╰╮", "W    {}    E", "╰╮       ╭╯", " ╰── S ──╯ ")


def dial(look: Look, rows: int, turns: float | None, lit: str = "") -> list[list[Cell]]:
    """Return the compass as `rows` rows of twice as many cells.

    `turns` is the needle's angle clockwise from north, where 1 is a full turn, or None if the
    compass has not been pressed, when only its rose shows. `lit` is the letter to light up.
    """
    if not look.has_pixels:
        return _plain_dial(look, rows, turns, lit)
    void, face = look.rgb("void"), look.rgb("dial")
    inner = 1 - max(_BEZEL_PIXELS / rows, _BEZEL_SHARE)
    length = inner - 2 / rows if rows > 7 else inner - 0.08
    tip, tail = look.rgb("needle"), look.rgb("needle-tail")
    width = max(_NEEDLE_HALF_WIDTH, 2.2 / rows)

    def colour(x: float, y: float) -> ColorTriplet:
        if (radius := hypot(x, y)) > inner:
            shine = (1 - (x + y) / radius / 2**0.5) / 2
            return (
                void if radius > 1 else blend_rgb(look.rgb("dark-brass"), look.rgb("brass"), shine)
            )
        if turns is not None:
            angle = tau * turns
            along, across = x * sin(angle) - y * cos(angle), x * cos(angle) + y * sin(angle)
            if abs(across) < width * (1 - abs(along) / length):
                return tip if along > 0 else tail
        # The rose has four points, each with a light half and a dark half.
        across, along = sorted([abs(x), abs(y)])
        if across < 0.8 * width * (1 - along / length):
            is_light = (x * y > 0) == (abs(x) > abs(y))
            return blend_rgb(face, tail, (0.6 if is_light else 0.3) / (1 if turns is None else 3))
        return face

    cells, middle = _picture(look, 2 * rows, rows, colour), rows // 2
    last = 2 * rows - 1
    places = {"N": (0, rows), "E": (middle, last), "S": (rows - 1, rows), "W": (middle, 0)}
    for letter, (y, x) in places.items():
        cells[y][x] = letter, look.text("player" if letter == lit else "dial-letter")
    return cells


def _plain_dial(look: Look, rows: int, turns: float | None, lit: str) -> list[list[Cell]]:
    needle = "·" if turns is None else _PLAIN_NEEDLES[round(8 * turns) % 8]
    lines = [line.format(needle).center(2 * rows) for line in _PLAIN_DIAL]
    blank = [" " * 2 * rows] * ((rows - len(lines)) // 2)
    inks = {lit: "player", needle: "arrow"}
    return [
        [(character, look.text(inks.get(character, "faint"))) for character in line]
        for line in [*blank, *lines, *blank]
    ]


def star(look: Look, rows: int, size: float) -> list[list[Cell]]:
    """Return a star as `rows` rows of cells.

    A gold star of this `size`, where 1 fills the picture, lies over a dim one that is always there.
    """
    void = look.rgb("void")
    empty = blend_rgb(void, look.rgb("rule"), 0.7)

    def is_inside(x: float, y: float, size: float) -> bool:
        # Fold the plane onto half of one point, whose edge is then a straight line.
        angle = abs((atan2(x, -y) + pi / 5) % (tau / 5) - pi / 5)
        return hypot(x, y) * (cos(angle) + 2.6 * sin(angle)) < 1.08 * size

    def colour(x: float, y: float) -> ColorTriplet:
        y -= 0.08
        if is_inside(x, y, size):
            return blend_rgb(look.rgb("spare"), look.rgb("deep-gold"), max(x + y, 0) / 2)
        return empty if is_inside(x, y, 1) else void

    return _picture(look, 2 * rows + 1, rows, colour)


def _picture(look: Look, width: int, rows: int, colour: Shape) -> list[list[Cell]]:
    def pixel(x: int, y: int) -> ColorTriplet:
        samples = [
            colour(2 * (x + across) / width - 1, (y + down) / rows - 1)
            for across in _SAMPLES
            for down in _SAMPLES
        ]
        return ColorTriplet(
            *(sum(channel) // len(samples) for channel in zip(*samples, strict=True))
        )

    return [
        [look.pixels(pixel(x, 2 * row), pixel(x, 2 * row + 1)) for x in range(width)]
        for row in range(rows)
    ]
