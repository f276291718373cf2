"""`mazegame generate`."""

import shlex
from typing import Any

import click

from mazegame.cli.output import fail, working
from mazegame.core.sanitize import harmless
from mazegame.formats.writers.text import to_text
from mazegame.generation import NoLevelFound, generate
from mazegame.generation.recipe import BadRecipe, Recipe
from mazegame.generation.rng import fresh_seed


def print_level(seed: str | None, **request: Any) -> None:
    recipe = Recipe(fresh_seed() if seed is None else seed, **request)
    try:
        with working("Generating"):
            level = generate(recipe)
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
