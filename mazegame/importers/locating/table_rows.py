"""What the rows of one table look like."""

from mazegame.importers.cell_rows import counts_up, symbol_for
from mazegame.importers.locating.rows import SAMPLE, Neighbours, RowPattern, Shape
from mazegame.levelfile.symbols import Legend


class TablePattern(RowPattern):
    def __init__(self, shape: Shape, peers: list[str], legend: Legend) -> None:
        self._separator = shape[0]
        super().__init__(shape, peers, legend)
        self._filled = len(self._tiles(self._example))
        self._has_blanks = any("" in self._cells(line.strip(" ,;\t")) for line in peers)

    def resembles(self, line: str) -> bool:
        tiles = self._tiles(line)
        is_long = len(tiles) > 4 or self._fits(line)
        return is_long and 2 * self._count_own(tiles) > len(tiles)

    def is_row(self, line: str, neighbours: Neighbours) -> bool:
        is_empty_row = not self._tiles(line) and not neighbours.apart
        return is_empty_row or super().is_row(line, neighbours)

    def _joins(self, line: str, neighbours: Neighbours) -> bool:
        tiles = self._tiles(line)
        own, is_full = self._count_own(tiles), self._fits(line)
        if not self._has_blanks:
            is_full = len(tiles) >= self._filled
        if len(tiles) >= self._filled - 1 and counts_up(
            tiles[1:] if len(tiles) > 3 else tiles, start=None
        ):
            return True  # A heading, which tells the table's reader of an index column.
        if any(
            len(tile) > 1 and not tile.strip("-.,").replace(".", "").isdigit() for tile in tiles
        ):
            return 2 * own > len(tiles) or bool(own and self._has_blanks and not self._has_digits)
        if not all(map(str.isdigit, tiles)) or (is_full and self._has_digits):
            return bool(own) or is_full or self._is_known(line)
        if not all(tile in self._own or tile in ("0", "1", "2", "3") for tile in tiles):
            return (is_full or len(tiles) > 4) and 2 * own > len(tiles)
        if is_full or not self._has_digits:
            return is_full and (self._has_digits or len(tiles) > 2)
        # A few small numbers: a row cut short, or a size, a count or coordinates.
        if len(tiles) > 2 or (own == len(tiles) and self._filled - len(tiles) < 2):
            return True
        is_cut_short = neighbours.below and self._separator != " " and not neighbours.outer.strip()
        return is_cut_short and own == len(tiles)

    def _is_sizes(self, line: str) -> bool:
        tiles = self._tiles(line)
        return len(tiles) < self._filled and all(map(str.isdigit, tiles)) and not self._has_blanks

    def _is_wall(self, line: str) -> bool:
        tiles = self._tiles(line)
        length = len(self._cells(line.strip(" ,;\t")))
        return length > 2 and tiles.count(tiles[0]) >= length - max(length // 4, 1)

    def _cells(self, line: str) -> list[str]:
        cells = line.split(self._separator.strip(" ") or None, SAMPLE)[:SAMPLE]
        return [cell.strip(" \"'") for cell in cells]

    def _tiles(self, line: str) -> list[str]:
        cells = filter(str.strip, self._cells(line))
        return [
            (cell if len(cell) == 1 else symbol_for(cell.replace(",", ".")) or cell).upper()
            for cell in cells
        ]

    def _fits(self, line: str) -> bool:
        if self._separator == " ":
            return len(line.split()) == self._width
        return line.count(self._separator) + 1 == self._width
