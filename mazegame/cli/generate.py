"""`mazegame generate`."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import click
from click.core import ParameterSource

from mazegame import rules
from mazegame.cli import options
from mazegame.cli.booklet import booklet
from mazegame.cli.output import fail, warnings_shown, working, write_or_fail
from mazegame.core.kinds import TERRAIN
from mazegame.core.level import Level
from mazegame.core.text import counted, harmless, quoted
from mazegame.export.files import FORMS, encoded, form_of
from mazegame.rules.generation.carving import CARVERS
from mazegame.rules.generation.recipe import BadRecipe, Recipe
from mazegame.rules.generation.trials import NoLevelFound
from mazegame.rules.request import GENERATED, as_generated, endless_code, recipe_for

_MOST_LEVELS = 100_000


@click.command()
@click.argument("code", required=False)
@click.option("--rule", type=options.RULE, help="[default: fork]")
@click.option("--size", type=options.SIZE, default="27x19", show_default=True, help="In tiles.")
@click.option("--seed", help="Any text. One seed gives one level.  [default: a new one]")
@click.option("--seed-hex", type=options.HEX_TEXT, help="A seed that is hard to type, as UTF-8.")
@click.option("--doors", type=options.COUNT, help="3 to 10; implies --rule doors.  [default: 5]")
@click.option("--deep", is_flag=True, default=None, help="Doors: a plan that takes a detour.")
@click.option(
    "--terrain",
    type=click.Choice([kind.word for kind in TERRAIN], case_sensitive=False),
    multiple=True,
    help="Doors: floor that changes the plan. Repeat it to mix.",
)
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
@click.option("--count", type=click.IntRange(1, _MOST_LEVELS), metavar="N", help="Levels to make.")
@click.option("-o", "--output", metavar="OUT", help="A folder or a file. Nothing is overwritten.")
@click.option("--to", "form", type=click.Choice(FORMS, case_sensitive=False), help="With -o.")
@click.option("--solution", is_flag=True, help="Show the best route; in a booklet, add the keys.")
def generate(
    code: str | None,
    count: int | None,
    output: str | None,
    form: str | None,
    solution: bool,
    **request: Any,
) -> None:
    """Print a new, winnable level, or the one for an endless CODE.

    With --count N -o NAME.pdf, the levels make one booklet.
    """
    if output == "-":  # Standard output, as for `convert`.
        output = None
    if not output and (count or form):
        raise click.UsageError("--count and --to need -o FOLDER, or -o NAME.pdf for a booklet.")
    try:
        orders = [_endless_order(code)] if code else _orders(count, **request)
        if not output:
            click.echo(orders[0].made("maze", solution), nl=False)
            return
        write = _write_folder if _names_folder(output) else partial(_write_file, count=count)
        place = write(orders, Path(output), form, solution)
        click.echo(f"Wrote {counted(len(orders), 'level')} to {harmless(place)}")
    except BadRecipe as error:
        raise click.UsageError(f"Cannot generate that: {harmless(error)}.") from None


class _Order(NamedTuple):
    name: str
    """For its file."""
    seed: str
    arguments: list[str]
    """What prints this level again."""
    make: Callable[[], Level]

    def level(self) -> Level:
        try:
            with working(f"Generating {self.name}"):
                return as_generated(self.make())
        except NoLevelFound as error:
            fail(str(error))

    def made(self, form: str, solution: bool) -> bytes:
        level, command = self.level(), GENERATED + " ".join(map(quoted, self.arguments))
        with warnings_shown(), working(f"Writing {self.name}"):
            return encoded(level, form, solution=solution, comments=[command])


def _endless_order(text: str) -> _Order:
    context = click.get_current_context()
    others = context.params.keys() - {"code", "output", "form", "solution"}
    if any(context.get_parameter_source(name) != ParameterSource.DEFAULT for name in others):
        raise BadRecipe("an endless code is a whole level: it takes only -o, --to and --solution")
    code = endless_code(text)
    return _Order(str(code), str(code), [str(code)], code.level)


def _orders(count: int | None, seed: str | None, seed_hex: str | None, **rest: Any) -> list[_Order]:
    recipe = recipe_for(seed=seed if seed_hex is None else seed_hex, **rest)
    digits = max(len(str(count)), 3)  # Names are padded, so that they sort in order.
    recipes = {
        f"{recipe.seed}-{number:0{digits}}": recipe._replace(seed=f"{recipe.seed}-{number}")
        for number in range(1, (count or 0) + 1)
    }
    return [
        _Order(name, each.seed, _arguments(each), partial(rules.generate, each))
        for name, each in (recipes or {recipe.seed: recipe}).items()
    ]


def _arguments(recipe: Recipe) -> list[str]:
    words = ["--rule", recipe.rule, "--size", f"{recipe.cols}x{recipe.rows}"]
    for name, value in recipe._asdict().items():
        if name == "seed" and not value.isprintable():
            # No quoting of a tab or a line break works in every shell.
            words += ["--seed-hex", value.encode(errors="surrogatepass").hex()]
        elif value is True:
            words.append(f"--{name}")
        elif isinstance(value, tuple):
            for each in value:
                words += [f"--{name}", each]
        elif name not in ("rule", "cols", "rows") and value != Recipe._field_defaults.get(name):
            words += [f"--{name}", str(value)]
    return words


def _names_folder(output: str) -> bool:
    suffix = Path(output).suffix[1:].lower()
    is_dotted_folder = suffix not in FORMS and os.path.isdir(output)  # noqa: PTH112 (never raises)
    return not suffix or is_dotted_folder or output.endswith(("/", os.sep))


def _write_folder(orders: list[_Order], folder: Path, form: str | None, solution: bool) -> Path:
    form = form or "maze"
    stems = (re.sub(r"\W+", "-", order.name[-48:]).strip("-") or "maze" for order in orders)
    paths = [folder / f"{stem}.{form}" for stem in stems]
    _refuse_taken(paths)
    for order, path in zip(orders, paths, strict=True):
        write_or_fail(path, order.made(form, solution), make_folder=True)
    return paths[0] if len(paths) == 1 else folder


def _write_file(
    orders: list[_Order], path: Path, form: str | None, solution: bool, count: int | None
) -> Path:
    try:
        named = form_of(path)
    except ValueError as error:
        raise click.UsageError(f"{harmless(error)}. For a folder, end it with /.") from None
    if form not in (None, named):
        raise click.UsageError(f"--to {form} does not go with a name that ends in .{named}.")
    if len(orders) > 1 and named != "pdf":
        raise click.UsageError(f"A .{named} holds one level. Give -o a .pdf, or a folder.")
    _refuse_taken([path])
    if count and named == "pdf":
        levels = {order.seed: order.level() for order in orders}
        data = booklet(levels, path.stem, solution=solution)
    else:
        data = orders[0].made(named, solution)
    write_or_fail(path, data, make_folder=True)
    return path


def _refuse_taken(paths: list[Path]) -> None:
    if taken := next(filter(os.path.lexists, paths), None):
        fail(f"{taken} exists, so nothing was written. Give another -o or --seed.")
