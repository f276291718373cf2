"""What there is to draw: the ground, lines over the ground, and marks on top."""

from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple

from mazegame.core.grid import Grid, Tile
from mazegame.core.kinds import Kind
from mazegame.core.level import DOOR_LETTERS, Level
from mazegame.core.referee import Highlight

# A tile's ground is one byte, made of these flags. An unseen tile has FOG and never WALL.
WALL, FOG, LODESTONE, SHADED, STRIPED, EXPLORED, FRONTIER = (1 << n for n in range(7))


class Mark(NamedTuple):
    """Something that stands on a tile."""

    label: str
    """One or two characters, which stand for the mark on a tile too small for its picture."""
    ink: str
    picture: str = ""
    """The name of its picture in `sprites.py`, if it has one."""
    replacing: tuple[str, float] | None = None
    """While the picture is changing: the old picture, and the share of it that is gone."""


PLAYER = Mark("@", "player", "player")
START = Mark("S", "start")
EXIT = Mark("◆", "exit", "exit")
SPOT = Mark("!", "problem", "badge")
DIAMOND = Mark("◇", "reason")
ARROWS = {way: Mark(arrow, "arrow", arrow) for way, arrow in zip("NESW", "↑→↓←", strict=True)}
TERRAIN_MARKS = {
    Kind.SPARE: Mark("+1", "spare", "spare"),
    Kind.MILESTONE: Mark("=", "milestone", "milestone"),
}


def door_mark(number: int, sign: str = "") -> Mark:
    """Return the mark of a door that is not ruled out. `sign` is shown after its letter."""
    return Mark(DOOR_LETTERS[number % len(DOOR_LETTERS)] + sign, "door", "door")


class Line:
    """One or more walks, drawn as joined lines in one ink."""

    def __init__(self, ink: str, *walks: Iterable[Tile], stroke: str = "heavy") -> None:
        """`stroke` is "light", "heavy" or "double"."""
        self.ink, self.stroke = ink, stroke
        self.arms: dict[Tile, int] = {}
        """For each tile, the sides by which the line leaves it: 1, 2, 4, 8 for N, E, S, W."""
        self.walks = list(walks)
        """The walks that `arms` does not hold yet."""

    def joined(self, grid: Grid) -> dict[Tile, int]:
        """Return `arms`, with every walk added. Tiles that are not neighbours stay unjoined."""
        arms, sides = self.arms, {by: 1 << n for n, by in enumerate(grid.offsets.values())}
        while self.walks:
            for tile, following in pairwise(self.walks.pop()):
                if side := sides.get(following - tile):
                    arms[tile] = arms.get(tile, 0) | side
                    arms[following] = arms.get(following, 0) | sides[tile - following]
        return arms


class Glow(NamedTuple):
    """A round patch of coloured light. Its place and its radius are in tiles."""

    row: float
    col: float
    radius: float
    ink: str
    strength: float = 1


class Bounds(NamedTuple):
    """A rectangle of tiles."""

    top: int
    left: int
    rows: int
    cols: int


class Scene:
    """A maze with everything that is drawn on it. Later lines cover earlier ones."""

    def __init__(self, grid: Grid, focus: Tile) -> None:
        self.grid = grid
        self.focus = focus
        """The tile that the camera and the terminal's cursor follow."""
        self.explored: tuple[Collection[Tile], int] | None = None
        """The tiles walked and how far the player sees, if the map should show only that part."""
        self.sight: bytes | bytearray | None = None
        """`Sight.state`, if some of the maze may be hidden."""
        self.regions: dict[int, Collection[Tile]] = {}
        """The tiles that have each of the flags LODESTONE, SHADED and STRIPED."""
        self.lines: list[Line] = []
        self.marks: dict[Tile, Mark] = {}
        self.exits: Collection[Tile] = ()
        """Kept apart from `marks`, because a maze may have millions. Unseen exits are hidden."""
        self.has_beacons = False
        """Whether the edge of the view points to exits that lie beyond it."""
        self.lantern: tuple[Tile, float] | None = None
        """Where the lantern is, and how many tiles its light reaches."""
        self.brightness: Callable[[Tile], float] | None = None
        """Lights each tile, from 0 to 1, in place of a lantern."""
        self.glows: list[Glow] = []
        self.trims_outer_wall = True
        """Whether the outer wall may be drawn thin, to make room for larger tiles."""

    @property
    def bounds(self) -> Bounds:
        """The part of the maze that the overview map shows."""
        grid = self.grid
        if not self.explored:
            return Bounds(0, 0, grid.rows, grid.cols)
        tiles, reach = self.explored
        rows, cols = zip(*map(grid.position, tiles), strict=True)
        top, left = grid.nearest(min(rows) - reach, min(cols) - reach)
        bottom, right = grid.nearest(max(rows) + reach, max(cols) + reach)
        return Bounds(top, left, bottom + 1 - top, right + 1 - left)

    def grounds(self, tiles: slice) -> bytes:
        """Return the ground of each of these tiles, leaving out `regions`."""
        walls = self.grid.walls[tiles]
        if self.sight is None:
            return walls
        both = 2 * int.from_bytes(self.sight[tiles]) + int.from_bytes(walls)
        return both.to_bytes(len(walls)).translate(_GROUND_BY_SIGHT)

    def figures(self, tiles: Iterable[Tile]) -> dict[Tile, Mark]:
        """Return marks for these tiles that are too many to keep in `marks`."""
        return {}

    def is_seen(self, tile: Tile) -> bool:
        return self.sight is None or bool(self.sight[tile])

    def add_doors_and_terrain(self, level: Level) -> None:
        self.regions[LODESTONE] = set(level.tiles_of(Kind.LODESTONE))
        for kind, mark in TERRAIN_MARKS.items():
            self.marks |= dict.fromkeys(level.tiles_of(kind), mark)
        self.marks |= {tile: door_mark(n) for n, tile in enumerate(level.tiles_of(Kind.DOOR))}

    def point_at(self, tile: Tile) -> None:
        """Draw the pointer on a tile. A mark that is there keeps its label."""
        under = self.marks.get(tile) or (
            EXIT if tile in self.exits and self.is_seen(tile) else None
        )
        self.marks[tile] = Mark(under.label if under else "+", "pointer", "badge")

    def highlight(self, highlights: Mapping[Highlight, Collection[Tile]]) -> None:
        """Draw the places that a hint or a review speaks of."""
        self.regions[SHADED] = set(highlights.get("shaded", ()))
        self.regions[STRIPED] = set(highlights.get("striped", ()))
        self.lines.append(Line("plan", highlights.get("double-line", ()), stroke="double"))
        self.lines.append(Line("reason", highlights.get("line", ())))
        for tile in highlights.get("diamond", ()):
            self.marks.setdefault(tile, DIAMOND)
        for tile in highlights.get("earlier", ()):
            label = self.marks.get(tile, SPOT).label[-1]
            self.marks[tile] = Mark(label, "pointer", "badge")
        for tile in highlights.get("spot", ()):
            under = self.marks.get(tile)
            self.marks[tile] = under._replace(label=f"{under.label[0]}!") if under else SPOT


_GROUND_BY_SIGHT = bytes([FOG, FOG, 0, WALL, 0, WALL]).ljust(256)
"""Turns twice a tile's `Sight.state`, plus 1 for a wall, into its ground."""


def level_scene(level: Level, route: str | None = None) -> Scene:
    """Return a whole level in full view, with a route from its start if one is given."""
    scene = Scene(level.grid, level.start_tile)
    scene.exits = frozenset(level.exit_tiles)
    scene.add_doors_and_terrain(level)
    scene.marks[level.start_tile] = PLAYER
    if route:
        scene.lines.append(Line("route", level.grid.walk(level.start_tile, route)))
    return scene
