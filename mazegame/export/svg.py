"""Writing a drawing as SVG."""

from base64 import b64encode
from collections.abc import Callable
from html import escape
from io import BytesIO

from mazegame.export.shapes import Bitmap, Blocks, Drawing, Group, Rectangle, Shape, Strokes, Text

FONTS = "Helvetica, Arial, 'Liberation Sans', 'Noto Sans', 'DejaVu Sans', sans-serif"


def to_svg(drawing: Drawing, markup: Callable[[Text], str] = lambda line: escape(line.text)) -> str:
    """Return the drawing as an SVG document. `markup` gives the XML for a line of text."""
    width, height = drawing.width, drawing.height
    elements = "\n".join(_element(shape, markup) for shape in drawing.shapes)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{FONTS}" role="img">\n'
        f"<title>{escape(drawing.title)}</title>\n{elements}\n</svg>\n"
    )


def _element(shape: Shape, markup: Callable[[Text], str]) -> str:
    match shape:
        case Group(x, y, shapes, scale):
            inside = "\n".join(_element(part, markup) for part in shapes)
            return f'<g transform="translate({_short(x, y)}) scale({scale})">\n{inside}\n</g>'
        case Rectangle(x, y, width, height, colour, radius):
            return _tag("rect", x=x, y=y, width=width, height=height, rx=radius, fill=colour)
        case Blocks(boxes, colour):
            outline = "".join(f"M{x} {y}h{w}v{h}h{-w}z" for x, y, w, h in boxes)
            return _tag("path", d=outline, fill=colour)
        case Strokes(paths, width, colour):
            steps = "".join("M" + " ".join(_short(*point) for point in path) for path in paths)
            ends = {"stroke_linecap": "round", "stroke_linejoin": "round"}
            return _tag("path", d=steps, fill="none", stroke=colour, stroke_width=width, **ends)
        case Text(x, y, _, size, colour, bold):
            style = {"font_weight": "bold" if bold else "normal", "font_size": size, "fill": colour}
            return _tag("text", markup(shape), x=x, y=y, **style)
        case Bitmap(image, scale):
            image.save(file := BytesIO(), "PNG", transparency=0, compress_level=3)
            return _tag(
                "image",
                width=image.width * scale,
                height=image.height * scale,
                image_rendering="optimizeSpeed",
                style="image-rendering:pixelated",
                href=f"data:image/png;base64,{b64encode(file.getvalue()).decode()}",
            )


def _tag(name: str, inside: str = "", /, **attributes: object) -> str:
    pairs = (
        f'{key.replace("_", "-")}="{_short(value) if isinstance(value, float) else value}"'
        for key, value in attributes.items()
    )
    return f"<{name} {' '.join(pairs)}>{inside}</{name}>"


def _short(*numbers: float) -> str:
    """Return the numbers with at most two decimals each, separated by spaces."""
    return " ".join(f"{round(number, 2):.12g}" for number in numbers)
