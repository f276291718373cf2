"""Levels for tests: typed in, or random."""

import random
from dataclasses import replace
from pathlib import Path

from mazegame import LevelError, from_grid
from mazegame.core.kinds import Kind
from mazegame.formats.loading import parse
from mazegame.gameplay.chapters import built_in, maze_files

FIRST_LIGHT = """\
title: First Light
rule: fork
compass: 2
steps: 20

#########
#S..#..E#
#.#.#.###
#.#.....#
#########
"""
FIRST_LIGHT_PROOF = "CEESSEECNNEE"

THREE_DOORS = """\
compass: 1
steps: 30

#############
#.#?#.#.....#
#.#.#.###.#.#
#.....#...#.#
###.#.#.###.#
#?..#...#S#.#
###.#####.#.#
#?......#...#
#############
"""

CAMPAIGN = maze_files(built_in())


def level_of(text, **options):
    return parse(text.encode(), **options)


def write(text, name="level.maze"):
    path = Path(name).absolute()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def random_rows(rng, marks, most=7):
    """A grid with loops, rooms and sealed parts, and the given marks somewhere in it."""
    while True:
        rows, cols = rng.randint(1, most), rng.randint(1, most)
        if rows * cols > len(marks):
            break
    share = rng.choice([0, 0.15, 0.3, 0.4])
    tiles = ["#" if rng.random() < share else "." for _ in range(rows * cols)]
    for place, mark in zip(rng.sample(range(rows * cols), len(marks)), marks, strict=True):
        tiles[place] = mark
    return ["".join(tiles[first : first + cols]) for first in range(0, len(tiles), cols)]


def random_level(seed, most=9, **options):
    rng = random.Random(seed)
    return from_grid(random_rows(rng, "S" + "E" * rng.choice([1, 1, 2, 3]), most), **options)


def random_doors_level(seed, most=6, most_doors=5):
    rng = random.Random(seed)
    while True:
        rows = random_rows(rng, "S" + "?" * rng.randint(2, most_doors), most)
        try:
            return from_grid(rows, compass=rng.randint(0, 2))
        except LevelError:
            continue


def with_terrain(level, seed):
    """The level with some of its floor made lodestone, spares and milestones."""
    rng, grid = random.Random(seed), level.grid
    free = sorted(set(map(grid.position, grid.open_tiles())) - {level.start, *level.doors})
    rng.shuffle(free)
    kinds = [Kind.SPARE] * rng.randint(0, 3) + [Kind.MILESTONE] * rng.randint(0, 2)
    kinds += [Kind.LODESTONE] * int(len(free) * rng.choice([0, 0.3, 0.7]))
    return replace(
        level, specials=tuple(sorted([*level.specials, *zip(free, kinds, strict=False)]))
    )


def doors_level(seed, **options):
    """A random one, with terrain for every other seed."""
    level = random_doors_level(seed, **options)
    return with_terrain(level, seed) if seed % 2 else level


def reviewed(game):
    return [moment.in_full(game.rewound(moment.after)) for moment in game.referee.review()]
