"""Turning one level into the contents of a file."""

from collections.abc import Sequence
from pathlib import Path

from mazegame.core.level import Level
from mazegame.export.picture import draw
from mazegame.export.svg import to_svg
from mazegame.export.walk import best_play, solution_of
from mazegame.formats.levelfile.code import to_code
from mazegame.formats.levelfile.writing import to_text
from mazegame.rules import judge
from mazegame.rules.request import origin_of

FORMS = ("maze", "png", "svg", "pdf")
"""The kinds of file that a level can be written as, by their extensions."""
_SOLUTION = "// Solution: "


def form_of(path: Path) -> str:
    """Return a file's extension, such as "png". Raises ValueError if it is not in `FORMS`."""
    form = path.suffix[1:].lower()
    if form not in FORMS:
        raise ValueError(f"{path.name!r} does not end in .maze, .png, .svg or .pdf")
    return form


def encoded(
    level: Level, form: str, *, solution: bool = False, comments: Sequence[str] = ()
) -> bytes:
    """Return the bytes of a file that holds the level. `form` is one of `FORMS`, or "code".

    `comments` are the `//` lines of the level's file. Raises ValueError if the form cannot hold
    this level, or if `solution` is asked for and there is none.
    """
    if form == "code":
        return f"{to_code(level)}\n".encode()
    if form == "maze":
        if solution:
            others = [line for line in comments if not line.startswith(_SOLUTION)]
            comments = [*others, f"{_SOLUTION}{best_play(judge(level))}"]
        return to_text(level, comments).encode()
    if form == "pdf":
        from mazegame.export.paper import Sheet, single_page  # Slow to import.

        return single_page(Sheet(level, origin_of(level, comments)), solution=solution)
    walk = solution_of(level) if solution else None
    if form == "svg":
        return to_svg(draw(level, walk)).encode()
    from mazegame.export.png import to_png  # Slow to import.

    return to_png(level, walk)
