"""Finding the level files in a folder, and grouping them into chapters."""

import os
import re
from importlib import import_module
from itertools import groupby
from pathlib import Path
from stat import S_IFDIR, S_IFMT, S_IFREG
from typing import NamedTuple

from mazegame.formats.problems import Problem

NO_LEVELS = Problem(
    "no-levels",
    "This folder has no *.maze files.",
    "Name a level file, or add levels to the folder.",
)
SPECIAL = Problem(
    "unreadable",
    "This is a pipe or a device, not a level file.",
    "Take the pipe or device out of the folder, or give its own path.",
)


class Chapter(NamedTuple):
    name: str
    paths: list[Path]


def built_in() -> Path:
    """Return the folder of the game's own levels, which is installed as a package."""
    return Path(import_module("mazegame.levels").__path__[0])


def _natural_order(text: str) -> list[str | int]:
    """Return a sort key that compares numbers by value, so that level2 comes before level10."""
    return [int(part) if n % 2 else part for n, part in enumerate(re.split(r"(\d+)", text.lower()))]


def maze_files(folder: Path, *, with_special: bool = False) -> list[Path]:
    """Return every `*.maze` file under a folder in playing order, leaving out hidden ones.

    Symbolic links are followed, but no folder is visited twice, and no parent of `folder` at all.
    A folder that cannot be listed is returned in place of its files, so that reading it reports
    the error. Pipes and devices are returned only `with_special`.
    """
    found: list[Path] = []
    seen = set(Path(os.path.realpath(folder)).parents)
    tree = os.walk(
        folder, onerror=lambda error: found.append(Path(error.filename)), followlinks=True
    )
    for root, folders, names in tree:
        if (real := Path(os.path.realpath(root))) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(
            (name for name in folders if not name.startswith(".")), key=_natural_order
        )
        mazes = (name for name in names if name.lower().endswith(".maze") and name[0] != ".")
        found += [Path(root, name) for name in sorted(mazes, key=_natural_order)]
    return [path for path in found if with_special or not is_special(path)]


def is_special(path: str | Path) -> bool:
    """Return whether a path is a pipe, a socket or a device. Reading one could wait for ever."""
    try:
        return S_IFMT(Path(path).stat().st_mode) not in (S_IFREG, S_IFDIR)
    except (OSError, ValueError):
        return False


def chapters(folder: Path) -> list[Chapter]:
    """Return a chapter for each folder that holds level files, in playing order."""
    by_folder = groupby(maze_files(folder), lambda path: path.parent)
    return [Chapter(pretty_name(parent.resolve().name), [*paths]) for parent, paths in by_folder]


def pretty_name(name: str) -> str:
    """Return a file or folder name as a title: `2-pitch-dark` becomes `Pitch dark`."""
    words = re.sub(r"^\d++[-_ ]+(?=.)", "", name).replace("-", " ").replace("_", " ")
    return words[:1].upper() + words[1:]
