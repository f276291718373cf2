"""Drawing on a draft by dragging the mouse, or by holding Shift with a move key."""

from mazegame.core.grid import Position
from mazegame.core.kinds import TERRAIN
from mazegame.editor.draft import ENDPOINTS, FLOOR, WALL, Draft

_CARRIED = (*ENDPOINTS, *(kind.symbol for kind in TERRAIN))


class Stroke:
    """One drag across the grid, which draws with `pen` if that is given.

    Otherwise the tile where it begins decides. From floor it draws walls, and from a wall it
    erases. From any other tile, such as the start or a door, it carries that tile along.
    """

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
        """Continue the stroke to a position, and return the draft as it then is."""
        if not self._is_carrying:
            self._line_to(position)
        elif position == self._origin:
            self.draft = self.before
        elif self.before.at(position) not in ENDPOINTS:
            self.draft = self.before.painted(self._origin, FLOOR).painted(position, self._pen)
        return self.draft

    def _line_to(self, end: Position) -> None:
        """Draw every tile on the way to `end`, since a quick mouse skips some.

        The line never goes diagonally, so that an erased line can be walked.
        """
        row, col = self._last
        while True:
            if self.draft.at((row, col)) not in ENDPOINTS:
                self.draft = self.draft.painted((row, col), self._pen)
            if (row, col) == end:
                break
            if abs(end[0] - row) > abs(end[1] - col):
                row += 1 if end[0] > row else -1
            else:
                col += 1 if end[1] > col else -1
        self._last = end
