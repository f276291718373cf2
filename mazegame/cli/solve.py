"""The `solve` command. Each `_show_` function returns whether it found a route."""

import json
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from mazegame import search
from mazegame.cli.options import PATH, level_options
from mazegame.cli.output import fail, problems_are_fatal, read_or_fail, source_of, working
from mazegame.core.level import Level
from mazegame.formats.costs import load_costs
from mazegame.rules import judge, rule_of
from mazegame.search import ALGORITHMS
from mazegame.search.graph import MissingExtra, import_networkx
from mazegame.search.question import Costs
from mazegame.search.solution import Solution

_TALLEST_DRAWING = 200
"""A maze that would print as more lines than this is shrunk."""
_LONGEST_ROUTE_SHOWN = 300
"""On a terminal, a route is cut short after this many letters."""


@click.command()
@click.argument("file", type=PATH)
@click.option(
    "--algorithm",
    type=click.Choice(list(ALGORITHMS), case_sensitive=False),
    help="How to search. The default is bfs, or dijkstra with --costs.",
)
@click.option(
    "--costs", type=PATH, metavar="FILE", help="A table of the cost of entering each tile."
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON and no drawing.")
@click.option("--compare", is_flag=True, help="Compare all the algorithms in a table.")
@click.option("--watch", is_flag=True, help="Animate the search.")
@level_options
def solve(
    file: str,
    algorithm: str | None,
    costs: str | None,
    as_json: bool,
    compare: bool,
    watch: bool,
    **overrides: Any,
) -> None:
    """Find a route through a maze, and draw it."""
    if watch and (as_json or compare):
        raise click.UsageError("--watch does not go with --json or --compare.")
    if file == costs == "-":
        raise click.UsageError("Only one of the maze and the costs can be standard input.")
    level, reading = read_or_fail(file, **overrides)
    if read_as := reading.read_as:
        click.echo(f"Read as: {read_as}", err=True)
    table = None
    if costs:
        with problems_are_fatal(costs), working(f"Reading {costs}"):
            table = load_costs(source_of(costs), level)
    algorithm = algorithm or search.default_algorithm(table)
    # Only a limit on the command line sends dfs on a second search. One in the file does not.
    typed = replace(level, steps=overrides["steps"], compass=overrides["compass"])
    limit = rule_of(level).most_steps(typed)
    if watch:
        from mazegame.cli.screens import open_search

        open_search(level, Path(file), algorithm, table, limit)
    if not level.exits:
        if compare:
            click.echo("A doors level has no fixed exit to find, so here is its proof.", err=True)
        found = _show_proof(level, as_json)
    elif compare:
        found = _show_comparison(level, table, as_json)
    else:
        found = _show_route(level, algorithm, table, limit, as_json)
    sys.exit(0 if found else 1)


def _as_json(solution: Solution) -> dict[str, object]:
    names = (
        "algorithm",
        "found",
        "gave_up",
        "moves",
        "route",
        "explored",
        "cost",
        "searched_again",
    )
    return {name: getattr(solution, name) for name in names}


def _show_route(
    level: Level, algorithm: str, costs: Costs | None, limit: int | None, as_json: bool
) -> bool:
    try:
        with working(f"Searching by {algorithm}"):
            solution = search.solve(level, algorithm, costs, limit)
    except MissingExtra as error:
        fail(str(error))
    if as_json:
        click.echo(json.dumps(_as_json(solution)))
        return solution.found
    _draw(level, solution.route)
    click.echo(solution)
    if solution.route:
        _echo_actions("Route", solution.route)
    if level.steps is not None and (solution.moves or 0) > level.steps:
        click.echo(f"That is over the level's limit of {level.steps:,} steps.")
    return solution.found


def _show_proof(level: Level, as_json: bool) -> bool:
    with working("Judging the doors"):
        verdict = judge(level)
    solution = search.solution_from_proof(level, verdict)
    if as_json:
        click.echo(json.dumps({**_as_json(solution), "proof": verdict.proof}))
    else:
        _draw(level, solution.route)
        click.echo(verdict)
        if verdict.proof:
            _echo_actions("Proof", verdict.proof)
    return verdict.winnable


def _echo_actions(label: str, actions: str) -> None:
    if sys.stdout.isatty() and len(actions) > _LONGEST_ROUTE_SHOWN:
        actions = f"{actions[:_LONGEST_ROUTE_SHOWN]}... (--json prints all of it)"
    click.echo(f"{label}: {actions}")


def _show_comparison(level: Level, costs: Costs | None, as_json: bool) -> bool:
    objects, found = [], False
    row = "{:<10}{:>12}{:>12}{:>12}{:>12}".format
    if not as_json:
        click.echo(row("method", "moves", "cost", "explored", "time"))
    for algorithm in ALGORITHMS:
        try:
            with working(f"Searching by {algorithm}"):
                if algorithm == "networkx":
                    import_networkx()  # Loading it is not part of the search.
                began = time.perf_counter()
                solution = search.solve(level, algorithm, costs)
                seconds = time.perf_counter() - began
        except MissingExtra:
            continue
        found |= solution.found
        objects.append({**_as_json(solution), "seconds": seconds})
        if not as_json:
            missing = "gave up" if solution.gave_up else "no route"
            moves = f"{solution.moves:,}" if solution.found else missing
            cost = f"{solution.cost:,.10g}" if solution.found else "-"
            explored, took = f"{solution.explored:,}", f"{seconds * 1e3:,.2f} ms"
            click.echo(row(algorithm, moves, cost, explored, took))
    if as_json:
        click.echo(json.dumps(objects))
    return found


def _draw(level: Level, route: str | None) -> None:
    if not sys.stdout.isatty():
        click.echo("\n".join(level.rows(level.grid.walk(level.start_tile, route or ""))))
        return
    # Only a terminal needs Rich, which takes as long to import as a large maze takes to solve.
    from rich.console import Console
    from rich.segment import Segment, Segments

    from mazegame.board.ascii import terminal_is_ascii, to_ascii
    from mazegame.board.looks import looks_for
    from mazegame.board.previews import printout
    from mazegame.board.scene import level_scene

    console, plain = Console(), terminal_is_ascii()
    look = next(iter(looks_for(console.color_system, console.no_color).values()))
    look = look.in_ascii if plain else look
    lines, scale = printout(level_scene(level, route), look, console.width, _TALLEST_DRAWING)
    for line in lines:
        segments = [Segment(to_ascii(s.text), s.style) for s in line] if plain else line
        console.print(Segments([*segments, Segment.line()]), end="")
    if scale > 1:
        click.echo(f"Shrunk {scale} times to fit. Pipe the output to get every tile.")
