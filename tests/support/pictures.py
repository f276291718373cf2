"""Random mazes, drawn as programs and people draw them."""

import io
import random

from PIL import Image, ImageDraw, ImageFilter, ImageFont

from mazegame import LevelError
from mazegame.formats.loading import parse

WALLS = ["black", "black", "black", "#333333", "#666666", "navy", "#1428c8", "#146e28", "#5a3214"]
FLOORS = ["white", "white", "white", "#faf0c8", "#e6e6fa", "#dddddd"]
MARKS = [
    ("lime", "red"),
    ("#00a020", "#e01010"),
    ("#2ecc71", "#e74c3c"),
    ("dodgerblue", "red"),
    ("lime", "orange"),
]
LINES = ["magenta", "darkviolet", "cyan"]


def carved(rng, most=41, loops=None):
    """A maze with posts, as lists of `#` and `.`."""
    width, height = rng.randrange(9, most, 2), rng.randrange(9, min(most, 31), 2)
    loops = rng.choice([0, 0, 0.05, 0.3]) if loops is None else loops
    grid = [["#"] * width for _ in range(height)]
    grid[1][1], active, newest = ".", [(1, 1)], rng.choice([1, 1, 0.5, 0])
    while active:
        row, col = cell = active[-1] if rng.random() < newest else rng.choice(active)
        around = [(row - 2, col), (row + 2, col), (row, col - 2), (row, col + 2)]
        fresh = [
            (r, c) for r, c in around if 0 < r < height and 0 < c < width and grid[r][c] == "#"
        ]
        if fresh:
            r, c = rng.choice(fresh)
            grid[r][c] = grid[(row + r) // 2][(col + c) // 2] = "."
            active.append((r, c))
        else:
            active.remove(cell)
    for row in range(1, height - 1):
        for col in range(1 + row % 2, width - 1, 2):
            if rng.random() < loops:
                grid[row][col] = "."
    return grid


def cave(rng):
    width, height = rng.randint(10, 30), rng.randint(10, 24)
    inner = [["#", *rng.choices("..#", k=width - 2), "#"] for _ in range(height - 2)]
    return [["#"] * width, *inner, ["#"] * width]


def marked(grid, rng, *, gaps):
    """The rows, with S and E in two gaps of the outer wall, or else on two cells."""
    height, width = len(grid), len(grid[0])
    if gaps and rng.random() < 0.5:
        ends = [(row, rng.randrange(1, width - 1, 2)) for row in (0, height - 1)]
    elif gaps:
        ends = sorted((rng.randrange(1, height - 1, 2), col) for col in (0, width - 1))
    else:
        cells = [(r, c) for r in range(1, height - 1, 2) for c in range(1, width - 1, 2)]
        ends = rng.sample(cells, 2)
    for (row, col), symbol in zip(ends, "SE", strict=True):
        grid[row][col] = symbol
    return ["".join(row) for row in grid]


def route(rows):
    tiles = {(r, c): s for r, row in enumerate(rows) for c, s in enumerate(row) if s != "#"}
    paths = [[at] for at, symbol in tiles.items() if symbol == "S"]
    for path in paths:
        row, col = path[-1]
        for near in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
            if (symbol := tiles.pop(near, None)) == "E":
                return [*path, near]
            if symbol == ".":
                paths.append([*path, near])
    return []


class Drawing:
    def __init__(self, rows, wall, corridor, ink="black", ground="white"):
        self.rows, self.wall, self.corridor = rows, wall, corridor
        self.image = Image.new("RGB", (self.edge(len(rows[0])), self.edge(len(rows))), ground)
        self.pen = ImageDraw.Draw(self.image)
        for box in self.boxes("#"):
            self.pen.rectangle(box, ink)

    def edge(self, band):
        return (band + 1) // 2 * self.wall + band // 2 * self.corridor

    def box(self, row, col):
        return self.edge(col), self.edge(row), self.edge(col + 1) - 1, self.edge(row + 1) - 1

    def boxes(self, symbols):
        tiles = ((r, c, s) for r, row in enumerate(self.rows) for c, s in enumerate(row))
        return [self.box(row, col) for row, col, symbol in tiles if symbol in symbols]

    def grid_lines(self, colour):
        for box in self.boxes("#.SE"):
            self.pen.rectangle((*box[:2], box[2] + 1, box[3] + 1), outline=colour)

    def solution(self, colour, width):
        boxes = [self.box(*at) for at in route(self.rows)]
        self.pen.line([((a + c) // 2, (b + d) // 2) for a, b, c, d in boxes], colour, width)

    def marks(self, colours, inset=None):
        for symbol, colour in zip("SE", colours, strict=True):
            ((left, top, right, bottom),) = self.boxes(symbol)
            if inset is None:
                self.pen.rectangle((left, top, right, bottom), colour)
            else:
                self.pen.ellipse((left + inset, top + inset, right - inset, bottom - inset), colour)


def on_page(image, rng, paper="white", ink="black"):
    """With a title, and perhaps a footer and a frame."""
    left, top = rng.randint(12, 60), rng.randint(50, 80)
    page = Image.new("RGB", (image.width + left + rng.randint(12, 60), image.height + 130), paper)
    page.paste(image, (left, top))
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(rng.randint(10, 24))
    title = rng.choice(["Find the way out", "20 by 20 orthogonal maze", "MAZE 7", "Level 1 - easy"])
    pen.text((rng.randint(8, 40), 10), title, rng.choice([ink, ink, "red"]), font)
    if rng.random() < 0.6:
        pen.text((left, top + image.height + rng.randint(4, 12)), "Name: ________", ink, font)
    if rng.random() < 0.2:
        pen.rectangle((3, 3, page.width - 4, page.height - 4), outline=ink, width=rng.randint(1, 2))
    return page


def saved(image, kind="PNG", **options):
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def read(data, **options):
    return parse(data if isinstance(data, bytes) else saved(data), **options).rows()


def read_or_refuse(data, **options):
    """The rows, or the code of the first problem."""
    try:
        return read(data, **options)
    except LevelError as error:
        return error.problems[0].code


def random_picture(seed):
    """The rows of a maze, a file that shows it, and how that was made."""
    rng = random.Random(seed)
    style = rng.choice(["pixels", "tiles", "tiles", "cave", "thin", "thin", "thin", "thick"])
    wall = corridor = 1 if style == "pixels" else rng.randint(2, 20)
    if style == "thin":
        wall, corridor = rng.randint(1, 4), rng.randint(8, 24)
    elif style == "thick":
        wall, corridor = rng.randint(3, 10), rng.randint(5, 16)
    has_gaps = rng.random() < 0.5
    rows = marked(cave(rng) if style == "cave" else carved(rng), rng, gaps=has_gaps)
    ink, ground = rng.choice(WALLS), rng.choice(FLOORS)
    drawing, made = Drawing(rows, wall, corridor, ink, ground), [style, wall, corridor, ink, ground]

    def chance(odds, name):
        is_chosen = rng.random() < odds
        made.extend([name] * is_chosen)
        return is_chosen

    if wall == corridor >= 8 and chance(0.3, "grid lines"):
        drawing.grid_lines(rng.choice(["black", "grey", "#c8c8c8", ground]))
    if len(route(rows)) > 8 and chance(0.3, "solution"):
        colour = rng.choice([*LINES, "red", "red"] if has_gaps else LINES)
        drawing.solution(colour, rng.randint(1, max(corridor // 3, 1)))
    if not has_gaps:
        inset = rng.randint(0, corridor // 4) if corridor >= 8 and chance(0.6, "dots") else None
        made.append(colours := rng.choice(MARKS))
        drawing.marks(colours, inset)
    image = drawing.image
    if style != "pixels" and chance(0.4, "page"):
        image = on_page(image, rng, rng.choice(["white", ground]))
    elif chance(0.4, "margin"):
        margin = rng.randint(1, 30)
        image = Image.new("RGB", [side + 2 * margin for side in image.size], ground)
        image.paste(drawing.image, (margin, margin))
    if chance(0.45, "scaled"):
        scale = rng.uniform(2, 12) if style == "pixels" else rng.uniform(0.8 if wall > 2 else 1, 2)
        made += [round(scale, 2), how := rng.choice(list(Image.Resampling))]
        image = image.resize([round(side * scale) for side in image.size], how)
    if wall > 2 and chance(0.1, "blurred"):
        image = image.filter(ImageFilter.GaussianBlur(0.8))
    if corridor > 4 and chance(0.3, "JPEG"):
        return rows, saved(image, "JPEG", quality=rng.randint(60, 95)), made
    return rows, saved(image, compress_level=1), made
