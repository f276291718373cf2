"""A draft with its history and its file."""

import hashlib
import os
from pathlib import Path

from mazegame.editor.draft import Draft
from mazegame.editor.opening import draft_from_reading
from mazegame.formats.levelfile.atomic import write_atomically
from mazegame.formats.levelfile.code import code_named
from mazegame.formats.levelfile.grid import TEXT_GRID
from mazegame.formats.levelfile.header import Options
from mazegame.formats.loading import Reading
from mazegame.formats.problems import LevelError, Problem
from mazegame.formats.source import read_bytes

_ABSENT = "absent"
_MENDED = ("empty-line", "misplaced-key", "stray-line", "bad-map")


class Document:
    def __init__(self, path: Path, options: Options | None = None) -> None:
        """Raises `LevelError` if the file is there but no grid can be made out in it."""
        code = code_named(path)
        # Named after the code, so that unsaved work on one code is never taken for another's.
        self.path = Path(
            os.path.realpath(f"shared-{_digest(read_bytes(code))[:6]}.maze" if code else path)
        )
        self.original = _ABSENT
        """A digest of the file as last read or written."""
        self.imported = False
        """Whether the file is in some other form, which saving would replace."""
        self.draft = Draft.blank()
        self.mended: list[Problem] = []
        """Problems of layout that opening the file has put right."""
        self.read_as: str | None = None
        """What reading the file assumed or passed over, if anything."""
        if code:
            self.draft = draft_from_reading(Reading(options or {}).from_bytes(read_bytes(code)))
        elif os.path.lexists(self.path):
            data = read_bytes(self.path)
            self.original = _digest(data)
            if data.strip():
                reading = Reading(options or {}).from_bytes(data)
                self.draft = draft_from_reading(reading)
                self.read_as, grid = reading.read_as(), reading.tiles.grid
                is_plain = grid.form == TEXT_GRID and not grid.notes
                self.imported = not is_plain or path.suffix != ".maze"
                self.mended = [p for p in reading.report.error().problems if p.code in _MENDED]
        self._saved = None if self.mended or code else self.draft
        self._undo: list[Draft] = []
        self._redo: list[Draft] = []

    @property
    def exists(self) -> bool:
        return self.original != _ABSENT

    @property
    def changed(self) -> bool:
        return self.draft != self._saved

    def edit(self, draft: Draft, *, same_stroke: bool = False) -> bool:
        """Returns whether anything changed. One stroke of the mouse is undone as one."""
        if draft == self.draft:
            return False
        if not same_stroke:
            self._undo.append(self.draft)
        self.draft = draft
        self._redo.clear()
        return True

    def undo(self) -> bool:
        return self._travel(self._undo, self._redo)

    def redo(self) -> bool:
        return self._travel(self._redo, self._undo)

    def grew_from(self, draft: Draft) -> bool:
        """Whether the work is that draft, or edits made on top of it."""
        return any(step is draft for step in (*self._undo, self.draft))

    def _travel(self, source: list[Draft], sink: list[Draft]) -> bool:
        if not source:
            return False
        sink.append(self.draft)
        self.draft = source.pop()
        return True

    def objection(self, path: Path) -> str | None:
        """Why saving there would destroy something, if it would."""
        if not os.path.lexists(path):
            return None
        if Path(os.path.realpath(path)) != self.path or not self.exists:
            return f"{path.name} already exists."
        if self.imported:
            return f"{path.name} is the original, in another format."
        try:
            unchanged = _digest(read_bytes(path)) == self.original
        except LevelError:
            unchanged = False
        return None if unchanged else f"{path.name} has changed on disk since it was opened."

    def save(self, path: Path) -> None:
        """Write the whole file or none of it. Raises OSError."""
        path, data = Path(os.path.realpath(path)), self.draft.text().encode()
        write_atomically(path, data)
        self.path, self.original, self.imported = path, _digest(data), False
        self._saved = self.draft


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
