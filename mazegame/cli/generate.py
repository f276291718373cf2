"""`mazegame generate`."""

import shlex
from typing import Any

import click

from mazegame import rules
from mazegame.cli import options
from mazegame.cli.output import fail, working
from mazegame.core.sanitize import harmless
from mazegame.formats.writers.text import to_text
from mazegame.generation.carving import CARVERS
from mazegame.generation.recipe import BadRecipe, Recipe
from mazegame.generation.rng import fresh_seed
from mazegame.generation.trials import NoLevelFound


@click.command()
@click.option("--rule", type=options.RULE, help="[default: fork]")
@click.option("--size", type=options.SIZE, default="27x19", show_default=True, help="In tiles.")
@click.option("--seed", help="Any text. One seed gives one level.  [default: a new one]")
@click.option("--doors", type=options.COUNT, help="3 to 10; implies --rule doors.  [default: 5]")
@click.option("--compass", type=options.COUNT, help="Presses that the level is to need.")
@click.option("--reasoned", type=options.COUNT, help="Beacon: forks to be reasoned out, 2 or more.")
@click.option("--light", type=options.COUNT, help="Beacon: how far one sees.  [default: 5]")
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
    rule = rule or ("fork" if rest["doors"] is None else "doors")
    print_level(seed, rule=rule, cols=size[0], rows=size[1], **rest)


def print_level(seed: str | None, **request: Any) -> None:
    recipe = Recipe(fresh_seed() if seed is None else seed, **request)
    try:
        with working("Generating"):
            level = rules.generate(recipe)
    except BadRecipe as error:
        raise click.UsageError(f"Cannot generate that: {error}.") from None
    except NoLevelFound as error:
        fail(str(error))
    click.echo(f"// {harmless(_command_for(recipe))}\n{to_text(level)}".encode(), nl=False)


def _command_for(recipe: Recipe) -> str:
    """The command that prints this level again."""
    words = [
        "mazegame",
        "generate",
        "--rule",
        recipe.rule,
        "--size",
        f"{recipe.cols}x{recipe.rows}",
    ]
    for name, value in recipe._asdict().items():
        if name not in ("rule", "cols", "rows") and value != Recipe._field_defaults.get(name):
            words += [f"--{name}", str(value)]
    return shlex.join(words)
