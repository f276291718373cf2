"""Random mazes, and writers for the forms that other programs save them in."""

import json
import random
from itertools import product

SIDES = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


def carved(rng, most=7):
    """Rows of `#` and `.`, with an unbroken outer wall and a few loops."""
    height, width = rng.randint(3, most), rng.randint(3, most)
    tiles = [["#"] * (2 * width + 1) for _ in range(2 * height + 1)]
    tiles[1][1], stack = ".", [(1, 1)]
    while stack:
        row, col = stack[-1]
        ways = [
            (down, right)
            for down, right in SIDES.values()
            if 0 < row + 2 * down < 2 * height and 0 < col + 2 * right < 2 * width
            if tiles[row + 2 * down][col + 2 * right] == "#" or rng.random() < 0.02
        ]
        if not ways:
            stack.pop()
            continue
        down, right = rng.choice(ways)
        tiles[row + down][col + right] = tiles[row + 2 * down][col + 2 * right] = "."
        stack.append((row + 2 * down, col + 2 * right))
    return ["".join(row) for row in tiles]


def put(rows, marks):
    return [
        "".join(marks.get((r, c), tile) for c, tile in enumerate(row)) for r, row in enumerate(rows)
    ]


def cells_of(rows):
    return list(product(range(1, len(rows), 2), range(1, len(rows[0]), 2)))


def marked(rng, rows):
    return put(rows, dict(zip(rng.sample(cells_of(rows), 2), "SE", strict=True)))


def gapped(rng, rows):
    """The marks are in the top and bottom walls, where a file may show them as mere gaps."""
    top, bottom = (rng.randrange(1, len(rows[0]), 2) for _ in "SE")
    return put(rows, {(0, top): "S", (len(rows) - 1, bottom): "E"})


def spelt(rows, symbols, separator=""):
    meaning = dict(zip("#.SE", symbols, strict=True))
    return [separator.join(meaning[tile] for tile in row) for row in rows]


def numbers(rows):
    return [[int(digit) for digit in row] for row in spelt(rows, "1023")]


def walls_of(rows, row, col):
    return [side for side, (down, right) in SIDES.items() if rows[row + down][col + right] == "#"]


def with_posts(rows, inside=3, post="+", tall=1):
    lines = []
    for r, row in enumerate(rows):
        line = ""
        for c, tile in enumerate(row.replace(".", " ")):
            if c % 2:
                line += "-" * inside if tile == "#" else tile.center(inside)
            else:
                line += tile.replace("#", "|") if r % 2 else post
        lines += [line] + [line.replace("S", " ").replace("E", " ")] * (tall - 1) * (r % 2)
    return lines


def boxed(rows, inside=3, *, compact=False, posts=" ╵╶└╷│┌├╴┘─┴┐┤┬┼"):
    def is_wall(r, c):
        return 0 <= r < len(rows) and 0 <= c < len(rows[0]) and rows[r][c] == "#"

    lines = []
    for r, row in enumerate(rows):
        line = ""
        for c, tile in enumerate(row.replace(".", " ")):
            if c % 2:
                line += posts[10] * inside if tile == "#" else tile.center(inside)[:inside]
            elif r % 2:
                line += tile.replace("#", posts[5])
            else:
                arms = [is_wall(r + down, c + right) for down, right in SIDES.values()]
                line += posts[sum(arm << n for n, arm in enumerate(arms))]
        lines.append(line)
    return lines[::2] if compact else lines


def underscored(rows, inside=1):
    lines = []
    for r in range(0, len(rows), 2):
        line = ""
        for c, below in enumerate(rows[r]):
            if c % 2:
                line += ("_" if below == "#" else " ") * inside
            elif r and rows[r - 1][c] == "#":
                line += "|"
            else:
                line += "_" if rows[r][max(c - 1, 0) : c + 2] == "###" else " "
        lines.append(line)
    return lines


def framed(rows, corner="+"):
    edge = corner + "-" * (len(rows[0]) - 2) + corner
    return [edge, *(f"|{row[1:-1]}|".replace(".", " ") for row in rows[1:-1]), edge]


def pandas(rows, separator=",", *, index=True):
    heading = separator.join(map(str, range(len(rows[0]))))
    lines = [heading, *spelt(rows, "1023", separator)]
    labels = ["", *range(len(rows))]
    return [f"{n}{separator}" * index + line for n, line in zip(labels, lines, strict=True)]


def printed_frame(rows):
    table = [["", *range(len(rows[0]))], *([n, *row] for n, row in enumerate(numbers(rows)))]
    return [f"{row[0]:<2}" + "".join(f"{cell:>4}" for cell in row[1:]) for row in table]


def from_b2(rows):
    blank = "," * len(rows[0])
    return [blank, *("," + line for line in spelt(rows, ["#", "", "S", "E"], ","))]


def listed(rows, opening, closing, brackets="[]"):
    inner = [f"  {brackets[0]}{line}{brackets[1]}," for line in spelt(rows, "1023", ", ")]
    return [opening, *inner, closing]


def _pyamaze(rng, rows):
    lines = ["  cell  ,E,W,N,S"]
    for r, c in sorted(cells_of(rows), key=lambda cell: cell[::-1]):
        ways = ",".join(str(int(side not in walls_of(rows, r, c))) for side in "EWNS")
        lines.append(f'"({r // 2 + 1}, {c // 2 + 1})",{ways}')
    return put(rows, {(1, 1): "E", cells_of(rows)[-1]: "S"}), lines


def _mms(rng, rows):
    height, width, lines = len(rows) // 2, len(rows[0]) // 2, []
    for r, c in cells_of(rows):
        walls = " ".join(str(int(side in walls_of(rows, r, c))) for side in "NESW")
        lines.append(f"{c // 2} {height - 1 - r // 2} {walls}")
    middle = [(r, c) for r, c in cells_of(rows) if abs(r - height) < 2 > abs(c - width)]
    return put(rows, {**dict.fromkeys(middle, "E"), (len(rows) - 2, 1): "S"}), lines


def _hex(rng, rows):
    lines = [
        "".join(
            f"{sum(1 << 'NESW'.index(side) for side in walls_of(rows, r, c)):X}"
            for c in range(1, len(rows[0]), 2)
        )
        for r in range(1, len(rows), 2)
    ]
    ends = rng.sample(cells_of(rows), 2)
    lines += ["", *(f"{c // 2},{r // 2}" for r, c in ends), *["EESSW"] * rng.randrange(2)]
    return put(rows, dict(zip(ends, "SE", strict=True))), lines


def without_posts(rows, inside):
    return [line.replace("+", " ") for line in with_posts(rows, inside)]


def _json_cells(rng, rows):
    """With the names, the nesting and the way of counting that one program or another has."""
    rows, height = marked(rng, rows), len(rows) // 2
    names = rng.choice(["North East South West", "Top Right Bottom Left", "N E S W"]).split()
    spelling = rng.choice(["{}", "{}_wall", "hasWall{}"])
    wall, first = rng.random() < 0.7, rng.randrange(2)
    axes = rng.choice(
        [
            lambda r, c: {"row": r + first, "col": c + first},
            lambda r, c: {"x": c + first, "y": r + first},
            lambda r, c: {"x": c, "y": height - 1 - r},
        ]
    )
    nest = rng.choice([dict, lambda it: {"walls": it}, lambda it: {"walls": [*it.values()]}])
    cells, marks = [], {}
    for r, c in cells_of(rows):
        flags = [(side in walls_of(rows, r, c)) == wall for side in SIDES]
        at = axes(r // 2, c // 2)
        cells.append(at | nest(dict(zip(map(spelling.format, names), flags, strict=True))))
        marks[rows[r][c]] = at
    rng.shuffle(cells)
    document = {"start": marks["S"], rng.choice(["goal", "end"]): marks["E"], "cells": cells}
    return rows, json.dumps(document, indent=rng.choice([None, 1])).split("\n")


def _with(marking, write):
    return lambda rng, rows: (rows := marking(rng, rows), write(rows))


def _unmarked(rows):
    return spelt(rows, "#...")


FORMS = {
    "dots": _with(marked, list),
    "spaces": _with(marked, lambda rows: spelt(rows, "# AB")),
    "gaps": _with(gapped, lambda rows: spelt(rows, "#   ")),
    "blocks": _with(marked, lambda rows: spelt(rows, "█ SE")),
    "pacman": _with(marked, lambda rows: spelt(rows, "% P.")),
    "dashes": _with(marked, lambda rows: spelt(rows, "O-SD")),
    "digits": _with(marked, lambda rows: spelt(rows, "1023")),
    "digit gaps": _with(gapped, lambda rows: spelt(rows, "1000")),
    "spaced": _with(marked, lambda rows: spelt(rows, "#.SE", " ")),
    "spaced blanks": _with(marked, lambda rows: spelt(rows, "# SE", " ")),
    "spaced digits": _with(gapped, lambda rows: spelt(rows, "1000", " ")),
    "doubled": _with(marked, lambda rows: spelt(rows, ["██", "  ", "S ", " E"])),
    "doubled marks": _with(gapped, lambda rows: spelt(rows, ["##", "  ", "SS", "EE"])),
    "numbered": _with(marked, lambda rows: [f"{n:2} {row}" for n, row in enumerate(rows)]),
    "quoted": _with(marked, lambda rows: [f'    "{row}",' for row in rows]),
    "csv": _with(marked, lambda rows: spelt(rows, "1023", ",")),
    "tsv": _with(gapped, lambda rows: spelt(rows, "10SE", "\t")),
    "floats": _with(marked, lambda rows: spelt(rows, ["1.0", "0.0", "2.0", "3.0"], " ")),
    "truth": _with(gapped, lambda rows: spelt(rows, ["True", *["False"] * 3], ",")),
    "pandas": _with(marked, pandas),
    "pandas, no index": _with(gapped, lambda rows: pandas(rows, ";", index=False)),
    "pandas, printed": _with(marked, printed_frame),
    "spreadsheet": _with(marked, from_b2),
    "json": _with(marked, lambda rows: [json.dumps(numbers(rows))]),
    "json object": _with(marked, lambda r: json.dumps({"n": 1, "grid": r}, indent=1).split("\n")),
    "c": _with(marked, lambda rows: listed(rows, "int maze[H][W] = {", "};", "{}")),
    "numpy": _with(marked, lambda rows: listed(rows, "m = np.array([", "], dtype=np.uint8)")),
    "printed rows": _with(marked, lambda rows: list(map(str, numbers(rows)))),
    "posts": _with(marked, with_posts),
    "posts and gaps": _with(gapped, lambda rows: with_posts(_unmarked(rows), 2, "o")),
    "tall posts": _with(marked, lambda rows: with_posts(rows, 5, tall=2)),
    "blank posts": _with(marked, lambda rows: without_posts(rows, 1)),
    "blank posts and gaps": _with(gapped, lambda rows: without_posts(_unmarked(rows), 3)),
    "frame": _with(marked, framed),
    "box": _with(marked, boxed),
    "double box": _with(marked, lambda rows: boxed(rows, 2, posts=" ║═╚║║╔╠═╝═╩╗╣╦╬")),
    "compact box": _with(gapped, lambda rows: boxed(_unmarked(rows), 1, compact=True)),
    "tight box": _with(gapped, lambda rows: boxed(_unmarked(rows), 0, compact=True)),
    "underscores": _with(gapped, underscored),
    "wide underscores": _with(gapped, lambda rows: underscored(rows, 2)),
    "pyamaze": _pyamaze,
    "mms": _mms,
    "hex": _hex,
    "json cells": _json_cells,
}

TEXT = [
    *("Maze 1", "P1", "Week 3 exercise", "try this one, it took me ages!", "good luck :)", "Maze:"),
    *("=" * 40, "-" * 33, "*" * 50, "=== Puzzle 7 ===", "# A maze", "## Level 2", "~~~", "```"),
    *("Seed: 42", "Size: {rows}x{cols}", "{rows} {cols}", "{cols},{rows}", "{rows}", "7", "SEE ME"),
    *("Legend: # wall, S start", "Path length = 20", "$ python maze.py", "[INFO] done", "迷路"),
    *("Light maze", "(c) 2020", "Generated in 0.01 s", "https://example.org/a", "Level_01.txt"),
]


def surrounded(rng, rows, lines):
    def some():
        chosen = rng.choices([*TEXT, *[""] * 12], k=rng.randrange(4))
        return [line.format(rows=len(rows), cols=len(rows[0])) for line in chosen]

    indent = rng.choice(["", "", "  "])
    lines = [(indent + line).rstrip(" ") for line in lines]
    return rng.choice(["\n", "\r\n"]).join([*some(), *lines, *some()])


def sample(form, seed):
    """The rows that a maze should be read as, its lines in some form, and a file of them."""
    rng = random.Random(f"{form} {seed}")
    rows, lines = FORMS[form](rng, carved(rng))
    return rows, lines, surrounded(rng, rows, lines)
