"""The colour schemes. Everything drawn names a role here, never a colour."""

from functools import cache

from rich.style import Style

SHADES = 6
"""Steps of lantern light, from `wall-0` beside the player to the edge of the light."""


class Look:
    """`inks` are Rich styles for text and marks; `grounds` are colours for tiles."""

    def __init__(
        self, name: str, inks: dict[str, str], grounds: dict[str, str], *, dark: bool = True
    ) -> None:
        self.name, self.inks, self.dark = name, inks, dark
        self.solid = "void" in grounds
        """Whether tiles are blocks of colour, as against shading on the terminal's own ground."""
        self.grounds = grounds
        self.text = cache(self._text)
        self.tile = cache(self._tile)
        self.pixels = cache(self._pixels)

    def colour(self, role: str) -> str | None:
        """The colour that stands for a role when there is no room for its glyph."""
        if role in self.grounds:
            return self.grounds[role]
        style = self.text(role)
        colour = style.bgcolor or style.color
        return colour.name if colour else None

    def _text(self, ink: str) -> Style:
        """Of several inks, the later are laid over the earlier."""
        return Style.combine(
            [Style(), *(Style.parse(self.inks.get(it, "none")) for it in ink.split())]
        )

    def _tile(self, glyph: str, ink: str, ground: str) -> tuple[str, Style]:
        colour = self.grounds.get(ground)
        if glyph:
            return glyph, (Style(bgcolor=colour) if self.solid else Style()) + self.text(ink)
        if ground == "dark":
            texture = Style(color=self.grounds.get("haze"), bgcolor=colour, dim=not self.solid)
            return "░░" if self.solid else "//", texture
        if ground.startswith("wall"):
            shading = "██" if self.solid else "▒▒" if ground == "wall-dim" else "▓▓"
            return shading, Style(color=colour, bgcolor=colour if self.solid else None)
        if self.solid:
            return "  ", Style(bgcolor=colour)
        return {"explored": ". ", "frontier": "+ "}.get(ground, "  "), Style(color=colour)

    def _pixels(self, upper: str, lower: str) -> tuple[str, Style]:
        return "▀", Style(color=self.colour(upper), bgcolor=self.colour(lower))


def _shades(kind: str, colours: str) -> dict[str, str]:
    """One colour for each shade, from beside the player outwards."""
    return {f"{kind}-{n}": c for n, c in zip(range(SHADES), colours.split(), strict=True)}


def _answers(colours: str, tints: str, on_door: str) -> dict[str, str]:
    """For each answer to a press in a doors level: its text, its doors and their routes."""
    inks = {}
    for way, colour, tint in zip("NESW", colours.split(), tints.split(), strict=True):
        inks[f"answer-{way}"] = f"bold {colour}"
        inks[f"door-{way}"] = f"bold {on_door} on {colour}"
        inks[f"route-{way}"] = f"{colour} on {tint}"
    return inks


_INKS = {
    "text": ("#e6dfd0", "#2b2620"),
    "faint": ("#948f9c", "#665f55"),
    "rule": ("#55515f", "#a39b8b"),
    "title": ("bold #ffd58a", "bold #6b3a00"),
    "accent": ("bold #ffb84d", "bold #9c4f00"),
    "good": ("bold #7fdc8f", "bold #14692b"),
    "bad": ("bold #ff7d6e", "bold #b3200e"),
    "info": ("bold #7cc7ff", "bold #0b55a0"),
    "player": ("bold #1a1200 on #fff3c4", "bold #ffffff on #1f1a14"),
    "exit": ("bold #04210c on #5fd97a", "bold #ffffff on #17803a"),
    "door": ("bold #04182b on #7cc7ff", "bold #ffffff on #0b62b8"),
    "shut-door": ("strike #948f9c", "strike #756e63"),
    "problem": ("bold #2b0400 on #ff6b5a", "bold #ffffff on #cc2410"),
    "pointer": ("bold #21062b on #e3a6ff", "bold #ffffff on #8a2bb8"),
    "trail": ("#d9b77c", "#7a5a28"),
    "arrow": ("bold #8fe3ff", "bold #0b55a0"),
    "walk": ("bold #ff7d6e", "bold #c2410c"),
    "route": ("bold #5fd97a", "bold #17803a"),
    "missed": ("bold #e6f4ff", "bold #16325c"),
    "plan": ("bold #e3a6ff", "bold #8a2bb8"),
    "rival": ("bold #9fd4ff on #1c3d61", "bold #0b55a0 on #a9d3fa"),
    "ruled-out": ("#c4707f on #3a1620", "#b5566a on #f3c4cb"),
    "area": ("#b98ad6 on #3b2452", "#8a2bb8 on #e8cdf7"),
    "gem": ("bold #6fe0c8", "bold #0a7563"),
    "spare": ("bold #ffffff on #c2500a", "bold #ffffff on #c2410c"),
    "milestone": ("bold #ffffff on #0f7f8c", "bold #ffffff on #0b727e"),
    "lodestone": ("#8d86cf on #302c52", "#6f66b8 on #dad6f4"),
    "on-lodestone": ("on #302c52", "on #dad6f4"),  # For a route or a trail that crosses it.
}
"""Each role in the dark look, and in the light one."""
_GROUNDS = {
    "void": ("#0e0d12", "#e9e4d8"),
    "highlight": ("#3a2e1c", "#f7d9a0"),
    "wall": ("#8a6a40", "#b08c5a"),
    "floor": ("#1e1a18", "#fffaee"),
    "maze": ("#403324", "#dcc8a4"),
    "wall-dim": ("#6a6d82", "#85848f"),
    "floor-dim": ("#2d2c34", "#fdfcf9"),
    "dark": ("#05050d", "#d5d7e2"),
    "haze": ("#27306a", "#aeb3cc"),
    "explored": ("#22405c", "#bfdcf7"),
    "frontier": ("#7cc7ff", "#0b62b8"),
}
_DARK_INKS = {
    **{role: dark for role, (dark, _) in _INKS.items()},
    **_answers("#6cc4ff #6fe0a0 #f2c618 #ff94c8", "#16293c #153022 #332d10 #381c2e", "#101014"),
}
_DARK_GROUNDS = {
    **{role: dark for role, (dark, _) in _GROUNDS.items()},
    **_shades("wall", "#e09a3c #d08d36 #ba7d32 #a26e2e #8b5e2a #755026"),
    **_shades("floor", "#553a18 #4c3417 #432f17 #392916 #302416 #271e15"),
}
_LIGHT_INKS = {
    **{role: light for role, (_, light) in _INKS.items()},
    **_answers("#0b62b8 #127a45 #8f6400 #b81f78", "#d9ebfc #d7f2df #fcedb0 #fbdded", "#ffffff"),
    "door-S": "bold #1f1a14 on #ffc91f",  # A yellow dark enough for text is the walls' brown.
}
_LIGHT_GROUNDS = {
    **{role: light for role, (_, light) in _GROUNDS.items()},
    **_shades("wall", "#c26a10 #c37522 #c58034 #c68a46 #c89558 #c9a06a"),
    **_shades("floor", "#ffe49a #ffe8a7 #ffebb4 #ffefc2 #fff2cf #fff6dc"),
}
# Blue against orange and yellow, which the common kinds of colour blindness all keep apart.
_COLOUR_BLIND_INKS = {
    **_DARK_INKS,
    **_answers("#5f93ff #e4f6ff #f0e442 #f07020", "#15213f #2c3136 #302e0e #381d0c", "#000000"),
    "good": "bold #56b4e9",
    "gem": "bold #f0e442",
    "bad": "bold #ff9142",
    "exit": "bold #001521 on #56b4e9",
    "problem": "bold #000000 on #f0e442",
    "pointer": "bold #000000 on #cfcfcf",
    "walk": "bold #f0e442",
    "route": "bold #56b4e9",
    "plan": "bold #ffffff",
    "ruled-out": "#9c9440 on #33300c",
}
_PLAIN_INKS = {
    **{f"door-{way}": "bold" for way in "NESW"},
    **dict.fromkeys(["title", "accent", "good", "bad", "info", "arrow", "door", "gem"], "bold"),
    **dict.fromkeys(["player", "pointer", "exit"], "bold reverse"),
    "problem": "bold underline",
    "shut-door": "strike",
    "rival": "bold",
    **dict.fromkeys(["spare", "milestone"], "bold underline"),
}
_SIXTEEN_INKS = {
    **_PLAIN_INKS,
    **_answers("cyan green bright_blue magenta", "default " * 4, "not bold black"),
    **dict.fromkeys(["accent", "walk"], "bold yellow"),
    **dict.fromkeys(["good", "route", "gem"], "bold green"),
    **dict.fromkeys(["info", "arrow"], "bold cyan"),
    "bad": "bold red",
    "exit": "black on green",
    "door": "black on cyan",
    "problem": "bright_white on red",
    "pointer": "bright_white on magenta",
    "plan": "bold magenta",
    "rival": "bright_white on blue",
    "ruled-out": "red",
    "area": "magenta",
    "lodestone": "magenta",
    "spare": "black on yellow",
    "milestone": "black on white",
}
_SIXTEEN_GROUNDS = {
    **_shades("wall", "yellow " * SHADES),
    "wall": "yellow",
    **dict.fromkeys(["explored", "frontier"], "cyan"),
}

# Rounding the colours above to a 256-colour palette turns browns to red and olive.
_DARK_256 = {
    **_DARK_GROUNDS,
    **_shades("wall", "#ffaf00 #ffaf00 #d78700 #d78700 #875f00 #875f00"),
    **_shades("floor", "#444444 #444444 #3a3a3a #303030 #303030 #262626"),
    "wall": "#875f00",
    "floor": "#1c1c1c",
    "maze": "#3a3a3a",
    "highlight": "#3a3a3a",
    "explored": "#005f87",
    "haze": "#3a3a3a",
}
_LIGHT_256 = {
    **_LIGHT_GROUNDS,
    **_shades("wall", "#af5f00 #af5f00 #d78700 #d78700 #d7af5f #d7af5f"),
    **_shades("floor", "#ffffaf #ffffaf #ffffaf #ffffd7 #ffffd7 #ffffd7"),
    "void": "#e4e4e4",
    "floor": "#ffffff",
    "floor-dim": "#ffffff",
    "maze": "#d7d7af",
    "dark": "#d0d0d0",
    "haze": "#a8a8a8",
}


def looks_for(color_system: str | None, no_color: bool) -> dict[str, Look]:
    """The looks that a terminal can show, the best first."""
    looks = [Look("no-colour", _PLAIN_INKS, {})]
    if color_system and not no_color:
        looks.insert(0, Look("16-colour", _SIXTEEN_INKS, _SIXTEEN_GROUNDS))
    if color_system in ("truecolor", "256") and not no_color:
        rounded = color_system == "256"
        dark, light = (_DARK_256, _LIGHT_256) if rounded else (_DARK_GROUNDS, _LIGHT_GROUNDS)
        looks[:0] = [
            Look("dark", _DARK_INKS, dark),
            Look("light", _LIGHT_INKS, light, dark=False),
            Look("colour-blind", _COLOUR_BLIND_INKS, dark),
        ]
    return {look.name: look for look in looks}
