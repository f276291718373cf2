"""Drawings as pages to print."""

import zlib
from collections.abc import Iterable
from io import BytesIO

import pydyf
from PIL import Image

from mazegame.export.lettering import rendered, warn_of_boxes
from mazegame.export.shapes import Bitmap, Blocks, Drawing, Rectangle, Shape, Shifted, Strokes, Text

_A4 = 595.28, 841.89
# What still has a margin on Letter paper, which is shorter, however a printer lines the two up.
_ROOM = 560, 720
_GAIN_WORTH_TURNING = 1.25
_ARC = 0.4477  # How far from a corner the handles of a quarter circle lie, in radii.
_ROUND, _UNSEEN = 1, 3
_REGULAR, _BOLD = "Helvetica", "Helvetica-Bold"
_DIGIT_EMS = 0.556
_PIXELS_AN_EM = 128


def to_pdf(drawings: Iterable[Drawing], title: str, *, numbered: bool = False) -> bytes:
    file = pydyf.PDF()
    pictured: list[Text] = []
    for number, drawing in enumerate(drawings, 1):
        _Page(file).fill(drawing, str(number) if numbered else "")
        pictured += [line for line in drawing.lines if not _is_western(line.text)]
    warn_of_boxes(pictured)
    file.info["Title"] = pydyf.String(title)
    file.write(data := BytesIO())
    return data.getvalue()


def _is_western(text: str) -> bool:
    """Whether Helvetica, which every viewer has, can show it."""
    return text.encode("cp1252", "replace").decode("cp1252") == text


class _Page:
    def __init__(self, file: pydyf.PDF) -> None:
        self._file = file
        self._pen = pydyf.Stream(compress=True)
        self._images = pydyf.Dictionary()

    def fill(self, drawing: Drawing, number: str) -> None:
        upright, sideways = (
            min(width / drawing.width, height / drawing.height)
            for width, height in (_ROOM, _ROOM[::-1])
        )
        if sideways > _GAIN_WORTH_TURNING * upright:
            scale, (height, width), room_height = sideways, _A4, min(_ROOM)
        else:
            scale, (width, height), room_height = upright, _A4, max(_ROOM)
        self._pen.set_matrix(1, 0, 0, -1, 0, height)  # A drawing counts from the top.
        self._pen.push_state()
        left, top = (width - drawing.width * scale) / 2, (height - drawing.height * scale) / 2
        self._pen.set_matrix(scale, 0, 0, scale, left, top)
        for shape in drawing.shapes:
            self._add(shape)
        self._pen.pop_state()
        if number:
            size = 10
            left = (width - len(number) * _DIGIT_EMS * size) / 2
            self._add(Text(left, (height + room_height) / 2, number, size, "#000000"))
        self._finish(width, height)

    def _add(self, shape: Shape) -> None:
        pen = self._pen
        pen.push_state()
        if not isinstance(shape, Shifted | Bitmap):
            colour = [part / 255 for part in bytes.fromhex(shape.colour[1:])]
            pen.set_color_rgb(*colour, stroke=isinstance(shape, Strokes))
        match shape:
            case Shifted(x, y, shapes):
                pen.set_matrix(1, 0, 0, 1, x, y)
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
                box = 0, 0, image.width * scale, image.height * scale
                self._place(self._image(image, ColorSpace=space, Mask="[0 0]"), box)
        pen.pop_state()

    def _finish(self, width: float, height: float) -> None:
        font = {"Type": "/Font", "Subtype": "/Type1", "Encoding": "/WinAnsiEncoding"}
        fonts = {
            name: pydyf.Dictionary({**font, "BaseFont": f"/{name}"}) for name in (_REGULAR, _BOLD)
        }
        resources = {"Font": pydyf.Dictionary(fonts), "XObject": self._images}
        self._file.add_object(self._pen)
        page = {
            "Type": "/Page",
            "Parent": self._file.pages.reference,
            "MediaBox": pydyf.Array([0, 0, width, height]),
            "Resources": pydyf.Dictionary(resources),
            "Contents": self._pen.reference,
        }
        self._file.add_page(pydyf.Dictionary(page))

    def _rectangle(self, rectangle: Rectangle) -> None:
        pen, (left, top, width, height, _, radius) = self._pen, rectangle
        right, bottom, arc = left + width, top + height, radius * _ARC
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
        """Other scripts go in as a picture, over unseen text that can be searched and copied."""
        pen = self._pen
        if not _is_western(line.text):
            self._picture_of(line)
            pen.set_text_rendering(_UNSEEN)
        pen.begin_marked_content("Span", pydyf.Dictionary({"ActualText": pydyf.String(line.text)}))
        pen.begin_text()
        pen.set_font_size(_BOLD if line.bold else _REGULAR, line.size)
        pen.set_text_matrix(1, 0, 0, -1, line.x, line.baseline)
        pen.show_text_string(line.text.encode("cp1252", "replace"))
        pen.end_text()
        pen.end_marked_content()

    def _picture_of(self, line: Text) -> None:
        em = _PIXELS_AN_EM
        alone = line._replace(x=0, baseline=1.5 * em, size=em)
        drawing = Drawing(round(1.3 * em * (len(line.text) + 1)), 2 * em, "", [alone])
        picture = Image.open(BytesIO(rendered(drawing)))
        width = picture.width / em * line.size
        opacity = self._image(picture.getchannel("A"), ColorSpace="/DeviceGray")
        image = self._image(picture.convert("RGB"), ColorSpace="/DeviceRGB", SMask=opacity)
        self._place(image, (line.x, line.baseline - 1.5 * line.size, width, 2 * line.size))

    def _image(self, image: Image.Image, **entries: object) -> object:
        """Adds it to the file, and returns its reference."""
        entries.update(Subtype="/Image", Width=image.width, Height=image.height, BitsPerComponent=8)
        # The stream's own compression is the slowest level, which takes minutes on a huge maze.
        stream = pydyf.Stream(
            [zlib.compress(image.tobytes(), 3)], {**entries, "Filter": "/FlateDecode"}
        )
        self._file.add_object(stream)
        return stream.reference

    def _place(self, image: object, box: tuple[float, float, float, float]) -> None:
        (x, y, width, height), name = box, f"image{len(self._images)}"
        self._images[name] = image
        self._pen.push_state()
        self._pen.set_matrix(width, 0, 0, -height, x, y + height)
        self._pen.draw_x_object(name)
        self._pen.pop_state()
