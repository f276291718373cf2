"""Draws the compass dial and the stars of a win, as pixel pictures of any size."""

from collections.abc import Callable
from math import atan2, cos, hypot, pi, sin, tau

from rich.color_triplet import ColorTriplet
from rich.style import Style

from mazegame.board.looks import Cell, Look

Shape = Callable[[float, float], str]
"""Gives the paint at a point, counted in pixels east and south of the picture's middle."""

_ROWS_FOR_ROSE = 11
"""A smaller dial has too few pixels for a rose, and shows a thin cross in its place."""
_PLAIN_NEEDLES = "↑↗→↘↓↙←↖"
_PLAIN_DIAL = (" ╭── N ──╮ ", "╭╯       ╰╮", "W    {}    E", "╰╮       ╭╯", " ╰── S ──╯ ")


def dial(look: Look, rows: int, turns: float | None, lit: str = "") -> list[list[Cell]]:
    """Return the compass as an odd number of `rows`, each `2 * rows + 1` cells wide.

    `turns` is the needle's angle clockwise from north, where 1 is a full turn. It is None until
    the compass is pressed, and then only a grey rose shows. `lit` is the way that it rests at.
    """
    if not look.has_pixels:
        return _plain_dial(look, rows, turns, lit)
    rim = rows + 0.2
    face = rim - max(1.2, rows / 7)
    half_width, head = max(2.3, rows / 4.5), 0.62 * face
    angle, has_rose = tau * (turns or 0), rows >= _ROWS_FOR_ROSE

    def paint(x: float, y: float) -> str:
        radius = hypot(x, y)
        if radius > face:
            shine = (x + y) / radius
            brass = "brass" if shine < -0.5 else "mid-brass" if shine < 0.7 else "dark-brass"
            return "void" if radius > rim else brass
        if turns is None:  # The rose has four points, each with a light half and a dark half.
            across, along = sorted([abs(x), abs(y)])
            is_light = (x * y >= 0) == (abs(x) > abs(y))
            in_rose = across < 0.7 * half_width * (1 - along / (face - 1.5))
            return ("bars" if is_light else "rule") if in_rose and has_rose else "dial"
        along, across = x * sin(angle) - y * cos(angle), x * cos(angle) + y * sin(angle)
        # The needle is an arrow: a head that comes to a point, on a shaft.
        from_tip = face - 0.4 - along
        if 0 < from_tip < head:
            return "needle" if abs(across) < (0.4 + 3.5 / rows) * from_tip else "dial"
        if from_tip > 0 and along > -0.6 * face and abs(across) < half_width / 3:
            return "needle" if along > -0.1 else "needle-tail"
        return "dial"

    cells, middle, inside = _picture(look, rows, paint), rows // 2, round(rim - face + 0.3)
    down = (inside + 1) // 2
    places = {
        "N": (down, rows),
        "E": (middle, 2 * rows - inside),
        "S": (rows - 1 - down, rows),
        "W": (middle, inside),
    }
    if turns is None and not has_rose:
        cross = {(y, rows): "│" for y in range(down + 1, rows - 1 - down)}
        cross |= {(middle, x): "─" for x in range(inside + 2, 2 * rows - inside - 1)}
        for (y, x), character in (cross | {(middle, rows): "┼"}).items():
            cells[y][x] = character, Style(color=look.colour("bars"), bgcolor=look.colour("dial"))
    for letter, (y, x) in places.items():
        if letter != lit:  # The needle's head takes the place of that letter.
            cells[y][x] = letter, look.text("text") + Style(bgcolor=look.colour("dial"), bold=True)
    return cells


def _plain_dial(look: Look, rows: int, turns: float | None, lit: str) -> list[list[Cell]]:
    needle = "·" if turns is None else _PLAIN_NEEDLES[round(8 * turns) % 8]
    lines = [line.format(needle).center(2 * rows + 1) for line in _PLAIN_DIAL]
    blank = [" " * (2 * rows + 1)] * ((rows - len(lines)) // 2)
    inks = {lit: "player", needle: "arrow"}
    return [
        [(character, look.text(inks.get(character, "faint"))) for character in line]
        for line in [*blank, *lines, *blank]
    ]


def star(look: Look, rows: int, size: float) -> list[list[Cell]]:
    """Return a star as `rows` rows, each `2 * rows + 1` cells wide.

    A gold star of this `size`, where 1 fills the picture, lies over a dim one that is always there.
    """

    def paint(x: float, y: float) -> str:
        y -= 0.55
        # Fold the picture onto one point of the star, whose two edges are then straight lines.
        angle = (atan2(x, -y) + pi / 5) % (tau / 5) - pi / 5
        reach = hypot(x, y) * (cos(angle) + 2.9 * abs(sin(angle))) / (1.37 * rows)
        if reach < size:
            return "deep-gold" if x + y > 0.45 * rows else "spare"
        return "rule" if reach < 1 else "void"

    return _picture(look, rows, paint)


def _picture(look: Look, rows: int, paint: Shape) -> list[list[Cell]]:
    def pixel(x: int, y: int) -> ColorTriplet:
        return look.rgb(paint(x - rows, y - rows + 0.5))

    return [
        [look.pixels(pixel(x, 2 * row), pixel(x, 2 * row + 1)) for x in range(2 * rows + 1)]
        for row in range(rows)
    ]
