"""A level as a file, in the form that the file's name asks for."""

from collections.abc import Sequence
from pathlib import Path

from mazegame.core.level import Level
from mazegame.export.page import draw
from mazegame.export.svg import to_svg
from mazegame.export.walk import best_play, solution_of
from mazegame.formats.levelfile.code import to_code
from mazegame.formats.levelfile.writing import to_text
from mazegame.rules import judge

FORMS = ("maze", "png", "svg", "pdf")
_SOLUTION = "// Solution: "


def form_of(path: Path) -> str:
    form = path.suffix[1:].lower()
    if form not in FORMS:
        raise ValueError(f"{path.name!r} does not end in .maze, .png, .svg or .pdf")
    return form


def encoded(
    level: Level, form: str, *, solution: bool = False, comments: Sequence[str] = ()
) -> bytes:
    """Raises ValueError for what the form cannot show."""
    if form == "code":
        return f"{to_code(level)}\n".encode()
    if form == "maze":
        if solution:
            others = [line for line in comments if not line.startswith(_SOLUTION)]
            comments = [*others, f"{_SOLUTION}{best_play(judge(level))}"]
        return to_text(level, comments).encode()
    walk = solution_of(level, for_pencil=form == "pdf") if solution else None
    if form == "svg":
        return to_svg(draw(level, walk)).encode()
    # The libraries behind these are slow to import.
    from mazegame.export.pdf import to_pdf
    from mazegame.export.png import to_png

    if form == "png":
        return to_png(level, walk)
    page = draw(level, walk, for_pencil=True)
    return to_pdf([page], page.title)
