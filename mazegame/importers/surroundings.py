"""The text around a maze. It is passed over, but it may cast doubt on a guess."""

import re

from mazegame.core.grid import Grid, Position
from mazegame.levelfile.grid import SymbolGrid
from mazegame.levelfile.header import KEYS, TEXT_KEYS, key_of, suits, value_of

_MOST_READ = 200
_LIKENESS_OF_A_SLIP = 0.75
"""Tells "compas" and "titel" from other words."""
# These are compiled only for a file that has text around it.
_PAIR = r"(?<![\d.])(\d{1,8})(?: {0,9}[,;] {0,9}| {1,9}|\W{1,6}(?:y|col\w{0,3})\W{1,6})(\d{1,8})\b"
_START_WORD = (
    r"(?i)(?<![a-z])(?:start|entr(?:y|ance)|source|src|begin|from|origin|^\W*+(?:in|s)\W*+$)"
)
_EXIT_WORD = r"(?i)(?<![a-z])(?:end|exit|goal|finish|dest|target|^\W*+(?:out|e)\W*+$)"
_MEANS = (
    r"""['"]?s?\W{0,5}(?:(?:is|are|for|means?|represents?|denotes?|indicates?) )?(?:an? |the )?"""
)
_WALL_WORD, _OPEN_WORD = "wall|block|obstacle", "path|open|free|floor|passage|walkable|empty"
_ZERO_IS_WALL = (
    rf"(?i)\b0{_MEANS}(?:{_WALL_WORD})|\b1{_MEANS}(?:{_OPEN_WORD})"
    rf"|\b(?:{_WALL_WORD})s?\"? ?[=:] ?0\b|\b(?:{_OPEN_WORD})s?\"? ?[=:] ?1\b"
)
_ONE_IS_WALL = rf"(?i)\b(?:{_WALL_WORD})s?\"? ?[=:] ?1\b|\b(?:{_OPEN_WORD})s?\"? ?[=:] ?0\b"


def is_meant_as_key(line: str) -> bool:
    """For a file with no header, where "Seed: 4" and "Light maze" are other people's text."""
    key, value = key_of(line), value_of(line)
    if key is None or not value:
        return False
    if key in KEYS:
        return key not in TEXT_KEYS and suits(key, value)
    from difflib import get_close_matches  # Few files need it.

    meant = get_close_matches(key, KEYS, 1, _LIKENESS_OF_A_SLIP)
    return any(suits(known, value) or " " not in value for known in meant)


def line_against(gaps: list[Position], grid: Grid, maze: SymbolGrid) -> int | None:
    """A line that seems to put the start or the exit elsewhere than at these gaps."""
    sides = [(grid.rows, grid.cols), (grid.rows // 2, grid.cols // 2)]
    sizes = {*sides, *(side[::-1] for side in sides)}
    for number, line in _first_lines(maze):
        starts, ends = re.search(_START_WORD, line), re.search(_EXIT_WORD, line)
        pairs = [(int(a), int(b)) for a, b in re.findall(_PAIR, line)]
        if not (starts or ends):
            is_bare = not re.search(r"[^\W\d]", line)
            pairs = [pair for pair in pairs[:3] if pair not in sizes] if is_bare else []
        elif not pairs and len(line.split()) < 3 and not (starts and ends):
            if bool(starts) == (number > maze.first_line) or line.rstrip()[-1] in "[(":
                return number  # A label on the wrong side, or one whose value follows.
        elif starts and not ends and pairs and gaps[0] not in (pairs[0], pairs[0][::-1]):
            return number
        if len(pairs) < 4 and any(at not in gaps and at[::-1] not in gaps for at in pairs):
            return number
    return None


def line_saying_zero_is_wall(maze: SymbolGrid) -> int | None:
    for number, line in _first_lines(maze):
        if re.search(_ZERO_IS_WALL, line) and not re.search(_ONE_IS_WALL, line):
            return number
    return None


def _first_lines(maze: SymbolGrid) -> list[tuple[int, str]]:
    lines = [(number, line[:_MOST_READ]) for number, line in maze.around[:_MOST_READ]]
    return [*lines, (maze.first_line, maze.beside)] if maze.beside else lines
