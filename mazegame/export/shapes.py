"""The shapes that a drawing is made of.

Lengths are in pixels, or in points on a printed page, and are measured from the top left corner.
Colours are written as `#rrggbb`.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""A rectangle's x, y, width and height."""


def width_of(digits: str, size: float) -> float:
    """Return the printed width of a number. All of Helvetica's digits are equally wide."""
    return 0.556 * size * len(digits)


class Rectangle(NamedTuple):
    """A filled rectangle. Its corners are rounded by `radius`, which can make it a circle."""

    x: float
    y: float
    width: float
    height: float
    colour: str
    radius: float = 0


class Blocks(NamedTuple):
    """Several rectangles that are filled as one shape, so that no seam shows between them."""

    boxes: Sequence[Box]
    colour: str


class Strokes(NamedTuple):
    """Lines with round ends and round bends. Each path lists the points that one line joins."""

    paths: Sequence[Sequence[Point]]
    width: float
    colour: str


class Text(NamedTuple):
    """One line of text, whose left end is at `x`."""

    x: float
    baseline: float
    text: str
    size: float
    colour: str
    bold: bool = False


class Bitmap(NamedTuple):
    """A palette image, enlarged by `scale` and drawn at 0,0. Its colour 0 is transparent."""

    image: "Image"
    scale: int


class Group(NamedTuple):
    """Shapes that are enlarged by `scale` and then moved so that their 0,0 is at `x`,`y`."""

    x: float
    y: float
    shapes: Sequence["Shape"]
    scale: float = 1


Shape = Rectangle | Blocks | Strokes | Text | Bitmap | Group


class Drawing(NamedTuple):
    width: float
    height: float
    title: str
    shapes: Sequence[Shape]

    @property
    def lines(self) -> list[Text]:
        """Return the drawing's title and captions, one item for each line of text."""
        return [shape for shape in self.shapes if isinstance(shape, Text)]
