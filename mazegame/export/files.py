"""A level as a file, in the form that the file's name asks for."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from mazegame.core.level import Level
from mazegame.core.text import quoted
from mazegame.export.page import draw
from mazegame.export.svg import to_svg
from mazegame.export.walk import best_play, solution_of
from mazegame.levelfile.atomic import write_atomically
from mazegame.levelfile.code import to_code
from mazegame.levelfile.writing import to_text

FORMS = ("maze", "png", "svg", "pdf")
GENERATED = "// mazegame generate "
"""Begins the comment that holds the command that made a level."""
_SOLUTION = "// Solution: "


def form_of(path: Path) -> str:
    form = path.suffix[1:].lower()
    if form not in FORMS:
        raise ValueError(f"{path.name!r} does not end in .maze, .png, .svg or .pdf")
    return form


def has_seed_title(level: Level, comments: Sequence[str]) -> bool:
    """Whether the title is still the seed or the endless code in the command that made it."""
    seed = level.title.removeprefix("Seed").strip()
    names = (f" --seed {quoted(seed)} ", f"{GENERATED}{level.title} ")
    commands = (f"{line} " for line in comments if line.startswith(GENERATED))
    return any(name in command for command in commands for name in names)


def encoded(
    level: Level, form: str, *, solution: bool = False, comments: Sequence[str] = ()
) -> bytes:
    """Raises ValueError for what the form cannot show."""
    if form == "code":
        return f"{to_code(level)}\n".encode()
    if form == "maze":
        if solution:
            others = [line for line in comments if not line.startswith(_SOLUTION)]
            comments = [*others, f"{_SOLUTION}{best_play(level)}"]
        return to_text(level, comments).encode()
    walk = solution_of(level, for_pencil=form == "pdf") if solution else None
    if form == "svg":
        return to_svg(draw(level, walk)).encode()
    # The libraries behind these are slow to import.
    from mazegame.export.pdf import to_pdf
    from mazegame.export.png import to_png

    if form == "png":
        return to_png(level, walk)
    title = "" if has_seed_title(level, comments) else level.title
    page = draw(replace(level, title=title), walk, for_pencil=True)
    return to_pdf([page], page.title or "A maze")


def save(level: Level, name: str | PathLike[str], *, solution: bool = False) -> None:
    path = Path(name)
    write_atomically(path, encoded(level, form_of(path), solution=solution))
