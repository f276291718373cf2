"""Makes the pictures of the README and the manual, by playing the real game in a terminal.

Run it from the project's folder, after the development install, on a system that has the font
DejaVu Sans Mono:

    .venv/bin/python docs/make_pictures.py
"""

import os
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

DOCS = Path(__file__).absolute().parent
sys.path.insert(0, str(DOCS.parent / "tests"))

from support.terminal import KEYS, Terminal, keys  # noqa: E402

import mazegame  # noqa: E402
from mazegame.gameplay.chapters import built_in  # noqa: E402

CELL_WIDTH, CELL_HEIGHT = 10, 20
FRAME_SECONDS = 0.06
FONTS = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 16) for weight in ("", "-Bold")]
SIDES = "EW NS ES SW NE NW NSE NSW EWS EWN NESW W N E S".split()  # noqa: SIM905
LINES = {
    character: (sides, half_width)
    for characters, half_width in (("─│╭╮╰╯├┤┬┴┼╴╵╶╷", 1), ("━┃┏┓┗┛┣┫┳┻╋╸╹╺╻", 2))
    for character, sides in zip(characters, SIDES, strict=True)
}
"""Terminals draw these themselves so that they join up, and so does this script."""


def photograph(cells):
    """Return a picture of a terminal's rows of cells."""
    picture = Image.new("RGB", (len(cells[0]) * CELL_WIDTH, len(cells) * CELL_HEIGHT))
    pen = ImageDraw.Draw(picture)
    for y, row in enumerate(cells):
        for x, cell in enumerate(row):
            draw_cell(pen, x * CELL_WIDTH, y * CELL_HEIGHT, cell)
    return picture


def draw_cell(pen, left, top, cell):
    colour, ground = (f"#{it}" if it != "default" else "black" for it in (cell.fg, cell.bg))
    right, bottom = left + CELL_WIDTH - 1, top + CELL_HEIGHT - 1
    x, y = left + CELL_WIDTH // 2, top + CELL_HEIGHT // 2
    pen.rectangle((left, top, right, bottom), ground)
    if cell.data == "▀":
        pen.rectangle((left, top, right, y - 1), colour)
    elif cell.data == "░":
        pen.point([(left + n, top + m) for n in (2, 7) for m in range(n % 2 * 2, 20, 4)], colour)
    elif cell.data in LINES:
        sides, half = LINES[cell.data]
        west, north, east, south = x - half, y - half, x + half - 1, y + half - 1
        boxes = {
            "N": (west, top, east, south),
            "E": (west, north, right, south),
            "S": (west, north, east, bottom),
            "W": (left, north, east, south),
        }
        for side in sides:
            pen.rectangle(boxes[side], colour)
    else:
        pen.text((left, top), cell.data, colour, FONTS[cell.bold])


def level_file(name):
    (path,) = built_in().rglob(f"*-{name}.maze")
    return path


def solution(name):
    return mazegame.judge(mazegame.load(level_file(name))).proof


@contextmanager
def game(*arguments, size=(100, 30)):
    """Start the game with no progress."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(MAZEGAME_HOME=f"{home}/new", TERM="xterm-256color", COLORTERM="truecolor")
        with Terminal(*arguments, size=size) as terminal:
            terminal.started()
            terminal.drain(1)
            yield terminal


def still(file, *arguments, typed="", size=(100, 30)):
    with game(*arguments, size=size) as terminal:
        terminal.send(typed)
        terminal.drain(2)
        photograph(terminal.cells).quantize(256, dither=Image.Dither.NONE).save(DOCS / file)


def film(file, name, actions):
    """Save an animation of a level being played."""
    frames = []
    with game("play", level_file(name)) as terminal:

        def roll(seconds):
            for _ in range(round(seconds / FRAME_SECONDS)):
                terminal.drain(FRAME_SECONDS)
                frames.append(terminal.cells)

        roll(1)
        for action in actions:
            terminal.send(KEYS[action])
            roll(0.8 if action == "C" else 0.12)
        roll(4)
    pictures = [photograph(cells) for cells in frames]
    # With one palette for all frames, each needs to store only the pixels that changed.
    samples = pictures[:: len(pictures) // 12]
    strip = Image.new("RGB", (samples[0].width, samples[0].height * len(samples)))
    for number, sample in enumerate(samples):
        strip.paste(sample, (0, number * sample.height))
    palette = strip.quantize(255)
    first, *rest = (it.quantize(palette=palette, dither=Image.Dither.NONE) for it in pictures)
    first.save(
        DOCS / file, save_all=True, append_images=rest, duration=1000 * FRAME_SECONDS, loop=0
    )


if __name__ == "__main__":
    film("play.gif", "ask-the-needle", solution("ask-the-needle"))
    still("beacon.png", "play", level_file("oxbow"), typed=keys(solution("oxbow")[:13]))
    still("doors.png", "play", level_file("mirage"))
    still("editor.png", "edit", level_file("patience"))
    still("chapters.png", typed=keys("SS") + "\r" + keys("W" + "S" * 11))
