"""A look is one colour scheme. It turns inks and paints into styles that a terminal can show."""

from functools import cache, cached_property
from sys import byteorder

from rich.color import Color, blend_rgb
from rich.color_triplet import ColorTriplet
from rich.style import Style

from mazegame.board.palette import INKS, PAINTS, Paint

Cell = tuple[str, Style]
"""One character of the screen, with its style."""

PIXEL_NAMES = [*PAINTS, *INKS]
PIXELS = {name: number for number, name in enumerate(PIXEL_NAMES)}
"""The byte that stands for each paint in a row of pixels. An ink can serve as a paint too."""

FULL_LIGHT = 12
"""The lantern's light has this many levels. More would mean more bytes sent for each step."""
FULL_GLOW = 15
GLOW_BYTES = {"exit": 0, "arrow": 16, "spare": 32, "bad": 48}
"""The inks that a glow can have. A cell's glow is one byte: its ink's number plus its level."""
_GLOW_INKS = {number: ink for ink, number in GLOW_BYTES.items()}

_GLOW_OPACITY = 0.7
_TEXTURE_OPACITY = {"░": 0.17, "·": 0.3, "~": 0.22, "/": 0.3}
_DIM_OPACITY = 0.72
_XTERM_LEVELS = (0, 95, 135, 175, 215, 255)
_XTERM_GREYS = range(8, 239, 10)
_DARKEST_XTERM_HUE = 116
"""The 256 colours have no dark browns or dark blues, so a colour darker than this becomes grey."""


class Look:
    def __init__(self, name: str, *, only_256: bool = False, ascii_only: bool = False) -> None:
        self.name, self.ascii_only, self._only_256 = name, ascii_only, only_256
        self.dark = name != "light"
        self.solid = name in ("dark", "light", "colour-blind")
        """Whether the look fills the screen with its own colours. Others use the terminal's."""
        self.has_pixels = self.solid and not ascii_only
        self.text, self.rgb = cache(self._text), cache(self._rgb)
        self.cell, self.letter = cache(self._cell), cache(self._letter)
        self.pixels, self._style = cache(self._pixels), cache(self._new_style)

    @cached_property
    def in_ascii(self) -> "Look":
        return Look(self.name, only_256=self._only_256, ascii_only=True)

    @cached_property
    def backdrop(self) -> Style:
        """The style that lies under all text."""
        return self._style(self.rgb("text"), self.rgb("void")) if self.solid else Style()

    def colour(self, name: str) -> str | None:
        """Return the colour of a paint or an ink, as Rich would name it."""
        if name in PAINTS:
            return self._shown(self.rgb(name)).name if self.solid else None
        colour = self.text(name).bgcolor or self.text(name).color
        return colour.name if colour else None

    def _text(self, ink: str) -> Style:
        """Return the style of an ink. A Rich style, such as "#ff0000", may be given as the ink."""
        styles = INKS.get(ink)
        if not styles:
            return Style.parse(ink)
        by_look = {
            "dark": styles.dark,
            "light": styles.light,
            "colour-blind": styles.colour_blind or styles.dark,
            "16-colour": styles.sixteen,
        }
        return Style.parse(by_look.get(self.name, styles.no_colour))

    def _rgb(self, name: str, light: int = 0) -> ColorTriplet:
        """Return the colour of a paint or an ink at one level of lantern light."""
        if name not in PAINTS:
            return Color.parse(self.colour(name) or "default").get_truecolor()
        colours = (PAINTS[name].dark if self.dark else PAINTS[name].light).split()
        step, share = divmod(light * (len(colours) - 1), FULL_LIGHT)
        pair = [Color.parse(it).get_truecolor() for it in colours[step : step + 2]]
        return blend_rgb(pair[0], pair[-1], share / FULL_LIGHT)

    def _pixels(self, upper: ColorTriplet, lower: ColorTriplet) -> Cell:
        """Return the cell that shows two pixels, one above the other."""
        if upper == lower:
            return " ", self._style(None, lower)
        return "▀", self._style(upper, lower)

    def _cell(self, key: int) -> Cell:
        """Return the cell for four packed bytes: upper pixel, lower pixel, light and glow."""
        if not self.has_pixels:
            return self._plain_cell(key)
        (upper, lower), paints = self._colours(key), _paints(key)
        texture = max(paint.texture for paint in paints)
        if upper != lower or texture == " ":
            return self.pixels(upper, lower)
        faint = blend_rgb(upper, self.rgb("reason"), _TEXTURE_OPACITY[texture])
        return texture, self._style(faint, upper)

    def _plain_cell(self, key: int) -> Cell:
        """Return a cell for a look without pixels, where each paint has a character instead."""
        upper, lower = _paints(key)
        paint = lower if upper.plain == " " else upper
        character, style = paint.plain, self.text(paint.ink)
        if {upper.plain, lower.plain} == {"█", " "}:
            character = "▀" if paint is upper else "▄"
        if self.solid:
            ground = self._colours(key)[0]
            style = self._style(blend_rgb(ground, self.rgb(paint.ink), _DIM_OPACITY), ground)
        elif key.to_bytes(4, byteorder)[3] > GLOW_BYTES["bad"] + FULL_GLOW // 2:
            style = self.text("bad") + Style(dim=True)  # The flash of walking into a wall.
        return character, style

    def _letter(self, character: str, ink: str, key: int, is_dim: bool) -> Cell:
        """Return a character in an ink, on the pixels that `key` stands for."""
        style = self.text(ink)
        if not self.solid:
            # A horizontal line can cover a whole tile of lodestone, so it is underlined there.
            hides_lodestone = character in "─━═" and _paints(key)[0].plain == "~"
            return character, style + Style(underline=hides_lodestone or None, dim=is_dim or None)
        if style.bgcolor:
            return character, style
        upper, lower = key.to_bytes(4, byteorder)[:2]
        ground = self._colours(key)[is_picture(upper) or not is_picture(lower)]
        colour = blend_rgb(ground, self.rgb(ink), _DIM_OPACITY) if is_dim else self.rgb(ink)
        return character, self._style(colour, ground, bool(style.bold))

    def _colours(self, key: int) -> tuple[ColorTriplet, ColorTriplet]:
        """Return the colours of a cell's upper and lower pixels, with light and glow added."""
        upper, lower, light, glow = key.to_bytes(4, byteorder)

        def colour(pixel: int) -> ColorTriplet:
            rgb = self.rgb(PIXEL_NAMES[pixel], light)
            if glow and pixel != PIXELS["void"] and not is_picture(pixel):
                level = glow & FULL_GLOW
                opacity = _GLOW_OPACITY * level / FULL_GLOW
                return blend_rgb(rgb, self.rgb(_GLOW_INKS[glow - level]), opacity)
            return rgb

        return colour(upper), colour(lower)

    def _new_style(
        self, colour: ColorTriplet | None, ground: ColorTriplet, bold: bool = False
    ) -> Style:
        style = Style.from_color(colour and self._shown(colour), self._shown(ground))
        return style + Style(bold=True) if bold else style

    def _shown(self, rgb: ColorTriplet) -> Color:
        return Color.from_triplet(_nearest_xterm(rgb) if self._only_256 else rgb)


def is_picture(pixel: int) -> bool:
    """Return whether a pixel belongs to a mark's picture, and not to the ground."""
    return pixel >= PIXELS["outline"]


def _paints(key: int) -> list[Paint]:
    """Return the paints of a cell's upper and lower pixels. An ink is shown as a dot."""
    names = (PIXEL_NAMES[pixel] for pixel in key.to_bytes(4, byteorder)[:2])
    return [PAINTS.get(name) or Paint("", "", "•", name) for name in names]


def _nearest_xterm(rgb: ColorTriplet) -> ColorTriplet:
    """Return the nearest of the 256 colours. Rich's own rounding turns browns red or olive."""

    def nearest(value: int, choices: "range | tuple[int, ...]") -> int:
        return min(choices, key=lambda choice: abs(choice - value))

    grey = ColorTriplet(*[nearest(sum(rgb) // 3, _XTERM_GREYS)] * 3)
    if max(rgb) < _DARKEST_XTERM_HUE:
        return grey
    colourful = ColorTriplet(*(nearest(value, _XTERM_LEVELS) for value in rgb))
    return min(colourful, grey, key=lambda it: sum((a - b) ** 2 for a, b in zip(it, rgb)))  # noqa: B905


def looks_for(color_system: str | None, no_color: bool) -> dict[str, Look]:
    """Return the looks that a terminal can show, by name, with the best first."""
    names = ["no-colour"]
    if color_system and not no_color:
        names.insert(0, "16-colour")
    if color_system in ("truecolor", "256") and not no_color:
        names[:0] = ["dark", "light", "colour-blind"]
    return {name: Look(name, only_256=color_system == "256") for name in names}
