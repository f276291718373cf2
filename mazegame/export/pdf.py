"""A drawing as one page to print."""

import zlib
from io import BytesIO

import pydyf
from PIL import Image

from mazegame.export.png import rendered
from mazegame.export.shapes import Bitmap, Blocks, Box, Drawing, Group, Lines, Shape, Text

_A4 = 595.28, 841.89
# What still has a margin on Letter paper, which is shorter, however a printer lines the two up.
_ROOM = 560, 720
_ARC = 0.4477  # How far from a corner the handles of a quarter circle lie, in radii.
_ROUND, _UNSEEN = 1, 3
_FONTS = "Helvetica", "Helvetica-Bold"
_CAPITAL_WIDTHS = {"F": 0.61, "G": 0.78, "I": 0.28, "J": 0.56}  # In ems; the rest are near 0.7.
_STENCIL_EM = 200


def to_pdf(drawing: Drawing) -> bytes:
    upright, sideways = (
        min(width / drawing.width, height / drawing.height)
        for width, height in (_ROOM, _ROOM[::-1])
    )
    scale, (width, height) = (sideways, _A4[::-1]) if sideways > 1.15 * upright else (upright, _A4)
    page = _Page()
    left, top = (width - drawing.width * scale) / 2, (height + drawing.height * scale) / 2
    page.pen.set_matrix(scale, 0, 0, -scale, left, top)
    for shape in drawing.shapes:
        page.add(shape)
    return page.finished(drawing.title, width, height)


class _Page:
    def __init__(self) -> None:
        self.pen = pydyf.Stream(compress=True)
        self._file = pydyf.PDF()
        self._images = pydyf.Dictionary()

    def add(self, shape: Shape) -> None:
        pen = self.pen
        pen.push_state()
        if not isinstance(shape, Group | Bitmap):
            colour = [part / 255 for part in bytes.fromhex(shape.colour[1:])]
            pen.set_color_rgb(*colour, stroke=isinstance(shape, Lines))
        match shape:
            case Group(x, y, shapes):
                pen.set_matrix(1, 0, 0, 1, x, y)
                for part in shapes:
                    self.add(part)
            case Box():
                self._box(shape)
            case Blocks(boxes):
                for box in boxes:
                    pen.rectangle(*box)
                pen.fill()
            case Lines():
                self._lines(shape)
            case Text():
                self._text(shape)
            case Bitmap(image, scale):
                palette = bytes(image.getpalette() or ())
                space = f"[/Indexed /DeviceRGB {len(palette) // 3 - 1} <{palette.hex()}>]"
                box = 0, 0, image.width * scale, image.height * scale
                self._image(image, box, ColorSpace=space, BitsPerComponent=8, Mask="[0 0]")
        pen.pop_state()

    def finished(self, title: str, width: float, height: float) -> bytes:
        font = {"Type": "/Font", "Subtype": "/Type1", "Encoding": "/WinAnsiEncoding"}
        fonts = {name: pydyf.Dictionary({**font, "BaseFont": f"/{name}"}) for name in _FONTS}
        resources = {"Font": pydyf.Dictionary(fonts), "XObject": self._images}
        self._file.add_object(self.pen)
        page = {
            "Type": "/Page",
            "Parent": self._file.pages.reference,
            "MediaBox": pydyf.Array([0, 0, width, height]),
            "Resources": pydyf.Dictionary(resources),
            "Contents": self.pen.reference,
        }
        self._file.add_page(pydyf.Dictionary(page))
        self._file.info["Title"] = pydyf.String(title or "A maze")
        self._file.write(data := BytesIO())
        return data.getvalue()

    def _box(self, box: Box) -> None:
        pen, (left, top, width, height, _, radius) = self.pen, box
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

    def _lines(self, lines: Lines) -> None:
        pen = self.pen
        pen.set_line_width(lines.width)
        pen.set_line_cap(_ROUND)
        pen.set_line_join(_ROUND)
        for first, *rest in filter(None, lines.paths):
            pen.move_to(*first)
            for point in rest:
                pen.line_to(*point)
        pen.stroke()

    def _text(self, text: Text) -> None:
        """Every viewer has Helvetica. Other scripts go in as a stencil over unseen text."""
        pen, latin = self.pen, text.text.encode("cp1252", "replace")
        if latin.decode("cp1252") != text.text:
            self._stencil(text)
            pen.set_text_rendering(_UNSEEN)
        width = text.size * _CAPITAL_WIDTHS.get(text.text, 0.7) * text.centred
        pen.begin_marked_content("Span", pydyf.Dictionary({"ActualText": pydyf.String(text.text)}))
        pen.begin_text()
        pen.set_font_size(_FONTS[text.bold], text.size)
        pen.set_text_matrix(1, 0, 0, -1, text.x - width / 2, text.baseline)
        pen.show_text_string(latin)
        pen.end_text()
        pen.end_marked_content()

    def _stencil(self, text: Text) -> None:
        em = _STENCIL_EM
        alone = text._replace(x=0, baseline=1.5 * em, size=em)
        drawing = Drawing(round(1.3 * em * (len(text.text) + 1)), 2 * em, "", [alone])
        ink = Image.open(BytesIO(rendered(drawing))).getchannel("A")
        box = text.x, text.baseline - 1.5 * text.size, ink.width / em * text.size, 2 * text.size
        mask = ink.convert("1", dither=Image.Dither.NONE)
        self._image(mask, box, ImageMask="true", Decode="[1 0]")

    def _image(self, image: Image.Image, box: tuple[float, ...], **entries: object) -> None:
        (x, y, width, height), name = box, f"image{len(self._images)}"
        entries.update(Subtype="/Image", Width=image.width, Height=image.height)
        # The stream's own compression is the slowest level, which takes minutes on a huge maze.
        stream = pydyf.Stream(
            [zlib.compress(image.tobytes(), 3)], {**entries, "Filter": "/FlateDecode"}
        )
        self._file.add_object(stream)
        self._images[name] = stream.reference
        self.pen.push_state()
        self.pen.set_matrix(width, 0, 0, -height, x, y + height)
        self.pen.draw_x_object(name)
        self.pen.pop_state()
