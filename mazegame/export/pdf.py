"""Writing drawings as the pages of a PDF.

Text is set in Helvetica, which every viewer has, so no font is embedded. A line that Helvetica
cannot show goes in as an image instead.
"""

import zlib
from collections.abc import Iterable
from io import BytesIO

import pydyf
from PIL import Image

from mazegame.export.picture import printable
from mazegame.export.png import rendered, warn_of_missing_glyphs
from mazegame.export.shapes import Bitmap, Blocks, Drawing, Group, Rectangle, Shape, Strokes, Text

_HANDLE = 0.4477
"""A rounded corner is a Bézier curve whose control points are this many radii from the corner."""
_ROUND = 1
"""The code that tells a PDF to give lines round ends and round bends."""
_INVISIBLE = 3
"""The code that tells a PDF to keep text searchable without showing it."""
_REGULAR, _BOLD = "Helvetica", "Helvetica-Bold"
_IMAGE_FONT_SIZE = 128
"""Text that Helvetica cannot show is drawn as an image, with letters this many pixels high."""


def to_pdf(drawings: Iterable[Drawing], title: str) -> bytes:
    """Return a PDF with a page for each drawing. The drawings' lengths are taken as points."""
    file = pydyf.PDF()
    as_images: list[Text] = []
    for drawing in drawings:
        _Page(file).draw(drawing)
        as_images += [line for line in drawing.lines if not _fits_helvetica(line.text)]
    warn_of_missing_glyphs(as_images)
    file.info["Title"] = pydyf.String(printable(title))
    file.write(data := BytesIO())
    return data.getvalue()


def _fits_helvetica(text: str) -> bool:
    """Return whether the text has only the Western European characters that Helvetica has."""
    return text.encode("cp1252", "replace").decode("cp1252") == text


class _Page:
    def __init__(self, file: pydyf.PDF) -> None:
        self._file = file
        self._pen = pydyf.Stream(compress=True)
        self._images = pydyf.Dictionary()

    def draw(self, drawing: Drawing) -> None:
        """Paint the drawing on this page, and add the page to the file."""
        self._pen.set_matrix(1, 0, 0, -1, 0, drawing.height)  # PDF's y grows upward, ours downward.
        for shape in drawing.shapes:
            self._add(shape)
        font = {"Type": "/Font", "Subtype": "/Type1", "Encoding": "/WinAnsiEncoding"}
        fonts = {
            name: pydyf.Dictionary({**font, "BaseFont": f"/{name}"}) for name in (_REGULAR, _BOLD)
        }
        resources = {"Font": pydyf.Dictionary(fonts), "XObject": self._images}
        self._file.add_object(self._pen)
        page = {
            "Type": "/Page",
            "Parent": self._file.pages.reference,
            "MediaBox": pydyf.Array([0, 0, drawing.width, drawing.height]),
            "Resources": pydyf.Dictionary(resources),
            "Contents": self._pen.reference,
        }
        self._file.add_page(pydyf.Dictionary(page))

    def _add(self, shape: Shape) -> None:
        pen = self._pen
        pen.push_state()
        if not isinstance(shape, Group | Bitmap):
            colour = [part / 255 for part in bytes.fromhex(shape.colour[1:])]
            pen.set_color_rgb(*colour, stroke=isinstance(shape, Strokes))
        match shape:
            case Group(x, y, shapes, scale):
                pen.set_matrix(scale, 0, 0, scale, x, y)
                for part in shapes:
                    self._add(part)
            case Rectangle():
                self._rectangle(shape)
            case Blocks(boxes):
                for box in boxes:
                    pen.rectangle(*box)
                pen.fill()
            case Strokes():
                self._strokes(shape)
            case Text():
                self._text(shape)
            case Bitmap(image, scale):
                palette = bytes(image.getpalette() or ())
                space = f"[/Indexed /DeviceRGB {len(palette) // 3 - 1} <{palette.hex()}>]"
                stored = self._image(image, ColorSpace=space, Mask="[0 0]")
                self._place(stored, 0, 0, image.width * scale, image.height * scale)
        pen.pop_state()

    def _rectangle(self, rectangle: Rectangle) -> None:
        pen, (left, top, width, height, _, radius) = self._pen, rectangle
        right, bottom, arc = left + width, top + height, radius * _HANDLE
        pen.move_to(left, top + radius)
        pen.curve_to(left, top + arc, left + arc, top, left + radius, top)
        pen.line_to(right - radius, top)
        pen.curve_to(right - arc, top, right, top + arc, right, top + radius)
        pen.line_to(right, bottom - radius)
        pen.curve_to(right, bottom - arc, right - arc, bottom, right - radius, bottom)
        pen.line_to(left + radius, bottom)
        pen.curve_to(left + arc, bottom, left, bottom - arc, left, bottom - radius)
        pen.fill()

    def _strokes(self, strokes: Strokes) -> None:
        pen = self._pen
        pen.set_line_width(strokes.width)
        pen.set_line_cap(_ROUND)
        pen.set_line_join(_ROUND)
        for first, *rest in filter(None, strokes.paths):
            pen.move_to(*first)
            for point in rest:
                pen.line_to(*point)
        pen.stroke()

    def _text(self, line: Text) -> None:
        """Add a line of text. If it is drawn as an image, hidden text keeps it searchable."""
        pen = self._pen
        if not _fits_helvetica(line.text):
            self._text_as_image(line)
            pen.set_text_rendering(_INVISIBLE)
        pen.begin_marked_content("Span", pydyf.Dictionary({"ActualText": pydyf.String(line.text)}))
        pen.begin_text()
        pen.set_font_size(_BOLD if line.bold else _REGULAR, line.size)
        pen.set_text_matrix(1, 0, 0, -1, line.x, line.baseline)
        pen.show_text_string(line.text.encode("cp1252", "replace"))
        pen.end_text()
        pen.end_marked_content()

    def _text_as_image(self, line: Text) -> None:
        em = _IMAGE_FONT_SIZE
        alone = line._replace(x=0, baseline=1.5 * em, size=em)
        drawing = Drawing(round(1.3 * em * (len(line.text) + 1)), 2 * em, "", [alone])
        picture = Image.open(BytesIO(rendered(drawing)))
        width = picture.width / em * line.size
        opacity = self._image(picture.getchannel("A"), ColorSpace="/DeviceGray")
        image = self._image(picture.convert("RGB"), ColorSpace="/DeviceRGB", SMask=opacity)
        self._place(image, line.x, line.baseline - 1.5 * line.size, width, 2 * line.size)

    def _image(self, image: Image.Image, **entries: object) -> object:
        """Store an image in the file, and return the reference by which a page can show it."""
        entries.update(Subtype="/Image", Width=image.width, Height=image.height, BitsPerComponent=8)
        # Pydyf would compress at the slowest level, which takes minutes on a huge maze.
        stream = pydyf.Stream(
            [zlib.compress(image.tobytes(), 3)], {**entries, "Filter": "/FlateDecode"}
        )
        self._file.add_object(stream)
        return stream.reference

    def _place(self, image: object, x: float, y: float, width: float, height: float) -> None:
        name = f"image{len(self._images)}"
        self._images[name] = image
        self._pen.push_state()
        self._pen.set_matrix(width, 0, 0, -height, x, y + height)
        self._pen.draw_x_object(name)
        self._pen.pop_state()
