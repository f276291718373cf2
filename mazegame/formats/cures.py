"""Cures are written once, in a command's options. This says them in a Python caller's words."""

import re
import shlex
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from mazegame.formats.problems import LevelError
from mazegame.rules.generation.recipe import BadRecipe
from mazegame.rules.generation.trials import NoLevelFound

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_OPTION = r"""(?x)(?<!\S)--(?:
      (?P<position>start|exit)\ (?P<row>ROW|\d+),(?P<col>COL|\d+)
    | (?P<text>legend|rule|algorithm|terrain)\ (?P<words>(?:"[^"]*"|'[^']*')+|\S*[^\s,.])
    | (?P<switch>invert|pixels|deep)\b
    | (?P<other>[a-z]+)(?:\ (?P<number>\d+))?
)"""


def in_python(cure: str) -> str:
    """`--exit ROW,COL` becomes `exit=(row, col)`, and `--rule doors` becomes `rule='doors'`."""
    return re.sub(_OPTION, _as_argument, cure)


def _as_argument(option: re.Match[str]) -> str:
    if option["position"]:
        return f"{option['position']}=({option['row']}, {option['col']})".lower()
    if option["text"]:
        words = option["words"]
        is_quoted = len(words) > 1 and words[0] in "\"'" and words[-1] in "\"'"
        return f"{option['text']}={shlex.split(words)[0] if is_quoted else words!r}"
    if option["switch"]:
        return f"{option['switch']}=True"
    return f"{option['other']}={option['number']}" if option["number"] else option["other"]


def for_python(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Decorates a function of the library, so that its errors name arguments and not options."""

    @wraps(function)
    def reworded(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        try:
            return function(*args, **kwargs)
        except LevelError as error:
            error.problems[:] = [it._replace(cure=in_python(it.cure)) for it in error.problems]
            raise
        except (BadRecipe, NoLevelFound) as error:
            error.args = (in_python(str(error)),)
            raise

    return reworded
