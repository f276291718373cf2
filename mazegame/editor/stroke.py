"""One drag of the mouse."""

from mazegame.core.grid import Position
from mazegame.core.kinds import TERRAIN
from mazegame.editor.draft import FLOOR, MARKS, WALL, Draft

_CARRIED = (*MARKS, *(kind.symbol for kind in TERRAIN))


class Stroke:
    """Begun on floor it draws walls, on a wall it erases, and on a mark it carries the mark."""

    def __init__(self, draft: Draft, position: Position, pen: str | None = None) -> None:
        self.before = self.draft = draft
        self._origin = self._last = position
        under = draft.at(position)
        self._is_carrying = not pen and under in _CARRIED
        if self._is_carrying:
            self._pen = under
        else:
            self._pen = pen or (WALL if under == FLOOR else FLOOR)

    def reach(self, position: Position) -> Draft:
        if not self._is_carrying:
            self._line_to(position)
        elif position == self._origin:
            self.draft = self.before
        elif self.before.at(position) not in MARKS:
            self.draft = self.before.painted(self._origin, FLOOR).painted(position, self._pen)
        return self.draft

    def _line_to(self, end: Position) -> None:
        """A quick mouse skips tiles. Filling them in without diagonals keeps corridors open."""
        row, col = self._last
        while True:
            if self.draft.at((row, col)) not in MARKS:
                self.draft = self.draft.painted((row, col), self._pen)
            if (row, col) == end:
                break
            if abs(end[0] - row) > abs(end[1] - col):
                row += 1 if end[0] > row else -1
            else:
                col += 1 if end[1] > col else -1
        self._last = end
