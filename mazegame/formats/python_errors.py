"""Rewording errors for people who call the library.

The advice in an error is written for the command line, as in "Give --exit ROW,COL". A Python caller
needs "Give exit=(row, col)" instead.
"""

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


def options_as_arguments(cure: str) -> str:
    """Rewrite each option in a text as a keyword argument: `--rule doors` as `rule='doors'`."""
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


def with_python_errors(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Decorate a function so that its errors name keyword arguments, and not options."""

    @wraps(function)
    def reworded(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        try:
            return function(*args, **kwargs)
        except LevelError as error:
            for index, problem in enumerate(error.problems):
                error.problems[index] = problem._replace(cure=options_as_arguments(problem.cure))
            raise
        except (BadRecipe, NoLevelFound) as error:
            error.args = (options_as_arguments(str(error)),)
            raise

    return reworded
