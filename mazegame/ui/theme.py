"""Adapts a look to Textual, as a theme for its widgets and a filter for ASCII terminals."""

from dataclasses import replace

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import BUILTIN_THEMES, Theme

from mazegame.board.ascii import to_ascii
from mazegame.board.looks import Look


def theme_for(look: Look) -> Theme:
    if not look.solid:
        terminal = BUILTIN_THEMES["ansi-dark"]
        own = (
            "frame",
            "highlight",
            "input-cursor-foreground",
            "input-cursor-background",
            "scrollbar",
            "scrollbar-hover",
            "scrollbar-active",
        )
        variables = terminal.variables | dict.fromkeys(own, "ansi_default")
        variables["input-cursor-text-style"] = "reverse"
        variables["footer-key-foreground"] = f"ansi_{look.colour('accent') or 'default'}"
        return replace(terminal, name=look.name, variables=variables)
    accent, highlight = str(look.colour("accent")), str(look.colour("highlight"))
    return Theme(
        look.name,
        primary=accent,
        accent=accent,
        foreground=look.colour("text"),
        background=look.colour("void"),
        surface=look.colour("floor"),
        panel=look.colour("floor"),
        dark=look.dark,
        variables={
            "frame": str(look.colour("rule")),
            "highlight": highlight,
            "block-cursor-background": highlight,
            "block-cursor-blurred-background": highlight,
            "block-cursor-foreground": str(look.colour("text")),
            "footer-description-foreground": str(look.colour("faint")),
            "scrollbar": str(look.colour("rule")),
            "scrollbar-background": str(look.colour("void")),
        },
    )


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(to_ascii(text), style, control) for text, style, control in segments]


ASCII_FILTER = AsciiFilter()
