"""The `mazegame generate` command."""

import os
import re
from collections.abc import Callable
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import click
from click.core import ParameterSource

from mazegame import rules
from mazegame.cli.options import (
    HEX_TEXT,
    RULE,
    RULE_HELP,
    SOLUTION,
    flag,
    number,
    one_of,
    output_path,
)
from mazegame.cli.output import exporting, fail, is_folder, working, write_or_fail
from mazegame.core.kinds import TERRAIN
from mazegame.core.level import Level
from mazegame.core.text import counted, quoted, sanitize
from mazegame.export.files import FORMS, encoded, form_of
from mazegame.rules.generation.carving import CARVERS
from mazegame.rules.generation.recipe import BadRecipe, Recipe, parse_size
from mazegame.rules.generation.trials import NoLevelFound
from mazegame.rules.request import GENERATED, as_generated, endless_code, origin_of, recipe_for

_MOST_LEVELS = 100_000


@click.command()
@click.argument("code", required=False)
@click.option("--rule", type=RULE, help=f"{RULE_HELP}  [default: fork]")
@click.option(
    "--size",
    metavar="WxH",
    default="27x19",
    show_default=True,
    help="Width and height in tiles. With --count, a range like 9x9..31x41 makes the mazes grow.",
)
@click.option("--seed", help="Any text. The same seed gives the same level.  [default: random]")
@click.option("--seed-hex", type=HEX_TEXT, help="The --seed text, as UTF-8 bytes in hex.")
@number("--doors", help="The number of doors, 3 to 10.  [default: 5]")
@flag("--deep", default=None, help="Make a harder doors level, in which the obvious plans lose.")
@click.option(
    "--terrain",
    type=one_of([kind.word for kind in TERRAIN]),
    multiple=True,
    help="Add special tiles of this kind to a doors level. Repeat the option to mix kinds.",
)
@number("--compass", help="How many compass presses it should take to win.")
@number("--reasoned", help="How many forks of a beacon level can be solved with no compass.")
@number("--light", help="How far the lantern shines in a beacon level.  [default: 5]")
@number("--spare", default=0, help="Extra compass presses to give.")
@click.option(
    "--algorithm",
    type=one_of(list(CARVERS)),
    help="The algorithm that lays out the passages.  [default: chosen by the seed]",
)
@click.option("--loops", type=float, metavar="SHARE", help="The share of inner walls to remove.")
@number("--rooms", default=0, help="How many open rooms to add.")
@click.option(
    "--count", type=click.IntRange(1, _MOST_LEVELS), metavar="N", help="How many levels to make."
)
@output_path(help="The folder or file to write the levels to. No existing file is overwritten.")
@click.option("--to", "form", type=one_of(FORMS), help="The file format, if -o names a folder.")
@SOLUTION
def generate(
    code: str | None,
    count: int | None,
    output: str | None,
    form: str | None,
    solution: bool,
    **request: Any,
) -> None:
    """Make new levels, or a booklet of them.

    With no options, this prints one new level that can be won. CODE names a level of endless play,
    such as doors-normal-48213. To make a booklet of mazes to print, with answer keys:

    \b
    mazegame generate --count 12 --size 9x9..31x41 --solution -o class.pdf
    """
    if output == "-":  # A dash means standard output.
        output = None
    if not output and (count or form):
        raise click.UsageError("--count and --to need -o FOLDER, or -o NAME.pdf for a booklet.")
    try:
        orders = [_endless_order(code)] if code else _orders(count, **request)
        if not output:
            click.echo(orders[0].as_file("maze", solution), nl=False)
            return
        write = _write_folder if _names_folder(output) else partial(_write_file, count=count)
        place = write(orders, Path(output), form, solution)
        click.echo(f"Wrote {counted(len(orders), 'level')} to {sanitize(place)}")
    except BadRecipe as error:
        raise click.UsageError(f"Cannot generate a level: {sanitize(error)}.") from None


class _Order(NamedTuple):
    """One level that is still to be generated."""

    name: str
    """The name of the level's file, without the extension."""
    arguments: list[str]
    """The arguments of the `generate` command that prints this level again."""
    make: Callable[[], Level]

    @property
    def comments(self) -> list[str]:
        return [GENERATED + " ".join(map(quoted, self.arguments))]

    def level(self) -> Level:
        try:
            with working(f"Generating {self.name}"):
                return as_generated(self.make())
        except NoLevelFound as error:
            fail(str(error))

    def as_file(self, form: str, solution: bool) -> bytes:
        level = self.level()
        with exporting(f"Writing {self.name}"):
            return encoded(level, form, solution=solution, comments=self.comments)


def _endless_order(text: str) -> _Order:
    context = click.get_current_context()
    others = context.params.keys() - {"code", "output", "form", "solution"}
    if any(context.get_parameter_source(name) != ParameterSource.DEFAULT for name in others):
        raise BadRecipe("an endless code is a whole level: it takes only -o, --to and --solution")
    code = endless_code(text)
    return _Order(str(code), [str(code)], code.level)


def _orders(
    count: int | None, size: str, seed: str | None, seed_hex: str | None, **rest: Any
) -> list[_Order]:
    """List the levels to generate. With --count, their seeds are SEED-1, SEED-2 and so on."""
    sizes = _sizes(size, count or 1)
    recipe = recipe_for(seed=seed if seed_hex is None else seed_hex, size=sizes[-1], **rest)
    digits = max(len(str(count)), 3)  # Numbers are padded with zeros, so that the files sort.
    orders = []
    for nth, (cols, rows) in enumerate(sizes, 1):
        name, each = recipe.seed, recipe._replace(cols=cols, rows=rows)
        if count:
            name, each = f"{name}-{nth:0{digits}}", each._replace(seed=f"{name}-{nth}")
        orders.append(_Order(name, _arguments(each), partial(rules.generate, each)))
    return orders


def _sizes(text: str, count: int) -> list[tuple[int, int]]:
    """Return `count` sizes for a text such as `27x19`, or evenly spaced ones for `9x9..31x41`."""
    first, is_range, last = text.partition("..")
    if not is_range:
        return [parse_size(text)] * count
    if count < 2:
        raise BadRecipe("a range of sizes needs a --count of 2 or more")
    # A side grows by two tiles at a time, since it takes two to add a corridor and its wall.
    widths, heights = (
        [*(a + 2 * round(int((b - a) / 2) * n / (count - 1)) for n in range(count - 1)), b]
        for a, b in zip(parse_size(first), parse_size(last), strict=True)
    )
    return list(zip(widths, heights, strict=True))


def _arguments(recipe: Recipe) -> list[str]:
    """Return the arguments of `generate` that give these settings, leaving out most defaults."""
    words = ["--rule", recipe.rule, "--size", f"{recipe.cols}x{recipe.rows}"]
    for name, value in recipe._asdict().items():
        if name == "seed" and not value.isprintable():
            # There is no way to quote a tab or a line break that works in every shell.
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
    """Return whether the value of -o is meant as a folder, which need not exist yet."""
    suffix = Path(output).suffix[1:].lower()
    is_dotted_folder = suffix not in FORMS and is_folder(output)
    return not suffix or is_dotted_folder or output.endswith(("/", os.sep))


def _write_folder(orders: list[_Order], folder: Path, form: str | None, solution: bool) -> Path:
    """Write a file for each level. Return the folder, or the file if there is only one."""
    form = form or "maze"
    stems = (re.sub(r"\W+", "-", order.name[-48:]).strip("-") or "maze" for order in orders)
    paths = [folder / f"{stem}.{form}" for stem in stems]
    _refuse_taken(paths)
    for order, path in zip(orders, paths, strict=True):
        write_or_fail(path, order.as_file(form, solution), make_folder=True)
    return paths[0] if len(paths) == 1 else folder


def _write_file(
    orders: list[_Order], path: Path, form: str | None, solution: bool, count: int | None
) -> Path:
    try:
        named = form_of(path)
    except ValueError as error:
        raise click.UsageError(f"{sanitize(error)}. For a folder, end it with /.") from None
    if form not in (None, named):
        raise click.UsageError(f"--to {form} does not go with a name that ends in .{named}.")
    if len(orders) > 1 and named != "pdf":
        raise click.UsageError(
            f"A .{named} file holds one level. For more, give -o a .pdf or a folder."
        )
    _refuse_taken([path])
    if count and named == "pdf":
        data = _booklet(orders, path.stem, solution)
    else:
        data = orders[0].as_file(named, solution)
    write_or_fail(path, data, make_folder=True)
    return path


def _booklet(orders: list[_Order], title: str, solution: bool) -> bytes:
    """Return a PDF of the levels. Those of one size go from the easiest to the hardest."""
    from mazegame.export.paper import Sheet, booklet, wrong_turning  # Slow to import.

    made = [(order.level(), order.comments) for order in orders]
    with exporting("Drawing"):
        sheets = [
            Sheet(level, origin_of(level, comments))
            for _, alike in groupby(made, lambda pair: (pair[0].grid.rows, pair[0].grid.cols))
            for level, comments in sorted(alike, key=lambda pair: wrong_turning(pair[0]))
        ]
        return booklet(sheets, title, solution=solution)


def _refuse_taken(paths: list[Path]) -> None:
    if taken := next(filter(os.path.lexists, paths), None):
        fail(f"{taken} exists, so nothing was written. Give another -o or --seed.")
