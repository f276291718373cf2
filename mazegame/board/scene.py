"""What there is to draw: grounds, paths over them, and marks on top."""

from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from mazegame.core.grid import Grid, Tile
from mazegame.core.kinds import TERRAIN, Kind
from mazegame.core.level import DOOR_LETTERS, Level
from mazegame.core.referee import Highlight


class Mark(NamedTuple):
    glyph: str
    """Two columns, like every tile."""
    ink: str


PLAYER = Mark("@ ", "player")
START = Mark(Kind.START.glyph, "accent")
EXIT = Mark(Kind.EXIT.glyph, "exit")
TRAIL = Mark("· ", "trail")
WALK = Mark("× ", "walk")
MISSED = Mark("◦ ", "missed")
ROUTE = Mark("• ", "route")
BUMP = Mark("><", "problem")
PLAN = Mark("◦ ", "plan")
HIGHLIGHTS: dict[Highlight, Mark] = {
    "spot": Mark("! ", "problem"),
    "earlier": Mark(" *", "pointer"),
    "rejoin": Mark("()", "pointer"),
    "route": ROUTE,
    "quicker": Mark("o ", "area"),
    "rival": Mark("? ", "rival"),
    "other-rival": Mark("??", "area"),
    "ruled-out": Mark("xx", "ruled-out"),
    "area": Mark("::", "area"),
    "split": Mark("◇ ", "text"),
    "diamond": Mark("◇ ", "text"),
    "line": ROUTE,
    "double-line": Mark("o ", "area"),
    "striped": Mark("xx", "ruled-out"),
    "shaded": Mark("::", "area"),
}
HIGHLIGHT_KEY: dict[Highlight, str] = {
    "rival": "a way that might be",
    "other-rival": "another",
    "ruled-out": "ruled out",
    "rejoin": "where it comes out",
    "quicker": "quicker way there",
    "earlier": "earlier fork",
}
"""The highlights that need a word beside the board."""
ARROWS = {way: Mark(f"{arrow} ", "arrow") for way, arrow in zip("NESW", "↑→↓←", strict=True)}


def mark_of(kind: Kind) -> Mark:
    return Mark(kind.glyph, kind.word)


def door_mark(number: int, possible: bool = True) -> Mark:
    letter = DOOR_LETTERS[number % len(DOOR_LETTERS)]
    return Mark(f"{letter} ", "door") if possible else Mark(f"{letter.lower()} ", "shut-door")


class Bounds(NamedTuple):
    top: int
    left: int
    rows: int
    cols: int


class Path:
    """Tiles that share a mark, and that stay visible however far the view zooms out."""

    def __init__(
        self, tiles: Collection[Tile], mark: Mark, mark_at: Callable[[Tile], Mark] | None = None
    ) -> None:
        """With `mark_at`, each tile has a mark of its own, and `mark` is for the map alone."""
        self.tiles, self.mark = tiles, mark
        self.mark_at = mark_at or (lambda tile: mark)
        self._blocks: dict[tuple[int, int], set[tuple[int, int]]] = {}

    def blocks(self, grid: Grid, scale: int) -> set[tuple[int, int]]:
        """The scale × scale blocks that the path crosses."""
        key = scale, len(self.tiles)
        if key not in self._blocks:
            positions = map(grid.position, self.tiles)
            self._blocks = {key: {(row // scale, col // scale) for row, col in positions}}
        return self._blocks[key]


class Scene:
    """A fully lit maze. `marks` cover `top`, which covers `paths`, of which the first wins."""

    def __init__(self, grid: Grid, focus: Tile) -> None:
        self.grid, self.focus = grid, focus
        self.marks: dict[Tile, Mark] = {}
        self.top = Path((), EXIT)
        """What no remark or plan may hide, such as the exits."""
        self.paths: list[Path] = []
        self.landmarks: Collection[Tile] = ()
        """Tiles that the edge of the view points to while they are out of it."""

    @property
    def bounds(self) -> Bounds:
        """The part worth showing on a map."""
        return Bounds(0, 0, self.grid.rows, self.grid.cols)

    @property
    def all_paths(self) -> list[Path]:
        return [self.top, *self.paths]

    def ground(self, tile: Tile) -> str:
        return "wall" if self.grid.walls[tile] else "floor"

    def map_paths(self) -> list[Path]:
        """The paths for a zoomed-out map, which draws them without asking if they were seen."""
        return self.all_paths

    def visible(self, first: Tile, stop: Tile) -> range:
        """The part of a row outside which there is nothing to draw."""
        return range(first, stop)

    def mark_at(self, tile: Tile) -> Mark | None:
        on_paths = (path.mark_at(tile) for path in self.all_paths if tile in path.tiles)
        return self.marks.get(tile) or next(on_paths, None)

    def mark_pointer(self, tile: Tile, bare: str = "+ ") -> None:
        """A mark under the pointer keeps its glyph; `bare` is for a tile without one."""
        under = self.marks.get(tile)
        self.marks[tile] = Mark(under.glyph if under else bare, "pointer")

    def highlight(self, highlights: Mapping[Highlight, Collection[Tile]]) -> None:
        """Draw what a remark speaks of."""
        flag = HIGHLIGHTS["earlier"]
        for tile in highlights.get("earlier", ()):  # Its arrow stays, beside the flag.
            if under := self.mark_at(tile):
                self.marks[tile] = Mark(under.glyph[0] + flag.glyph[1], flag.ink)
        for kind, mark in reversed(HIGHLIGHTS.items()):
            if kind in highlights:
                self.overlay(Path(set(highlights[kind]), mark))

    def overlay(self, path: Path) -> None:
        self.paths.insert(0, path)

    def mark_level(self, level: Level) -> None:
        self.top = Path(set(level.exit_tiles), EXIT)
        self.paths += terrain_paths(level)
        self.marks[level.start_tile] = START
        self.marks.update({tile: door_mark(n) for n, tile in enumerate(level.tiles_of(Kind.DOOR))})


def terrain_paths(level: Level) -> list[Path]:
    return [Path(set(tiles), mark_of(kind)) for kind in TERRAIN if (tiles := level.tiles_of(kind))]


def route_scene(level: Level, route: str | None) -> Scene:
    scene = Scene(level.grid, level.start_tile)
    scene.paths.append(Path(set(level.grid.walk(level.start_tile, route or "")), ROUTE))
    scene.mark_level(level)
    return scene
