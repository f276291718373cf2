"""A maze game with a compass, and the solver behind it."""

from mazegame.api import from_grid, is_escape_possible, min_steps, solve, to_networkx
from mazegame.core.game import Game
from mazegame.core.level import Level
from mazegame.core.verdict import Verdict
from mazegame.formats.problems import LevelError, Problem
from mazegame.formats.reader import load
from mazegame.rules import judge, replay
from mazegame.search import Solution

__version__ = "0.1.0"

__all__ = [
    "Game",
    "Level",
    "LevelError",
    "Problem",
    "Solution",
    "Verdict",
    "from_grid",
    "is_escape_possible",
    "judge",
    "load",
    "min_steps",
    "replay",
    "solve",
    "to_networkx",
]
