"""Options and value types that several commands share."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import click

from mazegame.core.text import sanitize
from mazegame.formats.levelfile.header import whole_number
from mazegame.formats.levelfile.symbols import parse_legend
from mazegame.rules import RULES, rule_named

Command = TypeVar("Command", bound=Callable[..., None])


def _value_type(name: str, parse: Callable[[str], object]) -> click.ParamType:  # type: ignore[type-arg]
    """Return a Click type that converts with `parse`, and that the help shows as `name`."""

    def convert(text: str) -> object:
        try:
            return parse(text)
        except ValueError as error:
            raise click.BadParameter(sanitize(error)) from None

    convert.__name__ = name
    return click.types.convert_type(convert)


def _position(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"[\s(]*+(-?[0-9]{1,15})\s*+,\s*+(-?[0-9]{1,15})[\s)]*+", text)
    if not match:
        raise ValueError(f"{text!r} is not ROW,COL, such as 1,3")
    return int(match[1]), int(match[2])


def _legend(text: str) -> str:
    parse_legend(text)
    return text


class _Path(click.types.StringParamType):
    """An argument that the shell completes as a file name.

    Unlike `click.Path` it does not look at the file, since the argument may be a pasted level code.
    """

    name = "path"

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> Any:
        return click.Path().shell_complete(ctx, param, incomplete)


PATH = _Path()
RULE = _value_type("RULE", lambda text: rule_named(text).name)
HEX_TEXT = _value_type("HEX", lambda text: bytes.fromhex(text).decode(errors="surrogatepass"))
_POSITION = _value_type("ROW,COL", _position)
flag = partial(click.option, is_flag=True)
number = partial(click.option, type=_value_type("N", lambda text: whole_number(str(text))))
output_path = partial(click.option, "-o", "--output", type=PATH, metavar="OUT")
SOLUTION = flag("--solution", help="Draw the best route, or add answer keys.")
RULE_HELP = f"The rule that the level is played by: {', '.join(RULES)}."
PIXELS = flag("--pixels", help="Read each pixel of an image as one tile.")
INVERT = flag("--invert", help="Read an image as light walls on dark floor.")
LEGEND = click.option(
    "--legend",
    type=_value_type("text", _legend),
    multiple=True,  # Each unknown symbol's error suggests its own --legend, so allow several.
    callback=lambda _context, _option, legends: " ".join(legends) or None,
    help='What the characters in the maze file stand for, as in "wall=#X open=O".',
)


def one_of(words: Sequence[str]) -> "click.Choice[str]":
    return click.Choice(words, case_sensitive=False)


def level_options(command: Command) -> Command:
    """Add the options that override what a level's file says."""
    for option in (
        INVERT,
        PIXELS,
        LEGEND,
        click.option("--exit", type=_POSITION, help="The exit's position, with 0,0 at top left."),
        click.option("--start", type=_POSITION, help="The start's position, with 0,0 at top left."),
        click.option("--rule", type=RULE, help=RULE_HELP),
        number("--steps", help="The most steps that the player may take."),
        number("--compass", help="How many compass presses the player gets."),
    ):
        command = option(command)
    return command
