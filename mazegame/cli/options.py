"""Options and value types that several commands share."""

import re
from collections.abc import Callable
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
    """Text that the shell completes as a file name.

    Unlike `click.Path` it does not look at the file, since the text may be a code instead.
    """

    name = "path"

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> Any:
        return click.Path().shell_complete(ctx, param, incomplete)


PATH = _Path()
COUNT = _value_type("N", lambda text: whole_number(str(text)))
RULE = _value_type("RULE", lambda text: rule_named(text).name)
HEX_TEXT = _value_type("HEX", lambda text: bytes.fromhex(text).decode(errors="surrogatepass"))
_POSITION = _value_type("ROW,COL", _position)
PIXELS = click.option("--pixels", is_flag=True, help="Read each pixel of an image as one tile.")
INVERT = click.option("--invert", is_flag=True, help="Read an image as light walls on dark.")
LEGEND = click.option(
    "--legend",
    type=_value_type("text", _legend),
    multiple=True,  # Each cure for an unknown symbol names a --legend, so several must add up.
    callback=lambda _context, _option, legends: " ".join(legends) or None,
    help='What the symbols mean, as in "wall=#X open=O".',
)


def level_options(command: Command) -> Command:
    """Add the options that override what a level's file says."""
    for option in (
        INVERT,
        PIXELS,
        LEGEND,
        click.option("--exit", type=_POSITION, help="The exit, counted from 0,0."),
        click.option("--start", type=_POSITION, help="The start, counted from 0,0."),
        click.option("--rule", type=RULE, help=f"The rule to play by: {', '.join(RULES)}."),
        click.option("--steps", type=COUNT, help="The step limit."),
        click.option("--compass", type=COUNT, help="The number of compass presses."),
    ):
        command = option(command)
    return command
