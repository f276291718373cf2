"""A maze game with a compass, and the solver behind it."""

from mazegame.api import (
    from_grid,
    generate,
    is_escape_possible,
    judge,
    load,
    min_steps,
    play,
    replay,
    save,
    solve,
    to_networkx,
)
from mazegame.core.bot import View
from mazegame.core.game import Game
from mazegame.core.level import Level
from mazegame.core.verdict import Verdict
from mazegame.formats.problems import LevelError, Problem
from mazegame.rules.generation.trials import NoLevelFound
from mazegame.rules.request import CarverName, RuleName
from mazegame.search import Algorithm, ShortestAlgorithm
from mazegame.search.solution import Solution

__version__ = "0.4.0"

__all__ = [
    "Algorithm",
    "CarverName",
    "Game",
    "Level",
    "LevelError",
    "NoLevelFound",
    "Problem",
    "RuleName",
    "ShortestAlgorithm",
    "Solution",
    "Verdict",
    "View",
    "from_grid",
    "generate",
    "is_escape_possible",
    "judge",
    "load",
    "min_steps",
    "play",
    "replay",
    "save",
    "solve",
    "to_networkx",
]
