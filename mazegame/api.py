"""The functions that `import mazegame` offers. Whatever takes a level takes a grid too."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from mazegame import rules, search
from mazegame.core.bot import PATIENCE, Bot, play_out
from mazegame.core.game import Game
from mazegame.core.grid import Position
from mazegame.core.kernels.search import steps_between
from mazegame.core.level import Level
from mazegame.core.notebook import svg_of
from mazegame.core.verdict import Verdict
from mazegame.formats import loading
from mazegame.formats.costs import costs_from_memory
from mazegame.formats.levelfile.header import Options
from mazegame.formats.memory import GridLike, from_memory
from mazegame.formats.problems import LevelError, Problem
from mazegame.formats.python_errors import with_python_errors
from mazegame.formats.source import Source
from mazegame.rules.generation.recipe import BadRecipe
from mazegame.rules.request import (
    Request,
    RuleName,
    as_generated,
    endless_code,
    recipe_for,
    with_origin,
)
from mazegame.search.graph import as_graph
from mazegame.search.solution import Solution

if TYPE_CHECKING:
    from networkx import Graph


@with_python_errors
def load(source: Source, **options: Unpack[Options]) -> Level:
    """Read a level from a path, a code or an open file. Raises `LevelError`, with every problem."""
    file = loading.read_maze(source, **options)
    return with_origin(file.valid_level(), file.lines)


@with_python_errors
def from_grid(grid: Level | GridLike, **options: Unpack[Options]) -> Level:
    """Make a level from a list of rows, a string of several lines or a NumPy array."""
    return from_memory(grid, options)


@with_python_errors
def generate(code: str | None = None, /, **request: Unpack[Request]) -> Level:
    """Make the level that `mazegame generate` prints. Raises ValueError or `NoLevelFound`."""
    if code is None:
        return as_generated(rules.generate(recipe_for(**request)))
    if request:
        raise BadRecipe("an endless code is one whole level, so it takes no options")
    return as_generated(endless_code(code).level())


@with_python_errors
def save(level: Level | GridLike, path: str | os.PathLike[str], *, solution: bool = False) -> None:
    """Write a level as .maze, .png, .svg or .pdf, by the path's ending."""
    from mazegame.export.files import encoded, form_of  # Imported late, as few callers save.
    from mazegame.formats.atomic_write import write_atomically

    write_atomically(Path(path), encoded(_as_level(level), form_of(Path(path)), solution=solution))


@with_python_errors
def judge(level: Level | GridLike) -> Verdict:
    """Work out whether a level can be won without luck, within its presses and steps."""
    return rules.judge(_as_level(level))


@with_python_errors
def replay(level: Level | GridLike, actions: str) -> Game:
    """Play a string of N, E, S, W and C. Actions after the end of the game change nothing."""
    return rules.replay(_as_level(level), actions)


@with_python_errors
def play(level: Level | GridLike, bot: Bot, *, patience: int = PATIENCE) -> Game:
    """Play a whole game and return it. `bot(view)` chooses each action: N, E, S, W or C."""
    return play_out(replay(level, ""), bot, patience)


@with_python_errors
def min_steps(
    grid: Level | GridLike,
    start: Position | None = None,
    exit: Position | None = None,
    *,
    algorithm: search.ShortestAlgorithm = "bfs",
    legend: str | None = None,
) -> int | None:
    """Return the length of a shortest route, or None if there is no way out."""
    if algorithm not in search.SHORTEST:
        search.algorithm_named(algorithm)
        names = ", ".join(search.SHORTEST)
        raise ValueError(f"{algorithm!r} does not promise a shortest route: use one of {names}")
    level = from_memory(grid, {"start": start, "exit": exit, "legend": legend})
    if not level.exits:
        message = "This grid has doors, and no exit to find a route to."
        cure = "Mark an exit, or use judge(grid).par for the steps that are sure to be enough."
        raise LevelError([Problem("no-exit", message, cure)])
    if algorithm != "bfs":
        return search.solve(level, algorithm).moves
    steps = steps_between(level.grid.walls, level.grid.stride, level.start_tile, level.exit_tiles)
    return steps if steps >= 0 else None


@with_python_errors
def is_escape_possible(
    grid: Level | GridLike,
    start: Position | None,
    compass_uses: int,
    *,
    exit: Position | None = None,
    rule: RuleName | None = None,
    algorithm: search.Algorithm = "bfs",
    legend: str | None = None,
) -> bool:
    """Return whether that many compass uses get the player out without luck.

    Unless `rule` says otherwise, a level is played by its own rule and a grid by `step`.
    """
    search.algorithm_named(algorithm)
    if compass_uses is None:  # In a level, None would mean as many as it needs.
        cure = "Give a whole number from 0; judge(grid).needed is how many it takes."
        raise LevelError([Problem("bad-value", "compass_uses is None.", cure)])
    if rule is None and not isinstance(grid, Level):
        rule = "step"
    level = from_grid(grid, start=start, exit=exit, compass=compass_uses, rule=rule, legend=legend)
    # Two routes of equal length can pass different numbers of forks. The rules count those on the
    # compass's route, so every algorithm that is sure to find a way out gives the same answer.
    if algorithm != "wall" or not level.exits:
        return judge(level).winnable
    route = search.solve(level, algorithm).route
    if route is None or (level.steps is not None and len(route) > level.steps):
        return False
    return rules.rule_of(level).presses_along(level, route) <= compass_uses


@with_python_errors
def solve(
    level: Level | GridLike,
    algorithm: search.Algorithm | None = None,
    *,
    costs: Iterable[Iterable[Any]] | None = None,
    limit: int | None = None,
) -> Solution:
    """Find a route from the start to an exit.

    `costs` is a table in the maze's shape, with the cost of entering each tile. If the route that
    `dfs` finds has more than `limit` steps, it searches again breadth first.
    """
    level = _as_level(level)
    if limit is not None:
        level = replace(level, steps=limit)
    table = None if costs is None else costs_from_memory(costs, level)
    return search.solve(level, algorithm, table, limit)


@with_python_errors
def to_networkx(level: Level | GridLike) -> "Graph[Position]":
    """Return a graph of the open positions. `graph.graph` holds the start, exits and doors."""
    level = _as_level(level)
    graph = as_graph(level.grid)
    graph.graph.update(start=level.start, exits=level.exits, doors=level.doors)
    return graph


@svg_of.register
def _notebook_picture(thing: Level | Game | Solution) -> str:
    from mazegame.export.picture import draw
    from mazegame.export.svg import to_svg
    from mazegame.export.walk import walk_of

    if isinstance(thing, Level):
        return to_svg(draw(thing))
    return to_svg(draw(thing.level, walk_of(thing)))


def _as_level(level: Level | GridLike) -> Level:
    return level if isinstance(level, Level) else from_grid(level)
