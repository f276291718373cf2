"""Each generator, reader and algorithm on an input and on one ten times its size."""

import io
import json
from functools import partial

from bench.measure import best_time, corners, maze, ms
from PIL import Image

from mazegame import from_grid, solve
from mazegame.formats.levelfile.writing import to_text
from mazegame.formats.loading import parse
from mazegame.rules import generate
from mazegame.rules.generation.carving import CARVERS
from mazegame.rules.generation.recipe import Recipe
from mazegame.search import ALGORITHMS

SIDES = 301, 951


def png(walls, scale):
    image = Image.fromarray(walls == 0)
    image.resize([side * scale for side in image.size]).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def jobs(side):
    walls = maze("looped", side)
    start, end = corners(walls)
    level = from_grid(walls, start=start, exit=end)
    rows = level.rows()
    drawn = [
        "".join(" +-|"[(t == "#") * (3 if r % 2 else 1 + c % 2)] for c, t in enumerate(row))
        for r, row in enumerate(rows)
    ]
    plain = "\n".join(rows).replace("S", ".").replace("E", ".")
    files = {
        "text": plain.encode(),
        "csv": "\n".join(map(",".join, rows)).encode(),
        "spaced": "\n".join(map(" ".join, rows)).encode(),
        "json numbers": json.dumps(walls.tolist()).encode(),
        "json letters": json.dumps([list(row) for row in rows]).encode(),
        "posts": "\n".join(drawn).encode(),
        "map": f"type octile\nheight {side}\nwidth {side}\nmap\n{plain}".replace("#", "@").encode(),
        "png": png(walls, 1),
        "png lattice": png(walls, 3),
    }
    for name in CARVERS:
        yield f"generate {name}", partial(generate, Recipe("1", "fork", side, side, name))
    for name, data in files.items():
        yield f"read {name}", partial(parse, data, start=start, exit=end)
    yield "write", partial(to_text, level)
    for name in ALGORITHMS:
        yield f"solve {name}", partial(solve, level, name)
    yield "solve dfs, tight limit", partial(solve, level, "dfs", limit=solve(level).moves)
    yield "solve astar, costs", partial(solve, level, "astar", costs=walls + 1.5)


def run():
    for (name, small), (_, large) in zip(*map(jobs, SIDES), strict=True):
        first, second = best_time(small, 0.2)[0], best_time(large, 0.2)[0]
        print(f"{name:<24}{ms(first)}{ms(second)}{second / first:7.1f}x", flush=True)
