"""The letters and signs that are drawn on marks. They are pen strokes, so they need no font."""

from itertools import pairwise

from mazegame.export.shapes import Point, Strokes

# Each pair of digits is a point, x then y, on a grid from 0 to 8. A comma lifts the pen. A stroke
# in brackets has its bends rounded.
_SIGNS = {
    "A": "18 40 78, 25 65",
    "B": "20 28, (20 70 74 24), (24 74 78 28)",
    "C": "(71 50 10 18 58 77)",
    "D": "10 18, (10 70 78 18)",
    "E": "60 20 28 68, 24 54",
    "F": "60 20 28, 24 54",
    "G": "(71 50 10 18 58 77), 77 74 54",
    "H": "10 18, 70 78, 14 74",
    "I": "40 48, 20 60, 28 68",
    "J": "(60 65 68 28 26)",
    "S": "(61 50 10 13 75 78 38 17)",
    "~": "(05 21 67 83)",
    "+": "41 47, 14 74",
    "=": "12 72, 16 76",
}
_MIDDLE = 4
_MARK_WIDTH = 17
"""The width of the whole mark, in the units of that grid."""
_PEN_WIDTH = 1.7


def sign(symbol: str, centre: Point, size: float, colour: str) -> Strokes:
    """Return the strokes of a letter or sign, to go in the middle of a mark that is `size` wide."""
    (x, y), unit = centre, size / _MARK_WIDTH
    paths = []
    for stroke in _SIGNS[symbol].split(", "):
        points = [
            (x + (int(pair[0]) - _MIDDLE) * unit, y + (int(pair[1]) - _MIDDLE) * unit)
            for pair in stroke.strip("()").split()
        ]
        paths.append(_rounded(points) if stroke.startswith("(") else points)
    return Strokes(paths, _PEN_WIDTH * unit, colour)


def _rounded(points: list[Point]) -> list[Point]:
    """Round the bends of a line by cutting off every corner, three times (Chaikin's method)."""
    for _ in range(3):
        cuts = [
            (x0 + (x1 - x0) * share, y0 + (y1 - y0) * share)
            for (x0, y0), (x1, y1) in pairwise(points)
            for share in (0.25, 0.75)
        ]
        points = [points[0], *cuts, points[-1]]
    return points
