"""Turns the options of `generate` into a `Recipe`, for the command and the library alike.

It also tells a generated level from one that an author has named, which matters on a printed page.
"""

from collections.abc import Iterable
from dataclasses import replace
from operator import index
from typing import Any, Literal, TypedDict, Unpack

from mazegame.core.kinds import TERRAIN
from mazegame.core.level import Level
from mazegame.core.text import quoted, shortened
from mazegame.rules import check_recipe, rule_named
from mazegame.rules.endless import EndlessCode
from mazegame.rules.generation.recipe import BadRecipe, Recipe, require
from mazegame.rules.generation.rng import fresh_seed

RuleName = Literal["step", "fork", "doors", "beacon"]
CarverName = Literal["backtracker", "kruskal", "prim", "wilson", "division"]
GENERATED = "// mazegame generate "
"""A generated file begins with a comment that starts like this, and holds its whole command."""


class SeedTitle(str):
    """A title that the generator made up, such as "Seed 42". A printed page does not show it."""


class Request(TypedDict, total=False):
    """The keyword arguments of `mazegame.generate`. Each is an option of the command too."""

    rule: RuleName | None
    size: tuple[int, int]
    """The width and the height, in tiles."""
    seed: str | int | None
    doors: int | None
    deep: bool | None
    terrain: Iterable[str] | None
    compass: int | None
    reasoned: int | None
    light: int | None
    spare: int
    algorithm: CarverName | None
    loops: float | None
    rooms: int


def recipe_for(**request: Unpack[Request]) -> Recipe:
    """Return the recipe for a request, with its defaults. Raises ValueError if it is impossible."""
    for name in request:
        if name not in Request.__annotations__:
            raise TypeError(
                f"generate() has no {name}=; it takes {', '.join(Request.__annotations__)}"
            )
    given: dict[str, Any] = {key: value for key, value in request.items() if value is not None}
    if "size" in given:
        given["cols"], given["rows"] = _size(given.pop("size"))
    if given.pop("deep", False):
        given["deep"] = True
    if terrain := _terrain(given.pop("terrain", ())):
        given["terrain"] = terrain
    implied = "doors" if given.keys() & {"doors", "deep", "terrain"} else "fork"
    given["rule"] = rule_named(given.get("rule", implied)).name
    by_chance = given.keys().isdisjoint({"seed", "algorithm"})
    recipe = Recipe(str(given.pop("seed", fresh_seed())), **given)
    if by_chance and recipe.too_long_for_wilson:
        recipe = recipe._replace(algorithm="kruskal")  # A random seed may pick the slow wilson.
    check_recipe(recipe)
    return recipe


def _size(size: Any) -> tuple[int, int]:
    try:
        cols, rows = map(index, size)
    except (TypeError, ValueError):
        raise BadRecipe("size is a width and a height, such as (27, 19)") from None
    return cols, rows


def _terrain(names: Iterable[str]) -> tuple[str, ...]:
    """Return the names in a fixed order and without repeats, so that one mix gives one level."""
    wanted = {names} if isinstance(names, str) else set(names)
    known = [kind.word for kind in TERRAIN]
    require(wanted.issubset(known), f"the kinds of terrain are {', '.join(known)}")
    return tuple(word for word in known if word in wanted)


def endless_code(text: str) -> EndlessCode:
    """Parse an endless code. Raises `BadRecipe` if the text is not one."""
    if code := EndlessCode.parse(text):
        return code
    raise BadRecipe(f"{shortened(text)!r} is not an endless code, such as doors-normal-48213")


def as_generated(level: Level) -> Level:
    """Return the level with its title flagged as made up by the generator, not by an author."""
    return replace(level, title=SeedTitle(level.title))


def with_origin(level: Level, lines: Iterable[str]) -> Level:
    """Return the level, with its title as a `SeedTitle` if a line of its file generated that title.

    Such a line is the comment that holds the `mazegame generate` command.
    """
    first_word, _, seed = level.title.partition(" ")
    if EndlessCode.parse(level.title):
        argument = f"{GENERATED}{level.title} "
    elif first_word == "Seed":
        argument = f" --seed {quoted(seed)} "
    else:
        return level
    is_named = any(GENERATED in line and argument in f"{line} " for line in lines)
    return as_generated(level) if is_named else level


def origin_of(level: Level, comments: Iterable[str]) -> str:
    """Return the command that generated a level, or at least its seed. Other levels give ""."""
    if not isinstance(level.title, SeedTitle):
        return ""
    commands = (line.removeprefix("// ") for line in comments if line.startswith(GENERATED))
    return next(commands, level.title)
