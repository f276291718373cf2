"""The pieces that every side panel is made of."""

from mazegame.ui.text import Line, width_of, wrapped

PANEL_WIDTH = 24
INSIDE = PANEL_WIDTH - 4
"""The columns for text within a box."""


def prose(text: str, ink: str = "text") -> list[Line]:
    return [[(" ", "text"), *line] for line in wrapped(text, ink, PANEL_WIDTH - 1)]


def boxed(title: str, ink: str, lines: list[Line]) -> list[Line]:
    top = [("╭─ ", "rule"), (title, ink), (f" {'─' * (INSIDE - len(title) - 1)}╮", "rule")]
    rows = [
        [("│ ", "rule"), *line, (" " * (INSIDE - width_of(line)) + " │", "rule")] for line in lines
    ]
    return [top, *rows, [(f"╰{'─' * (INSIDE + 2)}╯", "rule")]]
