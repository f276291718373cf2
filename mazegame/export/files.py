"""A level as a file, in the form that the file's name asks for."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from warnings import warn

from mazegame.core.level import Level
from mazegame.export.page import draw
from mazegame.export.svg import to_svg
from mazegame.levelfile.atomic import write_atomically
from mazegame.levelfile.code import to_code
from mazegame.levelfile.writing import to_text
from mazegame.rules import judge

FORMS = ("maze", "png", "svg", "pdf")
_SOLUTION = "// Solution: "


def form_of(path: Path) -> str:
    form = path.suffix[1:].lower()
    if form not in FORMS:
        raise ValueError(f"{path.name!r} does not end in .maze, .png, .svg or .pdf")
    return form


def encoded(
    level: Level, form: str, *, solution: bool = False, comments: Iterable[str] = ()
) -> bytes:
    """Raises ValueError for what the form cannot show."""
    if form == "code":
        return f"{to_code(level)}\n".encode()
    verdict = judge(level) if solution else None
    if verdict is not None and verdict.best_play is None:
        raise ValueError("there is no way out, so there is no solution to show")
    if form == "maze":
        if verdict is not None:
            comments = [line for line in comments if not line.startswith(_SOLUTION)]
            comments.append(f"{_SOLUTION}{verdict.best_play}")
        return to_text(level, comments).encode()
    if form == "svg":
        return to_svg(draw(level, verdict)).encode()
    # The libraries behind these are slow to import.
    from mazegame.export.pdf import to_pdf
    from mazegame.export.png import missing_from_fonts, to_png

    if missing := missing_from_fonts(level.title + level.author + level.note):
        cure = "Install a font that has them, such as Noto, or write an .svg."
        warn(f"No font on this machine has {missing}, so boxes stand in. {cure}", stacklevel=4)
    return to_png(level, verdict) if form == "png" else to_pdf(draw(level, verdict))


def save(level: Level, name: str | PathLike[str], *, solution: bool = False) -> None:
    path = Path(name)
    write_atomically(path, encoded(level, form_of(path), solution=solution))
