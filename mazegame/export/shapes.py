"""What a picture is made of, in pixels from the top left. Colours are `#rrggbb`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.Image import Image

Point = tuple[float, float]


class Rectangle(NamedTuple):
    """A filled rectangle, whose corners may be rounded as far as a circle."""

    x: float
    y: float
    width: float
    height: float
    colour: str
    radius: float = 0


class Blocks(NamedTuple):
    """Rectangles (x, y, width, height) filled as one, so that no seam shows between them."""

    boxes: Sequence[tuple[float, float, float, float]]
    colour: str


class Strokes(NamedTuple):
    """Strokes with round ends and bends."""

    paths: Sequence[Sequence[Point]]
    width: float
    colour: str


class Text(NamedTuple):
    """One line, from its left end."""

    x: float
    baseline: float
    text: str
    size: float
    colour: str
    bold: bool = False


class Bitmap(NamedTuple):
    """A palette image at the origin, in which colour 0 is clear."""

    image: "Image"
    scale: int


class Shifted(NamedTuple):
    """Shapes with an origin of their own."""

    x: float
    y: float
    shapes: Sequence["Shape"]


Shape = Rectangle | Blocks | Strokes | Text | Bitmap | Shifted


class Drawing(NamedTuple):
    width: int
    height: int
    title: str
    shapes: Sequence[Shape]

    @property
    def lines(self) -> list[Text]:
        return [shape for shape in self.shapes if isinstance(shape, Text)]
