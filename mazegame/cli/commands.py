"""The `mazegame` command. Each command imports what it needs, so none pays for another."""

import gc
import io
import sys
from pathlib import Path
from typing import Any, cast

import click

from mazegame import __version__
from mazegame.cli import options
from mazegame.cli.options import level_options
from mazegame.cli.output import fail, load_or_fail
from mazegame.core import kernels
from mazegame.core.level import RULES
from mazegame.formats.header import Options
from mazegame.generation.carving import CARVERS
from mazegame.search import ALGORITHMS

_BUILD = "plain Python" if kernels.__file__.endswith(".py") else "compiled"


def main() -> None:
    # Start-up makes many objects and almost no garbage; not collecting then saves a tenth of it.
    gc.set_threshold(500_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        cli(prog_name="mazegame")
    except OSError as error:  # Such as a full disk under standard output.
        fail(f"{error.strerror or error}.")


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message=f"mazegame %(version)s ({_BUILD} search)")
@click.pass_context
def cli(context: click.Context) -> None:
    """Cross a maze on a few compass presses. With no command, opens the menu."""
    if not context.invoked_subcommand:
        from mazegame.cli.screens import open_menu

        open_menu()


@cli.command()
@click.argument("path")
@level_options
def play(path: str, **overrides: Any) -> None:
    """Play a maze file, or open a folder as a campaign."""
    from mazegame.cli.screens import open_level, open_menu

    if path == "-":
        raise click.UsageError("play reads keys from standard input, so it needs a file.")
    (open_menu if Path(path).is_dir() else open_level)(Path(path), **overrides)


@cli.command()
@click.argument("paths", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON list, an object a file.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--watch", is_flag=True, help="Judge again each time a file is saved.")
@level_options
def check(paths: tuple[str, ...], as_json: bool, strict: bool, watch: bool, **rest: Any) -> None:
    """Validate files, or the *.maze files under folders, and give each verdict."""
    from mazegame.cli.check import Checker

    checker = Checker(paths, as_json, strict, cast(Options, rest))
    if watch and "-" in paths:
        raise click.UsageError("--watch needs files, not standard input.")
    sys.exit(0 if (checker.watch() if watch else checker.run()) else 1)


@cli.command()
@click.argument("file")
@click.option(
    "--algorithm",
    type=click.Choice(list(ALGORITHMS), case_sensitive=False),
    help="[default: bfs, or dijkstra with --costs]",
)
@click.option("--costs", metavar="FILE", help="A table of the cost of entering each tile.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON and no drawing.")
@click.option("--compare", is_flag=True, help="Tabulate every method.")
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
    """Find a route and draw it."""
    from mazegame.cli import solve as solving

    if watch and (as_json or compare):
        raise click.UsageError("--watch does not go with --json or --compare.")
    if file == costs == "-":
        raise click.UsageError("Only one of the maze and the costs can be standard input.")
    level = load_or_fail(file, **overrides)
    table = solving.costs_or_fail(costs, level) if costs else None
    algorithm = algorithm or ("dijkstra" if costs else "bfs")
    if watch:
        from mazegame.cli.screens import open_search

        open_search(level, Path(file), algorithm, table)
    elif compare:
        sys.exit(0 if solving.compare(level, table, as_json) else 1)
    else:
        sys.exit(0 if solving.show(level, algorithm, table, as_json) else 1)


@cli.command()
@click.option("--rule", type=click.Choice(RULES, case_sensitive=False), help="[default: fork]")
@click.option("--size", type=options.SIZE, default="27x19", show_default=True, help="In tiles.")
@click.option("--seed", help="Any text. One seed gives one level.  [default: a new one]")
@click.option("--doors", type=options.COUNT, help="3 to 10; implies --rule doors.  [default: 5]")
@click.option("--compass", type=options.COUNT, help="Presses that the level is to need.")
@click.option("--spare", type=options.COUNT, default=0, help="Presses to give beyond those.")
@click.option(
    "--algorithm",
    type=click.Choice(list(CARVERS), case_sensitive=False),
    help="How to carve.  [default: the seed chooses]",
)
@click.option("--loops", type=float, metavar="SHARE", help="Share of inner walls to knock through.")
@click.option("--rooms", type=options.COUNT, default=0, help="Open rooms to clear.")
def generate(rule: Any, size: tuple[int, int], seed: str | None, **rest: Any) -> None:
    """Print a new, winnable level."""
    from mazegame.cli.generate import print_level

    rule = rule or ("fork" if rest["doors"] is None else "doors")
    print_level(seed, rule=rule, cols=size[0], rows=size[1], **rest)


@cli.command()
@click.argument("file")
@level_options
def convert(file: str, **overrides: Any) -> None:
    """Print any readable maze as a .maze file."""
    from mazegame.formats.writers.text import to_text

    level = load_or_fail(file, **overrides)
    try:
        text = to_text(level)
    except ValueError as error:
        fail(f"Cannot convert: {error}. Move one with --start or --exit.")
    click.echo(text.encode(), nl=False)


@cli.command()
@click.argument("file")
@options.LEGEND
@options.PIXELS
def edit(file: str, legend: str | None, pixels: bool) -> None:
    """Open the editor on a new or existing maze."""
    from mazegame.cli.screens import open_editor

    if file == "-":
        raise click.UsageError("edit reads keys from standard input, so it needs a file.")
    open_editor(Path(file), {"legend": legend, "pixels": pixels})
