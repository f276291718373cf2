"""A folder of levels, in chapters."""

import os
import re
from importlib import import_module
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from mazegame.formats.problems import Problem

NO_LEVELS = Problem("no-levels", "This folder has no *.maze files.", "Name a file, or add levels.")


class Chapter(NamedTuple):
    name: str
    paths: list[Path]


def built_in() -> Path:
    """The top-level `levels` folder, which is installed as a package."""
    return Path(import_module("mazegame.levels").__path__[0])


def _natural(text: str) -> list[str | int]:
    """Sorts level2 before level10."""
    return [int(part) if n % 2 else part for n, part in enumerate(re.split(r"(\d+)", text.lower()))]


def maze_files(folder: Path) -> list[Path]:
    """Every `*.maze` under a folder, in playing order, hidden files and folders apart.

    A folder that cannot be listed stands in for its files, so that its failure gets reported.
    """
    found: list[Path] = []
    tree = os.walk(folder, onerror=lambda error: found.append(Path(error.filename)))
    for root, folders, names in tree:
        folders[:] = sorted((name for name in folders if not name.startswith(".")), key=_natural)
        mazes = (name for name in names if name.lower().endswith(".maze") and name[0] != ".")
        found += [Path(root, name) for name in sorted(mazes, key=_natural)]
    return found


def chapters(folder: Path) -> list[Chapter]:
    by_folder = groupby(maze_files(folder), lambda path: path.parent)
    return [Chapter(pretty_name(parent.resolve().name), [*paths]) for parent, paths in by_folder]


def pretty_name(name: str) -> str:
    """`2-pitch-dark` reads `Pitch dark`."""
    words = re.sub(r"^\d+[-_ ]+(?=.)", "", name).replace("-", " ").replace("_", " ")
    return words[:1].upper() + words[1:]
