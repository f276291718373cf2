"""Cells with walls between them: H x W cells become (2H+1) x (2W+1) tiles."""

from mazegame.core.grid import DIRECTION_NAMES, HEADINGS, Position
from mazegame.levelfile.grid import SymbolGrid
from mazegame.levelfile.problems import NOWHERE, Place, Report

_UNSAID, _FLOOR, _WALL = b"\0.#"


class WalledCells:
    """Each cell says where its own walls are, and neighbours must agree."""

    def __init__(self, rows: int, cols: int, report: Report) -> None:
        report.limit_tiles(2 * rows + 1, 2 * cols + 1)
        self.rows, self.cols, self._report = rows, cols, report
        self._stride = stride = 2 * cols + 1
        self._tiles = bytearray(stride * (2 * rows + 1))
        self._offsets = {side: down * stride + right for side, (down, right) in HEADINGS.items()}
        self._count = 0

    def add(self, cell: Position, walls: str, place: Place) -> None:
        """`walls` holds any of N, E, S and W."""
        tiles, at = self._tiles, self._tile(cell)
        if tiles[at] != _UNSAID:
            self._report.fail("bad-cells", "This cell is given twice.", "Keep one.", place)
        tiles[at] = _FLOOR
        self._count += 1
        for side, offset in self._offsets.items():
            tile = _WALL if side in walls else _FLOOR
            if tiles[at + offset] not in (_UNSAID, tile):
                way = DIRECTION_NAMES[side].lower()
                message = f"This cell and the one to its {way} disagree on the wall between them."
                cure = "Give it in both or in neither, or save the maze as a drawing."
                self._report.fail("bad-cells", message, cure, place)
            tiles[at + offset] = tile

    def mark(self, cell: Position, symbol: str, place: Place = NOWHERE) -> None:
        if cell[0] >= self.rows or cell[1] >= self.cols:
            cure = f"Give x,y from 0,0 to {self.cols - 1},{self.rows - 1}."
            self._report.fail("bad-cells", "This cell is outside the maze.", cure, place)
        self._tiles[self._tile(cell)] = ord(symbol)

    def grid(self, form: str, last: Place) -> SymbolGrid:
        if (count := self._count) < self.rows * self.cols:
            message = (
                f"{self.rows:,} rows of {self.cols:,} cells are named, but {count:,} are given."
            )
            self._report.fail("bad-cells", message, "Give every cell.", last)
        text, stride = self._tiles.replace(b"\0", b"#").decode(), self._stride
        rows = [text[first : first + stride] for first in range(0, len(text), stride)]
        return SymbolGrid(form, rows, can_be_marked=False)

    def _tile(self, cell: Position) -> int:
        return (2 * cell[0] + 1) * self._stride + 2 * cell[1] + 1
