"""The cards that introduce each rule and each kind of terrain, and the key to the board's marks.

A card's picture is a tiny level, played for a few actions and drawn by the real renderer.
"""

from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from mazegame.board import scene
from mazegame.board.camera import Camera
from mazegame.board.draw import draw
from mazegame.board.looks import Look
from mazegame.board.previews import thumbnail
from mazegame.board.scene import Mark, Scene
from mazegame.core.game import Game
from mazegame.core.grid import Grid, framed
from mazegame.formats.loading import parse
from mazegame.gameplay.attempt import Attempt
from mazegame.rules import RULES, judge
from mazegame.ui.panels import panel_for
from mazegame.ui.text import Line, beside, boxed, centred, lines_of, wrapped
from mazegame.ui.widgets.canvas import Lines


class Card(NamedTuple):
    title: str
    level: str
    """The level in its picture, with `/` for each line break."""
    actions: str = ""
    text: str = ""
    """A rule's card leaves this empty, and takes the rule's own words."""


_WINDING = "#########/#.....#E#/###.#.#.#/#S..#...#/#########"
_CARDS = {
    "fork": Card("Lantern", f"rule: fork/light: 2/{_WINDING}", "EENNC"),
    "step": Card("In the dark", f"rule: step/light: 0/{_WINDING}", "NESEENENC"),
    "beacon": Card("Beacon", f"rule: beacon/light: 1/{_WINDING}", "EENN"),
    "doors": Card("Doors", "rule: doors/#########/#?..S..?#/#####.###/#####..?#/#########"),
    "lodestone": Card(
        "Lodestone",
        "rule: doors/#########/#?.~~~.?#/####~####/####S####/#########",
        text="The compass does not work on lodestone, so you must press it on some other tile. "
        "You can walk over lodestone like any floor.",
    ),
    "spare": Card(
        "Spare press",
        "rule: doors/compass: 0/#########/#?..S..?#/####.####/####+####/#########",
        text="Step on a spare press to pick it up. It lets you press the compass once more.",
    ),
    "milestone": Card(
        "Milestone",
        "rule: doors/compass: 0/#########/#?.=...?#/###.#####/###S#####/#########",
        text="Step on a milestone and it names a number of steps, for free. That rules out every "
        "door that is not exactly so far from it. Like the compass, it keeps the doors that take "
        "the most walking.",
    ),
}
_PICTURE_COLUMNS, _PICTURE_ROWS = 30, 7
_WIDEST = 72
_NARROWEST_TEXT = 24
"""With less room than this beside the picture, the text goes under it."""


def card_lines(idea: str, look: Look, width: int) -> list[Line]:
    """Return a card: its picture, and beside that its title and its sentences."""
    card, width = _CARDS[idea], min(width, _WIDEST)
    level = parse(card.level.replace("/", "\n").encode())
    board = panel_for(Attempt(Game(level, judge(level), card.actions))).scene()
    picture = lines_of(thumbnail(board, look, min(_PICTURE_COLUMNS, width), _PICTURE_ROWS))
    room = width - _PICTURE_COLUMNS - 2
    text = card.text or RULES[idea].words.help
    words = [
        [(card.title, "title")],
        *wrapped(text, "text", room if room >= _NARROWEST_TEXT else width),
    ]
    if room < _NARROWEST_TEXT:
        return [*words, *picture]
    return beside(picture, [[(" ", "text"), *line] for line in words])


class Illustration(Lines):
    """Shows lines that are made to suit the widget's width, and is as tall as they are."""

    def __init__(self, make: Callable[[Look, int], list[Line]]) -> None:
        super().__init__()
        self._make = make

    def on_mount(self) -> None:
        self._fill(self.app.size.width - 6)

    def on_resize(self) -> None:
        self._fill(self.size.width)

    def _fill(self, width: int) -> None:
        lines = self._make(self.app.look, max(width, 1))
        self.styles.height = len(lines) + 1
        self.show(lines)


def introduction(idea: str, look: Look, width: int, enter_key: str) -> list[Line]:
    """Return a card in a box, to lay over the board when the player first meets its idea."""
    inside = min(width - 4, _WIDEST)
    prompt = centred([(f"Press {enter_key} to play.", "accent")], inside)
    return boxed(
        "Something new", "accent", [[], *card_lines(idea, look, inside), [], prompt], inside
    )


# The key to the marks

_MEANINGS = {
    "player": "You",
    "exit": "The exit",
    "door": "A door that may still open",
    "shut-door": "A door that is ruled out",
    "arrow": "Where the compass pointed",
    "spare": "A spare press",
    "milestone": "A milestone",
}
"""What each mark is, by its ink."""
_REGIONS = {
    scene.LODESTONE: "Lodestone: the compass fails",
    scene.SHADED: "Shaded tiles: see the hint",
    scene.STRIPED: "Striped tiles: ruled out",
}
_LINES = {
    "The way that you walked": ["path"],
    "The shortest route to a door": [*"NESW"],
    "A thick line: see the hint": ["reason"],
}
"""The inks of the lines that have each meaning."""
_DOOR_WITH_SIGN = "A door. Its arrow is the first step toward it, and ! means too far to reach."
_KEY_COLUMNS = 36


def key_lines(board: Scene, tile_size: int, look: Look, width: int) -> list[Line]:
    """Return a picture of each thing on a board, with what it is."""
    size = min(tile_size - tile_size % 2, 6)
    camera = Camera(size, size, size, size, size // 2)
    entries = [
        beside(
            lines_of(draw(sample, look, camera)),
            [*[[]] * (size // 6), *wrapped(meaning, "text", _KEY_COLUMNS - size - 2)],
        )
        for sample, meaning in _samples(board)
    ]
    entries = [[*entry, []] for entry in entries]
    if width < 2 * _KEY_COLUMNS - 2:
        return [line for entry in entries for line in entry]
    pairs = zip_longest(entries[::2], entries[1::2], fillvalue=list[Line]())
    return [line for left, right in pairs for line in beside(left, right, _KEY_COLUMNS)]


def _samples(board: Scene) -> Iterator[tuple[Scene, str]]:
    """Yield a scene with one thing on its middle tile, and its meaning, for all on a board."""

    def sample(*, wall: int = 0, mark: Mark | None = None, line: scene.Line | None = None) -> Scene:
        grid = Grid(3, 3, bytes(framed([b"\0\0\0", bytes([0, wall, 0]), b"\0\0\0"], 3)))
        one = Scene(grid, middle := grid.tile((1, 1)))
        one.marks = {middle: mark} if mark else {}
        if line:
            one.lines = [scene.Line(line.ink, range(middle - 1, middle + 2), stroke=line.stroke)]
        return one

    marks = {mark.ink: mark for mark in board.marks.values()}
    if any(map(board.is_seen, board.exits)):
        marks.setdefault("exit", scene.EXIT)
    meanings = _MEANINGS | ({"exit": "The beacon"} if board.has_beacons else {})
    for ink, meaning in meanings.items():
        if mark := marks.get(ink):
            has_sign = ink == "door" and len(mark.label) > 1
            yield sample(mark=mark), _DOOR_WITH_SIGN if has_sign else meaning
    yield sample(wall=1), "Wall"
    yield sample(), "Floor"
    if board.sight is not None:
        fog = sample()
        fog.sight = bytes(len(fog.grid.walls))
        yield fog, "Not seen yet"
    for flag, meaning in _REGIONS.items():
        if board.regions.get(flag):
            region = sample()
            region.regions[flag] = [region.focus]
            yield region, meaning
    for meaning, inks in _LINES.items():
        drawn = (line for line in board.lines if line.ink in inks and line.joined(board.grid))
        if line := next(drawn, None):
            yield sample(line=line), meaning
