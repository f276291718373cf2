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
from mazegame.core.level import Level
from mazegame.core.notebook import svg_of
from mazegame.core.verdict import Verdict
from mazegame.formats import loading
from mazegame.formats.costs import costs_from_memory
from mazegame.formats.cures import for_python
from mazegame.formats.levelfile.header import Options
from mazegame.formats.memory import GridLike, from_memory
from mazegame.formats.problems import LevelError, Problem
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
from mazegame.search.shortest import fewest_steps
from mazegame.search.solution import Solution

if TYPE_CHECKING:
    from networkx import Graph


@for_python
def load(source: Source, **options: Unpack[Options]) -> Level:
    """Read a level from a path, a code or an open file. Raises `LevelError`, with every problem."""
    reading = loading.read(source, **options)
    return with_origin(reading.level(), reading.report.lines)


@for_python
def from_grid(grid: GridLike, **options: Unpack[Options]) -> Level:
    """Make a level of a list of lists, a list of strings or a NumPy array."""
    return from_memory(grid, options)


@for_python
def generate(code: str | None = None, /, **request: Unpack[Request]) -> Level:
    """The level that `mazegame generate` prints. Raises ValueError or `NoLevelFound`."""
    if code is None:
        return as_generated(rules.generate(recipe_for(**request)))
    if request:
        raise BadRecipe("an endless code is one whole level, so it takes no options")
    return as_generated(endless_code(code).level())


@for_python
def save(level: Level | GridLike, path: str | os.PathLike[str], *, solution: bool = False) -> None:
    """Write a .maze, .png, .svg or .pdf file, by its name. Raises ValueError or OSError."""
    from mazegame.export.files import encoded, form_of  # Most programs never write.
    from mazegame.formats.levelfile.atomic import write_atomically

    write_atomically(Path(path), encoded(_as_level(level), form_of(Path(path)), solution=solution))


@for_python
def judge(level: Level | GridLike) -> Verdict:
    """Say whether a level can be won without luck on its budget."""
    return rules.judge(_as_level(level))


@for_python
def replay(level: Level | GridLike, actions: str) -> Game:
    """Play a string of N, E, S, W and C. Actions after the end of the game change nothing."""
    return rules.replay(_as_level(level), actions)


@for_python
def play(level: Level | GridLike, bot: Bot, *, patience: int = PATIENCE) -> Game:
    """A finished game, in which `bot(view)` chose each action: N, E, S, W or C."""
    return play_out(replay(level, ""), bot, patience)


@for_python
def min_steps(
    grid: GridLike,
    start: Position | None = None,
    exit: Position | None = None,
    *,
    algorithm: search.ShortestName = "bfs",
    legend: str | None = None,
) -> int | None:
    """The length of a shortest route, or None if there is no way out."""
    if algorithm not in search.SHORTEST:
        names = ", ".join(search.SHORTEST)
        raise ValueError(f"{algorithm!r} does not promise a shortest route: use one of {names}")
    level = from_memory(grid, {"start": start, "exit": exit, "legend": legend})
    if level.doors:
        message = "This grid has no exit, only doors, of which any might be the way out."
        cure = "Mark an exit, or take judge(grid).par for the steps that are sure to do."
        raise LevelError([Problem("no-exit", message, cure)])
    if algorithm == "bfs":
        return fewest_steps(search.question_for(level, None))
    return search.solve(level, algorithm).moves


@for_python
def is_escape_possible(
    grid: GridLike,
    start: Position | None,
    compass_uses: int,
    *,
    rule: RuleName = "step",
    algorithm: search.AlgorithmName = "bfs",
    legend: str | None = None,
) -> bool:
    """Whether that many compass uses get the player out without luck."""
    search.algorithm_named(algorithm)
    if compass_uses is None:  # To a level, that would mean as many as it needs.
        cure = "Give a whole number from 0; judge(grid).needed is how many it takes."
        raise LevelError([Problem("bad-value", "compass_uses is None.", cure)])
    level = from_grid(grid, start=start, compass=compass_uses, rule=rule, legend=legend)
    # Routes of equal length differ in their forks, and the rules count the compass's own.
    if algorithm != "wall" or not level.exits:
        return judge(level).winnable
    route = search.solve(level, algorithm).route
    return route is not None and rules.rule_of(level).presses_along(level, route) <= compass_uses


@for_python
def solve(
    level: Level | GridLike,
    algorithm: search.AlgorithmName | None = None,
    *,
    costs: Iterable[Iterable[Any]] | None = None,
    limit: int | None = None,
) -> Solution:
    """Find a route. `costs` has a number for each tile; `limit` stands in for the step limit."""
    level = _as_level(level)
    if limit is not None:
        level = replace(level, steps=limit, compass=None if level.exits else level.compass)
    table = None if costs is None else costs_from_memory(costs, level.grid)
    return search.solve(level, algorithm, table)


@for_python
def to_networkx(level: Level | GridLike) -> "Graph[Position]":
    """A node for each open (row, col). `graph.graph` holds the start, exits and doors."""
    level = _as_level(level)
    graph = as_graph(level.grid)
    graph.graph.update(start=level.start, exits=level.exits, doors=level.doors)
    return graph


@svg_of.register
def _in_a_notebook(thing: Level | Game | Solution) -> str:
    from mazegame.export.picture import draw
    from mazegame.export.svg import to_svg
    from mazegame.export.walk import walk_of

    if isinstance(thing, Level):
        return to_svg(draw(thing))
    return to_svg(draw(thing.level, walk_of(thing)))


def _as_level(level: Level | GridLike) -> Level:
    return level if isinstance(level, Level) else from_grid(level)
